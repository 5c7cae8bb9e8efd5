from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pocherk.cli.options import Seed, UnitOptions, WordOptions
from pocherk.cli.output import FigureOptions
from pocherk.cli.sides import SideOptions, Top
from pocherk.core.errors import ParameterError, all_read, require_choice


def zeta(
    sides: Annotated[
        list[Path],
        Argument(metavar="A B", help="Two files, folders or indexes; with --corpus, two authors."),
    ],
    *,
    within: SideOptions,
    questioned: Annotated[
        list[Path] | None,
        Option(
            metavar="TEXTS", help="Place these texts among the sides' segments. May be repeated."
        ),
    ] = None,
    variant: Annotated[
        str, Option(metavar="NAME", help="The Zeta that ranks the words: craig, log or eder.")
    ] = "craig",
    segment_size: Annotated[
        int | None,
        Option(
            min=1, metavar="N", help="Words in a segment. [default: 2000, less for short texts]"
        ),
    ] = None,
    top: Top = 15,
    names: Annotated[
        bool, Option("--names/--no-names", help="Keep likely proper names in the list.")
    ] = True,
    markers: Annotated[
        int, Option(min=1, metavar="N", help="How many words of each side place the segments.")
    ] = 500,
    permutations: Annotated[
        int, Option(min=19, metavar="N", help="Permutations to draw, unless all of them are fewer.")
    ] = 9999,
    seed: Seed = 0,
    selection: WordOptions,
    out: FigureOptions,
    figure: Annotated[
        str, Option(metavar="KIND", help="What --plot draws: segments or words.")
    ] = "segments",
    reading: UnitOptions,
) -> None:
    """Which words tell these two apart?

    Zeta finds the words that one side uses steadily and the other avoids. Each gets a p from
    permuting whole works, and a note if it is likely a name or comes from one book. With --corpus
    and A alone, the other side is the rest of the corpus.

    \b
    pocherk zeta tolstoy/ gogol/
    pocherk zeta Tolstoy Gogol --corpus novels/ --questioned letter.txt --plot zeta.png
    """
    from pocherk.api.contrasting import contrast
    from pocherk.measures.zeta import ZETA_VARIANTS

    require_choice("--variant", variant := variant.lower(), ZETA_VARIANTS)
    require_choice("--figure", figure, ("segments", "words"))
    if len(sides) > 2 or not (len(sides) == 2 or within.corpus):
        raise ParameterError(
            f"zeta takes two sides, not {len(sides)}: two files or folders, or two authors as in "
            "`pocherk zeta AUTHOR AUTHOR --corpus FOLDER`."
        )
    keywords = selection.keywords()
    finder = within.finder(reading)
    asked = [questioned if len(questioned) > 1 else questioned[0]] if questioned else []
    unlabelled = replace(finder, load=partial(reading.load, keep_text=False, metadata=None))
    groups, placed = all_read(
        lambda: finder.groups(sides), lambda: [unlabelled.group(it, "questioned") for it in asked]
    )
    result = contrast(
        *groups,
        corpus=finder.corpus,
        by=within.by,
        questioned=placed[0] if placed else None,
        variant=variant,
        segment_size=segment_size,
        names=names,
        markers=markers,
        permutations=permutations,
        seed=seed,
        top=top,
        **keywords,
    )
    out.deliver(result, kind=figure)
