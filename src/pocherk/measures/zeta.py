"""Zeta (Burrows 2007; Craig and Kinney 2009): in what share of each side's segments is a word?"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.errors import require_count
from pocherk.core.memory import paused_collection
from pocherk.core.stream import Stream
from pocherk.features.counts import rank, tally
from pocherk.features.windows import segments


class ZetaScore(NamedTuple):
    word: str
    dp_target: float
    dp_comparison: float
    zeta: float
    log_zeta: float


class Presence(NamedTuple):
    """In how many of one side's segments each unit of the vocabulary occurs."""

    spread: Ints
    segments: int

    @property
    def share(self) -> Floats:
        return self.spread / self.segments

    @property
    def floored(self) -> Floats:
        """The count with half a segment in place of none (Schöch et al. 2018)."""
        return np.maximum(self.spread, 0.5)

    def of(self, units: Ints) -> "Presence":
        return Presence(self.spread[units], self.segments)

    def without(self, part: "Presence") -> "Presence":
        return Presence(self.spread - part.spread, self.segments - part.segments)


def craig(a: Presence, b: Presence) -> Floats:
    """The difference of the shares, from whole numbers so that equal Zetas tie exactly."""
    return (a.spread * b.segments - b.spread * a.segments) / (a.segments * b.segments)


def logarithmic(a: Presence, b: Presence) -> Floats:
    return np.log2((a.floored * b.segments) / (b.floored * a.segments))


def eder(a: Presence, b: Presence) -> Floats:
    """The difference of the shares over their sum."""
    first, second = a.spread * b.segments, b.spread * a.segments
    return (first - second) / np.maximum(first + second, 1)


class ZetaVariant(NamedTuple):
    title: str
    column: str
    score: Callable[[Presence, Presence], Floats]
    tie_break: Callable[[Presence, Presence], Floats]
    needs_both: bool = False
    """Whether it ranks only the words that both sides use, as the others would all tie."""

    def ranks(self, a: Presence, b: Presence) -> Flags:
        return (a.spread * b.spread if self.needs_both else a.spread + b.spread) > 0


ZETA_VARIANTS = {
    "craig": ZetaVariant("Craig's Zeta", "zeta", craig, logarithmic),
    "log": ZetaVariant("Logarithmic Zeta", "log_zeta", logarithmic, craig),
    "eder": ZetaVariant("Eder's Zeta", "eder_zeta", eder, craig, needs_both=True),
}


def presence(texts: Stream, segment_size: int) -> Presence:
    require_count("segment_size", segment_size)
    parts, _ = segments(texts, segment_size)
    return Presence(tally(parts).spread, len(parts))


def zeta_scores(
    target: Stream, comparison: Stream, segment_size: int, top_n: int | None
) -> list[ZetaScore]:
    """The two streams share a vocabulary."""
    if top_n is not None:
        require_count("top_n", top_n)
    a, b = presence(target, segment_size), presence(comparison, segment_size)
    zetas, logs = craig(a, b), logarithmic(a, b)
    units = rank(np.flatnonzero(a.spread + b.spread), zetas, target.vocabulary, top_n, logs)
    columns = (a.share[units], b.share[units], zetas[units], logs[units])
    rows = zip(target.vocabulary.take(units), *(column.tolist() for column in columns), strict=True)
    # Each few hundred new tuples would start a search for cycles through the user's long lists.
    with paused_collection():
        return list(map(ZetaScore._make, rows))
