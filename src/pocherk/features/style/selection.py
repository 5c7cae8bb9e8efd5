"""Choosing the features, from the known texts alone and without comparing their authors."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pocherk.core.arrays import Flags, Floats, Ints, span_positions
from pocherk.core.corpus import RunningText
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Interner, Kind, Vocabulary
from pocherk.features.style.patterns import (
    KEY_BOUNDS,
    NO_PATTERN,
    marks_among,
    pattern_keys,
    spell_pattern,
)
from pocherk.features.style.token_types import TokenTypes, capitalised, gram_spans

WORDS, GRAMS, PATTERNS = 4000, 6000, (3000, 2000, 600)
# These, like every kind of dash and quotation mark, are the choice of the editor or the format.
_NOT_THE_AUTHORS = set("#*_[]{}/\\@&%§¶†‡•·'\"„‚")
_AUTHORS_CATEGORIES = ("Po", "Ps", "Pe")


@dataclass(frozen=True, eq=False)
class Style:
    """The features, in the order of their columns."""

    words: list[str]
    """And punctuation marks."""
    grams: list[str]
    patterns: Ints
    rates: Floats
    """Occurrences of each feature per token of the known texts."""

    def __len__(self) -> int:
        return len(self.rates)

    def spell(self, column: int) -> tuple[str, str]:
        """The kind of feature ('word', 'letters', 'pair', 'triple', 'clause') and its spelling."""
        if column < len(self.words):
            return "word", self.words[column]
        column -= len(self.words)
        if column < len(self.grams):
            return "letters", self.grams[column].replace(" ", "_")
        return spell_pattern(int(self.patterns[column - len(self.grams)]), self.words, self._marks)

    @cached_property
    def _marks(self) -> list[int]:
        return marks_among(self.words)


def choose_style(
    running: RunningText,
    samples: Sequence[Stream],
    authors: Ints,
    weights: Floats,
    most_words: int = WORDS,
) -> Style:
    """From a sample of each work's spelled tokens, with the work's author and its weight."""
    tokens = [sample.ids[span_positions(sample.starts, sample.lengths)] for sample in samples]
    weights = weights / weights.sum()
    forms = [running.form_of[ids] for ids in tokens]
    form_rates, spread, users = _survey(forms, weights, len(running.forms))
    type_rates = np.bincount(
        np.concatenate(tokens),
        np.repeat(weights / [len(ids) for ids in tokens], [len(ids) for ids in tokens]),
        len(running.form_of),
    ).astype(float)
    is_name = _names(running, type_rates, forms, authors)
    # A word of one work tells its subject, and must not be given away with a model.
    is_shared = users >= min(2, len(samples))
    chosen = _best(spread * (_countable(running.forms) & ~is_name & is_shared), most_words)
    words = running.forms.take(chosen)
    types = TokenTypes.of(running, words)
    unnamed = np.bincount(running.form_of, type_rates * types.has_grams, len(running.forms))
    grams, gram_rates = _choose_grams(running.forms, unnamed.astype(float))
    keys = (pattern_keys(sample, types.classes, types.marks) for sample in samples)
    key_rates, spread, _ = _survey(keys, weights, NO_PATTERN + 1)
    patterns = np.concatenate(
        [
            first + _best(spread[first:last], most)
            for first, last, most in zip(KEY_BOUNDS, KEY_BOUNDS[1:], PATTERNS, strict=False)
        ]
    )
    rates = np.concatenate([form_rates[chosen], gram_rates, key_rates[patterns]])
    return Style(words, grams, patterns, rates)


def _survey(
    works: Iterable[NDArray[np.integer]], weights: Floats, size: int
) -> tuple[Floats, Floats, Ints]:
    """Each value's mean rate, the mean root of its rate, and how many works have it."""
    rates, spread, users = np.zeros(size), np.zeros(size), np.zeros(size, np.int64)
    for values, weight in zip(works, weights, strict=True):
        present, counts = np.unique(values, return_counts=True)
        rates[present] += weight * counts / len(values)
        spread[present] += weight * np.sqrt(counts / len(values))
        users[present] += 1
    return rates, spread, users


def _best(merit: Floats, most: int) -> Ints:
    present = np.flatnonzero(merit)
    return present[np.argsort(-merit[present], kind="stable")[:most]]


def _countable(forms: Vocabulary) -> Flags:
    countable: Flags = forms.kinds == Kind.WORD
    signs = np.flatnonzero(forms.kinds == Kind.PUNCTUATION)
    countable[signs] = [
        sign[0] not in _NOT_THE_AUTHORS and unicodedata.category(sign[0]) in _AUTHORS_CATEGORIES
        for sign in forms.take(signs)
    ]
    return countable


def _names(
    running: RunningText, type_rates: Floats, forms: Sequence[NDArray[np.integer]], authors: Ints
) -> Flags:
    """Forms that nearly always have a capital, unless most authors use them, like 'I' and 'Mr'."""
    size = len(running.forms)
    with_capital = type_rates * capitalised(running.spelled.vocabulary)
    capital_rates, rates = (
        np.bincount(running.form_of, r, size) for r in (with_capital, type_rates)
    )
    users, everyone = np.zeros(size, np.int64), np.unique(authors)
    for author in everyone:
        users[
            np.concatenate([forms[work] for work in np.flatnonzero(authors == author).tolist()])
        ] += 1
    is_name: Flags = (capital_rates > 0.9 * rates) & (users <= 0.75 * len(everyone))
    return is_name


def _choose_grams(forms: Vocabulary, rates: Floats) -> tuple[list[str], Floats]:
    used = np.flatnonzero(rates)
    spans, owners = gram_spans(Vocabulary(forms.spell(used)))
    interner = Interner(len(used))
    ids = interner.add(*spans)
    gram_rates = np.bincount(ids, rates[used][owners]).astype(float)
    chosen = _best(gram_rates, GRAMS)
    return Vocabulary(*interner.packed).take(chosen), gram_rates[chosen]
