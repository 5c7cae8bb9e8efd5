"""Saving a result in the format that the file's extension names."""

from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

import orjson

from pocherk.core.errors import FileError
from pocherk.core.result import Result
from pocherk.present.extensions import FIGURES, SEPARATORS, extensions_of
from pocherk.present.spreadsheets import write_csv, write_workbook
from pocherk.storage.container import replacing


def as_json(result: Result) -> bytes:
    """UTF-8. What is not a finite number is null."""
    flags = orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    return orjson.dumps(result.to_dict(), option=flags | orjson.OPT_APPEND_NEWLINE)


def format_of(result: Result, path: str | PathLike[str]) -> str:
    """The file's extension, if the result can be saved so."""
    extension = Path(path).suffix.lower()
    allowed = extensions_of(result.figure is not None, result.formats)
    if extension not in allowed:
        raise FileError(path, f"this result is saved as {', '.join(allowed)}. Use one of those.")
    return extension


def save(result: Result, path: str | PathLike[str], **options: Any) -> None:
    """``options`` go to the figure."""
    extension = format_of(result, path)
    with replacing(path) as file:
        if extension in result.formats:
            module, function = result.formats[extension].split(":")
            text = getattr(import_module(f"pocherk.present.{module}"), function)(result)
            file.writelines(piece.encode() for piece in ([text] if isinstance(text, str) else text))
        elif extension in FIGURES:
            from pocherk.present.drawing import write_figure

            write_figure(result, file, extension[1:], **options)
        elif extension in SEPARATORS:
            write_csv(result.tables()[0], file, SEPARATORS[extension])
        elif extension == ".xlsx":
            write_workbook(result.tables(), result.to_dict()["settings"], file)
        else:
            file.write(as_json(result))
