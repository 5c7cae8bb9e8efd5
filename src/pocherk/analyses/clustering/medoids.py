"""Flat groups around medoids (Kaufman and Rousseeuw's PAM), and how good a grouping is."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from pocherk.core.arrays import Floats, Ints
from pocherk.core.parallel import track

STARTS = 20
_MOST_ROUNDS = 20
_CANDIDATES_AT_ONCE = 64
_NO_GAIN = 1e-12


def k_medoids(distances: Floats, k: int, seed: int) -> Ints:
    """Each text's group, around the ``k`` texts that the rest are nearest to in sum.

    Swapping stops in a local optimum, so the best of several random starts is kept.
    """
    generator = np.random.default_rng(seed)
    starts = [generator.choice(len(distances), k, replace=False) for _ in range(STARTS)]
    found = [_swapped(distances, start) for start in track(starts, "Finding groups", STARTS)]
    best = np.sort(min(found, key=lambda medoids: distances[medoids].min(axis=0).sum()))
    groups = distances[best].argmin(axis=0)
    groups[best] = np.arange(k)  # A medoid's copy may be a medoid too.
    return groups


def refined(distances: Floats, groups: Ints) -> Ints:
    """Move each text to the group that it is nearest to on average, until none moves.

    A medoid is one book, with its own subject and genre; the whole group is a fairer witness.
    """
    groups = groups.copy()
    for _ in range(_MOST_ROUNDS):
        before = groups.copy()
        for text, own in enumerate(before):
            others = np.bincount(groups)
            others[own] -= 1
            if others[own]:
                means = np.bincount(groups, distances[text]) / others
                if means.min() < means[own] * (1 - _NO_GAIN):
                    groups[text] = means.argmin()
        if np.array_equal(groups, before):
            break
    return groups


def _swapped(distances: Floats, medoids: Ints) -> Ints:
    """Swap while it helps, pricing all medoids at once as Schubert and Rousseeuw (2021) do."""
    count, k = len(distances), len(medoids)
    blocks = range(0, count, _CANDIDATES_AT_ONCE)
    step = idle = 0
    while idle < len(blocks):
        if not idle:
            to_medoids = np.vstack([distances[medoids], np.full(count, np.inf)])
            nearest, second = np.partition(to_medoids, 1, axis=0)[:2]
            belongs = (to_medoids.argmin(axis=0)[:, None] == np.arange(k)).astype(np.float64)
        first = blocks[step % len(blocks)]
        candidates = distances[first : first + _CANDIDATES_AT_ONCE]
        if_kept = np.minimum(candidates, nearest)
        totals = if_kept.sum(axis=1)[:, None] + (np.minimum(candidates, second) - if_kept) @ belongs
        candidate, medoid = np.unravel_index(totals.argmin(), totals.shape)
        step, idle = step + 1, idle + 1
        if totals[candidate, medoid] < nearest.sum() * (1 - _NO_GAIN):
            medoids[medoid], idle = first + candidate, 0
    return medoids


def silhouettes(distances: Floats, groups: Ints) -> Floats:
    """From -1 to 1: how much nearer a text is to its group than to the next. Alone, it gets 0."""
    sizes = np.bincount(groups)
    sums = distances @ (groups[:, None] == np.arange(len(sizes)))
    own = np.arange(len(groups)), groups
    within = sums[own] / np.maximum(sizes[groups] - 1, 1)
    sums[own] = np.inf
    beside = (sums / sizes).min(axis=1)
    larger = np.maximum(within, beside)
    is_defined = (sizes[groups] > 1) & (larger > 0)
    return np.divide(beside - within, larger, out=np.zeros(len(groups)), where=is_defined)


def adjusted_rand_index(a: Sequence[object], b: Sequence[object]) -> float:
    """Hubert and Arabie (1985): 1 for the same grouping, about 0 for an unrelated one."""

    def pairs(labels: Sequence[object]) -> int:
        return sum(count * (count - 1) // 2 for count in Counter(labels).values())

    in_a, in_b, in_both = pairs(a), pairs(b), pairs(list(zip(a, b, strict=True)))
    if in_a == in_b == in_both:
        return 1.0
    by_chance = in_a * in_b / pairs([0] * len(a))
    return (in_both - by_chance) / ((in_a + in_b) / 2 - by_chance)
