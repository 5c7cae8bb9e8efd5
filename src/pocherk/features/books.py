"""Works of one author that are pieces of one book: they share its names and rare words."""

import numpy as np

from pocherk.core.arrays import Floats, Ints, span_positions
from pocherk.core.stream import Stream
from pocherk.features.inspection import linked_groups
from pocherk.features.windows import spaced_windows

_WINDOW, _MOST_WINDOWS = 1000, 12
# A keyword recurs in a text, and is this many times commoner there than in other authors.
_LEAST_COUNT, _LEAST_RATE, _KEYNESS = 3, 0.001, 30
# A shorter word that one author alone uses is likelier a habit.
_SHORTEST = 4
# Two pieces of a book share so many keywords, at such a rate, and such a share of all they have.
_FEWEST_SHARED, _LEAST_SHARED_RATE, _LEAST_SHARE = 2, 0.003, 0.15
_NEIGHBOURS = 12
_FEWEST_PIECES, _MOST_OF_THEM = 3, 2 / 3


def books_of(words: Stream, work_of_text: Ints, author_of_work: Ints) -> Ints:
    """For each work, the first work of its book."""
    size = len(author_of_work)
    keys, works, rates = _keywords(words, work_of_text, author_of_work)
    pairs, overlaps = [np.zeros(0, np.int64)], [np.zeros(0)]
    for step in range(1, _NEIGHBOURS + 1):
        at = np.flatnonzero(keys[step:] == keys[:-step])
        pairs.append(works[at] * size + works[at + step])
        overlaps.append(np.sqrt(rates[at] * rates[at + step]))
    distinct, pair_of, shared = np.unique(np.concatenate(pairs), False, True, True)
    overlap, masses = (
        np.bincount(pair_of, np.concatenate(overlaps)),
        np.bincount(works, rates, size),
    )
    first, second = np.divmod(distinct, size)
    least = np.maximum(_LEAST_SHARED_RATE, _LEAST_SHARE * np.sqrt(masses[first] * masses[second]))
    is_linked = (shared >= _FEWEST_SHARED) & (overlap >= least)
    merged = linked_groups(zip(first[is_linked].tolist(), second[is_linked].tolist(), strict=True))
    books = np.array([merged.get(work, work) for work in range(size)], np.int64)
    # Where most of an author's works are one book, the rest are likelier its quieter chapters.
    pieces = np.bincount(books, minlength=size)
    is_most = pieces >= _MOST_OF_THEM * np.bincount(author_of_work)[author_of_work]
    for book in np.flatnonzero(is_most & (pieces >= _FEWEST_PIECES)):
        books[author_of_work == author_of_work[book]] = book
    _, firsts, book_of = np.unique(books, return_index=True, return_inverse=True)
    return firsts[book_of]


def _keywords(words: Stream, work_of_text: Ints, author_of_work: Ints) -> tuple[Ints, Ints, Floats]:
    """Each keyword as a number for the word and its author, in order; its work; its rate there."""
    windows = np.clip(-(-words.lengths // _WINDOW), 1, _MOST_WINDOWS)
    sample, texts = spaced_windows(words, windows, _WINDOW)
    ids, size = sample.ids[span_positions(sample.starts, sample.lengths)], len(words.vocabulary)
    work_of_token = np.repeat(work_of_text[texts], sample.lengths)
    cells, counts = np.unique(work_of_token * size + ids, return_counts=True)
    works, types = np.divmod(cells, size)
    keys = author_of_work[works] * size + types
    key_of = np.unique(keys, return_inverse=True)[1]
    elsewhere = np.bincount(types, counts)[types] - np.bincount(key_of, counts)[key_of]
    lengths = np.bincount(work_of_token, minlength=len(author_of_work))
    others = len(ids) - np.bincount(author_of_work, lengths)[author_of_work[works]]
    rates = counts / lengths[works]
    is_key = (
        (counts >= _LEAST_COUNT)
        & (rates > _LEAST_RATE)
        & (words.vocabulary.lengths[types] >= _SHORTEST)
    )
    chosen = np.flatnonzero(is_key & (rates * others > _KEYNESS * (elsewhere + 0.5)))
    chosen = chosen[np.argsort(keys[chosen], kind="stable")]
    return keys[chosen], works[chosen], rates[chosen]
