"""Texts as named points on a plane."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from pocherk.core.arrays import Floats
from pocherk.present.plots.clustered import Shown
from pocherk.present.plots.frame import POINTS, fit
from pocherk.present.plots.labels import label_points
from pocherk.present.plots.wording import say as say_in

MOST_NAMED = 120
"""Beyond this the names would hide the points, and the legend speaks for them."""
_CROWD = 30


def draw_points(
    ax: Axes,
    xy: Floats,
    shown: Shown,
    names: bool | None,
    *sentences: str,
    words: Sequence[str] = (),
    word_places: Floats | None = None,
) -> None:
    """Call it last. ``names`` None names the texts unless they are many."""
    count = len(xy)
    named = _to_name(shown, names)
    side = float(np.interp(len(named), (12, 40, 90, 300, 1000), (5.2, 6, 7.4, 13, 24)))
    side = max(side, 6) if count > MOST_NAMED else side
    height, size = 0.85 * side, 7 if len(named) <= _CROWD else 6
    rows = int(height * POINTS / 10.5) - 4
    fit(ax, side + shown.palette.legend_width(rows) / POINTS, height)
    marker = float(np.interp(count, (40, 300, 3000), (5, 3.8, 1.8)))
    shown.palette.scatter(ax, xy, shown.labels, marker)
    ax.margins(0.08 if named else 0.04)
    ax.set_aspect("equal", adjustable="datalim")
    shown.legend(ax, rows=rows)
    everything = xy if word_places is None else np.vstack([xy, word_places])
    texts = [*(shown.titles if len(named) > _CROWD else shown.names), *words]
    inks = [*shown.inks, *["#555555"] * len(words)]
    styles = ["normal"] * count + ["italic"] * len(words)
    chosen = [*_crowded_first(xy, named), *range(count, len(texts))]
    shown.caption(ax, *sentences)
    left_out = label_points(
        ax,
        everything[chosen],
        [texts[row] for row in chosen],
        [inks[row] for row in chosen],
        size,
        avoid=np.delete(everything, chosen, axis=0),
        style=[styles[row] for row in chosen],
    )
    if left_out:
        lost = len(left_out)
        note = say_in(
            shown.language, f"Names without room: {lost}", f"Не уместилось подписей: {lost}"
        )
        ax.text(1, 1.002, note, size=size, ha="right", va="bottom", transform=ax.transAxes)


def _to_name(shown: Shown, names: bool | None) -> list[int]:
    """Among many texts, those that the legend says nothing of are still worth naming."""
    rows = list(range(len(shown.names)))
    if names is not None:
        return rows if names else []
    if len(rows) <= MOST_NAMED:
        return rows
    unknown = [row for row in rows if shown.labels[row] is None]
    return unknown if len(unknown) <= MOST_NAMED else []


def _crowded_first(xy: Floats, rows: list[int]) -> list[int]:
    """Points in a crowd have the fewest places for a name, so they choose first."""
    reach = 0.08 * np.ptp(xy, axis=0).max()
    return sorted(rows, key=lambda row: -np.count_nonzero(np.hypot(*(xy - xy[row]).T) < reach))
