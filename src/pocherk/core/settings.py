"""How texts are turned into units. Every result records these."""

from dataclasses import asdict, dataclass
from typing import Any

from pocherk.core import __version__
from pocherk.core.errors import ParameterError, require_choice, require_count

STYLO_LANGUAGES = ("Other", "English.all")
LONGEST_NGRAM = 20


@dataclass(frozen=True)
class Settings:
    lemmas: bool = False
    ngrams: int = 1
    """Words (or lemmas) in a unit."""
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

    def __post_init__(self) -> None:
        require_count("ngrams", self.ngrams, most=LONGEST_NGRAM)
        if self.chars is not None:
            require_count("chars", self.chars, most=LONGEST_NGRAM)
            if self.lemmas or self.ngrams > 1:
                raise ParameterError("chars cannot go with lemmas or ngrams: choose one unit.")
        if self.like_stylo is not None:
            require_choice("like_stylo", self.like_stylo, STYLO_LANGUAGES)
            if self.tokenizer:
                raise ParameterError("like_stylo brings its own tokenizer: pass one or the other.")
            object.__setattr__(self, "fold", False)

    @property
    def unit(self) -> str:
        """What is counted, in the plural: 'words', 'lemma 2-grams', 'character 3-grams'."""
        if self.chars:
            return f"character {self.chars}-grams"
        base = "lemma" if self.lemmas else "word"
        return f"{base} {self.ngrams}-grams" if self.ngrams > 1 else f"{base}s"

    @property
    def reading(self) -> str:
        """How the units were made, in a phrase: 'words, spelling folded'."""
        if self.like_stylo:
            return f"{self.unit}, as in stylo ({self.like_stylo})"
        tokenizer = f", tokenizer {self.tokenizer}" if self.tokenizer else ""
        return f"{self.unit}, spelling {'folded' if self.fold else 'as printed'}{tokenizer}"


def recorded(settings: Settings | None, **analysis: Any) -> dict[str, Any]:
    """What a result keeps under 'settings': the version, how texts were read, and the rest."""
    reading = {"unit": settings.unit, **asdict(settings)} if settings else {"unit": "units"}
    return {"version": __version__, **reading, **analysis}
