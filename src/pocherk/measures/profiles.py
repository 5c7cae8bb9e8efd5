"""Profiles of whole texts: Kilgarriff's (2001) chi-square, Mendenhall's (1887) curve of word
lengths, and the shares of the parts of speech that carry grammar and not topic."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from pocherk.core.arrays import Floats, Ids, Ints
from pocherk.core.errors import PocherkError
from pocherk.core.vocabulary import Kind, kind_of
from pocherk.reading.folding import strip_marks
from pocherk.reading.parts_of_speech import FUNCTION_UD_POS, function_tag_of

_NOT_WORDS = ("PUNCT", "SYM", "SPACE")


def chi_square_terms(counts_a: Ints, counts_b: Ints, size_a: int, size_b: int) -> Floats:
    """Each word's part of the sum of (O - E)^2 / E, where E follows the sizes of the corpora."""
    observed = np.array([counts_a, counts_b])
    expected = np.outer([size_a, size_b], observed.sum(axis=0) / (size_a + size_b))
    terms: Floats = ((observed - expected) ** 2 / expected).sum(axis=0)
    return terms


def length_curve(parts: Iterable[tuple[Ids, Ints | None]]) -> dict[int, float]:
    """The share of each length, from pairs of word lengths and how often each word occurs."""
    counts: Counter[int] = Counter()
    for lengths, weights in parts:
        counts.update(dict(enumerate(np.bincount(lengths, weights).tolist())))
    total = counts.total()
    return {length: counts[length] / total for length in sorted(counts) if counts[length]}


def jensen_shannon(a: Mapping[int, float], b: Mapping[int, float]) -> float:
    """The Jensen-Shannon distance in base 2: 0 for equal curves, 1 for disjoint ones."""
    lengths = sorted({*a, *b})
    shares = np.array([[curve.get(length, 0.0) for length in lengths] for curve in (a, b)])
    ratios = np.where(shares > 0, shares / shares.mean(axis=0), 1)
    return float(np.sqrt(np.clip((shares * np.log2(ratios)).sum(axis=0).sum() / 2, 0, 1)))


def profile(tag_counts: Mapping[str, int]) -> dict[str, float]:
    """From the counts of Universal Dependencies tags. Punctuation is not counted."""
    words = sum(count for tag, count in tag_counts.items() if tag not in _NOT_WORDS)
    if not words:
        raise PocherkError("There are no words here, only punctuation. Pass a text's words.")
    return {tag: tag_counts.get(tag, 0) / words for tag in FUNCTION_UD_POS}


def russian_tag(spelled: str) -> str:
    """A word's tag out of context. Most content words count as 'X'."""
    word = spelled.lower()
    if word.isalpha() or kind_of(word := strip_marks(word)) != Kind.PUNCTUATION:
        return function_tag_of(word)
    return "PUNCT"
