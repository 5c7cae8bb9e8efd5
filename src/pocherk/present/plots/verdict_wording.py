"""The words that the figures of verdicts share, in English and Russian."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from pocherk.analyses.attribution import Verdict
from pocherk.measures.variants import DELTA_VARIANTS
from pocherk.present.plots.style import short_names
from pocherk.present.plots.wording import number
from pocherk.present.plots.wording import say as say_in
from pocherk.present.views.settings import describe
from pocherk.present.wording import wording_in

Row = TypeVar("Row")

LONGEST_NAME, _MOST_ROWS = 24, 200
OBSTACLES = {
    "too-short": ("too short", "слишком короткий"),
    "other-language": ("in another language", "на другом языке"),
    "punctuation": ("punctuation is missing", "нет знаков препинания"),
}
"""Reasons for which a text's scores mean nothing."""


def describe_model(settings: Mapping[str, Any], language: str, *first: str) -> str:
    """A caption: the plot's own sentences, then the method."""
    reading = {key: settings[key] for key in ("version", "fold", "like_stylo", "unit")}
    if settings["method"] == "delta":
        title = DELTA_VARIANTS[settings["variant"]].title
        delta = {"distance": title, "features": settings["n_mfw"]}
        return describe({**settings, **delta}, wording_in(language), *first)
    features = number(settings["features"], language)
    method = say_in(
        language,
        f"Whitened Cosine Delta on {features} features (words, letter groups, patterns)",
        f"Косинусная дельта с отбеливанием; слов, сочетаний букв и конструкций: {features}",
    )
    return describe(reading, wording_in(language), *first, method)


def probability(value: float, language: str) -> str:
    """Never rounded to a certainty."""
    sign = ">" if value > 0.99 else "<" if value < 0.01 else ""
    return sign + number(min(max(value, 0.01), 0.99), language, 2)


def outcome(verdict: Verdict, language: str) -> str:
    """In a few words."""
    if verdict.reason in OBSTACLES:
        return say_in(language, *OBSTACLES[verdict.reason])
    first = verdict.candidates[0]
    name = short_names([first.author], LONGEST_NAME)[0]
    if first.probability is not None:
        name += f" ({probability(first.probability, language)})"
    if verdict.verdict == "attributed":
        return name
    if verdict.verdict == "none":
        return say_in(language, "none of these", "никто из них")
    return say_in(language, f"undecided: {name}", f"не решено: {name}")


def first_rows(rows: Sequence[Row], language: str) -> tuple[Sequence[Row], str]:
    """As many texts as a figure can hold, and a sentence for the caption if that is not all."""
    count = number(len(rows), language)
    cut = say_in(
        language,
        f"The first {_MOST_ROWS} texts of {count}",
        f"Первые {_MOST_ROWS} текстов из {count}",
    )
    return rows[:_MOST_ROWS], cut if len(rows) > _MOST_ROWS else ""
