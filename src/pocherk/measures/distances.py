"""Distances between texts, a stripe of rows at a time, on all cores."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from pocherk.core.arrays import Floats, Ints
from pocherk.core.errors import PocherkError, counted, require_choice
from pocherk.core.kernel import Kernel
from pocherk.core.memory import require_memory
from pocherk.core.message import Message
from pocherk.core.parallel import parallel_map, track
from pocherk.features.frequencies import SCALINGS, require_variation
from pocherk.measures.metrics import metric_of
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
    distances = np.empty((len(values), len(values)))
    for rows, stripe in _stripes(values, None, metric):
        corner = np.triu(stripe[:, : len(stripe)], 1)
        stripe[:, : len(stripe)] = corner + corner.T
        distances[rows, rows.start :] = stripe
        distances[rows.start :, rows] = stripe.T
    return distances


def between(a: Floats, b: Floats, metric: MetricLike) -> Floats:
    """Shape (len(a), len(b))."""
    require_memory(
        8 * len(a) * len(b),
        f"The distances from {counted(len(a), 'text')} to {len(b):,} others",
        "Ask for each text's nearest with --nearest K (nearest=K), or take fewer texts.",
    )
    distances = np.empty((len(a), len(b)))
    for rows, stripe in _stripes(a, b, metric):
        distances[rows] = stripe
    return distances


def nearest(a: Floats, b: Floats | None, metric: MetricLike, k: int) -> tuple[Ints, Floats]:
    """Each row's ``k`` nearest in ``b``, or else among the other rows, without the full matrix."""
    shape = len(a), len(a if b is None else b)
    return _nearest(_stripes(a, b, metric), shape, k, is_square=b is None)


def nearest_in(distances: Floats, k: int, *, is_square: bool) -> tuple[Ints, Floats]:
    """Likewise from the full matrix. In a square one, a text is not its own neighbour."""
    return _nearest([(slice(0, None), distances)], distances.shape, k, is_square)


def _stripes(a: Floats, b: Floats | None, metric: MetricLike) -> Iterator[tuple[slice, Floats]]:
    """Some rows at a time, in order: to all of ``b``, or else to themselves and the later rows."""
    measure = metric_of(metric)
    left = measure.prepare(a, a if b is None else b)
    right = left if b is None else measure.prepare(b, b)

    def stripe(rows: slice) -> tuple[slice, Floats]:
        columns = slice(rows.start if b is None else 0, None)
        return rows, measure.between(left.part(rows), right.part(columns))

    height = _PRODUCT_ROWS if measure.uses_all_cores else _KERNEL_ROWS
    parts = [slice(first, first + height) for first in range(0, len(a), height)]
    done = map(stripe, parts) if measure.uses_all_cores else parallel_map(stripe, parts)
    return track(done, Message("working.distances"), len(parts))


def _nearest(
    stripes: Iterable[tuple[slice, Floats]], shape: tuple[int, ...], k: int, is_square: bool
) -> tuple[Ints, Floats]:
    """Shapes (rows, k): the columns and their distances, nearest first; of equals, the earlier."""
    count, k = shape[0], min(k, shape[1] - is_square)
    require_memory(40 * count * k, f"{k:,} neighbours of {count:,} texts", "Ask for fewer.")
    columns, values = np.zeros((count, k), np.int64), np.full((count, k), np.inf)
    for rows, stripe in stripes:
        steps = 2 * stripe.size
        _keep_nearest(stripe, rows.start, is_square, columns=columns, values=values, steps=steps)
    order = np.lexsort((columns, values))
    return np.take_along_axis(columns, order, 1), np.take_along_axis(values, order, 1)


@Kernel
def _keep_nearest(
    stripe: Floats, first: int, is_square: bool, columns: Ints, values: Floats
) -> None:
    """Each text has a heap with its farthest neighbour on top, and meets the others in order.

    In a square matrix, a distance is offered to both of its texts.
    """
    k, shift = values.shape[1], first * is_square
    for row in range(stripe.shape[0]):
        for column in range((row + 1) * is_square, stripe.shape[1]):
            value, text, other = stripe[row, column], first + row, shift + column
            if value >= values[text, 0] and not (is_square and value < values[other, 0]):
                continue
            for _ in range(1 + is_square):
                if value < values[text, 0]:
                    at, child = 0, 1
                    while child < k:
                        child += child + 1 < k and (
                            (values[text, child + 1], columns[text, child + 1])
                            > (values[text, child], columns[text, child])
                        )
                        if values[text, child] <= value:
                            break
                        values[text, at] = values[text, child]
                        columns[text, at] = columns[text, child]
                        at, child = child, 2 * child + 1
                    values[text, at], columns[text, at] = value, other
                text, other = other, text
