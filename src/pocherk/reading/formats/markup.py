"""What the XML and HTML readers share: safe parsing, and the way from a tree to running text."""

import re
from collections.abc import Callable
from enum import Enum
from html.entities import html5
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.files import MAX_NESTING, too_deep
from pocherk.reading.formats.plain import decode

Element: TypeAlias = etree._Element

# Marks that stand in the text until white space is settled. XML cannot hold these characters.
_PARAGRAPH, _LINE, _PAGE, _JOIN = "\x00", "\x01", "\x02", "\x03"

_CONTROLS_TO_SPACES = bytes(
    32 if code < 32 and code not in b"\n\r" else code for code in range(256)
)
_SPACES = re.compile("  +")
_ENTITY_ERROR = re.compile("(?:PE)?Entity|Maximum entity|Detected an entity")
_AMPERSAND = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?:(#?[\w.-]+);)?", re.DOTALL)
_NOTE_MARKER = re.compile(r"[\[{(]?\s?(?:\d{1,4}|[*†‡]{1,4})\s?[\]})]?|\[(?:[a-zа-я]|[ivxl]+)\]")


class Role(Enum):
    """What an element does to the text: the mark at its edges, and whether its words count."""

    INLINE = "", True
    BLOCK = _PARAGRAPH, True
    LINE_BREAK = _LINE, True
    PAGE_BREAK = _PAGE, False
    """May fall inside a word, so it ends a line only after a hyphen."""
    BREAK_IN_WORD = _JOIN, False
    """Known to fall inside a word, whatever white space lies around it."""
    SPACED = " ", True
    DROPPED = "", False
    DROPPED_SPACED = " ", False
    DROPPED_BLOCK = _PARAGRAPH, False

    def __init__(self, mark: str, is_kept: bool) -> None:
        self.mark, self.is_kept = mark, is_kept


class _NothingOutside(etree.Resolver):
    """libxml2 opens an external DTD in spite of ``load_dtd=False`` when ``collect_ids`` is off."""

    def resolve(self, url: str, public_id: str, context: object) -> object:  # type: ignore[override]
        return self.resolve_string("", context, base_url=None)


def parse_xml(path: Path, data: bytes) -> Element:
    """The root of a well-formed file. Nothing outside it, entity or DTD, is ever fetched."""
    text = decode(path, data).lstrip()
    if "&" in text:
        text = _AMPERSAND.sub(_as_xml_entity, text)
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",  # type: ignore[arg-type]
        load_dtd=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,  # Editions repeat an xml:id now and then.
    )
    parser.resolvers.add(_NothingOutside())
    try:
        root = etree.fromstring(parser_input(text), parser)
    except etree.XMLSyntaxError:
        _refuse_unread(path, parser)
        raise
    # In a file that names a DTD, an undefined entity may be left out with only a line in the log.
    _refuse_unread(path, parser)
    return root


def _refuse_unread(path: Path, parser: etree.XMLParser) -> None:
    for entry in parser.error_log:
        if entry.message.startswith("Excessive depth"):
            raise too_deep(path)
        if _ENTITY_ERROR.match(entry.message):
            cause = entry.message.partition(", see")[0]
            raise FileError(
                path,
                Message("reading.xml.entity", line=entry.line, cause=cause),
            )


def parser_input(text: str) -> bytes:
    """UTF-8 without the stray control characters that converters leave and XML forbids."""
    return text.encode().translate(_CONTROLS_TO_SPACES)


def _as_xml_entity(match: re.Match[str]) -> str:
    """Books write &nbsp; and a bare & as web pages do, which XML forbids."""
    if match[0] == "&":
        return "&amp;"
    characters = html5.get(f"{match[1]};")
    return "".join(f"&#{ord(c)};" for c in characters) if characters else match[0]


def local_name(element: Element) -> str:
    """The tag without its namespace."""
    return element.tag.rpartition("}")[2]


def text_within(element: Element) -> str:
    """All the text inside an element, as it stands."""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def is_note_marker(text: str) -> bool:
    """Whether this is all that a footnote's call would hold: 12, [3], *."""
    return bool(_NOTE_MARKER.fullmatch(text.strip()))


def flatten(path: Path, root: Element, role_of: Callable[[Element], Role]) -> str:
    """The text under ``root``, with a blank line between blocks and single spaces within them."""
    pieces: list[str] = []
    open_roles: list[Role] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            pieces += open_roles.pop().mark, element.tail or ""
            continue
        role = role_of(element)
        open_roles.append(role)
        if len(open_roles) > MAX_NESTING:
            raise too_deep(path)
        if not role.is_kept:
            walk.skip_subtree()
        elif role is Role.LINE_BREAK:
            pieces.append(element.text or "")
        else:
            pieces += role.mark, element.text or ""
    return _settle("".join(pieces))


def keep_line_ends(element: Element) -> None:
    """Make the line ends inside a preformatted element outlast ``flatten``."""
    for inner in element.iter():
        if inner.text:
            inner.text = inner.text.replace("\n", "\u2028")
        if inner.tail and inner is not element:
            inner.tail = inner.tail.replace("\n", "\u2028")


def _settle(text: str) -> str:
    # A hyphen keeps its line end, so that the tokenizer can tell a broken word from a compound.
    for hyphen in "-\xad¬":
        text = text.replace(hyphen + "\n", hyphen + _PAGE)
    text = text.replace("\u2028", _LINE).replace("\n", " ").replace("\r", " ")
    text = _SPACES.sub(" ", text)
    if _JOIN in text:
        text = re.sub(f"{_JOIN}[ {_JOIN}{_PAGE}]*", _PAGE, text.replace(" " + _JOIN, _JOIN))
    if _PAGE in text:
        text = re.sub(f"{_PAGE}(?<=[-\xad¬]{_PAGE})[ {_PAGE}{_LINE}]*", _LINE, text)
        text = _SPACES.sub(" ", text.replace(_PAGE, ""))
    text = "\n".join(map(str.strip, text.split(_LINE)))
    return "\n\n".join(filter(None, map(str.strip, text.split(_PARAGRAPH))))
