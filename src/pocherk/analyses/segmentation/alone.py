"""Changes of style within a book, with no known texts."""

from dataclasses import replace
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from pocherk.analyses.segmentation.book import Book, Locator, Place, stretches
from pocherk.analyses.segmentation.contrasts import Contrasts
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
from pocherk.features.style.scope import EVERYTHING, Scope
from pocherk.features.style.syntax import with_tags

FEWEST_WORDS = 750
ONE_HAND_NOVELS = {
    1000: (2.248, 3.268),
    2000: (2.656, 3.871),
    4000: (2.416, 3.334),
    10_000: (2.125, 2.736),
    24_000: (1.988, 2.578),
    60_000: (1.905, 2.538),
    150_000: (1.867, 2.487),
}
"""By length in words, the median and the 95% point of the highest contrast in stretches of
novels by one author. ``benchmarks/segmentation_drift.py`` measures them."""
# One author's short book seldom shows two changes even at the level of so many books' chances, so
# that level is enough for two or more. Beyond so many blocks the chances dwindle, down to one.
_CHANCES_OF_SEVERAL, _SHORT_BOOK = 6, 120
# In words. Between two novelists a shorter stretch is mostly missed, more so in a long book.
_USUALLY_FOUND, _SHARE_FOUND = (4000, 12_000), 1 / 6
# In blocks on each side. A faint change shows only in the wide ones.
WINDOWS = (40, 160, 640)
_FEWEST_BLOCKS, _FLANK, _REACH = 10, 40, 6


class _Change(NamedTuple):
    cut: int
    """In blocks."""
    contrast: float
    window: int
    """The narrowest in which it is significant."""


class _Drift(NamedTuple):
    """The highest contrast in a one-hand book of some length."""

    logs: NormalDist
    books: float
    """A book longer than any measured has the chances of so many of the longest."""

    @classmethod
    def at(cls, words: int) -> "_Drift":
        lengths, points = np.log(list(ONE_HAND_NOVELS)), np.log(list(ONE_HAND_NOVELS.values()))
        median, high = (np.interp(np.log(words), lengths, column) for column in points.T)
        spread = (high - median) / NormalDist().inv_cdf(0.95)
        return cls(NormalDist(median, spread), max(words / max(ONE_HAND_NOVELS), 1))

    def level(self, significance: float) -> float:
        return float(np.exp(self.logs.inv_cdf((1 - significance) ** (1 / self.books))))

    def p_value(self, contrast: float) -> float:
        return max(1 - float(self.logs.cdf(np.log(contrast)) ** self.books), LEAST_P_VALUE)


def segment_alone(
    text: Text, significance: float, settings: dict[str, Any], scope: Scope = EVERYTHING
) -> Segmentation:
    book = Book.of(text).in_language()
    settings = settings | scope.settings | {"significance": significance}
    if (words := len(book.word_positions)) < FEWEST_WORDS:
        return Segmentation.obstructed(book, "too-short", (), settings)
    contrasts = Contrasts(_in_tags(book) if scope.counts("tags") else book, scope)
    drift = _Drift.at(words)
    strict, lenient = _shares(significance, contrasts.blocks)
    lone, several = drift.level(strict), drift.level(lenient)
    changes, places, values = _search(contrasts, several)
    if len(changes) == 1 and changes[0].contrast <= lone:
        changes = []
    line = several if len(changes) > 1 else lone
    cuts = np.array([0, *(it.cut for it in changes), contrasts.blocks])
    positions, located = contrasts.bounds[places], []
    for at, change in enumerate(changes):
        place = _located(contrasts, cuts[at : at + 3], change.window)
        # Where the sentences put a change beside the curve's hill, the peak is in doubt too.
        if np.interp(place.best, positions, values) <= line:
            peak = int(contrasts.bounds[change.cut])
            place = Place(place.best, min(place.earliest, peak), max(place.latest, peak))
        located.append(place)
    boundaries = (
        Boundary.at(book, place, drift.p_value(it.contrast))
        for place, it in zip(located, changes, strict=True)
    )
    styles = _styles(contrasts, cuts, drift.level(0.5))
    segments = (
        Segment(*extent(book, *tokens), style)
        for tokens, style in zip(stretches(book, located), styles, strict=True)
    )
    peaks = cuts[1:-1] - places[0]
    shown = np.union1d(np.arange(0, len(places), -(-len(places) // POINTS_IN_A_CURVE)), peaks)
    curves = Curves(
        book.words_at(positions[shown]),
        values[shown, None],
        line,
        lone,
        tuple(np.searchsorted(shown, peaks).tolist()),
    )
    shortest = int(np.clip(book.words * _SHARE_FOUND, *_USUALLY_FOUND))
    settings |= {
        "significance_of_one": round(strict, 6),
        "significance_of_several": round(lenient, 6),
    }
    return Segmentation(
        *(book, tuple(segments), tuple(boundaries), (), curves),
        settings | {"block": round(words / contrasts.blocks), "features": contrasts.features},
        shortest=shortest if book.words >= 2 * shortest else None,
    )


def _in_tags(book: Book) -> Book:
    corpus = book.text.corpus.select([book.text.entry.name])
    syntax, originals = with_tags(corpus.running, list(corpus)).syntax, corpus.running.originals
    syntax = replace(syntax, originals=originals and replace(originals, places=book.text.places))
    return replace(book, text=Text(replace(corpus, running_text=syntax), 0))


def _shares(significance: float, blocks: int) -> tuple[float, float]:
    """The levels for a lone change and for each of several, which share the significance."""
    chances = float(np.clip(_CHANCES_OF_SEVERAL * _SHORT_BOOK / blocks, 1, _CHANCES_OF_SEVERAL))
    lenient = min(1 - (1 - significance) ** chances, 0.5) if chances > 1 else significance
    left = float(np.interp(chances, (1, _CHANCES_OF_SEVERAL), (1, 0.5)))
    return significance * left, max(lenient, significance)


def scan(contrasts: Contrasts, first: int, last: int) -> tuple[Ints, Floats]:
    """The places at which these blocks may be cut, and the contrasts, shape (windows, places)."""
    places = np.arange(first + _FEWEST_BLOCKS, last - _FEWEST_BLOCKS + 1)
    values = [
        contrasts.between(
            (np.maximum(places - window, first), places),
            (places, np.minimum(places + window, last)),
        )
        for window in WINDOWS
        if window == WINDOWS[0] or window < contrasts.blocks
    ]
    return places, np.array(values)


def _search(contrasts: Contrasts, threshold: float) -> tuple[list[_Change], Ints, Floats]:
    """The changes in order, and the curve: around each change, as it stood when that was found.

    The strongest is taken first, and cuts short the windows that reach across it.
    """
    places, values = scan(contrasts, 0, contrasts.blocks)
    curve, changes = values.max(axis=0), list[_Change]()
    to_nearest = np.full(len(places), np.inf)
    while (highest := values.max(axis=0)).max() > threshold:
        at = int(highest.argmax())
        cut, window = int(places[at]), WINDOWS[(values[:, at] > threshold).argmax()]
        first = max((it.cut for it in changes if it.cut < cut), default=0)
        last = min((it.cut for it in changes if it.cut > cut), default=contrasts.blocks)
        changes.append(_Change(cut, float(highest[at]), window))
        around = (np.abs(places - cut) < to_nearest) & np.isfinite(highest)
        curve[around], to_nearest = highest[around], np.minimum(to_nearest, np.abs(places - cut))
        values[:, (places > first) & (places < last)] = -np.inf
        for stretch in ((first, cut), (cut, last)):
            inner, anew = scan(contrasts, *stretch)
            values[:, inner - places[0]] = anew
    return sorted(changes), places, curve


def _located(contrasts: Contrasts, cuts: Ints, window: int) -> Place:
    """The middle one of three cuts. A faint change is sought farther off, in longer steps."""
    book, scale = contrasts.book, window // WINDOWS[0]
    coarse = replace(book, division=np.append(book.sentences[:-1:scale], len(book)))
    block = scale * len(book) / contrasts.blocks
    locator = Locator(coarse, block, contrasts.leaning, _FLANK, _REACH)
    return locator.places(contrasts.bounds[cuts])[0]


def _styles(contrasts: Contrasts, cuts: Ints, usual: float) -> list[int]:
    """A stretch takes the number of an earlier one that differs no more than one book usually."""
    firsts, lasts = cuts[:-1], cuts[1:]
    styles = [1]
    for at in range(1, len(firsts)):
        values = contrasts.between((firsts[:at], lasts[:at]), (firsts[[at]], lasts[[at]]))
        values[np.equal(styles, styles[-1])] = np.inf
        styles.append(styles[values.argmin()] if values.min() < usual else max(styles) + 1)
    return styles
