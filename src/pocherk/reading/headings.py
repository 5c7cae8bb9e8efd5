"""The parts of a plain text, found by their headings; and the number that a heading gives."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from pocherk.core.spans import Span

NUMBERED = ("act", "scene", "chapter")
"""The kinds of part that are known by their numbers."""

# For each kind, the words of its headings. The first group that a text uses is taken.
_WORDS = {
    "chapter": [
        r"chapter|chap\.|глава|гл\.|chapitre|kapitel|cap[ií]tulo|capitolo|rozdział|розділ|kapitola"
        r"|caput",
        "canto|песнь",
    ],
    "act": ["act|actus|д[еѣ]йств[иі]е|акт|acte|akt|aufzug|acto|atto|jornada|дія"],
    "scene": ["явление|явленіе|ява|auftritt", "sc[eè]ne|сцена|szene|escena|sca?ena", "картина"],
}
_HAN = {"chapter": "回章", "act": "幕", "scene": "场場"}
_UNNUMBERED = "prologue|epilogue|conclusion|пролог|эпилог|заключение"
_ENGLISH = """one|first two|second three|third four|fourth five|fifth six|sixth seven|seventh
eight|eighth nine|ninth ten|tenth eleven|eleventh twelve|twelfth thirteen(?:th)? fourteen(?:th)?
fifteen(?:th)? sixteen(?:th)? seventeen(?:th)? eighteen(?:th)? nineteen(?:th)?"""
_ENGLISH_TENS = "twen thir for fif six seven eigh nine"
_RUSSIAN = """перв втор трет четв[её]рт пят шест седьм в?осьм девят десят одиннадцат двенадцат
тринадцат четырнадцат пятнадцат шестнадцат семнадцат восемнадцат девятнадцат"""
_RUSSIAN_TENS = """двадцат тридцат сорок(?:ов)? пят[ьи]десят шест[ьи]десят сем[ьи]десят
вос(?:емь|ьми)десят девяност"""
_RUSSIAN_ENDING = "(?:ая|ое|ый|ой|[ьиі][яе]|[иі]й)"
_OTHERS = """erste[rs]?|premi(?:er|[eè]re)|prim(?:er)?[oa]|primus
zweite[rs]?|se[cg][ou]nd(?:[oae]|us)?|deuxi[eè]me
dritte[rs]?|terz[oa]|tercer[oa]|terti(?:a|us)|troisi[eè]me
vierte[rs]?|[qc]uart(?:[oa]|us)|quatri[eè]me fünfte[rs]?|quint(?:[oa]|us)|cinqui[eè]me
sechste[rs]?|se[sx]t(?:[oa]|us) sieb(?:en)?te[rs]?|s[eé][pt]tim(?:[oa]|us)
achte[rs]?|o[ct]tav(?:[oa]|us) neunte[rs]?|no(?:ve)?n[oa] zehnte[rs]?|d[eé]cim[oa]
ei?lfte[rs]? zwölfte[rs]? dreizehnte[rs]? vierzehnte[rs]? fünfzehnte[rs]?
sechzehnte[rs]? siebzehnte[rs]? achtzehnte[rs]? neunzehnte[rs]? zwanzigste[rs]?"""
_NUMBER_WORDS = [
    *enumerate(_ENGLISH.split(), 1),
    *enumerate(_OTHERS.split(), 1),
    *((at, it + _RUSSIAN_ENDING) for at, it in enumerate(_RUSSIAN.split(), 1)),
    *((10 * at, f"{it}t(?:y|ieth)") for at, it in enumerate(_ENGLISH_TENS.split(), 2)),
    *(
        (10 * at, f"{it}(?:[ьо]|{_RUSSIAN_ENDING})?")
        for at, it in enumerate(_RUSSIAN_TENS.split(), 2)
    ),
]
_IN_WORDS = "|".join(f"(?:{words})" for _, words in _NUMBER_WORDS)
# Russian typists reach for the Cyrillic Х and І.
_ROMAN = dict(zip("IVXLCХІ", (1, 5, 10, 50, 100, 10, 1), strict=True))
_HAN_DIGITS = dict(zip("零〇一二三四五六七八九", (0, *range(10)), strict=True))
_HAN_NUMBER = f"[{''.join(_HAN_DIGITS)}十百]{{1,6}}"
_NUMBER = (
    rf"(?:\d{{1,3}}(?:-?[ая]?[яе])?|[{''.join(_ROMAN)}]{{1,8}}"
    rf"|(?:{_IN_WORDS})(?:[ -](?:{_IN_WORDS}))?)(?![^\W_])"
)
_CAPITAL = "(?-i:(?![a-zа-яё]))"
_BLANK = r"[^\S\n]"
_LINE_START = rf"^(?:{_BLANK}|[#*_=\[]){{0,80}}+"
# A title may follow the number, but not the rest of a sentence.
_LINE_END = rf"(?!,?{_BLANK}*+(?-i:[a-zа-яё])).{{0,200}}$"
_LONGEST_TITLE, _LONGEST_LINE = 60, 120
_CONTENTS_GAP = 150

_LAST = r"посл[еѣ]дн\w\w|last|letzte[rs]?|derni[eè]re?|[uú]ltim[oa]"
_BEFORE_THE_PLAY = 6_000
"""Characters of title, dedication and cast."""
# Every text is searched for these, and _NUMBER is slow to compile: numbers are checked afterwards.
_ACT, _SCENE = (
    rf"(?:{words})ъ? +(?:the |№ ?)?[\w-]+(?: \w+)??|[\w-]+\.? (?:{words})"
    for words in map("|".join, (_WORDS["act"], _WORDS["scene"]))
)
_STAGE_WORDS = "|".join(_WORDS["act"] + _WORDS["scene"])
_INDENT = r"\n[ \t\xa0#]*+"
_STAGE_WORD = re.compile(rf"{_INDENT}(?:\S++ )?(?:{_STAGE_WORDS})ъ?\b", re.IGNORECASE)


class Heading(NamedTuple):
    label: str
    start: int
    stop: int


def find_parts(text: str, kind: str) -> list[Span]:
    """The chapters, acts, scenes or poems of a plain text, without their headings.

    >>> [(it.label, it.start) for it in find_parts("ACT I\\nEnter.\\nACT II\\nExit.", "act")]
    [('ACT I', 5), ('ACT II', 19)]
    """
    text = _with_newlines(text)
    headings = _poem_headings(text) if kind == "poem" else _numbered_headings(text, kind)
    # A scene ends with its act.
    breaks = _numbered_headings(text, "act") if kind == "scene" and headings else []
    spans = _between(headings, kind, len(text), [it.start for it in breaks])
    if kind == "chapter" and headings and number_in(headings[0].label) == 2:
        spans.insert(0, Span(kind, "1", 0, headings[0].start))  # The first is often left unmarked.
    return spans


def parts_at(text: str, pattern: re.Pattern[str], kind: str) -> list[Span]:
    """The parts that follow the user's own headings. A group named for the kind is the label."""
    text, headings = _with_newlines(text), []
    for match in pattern.finditer(text):
        start, stop = match.span()
        label = match.groupdict().get(kind)
        end = text.find("\n", stop, start + _LONGEST_LINE)
        opens_line = not text[max(start - _LONGEST_LINE, 0) : start].rpartition("\n")[2].strip()
        if kind != "speaker" and opens_line and end >= 0 and "\n" not in match[0].lstrip():
            stop = end  # '^CHAPTER' means the whole line.
        headings.append(Heading(" ".join((label or text[start:stop]).split()), start, stop))
    return _between(headings, kind, len(text))


def stage_lines(text: str) -> list[re.Match[str]]:
    """A play's lines that only name an ``act``, with its ``first`` scene, or a ``scene``.

    They are matched in the text with a line end put in front.
    """
    opening = "\n" + text[:_BEFORE_THE_PLAY]
    if not (_STAGE_WORD.search(opening) and any(_stage_lines(opening))):
        return []
    return list(_stage_lines("\n" + text))


def _stage_lines(text: str) -> Iterator[re.Match[str]]:
    lines = re.finditer(
        rf"{_INDENT}{_CAPITAL}"
        rf"(?:(?P<act>{_ACT})(?:[.,:]? +(?P<first>{_SCENE}))?|(?P<scene>{_SCENE}))"
        r"(?:\.?(?=[ \t\r]*(?:\n|\Z))|(?<=[IVX\d])\.(?=[ —-]))",
        text,
        re.IGNORECASE,
    )
    return (line for line in lines if all(map(_is_numbered, filter(None, line.groups()))))


@lru_cache(4096)
def _is_numbered(heading: str) -> bool:
    number = re.sub(rf"\b(?:(?:{_STAGE_WORDS})ъ?|the)\b|[.№]", "", heading.lower()).strip()
    if re.fullmatch(r"\d{1,3}(?:-?[ая]?[яей])?|[ivxlхі]{1,7}", number):
        return True
    return all(re.fullmatch(f"{_IN_WORDS}|{_LAST}", word) for word in re.split("[ -]", number))


@lru_cache(4096)
def number_in(heading: str, kind: str = "chapter") -> int | None:
    """
    >>> [number_in(it) for it in ("Глава двадцать первая", "XIV. A Walk", "第八十一回", "Fin")]
    [21, 14, 81, None]
    """
    heading = " ".join(heading.split())
    for pattern in _number_patterns(kind):
        if found := pattern.search(heading):
            return _value(found[1])
    return None


@cache
def _number_patterns(kind: str) -> list[re.Pattern[str]]:
    words = "|".join(_WORDS.get(kind, _WORDS["chapter"]))
    patterns = (
        rf"(?<![^\W_])(?:{words})ъ? ?(?:the |№ ?)?({_NUMBER})",
        rf"^\W*({_NUMBER})\.? (?:{words})",
        rf"第(\d+|{_HAN_NUMBER})",
        rf"^\W*({_NUMBER})(?:$|[.):])",
    )
    return [re.compile(pattern, re.IGNORECASE) for pattern in patterns]


def _value(number: str) -> int:
    if digits := re.match(r"\d+", number):
        return int(digits[0])
    if all(letter in _ROMAN for letter in number.upper()):
        values = [_ROMAN[letter] for letter in number.upper()]
        return sum(-it if it < after else it for it, after in pairwise([*values, 0]))
    if re.fullmatch(_HAN_NUMBER, number):
        total = digit = 0
        for sign in number:
            if sign in _HAN_DIGITS:
                digit = 10 * digit + _HAN_DIGITS[sign]
            else:
                total, digit = total + (digit or 1) * (10 if sign == "十" else 100), 0
        return total + digit
    return sum(
        next((value for value, words in _NUMBER_WORDS if re.fullmatch(words, word, re.I)), 0)
        for word in re.split("[ -]", number)
    )


def _with_newlines(text: str) -> str:
    """Of the same length, so that positions hold."""
    return text.replace("\r\n", " \n").replace("\r", "\n")


def _between(
    headings: Sequence[Heading], kind: str, size: int, breaks: Sequence[int] = ()
) -> list[Span]:
    stops = [*(heading.start for heading in headings[1:]), size]
    return [
        Span(kind, it.label, it.stop, min([stop, *(at for at in breaks if at >= it.stop)]))
        for it, stop in zip(headings, stops, strict=False)
        if it.stop < stop
    ]


@cache
def _heading_patterns(kind: str) -> list[re.Pattern[str]]:
    act = rf"(?:(?:{_WORDS['act'][0]}) {_NUMBER}\W{{1,4}})?" if kind == "scene" else ""
    unnumbered = "" if kind == "scene" else rf"|{_CAPITAL}(?:{_UNNUMBERED})ъ?(?=[^\w\n]*$)"
    patterns = [
        rf"{act}{_CAPITAL}(?:(?:{words})ъ?{_BLANK}*+(?:the |№ ?)?{_NUMBER}"
        rf"|{_NUMBER}\.? (?:{words})\b{unnumbered}){_LINE_END}"
        for words in _WORDS[kind]
    ]
    patterns.append(rf"第(?:\d+|{_HAN_NUMBER})[{_HAN[kind]}](?!\w).{{0,{_LONGEST_TITLE}}}$")
    if kind == "chapter":
        roman = f"(?-i:[{''.join(_ROMAN)}]{{1,8}})"
        title = rf"\.{_BLANK}+(?-i:[A-ZА-ЯЁ]).{{0,{_LONGEST_TITLE}}}(?=\n{_BLANK}*\n)"
        patterns += [
            rf"(?:{number}{rest}{unnumbered})[^\w\n]*$"
            for rest in ("", title)
            for number in (roman, r"\d{1,3}")
        ]
    return [re.compile(_LINE_START + it, re.IGNORECASE | re.MULTILINE) for it in patterns]


def _numbered_headings(text: str, kind: str) -> list[Heading]:
    for pattern in _heading_patterns(kind):
        found = [_heading(match) for match in pattern.finditer(text)]
        numbers = [number_in(heading.label, kind) for heading in found]
        given = [number for number in numbers if number is not None]
        # Headings count up, and start again in each book. Lines that merely look like them do not.
        in_order = sum(after in (before + 1, 1) for before, after in pairwise(given))
        is_lone = given == [1] and kind != "chapter"
        if is_lone or (len(set(given)) > 1 and 2 * in_order >= len(given) - 1):
            return list(_without_contents(found, numbers))
    return []


def _heading(match: re.Match[str]) -> Heading:
    return Heading(" ".join(match[0].split()).strip("#*_=[] "), *match.span())


def _without_contents(found: Sequence[Heading], numbers: Sequence[int | None]) -> Iterator[Heading]:
    """A table of contents is a run of headings with nothing between, whose numbers come again."""
    last = {number: at for at, number in enumerate(numbers)}
    is_close = [after.start - before.stop < _CONTENTS_GAP for before, after in pairwise(found)]
    listed = 0
    while listed < len(is_close) and is_close[listed] and numbers[listed + 1] != numbers[0]:
        listed += 1
    is_contents = listed > 1 and all(last[number] > listed for number in numbers[: listed + 1])
    is_contents = is_contents and not all(is_close)
    yield from found[listed + 1 if is_contents else 0 :]


def _poem_headings(text: str) -> list[Heading]:
    """Titles and rows of stars; or else numbers; or else gaps wider than those between stanzas."""
    blocks = list(re.finditer(r"\S.*(?:\n[^\S\n]*\S.*)*", text))
    titles, numbers = [], []
    for block, after in zip(blocks, [*blocks[1:], None], strict=False):
        line, _, verses = block[0].partition("\n")
        heading = Heading(line.strip(), block.start(), block.start() + len(line))
        line = heading.label
        if re.fullmatch(r"(?:\d{1,3}|[IVXLC]{1,8})\.?", line):
            numbers.append(heading)
        elif len(line) > _LONGEST_TITLE or re.fullmatch(r"\W*\d{4}\W*", line):
            continue
        elif re.fullmatch(r"(?:[*⁂∗xх] *){3}|⁂", line) or (line.isupper() and not verses.isupper()):
            titles.append(heading)
        elif not verses and after and line[-1] not in ".,;:!?…—" and not line[0].islower():
            opens_poem = "\n" in after[0] or re.fullmatch(r"(?:1|I)\.?\s*", after[0])
            titles += [heading] if opens_poem else []
    if len(headings := titles if len(titles) > 1 else numbers) > 1:
        return headings
    gaps = [text.count("\n", before.end(), after.start()) for before, after in pairwise(blocks)]
    wide = [block for block, gap in zip(blocks[1:], gaps, strict=True) if gap > 2]
    firsts = [blocks[0], *wide] if wide else []
    return [Heading(it[0].partition("\n")[0].strip(), it.start(), it.start()) for it in firsts]
