"""A dendrogram, with the heights of its merges on a scale."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from pocherk.analyses.clustering.trees import Dendrogram
from pocherk.present.plots.branches import draw_branches, make_room
from pocherk.present.plots.clustered import Shown
from pocherk.present.plots.wording import say as say_in
from pocherk.present.wording import Wording


def draw(result: Dendrogram, ax: Axes, say: Wording, *, colour_by: str | None = "author") -> None:
    language = say.language
    shown = Shown.of(result, colour_by, language)
    count, linkage, top = len(result.entries), result.settings["linkage"], result.heights.max()
    make_room(ax, shown)
    ticks = np.array(MaxNLocator(6, steps=(1, 2, 5, 10)).tick_values(0, top))
    ax.set_xticks(ticks[(ticks >= 0) & (ticks <= top)])
    ax.spines["bottom"].set_bounds(0, top)
    ax.set_xlabel(say_in(language, "Height of merge", "Высота объединения"), loc="left")
    ax.set_xlim(1.02 * top, -top)
    shown.caption(
        ax,
        say_in(
            language,
            f"Dendrogram of {count:,} texts, {linkage} linkage",
            f"Дендрограмма, метод {linkage}; текстов: {count}",
        ),
    )
    draw_branches(ax, result.tree, result.heights.tolist(), shown)
