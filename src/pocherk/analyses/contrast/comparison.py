"""The result of ``pocherk compare``."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import isnan
from typing import Any, ClassVar, NamedTuple

from pocherk.analyses.contrast.sides import Group
from pocherk.core.errors import ParameterError, listed
from pocherk.core.result import Cell, Result, Table, legible
from pocherk.measures.profiles import FUNCTION_UD_POS

_SIDES_IN_FULL, _WORDS_IN_A_CELL, _LENGTHS_ON_SCREEN = 5, 5, 12
_UNEQUAL = 1.1

Rows = list[tuple[Cell, ...]]


class Term(NamedTuple):
    word: str
    per_1000_a: float
    per_1000_b: float
    chi_square: float
    """The word's part of the sum."""


class Pair(NamedTuple):
    a: str
    b: str
    chi_square: float
    chi_square_equal: float
    """On random samples as large as the smallest side, so that pairs can be compared."""
    features: int
    mendenhall_distance: float
    words: list[Term]
    """Largest part first."""


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Result):
    sides: tuple[Group, ...]
    pairs: tuple[Pair, ...]
    curves: dict[str, dict[int, float]]
    """Each side's share of words of each length."""
    function_words: dict[str, dict[str, float]]
    """For the sides that have parts of speech."""
    notes: tuple[str, ...]
    settings: dict[str, Any]
    top: int

    figure: ClassVar = "comparison"

    def pair(self, a: str, b: str) -> Pair:
        """Named in either order; the pair's own ``a`` and ``b`` say which rate is whose."""
        for pair in self.pairs:
            if {pair.a, pair.b} == {a, b}:
                return pair
        raise ParameterError(f"Name two of {listed(self.curves, 40)}; not {a!r} and {b!r}.")

    def to_dict(self) -> dict[str, Any]:
        return {
            "sides": [
                side.to_dict()
                | {
                    "mendenhall_curve": self.curves[side.name],
                    "function_words": self.function_words.get(side.name),
                }
                for side in self.sides
            ],
            "pairs": [
                pair._asdict() | {"words": [term._asdict() for term in pair.words]}
                for pair in self.pairs
            ],
            "notes": list(self.notes),
            "settings": self.settings,
        }

    def tables(self) -> list[Table]:
        terms = ((pair.a, pair.b, *term) for pair in self.pairs for term in pair.words)
        lengths = range(1, max(map(max, self.curves.values())) + 1)
        curves = ((n, *(curve.get(n, 0.0) for curve in self.curves.values())) for n in lengths)
        profiles: Rows = [(name, *it.values()) for name, it in self.function_words.items()]
        return [
            Table("Pairs", Pair._fields[:-1], (pair[:-1] for pair in self.pairs)),
            Table("Words in chi-square", ("a", "b", *Term._fields), terms),
            Table("Mendenhall curves", ("length", *self.curves), curves),
            *([Table("Function words", ("side", *FUNCTION_UD_POS), profiles)] if profiles else []),
        ]

    def screen(self) -> list[str | Table]:
        sizes = [
            (side.name, len(side.texts), side.size, self._mean_length(side.name))
            for side in self.sides
        ]
        columns = ("side", "texts", self.settings["unit"], "mean word length")
        profiles: Rows = [
            (name, *_per_cent(it.values())) for name, it in self.function_words.items()
        ]
        title = "Function words, % of all words"
        return [
            Table("", columns, sizes, digits=2),
            *(self._one_pair() if len(self.pairs) == 1 else self._many_pairs()),
            *([self._lengths()] if len(self.sides) <= _SIDES_IN_FULL else []),
            *([Table(title, ("side", *FUNCTION_UD_POS), profiles, digits=1)] if profiles else []),
            *self.notes,
        ]

    def _mean_length(self, name: str) -> float:
        return sum(length * share for length, share in self.curves[name].items())

    def _one_pair(self) -> Iterator[str | Table]:
        pair, (small, large) = self.pairs[0], sorted(side.size for side in self.sides)
        ratio = large / small
        unequal = f", and one side has {ratio:,.1f} times as much" if ratio > _UNEQUAL else ""
        yield (
            f"Chi-square: {pair.chi_square:,.1f} over {pair.features:,} {self.settings['unit']}. "
            f"It grows with the amount of text{unequal}: set it only against pairs of the same "
            f"sizes.\nMendenhall distance: {pair.mendenhall_distance:.3f}, on a scale from 0 to 1."
        )
        rows = [
            (legible(it.word), *it[1:], 100 * it.chi_square / (pair.chi_square or 1))
            for it in pair.words[: self.top]
        ]
        title = "Largest parts of chi-square, with each side's uses per 1,000"
        yield Table(title, ("word", pair.a, pair.b, "chi-square", "% of it"), rows, digits=2)

    def _many_pairs(self) -> Iterator[str | Table]:
        ordered = sorted(
            self.pairs, key=lambda it: (isnan(it.chi_square_equal), it.chi_square_equal)
        )
        shown = [(pair.a, pair.b, pair) for pair in ordered]
        title, heads = "Pairs, nearest first", ("a", "b")
        if len(self.sides) > _SIDES_IN_FULL:
            nearest: dict[str, tuple[str, str, Pair]] = {}
            for a, b, pair in shown:
                nearest.setdefault(a, (a, b, pair))
                nearest.setdefault(b, (b, a, pair))
            shown = [nearest[side.name] for side in self.sides]
            title, heads = "Each side's nearest; -o saves every pair", ("side", "nearest")
        rows = [
            (
                *(a, b, _whole(pair.chi_square_equal), _whole(pair.chi_square)),
                pair.mendenhall_distance,
                ", ".join(legible(term.word) for term in pair.words[:_WORDS_IN_A_CELL]),
            )
            for a, b, pair in shown
        ]
        yield Table(title, (*heads, "equal size", "chi-square", "Mendenhall", "most from"), rows)
        yield (
            "Chi-square grows with the amount of text, so compare pairs by 'equal size': "
            f"chi-square on {self.settings['equal_size']:,} {self.settings['unit']} drawn from "
            "each side."
        )

    def _lengths(self) -> Table:
        last = _LENGTHS_ON_SCREEN
        rows: Rows = []
        for name, curve in self.curves.items():
            longer = sum(share for length, share in curve.items() if length >= last)
            rows.append((name, *_per_cent([*(curve.get(n, 0) for n in range(1, last)), longer])))
        columns = ("side", *map(str, range(1, last)), f"{last}+")
        return Table("Word lengths, % of all words", columns, rows, digits=1)


def _per_cent(shares: Iterable[float]) -> list[float]:
    return [100.0 * share for share in shares]


def _whole(value: float) -> Cell:
    return None if isnan(value) else round(value)
