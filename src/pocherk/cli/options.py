"""The options that mean the same in every command."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pocherk.cli.output import say
from pocherk.cli.parameters import Argument, Option
from pocherk.core.errors import ParameterError
from pocherk.measures.variants import DELTA_VARIANTS

if TYPE_CHECKING:
    from pocherk.api.attribution import Attributor
    from pocherk.core.corpus import Corpus, Countable, Entry


Texts = Annotated[
    list[Path], Argument(metavar="TEXTS", help="Folders or files of texts, or an index.")
]
TextsOrTable = Annotated[
    list[Path],
    Argument(metavar="TEXTS", help="Folders or files of texts, an index, or a frequency table."),
]
Seed = Annotated[int, Option(min=0, metavar="N", help="Seed of whatever is drawn at random.")]
VariantName = Annotated[
    str, Option(metavar="NAME", help=f"The distance: {', '.join(DELTA_VARIANTS)}.")
]
ColourBy = Annotated[
    str, Option("--colour-by", "--color-by", metavar="COLUMN", help="Colour the figure by this.")
]


@dataclass(frozen=True)
class ReadOptions:
    metadata: Annotated[
        Path | None,
        Option(metavar="FILE", help="CSV or xlsx with the columns file, author and, if any, work."),
    ] = None
    authors: Annotated[
        str | None,
        Option(metavar="PATTERN", help="How paths name authors: '{author}_-_{title}', or header."),
    ] = None
    split: Annotated[
        list[str] | None,
        Option(
            metavar="PART",
            help="One text for each speaker, act, scene, chapter, poem or form, or for each "
            "heading that a regular expression matches.",
        ),
    ] = None
    where: Annotated[
        list[str] | None,
        Option(
            metavar="CONDITION",
            help="Keep only the texts and parts with form=prose, 'year<1870' or 'words>=500'.",
        ),
    ] = None
    join: Annotated[
        list[str] | None,
        Option(metavar="COLUMN", help="One text for each work, author or value of this column."),
    ] = None
    fold: Annotated[
        bool,
        Option("--fold/--no-fold", help="Make one spelling of ё, stress marks, pre-1918 and such."),
    ] = True
    latin: Annotated[
        bool, Option("--latin", help="Read v as u and j as i, as editions of Latin differ.")
    ] = False
    text_column: Annotated[
        str | None, Option(metavar="COLUMN", help="The column of a table that holds the texts.")
    ] = None
    skip_bad: Annotated[
        bool, Option("--skip-bad", help="Leave out unreadable files, naming them, and go on.")
    ] = False
    keep_recurring: Annotated[
        bool,
        Option("--keep-recurring", help="Count signatures and footers that recur across texts."),
    ] = False
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Read the files on this Dask cluster.")
    ] = None

    def load(self, source: Path | list[Path], **changes: Any) -> "Corpus":
        """``changes`` are keywords of ``pocherk.load``, such as ``metadata=None``."""
        from pocherk.api.loading import load

        return load(source, **asdict(self) | changes)

    def load_known(
        self, known: Path, **others: Path | list[Path] | None
    ) -> tuple["Attributor | Corpus", list["Corpus | None"]]:
        from pocherk.api.attribution import read_known, texts_of

        texts = {name: it or None for name, it in others.items()}
        source, corpora = read_known(known, texts, **asdict(self))
        say_authors(texts_of(source).entries)
        return source, corpora

    def load_side(
        self, source: Path | list[Path], side: str, main: str, **changes: Any
    ) -> "Corpus":
        """The 'known' or the 'questioned' texts. The ``main`` side's are split and joined."""
        from pocherk.api.arguments import unlabelled
        from pocherk.api.loading import load
        from pocherk.api.shaping import Request

        options = asdict(self) | changes
        request = Request.taken_from(options)
        corpus = load(source, **(options if side == "known" else unlabelled(options)))
        return request.on_side(corpus, side, main)


@dataclass(frozen=True)
class UnitOptions(ReadOptions):
    lemmas: Annotated[
        bool, Option("--lemmas", help="Count lemmas: Russian, or those of a CoNLL-U file.")
    ] = False
    tags: Annotated[
        bool, Option("--tags", help="Count parts of speech: Russian, or those of a CoNLL-U file.")
    ] = False
    ngrams: Annotated[int, Option(min=1, metavar="N", help="Count runs of N words.")] = 1
    chars: Annotated[int | None, Option(min=1, metavar="N", help="Count runs of N characters.")] = (
        None
    )
    like_stylo: Annotated[
        str | None,
        Option(
            metavar="LANG", help="Cut, rank and link as stylo does: Other, English.all, Latin.corr."
        ),
    ] = None

    def load_counts(self, source: Path | list[Path], side: str | None = None) -> "Countable":
        """Texts or a stored frequency table, for a command that needs no more than counts.

        If it is one ``side`` of two, the options for units may be meant for the other one.
        """
        from pocherk.api.stored_tables import read_table
        from pocherk.reading.number_tables import is_number_table

        paths = source if isinstance(source, list) else [source]
        if len(paths) > 1 or self.text_column or not is_number_table(paths[0]):
            if side:
                return self.load_side(source, side, "questioned", keep_text=False)
            return self.load(source, keep_text=False)
        if side != "known" or self.where or "known:" in f"{self.split}{self.join}":
            self.require_unshaped(paths[0])
        if not side and (self.lemmas or self.tags or self.ngrams > 1 or self.chars):
            raise ParameterError(
                f"{paths[0]} is a frequency table, so its units are fixed. Leave out --lemmas, "
                "--tags, --ngrams and --chars, or give the texts."
            )
        if side == "questioned":
            return read_table(paths[0])
        return read_table(paths[0], self.metadata, authors=self.authors)

    def require_unshaped(self, table: Path) -> None:
        if self.split or self.where or self.join:
            raise ParameterError(
                f"{table} is a table of numbers, so its texts are fixed. Leave out --split, "
                "--where and --join, or give the texts."
            )


@dataclass(frozen=True)
class WordOptions:
    words: Annotated[
        Path | None, Option(metavar="FILE", help="Count these words only: a list, one on a line.")
    ] = None
    stopwords: Annotated[
        Path | None, Option(metavar="FILE", help="Leave out these words: a list, one on a line.")
    ] = None
    pronouns: Annotated[
        str | None, Option(metavar="LANG", help="Leave out personal pronouns: ru, en, de or fr.")
    ] = None
    skip: Annotated[
        int, Option(min=0, metavar="N", help="Leave out the N most frequent words.")
    ] = 0
    culling: Annotated[
        float | None,
        Option(metavar="SHARE", help="Keep words found in at least this share of texts, 0 to 1."),
    ] = None
    mfw: Annotated[
        str | None, Option(metavar="N", help="How many most frequent words to count, or 'all'.")
    ] = None

    def keywords(self) -> dict[str, Any]:
        """For the library's functions. What was not given is left to their defaults."""
        from pocherk.api.arguments import given
        from pocherk.api.stored_tables import read_words

        return given(
            words=self.words and read_words(self.words),
            stopwords=self.stopwords and read_words(self.stopwords),
            pronouns=self.pronouns and self.pronouns.lower(),
            skip=self.skip or None,
            culling=self.culling,
            n_mfw=n_mfw_of(self.mfw),
        )


@dataclass(frozen=True)
class SampleOptions:
    sample_size: Annotated[
        int | None, Option(min=1, metavar="N", help="Cut each text into samples of N words.")
    ] = None
    random_samples: Annotated[
        int | None,
        Option(min=1, metavar="K", help="Draw K samples from each text at random instead."),
    ] = None
    seed: Seed = 0

    def __post_init__(self) -> None:
        if self.random_samples and not self.sample_size:
            raise ParameterError("--random-samples needs --sample-size N, the words in a sample.")

    def apply(self, texts: "Countable") -> "Countable":
        from pocherk.api.loading import samples
        from pocherk.core.corpus import Corpus

        if self.sample_size is None:
            return texts
        if not isinstance(texts, Corpus):
            raise ParameterError("A frequency table cannot be cut into samples: give the texts.")
        return samples(texts, self.sample_size, random=self.random_samples, seed=self.seed)


def say_authors(entries: Sequence["Entry"]) -> None:
    """The line on whom the command found, and from what."""
    from pocherk.core.corpus import authors_found

    say(authors_found(entries))


def n_mfw_of(mfw: str | None) -> int | str | None:
    if mfw is None or mfw.lower() == "all":
        return mfw and "all"
    if not (mfw.isdecimal() and int(mfw)):
        raise ParameterError(
            f"--mfw must be a whole number from 1 in digits alone, or all; not {mfw}."
        )
    return int(mfw)
