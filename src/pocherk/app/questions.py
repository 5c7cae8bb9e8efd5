"""The questions that the app can ask. To add one, or an option, add a row and its phrases."""

import os
import shlex
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pocherk
from pocherk.analyses.clustering.plan import METHODS
from pocherk.analyses.word_tables import UnitList
from pocherk.app.cases import INPUTS, Case
from pocherk.app.options import Option, keywords
from pocherk.app.speech import RefusedError
from pocherk.app.studies import Study
from pocherk.core.corpus import Corpus
from pocherk.core.message import Message
from pocherk.core.ranges import names_in, shares_in, sizes_in
from pocherk.core.result import Result
from pocherk.core.settings import Settings
from pocherk.features.style.scope import FEATURE_KINDS
from pocherk.features.units import recounted
from pocherk.measures.variants import DELTA_VARIANTS
from pocherk.measures.zeta import ZETA_VARIANTS

NEEDS: dict[str, Callable[[Study], object]] = {
    "text": lambda it: it.count(*INPUTS["texts"]),
    "texts": lambda it: it.count(*INPUTS["texts"]) > 1,
    "author": lambda it: it.authors(),
    "authors": lambda it: it.authors()[1:],
    "questioned": lambda it: it.count("questioned"),
}


@dataclass(frozen=True)
class Question:
    """Its phrases are under 'app.questions.NAME'."""

    name: str
    section: str
    run: Callable[..., Result]
    """Takes the case, and the options that were given as keywords."""
    command: str
    """A word in braces is one of ``INPUTS``, or the chosen 'text'; it is left out if empty."""
    needs: Sequence[str]
    options: Sequence[Option] = ()
    fits: bool = False
    """Whether it takes the background texts, and the user's two answers."""
    figures: Sequence[str] = ()
    """The values of its figure's ``kind``."""
    defaults: Callable[[Case, Mapping[str, str]], dict[str, str]] = lambda case, typed: {}
    """For empty fields, where the library's defaults would not suit these texts."""

    def lack(self, study: Study) -> Message | None:
        return next((Message(f"app.needs.{it}") for it in self.needs if not NEEDS[it](study)), None)

    def answer(self, case: Case, typed: Mapping[str, str]) -> Result:
        return self.run(case, **keywords(self.options, typed))

    def inputs(self, case: Case, typed: Mapping[str, str]) -> dict[str, Corpus]:
        """The texts that the command reads, by the word in braces."""
        names = [it for it in (*INPUTS, "text") if f"{{{it}}}" in self._template]
        found = {it: case.one(typed[it]) if it == "text" else case.given(it) for it in names}
        return {name: corpus for name, corpus in found.items() if corpus}

    def command_line(self, case: Case, typed: Mapping[str, str]) -> str:
        files = {name: f"{name}.pocherk" for name in self.inputs(case, typed)}
        words = ["pocherk"]
        flags = [it.flag for it in self.options if it.name in typed]
        for word in self._template.split():
            if word.partition("=")[0] in flags:
                continue
            if "{" not in word or word.partition("{")[2].rstrip("}") in files:
                words += word.format(**files).split("=")
        for option in self.options:
            if option.name in typed and option.kind != "text":
                words += option.arguments(typed[option.name])
        if self.fits:
            words += ["--closed-set"] * case.closed_set + _AS_TYPED[case.as_typed]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)

    @property
    def _template(self) -> str:
        return self.command + " --background={background}" * self.fits


_AS_TYPED: dict[bool | None, list[str]] = {None: [], True: ["--as-typed"], False: ["--as-edited"]}

TEXT = Option("text", "", "text", is_main=True, is_required=True)
FALSE_ACCEPT = Option("false_accept", "--false-accept", "share", "0.05")
SIGNIFICANCE = Option("significance", "--significance", "share", "0.05")
MARKS = Option("marks", "--marks", "line", "^CHAPTER.*")
STOPWORDS = Option("stopwords", "--stopwords", "words")
VARIANT = Option(
    "variant", "--variant", "choice", choices=("", *DELTA_VARIANTS), phrases="caption.variants"
)
SCOPE = (
    Option("features", "--features", "choice", choices=("", *FEATURE_KINDS), phrases="scope.kinds"),
    STOPWORDS,
)
MODEL = (FALSE_ACCEPT, Option("method", "--method", "choice", choices=("", "delta")), *SCOPE)
PANEL = Option("panel", "--panel", "flag", is_main=True)
LENGTH = Option("length", "--length", "count", "2000")
_SIZES = "100:1000:100"
_WINDOW = 5000
WINDOW = Option("window", "--window", "count", str(_WINDOW), is_main=True)
UNITS = (
    Option("lemmas", "--lemmas", "flag"),
    Option("tags", "--tags", "flag"),
    Option("ngrams", "--ngrams", "count", "1"),
    Option("chars", "--chars", "count"),
)
SIDES = (
    Option("a", "", "author", is_main=True, is_required=True),
    Option("b", "", "author", is_main=True),
)


def _words(n_mfw: str) -> tuple[Option, ...]:
    return (
        Option("n_mfw", "--mfw", "count", n_mfw),
        Option("culling", "--culling", "share", "0"),
        Option("pronouns", "--pronouns", "choice", choices=("", "ru", "en", "de", "fr")),
        *UNITS,
        STOPWORDS,
    )


def _in_units(corpus: Corpus, options: dict[str, Any]) -> Corpus:
    """Takes the options for units out of the others."""
    units = {it.name: options.pop(it.name) for it in UNITS if it.name in options}
    return recounted(corpus, Settings(**units)) if units else corpus


def _counting(analysis: Callable[..., Result]) -> Callable[..., Result]:
    return lambda case, **options: analysis(_in_units(case.texts, options), **options)


def _segment(case: Case, text: str, **options: Any) -> Result:
    own = {it: options.pop(it) for it in ("marks", "significance") if it in options}
    return case.model(**options).segment(case.one(text), **own)


def _attribute(case: Case, panel: bool = False, **options: Any) -> Result:
    return case.model(**options).attribute(case.questioned or (), panel=panel)


def _verify(case: Case, author: str, **options: Any) -> Result:
    return pocherk.verify(
        questioned=case.questioned or (), author=author, **case.fitting(**options)
    )


def _report(case: Case, title: str | None = None, panel: bool = False, **options: Any) -> Result:
    fitting = case.fitting(**options)
    return pocherk.report(questioned=case.questioned, title=title, panel=panel, **fitting)


def _evaluate(case: Case, length: int | None = None, panel: bool = False, **options: Any) -> Result:
    return pocherk.evaluate(case.model(**options), length=length, panel=panel)


def _sweep(
    case: Case, sizes: str = _SIZES, cullings: str = "0", variants: str = "burrows", **options: Any
) -> Result:
    if not (n_mfw := sizes_in(sizes)):
        raise RefusedError(Message("app.refusals.sizes", typed=sizes))
    options |= {"culling": shares_in(cullings), "variant": names_in(variants)}
    return pocherk.evaluate(case.known, n_mfw=n_mfw, background=case.background, **options)


def _zeta(case: Case, a: str, b: str | None = None, **options: Any) -> Result:
    asked = case.questioned and _in_units(case.questioned, dict(options))
    known = _in_units(case.known, options)
    return pocherk.contrast(a, b, corpus=known, questioned=asked, **options)


def _rolling(case: Case, text: str, **options: Any) -> Result:
    book = _in_units(case.one(text), dict(options))
    return pocherk.rolling(_in_units(case.known, options), book, **options)


def _windows(case: Case, typed: Mapping[str, str]) -> dict[str, str]:
    """A window must fit into every known text, and more than once into the book."""
    lengths = {it.name: it.words for it in case.rows}
    (book,) = case.one(typed["text"])
    room = min(lengths[book] // 2, *(lengths[it] for it in case.known))
    # Rounded down, with room to spare for n-grams.
    fitting = (room - 10) // 50 * 50
    window = keywords([WINDOW], typed).get("window", max(fitting, 50))
    return {} if window >= _WINDOW else {"window": str(window), "step": str(window // 5 or 1)}


def _compare(case: Case, **options: Any) -> Result:
    sides = [options.pop(it.name) for it in SIDES if it.name in options]
    return pocherk.compare(*sides, corpus=_in_units(case.known, options), **options)


_TABLE = (
    Question(
        *("attribute", "authorship", _attribute),
        "attribute {known} {questioned}",
        needs=("authors", "questioned"),
        options=(PANEL, *MODEL),
        fits=True,
    ),
    Question(
        *("verify", "authorship", _verify),
        "verify {known} {questioned}",
        needs=("author", "questioned"),
        options=[Option("author", "--author", "author", is_main=True, is_required=True), *SCOPE],
        fits=True,
    ),
    Question(
        *("segment", "authorship", _segment),
        "segment {known} {text}",
        needs=["authors"],
        options=(TEXT, MARKS, SIGNIFICANCE, FALSE_ACCEPT, *SCOPE),
        fits=True,
    ),
    Question(
        *("segment_alone", "authorship"),
        lambda case, text, **options: pocherk.segment(case.one(text), **options),
        "segment {text}",
        needs=["text"],
        options=(TEXT, MARKS, SIGNIFICANCE, *SCOPE),
    ),
    Question(
        *("evaluate", "authorship", _evaluate),
        "evaluate {known}",
        needs=["authors"],
        options=(PANEL, LENGTH, *MODEL),
        fits=True,
    ),
    Question(
        *("sweep", "authorship", _sweep),
        f"evaluate {{known}} --background={{background}} --mfw={_SIZES}",
        needs=["authors"],
        options=(
            Option("sizes", "--mfw", "line", _SIZES, is_main=True),
            Option("cullings", "--culling", "line", "0:0.8:0.2"),
            Option("variants", "--variant", "line", "burrows,cosine"),
            *(LENGTH, STOPWORDS),
        ),
    ),
    Question(
        *("report", "authorship", _report),
        "report {known} {questioned} -o report.html",
        needs=["author"],
        options=(Option("title", "--title", "line"), PANEL, *MODEL),
        fits=True,
    ),
    Question(
        *("cluster", "likeness", _counting(pocherk.cluster)),
        "cluster {texts}",
        needs=["texts"],
        options=(
            Option("method", "--method", "choice", choices=tuple(METHODS), is_main=True),
            *(Option("groups", "--groups", "count"), VARIANT, *_words("1000")),
        ),
    ),
    Question(
        *("delta", "likeness", _counting(pocherk.distances)),
        "delta {texts}",
        needs=["texts"],
        options=(VARIANT, Option("nearest", "--nearest", "count"), *_words("100")),
    ),
    Question(
        *("rolling", "likeness", _rolling),
        "rolling {known} {text}",
        needs=["author"],
        options=(
            *(TEXT, WINDOW),
            *(Option("step", "--step", "count", "1000", is_main=True), VARIANT, *_words("100")),
        ),
        defaults=_windows,
    ),
    Question(
        *("zeta", "words", _zeta),
        "zeta --corpus={known} --questioned={questioned}",
        needs=["authors"],
        options=(
            *(*SIDES, replace(VARIANT, choices=("", *ZETA_VARIANTS), phrases="zeta.variants")),
            Option("segment_size", "--segment-size", "count", "2000"),
            *(Option("top", "--top", "count", "15"), *UNITS, STOPWORDS),
        ),
        figures=("segments", "words"),
    ),
    Question(
        *("compare", "words", _compare),
        "compare --corpus={known}",
        needs=["authors"],
        options=(replace(SIDES[0], is_required=False), SIDES[1], *_words("500")),
    ),
    Question(
        *("table", "words", _counting(pocherk.word_table)),
        "table {texts}",
        needs=["text"],
        options=(Option("z_scores", "--z-scores", "flag"), *_words("100")),
    ),
    Question(
        *("words", "words"),
        lambda case, text, **options: UnitList(_in_units(case.one(text), options)),
        "words {text}",
        needs=["text"],
        options=(TEXT, *UNITS),
    ),
)
QUESTIONS = {question.name: question for question in _TABLE}
