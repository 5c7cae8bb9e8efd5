"""Words as bars that run right for one side and left for the other."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.patches import Patch

from pocherk.present.plots.style import COLOURS, INK, SMALL_SIZE, short_names
from pocherk.present.plots.wording import number
from pocherk.present.plots.wording import say as say_in

_LONGEST_NAME = 28


def opposed_bars(
    ax: Axes,
    words: Sequence[str],
    values: Sequence[float],
    sides: Sequence[str],
    language: str,
    hollow: Sequence[bool] = (),
    colours: Sequence[str] = COLOURS[:2],
) -> None:
    """A positive value is the first side's. Each word stands at the foot of its bar."""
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
    ax.xaxis.set_major_formatter(lambda it, _: tick_text(it, language))
    more = say_in(language, "more in {}", "чаще: {}")
    ax.legend(
        [Patch(color=colour) for colour in colours[::-1]],
        [more.format(name) for name in short_names(sides, _LONGEST_NAME)[::-1]],
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        borderaxespad=0,
        ncols=2,
    )


def tick_text(value: float, language: str) -> str:
    """With no more decimals than it needs."""
    return number(round(value, 4) + 0.0, language, len(f"{value:.4f}".rstrip("0").split(".")[1]))
