"""Names that may be one author's: two transliterations, a slip of the pen, a name with initials."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

_CYRILLIC = "абвгдезиклмнопрстуфхыэі"
_LATIN = "abvgdeziklmnoprstufhiei"
_SPELLED_OUT = {"ж": "zh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia"}
_ROMANISED = str.maketrans(
    dict(zip(_CYRILLIC, _LATIN, strict=True)) | _SPELLED_OUT | dict.fromkeys("ъь'’", "")
)
# Spellings of one sound in the English, German, French, Polish and scholarly romanisations.
_ONE_SOUND = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        ("shch|schtsch|szcz|sch|sh|sz", "s"),
        ("tsch|tch|cz|ch|kh|ts|tz|c", "h"),
        ("zh", "z"),
        ("ph", "f"),
        ("w|ff$", "v"),
        ("x", "ks"),
        ("[yj]", "i"),
        ("ou", "u"),
        ("i+e", "e"),
        (r"(\D)\1+", r"\1"),
    ]
]
_WORD_BREAK = re.compile(
    r"[\s_.,-]+|(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])|(?<=[A-ZА-ЯЁ])(?=[A-ZА-ЯЁ][a-zа-яё])"
)
_SEVERAL = re.compile(r"[&+;/]|\s(?:and|or|и|или)\s|[a-z](?:And|Or)[A-Z]|\s(?:AND|OR)\s")
_SHORTEST_WITH_A_SLIP = 7
# A word that this many names share is a first name, and comparing them all would be quadratic.
_MOST_NAMESAKES = 30


def alike_names(authors: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs of different names that probably mean one person.

    >>> alike_names(["Dostoyevski", "Достоевский", "ABronte", "CBronte"])
    [('Dostoyevski', 'Достоевский')]
    """
    words = {author: _words(author) for author in set(authors) if not _SEVERAL.search(author)}
    sharing: dict[str, list[str]] = defaultdict(list)
    for author, name in sorted(words.items()):
        for key in {" ".join(sorted(name)), *(key for word in name for key in _slips(word))}:
            sharing[key].append(author)
    groups = (group for group in sharing.values() if len(group) <= _MOST_NAMESAKES)
    pairs = {pair for group in groups for pair in combinations(group, 2)}
    return sorted(pair for pair in pairs if _one_person(words[pair[0]], words[pair[1]]))


def _words(author: str) -> list[str]:
    return [_sounds(word) for word in _WORD_BREAK.split(author) if word]


def _sounds(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    sounds = "".join(c for c in letters if not unicodedata.combining(c)).translate(_ROMANISED)
    if len(sounds) > 2:
        for pattern, sound in _ONE_SOUND:
            sounds = pattern.sub(sound, sounds)
    return sounds


def _slips(word: str) -> Iterator[str]:
    """The word, and the word less any inner letter.

    A first letter may be an initial (abronte), and a last one marks a woman (Panaeva).
    """
    if len(word) > 2:
        yield word
    if _SHORTEST_WITH_A_SLIP <= len(word) <= 40 and word.isalpha():
        yield from (word[:at] + word[at + 1 :] for at in range(1, len(word) - 1))


def _one_person(first: list[str], second: list[str]) -> bool:
    """Whether each word of the shorter name is in the longer, in full or as an initial."""
    shorter, longer = sorted([first, second], key=len)
    unused = list(longer)
    for word in sorted(shorter, key=len, reverse=True):
        match = next((other for other in unused if _one_word(word, other)), None)
        if match is None:
            return False
        unused.remove(match)
    return not any(word.isdigit() for word in unused)


def _one_word(first: str, second: str) -> bool:
    if min(len(first), len(second)) == 1 and first.isalpha():
        return first[:1] == second[:1]
    return first == second or not set(_slips(first)).isdisjoint(_slips(second))
