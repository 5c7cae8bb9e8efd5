"""What the user lets count as style: which kinds of feature, and which words not at all."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from pocherk.core.corpus import Corpus
from pocherk.core.errors import ParameterError, WrongTypeError, require_choice, warn
from pocherk.core.message import Message
from pocherk.core.settings import Settings
from pocherk.features.counts import totals
from pocherk.features.selection import Selection, as_counted

Kind = Literal["function-words", "words", "letters", "patterns", "tags"]
FEATURE_KINDS: tuple[Kind, ...] = get_args(Kind)
USUAL_KINDS = ("words", "letters", "patterns")


@dataclass(frozen=True)
class Scope:
    features: tuple[str, ...] = ()
    """In the order of ``FEATURE_KINDS``; none, if the choice is left to the method."""
    stopwords: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, features: str | Iterable[str] | None = None, stopwords: Iterable[str] | None = None
    ) -> "Scope":
        """From a user's arguments.

        >>> Scope.of("letters, Function words").features
        ('function-words', 'letters')
        """
        stops = tuple(dict.fromkeys(Selection(stopwords=stopwords).stopwords or ()))
        kinds = () if features is None else _kinds(features)
        if "tags" in kinds and (kinds[1:] or stops):
            raise ParameterError(
                "--features tags (features='tags') is syntax alone, and spells no words: it takes "
                "no other features and no stop words."
            )
        return cls(kinds, stops)

    def counts(self, kind: Kind) -> bool:
        return kind in (self.features or USUAL_KINDS)

    @property
    def has_function_words_only(self) -> bool:
        return self.counts("function-words") and not self.counts("words")

    @property
    def counts_marks(self) -> bool:
        return self.counts("words") or self.counts("patterns") or self.counts("tags")

    @property
    def options(self) -> dict[str, list[str]]:
        """The keywords of ``of`` that were given."""
        return {name: list(value) for name, value in vars(self).items() if value}

    @property
    def settings(self) -> dict[str, Any]:
        """A result's 'features' is their number."""
        return {"feature_kinds": [*self.features] or None, "stopwords": [*self.stopwords] or None}

    def spelled_for(self, corpus: Corpus) -> "Scope":
        """With the stop words as these texts count them: 'Её' as 'ее'."""
        if not self.stopwords:
            return self
        running = corpus.running
        seen = totals(running.spelled.recode(running.form_of, running.forms))
        settings = (corpus.settings or Settings()).in_unit_of(Settings())
        stops = as_counted(self.stopwords, running.forms, seen, settings)
        ids = running.forms.ids_of(stops)
        if not seen[ids[ids >= 0]].any():
            warn(Message("warning.unseen_stopwords", words=stops))
        return replace(self, stopwords=tuple(stops))


EVERYTHING = Scope()


def _kinds(features: object) -> tuple[str, ...]:
    given = [features] if isinstance(features, str) else features
    names = list(given) if isinstance(given, Iterable) else []
    if not names or not all(isinstance(it, str) for it in names):
        raise WrongTypeError(
            f"features must name some of {', '.join(FEATURE_KINDS)}; not {features!r:.60}."
        )
    kinds = [re.sub("[ _]", "-", it.strip().lower()) for it in ",".join(names).split(",")]
    for kind in kinds:
        require_choice("features", kind, FEATURE_KINDS)
    return tuple(kind for kind in FEATURE_KINDS if kind in kinds)
