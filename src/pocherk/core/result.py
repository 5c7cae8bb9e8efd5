"""What every analysis returns: finished numbers that can be shown, drawn and saved."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Any, ClassVar

from pocherk.core.message import Message, Note, presenter

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

Cell = Message | str | int | float | None


def legible(unit: str) -> str:
    """For a screen or a figure, where the spaces of a character n-gram would not show."""
    return unit.replace(" ", "·")


@dataclass(frozen=True)
class Table:
    title: Note
    columns: Sequence[Note]
    rows: Iterable[Sequence[Cell]]
    """Read once, so a large table can be a generator."""
    digits: int = 3
    """Decimals on a screen. Files get every digit."""
    styles: Mapping[int, str] = field(default_factory=dict)
    """By column: the style of ``present.wording`` in which a screen shows it, such as 'p'."""

    @classmethod
    def of_matrix(
        cls, title: Note, rows: Sequence[str], columns: Sequence[str], values: Any
    ) -> "Table":
        """A 2-D array with the texts' names in a first column."""
        return cls(title, ("text", *columns), MatrixRows(rows, values))


@dataclass(frozen=True, eq=False)
class MatrixRows:
    """Rows of a name and many numbers, which a writer can format without a Python float each."""

    names: Sequence[str]
    values: Any

    def __iter__(self) -> Iterator[list[Cell]]:
        return ([name, *row.tolist()] for name, row in zip(self.names, self.values, strict=True))


class Result(ABC):
    """Subclasses are frozen dataclasses, declared with ``eq=False, repr=False``."""

    view: ClassVar[str]
    """The 'module:function' of ``pocherk.present.views`` that words it for a reader."""
    figure: ClassVar[str | None] = None
    """The module of ``pocherk.present.plots`` with its ``draw(result, ax, say, **options)``."""
    formats: ClassVar[Mapping[str, str]] = {}
    """Extensions of its own, each with the 'module:function' of ``pocherk.present`` that gives
    the file's text."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """Everything, as plain data for JSON, with the settings under 'settings'."""

    @abstractmethod
    def tables(self) -> list[Table]:
        """Every row. A CSV file holds the first table, a workbook all of them."""

    def to_frame(self) -> "DataFrame":
        """The first table."""
        from pandas import DataFrame

        table = self.tables()[0]
        return DataFrame(list(table.rows), columns=list(table.columns))

    def plot(self, ax: "Axes | None" = None, **options: Any) -> "Axes":
        """Draw on these axes, or on a new figure of a fitting size."""
        return presenter("drawing").draw(self, ax, **options)

    def save(self, path: str | PathLike[str], **options: Any) -> None:
        """Write a table (.csv, .xlsx), everything (.json) or the figure (.png, .svg, .pdf)."""
        presenter("export").save(self, path, **options)

    def to_text(self, language: str = "en") -> str:
        """What the command line prints."""
        return presenter("terminal").as_text(self, language)

    def to_html(self, language: str = "en") -> str:
        """What a notebook shows: the figure, above the same sentences and tables."""
        return presenter("notebook").as_html(self, language)

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return self.to_html()
