"""Saving a result in the format that the file's extension names. Users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from importlib import import_module
from itertools import chain
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import orjson

from pocherk.core.errors import FileError, PocherkError
from pocherk.core.message import Message
from pocherk.core.result import Cell, MatrixRows, Result, Table

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
FIGURES = (".png", ".svg", ".pdf")
OWN_FORMATS = (".html", ".htm", ".txt", ".gexf", ".nwk", ".newick", ".tre")
"""All the results' ``formats``, so that a command can refuse any other before it works."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_EXCEL_ROWS, _EXCEL_COLUMNS, _CELL_CHARACTERS = 1_048_576, 16_384, 32_000
_WORKBOOK = dict.fromkeys(("constant_memory", "nan_inf_to_errors", "use_zip64"), True)
_NOT_IN_SHEET_NAME = re.compile(r"[\\/*?:\[\]'\0-\x1f]")


def extensions_of(has_figure: bool, own: Iterable[str] = ()) -> list[str]:
    return list(dict.fromkeys([*_SEPARATORS, ".xlsx", ".json", *own, *(FIGURES * has_figure)]))


def as_json(result: Result) -> bytes:
    """UTF-8. What is not a finite number is null."""
    return _json(result.to_dict(), orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def format_of(result: Result, path: str | PathLike[str]) -> str:
    """The file's extension, if the result can be saved so."""
    extension = Path(path).suffix.lower()
    allowed = extensions_of(result.figure is not None, result.formats)
    if extension not in allowed:
        raise FileError(path, f"this result is saved as {', '.join(allowed)}. Use one of those.")
    return extension


def save(result: Result, path: str | PathLike[str], **options: Any) -> None:
    """``options`` go to the figure."""
    # It loads NumPy, which a command must not need to check its options.
    from pocherk.storage.container import replacing

    extension = format_of(result, path)
    with replacing(path) as file:
        if extension in result.formats:
            module, function = result.formats[extension].split(":")
            text = getattr(import_module(f"pocherk.present.{module}"), function)(result)
            file.writelines(map(_utf8, [text] if isinstance(text, str) else text))
        elif extension in FIGURES:
            from pocherk.present.drawing import write_figure

            write_figure(result, file, extension[1:], **options)
        elif extension in _SEPARATORS:
            write_csv(result.tables()[0], file, _SEPARATORS[extension])
        elif extension == ".xlsx":
            write_workbook(result.tables(), result.to_dict()["settings"], file)
        else:
            file.write(as_json(result))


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
    file.writelines(map(_utf8, csv_lines(table, separator)))


def write_workbook(tables: Sequence[Table], settings: dict[str, Any], file: IO[bytes]) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    pairs = [(key, _as_text(value)) for key, value in settings.items()]
    # Packed in memory: an archive that fails halfway writes to its closed file when collected.
    packed = io.BytesIO()
    try:
        with (
            TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            Workbook(packed, _WORKBOOK | {"tmpdir": folder}) as book,
        ):
            book.set_properties({"created": datetime(2000, 1, 1)})  # The same bytes on every run.
            for at, table in enumerate([*tables, Table("Settings", ("setting", "value"), pairs)]):
                title = _NOT_IN_SHEET_NAME.sub("", _encodable(str(table.title)))
                _fill(book.add_worksheet(f"{at + 1} {title}"[:31]), table)
    except FileCreateError as error:
        raise OSError(f"{error}, in the folder for temporary files") from error
    file.write(packed.getbuffer())


def _fill(sheet: Any, table: Table) -> None:
    sheet.freeze_panes(1, 1)
    sheet.set_column(0, 0, 30)
    for at, row in enumerate(chain([table.columns], table.rows)):
        if at == _EXCEL_ROWS or len(row) > _EXCEL_COLUMNS:
            raise PocherkError(
                f"A workbook holds at most {_EXCEL_ROWS:,} rows and {_EXCEL_COLUMNS:,} "
                "columns. Save this table as .csv."
            )
        for column, cell in enumerate(row):
            if isinstance(cell, Message | str):
                sheet.write_string(at, column, _encodable(str(cell)))
            else:
                sheet.write(at, column, cell)


def _as_text(setting: object) -> str:
    if isinstance(setting, str):
        return setting
    return _json(setting).decode()[:_CELL_CHARACTERS]


def _json(data: object, flags: int = 0) -> bytes:
    flags |= orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    try:
        return orjson.dumps(data, option=flags)
    except orjson.JSONEncodeError:  # Only then is it worth a walk through all the data.
        return orjson.dumps(_encodable(data), option=flags)


def _encodable(data: Any) -> Any:
    if isinstance(data, dict):
        return {_encodable(key): _encodable(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_encodable, data))
    return _utf8(data).decode() if isinstance(data, str) else data


def _utf8(text: str) -> bytes:
    """A file's name need not be UTF-8, and then its stray bytes are written out."""
    return text.encode(errors="backslashreplace")
