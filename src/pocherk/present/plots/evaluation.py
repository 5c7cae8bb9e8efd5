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
from pocherk.present.views.attribution import describe_model
from pocherk.present.wording import Wording

_MOST_AUTHORS, _LONGEST_NAME = 30, 22
_LARGEST_CELL, _LARGEST_MATRIX = 0.36, 4.8
_SIDE, _SECOND_ROW, _BESIDE_CALIBRATION = 1.9, 3.3, 3.4
# Each is shifted a little, so that the intervals do not hide each other.
_CURVES: list[tuple[str, dict[str, Any], float]] = [
    ("accuracy", {"color": COLOURS[0], "marker": "o"}, 1),
    ("named_rightly", {"color": COLOURS[2], "marker": "s"}, 0.97),
    ("false_accept", {"color": COLOURS[1], "marker": "^"}, 1.03),
]


def draw(result: Evaluation, ax: Axes, say: Wording, *, panel: str | None = None) -> None:
    """``panel`` draws one of 'lengths', 'calibration' and 'confusion' alone."""
    if panel is not None:
        require_choice("panel", panel, _PANELS)
    caption = _caption(result, say, panel)
    rows, columns, _ = _matrix(result, say)
    margin = room_for(columns) + 0.25
    cell = min(_LARGEST_CELL, min(_LARGEST_MATRIX, frame.PAGE_WIDTH - margin - 0.1) / len(columns))
    if panel:
        side = max(cell * len(columns) + margin + 0.4, 4)
        frame.fit(ax, *((side, side) if panel == "confusion" else (4.5, 3.6)))
        _PANELS[panel](result, ax, say)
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
        part(result, sheet.panel(*place), say)


def _lengths(result: Evaluation, ax: Axes, say: Wording) -> None:
    ax.set_title(say("evaluation.figure.lengths"))
    if not any(it.accuracy for it in result.by_length):
        _unmeasured(ax, say)
        return
    for field, look, shift in _CURVES:
        found = [(it.words, *astuple(at)) for it in result.by_length if (at := getattr(it, field))]
        if found:
            words, value, low, high = np.array(found).T
            ax.vlines(words * shift, low, high, color=look["color"], lw=0.7, alpha=0.7)
            label = say(f"evaluation.figure.{field}")
            ax.plot(words * shift, value, markersize=3.5, label=label, clip_on=False, **look)
    if any(it.false_accept for it in result.by_length) and not result.settings["closed_set"]:
        aim = say("evaluation.figure.aim")
        ax.axhline(result.settings["false_accept"], color=GREY, lw=0.6, ls="--", label=aim)
    lengths = [it.words for it in result.by_length]
    ax.set_xscale("log")
    ax.set_xticks(lengths, [say.number(words) for words in lengths])
    ax.minorticks_off()
    ax.set(xlabel=say("evaluation.figure.words"), ylim=(0, 1))
    ax.set_xlim(lengths[0] / 1.2, lengths[-1] * 1.2)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    spacing: dict[str, Any] = {"columnspacing": 0.7, "handlelength": 1.2, "handletextpad": 0.4}
    ax.legend(loc="upper center", bbox_to_anchor=(0.45, -0.2), ncols=4, **spacing)


def _calibration(result: Evaluation, ax: Axes, say: Wording) -> None:
    ax.set_title(say("evaluation.figure.calibration"))
    if result.main.calibration_error is None:
        _unmeasured(ax, say)
        return
    x, y, shares = np.array([(it.probability, it.accuracy, it.share) for it in result.main.bands]).T
    ax.plot((0, 1), (0, 1), color=FAINT, lw=0.8, zorder=1)
    ax.scatter(x, y, 6 + 160 * shares, COLOURS[0], alpha=0.8, linewidths=0, clip_on=False, zorder=3)
    gap = say("evaluation.figure.gap", error=result.main.calibration_error.value)
    ax.text(0.98, 0.04, gap, ha="right", size=SMALL_SIZE)
    ticks = [0, 0.25, 0.5, 0.75, 1]
    ax.set(xlim=(0, 1), ylim=(0, 1), xticks=ticks, yticks=ticks)
    ax.set_xlabel(say("evaluation.figure.probability"))
    ax.set_ylabel(say("evaluation.figure.right"), labelpad=1)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.yaxis.set_major_formatter(PercentFormatter(1))


def _confusion(result: Evaluation, ax: Axes, say: Wording) -> None:
    title = say("evaluation.figure.confusion")
    ax.set_title(title)
    rows, columns, shares = _matrix(result, say)
    if not rows:
        _unmeasured(ax, say)
        return
    edges = (np.arange(size + 1) - 0.5 for size in (len(columns), len(rows)))
    # The root lets a few errors show beside a strong diagonal.
    ax.pcolormesh(*edges, np.sqrt(shares), cmap="Blues", vmin=0, vmax=1, ec="white", lw=0.5)
    for row, column in np.argwhere(shares > 0).tolist():
        share = shares[row, column]
        ax.text(
            *(column, row, _cell(share, say)),
            color="white" if share > 0.35 else INK,
            size=SMALL_SIZE if len(columns) < 20 else SMALL_SIZE - 1.5,
            ha="center",
            va="center",
        )
    ax.set_xticks(range(len(columns)), columns, rotation=90)
    ax.set_yticks(range(len(rows)), rows)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.set_xlabel(say("evaluation.figure.first"))
    ax.set_ylabel(say("evaluation.figure.author"))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def _cell(share: float, say: Wording) -> str:
    """A cell has no room for a decimal."""
    if 0.01 <= share <= 0.99 or round(share, 9) == 1:
        return say.show(share, "%").removesuffix("%")
    return "<1" if share < 0.01 else ">99"


def _matrix(result: Evaluation, say: Wording) -> tuple[list[str], list[str], Any]:
    """Labels and shares; of many candidates, the hardest, with a column for all the others."""
    authors, candidates = list(result.confusion.authors), list(result.confusion.candidates)
    shares = np.reshape(result.confusion.shares, (len(authors), len(candidates)))
    if len(candidates) > _MOST_AUTHORS:
        recalls = [it.recall for it in result.authors]
        hardest = np.sort(np.argsort(recalls, kind="stable")[: _MOST_AUTHORS - 1])
        authors = [authors[row] for row in hardest]
        shown = np.isin(candidates, authors)
        shares = np.column_stack([shares[hardest][:, shown], shares[hardest] @ ~shown])
        candidates = [*authors, say("evaluation.figure.others")]
    return short_names(authors, _LONGEST_NAME), short_names(candidates, _LONGEST_NAME), shares


def _unmeasured(ax: Axes, say: Wording) -> None:
    why = say("evaluation.figure.unmeasured")
    ax.text(0, 0.95, wrapped(why, 130, TEXT_SIZE), color=GREY, va="top", transform=ax.transAxes)
    ax.set_axis_off()


def _caption(result: Evaluation, say: Wording, panel: str | None) -> str:
    keys = []
    if result.main.accuracy and panel in (None, "lengths"):
        keys.append("bars")
    if result.main.accuracy and panel != "lengths":
        keys.append("basis" if panel else "basis_of_two")
    if len(result.confusion.candidates) > _MOST_AUTHORS and panel in (None, "confusion"):
        keys.append("hardest")
    values = vars(result.main) | {"seed": result.settings["seed"]}
    parts = (say(f"evaluation.figure.{key}", **values) for key in keys)
    return describe_model(result.settings, say, *parts)


_PANELS: dict[str, Callable[[Evaluation, Axes, Wording], None]] = {
    "lengths": _lengths,
    "calibration": _calibration,
    "confusion": _confusion,
}
