"""A text's parts from what its file marks: headings, verse, and a play's acts and scenes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from pocherk.core.spans import Span
from pocherk.reading.document import Document
from pocherk.reading.headings import stage_lines

_LONGEST_LABEL = 80
_REPEATING = ("speaker", "form")


class Heading(NamedTuple):
    level: int
    """The smaller, the higher."""
    label: str
    start: int


def label_of(heading: str) -> str:
    """A heading or a speaker's name on one line, without the stop after it."""
    return " ".join(heading.split())[:_LONGEST_LABEL].strip(" .:,")


def in_order(spans: Iterable[Span]) -> tuple[Span, ...]:
    """The parts that hold something, each act, scene, chapter and poem under a label of its own.

    One without a label gets its number, and a scene is named with its act.
    """
    ordered: list[Span] = []
    numbers: Counter[str] = Counter()
    uses: Counter[tuple[str, str]] = Counter()
    act = None
    for span in sorted(spans, key=lambda span: (span.start, -span.stop, span.kind)):
        if span.start >= span.stop:
            continue
        if span.kind not in _REPEATING:
            numbers[span.kind] += 1
            label = span.label or str(numbers[span.kind])
            if span.kind == "scene" and act and span.stop <= act.stop:
                label = f"{act.label}, {label}"
            uses[span.kind, label] += 1
            count = uses[span.kind, label]
            span = replace(span, label=label if count == 1 else f"{label} ({count})")
        if span.kind == "act":
            act, numbers["scene"] = span, 0
        ordered.append(span)
    return tuple(ordered)


def chapters(headings: Sequence[Heading], end: int) -> Iterator[Span]:
    """The stretches under the headings of the commonest level, if there are two or more."""
    levels = Counter(sorted(heading.level for heading in headings))
    if levels and max(levels.values()) > 1:
        yield from _under(headings, levels.most_common(1)[0][0], "chapter", end)


def _under(headings: Sequence[Heading], level: int, kind: str, end: int) -> Iterator[Span]:
    high = [heading for heading in headings if heading.level <= level]
    for heading, stop in zip(high, [*(it.start for it in high[1:]), end], strict=False):
        if heading.level == level:
            yield Span(kind, label_of(heading.label), heading.start, stop)


def forms(text: str, verse: Iterable[tuple[int, int]]) -> Iterator[Span]:
    """Each run of verse, and all else as prose."""
    runs: list[list[int]] = []
    for start, stop in sorted(verse):
        if runs and not text[runs[-1][1] : start].strip():
            runs[-1][1] = max(stop, runs[-1][1])
        elif start < stop:
            runs.append([start, stop])
    at = 0
    for start, stop in (*runs, (len(text), len(text))):
        if text[at:start].strip():
            yield Span("form", "prose", at, start)
        yield Span("form", "verse", start, stop)
        at = stop


def from_paragraphs(paragraphs: Iterable[tuple[str, int | None]]) -> Document:
    """A word processor's paragraphs, each with its level if it is a heading."""
    texts, headings, at = [], [], 0
    for paragraph, level in paragraphs:
        if text := paragraph.strip():
            if level is not None:
                headings.append(Heading(level, text, at))
            texts.append(text)
            at += len(text) + 2
    text = "\n\n".join(texts)
    return Document(text, spans=in_order(chapters(headings, len(text))))


def stage_headings(text: str) -> tuple[list[Span], tuple[Span, ...]]:
    """Lines such as "Act I" and "Явление второе", and the acts and scenes that they open."""
    if not (lines := stage_lines(text)):
        return [], ()
    headings = [
        Heading(level, line[group], line.start(group) - 1)
        for line in lines
        for group, level in (("act", 1), ("first", 2), ("scene", 2))
        if line[group]
    ]
    # Some editions name the act again over each of its scenes.
    acts = [heading for heading in headings if heading.level == 1]
    again = {it for last, it in pairwise(acts) if it.label == last.label}
    headings = [heading for heading in headings if heading not in again]
    parts = (*_under(headings, 1, "act", len(text)), *_under(headings, 2, "scene", len(text)))
    return [Span("heading", "", line.start(), line.end() - 1) for line in lines], in_order(parts)
