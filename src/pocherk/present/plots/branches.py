"""A tree with its root on the left and a text on each row."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.transforms import offset_copy

from pocherk.analyses.clustering.trees import Tree
from pocherk.core.arrays import Floats
from pocherk.present.plots.clustered import Shown
from pocherk.present.plots.frame import PAGE_WIDTH, POINTS, fit, settle, size_of, when_reshaped
from pocherk.present.plots.style import INK, TEXT_SIZE, names_tell, text_width

MOST_NAMED = 1000
_BEFORE_NAME = 10
_LINE_SPACING = 1.22


def make_room(ax: Axes, shown: Shown, tree_width: float = 200) -> None:
    """Up to about 90 texts fit on a page; beyond that the figure grows. Widths are in points."""
    count = len(shown.names)
    pitch = float(np.interp(count, (12, 50, 90), (15, 10.5, 7.4)))
    height = 0.6 + count * pitch / POINTS if count <= MOST_NAMED else 10
    width = tree_width + _names_width(shown, min(pitch / _LINE_SPACING, TEXT_SIZE))
    if count > MOST_NAMED or not names_tell(shown.names, shown.labels):
        rows = max(int(height * POINTS / 10.5) - 3, 4)
        shown.legend(ax, rows=rows)
        width += shown.palette.legend_width(rows)
    fit(ax, max(PAGE_WIDTH, width / POINTS), max(height, 1.8))
    ax.set_yticks([])
    ax.spines[["left", "top", "right"]].set_visible(False)


def draw_branches(
    ax: Axes, tree: Tree, heights: Sequence[float], shown: Shown
) -> tuple[Floats, float]:
    """Call it last. ``heights`` are the forks'. Gives each node's place, and the size of type."""
    order = tree.leaves_of(tree.root)
    places = np.zeros((tree.root + 1, 2))
    places[order, 1] = np.arange(len(order))
    places[tree.leaves :, 0] = heights
    labels, lines, colours = list(shown.labels), [], []
    for fork, branches in enumerate(tree.forks, tree.leaves):
        ends = places[list(branches)]
        places[fork, 1] = (ends[0, 1] + ends[-1, 1]) / 2
        shared = {labels[branch] for branch in branches}
        labels.append(shared.pop() if len(shared) == 1 else None)
        x = places[fork, 0]
        lines += [[(x, ends[0, 1]), (x, ends[-1, 1])], *([(x, end[1]), end] for end in ends)]
        colours += [
            INK if labels[node] is None else shown.palette.colour(labels[node])
            for node in (fork, *branches)
        ]
    ax.set_ylim(len(order) - 0.3, -0.7)
    size = min(settle(ax)[1] / len(order) / _LINE_SPACING, TEXT_SIZE)
    thickness = float(np.clip(size / 8, 0.3, 0.9))
    branch_lines = LineCollection(
        lines, colors=colours, linewidths=thickness, capstyle="projecting"
    )
    ax.add_collection(branch_lines, autolim=False)
    top = 1.02 * max(heights) or 1

    def leave_room_for_names() -> None:
        taken = min(_names_width(shown, size) / size_of(ax)[0], 0.8)
        ax.set_xlim(top, -top * taken / (1 - taken))

    leave_room_for_names()
    when_reshaped(ax, leave_room_for_names)
    _name_leaves(ax, places[: tree.leaves], shown, size)
    return places, size


def _name_leaves(ax: Axes, places: Floats, shown: Shown, size: float) -> None:
    figure = ax.get_figure(root=True)
    at_marker, at_name = (
        offset_copy(ax.transData, figure, x=x, units="points") for x in (4.5, _BEFORE_NAME)
    )
    if shown.palette.looks:
        shown.palette.scatter(ax, places, shown.labels, max(0.6 * size, 1.5), transform=at_marker)
    if len(places) <= MOST_NAMED:
        options: dict[str, Any] = {"va": "center_baseline", "in_layout": False, "size": size}
        for (x, y), name, ink in zip(places, shown.names, shown.inks, strict=True):
            ax.text(x, y, name, color=ink, transform=at_name, **options)


def _names_width(shown: Shown, size: float) -> float:
    named = shown.names if len(shown.names) <= MOST_NAMED else [""]
    return _BEFORE_NAME + 2 + max(text_width(name, size) for name in named)
