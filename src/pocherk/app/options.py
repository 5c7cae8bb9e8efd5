"""An option as a field of a form, as a keyword of the library, and as a flag of the command."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pocherk.app.speech import RefusedError
from pocherk.core.message import Message

Kind = Literal["count", "share", "flag", "choice", "line", "words", "author", "text", "table"]


@dataclass(frozen=True)
class Option:
    """Its label is 'app.options.NAME' in the catalogue."""

    name: str
    """The keyword in Python."""
    flag: str
    """On the command line; empty for an argument."""
    kind: Kind
    hint: str = ""
    """Shown in the empty field: the library's default, or an example."""
    choices: Sequence[str] = ()
    """An empty one leaves the choice to the library."""
    phrases: str = "app.choices"
    """The table of the catalogue that names the choices."""
    is_main: bool = False
    """The others are folded away."""
    is_required: bool = False

    @property
    def label(self) -> Message:
        return Message(f"app.options.{self.name}")

    def name_of(self, choice: str) -> Message:
        return Message(f"{self.phrases}.{choice}" if choice else f"app.empty.{self.name}")

    def value(self, typed: str) -> Any:
        """Ranges are left for the library to check."""
        try:
            if self.kind == "count":
                return int("".join(typed.split()))
            if self.kind == "share" and math.isfinite(share := float(typed.replace(",", "."))):
                return share
        except ValueError:
            pass
        if self.kind in ("count", "share") or (self.choices and typed not in self.choices):
            raise RefusedError(Message(f"app.refusals.{self.kind}", field=self.label, typed=typed))
        if self.kind == "words":
            return [word for word in re.split(r"[\s,]+", typed) if word]
        return True if self.kind == "flag" else typed

    def arguments(self, typed: str) -> list[str]:
        if self.kind == "flag":
            return [self.flag]
        value = f"{self.name}.txt" if self.kind == "words" else str(self.value(typed))
        return [self.flag, value] if self.flag else [value]


def filled_in(options: Sequence[Option], form: Mapping[str, str]) -> dict[str, str]:
    """The fields that are not empty, as typed, once they are known to be of their kinds."""
    given = {it.name: re.sub(r"[\t\r\n]+", " ", form.get(it.name, "")).strip() for it in options}
    typed = {name: value for name, value in given.items() if value}
    for option in options:
        if option.is_required and option.name not in typed:
            raise RefusedError(Message("app.refusals.required", field=option.label))
    keywords(options, typed)
    return typed


def keywords(options: Sequence[Option], typed: Mapping[str, str]) -> dict[str, Any]:
    return {it.name: it.value(typed[it.name]) for it in options if it.name in typed}
