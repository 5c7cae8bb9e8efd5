"""The candidates' scores for many texts, or one text's candidates and evidence."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from pocherk.analyses.attribution import Attribution, Verdict
from pocherk.core.message import Message, Note
from pocherk.engine.evidence import Clue, Evidence
from pocherk.present.plots import panel
from pocherk.present.plots.frame import (
    PAGE_WIDTH,
    Sheet,
    chosen_text,
    label_rows,
    room_for,
    write_beside,
)
from pocherk.present.plots.style import (
    COLOURS,
    FAINT,
    GREY,
    INK,
    TEXT_SIZE,
    Palette,
    on_one_line,
    short_names,
)
from pocherk.present.views.attribution import (
    brief,
    checks,
    copy_sentence,
    describe_model,
    feature_name,
    outcome,
    shown_evidence,
    with_kind,
)
from pocherk.present.wording import Wording

Row = TypeVar("Row")

LONGEST_NAME = 24
_ROW, _MOST_ROWS, _MOST_IN_KEY, _MOST_POINTS, _LEAST_PLOT = 0.19, 200, 20, 30, 2.5
_CLUE_ROW, _CANDIDATES, _RATE_COLUMN = 0.18, 6, 0.78
_RIGHT = 3 * _RATE_COLUMN + 0.15


def draw(result: Attribution, ax: Axes, say: Wording, *, text: str | None = None) -> None:
    """``text`` names the one text to draw with its evidence, as a result of one text is drawn.

    Otherwise a result that has a panel shows that.
    """
    palette = Palette.of(it.author for it in result[0].candidates)
    if result.panel and text is None:
        panel.draw(result.panel, ax, say)
    elif text is not None or len(result) == 1:
        verdict = result[chosen_text([it.text for it in result], text)]
        _one_text(verdict, result.settings, palette, ax, say)
    else:
        _many_texts(result, palette, ax, say)


def first_rows(rows: Sequence[Row]) -> tuple[Sequence[Row], Note]:
    """As many texts as a figure can hold, and a sentence for the caption if that is not all."""
    cut = Message("attribution.figure.cut", shown=_MOST_ROWS, texts=len(rows))
    return rows[:_MOST_ROWS], cut if len(rows) > _MOST_ROWS else ""


def _many_texts(result: Attribution, palette: Palette, ax: Axes, say: Wording) -> None:
    verdicts, cut = first_rows(result.results)
    names = short_names([it.text for it in verdicts], 30)
    outcomes = [_outcome(it, say) for it in verdicts]
    scored = {row: it for row, it in enumerate(verdicts) if it.ranking}
    # Among many candidates, only those who come first somewhere get their colour.
    firsts = {it.candidates[0].author for it in scored.values()}
    shown = [it for it in palette.looks if it in firsts or len(palette.looks) <= len(COLOURS)]
    key = replace(palette, key=tuple(shown) if len(shown) <= _MOST_IN_KEY else ())
    explanation = say("attribution.figure.points")
    left, right = room_for(names), room_for(outcomes) * 1.08
    width = max(PAGE_WIDTH, left + right + _LEAST_PLOT)
    columns = max(int((width - left) / (room_for(key.names(say)) + 0.15)), 1)
    top, height = 0.2 + 0.15 * -(-len(key.key) // columns), _ROW * len(names)
    caption = describe_model(result.settings, say, explanation, cut)
    sheet = Sheet.of(ax, top + height + 0.5, caption, width)
    panel = sheet.panel(left, top, sheet.width - left - right, height)
    points = [
        (candidate.score, row, candidate.author if candidate.author in shown else None)
        for row, verdict in scored.items()
        for candidate in verdict.candidates[:_MOST_POINTS][::-1]
    ]
    xy = np.array([point[:2] for point in points]).reshape(-1, 2)
    is_shown = np.array([point[2] is not None for point in points], bool)
    panel.plot(*xy[~is_shown].T, "o", color=FAINT, markersize=3, markeredgewidth=0)
    palette.scatter(panel, xy[is_shown], [point[2] for point in points if point[2]], 5)
    for row, (verdict, words) in enumerate(zip(verdicts, outcomes, strict=True)):
        is_named = verdict.verdict == "attributed"
        colour = GREY if verdict.verdict == "undecided" else INK
        write_beside(panel, row, words, color=colour, weight="bold" if is_named else "normal")
        # Not as ticks, which are slow by the hundred.
        write_beside(panel, row, names[row], 0.05, on_left=True, ha="right")
    across = panel.get_yaxis_transform()
    rules = [[(0, row), (1, row)] for row in range(len(names))]
    lines = LineCollection(rules, colors="#EEEEEE", linewidths=0.6, transform=across, zorder=1)
    panel.add_collection(lines, autolim=False)
    panel.set(yticks=[], ylim=(len(names) - 0.4, -0.6))
    panel.spines["left"].set_visible(False)
    _label_scores(panel, result.settings, say)
    key.legend(panel, say, loc="lower left", bbox_to_anchor=(0, 1.0), ncols=columns)


def _one_text(
    verdict: Verdict, settings: Mapping[str, Any], palette: Palette, ax: Axes, say: Wording
) -> None:
    candidates = verdict.ranking[:_CANDIDATES]
    evidence = shown_evidence(verdict)
    clues = evidence.favouring + evidence.against[::-1] if evidence else ()
    names = short_names([it.author for it in candidates], LONGEST_NAME)
    features = short_names([_feature(clue, say) for clue in clues], 32)
    left, second_top = room_for(names + features), 1.45 + _CLUE_ROW * len(names)
    height = second_top + _CLUE_ROW * len(clues) + 0.5 if clues else second_top - 0.4
    caption = describe_model(settings, say, *_explanation(verdict, settings))
    sheet = Sheet.of(ax, height if candidates else 0.4, caption)
    title = f"{short_names([verdict.text], 36)[0]} — {_outcome(verdict, say)}"
    sheet.heading(0.08, 0.1, title, size=TEXT_SIZE + 1, weight="bold")
    if not candidates:
        return
    width = sheet.width - left - _RIGHT
    panel = sheet.panel(left, 0.55, width, _CLUE_ROW * len(names))
    for row, candidate in enumerate(candidates):
        panel.plot(candidate.score, row, **palette.point(candidate.author, 5.5))
        if candidate.probability is not None:
            write_beside(panel, row, say.show(candidate.probability, "p"))
    if verdict.has_probability:
        heading = say("attribution.figure.probability")
        write_beside(panel, -1, heading, color=GREY)
    label_rows(panel, names)
    panel.grid(axis="y", color="#EEEEEE", lw=0.6)
    _label_scores(panel, settings, say)
    if evidence and clues:
        panel = sheet.panel(left, second_top, width, _CLUE_ROW * len(clues))
        _draw_clues(panel, evidence, clues, palette, say)
        label_rows(panel, features)


def _label_scores(ax: Axes, settings: Mapping[str, Any], say: Wording) -> None:
    ax.set_xlabel(say(f"attribution.figure.{settings['method']}"))
    ax.locator_params("x", nbins=5)


def _draw_clues(
    ax: Axes, evidence: Evidence, clues: tuple[Clue, ...], palette: Palette, say: Wording
) -> None:
    colours = [palette.colour(evidence.first), palette.colour(evidence.second)]
    if colours[0] == colours[1]:
        colours[1] = FAINT
    weights = [clue.weight for clue in clues]
    ax.barh(range(len(clues)), weights, 0.65, color=[colours[it < 0] for it in weights])
    ax.axvline(0, color=INK, lw=0.6)
    first, second = short_names([evidence.first, evidence.second], LONGEST_NAME)
    ax.set_xlabel(f"← {second}     {say('attribution.figure.weight')}     {first} →")
    ax.locator_params("x", nbins=5)
    heads = [say("attribution.columns.text"), *short_names([evidence.first, evidence.second], 12)]
    rates = [(clue.rate, clue.first_rate, clue.second_rate) for clue in clues]
    cells = [heads, *([say.number(rate, 2) for rate in row] for row in rates)]
    for row, texts in enumerate(cells, -1):
        for column, text in enumerate(texts, 1):
            colour = GREY if row < 0 else INK
            write_beside(ax, row, text, column * _RATE_COLUMN, ha="right", color=colour)
    unit = say("attribution.figure.rates")
    write_beside(ax, -1.8, unit, 3 * _RATE_COLUMN, ha="right", color=GREY)
    ax.set_title(say("attribution.figure.clues"))


def _outcome(verdict: Verdict, say: Wording) -> str:
    """In a few words."""
    first, probability, _ = verdict.top_two
    if first is None:
        return say.text(brief(verdict.reason))
    if verdict.verdict == "none":
        return say.text(outcome(verdict))
    name = short_names([first], LONGEST_NAME)[0]
    aside = say.text(brief(verdict.reason)) if probability is None else say.show(probability, "p")
    lead = "" if verdict.author else f"{say.text(outcome(verdict))}: "
    return f"{lead}{name} ({aside})"


def _feature(clue: Clue, say: Wording) -> str:
    name = Message("quoted", text=feature_name(clue))
    return on_one_line(say.text(with_kind(clue, name)))


def _explanation(verdict: Verdict, settings: Mapping[str, Any]) -> list[Note]:
    sizes = {"words": verdict.words, "candidates": len(verdict.candidates)}
    evidence = shown_evidence(verdict)
    return [
        Message("attribution.figure.sizes", **sizes),
        copy_sentence(verdict.copy_of),
        checks(evidence, settings) if evidence else "",
    ]
