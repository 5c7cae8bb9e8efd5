"""What a reader is told of each kind of result: one list of messages and tables."""

from collections.abc import Sequence
from importlib import import_module

from pocherk.core.message import Note
from pocherk.core.result import Cell, Result, Table
from pocherk.present.wording import Wording

View = list[Note | Table]


def view_of(result: Result) -> View:
    """About a screen. The terminal, notebooks, the report and the app all draw this."""
    module, function = result.view.split(":")
    parts: View = getattr(import_module(f"{__name__}.{module}"), function)(result)
    return parts


def cell_text(cell: Cell, style: str, digits: int, say: Wording) -> str:
    if cell is None:
        return ""
    if style:
        return say.show(cell, style)
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return say.number(cell, digits if isinstance(cell, float) else 0)
    return say.text(cell)


def row_texts(table: Table, row: Sequence[Cell], say: Wording) -> list[str]:
    return [
        cell_text(cell, table.styles.get(at, ""), table.digits, say) for at, cell in enumerate(row)
    ]
