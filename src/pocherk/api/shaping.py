"""``split``, ``where`` and ``join`` as users give them, and which texts of a command they shape."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeGuard

from pocherk.core.corpus import Corpus
from pocherk.core.errors import ParameterError, WrongTypeError, warn
from pocherk.core.spans import PARTS
from pocherk.features.conditions import WORDS, Condition, conditions_of, parse_condition
from pocherk.features.parts import Division, parse_divisions
from pocherk.features.shaping import Shaping, has_column, shaped

Split: TypeAlias = "str | re.Pattern[str] | Iterable[str | re.Pattern[str]] | None"
Where: TypeAlias = "str | Iterable[str] | Mapping[str, Any] | None"
Join: TypeAlias = "str | Iterable[str] | None"
Option: TypeAlias = Division | Condition | str

_SIDE = re.compile(r"(?:(known|questioned):)?(.*)", re.DOTALL)
_SIDES_ADVICE = "An option can be kept to one side, as in --where known:year=1840."


@dataclass(frozen=True)
class Request:
    """Each option, after the side that the user named for it, if any."""

    options: tuple[tuple[str | None, Option], ...]

    @classmethod
    def of(cls, split: Split = None, where: Where = None, join: Join = None) -> "Request":
        options: list[tuple[str | None, Option]] = []
        for side, value in _values(split, "split"):
            options += [(side, division) for division in parse_divisions(value)]
        if isinstance(where, Mapping):
            options += [(None, condition) for condition in conditions_of(where)]
        else:
            options += [(side, parse_condition(value)) for side, value in _values(where, "where")]
        for side, value in _values(join, "join"):
            options += [(side, column.strip().casefold()) for column in value.split(",")]
        return cls(tuple(options))

    @classmethod
    def taken_from(cls, reading: dict[str, Any]) -> "Request":
        """Out of the keywords of ``load``, which then keeps the texts themselves if need be."""
        request = cls.of(*(reading.pop(name, None) for name in ("split", "where", "join")))
        if request:
            reading["keep_text"] = True
        return request

    def __bool__(self) -> bool:
        return bool(self.options)

    @property
    def joins(self) -> bool:
        """Whether the questioned texts are to be joined."""
        return any(isinstance(it, str) and side != "known" for side, it in self.options)

    def alone(self, known: bool = False) -> Shaping:
        """For texts that are not one of two sides, though they may be the ``known`` ones."""
        if sides := [side for side, _ in self.options if side and not (known and side == "known")]:
            raise ParameterError(
                f"'{sides[0]}:' is for a command with known and questioned texts. Leave it out."
            )
        return _shaping(option for _, option in self.options)

    def on_sides(
        self, known: Corpus, others: Mapping[str, Corpus | None]
    ) -> tuple[Corpus, list[Corpus | None]]:
        """The texts of a command that judges some by others, which go by their arguments' names."""
        if not any(others.values()):
            return warned(shaped(known, self.alone(known=True)), known), [*others.values()]
        every = [known, *filter(None, others.values())]
        for named, option in self.options:
            if (
                not named
                and _is_shared(option)
                and not any(has_column(it, option.column) for it in every)
            ):
                shaped(known, _shaping([option]))  # Raises, and lists the columns.
        return self.on_side(known, "known"), [
            texts and self.on_side(texts, "questioned" if name == "book" else name)
            for name, texts in others.items()
        ]

    def on_side(self, corpus: Corpus, side: str, main: str = "questioned") -> Corpus:
        """Shape one side, and warn of whatever that leaves out.

        Texts are cut and joined on the ``main`` side alone: known works stay whole, as validation
        needs them. A condition on the author chooses among the known; others hold everywhere.
        """
        own, shared = [], []
        for named, option in self.options:
            if not named and _is_shared(option):
                shared += [option] * (side != main or main == "questioned")
            elif side != (named or ("known" if _is_author(option) else main)):
                continue
            own.append(option)
        try:
            return warned(shaped(corpus, _shaping(own), optional=shared), corpus)
        except ParameterError as error:
            raise ParameterError(f"In the {side} texts: {error} {_SIDES_ADVICE}") from None


def warned(result: Corpus, source: Corpus) -> Corpus:
    """The result, once the notes that it has gained are shown."""
    for note in result.notes[len(source.notes) :]:
        warn(note)
    return result


def _is_author(option: Option) -> bool:
    return isinstance(option, Condition) and option.column == "author"


def _is_shared(option: Option) -> TypeGuard[Condition]:
    """A speaker or an act is some one work's, but verse or a year is anyone's."""
    own = {"author", WORDS, *PARTS} - {"form"}
    return isinstance(option, Condition) and option.column not in own


def _shaping(options: Iterable[Option]) -> Shaping:
    listed = list(dict.fromkeys(options))
    return Shaping(
        tuple(it for it in listed if isinstance(it, Division)),
        tuple(it for it in listed if isinstance(it, Condition)),
        tuple(it for it in listed if isinstance(it, str)),
    )


def _values(given: Any, argument: str) -> Iterator[tuple[str | None, Any]]:
    is_several = isinstance(given, Iterable) and not isinstance(given, str)
    for value in given if is_several else [] if given is None else [given]:
        if isinstance(value, re.Pattern) and argument == "split":
            yield None, value
        elif isinstance(value, str) and (found := _SIDE.fullmatch(value)):
            yield found[1], found[2]
        else:
            raise WrongTypeError(
                f"{argument} must be a string or a list of them, not {given!r:.60}."
            )
