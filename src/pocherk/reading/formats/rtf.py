"""RTF: the running text, without notes, hidden text and tracked deletions."""

import re
from pathlib import Path

from striprtf.striprtf import rtf_to_text

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.document import Document
from pocherk.reading.files import damaged
from pocherk.reading.formats import plain

# What the library would take for text, or takes long to step over.
_UNSEEN = re.compile(
    r"\\(?:(?:v|deleted)1?(?![a-z\d])(?:[^{}\\]|\\(?!v0|deleted0|plain|par\b).)*+"
    r"|super(?:\\[a-z]+-?\d*|\s)*+[\d*]{1,4}(?=\}|\\nosupersub))",
    re.DOTALL,
)
# Apart, because a pattern that starts with a given character is many times quicker to find.
_LINK_FIELD = re.compile(r"HYPERLINK(?=\s+[\"\\])")
_BREAK_IN_BYTES = re.compile(r"[\r\n](?<=\\'\w\w[\r\n])[\r\n]*")
_HEX_DUMP = re.compile(r"[0-9a-f](?<![0-9a-f].)[0-9a-f]{63}[0-9a-f\r\n]*")
_ESCAPED_SIGN = re.compile(r"\\([\\{}])")
_RAW_BYTE = re.compile("[\x80-\xff]")
_CELL_END = re.compile(r"\\(?:nest)?cell(?![a-z])")
_CODE_PAGE = re.compile(r"\\ansicpg(\d+)")


def read(path: Path, data: bytes) -> Document:
    if not data.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{\\rtf"):
        raise damaged(path, "RTF", "it does not start with {\\rtf")
    source = _ESCAPED_SIGN.sub(lambda sign: _escaped(sign[1]), _without_binary(data))
    if source.count("{") > source.count("}"):
        raise damaged(path, "RTF", "a group is not closed")
    source = _RAW_BYTE.sub(lambda byte: _escaped(byte[0]), source[source.index("{") :])
    # An empty group ends the control word before it, as the one that is taken out did.
    source = _CELL_END.sub(r"\\par", _UNSEEN.sub("{}", source))
    if "\\pict" in source or "\\*" in source:
        source = _HEX_DUMP.sub("", source)
    source = _BREAK_IN_BYTES.sub("", _LINK_FIELD.sub("", source))
    if page := _CODE_PAGE.search(source):
        plain.codec_named(path, f"cp{page[1]}")
    try:
        text = rtf_to_text(source)
    except UnicodeDecodeError as error:
        encoding = f"cp{page[1]}" if page and error.encoding == "charmap" else error.encoding
        raise FileError(path, Message("encodings.not_as_declared", encoding=encoding)) from error
    # RTF writes a character beyond the first plane as two.
    return Document(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip())


def _without_binary(data: bytes) -> str:
    """A character for each byte, less the raw bytes of pictures, which may hold any sign."""
    pieces, at = [], 0
    for binary in re.finditer(rb"\\bin(\d+) ?", data):
        if binary.start() >= at:
            pieces.append(data[at : binary.start()])
            at = binary.end() + int(binary[1])
    return b"".join([*pieces, data[at:]]).decode("latin-1")


def _escaped(character: str) -> str:
    return f"\\'{ord(character):02x}"
