"""Kilgarriff's chi-square, Mendenhall's curves and function words, for any number of sides."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any, ClassVar, NamedTuple

import numpy as np

from pocherk.analyses.contrast.sides import Group, Sides
from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.corpus import Corpus
from pocherk.core.errors import ParameterError, PocherkError, listed
from pocherk.core.memory import require_memory
from pocherk.core.message import Message
from pocherk.core.parallel import track
from pocherk.core.result import Cell, Result, Table
from pocherk.core.settings import recorded
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.counts import rank, tally, totals
from pocherk.features.selection import Selection
from pocherk.features.units import foreign_rows, has_own_tags, words_of
from pocherk.features.windows import own_generator
from pocherk.measures.profiles import (
    chi_square_terms,
    jensen_shannon,
    length_curve,
    profile,
    russian_tag,
)
from pocherk.reading.parts_of_speech import FUNCTION_UD_POS

MOST_SIDES = 300


class Term(NamedTuple):
    word: str
    per_1000_a: float
    per_1000_b: float
    chi_square: float
    """The word's part of the sum."""


class Pair(NamedTuple):
    a: str
    b: str
    chi_square: float
    chi_square_equal: float
    """On random samples as large as the smallest side, so that pairs can be compared."""
    features: int
    mendenhall_distance: float
    words: list[Term]
    """Largest part first."""


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Result):
    sides: tuple[Group, ...]
    pairs: tuple[Pair, ...]
    curves: dict[str, dict[int, float]]
    """Each side's share of words of each length."""
    function_words: dict[str, dict[str, float]]
    """For the sides that have parts of speech."""
    notes: tuple[Message, ...]
    settings: dict[str, Any]
    top: int

    view: ClassVar = "contrast:comparison"
    figure: ClassVar = "comparison"

    def pair(self, a: str, b: str) -> Pair:
        """Named in either order; the pair's own ``a`` and ``b`` say which rate is whose."""
        for pair in self.pairs:
            if {pair.a, pair.b} == {a, b}:
                return pair
        raise ParameterError(f"Name two of {listed(self.curves, 40)}; not {a!r} and {b!r}.")

    def to_dict(self) -> dict[str, Any]:
        return {
            "sides": [
                side.to_dict()
                | {
                    "mendenhall_curve": self.curves[side.name],
                    "function_words": self.function_words.get(side.name),
                }
                for side in self.sides
            ],
            "pairs": [
                pair._asdict() | {"words": [term._asdict() for term in pair.words]}
                for pair in self.pairs
            ],
            "notes": list(map(str, self.notes)),
            "settings": self.settings,
        }

    def tables(self) -> list[Table]:
        terms = ((pair.a, pair.b, *term) for pair in self.pairs for term in pair.words)
        lengths = range(1, max(map(max, self.curves.values())) + 1)
        curves = ((n, *(curve.get(n, 0.0) for curve in self.curves.values())) for n in lengths)
        profiles: list[tuple[Cell, ...]] = [
            (name, *it.values()) for name, it in self.function_words.items()
        ]
        return [
            Table("Pairs", Pair._fields[:-1], (pair[:-1] for pair in self.pairs)),
            Table("Words in chi-square", ("a", "b", *Term._fields), terms),
            Table("Mendenhall curves", ("length", *self.curves), curves),
            *([Table("Function words", ("side", *FUNCTION_UD_POS), profiles)] if profiles else []),
        ]


def compare_sides(sides: Sides, selection: Selection, seed: int, top: int) -> Comparison:
    """Two sides keep every word's part of chi-square; more keep the ``top`` of each pair."""
    groups, vocabulary = sides.groups, sides.units.vocabulary
    settings = groups[0].texts.settings
    job = f"The words of {len(groups):,} sides"
    require_memory(16 * len(groups) * len(vocabulary), job, "Compare fewer at a time.")
    spread = tally(sides.units).spread
    allowed = selection.candidates(spread, len(sides.units), vocabulary, settings)
    rows = [np.flatnonzero(sides.side_of == side) for side in range(len(groups))]
    words = sides.words.units
    curves = [length_curve([(words.vocabulary.lengths, totals(words.select(it)))]) for it in rows]
    whole = _Counts([totals(sides.units.select(it)) for it in rows], allowed, vocabulary, selection)
    size = min(whole.sizes)
    equal = _Counts(list(_samples(sides, rows, size, seed)), allowed, vocabulary, selection)
    pairs = []
    for a, b in track(list(combinations(range(len(groups)), 2)), Message("compare.comparing")):
        units, terms = whole.terms(a, b)
        largest = whole.largest(a, b, units, terms, top if len(groups) > 2 else None)
        values = float(terms.sum()), float(equal.terms(a, b)[1].sum()), len(units)
        distance = jensen_shannon(curves[a], curves[b])
        pairs.append(Pair(groups[a].name, groups[b].name, *values, distance, largest))
    profiles, notes = _function_words(sides)
    chosen = recorded(settings, **selection.to_dict(), equal_size=size, seed=seed)
    chosen["features"] = max(pair.features for pair in pairs)
    by_name = {group.name: curve for group, curve in zip(groups, curves, strict=True)}
    return Comparison(tuple(groups), tuple(pairs), by_name, profiles, notes, chosen, top)


class _Counts:
    """Every side's counts, from which each pair takes its own most frequent words."""

    def __init__(
        self, counts: list[Ints], allowed: Ints, vocabulary: Vocabulary, selection: Selection
    ) -> None:
        self.sizes = [int(it.sum()) for it in counts]
        self._counts, self._vocabulary, self._selection = counts, vocabulary, selection
        self._allowed = allowed
        self._common = [self._contenders(it, allowed) for it in counts]
        self._scores = np.zeros(len(vocabulary))

    def _contenders(self, counts: Ints, allowed: Ints) -> Flags:
        """A word among a pair's first N has, on one side, half the count of that side's Nth."""
        own, last = counts[allowed], self._selection.last_rank
        nth = np.partition(own, -last)[-last] if last and last < len(own) else 0
        return own >= max(nth / 2, 1)

    def terms(self, a: int, b: int) -> tuple[Ints, Floats]:
        """The pair's words and their terms. With no word to count, the sum is not a number."""
        first, second = self._counts[a], self._counts[b]
        units = self._allowed
        if self._selection.words is None:
            units = units[self._common[a] | self._common[b]]
        self._scores[units] = first[units] + second[units]
        units = units[self._scores[units] > 0]
        if len(units) <= self._selection.skip:
            return units[:0], np.full(1, np.nan)
        units = self._selection.within_ranks(units, self._scores, self._vocabulary)
        return units, chi_square_terms(first[units], second[units], self.sizes[a], self.sizes[b])

    def largest(self, a: int, b: int, units: Ints, terms: Floats, top: int | None) -> list[Term]:
        self._scores[units] = terms
        best = rank(units, self._scores, self._vocabulary, top)
        rates = (1000 * self._counts[side][best] / self.sizes[side] for side in (a, b))
        columns = (column.tolist() for column in (*rates, self._scores[best]))
        return list(map(Term, self._vocabulary.take(best), *columns))


def _samples(sides: Sides, rows: list[Ints], size: int, seed: int) -> Iterator[Ints]:
    """The counts of ``size`` units drawn from each side, whatever order sides and texts are in."""
    for group, own in zip(sides.groups, rows, strict=True):
        texts = sides.units.select(own[np.argsort(list(group.texts))])
        drawn = own_generator(group.name, seed).choice(group.size, size, False, shuffle=False)
        ends = np.cumsum(texts.lengths)
        places = drawn + (texts.stops - ends)[np.searchsorted(ends, drawn, "right")]
        yield np.bincount(texts.ids[places], minlength=len(texts.vocabulary))


def _function_words(sides: Sides) -> tuple[dict[str, dict[str, float]], tuple[Message, ...]]:
    profiles, lacking, tag_of = {}, [], cache(russian_tag)
    for group in track(sides.groups, Message("compare.tagging")):
        try:
            profiles[group.name] = function_word_shares(group.texts, tag_of)
        except PocherkError:
            lacking.append(group.name)
    if not lacking:
        return profiles, ()
    key = "compare.no_profile_for" if profiles else "compare.no_profile"
    return profiles, (Message(key, sides=lacking),)


def function_word_shares(
    texts: Corpus, tag_of: Callable[[str], str] = russian_tag
) -> dict[str, float]:
    """By the texts' own tags where they came with them, and else by the Russian dictionary."""
    running = texts.running_text
    tags: Counter[str] = Counter()
    untagged = np.arange(len(texts))
    if running and running.tags:
        is_tagged = has_own_tags(running)
        tags.update(dict(_counted(running.tags.select(np.flatnonzero(is_tagged)))))
        untagged = np.flatnonzero(~is_tagged)
    if len(untagged):
        words = words_of(texts).select(untagged)
        if foreign := foreign_rows(words):
            raise PocherkError(
                "Parts of speech are found for Russian only, and this is not in it: "
                f"{listed(texts.entries[untagged[row]].name for row in foreign)}. Supply tags: "
                "pass a spaCy Doc from a pipeline with a tagger, or load a CoNLL-U file."
            )
        for word, count in _counted(words):
            tags[tag_of(word)] += count
    return profile(tags)


def _counted(stream: Stream) -> Iterator[tuple[str, int]]:
    counts = totals(stream)
    used = np.flatnonzero(counts)
    return zip(stream.vocabulary.take(used), counts[used].tolist(), strict=True)
