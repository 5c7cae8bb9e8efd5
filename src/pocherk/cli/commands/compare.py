from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pocherk.cli.options import Seed, UnitOptions, WordOptions
from pocherk.cli.output import FigureOptions
from pocherk.cli.sides import SideOptions, Top
from pocherk.core.errors import require_choice


def compare(
    sides: Annotated[
        list[Path] | None,
        Argument(metavar="A B...", help="Files, folders or indexes; with --corpus, authors."),
    ] = None,
    *,
    within: SideOptions,
    top: Top = 15,
    seed: Seed = 0,
    selection: WordOptions,
    out: FigureOptions,
    figure: Annotated[
        str,
        Option(metavar="KIND", help="What --plot draws: all, chi-square, lengths, function-words."),
    ] = "all",
    reading: UnitOptions,
) -> None:
    """Chi-square, Mendenhall curves and function words of two sides or more.

    Chi-square is over each pair's 500 most frequent words, and names those that add most to it. One
    folder alone is compared author by author. A CSV file holds the pairs; .xlsx and .json hold all.

    \b
    pocherk compare first.txt second.txt
    pocherk compare Tolstoy Gogol letter.txt --corpus novels/
    pocherk compare novels/ --plot authors.png
    """
    from pocherk.api.contrasting import compare as compare_sides

    require_choice("--figure", figure, ("all", "chi-square", "lengths", "function-words"))
    keywords = selection.keywords()
    finder = within.finder(reading)
    groups = finder.groups(sides or [])
    result = compare_sides(
        *groups, corpus=finder.corpus, by=within.by, seed=seed, top=top, **keywords
    )
    out.deliver(result, kind=figure)
