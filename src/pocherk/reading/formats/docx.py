"""Word's DOCX: paragraphs, tables and text boxes as they read with all changes accepted."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.document import Document
from pocherk.reading.files import Archive
from pocherk.reading.formats.markup import (
    Element,
    is_note_marker,
    local_name,
    parse_xml,
    text_within,
)
from pocherk.reading.outline import from_paragraphs

_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")
# Word keeps these English names in any language, while it translates the styles' identifiers.
_CONTENTS = re.compile(r"toc ?(?:\d|heading)|table ?of ?figures|index ?\d", re.IGNORECASE)
_HEADING = re.compile(r"heading ?(\d)", re.IGNORECASE)
_BODY_LEVEL = 9


class _Style(NamedTuple):
    is_contents: bool = False
    is_hidden: bool = False
    is_raised: bool = False
    level: int | None = None


def read(path: Path, data: bytes) -> Document:
    """Read the main part. Notes, comments, headers and footers lie in others, never opened."""
    archive = Archive(path, data)
    main = _related(path, archive, "", "officeDocument") or "word/document.xml"
    root = parse_xml(path, archive.read(main))
    w = root.tag.removesuffix("document")  # The namespace: Word has a strict and a usual one.
    if root.find(f"{w}body") is None:
        raise FileError(path, Message("reading.docx.not_word"))
    if root.find(f".//{w}altChunk") is not None:
        raise FileError(path, Message("reading.docx.embedded"))
    sheet = _related(path, archive, main, "styles")
    styles = _styles(parse_xml(path, archive.read(sheet)), w) if sheet else {}
    # Fallback repeats a text box for older versions of Word; a change keeps the former format.
    etree.strip_elements(root, f"{w}rt", "{*}Fallback", f"{w}pPrChange", f"{w}rPrChange")
    running_on, levels = set(_running_on(root, w)), dict(_levels(root, styles, w))
    etree.strip_elements(root, f"{w}del", f"{w}moveFrom")
    for element in list(_apparatus(root, styles, w)):
        if element is not None:
            element.clear()
    etree.strip_elements(root, f"{w}pPr")  # Its tab stops have the tag of tabs.
    return from_paragraphs(_paragraphs(root, running_on, levels, w))


def _related(path: Path, archive: Archive, part: str, kind: str) -> str | None:
    """The name of the member that ``part`` points to. Such names ignore letter case."""
    members = {name.lower(): name for name in archive.names}
    folder, name = posixpath.split(part)
    listing = members.get(posixpath.join(folder, "_rels", f"{name}.rels").lower())
    for relation in parse_xml(path, archive.read(listing)) if listing else ():
        if relation.get("Type", "").endswith(f"/{kind}"):
            target = posixpath.join("/", folder, relation.get("Target", ""))
            target = posixpath.normpath(target).lstrip("/")
            return members.get(target.lower()) or members.get(unquote(target).lower()) or target
    return None


def _value(element: Element, query: str, w: str) -> str | None:
    """That of a property, which is "" if it stands alone."""
    found = element.find("/".join(w + step for step in query.split("/")))
    return None if found is None else found.get(f"{w}val", "")


def _styles(sheet: Element, w: str) -> dict[str, _Style]:
    defined = {style.get(f"{w}styleId", ""): style for style in sheet.iter(f"{w}style")}

    def inherited(key: str | None, query: str) -> str | None:
        seen = set()
        while key in defined and key not in seen:
            if (value := _value(defined[key], query, w)) is not None:
                return value
            seen.add(key)
            key = _value(defined[key], "basedOn", w)
        return None

    styles = {}
    for key, style in defined.items():
        named = _named(_value(style, "name", w) or key)
        styles[key] = named._replace(
            is_hidden=inherited(key, "rPr/vanish") not in (None, *_OFF),
            is_raised=inherited(key, "rPr/vertAlign") == "superscript",
            level=named.level or _level(inherited(key, "pPr/outlineLvl")),
        )
    return styles


def _named(name: str) -> _Style:
    heading = _HEADING.fullmatch(name)
    return _Style(bool(_CONTENTS.fullmatch(name)), level=int(heading[1]) if heading else None)


def _style_at(mark: Element, styles: Mapping[str, _Style], w: str) -> _Style:
    key = mark.get(f"{w}val", "")
    return styles.get(key) or _named(key)


def _level(outline: str | None) -> int | None:
    return int(outline) + 1 if outline and int(outline) < _BODY_LEVEL else None


def _holder(mark: Element) -> Element:
    """The run or paragraph whose property this is."""
    return list(mark.iterancestors())[1]


def _levels(
    root: Element, styles: Mapping[str, _Style], w: str
) -> Iterator[tuple[Element, int | None]]:
    for mark in root.iter(f"{w}pStyle", f"{w}outlineLvl"):
        is_style = mark.tag == f"{w}pStyle"
        level = _style_at(mark, styles, w).level if is_style else _level(mark.get(f"{w}val"))
        yield _holder(mark), level


def _running_on(root: Element, w: str) -> Iterator[Element]:
    """The paragraphs whose end is none: a drop cap, and one whose mark is deleted."""
    for frame in root.iter(f"{w}framePr"):
        if frame.get(f"{w}dropCap", "none") != "none":
            yield _holder(frame)
    for mark in root.iter(f"{w}del", f"{w}moveFrom"):
        if local_name(properties := _holder(mark)) == "pPr":
            yield next(properties.iterancestors())


def _apparatus(root: Element, styles: Mapping[str, _Style], w: str) -> Iterator[Element | None]:
    """Hidden runs, the calls of notes, the table of contents and a form's prompts."""
    for mark in root.iter(f"{w}footnoteReference", f"{w}endnoteReference"):
        if mark.get(f"{w}customMarkFollows", "0") not in _OFF:
            yield mark.getnext()
    for mark in root.iter(f"{w}vanish", f"{w}showingPlcHdr"):
        if mark.get(f"{w}val") not in _OFF:
            yield _holder(mark)
    for mark in root.iter(f"{w}docPartGallery"):
        if mark.get(f"{w}val") == "Table of Contents":
            yield _holder(mark).getparent()
    for mark in root.iter(f"{w}vertAlign", f"{w}pStyle", f"{w}rStyle"):
        is_raised = mark.get(f"{w}val") == "superscript"
        style = _Style(is_raised=True) if is_raised else _style_at(mark, styles, w)
        holder = _holder(mark)
        if style.is_contents or (style.is_raised and is_note_marker(text_within(holder))):
            yield holder
        elif style.is_hidden:
            runs = holder.iter(f"{w}r")
            yield from (run for run in runs if _value(run, "rPr/vanish", w) not in _OFF)


def _paragraphs(
    root: Element, running_on: set[Element], levels: Mapping[Element, int | None], w: str
) -> Iterator[tuple[str, int | None]]:
    characters = {w + tag: character for tag, character in _CHARACTERS.items()}
    paragraph, text = f"{w}p", f"{w}t"
    pieces: list[str] = []
    runs_on = False
    # Both ends of a paragraph count, because a text box puts paragraphs within paragraphs.
    for event, element in etree.iterwalk(root, ("start", "end"), [paragraph, text, *characters]):
        if element.tag != paragraph:
            if event == "start":
                pieces.append(characters.get(element.tag) or element.text or "")
        elif not (runs_on := element in running_on if event == "end" else runs_on):
            yield "".join(pieces), levels.get(element) if event == "end" else None
            pieces = []
    yield "".join(pieces), None
