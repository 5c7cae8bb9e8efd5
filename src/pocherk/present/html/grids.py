"""A table of the page: sortable on the screen, and exact in its CSV file."""

import base64
import io
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

from pocherk.analyses.evaluation import Estimate
from pocherk.core.result import Table
from pocherk.present.export import write_csv
from pocherk.present.html.wording import Wording

_DECIMALS_IN_FILE = 4


class Column(NamedTuple):
    key: str
    """Of its heading, under 'columns' in the catalogue."""
    style: str = ""
    """A style of ``Wording`` for a number; none for text."""
    look: str = ""
    """Its classes in the style sheet. A phone has no room for a 'minor' column."""


@dataclass(frozen=True)
class Grid:
    name: str
    """Of its file, and of its caption under 'tables' in the catalogue."""
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]

    def without_empty_columns(self) -> "Grid":
        kept = sorted({at for row in self.rows for at, it in enumerate(row) if it is not None})
        rows = [[row[at] for at in kept] for row in self.rows]
        return Grid(self.name, [self.columns[at] for at in kept], rows)

    def file(self, say: Wording) -> str:
        """A data URL, with the separator and decimal mark that Excel expects in this language."""
        rows = ([*self._cells(row, say.phrase("decimal_mark"))] for row in self.rows)
        file = io.BytesIO()
        write_csv(Table(self.name, [*self._headings(say)], rows), file, say.phrase("separator"))
        return f"data:text/csv;charset=utf-8;base64,{base64.b64encode(file.getvalue()).decode()}"

    def _headings(self, say: Wording) -> Iterator[str]:
        for column in self.columns:
            yield (heading := say(f"columns.{column.key}"))
            if column.style == "estimate":
                yield from (say(f"columns.{end}", of=heading) for end in ("low", "high"))

    def _cells(self, row: Sequence[Any], mark: str) -> Iterator[Any]:
        for column, value in zip(self.columns, row, strict=True):
            parts = [value] * (3 if column.style == "estimate" else 1)
            for part in astuple(value) if isinstance(value, Estimate) else parts:
                yield _Decimal(part, mark) if isinstance(part, float) else part


@dataclass(frozen=True)
class _Decimal:
    """Not a string, whose minus sign would be taken for the start of a formula."""

    value: float
    mark: str

    def __str__(self) -> str:
        return f"{self.value:z.{_DECIMALS_IN_FILE}f}".replace(".", self.mark)


def sort_key(value: Any) -> str:
    """What the page's script sorts a cell of numbers by."""
    figure = value.value if isinstance(value, Estimate) else value
    return (
        "" if figure is None else f"{figure:.10g}" if isinstance(figure, int) else f"{figure:.4g}"
    )
