"""OpenDocument text: paragraphs, tables and frames as they read with all changes accepted."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.document import Document
from pocherk.reading.files import Archive, damaged
from pocherk.reading.formats.markup import (
    Element,
    is_note_marker,
    local_name,
    parse_xml,
    single_spaced,
    text_within,
)
from pocherk.reading.outline import from_paragraphs

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_DROPPED_TAGS = (
    "note annotation tracked-changes table-of-content alphabetical-index illustration-index "
    "table-index object-index user-index bibliography ruby-text number hidden-text script title "
    "desc binary-data object forms page-number note-ref"
)
_DROPPED = frozenset(_DROPPED_TAGS.split())
_CHARACTERS = {"tab": "\t", "line-break": "\n"}
_MOST_SPACES = 1_000


def read(path: Path, data: bytes) -> Document:
    """Read an .odt, or the same as one XML file. Headers and footers lie outside the body."""
    roots = list(_parts(path, data))
    body = roots[0].find("{*}body/{*}text")
    if body is None:
        raise damaged(path, "ODT", "it is a spreadsheet, a drawing or slides")
    return from_paragraphs(_paragraphs(body, *_special_styles(roots)))


def _parts(path: Path, data: bytes) -> Iterator[Element]:
    if not data.startswith(b"PK"):
        yield parse_xml(path, data)
        return
    archive = Archive(path, data)
    manifest = "META-INF/manifest.xml"
    if manifest in archive.names and b":encryption-data" in archive.read(manifest):
        raise FileError(path, Message("reading.files.encrypted"))
    yield parse_xml(path, archive.read("content.xml"))
    if "styles.xml" in archive.names:
        yield parse_xml(path, archive.read("styles.xml"))


def _special_styles(roots: list[Element]) -> tuple[set[str], set[str]]:
    """The names of the styles that hide text, and of those that raise it."""
    # Each part numbers its automatic styles anew, and the body uses those of the first.
    styles = [*roots[0].iterfind("{*}automatic-styles/{*}style")]
    styles += (style for root in roots for style in root.iterfind("{*}styles/{*}style"))
    hidden, raised = set(), set()
    for style in reversed(styles):  # Parents come first.
        name = style.get(f"{_STYLE}name", "")
        own = next(style.iter(f"{_STYLE}text-properties"), style)
        is_inherited = style.get(f"{_STYLE}parent-style-name") in hidden
        if own.get(f"{_TEXT}display", "none" if is_inherited else "true") == "none":
            hidden.add(name)
        if re.match("super|[1-9]", own.get(f"{_STYLE}text-position", "")):
            raised.add(name)
    return hidden, raised


def _paragraphs(
    body: Element, hidden: set[str], raised: set[str]
) -> Iterator[tuple[str, int | None]]:
    pieces: list[str] = []
    walk = etree.iterwalk(body, ("start", "end"))
    for event, element in walk:
        tag = local_name(element)
        # Both ends of a paragraph count, because a frame puts paragraphs within paragraphs.
        if tag in ("p", "h"):
            is_heading = tag == "h" and event == "end"
            level = int(element.get(f"{_TEXT}outline-level", "1")) if is_heading else None
            yield "".join(pieces), level
            pieces = []
        if event == "end":
            pieces.append(_spaced(element.tail))
            continue
        style = element.get(f"{_TEXT}style-name") if hidden or raised else None
        if (
            (tag in _DROPPED and element.tag != f"{_TEXT}title")
            or style in hidden
            or element.get(f"{_TEXT}display") == "none"
            or (style in raised and is_note_marker(text_within(element)))
        ):
            walk.skip_subtree()
        elif tag == "s":
            pieces.append(" " * min(int(element.get(f"{_TEXT}c", "1")), _MOST_SPACES))
        else:
            pieces.append(_CHARACTERS.get(tag) or _spaced(element.text))


def _spaced(text: str | None) -> str:
    return single_spaced(text.replace("\t", " ")) if text else ""
