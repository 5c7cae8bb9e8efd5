"""The methods, tried on parts of the known texts that they were not shown.

Calibration, evaluation and segmentation all read these trials, and no others.
"""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.message import Message
from pocherk.core.parallel import cores, one_blas_thread, parallel_map, track
from pocherk.core.stream import Stream
from pocherk.engine.reference import Passages, Reference
from pocherk.engine.scoring import Fit, Kinds, Marks, Method, Training, mark
from pocherk.engine.tuning import TUNING
from pocherk.features.style.counting import TOKENS_AT_ONCE

FEWEST_FOR_OUTSIDERS = 3
"""Leaving an author out must leave two to choose between."""
_SPANS_AT_ONCE = 256
# Of all the trials that are kept for the next question, but for the last.
_SCORES_KEPT = 1_000_000


class Trial(NamedTuple):
    """Passages, each marked by the fit of a fold that was not shown it."""

    marks: Marks
    authors: Ints
    works: Ints
    """Of pooled short works, the first."""
    bundles: Ints
    folds: Ints
    spans: Stream

    def select(self, rows: Flags | Ints) -> "Trial":
        every = np.arange(len(self.authors))
        if np.array_equal(rows := every[rows], every):
            return self
        authors, works, bundles, folds = (it[rows] for it in self[1:5])
        return Trial(
            self.marks.select(rows), authors, works, bundles, folds, self.spans.select(rows)
        )


@dataclass(frozen=True, eq=False)
class Trials:
    reference: Reference
    trainings: tuple[Training, ...]
    _held_out: dict[int, Trial] = field(default_factory=dict)

    @classmethod
    def of(cls, reference: Reference, methods: Sequence[Method]) -> "Trials":
        return cls(reference, tuple(Training(reference, method) for method in methods))

    @cached_property
    def passage(self) -> int:
        """In tokens, the longest passage that is calibrated. A longer text is several of them."""
        shortest, longest = TUNING.shortest_passage, TUNING.longest_passage
        return int(np.clip(self.reference.typical_share, shortest, longest))

    @cached_property
    def whole(self) -> Fit:
        return self._fit(np.ones(len(self.reference.bundles), bool))

    @cached_property
    def work_folds(self) -> list[Fit]:
        return self._folds(self.reference.fold_of_bundle, "holding_out")

    @cached_property
    def author_folds(self) -> list[Fit]:
        """Between them they leave out every author, if there are enough."""
        if len(self.reference.names) < FEWEST_FOR_OUTSIDERS:
            return []
        return self._folds(self.reference.author_fold_of_bundle, "leaving_out")

    @cached_property
    def clarity(self) -> Floats:
        """Shape (folds, authors): how many times clearer an author is whole than in the fold.

        Error lengthens a centre, and its author's scores fall in the same proportion.
        """
        clarity = np.ones((len(self.work_folds), len(self.reference.names)))
        for row, fit in zip(clarity, self.work_folds, strict=True):
            row[fit.authors] = fit.scorers[0].lengths / self.whole.scorers[0].lengths[fit.authors]
        return np.clip(clarity, 1 / TUNING.most_clarity, TUNING.most_clarity)

    def at(self, tokens: int) -> Trial:
        """Passages of this length, each with its work held out."""
        if tokens not in self._held_out:
            self._make_room()
            self._held_out[tokens] = self.held_out(self.reference.passages(tokens))
        return self._held_out[tokens]

    def held_out(self, passages: Passages) -> Trial:
        return self._trial(passages, self.work_folds, self.reference.fold_of_bundle)

    def as_outsiders(self, passages: Passages) -> Trial:
        """Each with its author left out; none, if there are too few authors for that."""
        return self._trial(passages, self.author_folds, self.reference.author_fold_of_bundle)

    def without(self, works: Ints) -> Fit | None:
        """A fit that was not shown these works; None if they are all that some candidate has."""
        reference = self.reference
        hidden = reference.bundles_of(works)
        if len(folds := np.unique(reference.fold_of_bundle[hidden])) == 1:
            return self.work_folds[folds[0]]
        left = np.unique(reference.author_of_bundle[~hidden])
        has_everyone = (left < reference.cohort.candidates).sum() == reference.cohort.candidates
        return self._fit(~hidden) if has_everyone and len(left) > 1 else None

    @cached_property
    def _kinds(self) -> Kinds:
        return Kinds.of(self.trainings[0])

    def _make_room(self) -> None:
        while sum(it.marks.scores.size for it in self._held_out.values()) > _SCORES_KEPT:
            del self._held_out[next(iter(self._held_out))]

    def _fit(self, bundles: Flags) -> Fit:
        return Fit(tuple(training.fit(bundles) for training in self.trainings), self._kinds)

    def _folds(self, fold_of_bundle: Ints, doing: str) -> list[Fit]:
        shown = [fold_of_bundle != fold for fold in range(fold_of_bundle.max() + 1)]
        # Each fit takes much memory, so a few large ones go in turn, with BLAS on all the cores.
        at_once = self.reference.folds == TUNING.folds and len(shown) >= cores()
        self._make_room()
        _ = self.whole  # It makes the counts that the folds share.
        with one_blas_thread() if at_once else nullcontext():
            fits = (parallel_map if at_once else map)(self._fit, shown)
            return list(track(fits, Message(f"working.{doing}"), len(shown)))

    def _trial(self, passages: Passages, fits: list[Fit], fold_of_bundle: Ints) -> Trial:
        reference, (spans, bundles) = self.reference, passages
        folds = fold_of_bundle[bundles]
        step = int(np.clip(TOKENS_AT_ONCE // spans.lengths.max(initial=1), 1, _SPANS_AT_ONCE))
        jobs = [
            (fit, rows[first : first + step])
            for fold, fit in enumerate(fits)
            for rows in [np.flatnonzero(folds == fold)]
            for first in range(0, len(rows), step)
        ]
        counters = [training.counter for training in self.trainings]
        with one_blas_thread():
            marks = mark(counters, spans, jobs, len(reference.names), self.passage)
        authors, works = reference.author_of_bundle[bundles], reference.work_of_bundle[bundles]
        trial = Trial(marks, authors, works, bundles, folds, spans)
        return trial.select(np.flatnonzero(np.isfinite(marks.scores[:, 0]).any(axis=1)))
