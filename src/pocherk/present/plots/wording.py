"""The fixed words that figures share, in English and Russian."""

from collections.abc import Mapping
from typing import Any

LANGUAGES = ("en", "ru")

_DISTANCES_IN_RUSSIAN = {
    "burrows": "Дельта Бёрроуза",
    "quadratic": "Квадратичная дельта",
    "eder": "Дельта Эдера",
    "cosine": "Косинусная дельта",
    "whitened": "Косинусная дельта с отбеливанием",
    "normalised": "Дельта Бёрроуза на нормированных векторах",
    "simple": "Простое расстояние Эдера",
    "minmax": "Расстояние min-max",
    "entropy": "Энтропийное расстояние",
    "canberra": "Канберрское расстояние",
    "manhattan": "Манхэттенское расстояние",
    "euclidean": "Евклидово расстояние",
    "unscaled-cosine": "Косинусное расстояние без стандартизации",
}


def say(language: str, english: str, russian: str) -> str:
    return russian if language == "ru" else english


def number(value: float, language: str, digits: int = 0) -> str:
    """'1,234.5' or '1 234,5'."""
    text = f"{value:,.{digits}f}".replace("-", "−")
    return text.translate({ord(","): "\u00a0", ord("."): ","}) if language == "ru" else text


def distance_title(settings: Mapping[str, Any], language: str) -> str:
    if "distance" not in settings:
        return say(language, "Distance", "Расстояние")
    title = settings["distance"]
    return say(language, title, _DISTANCES_IN_RUSSIAN.get(settings.get("variant", ""), title))


def describe(settings: Mapping[str, Any], language: str, *first: str) -> str:
    """A caption: the plot's own sentences, then whichever shared settings the result has."""
    parts = [
        distance_title(settings, language) if "distance" in settings else "",
        _features(settings, language),
        *_selection(settings, language),
        *_reading(settings, language),
    ]
    method = "; ".join(filter(None, parts))
    maker = f"Pocherk\u00a0{settings.get('version', '')}"
    sentences = [*first, method[:1].upper() + method[1:], maker]
    return " ".join(f"{it.strip().rstrip('.')}." for it in sentences if it)


def _features(settings: Mapping[str, Any], language: str) -> str:
    sizes = settings.get("sizes") or [settings.get("features")]
    if not isinstance(sizes[0], int):
        return ""
    count = "–".join(number(size, language) for size in sorted({min(sizes), max(sizes)}))
    unit = settings.get("unit", "units")
    if settings.get("words"):
        return say(
            language, f"{count} {unit} of a given list", f"{_units(unit)} из списка: {count}"
        )
    return say(language, f"{count} most frequent {unit}", f"самых частых {_units(unit)}: {count}")


def _units(unit: str) -> str:
    """In the genitive plural."""
    kind, _, length = unit.removesuffix("s").removesuffix("-gram").partition(" ")
    noun = {"word": "слов", "lemma": "лемм", "character": "символов"}.get(kind, "единиц")
    return f"{length}-грамм {noun}" if length else noun


def _selection(settings: Mapping[str, Any], language: str) -> list[str]:
    parts = []
    if culling := settings.get("culling"):
        share = f"{100 * culling:g}%"
        parts.append(say(language, f"culling {share}", f"отсев {share}"))
    if skip := settings.get("skip"):
        parts.append(say(language, f"top {skip} skipped", f"пропущено первых: {skip}"))
    if settings.get("stopwords"):
        parts.append(say(language, "stop words removed", "без стоп-слов"))
    if settings.get("pronouns"):
        parts.append(say(language, "pronouns removed", "без местоимений"))
    return parts


def _reading(settings: Mapping[str, Any], language: str) -> list[str]:
    parts = []
    if source := settings.get("distances_from"):
        parts.append(say(language, f"distances from {source}", f"расстояния из файла {source}"))
    if size := settings.get("sample_size"):
        size = number(size, language)
        if settings.get("random_samples"):
            seed = settings["sample_seed"]
            english, russian = f"random samples of {size}", f"случайные выборки по {size}"
            parts.append(say(language, f"{english}, seed {seed}", f"{russian}, зерно {seed}"))
        else:
            parts.append(say(language, f"samples of {size}", f"отрывки по {size}"))
    if rules := settings.get("like_stylo"):
        parts.append(say(language, f"read as in stylo ({rules})", f"чтение как в stylo ({rules})"))
    elif settings.get("fold") is False:
        parts.append(say(language, "spelling as printed", "орфография издания"))
    return parts
