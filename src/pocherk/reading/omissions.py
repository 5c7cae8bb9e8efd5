"""What is not the author's words: marking it in a document, and reading the text around it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Codes, Ints
from pocherk.core.spans import Span
from pocherk.reading.document import UNBROKEN, Document
from pocherk.reading.leftovers import find_leftovers
from pocherk.reading.outline import stage_headings
from pocherk.reading.wrappers import find_wrappers

_WORD = re.compile(r"[^\W_]+")


class Counted(NamedTuple):
    """The text that gives a document's tokens, and the way back to the untouched one."""

    text: str
    words_left_out: Mapping[str, int] = {}
    """By kind. Marks alone, such as the prefixes of quoted lines, are a kind with no words."""
    starts: Sequence[int] = ()
    """Where each piece of ``text`` starts in it."""
    shifts: Sequence[int] = ()
    """How much later each piece starts in the document."""

    def in_document(self, places: Ints | Codes) -> Ints | Codes:
        if not self.starts:
            return places
        pieces = np.searchsorted(self.starts, places, "right") - 1
        moved: Ints = places + np.array(self.shifts)[pieces]
        return moved


def marked(document: Document) -> Document:
    """With what a text in any format may hold: wrappers, leftovers and a play's headings."""
    if document.annotation:
        return document
    # The patterns know one line end. The length stays, and so do the places.
    text = document.text if "\n" in document.text else document.text.replace("\r", "\n")
    found = list(find_leftovers(text))
    parts: Sequence[Span] = ()
    if not document.typed:  # A message is no play, and no library has wrapped it.
        headings, parts = stage_headings(text)
        found = [*find_wrappers(text), *found, *headings]
    if not found:
        return document
    if any(span.kind in ("act", "scene") for span in document.spans):
        parts = ()
    spans = sorted((*document.spans, *parts), key=lambda span: span.start)
    return document._replace(omitted=(*document.omitted, *found), spans=tuple(spans))


def counted(document: Document) -> Counted:
    """The text without what is omitted.

    >>> counted(marked(Document("It&#39;s<br>on www.example.org now"))).text.split()
    ["It's", 'on', 'now']
    """
    text = document.text
    if not document.omitted or document.annotation:
        return Counted(text)
    pieces, starts, shifts = [], [], []
    words: Counter[str] = Counter()
    at = length = 0
    for span in (*_disjoint(document.omitted), Span("", UNBROKEN, len(text), len(text))):
        stand_in = "" if span.label == UNBROKEN else span.label or " "
        for start, piece in ((at, text[at : span.start]), (span.start, stand_in)):
            pieces.append(piece)
            starts.append(length)
            shifts.append(start - length)
            length += len(piece)
        if text[span.start : span.stop].strip():
            words[span.kind] += len(_WORD.findall(text, span.start, span.stop))
        at = span.stop
    return Counted("".join(pieces), dict(words), starts, shifts)


def _disjoint(spans: tuple[Span, ...]) -> Iterator[Span]:
    """Where two overlap, the characters go to the one that starts first, or else is longer."""
    at = 0
    for span in sorted(spans, key=lambda span: (span.start, -span.stop)):
        if span.stop > at:
            yield span if span.start >= at else replace(span, start=at)
            at = span.stop
