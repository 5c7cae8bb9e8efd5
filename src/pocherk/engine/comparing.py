"""Other methods and settings on one reference's folds and passages, with the words counted once."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.corpus import RunningText
from pocherk.core.errors import PocherkError
from pocherk.core.stream import Stream
from pocherk.engine.methods.classic import Classic, listed_by
from pocherk.engine.reference import Passages, Reference
from pocherk.engine.scoring import Training
from pocherk.features.style.chance import Vectors
from pocherk.features.windows import equal_parts

Chooser = Callable[[Vectors], Ints]
"""From some texts' vectors to the candidate who is first for each."""
SHRINKAGE = 1.0
"""Of the shrunken centroids, in standard errors."""
_FEWEST_CHUNKS = 4


def testable_passages(reference: Reference, tokens: int) -> Passages:
    """The candidates' passages whose author has another book to be known by."""
    (spans, bundles), cohort = reference.passages(tokens), reference.cohort
    authors = reference.author_of_bundle[bundles]
    rows = np.flatnonzero((authors < cohort.candidates) & (cohort.books[authors] > 1))
    return Passages(spans.select(rows), bundles[rows])


class Task(NamedTuple):
    """Rows to name an author for, having learnt from these bundles alone."""

    bundles: Flags
    rows: Ints


def fold_tasks(reference: Reference, passages: Passages) -> list[Task]:
    folds = reference.fold_of_bundle[passages.bundles]
    return [
        Task(reference.fold_of_bundle != fold, np.flatnonzero(folds == fold))
        for fold in np.unique(folds)
    ]


@dataclass(frozen=True, eq=False)
class Contest:
    """One method's counts of the known texts, and of the spans that are to be named."""

    training: Training
    spans: Sequence[tuple[RunningText, Stream]]
    """Laid end to end, they are the tasks' rows."""
    tasks: Sequence[Task]

    def firsts(self) -> Ints:
        """The first candidate for each row, by the method itself."""
        return self._by_scores(self.training, self._vectors)

    def by_delta(self, words: list[str], variant: str) -> Ints:
        """By classic Delta over some of the counted words."""
        columns, reference = self._columns(words), self.training.reference
        narrowed = _Narrowed(reference, Classic.over(words, variant), self.training, columns)
        return self._by_scores(narrowed, self._vectors[:, columns])

    def by_classifier(self, words: list[str], classifier: Any) -> Ints:
        """By a scikit-learn classifier that learns from the candidates' chunks, as z-scores.

        One that takes no negative numbers gets them uncentred.
        """
        from sklearn.base import clone
        from sklearn.utils import get_tags

        columns, reference = self._columns(words), self.training.reference
        vectors, owners = self._samples
        chunks, bundles = vectors[:, columns], self.training.bundles[:, columns]
        authors = reference.author_of_bundle[owners]
        is_centred = not get_tags(classifier).input_tags.positive_only

        def fit(shown: Flags) -> Chooser:
            kept = shown[owners] & (authors < reference.cohort.candidates)
            samples = chunks[kept]
            spread = samples.std(axis=0)
            used = np.flatnonzero(listed_by(bundles, shown) & (spread > 0))
            origin, spread = samples.mean(axis=0)[used] * is_centred, spread[used]

            def choose(vectors: Vectors) -> Ints:
                learnt, asked = ((it[:, used] - origin) / spread for it in (samples, vectors))
                try:
                    return np.asarray(clone(classifier).fit(learnt, authors[kept]).predict(asked))
                except (ValueError, IndexError) as error:
                    raise PocherkError(
                        f"{type(classifier).__name__} cannot learn from these texts, in "
                        f"{len(samples):,} samples of {len(used):,} words: {error}"
                    ) from error

            return choose

        return self._run(fit, self._vectors[:, columns])

    @cached_property
    def _vectors(self) -> Vectors:
        own, method = self.training.reference.running, self.training.method
        return np.vstack(
            [
                (self.training.counter if it is own else method.counter(it)).vectors(spans)
                for it, spans in self.spans
            ]
        )

    @cached_property
    def _samples(self) -> tuple[Vectors, Ints]:
        """The chunks' vectors and bundles. An author of few chunks has them cut finer."""
        reference = self.training.reference
        chunks, owners = reference.chunks
        authors = reference.author_of_bundle[owners]
        is_thin = np.bincount(authors)[authors] < _FEWEST_CHUNKS
        parts, source = equal_parts(chunks, np.where(is_thin, _FEWEST_CHUNKS, 1))
        return self.training.counter.vectors(parts), owners[source]

    @cached_property
    def _column_of(self) -> dict[str, int]:
        features = self.training.method.features
        return {features.spell(at)[1]: at for at in range(len(features.rates))}

    def _columns(self, words: Iterable[str]) -> Ints:
        return np.array([self._column_of[word] for word in words], np.int64)

    def _by_scores(self, training: Training, vectors: Vectors) -> Ints:
        def fit(shown: Flags) -> Chooser:
            scorer = training.fit(shown)
            candidates = int((scorer.authors < training.reference.cohort.candidates).sum())
            return lambda it: scorer.authors[scorer.scores(it)[:, :candidates].argmax(axis=1)]

        return self._run(fit, vectors)

    def _run(self, fit: Callable[[Flags], Chooser], vectors: Vectors) -> Ints:
        firsts = np.full(len(vectors), -1)
        for shown, rows in self.tasks:
            firsts[rows] = fit(shown)(vectors[rows])
        return firsts


@dataclass(frozen=True, eq=False)
class _Narrowed(Training):
    """Takes its counts from some columns of another's."""

    whole: Training
    columns: Ints

    @cached_property
    def bundles(self) -> Vectors:
        return self.whole.bundles[:, self.columns]


def usual_classifiers() -> dict[str, Any]:
    """The linear SVM and the nearest shrunken centroids."""
    from sklearn.neighbors import NearestCentroid
    from sklearn.svm import SVC

    class QuietCentroid(NearestCentroid):  # type: ignore[misc]
        def fit(self, X: Floats, y: Ints) -> Any:
            # It warns of a word that no author varies in, and deals with it.
            with warnings.catch_warnings(action="ignore"):
                return super().fit(X, y)

    return {
        # A matrix product gives the same kernel many times faster than libsvm's own loop.
        "svm": SVC(kernel=_products, class_weight="balanced"),
        "nsc": QuietCentroid(shrink_threshold=SHRINKAGE),
    }


def _products(a: Floats, b: Floats) -> Floats:
    return a @ b.T
