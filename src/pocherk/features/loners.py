"""Authors who alone have a genre, a subject or an artefact, found without fitting a model."""

from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Floats, Ints, span_positions
from pocherk.core.corpus import RunningText
from pocherk.features.windows import spaced_windows

_WINDOW, _MOST_WINDOWS, _COMMON = 500, 12, 200
# With fewer, there is no telling how far apart authors usually lie.
_FEWEST_AUTHORS, _FEWEST_TOKENS = 4, 1000
# In squared distance: so many times farther from the nearest author than the others are.
_FARTHER = 2.5
# An author's own token is this common in this share of their books, and so much rarer elsewhere.
_LEAST_RATE, _MOST_BOOKS, _KEYNESS = 0.0005, 0.75, 30
# Every author has a few such, so a loner has this share, and so many times the usual one.
_OWN_SHARE, _TIMES_USUAL, _SHOWN = 0.004, 4, 6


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
    texts, size = running.spelled, len(running.forms)
    windows = np.clip(-(-texts.lengths // _WINDOW), 1, _MOST_WINDOWS)
    sample, rows = spaced_windows(texts, windows, _WINDOW)
    forms = running.form_of[sample.ids[span_positions(sample.starts, sample.lengths)]]
    books = np.repeat(book_of_text[rows], sample.lengths)
    cells, counts = np.unique(books * size + forms, return_counts=True)
    book_of_cell, forms = np.divmod(cells, size)
    author_of_book = author_of_text[np.unique(book_of_text, return_index=True)[1]]
    is_common = counts >= _LEAST_RATE * np.bincount(books)[book_of_cell]
    keys, key_of = np.unique(author_of_book[book_of_cell] * size + forms, return_inverse=True)
    authors, forms = np.divmod(keys, size)
    counts, held = np.bincount(key_of, counts), np.bincount(key_of, is_common)
    lengths = np.bincount(authors, counts)
    rates, totals = counts / lengths[authors], np.bincount(forms, counts, size)
    elsewhere = (totals[forms] - counts + 0.5) / (lengths.sum() - lengths[authors])
    is_own = (held >= np.maximum(_MOST_BOOKS * np.bincount(author_of_book), 2)[authors]) & (
        rates > _KEYNESS * elsewhere
    )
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
