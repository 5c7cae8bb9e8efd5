"""Plain text, and the one place where bytes of unknown encoding become characters."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

import chardet
import webencodings

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.document import Document
from pocherk.reading.formats.chats import read_whatsapp

# Below this the detector has matched no language: damaged UTF-8 scores about 0.005.
_LEAST_CONFIDENCE = 0.02
# Damaged UTF-8 in English passes for cp1252 with confidence, but its quotes and dashes remain.
_UTF8_PUNCTUATION = re.compile(rb"\xe2\x80[\x93\x94\x98\x99\x9c\x9d\xa6]")
_OPENING, _LONG = 300, 4_000
_UNWRITTEN = "\0" * 16  # What an interrupted download or copy leaves in place of the text.

_DISGUISED = re.compile(
    r"\s*(?:(?P<rtf>\{\\rtf)|(?P<html><!doctype html|<html[\s>])|(?P<xml><\?xml\s))", re.IGNORECASE
)
_DECLARATION = re.compile(
    rb"""\A\s*<\?xml\s[^<>]*?encoding\s*=\s*["']([^"'<>]+)|<!--(?:(?!<!--).)*?-->"""
    rb"""|<meta\s[^<>]*?charset\s*=\s*["']?\s*([\w.:-]+)|(?P<late><body[\s>])""",
    re.IGNORECASE | re.DOTALL,
)
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def read(path: Path, data: bytes) -> Document | list[Document]:
    """The file as decoded, or the messages of a chat."""
    text = plain_text(path, data)
    return read_whatsapp(path, text) or Document(text)


def plain_text(path: Path, data: bytes) -> str:
    """The characters of a file that must not be RTF, HTML or XML under another name."""
    text = decode(path, data)
    if markup := _DISGUISED.match(text):
        kind = str(markup.lastgroup)
        raise FileError(path, Message("reading.plain.markup", format=kind.upper(), extension=kind))
    return text


def decode(path: Path, data: bytes) -> str:
    """The characters in ``data``, less a byte order mark. Line ends stay as they are."""
    # A text that opens in UTF-8 need not be examined to its end, since decoding checks every byte.
    is_telling = len(data) > _LONG and not data[:_OPENING].isascii()
    found = chardet.detect(data, max_bytes=_OPENING) if is_telling else None
    if found is None or found["encoding"] != "utf-8":
        found = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)
    if found["encoding"] is None:
        raise FileError(path, Message("reading.plain.binary", kind=found["mime_type"]))
    is_unicode = found["encoding"].lower().startswith("utf")
    if found["confidence"] < _LEAST_CONFIDENCE or (
        not is_unicode and _UTF8_PUNCTUATION.search(data)
    ):
        raise FileError(path, Message("reading.plain.unknown_encoding"))
    try:
        text = data.decode(found["encoding"])
    except UnicodeDecodeError as error:
        raise FileError(
            path,
            Message("reading.plain.bad_byte", byte=error.start, encoding=error.encoding.upper()),
        ) from error
    return _whole(path, text)


def decode_markup(path: Path, data: bytes) -> str:
    """XML or HTML, in the encoding that it declares, if it does.

    An editor that saves a file as Unicode leaves its declaration as it was, so a byte order mark
    or valid UTF-8, which are no guesses, come first.
    """
    if data.startswith(_BYTE_ORDER_MARKS) or b"\0" in data[:4]:
        return decode(path, data)
    # Seven-bit encodings such as ISO-2022-JP are valid UTF-8 too, but for their escapes.
    if not (data.isascii() and b"\x1b" in data):
        with suppress(UnicodeDecodeError):
            return _whole(path, data.decode())
    found = next((it for it in _DECLARATION.finditer(data) if it.lastindex), None)
    if found is None or found["late"]:
        return decode(path, data)
    declared = (found[1] or found[2]).decode("ascii", "replace")
    codec = codec_named(path, declared)
    try:
        # A declaration that could be read byte by byte is not written in UTF-16.
        return _whole(path, data.decode("utf-8" if codec.startswith("utf") else codec))
    except UnicodeDecodeError as error:
        raise FileError(path, Message("encodings.not_as_declared", encoding=declared)) from error


def codec_named(path: Path, declared: str) -> str:
    """As browsers understand the name, for whom Latin-1 is Windows-1252, or else as Python does."""
    known = webencodings.lookup(declared)
    try:
        name = (known.codec_info if known else codecs.lookup(declared)).name
        b" ".decode(name, "ignore")
    except LookupError as error:
        raise FileError(path, Message("encodings.unknown", encoding=declared[:40])) from error
    return str(name)


def _whole(path: Path, text: str) -> str:
    if _UNWRITTEN in text:
        raise FileError(path, Message("reading.plain.zeros"))
    return text.removeprefix("\ufeff")
