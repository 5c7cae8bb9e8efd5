"""The spelling rules of languages beyond Russian, and which of them a text is written in.

The rules are data, in orthographies.toml. Each text is judged alone, by a sample of its tokens,
so it is spelled the same whatever is read beside it.
"""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np

from pocherk.core.arrays import Flags, Ids, Ints, bounds_of, to_codes
from pocherk.core.vocabulary import Vocabulary
from pocherk.reading.scanner import ACCENT, APOSTROPHES, IDEOGRAPH, LETTER, WORD_END, classify

_SAMPLED_TOKENS = 200
# Multiples of the golden ratio spread evenly, and fall in step with no refrain.
_SAMPLED_PLACES = np.arange(_SAMPLED_TOKENS) * (5**0.5 - 1) / 2 % 1
# Of a text's words, those in a script; and of these, the signs of a language.
_LEAST_IN_SCRIPT, _LEAST_SIGNS = 1 / 4, 1 / 8
_SAMPLED_CHARACTERS = 1 << 16
_DIVIDERS = to_codes(" \t\u3000\xa0|")
_APOSTROPHE = f"[{APOSTROPHES}]"
_ELISION = re.compile(rf"(\w+){_APOSTROPHE}(\w?)")


@dataclass(frozen=True, eq=False)
class Orthography:
    """One entry of orthographies.toml, which explains the fields."""

    name: str
    scripts: Sequence[str]
    default: bool = False
    words: str = ""
    letters: str = ""
    elided: str = ""
    ends_word: str = ""
    in_word: str = ""
    longest_words: float = 0
    respell: Sequence[Sequence[str]] = ()
    also: str = ""

    @property
    def has_rules(self) -> bool:
        return bool(self.classes or self.longest_words or self.respell)

    @cached_property
    def classes(self) -> list[tuple[re.Pattern[str], int]]:
        """Patterns of single characters, with the class that the scanner is to see in each."""
        elision = _after_any_of(self.elided.split())
        patterns = (self.in_word, LETTER), (elision, WORD_END), (self.ends_word, WORD_END)
        return [(re.compile(pattern), kind) for pattern, kind in patterns if pattern]

    @cached_property
    def changes(self) -> list[tuple[re.Pattern[str], str]]:
        own = [(re.compile(pattern), replacement) for pattern, replacement in self.respell]
        return [*(orthographies()[self.also].changes if self.also else ()), *own]

    def respelled(self, word: str) -> str:
        """The word itself, if no rule fits it."""
        changed = decomposed = unicodedata.normalize("NFKD", word)
        for pattern, replacement in self.changes:
            changed = pattern.sub(replacement, changed)
        return word if changed in (decomposed, "") else unicodedata.normalize("NFC", changed)

    def changes_word(self, word: str) -> bool:
        """Whether these rules would cut a lower-case word in two, or spell it otherwise."""
        ends = (pattern for pattern, kind in self.classes if kind == WORD_END)
        return self.respelled(word) != word or any(it.search(word[:-1]) for it in ends)

    def is_divided(self, text: str) -> bool:
        """Whether a text in a script without spaces has been divided into words."""
        if not self.longest_words:
            return False
        start = max(len(text) - _SAMPLED_CHARACTERS, 0) // 2
        codes = to_codes(text[start : start + _SAMPLED_CHARACTERS])
        classes = classify(codes, fold=False)[:-2]
        codes, classes = codes[classes != ACCENT], classes[classes != ACCENT]
        is_letter = classes == IDEOGRAPH
        edges = np.flatnonzero(np.diff(is_letter, prepend=False, append=False))
        starts, stops = edges[::2], edges[1::2]
        # Short runs may be short sentences: in divided text, a divider is all that parts most.
        others = np.cumsum(~np.isin(codes, _DIVIDERS))
        parted = np.count_nonzero(others[starts[1:] - 1] == others[stops[:-1] - 1])
        is_short = is_letter.sum() <= self.longest_words * len(starts)
        return bool(parted and 2 * parted >= len(starts) - 1 and is_short)


@cache
def orthographies() -> dict[str, Orthography]:
    entries = tomllib.loads(Path(__file__).with_name("orthographies.toml").read_text("utf-8"))
    return {name: Orthography(name, **entry) for name, entry in entries.items()}


def _after_any_of(words: Sequence[str]) -> str:
    """A pattern of the apostrophe after these words, unless it is in a compound (chef-d'œuvre).

    It starts at the apostrophe, which the search can skip to, and looks back once for each length.
    """
    by_length = defaultdict(list)
    for word in words:
        by_length[len(word)].append(word)
    behind = (rf"(?<=(?<![^\W_])(?<![^\W_]-)(?:{'|'.join(it)}).)" for it in by_length.values())
    return f"{_APOSTROPHE}(?i:{'|'.join(behind)})" if words else ""


def orthographies_of(texts: Sequence[Ids], vocabulary: Vocabulary) -> list[tuple[Orthography, ...]]:
    """For each text, the orthographies that have rules for it: none, for most."""
    types, ids, lengths = _sample(texts, vocabulary)
    bounds, rows = bounds_of(lengths), np.repeat(np.arange(len(texts)), lengths)
    initials, initial_of = np.unique(types.codes[types.bounds[:-1]], return_inverse=True)
    scripts = [_script(chr(code)) for code in initials.tolist()]

    def counted(flags: Flags) -> Ints:
        return np.diff(bounds_of(flags[ids])[bounds])

    words = counted(np.array(list(map(bool, scripts)), bool)[initial_of])
    found: list[tuple[Orthography, ...]] = [()] * len(texts)
    for rivals in _by_script():
        is_in_script = np.array([it in rivals.scripts for it in scripts], bool)[initial_of]
        if not is_in_script.any():
            continue
        in_script = counted(is_in_script)
        is_written_so = in_script >= np.maximum(_LEAST_IN_SCRIPT * words, 1)
        if not is_written_so.any():
            continue
        bits = np.zeros(len(types), np.int64)
        bits[is_in_script] = list(map(rivals.signs, types.take(np.flatnonzero(is_in_script))))
        marked = np.flatnonzero((bits > 0)[ids])
        of_signs, sign_rows = bits[ids[marked]], rows[marked]
        entries = range(len(rivals.entries))
        signs = np.array([np.bincount(sign_rows, of_signs >> at & 1, len(texts)) for at in entries])
        is_clear = signs.max(axis=0) >= _LEAST_SIGNS * in_script
        chosen = np.where(is_clear, signs.argmax(axis=0), rivals.default)
        has_rules = np.array([it.has_rules for it in rivals.entries])
        for row in np.flatnonzero(is_written_so & has_rules[chosen]).tolist():
            found[row] += (rivals.entries[chosen[row]],)
    return found


def _sample(texts: Sequence[Ids], vocabulary: Vocabulary) -> tuple[Vocabulary, Ints, Ints]:
    """The sampled types, each sampled token's id among them, and each text's number of those."""
    samples = [
        it if len(it) <= _SAMPLED_TOKENS else it[(_SAMPLED_PLACES * len(it)).astype(np.intp)]
        for it in texts
    ]
    ids = np.concatenate(samples, dtype=np.intp)
    is_used = np.zeros(len(vocabulary), bool)
    is_used[ids] = True
    used = np.flatnonzero(is_used)
    new_id = np.empty(len(is_used), np.int64)
    new_id[used] = np.arange(len(used))
    return Vocabulary(vocabulary.spell(used)), new_id[ids], np.fromiter(map(len, samples), np.int64)


@cache
def _script(character: str) -> str:
    """The first word of a letter's Unicode name, and nothing for any other character."""
    name = unicodedata.name(character, "") if character.isalpha() else ""
    return name.removeprefix("HALFWIDTH ").removeprefix("FULLWIDTH ").partition(" ")[0]


class _Rivals:
    """The orthographies of one script. A word's signs are bits, one for each of them."""

    def __init__(self, entries: list[Orthography]) -> None:
        self.entries, self.scripts = entries, entries[0].scripts
        self.default = next((at for at, it in enumerate(entries) if it.default), 0)
        self._words: dict[str, int] = defaultdict(int)
        self._elided: dict[str, int] = defaultdict(int)
        for at, entry in enumerate(entries):
            for table, words in ((self._words, entry.words), (self._elided, entry.elided)):
                for word in words.split():
                    table[word] |= 1 << at
        self._signs_of_unusual = lru_cache(1 << 14)(self._look_closely)

    def signs(self, word: str) -> int:
        if word.isascii() and word.isalpha():
            return self._words.get(word.lower(), 0)
        return self._signs_of_unusual(word)

    def _look_closely(self, word: str) -> int:
        if elision := _ELISION.match(word):
            # Not the Dutch d'r, nor d'Artagnan, who may ride into a text in any language.
            is_sign = unicodedata.normalize("NFD", elision[2])[:1] in "aeiouyhœ"
            return self._elided.get(elision[1].lower(), 0) if is_sign else 0
        word = unicodedata.normalize("NFKC", word)
        bare = "".join(it for it in word.lower() if unicodedata.category(it) in ("Ll", "Lo"))
        by_letters = (1 << at for at, it in enumerate(self.entries) if _holds(word, it.letters))
        return self._words.get(bare) or next(by_letters, 0)


def _holds(word: str, letters: str) -> bool:
    return bool(letters and re.search(letters, word))


@cache
def _by_script() -> list[_Rivals]:
    groups = defaultdict(list)
    for entry in orthographies().values():
        groups[tuple(entry.scripts)].append(entry)
    return list(map(_Rivals, groups.values()))


def other_spellings(words: Sequence[str]) -> Iterator[list[str]]:
    """A list of words, whose language is not known, under each orthography that changes it."""
    scripts = {_script(word[0]) for word in words if word}
    for entry in orthographies().values():
        if entry.respell and not scripts.isdisjoint(entry.scripts):
            respelled = list(map(entry.respelled, words))
            if respelled != list(words):
                yield respelled
