"""Where the book lies between Project Gutenberg's header and its licence."""

import re

from pocherk.reading.document import Document

# Every wrapper names the project near the top or the bottom, so other texts cost two short scans.
_HEAD, _TAIL = 4_000, 25_000
_LONGEST_HEADER = 40_000
_LONGEST_CREDIT = 600

_START = re.compile(
    r"\*{3}\s*START\s+OF\s+TH(?:E|IS)\s+(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG"
    r"(?:[^*]{0,400}\*{3}|[^\r\n]*)"
    r"|\*END[* ]THE SMALL PRINT[^\r\n]*",
    re.IGNORECASE,
)
_END = re.compile(
    r"[\r\n][ \t*]{0,20}End\s+of\s+(?:th(?:e|is)\s+)?(?:copyrighted\s+)?Project\s+Gutenberg"
    r"|\*{3}\s*(?:END OF TH(?:E|IS) PROJECT GUTENBERG|START: FULL LICENSE)",
    re.IGNORECASE,
)
_CREDIT = re.compile(
    r"\s*(?:Produced by|(?:This )?e-?(?:text|book) (?:was )?(?:prepared|produced) by"
    r"|Transcribed from the)",
    re.IGNORECASE,
)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n|\r\r")
_REST_OF_LINE = re.compile(r"[^\r\n]*")


def unwrapped(text: str) -> Document:
    """A document whose body leaves out the wrapper, if it has one."""
    return Document(text, find_body(text))


def find_body(text: str) -> slice:
    """The part of ``text`` that is the book: all of it when there is no wrapper.

    >>> text = "*** START OF THE PROJECT GUTENBERG EBOOK X ***\\nCall me Ishmael."
    >>> text[find_body(text)].strip()
    'Call me Ishmael.'
    """
    edges = text[:_HEAD] + text[max(_HEAD, len(text) - _TAIL) :]
    if "Gutenberg" not in edges and "GUTENBERG" not in edges:
        return slice(None)
    header = _START.search(text, 0, _LONGEST_HEADER)
    start = _after_credit(text, header.end()) if header else 0
    licence = _END.search(text, start)
    if not header and not licence:
        return slice(None)
    return slice(start, licence.start() if licence else len(text))


def _after_credit(text: str, start: int) -> int:
    """Step over the paragraph that thanks the volunteers, which follows the header."""
    credit = _CREDIT.match(text, start)
    if not credit:
        return start
    end = _BLANK_LINE.search(text, credit.end(), credit.end() + _LONGEST_CREDIT)
    end = end or _REST_OF_LINE.match(text, credit.end())
    return end.end() if end else start
