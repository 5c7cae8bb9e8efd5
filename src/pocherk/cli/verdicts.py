"""The commands that judge texts by known ones: report, attribute, verify, evaluate, segment."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pocherk.cli.options import ReadOptions, Seed, n_mfw_of
from pocherk.cli.output import FigureOptions, OutputOptions, language, say_written
from pocherk.cli.parameters import Argument, Option
from pocherk.core.errors import FileError, ParameterError
from pocherk.core.ranges import names_in, shares_in, sizes_in
from pocherk.measures.variants import DELTA_VARIANTS
from pocherk.present.export import extensions_of

KnownTexts = Annotated[
    Path, Argument(metavar="KNOWN", help="The candidates' texts: a folder or an index.")
]
QuestionedPaths = Annotated[
    list[Path] | None,
    Argument(metavar="QUESTIONED", help="The texts to attribute: files or folders."),
]
Background = Annotated[
    list[Path] | None,
    Option(
        metavar="TEXTS",
        help="Texts by people who cannot be the author, of the same period and genre. They stand "
        "for strangers, and are never named.",
    ),
]
PlotText = Annotated[str | None, Option(metavar="NAME", help="Draw this one text, in detail.")]
WithPanel = Annotated[
    bool,
    Option(
        "--panel",
        help="Try other methods on the same folds: function words alone, Burrows's and Cosine "
        "Delta, a linear SVM and shrunken centroids.",
    ),
]
NoSeed = Annotated[int, Option(min=0, metavar="N", help="No effect: nothing here is random.")]

_EXTENSIONS = [".html", ".htm", *extensions_of(has_figure=False)]


@dataclass(frozen=True)
class FitOptions:
    """Of every command that fits a model. Each is the keyword of the same name in Python."""

    closed_set: Annotated[
        bool | None,
        Option(
            "--closed-set/--open-set", help="Whether only the known authors can have written it."
        ),
    ] = None
    as_typed: Annotated[
        bool | None,
        Option(
            "--as-typed/--as-edited",
            help="Whether the authors typed these texts themselves, so that spelling, spacing and "
            "layout are evidence. [default: for mail and chats]",
        ),
    ] = None
    features: Annotated[
        str | None,
        Option(
            metavar="KINDS",
            help="Count only these, with commas between: function-words, words, letters, "
            "patterns; or tags, for syntax alone. [default: words,letters,patterns]",
        ),
    ] = None
    stopwords: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Leave out these words, their letters and their patterns: a list, one on a line.",
        ),
    ] = None

    def keywords(self) -> dict[str, Any]:
        """For ``fitted``."""
        from pocherk.api.stored_tables import read_words

        return asdict(self) | {"stopwords": self.stopwords and read_words(self.stopwords)}


@dataclass(frozen=True)
class PolicyOptions(FitOptions):
    """Of those that name an author."""

    false_accept: Annotated[
        float | None,
        Option(
            metavar="SHARE",
            help="The share of outsiders' texts that may get a name. [default: 0.05]",
        ),
    ] = None


@dataclass(frozen=True)
class ModelOptions(PolicyOptions):
    """Of those that can use any method."""

    method: Annotated[
        str | None,
        Option(
            metavar="NAME", help="whitened, or delta for the classic measure. [default: whitened]"
        ),
    ] = None
    mfw: Annotated[
        str | None,
        Option(
            metavar="N", help="For delta: how many most frequent words, or 'all'. [default: 500]"
        ),
    ] = None
    variant: Annotated[
        str | None, Option(metavar="NAME", help=f"For delta: {', '.join(DELTA_VARIANTS)}.")
    ] = None
    culling: Annotated[
        float | None,
        Option(metavar="SHARE", help="For delta: keep words found in this share of texts, 0 to 1."),
    ] = None

    def keywords(self) -> dict[str, Any]:
        options = super().keywords()
        options["n_mfw"] = n_mfw_of(options.pop("mfw"))
        return options | {
            key: options[key] and options[key].lower() for key in ("method", "variant")
        }


@dataclass(frozen=True)
class SweepOptions(ModelOptions):
    """Several values of any of these give Delta's accuracy at every combination."""

    mfw: Annotated[
        str | None,
        Option(
            metavar="N",
            help="For delta: how many most frequent words, or 'all'. 100:1000:100 or 50,200,all "
            "tries each. [default: 500]",
        ),
    ] = None
    variant: Annotated[
        str | None,
        Option(metavar="NAME", help=f"For delta, one or several: {', '.join(DELTA_VARIANTS)}."),
    ] = None
    culling: Annotated[
        str | None,
        Option(
            metavar="SHARE",
            help="For delta: keep words found in this share of texts. 0:0.8:0.2 tries each.",
        ),
    ] = None  # type: ignore[assignment]

    def keywords(self) -> dict[str, Any]:
        sizes = sizes_in(self.mfw or "")
        options = ModelOptions.keywords(replace(self, mfw=None if sizes else self.mfw))
        several = {
            "culling": self.culling is not None and shares_in(self.culling),
            "variant": self.variant and names_in(self.variant),
        }
        options |= {key: it if it[1:] else it[0] for key, it in several.items() if it}
        return options | ({"n_mfw": sizes} if sizes else {})


def _text_to_plot(name: str | None, out: FigureOptions) -> dict[str, str]:
    """For ``out.deliver``."""
    if name and not out.plot:
        raise ParameterError("--plot-text chooses what --plot FILE draws: give that too.")
    return {"text": name} if name else {}


def report(
    known: KnownTexts,
    questioned: QuestionedPaths = None,
    *,
    out: OutputOptions,
    title: Annotated[str | None, Option(metavar="TEXT", help="The page's heading.")] = None,
    background: Background = None,
    fitting: ModelOptions,
    panel: WithPanel = False,
    seed: Seed = 0,
    reading: ReadOptions,
) -> None:
    """All of it, as one HTML file to email, read offline and print.

    Verdicts, their evidence and reliability, changes of hand, the corpus's problems, a tree, a map
    and a heat map, each author's marker words, and a methods paragraph with references. Without
    QUESTIONED, it describes the corpus. -o FILE.html writes the page.
    """
    if not out.wants_everything:
        raise ParameterError("Name the file to write, as in -o report.html.")
    if (output := out.output) and output.suffix.lower() not in _EXTENSIONS:
        raise FileError(output, f"a report is saved as {', '.join(_EXTENSIONS)}. Use one of those.")
    from pocherk.api import reporting

    options = fitting.keywords()
    source, (texts, others) = reading.load_known(
        known, questioned=questioned, background=background
    )
    found = reporting.report(
        source,
        texts,
        language=language.get(),
        title=title,
        seed=seed,
        panel=panel,
        background=others,
        **options,
    )
    out.deliver(found)


def attribute(
    known: Annotated[
        Path,
        Argument(
            metavar="KNOWN", help="The candidates' texts: a folder, an index or a saved model."
        ),
    ],
    questioned: QuestionedPaths = None,
    *,
    save_model: Annotated[
        Path | None,
        Option(metavar="FILE", help="Save the fitted model, which can then be given as KNOWN."),
    ] = None,
    background: Background = None,
    fitting: ModelOptions,
    panel: WithPanel = False,
    out: FigureOptions,
    plot_text: PlotText = None,
    reading: ReadOptions,
    seed: Seed = 0,
) -> None:
    """Who wrote each of these texts, how sure is that, and why?

    The verdict is 'attributed', 'none' (of these candidates) or 'undecided'. It rests on each
    candidate's likelihood ratio against a stranger. Up to three texts are shown with their
    evidence; --json and -o FILE.xlsx give it for all.
    """
    if not questioned and (not save_model or out.wants_everything or panel):
        raise ParameterError("Name the QUESTIONED texts after KNOWN, or only --save-model FILE.")
    from pocherk.api.attribution import fitted

    figure, options = _text_to_plot(plot_text, out), fitting.keywords()
    source, (texts, others) = reading.load_known(
        known, questioned=questioned, background=background
    )
    model = fitted(source, others, **options)
    if save_model:
        model.save(save_model)
        say_written(save_model)
    if texts:
        out.deliver(model.attribute(texts, panel=panel, seed=seed), **figure)


def verify(
    known: Annotated[
        Path,
        Argument(
            metavar="KNOWN",
            help="The author's texts, with others' or alone: a folder, an index or a saved model.",
        ),
    ],
    questioned: Annotated[
        list[Path], Argument(metavar="QUESTIONED", help="The texts to verify: files or folders.")
    ],
    *,
    author: Annotated[str, Option(metavar="NAME", help="The author in question.")],
    impostors: Annotated[
        Path | None,
        Option(
            metavar="FOLDER",
            help="Texts by others, named or not, to stand instead of the other known authors.",
        ),
    ] = None,
    background: Background = None,
    fitting: FitOptions,
    seed: Seed = 0,
    out: FigureOptions,
    plot_text: PlotText = None,
    reading: ReadOptions,
) -> None:
    """Did this one author write it?

    The likelihood ratio says how many times likelier the text's style is if the author wrote it
    than if someone else did. It is measured on the known texts, at the questioned text's length,
    and one known text is enough. The General Imposters score stands beside it.
    """
    from pocherk.api import verifying

    figure = _text_to_plot(plot_text, out)
    source, (texts, others, behind) = reading.load_known(
        known, questioned=questioned, impostors=impostors, background=background
    )
    result = verifying.verify(
        source,
        texts or (),
        author,
        impostors=others,
        background=behind,
        seed=seed,
        **fitting.keywords(),
    )
    out.deliver(result, **figure)


def evaluate(
    known: KnownTexts,
    *,
    length: Annotated[
        int | None,
        Option(
            min=50,
            metavar="WORDS",
            help="Look closely at passages of this length, such as your questioned text's. "
            "[default: about 2,000]",
        ),
    ] = None,
    background: Background = None,
    fitting: SweepOptions,
    panel: WithPanel = False,
    seed: Seed = 0,
    out: FigureOptions,
    reading: ReadOptions,
) -> None:
    """How far can I trust a verdict on this corpus?

    Passages of the known texts are attributed with their whole work held out, and again with their
    author left out. That gives the accuracy, the confusion of authors, the calibration and the
    share of outsiders who get a name, by length of text. With --panel it gives the accuracy of
    several methods instead, and with --mfw 100:1000:100 that of Delta at several settings.
    """
    from pocherk.api import evaluating

    options = fitting.keywords()
    source, (others,) = reading.load_known(known, background=background)
    out.deliver(
        evaluating.evaluate(
            source, length=length, seed=seed, panel=panel, background=others, **options
        )
    )


def segment(
    paths: Annotated[
        list[Path],
        Argument(
            metavar="[KNOWN] BOOK",
            help="The candidates' texts (a folder, an index or a saved model), and the book.",
        ),
    ],
    *,
    marks: Annotated[
        str | None,
        Option(metavar="PATTERN", help="Mark where this regular expression matches: '^CHAPTER.*'."),
    ] = None,
    marks_file: Annotated[
        Path | None,
        Option(metavar="FILE", help="Mark these: on each line a heading, or a character's number."),
    ] = None,
    significance: Annotated[
        float,
        Option(metavar="SHARE", help="The share of one-hand books that may be split by chance."),
    ] = 0.05,
    background: Background = None,
    fitting: PolicyOptions,
    out: FigureOptions,
    reading: ReadOptions,
    seed: NoSeed = 0,
) -> None:
    """Where does the hand change in this book?

    Each segment goes to a candidate or to an unknown hand, and each boundary comes with an
    interval and its sentence. Without KNOWN, finds the significant changes of style in the book.
    """
    from pocherk.api.attribution import segment

    if len(paths) > 2:
        raise ParameterError(f"Give KNOWN and one BOOK, or a BOOK alone; not {len(paths)} paths.")
    if marks is not None and marks_file:
        raise ParameterError("Give --marks or --marks-file, not both.")
    # Here the parts are not cut out, but marked.
    whole = replace(reading, split=None)
    known, book, others = None, None, background
    if paths[1:]:
        known, (book, others) = whole.load_known(paths[0], book=paths[1], background=background)  # type: ignore[assignment]
    book, options = book or whole.load(paths), {**fitting.keywords(), "background": others or None}
    options |= {"marks": marks_file or marks, "split": reading.split}
    out.deliver(segment(known, book, significance=significance, **options))
