"""What each spelled type of a corpus is, given the list of common words."""

from dataclasses import dataclass

import numpy as np

from pocherk.core.arrays import Codes, Flags, Ids, Ints, span_positions
from pocherk.core.corpus import RunningText
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.style.patterns import FIRST_WORD, NAME, PAIR_CLASSES, SIGN, WORD, marks_among

GRAM_SIZES = (3, 4)


@dataclass(frozen=True, eq=False)
class TokenTypes:
    ranks: Ids
    """The place in the list of words, or -1."""
    classes: Ids
    marks: Ids
    """The place among the marks that end clauses, or -1."""
    has_grams: Flags
    """Words other than names: those tell the book, not the author."""

    @classmethod
    def of(cls, running: RunningText, words: Vocabulary) -> "TokenTypes":
        ranks = words.places_of(running.forms)[running.form_of]
        is_word = running.is_word
        is_name = is_word & (ranks < 0) & capitalised(running.spelled.vocabulary)
        is_common = (ranks >= 0) & (ranks < PAIR_CLASSES - FIRST_WORD)
        classes = np.select([is_common, is_name, is_word], [ranks + FIRST_WORD, NAME, WORD], SIGN)
        marks = marks_among(words)
        mark_of_rank = np.full(len(words) + 1, -1, np.int32)
        mark_of_rank[marks] = np.arange(len(marks))
        return cls(ranks, classes.astype(np.int32), mark_of_rank[ranks], is_word & ~is_name)


def capitalised(types: Vocabulary) -> Flags:
    """'Anna' and 'I', but not 'ANNA'."""
    first, second = (types.codes[types.bounds[:-1] + at].view("<U1") for at in (0, 1))
    flags: Flags = np.strings.isupper(first) & ~np.strings.isupper(second)
    return flags


def gram_spans(words: Vocabulary) -> tuple[tuple[Codes, Ints, Ints], Ints]:
    """The character n-grams of each word between spaces, as spans, and the word of each."""
    codes = np.append(0, words.codes).astype(np.uint32)
    codes[codes == 0] = ord(" ")
    sizes = np.tile(GRAM_SIZES, len(words))
    owners = np.repeat(np.arange(len(words)), len(GRAM_SIZES))
    counts = np.maximum(words.lengths[owners] + 3 - sizes, 0)
    starts = span_positions(words.bounds[owners], counts)
    return (codes, starts, starts + np.repeat(sizes, counts)), np.repeat(owners, counts)
