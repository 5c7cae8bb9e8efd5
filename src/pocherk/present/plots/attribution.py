"""The candidates' scores for many texts, or one text's candidates and evidence."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

from pocherk.analyses.attribution import Attribution
from pocherk.present.plots.frame import (
    PAGE_WIDTH,
    Sheet,
    chosen_text,
    label_rows,
    room_for,
    write_beside,
)
from pocherk.present.plots.one_verdict import draw_verdict, label_scores
from pocherk.present.plots.style import COLOURS, FAINT, GREY, INK, Palette, short_names
from pocherk.present.plots.verdict_wording import OBSTACLES, describe_model, first_rows, outcome
from pocherk.present.plots.wording import say as say_in
from pocherk.present.wording import Wording

_ROW, _MOST_IN_KEY, _MOST_POINTS, _LEAST_PLOT = 0.19, 20, 30, 2.5


def draw(result: Attribution, ax: Axes, say: Wording, *, text: str | None = None) -> None:
    """``text`` names the one text to draw with its evidence, as a result of one text is drawn."""
    language = say.language
    palette = Palette.of(it.author for it in result[0].candidates)
    if text is not None or len(result) == 1:
        verdict = result[chosen_text([it.text for it in result], text)]
        draw_verdict(verdict, result.settings, palette, ax, language)
        return
    verdicts, cut = first_rows(result.results, language)
    names = short_names([it.text for it in verdicts], 30)
    outcomes = [outcome(it, language) for it in verdicts]
    scored = {row: it for row, it in enumerate(verdicts) if it.reason not in OBSTACLES}
    # Among many candidates, only those who come first somewhere get their colour.
    firsts = {it.candidates[0].author for it in scored.values()}
    shown = [it for it in palette.looks if it in firsts or len(palette.looks) <= len(COLOURS)]
    key = replace(palette, key=tuple(shown) if len(shown) <= _MOST_IN_KEY else ())
    explanation = say_in(
        language,
        "A point for each candidate; the nearest is rightmost. In brackets, the probability if "
        "one of the candidates is the author",
        "Точка соответствует кандидату; ближайший стоит правее всех. В скобках вероятность при "
        "условии, что автор среди кандидатов",
    )
    left, right = room_for(names), room_for(outcomes) * 1.08
    width = max(PAGE_WIDTH, left + right + _LEAST_PLOT)
    columns = max(int((width - left) / (room_for(key.names(say)) + 0.15)), 1)
    top, height = 0.2 + 0.15 * -(-len(key.key) // columns), _ROW * len(names)
    caption = describe_model(result.settings, language, explanation, cut)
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
    label_rows(panel, names)
    panel.grid(axis="y", color="#EEEEEE", lw=0.6)
    label_scores(panel, result.settings, language)
    key.legend(panel, say, loc="lower left", bbox_to_anchor=(0, 1.0), ncols=columns)
