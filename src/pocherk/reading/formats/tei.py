"""TEI: the body as its author meant it, without apparatus, speaker labels or stage directions."""

from functools import partial
from pathlib import Path

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.document import Document
from pocherk.reading.formats import fb2, html
from pocherk.reading.formats.markup import (
    Element,
    Role,
    flatten,
    is_note_marker,
    local_name,
    parse_xml,
    text_within,
)

_BLOCKS = (
    "ab address addrLine argument body byline cell closer dateline div div1 div2 div3 div4 div5 "
    "div6 div7 docAuthor docDate entry epigraph floatingText group head item l label lg list "
    "opener p postscript row salute signed sp spGrp table text trailer u"
)
_DROPPED_BLOCKS = (
    "teiHeader front back standOff facsimile sourceDoc speaker castList listBibl listPerson"
)
_DROPPED = "note noteGrp del surplus figure gap index interp interpGrp metamark witDetail rt desc"
_ROLES = (
    dict.fromkeys(_BLOCKS.split(), Role.BLOCK)
    | dict.fromkeys(_DROPPED_BLOCKS.split(), Role.DROPPED_BLOCK)
    | dict.fromkeys(_DROPPED.split(), Role.DROPPED)
    | dict.fromkeys(("cit", "bibl"), Role.SPACED)
    | dict.fromkeys(("stage", "kinesic", "incident", "vocal", "pause"), Role.DROPPED_SPACED)
    | dict.fromkeys(("pb", "cb", "fw", "milestone"), Role.PAGE_BREAK)
    | {"lb": Role.LINE_BREAK, "space": Role.LINE_BREAK}
)
_BREAKS = {"no": Role.BREAK_IN_WORD, "yes": Role.LINE_BREAK}
_NOTE_TYPES = frozenset({"note", "notes", "footnote", "footnotes", "endnotes", "noteanchor"})
_BEST_READINGS = ("corr", "reg", "expan", "lem")


def read(path: Path, data: bytes) -> Document:
    """Read an .xml file, which is TEI unless its root says FB2 or XHTML."""
    root = parse_xml(path, data)
    kind = local_name(root)
    if kind == "FictionBook":
        return fb2.read_tree(path, root)
    if kind == "html":
        return html.read(path, data)
    if kind.lower() not in ("tei", "tei.2", "teicorpus"):
        raise FileError(path, Message("reading.xml.unknown", root=kind))
    if root.find(".//{*}text//{http://www.w3.org/2001/XInclude}include") is not None:
        raise FileError(
            path,
            Message("reading.xml.xinclude"),
        )
    if root.find(".//{*}body") is None:
        raise FileError(path, Message("reading.xml.no_body"))
    rejected = _rejected_readings(root)
    _part_words(root)
    return Document(flatten(path, root, partial(_role, rejected)))


def _role(rejected: set[Element], element: Element) -> Role:
    if element in rejected:
        return Role.DROPPED
    tag = local_name(element)
    role = _ROLES.get(tag, Role.INLINE)
    if role in (Role.LINE_BREAK, Role.PAGE_BREAK):
        return _BREAKS.get(element.get("break", ""), role)
    if tag.startswith(("div", "ref")) and element.get("type", "").lower() in _NOTE_TYPES:
        return Role.DROPPED
    is_raised = tag == "ref" or (tag == "hi" and "sup" in element.get("rend", ""))
    return Role.DROPPED if is_raised and is_note_marker(text_within(element)) else role


def _rejected_readings(root: Element) -> set[Element]:
    """Of each set of alternatives, all but the editor's reading, or else the first."""
    rejected: set[Element] = set()
    for group in root.iter("{*}choice", "{*}app", "{*}rdgGrp", "{*}subst"):
        group.text = None  # White space here is layout, and would split a word.
        for reading in group:
            reading.tail = None
        if local_name(group) != "subst":
            readings = [child for child in group if local_name(child) not in ("note", "wit")]
            readings.sort(key=lambda child: local_name(child) not in _BEST_READINGS)
            rejected.update(child for child in group if child not in readings[:1])
    return rejected


def _part_words(root: Element) -> None:
    """Tokenized editions may write <w>one</w><w>two</w>, or sentences so, with no space."""
    for unit in root.iter("{*}w", "{*}s"):
        following = unit.getnext()
        if unit.tail or following is None or following.tag != unit.tag:
            continue
        if unit.get("join") not in ("right", "both") and following.get("join") != "left":
            unit.tail = " "
