"""What makes a word a marker to trust: it is spread over works, no name, and beyond chance."""

from dataclasses import dataclass
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ids, Ints, bounds_of, span_positions
from pocherk.core.corpus import Corpus, RunningText
from pocherk.core.kernel import Kernel
from pocherk.core.memory import require_memory
from pocherk.core.message import Message
from pocherk.core.parallel import track
from pocherk.core.stream import Stream
from pocherk.features.units import words_of
from pocherk.features.windows import segments
from pocherk.measures.zeta import Presence

SEGMENT_SIZES = (2000, 1000, 500, 200, 100, 50, 20)
UNEVEN = 1.25
"""Segments that are this much longer on one side give it every word a little more often."""
_MOST_OF_THE_HITS, _TIMES_RARER_ELSEWHERE = 2 / 3, 5
_MOSTLY = 2 / 3
# A play's speakers start every line they are in, and are never written small.
_NEVER_SMALL = 20
# More capitals than this share of the words inside sentences: German, or a text set in capitals.
_CAPITALS_SAY_LITTLE, _ENOUGH_TO_JUDGE = 0.18, 100
_ENGLISH_I = ("i", "i'm", "i'll", "i've", "i'd")
LEVEL = 0.05
PERMUTATIONS = 9_999
# Added to each standard deviation, or the rarest words would set every maximum by chance.
_LEAST_DEVIATION = 0.1
_TIE = 1e-9
_CELLS, _WORDS_AT_ONCE = 1 << 21, 256


def mean_lengths(texts: Stream, first: Flags, size: int) -> tuple[float, float]:
    """Of the segments of the ``first`` texts, and of the others'."""
    parts, source = segments(texts, size)
    return float(parts.lengths[first[source]].mean()), float(parts.lengths[~first[source]].mean())


def are_uneven(lengths: tuple[float, float]) -> bool:
    return max(lengths) > UNEVEN * min(lengths)


def fair_size(texts: Stream, first: Flags) -> int:
    """The largest usual size at which both sides have segments of like length."""
    fair = (size for size in SEGMENT_SIZES if not are_uneven(mean_lengths(texts, first, size)))
    return next(fair, SEGMENT_SIZES[-1])


@dataclass(frozen=True, eq=False)
class Spread:
    """A sparse table, groups of segments by units: in how many segments the unit occurs."""

    units: Ids
    counts: Ids
    distinct: Ints
    """How many entries of ``units`` and ``counts`` each group has, in turn."""
    segments: Ints
    """How many segments each group has."""
    vocabulary_size: int

    @classmethod
    def of(cls, parts: Stream, group_of: Ints) -> "Spread":
        parts, sizes = parts.select(np.argsort(group_of, kind="stable")), np.bincount(group_of)
        size, length = len(parts.vocabulary), int(parts.lengths.sum())
        room = min(length, size * len(sizes)) + 1
        units, counts = np.empty(room, np.int32), np.empty(room, np.int32)
        distinct = np.empty(len(sizes), np.int64)
        used = _spread(
            *(parts.ids, parts.starts, parts.stops, bounds_of(sizes)),
            units=units,
            counts=counts,
            distinct=distinct,
            last_row=np.full(size, -1, np.int32),
            in_group=np.zeros(size, np.int32),
            steps=2 * length,
        )
        return cls(units[:used], counts[:used], distinct, sizes, size)

    @property
    def groups(self) -> Ints:
        """Of each entry."""
        return np.repeat(np.arange(len(self.distinct)), self.distinct)

    @property
    def shares(self) -> Floats:
        return self.counts / np.repeat(self.segments, self.distinct)

    def select(self, groups: Flags) -> "Spread":
        distinct = self.distinct[groups]
        at = span_positions(bounds_of(self.distinct)[:-1][groups], distinct)
        sizes = self.segments[groups], self.vocabulary_size
        return Spread(self.units[at], self.counts[at], distinct, *sizes)

    def presence(self) -> Presence:
        """Of all the groups together."""
        spread = np.bincount(self.units, self.counts, self.vocabulary_size).astype(np.int64)
        return Presence(spread, int(self.segments.sum()))

    def sole_groups(self, total: Presence) -> Ints:
        """For each unit, the one of several groups that it mostly comes from, or -1.

        The unit must also be much rarer in the others, or a long work would own every word.
        """
        at = np.flatnonzero(self.counts >= _MOST_OF_THE_HITS * total.spread[self.units])
        groups, units, counts = self.groups[at], self.units[at], self.counts[at]
        own, others = self.segments[groups], total.segments - self.segments[groups]
        is_sole = counts * others >= _TIMES_RARER_ELSEWHERE * (total.spread[units] - counts) * own
        sole = np.full(self.vocabulary_size, -1)
        if len(self.segments) > 1:
            sole[units[is_sole]] = groups[is_sole]
        return sole


@Kernel
def _spread(
    ids: Ids,
    starts: Ints,
    stops: Ints,
    bounds: Ints,
    units: Ids,
    counts: Ids,
    distinct: Ints,
    last_row: Ids,
    in_group: Ids,
) -> int:
    used = 0
    for group in range(len(distinct)):
        first = used
        for row in range(bounds[group], bounds[group + 1]):
            for at in range(starts[row], stops[row]):
                unit = ids[at]
                units[used] = unit
                used += in_group[unit] == 0
                in_group[unit] += last_row[unit] != row
                last_row[unit] = row
        for at in range(first, used):
            counts[at] = in_group[units[at]]
            in_group[units[at]] = 0
        distinct[group] = used - first
    return used


class Names(NamedTuple):
    """Likely proper names: words that have a capital where no sentence starts."""

    capitalised: Flags
    """For each unit of the vocabulary."""
    is_telling: bool = True
    """False where common nouns have capitals too."""

    def likely(self, from_one_work: Flags) -> Flags:
        return self.capitalised if self.is_telling else self.capitalised & from_one_work


class NameFinder:
    """Holds what depends on the vocabulary alone, for any selection of one corpus's texts."""

    def __init__(self, corpus: Corpus) -> None:
        is_wordless = corpus.settings and (corpus.settings.chars or corpus.settings.tags)
        self._running = None if is_wordless else corpus.running_text
        if running := self._running:
            spelled, forms = running.spelled.vocabulary, running.forms
            self._is_word = running.is_word
            initials = spelled.codes[spelled.bounds[:-1]]
            self._is_capital = np.strings.istitle(initials.view("U1"))
            self._continues = self._is_word | (initials == ord(","))
            self._pronouns = forms.ids_of(_ENGLISH_I)

    def find(self, texts: Corpus) -> Names:
        if self._running is None or texts.settings is None:
            return Names(np.zeros(len(texts.units.vocabulary), bool))
        forms = self._among_forms(texts.running)
        if texts.units.vocabulary is texts.running.forms:
            return forms
        units = _holding(texts.units, words_of(texts), forms.capitalised, texts.settings.ngrams)
        return Names(units, forms.is_telling)

    def _among_forms(self, running: RunningText) -> Names:
        spelled = running.spelled
        counts = np.zeros((len(spelled.vocabulary), 2), np.int32)
        _count_by_place(
            *(spelled.ids, spelled.starts, spelled.stops, self._continues.view(np.uint8)),
            counts=counts,
            steps=int(spelled.lengths.sum()),
        )
        used = np.flatnonzero((counts[:, 0] | counts[:, 1]).astype(bool) & self._is_word)
        forms, form = np.unique(running.form_of[used], return_inverse=True)
        inside, anywhere, capital = counts[used, 1], counts[used].sum(1), self._is_capital[used]
        every, big, within, big_within = (
            np.bincount(form, it) for it in (anywhere, anywhere * capital, inside, inside * capital)
        )
        named = np.zeros(len(running.forms), bool)
        named[forms] = (big_within >= np.maximum(_MOSTLY * within, 1)) | (
            (big == every) & (every >= _NEVER_SMALL)
        )
        named[self._pronouns[self._pronouns >= 0]] = False
        most = _CAPITALS_SAY_LITTLE * max(within.sum(), _ENOUGH_TO_JUDGE)
        return Names(named, bool(big_within.sum() <= most))


def _holding(units: Stream, words: Stream, is_name: Flags, span: int) -> Flags:
    """The lemmas or n-grams that mostly stand for a name. Unit ``i`` starts at word ``i``."""
    votes = np.zeros(len(units.vocabulary), np.int64)
    for row in range(len(units)):
        covered = np.convolve(is_name[words.row(row)], np.ones(span, bool), "valid")
        np.add.at(votes, units.row(row), np.where(covered, 1, -1))
    return votes > 0


@Kernel
def _count_by_place(ids: Ids, starts: Ints, stops: Ints, continues: Ids, counts: Ids) -> None:
    for row in range(len(starts)):
        inside = 0
        for at in range(starts[row], stops[row]):
            counts[ids[at], inside] += 1
            inside = continues[ids[at]]


@dataclass(frozen=True)
class Significance:
    permutations: int
    exact: bool
    """Whether those are all the ways to deal the works."""
    least_p: float

    @property
    def has_enough_works(self) -> bool:
        return self.least_p <= LEVEL


def permute_works(
    works: Spread, first: Flags, units: Ints, permutations: int, seed: int
) -> tuple[Floats, Floats, Significance]:
    """Each of the units' work Zeta and corrected p. ``first`` flags the first side's works.

    The statistic is a word's Zeta with each work counting once, over its spread among the works.
    It is set against the largest that any word has in each dealing of the works: the max-T method.
    """
    count, few = len(first), int(min(first.sum(), (~first).sum()))
    weights = np.where(first, 1 / first.sum(), -1 / (~first).sum())
    shares = works.shares
    observed = np.bincount(works.units, shares * weights[works.groups]).astype(float)
    mean, square = (np.bincount(works.units, it) / count for it in (shares, shares**2))
    variance = np.round(square - mean**2, 12).clip(0)
    scale = np.sqrt(variance) + _LEAST_DEVIATION
    ways = comb(count, few)
    exact = ways <= permutations + 1
    dealt = _dealings(count, few, exact, permutations, seed)
    largest = np.sort(_largest(works, shares / scale[works.units], units, dealt))
    if not exact:  # The dealing that was observed is one of them.
        largest = np.append(largest, np.inf)
    p = (len(largest) - np.searchsorted(largest, np.abs(observed / scale)[units] - _TIE)) / len(
        largest
    )
    # Between sides of one size, a dealing and its mirror image are equally extreme.
    least = (1 + (exact and 2 * few == count)) / len(largest)
    return observed[units], p, Significance(ways if exact else permutations, exact, least)


def _dealings(count: int, few: int, exact: bool, permutations: int, seed: int) -> Flags:
    """Shape (dealings, works): the works that go to the smaller side."""
    rows = comb(count, few) if exact else permutations
    job = f"{rows:,} permutations of {count:,} works"
    require_memory(rows * (count + 8 * few * exact + 32), job, "Ask for fewer --permutations.")
    dealt = np.zeros((rows, count), bool)
    if exact:
        np.put_along_axis(dealt, np.array(list(combinations(range(count), few))), True, axis=1)
        return dealt
    dealt[:, :few] = True
    return np.random.default_rng(seed).permuted(dealt, axis=1, out=dealt)


def _largest(works: Spread, shares: Floats, units: Ints, dealt: Flags) -> Floats:
    """The largest difference in each dealing.

    Words are taken from the most widespread down, until none could beat what has been found.
    """
    count, few = dealt.shape[1], int(dealt[0].sum())
    groups, totals = works.groups, np.bincount(works.units, shares)
    units = units[np.argsort(-totals[units], kind="stable")]
    place = np.full(works.vocabulary_size, len(units))
    place[units] = np.arange(len(units))
    places = place[works.units]
    largest, step = np.zeros(len(dealt)), max(_CELLS // max(count, _WORDS_AT_ONCE), 1)
    for start in track(range(0, len(units), _WORDS_AT_ONCE), Message("zeta.permuting")):
        chunk = units[start : start + _WORDS_AT_ONCE]
        open_rows = np.flatnonzero(largest < totals[chunk[0]] / few)
        if not len(open_rows):
            break
        at = np.flatnonzero((places >= start) & (places < start + len(chunk)))
        table = np.zeros((count, len(chunk)))
        table[groups[at], places[at] - start] = shares[at]
        for rows in np.split(open_rows, range(step, len(open_rows), step)):
            differences = np.where(dealt[rows], 1 / few, -1 / (count - few)) @ table
            largest[rows] = np.maximum(largest[rows], np.abs(differences, out=differences).max(1))
    return largest
