"""Where a command's result goes: screen, JSON, file or figure; and what it says meanwhile."""

import io
import sys
import time
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pocherk.cli.parameters import Option
from pocherk.core.errors import FileError
from pocherk.core.message import Message, Note
from pocherk.core.result import Result
from pocherk.present.export import FIGURES, OWN_FORMATS, as_json, extensions_of, format_of, save
from pocherk.present.wording import printable, wording_in

_SECONDS_BEFORE_BAR = 0.4

language: ContextVar[str] = ContextVar("language", default="en")
"""What --language chose."""


@dataclass(frozen=True)
class OutputOptions:
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Save the whole result as .csv, .tsv, .xlsx, .json, or a format named above.",
        ),
    ] = None
    json: Annotated[bool, Option("--json", help="Print the whole result as JSON.")] = False

    def __post_init__(self) -> None:
        if self.output and self.output.suffix.lower() not in extensions_of(True, OWN_FORMATS):
            raise FileError(
                self.output,
                f"has no extension that is written. Use {', '.join(extensions_of(False))}, or one "
                "that this command's --help names.",
            )

    @property
    def wants_everything(self) -> bool:
        return self.json or self.output is not None

    def deliver(self, result: Result, **figure_options: Any) -> None:
        from pocherk.present.terminal import show

        for path in self._files():  # So that one is not written and the other refused.
            format_of(result, path)
        for path in self._files():
            save(result, path, language=language.get(), **figure_options)
            say_written(path)
        if self.json:
            sys.stdout.buffer.write(as_json(result))
        else:
            show(result, language.get())

    def _files(self) -> list[Path]:
        return [self.output] if self.output else []


@dataclass(frozen=True)
class FigureOptions(OutputOptions):
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the figure: .png, .svg or .pdf.")
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.plot and self.plot.suffix.lower() not in FIGURES:
            raise FileError(
                self.plot, f"a figure is saved as {', '.join(FIGURES)}. Use one of those."
            )

    @property
    def wants_everything(self) -> bool:
        return super().wants_everything or self.plot is not None

    def _files(self) -> list[Path]:
        return ([self.plot] if self.plot else []) + super()._files()


def prepare_streams() -> None:
    """A pipe or file gets UTF-8; a terminal gets its own encoding, and escapes for the rest."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() and stream.encoding.lower() != "ascii"
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")


def say(note: Note) -> None:
    """To standard error."""
    print(_worded(note), file=sys.stderr)


def say_written(path: Path) -> None:
    say(Message("console.wrote", file=path))


def _worded(note: Note) -> str:
    return printable(wording_in(language.get()).text(note))


class ProgressBars:
    """Shows a bar for the outermost loop, once it has run long enough to need one."""

    def __init__(self) -> None:
        self._busy = False

    def __call__(self, items: Iterable[Any], description: Note, total: int | None) -> Iterator[Any]:
        rest, done, began = iter(items), 0, time.monotonic()
        if self._busy:
            yield from rest
            return
        self._busy = True
        try:
            for item in rest:
                yield item
                done += 1
                if time.monotonic() - began > _SECONDS_BEFORE_BAR and done != total:
                    yield from _with_bar(rest, _worded(description), done, total)
        finally:
            self._busy = False


def _with_bar(
    items: Iterator[Any], description: str, done: int, total: int | None
) -> Iterator[Any]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield from bar.track(items, total, completed=done, description=escape(description))
