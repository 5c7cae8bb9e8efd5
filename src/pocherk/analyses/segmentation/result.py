"""A book divided among hands, and the marks, such as chapters, that are set beside its changes.

``start``, ``end`` and ``position`` count characters of the book's text as decoded.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice
from numbers import Integral
from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np

from pocherk.analyses.segmentation.book import Book, Place
from pocherk.core.arrays import Floats, Ints
from pocherk.core.corpus import Text
from pocherk.core.errors import ParameterError, WrongTypeError
from pocherk.core.message import Message, Note, presenter
from pocherk.core.result import Result, Table
from pocherk.core.spans import Span
from pocherk.engine.decision import Outcome, Reason
from pocherk.engine.questions import Copy
from pocherk.features.parts import pattern_of_lines

LEAST_P_VALUE = 0.001
"""So few books were measured that a smaller one would mean nothing."""
POINTS_IN_A_CURVE = 600

Obstacle = Literal["too-short", "other-language", "punctuation"]
"""Why no change could be sought."""
Caveat = Literal["unnamed", "among-known", "only-work", "closed-set"]

MOST_MARKS, _LONGEST_LABEL = 5000, 60
_LONGEST_HEADING = 300
_MARKED_PARTS = ("text", "act", "chapter", "poem", "scene")
_POSITION = re.compile(r"(\d+)(?:[\t,;]\s*(.*))?")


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
    """The probability of ``author``, or of an unknown hand; None if it is undecided."""
    nearest: str | None = None
    reason: Reason | None = None
    """For the verdict, as in ``attribute``."""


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


Marks: TypeAlias = str | re.Pattern[str] | Iterable[int] | Mapping[str, int] | Iterable[Mark]
"""A regular expression; or positions in characters, with or without labels."""


@dataclass(frozen=True, eq=False)
class Curves:
    words: Ints
    """The middle of each window."""
    values: Floats
    """Shape (windows, candidates): the likeness to each. Without known texts, one column: the
    contrast between the text before and after."""
    threshold: float | None
    """What every change exceeds: in ``evidence``, or without known texts in contrast."""
    lone_threshold: float | None = None
    """Without known texts, the contrast that a change must exceed if it is the only one."""
    peaks: tuple[int, ...] = ()
    """Without known texts, for each boundary, the row whose contrast decided it."""
    evidence: tuple[float, ...] = ()
    """With known texts, for each boundary, the log odds that the hands on its sides are two."""


def extent(book: Book, first: int, last: int) -> tuple[int, int, int, int]:
    """The first four fields of a segment, from its tokens."""
    start, end = book.character(first), book.character(last)
    before = int(book.words_before(start))
    return start, end, before, int(book.words_before(end)) - before


@dataclass(frozen=True, eq=False, repr=False)
class Segmentation(Result):
    book: Book
    segments: tuple[Segment, ...]
    """They follow each other from the text's first character to its last."""
    boundaries: tuple[Boundary, ...]
    """One between each two segments."""
    candidates: tuple[str, ...]
    """Empty if the book was searched without known texts."""
    curves: Curves
    settings: dict[str, Any]
    shortest: int | None = None
    """In words, about the shortest stretch by another hand that would be found; None if even half
    of the book would be missed."""
    obstacle: Obstacle | None = None
    caveats: tuple[Caveat, ...] = ()
    copy_of: Copy | None = None
    marks: tuple[Mark, ...] = ()

    view: ClassVar = "segmentation:view"
    figure: ClassVar = "hands"

    @classmethod
    def obstructed(
        cls, book: Book, obstacle: Obstacle, candidates: tuple[str, ...], settings: dict[str, Any]
    ) -> "Segmentation":
        whole = Segment(*extent(book, 0, len(book)), hand=1)
        curves = Curves(np.zeros(0, np.int64), np.zeros((0, len(candidates) or 1)), None)
        return cls(book, (whole,), (), candidates, curves, settings, obstacle=obstacle)

    @property
    def name(self) -> str:
        return self.book.text.entry.name

    @property
    def words(self) -> int:
        return self.book.words

    @property
    def foreign_words(self) -> int:
        """Those in passages in another language, which were passed over."""
        return self.book.words_passed_over

    @property
    def one_hand(self) -> bool | None:
        """None if a change would not have been found had there been one."""
        return False if self.boundaries else None if self.shortest is None else True

    def text_of(self, segment: Segment) -> str:
        return self.book.text.original[segment.start : segment.end]

    def marked(self, marks: Marks) -> "Segmentation":
        """With these marks: a regular expression, or positions in characters, by label or not."""
        return replace(self, marks=marks_in(self.book, marks))

    def mark_at(self, boundary: Boundary) -> Mark | None:
        """The nearest of the marks that lie within the boundary's interval."""
        inside = (it for it in self.marks if boundary.earliest <= it.position <= boundary.latest)
        return min(inside, key=lambda it: abs(it.position - boundary.position), default=None)

    def mark_label(self, boundary: Boundary) -> Note | None:
        if (mark := self.mark_at(boundary)) is None:
            return None
        return mark.label or Message("hands.character", position=mark.position)

    @property
    def summary(self) -> Message:
        message: Message = presenter("views.segmentation").summary(self)
        return message

    def to_dict(self) -> dict[str, Any]:
        names = self.candidates or ("contrast",)
        return {
            "text": self.name,
            "words": self.words,
            "summary": str(self.summary),
            "one_hand": self.one_hand,
            "segments": [asdict(segment) for segment in self.segments],
            "boundaries": [
                asdict(it) | {"mark": (mark := self.mark_label(it)) and str(mark)}
                for it in self.boundaries
            ],
            "marks": [asdict(mark) for mark in self.marks],
            "candidates": list(self.candidates),
            "shortest": self.shortest,
            "foreign_words": self.foreign_words,
            "obstacle": self.obstacle,
            "caveats": list(self.caveats),
            "copy_of": self.copy_of and asdict(self.copy_of),
            "curves": {
                "words": self.curves.words.tolist(),
                "values": dict(zip(names, self.curves.values.T.round(4).tolist(), strict=True)),
                "threshold": self.curves.threshold,
                "lone_threshold": self.curves.lone_threshold,
                "peaks": list(self.curves.peaks),
                "evidence": list(self.curves.evidence),
            },
            "settings": self.settings,
        }

    def tables(self) -> list[Table]:
        def table(title: str, record: Any, rows: Any) -> Table:
            columns = tuple(record.__dataclass_fields__)
            return Table(title, columns, [tuple(asdict(row).values()) for row in rows])

        points = zip(self.curves.words.tolist(), self.curves.values.tolist(), strict=True)
        curves = [(word, *values) for word, values in points]
        return [
            table("Segments", Segment, self.segments),
            table("Boundaries", Boundary, self.boundaries),
            Table("Curves", ("word", *(self.candidates or ("contrast",))), curves),
        ]


def marks_in(book: Book, marks: Marks) -> tuple[Mark, ...]:
    text = book.text.original
    if isinstance(marks, str | re.Pattern):
        pairs = _matches(text, marks)
    elif isinstance(marks, Mapping):
        pairs = list(marks.items())
    elif isinstance(marks, Iterable):
        pairs = [(it.label, it.position) if isinstance(it, Mark) else ("", it) for it in marks]
    else:
        raise WrongTypeError(f"marks must be a pattern or a list of positions, not {marks!r:.60}.")
    if len(pairs) > MOST_MARKS:
        raise ParameterError(f"There are over {MOST_MARKS:,} marks. Give fewer, such as chapters.")
    for _, position in pairs:
        if not isinstance(position, Integral) or not 0 <= position <= len(text):
            raise ParameterError(
                f"A mark's position must be a whole number of characters from 0 to {len(text):,}, "
                f"not {position!r:.60}."
            )
    return tuple(
        Mark(" ".join(str(label).split())[:_LONGEST_LABEL], int(at), int(book.words_before(at)))
        for label, at in sorted(pairs, key=lambda pair: pair[1])
    )


def marks_of_parts(text: Text, kinds: Sequence[str] = ()) -> list[Mark]:
    """Where the parts of these kinds start; or else those of the largest kind that it has."""
    parts, original = defaultdict(list), text.original
    for span in text.spans:
        parts[span.kind].append(span)
    kinds = kinds or [it for it in _MARKED_PARTS if 1 < len(parts[it]) <= MOST_MARKS][:1]
    return [Mark(it.label, _with_heading(original, it), 0) for kind in kinds for it in parts[kind]]


def _with_heading(text: str, part: Span) -> int:
    """A part of a plain text starts after its heading, which is by the same hand."""
    first = max(part.start - _LONGEST_HEADING, 0)
    words = r"\s+".join(map(re.escape, part.label.split()))
    heading = re.compile(rf"(?<![^\r\n])[^\r\n]*?{words}[^\w\n]*\Z")
    found = heading.search(text, first, part.start) if words else None
    return found.start() if found else part.start


def marks_listed(text: str, lines: Iterable[str], source: object) -> list[Mark]:
    """Each line is a heading, sought after the one before, or a position and perhaps a label."""
    marks, after = [], 0
    for line in filter(None, map(str.strip, lines)):
        words = r"\s+".join(map(re.escape, line.split()))
        found = re.compile(rf"^[^\S\n]*({words})[^\S\n]*$", re.MULTILINE).search(text, after)
        if not found and (given := _POSITION.fullmatch(line)):
            marks.append(Mark(given[2] or "", int(given[1]), 0))
            continue
        if not (found := found or re.compile(rf"(?<!\w)({words})(?!\w)").search(text, after)):
            raise ParameterError(
                f"{source}: the book has no {line[:_LONGEST_LABEL]!r} after the marks before it. "
                "List headings as printed and in order, or give positions in characters."
            )
        marks.append(Mark(line, found.start(1), 0))
        after = found.end(1)
    if not marks:
        raise ParameterError(f"{source} lists no marks. Put a heading or a position on each line.")
    return marks


def _matches(text: str, pattern: str | re.Pattern[str]) -> list[tuple[str, int]]:
    """``^`` and ``$`` match at each line, whichever line ends the book has."""
    compiled = pattern_of_lines(pattern, "--marks (marks=)")
    matches = list(islice(compiled.finditer(text.replace("\r", "\n")), MOST_MARKS + 1))
    if not matches:
        raise ParameterError(
            f"The pattern of marks {compiled.pattern!r} matches nothing in the book. It is a "
            "regular expression such as '^CHAPTER .*'; a file of marks goes with --marks-file."
        )
    return [(match[0], match.end() - len(match[0].lstrip())) for match in matches]
