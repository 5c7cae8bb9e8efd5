"""A text as a reader hands it over, before it is cut into tokens."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pocherk.core.arrays import Ints
from pocherk.core.message import Note
from pocherk.core.spans import Span
from pocherk.core.stream import Stream

UNBROKEN = "\u2060"
"""The label of an omitted stretch that may fall inside a word, as an inline tag may."""


@dataclass(frozen=True)
class Annotation:
    """Tokens that the file itself supplies, as streams of one row."""

    forms: Stream
    lemmas: Stream
    tags: Stream
    places: Ints
    """The character of the document's text at which each form starts."""


class Document(NamedTuple):
    """One text. Positions in results count characters of ``text``, so it is never tidied."""

    text: str
    name: str | None = None
    """Set for one of a file's several texts. A whole file is named after its path."""
    metadata: Mapping[str, str] = {}
    """A row's other columns, with ``author`` and ``work`` under exactly those keys."""
    annotation: Annotation | None = None
    notes: tuple[Note, ...] = ()
    """What the user should know about the file, though it could be read."""
    spans: tuple[Span, ...] = ()
    """The parts that the file marks, in the order of their starts. One speaker has many."""
    header: Mapping[str, str] = {}
    """The ``author``, ``title`` and ``date`` that the file states of itself."""
    omitted: tuple[Span, ...] = ()
    """What is not the author's words, and gives no tokens. In any order; they may overlap."""
    typed: bool = False
    """Whether the author typed it, as in mail and chats."""


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
