"""Counting the features of a style in any spans of one corpus's tokens."""

from abc import ABC, abstractmethod
from math import sqrt

import numpy as np

from pocherk.core.arrays import Flags, Ids, Ints, bounds_of, span_positions
from pocherk.core.corpus import RunningText
from pocherk.core.kernel import Kernel
from pocherk.core.parallel import parallel_map
from pocherk.core.stream import BLOCK_IDS, Stream
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.style.chance import BLOCK_TOKENS, Chance, Vectors
from pocherk.features.style.patterns import KINDS, NO_PATTERN, pattern_keys, pattern_starts
from pocherk.features.style.selection import Style
from pocherk.features.style.token_types import TokenTypes, gram_spans
from pocherk.features.windows import equal_parts


class Counter(ABC):
    """Spans are rows of a ``Stream`` in the vocabulary of ``running.spelled``."""

    def __init__(self, chance: Chance, running: RunningText) -> None:
        self.chance, self._size, self._word_of = chance, len(chance), running.word_of

    def words(self, spans: Stream) -> Ints:
        """How many words each span has."""
        return spans.recode(self._word_of, spans.vocabulary).lengths

    def counts(self, spans: Stream) -> Vectors:
        """Shape (spans, features)."""
        return self._sums(spans, np.ones(len(spans), np.int64), roots=False)

    def vectors(self, spans: Stream, presence: Flags | None = None) -> Vectors:
        """Shape (spans, features): the root of each count in a block, less what chance gives.

        It is averaged over the span's blocks, and means the same at any length of span.
        ``presence``, if given, is filled with whether each span has each feature.
        """
        blocks = np.maximum(np.rint(spans.lengths / BLOCK_TOKENS), 1).astype(np.int64)
        sums = self._sums(spans, blocks, roots=True)
        if presence is not None:
            np.greater(sums, 0, out=presence)
        for row, count, tokens in zip(sums, blocks.tolist(), spans.lengths.tolist(), strict=True):
            expected, gain = self.chance.of_block(tokens / count)
            row /= count
            row -= expected
            row *= gain
        return sums

    @abstractmethod
    def occurrences(self, span: Stream, columns: list[int]) -> list[tuple[Ints, Ints]]:
        """For each feature, the first and the last token of each occurrence in this one span."""

    @abstractmethod
    def _sums(self, spans: Stream, blocks: Ints, roots: bool) -> Vectors:
        """Of the counts, or their roots, over so many equal blocks of each span."""


class StyleCounter(Counter):
    def __init__(self, style: Style, running: RunningText) -> None:
        super().__init__(style.chance, running)
        self._types = style.types_in(running)
        self._bounds, self._columns = _columns_of_types(style, running, self._types)
        self._pattern_columns = np.full(NO_PATTERN + 1, -1, np.int32)
        self._first_pattern = len(style) - len(style.patterns)
        self._pattern_columns[style.patterns] = np.arange(self._first_pattern, len(style))

    def occurrences(self, span: Stream, columns: list[int]) -> list[tuple[Ints, Ints]]:
        patterns = self._pattern_columns[pattern_keys(span, self._types.classes, self._types.marks)]
        tokens = span.row(0)
        types, token_types = np.unique(tokens, return_inverse=True)
        sizes = self._bounds[types + 1] - self._bounds[types]
        own = self._columns[span_positions(self._bounds[types], sizes)]
        owners = np.repeat(np.arange(len(types)), sizes)
        marks = np.flatnonzero(self._types.marks[tokens] >= 0)
        found = []
        for column in columns:
            if column >= self._first_pattern:
                lasts, kinds = np.divmod(np.flatnonzero(patterns == column), len(KINDS))
                found.append((pattern_starts(KINDS[kinds.max(initial=0)], lasts, marks), lasts))
            else:
                has_it = np.bincount(owners[own == column], minlength=len(types))
                places = np.flatnonzero(has_it[token_types])
                found.append((places, places))
        return found

    def _sums(self, spans: Stream, blocks: Ints, roots: bool) -> Vectors:
        sums = np.zeros((len(spans), self._size), np.float32)

        def add(block: tuple[slice, Stream]) -> None:
            rows, part = block
            cut, owners = equal_parts(part, blocks[rows])
            keys = np.empty((cut.lengths.sum(), 0), np.int32)
            if self._first_pattern < self._size:
                keys = pattern_keys(cut, self._types.classes, self._types.marks)
            _add_counts(
                *(cut.ids, cut.starts, cut.stops, owners, self._bounds, self._columns),
                *(keys, self._pattern_columns, roots),
                uses=np.zeros(len(self._bounds), np.int32),
                types=np.empty(len(self._bounds), np.int32),
                counts=np.zeros(self._size, np.int32),
                seen=np.empty(self._size + 1, np.int32),
                sums=sums[rows],
                steps=25 * len(keys),
            )

        is_large = spans.lengths.sum() > BLOCK_IDS
        list((parallel_map if is_large else map)(add, spans.blocks()))
        return sums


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
    seen: Ids,
    sums: Vectors,
) -> None:
    token = 0
    for block in range(len(starts)):
        found, distinct = 0, 0
        for at in range(starts[block], stops[block]):
            types[distinct] = ids[at]
            distinct += uses[ids[at]] == 0
            uses[ids[at]] += 1
            for kind in range(keys.shape[1]):
                column = pattern_columns[keys[token, kind]]
                if column >= 0:
                    seen[found] = column
                    found += counts[column] == 0
                    counts[column] += 1
            token += 1
        # A word is spelled out once, however often the block has it.
        for place in range(distinct):
            own = types[place]
            times, uses[own] = uses[own], 0
            for entry in range(bounds[own], bounds[own + 1]):
                column = columns[entry]
                seen[found] = column
                found += counts[column] == 0
                counts[column] += times
        for entry in range(found):
            column = seen[entry]
            sums[owners[block], column] += sqrt(counts[column]) if roots else counts[column]
            counts[column] = 0
