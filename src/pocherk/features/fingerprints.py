"""Hashes of runs of words (shingles), by which a passage is recognised in another text.

A sample of the shingles, chosen by their hash, estimates how much of one text another holds
(Broder 1997). The hashes depend on the words' letters alone, so corpora can be compared.
"""

from dataclasses import dataclass

import numpy as np

from pocherk.core.arrays import Codes, Floats, Ids, Ints, bounds_of, span_positions
from pocherk.core.kernel import Kernel
from pocherk.core.stream import Stream

# So long a run is seldom found by chance, even among millions of words.
LONG_SHINGLE = 8
# Fewer may be a proverb or a formula.
LEAST_SHARED_PRINTS = 4


@dataclass(frozen=True, eq=False)
class Fingerprints:
    """About one in ``one_in`` of the distinct shingles of some texts, sorted by hash."""

    hashes: Ints
    rows: Ids
    """The text of each hash. A hash that several texts have is listed for each, in row order."""
    one_in: int = 16

    @classmethod
    def of(cls, words: Stream, one_in: int = 16) -> "Fingerprints":
        return cls.from_shingles(*shingles(words, one_in), one_in)

    @classmethod
    def from_shingles(cls, hashes: Ints, counts: Ints, one_in: int) -> "Fingerprints":
        order = np.argsort(hashes)
        # A stable sort takes several times as long, so only equal hashes are put in order.
        is_tied = np.diff(hashes[order]) == 0
        tied = np.flatnonzero(np.append(is_tied, False) | np.append(False, is_tied))
        order[tied] = order[tied][np.lexsort((order[tied], hashes[order[tied]]))]
        rows = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
        hashes, rows = hashes[order], rows[order]
        is_new = (np.diff(hashes, prepend=-1) != 0) | (np.diff(rows, prepend=-1) != 0)
        return cls(hashes[is_new], rows[is_new], one_in)

    def places_of(self, hashes: Ints) -> tuple[Ints, Ints]:
        """Where the run of each of these starts and stops."""
        order, (first, last) = np.argsort(hashes), np.empty((2, len(hashes)), np.int64)
        rising = hashes[order]  # In order, the searches stay in the cache.
        first[order], last[order] = (
            self.hashes.searchsorted(rising, it) for it in ("left", "right")
        )
        return first, last

    def find(self, words: Stream) -> tuple[Ints, Floats]:
        """For each of these texts or passages, the row that holds most of it, and the share of
        it that all the rows hold together: -1 and 0 if they have no more than a phrase in common.
        """
        hashes, counts = shingles(words, self.one_in)
        first, last = self.places_of(hashes)
        sources, shares = np.full(len(words), -1), np.zeros(len(words))
        bounds = bounds_of(counts)
        found = np.diff(bounds_of((last > first).astype(np.int64))[bounds])
        for text in np.flatnonzero(found >= LEAST_SHARED_PRINTS):
            own = slice(bounds[text], bounds[text + 1])
            holders = self.rows[span_positions(first[own], last[own] - first[own])]
            rows, held = np.unique(holders, return_counts=True)
            sources[text], shares[text] = rows[held.argmax()], found[text] / counts[text]
        return sources, shares


def shingles(words: Stream, one_in: int, length: int = LONG_SHINGLE) -> tuple[Ints, Ints]:
    """The sampled hashes of every row, in order and with repeats, and how many each row has."""
    vocabulary = words.vocabulary
    word_hashes = np.empty(len(vocabulary), np.int64)
    _hash_words(
        vocabulary.codes, vocabulary.bounds, hashes=word_hashes, steps=len(vocabulary.codes)
    )
    parts, counts = [np.zeros(0, np.int64)], np.empty(len(words), np.int64)
    for rows, block in words.blocks():
        kept = np.empty(block.lengths.sum() + 1, np.int64)
        size = _hash_shingles(
            *(block.ids, block.starts, block.stops, word_hashes, length, one_in),
            kept=kept,
            counts=counts[rows],
            steps=2 * len(kept),
        )
        parts.append(kept[:size].copy())
    return np.concatenate(parts), counts


@Kernel
def _hash_words(codes: Codes, bounds: Ints, hashes: Ints) -> None:
    for word in range(len(hashes)):
        low = 0x011C9DC5
        for at in range(bounds[word], bounds[word + 1]):
            low = ((low ^ codes[at]) * 0x2C1B3C6D) & 0xFFFFFFFF
            low ^= low >> 15
        hashes[word] = (low * 0x297A2D39) >> 3


@Kernel
def _hash_shingles(
    ids: Ids,
    starts: Ints,
    stops: Ints,
    word_hashes: Ints,
    length: int,
    one_in: int,
    kept: Ints,
    counts: Ints,
) -> int:
    # Each word shifts the hash just far enough to push out the word `length` places back.
    shift = 63 // (length + 1)
    mask = (1 << shift * length) - 1
    size, limit = 0, mask // one_in
    for row in range(len(starts)):
        before, rolling, full = size, 0, starts[row] + length - 1
        for at in range(starts[row], stops[row]):
            rolling = ((rolling << shift) ^ word_hashes[ids[at]]) & mask
            kept[size] = rolling
            size += (rolling <= limit) & (at >= full)
        counts[row] = size - before
    return size
