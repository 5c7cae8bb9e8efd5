"""Compared sides: chi-square, Mendenhall curves and function words, a panel each."""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from pocherk.analyses.contrast.comparison import Comparison
from pocherk.core.errors import PocherkError, require_choice
from pocherk.core.result import legible
from pocherk.present.plots.frame import PAGE_WIDTH, Sheet, label_rows, room_for
from pocherk.present.plots.style import (
    COLOURS,
    FAINT,
    GREY,
    SMALL_SIZE,
    TEXT_SIZE,
    Palette,
)
from pocherk.present.plots.zeta import opposed_bars, side_names, tick_text
from pocherk.present.views.settings import describe, unit_name
from pocherk.present.wording import Wording
from pocherk.reading.parts_of_speech import FUNCTION_UD_POS

_ROW, _HEADING, _LOWER_AXIS = 0.135, 0.32, 0.5
_MOST_NAMED, _MOST_NUMBERED, _MOST_IN_KEY, _KEY_ROWS = 90, 10, 45, 15
_LONGEST_NAME, _SHOWN_SHARE = 24, 0.001


class _Panel(NamedTuple):
    title: str
    height: float
    draw: Callable[[Sheet, float], None]
    """Takes the panel's top, in inches."""
    sentence: str = ""


def draw(result: Comparison, ax: Axes, say: Wording, *, kind: str = "all") -> None:
    makers = {
        "chi-square": _terms if len(result.sides) == 2 else _matrix,
        "lengths": _curves,
        "function-words": _profiles,
    }
    require_choice("kind", kind, ("all", *makers))
    if not result.function_words:
        if kind == "function-words":
            raise PocherkError(str(result.notes[0]))
        del makers["function-words"]
    panels = [make(result, say) for name, make in makers.items() if kind in ("all", name)]
    settings = result.settings | ({} if kind in ("all", "chi-square") else {"features": None})
    caption = describe(settings, say, *(panel.sentence for panel in panels))
    sheet = Sheet.of(ax, sum(_HEADING + panel.height for panel in panels) + 0.05, caption)
    top = 0.05
    for panel in panels:
        sheet.heading(0.08, top + 0.03, panel.title, size=TEXT_SIZE + 1)
        panel.draw(sheet, top + _HEADING)
        top += _HEADING + panel.height


def _palette(result: Comparison) -> Palette:
    return Palette.of(result.curves)


def _terms(result: Comparison, say: Wording) -> _Panel:
    pair = result.pairs[0]
    terms = pair.words[: result.top]
    height = _ROW * len(terms) + 0.1

    def paint(sheet: Sheet, top: float) -> None:
        ax = sheet.panel(0.55, top + 0.12, PAGE_WIDTH - 1.1, height)
        values = [it.chi_square * (1 if it.per_1000_a >= it.per_1000_b else -1) for it in terms]
        colours = [_palette(result).colour(name) for name in (pair.a, pair.b)]
        opposed_bars(ax, [legible(it.word) for it in terms], values, pair[:2], say, colours=colours)
        ax.xaxis.set_major_formatter(lambda it, _: tick_text(abs(it), say))
        ax.set_xlabel(say("compare.figure.part"))

    title = say("compare.figure.chi_square", value=pair.chi_square)
    sizes = say("compare.figure.sizes", a=result.sides[0].size, b=result.sides[1].size)
    return _Panel(title, height + 0.12 + _LOWER_AXIS, paint, sizes)


def _matrix(result: Comparison, say: Wording) -> _Panel:
    count = len(result.sides)
    names = side_names(result.curves, say, _LONGEST_NAME) if count <= _MOST_NAMED else []
    values = np.full((count, count), np.nan)
    for (a, b), pair in zip(combinations(range(count), 2), result.pairs, strict=True):
        values[a, b] = values[b, a] = pair.chi_square_equal
    room = room_for(names)
    width = min(0.55 * count, PAGE_WIDTH - room - 1.0)
    height = min(max(_ROW * count, min(0.26 * count, 2.6)), width)
    size, turn = min(SMALL_SIZE, 64 * height / count), 45 if count <= _MOST_NUMBERED else 90
    room = room_for(names, size)

    def paint(sheet: Sheet, top: float) -> None:
        left = max(room, (PAGE_WIDTH - width) / 2 - 0.2)
        ax = sheet.panel(left, top, width, height)
        cells = ax.pcolormesh(*[np.arange(count)] * 2, values, cmap="viridis")
        ax.set_ylim(count - 0.5, -0.5)
        ax.set_xticks(
            range(len(names)), names, rotation=turn, va="center", ha="right", rotation_mode="anchor"
        )
        ax.set_yticks(range(len(names)), names)
        ax.tick_params(length=0, labelsize=size, pad=5)
        ax.spines[:].set_visible(False)
        if count > _MOST_NUMBERED:
            key = sheet.panel(left + width + 0.12, top, 0.1, min(height, 1.6))
            ax.figure.colorbar(cells, key).outline.set_visible(False)
            key.yaxis.set_major_formatter(lambda it, _: tick_text(it, say))
            return
        for a, b in np.argwhere(np.isfinite(values)):
            is_dark = values[a, b] <= 0.4 * np.nanmin(values) + 0.6 * np.nanmax(values)
            colour = "white" if is_dark else "black"
            text = say.number(values[a, b])
            ax.text(b, a, text, ha="center", va="center_baseline", size=size, color=colour)

    drawn, seed, unit = (result.settings[name] for name in ("equal_size", "seed", "unit"))
    sentence = say("compare.figure.drawn", size=drawn, units=unit_name(unit), seed=seed)
    title = say("compare.figure.equal")
    return _Panel(title, height + np.sin(np.radians(turn)) * room + 0.1, paint, sentence)


def _curves(result: Comparison, say: Wording) -> _Panel:
    curves, palette, height = result.curves, _palette(result), 2.2
    are_few = len(curves) <= len(COLOURS)
    common = (n for curve in curves.values() for n, share in curve.items() if share >= _SHOWN_SHARE)
    lengths = range(1, max(common, default=1) + 2)
    key = palette.names(say) if len(curves) <= _MOST_IN_KEY else []
    room = -(-len(key) // _KEY_ROWS) * (room_for(key) + 0.2)

    def paint(sheet: Sheet, top: float) -> None:
        ax = sheet.panel(0.55, top, max(PAGE_WIDTH - 0.7 - room, 2), height)
        for name, curve in curves.items():
            look = palette.point(name, 3.5 if are_few else 3)
            look.update(linestyle="-", linewidth=1.1 if are_few else 0.5)
            shares = [100 * curve.get(length, 0) for length in lengths]
            ax.plot(lengths, shares, **look)
        ax.set_xticks(lengths[:: len(lengths) // 22 + 1])
        ax.set_ylim(bottom=0)
        ax.yaxis.set_major_formatter(lambda it, _: tick_text(it, say))
        ax.set_xlabel(say("compare.figure.letters"))
        ax.set_ylabel(say("compare.figure.share"))
        if key:
            palette.legend(ax, say, rows=_KEY_ROWS)

    key_of_title = "curves_apart" if len(result.pairs) == 1 else "curves"
    title = say(f"compare.figure.{key_of_title}", value=result.pairs[0].mendenhall_distance)
    return _Panel(title, height + _LOWER_AXIS, paint)


def _profiles(result: Comparison, say: Wording) -> _Panel:
    profiles, palette = result.function_words, _palette(result)
    names = side_names(profiles, say, _LONGEST_NAME)
    colours = list(map(palette.colour, profiles)) if len(result.sides) <= len(COLOURS) else GREY
    height, left = _ROW * len(names) + 0.15, room_for(names)
    step = (PAGE_WIDTH - left - 0.05) / len(FUNCTION_UD_POS)

    def paint(sheet: Sheet, top: float) -> None:
        for column, tag in enumerate(FUNCTION_UD_POS):
            ax = sheet.panel(left + column * step, top + 0.25, step - 0.12, height)
            shares = [100 * profile[tag] for profile in profiles.values()]
            ax.barh(range(len(names)), shares, 0.7, color=colours)
            label_rows(ax, names if column == 0 else [""] * len(names))
            ax.set_xlim(0, 1.05 * max(shares) or 1)
            ax.locator_params(axis="x", nbins=2)
            ax.xaxis.set_major_formatter(lambda it, _: tick_text(it, say))
            ax.grid(axis="x", color=FAINT, linewidth=0.4)
            ax.set_axisbelow(True)
            ax.set_title(say(f"compare.tags.{tag}"), size=SMALL_SIZE, pad=3)

    title = say("compare.function_words")
    return _Panel(title, height + 0.55, paint)
