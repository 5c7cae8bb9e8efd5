"""Whether a word marks a side beyond chance, by dealing the works to the sides anew."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from math import comb

import numpy as np

from pocherk.analyses.contrast.markers import Spread
from pocherk.core.arrays import Bytes, Flags, Floats, Ids, Ints, bounds_of
from pocherk.core.kernel import Kernel
from pocherk.core.message import Message
from pocherk.core.parallel import parallel_map, track

LEVEL = 0.05
PERMUTATIONS = 9_999
# Added to each standard deviation, or the rarest words would set every maximum by chance.
_LEAST_DEVIATION = 0.1
_TIE = 1e-9
_DEALINGS_AT_ONCE = 256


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
    """Each of the units' work Zeta and corrected p. ``first`` flags the first side's works.

    The statistic is a word's Zeta with each work counting once, over its spread among the works.
    It is set against the largest that any word has in each dealing of the works: the max-T method.
    """
    count, few = len(first), int(min(first.sum(), (~first).sum()))
    weights = np.where(first, 1 / first.sum(), -1 / (~first).sum())
    shares = works.shares
    observed = np.bincount(works.units, shares * weights[works.groups]).astype(float)
    mean, square = (np.bincount(works.units, it) / count for it in (shares, shares**2))
    scale = np.sqrt(np.round(square - mean**2, 12).clip(0)) + _LEAST_DEVIATION
    ways = comb(count, few)
    exact = ways <= permutations + 1
    dealings = ways if exact else permutations
    by_word = _by_word(works, shares / scale[works.units], units)

    def largest_in(dealt: Bytes) -> Floats:
        found, steps = np.zeros(dealt.shape[1]), len(shares) * dealt.shape[1]
        _largest(*by_word, dealt, few, largest=found, sums=np.empty(len(found)), steps=steps)
        return found

    dealt = _every_dealing(count, few) if exact else _drawn(count, few, permutations, seed)
    batches = -(-dealings // _DEALINGS_AT_ONCE)
    found = track(parallel_map(largest_in, dealt), Message("zeta.permuting"), batches)
    # Where dealings are drawn, the one that was observed is one of them.
    largest = np.sort(np.concatenate([*found, [] if exact else [np.inf]]))
    below = np.searchsorted(largest, np.abs(observed / scale)[units] - _TIE)
    # Between sides of one size, a dealing and its mirror image are equally extreme.
    least = (1 + (exact and 2 * few == count)) / len(largest)
    p = (len(largest) - below) / len(largest)
    return observed[units], p, Significance(dealings, exact, least)


def _every_dealing(count: int, few: int) -> Iterator[Bytes]:
    """In batches of shape (works, dealings), with 1 for a work that goes to the smaller side."""
    ways = combinations(range(count), few)
    while chosen := list(islice(ways, _DEALINGS_AT_ONCE)):
        dealt = np.zeros((count, len(chosen)), np.uint8)
        np.put_along_axis(dealt, np.transpose(chosen), 1, axis=0)
        yield dealt


def _drawn(count: int, few: int, permutations: int, seed: int) -> Iterator[Bytes]:
    """Likewise, at random."""
    generator, hand = np.random.default_rng(seed), (np.arange(count) < few).astype(np.uint8)
    for done in range(0, permutations, _DEALINGS_AT_ONCE):
        hands = np.tile(hand, (min(permutations - done, _DEALINGS_AT_ONCE), 1))
        yield generator.permuted(hands, axis=1, out=hands).T


def _by_word(works: Spread, shares: Floats, units: Ints) -> tuple[Floats, Ints, Ids, Floats]:
    """The units' totals, largest first; their entries' bounds; each entry's work and share."""
    totals = np.bincount(works.units, shares).astype(float)
    units = units[np.argsort(-totals[units])]
    place = np.full(works.vocabulary_size, len(units))
    place[units] = np.arange(len(units))
    places = place[works.units]
    order = np.argsort(places)
    bounds = bounds_of(np.bincount(places)[: len(units)])
    return totals[units], bounds, works.groups[order].astype(np.int32), shares[order]


@Kernel
def _largest(
    totals: Floats,
    bounds: Ints,
    works: Ids,
    shares: Floats,
    dealt: Bytes,
    few: int,
    largest: Floats,
    sums: Floats,
) -> None:
    """Each dealing's largest difference. It stops where no rarer word could beat any of them."""
    count, dealings = dealt.shape
    gain, least = 1 / few + 1 / (count - few), 0.0
    for word in range(len(totals)):
        if word % 64 == 0:
            least = largest[0]
            for dealing in range(dealings):
                least = min(least, largest[dealing])
        if totals[word] / few <= least:
            break
        for dealing in range(dealings):
            sums[dealing] = 0.0
        for entry in range(bounds[word], bounds[word + 1]):
            work, share = works[entry], shares[entry]
            for dealing in range(dealings):
                sums[dealing] += share * dealt[work, dealing]
        rest = totals[word] / (count - few)
        for dealing in range(dealings):
            largest[dealing] = max(largest[dealing], abs(gain * sums[dealing] - rest))
