"""Texts with their punctuation and order, for the analyses that need more than counts."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, TypeAlias, cast

from pocherk.api.inputs import as_corpus
from pocherk.api.loading import Loadable, load
from pocherk.core.corpus import Corpus, Text
from pocherk.core.errors import PocherkError, WrongTypeError
from pocherk.engine.reference import word_settings

WholeTexts: TypeAlias = "Corpus | Text | list[Text] | Mapping[str, Text] | Loadable"
"""Loaded texts, or whatever ``pocherk.load`` reads."""


def as_whole_texts(texts: WholeTexts, argument: str, **reading: Any) -> Corpus:
    """A corpus with its running text. ``reading`` goes to ``load`` if the texts need loading."""
    if isinstance(texts, Text):
        return texts.corpus.select([texts.entry.name])
    if not isinstance(texts, Iterable | PathLike):
        raise WrongTypeError(
            f"{argument} must be a path, loaded texts, or names mapped to strings; not "
            f"{type(texts).__name__}. The known texts, or their model, come first."
        )
    if isinstance(texts, list | tuple) and texts and all(isinstance(it, Text) for it in texts):
        named = {it.entry.name: it for it in texts}
        if len(named) < len(texts):
            raise PocherkError(f"Some texts in {argument} share a name. Map new names to them.")
        return as_corpus(named, argument)
    if isinstance(texts, Mapping) and not all(isinstance(it, str) for it in texts.values()):
        return as_corpus(texts, argument)
    return load(cast("Loadable", texts), **reading)


def read_like(known: Corpus, texts: WholeTexts, argument: str) -> Corpus:
    own = word_settings(known)
    corpus = as_whole_texts(texts, argument, fold=own.fold, like_stylo=own.like_stylo)
    if corpus.settings and (way := word_settings(corpus).reading) != own.reading:
        raise PocherkError(
            f"The known texts were read as {own.reading}; and {argument} as {way}. Load them "
            "with the same options."
        )
    return corpus
