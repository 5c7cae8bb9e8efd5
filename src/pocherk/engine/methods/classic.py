"""Classic Delta to each author's profile, in the frame of the other method."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any, ClassVar, Self

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.corpus import Corpus, RunningText
from pocherk.core.errors import PocherkError
from pocherk.core.stream import Stream
from pocherk.engine.reference import Reference, word_settings
from pocherk.engine.scoring import Stored, Training
from pocherk.features.frequencies import select_units
from pocherk.features.selection import Selection
from pocherk.features.style.chance import Vectors
from pocherk.features.style.counting import StyleCounter
from pocherk.features.style.function_words import are_function_words
from pocherk.features.style.selection import Style
from pocherk.features.windows import equal_parts
from pocherk.measures.distances import MetricLike, between, scaled
from pocherk.measures.variants import DELTA_VARIANTS

DEFAULT_MFW, DEFAULT_VARIANT = 500, "burrows"
# The z-scores of fewer works than this say nothing; they are then taken over parts of the works.
_FEWEST_WORKS, _PARTS = 3, 4


class WordCounter(StyleCounter):
    def vectors(self, spans: Stream, presence: Flags | None = None) -> Vectors:
        """Relative frequencies."""
        counts = self.counts(spans)
        if presence is not None:
            np.greater(counts, 0, out=presence)
        return np.divide(counts, np.maximum(self.words(spans), 1)[:, None], dtype=np.float32)


@dataclass(frozen=True, eq=False)
class DeltaScorer:
    authors: Ints
    centres: Vectors
    statistics: Vectors
    variant: str

    def centres_in(self, columns: Ints) -> Vectors:
        return self.centres[:, columns]

    def scores(self, vectors: Vectors) -> Floats:
        """Distances, with a minus sign."""
        return -between(self._scaled(vectors), self._profiles, self._metric)

    def margin_parts(self, vector: Vectors, first: int, second: int) -> Floats:
        """Exact for the Manhattan, Euclidean and cosine metrics, and in proportion for the rest."""
        points = np.vstack([self._scaled(vector[None]), self._profiles[[first, second]]])
        if self._metric == "cosine":
            points /= np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-12)
        gaps = np.abs(points[1:] - points[0])
        if self._metric in ("cosine", "euclidean"):
            gaps **= 2
        if self._metric == "canberra":
            gaps /= np.maximum(points[1:] + points[0], 1e-12)
        parts, scores = gaps[1] - gaps[0], self.scores(vector[None])[0]
        return np.asarray(parts * (scores[first] - scores[second]) / (parts.sum() or 1))

    @property
    def lengths(self) -> Floats:
        return np.maximum(
            np.linalg.norm(self._profiles - self._profiles.mean(axis=0), axis=1), 1e-12
        )

    @property
    def _metric(self) -> MetricLike:
        return DELTA_VARIANTS[self.variant].metric

    @cached_property
    def _profiles(self) -> Floats:
        return self._scaled(self.centres)

    def _scaled(self, vectors: Vectors) -> Floats:
        return scaled(
            vectors.astype(float), DELTA_VARIANTS[self.variant], self.statistics.astype(float)
        )


@dataclass(frozen=True, eq=False)
class Classic:
    features: Style
    variant: str
    culling: float

    name: ClassVar[str] = "delta"
    is_cosine: ClassVar[bool] = False

    @classmethod
    def of(cls, reference: Reference, **options: Any) -> Self:
        """The options are ``n_mfw``, ``variant`` and ``culling``."""
        selection = Selection(options.get("n_mfw", DEFAULT_MFW), options.get("culling", 0))
        variant = options.get("variant", DEFAULT_VARIANT)
        return cls.over(most_frequent(reference, selection), variant, selection.culling)

    @classmethod
    def over(cls, words: list[str], variant: str = DEFAULT_VARIANT, culling: float = 0) -> Self:
        style = Style(words, [], np.zeros(0, np.int64), np.ones(len(words)))
        return cls(style, variant, culling)

    @property
    def settings(self) -> dict[str, Any]:
        size = len(self.features)
        return {"method": "delta", "variant": self.variant, "n_mfw": size, "culling": self.culling}

    def counter(self, running: RunningText) -> WordCounter:
        return WordCounter(self.features, running)

    def fit(self, training: Training, bundles: Flags) -> DeltaScorer:
        reference, everything = training.reference, training.bundles
        # The parts of an author's only work are put together again: Delta is between works.
        works, firsts = np.unique(reference.work_of_bundle[bundles], return_index=True)
        words = np.maximum(training.counter.words(reference.bundles)[bundles], 1)[:, None]
        counts = np.add.reduceat(everything[bundles] * words, firsts)
        vectors = (counts / np.add.reduceat(words, firsts)).astype(np.float32)
        authors = np.unique(owners := reference.author_of_work[works])
        centres = np.array([vectors[owners == author].mean(axis=0) for author in authors])
        if len(vectors) < _FEWEST_WORKS:
            spans = reference.bundles.select(np.flatnonzero(bundles))
            vectors = training.counter.vectors(equal_parts(spans, np.full(len(spans), _PARTS))[0])
        is_listed = listed_by(everything, bundles)
        if np.ptp(vectors[:, is_listed], axis=0).any():
            vectors = vectors * is_listed
        return DeltaScorer(authors, centres, vectors, self.variant)

    def stored(self, scorer: DeltaScorer) -> Stored:
        options = {"words": self.features.words, "variant": self.variant, "culling": self.culling}
        return {**options, "centres": scorer.centres, "statistics": scorer.statistics}

    @classmethod
    def restored(cls, stored: Stored) -> tuple[Self, DeltaScorer]:
        centres, variant = stored["centres"], stored["variant"]
        scorer = DeltaScorer(np.arange(len(centres)), centres, stored["statistics"], variant)
        return cls.over(stored["words"], variant, stored["culling"]), scorer


def most_frequent(reference: Reference, selection: Selection) -> list[str]:
    """In rank order, of the words that the reference's scope allows."""
    words, scope = reference.inspection.words, reference.scope
    corpus = Corpus(reference.corpus.entries, words, word_settings(reference.corpus))
    most, only_function = selection.n_mfw, scope.has_function_words_only
    enough = None if most is None or only_function else most + len(scope.stopwords)
    units = select_units(corpus, replace(selection, n_mfw=enough), words.vocabulary)
    ranked, stopped = words.vocabulary.take(units), frozenset(scope.stopwords)
    allowed = compress(ranked, are_function_words(ranked)) if only_function else ranked
    if chosen := [word for word in allowed if word not in stopped][:most]:
        return chosen
    raise PocherkError("No word is left to count. Leave out fewer words with --stopwords.")


def shared_words(reference: Reference) -> list[str]:
    """The usual list for a second opinion, less the words of one text: a model file keeps it."""
    ranked, words = most_frequent(reference, Selection(DEFAULT_MFW)), reference.inspection.words
    seen, again = np.zeros((2, len(words.vocabulary)), bool)
    ids = words.vocabulary.ids_of(ranked)
    for row in range(len(words)):
        own = words.row(row)
        again[own] = seen[own]
        seen[own] = True
        if again[ids].all():
            break
    return list(compress(ranked, again[ids])) or ranked[:1]


def listed_by(frequencies: Vectors, bundles: Flags) -> Flags:
    """A word that is on the list only for a held-out work, such as its hero, must not count."""
    is_listed: Flags = frequencies[bundles].mean(axis=0) >= frequencies.mean(axis=0).min()
    return is_listed
