"""Counting units, and ranking them whatever the order of the texts and the rounding of sums."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pocherk.core.arrays import Floats, Ids, Ints
from pocherk.core.kernel import Kernel
from pocherk.core.memory import require_memory
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary

# Far above the noise of adding a million shares, and far below a real difference.
_SAME_SCORE = 1e-12


class Tally(NamedTuple):
    """One value for each unit of the vocabulary."""

    total: Ints
    """How often it occurs."""
    spread: Ints
    """In how many rows."""
    share: Floats
    """The sum of its relative frequencies in the rows."""


def tally(stream: Stream) -> Tally:
    size = len(stream.vocabulary)
    result = Tally(np.zeros(size, np.int64), np.zeros(size, np.int64), np.zeros(size))
    in_row, seen = np.zeros(size, np.int32), np.empty(size + 1, np.int32)
    for _, block in stream.blocks():
        _tally(
            *(block.ids, block.starts, block.stops),
            **result._asdict(),
            in_row=in_row,
            seen=seen,
            steps=2 * int(block.lengths.sum()),
        )
    return result


def totals(stream: Stream) -> Ints:
    """How often each unit of the vocabulary occurs."""
    return tally(stream).total


def count_matrix(stream: Stream, units: NDArray[np.integer]) -> Floats:
    """Shape (rows, units): the counts of these distinct ids. An id of -1 gets zeros."""
    require_memory(
        3 * 8 * len(stream) * len(units),
        f"A table of {len(stream):,} texts by {len(units):,} words",
        "Ask for fewer words with --mfw (n_mfw), or for --culling.",
    )
    # The units that are not wanted fall into one spare column, which saves the loop a branch.
    column_of = np.full(len(stream.vocabulary) + 1, len(units), np.int32)
    column_of[units] = np.arange(len(units))
    counts = np.zeros((len(stream), len(units) + 1))
    for rows, block in stream.blocks():
        _count(
            *(block.ids, block.starts, block.stops, column_of),
            counts=counts[rows],
            steps=int(block.lengths.sum()),
        )
    return counts[:, :-1]


@Kernel
def _tally(
    ids: Ids,
    starts: Ints,
    stops: Ints,
    total: Ints,
    spread: Ints,
    share: Floats,
    in_row: Ids,
    seen: Ids,
) -> None:
    for row in range(len(starts)):
        distinct = 0
        for at in range(starts[row], stops[row]):
            unit = ids[at]
            seen[distinct] = unit
            distinct += in_row[unit] == 0
            in_row[unit] += 1
        for at in range(distinct):
            unit = seen[at]
            total[unit] += in_row[unit]
            spread[unit] += 1
            share[unit] += in_row[unit] / (stops[row] - starts[row])
            in_row[unit] = 0


@Kernel
def _count(ids: Ids, starts: Ints, stops: Ints, column_of: Ids, counts: Floats) -> None:
    for row in range(len(starts)):
        for at in range(starts[row], stops[row]):
            counts[row, column_of[ids[at]]] += 1.0


def rank(
    units: Ints,
    scores: NDArray[np.number],
    vocabulary: Vocabulary,
    first: int | None = None,
    then: NDArray[np.number] | None = None,
) -> Ints:
    """The ``first`` of these ids by falling score, ``then`` by a second score, then by code point.

    Scores are indexed by id.
    """
    units = contenders(units, scores, first)
    strings = vocabulary.take(units)
    units = units[sorted(range(len(units)), key=strings.__getitem__)]
    values, place = np.unique(-scores[units], return_inverse=True)
    tier = np.append(0, np.cumsum(np.diff(values) > np.abs(values[1:]) * _SAME_SCORE))[place]
    return units[np.lexsort([tier] if then is None else [-then[units], tier])][:first]


def contenders(units: Ints, scores: NDArray[np.number], first: int | None) -> Ints:
    """The ids that may be among the ``first`` by score, however ties are broken."""
    if first is None or not 0 < first < len(units):
        return units
    least = np.partition(scores[units], -first)[-first]
    return units[scores[units] >= least - abs(least) * 1000 * _SAME_SCORE]
