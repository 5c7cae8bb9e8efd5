"""FictionBook 2, bare or zipped: the bodies of the book, without its description and notes."""

import re
from functools import partial
from pathlib import Path

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.core.spans import Span
from pocherk.reading.document import Document
from pocherk.reading.files import Archive
from pocherk.reading.formats.markup import (
    Element,
    Role,
    flatten,
    header_of,
    is_note_marker,
    line_of,
    local_name,
    parse_xml,
    text_within,
)
from pocherk.reading.outline import forms, in_order, label_of

_INLINE = frozenset({"emphasis", "strong", "style", "strikethrough", "sub", "code", "i", "b", "u"})
_DROPPED = frozenset({"description", "binary", "stylesheet", "annotation"})
_NOTES = re.compile("note|comment|примеч|коммент|снос", re.IGNORECASE)
# A link to a note may also be made of the author's own words.
_CALL = re.compile(r"\W*(?:[a-zа-я]|[ivxl]+|(?:прим|note|сноска)?\W*\d+|прим\.)?\W*", re.IGNORECASE)


def read(path: Path, data: bytes) -> Document:
    """Read a book. Libraries mix up .fb2 and .fb2.zip, so the bytes say whether it is zipped."""
    return read_tree(path, parse_xml(path, _unzip(path, data) if data[:2] == b"PK" else data))


def read_tree(path: Path, root: Element) -> Document:
    """Read a book that is already parsed."""
    if local_name(root) != "FictionBook":
        raise FileError(path, Message("reading.fb2.other_root", root=local_name(root)))
    chapters = [part for part in root.iter("{*}section") if part.find("{*}section") is None]
    poems, stanzas = list(root.iter("{*}poem")), list(root.iter("{*}stanza"))
    role = partial(_role, _bodies_of_notes(root))
    text, places = flatten(path, root, role, {*chapters, *poems, *stanzas})
    spans = [
        *(Span("chapter", _title(it), *places[it]) for it in chapters if it in places),
        *(Span("poem", _title(it), *places[it]) for it in poems if it in places),
        *forms(text, (places[it] for it in stanzas if it in places)),
    ]
    return Document(text, spans=in_order(spans), header=_header(root))


def _title(part: Element) -> str:
    """Its own, or that of a section which holds only this poem."""
    title, parent = part.find("{*}title"), part.getparent()
    if title is None and parent is not None and local_name(part) == "poem":
        is_alone = len(parent.findall("{*}poem")) == 1 and parent.find("{*}p") is None
        title = parent.find("{*}title") if is_alone else None
    return label_of(line_of(title, without=("a",)))


def _header(root: Element) -> dict[str, str]:
    """From title-info: the author in document-info is whoever made the file."""
    about = root.find("{*}description/{*}title-info")
    if about is None:
        return {}
    names = ("first-name", "middle-name", "last-name")
    authors = (
        " ".join(filter(None, (line_of(author.find("{*}" + tag)) for tag in names)))
        or line_of(author.find("{*}nickname"))
        for author in about.iterfind("{*}author")
    )
    date = about.find("{*}date")
    written = line_of(date) or ("" if date is None else date.get("value", ""))
    return header_of(authors, line_of(about.find("{*}book-title")), written)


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


def _role(notes: set[Element], element: Element) -> Role:
    tag = local_name(element)
    if tag in _INLINE:
        return Role.INLINE
    if tag in ("a", "sup"):
        text = text_within(element)
        is_call = is_note_marker(text) or (element.get("type") == "note" and _CALL.fullmatch(text))
        return Role.DROPPED_BETWEEN_WORDS if is_call else Role.INLINE
    if tag == "image":
        return Role.DROPPED_BETWEEN_WORDS
    return Role.DROPPED_BLOCK if tag in _DROPPED or element in notes else Role.BLOCK


def _bodies_of_notes(root: Element) -> set[Element]:
    """The first body is the book. A later one may be notes, or another part of the book."""
    calls = (link for link in root.iter("{*}a") if link.get("type") == "note")
    called = {str(value).lstrip("#") for link in calls for value in link.attrib.values()}
    return {
        body
        for body in root.findall("{*}body")[1:]
        if _NOTES.search(body.get("name", "")) or any(it.get("id") in called for it in body)
    }
