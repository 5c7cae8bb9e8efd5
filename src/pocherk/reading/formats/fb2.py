"""FictionBook 2, bare or zipped: the bodies of the book, without its description and notes."""

import re
from pathlib import Path

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.document import Document
from pocherk.reading.files import Archive
from pocherk.reading.formats.markup import (
    Element,
    Role,
    flatten,
    is_note_marker,
    local_name,
    parse_xml,
    text_within,
)

_INLINE = frozenset({"emphasis", "strong", "style", "strikethrough", "sub", "code", "i", "b", "u"})
_DROPPED = frozenset({"description", "binary", "stylesheet", "annotation"})
_NOTES = re.compile("note|comment|примеч|коммент|снос", re.IGNORECASE)


def read(path: Path, data: bytes) -> Document:
    """Read a book. Libraries mix up .fb2 and .fb2.zip, so the bytes say whether it is zipped."""
    return read_tree(path, parse_xml(path, _unzip(path, data) if data[:2] == b"PK" else data))


def read_tree(path: Path, root: Element) -> Document:
    """Read a book that is already parsed."""
    if local_name(root) != "FictionBook":
        raise FileError(path, Message("reading.fb2.other_root", root=local_name(root)))
    return Document(flatten(path, root, _role))


def _unzip(path: Path, data: bytes) -> bytes:
    archive = Archive(path, data)
    books = [
        name
        for name in archive.names
        if name.lower().endswith(".fb2") and not name.rpartition("/")[2].startswith("._")
    ]
    if len(books) != 1:
        raise FileError(path, Message("reading.fb2.not_one_book", books=len(books)))
    return archive.read(books[0])


def _role(element: Element) -> Role:
    tag = local_name(element)
    if tag in _INLINE:
        return Role.INLINE
    if tag in ("a", "sup"):
        is_call = element.get("type") == "note" or is_note_marker(text_within(element))
        return Role.DROPPED if is_call else Role.INLINE
    if tag == "image":
        return Role.DROPPED
    if tag in _DROPPED or (tag == "body" and _holds_notes(element)):
        return Role.DROPPED_BLOCK
    return Role.BLOCK


def _holds_notes(body: Element) -> bool:
    """The first body is the book. A later one may be notes, or another part of the book."""
    is_first = next(body.itersiblings(body.tag, preceding=True), None) is None
    return not is_first and bool(_NOTES.search(body.get("name", "")))
