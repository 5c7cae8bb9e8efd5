"""One book as a run of tokens in sentences, and the way back from a token to the page."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pocherk.core.arrays import Flags, Ints, bounds_of, span_positions
from pocherk.core.corpus import RunningText, Text
from pocherk.core.stream import Stream
from pocherk.features.language import LanguageProfile, WordSample

# The full stop of an initial, or of a title such as 'Mr.', ends no sentence.
_SENTENCE_END = re.compile(
    r"[.!?…](?<!\b[A-ZА-Я]\.)(?<!\b[A-Z][rst]\.)(?<!\bMrs\.)[»”“\"'’)\]]*\s+(?![—–-]?\s*[a-zа-яё])"
    r"|[。！？]+[」』”]*|\n\s*\n"
)
# In tokens. Text without full stops is cut into lengths of this.
_LONGEST_SENTENCE = 120
# A language in the book's own script is told from about this many words.
_WORDS_TO_TELL_LANGUAGE = 120
_LONGEST_QUOTATION = 300


@dataclass(frozen=True, eq=False)
class Book:
    """Positions count the tokens that are kept, unless they are called characters."""

    text: Text
    kept: Ints
    """Which of the text's tokens these are."""
    sentences: Ints
    """Where each starts, and where the last one stops."""

    @classmethod
    def of(cls, text: Text) -> "Book":
        ends = [match.end() for match in _SENTENCE_END.finditer(text.original)]
        size = len(text.places)
        bounds = np.unique([0, *np.searchsorted(text.places, ends), size])
        parts = -(-np.diff(bounds) // _LONGEST_SENTENCE)
        within = span_positions(np.zeros_like(parts), parts) * _LONGEST_SENTENCE
        return cls(text, np.arange(size), np.append(np.repeat(bounds[:-1], parts) + within, size))

    def in_language(self, language: LanguageProfile | None = None) -> "Book":
        """Without the sentences that are in another language than this, or than most of it."""
        words = self.spans(self.sentences).recode(self.running.word_of, self.running.forms)
        bounds = bounds_of(words.lengths)
        _, firsts, run_of = np.unique(bounds[:-1] // _WORDS_TO_TELL_LANGUAGE, True, True)
        runs = Stream.end_to_end(
            words.ids, np.diff(bounds[firsts], append=bounds[-1]), words.vocabulary
        )
        language = language or LanguageProfile.of(runs)
        sample = WordSample.of(words, 1)
        own, lettered = (
            sample.count(it)
            for it in (sample.in_scripts(language.scripts), ~sample.in_scripts([""]))
        )
        is_own = (2 * own >= lettered) & ~language.foreign(runs)[run_of]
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
        return self.words - int(self._is_word[self.kept].sum())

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
