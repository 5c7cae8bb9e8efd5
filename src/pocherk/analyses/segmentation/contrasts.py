"""How unlike two stretches of one book are, by the book's own common features."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pocherk.analyses.segmentation.book import Book
from pocherk.analyses.segmentation.change_points import accumulated, running_sums
from pocherk.core.arrays import Floats, Ints
from pocherk.core.corpus import RunningText
from pocherk.core.parallel import one_blas_thread
from pocherk.core.stream import Stream
from pocherk.features.style.chance import Vectors
from pocherk.features.style.counting import StyleCounter
from pocherk.features.style.patterns import KEY_BOUNDS
from pocherk.features.style.scope import EVERYTHING, Scope
from pocherk.features.style.selection import Style, choose_style
from pocherk.features.windows import equal_parts

# In words.
_SHORTEST_BLOCK, _LONGEST_BLOCK, _BLOCKS_IN_A_BOOK = 20, 240, 80
# For words, letter runs and pairs of words: the least count in a mean block, and the kind's weight.
_LEAST_IN_A_BLOCK, _WEIGHTS = np.array([0.06, 0.15, 0.06]), np.array([3, 2, 1])
# A feature's weight falls as this power of its variance over its mean.
_BURSTS = 1.5
# Dialogue, tense and person come and go within this many blocks. So many directions are dropped.
_SCENE, _DIRECTIONS, _BLOCKS_PER_DIRECTION, _MOST_STEPS = 3, 20, 5, 300
# Where the means of so many blocks differ most within so many, the style itself may change.
_LASTING, _APART = 16, 12
# Beyond so many blocks a side, one author's novels drift as this power of the length.
_STEADY, _DRIFT = 40, 0.25
# A capitalised word that is missing from some of these parts of the book is a name.
_PARTS = 8
# To place a change: the features' least rate and count, and the pieces that the flanks are cut in.
_LEAST_RATE, _LEAST_COUNT = 1 / 5000, 4
_MOST_PIECES, _PIECES_IN_A_RUN, _RUNS, _RIDGE = 200, 4, 4, 0.1
_AT_ONCE, _CELLS_AT_ONCE = 64, 1 << 23


@dataclass(frozen=True, eq=False)
class Contrasts:
    """Blocks are described by their words alone, so no change of typography makes a contrast."""

    book: Book
    scope: Scope = EVERYTHING

    @cached_property
    def bounds(self) -> Ints:
        """Of the blocks, in tokens."""
        return np.append(0, np.append(self.book.word_positions, len(self.book))[self._blocks.stops])

    @property
    def blocks(self) -> int:
        return len(self._blocks)

    @property
    def features(self) -> int:
        return self._sums.shape[1]

    def between(self, a: tuple[Ints, Ints], b: tuple[Ints, Ints]) -> Floats:
        """For pairs of spans of blocks: the squared distance of their means, over its usual size.

        It is Ward's criterion, and about 1 for blocks in a random order.
        """
        sizes = [last - first for first, last in (a, b)]
        weight = 1 / (1 / sizes[0] + 1 / sizes[1])
        drift = np.maximum(2 * weight / _STEADY, 1) ** _DRIFT
        return _squared_shifts(self._sums, a, b) * weight / drift

    def leaning(self, change: int, sentences: Stream, sides: Ints) -> Floats:
        """A discriminant learnt on the flanks. A flank's sentence is weighed without its run."""
        counts, lengths = self._sentence_counter.counts(sentences), sentences.lengths
        size = max(len(self.book) // (2 * self.blocks), lengths.sum() // _MOST_PIECES, 1)
        pieces = sentences.starts // size
        runs = np.where(sides == 0, -1, pieces // _PIECES_IN_A_RUN % _RUNS)
        firsts = np.flatnonzero(np.diff(pieces, prepend=-1) | np.diff(sides, prepend=0))
        rates = (counts.sum(axis=0) + 0.5) / lengths.sum()
        tokens = np.add.reduceat(lengths, firsts)[:, None]
        excess = (np.add.reduceat(counts, firsts) - tokens * rates) / np.sqrt(rates)
        leanings = np.empty(len(sides))
        with one_blas_thread():
            for run in np.unique(runs):
                flanks = [(sides == side)[firsts] & (runs != run)[firsts] for side in (-1, 1)]
                weights = _discriminant([(excess[it], tokens[it]) for it in flanks])
                weights /= np.sqrt(rates)
                own = runs == run
                leanings[own] = counts[own] @ weights - lengths[own] * (rates @ weights)
        return leanings

    @cached_property
    def _blocks(self) -> Stream:
        words = self._words
        size = np.clip(len(words.ids) / _BLOCKS_IN_A_BOOK, _SHORTEST_BLOCK, _LONGEST_BLOCK)
        return equal_parts(words, np.array([max(round(len(words.ids) / size), 1)]))[0]

    @cached_property
    def _words(self) -> Stream:
        """Each in the book's commonest spelling of it, so that letter case tells nothing."""
        running, tokens = self.book.running, self.book.spans(np.array([0, len(self.book)]))
        rising = np.argsort(np.bincount(tokens.ids, minlength=len(running.form_of)), kind="stable")
        commonest = np.zeros(len(running.forms), np.int64)
        np.maximum.at(commonest, running.form_of[rising], np.arange(len(rising)))
        spelling = np.where(running.is_word, rising[commonest[running.form_of]], -1)
        return tokens.recode(spelling.astype(np.int32), tokens.vocabulary)

    @cached_property
    def _sums(self) -> Floats:
        """Running sums of the blocks as points on the unit sphere.

        A long book's table is large, so it is changed in place. An empty block leads it.
        """
        running, block = self.book.running, self._blocks.lengths.mean()
        style = _own_style(running, self._words, self.scope)
        word, gram, pair = _LEAST_IN_A_BLOCK / block
        style = _common(style, word, gram, pair, KEY_BOUNDS[1])
        kinds = np.repeat([0, 1, 2], [len(style.words), len(style.grams), len(style.patterns)])
        edges = np.append([0, 0], self._blocks.stops)
        blocks = replace(self._blocks, starts=edges[:-1], stops=edges[1:])
        table = StyleCounter(style, running).counts(blocks)
        z = _scores(table[1:], kinds)
        # On a busy machine, LAPACK's threads wait for each other for seconds.
        with one_blas_thread():
            directions = _passing_directions(z)
            for rows in np.array_split(z, len(z) // _AT_ONCE + 1):
                rows -= rows @ directions.T @ directions
                rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1)
        return accumulated(table[:, : z.shape[1]])  # type: ignore[arg-type]

    @cached_property
    def _sentence_counter(self) -> StyleCounter:
        """With the punctuation, which may place a change though it can never show one."""
        book = self.book
        style = _own_style(book.running, book.spans(np.array([0, len(book)])), self.scope)
        least = max(_LEAST_RATE, _LEAST_COUNT / len(book))
        gram = np.inf if len(style) > len(style.grams) else least
        return StyleCounter(_common(style, least, gram, least, KEY_BOUNDS[-1]), book.running)


def _squared_shifts(sums: Floats, a: tuple[Ints, Ints], b: tuple[Ints, Ints]) -> Floats:
    """Between the means of pairs of spans, from running sums; a few at a time, to spare memory."""
    edges, squares = np.array(np.broadcast_arrays(*a, *b)), []
    for batch in np.array_split(edges, edges.shape[1] // _AT_ONCE + 1, axis=1):
        one, other = (
            (sums[last] - sums[first]) / (last - first)[:, None].astype(sums.dtype)
            for first, last in (batch[:2], batch[2:])
        )
        one -= other
        squares.append(np.einsum("ij,ij->i", one, one))
    return np.concatenate(squares)


def _discriminant(sides: list[tuple[Floats, Ints]]) -> Floats:
    """Fisher's, with a ridge, from the counts and lengths of the pieces on each of two sides.

    It discounts what varies within a side, such as dialogue. There are fewer pieces than features,
    so it is solved among the pieces.
    """
    means = [counts.sum(axis=0) / max(tokens.sum(), 1) for counts, tokens in sides]
    shift = means[1] - means[0]
    residuals = np.vstack(
        [(it - n * mean) / np.sqrt(n) for (it, n), mean in zip(sides, means, strict=True)]
    )
    products = residuals @ residuals.T
    ridge = (_RIDGE * np.trace(products) / max(len(products), 1) + 1e-9) * np.eye(len(products))
    return shift - np.linalg.solve(products + ridge, residuals @ shift) @ residuals


def _own_style(running: RunningText, tokens: Stream, scope: Scope) -> Style:
    parts = equal_parts(tokens, np.array([_PARTS]))[0]
    samples = [parts.select([at]) for at in range(_PARTS)]
    return choose_style(running, samples, np.arange(_PARTS), np.ones(_PARTS), scope=scope)


def _common(style: Style, word: float, gram: float, pattern: float, key_limit: int) -> Style:
    """The features of each kind that have at least that rate, and only patterns under this key."""
    rates = np.split(style.rates, np.cumsum([len(style.words), len(style.grams)]))
    # A pattern names its words by their rank, so the list is cut and never thinned.
    words = np.flatnonzero(rates[0] >= word).max(initial=0) + 1
    grams = np.flatnonzero(rates[1] >= gram)
    patterns = np.flatnonzero((rates[2] >= pattern) & (style.patterns < key_limit))
    return replace(
        style,
        words=style.words[:words],
        lexicon=style.lexicon if style.spells_rare_words else style.common,
        grams=[style.grams[at] for at in grams],
        patterns=style.patterns[patterns],
        rates=np.concatenate([rates[0][:words], rates[1][grams], rates[2][patterns]]),
    )


def _scores(counts: Vectors, kinds: Ints) -> Floats:
    """Z-scores of the roots, each kind with its weight as its total variance.

    They overwrite the first columns of ``counts``. What comes in bursts is mostly subject.
    """
    means = counts.mean(axis=0, dtype=float)
    kept = np.flatnonzero(means >= _LEAST_IN_A_BLOCK[kinds])
    for rows in np.array_split(counts, len(counts) // _AT_ONCE + 1):
        rows[:, : len(kept)] = rows.take(kept, axis=1)
    z, means, kinds = counts[:, : len(kept)], means[kept], kinds[kept]
    burstiness = np.maximum(np.einsum("ij,ij->j", z, z, dtype=float) / len(z) / means - means, 1)
    centres = np.sqrt(z, out=z).mean(axis=0, dtype=float)
    variances = np.maximum(means - centres**2, 0)
    scales = np.maximum(np.sqrt(variances), 0.1) * burstiness**_BURSTS
    totals = np.bincount(kinds, variances / scales**2, len(_WEIGHTS))
    z -= centres.astype(z.dtype)
    z *= (np.sqrt(_WEIGHTS / np.maximum(totals, 1))[kinds] / scales).astype(z.dtype)
    return z  # type: ignore[return-value]


def _passing_directions(z: Floats) -> Floats:
    """Those in which blocks a scene apart differ most, as orthogonal rows of length 1."""
    steps = _steps_within_styles(z)
    count = min(len(z) // _BLOCKS_PER_DIRECTION, _DIRECTIONS, z.shape[1] // 10)
    directions = np.linalg.eigh(steps @ steps.T)[1].T[::-1][:count] @ steps
    return directions / np.maximum(np.linalg.norm(directions, axis=1, keepdims=True), 1e-3)


def _steps_within_styles(z: Floats) -> Floats:
    """The differences between blocks a scene apart, but for those across a lasting shift.

    Hands that take turns would otherwise be dropped along with the dialogue.
    """
    places = np.arange(1, len(z))
    before, after = np.minimum(places, _LASTING), np.minimum(len(z) - places, _LASTING)
    spans = (places, places + after), (places - before, places)
    columns = np.array_split(z, z.size // _CELLS_AT_ONCE + 1, axis=1)
    sizes = np.sum([_squared_shifts(running_sums(part), *spans) for part in columns], axis=0)
    sizes /= 1 / before + 1 / after
    is_peak = sizes == sliding_window_view(np.pad(sizes, _APART), 2 * _APART + 1).max(axis=1)
    crosses = sliding_window_view(np.pad(is_peak, 1), _SCENE + 2).any(axis=1)
    firsts = np.flatnonzero(~crosses)
    firsts = firsts[:: len(firsts) // _MOST_STEPS + 1]
    return z[firsts + _SCENE] - z[firsts]
