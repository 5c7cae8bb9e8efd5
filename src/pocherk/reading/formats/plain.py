"""Plain text, and the one place where bytes of unknown encoding become characters."""

import re
from pathlib import Path

import chardet

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.document import Document
from pocherk.reading.formats.chats import read_whatsapp

# Below this the detector has matched no language: damaged UTF-8 scores about 0.005.
_LEAST_CONFIDENCE = 0.02
# Damaged UTF-8 in English passes for cp1252 with confidence, but its quotes and dashes remain.
_UTF8_PUNCTUATION = re.compile(rb"\xe2\x80[\x93\x94\x98\x99\x9c\x9d\xa6]")
_UNWRITTEN = "\0" * 16  # What an interrupted download or copy leaves in place of the text.

_DISGUISED = re.compile(
    r"\s*(?:(?P<rtf>\{\\rtf)|(?P<html><!doctype html|<html[\s>])|(?P<xml><\?xml\s))", re.IGNORECASE
)


def read(path: Path, data: bytes) -> Document | list[Document]:
    """The file as decoded, with Project Gutenberg's wrapper outside the body."""
    text = decode(path, data)
    if markup := _DISGUISED.match(text):
        kind = str(markup.lastgroup)
        key = "reading.plain.rtf" if kind == "rtf" else "reading.plain.markup"
        raise FileError(path, Message(key, format=kind.upper(), extension=kind))
    return read_whatsapp(path, text) or Document(text)


def decode(path: Path, data: bytes) -> str:
    """The characters in ``data``, less a byte order mark. Line ends stay as they are."""
    found = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)
    if found["encoding"] is None:
        raise FileError(
            path,
            Message("reading.plain.binary", kind=found["mime_type"]),
        )
    is_unicode = found["encoding"].lower().startswith("utf")
    if found["confidence"] < _LEAST_CONFIDENCE or (
        not is_unicode and _UTF8_PUNCTUATION.search(data)
    ):
        raise FileError(
            path,
            Message("reading.plain.unknown_encoding"),
        )
    try:
        text = data.decode(found["encoding"])
    except UnicodeDecodeError as error:
        raise FileError(
            path,
            Message("reading.plain.bad_byte", byte=error.start, encoding=error.encoding.upper()),
        ) from error
    if _UNWRITTEN in text:
        raise FileError(path, Message("reading.plain.zeros"))
    return text.removeprefix("\ufeff")
