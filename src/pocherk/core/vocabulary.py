"""The distinct strings of a corpus, numbered without making a Python object of any.

Ids mean something only within one vocabulary.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pocherk.core.arrays import Bytes, Codes, Ids, Ints, from_codes, span_positions, to_codes
from pocherk.core.errors import PocherkError
from pocherk.core.kernel import Kernel

_AHEAD = 128
_DIGEST, _HIGH, _LOW, _TOUCHED = 0, 1, 2, 3

END = "\0"
_PIECE, _FEW = 1 << 14, 256


@Kernel
def _intern(
    codes: Codes,
    starts: Ints,
    stops: Ints,
    first: int,
    size: int,
    insert: bool,
    slots: Ints,
    pool: Codes,
    bounds: Ints,
    keys: Ints,
    ahead: Ints,
    ids: Ids,
) -> tuple[int, int]:
    """Open addressing; a slot holds 31 bits of hash above an id. Stops early when it needs room.

    Up to ten code points under 4,096 fit in a pair of keys, so few tokens need their letters read.
    """
    mask = len(slots) - 1
    for base in range(first, len(starts), _AHEAD):
        count = min(_AHEAD, len(starts) - base)
        for span in range(count):
            start, stop = starts[base + span], stops[base + span]
            digest, high, low, widest = 0x011C9DC5, 0, 1, 0
            for at in range(start, stop):
                code = int(codes[at])
                digest = ((digest ^ code) * 0x01000193) & 0x7FFFFFFF
                high = ((high & 0x1FFFFFFFFFFFF) << 12) | (low >> 48)
                low = ((low & 0xFFFFFFFFFFFF) << 12) | code
                widest |= code
            ahead[_DIGEST, span] = digest ^ (digest >> 14)
            ahead[_HIGH, span] = start - stop if stop - start > 10 or widest > 0xFFF else high
            ahead[_LOW, span] = low
        # Touch what the search will read: without branches, the waits for memory overlap.
        for span in range(count):
            ahead[_TOUCHED, span] = max(slots[ahead[_DIGEST, span] & mask], 0) & 0xFFFFFFFF
        for span in range(count):
            likely = ahead[_TOUCHED, span]
            ahead[_TOUCHED, span] = (
                keys[likely, 0] ^ pool[bounds[likely * (ahead[_HIGH, span] < 0)]]
            )
        for span in range(count):
            digest, high, low = ahead[_DIGEST, span], ahead[_HIGH, span], ahead[_LOW, span]
            start = starts[base + span]
            length = stops[base + span] - start
            slot, found = digest & mask, -1
            while slots[slot] >= 0:
                candidate = slots[slot] & 0xFFFFFFFF
                if (
                    slots[slot] >> 32 == digest
                    and keys[candidate, 0] == high
                    and keys[candidate, 1] == low
                ):
                    same = length if high >= 0 else 0
                    while same < length and pool[bounds[candidate] + same] == codes[start + same]:
                        same += 1
                    if same == length:
                        found = candidate
                        break
                slot = (slot + 1) & mask
            if found < 0 and insert:
                end = bounds[size]
                if size + 1 == len(bounds) or end + length >= len(pool):
                    return base + span, size
                for offset in range(length):
                    pool[end + offset] = codes[start + offset]
                pool[end + length] = 0
                bounds[size + 1], keys[size, 0], keys[size, 1] = end + length + 1, high, low
                slots[slot] = (digest << 32) | size
                found = size
                size += 1
            ids[base + span] = found
    return len(starts), size


class Interner:
    """Gives each distinct span of code points the next free id, in order of first appearance."""

    def __init__(self, strings: int = 0, codes: int = 0) -> None:
        """Start with room for this many strings, and code points in all."""
        self.size = 0
        self._allocate(max(strings, 256), max(codes + 1 if codes else strings * 12, 4096))

    @property
    def packed(self) -> tuple[Codes, Ints]:
        """The strings so far, each followed by a zero, and where each one starts."""
        return self._pool[: self._bounds[self.size]], self._bounds[: self.size + 1]

    def add(self, codes: Codes, starts: Ints, stops: Ints, *, insert: bool = True) -> Ids:
        """The id of each span. Without ``insert``, an unseen one gets -1."""
        ids = np.empty(len(starts), np.int32)
        done = 0
        while True:
            done, self.size = _intern(
                *(codes, starts, stops, done, self.size, insert),
                slots=self._slots,
                pool=self._pool,
                bounds=self._bounds,
                keys=self._keys,
                ahead=np.empty((4, _AHEAD), np.int64),
                ids=ids,
                steps=16 * (len(starts) - done),
            )
            if done == len(starts):
                return ids
            self._grow(int(stops[done] - starts[done]))

    def _allocate(self, strings: int, codes: int) -> None:
        slots = 1 << (2 * strings - 1).bit_length()
        self._slots = np.full(slots, -1, np.int64)
        self._bounds = np.zeros(slots // 2 + 1, np.int64)
        self._keys = np.empty((slots // 2, 2), np.int64)
        self._pool = np.empty(codes, np.uint32)

    def _grow(self, next_length: int) -> None:
        pool, bounds = self.packed
        strings, self.size = self.size, 0
        factor = 4 if strings < 1 << 18 else 2
        self._allocate(factor * (strings + 1), (factor + 1) * (len(pool) + next_length + 1))
        self.add(pool, bounds[:-1], bounds[1:] - 1)


class Kind(IntEnum):
    WORD = 0
    NUMBER = 1
    PUNCTUATION = 2


def kind_of(token: str) -> Kind:
    """'5-й', '1st' and '3.5' are numbers; '15-летний' and 'COVID-19' are words."""
    letters = sum(map(str.isalpha, token))
    if token[:1].isdigit() and letters <= 3:
        return Kind.NUMBER
    if letters:
        return Kind.WORD
    return Kind.NUMBER if any(map(str.isnumeric, token)) else Kind.PUNCTUATION


def _bounds_at_zeros(codes: Codes) -> Ints:
    is_start = np.ones(len(codes) + 1, bool)
    np.equal(codes, 0, out=is_start[1:])
    return is_start.nonzero()[0]


class Vocabulary:
    """Strings packed end to end as code points, so that millions cost no Python objects.

    String ``i`` is ``codes[bounds[i] : bounds[i + 1] - 1]``; a zero follows each.
    """

    def __init__(self, codes: Codes, bounds: Ints | None = None) -> None:
        self.codes = codes
        self.bounds = _bounds_at_zeros(codes) if bounds is None else bounds

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Vocabulary":
        """Pack strings as they come, repeats included."""
        packed = cls(to_codes(END.join(strings) + END if len(strings) else ""))
        if len(packed) != len(strings):
            raise PocherkError(
                "A word holds a NUL character. Was the text decoded with the wrong encoding?"
            )
        return packed

    @classmethod
    def in_pieces(cls, rows: Iterable[Sequence[str]]) -> Iterator["Vocabulary"]:
        """Pack the rows' strings in order, a few at a time, so that the work stays in the cache."""
        piece: list[str] = []
        for row in rows:
            is_long = len(row) > _PIECE // 4
            if piece and (is_long or len(piece) > _PIECE):
                yield cls.of(piece)
                piece = []
            if is_long:
                yield from (cls.of(row[at : at + _PIECE]) for at in range(0, len(row), _PIECE))
            else:
                piece += row
        if piece:
            yield cls.of(piece)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def spans(self) -> tuple[Codes, Ints, Ints]:
        """The arguments of ``Interner.add``."""
        return self.codes, self.bounds[:-1], self.bounds[1:] - 1

    @cached_property
    def strings(self) -> list[str]:
        return from_codes(self.codes).split(END)[:-1]

    @cached_property
    def lengths(self) -> Ids:
        return (self.bounds[1:] - self.bounds[:-1] - 1).astype(np.int32)

    @cached_property
    def kinds(self) -> Bytes:
        """Each string's ``Kind``."""
        kinds = np.full(len(self), Kind.WORD, np.uint8)
        others = np.flatnonzero(~np.strings.isalpha(self.codes[self.bounds[:-1]].view("U1")))
        kinds[others] = list(map(kind_of, self.take(others)))
        return kinds

    def take(self, ids: NDArray[np.integer]) -> list[str]:
        """The strings with these ids."""
        if len(ids) < len(self) and len(self) > _FEW:
            return from_codes(self.spell(ids)).split(END)[:-1]
        taken: list[str] = np.array(self.strings, object)[ids].tolist()
        return taken

    def spell(self, ids: NDArray[np.integer]) -> Codes:
        """The code points of the strings with these ids, each followed by a zero."""
        starts = self.bounds[ids]
        return self.codes[span_positions(starts, self.bounds[ids + 1] - starts)]

    def ids_of(self, strings: Iterable[str]) -> Ids:
        """Each string's id, or -1."""
        return self.places_of(Vocabulary.of(list(strings)))

    def places_of(self, others: "Vocabulary") -> Ids:
        """Likewise, of packed strings."""
        return self._index.add(*others.spans, insert=False)

    def distinct(self) -> tuple["Vocabulary", Ids]:
        """The vocabulary without repeats, and where each of these strings is in it."""
        interner = Interner(len(self), len(self.codes))
        ids = interner.add(*self.spans)
        return Vocabulary(*interner.packed), ids

    @cached_property
    def _index(self) -> Interner:
        interner = Interner(len(self), len(self.codes))
        interner.add(*self.spans)
        return interner
