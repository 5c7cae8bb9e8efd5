"""How texts are turned into units. Every result records these."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from pocherk.core import __version__
from pocherk.core.errors import ParameterError, require_choice, require_count

STYLO_LANGUAGES = ("Other", "English.all", "Latin.corr")
LONGEST_NGRAM = 20
SPELLING = 2
"""The version of the spelling rules. The first had none for languages beyond Russian."""


@dataclass(frozen=True)
class Settings:
    lemmas: bool = False
    ngrams: int = 1
    """Words (or lemmas, or tags) in a unit."""
    chars: int | None = None
    """Characters in a unit, if units are character n-grams."""
    fold: bool = True
    like_stylo: str | None = None
    tokenizer: str | None = None
    """The name of the user's own tokenizer."""
    sample_size: int | None = None
    """Units in a sample, if the texts were cut into samples."""
    random_samples: int | None = None
    """Samples drawn at random from each text; None if they are consecutive."""
    sample_seed: int | None = None
    tags: bool = False
    """Whether parts of speech stand for the words."""
    latin: bool = False
    """Whether v is read as u, and j as i."""
    spelling: int = SPELLING
    shaping: str | None = None
    """How the texts were split, chosen and joined, as options of the command line."""

    def __post_init__(self) -> None:
        require_count("ngrams", self.ngrams, most=LONGEST_NGRAM)
        require_count("spelling", self.spelling, most=SPELLING)
        if self.lemmas and self.tags:
            raise ParameterError("lemmas cannot go with tags: choose one unit.")
        if self.chars is not None:
            require_count("chars", self.chars, most=LONGEST_NGRAM)
            if self.lemmas or self.tags or self.ngrams > 1:
                raise ParameterError(
                    "chars cannot go with lemmas, tags or ngrams: choose one unit."
                )
        if self.like_stylo is not None:
            require_choice("like_stylo", self.like_stylo, STYLO_LANGUAGES)
            if self.tokenizer:
                raise ParameterError("like_stylo brings its own tokenizer: pass one or the other.")
            object.__setattr__(self, "fold", False)
            object.__setattr__(self, "latin", self.latin or self.like_stylo == "Latin.corr")

    def in_unit_of(self, other: "Settings") -> "Settings":
        """The same reading of the texts, counted as ``other`` counts."""
        return replace(
            self, lemmas=other.lemmas, tags=other.tags, ngrams=other.ngrams, chars=other.chars
        )

    @property
    def folds_every_language(self) -> bool:
        return self.fold and self.spelling > 1

    @property
    def unit(self) -> str:
        """What is counted, in the plural: 'words', 'lemma 2-grams', 'character 3-grams'."""
        if self.chars:
            return f"character {self.chars}-grams"
        base = "lemma" if self.lemmas else "tag" if self.tags else "word"
        return f"{base} {self.ngrams}-grams" if self.ngrams > 1 else f"{base}s"

    @property
    def reading(self) -> str:
        """How the units were made, in a phrase: 'words, spelling folded'."""
        latin = ", v as u and j as i" if self.latin else ""
        if self.like_stylo:
            return f"{self.unit}, as in stylo ({self.like_stylo}){latin}"
        tokenizer = f", tokenizer {self.tokenizer}" if self.tokenizer else ""
        return f"{self.unit}, spelling {'folded' if self.fold else 'as printed'}{latin}{tokenizer}"


def recorded(settings: Settings | None, **analysis: Any) -> dict[str, Any]:
    """What a result keeps under 'settings': the version, how texts were read, and the rest."""
    reading = {"unit": settings.unit, **asdict(settings)} if settings else {"unit": "units"}
    return {"version": __version__, **reading, **analysis}
