"""The parts of a segmentation. They hold numbers and codes; sentences are made from them.

``start``, ``end`` and ``position`` count characters of the book's text as decoded.
"""

from dataclasses import dataclass
from typing import Literal

from pocherk.analyses.segmentation.book import Book
from pocherk.analyses.segmentation.locating import Place
from pocherk.core.arrays import Floats, Ints
from pocherk.engine.decision import Outcome

LEAST_P_VALUE = 0.001
"""So few books were measured that a smaller one would mean nothing."""
POINTS_IN_A_CURVE = 600

Obstacle = Literal["too-short", "other-language", "punctuation"]
"""Why no change could be sought."""
Caveat = Literal[
    "two-candidates", "like-outsiders", "few-works", "among-known", "only-work", "closed-set"
]


@dataclass(frozen=True)
class Segment:
    start: int
    end: int
    first_word: int
    """How many words come before it."""
    words: int
    hand: int
    """From 1, in order of appearance. Segments that seem to be by one hand share a number."""
    author: str | None = None
    verdict: Outcome = "undecided"
    """'none' is an unknown hand. Without known texts it is always 'undecided'."""
    confidence: float | None = None
    """The probability of ``author``, or that it is by no candidate if that is None."""
    nearest: str | None = None


@dataclass(frozen=True)
class Boundary:
    """The change lies from ``earliest`` to ``latest`` with a probability of 95%."""

    position: int
    earliest: int
    latest: int
    word: int
    earliest_word: int
    latest_word: int
    sentence: str
    """The first after the change."""
    preceding: str
    """The last before it."""
    p_value: float
    """The share of one-hand books of this length that show so strong a change somewhere."""

    @classmethod
    def at(cls, book: Book, place: Place, p_value: float) -> "Boundary":
        characters = [book.character(position) for position in place]
        position, earliest, latest = characters
        word, earliest_word, latest_word = (int(book.words_before(it)) for it in characters)
        return cls(
            *(position, earliest, latest, word, earliest_word, latest_word),
            book.sentence_at(place.best),
            book.sentence_at(place.best - 1),
            p_value,
        )


@dataclass(frozen=True)
class Mark:
    """A place that the user knows of, such as the start of a chapter."""

    label: str
    position: int
    word: int


@dataclass(frozen=True, eq=False)
class Curves:
    words: Ints
    """The middle of each window."""
    values: Floats
    """Shape (windows, candidates): the likeness to each. Without known texts, one column: the
    contrast between the text before and after."""
    threshold: float | None
    """About where a long stretch gets a name, or where a contrast is significant."""


def extent(book: Book, first: int, last: int) -> tuple[int, int, int, int]:
    """The first four fields of a segment, from its tokens."""
    start, end = book.character(first), book.character(last)
    before = int(book.words_before(start))
    return start, end, before, int(book.words_before(end)) - before
