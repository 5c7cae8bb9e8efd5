"""Profiles of whole texts: Kilgarriff's (2001) chi-square, Mendenhall's (1887) curve of word
lengths, and the shares of the parts of speech that carry grammar and not topic."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

import numpy as np

from pocherk.core.arrays import Floats, Ids, Ints
from pocherk.core.errors import PocherkError
from pocherk.core.vocabulary import Kind, kind_of
from pocherk.reading import morphology
from pocherk.reading.folding import strip_marks

FUNCTION_UD_POS = ("ADP", "CCONJ", "SCONJ", "PART", "PRON", "DET", "INTJ")

_UD_OF = {"PREP": "ADP", "CONJ": "CCONJ", "PRCL": "PART", "NPRO": "PRON", "INTJ": "INTJ"}
_NOT_DETERMINERS = {"который": "PRON", "один": "NUM"}
_SUBORDINATORS = """что чтобы чтоб если ежели коли коль кабы когда пока покуда покамест как будто
словно точно чем нежели хотя хоть ибо поскольку потому оттого раз дабы якобы едва пусть пускай
благо"""
_SUBORDINATOR_SET = frozenset(_SUBORDINATORS.split())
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


def russian_tag_counts(word_counts: Iterable[tuple[str, int]]) -> Counter[str]:
    """Tag each word type by its first parse. Content words all count as 'X'."""
    analyzer = morphology.analyzer()
    look_up, substitutes = analyzer.dictionary.words.similar_items, analyzer.char_substitutes
    tags: Counter[str] = Counter()
    for spelled, count in word_counts:
        word = spelled.lower()
        if not word.isalpha() and kind_of(word := strip_marks(word)) == Kind.PUNCTUATION:
            continue
        entries = look_up(word, substitutes)
        # Outside the dictionary, only a hyphenated word (он-то) is ever parsed as a function word.
        may_matter = (
            any(_is_function_paradigm(it) for _, parses in entries for it, _ in parses)
            if entries
            else "-" in word
        )
        tags[_tag(word) if may_matter else "X"] += count
    return tags


@cache
def _is_function_paradigm(paradigm: int) -> bool:
    tag = morphology.analyzer().dictionary.build_tag_info(paradigm, 0)
    return tag.POS in _UD_OF or "Apro" in tag.grammemes


@lru_cache(maxsize=1 << 14)
def _tag(word: str) -> str:
    parse = morphology.analyzer().parse(word)[0]
    if parse.tag.POS == "ADJF" and "Apro" in parse.tag.grammemes:
        return _NOT_DETERMINERS.get(parse.normal_form, "DET")
    if parse.tag.POS == "CONJ" and parse.normal_form in _SUBORDINATOR_SET:
        return "SCONJ"
    return _UD_OF.get(parse.tag.POS, "X")
