"""One book as a run of tokens in sentences, and the way from a change back to the page."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pocherk.analyses.segmentation.change_points import place_priors
from pocherk.core.arrays import Flags, Floats, Ints, bounds_of, span_positions
from pocherk.core.corpus import RunningText, Text
from pocherk.core.stream import Stream
from pocherk.features.language import LanguageProfile, native_sentences

# One set of characters leads, as that makes the search several times faster.
# The full stop of an initial, or of a title such as 'Mr.', ends no sentence.
_STOPS, _OTHER_STOPS = ".!?…", "。．！？।॥؟۔։"
_SENTENCE_END = re.compile(
    rf"""[{_STOPS}{_OTHER_STOPS}\n](?:
        (?<=[{_STOPS}])(?<!\b[A-ZА-Я]\.)(?<!\b[A-Z][rst]\.)(?<!\bMrs\.)
        [»”“"'’)\]]*\s+(?![—–-]?\s*[a-zа-яё])
        |(?<=[{_OTHER_STOPS}])[{_OTHER_STOPS}]*[」』”]*
        |(?<=\n)\s*\n)""",
    re.VERBOSE,
)
# In tokens. Text without full stops is cut into lengths of this.
_LONGEST_SENTENCE = 120
_LONGEST_QUOTATION = 300

COVERAGE = 0.95
# The change is sought this many blocks to either side, but within a third of each stretch.
_REACH, _SHARE_IN_DOUBT = 8, 1 / 3
# Hands mostly change with a paragraph.
_NEW_LINE_ODDS = 4
# The leaning of a passage persists longer than can be measured beside one boundary.
_TEMPER = 0.6

Leaning = Callable[[int, Stream, Ints], Floats]
"""From the number of a change, the sentences around it and their sides (-1 before the part in
doubt, 0 in it, 1 after it), to how much each sentence is like what follows the change."""


@dataclass(frozen=True, eq=False)
class Book:
    """Positions count the tokens that are kept, unless they are called characters."""

    text: Text
    kept: Ints
    """Which of the text's tokens these are."""
    division: Ints | None = None
    """What stands for ``sentences``, in a book that is not the whole text as printed."""

    @classmethod
    def of(cls, text: Text) -> "Book":
        return cls(text, np.arange(len(text.places)))

    @cached_property
    def sentences(self) -> Ints:
        """Where each starts, and where the last one stops."""
        if self.division is not None:
            return self.division
        places, ends = self.text.places, _SENTENCE_END.finditer(self.text.original)
        inner = places.searchsorted(np.fromiter(map(re.Match.end, ends), places.dtype))
        bounds = np.concatenate([[0], inner, [len(self)]])
        parts = -(-np.diff(bounds) // _LONGEST_SENTENCE)
        within = span_positions(np.zeros_like(parts), parts) * _LONGEST_SENTENCE
        return np.append(np.repeat(bounds[:-1], parts) + within, len(self))

    def in_language(self, language: LanguageProfile | None = None) -> "Book":
        """Without the sentences that are in another language than this, or than most of it."""
        words = self.spans(self.sentences).recode(self.running.word_of, self.running.forms)
        is_own = native_sentences(words, np.zeros(len(words), np.int64), language)
        if not words.lengths[is_own].any():
            return self
        lengths = np.diff(self.sentences)
        return Book(self.text, self.kept[np.repeat(is_own, lengths)], bounds_of(lengths[is_own]))

    def __len__(self) -> int:
        return len(self.kept)

    @property
    def running(self) -> RunningText:
        return self.text.corpus.running

    def spans(self, bounds: Ints) -> Stream:
        """The tokens from each of these positions to the next."""
        return self.windows(bounds[:-1], bounds[1:])

    def windows(self, starts: Ints, stops: Ints) -> Stream:
        return replace(self._tokens, starts=starts, stops=stops)

    def blocks(self, tokens: float) -> Ints:
        """The bounds of equal blocks of about this length."""
        count = max(round(len(self) / tokens), 1)
        return np.arange(count + 1) * len(self) // count

    def character(self, position: int) -> int:
        """Where this token starts. The two ends take in whatever lies beyond them."""
        if position >= len(self):
            return len(self.text.original)
        return int(self.text.places[self.kept[position]]) if position else 0

    def words_before(self, characters: int | Ints) -> Ints:
        return np.searchsorted(self._word_starts, characters)

    def words_at(self, positions: Ints) -> Ints:
        """How many words of the whole text come before each of these tokens."""
        return self.words_before(self.text.places[self.kept[positions]].astype(np.int64))

    @property
    def words(self) -> int:
        return len(self._word_starts)

    @property
    def words_passed_over(self) -> int:
        return self.words - len(self.word_positions)

    @cached_property
    def word_positions(self) -> Ints:
        """Of the kept tokens that are words."""
        return np.flatnonzero(self._is_word[self.kept])

    def opens_line(self, position: int) -> bool:
        token = self.kept[position]
        return "\n" in self.text.original[self.text.places[token - 1] : self.text.places[token]]

    def sentence_at(self, position: int) -> str:
        """As printed, on one line, and cut short if it is very long."""
        start, stop = self.sentences[np.searchsorted(self.sentences, position, "right") - 1 :][:2]
        first, last = self.kept[start], self.kept[stop - 1]
        places, original = self.text.places, self.text.original
        end = places[last + 1] if last + 1 < len(places) else places[last] + 1
        sentence = " ".join(original[places[first] : end].split())
        is_long = len(sentence) > _LONGEST_QUOTATION
        return sentence[:_LONGEST_QUOTATION].rsplit(" ", 1)[0] + " …" if is_long else sentence

    @cached_property
    def _tokens(self) -> Stream:
        spelled = self.running.spelled
        ids = spelled.row(self.text.row)[self.kept]
        return Stream.end_to_end(ids, [len(ids)], spelled.vocabulary)

    @cached_property
    def _is_word(self) -> Flags:
        return self.running.is_word[self.running.spelled.row(self.text.row)]

    @cached_property
    def _word_starts(self) -> Ints:
        return self.text.places[self._is_word].astype(np.int64)


class Place(NamedTuple):
    """In tokens."""

    best: int
    earliest: int
    latest: int


@dataclass(frozen=True)
class Locator:
    """From a cut between blocks to the sentence at which the change comes, with an interval."""

    book: Book
    block: float
    leaning: Leaning
    flank: int
    """How many blocks on each side of the part in doubt show what the two sides are like."""
    reach: int = _REACH
    marks: Ints | None = None
    """In tokens, where scenes or chapters start."""

    def places(self, cuts: Ints) -> list[Place]:
        """For cuts in tokens, with 0 and the end."""
        threes = zip(cuts[:-2].tolist(), cuts[1:-1].tolist(), cuts[2:].tolist(), strict=True)
        return [self._place(change, *three) for change, three in enumerate(threes)]

    def _place(self, change: int, first: int, cut: int, last: int) -> Place:
        reach, flank = self.reach * self.block, round(self.flank * self.block)
        low = cut - int(min((cut - first) * _SHARE_IN_DOUBT, reach))
        high = cut + int(min((last - cut) * _SHARE_IN_DOUBT, reach))
        start, stop = max(low - flank, first), min(high + flank, last)
        sentences, priors = self._openings
        inner = sentences[slice(*np.searchsorted(sentences, [start + 1, stop]))]
        doubtful = inner[(inner >= low) & (inner <= high)]
        if len(doubtful) < 2:
            return Place(int(doubtful[0]) if len(doubtful) else cut, low, high)
        bounds = np.concatenate([[start], inner, [stop]])
        sides = (bounds[:-1] >= doubtful[-1]).astype(np.int64) - (bounds[:-1] < doubtful[0])
        spans = self.book.spans(bounds)
        odds = self._log_odds(self.leaning(change, spans, sides), spans, sides)[sides == 0]
        logs = np.append(0, -np.cumsum(odds))
        logs += np.log(_NEW_LINE_ODDS) * np.array([*map(self.book.opens_line, doubtful)])
        logs += np.log(priors[np.searchsorted(sentences, doubtful)])
        weights = np.cumsum(np.exp(logs - logs.max()))
        tail = (1 - COVERAGE) / 2
        lower, upper = np.searchsorted(weights / weights[-1], [tail, 1 - tail])
        # The change may also come within the sentence on either side.
        at, best = np.searchsorted(bounds, doubtful[0]), int(logs.argmax())
        ends = bounds[at + min(lower, best) - 1], bounds[at + max(upper, best) + 1]
        return Place(int(doubtful[best]), int(ends[0]), int(ends[1]))

    @cached_property
    def _openings(self) -> tuple[Ints, Floats]:
        """Where a hand may start, and how likely each place is beforehand."""
        is_marked = np.zeros(len(self.book) + 1, bool)
        is_marked[[] if self.marks is None else self.marks] = True
        opens = is_marked.copy()
        opens[self.book.sentences] = True
        return np.flatnonzero(opens), place_priors(is_marked[opens])

    def _log_odds(self, leanings: Floats, spans: Stream, sides: Ints) -> Floats:
        """As for a random walk whose drift and variance are those measured on the flanks."""
        lengths = spans.lengths
        before, after = (leanings[sides == it].sum() / lengths[sides == it].sum() for it in (-1, 1))
        residuals = (leanings - np.where(sides < 0, before, after) * lengths)[sides != 0]
        groups = (spans.starts - spans.starts[0])[sides != 0] * 2 // round(self.block)
        count = len(np.unique(groups))
        squares = (np.bincount(groups, residuals) ** 2).sum() * count / max(count - 2, 1e-3)
        variance = max(squares, (residuals**2).sum(), 1e-12) / lengths[sides != 0].sum()
        slope = _TEMPER * max(after - before, 0) / variance
        return slope * (leanings - (before + after) / 2 * lengths)


def stretches(book: Book, places: list[Place]) -> list[tuple[int, int]]:
    """The tokens from each change to the next."""
    return list(pairwise([0, *(place.best for place in places), len(book)]))
