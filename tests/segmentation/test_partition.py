import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pocherk.analyses.segmentation.change_points import Hands, Partition

HANDS = Hands(np.eye(5) - 1 / 5, 5, own_mean=4, own_variance=1, outside_variance=0.4)


def points(plan, seed):
    means = np.repeat([HANDS.typical(hand) for hand, _ in plan], [size for _, size in plan], axis=0)
    return means + np.random.default_rng(seed).normal(size=means.shape)


@given(
    st.permutations(range(6)),
    st.lists(st.integers(20, 60), min_size=1, max_size=6),
    st.integers(0, 99),
)
def test_planted_hands_are_recovered(hands, sizes, seed):
    plan = list(zip(hands, sizes, strict=False))
    found = Partition.rough(points(plan, seed)).joined(HANDS.evidence, 5)
    assert HANDS.labels(found.means, found.blocks).tolist() == [hand for hand, _ in plan]
    assert np.abs(found.cuts[1:] - np.cumsum(sizes)).max() <= 2


def test_evidence_is_the_same_read_backwards():
    means, blocks = points([(0, 2), (3, 1), (5, 2)], 0), np.array([3.0, 40, 7, 1, 90])
    np.testing.assert_allclose(
        HANDS.evidence(means, blocks), HANDS.evidence(means[::-1], blocks[::-1])[::-1]
    )


@pytest.mark.parametrize("seed", range(3))
def test_cost_to_unite_is_where_the_last_cut_goes(seed):
    rough = Partition.rough(points([(0, 30), (5, 6), (0, 30)], seed))
    cost = rough.cost_to_unite(HANDS)
    assert len(rough.joined(HANDS.evidence, cost - 0.01).cuts) > 2
    assert len(rough.joined(HANDS.evidence, cost).cuts) == 2


def test_equal_blocks_are_joined_in_few_rounds():
    rounds = []

    def evidence(means, blocks):
        rounds.append(len(blocks))
        return np.zeros(len(blocks) - 1)

    assert len(Partition(np.zeros((1025, 2)), np.arange(1025)).joined(evidence, 1).cuts) == 2
    assert len(rounds) <= 11
