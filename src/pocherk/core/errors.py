"""What Pocherk raises and warns, and the checks on arguments.

An error names the file or argument, the cause and the remedy.
"""

import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any, TypeVar

from pocherk.core.message import Message, Note, Sentence

Read = TypeVar("Read")
_FILES_ON_OWN_LINES = 40


class PocherkError(ValueError):
    """The input cannot give a trustworthy answer. The command line prints the message alone."""


class ParameterError(PocherkError):
    """An argument has a value that is not allowed."""


class WrongTypeError(PocherkError, TypeError):
    """An argument is the wrong kind of thing, such as a raw string where words are expected."""


class FileError(PocherkError):
    """One file cannot be read or written. ``problem`` is English, and can be worded otherwise."""

    def __init__(self, path: object, problem: Note) -> None:
        super().__init__(str(path), problem)
        self.path, self.problem = str(path), Sentence(problem)

    def __str__(self) -> str:
        return f"{self.path}: {self.problem}"


class UnreadableFilesError(PocherkError):
    """Every bad file of a run, so that they can all be mended at once."""

    def __init__(self, errors: Sequence[FileError], can_skip: bool = True) -> None:
        super().__init__(tuple(errors), can_skip)
        self.errors, self.can_skip = tuple(errors), can_skip

    def __str__(self) -> str:
        lines = [f"Cannot read {counted(len(self.errors), 'file')}:"]
        lines += [f"  {line}" for line in by_cause(self.errors)]
        if self.can_skip:
            lines.append("Mend or remove them, or leave them out with --skip-bad (skip_bad=True).")
        return "\n".join(lines)


class PocherkWarning(UserWarning):
    """Something in the input may mislead, though the numbers are what was asked for."""

    def __init__(self, note: Note) -> None:
        super().__init__(sentence := Sentence(note))
        self.note = sentence.note


def by_cause(errors: Sequence[FileError]) -> list[Message]:
    """Lines that name every file. When there are many, those with one cause share a line."""
    lines = [(error.problem, [error.path]) for error in errors]
    if len(errors) > _FILES_ON_OWN_LINES:
        paths: dict[Sentence, list[str]] = {}
        for error in errors:
            paths.setdefault(error.problem, []).append(error.path)
        lines = list(paths.items())
    return [
        Message("reading.problem", files=", ".join(files), problem=problem.note)
        for problem, files in lines
    ]


def all_read(*readers: Callable[[], Read]) -> list[Read]:
    """Run every reader even if one finds bad files, so that a single run names them all."""
    read, failures = [], []
    for reader in readers:
        try:
            read.append(reader())
        except UnreadableFilesError as failure:
            failures.append(failure)
    if failures:
        errors = {str(error): error for failure in failures for error in failure.errors}
        raise UnreadableFilesError([*errors.values()], all(it.can_skip for it in failures))
    return read


def warn(note: Note) -> None:
    warnings.warn(PocherkWarning(note), stacklevel=3)


@contextmanager
def held_notes() -> Iterator[list[Note]]:
    """Pocherk's warnings within the block are not shown, but put in the list.

    Python's handling of warnings belongs to the whole process, so only one thread may use this.
    """
    notes: list[Note] = []
    show = warnings.showwarning

    def hold(message: Warning | str, *details: Any) -> None:
        if isinstance(message, PocherkWarning):
            notes.append(message.note)
        else:
            show(message, *details)

    with warnings.catch_warnings():
        warnings.simplefilter("always", PocherkWarning)
        warnings.showwarning = hold  # type: ignore[assignment]
        yield notes


def counted(number: int, noun: str) -> str:
    """'1 text', '2,000 words': for nouns with a regular plural."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], most: int = 8) -> str:
    """'a, b, c and 5 more'."""
    names = [str(item) for item in items]
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def require_count(name: str, value: object, least: int = 1, most: int | None = None) -> None:
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    if whole and most is None and int(value) > sys.maxsize:  # type: ignore[call-overload]
        most = sys.maxsize
    if not whole or int(value) < least or (most is not None and int(value) > most):  # type: ignore[call-overload]
        allowed = f"of at least {least}" if most is None else f"from {least} to {most}"
        raise ParameterError(f"{name} must be a whole number {allowed}, not {value!r}.")


def require_share(name: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise ParameterError(f"{name} must be a share from 0 to 1 (0.2 is 20%), not {value!r}.")


def require_choice(name: str, value: object, allowed: Collection[str]) -> None:
    if not isinstance(value, str) or value not in allowed:
        raise ParameterError(f"{name} must be one of {', '.join(allowed)}; not {value!r}.")
