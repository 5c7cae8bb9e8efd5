"""The commands that set sides against each other: zeta and compare."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pocherk.cli.options import Seed, UnitOptions, WordOptions, say_authors
from pocherk.cli.output import FigureOptions
from pocherk.cli.parameters import Argument, Option
from pocherk.core.errors import ParameterError, all_read, held_notes, require_choice, warn
from pocherk.core.message import Message

if TYPE_CHECKING:
    from pocherk.analyses.contrast.sides import Group
    from pocherk.api.arguments import Reader
    from pocherk.api.contrasting import Finder

_STRAY_ROWS = "reading.metadata.stray_rows"

Top = Annotated[int, Option(min=1, metavar="N", help="How many words to show in a list.")]


@dataclass(frozen=True)
class SideOptions:
    corpus: Annotated[
        Path | None,
        Option(metavar="TEXTS", help="A folder or index in which the sides are authors or texts."),
    ] = None
    by: Annotated[
        str, Option(metavar="COLUMN", help="The sides are values of this column of the metadata.")
    ] = "author"

    def finder(self, reading: UnitOptions) -> "Finder":
        """With a corpus, the metadata is the corpus's, and not that of files beside it."""
        from pocherk.api.contrasting import Finder

        if self.corpus is None:
            return Finder(None, self.by, _reader(reading, "known"))
        corpus = _reader(reading, "known")(self.corpus)
        say_authors(corpus.entries)
        return Finder(corpus, self.by, _reader(reading, "questioned"))


def _reader(reading: UnitOptions, side: str) -> "Reader":
    return partial(reading.load_side, side=side, main="known", keep_text=False)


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
    unlabelled = replace(finder, load=_reader(reading, "questioned"))
    groups, placed = all_read(
        lambda: _groups(finder, sides), lambda: [unlabelled.group(it, "questioned") for it in asked]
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
    groups = _groups(finder, sides or [])
    if len(groups) == 1 and not within.corpus:
        say_authors(groups[0].texts.entries)
    result = compare_sides(
        *groups, corpus=finder.corpus, by=within.by, seed=seed, top=top, **keywords
    )
    out.deliver(result, kind=figure)


def _groups(finder: "Finder", sides: list[Path]) -> list["Group"]:
    """The sides share one table of metadata, so a row is unmatched only if no side has its file."""
    with held_notes() as notes:
        groups = finder.groups(sides)
    strays: list[Any] = [it for it in notes if isinstance(it, Message) and it.key == _STRAY_ROWS]
    for note in notes:
        if note not in strays:
            warn(note)
    if strays and len(strays) == len(sides):
        everywhere = set.intersection(*(set(it.values["rows"]) for it in strays))
        if rows := [row for row in strays[0].values["rows"] if row in everywhere]:
            warn(Message(_STRAY_ROWS, **strays[0].values | {"count": len(rows), "rows": rows}))
    return groups
