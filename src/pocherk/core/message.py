"""Something to tell the user, as a key of the catalogues and the values that fill it."""

from collections.abc import Iterable
from importlib import import_module
from types import ModuleType


class Message:
    """``Message("check.short", texts=names, words=80)``. A value may be another message.

    Words are chosen in ``pocherk.present``; ``str`` gives the English ones.
    """

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key, self.values = key, values

    def __str__(self) -> str:
        return str(presenter("wording").wording_in("en").text(self))

    def __repr__(self) -> str:
        return repr(str(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.values) == (other.key, other.values)

    def __hash__(self) -> int:
        return hash(self.key)


Note = Message | str
"""A string is shown as it is: the user's own text, or a note that a stored file holds."""


class Sentence(str):
    """A note in English, as programs and files see it, that can still be worded in any language."""

    note: Note

    def __new__(cls, note: Note) -> "Sentence":
        sentence = super().__new__(cls, note)
        sentence.note = note.note if isinstance(note, Sentence) else note
        return sentence


def sentences(notes: Iterable[Note]) -> tuple[str, ...]:
    """What a corpus or a result keeps as its ``notes``."""
    return tuple(map(Sentence, notes))


def presenter(module: str) -> ModuleType:
    """The one way up: messages and results name the module of ``present`` that shows them."""
    return import_module(f"pocherk.present.{module}")
