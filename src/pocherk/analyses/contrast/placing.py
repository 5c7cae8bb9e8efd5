"""Segments placed by how many of each side's marker words they hold (Craig and Kinney 2009)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np

from pocherk.analyses.contrast.markers import Spread
from pocherk.analyses.contrast.sides import Sides
from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.counts import rank, tally
from pocherk.features.windows import segments
from pocherk.measures.zeta import Presence, ZetaVariant, craig

QUESTIONED = 2
_MOST_FOLDS = 10

HeldOut = Literal["nothing", "passages", "works"]
Chooser = Callable[[Presence, Presence], tuple[Ints, Ints]]


class Segment(NamedTuple):
    text: str
    side: int
    """0, 1, or ``QUESTIONED``."""
    number: int
    length: int
    share_a: float
    """The share of the segment's distinct words that are markers of the first side."""
    share_b: float
    nearer: int | None
    """The side whose mean segment is nearer."""


@dataclass(frozen=True, eq=False)
class Placing:
    """Segments, by how much of their vocabulary is each side's markers."""

    segments: tuple[Segment, ...]
    centres: Floats
    """Shape (2, 2): the mean of each side's segments."""
    markers: tuple[int, int]
    """How many each side has, when chosen on all the known texts."""
    held_out: HeldOut
    """What the markers that place a known segment were chosen without, on the worse side."""

    @property
    def tells_apart(self) -> bool:
        return any(segment.nearer is not None for segment in self.segments)

    def tally(self, side: int) -> tuple[int, int]:
        """How many of a side's segments are nearer their own side, and how many it has."""
        own = [segment.nearer == side for segment in self.segments if segment.side == side]
        return sum(own), len(own)


def place(texts: Sides, size: int, totals: tuple[Presence, Presence], choose: Chooser) -> Placing:
    """Markers chosen on a segment would place it on its own side whoever wrote it. So each known
    segment is placed by markers chosen without its work, just as a questioned text is.
    """
    parts, source = segments(texts.units, size)
    sides, xy = texts.side_of[source], np.empty((len(parts), 2))
    markers = choose(*totals)
    unseen, ways = sides == QUESTIONED, set()
    for side in (0, 1):
        rows = np.flatnonzero(sides == side)
        folds, way = _folds(texts.work_of[source[rows]])
        ways.add(way)
        unseen[rows] = way == "nothing"
        for held in (rows[fold] for fold in folds):
            rest, left_out = list(totals), parts.select(held)
            rest[side] = rest[side].without(Presence(tally(left_out).spread, len(held)))
            xy[held] = _shares(left_out, choose(*rest))
    if unseen.any():
        xy[unseen] = _shares(parts.select(np.flatnonzero(unseen)), markers)
    centres = np.array([xy[sides == side].mean(axis=0) for side in (0, 1)])
    lean = (xy - centres.mean(axis=0)) @ (centres[0] - centres[1])
    # Where each side has more of the other's markers, nearness would turn the answer round.
    is_told = (lean != 0) & ((centres[0] - centres[1]) @ (1, -1) > 0) & xy.any(axis=1)
    nearer = [int(it < 0) if told else None for it, told in zip(lean, is_told, strict=True)]
    numbers = np.arange(len(source)) - np.searchsorted(source, source) + 1
    columns = (it.tolist() for it in (sides, numbers, parts.lengths, *xy.T))
    names = (texts.words.entries[row].name for row in source.tolist())
    return Placing(
        tuple(map(Segment, names, *columns, nearer)),
        centres,
        (len(markers[0]), len(markers[1])),
        min(ways, key=get_args(HeldOut).index),
    )


def _folds(work_of: Ints) -> tuple[list[Flags], HeldOut]:
    if len(work_of) == 1:
        return [], "nothing"
    works, fold_of = np.unique(work_of, return_inverse=True)
    if len(works) == 1:
        fold_of = np.arange(len(work_of)) * min(_MOST_FOLDS, len(work_of)) // len(work_of)
    fold_of %= _MOST_FOLDS
    folds = [fold_of == fold for fold in range(fold_of.max() + 1)]
    return folds, "works" if len(works) > 1 else "passages"


def _shares(parts: Stream, markers: tuple[Ints, Ints]) -> Floats:
    words = Spread.of(parts, np.arange(len(parts)))
    kind = np.full(words.vocabulary_size, 2)
    kind[markers[0]], kind[markers[1]] = 0, 1
    counts = np.bincount(3 * words.groups + kind[words.units], minlength=3 * len(parts))
    return counts.reshape(-1, 3)[:, :2] / words.distinct[:, None]


def marker_chooser(units: Ints, variant: ZetaVariant, most: int, vocabulary: Vocabulary) -> Chooser:
    def choose(a: Presence, b: Presence) -> tuple[Ints, Ints]:
        a, b = a.of(units), b.of(units)
        scores, ties = np.zeros((2, len(vocabulary)))
        scores[units], ties[units] = variant.score(a, b), variant.tie_break(a, b)
        lean = np.sign(craig(a, b)) * variant.ranks(a, b)
        return (
            rank(units[lean > 0], scores, vocabulary, most, ties),
            rank(units[lean < 0], -scores, vocabulary, most, -ties),
        )

    return choose
