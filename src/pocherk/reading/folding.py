"""One spelling for each token, whatever the edition.

Folds need no context. A word broken at the end of a line does: 'уби-/рать' is one word, and
'кто-/то' keeps its hyphen.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence

from pocherk.core.arrays import Ids, from_codes, to_codes
from pocherk.core.settings import Settings
from pocherk.core.vocabulary import END, Vocabulary
from pocherk.reading import morphology
from pocherk.reading.scanner import APOSTROPHES, BREAK_SIGN, HYPHENS, OTHER_HYPHENS

_LATIN_TWINS = "AaBCcEeHIiKkMOoPpTXxYyÏï"
_CYRILLIC_TWINS = "АаВСсЕеНІіКкМОоРрТХхУуЇї"
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS, _CYRILLIC_TWINS)
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS, _LATIN_TWINS)
_WORD_MARKS = str.maketrans(
    {
        **dict.fromkeys(APOSTROPHES, "'"),
        **dict.fromkeys(HYPHENS, "-"),
        "ё": "е",
        "Ё": "Е",
        "_": None,
    }
)
_PUNCTUATION = {
    **dict.fromkeys(APOSTROPHES + '"«»„“”‟‚‛‹›″「」『』', '"'),
    **dict.fromkeys(HYPHENS + "‒–—―−", "—"),
    "…": "...",
}
# Since the second version of the rules: a script's own marks, and those that are typed for them.
_SCRIPTS_MARKS = str.maketrans(
    {
        **dict(zip("。۔،؛؟٪։\u037e\u0387", "..,;?%:;·", strict=True)),
        **dict.fromkeys("׳״\u1fbd\u1fbf\u0384", '"'),
        **dict.fromkeys("־" + OTHER_HYPHENS, "-"),
    }
)
# Old German print has a small e for the umlaut, and a round r.
_SCAN_MARKS = str.maketrans(
    {BREAK_SIGN: None, "\u0364": "\u0308", "ꝛ": "r", **dict.fromkeys(OTHER_HYPHENS, "-")}
)
_OTHER_WIDTHS = ("<wide>", "<narrow>", "<small>", "<vertical>")
_DOTLESS_CAPITAL = "I\u034f"  # As the Turkic rule marks it.

_CYRILLIC = re.compile("[\u0400-\u052f]")
_LATIN = re.compile("[A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u024f]")
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
# On a Cyrillic vowel an accent marks stress. On a consonant (ѓ, ќ), or in French, it spells.
_STRESS = re.compile("(?<=[аеиоуыэюяіїєѣѵАЕИОУЫЭЮЯІЇЄѢѴ\u0308])[\u0300\u0301]+")
_STRESSED_TWIN = re.compile("(?<=[aeiouyAEIOUY])[\u0300\u0301]")
_GLUED_NOTE = re.compile(r"(?<=[а-я]{3})\d{1,3}$")
# Most types are plain Russian or English words. The search passes over them at C speed.
_RU, _EN = "А-яІіЇїЄєѢѣѲѳ", "A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\xff"
_NOT_PLAIN = re.compile(f"\0(?![{_RU}][{_RU}-]*+\0|[{_EN}][{_EN}'-]*+\0|[0-9]++\0)([^\0]+)")

_BREAK = re.compile(rf"[{HYPHENS}{OTHER_HYPHENS}\xad]\s+")
_SOFT_BREAK = re.compile(rf"[\xad{BREAK_SIGN}]\s+")
_RUSSIAN = re.compile(r"[а-яё]+(-[а-яё]+)*")
_RUSSIAN_CLITICS = ("то", "ка", "с", "де", "таки")

CountInText = Callable[[Sequence[str]], list[int]]


def strip_marks(token: str) -> str:
    """The token less stress marks, soft hyphens and zero-width characters."""
    token = _INVISIBLE.sub("", token) or token
    if "\u0301" not in token and "\u0300" not in token:
        return token
    return _STRESS.sub("", token)


def fold_token(token: str) -> str:
    """The token in its one spelling, with its letter case kept."""
    if token[:1] in _PUNCTUATION and token == token[0] * len(token):
        return _PUNCTUATION[token[0]]
    if token.startswith("..") and not token.strip("."):
        return "..."
    folded = _INVISIBLE.sub("", token).translate(_WORD_MARKS)
    if not any(map(str.isalnum, folded)):
        return token
    folded = unicodedata.normalize("NFKD", folded)
    if _CYRILLIC.search(folded):
        if _LATIN.search(folded):
            folded = "-".join(map(_one_script, folded.split("-")))
        folded = _GLUED_NOTE.sub("", _STRESS.sub("", folded).replace("е\u0308", "е"))
    return unicodedata.normalize("NFC", folded.replace("Е\u0308", "Е"))


def _with_common_marks(token: str) -> str:
    """Punctuation and digits as any script has them, and a word without the signs of a scan."""
    if any(map(str.isalpha, token)):
        return token.translate(_SCAN_MARKS)
    return "".join(map(_common_form, token)).translate(_SCRIPTS_MARKS)


def _common_form(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    has_other_width = unicodedata.decomposition(character).startswith(_OTHER_WIDTHS)
    return unicodedata.normalize("NFKC", character) if has_other_width else character


def _one_script(part: str) -> str:
    """Look-alike letters take the script of the rest of the word; 'Hо' is Russian."""
    if not (_CYRILLIC.search(part) and _LATIN.search(part)):
        return part
    cyrillic = _STRESSED_TWIN.sub("", part).translate(_TO_CYRILLIC)
    if not _LATIN.search(cyrillic):
        return cyrillic
    latin = part.translate(_TO_LATIN)
    return part if _CYRILLIC.search(latin) else latin


def fold_all(types: Vocabulary, settings: Settings) -> str:
    """Every type folded, each followed by ``END``."""
    joined = END + from_codes(types.codes).replace("ё", "е").replace("Ё", "Е")
    common = _with_common_marks if settings.folds_every_language else str
    return _NOT_PLAIN.sub(lambda match: END + fold_token(common(match[1])), joined)[1:]


def forms_of(types: Vocabulary, settings: Settings) -> tuple[Vocabulary, Ids]:
    """The distinct lower-cased (and folded) forms, and the form of each type."""
    joined = fold_all(types, settings) if settings.fold else from_codes(types.codes)
    # Python lowers the Turkish dotted capital to two characters.
    lowered = joined.replace("İ", "i").replace(_DOTLESS_CAPITAL, "ı").lower()
    return Vocabulary(to_codes(in_latin(lowered) if settings.latin else lowered)).distinct()


def in_latin(lowered: str) -> str:
    """Editors of Latin differ in whether u and i are written otherwise as consonants."""
    return lowered.replace("v", "u").replace("j", "i")


def mend(broken: Sequence[str], count: CountInText) -> list[str]:
    """Each broken word in one piece, judged by its own text alone.

    The text's other uses of the word decide first, then the Russian dictionary, then whether
    this edition breaks plain words at all.
    """
    halves = [_halves(word) for word in broken]
    spellings = [
        s for left, right in halves for s in (left + right, f"{left}-{right}", left, right)
    ]
    cased = [case(s) for s in spellings for case in (str.lower, str.capitalize)]
    counts = count(cased)
    uses = [lower + capital for lower, capital in zip(counts[::2], counts[1::2], strict=True)]
    evidence = [uses[at : at + 4] for at in range(0, len(uses), 4)]
    seen_solid = sum(solid > compound for solid, compound, *_ in evidence)
    seen_compound = sum(compound > solid for solid, compound, *_ in evidence)

    def is_compound(left: str, right: str, solid: int, compound: int, *parts: int) -> bool:
        if solid != compound:
            return compound > solid
        if right[0].isupper() or left[-1].isdigit():
            return not left.isupper() or left[-1].isdigit()
        if _RUSSIAN.fullmatch((left + right).lower()):
            return _is_russian_compound(fold_token(left).lower(), fold_token(right).lower())
        if seen_solid != seen_compound:
            return seen_compound > seen_solid
        return all(parts) and min(len(left), len(right)) > 2

    return [
        f"{left}-{right}" if right and is_compound(left, right, *used) else left + right
        for (left, right), used in zip(halves, evidence, strict=True)
    ]


def _halves(word: str) -> tuple[str, str]:
    """A soft hyphen is never a compound's, and of several breaks only the last is in doubt."""
    *before, last = _BREAK.split(_SOFT_BREAK.sub("", word))
    return ("".join(before), last) if before else (last, "")


def _is_russian_compound(left: str, right: str) -> bool:
    is_known = morphology.word_list()
    if is_known(left + right):
        return False
    if is_known(f"{left}-{right}"):
        return True
    if right in _RUSSIAN_CLITICS:
        return is_known(left)
    return min(len(left), len(right)) > 3 and is_known(left) and is_known(right)
