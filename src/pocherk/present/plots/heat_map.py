"""A table of distances as shades: the darker, the nearer."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy

from pocherk.analyses.clustering.trees import link, tree_of
from pocherk.analyses.distances import Distances
from pocherk.core.arrays import Floats
from pocherk.core.errors import ParameterError, require_choice
from pocherk.present.plots.frame import POINTS, caption, fit, own_figure, settle, size_of
from pocherk.present.plots.style import (
    SMALL_SIZE,
    Palette,
    coloured,
    names_tell,
    natural_order,
    short_names,
    text_width,
)
from pocherk.present.views.settings import describe, distance_title
from pocherk.present.wording import Wording

MOST_DRAWN = 2000
_NAMED_BESIDE_GROUPS, _NAMED_ALONE, _LONGEST_NAME = 120, 400, 36
_PAGE, _SMALLEST_TYPE = 400, 4.5
_LINE_SPACING, _BESIDE_NAME = 1.2, 9
_CELL_WITH_NUMBER, _BAR = 20, 62
_KEY_ROWS = 36


class _Side(NamedTuple):
    """The rows, or the columns, in the order drawn."""

    positions: list[int]
    labels: list[str | None]
    ticks: list[tuple[float, str, str | None]]
    """The place, text and group of each name: the texts', or for many texts the groups'."""


def draw(
    result: Distances,
    ax: Axes,
    say: Wording,
    *,
    colour_by: str | None = "author",
    order: str = "colour",
    names: bool | None = None,
) -> None:
    """``order`` is 'colour' (then name), 'tree' (as in a ward.D dendrogram) or 'given'."""
    require_choice("order", order, ("colour", "tree", "given"))
    entries, split = (*result.rows, *result.columns), len(result.rows)
    labels, palette = coloured(entries, colour_by)
    texts = short_names([entry.name for entry in entries], _LONGEST_NAME)
    rows = columns = _side(result, order, labels[:split], texts[:split], names)
    if result.rows is not result.columns:
        columns = _side(result, order, labels[split:], texts[split:], names)
    ticks = [*rows.ticks, *columns.ticks]
    is_told = names_tell([it[1] for it in ticks], [it[2] for it in ticks])
    has_legend = not (rows.ticks and columns.ticks and is_told)
    width, height = _make_room(ax, rows, columns, has_legend * palette.legend_width(_KEY_ROWS))

    values = _averaged(result, rows.positions, columns.positions)
    shades = colormaps["YlGnBu_r"].with_extremes(bad="#E6E6E6")
    extent = (-0.5, len(columns.labels) - 0.5, len(rows.labels) - 0.5, -0.5)
    image = ax.imshow(values, shades, aspect="auto", interpolation="none", extent=extent)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0, pad=_BESIDE_NAME if palette.looks else 3)
    for axis, side, room in ((ax.yaxis, rows, height), (ax.xaxis, columns, width)):
        places, shown = [it[0] for it in side.ticks], [it[1] for it in side.ticks]
        size = _type_size(side, room)
        axis.set_ticks(places, shown, size=size, rotation=90 * (axis is ax.xaxis))
        for text, (*_, label) in zip(axis.get_ticklabels(), side.ticks, strict=True):
            text.set_color(palette.ink(label))
    tall = min(110 / height, 1)
    bar = ax.inset_axes((1 + 8 / width, 1 - tall, 8 / width, tall))
    ax.figure.colorbar(image, bar, label=distance_title(result.settings, say))
    if has_legend:
        title = None if colour_by == "author" else colour_by
        palette.legend(ax, say, title, _KEY_ROWS, bbox_to_anchor=(1 + _BAR / width, 1))
    caption(ax, describe(result.settings, say, say("distances.darker")))
    width, height = settle(ax)
    if palette.looks:
        _mark_sides(ax, [rows.labels, columns.labels], palette)
    if width / len(columns.labels) >= _CELL_WITH_NUMBER and height / len(rows.labels) >= 10:
        _write_numbers(ax, values, say)


def _side(
    result: Distances, order: str, labels: list[str | None], texts: list[str], names: bool | None
) -> _Side:
    positions = _ordered(result, order, labels, texts)
    labels, count = [labels[at] for at in positions], len(positions)
    if names is None:
        names = count <= (_NAMED_BESIDE_GROUPS if any(labels) else _NAMED_ALONE)
    if names:
        return _Side(
            positions, labels, [(at, texts[it], labels[at]) for at, it in enumerate(positions)]
        )
    runs = [(label, list(run)) for label, run in groupby(range(count), labels.__getitem__)]
    ticks = [(np.mean(run).item(), short_names([it])[0], it) for it, run in runs if it]
    side = _Side(positions, labels, [*ticks])
    return side if _type_size(side, _PAGE) >= _SMALLEST_TYPE else _Side(positions, labels, [])


def _type_size(side: _Side, room: float) -> float:
    closest = np.diff([it[0] for it in side.ticks]).min(initial=len(side.labels))
    return min(closest * room / len(side.labels) / _LINE_SPACING, SMALL_SIZE)


def _ordered(
    result: Distances, order: str, labels: Sequence[str | None], names: Sequence[str]
) -> list[int]:
    if order == "given":
        return list(range(len(names)))
    if order == "colour":
        keys = [(it is None, natural_order(it or "")) for it in labels]
        return sorted(range(len(names)), key=lambda at: (keys[at], natural_order(names[at])))
    if result.rows is not result.columns:
        raise ParameterError("order='tree' needs the distances between all the texts.")
    tree = tree_of(link(result.values, "ward.D"))
    return tree.leaves_of(tree.root)


def _averaged(result: Distances, rows: list[int], columns: list[int]) -> Floats:
    """The cells to draw: the distances, or for more texts than pixels the means of blocks."""
    down, across = (
        np.arange(0, len(side), -(-len(side) // MOST_DRAWN)) for side in (rows, columns)
    )
    stripes = [result.values[part].mean(axis=0)[columns] for part in np.split(rows, down[1:])]
    values = np.add.reduceat(stripes, across, axis=1) / np.diff([*across, len(columns)])
    if result.rows is result.columns:
        np.fill_diagonal(values, np.nan)  # Its zeros would take up most of the scale.
    return values


def _make_room(ax: Axes, rows: _Side, columns: _Side, legend: float) -> tuple[float, float]:
    """The width and height that the cells will have, in points."""
    if not own_figure(ax):
        # Names and the scale may yet take a part of the user's axes.
        width, height = size_of(ax)
        return 0.7 * width, 0.7 * height
    cell = np.interp(max(len(rows.labels), len(columns.labels)), (6, 14, 40, 90), (30, 21, 9, 6))
    height, width = (
        max(len(side.ticks) * cell, min(12 * len(side.ticks), 240), 90)
        if len(side.ticks) == len(side.labels)
        else _PAGE
        for side in (rows, columns)
    )
    left, below = (
        max((text_width(it[1], size) for it in side.ticks), default=0) + 2 * _BESIDE_NAME
        for side, size in ((rows, _type_size(rows, height)), (columns, _type_size(columns, width)))
    )
    fit(ax, (left + width + _BAR + legend) / POINTS, (height + below) / POINTS)
    return width, height


def _mark_sides(ax: Axes, sides: list[list[str | None]], palette: Palette) -> None:
    figure = ax.get_figure(root=True)
    width, height = size_of(ax)
    for labels, room, is_left in zip(sides, (height, width), (True, False), strict=True):
        edge = ax.get_yaxis_transform() if is_left else ax.get_xaxis_transform()
        beside = offset_copy(edge, figure, -4.5 * is_left, -4.5 * (not is_left), units="points")
        size = float(np.clip(0.55 * room / len(labels), 1.5, 4.5))
        palette.mark_rows(ax, labels, room / len(labels), size, beside, are_columns=not is_left)


def _write_numbers(ax: Axes, values: Floats, say: Wording) -> None:
    low, high = np.nanmin(values), np.nanmax(values)
    digits = int(np.clip(2 - np.floor(np.log10(high or 1) + 0.5), 0, 3))
    for (row, column), value in np.ndenumerate(values):
        if not np.isnan(value):
            ink = "white" if value < low + 0.42 * (high - low) else "black"
            text = say.number(value, digits)
            ax.text(column, row, text, size=6, color=ink, ha="center", va="center_baseline")
