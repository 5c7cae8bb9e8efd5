"""Which texts of one author are one work: the volumes of a novel, or its chapters."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pocherk.reading.labels import comparable

# Words that number the pieces of a work. Only the first group says so with no title beside it:
# book1 and book2 may well be two books.
_PIECES = """volume vol tome tom part pt chapter chap ch chapitre kapitel capitolo cap[ií]tulo canto
band teil chast glava том часть глава гл розділ"""
_OTHER_MARKERS = (
    "book bk kniga version ver draft edition copy книга кн редакция ред вариант версия копия"
)
_ORDINALS = """one two three four five six seven eight nine ten first second third fourth fifth
(?:eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|twenty|thirty|forty|fifty)
(?:перв|втор|четв[её]рт|пят|шест|седьм|восьм|девят|десят|[а-я]+дцат)(?:ая|ый|ой) трет(?:ья|ий)
двадцать тридцать сорок"""
_PIECE = "|".join(_PIECES.split())
_MARKER = "|".join([_PIECE, *_OTHER_MARKERS.split()])
# Four digits make a year, and the diaries of two years are two works.
_DIGITS = r"(?<!\d)\d{1,3}(?!\d)"
_ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})(?![^\W\d_])"
_ORDINAL = rf"(?:{'|'.join(_ORDINALS.split())})(?![^\W\d_])"
_GAP = r"[\W_]{0,4}"
# A word starts after a non-letter, or at a capital in CamelCase.
_START = r"(?:(?<![^\W\d_])|(?-i:(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])))"
_NAMED_VOLUME = re.compile(
    rf"{_START}(?:(?:{_MARKER}|[vt](?={_GAP}\d)|[тч]){_GAP}(?:{_DIGITS}|{_START}(?:{_ROMAN}|{_ORDINAL}))"
    rf"|(?:{_DIGITS}|{_ORDINAL}){_GAP}(?:{_MARKER})[\W_]*$)",
    re.IGNORECASE,
)
_LAST_NUMBER = re.compile(
    rf"(?:{_DIGITS}(?:{_GAP}(?:of|из|-){_GAP}{_DIGITS})?|{_START}{_ROMAN})\)?$", re.IGNORECASE
)
_CHAPTER = re.compile(
    rf"[\W\d_]*(?:(?:{_PIECE}){_GAP}(?:\d|{_START}(?:[ivxlc]+(?![^\W\d_])|{_ORDINAL}))"
    rf"|(?:{_ORDINAL}|(?<=\d)){_GAP}(?:{_PIECE})$|第.{{1,5}}[回章]"
    r"|(?:prologue|epilogue|preface|пролог|эпилог|предисловие)$)",
    re.IGNORECASE,
)
_RULERS = """richard henry edward charles george william james john philipp?e? louis henri heinrich
friedrich frederick karl carlos otto napol[eé]on alexander alexandr peter petr paul pavel ivan
nicholas nikola[iy] catherine ekaterina elizabeth ричард генрих эдуард карл людовик филипп фридрих
наполеон александр п[её]тр павел иван иоанн николай екатерина елизавета"""
_RULER = re.compile(rf"{_START}(?:{'|'.join(_RULERS.split())})$", re.IGNORECASE)
_CATALOGUES = ("pg", "id")
"""Before the number of a whole work in a library, as in Gutenberg's pg158."""
_EDGE = " _-.,([#№/–—"


@dataclass(frozen=True)
class Title:
    """A title split from its volume number. `named` if a word such as "vol" comes with it."""

    base: str
    named: bool = False


def is_chapter(name: str) -> bool:
    """Whether a name is that of a piece of some work, and does not say of which.

    >>> [is_chapter(name) for name in ("Chapter 1", "02 Глава вторая", "War, part 1", "Charm")]
    [True, True, False, False]
    """
    return _CHAPTER.match(name) is not None


def split_volume(title: str) -> Title:
    """
    >>> split_volume("VoynaIMir2").base, split_volume("Война и мир. Том II").base
    ('VoynaIMir', 'Война и мир')
    >>> split_volume("pg158").base, split_volume("Richard II").base
    ('pg158', 'Richard II')
    """
    named = _NAMED_VOLUME.search(title)
    number = named or _LAST_NUMBER.search(title)
    if number:
        base = title[: number.start()].rstrip(_EDGE)
        is_regnal = not named and number[0][0].isalpha() and _RULER.search(base)
        if any(map(str.isalpha, base)) and base not in _CATALOGUES and not is_regnal:
            return Title(base, named=named is not None)
    return Title(title)


def group_volumes(titles: Sequence[str]) -> list[tuple[str, list[int]]]:
    """The works of one author: each one's title, and the positions of its texts in `titles`."""
    parts = [split_volume(title) for title in titles]
    # Richard2 and Richard3 are kings, unless a first volume stands beside them.
    begun = {
        comparable(part.base)
        for part, title in zip(parts, titles, strict=True)
        if part.named or not re.search("[2-9]", title[len(part.base) :])
    }
    groups = _by_title(
        [
            title if comparable(part.base) not in begun and _RULER.search(part.base) else part.base
            for part, title in zip(parts, titles, strict=True)
        ]
    )
    if len(groups) == 1 and not any(part.named for part in parts):
        # A series that is all an author has (essay1, essay2...) numbers works, not volumes.
        return _by_title(titles)
    return groups


def _by_title(titles: Sequence[str]) -> list[tuple[str, list[int]]]:
    positions: dict[str, list[int]] = defaultdict(list)
    for position, title in enumerate(titles):
        positions[comparable(title)].append(position)
    return [(titles[group[0]], group) for group in positions.values()]
