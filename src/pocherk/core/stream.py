"""Texts as rows of integers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pocherk.core.arrays import Ids, Ints, bounds_of
from pocherk.core.kernel import Kernel
from pocherk.core.memory import Spool, release
from pocherk.core.parallel import in_background
from pocherk.core.vocabulary import Interner, Vocabulary

BLOCK_IDS = 1 << 21
_WORTH_A_THREAD = 1 << 18

Rows = Sequence[int] | NDArray[np.integer] | slice


@dataclass(frozen=True, eq=False)
class Stream:
    """Row ``i`` is ``ids[starts[i] : stops[i]]``.

    Rows may overlap or leave gaps, so a subset, a window or a sample shares its parent's ids.
    """

    ids: Ids
    starts: Ints
    stops: Ints
    vocabulary: Vocabulary

    @classmethod
    def end_to_end(cls, ids: Ids, lengths: Ints | list[int], vocabulary: Vocabulary) -> "Stream":
        bounds = bounds_of(lengths)
        return cls(ids, bounds[:-1], bounds[1:], vocabulary)

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]]) -> "Stream":
        """Encode lists of strings."""
        lengths = [len(row) for row in rows]
        interner = Interner(min(sum(lengths) // 4, 1 << 17))
        pieces = Vocabulary.in_pieces(rows)
        numbered = in_background if sum(lengths) > _WORTH_A_THREAD else map
        Kernel.expect(16 * sum(lengths))
        ids = list(numbered(lambda piece: interner.add(*piece.spans), pieces))
        joined = np.concatenate([np.zeros(0, np.int32), *ids])
        return cls.end_to_end(joined, lengths, Vocabulary(*interner.packed))

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def lengths(self) -> Ints:
        return self.stops - self.starts

    def row(self, index: int | np.integer) -> Ids:
        return self.ids[self.starts[index] : self.stops[index]]

    def select(self, rows: Rows) -> "Stream":
        index = rows if isinstance(rows, slice) else np.asarray(rows, np.intp)
        return replace(self, starts=self.starts[index], stops=self.stops[index])

    @property
    def is_whole(self) -> bool:
        """Whether the rows lie end to end and hold all the ids, as they do unless selected."""
        return np.array_equal(np.append(self.starts, len(self.ids)), np.append(0, self.stops))

    def blocks(self) -> Iterator[tuple[slice, "Stream"]]:
        """Runs of rows that fit in memory, however large the mapped ids are."""
        if not len(self) or max(len(self.ids), self.lengths.sum()) <= BLOCK_IDS:
            yield slice(0, len(self)), self
            return
        ends = np.cumsum(self.lengths)
        first = 0
        while first < len(self):
            last = min(int(np.searchsorted(ends, ends[first] + BLOCK_IDS)) + 1, len(self))
            yield slice(first, last), self.select(slice(first, last))
            release(self.ids)
            first = last

    def recode(self, new_id: Ids, vocabulary: Vocabulary) -> "Stream":
        """Replace each id ``i`` by ``new_id[i]``, and leave out those that become negative."""
        spool = Spool(np.int32)
        lengths = np.empty(len(self), np.int64)
        for rows, block in self.blocks():
            kept = np.empty(block.lengths.sum() + 1, np.int32)
            size = _recode(
                *(block.ids, block.starts, block.stops, new_id),
                kept=kept,
                lengths=lengths[rows],
                steps=len(kept),
            )
            spool.append(kept[:size])
        return Stream.end_to_end(spool.finish(), lengths, vocabulary)


@Kernel
def _recode(ids: Ids, starts: Ints, stops: Ints, new_id: Ids, kept: Ids, lengths: Ints) -> int:
    size = 0
    for row in range(len(starts)):
        before = size
        for at in range(starts[row], stops[row]):
            value = new_id[ids[at]]
            kept[size] = value
            size += value >= 0
        lengths[row] = size - before
    return size


class StreamBuilder:
    """Joins streams that each have their own vocabulary, holding one at a time."""

    def __init__(self) -> None:
        self._interner = Interner()
        self._ids = Spool(np.int32)
        self._lengths: list[Ints] = [np.zeros(0, np.int64)]
        self._last: tuple[Vocabulary, Ids] | None = None

    def append(self, part: Stream) -> None:
        if self._last is None or self._last[0] is not part.vocabulary:
            self._last = part.vocabulary, self._interner.add(*part.vocabulary.spans)
        for _, block in part.blocks():
            self._ids.append(block.recode(self._last[1], part.vocabulary).ids)
        self._lengths.append(part.lengths)

    def finish(self) -> Stream:
        vocabulary = Vocabulary(*self._interner.packed)
        return Stream.end_to_end(self._ids.finish(), np.concatenate(self._lengths), vocabulary)


def join_streams(parts: Iterable[Stream]) -> Stream:
    """All the rows in one vocabulary. Views of one stream are joined without a copy."""
    views: list[Stream] = []
    rest = iter(parts)
    for part in rest:
        views.append(part)
        if part.ids is not views[0].ids:
            break
    else:
        starts, stops = zip(*((view.starts, view.stops) for view in views), strict=True)
        return replace(views[0], starts=np.concatenate(starts), stops=np.concatenate(stops))
    builder = StreamBuilder()
    for group in (views, rest):
        for part in group:
            builder.append(part)
    return builder.finish()
