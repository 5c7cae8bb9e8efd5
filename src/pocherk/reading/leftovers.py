"""What the web, mail and editors leave in plain text: links, tags, entities, prefixes, numbers.

Most texts have none, so a pattern is tried only where a search for a character or two allows it.
"""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from itertools import chain

from pocherk.core.spans import Span
from pocherk.reading.document import UNBROKEN

_IN_ADDRESS = r"""[^\s<>"«»“”()\[\]—…\u2e80-\uffef]"""
_LINK = re.compile(
    rf"""(?:(?:https?|ftp)://|(?<![a-z\d.-])(?:www\.(?=[\w-]+\.\w)
        |(?:[a-z\d-]{{1,63}}\.){{1,4}}(?:com|org|net|edu|gov|info|io|ru|ua|uk|de|me|be|ly)/))
    (?:{_IN_ADDRESS}|\({_IN_ADDRESS}{{0,200}}\))*(?<![.,;:!?'’*_])
    |(?:mailto:)?(?<![\w.+-])[a-z\d][a-z\d_.+-]{{0,63}}
        @(?:[a-z\d-]{{1,63}}\.){{1,4}}[a-z]{{2,12}}\b""",
    re.IGNORECASE | re.VERBOSE,
)
_UNSPACED = re.compile(r"\S*")
_LONGEST_HOST = _LONGEST_LINK_TEXT = 200

_INLINE = (
    "a abbr b big cite code del em emphasis font hi i ins mark nobr s small span strike strong "
    "sub sup tt u wbr color size url"
)
_BLOCKS = (
    "article blockquote body br center dd div dl dt h1 h2 h3 h4 h5 h6 head hr html img li ol p "
    "pre section table tbody td th thead tr ul"
)
_INLINE_TAGS, _KNOWN_TAGS = frozenset(_INLINE.split()), frozenset(f"{_INLINE} {_BLOCKS}".split())
_TAG = r"""(?P<closes>/)?(?P<name>[a-z][a-z\d:-]{0,30})
    (?P<values>(?:\s+[a-z_:-]++\s*=\s*(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]+?)
        (?:\s+[a-z-]++(?!\s*=))*){1,30})?
    \s*(?P<empty>/)?"""
_TAG_FLAGS = re.IGNORECASE | re.VERBOSE | re.DOTALL | re.ASCII
_TAGS = re.compile(
    rf"""<(?:!--(?:(?!<!--).)*?-->|!doctype[^<>]*>|\?xml[^<>]*>
    |(?P<code>script|style)\b(?:(?!<(?P=code)).)*?</(?P=code)\s*>|{_TAG}>)""",
    _TAG_FLAGS,
)
_ESCAPED_TAGS = re.compile(rf"&lt;{_TAG}&gt;", _TAG_FLAGS)
_FORUM_TAGS = re.compile(
    r"\[(?P<closes>/)?(?P<name>[bius]|url|img|quote|code|color|size|spoiler|center)"
    r"(?P<values>=[^\[\]\n]*)?\]",
    re.IGNORECASE,
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
# A page that is saved twice escapes its escapes.
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[a-zA-Z][a-zA-Z\d]{1,31};)")

_PREFIX = re.compile(r"\n[ \t]*((?:>|&gt;)(?:[ \t]?(?:>|&gt;))*+)(?=[\s\w\"'«“—-]|\Z)")

_NUMBER_FIRST = re.compile(r"\n[ \t]*(\d{1,6})([.:)|]?)(?=\s|\Z)")
_NUMBER_LAST = re.compile(r"(?:  |\t)(\d{1,6})()(?=[ \t\r]*(?:\n|\Z))")
_DIGIT_AT_EDGE = re.compile(r"\n(?:[ \t]*\d|(?<=\d\n)|(?<=\d\r\n))")
_PROBE, _BETWEEN_PROBES = 600, 12_000
_WIDEST_STEP = 10
_SHORTEST_RUN, _LONGEST_LIST = 4, 20
_LEAST_NUMBERED = 0.1
"""The share of a text. Less than that is a table, or the notes at the end."""


def find_leftovers(text: str) -> Iterator[Span]:
    has_bracket, has_ampersand = ">" in text, "&" in text
    if has_bracket or (has_ampersand and "&gt;" in text):
        # Every line, the first too, then follows a line end, which is quick to find.
        for prefix in _PREFIX.finditer("\n" + text):
            yield Span("prefix", "", prefix.start(1) - 1, prefix.end(1) - 1)
    if has_bracket:
        yield from _tags(text, _TAGS)
    if has_ampersand:
        yield from _tags(text, _ESCAPED_TAGS) if "&lt;" in text else ()
        yield from _entities(text)
    if "/" in text and "[/" in text:
        yield from _tags(text, _FORUM_TAGS)
    if "\x1b" in text:
        yield from (Span("markup", UNBROKEN, *code.span()) for code in _COLOUR_CODE.finditer(text))
    for sign in ("/", "@", "www."):
        if sign[0] in text:
            yield from _links(text, sign)
    for pattern in (_NUMBER_FIRST, _NUMBER_LAST) if "\n" in text and _may_be_numbered(text) else ():
        yield from _line_numbers("\n" + text, pattern)


def _may_be_numbered(text: str) -> bool:
    """Whether several lines close together start or end with a digit, at any of a few places."""
    for start in range(0, len(text), _BETWEEN_PROBES):
        if _DIGIT_AT_EDGE.search(text, start, start + _PROBE):
            lines = len(_DIGIT_AT_EDGE.findall(text, start, start + _BETWEEN_PROBES))
            if lines >= _SHORTEST_RUN - 1:
                return True
    return False


def _entities(text: str) -> Iterator[Span]:
    for entity in _ENTITY.finditer(text):
        if entity[1].startswith("#") or entity[1] in html5:
            yield Span("markup", html.unescape("&" + entity[1]), *entity.span())
        elif entity[0].startswith("&amp;"):
            yield Span("markup", "&", entity.start(), entity.start(1))


def _tags(text: str, pattern: re.Pattern[str]) -> Iterator[Span]:
    """Editors put words in angle brackets too, so a tag must be known, or look like one."""
    tags = list(pattern.finditer(text))
    closed = {tag["name"].lower() for tag in tags if tag["closes"]}
    for tag in tags:
        name = (tag["name"] or "").lower()
        is_evident = not name or name in closed or tag["values"] or tag[0].endswith("/>")
        # An <a> or <i> that nothing closes is an editor's word, or a letter that was restored.
        if is_evident or (name in _KNOWN_TAGS and name not in _INLINE_TAGS and tag[0][0] != "["):
            is_inline = name in _INLINE_TAGS or tag[0].startswith("<!--")
            yield Span("markup", UNBROKEN if is_inline else "", *tag.span())


def _links(text: str, sign: str) -> Iterator[Span]:
    """The addresses in each run of characters that holds the sign."""
    stop = 0
    while (at := text.find(sign, stop)) >= 0:
        earliest = max(stop, at - _LONGEST_HOST)
        start = max(earliest, text.rfind(" ", earliest, at))
        stop = _UNSPACED.match(text, at).end()  # type: ignore[union-attr]
        for link in _LINK.finditer(text, start, stop):
            yield from _with_brackets(text, *link.span())


def _with_brackets(text: str, start: int, stop: int) -> Iterator[Span]:
    """An address, with the marks that make it a link: <address> or [words](address)."""
    if text.endswith("](", 0, start) and text.startswith(")", stop):
        opening = text.rfind("[", max(start - _LONGEST_LINK_TEXT, 0), start)
        if opening >= 0:
            yield Span("link", UNBROKEN, opening, opening + 1)
            yield Span("link", UNBROKEN, start - 2, stop + 1)
            return
    margin = text.endswith("<", 0, start) and text.startswith(">", stop)
    yield Span("link", "", start - margin, stop + margin)


def _line_numbers(text: str, pattern: re.Pattern[str]) -> Iterator[Span]:
    """Runs of numbers that count the lines between them. ``text`` has a line end put in front."""
    runs: list[list[re.Match[str]]] = []
    for number in pattern.finditer(text):
        # A line of the text may itself start or end with a number, which must not end the run.
        run = next((run for run in runs[:-3:-1] if _counts_lines(run[-1], number)), None)
        if run is None:
            runs.append([number])
        else:
            run.append(number)
    runs = [run for run in runs if len(run) >= _SHORTEST_RUN and not _is_list(run)]
    if sum(run[-1].end() - run[0].start() for run in runs) >= _LEAST_NUMBERED * len(text):
        for number in chain.from_iterable(runs):
            yield Span("line-number", "", number.start(1) - 1, number.end(2) - 1)


def _is_list(run: list[re.Match[str]]) -> bool:
    """A few lines marked 1. 2. 3. are the author's."""
    return bool(run[0][2]) and int(run[-1][1]) - int(run[0][1]) < len(run) <= _LONGEST_LIST


def _counts_lines(earlier: re.Match[str], later: re.Match[str]) -> bool:
    step = int(later[1]) - int(earlier[1])
    if not 0 < step <= _WIDEST_STEP:
        return False
    lines = later.string[earlier.start(1) : later.start(1)].split("\n")[:-1]
    return step in (len(lines), sum(not line.isspace() for line in lines if line))
