"""Mail: one message (RFC 5322 and MIME), or an mbox of them (RFC 4155)."""

import binascii
import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.message import Message as Headers
from email.policy import default as decoding_policy
from email.utils import collapse_rfc2231_value, parseaddr, parsedate_to_datetime
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.reading.document import Document, with_line_feeds
from pocherk.reading.formats import MAILBOX_LINE
from pocherk.reading.formats.markup import Element, is_undisplayed, parser_input
from pocherk.reading.formats.messages import NO_TEXT, message, plain_name
from pocherk.reading.formats.plain import decode
from pocherk.reading.formats.replies import not_the_senders

_SEPARATOR = re.compile(rb"From (?<![^\n]From )" + MAILBOX_LINE)
_ESCAPED = re.compile(rb"\n>(?=>*From )")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_NEEDED_HEADER = re.compile(
    r"\n(from|date|reply-to|auto-submitted|content-[a-z-]+):(.*(?:\n[ \t].*)*)", re.IGNORECASE
)
# Mail programs write these names for Windows's larger sets, and read them so.
_SUPERSETS = {"iso-8859-1": "cp1252", "gb2312": "gb18030", "ks_c_5601-1987": "cp949"}
_TRANSFER_ENCODINGS: dict[str, Callable[[bytes], bytes]] = {
    "base64": binascii.a2b_base64,
    "quoted-printable": binascii.a2b_qp,
}
_SHARED_ADDRESS = re.compile(r"(?:[\w.-]*no-?reply|notifications?)[^@]*@")
_THROUGH_A_LIST = re.compile(r" \(?(?:via|через) .*")

_LINE_TAGS = frozenset({"div", "li", "tr", "dt", "dd"})
_PARAGRAPH_TAGS = frozenset({"p", "pre", "table", "ul", "ol", "hr", *(f"h{n}" for n in "123456")})
_UNSEEN_TAGS = frozenset({"head", "style", "script", "title"})
_QUOTE_CLASS = re.compile(r"gmail_(?:quote|attr)|yahoo_quoted|moz-(?:cite|forward)|mail_quote")
_SIGNATURE_CLASS = re.compile(r"(?:gmail_|moz-|mobile-|^| )signature(?!_prefix)", re.IGNORECASE)
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")


class _Part(NamedTuple):
    """A message, or a part of one. The standard parser would go through every attachment and
    every header of the route, line by line; so it is given only the values that are needed."""

    headers: dict[str, str]
    kind: str
    parameters: dict[str, str]
    body: bytes


def read(path: Path, data: bytes) -> Document | list[Document]:
    """A file of one message, or a mailbox whatever its extension."""
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise FileError(path, Message("messages.resaved"))
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    starts = [line.span() for line in _SEPARATOR.finditer(data)]
    if not starts or starts[0][0]:
        mail = _parsed(data)
        if "from" not in mail.headers:
            raise FileError(path, Message("messages.not_mail"))
        return _document(path, mail)
    documents, garbled = [], []
    for (_, start), (stop, _) in pairwise([*starts, (len(data), 0)]):
        try:
            documents.append(_document(path, _parsed(_ESCAPED.sub(b"\n", data[start:stop]))))
        except FileError:  # One piece of junk must not close a whole mailbox.
            documents.append(NO_TEXT)
            garbled.append(len(documents))
    if garbled:
        note = Message("messages.garbled", file=path, count=len(garbled), numbers=garbled)
        documents[0] = documents[0]._replace(notes=(note,))
    return documents


def _parsed(data: bytes) -> _Part:
    head, *body = _BLANK_LINE.split(b"\n" + data, 1)
    found = _NEEDED_HEADER.findall(head.decode("ascii", "surrogateescape"))
    headers = {name.lower(): " ".join(value.split()) for name, value in reversed(found)}
    return _Part(headers, *_content_type(headers.get("content-type", "")), b"".join(body))


@lru_cache(256)
def _content_type(header: str) -> tuple[str, dict[str, str]]:
    headers = Headers()
    headers["content-type"] = header.encode(errors="replace").decode()
    parameters = {name: collapse_rfc2231_value(value) for name, value in headers.get_params([])}
    return headers.get_content_type(), parameters


def _document(path: Path, mail: _Part) -> Document:
    header = mail.headers.get
    is_automatic = header("auto-submitted", "").lower().startswith("auto-replied")
    if is_automatic or mail.kind == "multipart/report":
        return NO_TEXT
    body = "\n\n".join(_texts(path, mail)).rstrip().lstrip("\n")
    name, account = _sender(
        header("from", ""), header("reply-to", ""), mail.parameters.get("charset")
    )
    date = ""
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(header("date", "")).isoformat(" ")
    return message(body, not_the_senders(body), author=name or account, account=account, date=date)


@lru_cache(4096)
def _sender(sender: str, reply_to: str, charset: str | None) -> tuple[str, str]:
    """The display name, and the address in one spelling."""
    name, address = _name_and_address(sender, charset)
    if _THROUGH_A_LIST.search(name):  # A list has put its own address in place of the writer's.
        name, own = _THROUGH_A_LIST.sub("", name), _name_and_address(reply_to, charset)[1]
        return name.strip("'"), own if own != address else ""
    if name and _SHARED_ADDRESS.match(address):
        return name, ""
    return ("" if name.casefold() == address else name), address


def _name_and_address(header: str, charset: str | None) -> tuple[str, str]:
    raw = header.encode("ascii", "surrogateescape")
    # Old programs wrote the name as they did the body; new ones may write it in UTF-8.
    for encoding in ("utf-8", charset or "latin-1", "latin-1"):
        with suppress(UnicodeError, LookupError):
            header = raw.decode(encoding)
            break
    # Archives of lists write "name at example.org", and people leave a comma unquoted.
    header = re.sub(r"^(\S+) at (\S+\.\S+)", r"\1@\2", header)
    name, bracket, address = header.rpartition("<")
    name, address = (name, address.partition(">")[0]) if bracket else parseaddr(header)
    if "@" not in address:
        name, address = name or header, ""
    name = str(decoding_policy.header_factory("subject", name)).replace('\\"', '"')
    local, at, domain = address.strip().casefold().rpartition("@")
    local = local.partition("+")[0] or local
    if domain in ("gmail.com", "googlemail.com"):
        local, domain = local.replace(".", ""), "gmail.com"
    return plain_name(name).strip("\"' "), plain_name(local + at + domain)


def _texts(path: Path, part: _Part) -> list[str]:
    """The body's pieces, without attachments and enclosed mail."""
    if part.kind.startswith("multipart/"):
        inner = (_texts(path, it) for it in _parts(path, part))
        if part.kind == "multipart/alternative":  # The plainest comes first.
            return next(filter(None, inner), [])
        return [text for texts in inner for text in texts]
    disposition = part.headers.get("content-disposition", "").lower()
    is_file = "name" in part.parameters or re.match("attachment|.*filename", disposition)
    if part.kind not in ("text/plain", "text/html") or is_file:
        return []
    text = with_line_feeds(_decoded(path, part))
    if part.kind == "text/html":
        text = _as_plain_mail(text)
    elif part.parameters.get("format", "").lower() == "flowed":
        text = _unflowed(text, part.parameters.get("delsp", "").lower() == "yes")
    return [text] if text.strip() else []


def _parts(path: Path, whole: _Part) -> Iterator[_Part]:
    """As RFC 2046 divides them. A boundary that only starts with this one is an inner part's."""
    boundary = b"\n--" + whole.parameters.get("boundary", "").rstrip().encode()
    parts: list[list[bytes]] = [[]]
    for piece in (b"\n" + whole.body).split(boundary)[1:]:
        rest_of_line, _, content = piece.partition(b"\n")
        if rest_of_line.strip() == b"--":
            return (_parsed(boundary.join(pieces)) for pieces in parts[1:])
        if rest_of_line.strip():
            parts[-1].append(piece)
        else:
            parts.append([content])
    raise FileError(path, Message("messages.no_parts"))


def _decoded(path: Path, part: _Part) -> str:
    data, encoding = part.body, part.headers.get("content-transfer-encoding", "").lower()
    try:
        data = _TRANSFER_ENCODINGS.get(encoding, bytes)(data)
    except binascii.Error as error:
        raise FileError(path, Message("messages.no_parts")) from error
    charset = part.parameters.get("charset", "ascii").lower()
    try:
        return data.decode(_SUPERSETS.get(charset, charset))
    except (LookupError, ValueError):  # The part does not say, or not truly.
        return decode(path, data) if data else ""


def _unflowed(text: str, drops_space: bool) -> str:
    """Join the lines that the sender's program broke, as RFC 3676 says.

    >>> _unflowed("One \\nline.\\n> Quoted \\n> too.\\n-- \\nAnalyst", False)
    'One line.\\n> Quoted too.\\n-- \\nAnalyst'
    """
    pieces, open_depth = [], None
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth, content = len(line) - len(content), content.removeprefix(" ")
        if depth != open_depth or content == "-- ":
            pieces.append(f"\n{'>' * depth} " if depth else "\n")
        open_depth = depth if content.endswith(" ") and content != "-- " else None
        pieces.append(content[:-1] if drops_space and open_depth is not None else content)
    return "".join(pieces)[1:]


def _as_plain_mail(source: str) -> str:
    """The lines as typed, with quotations and the signature marked as plain mail marks them."""
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    root = etree.fromstring(parser_input(source) or b" ", parser)
    lines, breaks = [""], 0
    for piece, is_quoted in () if root is None else _pieces(root):
        if isinstance(piece, int):
            breaks = max(breaks, piece) if piece else breaks + 1
        elif breaks and piece.strip(" "):
            lines += [""] * (breaks - 1) + ["> " * is_quoted + piece.lstrip(" ")]
            breaks = 0
        elif not breaks:
            lines[-1] += piece
    # An editor keeps a second space by making it unbreakable.
    return "\n".join(line.rstrip(" ") for line in lines).replace("\xa0", " ")


def _pieces(root: Element) -> Iterator[tuple[str | int, bool]]:
    """Text, or the least number of line ends (0 adds one), and whether it is in a quotation."""
    quoted = preformatted = 0
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag, step = element.tag, 1 if event == "start" else -1
        names = f"{element.get('class', '')} {element.get('id', '')}"
        is_quote = tag == "blockquote" or bool(_QUOTE_CLASS.search(names))
        quoted, preformatted = quoted + step * is_quote, preformatted + step * (tag == "pre")
        if tag in _PARAGRAPH_TAGS or tag in _LINE_TAGS or is_quote:
            yield 2 if tag in _PARAGRAPH_TAGS and "MsoNormal" not in names else 1, False
        text = element.tail
        if event == "start":
            if tag in _UNSEEN_TAGS or is_undisplayed(element):
                walk.skip_subtree()
                continue
            if tag == "br":
                yield 0, False
            elif _SIGNATURE_CLASS.search(names) and not quoted:
                yield from ((1, False), ("--\xa0", False), (1, False))
            text = (" " if tag in ("td", "th") else "") + (element.text or "")
        for number, line in enumerate((text or "").split("\n") if preformatted else [text or ""]):
            if number:
                yield 0, False
            yield _WHITE_SPACE.sub(" ", line), quoted > 0
