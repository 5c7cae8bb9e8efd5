"""Conditions on a text's columns, such as ``form=prose`` and ``year<1870``."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pocherk.core.errors import ParameterError, WrongTypeError
from pocherk.reading.headings import NUMBERED, number_in
from pocherk.reading.labels import as_typed, tidy

WORDS = "words"
"""Stands for a column that holds each text's length."""

_CONDITION = re.compile(r"([^<>=!]+?)\s*(<=|>=|!=|==?|<|>)\s*(.*)", re.DOTALL)
_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_DATE = re.compile(r"\d{4}(?:-\d\d){0,2}(?:[ T]\d\d:.*)?")


@dataclass(frozen=True)
class Condition:
    column: str
    sign: str
    values: tuple[str, ...]
    """Any one of them will do. An empty one stands for no value."""

    def __str__(self) -> str:
        return f"{self.column}{self.sign}{','.join(self.values)}"

    def holds(self, cell: str | None) -> bool:
        """
        >>> [parse_condition("year>=1860").holds(it) for it in ("1859", "1860", None)]
        [False, True, False]
        """
        if self.sign in _ORDERS:
            return bool(cell) and _ORDERS[self.sign](*self._comparable(cell or ""))
        # A name may have a comma of its own: Tolstoy, Leo.
        wanted = [*self.values, ",".join(self.values)]
        return any(self._is(cell or "", value) for value in wanted) == (self.sign == "=")

    def unmatched(self, cells: Iterable[str | None]) -> list[str]:
        """The values that none of these cells has, which are likely mistyped."""
        present = [cell or "" for cell in set(cells)]
        if self.sign in _ORDERS or any(self._is(it, ",".join(self.values)) for it in present):
            return []
        return [value for value in self.values if not any(self._is(it, value) for it in present)]

    def _is(self, cell: str, value: str) -> bool:
        if self.column in NUMBERED and (number := number_in(value, self.column)) is not None:
            return number == number_in(cell, self.column)
        return _key(cell) == _key(value)

    def _comparable(self, cell: str) -> tuple[Any, Any]:
        bound = self.values[0]
        if self.column in NUMBERED:
            # A prologue has no number, and is neither before nor after any.
            numbers = (number_in(it, self.column) for it in (cell, bound))
            first, second = (float("nan") if it is None else it for it in numbers)
            return first, second
        if _NUMBER.fullmatch(cell) and _NUMBER.fullmatch(bound):
            return float(cell), float(bound)
        if _DATE.fullmatch(cell) and _DATE.fullmatch(bound):
            # To the precision of the shorter, so that 2020-12-31 is within date<=2020.
            size = min(len(cell), len(bound))
            return cell[:size].replace("T", " "), bound[:size].replace("T", " ")
        raise ParameterError(
            f"--where (where=) {self}: {cell!r} cannot be put in order with {bound!r}. Only "
            "numbers, and dates written as 1869-12-31, can: mend that cell, or list values with =."
        )


def _key(value: str) -> str:
    return as_typed(tidy(value)).replace(", ", ",").rstrip(".")


def parse_condition(text: str) -> Condition:
    if not (found := _CONDITION.fullmatch(text.strip())):
        raise ParameterError(
            f"--where (where=) must be a column, a sign and a value, as in form=prose, "
            f"'author!=Gogol,Gan' or 'year<1870'; not {text!r}. In a shell, < and > need quotes."
        )
    column, sign, value = found[1].casefold(), found[2].replace("==", "="), found[3]
    if sign not in _ORDERS:
        return Condition(column, sign, tuple(it.strip() for it in value.split(",")))
    is_numbered = column in NUMBERED and number_in(value, column) is not None
    if not (is_numbered or _NUMBER.fullmatch(value) or _DATE.fullmatch(value)):
        raise ParameterError(
            f"--where (where=) {text!r}: after {sign} comes a number in digits alone, or a date "
            "written as 1869-12-31."
        )
    return Condition(column, sign, (value,))


def conditions_of(columns: Mapping[str, Any]) -> list[Condition]:
    """From ``{"form": "prose", "act": [1, 2]}``."""
    conditions = []
    for column, wanted in columns.items():
        is_one = isinstance(wanted, str) or not isinstance(wanted, Iterable)
        values = [wanted] if is_one else list(wanted)
        if not values or any(map(callable, values)):
            raise WrongTypeError(f"where[{column!r}] must be a value or a list of them.")
        cells = tuple("" if value is None else str(value) for value in values)
        conditions.append(Condition(str(column).casefold(), "=", cells))
    return conditions
