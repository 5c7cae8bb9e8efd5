"""An evaluation in words and tables."""

from collections.abc import Sequence
from dataclasses import astuple, fields
from typing import Any

from pocherk.analyses.evaluation import (
    LONGEST_PASSAGE,
    AuthorScore,
    Estimate,
    Evaluation,
    WorkScore,
)
from pocherk.core.message import Message, Note
from pocherk.core.result import Cell, Table
from pocherk.engine.trials import FEWEST_FOR_OUTSIDERS
from pocherk.present.views import View
from pocherk.present.views.settings import scope_of

_AUTHORS_IN_MATRIX, _WEAKEST_SHOWN = 8, 8
_LENGTH_STYLES = {
    **dict.fromkeys(("words", "works"), "count"),
    "accuracy": "estimate",
    **dict.fromkeys(("macro_f1", "calibration_error"), "2"),
    **dict.fromkeys(("named_rightly", "named_wrongly"), "%"),
    "false_accept": "estimate",
}
_SHARES = ("accuracy", "recall", "precision")


def view(result: Evaluation) -> View:
    parts: View = [Message("paragraph", parts=sentences(result)), *scope_of(result.settings)]
    if any(it.accuracy for it in result.by_length):
        parts.append(_lengths(result))
    if not result.main.accuracy:
        return parts
    words, matrix = result.main.words, result.confusion
    if len(matrix.candidates) <= _AUTHORS_IN_MATRIX:
        columns: list[Note] = [_column("author"), *matrix.candidates]
        parts.append(Table(Message("evaluation.confusion", words=words), columns, matrix.rows))
    elif weak := sorted((it for it in result.authors if it.taken_for), key=lambda it: it.recall):
        parts.append(_weakest(Message("evaluation.hardest", words=words), weak))
    if lost := result.lost_works:
        title = Message("evaluation.lost", works=len(lost), words=words)
        worst = Message("evaluation.worst", shown=_WEAKEST_SHOWN) if lost[_WEAKEST_SHOWN:] else ""
        parts.append(_weakest(Message("paragraph", parts=[title, worst]), lost))
    return parts


def sentences(result: Evaluation) -> list[Message]:
    return measured(result) + unmeasured(result)


def measured(result: Evaluation) -> list[Message]:
    found = result.main
    needs = {
        "accuracy": found.accuracy,
        "calibration": found.calibration_error,
        "verdicts": found.named_rightly,
        "closed_set" if result.settings["closed_set"] else "open_set": found.false_accept,
    }
    return [_phrase(key, result) for key, figure in needs.items() if figure]


def unmeasured(result: Evaluation) -> list[Message]:
    found, settings = result.main, result.settings
    lines = [_phrase(f"gaps.{gap}", result) for gap in found.gaps]
    if result.untested and found.accuracy:
        lines.append(_phrase("untested", result))
    if (settings["length"] or 0) > found.words:
        lines.append(_phrase("capped" if found.words >= LONGEST_PASSAGE else "longest", result))
    return lines


def _phrase(key: str, result: Evaluation) -> Message:
    return Message(
        f"evaluation.{key}",
        **vars(result.main),
        candidates=result.settings["candidates"],
        aim=result.settings["false_accept"],
        untested=result.untested,
        fewest_for_outsiders=FEWEST_FOR_OUTSIDERS,
    )


def _lengths(result: Evaluation) -> Table:
    shown = result.by_length[::-1]
    kept = [it for it in _LENGTH_STYLES if any(getattr(row, it) is not None for row in shown)]
    rows = [[_cell(getattr(row, it), _LENGTH_STYLES[it]) for it in kept] for row in shown]
    styles = {at: "%" for at, it in enumerate(kept) if _LENGTH_STYLES[it] == "%"}
    return Table(Message("evaluation.lengths"), [*map(_column, kept)], rows, 2, styles)


def _cell(figure: Any, style: str) -> Cell:
    if not isinstance(figure, Estimate):
        return figure
    return Message("evaluation.estimate", estimate=figure) if style == "estimate" else figure.value


def _weakest(title: Message, scores: Sequence[AuthorScore | WorkScore]) -> Table:
    names = [field.name for field in fields(scores[0])]
    styles = {at: "%" for at, name in enumerate(names) if name in _SHARES}
    rows = [astuple(it) for it in scores[:_WEAKEST_SHOWN]]
    return Table(title, [*map(_column, names)], rows, 2, styles)


def _column(name: str) -> Message:
    return Message(f"evaluation.columns.{name}")
