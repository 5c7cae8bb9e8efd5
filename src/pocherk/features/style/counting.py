"""Counting the features of a style in any spans of one corpus's tokens."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import sqrt

import numpy as np

from pocherk.core.arrays import Flags, Ids, Ints, batches_of, bounds_of, span_positions
from pocherk.core.corpus import RunningText
from pocherk.core.kernel import Kernel
from pocherk.core.memory import release
from pocherk.core.parallel import parallel_map
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.style.chance import BLOCK_TOKENS, Chance, Vectors
from pocherk.features.style.patterns import KINDS, pattern_keys, pattern_starts
from pocherk.features.style.selection import Style
from pocherk.features.style.token_types import TokenTypes, gram_spans
from pocherk.features.windows import equal_parts

TOKENS_AT_ONCE = 300_000
_UNSIGNED = 0x7FFFFFFF


class Counter(ABC):
    """Spans are rows of a ``Stream`` in the vocabulary of ``running.spelled``."""

    def __init__(self, chance: Chance, running: RunningText) -> None:
        self.chance, self._size, self._word_of = chance, len(chance), running.word_of

    def words(self, spans: Stream) -> Ints:
        """How many words each span has."""
        words = np.zeros(len(spans), np.int64)

        def count(rows: slice, part: Stream) -> None:
            words[rows] = part.recode(self._word_of, part.vocabulary).lengths

        _in_batches(count, spans)
        return words

    def counts(self, spans: Stream) -> Vectors:
        """Shape (spans, features)."""
        counts = np.zeros((len(spans), self._size), np.float32)

        def count(rows: slice, part: Stream) -> None:
            self._add(part, np.arange(len(part)), counts[rows], roots=False)

        _in_batches(count, spans)
        return counts

    def vectors(self, spans: Stream, presence: Flags | None = None) -> Vectors:
        """Shape (spans, features): the root of each count in a block, less what chance gives.

        It is averaged over the span's blocks, and means the same at any length of span.
        ``presence``, if given, is filled with whether each span has each feature.
        """
        vectors = np.zeros((len(spans), self._size), np.float32)

        def count(rows: slice, part: Stream) -> None:
            blocks = np.maximum(np.rint(part.lengths / BLOCK_TOKENS), 1).astype(np.int64)
            self._add(*equal_parts(part, blocks), sums := vectors[rows], roots=True)
            if presence is not None:
                np.greater(sums, 0, out=presence[rows])
            for row, size, tokens in zip(sums, blocks.tolist(), part.lengths.tolist(), strict=True):
                expected, gain = self.chance.of_block(tokens / size)
                row /= size
                row -= expected
                row *= gain

        _in_batches(count, spans)
        return vectors

    @abstractmethod
    def occurrences(self, span: Stream, columns: list[int]) -> list[tuple[Ints, Ints]]:
        """For each feature, the first and the last token of each occurrence in this one span."""

    @abstractmethod
    def _add(self, blocks: Stream, owners: Ints, sums: Vectors, roots: bool) -> None:
        """Add each block's counts, or their roots, to its owner's row of the sums."""


def _in_batches(count: Callable[[slice, Stream], None], spans: Stream) -> None:
    def work(rows: slice) -> None:
        count(rows, spans.select(rows))
        release(spans.ids)

    if spans.lengths.sum() <= 2 * TOKENS_AT_ONCE:
        count(slice(None), spans)
        return
    list(parallel_map(work, batches_of(spans.lengths, TOKENS_AT_ONCE)))


class StyleCounter(Counter):
    def __init__(self, style: Style, running: RunningText) -> None:
        super().__init__(style.chance, running)
        self._types = style.types_in(running)
        self._bounds, self._columns = _columns_of_types(style, running, self._types)
        self._pattern_columns = style.pattern_columns
        self._first_pattern = len(style) - len(style.patterns)

    def occurrences(self, span: Stream, columns: list[int]) -> list[tuple[Ints, Ints]]:
        keys = pattern_keys(span, self._types.classes, self._types.marks)
        patterns = self._pattern_columns.take(keys)
        tokens = span.row(0)
        has_it = np.zeros(len(self._bounds), bool)
        has_it[tokens] = True
        types = np.flatnonzero(has_it)
        sizes = self._bounds[types + 1] - self._bounds[types]
        own = self._columns[span_positions(self._bounds[types], sizes)]
        owners = np.repeat(types, sizes)
        marks = np.flatnonzero(self._types.marks.take(tokens) >= 0)
        found = []
        for column in columns:
            if column >= self._first_pattern:
                lasts, kinds = np.divmod(np.flatnonzero(patterns == column), len(KINDS))
                found.append((pattern_starts(KINDS[kinds.max(initial=0)], lasts, marks), lasts))
            else:
                has_it.fill(False)
                has_it[owners[own == column]] = True
                places = np.flatnonzero(has_it.take(tokens))
                found.append((places, places))
        return found

    def _add(self, blocks: Stream, owners: Ints, sums: Vectors, roots: bool) -> None:
        keys = np.empty((blocks.lengths.sum(), 0), np.int32)
        if self._first_pattern < self._size:
            keys = pattern_keys(blocks, self._types.classes, self._types.marks)
        _add_counts(
            *(blocks.ids, blocks.starts, blocks.stops, owners, self._bounds, self._columns),
            *(keys, self._pattern_columns, roots),
            uses=np.zeros(len(self._bounds), np.int32),
            types=np.empty(len(self._bounds), np.int32),
            counts=np.zeros(self._size + 1, np.int32),
            sums=sums,
            steps=20 * len(keys) + len(blocks) * self._size // 2,
        )


def _columns_of_types(style: Style, running: RunningText, types: TokenTypes) -> tuple[Ints, Ids]:
    """The words and n-grams of type ``i`` are ``columns[bounds[i] : bounds[i + 1]]``."""
    spelled_out = np.flatnonzero(types.has_grams & bool(style.grams))
    spans, owners = gram_spans(Vocabulary(running.forms.spell(running.form_of[spelled_out])))
    grams, ranks = style.gram_index.add(*spans, insert=False), types.ranks
    if style.lexicon is not None:
        ranks = Vocabulary.of(style.words).places_of(running.forms)[running.form_of]
    listed = np.flatnonzero(ranks >= 0)
    owners = np.concatenate([listed, spelled_out[owners[grams >= 0]]])
    columns = np.concatenate([ranks[listed], grams[grams >= 0] + len(style.words)])
    sizes = np.bincount(owners, minlength=len(types.ranks))
    return bounds_of(sizes), columns[np.argsort(owners, kind="stable")]


@Kernel
def _add_counts(
    ids: Ids,
    starts: Ints,
    stops: Ints,
    owners: Ints,
    bounds: Ints,
    columns: Ids,
    keys: Ids,
    pattern_columns: Ids,
    roots: bool,
    uses: Ids,
    types: Ids,
    counts: Ids,
    sums: Vectors,
) -> None:
    # Indices are masked so that Numba need not allow for negative ones.
    token = 0
    for block in range(len(starts)):
        distinct, owner = 0, owners[block]
        for at in range(starts[block], stops[block]):
            own = ids[at] & _UNSIGNED
            types[distinct] = own
            distinct += uses[own] == 0
            uses[own] += 1
            for kind in range(keys.shape[1]):
                counts[pattern_columns[keys[token, kind] & _UNSIGNED] & _UNSIGNED] += 1
            token += 1
        # A word is spelled out once, however often the block has it.
        for place in range(distinct):
            own = types[place] & _UNSIGNED
            times, uses[own] = uses[own], 0
            for entry in range(bounds[own], bounds[own + 1]):
                counts[columns[entry & _UNSIGNED] & _UNSIGNED] += times
        for column in range(sums.shape[1]):
            if counts[column]:
                sums[owner, column] += sqrt(counts[column]) if roots else counts[column]
                counts[column] = 0
