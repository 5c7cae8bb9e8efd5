"""Frequency tables, and the scalings that turn them into coordinates for a distance.

Each scaling takes the rows to scale, and the rows that its statistics come from.
"""

from collections.abc import Callable, Sequence
from itertools import compress

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.corpus import Corpus, Countable, FrequencyTable
from pocherk.core.errors import PocherkError, counted, listed, warn
from pocherk.core.message import Message
from pocherk.core.settings import Settings
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.counts import count_matrix, tally
from pocherk.features.selection import DefaultCount, Selection, spelled_as
from pocherk.features.unlike_spelling import table_orthographies

_NOISE = 1e-13


def frequencies(source: Countable, selection: Selection) -> FrequencyTable:
    """The relative frequencies of the selected units, in rank order."""
    vocabulary = _vocabulary(source)
    units = select_units(source, selection, vocabulary)
    words, asked = tuple(vocabulary.take(units)), selection.n_mfw or 0
    is_short = len(words) < asked and not isinstance(asked, DefaultCount)
    if is_short and isinstance(source, FrequencyTable):
        warn(Message("warning.short_table", words=len(words), asked=int(asked)))
    return FrequencyTable(source.entries, words, _shares(source, units), source.settings)


def frequencies_of(source: Countable, words: Sequence[str]) -> FrequencyTable:
    """The relative frequencies of words that were chosen on other texts."""
    units = _vocabulary(source).ids_of(words).astype(np.int64)
    if isinstance(source, FrequencyTable) and (units < 0).any():
        absent = [word for word, unit in zip(words, units, strict=True) if unit < 0]
        raise PocherkError(
            f"The frequency table lacks {counted(len(absent), 'word')} of the other texts' list: "
            f"{listed(absent)}. Make both tables from one word list, or give the texts themselves."
        )
    return FrequencyTable(source.entries, tuple(words), _shares(source, units), source.settings)


def require_same_units(stored: FrequencyTable, texts: FrequencyTable) -> None:
    """A stored table does not say how its texts were read, but a mismatch shows in the counts."""
    advice = "Read the texts with the options that made it (--chars, --ngrams, --like-stylo...)."
    if 4 * texts.values.sum(axis=1).max() < stored.values.sum(axis=1).min():
        raise PocherkError(
            f"The texts hardly hold the frequency table's {listed(map(repr, stored.words), 4)}. "
            f"It is in another language, or counts other units. {advice}"
        )
    if texts.settings:
        unseen = compress(stored.words, texts.values.sum(axis=0) == 0)
        outdated = _under_no_rules(stored, texts.settings)
        is_stylo = texts.settings.like_stylo == "English.all"
        if odd := [
            word
            for word in unseen
            if spelled_as([word], texts.settings) != [word]
            or ("^" in word and not is_stylo)
            or word in outdated
        ]:
            raise PocherkError(
                f"The frequency table has {listed(map(repr, odd), 4)}, which cannot occur among "
                f"{texts.settings.reading}. {advice}"
            )


def _under_no_rules(stored: FrequencyTable, settings: Settings) -> set[str]:
    """The table's words that the rules of its language would have cut or respelled."""
    if not settings.folds_every_language or settings.unit != "words" or settings.tokenizer:
        return set()
    rules = table_orthographies(stored)
    return {word for word in stored.words for it in rules if it.changes_word(word)}


def select_units(source: Countable, selection: Selection, vocabulary: Vocabulary) -> Ints:
    """The ids of the selected units. A table keeps the order that it came in."""
    if isinstance(source, Corpus):
        total, spread, share = tally(source.units)
        scores = total if source.settings and source.settings.like_stylo else share
    else:
        spread = np.count_nonzero(source.values, axis=0)
        scores = -np.arange(len(vocabulary))
    units = selection.candidates(spread, len(source), vocabulary, source.settings)
    return selection.within_ranks(units, scores, vocabulary)


def _vocabulary(source: Countable) -> Vocabulary:
    return source.units.vocabulary if isinstance(source, Corpus) else Vocabulary.of(source.words)


def _shares(source: Countable, units: Ints) -> Floats:
    if isinstance(source, FrequencyTable):
        return source.values[:, units]
    return count_matrix(source.units, units) / source.units.lengths[:, None]


def require_variation(statistics: Floats) -> Flags:
    """Which columns vary."""
    highest, lowest = statistics.max(axis=0), statistics.min(axis=0)
    varies: Flags = highest - lowest > _NOISE * np.abs(highest)
    if not varies.any():
        raise PocherkError(
            "No word's frequency varies between the texts, so there is nothing to measure. Are "
            "they copies of one text? Otherwise count more words."
        )
    return varies


def z_scores(values: Floats, statistics: Floats) -> Floats:
    """By the sample standard deviation, as R's ``scale``. A constant column gives zeros."""
    if len(statistics) < 2:
        raise PocherkError("z-scores need at least 2 texts, not 1. Add texts.")
    varies, mean = require_variation(statistics), statistics.mean(axis=0)
    centred = values - mean
    # A text at the mean must get zeros: the cosine would make a direction of the rounding.
    centred[np.abs(centred) <= _NOISE * np.abs(mean)] = 0
    centred /= np.where(varies, statistics.std(axis=0, ddof=1), np.inf)
    centred += 0.0  # Turns -0.0 into 0.0.
    return centred


def unit_length(values: Floats) -> Floats:
    """Rows of Euclidean length 1. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("ij,ij->i", values, values))
    return values / np.where(lengths > 0, lengths, 1)[:, None]


def _rank_weighted(values: Floats, statistics: Floats) -> Floats:
    n = values.shape[1]
    return z_scores(values, statistics) * ((n - np.arange(1, n + 1) + 2) / n)


def _entropy_weighted(values: Floats, statistics: Floats) -> Floats:
    shares = (100 * statistics + 1) / (100 * statistics + 1).sum(axis=0)
    weighted: Floats = np.log(100 * values + 2) / -(shares * np.log(shares)).sum(axis=0)
    return weighted


SCALINGS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "z-scores": z_scores,
    "z-scores / n": lambda values, statistics: z_scores(values, statistics) / values.shape[1],
    "rank-weighted z-scores": _rank_weighted,
    "unit z-vectors / n": lambda values, statistics: (
        unit_length(z_scores(values, statistics)) / values.shape[1]
    ),
    "percentages": lambda values, _: 100 * values,
    "roots of percentages": lambda values, _: np.sqrt(100 * values),
    "entropy-weighted logarithms": _entropy_weighted,
}
