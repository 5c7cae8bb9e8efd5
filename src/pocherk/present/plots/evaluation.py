"""Accuracy by length, calibration, and the confusion of authors."""

from collections.abc import Callable
from dataclasses import astuple
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from pocherk.analyses.evaluation import Evaluation
from pocherk.core.errors import require_choice
from pocherk.present.plots import frame
from pocherk.present.plots.frame import Sheet, room_for
from pocherk.present.plots.style import (
    COLOURS,
    FAINT,
    GREY,
    INK,
    SMALL_SIZE,
    TEXT_SIZE,
    short_names,
    wrapped,
)
from pocherk.present.plots.verdict_wording import describe_model
from pocherk.present.plots.wording import number
from pocherk.present.plots.wording import say as say_in
from pocherk.present.wording import Wording

_MOST_AUTHORS, _LONGEST_NAME = 30, 22
_LARGEST_CELL, _LARGEST_MATRIX = 0.36, 4.8
_SIDE, _SECOND_ROW, _BESIDE_CALIBRATION = 1.9, 3.3, 3.4
# Each is shifted a little, so that the intervals do not hide each other.
_CURVES: list[tuple[str, tuple[str, str], dict[str, Any], float]] = [
    ("accuracy", ("author first", "автор первый"), {"color": COLOURS[0], "marker": "o"}, 1),
    (
        "named_rightly",
        ("named rightly", "назван верно"),
        {"color": COLOURS[2], "marker": "s"},
        0.97,
    ),
    (
        "false_accept",
        ("outsiders named", "названы чужие"),
        {"color": COLOURS[1], "marker": "^"},
        1.03,
    ),
]


def draw(result: Evaluation, ax: Axes, say: Wording, *, panel: str | None = None) -> None:
    """``panel`` draws one of 'lengths', 'calibration' and 'confusion' alone."""
    language = say.language
    if panel is not None:
        require_choice("panel", panel, _PANELS)
    caption = _caption(result, language, panel)
    rows, columns, _ = _matrix(result, language)
    margin = room_for(columns) + 0.25
    cell = min(_LARGEST_CELL, min(_LARGEST_MATRIX, frame.PAGE_WIDTH - margin - 0.1) / len(columns))
    if panel:
        side = max(cell * len(columns) + margin + 0.4, 4)
        frame.fit(ax, *((side, side) if panel == "confusion" else (4.5, 3.6)))
        _PANELS[panel](result, ax, language)
        frame.caption(ax, caption)
        return
    size = cell * len(columns), cell * len(rows)
    if size[0] + margin <= _BESIDE_CALIBRATION:
        sheet = Sheet.of(ax, _SECOND_ROW + max(_SIDE + 0.5, size[1] + margin), caption)
        places = (0.6, 0.35, 5.7, _SIDE), (0.6, _SECOND_ROW, _SIDE, _SIDE)
        matrix = 2.9 + margin, _SECOND_ROW, *(size if rows else (1, 1))
    else:
        sheet = Sheet.of(ax, _SECOND_ROW + size[1] + margin, caption)
        places = (0.6, 0.35, 3.0, _SIDE), (4.35, 0.35, _SIDE, _SIDE)
        matrix = margin, _SECOND_ROW, size[0], size[1] or 0.5
    for part, place in zip(_PANELS.values(), (*places, matrix), strict=True):
        part(result, sheet.panel(*place), language)


def _lengths(result: Evaluation, ax: Axes, language: str) -> None:
    ax.set_title(say_in(language, "By length of text", "По длине текста"))
    if not any(it.accuracy for it in result.by_length):
        _unmeasured(ax, language)
        return
    for field, labels, look, shift in _CURVES:
        found = [(it.words, *astuple(at)) for it in result.by_length if (at := getattr(it, field))]
        if found:
            words, value, low, high = np.array(found).T
            ax.vlines(words * shift, low, high, color=look["color"], lw=0.7, alpha=0.7)
            label = say_in(language, *labels)
            ax.plot(words * shift, value, markersize=3.5, label=label, clip_on=False, **look)
    if any(it.false_accept for it in result.by_length) and not result.settings["closed_set"]:
        aim = say_in(language, "aim", "цель")
        ax.axhline(result.settings["false_accept"], color=GREY, lw=0.6, ls="--", label=aim)
    lengths = [it.words for it in result.by_length]
    ax.set_xscale("log")
    ax.set_xticks(lengths, [number(words, language) for words in lengths])
    ax.minorticks_off()
    ax.set(xlabel=say_in(language, "Words", "Слов"), ylim=(0, 1))
    ax.set_xlim(lengths[0] / 1.2, lengths[-1] * 1.2)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    spacing: dict[str, Any] = {"columnspacing": 0.7, "handlelength": 1.2, "handletextpad": 0.4}
    ax.legend(loc="upper center", bbox_to_anchor=(0.45, -0.2), ncols=4, **spacing)


def _calibration(result: Evaluation, ax: Axes, language: str) -> None:
    ax.set_title(say_in(language, "Calibration", "Калибровка"))
    if result.main.calibration_error is None:
        _unmeasured(ax, language)
        return
    x, y, shares = np.array([(it.probability, it.accuracy, it.share) for it in result.main.bands]).T
    ax.plot((0, 1), (0, 1), color=FAINT, lw=0.8, zorder=1)
    ax.scatter(x, y, 6 + 160 * shares, COLOURS[0], alpha=0.8, linewidths=0, clip_on=False, zorder=3)
    error = number(result.main.calibration_error.value, language, 2)
    ax.text(
        0.98,
        0.04,
        say_in(language, f"mean gap {error}", f"расхождение {error}"),
        ha="right",
        size=SMALL_SIZE,
    )
    ticks = [0, 0.25, 0.5, 0.75, 1]
    ax.set(xlim=(0, 1), ylim=(0, 1), xticks=ticks, yticks=ticks)
    ax.set_xlabel(
        say_in(language, "First candidate's probability", "Вероятность первого кандидата")
    )
    ax.set_ylabel(say_in(language, "How often right", "Доля верных"), labelpad=1)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.yaxis.set_major_formatter(PercentFormatter(1))


def _confusion(result: Evaluation, ax: Axes, language: str) -> None:
    title = say_in(language, "Confusion, % of passages", "Матрица ошибок, %")
    ax.set_title(title)
    rows, columns, shares = _matrix(result, language)
    if not rows:
        _unmeasured(ax, language)
        return
    edges = (np.arange(size + 1) - 0.5 for size in (len(columns), len(rows)))
    # The root lets a few errors show beside a strong diagonal.
    ax.pcolormesh(*edges, np.sqrt(shares), cmap="Blues", vmin=0, vmax=1, ec="white", lw=0.5)
    for row, column in np.argwhere(shares > 0).tolist():
        share = shares[row, column]
        ax.text(
            *(column, row, "<1" if share < 0.005 else f"{100 * share:.0f}"),
            color="white" if share > 0.35 else INK,
            size=SMALL_SIZE if len(columns) < 20 else SMALL_SIZE - 1.5,
            ha="center",
            va="center",
        )
    ax.set_xticks(range(len(columns)), columns, rotation=90)
    ax.set_yticks(range(len(rows)), rows)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.set_xlabel(say_in(language, "First candidate", "Первый кандидат"))
    ax.set_ylabel(say_in(language, "Author", "Автор"))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def _matrix(result: Evaluation, language: str) -> tuple[list[str], list[str], Any]:
    """Labels and shares; of many candidates, the hardest, with a column for all the others."""
    authors, candidates = list(result.confusion.authors), list(result.confusion.candidates)
    shares = np.reshape(result.confusion.shares, (len(authors), len(candidates)))
    if len(candidates) > _MOST_AUTHORS:
        recalls = [it.recall for it in result.authors]
        hardest = np.sort(np.argsort(recalls, kind="stable")[: _MOST_AUTHORS - 1])
        authors = [authors[row] for row in hardest]
        shown = np.isin(candidates, authors)
        shares = np.column_stack([shares[hardest][:, shown], shares[hardest] @ ~shown])
        candidates = [*authors, say_in(language, "(the others)", "(остальные)")]
    return short_names(authors, _LONGEST_NAME), short_names(candidates, _LONGEST_NAME), shares


def _unmeasured(ax: Axes, language: str) -> None:
    why = say_in(
        language,
        "Too few works can be held out to measure this.",
        "Для этой оценки слишком мало произведений, которые можно отложить.",
    )
    ax.text(0, 0.95, wrapped(why, 130, TEXT_SIZE), color=GREY, va="top", transform=ax.transAxes)
    ax.set_axis_off()


def _caption(result: Evaluation, language: str, panel: str | None) -> str:
    found, seed, parts = result.main, result.settings["seed"], []
    words, passages, works = (
        number(it, language) for it in (found.words, found.passages, found.works)
    )
    if found.accuracy and panel in (None, "lengths"):
        english = f"Bars are 95% intervals over works, or over authors for outsiders (seed {seed})"
        russian = f"Отрезки: 95%-е интервалы по произведениям, для чужих по авторам (зерно {seed})"
        parts.append(say_in(language, english, russian))
    if found.accuracy and panel != "lengths":
        english = f"{passages} passages of about {words} words from {works} held-out works"
        russian = f"отрывков {passages}, слов в каждом около {words}; произведений {works}"
        which = say_in(language, "Calibration and confusion are for", "Калибровка и матрица:")
        lead = say_in(language, "On", "Всего") if panel else which
        parts.append(f"{lead} {say_in(language, english, russian)}")
    if len(result.confusion.candidates) > _MOST_AUTHORS and panel in (None, "confusion"):
        hardest = "The matrix has the hardest authors", "В матрице самые трудные авторы"
        parts.append(say_in(language, *hardest))
    return describe_model(result.settings, language, *parts)


_PANELS: dict[str, Callable[[Evaluation, Axes, str], None]] = {
    "lengths": _lengths,
    "calibration": _calibration,
    "confusion": _confusion,
}
