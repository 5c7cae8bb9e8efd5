"""The methods paragraph, which tells and cites only what this report used."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Any, NamedTuple

from pocherk.analyses.evaluation import DRAWS
from pocherk.analyses.panel import Panel
from pocherk.analyses.report import Missing, Report
from pocherk.engine.calibration import LEAST_PROBABILITY
from pocherk.engine.methods.classic import DEFAULT_MFW
from pocherk.engine.tuning import TUNING
from pocherk.measures.variants import DELTA_VARIANTS
from pocherk.present.views.settings import distance_title, kinds_of
from pocherk.present.wording import Wording

Step = tuple[str, dict[str, Any]]


class Methods(NamedTuple):
    paragraph: str
    references: list[dict[str, str]]
    settings: list[tuple[str, str]]


def methods(report: Report, say: Wording) -> Methods:
    steps = [*_reading(report), *_attribution(report, say), *_description(report)]
    steps.append(("software", dict(report.settings)))
    paragraph = " ".join(say(f"report.methods.{key}", **facts) for key, facts in steps)
    known = sorted(references().items())
    cited = [reference for citation, reference in known if citation in paragraph]
    return Methods(paragraph, cited, _settings(report, say))


def references() -> dict[str, dict[str, str]]:
    """By the citation that stands in the text."""
    return tomllib.loads((files("pocherk.present.html") / "references.toml").read_text("utf-8"))


def _reading(report: Report) -> Iterator[Step]:
    sizes = {
        "texts": len(report.known),
        "authors": len(report.authors),
        "words": sum(it.words for it in report.known),
    }
    yield "corpus" if report.authors else "unsigned_corpus", sizes
    if report.questioned:
        words = sum(it.words for it in report.questioned)
        yield "questioned", {"texts": len(report.questioned), "words": words}
    settings = dict(report.settings)
    folded = "folded_russian" if report.has_russian else "folded"
    way = "like_stylo" if settings["like_stylo"] else folded if settings["fold"] else "as_printed"
    yield way, settings
    if settings["latin"]:
        yield "latin", {}
    if settings["tokenizer"]:
        yield "tokenizer", settings
    yield "checks", {}


def _attribution(report: Report, say: Wording) -> Iterator[Step]:
    settings = dict(report.settings)
    verdicts = [] if isinstance(report.attribution, Missing) else report.attribution.results
    tested = None if isinstance(report.evaluation, Missing) else report.evaluation.main
    if not verdicts and not (tested and tested.accuracy):
        return
    if settings["method"] == "delta":
        source = DELTA_VARIANTS[settings["variant"]].citation.replace(" (", " ").rstrip(")")
        yield "delta", settings | {"title": _method(settings, say), "source": source}
        if settings["culling"]:
            yield "culling", settings
        if kinds := kinds_of(settings):
            yield "feature_kinds", {"kinds": kinds}
    elif kinds := kinds_of(settings):
        yield "whitened_on", settings | {"kinds": kinds}
    else:
        yield "whitened", settings
    if words := settings["stopwords"]:
        yield "stopwords", {"words": words, "count": len(words)}
    joined = {"lines": "lines_weight", "as_typed": "typing_weight", "background": "background"}
    yield from ((key, settings) for key, setting in joined.items() if settings.get(setting))
    if any(it.candidates[0].probability for it in verdicts) or (tested and tested.named_rightly):
        yield "calibration", {"folds": TUNING.folds}
        least = min(LEAST_PROBABILITY, 1 - settings["false_accept"])
        yield "closed_set" if settings["closed_set"] else "open_set", settings | {"least": least}
        yield "remoteness", {}
    if settings["method"] != "delta" and any(it.evidence for it in verdicts):
        yield "second_opinion", {"words": DEFAULT_MFW}
    if not isinstance(report.hands, Missing):
        yield "hands", next(iter(report.hands.values())).settings
    if tested and tested.accuracy:
        yield "evaluation", vars(tested) | {"draws": DRAWS}
    if isinstance(report.panel, Panel):
        sizes = [say.number(it.features) for it in report.panel.members if it.kind == "burrows"]
        yield "panel", {"sizes": sizes, "words": report.panel.members[-1].features}
        if names := [it.title for it in report.panel.members if it.kind == "own"]:
            yield "joined_panel", {"names": names}


def _description(report: Report) -> Iterator[Step]:
    if not isinstance(report.likeness, Missing):
        yield "likeness", report.likeness.tree.settings
    if not isinstance(report.markers, Missing):
        sizes = sorted({it.segment_size for it in report.markers.values()})
        yield (
            "markers" if len(sizes) == 1 else "markers_of_sizes",
            {"sizes": sizes, "last": sizes[-1]},
        )


def _method(settings: dict[str, Any], say: Wording) -> str:
    if settings["method"] != "delta":
        return say("report.settings.whitened")
    title = DELTA_VARIANTS[settings["variant"]].title
    return distance_title(settings | {"distance": title}, say)


def _settings(report: Report, say: Wording) -> list[tuple[str, str]]:
    settings = dict(report.settings)
    if "method" in settings:
        settings["method"] = _method(settings, say)
    styles = {
        **dict.fromkeys(("version", "method"), ""),
        **dict.fromkeys(("features", "n_mfw", "background"), "count"),
        **dict.fromkeys(("culling", "false_accept"), "%exact"),
        **dict.fromkeys(("closed_set", "as_typed", "fold", "like_stylo", "tokenizer", "seed"), ""),
    }
    return [
        (
            say(f"report.settings.{key}"),
            say("report.yes" if value else "report.no")
            if isinstance(value, bool)
            else say.show(value, style),
        )
        for key, style in styles.items()
        if (value := settings.get(key)) is not None
    ]
