"""Several panels inside one axes, placed in inches from its top left corner."""

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes

from pocherk.core.errors import ParameterError, listed
from pocherk.present.plots import frame
from pocherk.present.plots.lettering import text_width
from pocherk.present.plots.style import SMALL_SIZE


@dataclass(frozen=True)
class Sheet:
    """On the user's own axes, the whole arrangement is scaled to fit."""

    ax: Axes
    width: float
    height: float

    @classmethod
    def of(cls, ax: Axes, height: float, caption: str, width: float = frame.PAGE_WIDTH) -> "Sheet":
        frame.fit(ax, width, height)
        ax.set_axis_off()
        frame.caption(ax, caption)
        if figure := frame.own_figure(ax):
            share = height / figure.get_figheight()
            figure.set_layout_engine(None)
            ax.set_position((0, 1 - share, 1, share))
        return cls(ax, width, height)

    def panel(self, left: float, top: float, width: float, height: float) -> Axes:
        corner = left / self.width, 1 - (top + height) / self.height
        return self.ax.inset_axes((*corner, width / self.width, height / self.height))

    def heading(self, left: float, top: float, text: str, **look: object) -> None:
        place = left / self.width, 1 - top / self.height
        self.ax.text(*place, text, look, transform=self.ax.transAxes, va="top")


def room_for(labels: Sequence[str], size: float = SMALL_SIZE) -> float:
    """Inches for the widest of these beside a panel."""
    return max((text_width(label, size) for label in labels), default=0) / frame.POINTS + 0.2


def label_rows(ax: Axes, labels: Sequence[str]) -> None:
    """Row 0 at the top, and no line down the side."""
    ax.set_yticks(range(len(labels)), labels)
    ax.set_ylim(len(labels) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)


def write_beside(ax: Axes, row: float, text: str, inches: float = 0.1, **look: object) -> None:
    """To the right of a row."""
    ax.annotate(
        text,
        (1, row),
        (inches * frame.POINTS, 0),
        xycoords=ax.get_yaxis_transform(),
        textcoords="offset points",
        annotation_clip=False,
        **{"va": "center_baseline", "size": SMALL_SIZE, **look},  # type: ignore[arg-type]
    )


def chosen_text(names: Sequence[str], text: str | None) -> int:
    """The place of the text that a figure's ``text`` option names; without one, of the first."""
    if text is not None and text not in names:
        raise ParameterError(f"There is no text {text!r} to draw; there are {listed(names)}.")
    return 0 if text is None else names.index(text)
