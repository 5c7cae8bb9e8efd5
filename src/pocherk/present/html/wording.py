"""A report's words, from the catalogue of one language.

A phrase is a format string. After the colon stands a noun of the catalogue, which is counted
(``{words:word}`` gives '21 слово'), or one of the styles below.
"""

import tomllib
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from importlib.resources import files
from math import ceil, floor
from operator import getitem
from string import Formatter
from typing import Any

from pocherk.analyses.evaluation import Estimate, percent
from pocherk.core.errors import require_choice
from pocherk.present import LANGUAGES
from pocherk.present.plots.wording import number

_MOST_LISTED = 8
_SLACK = 1e-9


def catalogue(name: str) -> dict[str, Any]:
    path = files("pocherk.present.html") / "wordings" / f"{name}.toml"
    return tomllib.loads(path.read_text("utf-8"))


class Wording(Formatter):
    """``say("verdicts.none", text=name)``. Users' text is only ever an argument."""

    def __init__(self, language: str) -> None:
        require_choice("language", language, LANGUAGES)
        self.language, self.phrases = language, catalogue(language)
        self._styles: dict[str, Callable[[Any], str]] = {
            "": str,
            "count": lambda value: number(value, language),
            "2": lambda value: number(value, language, 2),
            "3": lambda value: number(value, language, 3),
            "%": lambda share: self._local(percent(share)),
            "%up": lambda share: f"{ceil(100 * share - _SLACK)}%",
            "%exact": lambda share: self._local(f"{100 * share:g}%"),
            "interval": self._interval,
            "estimate": lambda it: f"{self.show(it.value, '%')} ({self._interval(it)})",
            "probability": self._probability,
            "list": self._list,
            "sequence": self._sequence,
        }

    def __call__(self, key: str, /, **values: Any) -> str:
        return self.vformat(self.phrase(key), (), values)

    def phrase(self, key: str) -> Any:
        return reduce(getitem, key.split("."), self.phrases)

    def show(self, value: Any, style: str = "") -> str:
        if value is None:
            return "–"
        if style in self._styles:
            return self._styles[style](value)
        return f"{number(value, self.language)}\u00a0{self.noun(value, style)}"

    def format_field(self, value: Any, format_spec: str) -> str:
        return self.show(value, format_spec)

    def noun(self, count: int, name: str) -> str:
        """English has a form for one and for the rest; Russian, as for 1, as for 2 and as for 5."""
        forms: Sequence[str] = self.phrases["nouns"][name]
        if self.language != "ru":
            return forms[count != 1]
        last = 0 if count % 100 // 10 == 1 else count % 10
        return forms[0 if last == 1 else 1 if 2 <= last <= 4 else 2]

    def _local(self, figure: str) -> str:
        return figure.replace(".", self.phrases["decimal_mark"])

    def _interval(self, estimate: Estimate) -> str:
        """Rounded outwards."""
        return f"{floor(100 * estimate.low)}–{ceil(100 * estimate.high)}%"

    def _probability(self, value: float) -> str:
        """Never rounded to a certainty."""
        key = "over" if value > 0.99 else "under" if value < 0.01 else ""
        shown = min(max(value, 0.01), 0.99)
        return self(key, value=shown) if key else self.show(shown, "2")

    def _list(self, items: Iterable[str]) -> str:
        names = list(items)
        if len(names) > _MOST_LISTED + 1:
            rest = len(names) - _MOST_LISTED
            return self("and_more", head=", ".join(names[:_MOST_LISTED]), rest=rest)
        return self("and", head=", ".join(names[:-1]), last=names[-1]) if names[1:] else names[0]

    def _sequence(self, items: Sequence[str]) -> str:
        return self.phrase("hands.then").join(items[:_MOST_LISTED]) + "…" * (
            len(items) > _MOST_LISTED
        )
