"""The room that a figure takes, its caption, and its division into panels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox, offset_copy

from pocherk.core.errors import ParameterError, listed
from pocherk.present.plots.style import INK, SMALL_SIZE, text_width, wrapped

OWN_FIGURE = "pocherk"
PAGE_WIDTH = 6.5
"""Inches: the text block of a journal's page."""
POINTS = 72
_MARGIN = 6


def own_figure(ax: Axes) -> Figure | None:
    """The figure, if it was made for this plot. The user's own is never resized."""
    figure = ax.get_figure(root=True)
    return figure if figure is not None and figure.get_gid() == OWN_FIGURE else None


def fit(ax: Axes, width: float = PAGE_WIDTH, height: float = 4.2) -> None:
    """Ask for a figure of so many inches, everything included. Call it before ``caption``."""
    if figure := own_figure(ax):
        figure.set_size_inches(width, height)


def caption(ax: Axes, text: str) -> None:
    """Small print under the plot. A figure of our own grows by its height."""
    if not text:
        return
    if figure := own_figure(ax):
        width, height = figure.get_size_inches() * POINTS
        text = wrapped(text, width - 2 * _MARGIN, SMALL_SIZE)
        band = (text.count("\n") + 1) * SMALL_SIZE * 1.3 + 2 * _MARGIN
        total = height + band
        figure.set_size_inches(width / POINTS, total / POINTS)
        figure.text(_MARGIN / width, _MARGIN / total, text, size=SMALL_SIZE, color=INK, va="bottom")
        figure.set_layout_engine("constrained", rect=(0, band / total, 1, height / total))
        return
    # Narrower than the axes, which a legend may yet take room from.
    ax.annotate(
        wrapped(text, 0.75 * size_of(ax)[0], SMALL_SIZE),
        (0, 0),
        (0, -_MARGIN),
        xycoords=lambda renderer: _with_lower_axis(ax, renderer),
        textcoords="offset points",
        size=SMALL_SIZE,
        color=INK,
        va="top",
        annotation_clip=False,
    )


def settle(ax: Axes) -> tuple[float, float]:
    """Lay the figure out now, and give the axes' width and height in points.

    Call it after the titles, the legend and the caption. Our own figure then stays as it is.
    """
    figure = ax.get_figure(root=True)
    if figure is not None and (engine := figure.get_layout_engine()):
        engine.execute(figure)
        if own_figure(ax):
            figure.set_layout_engine(None)
    ax.apply_aspect()
    return size_of(ax)


def size_of(ax: Axes) -> tuple[float, float]:
    """In points."""
    scale = POINTS / ax.figure.dpi
    return ax.bbox.width * scale, ax.bbox.height * scale


def when_reshaped(ax: Axes, adjust: Callable[[], object]) -> None:
    """Call ``adjust`` before drawing, if the axes' size or limits have changed since now.

    The user may yet resize the figure, lay it out anew or zoom in.
    """
    ax.add_artist(_Watcher(ax, adjust))


class _Watcher(Artist):
    def __init__(self, ax: Axes, adjust: Callable[[], object]) -> None:
        super().__init__()
        self.set(zorder=-np.inf, in_layout=False)
        self._ax, self._adjust = ax, adjust
        self._seen = self._shape()

    def _shape(self) -> tuple[float, ...]:
        return *size_of(self._ax), *self._ax.get_xlim(), *self._ax.get_ylim()

    def draw(self, renderer: object) -> None:
        if not np.allclose(self._shape(), self._seen, rtol=1e-3, atol=0):
            self._adjust()
            self._seen = self._shape()


def _with_lower_axis(ax: Axes, renderer: object) -> Bbox:
    axis = ax.xaxis.get_tightbbox(renderer) if ax.axison else None  # type: ignore[arg-type]
    bottom = min(axis.y0, ax.bbox.y0) if axis else ax.bbox.y0
    return Bbox.from_extents(ax.bbox.x0, bottom, ax.bbox.x1, ax.bbox.y1)


@dataclass(frozen=True)
class Sheet:
    """Several panels inside one axes, placed in inches from its top left corner.

    On the user's own axes, the whole arrangement is scaled to fit.
    """

    ax: Axes
    width: float
    height: float

    @classmethod
    def of(cls, ax: Axes, height: float, small_print: str, width: float = PAGE_WIDTH) -> "Sheet":
        fit(ax, width, height)
        ax.set_axis_off()
        caption(ax, small_print)
        if figure := own_figure(ax):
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
    return max((text_width(label, size) for label in labels), default=0) / POINTS + 0.2


def label_rows(ax: Axes, labels: Sequence[str]) -> None:
    """Row 0 at the top, and no line down the side."""
    ax.set_yticks(range(len(labels)), labels)
    ax.set_ylim(len(labels) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)


def write_beside(
    ax: Axes, row: float, text: str, inches: float = 0.1, on_left: bool = False, **look: object
) -> None:
    """To the right of a row, or to its left."""
    figure = ax.get_figure(root=True)
    beside = offset_copy(ax.get_yaxis_transform(), figure, -inches if on_left else inches)
    look = {"va": "center_baseline", "size": SMALL_SIZE, **look}
    ax.text(0 if on_left else 1, row, text, look, transform=beside)


def chosen_text(names: Sequence[str], text: str | None) -> int:
    """The place of the text that a figure's ``text`` option names; without one, of the first."""
    if text is not None and text not in names:
        raise ParameterError(f"There is no text {text!r} to draw; there are {listed(names)}.")
    return 0 if text is None else names.index(text)
