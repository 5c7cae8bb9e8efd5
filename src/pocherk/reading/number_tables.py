"""Tables of numbers with named rows and columns: stylo's text files, CSV and xlsx."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import compress, islice
from pathlib import Path

import numpy as np

from pocherk.core.arrays import Floats
from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.files import read_bytes
from pocherk.reading.formats.plain import decode
from pocherk.reading.formats.sheet import Rows, read_sheets

_SHEETS = (".csv", ".tsv", ".xlsx")
_FIELD = re.compile(r'"((?:\\"|[^"])*)"|(\S+)')
_NUMBER = r"-?[\d.]++(?:e[-+]?\d+)?%?"
_FLAGS = re.IGNORECASE | re.ASCII
_NUMBERS_AFTER_NAME = re.compile(
    rf'(?:"[^"]*"|[^\s",;]+|[^\t",;]+(?=[\t,;]))(?:[\s,;]++"?(?:{_NUMBER}|NA)"?)++[\s,;]*', _FLAGS
)
_MANY_NUMBERS = re.compile(rf'(?:[\t ,;]"?{_NUMBER}"?(?=[\s,;]|$)){{8}}', _FLAGS)
_TWO_FRACTIONS = re.compile(r'(?:(?:\d\.|[\t;"]\d+,)\d.*){2}')
_IS_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?%?|NA", _FLAGS)
_OWN_HEADER = re.compile(r"[^A-Za-z0-9]*text\W", _FLAGS)
_LEAST_NUMBERS, _LONGEST_NAME, _LONGEST_REMARKS = 3, 3, 10_000
_LINES_SNIFFED, _LONGEST_LINE, _LINE_START = 12, 1 << 24, 400
_LONGEST_NUMBERING = len("12.10")
_MARKED_AS_TEXT = re.compile(r"^'(?=[=+\-@\t\r])")


@dataclass(frozen=True)
class NumberTable:
    rows: list[str]
    columns: list[str]
    values: Floats
    is_stylo: bool

    @property
    def is_square(self) -> bool:
        """Whether rows and columns are the same things, though some may have been renamed."""
        shared = len(set(self.rows) & set(self.columns))
        return 2 * shared > max(len(self.rows), len(self.columns))


def is_number_table(path: Path) -> bool:
    """Whether most of the first lines are a name and then only numbers, as no text's are."""
    extension = path.suffix.lower()
    if extension not in (".txt", *_SHEETS) or not path.is_file():
        return False
    if extension == ".xlsx":
        return _are_numbers(_as_lines(_cells(path)), is_sheet=True)
    try:
        with path.open(encoding="latin-1") as file:
            read = (it.replace("\0", "") for it in iter(lambda: file.readline(_LONGEST_LINE), ""))
            lines = list(islice((line for line in read if line.strip("\n\t ,;")), _LINES_SNIFFED))
    except OSError:
        return False
    return _are_numbers(lines, extension in _SHEETS)


def read_number_table(path: Path) -> NumberTable:
    header, body = _header_and_body(path)
    width = len(body[0][1])
    columns = _names(path, "columns", header[-(width - 1) :])
    names = _names(path, "rows", [cells[0] for _, cells in body])
    if all(re.fullmatch(r"0|-?\d[.,]\d+(e-\d+)?", name) for name in names) and any(
        len(name) > _LONGEST_NUMBERING for name in names
    ):
        raise FileError(path, Message("reading.numbers.no_names"))
    values = np.empty((len(body), len(columns)))
    for at, (number, cells) in enumerate(body):
        if len(cells) != width or len(header) not in (width, width - 1):
            raise FileError(
                path,
                Message(
                    "reading.numbers.uneven_row",
                    row=number,
                    numbers=len(cells) - 1,
                    width=len(header),
                ),
            )
        values[at] = _numbers(cells[1:])
        if not np.isfinite(values[at]).all():
            column = next(i for i, it in enumerate(cells[1:]) if not np.isfinite(_numbers([it])))
            raise FileError(
                path,
                Message(
                    "reading.numbers.not_a_number",
                    row=number,
                    cell=repr(cells[column + 1][:40]),
                    column=repr(columns[column]),
                ),
            )
    return NumberTable(names, columns, values, path.suffix.lower() not in _SHEETS)


def _are_numbers(lines: list[str], is_sheet: bool) -> bool:
    least = max(len(lines) / 2, 1)
    if sum(bool(_MANY_NUMBERS.search(line[:_LINE_START])) for line in lines) >= least:
        return True
    named = [line for line in lines if _NUMBERS_AFTER_NAME.fullmatch(line)]
    # A sheet of texts may have a year and a label beside each, and a text short lines: "Act 1".
    if is_sheet:
        named += (line for line in lines if line not in named and _has_remarks(line, lines))
        return len(named) >= least and any(map(_TWO_FRACTIONS.search, named))
    return sum(line[0] == '"' or len(line.split()) > 2 for line in named) >= least


def _has_remarks(line: str, lines: list[str]) -> bool:
    """Whether it is a name and mostly numbers, with a label or a remark but no text beside them."""
    separator = next((sign for sign in "\t;" if sign in line), ",")
    cells = next(csv.reader([line[:_LONGEST_REMARKS]], delimiter=separator), [])
    words = [cell for cell in cells if cell.strip() and not _IS_NUMBER.fullmatch(cell.strip())]
    numbers = sum(bool(_IS_NUMBER.fullmatch(cell.strip())) for cell in cells)
    if not words or numbers < max(_LEAST_NUMBERS, len(words) + 1):
        return False
    # Pocherk heads its column of names "text", and that column alone would be read as texts.
    is_own = words[0] == cells[0] and any(map(_OWN_HEADER.match, lines))
    return all(cell.strip().count(" ") < _LONGEST_NAME for cell in (words[:1] if is_own else words))


def _as_lines(rows: Rows) -> list[str]:
    return ["\t".join(cells).strip().replace('"', "") for _, cells in rows[:_LINES_SNIFFED]]


def _header_and_body(path: Path) -> tuple[list[str], Rows]:
    rows = [(number, _trimmed(cells)) for number, cells in _cells(path)]
    # A title may stand above the header, which is the first row about as wide as the last.
    width = len(rows[-1][1]) if rows else 0
    while rows and len(rows[0][1]) < width - 1:
        rows.pop(0)
    if len(rows) < 2 or width < 2:
        raise FileError(path, Message("reading.numbers.not_a_table"))
    used = [any(at < len(cells) and cells[at] for _, cells in rows) for at in range(width)]
    if not all(used):
        rows = [(n, [*compress(cells, used), *cells[width:]]) for n, cells in rows]
    return rows[0][1], rows[1:]


def _names(path: Path, what: str, cells: list[str]) -> list[str]:
    names = [_MARKED_AS_TEXT.sub("", cell) for cell in cells]
    if len(set(map(len, names))) > 1:  # Otherwise they may be character n-grams.
        names = [name.strip() for name in names]
    if twice := [repr(name) for name, uses in Counter(names).items() if uses > 1]:
        raise FileError(path, Message(f"reading.numbers.same_{what}", names=twice))
    return names


def _numbers(cells: list[str]) -> Floats:
    try:
        return np.array([cell.replace(",", ".") for cell in cells], np.float64)
    except ValueError:
        return np.full(len(cells), np.nan)


def _cells(path: Path) -> Rows:
    if path.suffix.lower() in _SHEETS:
        sheets = read_sheets(path, read_bytes(path)).values()
        return max(sheets, key=lambda rows: _are_numbers(_as_lines(rows), True), default=[])
    lines = enumerate(re.split("\r\n?|\n", decode(path, read_bytes(path))), 1)
    return [
        (number, [quoted.replace('\\"', '"') or bare for quoted, bare in _FIELD.findall(line)])
        for number, line in lines
        if line.strip()
    ]


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells
