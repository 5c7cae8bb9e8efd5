from itertools import product

import numpy as np
import pytest

from pocherk.analyses.segmentation.change_points import Hands, Partition
from pocherk.analyses.segmentation.turns import Turns, _best_path

HANDS = Hands(np.eye(9) - 1 / 9, 9, own_mean=3.5, own_variance=1.4, outside_variance=0.7)
COST = 5


def book(plan, seed):
    owners = np.repeat(*zip(*plan, strict=True))
    means = np.array([HANDS.typical(hand) for hand in owners])
    return means + np.random.default_rng(seed).normal(size=means.shape), owners


def found(points):
    return Turns.found(HANDS, points, COST, np.zeros(len(points), bool))


def test_faint_turns_are_found_together():
    pooled, singly = [], []
    for seed in range(20):
        points, owners = book([(0, 7), (HANDS.unknown, 7)] * 5, seed)
        turns = found(points)
        pooled.append(np.mean(HANDS.labels(turns.means, turns.blocks)[turns.owners] == owners))
        singly.append(len(Partition.rough(points).named_apart(HANDS, COST).cuts) - 2)
    assert np.mean(pooled) > 0.93
    assert np.mean(singly) < 3


@pytest.mark.parametrize("seed", range(5))
def test_a_hand_that_returns_briefly_is_the_same_hand(seed):
    turns = found(book([(0, 30), (1, 30), (0, 3), (1, 30), (2, 20)], seed)[0])
    assert HANDS.labels(turns.means, turns.blocks)[turns.order].tolist() == [0, 1, 0, 1, 2]
    assert len(turns.blocks) == 3
    assert turns.evidence(turns.order[:-1], turns.order[1:]).min() > COST


@pytest.mark.parametrize("hand", [0, HANDS.unknown])
@pytest.mark.parametrize("blocks", [1, 15, 70, 1000])
def test_one_hand_is_not_divided(hand, blocks):
    assert all(len(found(book([(hand, blocks)], seed)[0]).blocks) == 1 for seed in range(5))


def test_a_change_that_the_blocks_leave_open_goes_to_the_mark():
    first, second = HANDS.typical(0), HANDS.typical(1)
    points = np.repeat([first, (first + second) / 2, second], [20, 4, 20], axis=0)
    for mark in (20, 22, 24):
        turns = Turns.found(HANDS, points, COST, np.isin(range(44), [10, mark, 35]))
        assert turns.cuts.tolist() == [0, mark, 44]


@pytest.mark.parametrize("seed", range(5))
def test_the_best_path_is_the_best_of_all(seed):
    random = np.random.default_rng(seed)
    fits, costs, path = random.normal(size=(6, 3)), random.random(6), np.empty(6, np.int64)

    def total(path):
        return fits[range(6), path].sum() - costs[1:] @ (np.diff(path) != 0)

    _best_path(costs, totals=fits.copy(), came_from=np.empty((6, 3), np.int64), path=path, steps=1)
    assert tuple(path) == max(product(range(3), repeat=6), key=total)
