"""Russian as printed before the reform of 1918: telling it, and putting it into modern spelling."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import compress

from pocherk.reading.morphology import word_list

_CONSONANT = "[бвгджзклмнпрстфхцчшщѳБВГДЖЗКЛМНПРСТФХЦЧШЩѲ]"
_VOWEL = "[аеёиоуыэюяйѣАЕЁИОУЫЭЮЯЙѢ]"
_VOICELESS = "[кпстфхцчшщ]"

# Characters that stand for an old letter wherever they occur.
STAND_INS = {
    "╕": "і",  # KOI8-U read as KOI8-R
    "╤": "І",
    "ҍ": "ѣ",  # the semisoft sign, which more fonts have
    "Ҍ": "Ѣ",
    "ө": "ѳ",
    "Ө": "Ѳ",
}
# Characters with a meaning of their own, which stand for a letter only where it could be.
STAND_INS_IN_PLACE = {
    # Windows-1251 read as Latin-1; elsewhere these are footnote markers.
    "³": (re.compile(f"³(?:(?={_VOWEL})|(?<=[мМ]³)(?=р))"), "і"),
    "²": (re.compile(f"²(?:(?={_VOWEL})|(?<=М²)(?=Р))"), "І"),
    "i": (re.compile(f"i(?<=[А-яѣ]i)(?={_VOWEL}|р)"), "і"),
    "θ": (re.compile("θ(?:(?=[а-я])|(?<=[А-я]θ))"), "ѳ"),
    "Θ": (re.compile("Θ(?=[А-я])"), "Ѳ"),
}

LETTERS = {"ѣ": "е", "Ѣ": "Е", "ѳ": "ф", "Ѳ": "Ф", "ѵ": "и", "Ѵ": "И"}
# Russian wrote і before vowels and in міръ. Any other is Ukrainian, or a Roman numeral.
DECIMAL_I = re.compile(f"[іІ](?:(?={_VOWEL}|-{_VOWEL})|(?<=[мМ].)(?=[рР]))")
FINAL_HARD_SIGN = re.compile(rf"[ъЪ](?<={_CONSONANT}.)(?![^\W\d_])")

# The tables below see lower-case words whose letters are already modern.
WORDS = {
    "ея": "ее",
    "нея": "нее",
    "оне": "они",
    "одне": "одни",
    "однех": "одних",
    "однем": "одним",
    "однеми": "одними",
    "итти": "идти",
    "притти": "прийти",
    "вытти": "выйти",
    "выдти": "выйти",
    "ужь": "уж",
    "жь": "ж",
    "межь": "меж",
}
_PREFIX = "(бе|во|в|и|ни|ра|ро|чре|чере)"
# Tried on a word that is not in the dictionary, and kept if the outcome is. Likeliest first.
CHANGES = [
    (re.compile(pattern), replacements)
    for pattern, replacements in [
        ("аго(?=(?:ся)?$)", ["ого", "его"]),
        ("яго(?=(?:ся)?$)", ["его"]),
        ("(?<=[ыи])я(?=(?:ся)?$)", ["е"]),
        (f"{_PREFIX}з(?={_VOICELESS})", [r"\1с"]),
        ("зс(?=[чс])", ["с"]),  # разсчетъ, разссориться
        ("ъи", ["ы", "и"]),  # съиграть
        ("ъ(?![еиюя])", [""]),  # съузить
        ("йдти", ["йти"]),
        ("цал", ["цел"]),  # поцаловать
        ("(?<=[жчшщ])о(?=[лнпртв])", ["е"]),  # шопотъ, жолтый
        ("(?<=ц)е(?=[мв]$)", ["о"]),  # отцемъ
    ]
]
SAFE_CHANGES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        ("(?<=..[жчшщ])аго(?=(?:ся)?$)", "его"),
        ("(?:(?<=..[нвлтмк])|(?<=....[рдх]))аго$", "ого"),
        ("(?<=..[нь])яго$", "его"),
        ("(?<=..ы)я$", "е"),
        ("(?:(?<=[сцьз]ки)|(?<=[вй]ши)|(?<=щи)|(?<=шни))я(?=(?:ся)?$)", "е"),
        (f"^((?:не|по|на)?(?:бе|во|и|ра|чре|чере))з(?={_VOICELESS}...)", r"\1с"),
    ]
]
# Passes every word that WORDS or CHANGES could alter, and few others.
SUSPECT = re.compile(
    rf"[ая]го(?:ся)?\b|[ыие]я(?:ся)?\b|з{_VOICELESS}|ъ[^еюя]|цал|[жчшщ]о[лнпртв]|це[мв]\b"
    r"|од?не(?:[хм]|ми)?\b|[тд]ти|жь\b"
)

# Signs of old spelling, from the cheapest to test to the most exact.
TRACES = ("ъ", "Ъ", "ѣ", "Ѣ", "і", "╕", "³", "ҍ", "ыя", "аго ")
OLD_TRACE = re.compile(r"[ѣѢҍі╕³]|[ъЪ]\b|ыя\b|аго\b")
OLD_WORD = re.compile(
    f"[ѣѢ]|{_CONSONANT}[ъЪ]$|[іІ]{_VOWEL}|..ыя$|^[еЕ]я$|^(?!благо$)[а-я]{{2,}}[ая]го$"
)

# Frequent words, without final ъ, that Bulgarian, Ukrainian and Belarusian do not share.
_RUSSIAN = """что он она они оне это этот эта этой этом этого эти как его ее ея ему был была было
были быть уже еще ещё только когда если чтобы где меня мне тебя себя нет очень ничего есть их из
всё всех вот может будет теперь потом здесь который которая которые к об своей своих своего нее
ней них"""
_FOREIGN = """се ще са е това като че си му ги го беше който която което които този тази какво
нещо защото ако има няма нема сега тя аз що як це ся був була було вже й гэта ад яго яна ён"""
RUSSIAN_WORDS, FOREIGN_WORDS = frozenset(_RUSSIAN.split()), frozenset(_FOREIGN.split())
FOREIGN_SPELLING = re.compile(
    # Letters of other alphabets and of Church Slavonic; ъ as a vowel or in a digraph; і alone or
    # before a consonant; the Bulgarian article.
    r"[^а-яёѣіѳѵ]|ъ[^еёюяѣиэ]|(?<!м)і(?![аеёиоуыэюяйѣ])|[ъь]тъ?$|..(?:ията|ието|ьта)$"
)
RUSSIAN_SPELLING = re.compile("[ыэ]|і[аеиоюяйѣ]|[аеиѣ]ть(?:ся)?$|[ая]го$")

# A long text is judged by evenly spaced windows, so that the cost does not grow with it.
_WINDOWS, _WINDOW = 64, 384
# Full old spelling marks a third of all words; its endings alone, about 1.5%.
_LEAST_OLD_SHARE = 0.005
_LEAST_RUSSIAN_SHARE = 0.02
_FEW_WORDS = 50
# A lone surrogate cannot come out of a decoded file, so no token holds one.
_SEPARATOR = "\ud800"
_WORD = re.compile(r"[\u0400-\u052f\ua640-\ua69f]+")


def is_old_russian(text: str) -> bool:
    """Whether a text, or a fair part of it, is Russian in pre-1918 spelling.

    >>> is_old_russian("Онъ былъ въ лѣсу"), is_old_russian("Той бѣше въ града")
    (True, False)
    """
    if text.isascii():
        return False
    sample = _sample(text)
    if not _may_be_old(sample):
        return False
    words = Counter(_WORD.findall(repair_characters(sample)))
    return _has_old_words(words) and _is_russian(words)


def repair_characters(text: str) -> str:
    """Put back the old letters that digital editions replace. The length does not change."""
    for stand_in, letter in STAND_INS.items():
        text = text.replace(stand_in, letter)
    for stand_in, (place, letter) in STAND_INS_IN_PLACE.items():
        if stand_in in text:
            text = place.sub(letter, text)
    return text


def modernise(words: list[str]) -> list[str]:
    """The modern spelling of each token, in its own letter case. Modern words do not change.

    >>> modernise(["Новаго", "русскія", "мнѣнія", "изъ-за", "разсказъ", "благо"])
    ['Нового', 'русские', 'мнения', 'из-за', 'рассказ', 'благо']
    """
    if not words:
        return []
    joined = DECIMAL_I.sub(_plain_i, _SEPARATOR.join(words))
    joined = FINAL_HARD_SIGN.sub("", joined)
    for old, new in LETTERS.items():
        joined = joined.replace(old, new)
    words = joined.split(_SEPARATOR)
    suspects = map(SUSPECT.search, joined.lower().split(_SEPARATOR))
    for at in compress(range(len(words)), suspects):
        words[at] = _WORD.sub(_respell_keeping_case, words[at])
    return words


def _sample(text: str) -> str:
    if len(text) <= _WINDOWS * _WINDOW:
        return text
    step = len(text) // _WINDOWS
    # Words cut by a window's edge are dropped: half of подъезд would look old.
    windows = (text[start : start + _WINDOW] for start in range(0, step * _WINDOWS, step))
    return " ".join(window.partition(" ")[2].rpartition(" ")[0] for window in windows)


def _may_be_old(sample: str) -> bool:
    """Turn modern text away with scans that need no splitting into words."""
    found = sum(map(sample.count, filter(sample.__contains__, TRACES)))
    needed = found and _LEAST_OLD_SHARE * sample.count(" ") / 4
    return found > needed and OLD_TRACE.search(sample) is not None


def _has_old_words(words: Counter[str]) -> bool:
    old = list(compress(words.values(), map(_is_old, words)))
    share = sum(old) / max(words.total(), 1)
    # One word, however often repeated, is a name (Коммерсантъ) unless the text is a phrase.
    return share >= _LEAST_OLD_SHARE and (len(old) > 2 or (share >= 0.2 and words.total() < 20))


@lru_cache(maxsize=1 << 16)
def _is_old(word: str) -> bool:
    return OLD_WORD.search(word) is not None


def _is_russian(words: Counter[str]) -> bool:
    signs: dict[str, int] = defaultdict(int)
    for sign, count in zip(map(_sign, words), words.values(), strict=True):
        signs[sign] += count
    russian, foreign, spelled_so = signs["russian"], signs["foreign"], signs["spelled so"]
    if words.total() < _FEW_WORDS:
        return russian + spelled_so > 4 * foreign and (russian > 0 or not foreign)
    return russian > 2 * foreign and russian >= _LEAST_RUSSIAN_SHARE * words.total()


@lru_cache(maxsize=1 << 16)
def _sign(written: str) -> str:
    word = written.lower()
    bare = word.removesuffix("ъ").replace("ѣ", "е")
    if bare in RUSSIAN_WORDS:
        return "russian"
    if bare in FOREIGN_WORDS or FOREIGN_SPELLING.search(word):
        return "foreign"
    return "spelled so" if RUSSIAN_SPELLING.search(word) else "none"


def _plain_i(match: re.Match[str]) -> str:
    return "и" if match[0] == "і" else "И"


def _respell_keeping_case(match: re.Match[str]) -> str:
    written = match[0]
    word = written.lower()
    modern = _respell(word)
    if modern == word:
        return written
    if written.isupper():
        return modern.upper()
    return modern.capitalize() if written[0].isupper() else modern


@lru_cache(maxsize=1 << 16)
def _respell(word: str) -> str:
    if word in WORDS:
        return WORDS[word]
    known = word_list()
    if known(word):
        return word
    readings = _readings(word)
    return next((reading for reading in readings[1:] if known(reading)), None) or _guess(word)


def _readings(word: str) -> list[str]:
    """The word under every combination of the rules that fit it, the word itself first."""
    readings = [word]
    for pattern, replacements in CHANGES:
        if pattern.search(word):
            readings += [pattern.sub(new, old) for old in readings for new in replacements]
    return readings


def _guess(word: str) -> str:
    """For a word that the dictionary lacks in any reading: only the changes that rarely err."""
    for pattern, replacement in SAFE_CHANGES:
        word = pattern.sub(replacement, word)
    return word
