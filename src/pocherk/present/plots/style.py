"""The look of every figure: its type, users' names as labels, and each group's colour."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_hex, to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.rcsetup import cycler
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Transform

from pocherk.core.arrays import Floats
from pocherk.core.corpus import Entry, labels_of
from pocherk.present.plots.fonts import OWN_FONT
from pocherk.present.wording import Wording

COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#4B22B0", "#E69F00", "#56B4E9", "#882255")
"""Okabe and Ito's, with wine for their yellow, which is lost on white paper, and indigo for their
black, which is the ink of what belongs to no one."""
INK, GREY, FAINT = "#222222", "#777777", "#CCCCCC"
TEXT_SIZE, SMALL_SIZE = 8.0, 7.0

LONGEST_LABEL = 48
_MEASURED_AT = 100
# Eleven shapes and eight colours cycle together, so that 88 groups all differ.
_MARKERS = "os^DvP<X>p*"
_NUMBER = re.compile(r"-?\d+([.,]\d+)?")
_LIGHTEST_INK = 0.45
_STEPS_IN_KEY, _LONGEST_KEY_LABEL = 7, 28
_CROWD, _MOST_LAYERS, _POINTS_IN_LAYER = 120, 48, 8
_STRIP_WIDTH = 5
_ROOM_FOR_NO_GROUP = "n" * 9


@cache
def style() -> dict[Any, Any]:
    """Matplotlib's settings, in force only while a figure is drawn."""
    return {
        "font.family": [OWN_FONT, "sans-serif"],
        "font.sans-serif": [OWN_FONT, "Verdana", "Arial"],
        "font.size": TEXT_SIZE,
        "text.parse_math": False,
        "text.usetex": False,
        "text.hinting": "no_hinting",
        "axes.formatter.use_mathtext": False,
        "axes.prop_cycle": cycler(color=COLOURS),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.linewidth": 0.6,
        "axes.titlesize": TEXT_SIZE + 1,
        "axes.titlelocation": "left",
        "lines.linewidth": 1.2,
        "legend.frameon": False,
        "legend.fontsize": SMALL_SIZE,
        **{f"{axis}tick.labelsize": SMALL_SIZE for axis in "xy"},
        **{f"{axis}tick.major.width": 0.6 for axis in "xy"},
        "figure.figsize": (6.5, 4.2),
        "figure.autolayout": False,
        "figure.constrained_layout.use": False,
        "figure.constrained_layout.h_pad": 0.06,
        "figure.constrained_layout.w_pad": 0.06,
        "pdf.fonttype": 42,
        "svg.fonttype": "none",
        "svg.hashsalt": "pocherk",
    }


def text_width(text: str, size: float) -> float:
    """In points, without laying the text out."""
    return sum(map(_advance, text)) * size


def on_one_line(text: str) -> str:
    """Composed, and without the control characters that would break an SVG file."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(" " if unicodedata.category(it) in ("Cc", "Cs") else it for it in composed)


def short_names(names: Sequence[str], most: int = LONGEST_LABEL) -> list[str]:
    """Long names lose their middle, unless two different ones would then look alike."""
    whole = [on_one_line(name) for name in names]
    while True:
        short = [_shortened(name, most, most // 3) for name in whole]
        if len(set(short)) == len(set(whole)):
            return short
        most += 8


def fitted(name: str, width: float, size: float, others: Sequence[str] = ()) -> str:
    """As much of a name as tells it from the others within ``width`` points; or else nothing."""
    name = on_one_line(name)
    rivals = {on_one_line(it) for it in others} - {name}
    for most in range(min(len(name), LONGEST_LABEL), min(len(name), 3) - 1, -1):
        for tail in (most // 3, *range(most - 1)):
            short = _shortened(name, most, tail)
            is_clear = all(_shortened(it, most, tail) != short for it in rivals)
            if is_clear and text_width(short, size) <= width:
                return short
    return ""


def _shortened(name: str, most: int, tail: int) -> str:
    return name if len(name) <= most else f"{name[: most - tail - 1]}…{name[len(name) - tail :]}"


def wrapped(text: str, width: float, size: float) -> str:
    """Broken into lines of at most ``width`` points."""
    lines = [""]
    for word in on_one_line(text).split(" "):
        if lines[-1] and text_width(f"{lines[-1]} {word}", size) > width:
            lines.append(word)
        else:
            lines[-1] = f"{lines[-1]} {word}".lstrip()
    return "\n".join(lines)


@cache
def _advance(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    font = FontProperties(family=[OWN_FONT], size=_MEASURED_AT)
    around, bars = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{character}|", "||")
    )
    return (around - bars) / _MEASURED_AT


@dataclass(frozen=True)
class Palette:
    looks: dict[str, tuple[str, str]]
    """Each group's colour and marker. A text of no group is a grey, hollow circle."""
    key: tuple[str | None, ...]
    """The groups that a legend names: a few steps of a scale, and none if looks repeat."""

    @classmethod
    def of(cls, labels: Iterable[str | None]) -> "Palette":
        """By sorted order, so that one set of authors looks the same in every figure.

        Many numbers, such as years, get a scale from dark to light instead.
        """
        present = set(labels)
        groups = sorted((it for it in present if it is not None), key=natural_order)
        unknown = (None,) if groups and None in present else ()
        if len(groups) > len(COLOURS) and all(map(_NUMBER.fullmatch, groups)):
            return cls._scale(groups, unknown)
        markers = _MARKERS if len(groups) > len(COLOURS) else "o"
        looks = {
            group: (COLOURS[at % len(COLOURS)], markers[at % len(markers)])
            for at, group in enumerate(groups)
        }
        return cls(looks, (*groups, *unknown) if len(set(looks.values())) == len(groups) else ())

    @classmethod
    def _scale(cls, groups: list[str], unknown: tuple[None, ...]) -> "Palette":
        value = {group: float(group.replace(",", ".")) for group in groups}
        groups = sorted(groups, key=value.__getitem__)
        values = np.array([value[group] for group in groups])
        shades = colormaps["viridis"](np.interp(values, values[[0, -1]], (0.12, 0.85)))
        steps = np.linspace(values[0], values[-1], _STEPS_IN_KEY)
        shown = dict.fromkeys(groups[np.abs(values - step).argmin()] for step in steps)
        looks = {group: (to_hex(shade), "o") for group, shade in zip(groups, shades, strict=True)}
        return cls(looks, (*shown, *unknown))

    def colour(self, label: str | None) -> str:
        return self.looks.get(label or "", (GREY, "o"))[0]

    def ink(self, label: str | None) -> str:
        """The colour, dark enough for small type."""
        if label not in self.looks:
            return INK
        rgb = np.array(to_rgb(self.colour(label)))
        lightness = rgb @ (0.3, 0.59, 0.11)
        return to_hex(tuple(rgb * _LIGHTEST_INK / max(lightness, _LIGHTEST_INK)))

    def marker(self, label: str | None) -> str:
        return self.looks.get(label or "", (GREY, "o"))[1]

    def point(self, label: str | None, size: float = 4.5) -> dict[str, Any]:
        """Keywords of ``ax.plot`` for unjoined points."""
        colour = self.colour(label) if self.looks else INK
        return {
            "linestyle": "none",
            "marker": self.marker(label),
            "markersize": size * {"*": 1.4, "D": 0.8, "s": 0.9}.get(self.marker(label), 1),
            "color": colour,
            "markerfacecolor": "white" if self.looks and label not in self.looks else colour,
            "markeredgewidth": 0.3 if label in self.looks else 0.8,
        }

    def scatter(
        self, ax: Axes, xy: Floats, labels: Sequence[str | None], size: float = 4.5, **more: Any
    ) -> None:
        """A point for each row of ``xy``.

        In a crowd the groups take turns, or the last one drawn would hide the others.
        """
        rows: dict[str | None, list[int]] = {}
        for row, label in enumerate(labels):
            rows.setdefault(label, []).append(row)
        more = {"zorder": 3, **more}
        few = rows.pop(None, []) if len(rows.get(None, ())) <= _CROWD else []
        groups = list(rows)
        each = len(labels) // _POINTS_IN_LAYER // max(len(groups), 1)
        layers = min(max(each, 1), _MOST_LAYERS) if len(labels) > _CROWD and groups[1:] else 1
        for layer in range(layers):
            for at in range(len(groups)):
                label = groups[(at + layer) % len(groups)]
                ax.plot(*xy[rows[label][layer::layers]].T, **self.point(label, size) | more)
        if few:
            ax.plot(*xy[few].T, **self.point(None, size) | more)

    def mark_rows(
        self,
        ax: Axes,
        labels: Sequence[str | None],
        pitch: float,
        size: float,
        transform: Transform,
        are_columns: bool = False,
    ) -> None:
        """Mark rows 0, 1, 2..., ``pitch`` points apart, at x = 0 of the transform.

        Where markers would cover each other, each row gets its own share of a strip instead.
        """
        turn = slice(None, None, -1 if are_columns else 1)
        outside: dict[str, Any] = {"transform": transform, "clip_on": False, "in_layout": False}
        if pitch >= size:
            places = np.array([(0.0, row)[turn] for row in range(len(labels))])
            self.scatter(ax, places, labels, size, scalex=False, scaley=False, **outside)
            return
        runs = [(it, list(run)) for it, run in groupby(range(len(labels)), labels.__getitem__)]
        strip = LineCollection(
            [[(0, run[0] - 0.5)[turn], (0, run[-1] + 0.5)[turn]] for _, run in runs],
            colors=[self.colour(label) for label, _ in runs],
            linewidths=_STRIP_WIDTH,
            capstyle="butt",
            snap=False,
            **outside,
        )
        ax.add_collection(strip, autolim=False)

    def names(self, say: Wording) -> list[str]:
        """Of the legend's lines."""
        unknown = say("caption.not_given")
        names = [unknown if it is None else say.text(it) for it in self.key]
        return short_names(names, _LONGEST_KEY_LABEL)

    def legend_width(self, rows: int = 30) -> float:
        """About how many points the legend takes."""
        names = short_names([it or _ROOM_FOR_NO_GROUP for it in self.key], _LONGEST_KEY_LABEL)
        widest = max((text_width(name, SMALL_SIZE) for name in names), default=0)
        return math.ceil(len(self.key) / rows) * (widest + 24)

    def legend(
        self, ax: Axes, say: Wording, title: str | None = None, rows: int = 30, **place: Any
    ) -> None:
        """To the right of the axes, in columns of at most ``rows``, unless ``place`` says else."""
        if not self.key:
            return
        beside = {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "borderaxespad": 0}
        spacing = {"handletextpad": 0.2, "columnspacing": 0.8, "labelspacing": 0.35}
        place = {"ncols": math.ceil(len(self.key) / rows), **spacing, **beside, **place}
        ax.legend(
            [Line2D([], [], **self.point(label)) for label in self.key],
            self.names(say),
            title=title,
            alignment="left",
            **place,
        )


def coloured(entries: Sequence[Entry], column: str | None) -> tuple[list[str | None], Palette]:
    """Each text's group in this column, and the groups' palette. None colours nothing."""
    labels = [None] * len(entries) if column is None else labels_of(entries, column)
    groups = [label or None for label in labels]
    return groups, Palette.of(groups)


def names_tell(names: Sequence[str], labels: Sequence[str | None]) -> bool:
    """Whether each name holds its group, so that a legend beside them would only repeat them."""
    pairs = zip(names, labels, strict=True)
    return all(label is None or label.casefold() in name.casefold() for name, label in pairs)


def natural_order(label: str) -> tuple[str, str]:
    """A key that puts 'Part 2' before 'part 10'."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), label.casefold()), label
