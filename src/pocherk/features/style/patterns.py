"""Patterns of neighbouring tokens, in which all but the commonest words are placeholders.

A pattern's key is a number that spells it out, given the list of words in order of rank.
"""

from collections.abc import Sequence

import numpy as np

from pocherk.core.arrays import Ids, Ints
from pocherk.core.kernel import Kernel
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Kind, Vocabulary

# A token's class is a placeholder, or FIRST_WORD plus the rank of a common word or mark.
PLACEHOLDERS = ("‹word›", "‹Name›", "‹sign›")
WORD, NAME, SIGN, FIRST_WORD = range(4)
PAIR_CLASSES, TRIPLE_CLASSES, MARKS = FIRST_WORD + 200, FIRST_WORD + 60, 16
# The shortest clause, in tokens, of each band of lengths.
CLAUSE_BANDS = (0, 1, 2, 3, 4, 5, 7, 10, 14, 20, 30)
_BANDS, _LONGEST = len(CLAUSE_BANDS), CLAUSE_BANDS[-1]
_BAND_OF = np.searchsorted(CLAUSE_BANDS, np.arange(_LONGEST + 1), "right") - 1

KINDS = ("pair", "triple", "clause")
_TRIPLES = PAIR_CLASSES**2
_CLAUSES = _TRIPLES + TRIPLE_CLASSES**3
NO_PATTERN = _CLAUSES + MARKS * _BANDS * MARKS
KEY_BOUNDS = (0, _TRIPLES, _CLAUSES, NO_PATTERN)


def marks_among(words: Vocabulary) -> list[int]:
    """The ranks of the marks that end clauses."""
    return np.flatnonzero(words.kinds == Kind.PUNCTUATION)[:MARKS].tolist()


def pattern_keys(spans: Stream, class_of: Ids, mark_of: Ids) -> Ids:
    """Shape (tokens, kinds): the patterns that end at each token of the spans, laid end to end."""
    keys = np.empty((spans.lengths.sum(), len(KINDS)), np.int32)
    _keys(
        *(spans.ids, spans.starts, spans.stops, class_of, mark_of, _BAND_OF),
        keys=keys,
        steps=4 * len(keys),
    )
    return keys


def pattern_starts(kind: str, ends: Ints, marks: Ints) -> Ints:
    """The first tokens of the patterns that end at these, in a text with marks at these."""
    if kind == "clause":
        return marks[np.searchsorted(marks, ends) - 1]
    return ends - (1 if kind == "pair" else 2)


def spell_pattern(key: int, words: Sequence[str], marks: Sequence[int]) -> tuple[str, str]:
    """Its kind and its spelling: ('pair', 'of ‹word›'), ('clause', ', ‹7–9› ;')."""
    names = [*PLACEHOLDERS, *words[:PAIR_CLASSES]]
    if key < _TRIPLES:
        return "pair", " ".join(names[part] for part in divmod(key, PAIR_CLASSES))
    if key < _CLAUSES:
        parts = np.unravel_index(key - _TRIPLES, (TRIPLE_CLASSES,) * 3)
        return "triple", " ".join(names[part] for part in parts)
    opening, band, closing = map(int, np.unravel_index(key - _CLAUSES, (MARKS, _BANDS, MARKS)))
    least = CLAUSE_BANDS[band]
    most = CLAUSE_BANDS[band + 1] - 1 if least < _LONGEST else None
    size = f"{least}+" if most is None else f"{least}–{most}" if most > least else str(least)
    return "clause", f"{words[marks[opening]]} ‹{size}› {words[marks[closing]]}"


def pattern_key(kind: str, spelling: str, words: Sequence[str]) -> int | None:
    """The key that ``spell_pattern`` spells so, if there is one."""
    parts, marks = spelling.split(" "), marks_among(Vocabulary.of(words))
    if kind == "clause":
        keys = range(_CLAUSES, _CLAUSES + len(marks) * _BANDS * MARKS)
        listed = (it for it in keys if (it - _CLAUSES) % MARKS < len(marks))
        return next((it for it in listed if spell_pattern(it, words, marks)[1] == spelling), None)
    first, size, length = (0, PAIR_CLASSES, 2) if kind == "pair" else (_TRIPLES, TRIPLE_CLASSES, 3)
    names = [*PLACEHOLDERS, *words][:size]
    if len(parts) != length or not set(parts).issubset(names):
        return None
    return first + int(np.ravel_multi_index([names.index(it) for it in parts], (size,) * length))


@Kernel
def _keys(
    ids: Ids, starts: Ints, stops: Ints, class_of: Ids, mark_of: Ids, band_of: Ints, keys: Ids
) -> None:
    out = 0
    for span in range(len(starts)):
        previous, previous_two, opening, opened = 0, 0, -1, 0
        for at in range(starts[span], stops[span]):
            wide, mark, seen = class_of[ids[at]], mark_of[ids[at]], at - starts[span]
            narrow = wide if wide < TRIPLE_CLASSES else WORD
            triple = previous_two * TRIPLE_CLASSES + narrow
            keys[out, 0] = previous * PAIR_CLASSES + wide if seen > 0 else NO_PATTERN
            keys[out, 1] = _TRIPLES + triple if seen > 1 else NO_PATTERN
            keys[out, 2] = NO_PATTERN
            if mark >= 0:
                if opening >= 0:
                    band = band_of[min(at - opened - 1, _LONGEST)]
                    keys[out, 2] = _CLAUSES + (opening * _BANDS + band) * MARKS + mark
                opening, opened = mark, at
            previous, previous_two = wide, triple % (TRIPLE_CLASSES * TRIPLE_CLASSES)
            out += 1
