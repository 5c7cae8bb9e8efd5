"""Zeta: segments by their share of each side's markers, or the markers themselves."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from pocherk.analyses.contrast.placing import QUESTIONED
from pocherk.analyses.contrast.significance import LEVEL
from pocherk.analyses.contrast.zeta import Contrast
from pocherk.core.errors import require_choice
from pocherk.core.result import legible
from pocherk.measures.zeta import ZETA_VARIANTS
from pocherk.present.plots import frame
from pocherk.present.plots.labels import label_points
from pocherk.present.plots.style import COLOURS, FAINT, INK, SMALL_SIZE, short_names
from pocherk.present.views.contrast import is_starred, variant_name
from pocherk.present.views.settings import describe, unit_name
from pocherk.present.wording import Wording

_LONGEST_NAME, _MOST_LABELS = 28, 60


def draw(result: Contrast, ax: Axes, say: Wording, *, kind: str = "segments") -> None:
    require_choice("kind", kind, ("segments", "words"))
    (_segments if kind == "segments" else _words)(result, ax, say)


def _segments(result: Contrast, ax: Axes, say: Wording) -> None:
    placing, names = result.placing, side_names(result.names, say, _LONGEST_NAME)
    frame.fit(ax, height=4.8)
    xy = 100 * np.array([(it.share_a, it.share_b) for it in placing.segments])
    sides = np.array([it.side for it in placing.segments])
    size = float(np.interp(len(xy), (50, 1000), (5, 2.8)))
    known = {"markersize": size, "alpha": 0.75, "markeredgewidth": 0}
    looks: list[dict[str, Any]] = [
        {"marker": "o", "color": COLOURS[0], **known},
        {"marker": "^", "color": COLOURS[1], **known, "markersize": 1.15 * size},
        {
            "marker": "D",
            "color": INK,
            "markerfacecolor": "white",
            "markersize": max(0.85 * size, 3.6),
        },
    ]
    shown = np.unique(sides).tolist()
    points: list[Line2D] = []
    for side in shown:
        points += ax.plot(*xy[sides == side].T, linestyle="none", zorder=3, **looks[side])
    if placing.tells_apart:
        ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
        middle, (dx, dy) = 100 * placing.centres.mean(axis=0), np.diff(placing.centres, axis=0)[0]
        ax.axline(middle, middle + np.array([-dy, dx]), color=FAINT, linestyle="--", linewidth=0.9)
    for axis, name in zip((ax.xaxis, ax.yaxis), names, strict=True):
        axis.set_label_text(say("zeta.figure.axis", side=name))
        axis.set_major_formatter(lambda it, _: tick_text(it, say))
    asked = short_names(list({it.text for it in placing.segments if it.side == QUESTIONED}))
    last = asked[0] if len(asked) == 1 else say("zeta.figure.questioned")
    key = [*names, last][: len(shown)]
    above: dict[str, Any] = {"loc": "lower left", "bbox_to_anchor": (0, 1), "borderaxespad": 0.2}
    ax.legend(points, key, ncols=3, handletextpad=0.1, **above)
    _caption(
        *(result, ax, say),
        say("zeta.figure.markers", a=placing.markers[0], b=placing.markers[1]),
        say(f"zeta.figure.held_out.{placing.held_out}"),
        say("zeta.figure.line") if placing.tells_apart else "",
    )
    _name_questioned(result, ax, xy)


def _name_questioned(result: Contrast, ax: Axes, xy: np.ndarray) -> None:
    """Of several texts, each is named at its mean, which thin lines join to its segments."""
    rows = defaultdict(list)
    for row, segment in enumerate(result.placing.segments):
        if segment.side == QUESTIONED:
            rows[segment.text].append(row)
    if not 1 < len(rows) <= _MOST_LABELS:
        return
    centres = np.array([xy[own].mean(axis=0) for own in rows.values()])
    for centre, own in zip(centres, rows.values(), strict=True):
        spokes = np.stack([xy[own], np.broadcast_to(centre, (len(own), 2))], axis=1)
        ax.plot(*spokes.reshape(-1, 2).T, color=INK, linewidth=0.3, alpha=0.6, zorder=2)
    label_points(ax, centres, list(rows), avoid=xy, foremost=len(rows))


def _words(result: Contrast, ax: Axes, say: Wording) -> None:
    variant = result.settings["variant"]
    markers = [*result.preferred(result.top), *reversed(result.avoided(result.top))]
    frame.fit(ax, height=1.1 + 0.145 * len(markers))
    opposed_bars(
        ax,
        [legible(it.word) + " *" * is_starred(result, it) for it in markers],
        [getattr(it, ZETA_VARIANTS[variant].column) for it in markers],
        result.names,
        say,
        hollow=[it.likely_name or it.one_work is not None for it in markers],
    )
    ax.set_xlabel(say.text(variant_name(result)))
    test = "tested" if result.significance.has_enough_works else "untested"
    _caption(result, ax, say, say(f"zeta.figure.{test}", level=LEVEL), say("zeta.figure.hollow"))


def _caption(result: Contrast, ax: Axes, say: Wording, *sentences: str) -> None:
    settings = result.settings | {"features": result.settings["n_mfw"]}
    size, units = settings["segment_size"], unit_name(settings["unit"])
    method = say("zeta.figure.method", variant=variant_name(result), size=size, units=units)
    frame.caption(ax, describe(settings, say, method, *sentences))


def side_names(sides: Iterable[str], say: Wording, most: int) -> list[str]:
    """A side that the user did not name, as the rest of a corpus, is named in their language."""
    return short_names(list(map(say.text, sides)), most)


def opposed_bars(
    ax: Axes,
    words: Sequence[str],
    values: Sequence[float],
    sides: Sequence[str],
    say: Wording,
    hollow: Sequence[bool] = (),
    colours: Sequence[str] = COLOURS[:2],
) -> None:
    """Bars that run right for the first side and left for the other, each word at its foot."""
    for row, (word, value) in enumerate(zip(short_names(words, 32), values, strict=True)):
        colour = colours[value < 0]
        fill = "white" if hollow and hollow[row] else colour
        ax.barh(row, value, 0.7, color=fill, edgecolor=colour, linewidth=0.7)
        ax.annotate(
            word,
            (0, row),
            (4 if value < 0 else -4, 0),
            textcoords="offset points",
            ha="left" if value < 0 else "right",
            va="center_baseline",
            size=SMALL_SIZE,
        )
    reach = 1.04 * max(map(abs, values), default=0) or 1
    ax.axvline(0, color=INK, linewidth=0.6)
    ax.set(xlim=(-reach, reach), ylim=(max(len(words), 1) - 0.3, -0.7), yticks=[])
    ax.spines["left"].set_visible(False)
    ax.xaxis.set_major_formatter(lambda it, _: tick_text(it, say))
    ax.legend(
        [Patch(color=colour) for colour in colours[::-1]],
        [
            say("zeta.figure.more_in", side=name)
            for name in side_names(sides, say, _LONGEST_NAME)[::-1]
        ],
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        borderaxespad=0,
        ncols=2,
    )


def tick_text(value: float, say: Wording) -> str:
    """With no more decimals than it needs."""
    return say.number(value, len(f"{value:.4f}".rstrip("0").split(".")[1])).replace("-", "\u2212")
