"""Messages and numbers in one language, from its catalogue.

A phrase is a format string. After a colon stands one of the styles below, a number of decimals, or
a noun of the catalogue: ``{words:word}`` gives '21 слово', and ``{words:-word}`` gives 'слово'.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from math import ceil, floor, isfinite
from string import Formatter
from typing import TYPE_CHECKING, Any

from pocherk.core.errors import require_choice
from pocherk.core.message import Message, Sentence
from pocherk.present import CATALOGUES, LANGUAGES

if TYPE_CHECKING:
    from babel import Locale

# A noun lists its forms in this order, leaving out those that its language lacks.
_PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_MOST_LISTED = 8
_LEAST_PROBABILITY, MOST_PROBABILITY = 0.01, 0.99
_SLACK = 1e-9
CONTROL = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""What would command a terminal, turn the direction of the text after it, or fail to be encoded."""


def printable(text: str) -> str:
    """Control characters written out, as '\\x1b'. Line ends stay."""
    return CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


@cache
def wording_in(language: str) -> "Wording":
    require_choice("language", language, LANGUAGES)
    return Wording(language)


class Wording(Formatter):
    """``say("verdicts.none", text=name)``. Users' text is only ever a value, never a phrase."""

    def __init__(self, language: str) -> None:
        self.language = language
        catalogue = (CATALOGUES / f"{language}.toml").read_text("utf-8")
        self.phrases = dict(_flattened(tomllib.loads(catalogue)))
        self._styles: dict[str, Callable[[Any], str]] = {
            "": self.text,
            "count": self.number,
            "%": self._percent,
            "%whole": lambda share: f"{share:.0%}",
            "%up": lambda share: f"{ceil(100 * share - _SLACK)}%",
            "%exact": lambda share: self._local(f"{100 * share:g}%"),
            "interval": lambda it: f"{floor(100 * it.low)}–{ceil(100 * it.high)}%",
            "estimate": lambda it: f"{self._percent(it.value)} ({self.show(it, 'interval')})",
            "probability": lambda value: self._probability(value, "over", "under"),
            "p": lambda value: self._probability(value, "above", "below"),
            "p-value": lambda p: "<" * (p < 0.001) + self.number(max(p, 0.001), 3),
            "%1": lambda share: self._local(f"{share:.1%}"),
            "figures": lambda value: self._local(f"{value:.2g}"),
            "times": self._times,
            "odds": lambda it: f"{self._times(it)} : 1" if it >= 1 else f"1 : {self._times(it)}",
            "names": self.names,
            "few": lambda items: self.names(items, 4),
            "list": self._list,
            "clauses": lambda parts: "; ".join(map(self.text, parts)),
            "lines": lambda parts: "\n".join(map(self.text, parts)),
            "sentences": lambda parts: " ".join(filter(None, map(self.text, parts))),
        }

    def __call__(self, key: str, /, **values: Any) -> str:
        return self.vformat(self.phrases[key], (), values)

    def text(self, value: object) -> str:
        """A message in words, and anything else as it is."""
        value = value.note if isinstance(value, Sentence) else value
        return self(value.key, **value.values) if isinstance(value, Message) else str(value)

    def printed(self, value: Any) -> Any:
        """Text and messages as a page or a screen may have them. Markup and numbers are left."""
        return printable(self.text(value)) if type(value) in (str, Sentence, Message) else value

    def show(self, value: Any, style: str = "") -> str:
        if value is None:
            return "–"
        if style in self._styles:
            return self._styles[style](value)
        if style.isdecimal():
            return self.number(value, int(style))
        if style.startswith("-"):
            return self.noun(value, style[1:])
        return f"{self.number(value)} {self.noun(value, style)}"

    def format_field(self, value: Any, format_spec: str) -> str:
        return self.show(value, format_spec)

    def number(self, value: float, digits: int = 0) -> str:
        """'1,234.5' or '1 234,5'."""
        return self._local(f"{value:z,.{digits}f}") if isfinite(value) else str(value)

    def noun(self, count: int, name: str) -> str:
        forms: Sequence[str] = self.phrases[f"nouns.{name}"]
        rule = self._locale.plural_form
        categories = [it for it in _PLURAL_CATEGORIES if it in rule.tags or it == "other"]
        return forms[min(categories.index(rule(int(count))), len(forms) - 1)]

    def names(self, items: Iterable[object], most: int = _MOST_LISTED) -> str:
        """'a, b, c', or 'a, b, c and 5 more'."""
        names = list(items)
        head = ", ".join(map(self.text, names[:most]))
        return self("and_more", head=head, rest=len(names) - most) if len(names) > most else head

    def _list(self, items: Iterable[object]) -> str:
        """'a, b and c'."""
        names = list(items)
        if not 1 < len(names) <= _MOST_LISTED + 1:
            return self.names(names)
        return self("and", head=self.names(names[:-1]), last=names[-1])

    def _percent(self, share: float) -> str:
        """Never rounded to all or none."""
        share = round(share, 9)  # So that the order of a sum cannot tip a half, or a whole.
        if 0 < share < 0.01 or 0.99 < share < 1:
            return self._local(f"{min(max(share, 0.001), 0.999):.1%}")
        return f"{share:.0%}"

    def _probability(self, value: float, over: str, under: str) -> str:
        """Never rounded to a certainty."""
        shown = min(max(value, _LEAST_PROBABILITY), MOST_PROBABILITY)
        if shown == value:
            return self.number(value, 2)
        return self(over if value > shown else under, value=shown)

    def _times(self, ratio: float) -> str:
        """The ratio or its inverse, whichever is the larger, to two figures or a whole number."""
        larger = max(ratio, 1 / ratio)
        return self.number(larger) if larger >= 9.95 else self._local(f"{larger:.2g}")

    def _local(self, figure: str) -> str:
        return figure.translate(self._symbols)

    @cached_property
    def _symbols(self) -> dict[int, str]:
        from babel.numbers import get_decimal_symbol, get_group_symbol

        return {
            ord(","): get_group_symbol(self._locale),
            ord("."): get_decimal_symbol(self._locale),
        }

    @cached_property
    def _locale(self) -> "Locale":
        from babel import Locale

        return Locale.parse(self.language)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
