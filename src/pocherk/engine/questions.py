"""A questioned text before it is scored: whether it can be judged at all, and by which scorer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Ints, span_positions
from pocherk.core.corpus import Corpus, Text
from pocherk.core.stream import Stream
from pocherk.engine.decision import FEWEST_WORDS, Reason
from pocherk.engine.methods import Scorer
from pocherk.engine.reference import Reference
from pocherk.engine.trials import Model
from pocherk.features.fingerprints import Fingerprints, shingles
from pocherk.features.language import LanguageProfile
from pocherk.features.units import words_of

LEAST_SHARE = 0.1
"""Less than this share of a text is a quotation."""
# A small corpus keeps every fingerprint; a large one, one in so many at most.
_PRINTS, _SPARSEST_PRINTS, _FEW_WORDS = 500_000, 32, 300
# A run of words that more texts have is a formula, such as a letterhead.
_MOST_HOLDERS = 4

# No author has this many times fewer marks than others do: they have been taken out.
_STRIPPED = 6


@dataclass(frozen=True)
class Copy:
    """The known texts hold this share of the questioned one, and ``text`` holds the most."""

    text: str
    author: str
    share: float
    held_out: bool
    """Whether the verdict comes from a model that was fitted without those works."""
    works: int
    """How many known works it is drawn from."""


class Source(NamedTuple):
    text: int
    """The known text that holds the most."""
    share: float
    """That all of them hold together."""
    works: Ints


@dataclass(frozen=True, eq=False)
class SourceFinder:
    known: Reference

    def find(self, words: Stream) -> Iterator[Source | None]:
        """For each of these texts."""
        texts, shares = self._prints.find(words)
        for row, (text, share) in enumerate(zip(texts.tolist(), shares.tolist(), strict=True)):
            if words.lengths[row] < _FEW_WORDS and _spelled(words, row) in self._short_texts:
                text, share = self._short_texts[_spelled(words, row)], 1.0
            is_copy = share >= LEAST_SHARE
            yield Source(text, share, self._works(words.select([row]), text)) if is_copy else None

    def _works(self, words: Stream, main: int) -> Ints:
        """The main text's work, and others until the rest hold no more than a quotation."""
        prints, work_of = self._prints, self.known.work_of_text
        hashes = shingles(words, prints.one_in)[0]
        first, last = (np.searchsorted(prints.hashes, hashes, side) for side in ("left", "right"))
        holders = prints.rows[
            span_positions(first, (last - first) * (last - first <= _MOST_HOLDERS))
        ]
        works, held = np.unique(work_of[holders], return_counts=True)
        rising = np.argsort(held, kind="stable")
        large = works[rising][np.cumsum(held[rising]) >= LEAST_SHARE * len(hashes)]
        return np.union1d(large, [work_of[main]])

    @cached_property
    def _prints(self) -> Fingerprints:
        words = self.known.inspection.words
        one_in = np.clip(words.lengths.sum() // _PRINTS, 1, _SPARSEST_PRINTS)
        return Fingerprints.of(words, int(one_in))

    @cached_property
    def _short_texts(self) -> dict[bytes, int]:
        """These have too few fingerprints, and are known by all their words."""
        words = self.known.inspection.words
        return {
            _spelled(words, it): it for it in np.flatnonzero(words.lengths < _FEW_WORDS).tolist()
        }


def _spelled(words: Stream, row: int) -> bytes:
    return words.vocabulary.spell(words.row(row)).tobytes()


@dataclass(frozen=True)
class Question:
    text: Text
    span: Stream
    words: int
    obstacle: Reason | None
    scorer: Scorer
    """If it can be, one that was not shown the works of ``source``."""
    source: Source | None
    copy_of: Copy | None


@dataclass(frozen=True, eq=False)
class Intake:
    model: Model

    @cached_property
    def language(self) -> LanguageProfile:
        return LanguageProfile.of(self.model.known.inspection.words)

    def questions(self, corpus: Corpus) -> Iterator[Question]:
        words = words_of(corpus)
        foreign, lengths = self.language.foreign(words), words.lengths.tolist()
        for row, source in enumerate(self._sources.find(words)):
            span, scorer, copy = corpus.running.spelled.select([row]), None, None
            if source:
                scorer, entries = (
                    self.model.scorer_without(source.works),
                    self.model.known.corpus.entries,
                )
                name, author = entries[source.text].name, entries[source.text].author or ""
                copy = Copy(name, author, source.share, scorer is not None, len(source.works))
            obstacle = self._obstacle(span, lengths[row], foreign[row], copy)
            yield Question(
                Text(corpus, row),
                span,
                lengths[row],
                obstacle,
                scorer or self.model.scorer,
                source,
                copy,
            )

    def _obstacle(
        self, span: Stream, words: int, is_foreign: bool, copy: Copy | None
    ) -> Reason | None:
        if is_foreign:
            return "other-language"
        if words < FEWEST_WORDS:
            return "too-short"
        expected = (self.model.known.tokens_per_word - 1) * words
        fewer, more = sorted([span.lengths[0] - words, expected])
        if len(self.model.method.style.patterns) and more > _STRIPPED * (fewer + 2):
            return "punctuation"
        return "only-work" if copy and not copy.held_out else None

    @cached_property
    def _sources(self) -> SourceFinder:
        return SourceFinder(self.model.known)
