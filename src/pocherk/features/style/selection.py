"""Choosing the features, from the known texts alone and without comparing their authors."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pocherk.core.arrays import Flags, Floats, Ids, Ints, span_positions
from pocherk.core.corpus import RunningText
from pocherk.core.errors import PocherkError
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Interner, Kind, Vocabulary
from pocherk.features.style.chance import Chance
from pocherk.features.style.function_words import are_function_words
from pocherk.features.style.patterns import (
    KEY_BOUNDS,
    NO_PATTERN,
    marks_among,
    pattern_keys,
    spell_pattern,
)
from pocherk.features.style.scope import EVERYTHING, Scope
from pocherk.features.style.token_types import TokenTypes, capitalised, gram_spans

WORDS, GRAMS, PATTERNS = 4000, 6000, (3000, 2000, 600)
# These, like every kind of dash and quotation mark, are the choice of the editor or the format.
_NOT_THE_AUTHORS = set("#*_[]{}/\\@&%§¶†‡•·'\"„‚")
_AUTHORS_CATEGORIES = ("Po", "Ps", "Pe")
# Fewer capitalised tokens than this are strays in a text that has been put in lower case.
_STRAY_CAPITALS = 0.003
# A name recurs in a work, this many times as often as in other authors' works. So may a habit, but
# a habit is in the author's other works too, and is hardly ever as frequent as a hero.
_LEAST_BURST, _KEYNESS, _OWN_KEYNESS, _RATE_OF_A_HERO = 4, 30, 8, 0.001


@dataclass(frozen=True, eq=False)
class Style:
    """The features, in the order of their columns."""

    words: list[str]
    """And punctuation marks."""
    grams: list[str]
    patterns: Ints
    rates: Floats
    """Occurrences of each feature per token of the known texts."""
    lexicon: list[str] | None = None
    """The common words by rank, of which patterns are made, unless they are the ``words``."""
    stopwords: Sequence[str] = ()
    """Their letters do not count."""
    spells_rare_words: bool = True
    """Not where they may be names, with no capital to show it."""

    @property
    def common(self) -> list[str]:
        return self.words if self.lexicon is None else self.lexicon

    def types_in(self, running: RunningText) -> TokenTypes:
        types = TokenTypes.of(running, self._common)
        is_spelled = ~np.isin(running.form_of, running.forms.ids_of(self.stopwords))
        is_spelled &= (types.ranks >= 0) | self.spells_rare_words
        return replace(types, has_grams=types.has_grams & is_spelled)

    def __len__(self) -> int:
        return len(self.rates)

    def spell(self, column: int) -> tuple[str, str]:
        """The kind of feature ('word', 'letters', 'pair', 'triple', 'clause') and its spelling."""
        if column < len(self.words):
            return "word", self.words[column]
        column -= len(self.words)
        if column < len(self.grams):
            return "letters", self.grams[column].replace(" ", "_")
        key = int(self.patterns[column - len(self.grams)])
        if key not in self._spellings:
            self._spellings[key] = spell_pattern(key, self.common, self._marks)
        return self._spellings[key]

    @cached_property
    def _spellings(self) -> dict[int, tuple[str, str]]:
        return {}

    @cached_property
    def _common(self) -> Vocabulary:
        return Vocabulary.of(self.common)

    @cached_property
    def chance(self) -> Chance:
        return Chance(self.rates)

    @cached_property
    def pattern_columns(self) -> Ids:
        """By key. Unlisted ones share a column past the last, which spares the count a branch."""
        columns = np.full(NO_PATTERN + 1, len(self), np.int32)
        columns[self.patterns] = np.arange(len(self) - len(self.patterns), len(self))
        return columns

    @cached_property
    def gram_index(self) -> Interner:
        interner = Interner(len(self.grams))
        interner.add(*Vocabulary.of(self.grams).spans)
        return interner

    @cached_property
    def _marks(self) -> list[int]:
        return marks_among(self._common)


def choose_style(
    running: RunningText,
    samples: Sequence[Stream],
    authors: Ints,
    weights: Floats,
    most_words: int = WORDS,
    scope: Scope = EVERYTHING,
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
    is_common = _by_most_authors(forms, authors, len(running.forms))
    bursts = _uncased_names(running, tokens, authors) & ~is_common
    is_name = bursts | (_capitalised_forms(running, type_rates) & ~is_common)
    # A word of one work tells its subject, and must not be given away with a model.
    is_listed = _countable(running.forms) & ~is_name & (users >= min(2, len(samples)))
    stopped = running.forms.ids_of(scope.stopwords)
    is_listed[stopped[stopped >= 0]] = False
    common = _best(spread * is_listed, most_words)
    lexicon = running.forms.take(common)
    has_hidden_names = bool(form_rates[bursts].sum() > _RATE_OF_A_HERO)
    style = Style(
        lexicon, [], common[:0], form_rates[common], None, scope.stopwords, not has_hidden_names
    )
    types, rates = style.types_in(running), [style.rates]
    if not (scope.counts("words") or scope.counts("tags")):
        kept = common[are_function_words(lexicon)] if scope.counts("function-words") else common[:0]
        style, rates = (
            replace(style, words=running.forms.take(kept), lexicon=lexicon),
            [form_rates[kept]],
        )
    if scope.counts("letters"):
        unnamed = np.bincount(running.form_of, type_rates * types.has_grams, len(running.forms))
        grams, gram_rates = _choose_grams(running.forms, unnamed.astype(float))
        style, rates = replace(style, grams=grams), [*rates, gram_rates]
    if scope.counts("patterns") or scope.counts("tags"):
        patterns, pattern_rates = _choose_patterns(samples, weights, types)
        style, rates = replace(style, patterns=patterns), [*rates, pattern_rates]
    if scope != EVERYTHING and not sum(map(len, rates)):
        raise PocherkError(
            "No feature is left to count in these texts. Leave out fewer words with --stopwords, "
            "or allow more kinds with --features."
        )
    return replace(style, rates=np.concatenate(rates))


def _choose_patterns(
    samples: Sequence[Stream], weights: Floats, types: TokenTypes
) -> tuple[Ints, Floats]:
    keys = (pattern_keys(sample, types.classes, types.marks) for sample in samples)
    rates, spread, _ = _survey(keys, weights, NO_PATTERN + 1)
    patterns = np.concatenate(
        [
            first + _best(spread[first:last], most)
            for first, last, most in zip(KEY_BOUNDS, KEY_BOUNDS[1:], PATTERNS, strict=False)
        ]
    )
    return patterns, rates[patterns]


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


def _by_most_authors(forms: Sequence[NDArray[np.integer]], authors: Ints, size: int) -> Flags:
    """These are no names, whatever they look like: 'I' and 'Mr'."""
    users, everyone = np.zeros(size, np.int64), np.unique(authors)
    for author in everyone:
        users[
            np.concatenate([forms[work] for work in np.flatnonzero(authors == author).tolist()])
        ] += 1
    return users > 0.75 * len(everyone)


def _capitalised_forms(running: RunningText, type_rates: Floats) -> Flags:
    """Those that nearly always have a capital."""
    with_capital = type_rates * capitalised(running.spelled.vocabulary)
    capital_rates, rates = (
        np.bincount(running.form_of, r, len(running.forms)) for r in (with_capital, type_rates)
    )
    is_capitalised: Flags = capital_rates > 0.9 * rates
    return is_capitalised


def _uncased_names(running: RunningText, tokens: Sequence[Ids], authors: Ints) -> Flags:
    """Words that come in a burst in a work without capitals: its people, places and subject."""
    size, has_capital = len(running.forms), capitalised(running.spelled.vocabulary)
    is_name = np.zeros(size, bool)
    is_uncased = np.array([has_capital[ids].mean() < _STRAY_CAPITALS for ids in tokens])
    if not is_uncased.any():
        return is_name
    seen = [np.unique(running.form_of[ids], return_counts=True) for ids in tokens]
    forms, counts = (np.concatenate(it) for it in zip(*seen, strict=True))
    works = np.repeat(np.arange(len(seen)), [len(it) for it, _ in seen])
    rates = counts / np.array([len(ids) for ids in tokens])[works]
    # By the mean of roots, so that a namesake in one other book does not make a word usual.
    roots, peers = np.sqrt(rates), np.bincount(authors)[authors[works]]
    pair_of = np.unique(authors[works] * size + forms, return_inverse=True)[1]
    in_own = np.bincount(pair_of, roots)[pair_of]
    elsewhere = (np.bincount(forms, roots)[forms] - in_own) / np.maximum(len(seen) - peers, 1)
    in_siblings = (np.bincount(pair_of, rates)[pair_of] - rates) / np.maximum(peers - 1, 1)
    is_burst = is_uncased[works] & (counts >= _LEAST_BURST) & (rates > _KEYNESS * elsewhere**2)
    is_hero = (rates > _RATE_OF_A_HERO) & (counts >= 2 * _LEAST_BURST)
    is_burst &= is_hero | (counts >= _LEAST_BURST + _OWN_KEYNESS * in_siblings * counts / rates)
    is_name[forms[is_burst]] = True
    return is_name & (running.forms.kinds == Kind.WORD)


def _choose_grams(forms: Vocabulary, rates: Floats) -> tuple[list[str], Floats]:
    used = np.flatnonzero(rates)
    spans, owners = gram_spans(Vocabulary(forms.spell(used)))
    interner = Interner(len(used))
    ids = interner.add(*spans)
    gram_rates = np.bincount(ids, rates[used][owners]).astype(float)
    chosen = _best(gram_rates, GRAMS)
    return Vocabulary(*interner.packed).take(chosen), gram_rates[chosen]
