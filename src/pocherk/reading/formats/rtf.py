"""RTF 1.9: the running text, without notes, hidden text and tracked deletions.

The libraries that strip RTF do not follow character properties, so they would count those as the
author's words.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.document import Document
from pocherk.reading.files import damaged
from pocherk.reading.formats.plain import codec_named

_BYTE = r"\\'[0-9a-fA-F]{2}"
_TOKEN = re.compile(
    rf"((?:[^\\{{}}]++|\\u-?\d++|{_BYTE}|\\[\\{{}}])++)"  # A run of text,
    r"|\\([a-zA-Z]{1,32})(-?\d{1,10})? ?"  # a control word with its number,
    r"|(\\.?|[{}])",  # or a sign.
    re.DOTALL,
)
_NOTE_CALL = re.compile(r"\s*[\d*]{1,4}")

# Groups that hold no running text. Newer ones start with \* and need not be known.
_ASIDE_WORDS = """fonttbl colortbl stylesheet filetbl listtable listoverridetable revtbl rsidtbl
info title subject author operator keywords comment doccomm company generator template userprops
header headerl headerr headerf footer footerl footerr footerf footnote annotation atnid atnauthor
ftnsep ftnsepc ftncn aftnsep aftnsepc aftncn pict object shp shpgrp do mmath fldinst formfield
pn pntext pnseclvl bkmkstart bkmkend xe tc upr nonesttables nextfile private"""
_ASIDES = frozenset(["\\*", *_ASIDE_WORDS.split()])
_BREAKS = {
    **dict.fromkeys(("par", "column", "cell", "nestcell", "row", "\\\n", "\\\r"), "\n"),
    **dict.fromkeys(("sect", "page"), "\n\n"),
}
_CHARACTERS = {
    **{"line": "\n", "softline": "\n", "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•"},
    **{"emspace": "\u2003", "enspace": "\u2002", "qmspace": "\u2005"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"},
    **{"\\~": "\xa0", "\\-": "\xad", "\\_": "\u2011"},
}
_CHARSETS = {
    **{0: "cp1252", 2: "cp1252", 77: "mac_roman", 83: "mac_greek", 84: "mac_cyrillic"},
    **{128: "cp932", 129: "cp949", 130: "cp1361", 134: "cp936", 136: "cp950", 161: "cp1253"},
    **{162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257"},
    **{204: "cp1251", 222: "cp874", 238: "cp1250", 254: "cp437", 255: "cp850"},
}
_MAC_PAGES = {
    **{"10000": "mac_roman", "10006": "mac_greek", "10007": "mac_cyrillic"},
    **{"10029": "mac_latin2", "10079": "mac_iceland", "10081": "mac_turkish"},
}
_CHARACTER_SETS = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}


class _Group(NamedTuple):
    """What holds until the closing brace."""

    is_aside: bool = False
    is_hidden: bool = False
    is_deleted: bool = False
    is_raised: bool = False
    font: int | None = None
    stand_ins: int = 1
    """How many bytes follow each Unicode character, for programs that cannot read it."""


def read(path: Path, data: bytes) -> Document:
    if not data.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{\\rtf"):
        raise damaged(path, "RTF", "it does not start with {\\rtf")
    text = "".join(_pieces(path, data[data.index(b"{") :].decode("latin-1")))
    # RTF writes a character beyond the first plane as two.
    return Document(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip())


def _pieces(path: Path, source: str) -> Iterator[str]:
    group, outer, at = _Group(), [], 0
    code_page, font_codecs = "cp1252", dict[int | None, str | None]()
    default_font = None
    while token := _TOKEN.match(source, at):
        run, word, number, sign = token.groups()
        word, at = word or sign, token.end()
        is_shown = not (group.is_aside or group.is_hidden or group.is_deleted)
        if run:
            if is_shown:
                codec = font_codecs.get(default_font if group.font is None else group.font)
                # Simple writers call any font Western, and mean the document's code page.
                codec = None if group.font is None and codec == "cp1252" else codec
                text = _text(path, run, codec or code_page, group.stand_ins)
                yield "" if group.is_raised and _NOTE_CALL.fullmatch(text) else text
        elif word == "{":
            outer.append(group)
        elif word == "}":
            group = outer.pop()
            if not outer:
                return
        elif word in _BREAKS:
            yield "" if group.is_aside else _BREAKS[word]
        elif word in _CHARACTERS:
            yield _CHARACTERS[word] if is_shown else ""
        elif word == "bin" and number:  # Raw bytes, which may hold any sign.
            at += max(int(number), 0)
        elif word == "ansicpg" and number:
            codec_named(path, code_page := _MAC_PAGES.get(number, f"cp{number}"))
        elif word in _CHARACTER_SETS:
            code_page = _CHARACTER_SETS[word]
        elif word == "deff" and number:
            default_font = int(number)
        elif word == "fcharset" and number:
            font_codecs[group.font] = _CHARSETS.get(int(number))
        else:
            group = _after(group, word, number)
    raise damaged(path, "RTF", "a group is not closed")


@lru_cache(4096)
def _after(group: _Group, word: str, number: str | None) -> _Group:
    match word:
        case "v":
            return group._replace(is_hidden=number != "0")
        case "deleted":
            return group._replace(is_deleted=number != "0")
        case "super" | "sub" | "nosupersub":
            return group._replace(is_raised=word == "super" and number != "0")
        case "plain":
            return group._replace(is_hidden=False, is_deleted=False, is_raised=False, font=None)
        case "f" if number:
            return group._replace(font=int(number))
        case "uc" if number:
            return group._replace(stand_ins=min(max(int(number), 0), 16))
    return group._replace(is_aside=True) if word in _ASIDES else group


def _text(path: Path, run: str, codec: str, stand_ins: int) -> str:
    for sign in "\\{}":
        run = run.replace(f"\\{sign}", f"\\'{ord(sign):x}")
    pieces = _unicode_character(stand_ins).split(run)
    try:
        pieces[::2] = map(_decoded, pieces[::2], repeat(codec))
    except UnicodeDecodeError as error:
        raise FileError(path, Message("encodings.not_as_declared", encoding=codec)) from error
    pieces[1::2] = map(_character, pieces[1::2])
    return "".join(pieces)


@lru_cache
def _unicode_character(stand_ins: int) -> re.Pattern[str]:
    return re.compile(r"\\u(-?\d++) ?" + rf"[\r\n]*+(?:[^\\]|{_BYTE}|)" * stand_ins)


@lru_cache(1 << 14)
def _character(number: str) -> str:
    return chr(int(number) + 0x10000 * number.startswith("-"))


@lru_cache(256)
def _decoded(written: str, codec: str) -> str:
    escaped = written.replace("\r", "").replace("\n", "").replace("\\'", "\\x")
    return escaped.encode("latin-1").decode("unicode_escape").encode("latin-1").decode(codec)
