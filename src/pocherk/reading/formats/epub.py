"""EPUB 2 and 3: the pages of the spine, in its order."""

import posixpath
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.document import Document
from pocherk.reading.files import Archive
from pocherk.reading.formats.html import read_pages
from pocherk.reading.formats.markup import Element, parse_xml
from pocherk.reading.formats.plain import decode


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
    pages = _spine(path, parse_xml(path, member(package)), posixpath.dirname(package))
    if "META-INF/encryption.xml" in exact:
        _refuse_locked(path, parse_xml(path, member("META-INF/encryption.xml")), pages)
    return read_pages(path, {page: decode(path, member(page)) for page in pages})


def _loose(name: str) -> str:
    """Books made on Windows and macOS name their own parts in another case or Unicode form."""
    return unicodedata.normalize("NFC", name).casefold()


def _spine(path: Path, package: Element, folder: str) -> list[str]:
    items = {item.get("id"): item for item in package.iter("{*}item")}
    entries = list(package.iter("{*}itemref"))
    entries = [entry for entry in entries if entry.get("linear") != "no"] or entries
    if not entries or any(entry.get("idref") not in items for entry in entries):
        raise FileError(path, Message("reading.epub.broken_spine"))
    chapters = (items[entry.get("idref")] for entry in entries)
    names = (
        unquote(item.get("href", "").partition("#")[0])
        for item in chapters
        if "nav" not in item.get("properties", "").split()
        and not item.get("media-type", "").startswith("image/")
    )
    return list(dict.fromkeys(posixpath.normpath(posixpath.join(folder, name)) for name in names))


def _refuse_locked(path: Path, encryption: Element, pages: list[str]) -> None:
    """Many open books encrypt their fonts, so only an encrypted page counts."""
    locked = {unquote(part.get("URI", "")) for part in encryption.iter("{*}CipherReference")}
    if not locked.isdisjoint(pages):
        raise FileError(path, Message("reading.epub.drm"))
