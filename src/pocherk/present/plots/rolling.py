"""The curves of rolling Delta: one for each known text, lowest where the book is most like it."""

from collections import Counter
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from pocherk.analyses.segmentation.rolling import RollingDistances
from pocherk.core.corpus import labels_of
from pocherk.present.plots import frame
from pocherk.present.plots.style import FAINT, Palette, short_names
from pocherk.present.views.rolling import caption, named
from pocherk.present.views.settings import distance_title, unit_name
from pocherk.present.wording import Wording

_DASHES = ("-", "--", ":", "-.", (0, (6, 1, 1, 1, 1, 1)), (0, (8, 3)))
_LONGEST_NAME = 28


def draw(result: RollingDistances, ax: Axes, say: Wording, *, colour_by: str = "author") -> None:
    frame.fit(ax, height=3.4)
    labels = labels_of(result.reference, colour_by)
    groups = [label or name for label, name in zip(labels, result.names, strict=True)]
    palette, shown = Palette.of(groups), named(result)
    # A single window makes no line.
    marker = "o" if len(result.middles) == 1 else ""
    others = [at for at in range(len(groups)) if at not in shown]
    ax.plot(result.middles, result.values[:, others], color=FAINT, linewidth=0.5, marker=marker)
    lines, used = [], Counter[str]()
    for at in shown:
        colour = palette.colour(groups[at])
        look: dict[str, Any] = {"color": colour, "linestyle": _DASHES[used[colour] % len(_DASHES)]}
        lines += ax.plot(result.middles, result.values[:, at], linewidth=1.1, marker=marker, **look)
        used[colour] += 1
    names = short_names([result.names[at] for at in shown], _LONGEST_NAME)
    if others:
        lines.append(Line2D([], [], color=FAINT))
        names.append(say("hands.plot.others"))
    ax.legend(lines, names, loc="upper left", bbox_to_anchor=(1.02, 1), borderaxespad=0)
    ax.set_title(short_names([result.name])[0], loc="left")
    ax.set_xlim(0, result.middles[-1] + result.settings["window"] / 2)
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
    ax.xaxis.set_major_formatter(lambda value, _: say.number(value))
    ax.set_xlabel(say("rolling.axis", units=unit_name(result.settings["unit"])))
    ax.set_ylabel(distance_title(result.settings, say))
    frame.caption(ax, caption(result, say))
