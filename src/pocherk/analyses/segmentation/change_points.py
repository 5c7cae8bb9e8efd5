"""Penalised change points, and how the scores of blocks behave under each hand.

Scores are turned so that one block's noise is 1 in every direction. An outsider's work lies
somewhere about the origin; a candidate's lies far out along that candidate's axis. A change must
explain two stretches better than one work that wanders does, so a book that is weakly like its
author throughout is not cut wherever it dips.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.engine.tuning import SEGMENTING

_LEAST_CHANCE = 1e-12

Evidence = Callable[[Floats, Floats], Floats]
"""From the stretches' means and lengths to what speaks for each cut between them."""


@dataclass(frozen=True, eq=False)
class Hands:
    """The hands are the candidates in order, and then the unknown one."""

    noise: Floats
    """The covariance of one block's centred scores within a work, the background's last."""
    unknown: int
    """Its label, which is the number of candidates."""
    own_mean: float
    """How far along its author's axis a new work lies."""
    own_variance: float
    outside_variance: float
    """Of a work's place along the axis of anyone but its author."""
    is_closed: bool = False
    """Whether the unknown hand is ruled out."""

    def points(self, scores: Floats) -> Floats:
        """Shape (blocks, authors - 1)."""
        values, vectors = self._spectrum
        return centred(scores) @ (vectors / np.sqrt(values))

    def likeness(self, points: Floats) -> Floats:
        """Shape (points, candidates): the place along each candidate's axis."""
        return points @ self._axes.T

    def labels(self, means: Floats, blocks: Floats) -> Ints:
        return self._log_joint(means, wandering(blocks)).argmax(axis=1)

    def evidence(self, means: Floats, blocks: Floats) -> Floats:
        """For each two neighbouring stretches, the log odds of two hands against one."""
        variances = wandering(blocks)
        joint = self._log_joint(means, variances)
        totals = _log_sum(joint)
        named = np.exp(joint - totals[:, None])[:, :-1]
        # Two unknown hands may differ from each other; a candidate is always the same hand.
        differ = np.maximum(1 - (named[:-1] * named[1:]).sum(axis=1), _LEAST_CHANCE)
        two = totals[:-1] + totals[1:] + np.log(differ)

        left, right = variances[:-1, None], variances[1:, None]
        both, shifts = left + right, np.diff(means, axis=0)
        pooled = (means[:-1] * right + means[1:] * left) / both
        one = self._log_joint(pooled, (left * right / both)[:, 0])
        one += _log_normal((shifts**2).sum(axis=1, keepdims=True), both, means.shape[1])
        along, own = self.likeness(shifts) ** 2, SEGMENTING.own_wandering * both
        one[:, :-1] += _log_normal(along, own) - _log_normal(along, both)
        brevity = np.maximum(1 - np.minimum(blocks[:-1], blocks[1:]) / SEGMENTING.episode, 0)
        return two - _log_sum(one) - SEGMENTING.episode_cost * brevity

    def typical(self, hand: int) -> Floats:
        return self.own_mean * self._axes[hand] if hand < self.unknown else 0 * self._axes[0]

    def _log_joint(self, means: Floats, variances: Floats) -> Floats:
        along, outside = self.likeness(means), self.outside_variance + variances[:, None]
        stranger = _log_normal((means**2).sum(axis=1, keepdims=True), outside, means.shape[1])
        # To be more like an author than that author's works usually are is no reason for doubt.
        shortfall = np.minimum(along - self.own_mean, 0)
        own = _log_normal(
            shortfall**2, self.own_variance + SEGMENTING.own_wandering * variances[:, None]
        )
        named = stranger - _log_normal(along**2, outside) + own
        prior = -np.inf if self.is_closed else np.log(SEGMENTING.unknown_prior)
        return np.hstack(
            [named + np.log((1 - SEGMENTING.unknown_prior) / self.unknown), stranger + prior]
        )

    @cached_property
    def _spectrum(self) -> tuple[Floats, Floats]:
        """Centred scores sum to 0, so one direction has no variance and is left out."""
        values, vectors = np.linalg.eigh(self.noise)
        return np.maximum(values[1:], 1e-18), vectors[:, 1:]

    @cached_property
    def _axes(self) -> Floats:
        values, vectors = self._spectrum
        axes = vectors[: self.unknown] * np.sqrt(values)
        return axes / np.linalg.norm(axes, axis=1, keepdims=True)


def centred(scores: Floats) -> Floats:
    return scores - np.nanmean(scores, axis=1, keepdims=True)


def wandering(blocks: Floats | Ints) -> Floats:
    """The variance, within one work, of the mean of so many blocks."""
    return np.power(blocks, -SEGMENTING.persistence, dtype=float)


def _log_normal(squares: Floats, variance: Floats, dimensions: int = 1) -> Floats:
    return -(squares / variance + dimensions * np.log(variance)) / 2


def _log_sum(logs: Floats) -> Floats:
    return np.logaddexp.reduce(logs, axis=1)


@dataclass(frozen=True, eq=False)
class Partition:
    """Neighbouring stretches are joined until every cut pays its cost."""

    sums: Floats
    """The sum of the points before each block, and of them all."""
    cuts: Ints
    """In blocks, with 0 and the end."""

    @classmethod
    def rough(cls, points: Floats) -> "Partition":
        """Cut wherever the scores shift by more than noise: far more often than hands change."""
        sums = running_sums(points)
        noise = SEGMENTING.noise_per_dimension * points.shape[1] + SEGMENTING.noise_margin
        return cls(sums, np.arange(len(sums))).joined(_shifts, noise).adjusted()

    @property
    def blocks(self) -> Floats:
        return np.diff(self.cuts).astype(float)

    @property
    def means(self) -> Floats:
        return np.diff(self.sums[self.cuts], axis=0) / self.blocks[:, None]

    def joined(self, evidence: Evidence, cost: float) -> "Partition":
        """Each round drops every cut that is weaker than its two neighbours and than the cost."""
        partition = self
        while len(partition.cuts) > 2:
            values = evidence(partition.means, partition.blocks)
            around = np.concatenate([[np.inf], values, [np.inf]])
            # Of a run of equals, every second goes: one at a time would take quadratic time.
            odd = np.arange(len(values)) % 2 == 1
            beaten = [(it < values) | (it == values) & odd for it in (around[:-2], around[2:])]
            weak = (values <= cost) & ~beaten[0] & ~beaten[1]
            weak[values.argmin()] = values.min() <= cost
            if not weak.any():
                break
            partition = partition.without(np.flatnonzero(weak))
        return partition

    def without(self, changes: Ints) -> "Partition":
        return replace(self, cuts=np.delete(self.cuts, changes + 1))

    def adjusted(self) -> "Partition":
        """Each cut moved to where it best divides the two stretches beside it."""
        cuts, reach = self.cuts.copy(), np.array([-1, 1]) * SEGMENTING.reach
        for at in range(1, len(cuts) - 1):
            first, last = np.clip(cuts[at] + reach, cuts[at - 1], cuts[at + 1])
            places = np.arange(first + 1, last)
            left, right = self.sums[places] - self.sums[first], self.sums[last] - self.sums[places]
            fit = (left**2).sum(1) / (places - first) + (right**2).sum(1) / (last - places)
            cuts[at] = places[fit.argmax()]
        return replace(self, cuts=cuts)

    def named_apart(self, hands: Hands, cost: float) -> "Partition":
        """Every cut pays the cost, and none lies between two stretches by one candidate."""
        partition = self.joined(hands.evidence, cost)
        while True:
            labels = hands.labels(partition.means, partition.blocks)
            same = np.flatnonzero((np.diff(labels) == 0) & (labels[1:] != hands.unknown))
            fewer = partition.without(same).adjusted().joined(hands.evidence, cost)
            if len(fewer.cuts) == len(partition.cuts):
                return fewer
            partition = fewer

    def cost_to_unite(self, hands: Hands) -> float:
        """The least cost of a switch from which on these blocks are found to be by one hand."""
        partition, cost, needed = self, -np.inf, -np.inf
        while len(partition.cuts) > 2:
            labels = hands.labels(partition.means, partition.blocks)
            cost = max(cost, hands.evidence(partition.means, partition.blocks).min())
            if np.ptp(labels) or labels[0] == hands.unknown:
                needed = cost
            partition = partition.joined(hands.evidence, cost)
        return float(needed)


def _shifts(means: Floats, blocks: Floats) -> Floats:
    """Ward's criterion."""
    return (np.diff(means, axis=0) ** 2).sum(axis=1) / (1 / blocks[:-1] + 1 / blocks[1:])


def place_priors(is_marked: Flags) -> Floats:
    """Relative to an ordinary place. Most changes of hand come with a new scene or chapter."""
    share = SEGMENTING.changes_at_marks
    return 1 + is_marked * share / (1 - share) * len(is_marked) / max(is_marked.sum(), 1)


def running_sums(rows: Floats) -> Floats:
    """The sum of the rows before each, and of them all: any run's sum is one subtraction."""
    return accumulated(np.pad(rows, ((1, 0), (0, 0))))


def accumulated(rows: Floats) -> Floats:
    """Each row becomes the sum of those up to it, in place."""
    total = np.zeros(rows.shape[1])
    # cumsum goes down each column in turn, which misses the cache when there are thousands.
    for row in rows:
        total += row
        row[:] = total
    return rows
