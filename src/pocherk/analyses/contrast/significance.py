"""Which differences are more than a chance dealing of whole works would give?

The statistic is a word's Zeta with each work counting once, over its spread among the works. It
is set against the largest that any word has in each dealing: the max-T method.
"""

from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from pocherk.analyses.contrast.spread import Spread
from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.memory import require_memory
from pocherk.core.parallel import track

LEVEL = 0.05
PERMUTATIONS = 9_999
# Added to each standard deviation, or the rarest words would set every maximum by chance.
_LEAST_DEVIATION = 0.1
_TIE = 1e-9
_CELLS, _WORDS_AT_ONCE = 1 << 21, 256


@dataclass(frozen=True)
class Significance:
    permutations: int
    exact: bool
    """Whether those are all the ways to deal the works."""
    least_p: float

    @property
    def has_enough_works(self) -> bool:
        return self.least_p <= LEVEL


def permute_works(
    works: Spread, first: Flags, units: Ints, permutations: int, seed: int
) -> tuple[Floats, Floats, Significance]:
    """Each of the units' work Zeta and corrected p. ``first`` flags the first side's works."""
    count, few = len(first), int(min(first.sum(), (~first).sum()))
    weights = np.where(first, 1 / first.sum(), -1 / (~first).sum())
    shares = works.shares
    observed = np.bincount(works.units, shares * weights[works.groups]).astype(float)
    mean, square = (np.bincount(works.units, it) / count for it in (shares, shares**2))
    variance = np.round(square - mean**2, 12).clip(0)
    scale = np.sqrt(variance) + _LEAST_DEVIATION
    ways = comb(count, few)
    exact = ways <= permutations + 1
    dealt = _dealings(count, few, exact, permutations, seed)
    largest = np.sort(_largest(works, shares / scale[works.units], units, dealt))
    if not exact:  # The dealing that was observed is one of them.
        largest = np.append(largest, np.inf)
    p = (len(largest) - np.searchsorted(largest, np.abs(observed / scale)[units] - _TIE)) / len(
        largest
    )
    # Between sides of one size, a dealing and its mirror image are equally extreme.
    least = (1 + (exact and 2 * few == count)) / len(largest)
    return observed[units], p, Significance(ways if exact else permutations, exact, least)


def _dealings(count: int, few: int, exact: bool, permutations: int, seed: int) -> Flags:
    """Shape (dealings, works): the works that go to the smaller side."""
    rows = comb(count, few) if exact else permutations
    job = f"{rows:,} permutations of {count:,} works"
    require_memory(rows * (count + 8 * few * exact + 32), job, "Ask for fewer --permutations.")
    dealt = np.zeros((rows, count), bool)
    if exact:
        np.put_along_axis(dealt, np.array(list(combinations(range(count), few))), True, axis=1)
        return dealt
    dealt[:, :few] = True
    return np.random.default_rng(seed).permuted(dealt, axis=1, out=dealt)


def _largest(works: Spread, shares: Floats, units: Ints, dealt: Flags) -> Floats:
    """The largest difference in each dealing.

    Words are taken from the most widespread down, until none could beat what has been found.
    """
    count, few = dealt.shape[1], int(dealt[0].sum())
    groups, totals = works.groups, np.bincount(works.units, shares)
    units = units[np.argsort(-totals[units], kind="stable")]
    place = np.full(works.vocabulary_size, len(units))
    place[units] = np.arange(len(units))
    places = place[works.units]
    largest, step = np.zeros(len(dealt)), max(_CELLS // max(count, _WORDS_AT_ONCE), 1)
    for start in track(range(0, len(units), _WORDS_AT_ONCE), "Permuting works"):
        chunk = units[start : start + _WORDS_AT_ONCE]
        open_rows = np.flatnonzero(largest < totals[chunk[0]] / few)
        if not len(open_rows):
            break
        at = np.flatnonzero((places >= start) & (places < start + len(chunk)))
        table = np.zeros((count, len(chunk)))
        table[groups[at], places[at] - start] = shares[at]
        for rows in np.split(open_rows, range(step, len(open_rows), step)):
            differences = np.where(dealt[rows], 1 / few, -1 / (count - few)) @ table
            largest[rows] = np.maximum(largest[rows], np.abs(differences, out=differences).max(1))
    return largest
