"""Who wrote each text, and which texts are one work.

A metadata row comes first, then a table row's own cells, then subfolders and file names.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pocherk.core.message import Message, sentences
from pocherk.reading.labels import Label, as_typed, comparable, listed_briefly, tidy

if TYPE_CHECKING:
    from pandas import DataFrame

Cells = Mapping[str, str]

# Folders that sort texts by role, genre or date, and so name no author.
_SORTING_FOLDER = re.compile(
    r"(?:(?:un)?known|disputed|questioned|joint|train(?:ing)?|test|dev|primary|secondary|reference"
    r"|corpus|corpora|texts?|data|files|txt|fb2|epub|pdf|docx|books|novels|stories|letters|essays"
    r"|poems|poetry|prose|plays|drama|корпус|тексты|книги|(?:не)?известные|спорные|романы|повести"
    r"|рассказы|письма|статьи|стихи|поэзия|проза|пьесы)(?:set|texts|тексты)?\d*"
    r"|1[5-9]\d\d(?:s|е|-\d+)?|20[0-2]\d(?:s|е|-\d+)?"
)
# First words of file names that are no author's name, whatever follows the underscore.
_NO_NAME = re.compile(
    r"(?:the|an?|on|chapter|part|vol|book|text|doc|document|file|sample|letter|essay|story|poem"
    r"|post|email|глава|часть|том|книга|текст|письмо|рассказ|статья)\d*"
)

# Words that number the volumes of a work.
_MARKERS = """volume vol tome tom part pt book bk chapter chap ch band teil kniga chast glava
version ver draft edition copy том часть книга кн глава гл редакция ред вариант версия копия"""
_ORDINALS = """one two three four five six seven eight nine ten first second third fourth fifth
(?:перв|втор|четв[её]рт|пят|шест|седьм|восьм|девят|десят)(?:ая|ый|ой) трет(?:ья|ий)"""
_MARKER = "|".join(_MARKERS.split())
# Four digits make a year, and the diaries of two years are two works.
_DIGITS = r"(?<!\d)\d{1,3}(?!\d)"
_ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})(?![^\W\d_])"
_ORDINAL = rf"(?:{'|'.join(_ORDINALS.split())})(?![^\W\d_])"
_GAP = r"[\W_]{0,4}"
# A word starts after a non-letter, or at a capital in CamelCase.
_START = r"(?:(?<![^\W\d_])|(?-i:(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])))"
_NAMED_VOLUME = re.compile(
    rf"{_START}(?:(?:{_MARKER}|[vt](?={_GAP}\d)|[тч]){_GAP}(?:{_DIGITS}|{_START}(?:{_ROMAN}|{_ORDINAL}))"
    rf"|(?:{_DIGITS}|{_ORDINAL}){_GAP}(?:{_MARKER})[\W_]*$)",
    re.IGNORECASE,
)
_LAST_NUMBER = re.compile(
    rf"(?:{_DIGITS}(?:{_GAP}(?:of|из|-){_GAP}{_DIGITS})?|{_START}{_ROMAN})\)?$", re.IGNORECASE
)
_EDGE = " _-.,([#№/–—"


@dataclass(frozen=True)
class Identity:
    """`work` is equal for the volumes of one work, and never shared between authors."""

    author: str | None
    work: str
    columns: Mapping[str, str]


@dataclass(frozen=True)
class Identification:
    """One identity for each label, in order, and what the user should be warned of."""

    identities: list[Identity]
    notes: list[str]


@dataclass(frozen=True)
class Naming:
    """The author, if the text's name or place gives one, and what is left as its title."""

    author: str | None
    title: str


@dataclass(frozen=True)
class Title:
    """A title split from its volume number. `named` if a word such as "vol" comes with it."""

    base: str
    named: bool = False


def identify(labels: Sequence[Label], metadata: Path | DataFrame | None = None) -> Identification:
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
    cells = [{**label.columns, **row} for label, row in zip(labels, rows, strict=True)]
    namings, doubts = _read_names(labels)
    if not all("author" in row for row in cells):
        notes += doubts
    authors, merged = _one_form(_authors(namings, cells))
    works = _works(labels, namings, authors, cells)
    identities = [
        Identity(author, work, _other_columns(label, row))
        for label, author, work, row in zip(labels, authors, works, cells, strict=True)
    ]
    return Identification(identities, list(sentences(notes + merged)))


def _overruled(labels: Sequence[Label], rows: Sequence[Cells]) -> list[Message]:
    names = [
        label.name
        for label, row in zip(labels, rows, strict=True)
        if "author" in row
        and (own := label.columns.get("author"))
        and comparable(own) != comparable(row["author"])
    ]
    if not names:
        return []
    return [Message("reading.authors.overruled", count=len(names), texts=names)]


def _authors(namings: Sequence[Naming], cells: Sequence[Cells]) -> list[str | None]:
    pairs = list(zip(namings, cells, strict=True))
    # Once a table calls the author of Tolstoi_Anna "Толстой", Tolstoi must not become a second one.
    renamed = {
        naming.author
        for naming, row in pairs
        if row.get("author") and comparable(row["author"]) != comparable(naming.author or "")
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
    unified = [forms[as_typed(author)][0] if author else None for author in authors]
    merged = [" = ".join(group) for group in forms.values() if len(group) > 1]
    if not merged:
        return unified, []
    return unified, [Message("reading.authors.merged", names=merged)]


def _works(
    labels: Sequence[Label],
    namings: Sequence[Naming],
    authors: Sequence[str | None],
    cells: Sequence[Cells],
) -> list[str]:
    stated: dict[tuple[str | None, str], list[int]] = defaultdict(list)
    unstated: dict[str | None, list[int]] = defaultdict(list)
    for position, (author, row) in enumerate(zip(authors, cells, strict=True)):
        if work := tidy(row.get("work", "")):
            stated[author, comparable(work)].append(position)
        else:
            unstated[author].append(position)
    groups = [(tidy(cells[group[0]]["work"]), group) for group in stated.values()]
    for author, positions in unstated.items():
        titles = [_title(labels[at], namings[at], author, cells[at]) for at in positions]
        for title, members in _group_volumes(titles):
            group = [positions[member] for member in members]
            shared = f"{author}_{title}" if author else title
            groups.append((shared if len(group) > 1 else labels[group[0]].name, group))
    return _named_apart(groups, authors)


def _title(label: Label, naming: Naming, author: str | None, row: Cells) -> str:
    """If a table names the author, the start of War_1 may be the title's and must stay."""
    if "author" in row and naming.author and not label.folders:
        same = comparable(naming.author) == comparable(author or "")
        return naming.title if same else tidy(label.stem)
    return naming.title


def _named_apart(
    groups: Sequence[tuple[str, list[int]]], authors: Sequence[str | None]
) -> list[str]:
    """Each text's work, with the author added where two works have one title."""
    uses = Counter(title for title, _ in groups)
    taken: Counter[str] = Counter()
    works = [""] * len(authors)
    for title, group in groups:
        author = authors[group[0]]
        name = f"{author}_{title}" if uses[title] > 1 and author else title
        while taken[name]:
            taken[name] += 1
            name = f"{name} ({taken[name]})"
        taken[name] = 1
        for position in group:
            works[position] = name
    return works


def _other_columns(label: Label, row: Cells) -> dict[str, str]:
    folder = {"folder": label.folder} if label.folder else {}
    return folder | {key: cell for key, cell in row.items() if key not in ("author", "work")}


def _read_names(labels: Sequence[Label]) -> tuple[list[Naming], list[Message]]:
    """Each text's author and title, and a note if folders and file names both could give them."""
    named = [_from_file_name(label.stem) for label in labels]
    folders = [_telling_folders(label) for label in labels]
    placed = [(inner[0], name) for inner, name in zip(folders, named, strict=True) if inner]
    disagree = _disagree(placed)
    lone_folder = len({inner[:1] for inner in folders}) == 1
    by_name = disagree and (lone_folder or _look_like_authors([name for _, name in placed]))
    namings = [
        _from_folders(inner, label.stem, name) if inner and not by_name else name
        for label, inner, name in zip(labels, folders, named, strict=True)
    ]
    if not disagree:
        return namings, []
    key = "reading.authors.from_files" if by_name else "reading.authors.from_folders"
    subfolders = listed_briefly([*dict.fromkeys(folder for folder, _ in placed)])
    authors = listed_briefly([*dict.fromkeys(str(name.author) for _, name in placed)])
    return namings, [Message(key, folders=subfolders, files=authors)]


def _from_file_name(stem: str) -> Naming:
    author, underscore, title = tidy(stem).partition("_")
    if underscore and any(character.isalpha() for character in author):
        return Naming(author.strip(), title.strip())
    return Naming(None, tidy(stem))


def _telling_folders(label: Label) -> tuple[str, ...]:
    """The subfolders from the first one that can be an author's: known/Gogol gives Gogol."""
    folders = label.folders
    while folders and _SORTING_FOLDER.fullmatch(comparable(folders[0])):
        folders = folders[1:]
    return folders


def _from_folders(folders: tuple[str, ...], stem: str, name: Naming) -> Naming:
    title = name.title if _agree(folders[0], name) else stem
    return Naming(tidy(folders[0]), tidy("/".join([*folders[1:], title])))


def _agree(folder: str, name: Naming) -> bool:
    """Whether a file name repeats its folder's, as in Leo Tolstoy/Tolstoy_Resurrection."""
    if name.author is None:
        return False
    return comparable(name.author) in map(comparable, [folder, *re.split(r"[\W_]+", folder)])


def _disagree(placed: Sequence[tuple[str, Naming]]) -> bool:
    """Whether nearly all file names read as Author_Title, and most differ from their folders."""
    plausible = [
        (folder, name)
        for folder, name in placed
        if name.author and not _NO_NAME.fullmatch(name.author.casefold())
    ]
    differing = sum(not _agree(folder, name) for folder, name in plausible)
    return len(plausible) >= 0.9 * len(placed) and 2 * differing > len(placed)


def _look_like_authors(names: Sequence[Naming]) -> bool:
    """An author's name recurs before different titles; the first word of a title seldom does."""
    titles: dict[str | None, set[str]] = defaultdict(set)
    for name in names:
        title = split_volume(f"{name.author}_{name.title}").base
        titles[name.author].add(comparable(title))
    return 2 * sum(len(titles[name.author]) > 1 for name in names) > len(names)


def split_volume(title: str) -> Title:
    """
    >>> split_volume("VoynaIMir2").base, split_volume("Война и мир. Том II").base
    ('VoynaIMir', 'Война и мир')
    """
    named = _NAMED_VOLUME.search(title)
    number = named or _LAST_NUMBER.search(title)
    if number:
        base = title[: number.start()].rstrip(_EDGE)
        if any(character.isalpha() for character in base):
            return Title(base, named=named is not None)
    return Title(title)


def _group_volumes(titles: Sequence[str]) -> list[tuple[str, list[int]]]:
    """The works of one author: each one's title, and the positions of its texts in `titles`."""
    parts = [split_volume(title) for title in titles]
    groups = _by_title([part.base for part in parts])
    if len(groups) == 1 and not any(part.named for part in parts):
        # A series that is all an author has (essay1, essay2...) numbers works, not volumes.
        return _by_title(titles)
    return groups


def _by_title(titles: Sequence[str]) -> list[tuple[str, list[int]]]:
    positions: dict[str, list[int]] = defaultdict(list)
    for position, title in enumerate(titles):
        positions[comparable(title)].append(position)
    return [(titles[group[0]], group) for group in positions.values()]
