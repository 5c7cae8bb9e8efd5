"""Texts that are in a corpus more than once, in whole or in part."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from xxhash import xxh3_128_digest

from pocherk.core.arrays import Floats, Ints
from pocherk.core.corpus import Corpus
from pocherk.core.stream import Stream
from pocherk.features.fingerprints import LEAST_SHARED_PRINTS, LONG_SHINGLE, Fingerprints, shingles
from pocherk.features.units import words_of

# Short enough to survive an editor's changes or a scanner's errors.
_SHINGLE = 5
# One shingle in so many is compared: more if the texts are short, fewer in a vast corpus.
_DENSE, _SPARSE = 4, 128
_PRINTS_IN_A_TEXT, _MANY_PRINTS = 50, 4_000_000
# Less than this is a quotation, or the phrases that any two texts have in common.
_LEAST_SHARE, _FEW_WORDS = 0.1, 30
# Each pair is a share of the shorter text and a number of words that together make an overlap.
_OVERLAPS = [(0.5, 0), (_LEAST_SHARE, _FEW_WORDS), (0.05, 2000)]
# Texts that share a passage are paired each with each; past this many, each with the first.
_MOST_HOLDERS = 8

Member = TypeVar("Member", bound=Hashable)


class SharedPart(NamedTuple):
    """Row ``holder`` has this share of ``row``."""

    row: int
    holder: int
    share: float


@dataclass(frozen=True, eq=False)
class Inspection:
    """What checks and analyses need to know of copies, worked out once and only if asked for."""

    corpus: Corpus
    quick: bool = False
    """Compare few and long shingles: enough to see a plain overlap, though not to measure it."""

    @cached_property
    def names(self) -> list[str]:
        return list(self.corpus)

    @cached_property
    def words(self) -> Stream:
        return words_of(self.corpus)

    @cached_property
    def duplicates(self) -> list[list[int]]:
        return duplicate_rows(self.words)

    @cached_property
    def prints(self) -> tuple[Fingerprints, Ints]:
        """The fingerprints, and how many each text gave with repeats. A copy gives none."""
        stops = self.words.stops.copy()
        copies = [row for _, row in self.copies]
        stops[copies] = self.words.starts[copies]
        originals = Stream(self.words.ids, self.words.starts, stops, self.words.vocabulary)
        typical = np.sort(self.words.lengths)[len(stops) // 2]
        sparsest, most = (_SPARSE, _MANY_PRINTS // 8) if self.quick else (_DENSE, _MANY_PRINTS)
        wanted = np.clip(typical // _PRINTS_IN_A_TEXT, 1, sparsest)
        one_in = int(max(wanted, originals.lengths.sum() // most))
        hashes, counts = shingles(originals, one_in, LONG_SHINGLE if self.quick else _SHINGLE)
        return Fingerprints.from_shingles(hashes, counts, one_in), counts

    @cached_property
    def shared(self) -> list[SharedPart]:
        return shared_parts(self.prints[0], self.words.lengths)

    @property
    def copies(self) -> list[tuple[int, int]]:
        """Each copy's row, after that of the first text with its words."""
        return [(rows[0], row) for rows in self.duplicates for row in rows[1:]]

    @property
    def links(self) -> list[tuple[int, int]]:
        """The pairs of rows that are copies, or overlap."""
        return self.copies + [(part.row, part.holder) for part in self.shared]


def duplicate_rows(words: Stream) -> list[list[int]]:
    """Groups of rows with the same words in the same order."""
    _, length_of, sharing = np.unique(words.lengths, return_inverse=True, return_counts=True)
    groups = defaultdict(list)
    suspects = np.flatnonzero(sharing[length_of] > 1)
    for rows, _ in words.select(suspects).blocks():
        for row in suspects[rows].tolist():
            groups[xxh3_128_digest(words.row(row).data)].append(row)
    return [rows for rows in groups.values() if len(rows) > 1]


def shared_parts(prints: Fingerprints, lengths: Ints) -> list[SharedPart]:
    """The pairs of rows that have more than a quotation in common, largest share first."""
    first, second, shared = _count_pairs(prints, len(lengths))
    sizes = np.bincount(prints.rows, minlength=len(lengths))
    swap = sizes[second] < sizes[first]
    rows, holders = np.where(swap, second, first), np.where(swap, first, second)
    shares = shared / sizes[rows]
    words = shares * lengths[rows]
    matters = np.any([(shares >= share) & (words >= least) for share, least in _OVERLAPS], axis=0)
    matters = matters & (shared >= LEAST_SHARED_PRINTS)
    found = map(SharedPart, *(part[matters].tolist() for part in (rows, holders, shares)))
    return sorted(found, key=lambda part: -part.share)


def repeated_shares(prints: Fingerprints, shingle_counts: Ints) -> Floats:
    """The share of each row that repeats an earlier part of it; 0 if that is only a refrain."""
    repeats = shingle_counts - np.bincount(prints.rows, minlength=len(shingle_counts))
    shares = repeats / np.maximum(shingle_counts, 1)
    is_long = repeats >= max(10 * _FEW_WORDS / prints.one_in, LEAST_SHARED_PRINTS)
    return np.where(is_long & (shares >= 2 * _LEAST_SHARE), shares, 0)


def linked_groups(links: Iterable[tuple[Member, Member]]) -> dict[Member, Member]:
    """Each linked member, and one member that stands for its whole connected group."""
    parents: dict[Member, Member] = {}

    def root(member: Member) -> Member:
        while (parent := parents.setdefault(member, member)) != member:
            parents[member] = parents[parent]
            member = parents[member]
        return member

    for first, second in links:
        parents[root(second)] = root(first)
    return {member: root(member) for member in list(parents)}


def _count_pairs(prints: Fingerprints, texts: int) -> tuple[Ints, Ints, Ints]:
    """Pairs of rows, and how many hashes each pair has in common."""
    starts = np.flatnonzero(np.diff(prints.hashes, prepend=-1))
    holders = np.diff(starts, append=len(prints.hashes))
    starts, holders = starts[holders > 1], holders[holders > 1]
    rows, keys = prints.rows.astype(np.int64), [np.zeros(0, np.int64)]
    for later in range(1, holders.max(initial=0)):
        starts, holders = starts[holders > later], holders[holders > later]
        keys.append(rows[starts] * texts + rows[starts + later])
        if later < _MOST_HOLDERS:
            few = starts[holders <= _MOST_HOLDERS]
            keys += [rows[few + earlier] * texts + rows[few + later] for earlier in range(1, later)]
    pairs, shared = np.unique(np.concatenate(keys), return_counts=True)
    return pairs // texts, pairs % texts, shared
