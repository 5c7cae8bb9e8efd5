"""Finding the tokens of a text in any script, from the class of each character."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Bytes, Codes, Flags, Ints, from_codes
from pocherk.core.kernel import Kernel

# The order matters: the scanner tells what continues a word, and what is blank, by ranges.
UNSEEN = 0
LETTER, CAPITAL, DIGIT, ACCENT, INVISIBLE, SOFT_HYPHEN = 1, 2, 3, 4, 5, 6
HYPHEN, APOSTROPHE, DECIMAL, NOTE_OPEN, NOTE_CLOSE, PUNCTUATION, IDEOGRAPH = 7, 8, 9, 10, 11, 12, 13
WORD_END, NOTE_MARK, SPACE, NEWLINE = 14, 15, 16, 17

HYPHENS = "-‐‑"
APOSTROPHES = "'’‘`´ʼ′"
# In scans: the sign that recognition puts for a break, Fraktur's hyphen, and Armenian's.
BREAK_SIGN, OTHER_HYPHENS = "¬", "⸗֊"
_BREAK_CODE = ord(BREAK_SIGN)
# Catalan's middle dot and Hebrew's maqaf, geresh and gershayim stand inside words too.
_OTHER_JOINERS = "·־׳״"
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# Written without spaces, so each character is a token.
_UNSPACED_SCRIPTS = (
    *("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA", "BOPOMOFO"),
    *("THAI", "LAO", "KHMER", "MYANMAR"),
)

_NAMED = {
    **dict.fromkeys(HYPHENS, HYPHEN),
    **dict.fromkeys(APOSTROPHES + _OTHER_JOINERS, APOSTROPHE),
    **dict.fromkeys(".,:", DECIMAL),
}
_NAMED_WHEN_FOLDING = {
    **dict.fromkeys("[{", NOTE_OPEN),
    **dict.fromkeys("]}", NOTE_CLOSE),
    **dict.fromkeys(_SUPERSCRIPTS, NOTE_MARK),
    **dict.fromkeys("\n\r\u2028", NEWLINE),
    "\xad": SOFT_HYPHEN,
    "_": INVISIBLE,
}
_NAMED_IN_SCANS = {BREAK_SIGN: SOFT_HYPHEN, **dict.fromkeys(OTHER_HYPHENS, HYPHEN)}


class Cutting(NamedTuple):
    """Where words end, in one text or in many alike."""

    fold: bool = False
    """Pass over footnote markers and underscores, and go on past a hyphen at a line's end."""
    scans: bool = False
    """Go on past the other breaks of scanned pages too: their signs, and one blank line."""
    divided: bool = False
    """Spaces divide words even in the scripts that usually have none."""
    classes: Sequence[tuple[re.Pattern[str], int]] = ()
    """Characters that a language gives another class where they stand."""


class Spans(NamedTuple):
    starts: Ints
    stops: Ints
    broken: Flags
    """Whether the token runs over the end of a line."""


def class_of(character: str, fold: bool, scans: bool) -> int:
    named = _NAMED.get(character) or (fold and _NAMED_WHEN_FOLDING.get(character))
    if named := named or (scans and _NAMED_IN_SCANS.get(character)):
        return named
    category = unicodedata.category(character)
    if category[0] == "L":
        if unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS):
            return IDEOGRAPH
        return CAPITAL if category == "Lu" else LETTER
    if category[0] == "Z" or category in ("Cc", "Cs"):
        return SPACE
    by_category = {"Nd": DIGIT, "Cf": INVISIBLE, "Mn": ACCENT, "Mc": ACCENT, "Me": ACCENT}
    return by_category.get(category, PUNCTUATION)


@cache
def class_table(fold: bool, scans: bool) -> Bytes:
    """The class of every code point, filled in as texts bring them: all would take a second."""
    return np.zeros(0x110000, np.uint8)


def scan(codes: Codes, cutting: Cutting) -> Spans:
    """Words with their inner hyphens and apostrophes, numbers, and runs of one punctuation mark."""
    size, classes = len(codes), classify(codes, cutting.fold, cutting.scans)
    if cutting.divided:
        classes[classes == IDEOGRAPH] = LETTER
    text = from_codes(codes) if cutting.classes else ""
    for pattern, kind in cutting.classes:
        classes[[match.start() for match in pattern.finditer(text)]] = kind
    starts, stops, broken = np.empty(size, np.int64), np.empty(size, np.int64), np.zeros(size, bool)
    found = _scan(
        codes, classes, cutting.scans, starts=starts, stops=stops, broken=broken, steps=2 * size
    )
    return Spans(starts[:found], stops[:found], broken[:found])


def classify(codes: Codes, fold: bool, scans: bool = False) -> Bytes:
    """Each character's class, and then two spaces, so that the scanner can look ahead."""
    table = class_table(fold, scans)
    classes = np.full(len(codes) + 2, SPACE, np.uint8)
    while _look_up(codes, table, classes=classes, steps=len(codes) // 2):
        for code in set(codes[classes[:-2] == UNSEEN].tolist()):
            table[code] = class_of(chr(code), fold, scans)
    return classes


@Kernel
def _look_up(codes: Codes, table: Bytes, classes: Bytes) -> int:
    unseen = 0
    for at in range(len(codes)):
        kind = table[codes[at]]
        classes[at] = kind
        unseen += kind == UNSEEN
    return unseen


@Kernel
def _scan(
    codes: Codes, classes: Bytes, scans: bool, starts: Ints, stops: Ints, broken: Flags
) -> int:
    size, at, found = len(codes), 0, 0
    while at < size:
        start, first = at, classes[at]
        at += 1
        if first >= NOTE_MARK or ACCENT <= first <= SOFT_HYPHEN:
            continue
        if first <= DIGIT:
            while True:
                while classes[at] <= SOFT_HYPHEN:
                    at += 1
                before, here, after = classes[at - 1], classes[at], classes[at + 1]
                if here == SPACE and before <= ACCENT:
                    break
                if here == WORD_END:
                    at += 1
                    break
                if (
                    (here == HYPHEN and (after <= DIGIT or INVISIBLE <= after <= SOFT_HYPHEN))
                    or (here == APOSTROPHE and after <= CAPITAL)
                    or (here == DECIMAL and before == DIGIT and after == DIGIT)
                ):
                    # A hyphen before an underscore joins only if a word follows that.
                    if after <= DIGIT or classes[at + 2] <= DIGIT:
                        at += 1
                        continue
                    break
                if here != HYPHEN and before != SOFT_HYPHEN:
                    break
                # Is the rest of the word on the very next line? CR LF is one line end.
                ahead, lines = at + (here == HYPHEN), 0
                while ahead < size and classes[ahead] >= SPACE:
                    if classes[ahead] == NEWLINE and (codes[ahead] != 10 or codes[ahead - 1] != 13):
                        lines += 1
                    ahead += 1
                resumes = classes[ahead]
                if resumes > CAPITAL or (resumes == CAPITAL and first != CAPITAL):
                    break
                # A page's end leaves a blank line, and joined lines leave the sign and a space.
                # Only small letters on both sides tell those from speech that breaks off.
                if lines != 1 and not (
                    scans
                    and (lines == 2 or (lines == 0 and codes[at - 1] == _BREAK_CODE))
                    and classes[at - 1 - (here != HYPHEN)] == LETTER
                    and resumes == LETTER
                ):
                    break
                at, broken[found] = ahead, True
        elif first == IDEOGRAPH:
            while classes[at] == ACCENT:
                at += 1
        else:
            if first == NOTE_OPEN:
                ahead = at
                while classes[ahead] == DIGIT or (ahead < size and codes[ahead] == 42):  # or '*'
                    ahead += 1
                if ahead > at and classes[ahead] == NOTE_CLOSE:
                    at = ahead + 1
                    continue
            while first != NOTE_OPEN and at < size and codes[at] == codes[start]:
                at += 1
        starts[found], stops[found] = start, at
        found += 1
    return found
