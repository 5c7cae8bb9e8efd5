"""The cells of a CSV, TSV or xlsx file, as spreadsheets save them."""

import csv
import datetime
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.files import MAX_FILE_BYTES, Archive, damaged
from pocherk.reading.formats import why_unreadable
from pocherk.reading.formats.plain import decode

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_SAMPLE_ROWS = 50
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')

Rows = list[tuple[int, list[str]]]


def read_sheets(path: Path, data: bytes, is_one_column: bool = False) -> dict[str, Rows]:
    """The rows that hold something, numbered as a spreadsheet shows them, for each visible sheet.

    Rows may differ in length. Sheets with no rows are left out.

    >>> read_sheets(Path("a.csv"), b"file;author\\r\\n;\\r\\n007;NA\\r\\n")
    {'a': [(1, ['file', 'author']), (3, ['007', 'NA'])]}
    """
    extension = path.suffix.lower()
    if extension in (".xls", ".ods", ".numbers"):
        raise FileError(path, why_unreadable(path.name))
    if not data:
        raise FileError(path, Message("reading.tables.empty"))
    if extension in (".xlsx", ".xlsm"):
        sheets = _workbook_sheets(path, data)
    else:
        sheets = {path.stem: _separated_rows(path, decode(path, data), is_one_column)}
    return {name: rows for name, rows in sheets.items() if rows}


def cell_text(value: object) -> str:
    """A typed cell as its owner sees it: 1869, not 1869.0; a date without its midnight."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def _is_filled(row: list[str]) -> bool:
    return any(cell and not cell.isspace() for cell in row)


def _separated_rows(path: Path, text: str, is_one_column: bool) -> Rows:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))  # A cell may hold a novel.
    text = text.removesuffix("\x1a")
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    lines = list(io.StringIO(text, newline=""))
    separators = "\0" if is_one_column else declared[1] if declared else _SEPARATORS
    separator = max(separators, key=lambda separator: _fit(lines, separator))
    rows: list[list[str]] = []
    try:
        rows.extend(_split(lines, separator))
    except csv.Error as error:
        raise FileError(path, Message("reading.tables.open_quote", row=len(rows) + 1)) from error
    return [(number, row) for number, row in enumerate(rows, 1) if _is_filled(row)]


def _split(lines: list[str], separator: str) -> Iterable[list[str]]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    if separator != "\t" or len({line.count("\t") for line in lines if line.strip()}) > 1:
        return rows
    # Every line has all its cells, so scripts wrote them, and a quotation mark that would swallow
    # the next line's cells is part of its text.
    with suppress(csv.Error):
        quoted = list(rows)
        if not any(
            "\t" in cell and ("\n" in cell or "\r" in cell) for row in quoted for cell in row
        ):
            return quoted
    return [line.rstrip("\r\n").split("\t") for line in lines]


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """How well a separator suits the first rows: how many lines it cuts alike, and how early."""
    if not any(separator in line for line in lines[:_SAMPLE_ROWS]):
        return -1, 0
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice(filter(_is_filled, _split(lines, separator)), _SAMPLE_ROWS))
    # Lines, not rows: a wrong separator makes a row of each line in a quoted text.
    spans: Counter[int] = Counter()
    for row in rows:
        if len(row) > 1:
            spans[len(row)] += 1 + sum(max(cell.count("\n"), cell.count("\r")) for cell in row)
    if not spans:
        return 0, 0
    width, span = spans.most_common(1)[0]
    return span, -[len(row) for row in rows].index(width)


def _workbook_sheets(path: Path, data: bytes) -> dict[str, Rows]:
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.utils.escape import unescape  # Excel writes a carriage return as _x000D_.

    sheets = {}
    try:
        archive = Archive(path, data)
        parts = {name: archive.read(name) for name in archive.names if "/media/" not in name}
        warnings.filterwarnings("ignore", module="openpyxl")  # About styles, which are not read.
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
        reader.read()
        part_of = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        for sheet in reader.wb.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # Some programs record a wrong size, which would cut rows.
            cells = ([unescape(cell_text(value)) for value in row] for row in sheet.values)
            rows = [(n, row) for n, row in enumerate(cells, 1) if _is_filled(row)]
            _fill_merged(dict(rows), parts[part_of[sheet.title]])
            sheets[sheet.title] = rows
    except FileError:
        raise
    except Exception as error:
        raise damaged(path, "xlsx", error) from error
    return sheets


def _fill_merged(rows: dict[int, list[str]], sheet: bytes) -> None:
    """An author's cell merged down several rows belongs to each. Read-only sheets omit merges."""
    from openpyxl.utils import range_boundaries

    last = max(rows, default=0)
    for cells in _MERGED.findall(sheet):
        column, top, _, bottom = range_boundaries(cells.decode())
        if value := rows.get(top, [])[column - 1 : column]:
            for row in filter(None, map(rows.get, range(top + 1, min(bottom, last) + 1))):
                row += [""] * (column - len(row))
                row[column - 1 : column] = value
