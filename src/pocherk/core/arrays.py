"""Names for the array types that cross layers, and index arithmetic on spans."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int32]
Codes = NDArray[np.uint32]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]


def bounds_of(lengths: NDArray[np.integer] | Flags | list[int]) -> Ints:
    """Where spans of these lengths start when laid end to end, and where the last one stops."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=bounds[1:])
    return bounds


def span_positions(starts: Ints, lengths: Ints) -> Ints:
    """Every position in every span: starts [5, 1] and lengths [2, 3] give [5, 6, 1, 2, 3]."""
    bounds = bounds_of(lengths)
    positions: Ints = np.arange(bounds[-1])
    positions += np.repeat(starts - bounds[:-1], lengths)
    return positions


def batches_of(lengths: Ints, size: int) -> list[slice]:
    """Runs of rows that start within the same ``size`` units, when laid end to end."""
    firsts = np.unique(bounds_of(lengths)[:-1] // size, return_index=True)[1]
    return [slice(*pair) for pair in pairwise([*firsts.tolist(), len(lengths)])]


def to_codes(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_codes(codes: Codes) -> str:
    return str(np.ascontiguousarray(codes).data, "utf-32-le", "surrogatepass")
