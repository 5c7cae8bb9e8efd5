"""What the root of a count would be by chance, so that texts of any length share one scale.

The root damps words that come in bursts, but its mean depends on the length of the block: a rare
word's root grows like the length, a common word's like the root of the length. A Poisson count
gives the whole curve.
"""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from pocherk.core.arrays import Floats

Vectors = NDArray[np.float32]

BLOCK_TOKENS = 600
# Lengths of block are rounded to this step of their logarithm.
_STEP = 0.02


class Chance:
    def __init__(self, rates: Floats) -> None:
        self._log_means = np.log(rates * BLOCK_TOKENS)
        self._blocks: dict[int, tuple[Vectors, Vectors]] = {}

    def __len__(self) -> int:
        return len(self._log_means)

    @cached_property
    def variance(self) -> Floats:
        """Of each feature's root in a full block."""
        return np.exp(self._log_means) - _root_curve(self._log_means)[0] ** 2

    @cached_property
    def _slope(self) -> Floats:
        return _root_curve(self._log_means)[1]

    def of_block(self, tokens: float) -> tuple[Vectors, Vectors]:
        """The expected roots, and factors that make a change of rate show as in a full block."""
        steps = round(np.log(max(tokens, 1) / BLOCK_TOKENS) / _STEP)
        if steps not in self._blocks:
            expected, slope = _root_curve(self._log_means + steps * _STEP)
            gain = self._slope / slope
            self._blocks[steps] = expected.astype(np.float32), gain.astype(np.float32)
        return self._blocks[steps]


def _root_curve(log_means: Floats) -> tuple[Floats, Floats]:
    """The mean root of Poisson counts, and its derivative by the logarithm of their mean."""
    grid, log_roots, log_slopes = _table()
    return (
        np.exp(np.interp(log_means, grid, log_roots)),
        np.exp(np.interp(log_means, grid, log_slopes)),
    )


@cache
def _table() -> tuple[Floats, Floats, Floats]:
    grid, counts = np.arange(-25, 7, 0.1), np.arange(1500)
    log_factorials = np.cumsum(np.log(np.maximum(counts, 1)))
    means = np.exp(grid)[:, None]
    chances = np.exp(grid[:, None] * counts - means - log_factorials)
    slopes = (chances * (counts - means)) @ np.sqrt(counts)
    return grid, np.log(chances @ np.sqrt(counts)), np.log(slopes)
