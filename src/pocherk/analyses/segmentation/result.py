"""A book divided among hands."""

from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar

import numpy as np

from pocherk.analyses.segmentation import wording
from pocherk.analyses.segmentation.book import Book
from pocherk.analyses.segmentation.findings import (
    Boundary,
    Caveat,
    Curves,
    Mark,
    Obstacle,
    Segment,
    extent,
)
from pocherk.analyses.segmentation.marks import Marks, marks_in
from pocherk.core.result import Result, Table
from pocherk.engine.questions import Copy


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

    def to_dict(self) -> dict[str, Any]:
        names = self.candidates or ("contrast",)
        return {
            "text": self.name,
            "words": self.words,
            "summary": self._summary,
            "one_hand": self.one_hand,
            "segments": [asdict(segment) for segment in self.segments],
            "boundaries": [asdict(it) | {"mark": self._mark_label(it)} for it in self.boundaries],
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

    def screen(self) -> list[str | Table]:
        parts: list[str | Table] = [f"{self.name}: {self._summary}"]
        if self.boundaries:
            parts.append(wording.segment_table(self.segments, bool(self.candidates)))
            parts += [wording.change(it, self._mark_label(it)) for it in self.boundaries]
        if self.obstacle is None and (limits := wording.limits(self)):
            parts.append(limits)
        return parts

    @property
    def _summary(self) -> str:
        return wording.summary(self)

    def _mark_label(self, boundary: Boundary) -> str | None:
        mark = self.mark_at(boundary)
        return None if mark is None else mark.label or f"character {mark.position:,}"
