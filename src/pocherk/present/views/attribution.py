"""Verdicts in words and tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from pocherk.analyses.attribution import Attribution, Verdict, quoted
from pocherk.core.message import Message, Note
from pocherk.core.result import Table
from pocherk.engine.decision import FEWEST_OTHERS_WORDS, FEWEST_WORDS
from pocherk.engine.evidence import Clue, Evidence
from pocherk.engine.questions import Copy
from pocherk.features.style.habits import habit_of
from pocherk.features.style.patterns import PLACEHOLDERS
from pocherk.measures.variants import DELTA_VARIANTS
from pocherk.present.views import View
from pocherk.present.views.robustness import panel_view
from pocherk.present.views.settings import describe, kinds_of, reading_of, scope_of
from pocherk.present.wording import Wording

CANDIDATES_SHOWN = 5
OUTSIDER_POSSIBLE = ("weak-match", "unrivalled")
_TEXTS_IN_FULL, _SENTENCES = 3, 20
_SHARED_CLAUSES = ("nearest", "likeliest", "only_work", "among_known")
# Within this factor of 1, a ratio tells nothing.
_EVEN = 1.5
_WHOLE_COPY = 0.9


def view(result: Attribution) -> View:
    last = [*scope_of(result.settings), *hints(result)]
    panel = panel_view(result.panel) if result.panel else []
    if len(result) <= _TEXTS_IN_FULL:
        return [*(part for it in result for part in _in_full(it, result.settings)), *last, *panel]
    sentences = [sentence(it) for it in result] if len(result) <= _SENTENCES else []
    return [verdict_table(result), *sentences, *last, *panel, Message("attribution.more")]


def sentence(verdict: Verdict) -> Message:
    """The verdict and the measurement behind it."""
    values = facts(verdict)
    clauses = {name: Message(f"attribution.{name}", **values) for name in _SHARED_CLAUSES}
    ratio = verdict.likelihood_ratio or 1
    side = "even" if 1 / _EVEN < ratio < _EVEN else "for" if ratio > 1 else "against"
    clauses["ratio"] = Message(f"attribution.ratio.{side}", **values)
    more = [
        "untested" if verdict.reliability.accuracy is None else "tested"
    ] * verdict.has_probability
    if verdict.typing and verdict.likelihood_ratio:
        more.append("typing.stands" if verdict.typing.stands else "typing.falls")
        values["then"] = Message(f"attribution.outcomes.{verdict.typing.verdict}")
    parts: list[Note] = [
        Message(f"attribution.{key}", **values, **clauses)
        for key in (
            f"reasons.{verdict.reason}",
            *more,
            *["passed_over"] * bool(verdict.passed_over),
        )
    ]
    return Message("paragraph", parts=[*parts, copy_sentence(verdict.copy_of)])


def facts(verdict: Verdict) -> dict[str, Any]:
    """What a phrase on a verdict may refer to."""
    return vars(verdict) | {
        "subject": Message("attribution.subject", text=verdict.text, words=verdict.words),
        "first": verdict.candidates[0],
        "second": verdict.candidates[1],
        "candidates": len(verdict.candidates),
        "fewest_words": FEWEST_WORDS,
        "fewest_others": FEWEST_OTHERS_WORDS,
    }


def copy_sentence(copy: Copy | None) -> Note:
    if copy is None:
        return ""
    extent = "whole" if copy.share > _WHOLE_COPY else "part"
    part = Message(f"attribution.copy.{extent}", share=copy.share)
    form = "background" if not copy.text else "many" if copy.works > 1 else "one"
    form += "_held_out" * copy.held_out
    return Message(f"attribution.copy.{form}", **vars(copy), part=part, others=copy.works - 1)


def known_as(copy: Copy) -> Message:
    return Message(f"attribution.{'known_as' if copy.text else 'in_background'}", text=copy.text)


def outcome(verdict: Verdict) -> Message:
    return Message(f"attribution.outcomes.{verdict.verdict}")


def brief(reason: str) -> Message:
    return Message(f"attribution.briefs.{reason}")


def hints(result: Attribution) -> list[Message]:
    is_open = any(it.reason in OUTSIDER_POSSIBLE for it in result)
    return [Message("attribution.hint")] if is_open else []


def shown_evidence(verdict: Verdict) -> Evidence | None:
    """What parts two candidates is beside the point if the text is by neither."""
    return None if verdict.verdict == "none" else verdict.evidence


def checks(evidence: Evidence, settings: Mapping[str, Any]) -> Message:
    """Whether the ranking stands without its strongest clues, and by another method."""
    parts = []
    if clues := len(evidence.favouring):
        key = "survives" if evidence.survives else "falls"
        parts.append(Message(f"attribution.{key}", clues=clues, first=evidence.first))
    if settings["method"] != "delta":
        key = "agrees" if evidence.delta_agrees else "disagrees"
        parts.append(Message(f"attribution.{key}", author=evidence.delta_author))
    return Message("paragraph", parts=parts)


def feature_name(clue: Clue) -> Message:
    if clue.kind == "habit" and (habit := habit_of(clue.feature)):
        code, mark = habit
        is_named = code.endswith(("-after", "-before")) and mark in tuple(",.!?;:")
        name = Message(f"attribution.habits.marks.{mark}") if is_named else mark
        return Message(f"attribution.habits.{code}", mark=name)
    if clue.kind == "line":
        lines = clue.feature.split(" ")
        return Message("attribution.line_lengths", sizes=list(map(_of_line, lines)))
    parts = [
        Message(f"attribution.placeholders.{it[1:-1]}") if it in PLACEHOLDERS else it
        for it in clue.feature.split(" ")
    ]
    return Message("paragraph", parts=parts)


def _of_line(symbol: str) -> Message:
    if symbol[0].isdigit():
        return Message(f"attribution.line.{symbol[-1]}", size=int(symbol[:-1]))
    return Message(f"attribution.line.{symbol if symbol in '¶↵' else 'mark'}", mark=symbol)


def kind_of(clue: Clue) -> Message | None:
    """Letters could be taken for a word, and a clause's length for a number in the text."""
    is_plain = clue.kind not in ("letters", "clause", "spelling", "line")
    return None if is_plain else Message(f"attribution.kinds.{clue.kind}")


def with_kind(clue: Clue, name: Note) -> Note:
    kind = kind_of(clue)
    return Message("attribution.of_kind", feature=name, kind=kind) if kind else name


def describe_model(settings: Mapping[str, Any], say: Wording, *first: Note) -> str:
    """A caption: the figure's own sentences, then the method."""
    if settings["method"] == "delta":
        title = DELTA_VARIANTS[settings["variant"]].title
        return describe({**settings, "distance": title, "features": settings["n_mfw"]}, say, *first)
    kinds = kinds_of(settings)
    key = "scope.whitened" if kinds else "attribution.whitened"
    method = Message(key, features=settings["features"], kinds=kinds)
    return describe(reading_of(settings), say, *first, method)


def verdict_table(result: Attribution) -> Table:
    columns = _columns(
        "text", "words", "verdict", "first", "probability", "second", "ratio", "note"
    )
    rows = [
        (it.text, it.words, outcome(it), *it.top_two, it.likelihood_ratio, _remarks(it))
        for it in result
    ]
    return Table(
        Message("attribution.verdicts", texts=len(result)),
        columns,
        rows,
        styles={4: "p", 6: "odds"},
    )


def _remarks(verdict: Verdict) -> Message:
    if not verdict.copy_of:
        return brief(verdict.reason)
    return Message("paragraph", parts=[brief(verdict.reason), known_as(verdict.copy_of)])


def _in_full(verdict: Verdict, settings: Mapping[str, Any]) -> View:
    parts: View = [sentence(verdict)]
    shown = verdict.ranking[:CANDIDATES_SHOWN]
    if verdict.has_probability:
        rows = [(it.author, it.probability, it.score, it.likelihood_ratio) for it in shown]
        columns = _columns("author", "probability", "score", "ratio")
        parts.append(
            Table(Message("attribution.candidates_if"), columns, rows, styles={1: "p", 3: "odds"})
        )
    elif shown:
        scores = [(it.author, it.score) for it in shown]
        parts.append(Table(Message("attribution.candidates"), _columns("author", "score"), scores))
    if evidence := shown_evidence(verdict):
        sides = (evidence.first, evidence.favouring), (evidence.second, evidence.against)
        parts += [_clue_table(author, clues, evidence) for author, clues in sides if clues]
        parts.append(checks(evidence, settings))
    return parts


def _clue_table(author: str, clues: Sequence[Clue], evidence: Evidence) -> Table:
    rows = [
        (with_kind(it, feature_name(it)), it.rate, it.first_rate, it.second_rate, quoted(it))
        for it in clues
    ]
    feature, text, quotation = _columns("feature", "text", "quotation")
    columns = feature, text, evidence.first, evidence.second, quotation
    return Table(Message("attribution.clues", author=author), columns, rows, digits=2)


def _columns(*names: str) -> list[Message]:
    return [Message(f"attribution.columns.{name}") for name in names]
