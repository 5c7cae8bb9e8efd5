"""EPUB 2 and 3: the pages of the spine, in its order."""

import posixpath
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.document import Document
from pocherk.reading.files import Archive
from pocherk.reading.formats.html import read_pages
from pocherk.reading.formats.markup import Element, header_of, line_of, parse_xml, personal_name
from pocherk.reading.formats.plain import decode_markup

_PAGE_TYPES = ("application/xhtml+xml", "text/html", "text/x-oeb1-document")
# The pages that EPUB 2 names in its guide, and EPUB 3 marks in the pages themselves.
_APPARATUS = ("toc", "cover", "title-page", "copyright-page", "colophon", "loi", "lot", "index")
_PASSAGE = re.compile(r">([^<>]{80,})<(?!/a>)")
_LONGEST_NOTICE = 1_500
_NO_DATE = "0101"  # As Calibre writes it.
_OPF = "{http://www.idpf.org/2007/opf}"


def read(path: Path, data: bytes) -> Document:
    """Read a book, without its navigation page and the pages marked as outside the flow."""
    archive = Archive(path, data)
    members = {_loose(name): name for name in archive.names}

    def member(name: str) -> bytes:
        found = name if name in exact else members.get(_loose(name))
        if found is None:
            raise FileError(path, Message("reading.epub.missing_part", part=repr(name)))
        return archive.read(found)

    exact = set(archive.names)
    rootfile = parse_xml(path, member("META-INF/container.xml")).find(".//{*}rootfile")
    package = "" if rootfile is None else rootfile.get("full-path", "")
    folder, about = posixpath.dirname(package), parse_xml(path, member(package))
    names = _spine(path, about, folder)
    if "META-INF/encryption.xml" in exact:
        _refuse_locked(path, parse_xml(path, member("META-INF/encryption.xml")), names)
    pages = {name: decode_markup(path, member(name)) for name in names}
    for name in _named_in_guide(about, folder, pages):
        del pages[name]
    return read_pages(path, pages)._replace(header=_header(about))


def _loose(name: str) -> str:
    """Books made on Windows and macOS name their own parts in another case or Unicode form."""
    return unicodedata.normalize("NFC", name).casefold()


def _spine(path: Path, package: Element, folder: str) -> list[str]:
    items = {item.get("id"): item for item in package.iter("{*}item")}
    entries = list(package.iter("{*}itemref"))
    entries = [entry for entry in entries if entry.get("linear") != "no"] or entries
    if not entries or any(entry.get("idref") not in items for entry in entries):
        raise FileError(path, Message("reading.epub.broken_spine"))
    chapters = (_readable(items[entry.get("idref")], items) for entry in entries)
    names = (
        _member_name(folder, item)
        for item in chapters
        if "nav" not in item.get("properties", "").split()
        and not item.get("media-type", "").startswith(("image/", "audio/", "video/"))
    )
    return list(dict.fromkeys(names))


def _readable(item: Element, items: Mapping[str | None, Element]) -> Element:
    """The item, or the first in its chain of fallbacks that is a page."""
    chain = [item]
    while chain[-1].get("media-type") not in _PAGE_TYPES:
        fallback = items.get(chain[-1].get("fallback", ""))
        if fallback is None or fallback in chain:
            return item
        chain.append(fallback)
    return chain[-1]


def _member_name(folder: str, link: Element) -> str:
    name = unquote(link.get("href", "").partition("#")[0])
    return posixpath.normpath(posixpath.join(folder, name))


def _named_in_guide(package: Element, folder: str, pages: Mapping[str, str]) -> set[str]:
    """The pages that hold only the contents, the title or the like."""
    references = package.findall("{*}guide/{*}reference")
    begins = {_member_name(folder, it) for it in references if it.get("type") == "text"}
    named = {_member_name(folder, it) for it in references if it.get("type") in _APPARATUS}
    return {name for name in named - begins if name in pages and not _has_prose(pages[name])}


def _has_prose(page: str) -> bool:
    """A guide may point into the page on which the story starts."""
    passages = _PASSAGE.findall(page)
    return sum(map(len, passages)) > _LONGEST_NOTICE


def _header(package: Element) -> dict[str, str]:
    """A creator whose role is stated and is not the author's, such as a translator, is none."""
    roles = {
        meta.get("refines", "").lstrip("#"): line_of(meta)
        for meta in package.iter("{*}meta")
        if meta.get("property") == "role"
    }
    authors = (
        personal_name(line_of(creator))
        for creator in package.iter("{*}creator", "{*}Creator")
        if (creator.get(f"{_OPF}role") or roles.get(creator.get("id", "")) or "aut") == "aut"
    )
    dates = {date.get(f"{_OPF}event"): line_of(date) for date in package.iter("{*}date")}
    events = ("creation", "original-publication", None, "publication")
    date = next(filter(None, map(dates.get, events)), "").partition("T")[0]
    title = line_of(next(package.iter("{*}title", "{*}Title"), None))
    return header_of(authors, title, "" if date.startswith(_NO_DATE) else date)


def _refuse_locked(path: Path, encryption: Element, pages: list[str]) -> None:
    """Many open books encrypt their fonts, so only an encrypted page counts."""
    locked = {unquote(part.get("URI", "")) for part in encryption.iter("{*}CipherReference")}
    if not locked.isdisjoint(pages):
        raise FileError(path, Message("reading.epub.drm"))
