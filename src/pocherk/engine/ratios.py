"""From a score to a likelihood ratio, by logistic regression on trials of the known texts."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Floats
from pocherk.engine.reference import Reference
from pocherk.engine.trials import Trial

FEWEST_WORKS = 2
"""On each side."""
_RIVAL_SHARE = 0.25
# With this many works, the author's own trials weigh as much as all those of other authors.
_HALF_OWN = 5
_DOUBT, _NEWTON_STEPS, _RIDGE = 0.25, 25, 1e-6


@dataclass(frozen=True)
class Basis:
    """The trials behind a ratio, on known passages of about this many words."""

    words: int
    same_works: int
    """Held out and scored against their own author."""
    own_works: int
    """Those of them that are by the author in question."""
    other_works: int
    """By others, scored against the author in question."""

    @property
    def bounds(self) -> tuple[float, float]:
        """So many works cannot show that a score is rarer than one in so many, plus one."""
        return 1 / (self.same_works + 1), self.other_works + 1


class Sample(NamedTuple):
    scores: Floats
    weights: Floats
    """They sum to 1."""


@dataclass(frozen=True, eq=False)
class Scale:
    """For one author and one length of text."""

    basis: Basis
    same: Sample
    """Held-out passages against their own author."""
    different: Sample
    """Passages by others against this author."""
    slope: float
    intercept: float

    @classmethod
    def of(
        cls, known: Reference, author: int, words: float, held: Trial, outside: Trial
    ) -> "Scale | None":
        """Others are tried as known rivals and as strangers, since the writer may be either."""
        tried = [
            trial.select(
                np.flatnonzero((trial.authors != author) & ~np.isnan(trial.scores[:, author]))
            )
            for trial in (held, outside)
        ]
        is_own = held.authors == author
        sizes = held.works, held.works[is_own], np.concatenate([it.works for it in tried])
        basis = Basis(round(words), *(len(np.unique(works)) for works in sizes))
        if min(basis.same_works, basis.other_works) < FEWEST_WORKS:
            return None
        weights, own_share = (
            known.balanced(held.works),
            basis.own_works / (basis.own_works + _HALF_OWN),
        )
        weights /= np.bincount(is_own, weights)[is_own.astype(int)]
        same = _sample(
            standing(held.scores)[np.arange(len(is_own)), held.authors],
            weights * np.where(is_own, own_share, 1 - own_share),
        )
        different = _sample(
            np.concatenate([standing(it.scores)[:, author] for it in tried]),
            np.concatenate([known.balanced(it.works) * len(set(it.authors)) for it in tried]),
        )
        return cls(basis, same, different, *_regress(same, different, basis))

    def ratio(self, score: float) -> float:
        low, high = self.basis.bounds
        return float(np.clip(np.exp(min(self.slope * score + self.intercept, 50)), low, high))


def standing(scores: Floats) -> Floats:
    """How far each candidate stands above the mean of all, less a part of their best rival's."""
    centred = scores - np.nanmean(scores, axis=1, keepdims=True)
    falling = -np.sort(-centred, axis=1)
    best, second = falling[:, :1], falling[:, 1:2]
    return centred - _RIVAL_SHARE * np.where(centred < best, best, second)


def _sample(scores: Floats, weights: Floats) -> Sample:
    return Sample(scores, weights / weights.sum())


def _regress(same: Sample, different: Sample, basis: Basis) -> tuple[float, float]:
    """The two sides weigh alike, so the log odds are the log ratio.

    The targets are softened, after Platt, so that the slope stays finite if the sides never meet.
    """
    scores, weights = (np.concatenate(parts) for parts in zip(same, different, strict=True))
    doubts = [_DOUBT / (works + 2) for works in (basis.same_works, basis.other_works)]
    targets = np.repeat([1 - doubts[0], doubts[1]], [len(same.scores), len(different.scores)])
    centre, spread = weights @ scores / 2, scores.std() or 1
    design = np.column_stack([(scores - centre) / spread, np.ones(len(scores))])
    line = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        fitted = (1 + np.tanh(design @ line / 2)) / 2
        curvature = design.T * (weights * fitted * (1 - fitted)) @ design + _RIDGE * np.eye(2)
        line += np.linalg.solve(curvature, design.T @ (weights * (targets - fitted)))
    # If the others score higher than the author does, the trials have shown nothing.
    if line[0] <= 0:
        return 0.0, 0.0
    return float(line[0] / spread), float(line[1] - line[0] * centre / spread)
