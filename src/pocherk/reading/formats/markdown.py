"""Markdown: the file as it was typed, with all that the parser does not call text left out."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from pocherk.core.spans import Span
from pocherk.reading.document import UNBROKEN, Document
from pocherk.reading.formats.plain import plain_text
from pocherk.reading.outline import Heading, chapters, in_order

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
# A rule may open a text too, so front matter must start with a key.
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*[\r\n]+(?=#|[\w-]+ ?[:=]).*?[\r\n](?:\1|\.\.\.)[ \t]*(?=[\r\n]|\Z)",
    re.DOTALL,
)
_STATED = re.compile(r"""[\r\n](author|title|date) ?[:=][ \t]*["']?([^\[|>\s][^\r\n]*)""")
_LINK_END = re.compile(r"\](?:\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*\])?")
# The parser replaces a NUL, and drops the backslash before a bar in a table.
_REWRITTEN = re.compile("([\ufffd|])")
# Writers indent paragraphs and verse, which Markdown takes for code.
_SIGNS_OF_CODE = re.compile(r"[={}]|\w\(|\w_\w|^\s*(?:[$#] |import )", re.MULTILINE)
_WORDS_TO_A_SIGN = 8
_INLINE_SIGNS = "\\`*_[~"

Piece = tuple[str, int, int]
"""A kind of omission, or "" for text, and its start and stop."""


def read(path: Path, data: bytes) -> Document:
    """Addresses, tags and entities pass as text here, to be left out as from any text."""
    text = plain_text(path, data)
    front = _FRONT_MATTER.match(text)
    start = front.end() if front else 0
    parser = MarkdownIt("commonmark", {"html": False, "inline_definitions": True})
    parser.enable(["table", "strikethrough"]).disable(["autolink", "entity", "text_join"])
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    lines = list(accumulate(map(len, _LINE.findall(text, start)), initial=start))
    pieces: list[Piece] = [("front-matter", 0, start)]
    headings = []
    tokens = _parsed(parser, text[start:])
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.map:
            first, last = (lines[min(line, len(lines) - 1)] for line in token.map)
            if token.type == "heading_open" and following:
                words = (it.content for it in following.children or ())
                headings.append(Heading(int(token.tag[1:]), "".join(words), first))
            # The cells of a table share their line, and a note's paragraphs are left out with it.
            if (first := max(first, pieces[-1][2])) < last:
                pieces += _pieces(token, text, first, last)
    stated = _STATED.findall(text, 0, start)
    return Document(
        text,
        spans=in_order(chapters(headings, len(text))),
        header={key: value.strip().strip("\"'") for key, value in stated},
        omitted=tuple(_omitted(pieces, text)),
    )


def _parsed(parser: MarkdownIt, source: str) -> list[Token]:
    """Most paragraphs of a book have no sign of markup, and the parser need not go through them."""
    definitions: dict[str, Any] = {}
    parser.core.ruler.disable("inline")
    tokens = parser.parse(source, definitions)
    for block in (it for it in tokens if it.type == "inline"):
        if any(map(block.content.__contains__, _INLINE_SIGNS)):
            block.children = parser.inline.parse(block.content, parser, definitions, [])
        else:
            lines = block.content.split("\n")
            block.children = [Token("text", "", 0, content=line.strip(" \t")) for line in lines]
    return tokens


def _pieces(block: Token, text: str, start: int, stop: int) -> Iterator[Piece]:
    if block.type == "inline":
        yield from _inline_pieces(block.children or (), text, start, stop)
    elif block.type == "code_block":
        signs, words = len(_SIGNS_OF_CODE.findall(block.content)), len(block.content.split())
        yield "code" if signs * _WORDS_TO_A_SIGN >= words else "", start, stop
    elif kind := {"fence": "code", "definition": "link", "footnote_reference_open": "note"}.get(
        block.type
    ):
        yield kind, start, stop


def _inline_pieces(tokens: Sequence[Token], text: str, at: int, stop: int) -> Iterator[Piece]:
    """The parser tells no places within a line, so each piece is sought after the last one."""
    for token in tokens:
        kind, start, end = "", -1, -1
        if token.type in ("text", "text_special"):
            is_whole = "|" not in token.content and "\ufffd" not in token.content
            stretches = [token.content] if is_whole else _REWRITTEN.split(token.content)
            for stretch in filter(None, stretches):
                if (found := text.find(stretch, at, stop)) >= 0:
                    yield "", found, (at := found + len(stretch))
        elif token.type == "code_inline":
            kind, start = "code", text.find(token.markup, at, stop)
            end = text.find(token.markup, start + len(token.markup), stop) + len(token.markup)
        elif token.type == "footnote_ref":
            kind, start = "markup", text.find("[^", at, stop)
            end = text.find("]", start, stop) + 1
        elif token.type == "image" and (link := _LINK_END.search(text, at, stop)):
            kind, start, end = "link", text.find("![", at, stop), link.end()
        elif token.type == "link_close":
            if link := _LINK_END.search(text, at, stop):
                kind, (start, end) = "link", link.span()
        elif token.markup:  # Stepped over, lest the same sign be taken for the text that follows.
            at = max(at, text.find(token.markup, at, stop) + len(token.markup))
        if at <= start < end:
            yield kind, start, end
            at = end


def _omitted(pieces: list[Piece], text: str) -> Iterator[Span]:
    """The pieces that are not text, and as markup whatever lies between pieces."""
    at = 0
    for kind, start, stop in (*pieces, ("", len(text), len(text))):
        if text[at:start].strip():
            for marks in re.finditer(r"\S+", text[at:start]):
                label = "" if "|" in marks[0] else UNBROKEN
                yield Span("markup", label, at + marks.start(), at + marks.end())
        if kind and start < stop:
            yield Span(kind, "" if kind == "code" else UNBROKEN, start, stop)
        at = stop
