"""A method fitted to the known texts, and tried on parts of them that it was not shown."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.parallel import parallel_map, track
from pocherk.core.stream import Stream
from pocherk.engine.methods import Method, Scorer
from pocherk.engine.reference import Reference
from pocherk.features.style.counting import StyleCounter

FOLDS = 6
FEWEST_FOR_OUTSIDERS = 3
"""Leaving an author out must leave two to choose between."""
_SPANS_AT_ONCE = 128


class Fold(NamedTuple):
    scorer: Scorer
    works: Flags
    """Those that the scorer was not shown."""


class Marks(NamedTuple):
    scores: Floats
    """Shape (spans, candidates)."""
    remoteness: Floats


class Trial(NamedTuple):
    """Known passages, each scored by a model that was fitted without its work."""

    scores: Floats
    """Shape (passages, candidates); NaN for a candidate who was left out."""
    authors: Ints
    works: Ints
    spans: Stream
    remoteness: Floats

    def select(self, rows: Ints) -> "Trial":
        scores, authors, works = self.scores[rows], self.authors[rows], self.works[rows]
        return Trial(scores, authors, works, self.spans.select(rows), self.remoteness[rows])


@dataclass(frozen=True, eq=False)
class Model:
    known: Reference
    method: Method
    scorer: Scorer

    @classmethod
    def fit(cls, known: Reference, method: Method) -> "Model":
        return cls(known, method, method.fit(np.ones(len(known.bundles), bool)))

    def score(self, counter: StyleCounter, spans: Stream, scorer: Scorer | None = None) -> Floats:
        """Shape (spans, candidates), for spans of the texts that the counter was made for."""
        return self.assess(counter, spans, scorer).scores

    def assess(self, counter: StyleCounter, spans: Stream, scorer: Scorer | None = None) -> Marks:
        everything = np.ones(len(spans), bool)
        return self._assess(counter, spans, [[(scorer or self.scorer, everything)]])[0]

    @cached_property
    def work_folds(self) -> list[Fold]:
        """Between them they hold out every work whose author has another."""
        authors = self.known.author_of_bundle
        has_another = np.bincount(authors)[authors] > 1
        folds = np.where(has_another, (np.cumsum(has_another) - 1) % FOLDS, -1)
        return self._folds(folds, "Holding out works")

    @cached_property
    def author_folds(self) -> list[Fold]:
        """Between them they leave out every author."""
        if len(self.known.authors) < FEWEST_FOR_OUTSIDERS:
            return []
        return self._folds(self.known.author_of_bundle % FOLDS, "Leaving out authors")

    @cached_property
    def clarity(self) -> Floats:
        """For each work, how many times clearer its author is with it than when it is held out.

        Error lengthens a centre, and its author's scores fall in the same proportion.
        """
        clarity = np.ones(len(self.known.author_of_work))
        for scorer, works in self.work_folds:
            clarity[works] = (scorer.lengths / self.scorer.lengths)[
                self.known.author_of_work[works]
            ]
        return clarity

    def scorer_without(self, works: Ints) -> Scorer | None:
        """One that was not shown these works; None if they are all that some author has."""
        for fold in self.work_folds:
            if fold.works[works].all():
                return fold.scorer
        known = self.known
        kept = ~np.isin(np.arange(len(known.bundles)), known.bundle_of_work[works])
        has_everyone = len(np.unique(known.author_of_bundle[kept])) == len(known.authors)
        return self.method.fit(kept) if has_everyone else None

    def trials(self, spans: Stream, works: Ints) -> tuple[Trial, Trial]:
        """These spans of ``known.works``, with their work held out, and with their author left out.

        A span that no fold holds out is missing from that trial.
        """
        kinds = [
            [(fold.scorer, fold.works[works]) for fold in folds]
            for folds in (self.work_folds, self.author_folds)
        ]

        def trial(marks: Marks) -> Trial:
            whole = Trial(
                marks.scores, self.known.author_of_work[works], works, spans, marks.remoteness
            )
            return whole.select(np.flatnonzero(~np.isnan(marks.remoteness)))

        counter = self.method.counter(self.known.corpus.running)
        with threadpool_limits(1):  # The batches fill the cores; BLAS's threads would only spin.
            held, outside = self._assess(counter, spans, kinds)
        return trial(held), trial(outside)

    def _folds(self, fold_of_bundle: Ints, description: str) -> list[Fold]:
        held = [fold_of_bundle == fold for fold in range(fold_of_bundle.max() + 1)]
        return [
            Fold(self.method.fit(~bundles), bundles[self.known.bundle_of_work])
            for bundles in track(held, description)
        ]

    def _assess(
        self, counter: StyleCounter, spans: Stream, kinds: list[list[tuple[Scorer, Flags]]]
    ) -> list[Marks]:
        """A table for each list of scorers, each of which marks its own choice of the spans."""
        shape = len(spans), len(self.known.authors)
        tables = [Marks(np.full(shape, np.nan), np.full(len(spans), np.nan)) for _ in kinds]

        def mark(first: int) -> None:
            batch = slice(first, first + _SPANS_AT_ONCE)
            vectors = counter.vectors(spans.select(batch))
            for scorers, table in zip(kinds, tables, strict=True):
                for scorer, chosen in scorers:
                    if len(rows := np.flatnonzero(chosen[batch])):
                        scores = scorer.scores(own := vectors[rows])
                        table.scores[np.ix_(first + rows, scorer.authors)] = scores
                        table.remoteness[first + rows] = scorer.remoteness(own, scores)

        list(parallel_map(mark, range(0, len(spans), _SPANS_AT_ONCE)))
        return tables
