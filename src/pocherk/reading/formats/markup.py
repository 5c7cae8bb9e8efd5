"""What the XML and HTML readers share: safe parsing, and the way from a tree to running text."""

import re
from collections.abc import Callable, Collection, Iterable
from enum import Enum
from html.entities import html5
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.files import MAX_NESTING, too_deep
from pocherk.reading.formats.plain import decode_markup

Element: TypeAlias = etree._Element

# Marks that stand in the text until white space is settled. XML cannot hold these characters.
_PARAGRAPH, _LINE, _PAGE, _JOIN, _PLACE, _OPEN, _CLOSE, _GAP = map(chr, range(8))

_CONTROLS_TO_SPACES = bytes(
    32 if code < 32 and code not in b"\n\r" else code for code in range(256)
)
_HYPHENS = "-\xad¬⸗"
_SPACES = re.compile("  +")
_ENTITY_ERROR = re.compile("(?:PE)?Entity|Maximum entity|Detected an entity")
_AMPERSAND = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?:(#?[\w.-]+);)?", re.DOTALL)
_NOTE_MARKER = re.compile(r"[\[{(]?\s?(?:\d{1,4}|[*†‡]{1,4})\s?[\]})]?|\[(?:[a-zа-я]|[ivxl]+)\]")
_NO_DISPLAY = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_LIFE_OR_REMARK = re.compile(r"\s*(?:\([^()]*\)|\[[^\[\]]*\]|,?\s*\d{3,4}\??\s*[-–]\s*[\d?]*)")
_SURNAME_FIRST = re.compile(r"((?:[a-z']+ )*[^\s,]+(?: [a-z]+)?), (?![JS]r\b)([^,]+)")


class Role(Enum):
    """What an element does to the text: the marks at its edges, and whether its words count."""

    INLINE = "", "", True
    BLOCK = _PARAGRAPH, _PARAGRAPH, True
    LINE_BREAK = "", _LINE, True
    PAGE_BREAK = "", _PAGE, False
    """May fall inside a word, so it ends a line only after a hyphen."""
    BREAK_IN_WORD = "", _JOIN, False
    """Known to fall inside a word, whatever white space lies around it."""
    SPACED = " ", " ", True
    WORD = _OPEN, _CLOSE, True
    """Stands apart from another of its kind, though no space is written between them."""
    JOINED_LEFT = _JOIN, _CLOSE, True
    JOINED_RIGHT = _OPEN, _JOIN, True
    JOINED = _JOIN, _JOIN, True
    DROPPED = "", "", False
    DROPPED_BETWEEN_WORDS = "", _GAP, False
    """Parts two letters, but not a word from its comma."""
    DROPPED_SPACED = "", " ", False
    DROPPED_BLOCK = "", _PARAGRAPH, False

    def __init__(self, before: str, after: str, is_kept: bool) -> None:
        self.before, self.after, self.is_kept = before, after, is_kept


class _NothingOutside(etree.Resolver):
    """libxml2 opens an external DTD in spite of ``load_dtd=False`` when ``collect_ids`` is off."""

    def resolve(self, url: str, public_id: str, context: object) -> object:  # type: ignore[override]
        return self.resolve_string("", context, base_url=None)


def parse_xml(path: Path, data: bytes) -> Element:
    """The root of a well-formed file. Nothing outside it, entity or DTD, is ever fetched."""
    return xml_tree(path, decode_markup(path, data))


def xml_tree(path: Path, source: str) -> Element:
    """The same for a file that is already decoded."""
    text = source.lstrip()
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
            raise FileError(path, Message("reading.xml.entity", line=entry.line, cause=cause))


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


def is_undisplayed(element: Element) -> bool:
    return bool(_NO_DISPLAY.search(element.get("style", "")))


def line_of(element: Element | None, without: Collection[str] = ()) -> str:
    """A name or a heading on one line, less the elements with these tags."""

    def role_of(inner: Element) -> Role:
        tag = local_name(inner)
        if tag in without:
            return Role.DROPPED
        return Role.SPACED if tag in ("p", "lb", "br") else Role.INLINE

    return "" if element is None else " ".join(flatten(Path(), element, role_of)[0].split())


def personal_name(catalogued: str) -> str:
    """A name as a title page has it, so that files from several libraries agree.

    >>> personal_name("Gaskell, Elizabeth (1810-1865)"), personal_name("Ann Lee, Tom Day")
    ('Elizabeth Gaskell', 'Ann Lee, Tom Day')
    """
    name = _LIFE_OR_REMARK.sub("", catalogued).strip(" ,")
    turned = _SURNAME_FIRST.fullmatch(name)
    return f"{turned[2]} {turned[1]}" if turned else name


def header_of(authors: Iterable[str], title: str, date: str) -> dict[str, str]:
    """What is stated. Those who wrote a text together are one author."""
    author = " & ".join(dict.fromkeys(filter(None, authors)))
    stated = {"author": author, "title": title, "date": date}
    return {key: value for key, value in stated.items() if value}


def flatten(
    path: Path, root: Element, role_of: Callable[[Element], Role], sought: Collection[Element] = ()
) -> tuple[str, dict[Element, tuple[int, int]]]:
    """The text under ``root``, with a blank line between blocks and single spaces within them.

    And where in it each block in the set ``sought`` starts and stops, unless it is left out.
    """
    pieces: list[str] = []
    open_roles: list[Role] = []
    edges: list[Element] = []
    edge, block = _PARAGRAPH + _PLACE + _PARAGRAPH, Role.BLOCK
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        role = open_roles.pop() if event == "end" else role_of(element)
        if role is block and element in sought:
            pieces.append(edge)
            edges.append(element)
        if event == "end":
            tail = (element.tail or "") if open_roles else ""
            # Without the line ends that only lay the file out, most books have none to settle.
            pieces += role.after, tail.lstrip() if role is block else tail
            continue
        open_roles.append(role)
        if len(open_roles) > MAX_NESTING:
            raise too_deep(path)
        if role.is_kept:
            pieces += role.before, element.text or ""
        else:
            walk.skip_subtree()
    return _placed(_settle("".join(pieces)), edges)


def _placed(
    paragraphs: Iterable[str], edges: list[Element]
) -> tuple[str, dict[Element, tuple[int, int]]]:
    kept: list[str] = []
    starts: dict[Element, int] = {}
    places = {}
    blocks, at = iter(edges), 0
    for paragraph in paragraphs:
        if paragraph != _PLACE:
            kept.append(paragraph)
            at += len(paragraph) + 2
        elif (block := next(blocks)) not in starts:
            starts[block] = at
        elif at > starts[block]:
            places[block] = starts[block], at - 2
    return "\n\n".join(kept), places


def keep_line_ends(element: Element) -> None:
    """Make the line ends inside a preformatted element outlast ``flatten``."""
    for inner in element.iter():
        if inner.text:
            inner.text = inner.text.replace("\n", "\u2028")
        if inner.tail and inner is not element:
            inner.tail = inner.tail.replace("\n", "\u2028")


def single_spaced(text: str) -> str:
    """With one space for each run of spaces and line ends."""
    text = text.replace("\n", " ").replace("\r", " ")
    return _SPACES.sub(" ", text) if "  " in text else text


def _settle(text: str) -> Iterable[str]:
    """The paragraphs, with white space in the place of the marks."""
    if _OPEN in text or _CLOSE in text:
        text = re.sub(f"{_CLOSE}[{_CLOSE}{_PAGE}{_GAP}]*+{_OPEN}", " ", text)
        text = text.replace(_OPEN, "").replace(_CLOSE, "")
    if _GAP in text:
        text = re.sub(rf"{_GAP}(?<=\w{_GAP}){_GAP}*+(?=\w)", " ", text).replace(_GAP, "")
    # A hyphen keeps its line end, so that the tokenizer can tell a broken word from a compound.
    for hyphen in filter(text.__contains__, _HYPHENS) if "\n" in text else ():
        text = text.replace(hyphen + "\n", hyphen + _PAGE)
    text = single_spaced(text.replace("\u2028", _LINE))
    if _JOIN in text:
        text = re.sub(f"{_JOIN}[ {_JOIN}{_PAGE}]*", _PAGE, text.replace(" " + _JOIN, _JOIN))
    if _PAGE in text:
        # Between the halves of a word, a page's foot and the next one's head have lines too.
        text = re.sub(f"([{_HYPHENS}])[ {_LINE}]*+{_PAGE}[ {_PAGE}{_LINE}]*", rf"\1{_LINE}", text)
        text = _SPACES.sub(" ", text.replace(_PAGE, ""))
    if _LINE in text:
        text = "\n".join(map(str.strip, text.split(_LINE)))
    return filter(None, map(str.strip, text.split(_PARAGRAPH)))
