"""The known texts as whole works, each by one candidate."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ints, bounds_of
from pocherk.core.corpus import Corpus
from pocherk.core.errors import PocherkError, listed
from pocherk.core.settings import Settings
from pocherk.core.stream import Stream
from pocherk.features.inspection import Inspection, linked_groups
from pocherk.features.windows import equal_parts, spaced_windows

MOST_CANDIDATES = 1000
MOST_CHUNKS = 1500
"""Fitting takes time as the square of this."""
_SHORTEST_CHUNK = 1200
# At this many tokens, chance moves a work's rates about as much as its subject does.
_HALF_WEIGHT = 5000
_MOST_PASSAGES, _PASSAGES_OF_A_WORK = 1200, 30


@dataclass(frozen=True, eq=False)
class Reference:
    """Works are numbered in order of author."""

    corpus: Corpus
    work_of_text: Ints
    is_copy: Flags
    """Whether the text is word for word an earlier one of its author's, and so is not counted."""

    @classmethod
    def of(cls, corpus: Corpus) -> "Reference":
        """Texts of one author that share their words count as one work, whatever their names."""
        _require_candidates(corpus)
        inspection = Inspection(corpus, quick=True)
        keys = [(entry.author or "", entry.work) for entry in corpus.entries]
        merged = linked_groups(
            (keys[a], keys[b]) for a, b in inspection.links if keys[a][0] == keys[b][0]
        )
        keys = [merged.get(key, key) for key in keys]
        numbers = {key: number for number, key in enumerate(sorted(set(keys)))}
        work_of_text = np.array([numbers[key] for key in keys], np.int64)
        is_copy = np.zeros(len(keys), bool)
        is_copy[[copy for first, copy in inspection.copies if keys[first] == keys[copy]]] = True
        known = cls(corpus, work_of_text, is_copy)
        vars(known)["inspection"] = inspection
        return known

    @cached_property
    def inspection(self) -> Inspection:
        return Inspection(self.corpus, quick=True)

    @cached_property
    def authors(self) -> list[str]:
        return self.corpus.authors

    @cached_property
    def author_of_work(self) -> Ints:
        numbers = {author: number for number, author in enumerate(self.authors)}
        firsts = np.unique(self.work_of_text[self._texts], return_index=True)[1]
        entries = (self.corpus.entries[row] for row in self._texts[firsts])
        return np.array([numbers[entry.author or ""] for entry in entries], np.int64)

    @cached_property
    def works(self) -> Stream:
        """Each work's spelled tokens, with its volumes joined, and one work after another."""
        texts = self.corpus.running.spelled.select(self._texts)
        same = np.arange(len(texts.vocabulary), dtype=np.int32)
        lengths = np.bincount(self.work_of_text[self._texts], texts.lengths).astype(np.int64)
        return Stream.end_to_end(
            texts.recode(same, texts.vocabulary).ids, lengths, texts.vocabulary
        )

    @cached_property
    def work_words(self) -> Floats:
        words = self.inspection.words.lengths[self._texts]
        return np.bincount(self.work_of_text[self._texts], words).astype(float)

    @cached_property
    def tokens_per_word(self) -> float:
        return float(self.works.lengths.sum() / self.work_words.sum())

    @cached_property
    def bundle_of_work(self) -> Ints:
        """A bundle is one work or, if there are too many to fit, a run of one author's works."""
        works = np.bincount(self.author_of_work)
        bundles = _capped(works, MOST_CHUNKS, least=3)
        places = np.arange(works.sum()) - bounds_of(works)[self.author_of_work]
        within = places * bundles[self.author_of_work] // works[self.author_of_work]
        numbers: Ints = bounds_of(bundles)[self.author_of_work] + within
        return numbers

    @cached_property
    def bundles(self) -> Stream:
        lengths = np.bincount(self.bundle_of_work, self.works.lengths).astype(np.int64)
        return Stream.end_to_end(self.works.ids, lengths, self.works.vocabulary)

    @cached_property
    def author_of_bundle(self) -> Ints:
        return self.author_of_work[np.unique(self.bundle_of_work, return_index=True)[1]]

    @property
    def bundle_weights(self) -> Floats:
        """A long book weighs no more than a short one, but a fragment weighs less."""
        return self.bundles.lengths / (self.bundles.lengths + _HALF_WEIGHT)

    @cached_property
    def chunks(self) -> tuple[Stream, Ints]:
        """All the known tokens in spans to learn from, and the bundle of each."""
        wanted = np.maximum(self.bundles.lengths // _SHORTEST_CHUNK, 1)
        return equal_parts(self.bundles, _capped(wanted, MOST_CHUNKS))

    def passages(self, words: float) -> tuple[Stream, Ints]:
        """Evenly spaced passages of about this length that do not overlap, and the work of each.

        A work a little shorter than that is taken whole; a much shorter one gives none.
        """
        tokens, lengths = max(round(words * self.tokens_per_word), 1), self.works.lengths
        counts = np.clip(lengths // tokens, lengths * np.sqrt(2) >= tokens, _PASSAGES_OF_A_WORK)
        counts = _capped(counts * self._spread_over_authors(counts > 0), _MOST_PASSAGES)
        return spaced_windows(self.works, counts, tokens)

    def balanced(self, works: Ints) -> Floats:
        """Weights, summing to 1, for passages of these works: equal by author, then by work."""
        passages = np.bincount(works, minlength=len(self.author_of_work))
        present = np.bincount(self.author_of_work, passages > 0)
        weights: Floats = 1 / (passages[works] * present[self.author_of_work[works]])
        return weights / max(weights.sum(), 1)

    def _spread_over_authors(self, usable: Flags) -> Flags:
        """Of very many works, an evenly spaced choice from each author."""
        works = np.flatnonzero(usable)
        have = np.bincount(self.author_of_work[works], minlength=len(self.authors))
        keep = _capped(have, _MOST_PASSAGES, least=3)
        chosen = np.zeros(len(usable), bool)
        for first, count, kept in zip(bounds_of(have), have, keep, strict=False):
            chosen[works[first + np.arange(kept) * count // max(kept, 1)]] = True
        return chosen

    @cached_property
    def _texts(self) -> Ints:
        order = np.argsort(self.work_of_text, kind="stable")
        return order[~self.is_copy[order]]


def word_settings(corpus: Corpus) -> Settings:
    """Attribution takes its own features from the running text, whatever units were asked for."""
    return (corpus.settings or Settings()).in_unit_of(Settings())


def _capped(counts: Ints, total: int, least: int = 1) -> Ints:
    """The counts under the highest common cap that keeps their sum within the total."""
    rising = np.sort(counts)
    caps = (total - bounds_of(rising)[:-1]) // np.arange(len(counts), 0, -1)
    return np.minimum(counts, max(int(caps.max()), least))


def _require_candidates(corpus: Corpus) -> None:
    if unsigned := [entry.name for entry in corpus.entries if entry.author is None]:
        raise PocherkError(
            f"These known texts have no author: {listed(unsigned)}. Name the files Author_Title, "
            "put each author's in a folder, or give a table with --metadata."
            + " The known texts come before the questioned ones."
            * (not corpus.authors)
        )
    if len(corpus.authors) < 2:
        raise PocherkError(
            f"Attribution needs known texts by at least 2 authors, and all of these are by "
            f"{corpus.authors[0]}. Add texts by others of the same period and genre."
        )
    if len(corpus.authors) > MOST_CANDIDATES:
        raise PocherkError(
            f"The known texts have {len(corpus.authors):,} authors, and the limit is "
            f"{MOST_CANDIDATES:,}. Narrow the field first with `pocherk delta --nearest`."
        )
