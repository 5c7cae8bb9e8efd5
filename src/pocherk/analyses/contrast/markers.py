"""What makes a word a marker to trust, spread over works and no name; and each author's markers."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ids, Ints, bounds_of, span_positions
from pocherk.core.corpus import Corpus, RunningText
from pocherk.core.errors import PocherkError
from pocherk.core.kernel import Kernel
from pocherk.core.stream import Stream
from pocherk.features.counts import rank
from pocherk.features.units import words_of
from pocherk.features.windows import segments
from pocherk.measures.zeta import Presence, craig, logarithmic

SEGMENT_SIZES = (2000, 1000, 500, 200, 100, 50, 20)
UNEVEN = 1.25
"""Segments that are this much longer on one side give it every word a little more often."""
_FOR_EACH_AUTHOR = 12
_MOST_OF_THE_HITS, _TIMES_RARER_ELSEWHERE = 2 / 3, 5
_MOSTLY = 2 / 3
# A play's speakers start every line they are in, and are never written small.
_NEVER_SMALL = 20
# More capitals than this share of the words inside sentences: German, or a text set in capitals.
_CAPITALS_SAY_LITTLE, _ENOUGH_TO_JUDGE = 0.18, 100
_ENGLISH_I = ("i", "i'm", "i'll", "i've", "i'd")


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
            spelled = running.spelled.vocabulary
            self._is_word = running.is_word
            initials = spelled.codes[spelled.bounds[:-1]]
            self._is_capital = np.strings.istitle(initials.view("U1"))
            self._continues = self._is_word | (initials == ord(","))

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
        form, size = running.form_of[used], len(running.forms)
        inside, anywhere, capital = counts[used, 1], counts[used].sum(1), self._is_capital[used]
        every, big, within, big_within = (
            np.bincount(form, it, size)
            for it in (anywhere, anywhere * capital, inside, inside * capital)
        )
        named = big_within >= np.maximum(_MOSTLY * within, 1)
        named |= (big == every) & (every >= _NEVER_SMALL)
        found = np.flatnonzero(named)
        named[found] = [form not in _ENGLISH_I for form in running.forms.take(found)]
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


class AuthorWord(NamedTuple):
    word: str
    share: float
    """Of the author's segments that hold the word."""
    others: float
    """Of the other authors' segments."""
    zeta: float


class AuthorMarkers(NamedTuple):
    preferred: list[AuthorWord]
    avoided: list[AuthorWord]
    works: int
    """With one, the words may mark the book and not its author."""
    segment_size: int


def author_markers(corpus: Corpus) -> dict[str, AuthorMarkers]:
    """By Craig's Zeta, less likely names and words that come from one of the author's works."""
    authors = corpus.authors
    if len(authors) < 2:
        raise PocherkError("Marker words need texts by at least 2 authors.")
    corpus = corpus.select(entry.name for entry in corpus.entries if entry.author is not None)
    texts, vocabulary, finder = corpus.units, corpus.units.vocabulary, NameFinder(corpus)
    author_of = np.array([entry.author for entry in corpus.entries], object)
    _, text_of_work, work_of = np.unique([entry.work for entry in corpus.entries], True, True)
    everywhere, names = finder.find(corpus), np.array(list(corpus), object)

    @cache
    def counted_at(size: int) -> tuple[Spread, Presence]:
        parts, source = segments(texts, size)
        works = Spread.of(parts, work_of[source])
        return works, works.presence()

    def markers_of(author: str) -> AuthorMarkers:
        size = fair_size(texts, is_own := author_of == author)
        all_works, total = counted_at(size)
        works = all_works.select(is_own[text_of_work])
        own = works.presence()
        rest, is_sole = total.without(own), works.sole_groups(own) >= 0
        zeta, ties = craig(own, rest), np.zeros(len(vocabulary))
        is_name = finder.find(corpus.select(names[is_own])).likely(is_sole)

        def end(sign: int, left_out: np.ndarray) -> list[AuthorWord]:
            scores = sign * zeta
            units = np.flatnonzero((scores > 0) & ~left_out)
            ties[units] = sign * logarithmic(own.of(units), rest.of(units))
            best = rank(units, scores, vocabulary, _FOR_EACH_AUTHOR, ties)
            numbers = (it.tolist() for it in (own.of(best).share, rest.of(best).share, zeta[best]))
            return list(map(AuthorWord, vocabulary.take(best), *numbers))

        avoided = end(-1, everywhere.capitalised & everywhere.is_telling)
        return AuthorMarkers(end(1, is_name | is_sole), avoided, len(works.segments), size)

    return {author: markers_of(author) for author in authors}
