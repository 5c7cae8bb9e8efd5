"""The commands on the texts as they are read: check, concordance, words and index."""

import sys
from pathlib import Path
from typing import Annotated

from pocherk.cli.options import ReadOptions, Texts, UnitOptions, say_authors
from pocherk.cli.output import OutputOptions, say
from pocherk.cli.parameters import Argument, Option
from pocherk.core.errors import held_notes, warn
from pocherk.core.message import Message


def check(texts: Texts, out: OutputOptions, reading: ReadOptions) -> None:
    """What in this corpus would mislead me?

    Finds duplicates, overlapping texts, one author under two names, texts in another language or
    in pre-1918 spelling, short texts and authors with a single work, and says what to do about
    each. It changes nothing, and exits with 0 whatever it finds.
    """
    from pocherk.api.describing import check

    with held_notes() as notes:
        corpus = reading.load(texts, keep_text=False)
    say_authors(corpus.entries)
    for note in notes:
        if str(note) not in corpus.notes:  # Those are among the findings.
            warn(note)
    out.deliver(check(corpus))


def concordance(
    texts: Texts,
    word: Annotated[
        str, Argument(metavar="WORD", help="A word or a phrase, with * for any letters; or a clue.")
    ],
    *,
    kind: Annotated[
        str | None,
        Option(metavar="NAME", help="Of a clue: letters, habit, spelling or line."),
    ] = None,
    sort: Annotated[
        str, Option(metavar="ORDER", help="text, or by the words to the left or right.")
    ] = "text",
    context: Annotated[
        int, Option(min=0, metavar="N", help="Words and marks to give on each side.")
    ] = 8,
    top: Annotated[int, Option(min=0, metavar="N", help="Lines to show of each author.")] = 5,
    common_words: Annotated[
        Path | None,
        Option(metavar="FILE", help="A model's list of words, to count its clues as it does."),
    ] = None,
    out: OutputOptions,
    reading: ReadOptions,
) -> None:
    """Who uses this word or clue, how often, and in what context?

    A clue is written as results spell it. -o and --json give every line.

    \b
    pocherk concordance novels/ "as if"
    pocherk concordance novels/ "<Name> said" --sort right -o lines.xlsx
    """
    from pocherk.api.searching import concordance

    corpus = reading.load(texts)
    out.deliver(
        concordance(
            corpus, word, kind=kind, sort=sort, context=context, top=top, common_words=common_words
        )
    )


def words(
    file: Annotated[Path, Argument(metavar="FILE", help="A text in any format that is read.")],
    out: OutputOptions,
    reading: UnitOptions,
) -> None:
    """What is counted in this file? One unit on a line.

    -o also takes .txt.
    """
    from pocherk.analyses.word_tables import UnitList
    from pocherk.present.wording import printable

    result = UnitList(reading.load(file, keep_text=False))
    if out.wants_everything:
        out.deliver(result)
    else:
        sys.stdout.writelines(map(printable, result.lines()))


def index(
    texts: Texts,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The file to write: NAME.pocherk.")
    ],
    reading: UnitOptions,
) -> None:
    """Read once, analyse many times.

    The file stands for TEXTS or KNOWN in every command. It holds the texts themselves.
    """
    from pocherk.api.loading import index

    corpus = reading.load(texts)
    say_authors(corpus.entries)
    index(corpus, output)
    sizes = {"texts": len(corpus), "authors": len(corpus.authors)}
    units, unit = int(corpus.units.lengths.sum()), corpus.settings and corpus.settings.unit
    key = "console.indexed_words" if unit == "words" else "console.indexed_units"
    say(Message(key, file=output, units=units, unit=unit or "units", **sizes))
