"""Hands that take turns: the stretches of one hand are pooled, wherever in the book they lie.

No single turn of a short-winded collaborator need be clear if all of them together are. And once
the book's own hands are known, a short turn by one of them is far easier to find than a stranger's.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pocherk.analyses.segmentation.change_points import Hands, Partition, place_priors
from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.kernel import Kernel
from pocherk.engine.tuning import SEGMENTING

_ROUNDS, _CANDIDATES_TRIED = 3, 2


@dataclass(frozen=True, eq=False)
class Turns:
    hands: Hands
    points: Floats
    owners: Ints
    """For each block, which of the book's hands has it. They are numbered from 0, with no gaps."""

    @classmethod
    def found(cls, hands: Hands, points: Floats, cost: float, is_marked: Flags) -> "Turns":
        """Any two hands that meet pay the cost. Marks help only to tell where they do."""
        rough = Partition.rough(points)
        partition = rough.named_apart(hands, cost)
        if len(partition.cuts) > 2:
            partition = rough.named_apart(hands, 0)
        stretches = np.repeat(np.arange(len(partition.blocks)), np.diff(partition.cuts))
        turns = cls(hands, points, stretches).merged(cost).divided(cost)
        for _ in range(2):
            turns = turns.settled(is_marked).merged(cost)
        return turns

    @cached_property
    def blocks(self) -> Floats:
        return np.bincount(self.owners).astype(float)

    @cached_property
    def means(self) -> Floats:
        sums = np.zeros((len(self.blocks), self.points.shape[1]))
        np.add.at(sums, self.owners, self.points)
        return sums / self.blocks[:, None]

    @cached_property
    def cuts(self) -> Ints:
        """In blocks, with 0 and the end."""
        return np.flatnonzero(np.diff(self.owners, prepend=-1, append=-1))

    @property
    def order(self) -> Ints:
        """The hand of each turn."""
        return self.owners[self.cuts[:-1]]

    @cached_property
    def meetings(self) -> Floats:
        """Shape (hands, hands): how often one of them follows the other."""
        counts = np.zeros((len(self.blocks), len(self.blocks)))
        np.add.at(counts, (self.order[:-1], self.order[1:]), 1)
        return counts + counts.T

    def evidence(self, first: Ints, second: Ints) -> Floats:
        """For pairs of hands, the log odds that they are two, less what picking their turns from
        one wandering work would give."""
        pairs = np.column_stack([first, second]).ravel()
        further = np.maximum(self.meetings[first, second] - 1, 0) ** SEGMENTING.persistence
        odds = self.hands.evidence(self.means[pairs], self.blocks[pairs])[::2]
        return odds - SEGMENTING.turn_cost * further

    def owned(self, owners: Ints) -> "Turns":
        return replace(self, owners=np.unique(owners, return_inverse=True)[1])

    def united(self, labels: Ints) -> "Turns":
        """The hands that have one label become one, unless it is that of an unknown hand."""
        apart = -1 - np.arange(len(labels))
        return self.owned(np.where(labels == self.hands.unknown, apart, labels)[self.owners])

    def merged(self, cost: float) -> "Turns":
        """Hands that meet must pay the cost, and others be more probably two than one."""
        turns = fewer = self
        surplus = np.full(self.meetings.shape, np.nan)
        while True:
            fewer = fewer.united(fewer.hands.labels(fewer.means, fewer.blocks))
            # Only the hands that have grown are weighed again.
            former = turns.owners[np.unique(fewer.owners, return_index=True)[1]]
            surplus, grown = surplus[np.ix_(former, former)], fewer.blocks > turns.blocks[former]
            surplus[grown] = surplus[:, grown] = np.nan
            turns, (a, b) = fewer, np.nonzero(np.triu(np.isnan(surplus), 1))
            surplus[a, b] = surplus[b, a] = turns.evidence(a, b) - cost * (turns.meetings[a, b] > 0)
            np.fill_diagonal(surplus, np.inf)
            first, second = np.unravel_index(surplus.argmin(), surplus.shape)
            if surplus[first, second] > 0:
                return turns
            fewer = turns.owned(np.where(turns.owners == second, first, turns.owners))

    def divided(self, cost: float) -> "Turns":
        """With each hand parted in two if it is a blend of hands that alternate."""
        owners = 2 * self.owners
        for hand in range(len(self.blocks)):
            evidence, halves = alternation(self.hands, self.points[self.owners == hand])
            owners[self.owners == hand] += halves * (evidence > cost)
        return self.owned(owners)

    def settled(self, is_marked: Flags | None = None) -> "Turns":
        """Viterbi training: each block goes to the hand that it is most like, at a price for each
        switch that follows from how often hands change in this book."""
        turns, count = self, len(self.points)
        priors = np.ones(count) if is_marked is None else place_priors(is_marked)
        for _ in range(_ROUNDS):
            if (size := len(turns.blocks)) < 2:
                break
            chances = np.minimum((len(turns.cuts) - 2) * priors / priors.sum(), 1)
            fits = self.points @ turns.means.T - (turns.means**2).sum(axis=1) / 2
            path = np.empty(count, np.int64)
            _best_path(
                SEGMENTING.switch_margin - np.log(chances),
                totals=SEGMENTING.block_weight * fits,
                came_from=np.empty((count, size), np.int64),
                path=path,
                steps=5 * count * size,
            )
            if np.array_equal(path, turns.owners):
                break
            turns = turns.owned(path)
        return turns


def alternation(hands: Hands, points: Floats) -> tuple[float, Ints]:
    """The best division of these blocks between a candidate and another hand, and its evidence."""
    best = -np.inf, np.zeros(len(points), np.int64)
    if len(points) < SEGMENTING.episode:
        return best
    likeness, window = hands.likeness(points), np.ones(SEGMENTING.smoothing) / SEGMENTING.smoothing
    usual = likeness.mean(axis=0)
    swings = np.array([np.convolve(it, window, "same") for it in (likeness - usual).T])
    for candidate in np.argsort(-usual - swings.std(axis=1))[:_CANDIDATES_TRIED]:
        turns = Turns(hands, points, best[1]).owned(swings[candidate] > 0).settled()
        if np.ptp(hands.labels(turns.means, turns.blocks)):
            evidence = float(turns.evidence(np.array([0]), np.array([1]))[0])
            best = max(best, (evidence, turns.owners), key=lambda it: it[0])
    return best


@Kernel
def _best_path(costs: Floats, totals: Floats, came_from: Ints, path: Ints) -> None:
    """``totals`` comes in as each block's fit to each hand, and is summed along the best paths."""
    count, size = totals.shape
    leader = 0
    for block in range(count):
        if block:
            switched = totals[block - 1, leader] - costs[block]
            for hand in range(size):
                stayed = totals[block - 1, hand]
                came_from[block, hand] = hand if stayed >= switched else leader
                totals[block, hand] += max(stayed, switched)
        for hand in range(size):
            if totals[block, hand] > totals[block, leader]:
                leader = hand
    path[count - 1] = leader
    for block in range(count - 1, 0, -1):
        path[block - 1] = came_from[block, path[block]]
