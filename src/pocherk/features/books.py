"""What an author's works may share besides a hand, found without fitting a model.

Pieces of one book share its names and rare words. A loner is an author who alone has a genre, a
subject or an artefact.
"""

from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Floats, Ids, Ints, span_positions
from pocherk.core.corpus import RunningText
from pocherk.core.stream import Stream
from pocherk.features.inspection import linked_groups
from pocherk.features.windows import spaced_windows

_KEYWORD_WINDOW, _LONER_WINDOW, _MOST_WINDOWS = 1000, 500, 12
# A keyword recurs in a text, and is this many times commoner there than in other authors.
_LEAST_COUNT, _LEAST_RATE, _KEYNESS = 3, 0.001, 30
# A shorter word that one author alone uses is likelier a habit.
_SHORTEST = 4
# Two pieces of a book share so many keywords, at such a rate, and such a share of all they have.
_FEWEST_SHARED, _LEAST_SHARED_RATE, _LEAST_SHARE = 2, 0.003, 0.15
_NEIGHBOURS = 12
_FEWEST_PIECES, _MOST_OF_THEM = 3, 2 / 3

_COMMON = 200
# With fewer, there is no telling how far apart authors usually lie.
_FEWEST_AUTHORS, _FEWEST_TOKENS = 4, 1000
# In squared distance: so many times farther from the nearest author than the others are.
_FARTHER = 2.5
# An author's own token is this common in this share of their books, and rare elsewhere.
_OWN_RATE, _MOST_BOOKS = 0.0005, 0.75
# Every author has a few such, so a loner has this share, and so many times the usual one.
_OWN_SHARE, _TIMES_USUAL, _SHOWN = 0.004, 4, 6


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
    overlap = np.bincount(pair_of, np.concatenate(overlaps))
    masses = np.bincount(works, rates, size)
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
    ids, work_of_token = _sample(words, work_of_text, _KEYWORD_WINDOW)
    size, is_long = len(words.vocabulary), (words.vocabulary.lengths >= _SHORTEST)[ids]
    cells, counts = np.unique((work_of_token * size + ids)[is_long], return_counts=True)
    works, types = np.divmod(cells, size)
    keys = author_of_work[works] * size + types
    key_of = np.unique(keys, return_inverse=True)[1]
    elsewhere = np.bincount(types, counts)[types] - np.bincount(key_of, counts)[key_of]
    lengths = np.bincount(work_of_token, minlength=len(author_of_work))
    others = len(ids) - np.bincount(author_of_work, lengths)[author_of_work[works]]
    rates = counts / lengths[works]
    recurs = (counts >= _LEAST_COUNT) & (rates > _LEAST_RATE)
    chosen = np.flatnonzero(recurs & (rates * others > _KEYNESS * (elsewhere + 0.5)))
    chosen = chosen[np.argsort(keys[chosen], kind="stable")]
    return keys[chosen], works[chosen], rates[chosen]


def _sample(texts: Stream, group_of_text: Ints, window: int) -> tuple[Ids, Ints]:
    """The tokens of evenly spaced windows of every text, and the group of each token."""
    counts = np.clip(-(-texts.lengths // window), 1, _MOST_WINDOWS)
    sample, rows = spaced_windows(texts, counts, window)
    ids = sample.ids[span_positions(sample.starts, sample.lengths)]
    return ids, np.repeat(group_of_text[rows], sample.lengths)


class Loner(NamedTuple):
    author: int
    farther: float
    """How many times farther they lie from the nearest author than the others typically do."""
    own_share: float
    """Of their tokens, those that recur in their books and that others hardly have."""
    tokens: list[str]
    """Those that most set them apart."""


def loners(running: RunningText, author_of_text: Ints, book_of_text: Ints) -> list[Loner]:
    """Authors and books are numbered from 0."""
    if author_of_text.max() + 1 < _FEWEST_AUTHORS:
        return []
    size, (ids, books) = len(running.forms), _sample(running.spelled, book_of_text, _LONER_WINDOW)
    cells, counts = np.unique(books * size + running.form_of[ids], return_counts=True)
    book_of_cell, forms = np.divmod(cells, size)
    author_of_book = author_of_text[np.unique(book_of_text, return_index=True)[1]]
    is_common = counts >= _OWN_RATE * np.bincount(books)[book_of_cell]
    keys, key_of = np.unique(author_of_book[book_of_cell] * size + forms, return_inverse=True)
    authors, forms = np.divmod(keys, size)
    counts, held = np.bincount(key_of, counts), np.bincount(key_of, is_common)
    lengths = np.bincount(authors, counts)
    rates, totals = counts / lengths[authors], np.bincount(forms, counts, size)
    elsewhere = (totals[forms] - counts + 0.5) / (lengths.sum() - lengths[authors])
    recurs = held >= np.maximum(_MOST_BOOKS * np.bincount(author_of_book), 2)[authors]
    is_own = recurs & (rates > _KEYNESS * elsewhere)
    own_shares = np.bincount(authors, rates * is_own)
    farther = _farther(authors, forms.astype(np.int64), rates, lengths.astype(float))
    least = max(_OWN_SHARE, _TIMES_USUAL * float(np.median(own_shares)))
    is_lone = (farther > _FARTHER) | (own_shares > least)
    excess = rates * np.log(rates / elsewhere)
    found = []
    for author in np.flatnonzero(is_lone & (lengths >= _FEWEST_TOKENS)).tolist():
        merit = excess * (authors == author) * (is_own | (farther[author] > _FARTHER))
        best = np.argsort(-merit, kind="stable")[:_SHOWN]
        tokens = running.forms.take(forms[best[merit[best] > 0]])
        found.append(Loner(author, float(farther[author]), float(own_shares[author]), tokens))
    return found


def _farther(authors: Ints, forms: Ints, rates: Floats, lengths: Floats) -> Floats:
    """By the roots of the commonest tokens' rates, which show a genre before an author."""
    common = np.argsort(-np.bincount(forms, rates), kind="stable")[:_COMMON]
    column_of = np.full(forms.max() + 1, len(common))
    column_of[common] = np.arange(len(common))
    points = np.zeros((len(lengths), len(common) + 1))
    points[authors, column_of[forms]] = np.sqrt(rates)
    points = points[:, :-1]
    # The root of a rate among N tokens has the variance 1/4N by chance alone.
    norms, chance = (points**2).sum(axis=1), len(common) / 4 / lengths
    squares = norms[:, None] + norms - 2 * points @ points.T
    np.fill_diagonal(squares, np.inf)
    nearest = squares.min(axis=1)
    usual = np.median(nearest)
    return np.asarray((nearest - np.maximum(chance - np.median(chance), 0)) / max(usual, 1e-12))
