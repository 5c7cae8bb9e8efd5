"""A table that says who wrote what, matched to the texts by file name."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pocherk.core.errors import FileError, WrongTypeError
from pocherk.core.message import Message, Note
from pocherk.reading.files import read_bytes
from pocherk.reading.formats import split_name
from pocherk.reading.formats.messages import ACCOUNT
from pocherk.reading.formats.sheet import Rows, cell_text, read_sheets
from pocherk.reading.labels import Label, as_typed, comparable, is_placeholder

if TYPE_CHECKING:
    from pandas import DataFrame

_HEADINGS = {
    "file": "filename,filenames,file,files,path,filepath,файл,файлы,имя файла,название файла,путь",
    "author": "author,authors,author name,writer,автор,авторы,имя автора,фио автора,писатель",
    "work": "work,works,произведение,произведения",
}
_ROLES = {comparable(word): role for role, words in _HEADINGS.items() for word in words.split(",")}

# As spreadsheets write 1869: 1869.0, or with a space that does not break.
_WHOLE_NUMBER = re.compile(r"(\d+(?:[\xa0\u202f]\d{3})*)(?:\.0)?")

# Control characters, and the invisible ones that come with text pasted from a web page.
_INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")

Row = list[str]


class Sheet(NamedTuple):
    """``source`` names it in messages, and ``numbers`` its rows."""

    source: Note
    numbers: list[int]
    rows: list[Row]


class FileIndex:
    """Texts under every name that a table may use: with or without folders and extension."""

    def __init__(self, labels: Sequence[Label]) -> None:
        self.labels = labels
        self._exact: dict[str, list[int]] = defaultdict(list)
        self._loose: dict[str, list[int]] = defaultdict(list)
        for position, label in enumerate(labels):
            names = {unicodedata.normalize("NFC", name) for name in _names(label)}
            for name in names:
                self._exact[name].append(position)
            for name in set(map(_loosened, names)):
                self._loose[name].append(position)

    def find(self, cell: str) -> list[int]:
        """The positions of the texts that a cell names, by the closest kind of match."""
        typed = unicodedata.normalize("NFC", cell).replace("\\", "/")
        if "/" in typed:
            typed = typed.strip('"')  # Windows quotes a copied path.
        parts = typed.split("/")[-8:]
        for start in range(len(parts)):
            name = "/".join(parts[start:])
            stem, kind = split_name(name)
            for form in (name, stem) if kind else (name,):
                found = self._exact.get(form) or self._loose.get(_loosened(form), [])
                if start and start == len(parts) - 1 and parts[-2] != ".":
                    # Gogol/1.txt is not Tolstoi/1.txt, though texts/1.txt may be 1.txt.
                    found = [at for at in found if self.labels[at].folder is None]
                if found:
                    return found
        return []

    def are_different_texts(self, positions: Sequence[int]) -> bool:
        """False for one text, one name in one folder saved in several formats, or one account."""
        labels = [self.labels[position] for position in positions]
        accounts = {label.columns.get(ACCOUNT) for label in labels}
        if len(accounts) == 1 and all(accounts):
            return False
        return len({(label.folders, label.stem) for label in labels}) > 1


def match_metadata(
    labels: Sequence[Label], metadata: Path | DataFrame
) -> tuple[list[dict[str, str]], list[Message]]:
    """Each text's cells by column name (none if it has no row), and notes on what is unmatched."""
    index = FileIndex(labels)
    (source, numbers, rows), *unused = _sheets_that_fit(_sheets(metadata), index)
    top = _header_row(source, rows, index)
    header = rows[top] + [""] * (max(map(len, rows)) - len(rows[top]))
    body = list(zip(numbers, rows, strict=True))[top + 1 :]
    if isinstance(metadata, str | Path) and not str(metadata).lower().endswith((".xlsx", ".xlsm")):
        _refuse_long_rows(source, len(rows[top]), body)
    body = [(number, row + [""] * (len(header) - len(row))) for number, row in body]
    key = _file_column(source, header, [row for _, row in body], index)
    columns = _column_names(source, header, key)
    found: dict[int, tuple[int, dict[str, str]]] = {}
    strays: list[Note] = []
    for number, row in body:
        if not any(row) or row == header:
            continue
        cells = {name: _value(name, row[column]) for column, name in columns.items()}
        positions = index.find(row[key])
        if not positions:
            strays.append(row[key] or Message("reading.metadata.nameless_row", row=number))
        if index.are_different_texts(positions):
            names = [str(labels[at].path or labels[at].name) for at in positions]
            problem = Message(
                "reading.metadata.ambiguous_row", row=number, name=repr(row[key]), files=names
            )
            raise FileError(source, problem)
        for position in positions:
            earlier, other = found.setdefault(position, (number, cells))
            if other != cells:
                problem = Message(
                    "reading.metadata.conflicting_rows", first=earlier, second=number, name=row[key]
                )
                raise FileError(source, problem)
    missing = [label.name for at, label in enumerate(labels) if at not in found]
    notes = _notes(source, strays, missing, list(columns.values()))
    notes += [
        Message("reading.metadata.unread_sheet", unread=sheet.source, table=source)
        for sheet in unused
    ]
    authors = {at: cells["author"] for at, (_, cells) in found.items() if "author" in cells}
    if blank := [labels[at].name for at, author in authors.items() if is_placeholder(author)]:
        notes.append(
            Message("reading.metadata.no_author", table=source, count=len(blank), files=blank)
        )
    return [found[at][1] if at in found else {} for at in range(len(labels))], notes


def _sheets_that_fit(sheets: list[Sheet], index: FileIndex) -> list[Sheet]:
    """Those that name any of the texts, first the ones with an author column; else the first."""
    naming = [s for s in sheets if any(index.find(cell) for row in s.rows for cell in row if cell)]
    naming.sort(
        key=lambda s: not any(_role(cell) == "author" for row in s.rows[:20] for cell in row)
    )
    return naming or sheets[:1]


def _refuse_long_rows(source: Note, width: int, body: Sequence[tuple[int, Row]]) -> None:
    """An unquoted comma, as in Tolstoy, Leo, would shift every later cell of its row."""
    if long := [number for number, row in body if any(row[width:])]:
        raise FileError(source, Message("reading.metadata.long_rows", count=len(long), rows=long))


def _value(column: str, cell: str) -> str:
    if column in ("author", "work"):
        return cell
    return "".join(whole[1].split()) if (whole := _WHOLE_NUMBER.fullmatch(cell)) else cell


def _role(heading: str) -> str | None:
    return _ROLES.get(comparable(heading))


def _header_row(source: Note, rows: Sequence[Row], index: FileIndex) -> int:
    """Of the rows above the first that names a text, the one most like a header."""

    def likeness(number: int) -> tuple[bool, int, int]:
        filled = list(filter(None, rows[number]))
        return len(filled) > 1, sum(_role(cell) is not None for cell in filled), len(filled)

    for number, row in enumerate(rows):
        # A heading such as "author" may be a text's name too.
        if any(index.find(cell) for cell in row if cell and not _role(cell)):
            if any(map(any, rows[:number])):
                return max(range(number), key=likeness)
            if not any(map(_role, row)):
                raise FileError(source, Message("reading.metadata.no_header"))
    raise FileError(
        source,
        Message("reading.metadata.no_texts", texts=[label.name for label in index.labels]),
    )


def _file_column(source: Note, header: Row, body: Sequence[Row], index: FileIndex) -> int:
    """The column headed as file names or, failing that, the one that names the most texts."""
    roles = [_role(heading) for heading in header]
    headed = [column for column, role in enumerate(roles) if role == "file"]
    others = [column for column, role in enumerate(roles) if role != "author"]
    matches = {column: [index.find(row[column]) for row in body] for column in headed or others}
    reach = {column: len(set().union(*found)) for column, found in matches.items()}
    most = max(reach.values(), default=0)
    best = [column for column in reach if reach[column] == most]
    if not most:
        raise FileError(
            source, Message("reading.metadata.no_file_column", text=index.labels[0].name)
        )
    if any(matches[column] != matches[best[0]] for column in best):
        raise FileError(
            source,
            Message(
                "reading.metadata.several_file_columns",
                columns=[repr(header[column]) for column in best],
            ),
        )
    return best[0]


def _column_names(source: Note, header: Row, key: int) -> dict[int, str]:
    names = {
        column: role if (role := _role(heading)) in ("author", "work") else heading
        for column, heading in enumerate(header)
        if heading and column != key
    }
    columns = {column: name for column, name in names.items() if name}
    repeated = [name for name, count in Counter(columns.values()).items() if count > 1]
    if repeated:
        raise FileError(source, Message("reading.metadata.repeated_columns", columns=repeated))
    if not columns:
        raise FileError(source, Message("reading.metadata.only_files"))
    return columns


def _notes(
    source: Note, strays: list[Note], missing: list[str], columns: list[str]
) -> list[Message]:
    notes = []
    if strays:
        notes.append(
            Message("reading.metadata.stray_rows", table=source, count=len(strays), rows=strays)
        )
    if missing:
        notes.append(
            Message(
                "reading.metadata.unlisted_files", table=source, count=len(missing), files=missing
            )
        )
    if "author" not in columns and "work" not in columns:
        notes.append(Message("reading.metadata.no_author_column", table=source, columns=columns))
    return notes


def _sheets(metadata: Path | DataFrame) -> list[Sheet]:
    """At least one sheet, with its cells trimmed."""
    if isinstance(metadata, str | Path):
        sheets = read_sheets(Path(metadata), read_bytes(Path(metadata))) or {"": []}
        if len(sheets) == 1:
            return [_sheet(str(metadata), *sheets.values())]
        return [
            _sheet(Message("reading.metadata.sheet", file=str(metadata), sheet=name), rows)
            for name, rows in sheets.items()
        ]
    if hasattr(metadata, "columns") and hasattr(metadata, "itertuples"):
        return [_sheet(Message("reading.metadata.frame"), list(enumerate(_frame_rows(metadata))))]
    raise WrongTypeError(
        "metadata must be the path of a CSV or xlsx file, or a pandas DataFrame, "
        f"not {type(metadata).__name__}."
    )


def _sheet(source: Note, rows: Rows) -> Sheet:
    cells = [[_INVISIBLE.sub("", cell).strip() for cell in row] for _, row in rows]
    return Sheet(source, [number for number, _ in rows], cells)


def _frame_rows(frame: DataFrame) -> list[Row]:
    indexed = frame.index.name is not None or frame.index.dtype.kind not in "iu"
    header = [frame.index.name or ""] * indexed + list(frame.columns)
    cells = frame.astype(object).where(frame.notna(), "").itertuples(index=indexed, name=None)
    return [[cell_text(cell) for cell in row] for row in [header, *cells]]


def _names(label: Label) -> Iterator[str]:
    yield label.name
    if account := label.columns.get(ACCOUNT):
        yield account
    endings = [label.stem]
    if label.path is not None:
        kind = split_name(label.path.name)[1]
        if kind is None or not kind.is_table:
            endings.append(label.path.name)
    folders = label.folders
    for ending in endings:
        for start in range(len(folders) + 1):
            yield "/".join([*folders[start:], ending])


def _loosened(name: str) -> str:
    # Spreadsheets turn the name 007 into the number 7.
    folded = " ".join(as_typed(name).split())
    return folded.lstrip("0") or "0" if folded.isdecimal() else folded
