"""One text in each row: of a CSV, TSV or xlsx file, of JSON or JSON Lines, or of a DataFrame."""

import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from pocherk.core.errors import FileError, ParameterError, PocherkError
from pocherk.core.memory import paused_collection
from pocherk.core.message import Message
from pocherk.reading.document import Document
from pocherk.reading.formats.chats import read_telegram, telegram_chats
from pocherk.reading.formats.plain import decode
from pocherk.reading.formats.sheet import Rows, cell_text, read_sheets

if TYPE_CHECKING:
    import pandas as pd

_MOST_TITLE_ROWS = 10
_EXCEL_CELL_LIMIT = 32_767

# Within a tuple, an earlier group of headers wins; two headers of one group are ambiguous.
_TEXT = (
    "text texts текст тексты fulltext полныйтекст",
    "content contents body message содержание содержимое сообщение",
)
_AUTHOR = (
    "author authors authorname автор авторы имяавтора",
    "writer писатель",
    "sender отправитель",
)
_TITLE = "title название заглавие заголовок"
_WORK = ("work произведение", "book книга", _TITLE)
_NAME = ("name имя", "filename file имяфайла файл", "id docid textid идентификатор", _TITLE)
_NAME_IT = Message("reading.tables.name_the_column")
_RENAME = Message("reading.tables.rename")


def read(path: Path, data: bytes, text_column: str | None) -> list[Document]:
    """Read the rows under the header, which may stand below a title."""
    name, rows = _sheet_of_texts(path, read_sheets(path, data), text_column)
    top = _header_row([row for _, row in rows[: _MOST_TITLE_ROWS + 1]], text_column)
    if len(rows[top][1]) == 1:  # With one column, a comma separates nothing.
        rows = read_sheets(path, data, is_one_column=True)[name]
    header = rows[top][1]
    text = _find_text_column(header, text_column)
    body = [
        _fitted(path, number, row, len(header)) for number, row in rows[top + 1 :] if row != header
    ]
    if cut := sum(len(row[text]) == _EXCEL_CELL_LIMIT for row in body):
        raise FileError(
            path,
            Message(
                "reading.tables.cut_by_excel", length=_EXCEL_CELL_LIMIT, cut=cut, rows=len(body)
            ),
        )
    return _documents_from_rows(header, body, text, path.stem)


def _sheet_of_texts(
    path: Path, sheets: dict[str, Rows], text_column: str | None
) -> tuple[str, Rows]:
    if not sheets:
        raise FileError(path, Message("reading.tables.no_rows"))
    names = [
        name
        for name, rows in sheets.items()
        if len(rows) > 1
        and any(_names_text_column(row, text_column) for _, row in rows[: _MOST_TITLE_ROWS + 1])
    ]
    if len(names) > 1:
        raise FileError(path, Message("reading.tables.several_sheets", sheets=names))
    name = next(iter(names or sheets))
    return name, sheets[name]


def _header_row(rows: list[list[str]], text_column: str | None) -> int:
    """The first row that names the texts' column, and is not a title such as "Texts"."""
    candidates = [n for n, row in enumerate(rows) if _names_text_column(row, text_column)]
    candidates = candidates or list(range(len(rows)))
    return next((n for n in candidates if sum(map(bool, rows[n])) > 1), candidates[0])


def _fitted(path: Path, number: int, row: list[str], width: int) -> list[str]:
    is_workbook = path.suffix.lower() == ".xlsx"
    if not is_workbook and any(map(str.strip, row[width:])):
        raise FileError(
            path, Message("reading.tables.long_row", row=number, cells=len(row), width=width)
        )
    return row[:width] + [""] * (width - len(row))


def read_json_lines(path: Path, data: bytes, text_column: str | None) -> list[Document]:
    """Read the objects as the rows of a table whose columns are their keys."""
    decoder = _json_decoder()
    # Not str.splitlines, which also cuts at separators that a JSON string may hold as they are.
    lines = enumerate(io.StringIO(decode(path, data), newline=None), 1)
    records = {n: _record(path, n, line, decoder) for n, line in lines if line.strip()}
    if not records:
        raise FileError(path, Message("reading.json.no_rows"))
    return _documents_from_records(path, records, text_column, "reading.json.not_a_string")


def read_json(path: Path, data: bytes, text_column: str | None) -> list[Document]:
    """Read an array of objects as JSON Lines are read, or Telegram's export."""
    try:
        with paused_collection():
            content = _json_decoder().decode(decode(path, data))
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return read_json_lines(path, data, text_column)
        place = {"line": error.lineno, "column": error.colno}
        raise FileError(
            path, Message("messages.json.malformed", cause=error.msg, **place)
        ) from error
    if (chats := telegram_chats(content)) is not None:
        return list(read_telegram(chats)) or _refuse(path, "messages.json.no_messages")
    if not (isinstance(content, list) and content and all(isinstance(it, dict) for it in content)):
        _refuse(path, "messages.json.no_records")
    records = dict(enumerate(content, 1))
    return _documents_from_records(path, records, text_column, "messages.json.not_a_string")


def _refuse(path: Path, key: str) -> NoReturn:
    raise FileError(path, Message(key))


def _json_decoder() -> json.JSONDecoder:
    # Numbers stay as written: an identifier such as 1.10 must not become 1.1.
    return json.JSONDecoder(
        parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
    )


def _documents_from_records(
    path: Path, records: dict[int, dict[str, Any]], text_column: str | None, not_a_string: str
) -> list[Document]:
    header = list(dict.fromkeys(key for record in records.values() for key in record))
    text = _find_text_column(header, text_column)
    for number, record in records.items():
        if isinstance(record.get(header[text]), list | dict | bool):
            raise FileError(path, Message(not_a_string, line=number, key=repr(header[text])))
    rows = [[_cell(record.get(key)) for key in header] for record in records.values()]
    if _find(header, _AUTHOR) is None:  # In a spreadsheet, "from" is as often a year or a place.
        header = ["author" if _header_key(key) == "from" else key for key in header]
    return _documents_from_rows(header, rows, text, path.stem)


def _record(path: Path, number: int, line: str, decoder: json.JSONDecoder) -> dict[str, Any]:
    try:
        record = decoder.decode(line.removeprefix("\ufeff").removesuffix("\n"))
    except RecursionError as error:
        raise FileError(path, Message("reading.json.too_deep", line=number)) from error
    except json.JSONDecodeError as error:
        raise FileError(
            path,
            Message("reading.json.malformed", line=number, cause=error.msg, column=error.colno),
        ) from error
    if not isinstance(record, dict):
        raise FileError(path, Message("reading.json.not_an_object", line=number))
    return record


def _cell(value: object) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    # Half an emoji, left where a message was clipped, could not be printed or saved later.
    return text.encode(errors="replace").decode()


def documents_from_frame(frame: "pd.DataFrame", text_column: str | None = None) -> list[Document]:
    """One document for each row. An index of labels names the rows if no column does.

    >>> import pandas as pd
    >>> frame = pd.DataFrame({"Автор": ["Gogol"], "Text": ["A nose."]}, index=["Nos"])
    >>> [(text.name, text.metadata) for text in documents_from_frame(frame)]
    [('Nos', {'author': 'Gogol'})]
    """
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    header = [str(column) for column in frame.columns]
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    try:
        column = _find_text_column(header, text_column)
        for label, row in zip(frame.index, cells, strict=True):
            if not isinstance(row[column], str | None):
                raise PocherkError(
                    f"has {type(row[column]).__name__}, not a string, in row {label!r} of the "
                    f"column {header[column]!r}. Put each text there as one string."
                )
        labels = [label if isinstance(label, str) else "" for label in frame.index]
        rows = [[cell_text(cell) for cell in row] for row in cells]
        return _documents_from_rows(header, rows, column, "row", labels)
    except PocherkError as error:
        raise ParameterError(f"The DataFrame {error}") from None


def _header_key(header: str) -> str:
    """A header without case, spaces and punctuation: "File name" and "file_name" are one."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", header[:100]).casefold())


def _names_text_column(row: Sequence[str], text_column: str | None) -> bool:
    """Whether a row could be the header."""
    wanted = " ".join(_TEXT).split() if text_column is None else [_header_key(text_column)]
    return any(_header_key(cell) in wanted for cell in row)


def _find_text_column(header: Sequence[str], text_column: str | None) -> int:
    """The position of the texts. Errors leave it to the caller to name the table."""
    if text_column is not None and header.count(text_column) == 1:
        return header.index(text_column)
    groups = _TEXT if text_column is None else (_header_key(text_column),)
    column = _find(header, groups, _NAME_IT if text_column is None else _RENAME)
    if column is None:
        columns = [repr(cell[:30]) for cell in header if cell]
        raise PocherkError(
            Message(
                "reading.tables.no_text_column",
                name=repr(text_column or "text"),
                columns=columns or [Message("reading.tables.no_columns")],
                remedy=_NAME_IT,
            )
        )
    return column


def _documents_from_rows(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    text: int,
    prefix: str,
    labels: Sequence[str] = (),
) -> list[Document]:
    """Rows as wide as the header, as documents. A nameless row gets its label or its number."""
    others = ["" if column == text else cell.strip() for column, cell in enumerate(header)]
    name, author, work = (_find(others, groups) for groups in (_NAME, _AUTHOR, _WORK))
    keys = {column: cell for column, cell in enumerate(others) if cell and column != name}
    keys |= {
        column: key for column, key in ((author, "author"), (work, "work")) if column is not None
    }
    filled = [(number, row) for number, row in enumerate(rows) if any(map(str.strip, row))]
    if not filled:
        raise PocherkError(Message("reading.tables.only_header"))
    names = [
        (_tidy(row[name]) if name is not None else "")
        or (_tidy(labels[number]) if labels else "")
        or f"{prefix}:{count}"
        for count, (number, row) in enumerate(filled, 1)
    ]
    return [
        Document(
            row[text],
            name=unique,
            metadata={key: value for column, key in keys.items() if (value := _tidy(row[column]))},
        )
        for unique, (_, row) in zip(_numbered(names), filled, strict=True)
    ]


def _find(header: Sequence[str], groups: Iterable[str], remedy: Message = _RENAME) -> int | None:
    keys = [_header_key(cell) for cell in header]
    for group in groups:
        columns = [column for column, key in enumerate(keys) if key in group.split()]
        if len(columns) > 1:
            found = [repr(header[column]) for column in columns]
            raise PocherkError(Message("reading.tables.same_columns", columns=found, remedy=remedy))
        if columns:
            return columns[0]
    return None


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def _numbered(names: list[str]) -> Iterable[str]:
    """Rows that share a name become "name (1)", "name (2)"."""
    counts = Counter(names)
    last: Counter[str] = Counter()
    for name in names:
        unique = name
        while counts[name] > 1 and unique in counts:
            last[name] += 1
            unique = f"{name} ({last[name]})"
        yield unique
