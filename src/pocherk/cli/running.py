"""What every command shares: two options, progress, warnings, and errors without a trace."""

import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass
from functools import cache, partial
from glob import glob
from pathlib import Path
from typing import Annotated, Any

import click

from pocherk.cli.output import ProgressBars, language, say
from pocherk.cli.parameters import Option, keywords_for, parameters_of
from pocherk.core.errors import FileError, PocherkError, PocherkWarning, require_choice
from pocherk.core.message import Message
from pocherk.core.parallel import limit_jobs, listener
from pocherk.present import LANGUAGES

_ON_WINDOWS = sys.platform == "win32"
_WRITTEN = ("output", "plot")
_INTERRUPTED = 130


@dataclass(frozen=True)
class _EveryCommand:
    language: Annotated[
        str,
        Option(metavar="LANG", help=f"Of the result and warnings: {', '.join(LANGUAGES)}."),
    ] = "en"
    jobs: Annotated[
        int | None, Option(min=1, metavar="N", help="Use at most N cores. [default: all]")
    ] = None


def as_command(function: Callable[..., None]) -> click.Command:
    """A path is taken for an output if its parameter is ``output``, ``plot`` or ``save...``."""

    def run(language: str, jobs: int | None, **given: Any) -> None:
        values = {name: list(it) or None if type(it) is tuple else it for name, it in given.items()}
        with _reporting(language.lower()), limit_jobs(jobs):
            if _ON_WINDOWS:
                values = {name: _expanded(it, _is_output(name)) for name, it in values.items()}
            _guard(*(_paths(values, written) for written in (True, False)))
            function(**keywords_for(function, values))
            sys.stdout.flush()

    return click.Command(
        function.__name__,
        callback=lambda **given: copy_context().run(run, **given),
        params=[*parameters_of(function), *parameters_of(_EveryCommand)],
        help=function.__doc__,
    )


def _is_output(parameter: str) -> bool:
    return parameter in _WRITTEN or parameter.startswith("save")


def _expanded(value: Any, is_output: bool) -> Any:
    """What Windows shells leave undone: ~, * and ?. Brackets belong to a name, as in A_[1].txt."""
    if isinstance(value, list):
        return [path for it in value for path in (_matches(it) if isinstance(it, Path) else [it])]
    if not isinstance(value, Path):
        return value
    return value.expanduser() if is_output or len(found := _matches(value)) > 1 else found[0]


def _matches(path: Path) -> list[Path]:
    pattern = str(path := path.expanduser()).replace("[", "[[]")
    return sorted(map(Path, glob(pattern, recursive=True))) or [path]  # noqa: PTH207


def _paths(values: dict[str, Any], written: bool) -> list[Path]:
    chosen = [value for name, value in values.items() if _is_output(name) == written]
    flat = [it for value in chosen for it in (value if isinstance(value, list) else [value])]
    return [value for value in flat if isinstance(value, Path)]


def _guard(written: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Refuse, before any work, a file that cannot be written or that the command would read."""
    from pocherk.storage.container import outputs, refuse_outputs

    for at, output in enumerate(written):
        target = output.resolve()
        if not target.parent.is_dir() or not os.access(target.parent, os.W_OK):
            raise FileError(output, "its folder does not exist or is read-only. Choose another.")
        if target.is_dir():
            raise FileError(output, "is a folder. Name a file to write.")
        if target in [other.resolve() for other in written[:at]]:
            raise FileError(output, "is named for two outputs. Give each its own file.")
        is_new_text = target.suffix.lower() == ".txt" and not target.exists()
        if is_new_text and any(it.resolve() in target.parents for it in inputs):
            raise FileError(
                output, "would be read as one of this command's inputs. Write to another place."
            )
    outputs.set(tuple(written))  # The files in a folder are checked when it is listed.
    refuse_outputs(inputs)


def _show_warning(*args: Any, **kwargs: Any) -> None:
    note = args[0].note if isinstance(args[0], PocherkWarning) else str(args[0])
    say(Message("console.warning", note=note))


@contextmanager
def _told_of_compiling() -> Iterator[None]:
    from pocherk.core.kernel import Kernel

    # Once, and in the chosen language, which a worker thread would not know.
    Kernel.on_compiling = cache(partial(copy_context().run, say, Message("console.compiling")))
    try:
        yield
    finally:
        Kernel.on_compiling = None


@contextmanager
def _reporting(chosen: str) -> Iterator[None]:
    listener.set(ProgressBars() if sys.stderr.isatty() else None)
    try:
        require_choice("--language", chosen, LANGUAGES)
        language.set(chosen)
        with warnings.catch_warnings(), _told_of_compiling():
            warnings.simplefilter("default", PocherkWarning)
            warnings.showwarning = _show_warning
            yield
    except PocherkError as error:
        say(f"Error: {error}")
        raise SystemExit(1) from None
    except MemoryError:
        say("Error: out of memory. Take fewer texts or words, or use `delta --nearest K`.")
        raise SystemExit(1) from None
    except KeyboardInterrupt:
        say(Message("console.interrupted"))
        raise SystemExit(_INTERRUPTED) from None
    except OSError as error:
        # Python flushes once more on its way out, and would complain of the same stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())  # type: ignore[union-attr]
        if isinstance(error, BrokenPipeError):
            raise SystemExit(0) from None
        say(f"Error: {error}")
        raise SystemExit(1) from None
