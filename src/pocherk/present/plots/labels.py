"""Naming the points of a scatter plot, so that no name covers another name or a point."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.text import Annotation

from pocherk.core.arrays import Floats
from pocherk.present.plots.frame import POINTS, settle, size_of, when_reshaped
from pocherk.present.plots.style import INK, LONGEST_LABEL, SMALL_SIZE, short_names, text_width

_POINT_RADIUS = 2.8
_REACHES = np.array([4.0, 7, 11, 16, 22, 29, 37, 46, 56, 68, 82, 98])
_NEEDS_A_LINE = 6
_ANGLES = np.radians(sorted(range(0, 360, 15), key=lambda it: (it % 180 != 0, it % 90 != 0)))
_BACKING = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "boxstyle": "square,pad=0"}
_ALONG_A_LINE = np.linspace(0.15, 0.95, 9)


def label_points(
    ax: Axes,
    xy: Floats,
    names: Sequence[str],
    colours: Sequence[str] | None = None,
    size: float = SMALL_SIZE,
    avoid: Floats | None = None,
    style: str | Sequence[str] = "normal",
    foremost: int = 0,
) -> list[int]:
    """Put each name in the nearest free place, with a thin line to its point if that is far.

    Call it last, since it fixes the layout. ``avoid`` holds further points to keep
    clear of. Earlier names get the better places, and the first ``foremost`` cover points rather
    than go unsaid. Gives the rows that there was no room for.
    """
    settle(ax)
    dots = np.reshape(xy, (-1, 2))
    if avoid is not None:
        dots = np.vstack([dots, np.reshape(avoid, (-1, 2))])
    names = short_names(names, LONGEST_LABEL + 8)
    halves = np.array([(text_width(name, size) / 2 + 0.8, size * 0.58) for name in names])
    labels = [
        ax.annotate(
            *(name, dots[row], (0, 0)),
            textcoords="offset points",
            ha="center",
            va="center",
            size=size,
            style=style if isinstance(style, str) else style[row],
            color=colours[row] if colours else INK,
            bbox=_BACKING,
            zorder=4 if row < foremost else 2.5,
            in_layout=False,
        )
        for row, name in enumerate(names)
    ]
    leaders = LineCollection([], linewidths=0.35, zorder=3.05 if foremost else 2)
    ax.add_collection(leaders, autolim=False)
    left_out = _arrange(ax, dots, halves, labels, leaders, foremost)
    for row in left_out:
        labels[row].set_visible(False)
    when_reshaped(ax, lambda: _arrange(ax, dots, halves, labels, leaders, foremost))
    return left_out


def _arrange(
    ax: Axes,
    dots: Floats,
    halves: Floats,
    labels: list[Annotation],
    leaders: LineCollection,
    foremost: int,
) -> list[int]:
    """Gives the labels that stay where they were, for want of a free place."""
    scale, room = POINTS / ax.figure.dpi, size_of(ax)
    points = (ax.transData.transform(dots) - ax.bbox.p0) * scale
    taken = np.hstack([points, np.full_like(points, _POINT_RADIUS)])
    lines, inks, unplaced = np.empty((0, 2, 2)), [], []
    for row, label in enumerate(labels):
        place = _free_place(points[row], halves[row], taken, len(points), lines, room)
        if place is None and row < foremost:
            kept_clear = np.delete(taken, slice(foremost, len(points)), axis=0)
            place = _free_place(points[row], halves[row], kept_clear, foremost, lines, room)
        if place is None or not label.get_visible():
            unplaced.append(row)
            continue
        centre, end = place
        label.set_position(tuple(centre - points[row]))
        taken = np.vstack([taken, [*centre, *halves[row]]])
        if np.hypot(*(end - points[row])) > _NEEDS_A_LINE:
            lines = np.concatenate([lines, [[points[row], end]]])
            inks.append(label.get_color())
    ends = ax.transData.inverted().transform(lines.reshape(-1, 2) / scale + ax.bbox.p0)
    leaders.set(segments=list(ends.reshape(-1, 2, 2)), color=inks)
    return unplaced


def _free_place(
    point: Floats, half: Floats, taken: Floats, dots: int, lines: Floats, room: tuple[float, float]
) -> tuple[Floats, Floats] | None:
    """A label's centre, and where its line ends. ``taken`` has centres and half sizes."""
    ways = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_REACHES), 1))
    reaches = np.repeat(_REACHES, len(_ANGLES))
    ends = point + ways * reaches[:, None]
    centres = ends + np.clip(ways * (4, 1.5), -1, 1) * half
    near = (np.abs(taken[:, :2] - point) < taken[:, 2:] + 2 * half + _REACHES[-1]).all(axis=1)
    is_free = ((centres >= half) & (centres <= room - half)).all(axis=1)
    is_free &= ~_touches(centres, half, taken[near]).any(axis=1)
    if not is_free.any():
        return None
    centres, ends, reaches = centres[is_free], ends[is_free], reaches[is_free]
    own_line = point + (ends - point)[:, None] * _ALONG_A_LINE[:, None]
    crossed = _touches(own_line.reshape(-1, 2), np.zeros(2), taken[dots:][near[dots:]])
    crossings = crossed.reshape(len(ends), len(_ALONG_A_LINE), -1).any(axis=1).sum(axis=1)
    lines = lines[(np.abs(lines[:, 0] - point) < 2 * (half + _REACHES[-1])).all(axis=1)]
    others = (lines[:, :1] + np.diff(lines, axis=1) * _ALONG_A_LINE[:, None]).reshape(-1, 2)
    covered = _touches(centres, half, np.hstack([others, np.zeros_like(others)])).any(axis=1)
    # A name without a line must not sit as close to another point as to its own.
    unclear = (reaches <= _NEEDS_A_LINE) & (
        _touches(centres, half + 2.5, taken[:dots][near[:dots]]).sum(axis=1) > 1
    )
    best = np.argmin(reaches + 30 * crossings + 30 * covered + 8 * unclear)
    return centres[best], ends[best]


def _touches(centres: Floats, half: Floats, boxes: Floats) -> Floats:
    """Shape (centres, boxes)."""
    across, along = (
        np.abs(centres[:, axis, None] - boxes[:, axis]) < boxes[:, axis + 2] + half[axis]
        for axis in (0, 1)
    )
    return across & along
