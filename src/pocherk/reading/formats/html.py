"""HTML and XHTML: what a browser would show, without navigation and notes."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from html import escape
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.core.spans import Span
from pocherk.reading.document import Document
from pocherk.reading.formats.markup import (
    Element,
    Role,
    flatten,
    is_note_marker,
    is_undisplayed,
    keep_line_ends,
    local_name,
    parser_input,
    text_within,
    xml_tree,
)
from pocherk.reading.formats.plain import decode_markup
from pocherk.reading.outline import Heading, chapters, forms, in_order, label_of

_BLOCK_TAGS = (
    "address article aside blockquote body caption center dd details dialog dir div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main "
    "menu ol p pre section summary table tbody td tfoot th thead tr ul xmp listing plaintext"
)
_BLOCKS = frozenset(_BLOCK_TAGS.split())
_ROLES = (
    dict.fromkeys(_BLOCKS, Role.BLOCK)
    | dict.fromkeys(("script", "style", "template", "noscript", "rt", "rp", "svg"), Role.DROPPED)
    | dict.fromkeys(("title", "nav", "iframe", "noframes"), Role.DROPPED_BLOCK)
    | dict.fromkeys(("select", "button", "textarea", "video", "audio"), Role.DROPPED_BLOCK)
    | dict.fromkeys(("head", "noembed", "datalist", "canvas"), Role.DROPPED_BLOCK)
    | dict.fromkeys(("img", "input", "math"), Role.DROPPED_BETWEEN_WORDS)
    | {"br": Role.LINE_BREAK}
)
# Values of epub:type, and of role less its "doc-".
_APPARATUS = re.compile(
    r"(?:^|\s)(?:doc-)?(?:(?:foot|end|rear)?notes?|noteref|backlink|pagebreak|page-?list|toc"
    r"|landmarks|lo[it]|index|cover|(?:half)?titlepage|copyright-page|colophon|imprint"
    r"|navigation)(?!\S)"
)
# What Gutenberg, Wikisource, Word, LibreOffice and Pandoc call the same things.
_APPARATUS_CLASS = re.compile(
    r"(?:^|\s)(?:(?:foot|end)notes?(?:-ref)?|noteref|fnanchor|pagenum|pageno|linenum|toc"
    r"|mw-ref|references|mw-editsection|ws-noexport|mso(?:foot|end)note(?:text|reference)"
    r"|headertemplate|licenseContainer|noprint|printfooter|catlinks|pg-boilerplate|transnote"
    r"|sd(?:foot|end)note(?:anc|-western)?)(?!\S)",
    re.IGNORECASE,
)
_OPENING = re.compile(r"<(?:html|body)[\s>]", re.IGNORECASE)
_CLOSING = re.compile(r"</(?:html|body)\s*>", re.IGNORECASE)
_SELF_CLOSED = re.compile(r"<(title|script|style|textarea|iframe|a|span|div)(\s[^<>]*)?/>")
_CDATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[CDATA).)*?)\]\]>", re.DOTALL)
_XHTML = ' xmlns="http://www.w3.org/1999/xhtml"'
_EPUB_TYPE = "{http://www.idpf.org/2007/ops}type"
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_PARTS = re.compile(
    r"(?:^|[\s:])(?:doc-)?(?:(?P<chapter>chapter)|(?P<poem>poem|poetry)|(?P<verse>verse|stanza|song))"
    r"(?!\S)",
    re.IGNORECASE,
)

_LONGEST_NOTE = 5_000
_LABEL = re.compile(r"[\s\[{(↑^←]*(\d+|[*†‡]+|\w+)")


def read(path: Path, data: bytes) -> Document:
    """Read one page."""
    source = decode_markup(path, data)
    if _is_cut_short(source):
        raise FileError(path, Message("reading.html.cut_short"))
    return read_pages(path, {path.name: source})


def read_pages(path: Path, sources: Mapping[str, str]) -> Document:
    """Read pages as one text, in the order given. Their keys are the names they link by."""
    roots = {name: _parse(path, source) for name, source in sources.items()}
    role = partial(_role, _find_notes(roots))
    texts: list[str] = []
    blocks: dict[Element, tuple[int, int]] = {}
    kinds = {block: kind for root in roots.values() for block, kind in _marked_blocks(root)}
    at = 0
    for root in roots.values():
        text, places = flatten(path, root, role, kinds)
        if text:
            blocks |= {block: (at + start, at + stop) for block, (start, stop) in places.items()}
            texts.append(text)
            at += len(text) + 2
    text = "\n\n".join(texts)
    return Document(text, spans=in_order(_spans(text, kinds, blocks)))


def _marked_blocks(root: Element) -> Iterator[tuple[Element, str]]:
    for block in root.iter(*_BLOCKS):
        if block.tag in _HEADINGS:
            yield block, "heading"
        elif block.attrib and (named := _PARTS.search(f"{_meaning(block)} {block.get('class')}")):
            yield block, str(named.lastgroup)
        elif block.tag == "body":
            yield block, "page"


def _spans(
    text: str, kinds: Mapping[Element, str], places: Mapping[Element, tuple[int, int]]
) -> Iterator[Span]:
    """Chapters are the sections that say they are, or else under headings, or else the pages."""

    def placed(*wanted: str) -> list[Element]:
        return [block for block, kind in kinds.items() if kind in wanted and block in places]

    def part(kind: str, block: Element) -> Span:
        heading = next((it for it in block.iter(*_HEADINGS) if it in places), None)
        label = "" if heading is None else text[slice(*places[heading])]
        return Span(kind, label_of(label), *places[block])

    headings = [
        Heading(int(it.tag[1]), text[slice(*places[it])], places[it][0]) for it in placed("heading")
    ]
    # A class of that name is often put on the heading's wrapper alone.
    stated = [it for it in placed("chapter") if "chapter" in _meaning(it)]
    pages = placed("page")
    yield from (
        [part("chapter", section) for section in stated]
        or list(chapters(headings, len(text)))
        or [part("chapter", page) for page in pages if len(pages) > 1]
    )
    poems = {block for block in placed("poem") if block.tag != "p"}
    yield from (part("poem", it) for it in poems if poems.isdisjoint(it.iterancestors()))
    if verse := placed("poem", "verse"):
        yield from forms(text, map(places.__getitem__, verse))


def _is_cut_short(source: str) -> bool:
    """HTML may leave out its closing tags, but a page that writes them does not stop mid-way."""
    if not _OPENING.search(source) or _CLOSING.search(source):
        return False
    stops_in_tag = source.rfind("<") > source.rfind(">")
    stops_in_text = not source.rstrip().endswith(">") and "</p>" in source.lower()
    return stops_in_tag or stops_in_text or "/1999/xhtml" in source[:1000]


def _parse(path: Path, source: str) -> Element:
    root = _tree(path, source)
    # All else on a page of Wikisource is the site's.
    if "mw-content-text" in source:
        root = next((it for it in root.iter("div") if it.get("id") == "mw-content-text"), root)
    for preformatted in root.iter("pre", "xmp", "listing", "plaintext"):
        if next(preformatted.iterancestors("pre"), None) is None:
            keep_line_ends(preformatted)
    for picture in root.iter("img"):  # An initial may be a picture of its letter.
        letter = picture.get("alt", "").strip('"“‘ ')
        if len(letter) == 1 and letter.isupper():
            picture.tag, picture.text = "span", letter
    return root


def _tree(path: Path, source: str) -> Element:
    """XHTML is read as XML if it is well formed, and all else by the rules of HTML5."""
    if "/1999/xhtml" in source[:1000] or source.lstrip().startswith("<?xml"):
        with suppress(FileError, etree.XMLSyntaxError):
            root = xml_tree(path, source.replace(_XHTML, "", 1))
            for element in root.iter():
                if element.tag not in _BLOCKS:
                    element.tag = local_name(element).lower()
            return root
        # HTML5 would take the rest of the page for a title or a script, and CDATA for a comment.
        source = _SELF_CLOSED.sub(r"<\1\2></\1>", source)
        source = _CDATA.sub(lambda cdata: escape(cdata[1]), source)
    from turbohtml.etree import document_fromstring, to_lxml_html

    page: Element = to_lxml_html(document_fromstring(parser_input(source).decode() or " "))
    return page


def _meaning(element: Element) -> str:
    meant = element.get(_EPUB_TYPE) or element.get("epub:type", "")
    return f"{meant} {element.get('role', '')}"


def _role(notes: set[Element], element: Element) -> Role:
    role = _ROLES.get(element.tag, Role.INLINE)
    if element in notes or (element.attrib and _is_apparatus(element)):
        return Role.DROPPED_BLOCK if role is Role.BLOCK else Role.DROPPED
    if element.tag == "sup" and is_note_marker(text_within(element)):
        return Role.DROPPED_BETWEEN_WORDS
    return role


def _is_apparatus(element: Element) -> bool:
    if _APPARATUS.search(_meaning(element)):
        return True
    if element.tag in ("html", "body"):  # Styled as a whole, or hidden until a script has run.
        return False
    return bool(
        _APPARATUS_CLASS.search(element.get("class", ""))
        or is_undisplayed(element)
        or element.get("hidden") is not None
    )


def _find_notes(pages: Mapping[str, Element]) -> set[Element]:
    """The calls of footnotes, and the notes they point to, in pages given in reading order.

    A call is a link such as [3] or a raised 3 after some words. Its target is a note only if it
    comes later, is short, and opens with the same label or is an item of a numbered list: so a
    link back from a note, or from a table of contents, never takes the author's text away.
    """
    found: set[Element] = set()
    awaited: dict[tuple[str, str], str] = {}
    for page, root in pages.items():
        for element in _links_and_targets(root):
            anchor = element.get("id") or element.get("name") or ""
            if label := awaited.pop((page, anchor), None):
                found.update(_note_at(element, label))
            if element.tag == "a" and (label := _call_label(element)):
                found.add(element)
                file, _, anchor = map(unquote, element.get("href", "").partition("#"))
                target = posixpath.normpath(posixpath.join(posixpath.dirname(page), file))
                awaited[target if file else page, anchor] = label
    return found


def _links_and_targets(root: Element) -> Iterator[Element]:
    return (element for element in root.iter() if element.tag == "a" or element.get("id"))


def _call_label(link: Element) -> str | None:
    if "#" not in link.get("href", ""):
        return None
    text = text_within(link).strip()
    if not is_note_marker(text):
        return None
    parent = link.getparent()
    outer = parent if parent is not None and parent.tag == "sup" else link
    is_raised = outer is not link or link.find(".//sup") is not None
    before = _text_before(outer)
    is_attached = bool(before) and not before[-1].isspace()
    follows_words = bool(before.strip(" \n\t\xa0|,·-")) and not before.rstrip().endswith(":")
    if follows_words and (is_raised or is_attached or not text.isdigit()):
        return _label(text)
    return None


def _text_before(element: Element) -> str:
    previous, parent = element.getprevious(), element.getparent()
    if previous is not None and (previous.tail or len(previous) or previous.text):
        return previous.tail or ("" if previous.tag in _BLOCKS else text_within(previous))
    if previous is not None and previous.getprevious() is not None:
        return previous.getprevious().tail or ""  # type: ignore[union-attr]
    return (parent.text if parent is not None else None) or ""


def _label(text: str) -> str | None:
    match = _LABEL.match(text)
    return match[1] if match else None


def _note_at(target: Element, label: str) -> list[Element]:
    blocks = (block for block in (target, *target.iterancestors()) if block.tag in _BLOCKS)
    block = next(blocks, None)
    if block is None or block.tag == "body":
        return []
    # Converters from FB2 set the number as a heading or a term, with the note after it.
    note = [block]
    text = _opening(block)
    if is_note_marker(text) and (following := block.getnext()) is not None:
        note.append(following)
        text += " " + _opening(following)
    is_note = len(text) <= _LONGEST_NOTE and (block.tag == "li" or _label(text) == label)
    return note if is_note else []


def _opening(block: Element) -> str:
    """Enough of a block's text to tell that it is too long for a note: many calls may share it."""
    text = ""
    for piece in block.itertext():
        text += str(piece)
        if len(text) > _LONGEST_NOTE:
            break
    return text
