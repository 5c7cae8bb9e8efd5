"""What ``--split``, ``--where`` and ``--join`` do to a corpus, in that order."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress

from pocherk.core.corpus import PLACEHOLDER, Corpus, Entry, Text, columns_of
from pocherk.core.errors import ParameterError, PocherkError, listed
from pocherk.core.message import Message, sentences
from pocherk.core.settings import Settings
from pocherk.core.spans import PARTS, Span
from pocherk.features.conditions import WORDS, Condition
from pocherk.features.excerpts import Excerpt, assembled
from pocherk.features.inspection import linked_groups
from pocherk.features.parts import Division, Part, cut, part_values, with_parts
from pocherk.features.units import derive_units, words_of
from pocherk.reading.labels import as_typed, is_erased

EVERYTHING = "all"
"""Stands for a column that has one value in every text."""


@dataclass(frozen=True)
class Shaping:
    split: tuple[Division, ...] = ()
    where: tuple[Condition, ...] = ()
    join: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.split or self.where or self.join)

    def __str__(self) -> str:
        options = ((name, it) for name in ("split", "where", "join") for it in getattr(self, name))
        return " ".join(f"--{name} {value}" for name, value in options)


def shaped(corpus: Corpus, shaping: Shaping, optional: Collection[object] = ()) -> Corpus:
    """An option that names what these texts lack is an error, or if ``optional`` gets a note."""
    if not shaping:
        return corpus
    marked, shaping, notes = marked_for(corpus, shaping, optional)
    columns = columns_of(corpus.entries)
    lengths = [it for it in shaping.where if it.column == WORDS and WORDS not in columns]
    others = [it for it in shaping.where if it not in lengths]
    # To join by speaker, the speeches must first be parted.
    implied = [it for it in shaping.join if it in _kinds(marked) and it not in columns]
    kinds = list(dict.fromkeys([*(it.kind for it in shaping.split), *implied]))
    result = _divided(marked, kinds, others, notes) if kinds or others else corpus
    if shaping.join:
        result = _joined(result, shaping.join, notes)
    for condition in lengths:
        sizes = list(map(str, words_of(result).lengths.tolist()))
        if not any(passed := list(map(condition.holds, sizes))):
            raise ParameterError(
                f"No text has {condition}: they have from {min(map(int, sizes)):,} to "
                f"{max(map(int, sizes)):,} words."
            )
        result = result.select(compress(result, passed))
    settings = result.settings
    if settings and shaping:
        settings = replace(settings, shaping=f"{settings.shaping or ''} {shaping}".strip())
    return replace(result, settings=settings, notes=sentences([*corpus.notes, *notes]))


def marked_for(
    corpus: Corpus, shaping: Shaping, optional: Collection[object] = ()
) -> tuple[Corpus, Shaping, list[Message]]:
    """The texts with the spans that their headings give, the options that fit, and notes."""
    notes: list[Message] = []
    if corpus.running_text:
        named = {*shaping.join, *(it.column for it in shaping.where)}
        own = {*columns_of(corpus.entries), *(it.kind for it in shaping.split)}
        corpus = with_parts(corpus, [*shaping.split, *map(Division, sorted(named - own))])
    return corpus, _fitting(corpus, shaping, optional, notes), notes


def has_column(corpus: Corpus, column: str) -> bool:
    return column in {*columns_of(corpus.entries), *_kinds(corpus), "file"}


def _spans(corpus: Corpus) -> Sequence[tuple[Span, ...]]:
    originals = corpus.running_text and corpus.running_text.originals
    return originals.spans if originals else ()


def _kinds(corpus: Corpus) -> set[str]:
    return {span.kind for spans in _spans(corpus) for span in spans}


def _fitting(
    corpus: Corpus, shaping: Shaping, optional: Collection[object], notes: list[Message]
) -> Shaping:
    """The options that these texts have the parts and columns for."""
    kinds = _kinds(corpus)
    columns = dict.fromkeys([*columns_of(corpus.entries), *sorted(kinds), "file"])
    if not (corpus.authors or PLACEHOLDER in columns):
        del columns["author"]

    def fits(option: str, value: object, name: str, present: Iterable[str]) -> bool:
        if name in present:
            return True
        if value not in optional:
            raise ParameterError(f"--{option} {value}: {_lack(corpus, option, name, columns)}")
        notes.append(Message("parts.passed_over", option=f"--{option} {value}", texts=list(corpus)))
        return False

    return Shaping(
        tuple(it for it in shaping.split if fits("split", it, it.kind, kinds)),
        tuple(it for it in shaping.where if fits("where", it, it.column, [*columns, WORDS])),
        tuple(it for it in shaping.join if fits("join", it, it, [*columns, EVERYTHING])),
    )


def _lack(corpus: Corpus, option: str, name: str, columns: Iterable[str]) -> str:
    texts = listed(corpus, 3)
    if option == "split" or name in PARTS:
        if corpus.running_text is None or corpus.running_text.originals is None:
            return f"this needs the texts themselves, and {texts} came without. Give their files."
        return (
            f"no such part is found in {texts}. Speakers and verse come from a file's markup, as "
            "in TEI, and an index made by Pocherk 0.1 has none. For plain text, give --split a "
            "regular expression that matches the headings, such as '^CHAPTER'."
        )
    if name == "author":
        remedy = " To take them all as one text, use --join all." * (option == "join")
        return f"no author is given for {texts}.{remedy}"
    return f"there is no column {name!r}; there are {listed(columns, 20)}."


def _divided(
    corpus: Corpus, kinds: Sequence[str], conditions: Sequence[Condition], notes: list[Message]
) -> Corpus:
    @cache
    def holds(condition: Condition, cell: str | None) -> bool:
        return condition.holds(cell)

    spans, touched = _spans(corpus), {*kinds, *(it.column for it in conditions)}
    parts: list[Part] = []
    whole, outside, is_cut = [], Counter[str](), False
    for row, entry in enumerate(corpus.entries):
        marked = {span.kind for span in spans[row]} if spans else set()
        inner = [it for it in conditions if it.column in marked]
        if not all(holds(it, entry.label(it.column)) for it in conditions if it not in inner):
            continue
        if kinds and marked.isdisjoint(kinds):
            whole.append(entry.name)
        if marked.isdisjoint(touched):
            parts.append(Part(entry, [Excerpt(row)]))
        else:
            found, is_cut = cut(Text(corpus, row), kinds, inner), True
            parts += found.parts
            outside[entry.name] = found.words_outside
    notes += _checked(corpus, conditions, is_empty=not parts)
    if whole:
        notes.append(Message("parts.whole", kinds=kinds, count=len(whole), texts=whole))
    if outside.total():
        texts = [name for name, words in outside.most_common() if words]
        notes.append(Message("parts.outside", kinds=kinds, words=outside.total(), texts=texts))
    if not is_cut:
        return corpus.select(part.entry.name for part in parts)
    return _corpus_of(corpus, parts)


def _checked(corpus: Corpus, conditions: Sequence[Condition], is_empty: bool) -> list[Message]:
    """Notes on values that no text has, and on texts that were dropped for having no value."""
    notes, spans = [], _spans(corpus) or [()] * len(corpus)
    for condition in conditions:
        cells: Counter[str | None] = Counter()
        blank = []
        for entry, own in zip(corpus.entries, spans, strict=True):
            pairs = zip(own, part_values(own), strict=True) if condition.column in PARTS else ()
            values = [value for span, value in pairs if span.kind == condition.column]
            values = values or [span.label for span in own if span.kind == condition.column]
            cell = entry.label(condition.column)
            cells.update(values if values else (cell,))
            if not values and not cell and not condition.holds(None):
                blank.append(entry.name)
        if is_empty and not any(map(condition.holds, cells)):
            present = listed((cell for cell, _ in cells.most_common() if cell), 20)
            raise ParameterError(
                f"No text has {condition}; {condition.column} is one of: {present}."
            )
        if values := condition.unmatched(cells):
            notes.append(Message("parts.unmatched", column=condition.column, values=values))
        if blank:
            notes.append(
                Message("parts.blank", column=condition.column, count=len(blank), texts=blank)
            )
    if is_empty:
        raise ParameterError(f"No text has all of {listed(conditions)}. Drop one of those.")
    return notes


def _joined(corpus: Corpus, columns: Sequence[str], notes: list[Message]) -> Corpus:
    if corpus.running_text is None or corpus.running_text.originals is None:
        raise PocherkError(
            "--join needs the texts themselves, and these came without. Give their files."
        )
    groups: dict[object, list[int]] = defaultdict(list)
    names: dict[object, str] = {}
    apart = []
    for row, entry in enumerate(corpus.entries):
        values = [_value(entry, column) for column in columns]
        key: object = row
        if all(values):
            pairs = list(zip(columns, values, strict=True))
            key = tuple(value if column == "work" else as_typed(value) for column, value in pairs)
            if key not in names:
                labels = (f"{it} {value}" if value.isdecimal() else value for it, value in pairs)
                names[key] = ", ".join(labels)
        else:
            apart.append(entry.name)
        groups[key].append(row)
    entries, parts = corpus.entries, []
    for key, rows in groups.items():
        members = _in_reading_order(entries, rows)
        entry = _merged([entries[row] for row in members], names.get(key, entries[rows[0]].name))
        named = [Excerpt(row, name=entries[row].name) for row in members]
        parts.append(Part(entry, named))
    if apart:
        notes.append(Message("parts.apart", columns=columns, count=len(apart), texts=apart))
    if mixed := [
        it.entry.name for it in parts if len({entries[e.row].author for e in it.excerpts}) > 1
    ]:
        notes.append(Message("parts.mixed", texts=mixed))
    unsigned = (it for it in parts if it.excerpts[1:] and PLACEHOLDER in it.entry.columns)
    if "author" in columns and (taken := [it.entry.name for it in unsigned]):
        notes.append(Message("parts.one_person", names=taken))
    return _corpus_of(corpus, _with_works(parts, entries))


def _value(entry: Entry, column: str) -> str:
    if column == EVERYTHING:
        return entry.label(column) or column
    value = entry.label(column)
    if value is None and column == "author":
        # An unknown account is one sender, but every deleted account has the same name.
        placeholder = entry.columns.get(PLACEHOLDER, "")
        return "" if is_erased(placeholder) else placeholder
    return value or ""


def _in_reading_order(entries: Sequence[Entry], rows: list[int]) -> list[int]:
    """Chapter 2 comes before Chapter 10. The texts of one file stay in their order."""
    keys: dict[tuple[str | None, str | None], list[tuple[int, str]]] = {}
    for row in rows:
        entry = entries[row]
        if (entry.file, entry.sha256) not in keys:
            pieces = re.split(r"(\d+)", entry.name.casefold()) if entry.file else []
            sizes = [len(it.lstrip("0")) * (at % 2) for at, it in enumerate(pieces)]
            texts = (it.lstrip("0") for it in pieces)
            keys[entry.file, entry.sha256] = list(zip(sizes, texts, strict=True))
    return sorted(rows, key=lambda row: keys[entries[row].file, entries[row].sha256])


def _merged(members: Sequence[Entry], name: str) -> Entry:
    """What all the members have in common."""
    first = members[0]

    def shared(field: str) -> str | None:
        value: str | None = getattr(first, field)
        return value if all(getattr(it, field) == value for it in members) else None

    omitted: Counter[str] = Counter()
    for member in members:
        omitted.update(member.omitted)
    return replace(
        first,
        name=name,
        author=shared("author"),
        columns={
            key: value
            for key, value in first.columns.items()
            if len({*map(as_typed, {it.columns.get(key, "") for it in members})}) == 1
        },
        file=shared("file"),
        sha256=shared("sha256"),
        old_spelling=any(it.old_spelling for it in members),
        typed=all(it.typed for it in members),
        omitted=dict(omitted),
    )


def _with_works(parts: Sequence[Part], entries: Sequence[Entry]) -> list[Part]:
    """Joined texts that draw on one work are one work, so that no test sets one against another."""
    holder: dict[tuple[str | None, str], int] = {}
    links = (
        (holder.setdefault((part.entry.author, entries[excerpt.row].work), at), at)
        for at, part in enumerate(parts)
        for excerpt in part.excerpts
    )
    group_of = linked_groups(dict.fromkeys(links))
    works: dict[int, set[str]] = defaultdict(set)
    for at, part in enumerate(parts):
        works[group_of[at]].update(entries[excerpt.row].work for excerpt in part.excerpts)
    titles = [
        min(drawn) if len(drawn) == 1 else parts[group].entry.name for group, drawn in works.items()
    ]
    work_of = dict(zip(works, _numbered_apart(titles), strict=True))
    return [
        Part(replace(part.entry, work=work_of[group_of[at]]), part.excerpts)
        for at, part in enumerate(parts)
    ]


def _numbered_apart(names: Sequence[str]) -> list[str]:
    taken, uses, unique = set(names), Counter[str](), []
    for name in names:
        uses[name] += 1
        own = name
        while uses[name] > 1 and (own := f"{name} ({uses[name]})") in taken:
            uses[name] += 1
        taken.add(own)
        unique.append(own)
    return unique


def _corpus_of(source: Corpus, parts: Sequence[Part]) -> Corpus:
    names = _numbered_apart([part.entry.name for part in parts])
    entries = tuple(
        part.entry if part.entry.name == name else replace(part.entry, name=name)
        for part, name in zip(parts, names, strict=True)
    )
    running = assembled(source.running, [part.excerpts for part in parts])
    units = derive_units(running, source.settings or Settings(), names)
    return replace(source, entries=entries, units=units, running_text=running)
