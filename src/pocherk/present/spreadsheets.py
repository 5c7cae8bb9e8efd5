"""Tables as CSV and xlsx files in which text stays text."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import chain
from typing import IO, Any

import orjson

from pocherk.core.errors import PocherkError
from pocherk.core.message import Message
from pocherk.core.result import Cell, MatrixRows, Table
from pocherk.present.terminal import printable

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_EXCEL_ROWS, _EXCEL_COLUMNS, _CELL_CHARACTERS = 1_048_576, 16_384, 32_000
_NOT_IN_SHEET_NAME = re.compile(r"[\\/*?:\[\]']")


def csv_lines(table: Table, separator: str = ",") -> Iterator[str]:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks text."""
    buffer = io.StringIO()
    plain = csv.writer(buffer, delimiter=separator)
    # Readers drop the space that starts a character n-gram, unless it is in quotes.
    quoting = csv.writer(buffer, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)

    def line(row: Sequence[Cell]) -> str:
        row = [str(cell) if isinstance(cell, Message) else cell for cell in row]
        buffer.seek(0)
        buffer.truncate()
        is_spaced = any(isinstance(cell, str) and cell.startswith(" ") for cell in row)
        (quoting if is_spaced else plain).writerow(
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
            for cell in row
        )
        return buffer.getvalue()

    yield line(table.columns)
    if not isinstance(table.rows, MatrixRows):
        yield from map(line, table.rows)
        return
    for name, values in zip(table.rows.names, table.rows.values, strict=True):
        numbers = orjson.dumps(values.copy(), option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].decode()
        yield f"{line([name])[:-2]}{separator}{numbers.replace(',', separator)}\r\n"


def write_csv(table: Table, file: IO[bytes], separator: str) -> None:
    file.write("\ufeff".encode())  # Without it Excel reads Cyrillic as a legacy code page.
    file.writelines(line.encode(errors="backslashreplace") for line in csv_lines(table, separator))


def write_workbook(tables: Sequence[Table], settings: dict[str, Any], file: IO[bytes]) -> None:
    from xlsxwriter import Workbook

    pairs = [(key, _as_text(value)) for key, value in settings.items()]
    options = {"constant_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(file, options | {"nan_inf_to_errors": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # The same bytes on every run.
        for number, table in enumerate([*tables, Table("Settings", ("setting", "value"), pairs)]):
            title = _NOT_IN_SHEET_NAME.sub("", printable(str(table.title)))
            sheet = book.add_worksheet(f"{number + 1} {title}"[:31])
            sheet.freeze_panes(1, 1)
            sheet.set_column(0, 0, 30)
            for at, row in enumerate(chain([table.columns], table.rows)):
                if at == _EXCEL_ROWS or len(row) > _EXCEL_COLUMNS:
                    raise PocherkError(
                        f"A workbook holds at most {_EXCEL_ROWS:,} rows and {_EXCEL_COLUMNS:,} "
                        "columns. Save this table as .csv."
                    )
                for column, cell in enumerate(row):
                    cell = str(cell) if isinstance(cell, Message) else cell
                    write = sheet.write_string if isinstance(cell, str) else sheet.write
                    write(at, column, cell)


def _as_text(setting: object) -> str:
    if isinstance(setting, str):
        return setting
    flags = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    return orjson.dumps(setting, option=flags).decode()[:_CELL_CHARACTERS]
