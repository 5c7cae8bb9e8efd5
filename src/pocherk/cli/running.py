"""What every command shares: groups of options, progress, warnings, and errors without a trace."""

import inspect
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from pocherk.cli.console import ProgressBars, say
from pocherk.cli.output import guard_outputs
from pocherk.core.errors import PocherkError, PocherkWarning
from pocherk.core.parallel import limit_jobs, listener

_JOBS = inspect.Parameter(
    "jobs",
    inspect.Parameter.KEYWORD_ONLY,
    default=None,
    annotation=Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Use at most N cores. [default: all]")
    ],
)
_WRITTEN = ("output", "plot")
_INTERRUPTED = 130


def as_command(function: Callable[..., None]) -> Callable[..., None]:
    """Spread each parameter whose type is a dataclass into that class's options.

    A path is taken for an output if its parameter is ``output``, ``plot`` or ``save...``.
    """
    parameters: list[inspect.Parameter] = []
    groups = {}
    for parameter in inspect.signature(function, eval_str=True).parameters.values():
        if is_dataclass(group := parameter.annotation) and isinstance(group, type):
            fields = inspect.signature(group, eval_str=True).parameters
            groups[parameter.name] = group, list(fields)
            parameters += fields.values()
        else:
            parameters.append(parameter)

    def run(jobs: int | None, **values: Any) -> None:
        with _reporting(), limit_jobs(jobs):
            guard_outputs(*(_paths(values, written) for written in (True, False)))
            for name, (group, fields) in groups.items():
                values[name] = group(**{field: values.pop(field) for field in fields})
            function(**values)
            sys.stdout.flush()

    named = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in [*parameters, _JOBS]]
    run.__signature__ = inspect.Signature(named)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in named}
    run.__doc__ = function.__doc__
    return run


def _paths(values: dict[str, Any], written: bool) -> list[Path]:
    chosen = [
        value
        for name, value in values.items()
        if (name in _WRITTEN or name.startswith("save")) == written
    ]
    flat = [it for value in chosen for it in (value if isinstance(value, list) else [value])]
    return [value for value in flat if isinstance(value, Path)]


@contextmanager
def _reporting() -> Iterator[None]:
    token = listener.set(ProgressBars() if sys.stderr.isatty() else None)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", PocherkWarning)
            warnings.showwarning = lambda message, *_, **__: say(f"Warning: {message}")
            yield
    except PocherkError as error:
        say(f"Error: {error}")
        raise typer.Exit(1) from None
    except MemoryError:
        say("Error: out of memory. Take fewer texts or words, or use `delta --nearest K`.")
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        say("Interrupted.")
        raise typer.Exit(_INTERRUPTED) from None
    except OSError as error:
        # Python flushes once more on its way out, and would complain of the same stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())  # type: ignore[union-attr]
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(0) from None
        say(f"Error: {error}")
        raise typer.Exit(1) from None
    finally:
        listener.reset(token)
