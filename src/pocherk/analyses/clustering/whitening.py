"""Whitened Cosine Delta: z-scores without the ways in which a text varies within itself.

Dialogue, tense and point of view move many words at once, and make one author's books look unlike
each other. The same shifts occur between the parts of any one book, so they can be learned
without knowing an author.
"""

import zlib

import numpy as np

from pocherk.core.arrays import Floats, Ints
from pocherk.core.corpus import FrequencyTable
from pocherk.core.stream import Stream
from pocherk.features.counts import count_matrix
from pocherk.features.frequencies import unit_length, z_scores
from pocherk.features.windows import equal_parts

PARTS = 8
RIDGE = 2.0
MOST_TEXTS = 250
"""The shifts are learned from no more, so that time and memory stay linear in the corpus."""


def inner_shifts(units: Stream, table: FrequencyTable) -> Floats:
    """Shape (parts, words): how far each part of a text lies from the text's mean, in z-scores."""
    chosen = units.select(_drawn(units, table.values))
    parts, _ = equal_parts(chosen, np.full(len(chosen), PARTS))
    shares = count_matrix(parts, units.vocabulary.ids_of(table.words)) / parts.lengths[:, None]
    scores = z_scores(shares, table.values).reshape(len(chosen), PARTS, len(table.words))
    # Taken from the first part beforehand, so that parts which are all alike give exact zeros.
    scores -= scores[:, :1].copy()
    scores -= scores.mean(axis=1, keepdims=True)
    return scores.reshape(len(parts), len(table.words))


def whitened(values: Floats, shifts: Floats) -> Floats:
    """Each text's z-scores, less their ridge regression on the shifts."""
    scores, shifts = z_scores(values, values), unit_length(shifts)
    overlaps = shifts @ shifts.T
    overlaps[np.diag_indices(len(shifts))] += RIDGE * max(len(shifts) / values.shape[1], 1)
    return scores - np.linalg.solve(overlaps, shifts @ scores.T).T @ shifts


def _drawn(units: Stream, values: Floats) -> Ints:
    """By a hash of their frequencies, so that neither their names nor their order matter."""
    rows = np.argsort([zlib.crc32(row.tobytes()) for row in values])
    return rows[units.lengths[rows] >= PARTS][:MOST_TEXTS]
