"""Word's DOCX: paragraphs, tables and text boxes as they read with all changes accepted."""

from pathlib import Path

from lxml import etree

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.document import Document
from pocherk.reading.files import Archive
from pocherk.reading.formats.markup import Element, is_note_marker, parse_xml, text_within

_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")


def read(path: Path, data: bytes) -> Document:
    """Read the main part. Notes, comments, headers and footers lie in others, never opened."""
    archive = Archive(path, data)
    root = parse_xml(path, archive.read(_main_part(path, archive)))
    w = root.tag.removesuffix("document")  # The namespace: Word has a strict and a usual one.
    if root.find(f"{w}body") is None:
        raise FileError(path, Message("reading.docx.not_word"))
    if root.find(f".//{w}altChunk") is not None:
        raise FileError(path, Message("reading.docx.embedded"))
    # Fallback repeats a text box for older versions of Word.
    etree.strip_elements(root, f"{w}del", f"{w}moveFrom", f"{w}rt", "{*}Fallback")
    for element in _apparatus(root, w):
        element.clear()
    etree.strip_elements(root, f"{w}pPr")  # Its tab stops have the tag of tabs.
    return Document(_text(root, w))


def _main_part(path: Path, archive: Archive) -> str:
    for relation in parse_xml(path, archive.read("_rels/.rels")):
        if relation.get("Type", "").endswith("/officeDocument"):
            return relation.get("Target", "").lstrip("/")
    return "word/document.xml"


def _apparatus(root: Element, w: str) -> list[Element]:
    """Hidden runs, the calls of notes, and the table of contents."""
    found: list[Element | None] = []
    for mark in root.iter(f"{w}footnoteReference", f"{w}endnoteReference"):
        if mark.get(f"{w}customMarkFollows", "0") not in _OFF:
            found.append(mark.getnext())
    for mark in root.iter(f"{w}vanish", f"{w}vertAlign", f"{w}pStyle", f"{w}docPartGallery"):
        value = mark.get(f"{w}val", "")
        ancestors = list(mark.iterancestors())
        if mark.tag == f"{w}vanish":
            found.append(None if value in _OFF else ancestors[1])
        elif value == "superscript" and is_note_marker(text_within(ancestors[1])):
            found.append(ancestors[1])
        elif value == "Table of Contents":
            found.append(ancestors[2])
        elif value[:3].upper() == "TOC":
            found.append(ancestors[1])
    return [element for element in found if element is not None]


def _text(root: Element, w: str) -> str:
    characters = {w + tag: character for tag, character in _CHARACTERS.items()}
    paragraph, text = f"{w}p", f"{w}t"
    pieces = []
    # Both ends of a paragraph count, because a text box puts paragraphs within paragraphs.
    for event, element in etree.iterwalk(root, ("start", "end"), [paragraph, text, *characters]):
        if element.tag == paragraph:
            pieces.append("\0")
        elif event == "start":
            pieces.append(characters.get(element.tag) or element.text or "")
    return "\n\n".join(filter(None, map(str.strip, "".join(pieces).split("\0"))))
