"""``pocherk.report``: every analysis of a corpus, for one HTML page."""

from dataclasses import replace
from statistics import median_low
from typing import Any

from pocherk.analyses.attribution import Verdict
from pocherk.analyses.contrast.markers import author_markers
from pocherk.analyses.evaluation import Evaluation
from pocherk.analyses.panel import Joining, NothingToJudgeError, Panel, classifiers_in, convene
from pocherk.analyses.report import (
    Missing,
    Report,
    has_russian,
    known_problems,
    likeness,
    listing,
    questioned_problems,
)
from pocherk.analyses.segmentation.result import Segmentation
from pocherk.api.arguments import WholeTexts, given
from pocherk.api.attribution import (
    Attributor,
    Known,
    fitted,
    read_known,
)
from pocherk.api.evaluating import evaluate
from pocherk.core.corpus import Corpus
from pocherk.core.errors import PocherkError, require_choice, require_count, warn
from pocherk.core.message import Message
from pocherk.core.parallel import track
from pocherk.core.settings import recorded
from pocherk.engine.decision import FEWEST_WORDS, INCOMPARABLE
from pocherk.engine.reference import MOST_CANDIDATES, word_settings
from pocherk.features.units import words_of
from pocherk.present import LANGUAGES

_LONG_TEXT = 1000


def report(
    known: Known,
    questioned: "WholeTexts | None" = None,
    *,
    language: str = "en",
    title: str | None = None,
    seed: int = 0,
    panel: Joining = False,
    background: "WholeTexts | None" = None,
    **fitting: Any,
) -> Report:
    """Verdicts with their evidence and reliability, and a description of the corpus.

    Args:
        known: Texts, an index, or an ``Attributor`` that was fitted to them.
        questioned: The texts to attribute. Without them, the report describes the corpus.
        language: Of the page: 'en' or 'ru'.
        title: The page's heading, instead of the question that it answers.
        seed: Of the intervals of reliability.
        panel: Add a section on other methods, which scikit-learn classifiers may join.
        background: Texts by people who cannot be the author, to stand for strangers.
        fitting: The options of ``Attributor``, such as ``method`` and ``closed_set``.

    >>> report("examples/known", "examples/questioned").attribution["Letter"].author
    'Gossip'
    """
    require_choice("language", language, LANGUAGES)
    require_count("seed", seed, least=0)
    joining = classifiers_in(panel, seed)
    source, (asked, others) = read_known(
        known, {"questioned": questioned, "background": background}
    )
    texts = source.known if isinstance(source, Attributor) else source
    texts, asked = _in_words(texts), asked and _in_words(asked)
    model = _model(source, others, fitting)

    if isinstance(model, Missing):
        if asked:
            warn(Message("report.no_verdicts", why=model.message))
        return replace(
            _description(texts, asked, asked, model, seed),
            panel=None if joining is None else model,
            language=language,
            title=title,
        )
    verdicts = None if asked is None else model.attribute(asked)
    judged = [it for it in verdicts or () if it.reason not in INCOMPARABLE]
    comparable = asked and asked.select(it.text for it in judged)
    unasked = Missing("no-questioned")
    return replace(
        _description(texts, asked, comparable, unasked, seed),
        attribution=verdicts or unasked,
        hands=unasked if asked is None else _hands(model, asked, judged),
        evaluation=_evaluation(model, judged, seed),
        panel=None if joining is None else _panel(model, asked, joining, seed),
        settings=model.settings | {"seed": seed},
        language=language,
        title=title,
    )


def _description(
    known: Corpus, asked: Corpus | None, drawn: Corpus | None, why: Missing, seed: int
) -> Report:
    """The parts that need no model."""
    return Report(
        listing(known),
        listing(asked) if asked else (),
        attribution=why,
        hands=why,
        evaluation=why,
        problems=known_problems(known),
        questioned_problems=questioned_problems(asked) if asked else (),
        likeness=likeness(known, drawn),
        markers=_no_candidates(known) or author_markers(known),
        settings=recorded(known.settings, seed=seed),
        has_russian=any(has_russian(it) for it in (known, asked) if it),
    )


def _in_words(corpus: Corpus) -> Corpus:
    """Every part counts words, whatever units the corpus was loaded or indexed with."""
    settings = word_settings(corpus)
    return replace(corpus, units=words_of(corpus), settings=settings, running_text=corpus.running)


def _model(
    source: Attributor | Corpus, background: Corpus | None, options: dict[str, Any]
) -> Attributor | Missing:
    if isinstance(source, Attributor):
        return fitted(source, background, **options)
    if missing := _no_candidates(source):
        Attributor(**given(**options))  # Checks them.
        return missing
    if unsigned := [entry.name for entry in source.entries if entry.author is None]:
        warn(Message("warning.unsigned", texts=unsigned))
        source = source.select(entry.name for entry in source.entries if entry.author is not None)
    return fitted(source, background, **options)


def _no_candidates(known: Corpus) -> Missing | None:
    if (authors := len(known.authors)) < 2:
        return Missing("one-author" if authors else "no-authors")
    return Missing("many-authors", MOST_CANDIDATES) if authors > MOST_CANDIDATES else None


def _evaluation(model: Attributor, judged: list[Verdict], seed: int) -> Evaluation | Missing:
    """At the length of a typical questioned text."""
    length = median_low(it.words for it in judged) if judged else None
    try:
        return evaluate(model, length=length, seed=seed)
    except PocherkError:
        return Missing("short-works", FEWEST_WORDS)


def _panel(
    model: Attributor, asked: Corpus | None, joining: dict[str, Any], seed: int
) -> Panel | Missing:
    examination = model.examine(asked) if asked else None
    try:
        return convene(model.model, examination, joining, None, seed, model.settings)
    except NothingToJudgeError:
        return Missing("no-held-out")


def _hands(
    model: Attributor, asked: Corpus, judged: list[Verdict]
) -> dict[str, Segmentation] | Missing:
    if not (long := [it.text for it in judged if it.words >= _LONG_TEXT]):
        return Missing("no-long-texts", _LONG_TEXT)
    if asked.running.originals is None:
        return Missing("no-originals")
    try:
        # Else a model of classic Delta would be fitted anew for each text.
        model = fitted(model, method="whitened", as_typed=model.as_typed)
        return {name: model.segment(asked[name]) for name in track(long, Message("working.hands"))}
    except PocherkError:
        return Missing("uncalibrated")
