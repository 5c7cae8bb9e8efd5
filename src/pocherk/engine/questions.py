"""A questioned text before it is scored: which of it can be judged, and by which fit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from pocherk.core.arrays import Flags, Ints, bounds_of, span_positions
from pocherk.core.corpus import Corpus, RunningText, Text
from pocherk.core.stream import Stream
from pocherk.engine.decision import FEWEST_WORDS, Reason
from pocherk.engine.reference import Reference
from pocherk.engine.scoring import Fit
from pocherk.features.fingerprints import Fingerprints, shingles
from pocherk.features.language import LanguageProfile, native_sentences
from pocherk.features.style.spacing import SENTENCE_ENDS
from pocherk.features.units import words_of

LEAST_SHARE = 0.1
"""Less than this share of a text is a quotation."""
# A small corpus keeps every fingerprint; a large one, one in so many at most.
_PRINTS, _SPARSEST_PRINTS, _FEW_WORDS = 500_000, 32, 300
# A run of words that more texts have is a formula, such as a letterhead.
_MOST_HOLDERS = 4
# No author has this many times fewer marks than others do: they have been taken out.
_STRIPPED = 6
_LONGEST_SENTENCE = 120


@dataclass(frozen=True)
class Copy:
    """The known texts hold this share of the questioned one, and ``text`` holds the most.

    If that is a text of the background, its name and author are empty.
    """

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
class Question:
    text: Text
    span: Stream
    """Its tokens in the known texts' language."""
    kept: Ints | None
    """Which of the text's tokens those are, unless they are all."""
    sentences: Ints
    """Where each starts in the span."""
    words: int
    passed_over: int
    """Words in another language."""
    obstacle: Reason | None
    fit: Fit
    """If it can be, one that was not shown the works of ``source``."""
    source: Source | None
    copy_of: Copy | None = None

    @property
    def hidden(self) -> Ints | None:
        """The known works that its fit was not shown."""
        return self.source.works if self.source and self.copy_of and self.copy_of.held_out else None

    def in_text(self, tokens: Ints) -> Ints:
        return tokens if self.kept is None else self.kept[tokens]

    def in_runs(self, tokens: int) -> Stream:
        """The span in runs of whole sentences, of about this length, that pass over nothing."""
        size, places = int(self.span.lengths[0]), self.in_text(self.sentences)
        numbers = self.sentences * max(round(size / tokens), 1) // size
        opens = (np.diff(numbers, prepend=-1) != 0) | (
            np.diff(places - self.sentences, prepend=0) != 0
        )
        starts = self.span.starts[0] + self.sentences[opens]
        return replace(self.span, starts=starts, stops=np.append(starts[1:], self.span.stops))


@dataclass(frozen=True, eq=False)
class Intake:
    """What a questioned text is checked against. None of it gives the known texts away."""

    language: LanguageProfile
    tokens_per_word: float
    prints: Fingerprints
    short_texts: dict[int, int]
    """These have too few fingerprints, and are known by a hash of all their words."""
    work_of_text: Ints
    texts: list[tuple[str, str]]
    """The name and author of each; empty for the background."""

    @classmethod
    def of(cls, reference: Reference, sparsest: int = 1) -> "Intake":
        words, entries = reference.inspection.words, reference.corpus.entries
        one_in = int(np.clip(words.lengths.sum() // _PRINTS, sparsest, _SPARSEST_PRINTS))
        is_short = (words.lengths < _FEW_WORDS) & (words.lengths >= FEWEST_WORDS)
        # Copies would hide how often a new text brings new words.
        originals = np.delete(np.arange(len(words)), [it for _, it in reference.inspection.copies])
        return cls(
            LanguageProfile.of(words.select(originals)),
            reference.tokens_per_word,
            Fingerprints.of(words, one_in),
            {_digest(words, row): row for row in np.flatnonzero(is_short).tolist()},
            reference.work_of_text,
            [
                (it.name, it.author or "") if row < reference.known else ("", "")
                for row, it in enumerate(entries)
            ],
        )

    def questions(
        self, corpus: Corpus, running: RunningText, fit: Fit, needs_marks: bool
    ) -> tuple[Stream, list[Question]]:
        """``running`` has the corpus's tokens as the methods count them. Also all the spans."""
        words, texts = words_of(corpus), running.spelled
        sentences, rows = _sentences(running)
        sentence_words = sentences.recode(running.word_of, running.forms)
        is_foreign = self.language.foreign(words)
        is_kept = native_sentences(sentence_words, rows, self.language)
        native = np.bincount(rows, sentence_words.lengths * is_kept, len(texts))
        is_foreign |= native < np.minimum(FEWEST_WORDS, words.lengths / 2)
        is_kept |= is_foreign[rows]
        sentences, rows = sentences.select(np.flatnonzero(is_kept)), rows[is_kept]
        lengths = np.bincount(rows, sentences.lengths, len(texts)).astype(np.int64)
        judged = np.bincount(rows, sentence_words.lengths[is_kept], len(texts)).astype(np.int64)
        spans = texts
        if not is_kept.all():
            ids = texts.ids[span_positions(sentences.starts, sentences.lengths)]
            spans = Stream.end_to_end(ids, lengths, texts.vocabulary)
        obstacles = self._obstacles(lengths, judged, is_foreign, needs_marks)
        edges, questions = np.searchsorted(rows, np.arange(len(texts) + 1)).tolist(), []
        for row, source in enumerate(self._sources(words)):
            own, kept = slice(edges[row], edges[row + 1]), None
            if lengths[row] < texts.lengths[row]:
                kept = span_positions(
                    sentences.starts[own] - texts.starts[row], sentences.lengths[own]
                )
            questions.append(
                Question(
                    *(Text(corpus, row), spans.select([row]), kept),
                    bounds_of(sentences.lengths[own])[:-1],
                    *(int(words.lengths[row]), int(words.lengths[row] - judged[row])),
                    obstacle=obstacles[row],
                    fit=fit,
                    source=source,
                )
            )
        return spans, questions

    def _obstacles(
        self, tokens: Ints, words: Ints, is_foreign: Flags, needs_marks: bool
    ) -> list[Reason | None]:
        fewer, more = np.sort([tokens - words, (self.tokens_per_word - 1) * words], axis=0)
        is_stripped = needs_marks & (more > _STRIPPED * (fewer + 2))
        reasons: list[Reason | None] = [None, "other-language", "too-short", "punctuation"]
        found = np.select([is_foreign, words < FEWEST_WORDS, is_stripped], [1, 2, 3], 0)
        return [reasons[it] for it in found]

    def _sources(self, words: Stream) -> Iterator[Source | None]:
        texts, shares = self.prints.find(words)
        for row, (text, share) in enumerate(zip(texts.tolist(), shares.tolist(), strict=True)):
            is_short = FEWEST_WORDS <= words.lengths[row] < _FEW_WORDS
            if is_short and (digest := _digest(words, row)) in self.short_texts:
                text, share = self.short_texts[digest], 1.0
            is_copy = share >= LEAST_SHARE
            yield Source(text, share, self._works(words.select([row]), text)) if is_copy else None

    def _works(self, words: Stream, main: int) -> Ints:
        """The main text's work, and others until the rest hold no more than a quotation."""
        prints, work_of = self.prints, self.work_of_text
        hashes = shingles(words, prints.one_in)[0]
        first, last = prints.places_of(hashes)
        holders = prints.rows[
            span_positions(first, (last - first) * (last - first <= _MOST_HOLDERS))
        ]
        works, held = np.unique(work_of[holders], return_counts=True)
        rising = np.argsort(held, kind="stable")
        large = works[rising][np.cumsum(held[rising]) >= LEAST_SHARE * len(hashes)]
        return np.union1d(large, [work_of[main]])


def _sentences(running: RunningText) -> tuple[Stream, Ints]:
    """Runs of tokens up to a full stop or the like, and the row of each."""
    texts = running.spelled
    places, bounds = span_positions(texts.starts, texts.lengths), bounds_of(texts.lengths)
    is_end = np.isin(running.form_of, running.forms.ids_of(SENTENCE_ENDS))[texts.ids[places]]
    firsts = np.union1d(bounds[:-1], np.flatnonzero(is_end[:-1]) + 1)
    parts = -(-np.diff(firsts, append=bounds[-1]) // _LONGEST_SENTENCE)
    within = span_positions(np.zeros_like(parts), parts) * _LONGEST_SENTENCE
    firsts = np.repeat(firsts, parts) + within
    starts = places[firsts]
    stops = starts + np.diff(firsts, append=bounds[-1])
    return replace(texts, starts=starts, stops=stops), np.searchsorted(bounds, firsts, "right") - 1


def _digest(words: Stream, row: int) -> int:
    return xxh3_64_intdigest(words.vocabulary.spell(words.row(row)).tobytes()) >> 1
