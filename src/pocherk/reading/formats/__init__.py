"""Bytes to text: the one table of formats, and the choice of a reader by a file's extension."""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from pocherk.core.errors import FileError, PocherkError
from pocherk.core.message import Message, Note
from pocherk.reading.document import Document
from pocherk.reading.files import COMPRESSORS, damaged, decompressed


@dataclass(frozen=True)
class Format:
    """A kind of file. ``module`` holds its reading ``function``, and is imported on first use."""

    label: Note
    module: str
    extensions: tuple[str, ...]
    function: str = "read"
    is_table: bool = False
    parsing_cost: int = 0
    """Roughly how many bytes of plain text are read while one byte of this is parsed.

    Only work that threads cannot share counts.
    """


PLAIN = Format(Message("reading.formats.plain"), "plain", (".txt", ".text"))
HTML = Format("HTML", "html", (".html", ".htm", ".xhtml", ".shtml"), parsing_cost=2)
MAIL = Format(Message("messages.mail"), "mail", (".eml", ".mbox"), parsing_cost=10)
FORMATS = (
    PLAIN,
    Format("Markdown", "markdown", (".md", ".markdown"), parsing_cost=10),
    Format("FB2", "fb2", (".fb2",), parsing_cost=1),
    Format("FB2", "fb2", (".fb2.zip", ".fbz"), parsing_cost=3),
    Format("EPUB", "epub", (".epub",), parsing_cost=6),
    Format("TEI", "tei", (".xml", ".tei", ".tei.xml"), parsing_cost=1),
    HTML,
    Format("DOCX", "docx", (".docx",), parsing_cost=4),
    Format("ODT", "odt", (".odt", ".fodt"), parsing_cost=4),
    Format("RTF", "rtf", (".rtf",), parsing_cost=10),
    Format("PDF", "pdf", (".pdf",), parsing_cost=30),
    Format("CoNLL-U", "conllu", (".conllu", ".conllup")),
    Format(Message("reading.formats.table"), "tables", (".csv", ".tsv", ".xlsx"), is_table=True),
    Format("JSON Lines", "tables", (".jsonl", ".ndjson"), "read_json_lines", is_table=True),
    Format("JSON", "tables", (".json",), "read_json", is_table=True),
    MAIL,
)
_BY_EXTENSION = {extension: kind for kind in FORMATS for extension in kind.extensions}

MAILBOX_LINE = rb"(?:\S+ .{0,80}\d:\d\d.{0,80}|- ?.*|[ \r]*)\n(?=[!-9;-~]+:)"
"""What follows "From " above each message. The time and the header tell it from a sentence."""
# Thunderbird keeps its mailboxes without an extension, and lists' archives end in .txt.
_MAILBOX = re.compile(b"From " + MAILBOX_LINE)

_ADVICE = {
    "document": (".doc", ".pages", ".wpd"),
    "book": (".mobi", ".azw", ".azw3", ".fb3", ".chm", ".lit"),
    "spreadsheet": (".xls", ".ods", ".numbers"),
    "outlook": (".msg", ".pst", ".ost", ".olm"),
    "archive": (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz"),
    "picture": (".djvu", ".jpg", ".jpeg", ".png", ".tif", ".tiff"),
}


def read_documents(path: Path, data: bytes, text_column: str | None = None) -> list[Document]:
    """The texts in a file's bytes: one for a book, one for each row or message.

    ``path`` chooses the reader and names the file in errors; it is not opened. A file with no
    extension is plain text. ``text_column`` names a table's column of texts. Whatever is wrong
    with the file is a ``FileError``. Safe to call from several threads.

    >>> read_documents(Path("a.html"), b"<p>Un<i>broken</i></p><p>words</p>")[0].text
    'Unbroken\\n\\nwords'
    """
    kind = split_name(path.name)[1] if path.suffix else PLAIN
    if kind is None:
        raise FileError(path, why_unreadable(path.name))
    if data and path.suffix.lower() in COMPRESSORS:
        try:
            return read_documents(path.with_suffix(""), decompressed(path, data), text_column)
        except FileError as error:
            raise FileError(path, error.problem) from error
    if not data:
        raise FileError(path, Message("reading.files.empty"))
    kind = MAIL if kind is PLAIN and _MAILBOX.match(data) else kind
    read = getattr(import_module(f"{__name__}.{kind.module}"), kind.function)
    try:
        if kind.is_table:
            return list(read(path, data, text_column))
        found = read(path, data)
        return found if isinstance(found, list) else [found]
    except FileError:
        raise
    except PocherkError as error:  # From code that serves DataFrames too, and knows no path.
        raise FileError(path, error.args[0]) from error
    except Exception as error:  # On a damaged file, parsers raise errors of every kind.
        raise damaged(path, kind.label, error) from error


def split_name(file_name: str) -> tuple[str, Format | None]:
    """A file's name without its extension, and its format if it is one that is read.

    >>> split_name("Gogol_Nos.FB2.zip")[0]
    'Gogol_Nos'
    """
    stem, dot, last = file_name.rpartition(".")
    if not stem:
        return file_name, None
    if dot + last.lower() in COMPRESSORS:
        if stem.lower().endswith(tuple(COMPRESSORS)):
            return stem, None
        return split_name(stem) if "." in stem else (stem, PLAIN)
    inner_stem, _, inner = stem.rpartition(".")
    if inner_stem and (kind := _BY_EXTENSION.get(f".{inner}.{last}".lower())):
        return inner_stem, kind
    return stem, _BY_EXTENSION.get(dot + last.lower())


def parsing_cost(file_name: str) -> int:
    """That of the file's format."""
    return (split_name(file_name)[1] or PLAIN).parsing_cost


def why_unreadable(file_name: str) -> Message:
    """What to tell the owner of a file in none of the formats."""
    if "." not in file_name:
        return Message("reading.formats.no_extension")
    extension = file_name[file_name.rindex(".") :].lower()
    remedy = next((key for key, extensions in _ADVICE.items() if extension in extensions), "rename")
    advice = Message(f"reading.advice.{remedy}")
    return Message("reading.formats.unread", extension=extension, advice=advice)
