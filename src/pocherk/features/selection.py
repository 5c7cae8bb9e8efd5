"""Which units a table holds: rank, cull, drop stop words, skip the top, take the first N."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from pocherk.core.arrays import Flags, Ints
from pocherk.core.errors import (
    PocherkError,
    WrongTypeError,
    listed,
    require_choice,
    require_count,
    require_share,
    warn,
)
from pocherk.core.message import Message
from pocherk.core.settings import Settings
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.counts import rank
from pocherk.features.units import JOINER
from pocherk.reading.folding import forms_of, in_latin
from pocherk.reading.orthography import other_spellings

ALL = "all"
_APOSTROPHE = re.compile(r"(?<=\w)['’](?=\w)")
_UNITS_SAMPLED = 20
_USUAL = (Settings(fold=False), Settings(), Settings(like_stylo="English.all"))

_RUSSIAN_PERSONAL = """я меня мне мной мною ты тебя тебе тобой тобою он его него ему нему им ним
нем нём она ее её нее неё ей ней ею нею оно мы нас нам нами вы вас вам вами они их них ими ними
себя себе собой собою"""
_SOFT_ENDINGS = "й я е ё и его ей ему ем ём ею ю им их ими"
_HARD_ENDINGS = "а е и его ей ему ем ею у им их ими"

# Personal, reflexive and possessive pronouns follow the narrator, not the author.
PRONOUNS: dict[str, frozenset[str]] = {
    "ru": frozenset(
        [
            *_RUSSIAN_PERSONAL.split(),
            *(stem + end for stem in ("мо", "тво", "сво") for end in _SOFT_ENDINGS.split()),
            *(stem + end for stem in ("наш", "ваш") for end in ["", *_HARD_ENDINGS.split()]),
        ]
    ),
    **{
        language: frozenset(words.split())
        for language, words in {
            "en": """i me my mine myself you your yours yourself yourselves ye thou thee thy thine
            thyself he him his himself she her hers herself it its itself we us our ours ourselves
            they them their theirs themselves""",
            "de": """ich mich mir mein meine meinem meinen meiner meines du dich dir dein deine
            deinem deinen deiner deines er ihn ihm seine seinem seinen seiner seines sie ihr ihre
            ihrem ihren ihrer ihres ihnen es wir uns unser unsere unserem unseren unserer unseres
            euch euer eure eurem euren eurer eures sich""",
            "fr": """je me moi mon ma mes tu te toi ton ta tes il elle lui se soi son sa ses nous
            notre nos vous votre vos ils elles eux leur leurs j' m' t' s' """,
        }.items()
    },
}


class DefaultCount(int):
    """A number of words that the user did not choose, so that a given word list is not cut."""


HUNDRED = DefaultCount(100)


class WordOptions(TypedDict, total=False):
    """The keywords that control the features, wherever ``n_mfw`` and ``culling`` are taken."""

    words: Iterable[str] | None
    """Count these, in this order, instead of the most frequent."""
    stopwords: Iterable[str] | None
    pronouns: str | None
    """Leave out this language's personal pronouns: 'ru', 'en', 'de' or 'fr'."""
    skip: int
    """Leave out this many of the top ranks."""


@dataclass(frozen=True)
class Selection:
    n_mfw: int | None = HUNDRED
    """None, which may be given as 'all', is no limit. A default is a ``DefaultCount``."""
    culling: float = 0.0
    words: Iterable[str] | None = None
    stopwords: Iterable[str] | None = None
    pronouns: str | None = None
    skip: int = 0

    def __post_init__(self) -> None:
        if isinstance(self.n_mfw, str) and self.n_mfw == ALL:
            object.__setattr__(self, "n_mfw", None)
        if self.n_mfw is not None:
            require_count("n_mfw", self.n_mfw)
        require_share("culling", self.culling)
        require_count("skip", self.skip, least=0)
        if self.pronouns is not None:
            require_choice("pronouns", self.pronouns, PRONOUNS)
        for name in ("words", "stopwords"):
            object.__setattr__(self, name, _word_list(name, getattr(self, name)))
        if isinstance(self.n_mfw, DefaultCount) and self.words is not None:
            object.__setattr__(self, "n_mfw", None)

    def to_dict(self) -> dict[str, Any]:
        values = (asdict(self) | {"n_mfw": self.n_mfw and int(self.n_mfw)}).items()
        return {key: list(value) if isinstance(value, tuple) else value for key, value in values}

    @property
    def last_rank(self) -> int | None:
        return None if self.n_mfw is None else self.skip + self.n_mfw

    def candidates(
        self, spread: Ints, rows: int, vocabulary: Vocabulary, settings: Settings | None
    ) -> Ints:
        """The ids left after culling and stop words; those of a given list are in its order."""
        allowed = self._allowed(spread, rows, vocabulary, settings)
        if self.words is None:
            units = np.flatnonzero(allowed)
        else:
            units = self._given(spread, vocabulary, settings)
            units = units[allowed[units]]
        if len(units) <= self.skip:
            raise PocherkError(
                f"No word is left to count (culling {self.culling:g}, skip {self.skip}). "
                "Lower the culling, or leave out fewer words."
            )
        return units

    def within_ranks(self, units: Ints, scores: NDArray[np.number], vocabulary: Vocabulary) -> Ints:
        """The candidates in rank order, less those that are skipped or past ``n_mfw``."""
        if self.words is None:
            units = rank(units, scores, vocabulary, self.last_rank)
        return units[self.skip : self.last_rank]

    def _allowed(
        self, spread: Ints, rows: int, vocabulary: Vocabulary, settings: Settings | None
    ) -> Flags:
        """Which units occur, survive culling, and are no stop words."""
        allowed = (spread > 0) & (spread >= self.culling * rows - 1e-9)
        if self.pronouns and settings and (settings.chars or settings.tags):
            raise PocherkError(
                f"Pronouns cannot be left out of {settings.unit}. Count words, or keep them."
            )
        pronouns = sorted(PRONOUNS.get(self.pronouns or "", ()))
        for what, words in (("stopwords", self.stopwords), ("pronouns", pronouns)):
            if words:
                stops = as_counted(list(words), vocabulary, spread, settings)
                stopped = holding(stops, vocabulary, settings) & (spread > 0)
                if not stopped.any():
                    warn(Message(f"warning.unseen_{what}", words=stops))
                allowed &= ~stopped
        return allowed

    def _given(self, spread: Ints, vocabulary: Vocabulary, settings: Settings | None) -> Ints:
        """The ids of the given ``words`` that occur, in their order."""
        words = as_counted(list(self.words or ()), vocabulary, spread, settings)
        ids = vocabulary.ids_of(words).astype(np.int64)
        found = (ids >= 0) & (spread[ids] > 0)
        absent = [word for word, present in zip(words, found, strict=True) if not present]
        if not found.any():
            raise PocherkError(f"No word of the given list is in the texts: {listed(absent)}.")
        if absent:
            warn(Message("warning.unseen_words", count=len(absent), words=absent))
        return ids[found]


def _word_list(name: str, words: object) -> tuple[str, ...] | None:
    if words is None:
        return None
    if isinstance(words, Iterable) and not isinstance(words, str | bytes):
        items = list(words)
        if all(isinstance(word, str) for word in items):
            return tuple(sorted(items) if isinstance(words, set | frozenset) else items)
    raise WrongTypeError(
        f"{name} must be a list of strings, not {words!r:.60}. pocherk.read_words reads a file."
    )


def as_counted(
    words: Sequence[str], vocabulary: Vocabulary, spread: Ints, settings: Settings | None
) -> list[str]:
    """In the corpus's own spelling, without repeats: 'Её' is counted as 'ее'.

    How a table or a user's lists were spelled is not known, so the closest spelling in them wins.
    """
    if settings is not None:
        return list(dict.fromkeys(_in_the_texts_language(words, vocabulary, spread, settings)))
    known = _known_words(vocabulary, spread, None)
    if len(sizes := set(map(len, known))) == 1:
        words = [_unspaced(word, min(sizes)) for word in words]
    typed = [part for word in words for part in ([word] if word in known else word.split())]
    # A known unit with spaces is kept as it is; its stand-in only keeps the lists in step.
    filled = ["".join(word.split()) or JOINER for word in typed]
    spellings = zip(typed, *(spelled_as(filled, guess) for guess in _USUAL), strict=True)
    return list(dict.fromkeys(next(filter(known.__contains__, it), it[0]) for it in spellings))


def _unspaced(ngram: str, n: int) -> str:
    """stylo writes a space between the characters of an n-gram."""
    return ngram[::2] if ngram[1::2] == " " * (n - 1) and len(ngram) == 2 * n - 1 else ngram


def _in_the_texts_language(
    words: Sequence[str], vocabulary: Vocabulary, spread: Ints, settings: Settings
) -> list[str]:
    """The list under whichever language's rules make the texts hold most of it."""
    others = list(other_spellings(words)) if settings.folds_every_language else []
    if not others or settings.chars or settings.tags:
        return spelled_as(words, settings)
    known = _known_words(vocabulary, spread, settings)
    lists = (spelled_as(it, settings) for it in (words, *others))
    return max(lists, key=lambda it: sum(map(known.__contains__, it)))


def _known_words(vocabulary: Vocabulary, spread: Ints, settings: Settings | None) -> set[str]:
    known = set(vocabulary.take(np.flatnonzero(spread)))
    if _are_ngrams(vocabulary, settings):
        known |= {part for ngram in known for part in ngram.split(JOINER)}
    return known


def spelled_as(words: Sequence[str], settings: Settings) -> list[str]:
    """As texts that are read with these settings would give them."""
    if settings.chars:
        lowered = [_unspaced(word, settings.chars).lower() for word in words]
        lowered = list(map(in_latin, lowered)) if settings.latin else lowered
        return [word.replace("ё", "е") for word in lowered] if settings.fold else lowered
    if settings.like_stylo == "English.all":
        words = [_APOSTROPHE.sub("^", word) for word in words]
    if settings.ngrams > 1:
        parts = [word.replace(JOINER, " ").split() for word in words]
    else:
        parts = [[part] for word in words for part in word.split()]
    if settings.tags:
        return [JOINER.join(word).upper() for word in parts]
    forms, ids = forms_of(Vocabulary.of([part for word in parts for part in word]), settings)
    folded = iter(forms.take(ids))
    return [JOINER.join(next(folded) for _ in word) for word in parts]


def holding(words: Sequence[str], vocabulary: Vocabulary, settings: Settings | None) -> Flags:
    """Which units are these words, or word n-grams with one of them."""
    held = np.zeros(len(vocabulary), bool)
    ids = vocabulary.ids_of(words)
    held[ids[ids >= 0]] = True
    if _are_ngrams(vocabulary, settings):
        is_free = frozenset(words).isdisjoint
        held |= [not is_free(ngram.split(JOINER)) for ngram in vocabulary.strings]
    return held


def _are_ngrams(vocabulary: Vocabulary, settings: Settings | None) -> bool:
    if settings is not None:
        return settings.ngrams > 1
    first = vocabulary.take(np.arange(min(len(vocabulary), _UNITS_SAMPLED)))
    return all(JOINER in unit for unit in first)
