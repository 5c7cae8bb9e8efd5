"""Distances between texts, a stripe of rows at a time, on all cores."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pocherk.core.arrays import Floats, Ints
from pocherk.core.errors import PocherkError, counted, require_choice
from pocherk.core.memory import require_memory
from pocherk.core.message import Message
from pocherk.core.parallel import parallel_map, track
from pocherk.features.frequencies import SCALINGS, require_variation
from pocherk.measures.metrics import Metric, metric_of
from pocherk.measures.variants import Variant

MetricLike = str | Callable[[Any, Any], float]

# A kernel's stripe stays in the second-level cache; a matrix product needs a taller one.
_KERNEL_ROWS, _PRODUCT_ROWS = 48, 384


def scaled(values: Floats, variant: Variant, statistics: Floats | None = None) -> Floats:
    """Relative frequencies as the variant's coordinates, by their own or others' statistics."""
    require_choice("scaling", variant.scaling, SCALINGS)
    if statistics is None:
        require_texts(len(values), variant)
        require_variation(values)
    return SCALINGS[variant.scaling](values, values if statistics is None else statistics)


def delta_matrix(values: Floats, variant: Variant) -> Floats:
    """Shape (texts, texts), from relative frequencies."""
    return all_pairs(scaled(values, variant), variant.metric)


def delta_between(
    samples: Floats, reference: Floats, variant: Variant, statistics: Floats
) -> Floats:
    """Shape (samples, reference), from relative frequencies scaled by those of ``statistics``."""
    both = scaled(np.vstack([samples, reference]), variant, statistics)
    return between(both[: len(samples)], both[len(samples) :], variant.metric)


def require_texts(count: int, variant: Variant, what: str = "texts") -> None:
    if variant.is_standardised and count < 3:
        raise PocherkError(
            f"{variant.title} needs at least 3 {what}, not {count}: z-scores of two are all alike. "
            "Add texts, cut them into samples, or set two side by side with zeta or compare."
        )
    if count < 2:
        raise PocherkError(f"A distance needs at least 2 {what}, not {count}. Add texts.")


def require_room_for_matrix(count: int) -> None:
    require_memory(
        8 * count**2,
        f"The distances between all {counted(count, 'text')}",
        "Ask for each text's nearest with `pocherk delta --nearest K` (pocherk.distances(corpus, "
        "nearest=K)), or take fewer texts.",
    )


def all_pairs(values: Floats, metric: MetricLike) -> Floats:
    """The square matrix: exactly symmetric, with zeros on the diagonal."""
    require_room_for_matrix(len(values))
    measure = metric_of(metric)
    points = measure.prepare(values, values)
    distances = np.empty((len(values), len(values)))

    def fill(rows: slice) -> None:
        stripe = measure.between(points.part(rows), points.part(slice(rows.start, None)))
        corner = np.triu(stripe[:, : len(stripe)], 1)
        stripe[:, : len(stripe)] = corner + corner.T
        distances[rows, rows.start :] = stripe
        distances[rows.start :, rows] = stripe.T

    _in_stripes(fill, len(values), measure)
    return distances


def between(a: Floats, b: Floats, metric: MetricLike) -> Floats:
    """Shape (len(a), len(b))."""
    require_memory(
        8 * len(a) * len(b),
        f"The distances from {counted(len(a), 'text')} to {len(b):,} others",
        "Ask for each text's nearest with --nearest K (nearest=K), or take fewer texts.",
    )
    measure = metric_of(metric)
    left, right = measure.prepare(a, b), measure.prepare(b, b)
    distances = np.empty((len(a), len(b)))

    def fill(rows: slice) -> None:
        distances[rows] = measure.between(left.part(rows), right)

    _in_stripes(fill, len(a), measure)
    return distances


def nearest(a: Floats, b: Floats | None, metric: MetricLike, k: int) -> tuple[Ints, Floats]:
    """Each row's ``k`` nearest in ``b``, or else among the other rows, without the full matrix."""
    k = min(k, len(a) - 1 if b is None else len(b))
    require_memory(16 * len(a) * k, f"{k:,} neighbours of {len(a):,} texts", "Ask for fewer.")
    measure = metric_of(metric)
    left = measure.prepare(a, a if b is None else b)
    right = left if b is None else measure.prepare(b, b)
    neighbours, distances = np.empty((len(a), k), np.int64), np.empty((len(a), k))

    def fill(rows: slice) -> None:
        stripe = measure.between(left.part(rows), right)
        if b is None:
            np.fill_diagonal(stripe[:, rows], np.inf)
        neighbours[rows], distances[rows] = smallest(stripe, k)

    _in_stripes(fill, len(a), measure)
    return neighbours, distances


def smallest(distances: Floats, k: int) -> tuple[Ints, Floats]:
    """The columns and values of each row's ``k`` smallest, in order; of equals, the earlier."""
    # The k-th smallest of some columns bounds that of all, and leaves few values to sort.
    some = distances[:, :: max(distances.shape[1] // (500 * k), 1)]
    bound = np.partition(some, k - 1, axis=1)[:, k - 1]
    rows, columns = np.divmod(np.flatnonzero(distances <= bound[:, None]), distances.shape[1])
    values = distances[rows, columns]
    firsts = np.searchsorted(rows, np.arange(len(distances)))
    chosen = np.lexsort((values, rows))[firsts[:, None] + np.arange(k)]
    return columns[chosen], values[chosen]


def _in_stripes(fill: Callable[[slice], None], count: int, metric: Metric) -> None:
    height = _PRODUCT_ROWS if metric.uses_all_cores else _KERNEL_ROWS
    stripes = [slice(first, first + height) for first in range(0, count, height)]
    done = map(fill, stripes) if metric.uses_all_cores else parallel_map(fill, stripes)
    for _ in track(done, Message("working.distances"), len(stripes)):
        pass
