"""Who wrote each text, and which texts are one work.

A metadata row comes first, then a pattern that the user gave, a table row's own cells, subfolders
and file names, and last the file's header.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pocherk.core.corpus import PLACEHOLDER
from pocherk.core.message import Message, sentences
from pocherk.reading.labels import (
    Label,
    Layout,
    Naming,
    as_typed,
    comparable,
    is_placeholder,
    tidy,
)
from pocherk.reading.layouts import read_layout
from pocherk.reading.path_patterns import PathPattern
from pocherk.reading.works import group_volumes, split_volume

if TYPE_CHECKING:
    from pandas import DataFrame

Cells = Mapping[str, str]

_NO_WORK = re.compile(r"(?i)[-–—?.* ]*|#?n/a|#?н/д|na|nan|null|none|untitled|без названия")
_ROW_NUMBER = re.compile(r":\d+(?: \(\d+\))?$")
# Rows that share more of a name than this are numbered records, not the volumes of a work.
_MOST_VOLUMES_IN_ROWS = 20
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


class Identity(NamedTuple):
    """`work` is equal for the volumes of one work, and never shared between authors."""

    author: str | None
    work: str
    columns: Mapping[str, str]
    source: str | None
    """Where the author's name was found."""


@dataclass(frozen=True)
class Identification:
    """One identity for each label, in order, and what the user should be warned of."""

    identities: list[Identity]
    notes: list[str]


def identify(
    labels: Sequence[Label],
    metadata: Path | DataFrame | None = None,
    pattern: PathPattern | None = None,
) -> Identification:
    """Give each text its author, work and other columns.

    >>> names = ["Tolstoi_Voyna1", "Tolstoi_Voyna2", "Tolstoi_Anna"]
    >>> [text.work for text in identify([Label(name, name) for name in names]).identities]
    ['Tolstoi_Voyna', 'Tolstoi_Voyna', 'Tolstoi_Anna']
    """
    rows: Sequence[Cells] = [{}] * len(labels)
    notes: list[Message] = []
    if metadata is not None:
        from pocherk.reading.metadata import match_metadata

        rows, notes = match_metadata(labels, metadata)
        notes += _overruled(labels, rows)
    asked, unfit = pattern.read(labels) if pattern else (None, [])
    own = _own_cells(labels)
    namings, doubts = (asked.namings, []) if asked else _namings(labels, own)
    if asked:
        own = [
            _without_author(it) if at.author else it for it, at in zip(own, namings, strict=True)
        ]
    cells = [{**a, **b.columns, **c} for a, b, c in zip(own, namings, rows, strict=True)]
    if not all("author" in row for row in rows):
        notes += unfit + doubts * any("author" not in row for row in cells)
    signed = _signatures(namings, cells)
    authors, merged = _one_form([None if is_placeholder(it or "") else it for it in signed])
    works = _works(labels, namings, authors, signed, cells)
    identities = []
    for at, (label, author) in enumerate(zip(labels, authors, strict=True)):
        columns = _other_columns(label, cells[at])
        if author is None and (placeholder := signed[at]):
            columns[PLACEHOLDER] = placeholder
        stated = "metadata" if "author" in rows[at] else "cell" if "author" in own[at] else None
        source = author and (stated or namings[at].source)
        identities.append(Identity(author, works[at], columns, source))
    return Identification(identities, list(sentences(notes + merged)))


def _without_author(cells: Cells) -> Cells:
    return {key: cell for key, cell in cells.items() if key != "author"}


def _own_cells(labels: Sequence[Label]) -> list[Cells]:
    """In a table with a column of authors, an empty cell is no call to read the row's name."""
    tables = {label.path for label in labels if label.is_row and "author" in label.columns}
    return [
        {"author": "", **it.columns}
        if "author" not in it.columns and it.path in tables and not it.header
        else it.columns
        for it in labels
    ]


def _namings(labels: Sequence[Label], own: Sequence[Cells]) -> tuple[list[Naming], list[Message]]:
    """What paths and headers say of the texts that have no author's cell, and any doubt of it."""
    namings = [Naming(None, label.stem) for label in labels]
    if not (rows := [at for at, cells in enumerate(own) if "author" not in cells]):
        return namings, []
    chosen, *others = read_layout([labels[at] for at in rows])
    for at, naming in zip(rows, chosen.namings, strict=True):
        namings[at] = naming
    rivals = [it for it in others if _names(it) not in ([], _names(chosen))]
    return namings, [_doubt(chosen, rival) for rival in rivals[:1]]


def _names(reading: Layout) -> list[str]:
    names = dict.fromkeys(naming.author for naming in reading.namings)
    return [name for name in names if name and not is_placeholder(name)]


def _doubt(chosen: Layout, rival: Layout) -> Message:
    return Message(
        "authors.doubt",
        source=Message(f"authors.from.{chosen.source}"),
        authors=_names(chosen),
        pattern=chosen.pattern,
        others=_names(rival),
        other_pattern=rival.pattern,
    )


def _overruled(labels: Sequence[Label], rows: Sequence[Cells]) -> list[Message]:
    names = [
        label.name
        for label, row in zip(labels, rows, strict=True)
        if "author" in row
        and not is_placeholder(own := label.columns.get("author", ""))
        and comparable(own) != comparable(row["author"])
    ]
    if not names:
        return []
    return [Message("authors.overruled", count=len(names), texts=names)]


def _signatures(namings: Sequence[Naming], cells: Sequence[Cells]) -> list[str | None]:
    """Each text's author as given, which may be a placeholder."""
    pairs = list(zip(namings, cells, strict=True))
    # Once a table calls the author of Tolstoi_Anna "Толстой", Tolstoi must not become a second one.
    renamed = {
        naming.author
        for naming, row in pairs
        if naming.author
        and not is_placeholder(row.get("author", ""))
        and comparable(row["author"]) != comparable(naming.author)
    }
    return [
        (tidy(row["author"]) or None)
        if "author" in row
        else (None if naming.author in renamed else naming.author)
        for naming, row in pairs
    ]


def _one_form(authors: Sequence[str | None]) -> tuple[list[str | None], list[Message]]:
    """Names that differ in case or typography alone are one: the commonest form stands."""
    counts = Counter(filter(None, authors))
    forms: dict[str, list[str]] = defaultdict(list)
    for author in sorted(counts, key=lambda name: (-counts[name], not name.istitle(), name)):
        forms[as_typed(author)].append(author)
    form_of = {author: group[0] for group in forms.values() for author in group}
    unified = [form_of[author] if author else None for author in authors]
    merged = [" = ".join(group) for group in forms.values() if len(group) > 1]
    return unified, [Message("authors.merged", names=merged)] if merged else []


def _works(
    labels: Sequence[Label],
    namings: Sequence[Naming],
    authors: Sequence[str | None],
    signed: Sequence[str | None],
    cells: Sequence[Cells],
) -> list[str]:
    stated: dict[tuple[str | None, str], list[int]] = defaultdict(list)
    unstated: dict[str | None, list[int]] = defaultdict(list)
    groups, records = [], _records(labels, authors)
    for position, (author, row) in enumerate(zip(authors, cells, strict=True)):
        if "work" in row and not _NO_WORK.fullmatch(work := tidy(row["work"])):
            stated[author, comparable(work)].append(position)
        elif position in records:
            groups.append((labels[position].name, [position]))
        else:
            unstated[author or signed[position]].append(position)
    groups += [(tidy(cells[group[0]]["work"]), group) for group in stated.values()]
    for author, positions in unstated.items():
        places = {namings[at].author for at in positions}
        titles = [_title(labels[at], namings[at], author, len(places) == 1) for at in positions]
        for title, members in group_volumes(titles):
            group = [positions[member] for member in members]
            is_own = len(group) == 1 or not (author or title)
            shared = "_".join(filter(None, [author, title]))
            groups.append((labels[group[0]].name if is_own else shared, group))
    return _named_apart(groups, authors)


def _records(labels: Sequence[Label], authors: Sequence[str | None]) -> set[int]:
    """The rows whose names only number them, as post_1 and post_2 do."""
    records: set[int] = set()
    series: dict[str, list[int]] = defaultdict(list)
    for position, label in enumerate(labels):
        if label.is_row and not label.header.get("title"):
            if _ROW_NUMBER.search(label.stem):
                records.add(position)
            else:
                series[label.stem.rstrip("0123456789")].append(position)
    for rows in series.values():
        is_long = len(rows) > _MOST_VOLUMES_IN_ROWS or len({authors[row] for row in rows}) > 1
        if is_long and not split_volume(labels[rows[0]].stem).named:
            records.update(rows)
    return records


def _title(label: Label, naming: Naming, author: str | None, is_together: bool) -> str:
    """If the path's name is not the author's, it may be the title's, as in War_1, and must stay."""
    if naming.source == "header":
        return label.name if _NO_WORK.fullmatch(naming.title) else naming.title
    is_authors = naming.author in (None, author) or (is_together and naming.source != "file")
    if is_authors or comparable(naming.author or "") == comparable(author or ""):
        return naming.title
    return "_".join(filter(None, [naming.author, naming.title]))


def _named_apart(
    groups: Sequence[tuple[str, list[int]]], authors: Sequence[str | None]
) -> list[str]:
    """Each text's work, with the author added where two works have one title."""
    uses = Counter(title for title, _ in groups)
    taken: dict[str, int] = {}
    works = [""] * len(authors)
    for title, group in groups:
        author = authors[group[0]]
        name = f"{author}_{title}" if uses[title] > 1 and author else title
        while name in taken:
            taken[name] += 1
            name = f"{name} ({taken[name]})"
        taken[name] = 1
        for position in group:
            works[position] = name
    return works


def _other_columns(label: Label, row: Cells) -> dict[str, str]:
    columns = {}
    if header := label.header:
        columns = {key: tidy(header[key]) for key in ("title", "date") if header.get(key)}
        if year := _YEAR.search(columns.get("date", "")):
            columns["year"] = year[0]
    if label.folder:
        columns["folder"] = label.folders[0]
    columns.update(row)
    columns.pop("author", None)
    columns.pop("work", None)
    return columns
