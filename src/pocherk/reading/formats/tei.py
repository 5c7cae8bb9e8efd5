"""TEI: the body as its author meant it, without apparatus, speaker labels or stage directions."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.core.spans import Span
from pocherk.reading.document import Document
from pocherk.reading.formats import fb2, html
from pocherk.reading.formats.markup import (
    Element,
    Role,
    flatten,
    header_of,
    is_note_marker,
    line_of,
    local_name,
    parse_xml,
    personal_name,
    text_within,
)
from pocherk.reading.outline import forms, in_order, label_of

_DIVISIONS = ("div", *(f"div{level}" for level in range(1, 8)))
_BLOCKS = (
    "ab address addrLine argument body byline cell closer dateline docAuthor docDate entry "
    "epigraph floatingText group head item l label lg list opener p postscript row salute signed "
    "sp spGrp table text trailer u"
)
_DROPPED_BLOCKS = (
    "teiHeader front back standOff facsimile sourceDoc speaker castList listBibl listPerson "
    "listApp listWit set titlePage"
)
_DROPPED = (
    "del surplus gap index interp interpGrp metamark witDetail wit rt desc am binaryObject fs "
    "spanGrp linkGrp"
)
_UNSPOKEN = "stage kinesic incident vocal pause figure formula notatedMusic"
_ROLES = (
    dict.fromkeys((*_DIVISIONS, *_BLOCKS.split()), Role.BLOCK)
    | dict.fromkeys(_DROPPED_BLOCKS.split(), Role.DROPPED_BLOCK)
    | dict.fromkeys(_DROPPED.split(), Role.DROPPED)
    | dict.fromkeys(_UNSPOKEN.split(), Role.DROPPED_SPACED)
    | dict.fromkeys(("note", "noteGrp", "graphic"), Role.DROPPED_BETWEEN_WORDS)
    | dict.fromkeys(("cit", "bibl"), Role.SPACED)
    | dict.fromkeys(("w", "s", "forename", "surname", "roleName", "nameLink"), Role.WORD)
    | dict.fromkeys(("pb", "cb", "fw", "milestone"), Role.PAGE_BREAK)
    | {"lb": Role.LINE_BREAK, "space": Role.LINE_BREAK}
)
_BREAKS = {"no": Role.BREAK_IN_WORD, "yes": Role.LINE_BREAK}
_JOINS = {"left": Role.JOINED_LEFT, "right": Role.JOINED_RIGHT, "both": Role.JOINED}
_PIECES = {"F": Role.JOINED_LEFT, "I": Role.JOINED_RIGHT, "M": Role.JOINED}
_APPARATUS = re.compile(r"(?:foot|end)?notes?|noteanchor|contents|toc|title-?page", re.IGNORECASE)
_BEST_READINGS = ("corr", "reg", "expan", "lem")

_TYPES = {
    "act": "act acte akt acto atto действие",
    "scene": "scene scène szene auftritt escena scena configuration явление сцена",
    "chapter": "chapter chapitre kapitel capitulo capítulo capitolo letter canto глава",
    "poem": "poem poème gedicht poema sonnet ode ballad elegy стихотворение",
}
_KINDS = {name: kind for kind, names in _TYPES.items() for name in names.split()}
_XML = "{http://www.w3.org/XML/1998/namespace}"
_DATES = (
    *(f".//{{*}}{tag}[@type='written']" for tag in ("event", "date")),
    ".//{*}creation/{*}date",
    ".//{*}bibl[@type='firstEdition']//{*}date",
    *(f".//{{*}}{tag}[@type='{it}']" for it in ("print", "premiere") for tag in ("event", "date")),
    ".//{*}sourceDesc//{*}date",
)
_EDITION = re.compile(r"\s*[:.(]\s*[^:.(]{0,20}\bELTeC\b.*", re.IGNORECASE)


def read(path: Path, data: bytes) -> Document | list[Document]:
    """Read an .xml file, which is TEI unless its root says FB2 or XHTML."""
    root = parse_xml(path, data)
    kind = local_name(root)
    if kind == "FictionBook":
        return fb2.read_tree(path, root)
    if kind == "html":
        return html.read(path, data)
    if kind.lower() not in ("tei", "tei.2", "teicorpus", "teicorpus.2"):
        raise FileError(path, Message("reading.xml.unknown", root=kind))
    included = root.iter("{http://www.w3.org/2001/XInclude}include")
    if any(next(it.iterancestors("{*}teiHeader", "{*}standOff"), None) is None for it in included):
        raise FileError(path, Message("reading.xml.xinclude"))
    works = [root, *root.iterdescendants("{*}TEI", "{*}TEI.2")]
    works = [work for work in works if work.find("{*}text") is not None]
    if not works:
        raise FileError(path, Message("reading.xml.no_body"))
    if len(works) == 1:
        return _document(path, works[0])
    return [_member(path, number, work) for number, work in enumerate(works, 1)]


def _member(path: Path, number: int, work: Element) -> Document:
    """One text of a corpus, of which the file's path can say nothing."""
    document = _document(path, work)
    header = document.header
    name = header.get("title") or work.get(f"{_XML}id") or f"{path.stem}:{number}"
    author = {"author": header["author"]} if "author" in header else {}
    return document._replace(name=name, metadata=author)


def _document(path: Path, work: Element) -> Document:
    body = work.findall("{*}text")[0]
    rejected = _rejected_readings(body)
    parts = dict(_parts(body))
    speeches, lines = list(body.iter("{*}sp", "{*}u")), list(body.iter("{*}l"))
    staged = {part for part, kind in parts.items() if kind in ("act", "scene")}
    headings = [
        heading for heading in body.iter("{*}head", "{*}trailer") if heading.getparent() in staged
    ]
    text, places = flatten(
        path, body, partial(_role, rejected), {*parts, *speeches, *lines, *headings}
    )
    cast = _cast(work)
    spans = [
        *(Span(kind, _heading(it), *places[it]) for it, kind in parts.items() if it in places),
        *(
            Span("speaker", name, *places[speech])
            for speech in speeches
            if speech in places
            for name in _speakers(speech, cast)
        ),
        *forms(text, (places[line] for line in lines if line in places)),
    ]
    omitted = tuple(Span("heading", "", *places[it]) for it in headings if it in places)
    return Document(text, spans=in_order(spans), header=_header(work), omitted=omitted)


def _role(rejected: set[Element], element: Element) -> Role:
    if element in rejected:
        return Role.DROPPED
    tag = local_name(element)
    role = _ROLES.get(tag, Role.INLINE)
    if role in (Role.LINE_BREAK, Role.PAGE_BREAK):
        return _BREAKS.get(element.get("break", ""), role)
    if tag in ("w", "pc"):
        if local_name(element.getparent()) == "w":  # type: ignore[arg-type]
            return Role.INLINE
        return _JOINS.get(element.get("join", "")) or _PIECES.get(element.get("part", ""), role)
    if tag.startswith(("div", "ref")) and _APPARATUS.fullmatch(element.get("type", "")):
        return Role.DROPPED
    if tag == "del" and local_name(element.getparent()) == "restore":  # type: ignore[arg-type]
        return Role.INLINE
    is_raised = tag == "ref" or (tag == "hi" and "sup" in _rendering(element))
    return Role.DROPPED if is_raised and is_note_marker(text_within(element)) else role


def _rendering(element: Element) -> str:
    return element.get("rend") or element.get("rendition", "")


def _rejected_readings(root: Element) -> set[Element]:
    """Of each set of alternatives, all but the editor's reading, or else the first."""
    rejected: set[Element] = set()
    for group in root.iter("{*}choice", "{*}app", "{*}rdgGrp", "{*}subst"):
        group.text = None  # White space here is layout, and would split a word.
        for reading in group:
            reading.tail = None
        if local_name(group) != "subst":
            readings = [child for child in group if local_name(child) not in ("note", "wit")]
            readings.sort(key=lambda child: not _is_best(child))
            rejected.update(child for child in group if child not in readings[:1])
    return rejected


def _is_best(reading: Element) -> bool:
    tag = local_name(reading)
    return tag in _BEST_READINGS or (tag == "rdgGrp" and any(map(_is_best, reading)))


def _parts(body: Element) -> Iterator[tuple[Element, str]]:
    """The acts, scenes, chapters and poems: by their type, or if they have none, their content."""
    poems: set[Element] = set()
    for part in body.iter("{*}body", "{*}lg", *(f"{{*}}{tag}" for tag in _DIVISIONS)):
        kind = _KINDS.get(part.get("type", "").lower())
        if local_name(part) == "lg":
            kind = kind if kind == "poem" else None
        elif not part.get("type"):
            kind = _kind_by_content(part)
        if kind == "poem" and not poems.isdisjoint(part.iterancestors()):
            continue
        if kind == "poem":
            poems.add(part)
        if kind:
            yield part, kind


def _kind_by_content(part: Element) -> str | None:
    held = set(map(local_name, part))
    if local_name(part) == "body":
        return None
    if "sp" in held:
        return "scene"
    if not held.isdisjoint(_DIVISIONS):
        return "act" if part.find("*/{*}sp") is not None else None
    if "p" in held:
        return "chapter" if "head" in held else None
    # A division of stanzas is one poem, unless it holds poems that are marked as such.
    has_poems = any(_KINDS.get(it.get("type", "").lower()) == "poem" for it in part)
    return "poem" if held & {"lg", "l"} and not has_poems else None


def _heading(part: Element) -> str:
    return label_of(line_of(part.find("{*}head"), without=("note", "fw")) or part.get("n", ""))


def _cast(work: Element) -> dict[str, str]:
    """The name for each identifier. Namesakes, such as two servants, stay apart."""
    names = {}
    for person in work.iter("{*}person", "{*}personGrp", "{*}role", "{*}castItem"):
        if identifier := person.get(f"{_XML}id"):
            is_role = local_name(person) == "role"
            name = (
                person if is_role else next(person.iter("{*}persName", "{*}name", "{*}role"), None)
            )
            names[identifier] = label_of(line_of(name)) or identifier
    uses = Counter(names.values())
    return {key: name if uses[name] == 1 else f"{name} ({key})" for key, name in names.items()}


def _speakers(speech: Element, cast: Mapping[str, str]) -> list[str]:
    """Words that several say together belong to each."""
    identifiers = [who.rpartition("#")[2] for who in speech.get("who", "").split()]
    if identifiers:
        return [cast.get(identifier, identifier) for identifier in dict.fromkeys(identifiers)]
    printed = label_of(line_of(speech.find("{*}speaker"), without=("stage", "note")))
    return [printed.title() if printed.isupper() else printed] if printed else []


def _header(work: Element) -> dict[str, str]:
    statement = "{*}teiHeader/{*}fileDesc/{*}titleStmt/"
    titles = work.findall(statement + "{*}title")
    titles.sort(key=lambda title: title.get("type", "main") != "main")
    holders = [work, *work.iterancestors()]  # A corpus's header holds for all its texts.
    authors = next(filter(None, (it.findall(statement + "{*}author") for it in holders)), [])
    about = [*work.findall("{*}teiHeader"), *work.findall("{*}standOff")]
    dates = (_date(found) for query in _DATES for it in about for found in it.iterfind(query))
    return header_of(
        map(_author, authors),
        _EDITION.sub("", line_of(titles[0], without=("note",))) if titles else "",
        next(filter(None, dates), ""),
    )


def _author(author: Element) -> str:
    """The first of the names that are given; the others are translations and pen names."""
    name = next(author.iter("{*}persName", "{*}name"), author)
    tags = ("forename", "nameLink", "surname")
    pieces = [line_of(piece) for tag in tags for piece in name.findall(f"{{*}}{tag}")]
    if name.find("{*}surname") is not None and not (name.text or "").strip():
        return " ".join(pieces)
    return personal_name(line_of(name, without=("idno", "note", "date", "affiliation", "email")))


def _date(element: Element) -> str:
    stated = next(filter(None, map(element.get, ("when", "notAfter", "to", "notBefore"))), "")
    return stated or (line_of(element) if local_name(element) == "date" else "")
