"""Changes of style within a book, with no known texts."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from threadpoolctl import threadpool_limits

from pocherk.analyses.segmentation.book import Book, Locator, stretches
from pocherk.analyses.segmentation.change_points import Partition, running_sums, wandering
from pocherk.analyses.segmentation.result import (
    LEAST_P_VALUE,
    POINTS_IN_A_CURVE,
    Boundary,
    Curves,
    Segment,
    Segmentation,
    extent,
)
from pocherk.core.arrays import Floats, Ints
from pocherk.core.corpus import Text
from pocherk.core.stream import Stream
from pocherk.features.style.counting import StyleCounter
from pocherk.features.style.selection import Style, choose_style
from pocherk.features.windows import equal_parts

_PARTS = 8
_LEAST_RATE, _LEAST_COUNT = 1 / 1000, 4
_SHORTEST_BLOCK, _LONGEST_BLOCK, _BLOCKS_IN_A_BOOK = 25, 300, 80
# Dialogue, tense and person come and go within this many blocks. So many directions are dropped.
_SCENE, _DIRECTIONS, _BLOCKS_PER_DIRECTION = 3, 8, 12
# Where the means of so many blocks differ most within so many, the style itself may change.
_LASTING, _APART = 16, 12
# Blocks this near each other share their subject, so their likeness is not counted.
_GAP = 4

FEWEST_TOKENS = 900
ONE_HAND_NOVELS = {
    1226: (0.384, 0.864),
    2454: (0.362, 0.776),
    4904: (0.341, 0.716),
    12_261: (0.431, 0.953),
    29_264: (0.487, 1.016),
    73_017: (0.672, 1.372),
}
"""By length in tokens, the median and the 95% point of the highest contrast in stretches of
novels by one author. ``benchmarks/segmentation_drift.py`` measures them."""
# In words. Between two novelists a shorter stretch is mostly missed, more so in a long book.
_USUALLY_FOUND, _SHARE_FOUND = (4000, 12_000), 1 / 6
# In blocks. The widest is used only in a book that holds two of it.
_WINDOWS = (16, 40, 100)
_FEWEST_BLOCKS, _FLANK = 10, 24


@dataclass(frozen=True, eq=False)
class Contrasts:
    """How unlike two stretches of one book are, by the book's own common words and patterns."""

    book: Book

    @cached_property
    def block(self) -> float:
        return float(np.clip(len(self.book) / _BLOCKS_IN_A_BOOK, _SHORTEST_BLOCK, _LONGEST_BLOCK))

    @cached_property
    def bounds(self) -> Ints:
        return self.book.blocks(self.block)

    @property
    def features(self) -> int:
        return self._points.shape[1]

    def between(self, a: tuple[Ints, Ints], b: tuple[Ints, Ints]) -> Floats:
        """For spans of blocks, each of ``a`` before its own of ``b``: how much more alike blocks
        are within them than across, over what drift would give at those lengths."""
        across = self._likeness(a, b)
        excess = self._likeness(a, a) + self._likeness(b, b) - 2 * across
        return excess / (wandering(a[1] - a[0]) + wandering(b[1] - b[0]))

    def leaning(self, change: int, sentences: Stream, sides: Ints) -> Floats:
        """Naive Bayes, learnt on the flanks. A flank's sentence is weighed without its own run."""
        counts, lengths = self._counts(sentences), sentences.lengths
        runs = np.where(sides == 0, -1, sentences.starts // round(2 * self.block) % 4)
        leanings = np.empty(len(sides))
        for run in np.unique(runs):
            prior = counts.sum(axis=0) / lengths.sum() + 1e-9
            before, after = (
                (counts[rows].sum(axis=0) + 3) / (lengths[rows].sum() + 3 / prior)
                for rows in ((sides == side) & (runs != run) for side in (-1, 1))
            )
            own = runs == run
            leanings[own] = (
                counts[own] @ np.log(after / before) - lengths[own] * (after - before).sum()
            )
        return leanings

    def _likeness(self, a: tuple[Ints, Ints], b: tuple[Ints, Ints]) -> Floats:
        """The mean cosine between a block of one span and a block of the other."""
        total = np.einsum(
            "ij,ij->i", *(self.sums[last] - self.sums[first] for first, last in (a, b))
        )
        pairs = (a[1] - a[0]) * (b[1] - b[0])
        for lag, sums in enumerate(self._near_sums):
            first = np.maximum(a[0], b[0] - lag)
            last = np.maximum(np.minimum(a[1], b[1] - lag), first)
            times = 2 if a is b and lag else 1
            total -= times * (sums[last] - sums[first])
            pairs -= times * (last - first)
        return total / np.maximum(pairs, 1)

    @cached_property
    def sums(self) -> Floats:
        return running_sums(self._points)

    @cached_property
    def _near_sums(self) -> Floats:
        points = self._points
        cosines = np.zeros((_GAP + 1, len(points) + 1))
        for lag, row in enumerate(cosines):
            row[1 : len(row) - lag] = np.einsum(
                "ij,ij->i", points[: len(points) - lag], points[lag:]
            )
        return cosines.cumsum(axis=1)

    @cached_property
    def _points(self) -> Floats:
        blocks = self.book.spans(self.bounds)
        roots = np.sqrt(self._counts(blocks) / blocks.lengths[:, None] * self.block)
        z = (roots - roots.mean(axis=0)) / np.maximum(roots.std(axis=0), 0.1)
        steps = _steps_within_styles(z)
        count = min(len(z) // _BLOCKS_PER_DIRECTION, _DIRECTIONS, z.shape[1] // 10)
        # On a busy machine, LAPACK's threads wait for each other for seconds.
        with threadpool_limits(1):
            directions = np.linalg.svd(steps, full_matrices=False)[2][:count]
        z -= z @ directions.T @ directions
        return z / np.maximum(np.linalg.norm(z, axis=1, keepdims=True), 1)

    def _counts(self, spans: Stream) -> Floats:
        return self._counter.counts(spans).astype(float)

    @cached_property
    def _counter(self) -> StyleCounter:
        book = self.book
        parts = equal_parts(book.spans(np.array([0, len(book)])), np.array([_PARTS]))[0]
        samples = [parts.select([at]) for at in range(_PARTS)]
        style = choose_style(book.running, samples, np.arange(_PARTS), np.ones(_PARTS))
        is_common = style.rates >= max(_LEAST_RATE, _LEAST_COUNT / len(book))
        # A pattern names its words by their rank, so the list is cut and never thinned.
        words = np.flatnonzero(is_common[: len(style.words)]).max(initial=0) + 1
        patterns = np.flatnonzero(is_common[len(style) - len(style.patterns) :])
        columns = np.append(np.arange(words), len(style) - len(style.patterns) + patterns)
        common = Style(style.words[:words], [], style.patterns[patterns], style.rates[columns])
        return StyleCounter(common, book.running)


def _steps_within_styles(z: Floats) -> Floats:
    """The differences between blocks a scene apart, but for those across a lasting shift.

    Hands that take turns would otherwise be dropped along with the dialogue.
    """
    sums, places = running_sums(z), np.arange(1, len(z))
    before, after = np.minimum(places, _LASTING), np.minimum(len(z) - places, _LASTING)
    shifts = (sums[places + after] - sums[places]) / after[:, None]
    shifts -= (sums[places] - sums[places - before]) / before[:, None]
    sizes = (shifts**2).sum(axis=1) / (1 / before + 1 / after)
    is_peak = sizes == sliding_window_view(np.pad(sizes, _APART), 2 * _APART + 1).max(axis=1)
    crosses = sliding_window_view(np.pad(is_peak, 1), _SCENE + 2).any(axis=1)
    return (z[_SCENE:] - z[:-_SCENE])[~crosses]


def segment_alone(text: Text, significance: float, settings: dict[str, Any]) -> Segmentation:
    book = Book.of(text).in_language()
    settings = settings | {"significance": significance}
    if len(book) < FEWEST_TOKENS:
        return Segmentation.obstructed(book, "too-short", (), settings)
    contrasts, drift = Contrasts(book), _drift(len(book))
    threshold = float(np.exp(drift.inv_cdf(1 - significance)))
    count = len(contrasts.bounds) - 1
    places, values = scan(contrasts, 0, count)
    shown = slice(None, None, -(-len(places) // POINTS_IN_A_CURVE))
    curves = Curves(book.words_at(contrasts.bounds[places[shown]]), values[shown, None], threshold)

    found = _changes(contrasts, places, values, threshold)
    cuts = Partition(contrasts.sums, np.array([0, *found, count])).adjusted().cuts
    located = Locator(book, contrasts.block, contrasts.leaning, _FLANK).places(
        contrasts.bounds[cuts]
    )
    boundaries = (
        Boundary.at(book, place, max(1 - drift.cdf(np.log(value)), LEAST_P_VALUE))
        for place, value in zip(located, found.values(), strict=True)
    )
    styles = _styles(contrasts, cuts, float(np.exp(drift.mean)))
    segments = (
        Segment(*extent(book, *tokens), style)
        for tokens, style in zip(stretches(book, located), styles, strict=True)
    )
    shortest = int(np.clip(book.words * _SHARE_FOUND, *_USUALLY_FOUND))
    return Segmentation(
        *(book, tuple(segments), tuple(boundaries), (), curves),
        settings | {"block": round(contrasts.block), "features": contrasts.features},
        shortest=shortest if book.words >= 2 * shortest else None,
    )


def scan(
    contrasts: Contrasts, first: int, last: int, places: Ints | None = None
) -> tuple[Ints, Floats]:
    """The places at which these blocks may be cut, and the best contrast across each."""
    if places is None:
        places = np.arange(first + _FEWEST_BLOCKS, last - _FEWEST_BLOCKS + 1)
    windows = _WINDOWS if len(contrasts.bounds) > 2 * _WINDOWS[-1] else _WINDOWS[:-1]
    values = [
        contrasts.between(
            (np.maximum(places - before, first), places), (places, np.minimum(places + after, last))
        )
        for before, after in product(windows, repeat=2)
    ]
    return places, np.max(values, axis=0)


def _changes(
    contrasts: Contrasts, places: Ints, values: Floats, threshold: float
) -> dict[int, float]:
    """The strongest first. Each one found cuts short the windows that reach across it."""
    found: dict[int, float] = {}
    values, end = values.copy(), len(contrasts.bounds) - 1
    while values.max() > threshold:
        cut = int(places[values.argmax()])
        first = max((it for it in found if it < cut), default=0)
        last = min((it for it in found if it > cut), default=end)
        found[cut] = float(values.max())
        for a, b in ((first, cut), (cut, last)):
            near = (np.abs(places - cut) < max(_WINDOWS)) & (places >= a) & (places <= b)
            fits = near & (places >= a + _FEWEST_BLOCKS) & (places <= b - _FEWEST_BLOCKS)
            values[near] = -np.inf
            values[fits] = scan(contrasts, a, b, places[fits])[1]
    return dict(sorted(found.items()))


def _styles(contrasts: Contrasts, cuts: Ints, usual: float) -> list[int]:
    """A stretch takes the number of an earlier one that differs no more than one book usually."""
    middles = (cuts[:-1] + cuts[1:]) // 2
    half = _WINDOWS[1] // 2
    firsts, lasts = np.maximum(middles - half, cuts[:-1]), np.minimum(middles + half, cuts[1:])
    styles = [1]
    for at in range(1, len(middles)):
        own = np.full(at, firsts[at]), np.full(at, lasts[at])
        values = contrasts.between((firsts[:at], lasts[:at]), own)
        values[np.equal(styles, styles[-1])] = np.inf
        styles.append(styles[values.argmin()] if values.min() < usual else max(styles) + 1)
    return styles


def _drift(tokens: int) -> NormalDist:
    """Of the logarithm of the highest contrast in a one-hand book of this length."""
    lengths, points = np.log(list(ONE_HAND_NOVELS)), np.log(list(ONE_HAND_NOVELS.values()))
    median, high = (np.interp(np.log(tokens), lengths, column) for column in points.T)
    return NormalDist(median, (high - median) / NormalDist().inv_cdf(0.95))
