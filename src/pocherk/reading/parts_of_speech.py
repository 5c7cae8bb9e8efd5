"""The Universal Dependencies tag of a Russian word, from pymorphy3 and without context."""

from functools import cache, lru_cache
from typing import Any

from pocherk.reading import morphology

FUNCTION_UD_POS = ("ADP", "CCONJ", "SCONJ", "PART", "PRON", "DET", "INTJ")
UNKNOWN = "X"

_UD_OF = {
    **{"PREP": "ADP", "CONJ": "CCONJ", "PRCL": "PART", "NPRO": "PRON", "INTJ": "INTJ"},
    **{"NOUN": "NOUN", "NUMR": "NUM", "ADVB": "ADV", "PRED": "ADV"},
    **dict.fromkeys(("ADJF", "ADJS", "COMP"), "ADJ"),
    **dict.fromkeys(("VERB", "INFN", "PRTF", "PRTS", "GRND"), "VERB"),
}
_NAMES = frozenset(("Name", "Surn", "Patr", "Geox", "Orgn", "Trad"))
_SUBORDINATORS = """что чтобы чтоб если ежели коли коль кабы когда пока покуда покамест как будто
словно точно чем нежели хотя хоть ибо поскольку потому оттого раз дабы якобы едва пусть пускай
благо"""
# By the tag that the dictionary's grammemes give, and the lemma.
_EXCEPTIONS = {
    ("DET", "который"): "PRON",
    ("DET", "один"): "NUM",
    ("VERB", "быть"): "AUX",
    **{("CCONJ", word): "SCONJ" for word in _SUBORDINATORS.split()},
}
_TAGS_WITH_EXCEPTIONS = frozenset(tag for tag, _ in _EXCEPTIONS)


def tag_of(word: str) -> str:
    """The tag of a lower-case word's likeliest parse.

    >>> [tag_of(word) for word in ("её", "ее", "нем", "ниже", "была", "москву", "bien")]
    ['PRON', 'PRON', 'PRON', 'ADV', 'AUX', 'PROPN', 'X']
    """
    # Ranking the parses is the slow part, and matters only if they differ in their tag.
    if len(readings := _readings(word)) == 1:
        tag, lemma = readings.pop()
        return _EXCEPTIONS.get((tag, lemma), tag)
    return _likeliest(word)


def function_tag_of(word: str) -> str:
    """As ``tag_of``, but faster for leaving most content words as 'X'."""
    entries = _entries(word)
    # Outside the dictionary, only a hyphenated word (он-то) is ever parsed as a function word.
    may_matter = (
        any(_tag_at(it, 0) in FUNCTION_UD_POS for _, parses in entries for it, _ in parses)
        if entries
        else "-" in word
    )
    return tag_of(word) if may_matter else UNKNOWN


def _entries(word: str) -> list[tuple[str, list[tuple[int, int]]]]:
    """The dictionary's spellings of the word, each with its paradigms and places in them."""
    analyzer = morphology.analyzer()
    return analyzer.dictionary.words.similar_items(word, analyzer.char_substitutes)


def _readings(word: str) -> set[tuple[str, str]]:
    """Each tag that the dictionary has for the word, with the lemma where that can matter."""
    lemma = morphology.analyzer().dictionary.build_normal_form
    return {
        (tag, lemma(*parse, form) if tag in _TAGS_WITH_EXCEPTIONS else "")
        for form, parses in _entries(word)
        for parse in parses
        for tag in [_tag_at(*parse)]
    }


@cache
def _tag_at(paradigm: int, index: int) -> str:
    return _universal(morphology.analyzer().dictionary.build_tag_info(paradigm, index))


@lru_cache(maxsize=1 << 14)
def _likeliest(word: str) -> str:
    parses = morphology.analyzer().parse(word)
    # The ranking comes from a corpus with one spelling of each word, and fails on the other:
    # it takes её for a possessive, and нем for 'mute'.
    if any({"NPRO", "3per"} in it.tag for it in parses):
        return "PRON"
    tag = _universal(parses[0].tag)
    # A comparative governs a noun as a preposition does (ниже ростом, ниже дома), but is none.
    if tag == "ADP" and any(it.tag.POS == "COMP" for it in parses):
        return "ADV"
    return _EXCEPTIONS.get((tag, parses[0].normal_form), tag)


def _universal(tag: Any) -> str:
    if tag.POS == "ADJF" and "Apro" in tag.grammemes:
        return "DET"
    if tag.POS == "NOUN" and not _NAMES.isdisjoint(tag.grammemes):
        return "PROPN"
    return _UD_OF.get(tag.POS, UNKNOWN)
