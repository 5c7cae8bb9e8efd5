"""Where a command's result goes: the screen, JSON, a file or a figure."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from pocherk.cli.console import say
from pocherk.core.errors import FileError
from pocherk.core.result import Result
from pocherk.present.extensions import FIGURES, OF_SOME_RESULTS, extensions_of


@dataclass(frozen=True)
class OutputOptions:
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Save the whole result; the extension gives the format: .csv, .tsv, .xlsx, .json.",
        ),
    ] = None
    json: Annotated[bool, Option("--json", help="Print the whole result as JSON.")] = False

    def __post_init__(self) -> None:
        if self.output and self.output.suffix.lower() not in extensions_of(True, OF_SOME_RESULTS):
            raise FileError(
                self.output,
                f"has no extension that is written. Use {', '.join(extensions_of(False))}, or one "
                "that this command's --help names.",
            )

    @property
    def wants_everything(self) -> bool:
        return self.json or self.output is not None

    def deliver(self, result: Result, **figure_options: Any) -> None:
        from pocherk.present.export import as_json, format_of, save
        from pocherk.present.terminal import show

        for path in self._files():  # So that one is not written and the other refused.
            format_of(result, path)
        for path in self._files():
            save(result, path, **figure_options)
            say(f"Wrote {path}")
        if self.json:
            sys.stdout.buffer.write(as_json(result))
        else:
            show(result)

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


def guard_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Refuse, before any work, a file that cannot be written or that the command would read."""
    for at, output in enumerate(outputs):
        target = output.resolve()
        if not target.parent.is_dir() or not os.access(target.parent, os.W_OK):
            raise FileError(output, "its folder does not exist or is read-only. Choose another.")
        if target.is_dir():
            raise FileError(output, "is a folder. Name a file to write.")
        if target in [other.resolve() for other in outputs[:at]]:
            raise FileError(output, "is named for two outputs. Give each its own file.")
        if any(_is_read(target, source) for source in inputs if source.exists()):
            raise FileError(
                output,
                "is, or would be read as, one of this command's inputs. Write to another place.",
            )


def _is_read(target: Path, source: Path) -> bool:
    if not source.is_dir():
        return target.exists() and target.samefile(source)
    from pocherk.reading.discovery import discover

    if target.exists():
        return any(target.samefile(it.path) for it in discover([source]).files if it.path.exists())
    # A new .txt among the texts would be taken for one of them by the next run.
    return target.suffix.lower() == ".txt" and target.is_relative_to(source.resolve())
