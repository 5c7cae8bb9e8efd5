"""Texts cut by speaker, act, scene, chapter, poem or form, and reduced to some of those parts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import bounds_of
from pocherk.core.corpus import Corpus, Entry, Text
from pocherk.core.errors import ParameterError
from pocherk.core.spans import PARTS, Span
from pocherk.features.conditions import Condition
from pocherk.features.excerpts import Excerpt
from pocherk.reading.headings import NUMBERED, find_parts, number_in, parts_at

# All of a speaker's speeches are one part. Two chapters are two, whatever they are called.
_GATHERED = ("speaker", "form")
_IN_PLAIN_TEXT = (*NUMBERED, "poem")
_LONGEST_NAME = 40


@dataclass(frozen=True)
class Division:
    """One value of ``--split``: a kind of part, and the user's own pattern for its headings."""

    kind: str
    pattern: re.Pattern[str] | None = None

    def __str__(self) -> str:
        return self.pattern.pattern if self.pattern else self.kind


def parse_divisions(value: str | re.Pattern[str]) -> list[Division]:
    """
    >>> [it.kind for it in parse_divisions("Act, speaker") + parse_divisions("^(?P<poem>No.*)")]
    ['act', 'speaker', 'poem']
    """
    if isinstance(value, str):
        kinds = [word.strip().lower() for word in value.split(",")]
        if all(kind in PARTS for kind in kinds):
            return list(map(Division, kinds))
        # A bare word is a slip, such as 'chapters'. As a pattern it would cut inside sentences.
        if re.fullmatch(r"[^\W\d_]*(?:, ?[^\W\d_]+)*", value.strip()):
            raise ParameterError(
                f"--split (split=) must be one of {', '.join(PARTS[:-1])}, or a regular expression "
                f"for the headings, such as '^CHAPTER'; not {value!r}."
            )
    pattern = pattern_of_lines(value, "--split (split=)")
    if pattern.match(""):
        raise ParameterError(f"--split (split=) {pattern.pattern!r} needs something to match.")
    return [Division(next(iter(pattern.groupindex), "part"), pattern)]


def pattern_of_lines(given: str | re.Pattern[str], argument: str) -> re.Pattern[str]:
    try:
        return re.compile(given, re.MULTILINE) if isinstance(given, str) else given
    except re.error as error:
        raise ParameterError(f"{argument} {given!r} is no regular expression: {error}.") from error


def with_parts(corpus: Corpus, divisions: Sequence[Division]) -> Corpus:
    """With spans of these kinds, found by their headings, in the texts whose files mark none."""
    originals = corpus.running.originals
    wanted = [it for it in divisions if it.pattern or it.kind in _IN_PLAIN_TEXT]
    if originals is None or not wanted:
        return corpus
    if Division("scene") in wanted:
        wanted.append(Division("act"))

    def spans_of(row: int) -> tuple[Span, ...]:
        spans, entry = originals.spans_of(row), corpus.entries[row]
        for division in wanted:
            others = [span for span in spans if span.kind != division.kind]
            if division.pattern:
                found = parts_at(originals.text(row), division.pattern, division.kind)
            elif len(others) == len(spans) and division.kind not in entry.columns:
                found = find_parts(originals.text(row), division.kind)
            else:
                continue
            spans = tuple(sorted([*others, *found], key=lambda span: span.start))
        return spans

    marked = replace(originals, spans=tuple(map(spans_of, range(len(corpus)))))
    return replace(corpus, running_text=replace(corpus.running, originals=marked))


def part_values(spans: Sequence[Span]) -> list[str]:
    """What each span puts in its column: for acts, scenes and chapters the number, if any."""
    acts = tuple({f"{span.label}, " for span in spans if span.kind == "act"})

    def value(span: Span) -> str:
        if span.kind not in NUMBERED:
            return span.label
        label = span.label
        if span.kind == "scene" and label.startswith(acts):  # It may be named with its act.
            label = min((label.removeprefix(act) for act in acts), key=len)
        return label if (number := number_in(label, span.kind)) is None else str(number)

    return list(map(value, spans))


class Part(NamedTuple):
    entry: Entry
    excerpts: list[Excerpt]


class Cut(NamedTuple):
    parts: list[Part]
    words_outside: int
    """Those in no part of the kinds that the text was split by."""


class _Stretch(NamedTuple):
    """A run of characters that lies in the same spans throughout."""

    position: int
    """Among those that have tokens."""
    start: int
    stop: int
    words: int
    spans: Mapping[str, int]
    """The number of the innermost span of each kind."""


def cut(text: Text, kinds: Sequence[str], conditions: Sequence[Condition]) -> Cut:
    """The text's parts of these kinds, or else the text, less what fails the conditions."""
    spans, entry = text.spans, text.entry
    values = part_values(spans)
    marked = {span.kind for span in spans}
    kinds = [kind for kind in kinds if kind in marked]
    labels = [(it.column, entry.label(it.column)) for it in conditions]

    @cache
    def passes(*cells: str | None) -> bool:
        return all(map(Condition.holds, conditions, cells))

    groups: dict[tuple[object, ...], dict[int, _Stretch]] = defaultdict(dict)
    outside = 0
    for stretch in _stretches(text):
        own = {kind: values[at] for kind, at in stretch.spans.items()}
        if not passes(*(own.get(column, cell) for column, cell in labels)):
            continue
        if all(kind in own for kind in kinds):
            key = (own[kind] if kind in _GATHERED else stretch.spans[kind] for kind in kinds)
            groups[tuple(key)].setdefault(stretch.position, stretch)
        else:
            outside += stretch.words
    parts: list[Part] = []
    for members in (list(group.values()) for group in groups.values()):
        if worded := [stretch for stretch in members if stretch.words]:
            columns = _shared_columns(worded, spans, values, kinds)
            omitted = {} if parts else entry.omitted  # So that the tallies still add up.
            name = _name(entry.name, columns, kinds)
            own_entry = replace(
                entry, name=name, columns={**entry.columns, **columns}, omitted=omitted
            )
            parts.append(Part(own_entry, list(_excerpts(text.row, members))))
    return Cut(parts, outside)


def _stretches(text: Text) -> Iterator[_Stretch]:
    """Those with tokens. A speech that several say together comes once for each of them."""
    spans, running = text.spans, text.corpus.running
    edges = np.array([(span.start, span.stop) for span in spans], np.int64).reshape(-1, 2)
    bounds = np.unique(np.append(edges, [0, len(text.original)]))
    tokens = np.searchsorted(text.places, bounds)
    words = bounds_of(running.is_word[running.spelled.row(text.row)].astype(np.int64))[tokens]
    covering = {span.kind: np.full(len(bounds) - 1, -1) for span in spans}
    covered = np.searchsorted(bounds, edges)
    for at in np.argsort(edges[:, 0] - edges[:, 1], kind="stable").tolist():  # The longest first.
        covering[spans[at].kind][slice(*covered[at])] = at
    numbers = {kind: column.tolist() for kind, column in covering.items()}
    voices = defaultdict(list)
    for at, span in enumerate(spans):
        if span.kind == "speaker":
            voices[span.start, span.stop].append(at)
    characters, sizes = bounds.tolist(), np.diff(words).tolist()
    for position, at in enumerate(np.flatnonzero(np.diff(tokens)).tolist()):
        inside = {kind: it[at] for kind, it in numbers.items() if it[at] >= 0}
        stretch = _Stretch(position, characters[at], characters[at + 1], sizes[at], inside)
        if "speaker" not in inside:
            yield stretch
            continue
        speech = spans[inside["speaker"]]
        for voice in voices[speech.start, speech.stop]:
            yield _Stretch(*stretch[:-1], inside | {"speaker": voice})


def _shared_columns(
    stretches: Sequence[_Stretch],
    spans: Sequence[Span],
    values: Sequence[str],
    kinds: Sequence[str],
) -> dict[str, str]:
    """A column for each kind of which the whole part has one value."""
    columns = {}
    for kind, first in stretches[0].spans.items():
        if all(kind in it.spans and values[it.spans[kind]] == values[first] for it in stretches):
            columns[kind] = values[first]
            if kind in kinds and kind in NUMBERED:
                columns["heading"] = spans[first].label
    return columns


def _name(whole: str, columns: Mapping[str, str], kinds: Sequence[str]) -> str:
    if "scene" in kinds and "act" in columns and "act" not in kinds:
        kinds = ["act", *kinds]
    labels = (
        f"{kind} {value}" if (value := columns[kind]).isdecimal() else value[:_LONGEST_NAME].strip()
        for kind in kinds
    )
    return f"{whole}: {', '.join(labels)}" if kinds else whole


def _excerpts(row: int, members: Sequence[_Stretch]) -> Iterator[Excerpt]:
    """Stretches with no token between them stay in one piece, as they were printed."""
    first = members[0]
    for stretch, after in zip(members, [*members[1:], None], strict=True):
        if after is None or after.position > stretch.position + 1:
            yield Excerpt(row, first.start, stretch.stop)
            first = after or first
