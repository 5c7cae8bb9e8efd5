"""Held-out accuracy by the number of words, with a curve for each variant and culling."""

from dataclasses import astuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pocherk.analyses.sweep import Point, Sweep
from pocherk.core.message import Message, Note
from pocherk.present.plots import frame
from pocherk.present.plots.style import Palette
from pocherk.present.views.robustness import basis, curve_name
from pocherk.present.views.settings import describe, reading_of
from pocherk.present.wording import Wording

_MOST_BANDS, _MOST_CURVES, _MOST_MARKS = 3, 16, 30


def draw(sweep: Sweep, ax: Axes, say: Wording) -> None:
    curves = list(sweep.curves.values())
    names = [say.text(curve_name(it[0])) for it in curves]
    by_culling = len(sweep.settings["n_mfw"]) == 1 and len(sweep.settings["culling"]) > 1
    # With one point each, the curves would lie on one another.
    abreast = not by_culling and len(curves) == len(sweep.points) <= _MOST_CURVES
    if by_culling:
        variants = sweep.settings["variant"]
        curves = [[it for it in sweep.points if it.variant == name] for name in variants]
        names = [say.text(Message(f"caption.variants.{name}")) for name in variants]
    notes: list[Note] = [
        basis(sweep),
        say("sweep.figure.bands") if len(curves) <= _MOST_BANDS and not abreast else "",
    ]
    if by_culling or abreast:
        notes.append(say("sweep.figure.at_most", size=max(it.n_mfw for it in sweep.points)))
    best = sorted(range(len(curves)), key=lambda at: -_highest(curves[at]))[:_MOST_CURVES]
    if len(best) < len(curves):
        notes.append(say("sweep.figure.some", shown=len(best), curves=len(curves)))
    frame.fit(ax, height=3.3 + 0.08 * len(best))
    palette = Palette.of(f"{at:04}" for at in best)
    for at in sorted(best):
        x = [it.culling if by_culling else it.n_mfw for it in curves[at]]
        value, low, high = np.array([astuple(it.accuracy) for it in curves[at]]).T
        colour, marker = palette.colour(f"{at:04}"), palette.marker(f"{at:04}")
        if abreast:
            x = [at]
            ax.vlines(x, low, high, color=colour, lw=1)
        elif len(curves) <= _MOST_BANDS:
            ax.fill_between(x, low, high, color=colour, alpha=0.12, lw=2 * (len(x) == 1))
        size = 3.5 * (len(x) <= _MOST_MARKS)
        ax.plot(x, value, color=colour, marker=marker, ms=size, label=names[at], clip_on=False)
    ax.set_title(say("sweep.title"))
    ax.set_xlabel(say("sweep.figure.culling" if by_culling else "sweep.figure.size"))
    ax.set_ylabel(say("panel.figure.accuracy"))
    ax.set_ylim(max(ax.get_ylim()[0], 0), min(ax.get_ylim()[1], 1))
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(lambda share, _: say.show(round(share, 4), "%exact"))
    ax.xaxis.set_major_formatter(
        PercentFormatter(1, 0) if by_culling else lambda x, _: say.number(x)
    )
    if abreast:
        ax.set(xlim=(-0.5, len(curves) - 0.5), xticks=[], xlabel="")
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.03 if abreast else -0.17), ncols=2)
    frame.caption(ax, describe(reading_of(sweep.settings, "feature_kinds"), say, *notes))


def _highest(points: list[Point]) -> float:
    return max(it.accuracy.value for it in points)
