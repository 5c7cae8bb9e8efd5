"""The classic measures, on lists of strings or on a loaded corpus and its texts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from pocherk.analyses.contrast.comparison import function_word_shares
from pocherk.analyses.distances import measure_against, measure_all
from pocherk.api.arguments import (
    Side,
    Texts,
    TextsOrTable,
    Words,
    as_countable,
    as_side,
    as_sides,
    as_unencoded,
    is_frame,
    is_spacy,
    numbers_of,
    require_alike,
    require_word,
    strings_only,
)
from pocherk.api.describing import rolling
from pocherk.core.arrays import Floats, Ids, Ints
from pocherk.core.corpus import Corpus
from pocherk.core.errors import WrongTypeError
from pocherk.core.settings import recorded
from pocherk.features.counts import rank, totals
from pocherk.features.frequencies import frequencies
from pocherk.features.frequencies import z_scores as standardised
from pocherk.features.selection import HUNDRED, Selection, WordOptions
from pocherk.measures.profiles import chi_square_terms, jensen_shannon, length_curve, profile
from pocherk.measures.variants import DELTA_VARIANTS, VariantLike
from pocherk.measures.zeta import ZetaScore, zeta_scores
from pocherk.reading.parts_of_speech import FUNCTION_UD_POS

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = [
    "DELTA_VARIANTS",
    "FUNCTION_UD_POS",
    "ZetaScore",
    "delta",
    "delta_profiles",
    "frequency_table",
    "function_words_profile",
    "kilgarriff_chi2",
    "mendenhall_curve",
    "mendenhall_distance",
    "rolling_delta",
    "z_scores",
    "zeta",
]

_countable = partial(as_countable, authors=False)


def frequency_table(
    corpus: TextsOrTable,
    n_mfw: int | None = HUNDRED,
    culling: float = 0.0,
    **features: Unpack[WordOptions],
) -> "DataFrame":
    """Relative frequencies, shape (texts, units), by falling mean and then alphabetically.

    ``n_mfw=None`` takes every unit; ``culling`` is the least share of texts that a unit is in.

    >>> frequency_table({"a": ["x", "y"], "b": ["y"]}).to_dict("list")
    {'y': [0.5, 1.0], 'x': [0.5, 0.0]}
    """
    selection = Selection(n_mfw, culling, **features)
    table = frequencies(_countable(corpus), selection)
    settings = recorded(table.settings, **selection.to_dict())
    return _frame(table.values, _keys(corpus), list(table.words), settings)


def z_scores(table: "DataFrame") -> "DataFrame":
    """Each column less its mean, over its sample standard deviation; a constant one gives zeros."""
    if not is_frame(table):
        raise WrongTypeError(
            f"table must be a DataFrame, as frequency_table gives; not {type(table).__name__}."
        )
    values = numbers_of(table, "table")
    return _frame(standardised(values, values), table.index, table.columns, table.attrs)


def delta(
    corpus: TextsOrTable,
    n_mfw: int | None = HUNDRED,
    variant: VariantLike = "burrows",
    culling: float = 0.0,
    **features: Unpack[WordOptions],
) -> "DataFrame":
    """The distances between three texts or more, shape (texts, texts).

    ``variant`` is a key of ``DELTA_VARIANTS``, or a function of two texts' z-scores.

    >>> texts = {"a": ["x", "y"], "b": ["x", "y", "y", "y"], "c": ["y"]}
    >>> delta(texts).loc["a"].round(3).tolist()
    [0.0, 1.0, 2.0]
    """
    selection = Selection(n_mfw, culling, **features)
    result = measure_all(_countable(corpus), selection, variant)
    return _frame(result.values, _keys(corpus), _keys(corpus), result.settings)


def delta_profiles(
    reference: TextsOrTable,
    samples: TextsOrTable,
    n_mfw: int | None = HUNDRED,
    variant: VariantLike = "burrows",
    culling: float = 0.0,
    statistics: "TextsOrTable | None" = None,
    **features: Unpack[WordOptions],
) -> "DataFrame":
    """The distances from each sample to each reference text, shape (samples, reference).

    The units and their statistics come from ``statistics``, or else from ``reference``, so a
    sample's row does not depend on the other samples.
    """
    selection = Selection(n_mfw, culling, **features)
    known = _countable(reference, "reference")
    questioned = _countable(samples, "samples")
    basis = known if statistics is None else _countable(statistics, "statistics")
    require_alike(known, questioned, basis)
    result = measure_against(questioned, known, basis, selection, variant)
    return _frame(result.values, _keys(samples), _keys(reference), result.settings)


def rolling_delta(
    reference: Texts,
    text: Words,
    window: int = 5000,
    step: int = 1000,
    n_mfw: int | None = HUNDRED,
    variant: VariantLike = "burrows",
    culling: float = 0.0,
    statistics: Texts | None = None,
    **features: Unpack[WordOptions],
) -> "DataFrame":
    """The distances from each window of the text to each reference, shape (windows, reference).

    All texts are cut into full windows, and a reference stands as the centroid of its own. The
    units and their statistics come from the windows of ``statistics``, or else of ``reference``.
    A row is indexed by its window's middle.

    >>> curves = rolling_delta({"a": list("xxxy"), "b": list("xyyy")}, list("xxxyyy"), 3, 1)
    >>> curves.idxmin(axis=1).to_dict()
    {1: 'a', 2: 'a', 3: 'b', 4: 'b'}
    """
    curves = rolling(reference, text, window, step, n_mfw, variant, culling, statistics, **features)
    return _frame(curves.values, curves.middles, _keys(reference), curves.settings)


def zeta(
    target: Side, comparison: Side, segment_size: int = 2000, top_n: int | None = None
) -> list[ZetaScore]:
    """Every word, from those that the target prefers to those that it avoids.

    Each side is one text or several. Ties go by logarithmic Zeta, and then alphabetically.

    >>> zeta(["x", "y"], ["y", "z"])[0]
    ZetaScore(word='x', dp_target=1.0, dp_comparison=0.0, zeta=1.0, log_zeta=1.0)
    """
    sides = as_sides(target, comparison, ("target", "comparison"))
    return zeta_scores(*sides, segment_size, top_n)


def kilgarriff_chi2(words_a: Side, words_b: Side, n_mfw: int | None = 500) -> float:
    """Chi-square over the most frequent words of both together. It grows with their size.

    >>> kilgarriff_chi2(["x", "x"], ["y", "y"])
    4.0
    """
    n_mfw = Selection(n_mfw).n_mfw
    streams = as_sides(words_a, words_b, ("words_a", "words_b"))
    a, b = map(totals, streams)
    units = rank(np.flatnonzero(a + b), a + b, streams[0].vocabulary, n_mfw)
    return float(chi_square_terms(a[units], b[units], a.sum(), b.sum()).sum())


def mendenhall_curve(words: Side) -> dict[int, float]:
    """The share of words of each length in characters.

    >>> mendenhall_curve(["a", "an", "at", "the"])
    {1: 0.25, 2: 0.5, 3: 0.25}
    """
    return length_curve(_word_lengths(words, "words"))


def mendenhall_distance(words_a: Side, words_b: Side) -> float:
    """The Jensen-Shannon distance in base 2 between two curves, from 0 to 1."""
    a, b = _word_lengths(words_a, "words_a"), _word_lengths(words_b, "words_b")
    return jensen_shannon(length_curve(a), length_curve(b))


def function_words_profile(source: Side) -> dict[str, float]:
    """The share of each of ``FUNCTION_UD_POS`` among the words.

    Russian words are tagged by pymorphy3. Any language can bring its tags in a spaCy ``Doc``, or
    in a CoNLL-U file.

    >>> function_words_profile(["кот", "на", "окне", "спит", "."])["ADP"]
    0.25
    """
    tokens: Any = source
    if is_spacy(tokens) and any(token.pos_ for token in tokens):
        return profile(Counter(it.pos_ for it in tokens if not (it.is_punct or it.is_space)))
    return function_word_shares(as_side(source, "source"))


def _word_lengths(words: Any, argument: str) -> Iterator[tuple[Ids, Ints | None]]:
    """Lengths need no ids, so lists are not encoded."""
    side = as_unencoded(words, argument)
    if isinstance(side, Corpus):
        yield side.units.vocabulary.lengths, totals(side.units)
        return
    for row in side:
        with strings_only(argument):
            lengths = np.fromiter(map(len, row), np.int32, len(row))
        require_word(row[int(lengths.argmax())], argument)
        yield lengths, None


def _keys(source: Any) -> Any:
    """The user's own names, which need not be strings."""
    if is_frame(source):
        return source.index
    return list(source) if isinstance(source, Mapping) else source.names


def _frame(values: Floats, index: Any, columns: Any, settings: Mapping[Any, Any]) -> "DataFrame":
    from pandas import DataFrame

    frame = DataFrame(values, index, columns, copy=False)
    frame.attrs = dict(settings)
    return frame
