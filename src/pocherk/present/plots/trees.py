"""A dendrogram or a consensus tree, with its root on the left and a text on each row."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import offset_copy

from pocherk.analyses.clustering.trees import MAJORITY, Consensus, Dendrogram, Tree
from pocherk.core.arrays import Floats
from pocherk.core.errors import PocherkError
from pocherk.core.message import Message
from pocherk.present.plots.frame import PAGE_WIDTH, POINTS, fit, settle, size_of, when_reshaped
from pocherk.present.plots.maps import Shown
from pocherk.present.plots.style import INK, TEXT_SIZE, names_tell, text_width
from pocherk.present.views.clustering import node_labels, node_places, support_percentages
from pocherk.present.wording import Wording

_MOST_NAMED = 1000
_BEFORE_NAME = 10
_LINE_SPACING = 1.22
_LEVEL_WIDTH = 17


def draw(
    result: Dendrogram | Consensus, ax: Axes, say: Wording, *, colour_by: str | None = "author"
) -> None:
    shown = Shown.of(result, colour_by, say)
    if isinstance(result, Dendrogram):
        _dendrogram(result, ax, shown)
    else:
        _consensus(result, ax, shown)


def _dendrogram(result: Dendrogram, ax: Axes, shown: Shown) -> None:
    count, linkage, top = len(result.entries), result.settings["linkage"], result.heights.max()
    _make_room(ax, shown)
    ticks = np.array(MaxNLocator(6, steps=(1, 2, 5, 10)).tick_values(0, top))
    ax.set_xticks(ticks[(ticks >= 0) & (ticks <= top)])
    ax.spines["bottom"].set_bounds(0, top)
    ax.set_xlabel(shown.say("clustering.figure.height"), loc="left")
    ax.set_xlim(1.02 * top, -top)
    shown.caption(ax, Message("clustering.figure.dendrogram", texts=count, linkage=linkage))
    _draw_branches(ax, result.tree, node_places(result), shown)


def _consensus(result: Consensus, ax: Axes, shown: Shown) -> None:
    tree, settings = result.tree, result.settings
    if tree.leaves > _MOST_NAMED:
        raise PocherkError(
            f"A consensus of {tree.leaves:,} texts leaves no room for its support values; the "
            f"limit is {_MOST_NAMED:,}. Save it as .nwk and open it in a tree viewer."
        )
    places = node_places(result)
    _make_room(ax, shown, _LEVEL_WIDTH * (places[-1, 0] + 1))
    ax.set_xticks([])
    ax.spines["bottom"].set_visible(False)
    rule = "majority" if settings["strength"] == MAJORITY else "at_least"
    least = Message(f"clustering.figure.{rule}", share=settings["strength"])
    trees = {"trees": len(settings["sizes"]), "linkage": settings["linkage"]}
    shown.caption(ax, Message("clustering.figure.consensus", least=least, **trees))
    size = _draw_branches(ax, tree, places, shown)
    above = offset_copy(ax.transData, ax.get_figure(root=True), x=-1.8, y=1.4, units="points")
    for node, percentage in support_percentages(result).items():
        x, y = places[node]
        ax.text(x, y, str(percentage), size=0.88 * size, color=INK, ha="right", transform=above)


def _make_room(ax: Axes, shown: Shown, tree_width: float = 200) -> None:
    """Up to about 90 texts fit on a page; beyond that the figure grows. Widths are in points."""
    count = len(shown.names)
    pitch = float(np.interp(count, (12, 50, 90), (15, 10.5, 7.4)))
    height = 0.6 + count * pitch / POINTS if count <= _MOST_NAMED else 10
    width = tree_width + _names_width(shown, min(pitch / _LINE_SPACING, TEXT_SIZE))
    if count > _MOST_NAMED or not names_tell(shown.names, shown.labels):
        rows = max(int(height * POINTS / 10.5) - 3, 4)
        shown.legend(ax, rows=rows)
        width += shown.palette.legend_width(rows)
    fit(ax, max(PAGE_WIDTH, width / POINTS), max(height, 1.8))
    ax.set_yticks([])
    ax.spines[["left", "top", "right"]].set_visible(False)


def _draw_branches(ax: Axes, tree: Tree, places: Floats, shown: Shown) -> float:
    """Call it last. Gives the size of type."""
    labels, lines, colours = node_labels(tree.forks, shown.labels), [], []
    for fork, branches in enumerate(tree.forks, tree.leaves):
        x, ends = places[fork, 0], places[list(branches)]
        lines += [[(x, ends[0, 1]), (x, ends[-1, 1])], *([(x, end[1]), end] for end in ends)]
        colours += [
            INK if labels[node] is None else shown.palette.colour(labels[node])
            for node in (fork, *branches)
        ]
    ax.set_ylim(tree.leaves - 0.3, -0.7)
    size = min(settle(ax)[1] / tree.leaves / _LINE_SPACING, TEXT_SIZE)
    thickness = float(np.clip(size / 8, 0.3, 0.9))
    branch_lines = LineCollection(
        lines, colors=colours, linewidths=thickness, capstyle="projecting"
    )
    ax.add_collection(branch_lines, autolim=False)
    top = 1.02 * places[:, 0].max() or 1

    def leave_room_for_names() -> None:
        taken = min(_names_width(shown, size) / size_of(ax)[0], 0.8)
        ax.set_xlim(top, -top * taken / (1 - taken))

    leave_room_for_names()
    when_reshaped(ax, leave_room_for_names)
    _name_leaves(ax, places[: tree.leaves], shown, size)
    return size


def _name_leaves(ax: Axes, places: Floats, shown: Shown, size: float) -> None:
    figure = ax.get_figure(root=True)
    at_marker, at_name = (
        offset_copy(ax.transData, figure, x=x, units="points") for x in (4.5, _BEFORE_NAME)
    )
    if shown.palette.looks:
        labels = [shown.labels[leaf] for leaf in np.argsort(places[:, 1])]
        pitch = size_of(ax)[1] / len(labels)
        shown.palette.mark_rows(ax, labels, pitch, max(0.6 * size, 1.5), at_marker)
    if len(places) <= _MOST_NAMED:
        options: dict[str, Any] = {"va": "center_baseline", "in_layout": False, "size": size}
        for (x, y), name, ink in zip(places, shown.names, shown.inks, strict=True):
            ax.text(x, y, name, color=ink, transform=at_name, **options)


def _names_width(shown: Shown, size: float) -> float:
    named = shown.names if len(shown.names) <= _MOST_NAMED else [""]
    return _BEFORE_NAME + 2 + max(text_width(name, size) for name in named)
