from pathlib import Path
from typing import Annotated

from typer import Option

from pocherk.cli.known import read_with_known
from pocherk.cli.model_options import (
    KnownPath,
    ModelOptions,
    QuestionedPaths,
)
from pocherk.cli.options import ReadOptions, Seed
from pocherk.cli.output import OutputOptions
from pocherk.core.errors import FileError, ParameterError
from pocherk.present.extensions import extensions_of

_EXTENSIONS = [".html", ".htm", *extensions_of(has_figure=False)]


def report(
    known: KnownPath,
    questioned: QuestionedPaths = None,
    *,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The page to write: .html. Or its data: .json, .xlsx.",
        ),
    ] = None,
    json: Annotated[bool, Option("--json", help="Print the whole result as JSON.")] = False,
    language: Annotated[str, Option(metavar="LANG", help="Of the page: en or ru.")] = "en",
    title: Annotated[str | None, Option(metavar="TEXT", help="The page's heading.")] = None,
    fitting: ModelOptions,
    seed: Seed = 0,
    reading: ReadOptions,
) -> None:
    """All of it, as one HTML file to email, read offline and print.

    Verdicts, their evidence and reliability, changes of hand, the corpus's problems, a tree, a map
    and a heat map, each author's marker words, and a methods paragraph with references. Without
    QUESTIONED, it describes the corpus.
    """
    if output is None and not json:
        raise ParameterError("Name the file to write, as in -o report.html.")
    if output and output.suffix.lower() not in _EXTENSIONS:
        raise FileError(output, f"a report is saved as {', '.join(_EXTENSIONS)}. Use one of those.")
    from pocherk.api import reporting

    options = fitting.keywords()
    source, (texts,) = read_with_known(known, reading, questioned)
    found = reporting.report(
        source, texts, language=language.lower(), title=title, seed=seed, **options
    )
    OutputOptions(output, json).deliver(found)
