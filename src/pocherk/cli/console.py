"""Standard error and output as people have them: any encoding, a terminal or a pipe."""

import io
import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any

_SECONDS_BEFORE_BAR = 0.4


def prepare_streams() -> None:
    """A pipe or file gets UTF-8; a terminal gets its own encoding, and escapes for the rest."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() and stream.encoding.lower() != "ascii"
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")


def say(message: object) -> None:
    """To standard error."""
    from pocherk.present.terminal import printable

    print(printable(str(message)), file=sys.stderr)


class ProgressBars:
    """Shows a bar for the outermost loop, once it has run long enough to need one."""

    def __init__(self) -> None:
        self._busy = False

    def __call__(self, items: Iterable[Any], description: str, total: int | None) -> Iterator[Any]:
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
                    yield from _with_bar(rest, description, done, total)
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
