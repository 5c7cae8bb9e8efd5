"""New texts made of stretches of others, with their tokens, their places and their parts."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import bounds_of
from pocherk.core.corpus import Originals, RunningText
from pocherk.core.memory import Spool
from pocherk.core.spans import Span
from pocherk.core.stream import Stream

BETWEEN_EXCERPTS = "\n\n"
_start = attrgetter("start")


class Excerpt(NamedTuple):
    """Characters of the text in this row: all of them, if there is no ``stop``."""

    row: int
    start: int = 0
    stop: int | None = None
    name: str | None = None
    """If it has one, the new text gets a span of the kind 'text' under this label."""


def assembled(running: RunningText, texts: Sequence[Sequence[Excerpt]]) -> RunningText:
    """A text for each run of excerpts, which keep their spacing and have blank lines between."""
    originals, spelled = running.originals, running.spelled
    assert originals is not None
    decoded = lru_cache(1)(originals.text)
    outline = lru_cache(1)(lambda row: _Outline(originals.spans_of(row)))
    utf8, places = Spool(np.uint8), Spool(np.uint32)
    sizes, spans, counts, tokens = [], [], [], []
    for excerpts in texts:
        size = at = 0
        own_spans: list[Span] = []
        for number, excerpt in enumerate(excerpts):
            row, start = excerpt.row, excerpt.start
            stop = len(decoded(row)) if excerpt.stop is None else excerpt.stop
            own = originals.places[spelled.starts[row] : spelled.stops[row]]
            first, last = bisect_left(own.data, start), bisect_left(own.data, stop)
            gap = BETWEEN_EXCERPTS if number else ""
            data = (gap + decoded(row)[start:stop]).encode("utf-8", "surrogatepass")
            at += len(gap)
            utf8.append(np.frombuffer(data, np.uint8))
            places.append(own[first:last] - start + at)
            tokens.append((row, first, last))
            if excerpt.name is not None:
                own_spans.append(Span("text", excerpt.name, at, at + stop - start))
            if originals.spans_of(row):
                own_spans += outline(row).moved(start, stop, at)
            size, at = size + len(data), at + stop - start
        sizes.append(size)
        spans.append(_mended(own_spans))
        counts.append(len(excerpts))
    bounds, firsts = bounds_of(sizes), bounds_of(counts)[:-1]
    rows, starts, stops = np.array(tokens, np.int64).T

    def gathered(stream: Stream) -> Stream:
        # An annotation that some of a text's excerpts lack would be out of step with its tokens.
        is_whole = np.logical_and.reduceat(stream.lengths[rows] > 0, firsts)
        lengths = (stops - starts) * np.repeat(is_whole, counts)
        origins = stream.starts[rows] + starts * (lengths > 0)
        same = np.arange(len(stream.vocabulary), dtype=np.int32)
        pieces = replace(stream, starts=origins, stops=origins + lengths)
        ids = pieces.recode(same, stream.vocabulary).ids
        return Stream.end_to_end(ids, np.add.reduceat(lengths, firsts), stream.vocabulary)

    edges = np.column_stack([bounds[:-1], bounds[1:]])
    return RunningText(
        gathered(spelled),
        running.forms,
        running.form_of,
        Originals(utf8.finish(), edges, places.finish(), tuple(spans)),
        running.lemmas and gathered(running.lemmas),
        running.tags and gathered(running.tags),
        uncut=running.uncut and assembled(running.uncut, texts),
    )


class _Outline:
    """One text's spans, arranged so that those in any stretch are found by bisection."""

    def __init__(self, spans: Sequence[Span]) -> None:
        by_kind = defaultdict(list)
        for span in sorted(spans, key=_start):
            by_kind[span.kind].append(span)
        self._kinds = [
            (own, list(accumulate((span.stop for span in own), max))) for own in by_kind.values()
        ]

    def moved(self, start: int, stop: int, at: int) -> list[Span]:
        """What lies of them between two characters, once the first of those is put ``at``."""
        touching = [
            span
            for spans, reach in self._kinds
            for span in spans[bisect_right(reach, start) : bisect_left(spans, stop, key=_start)]
            if span.stop > start
        ]
        shift = at - start
        return [
            Span(it.kind, it.label, max(it.start, start) + shift, min(it.stop, stop) + shift)
            for it in sorted(touching, key=_start)
        ]


def _mended(spans: list[Span]) -> tuple[Span, ...]:
    """The pieces of one act or chapter are one span again, unless a new text comes between."""
    mended: list[Span] = []
    last: dict[str, int] = {}
    for span in spans:
        if span.kind == "text":
            last.clear()
        before = mended[last[span.kind]] if span.kind in last else None
        if (
            before
            and before.label == span.label
            and span.start - before.stop == len(BETWEEN_EXCERPTS)
        ):
            mended[last[span.kind]] = Span(span.kind, span.label, before.start, span.stop)
        else:
            last[span.kind] = len(mended)
            mended.append(span)
    return tuple(mended)
