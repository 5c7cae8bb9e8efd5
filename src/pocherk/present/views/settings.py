"""A result's settings in words, for a caption or a heading."""

from collections.abc import Iterator, Mapping
from typing import Any

from pocherk.core.message import Message, Note
from pocherk.present.wording import Wording


def describe(settings: Mapping[str, Any], say: Wording, *first: Note) -> str:
    """A caption: the plot's own sentences, then whichever shared settings the result has."""
    method = "; ".join(_method(settings, say))
    maker = f"Pocherk\u00a0{settings.get('version', '')}"
    sentences = [*map(say.text, first), method[:1].upper() + method[1:], maker]
    return " ".join(f"{it.strip().rstrip('.')}." for it in sentences if it)


def reading_of(settings: Mapping[str, Any], *more: str) -> dict[str, Any]:
    """For a caption that tells its method itself: only how the texts were read."""
    keys = ("version", "fold", "latin", "like_stylo", "stopwords", *more)
    return {key: settings.get(key) for key in keys}


def kinds_of(settings: Mapping[str, Any]) -> list[Message]:
    """The kinds of feature, if the user chose them."""
    return [Message(f"scope.kinds.{it}") for it in settings.get("feature_kinds") or ()]


def scope_of(settings: Mapping[str, Any]) -> list[Message]:
    """A line on what the user left out of a verdict, if anything."""
    parts = [Message("scope.counted", kinds=kinds)] if (kinds := kinds_of(settings)) else []
    if words := settings.get("stopwords"):
        parts.append(Message("scope.without", words=words))
    return [Message("paragraph", parts=parts)] if parts else []


def distance_title(settings: Mapping[str, Any], say: Wording) -> str:
    """The user's own function keeps its name."""
    if "distance" not in settings:
        return say("caption.distance")
    key = f"caption.variants.{settings.get('variant')}"
    return say(key) if key in say.phrases else str(settings["distance"])


def unit_name(unit: str) -> Message:
    """The setting 'words' or 'character 3-grams', in the form that follows 'a list of'."""
    kind, _, length = unit.removesuffix("s").removesuffix("-gram").partition(" ")
    kind = kind if kind in ("word", "lemma", "tag", "character") else "unit"
    return Message(f"caption.{'ngrams' if length else 'units'}.{kind}", n=length)


def _method(settings: Mapping[str, Any], say: Wording) -> Iterator[str]:
    if "distance" in settings:
        yield distance_title(settings, say)
    sizes = settings.get("sizes") or [settings.get("features")]
    if isinstance(sizes[0], int):
        yield say(
            "caption.listed" if settings.get("words") else "caption.most_frequent",
            count="–".join(map(say.number, sorted({min(sizes), max(sizes)}))),
            units=unit_name(settings.get("unit", "units")),
        )
    if kinds := kinds_of(settings):
        yield say("scope.only", kinds=kinds)
    for name in ("culling", "skip", "stopwords", "pronouns", "distances_from"):
        if value := settings.get(name):
            yield say(f"caption.{name}", value=value)
    if size := settings.get("sample_size"):
        kind = "random_samples" if settings.get("random_samples") else "samples"
        yield say(f"caption.{kind}", size=size, seed=settings.get("sample_seed"))
    if rules := settings.get("like_stylo"):
        yield say("caption.like_stylo", rules=rules)
    elif settings.get("fold") is False:
        yield say("caption.unfolded")
    if settings.get("latin"):
        yield say("caption.latin")
