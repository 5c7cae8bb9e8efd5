"""Metrics between the rows of two arrays, summed in tiles that fill the vector registers."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pocherk.core.arrays import Floats
from pocherk.core.errors import PocherkError, require_choice
from pocherk.core.kernel import Kernel
from pocherk.features.frequencies import unit_length

# Below this share of the rows' size, a difference of two large sums has lost too many digits.
_CANCELLED = 1e-5
_PAIRS_AT_ONCE = 1024
_HEADROOM = 8


class Points(NamedTuple):
    """Rows, and the sum of each one's values or of their squares."""

    values: Floats
    sums: Floats

    def part(self, rows: slice) -> "Points":
        return Points(self.values[rows], self.sums[rows])


@dataclass(frozen=True)
class Metric:
    prepare: Callable[[Floats, Floats], Points]
    """From rows, and the rows that they will be measured against."""
    between: Callable[[Points, Points], Floats]
    uses_all_cores: bool = False
    """True of a matrix product, which the BLAS spreads by itself."""


def metric_of(metric: str | Callable[[Any, Any], float]) -> Metric:
    if callable(metric):
        return Metric(_by_sum, partial(_own, metric), uses_all_cores=True)
    require_choice("metric", metric, METRICS)
    return METRICS[metric]


def _by_sum(values: Floats, _: Floats) -> Points:
    return Points(np.ascontiguousarray(values), values.sum(axis=1))


def _on_grid(values: Floats, reference: Floats) -> Points:
    """Rounded in the last few bits, so that every sum is exact, in whatever order it is added.

    The vectorised and the interpreted loop then agree to the last digit.
    """
    _, exponent = np.frexp(_HEADROOM * np.abs(reference).sum(axis=1).max())
    step = np.ldexp(1.0, exponent - 53)
    return _by_sum(np.rint(values / step) * step, reference)


def _by_square(values: Floats, _: Floats) -> Points:
    return Points(values, np.einsum("ij,ij->i", values, values))


def _from_overlap(overlap: Floats, a: Points, b: Points) -> Floats:
    """The rows' own sums, less twice what they share."""
    overlap *= -2
    overlap += a.sums[:, None]
    overlap += b.sums
    return overlap


def _manhattan(a: Points, b: Points) -> Floats:
    """From the sums of minima: a minimum and an addition cost less than ``abs(x - y)`` added."""
    sums = np.empty((len(a.values), len(b.values)))
    steps = (len(a.values) + 2) * (len(b.values) + 2) * a.values.shape[1] // 2
    _sums_of_minima(a.values, b.values, sums=sums, steps=steps)
    return _from_overlap(sums, a, b)


def _squared(a: Points, b: Points) -> Floats:
    squares = _from_overlap(a.values @ b.values.T, a, b)
    close = np.flatnonzero(squares <= (2 * _CANCELLED * a.sums)[:, None])
    for first in range(0, len(close), _PAIRS_AT_ONCE):
        rows, columns = np.divmod(close[first : first + _PAIRS_AT_ONCE], squares.shape[1])
        squares[rows, columns] = np.square(a.values[rows] - b.values[columns]).sum(axis=1)
    return squares


def _cosine(a: Points, b: Points) -> Floats:
    """Half the squared distance between unit vectors. A zero vector has no direction: 1."""
    distances = _squared(a, b)
    distances *= 0.5
    distances[a.sums == 0, :] = 1
    distances[:, b.sums == 0] = 1
    return distances


def _minmax(a: Points, b: Points) -> Floats:
    """1 - sum(min) / sum(max), where 2 sum(max) is both sums plus the Manhattan distance."""
    gaps = _manhattan(a, b)
    maxima = (a.sums[:, None] + b.sums + gaps) / 2
    return np.divide(gaps, maxima, out=gaps, where=maxima > 0)


def _canberra(a: Points, b: Points) -> Floats:
    """As in R: a word in neither text is left out, and the sum is scaled up to all the words."""
    sums, n = np.empty((len(a.values), len(b.values))), a.values.shape[1]
    # Always compiled: interpreted, the terms would add up in another order, to other last digits.
    _sums_of_relative_gaps(a.values, b.values, sums=sums, steps=sys.maxsize)
    absent = a.values == 0
    columns = np.flatnonzero(absent.any(axis=0))
    in_neither = absent[:, columns].astype(np.float32) @ (b.values[:, columns] == 0).T.astype("f4")
    return sums * (n / np.maximum(n - in_neither.astype(np.float64), 1))


def _own(function: Callable[[Any, Any], float], a: Points, b: Points) -> Floats:
    distances = np.array([[function(x, y) for y in b.values] for x in a.values], np.float64)
    if distances.shape != (len(a.values), len(b.values)) or not np.isfinite(distances).all():
        raise PocherkError("Your distance must give one finite number for each pair of rows.")
    return distances


METRICS = {
    "manhattan": Metric(_on_grid, _manhattan),
    "euclidean": Metric(_by_square, lambda a, b: np.sqrt(_squared(a, b)), uses_all_cores=True),
    "cosine": Metric(
        lambda values, _: _by_square(unit_length(values), _), _cosine, uses_all_cores=True
    ),
    "minmax": Metric(_on_grid, _minmax),
    "canberra": Metric(_by_sum, _canberra),
}


@partial(Kernel, reorder_sums=True)
def _sums_of_minima(a: Floats, b: Floats, sums: Floats) -> None:
    last_a, last_b = a.shape[0] - 1, b.shape[0] - 1
    for j in range(0, b.shape[0], 3):
        # A tile past the edge repeats the last row.
        j1, j2 = min(j + 1, last_b), min(j + 2, last_b)
        for i in range(0, a.shape[0], 3):
            i1, i2 = min(i + 1, last_a), min(i + 2, last_a)
            s00 = s01 = s02 = s10 = s11 = s12 = s20 = s21 = s22 = 0.0
            for k in range(a.shape[1]):
                x0, x1, x2, y0, y1, y2 = a[i, k], a[i1, k], a[i2, k], b[j, k], b[j1, k], b[j2, k]
                s00 += x0 if x0 < y0 else y0
                s01 += x0 if x0 < y1 else y1
                s02 += x0 if x0 < y2 else y2
                s10 += x1 if x1 < y0 else y0
                s11 += x1 if x1 < y1 else y1
                s12 += x1 if x1 < y2 else y2
                s20 += x2 if x2 < y0 else y0
                s21 += x2 if x2 < y1 else y1
                s22 += x2 if x2 < y2 else y2
            sums[i, j], sums[i, j1], sums[i, j2] = s00, s01, s02
            sums[i1, j], sums[i1, j1], sums[i1, j2] = s10, s11, s12
            sums[i2, j], sums[i2, j1], sums[i2, j2] = s20, s21, s22


@partial(Kernel, reorder_sums=True)
def _sums_of_relative_gaps(a: Floats, b: Floats, sums: Floats) -> None:
    """Of ``|x - y| / (|x| + |y|)``, with 0/0 as 0."""
    half = a.shape[1] // 2
    for j in range(b.shape[0]):
        for i in range(a.shape[0]):
            total = 0.0
            # Division is the slow step, so two terms share one. The tiny addend makes 0/0 zero.
            for k in range(half):
                x, y, u, v = a[i, k], b[j, k], a[i, half + k], b[j, half + k]
                first, second = abs(x) + abs(y) + 1e-100, abs(u) + abs(v) + 1e-100
                total += (abs(x - y) * second + abs(u - v) * first) / (first * second)
            for k in range(2 * half, a.shape[1]):
                total += abs(a[i, k] - b[j, k]) / (abs(a[i, k]) + abs(b[j, k]) + 1e-100)
            sums[i, j] = total
