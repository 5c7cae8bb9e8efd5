"""Compared sides: chi-square, Mendenhall curves and function words, a panel each."""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from pocherk.analyses.contrast.comparison import Comparison
from pocherk.core.errors import PocherkError, require_choice
from pocherk.core.result import legible
from pocherk.measures.profiles import FUNCTION_UD_POS
from pocherk.present.plots.frame import PAGE_WIDTH, Sheet, label_rows, room_for
from pocherk.present.plots.opposed_bars import opposed_bars, tick_text
from pocherk.present.plots.style import (
    COLOURS,
    FAINT,
    GREY,
    SMALL_SIZE,
    TEXT_SIZE,
    Palette,
    short_names,
)
from pocherk.present.plots.wording import number
from pocherk.present.plots.wording import say as say_in
from pocherk.present.views.settings import describe
from pocherk.present.wording import Wording, wording_in

_TAGS = (
    ("adpositions", "предлоги"),
    ("coord.\nconj.", "сочин.\nсоюзы"),
    ("subord.\nconj.", "подчин.\nсоюзы"),
    ("particles", "частицы"),
    ("pronouns", "местоим.-\nсущ."),
    ("determiners", "местоим.-\nприл."),
    ("interjections", "междометия"),
)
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
    language = say.language
    makers = {
        "chi-square": _terms if len(result.sides) == 2 else _matrix,
        "lengths": _curves,
        "function-words": _profiles,
    }
    require_choice("kind", kind, ("all", *makers))
    if not result.function_words:
        if kind == "function-words":
            raise PocherkError(result.notes[0])
        del makers["function-words"]
    panels = [make(result, language) for name, make in makers.items() if kind in ("all", name)]
    settings = result.settings | ({} if kind in ("all", "chi-square") else {"features": None})
    caption = describe(settings, wording_in(language), *(panel.sentence for panel in panels))
    sheet = Sheet.of(ax, sum(_HEADING + panel.height for panel in panels) + 0.05, caption)
    top = 0.05
    for panel in panels:
        sheet.heading(0.08, top + 0.03, panel.title, size=TEXT_SIZE + 1)
        panel.draw(sheet, top + _HEADING)
        top += _HEADING + panel.height


def _palette(result: Comparison) -> Palette:
    return Palette.of(result.curves)


def _terms(result: Comparison, language: str) -> _Panel:
    pair = result.pairs[0]
    terms = pair.words[: result.top]
    height = _ROW * len(terms) + 0.1

    def paint(sheet: Sheet, top: float) -> None:
        ax = sheet.panel(0.55, top + 0.12, PAGE_WIDTH - 1.1, height)
        values = [it.chi_square * (1 if it.per_1000_a >= it.per_1000_b else -1) for it in terms]
        colours = [_palette(result).colour(name) for name in (pair.a, pair.b)]
        opposed_bars(
            ax, [legible(it.word) for it in terms], values, pair[:2], language, colours=colours
        )
        ax.xaxis.set_major_formatter(lambda it, _: tick_text(abs(it), language))
        ax.set_xlabel(say_in(language, "The word's part of chi-square", "Вклад слова в хи-квадрат"))

    title = say_in(language, "Chi-square: ", "Хи-квадрат: ") + number(pair.chi_square, language, 1)
    a, b = (number(side.size, language) for side in result.sides)
    sizes = say_in(language, f"Sizes: {a} and {b}", f"Объёмы: {a} и {b}")
    return _Panel(title, height + 0.12 + _LOWER_AXIS, paint, sizes)


def _matrix(result: Comparison, language: str) -> _Panel:
    count = len(result.sides)
    names = short_names(list(result.curves), _LONGEST_NAME) if count <= _MOST_NAMED else []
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
            key.yaxis.set_major_formatter(lambda it, _: tick_text(it, language))
            return
        for a, b in np.argwhere(np.isfinite(values)):
            is_dark = values[a, b] <= 0.4 * np.nanmin(values) + 0.6 * np.nanmax(values)
            colour = "white" if is_dark else "black"
            text = number(values[a, b], language)
            ax.text(b, a, text, ha="center", va="center_baseline", size=size, color=colour)

    drawn, seed = number(result.settings["equal_size"], language), result.settings["seed"]
    sentence = say_in(
        language,
        f"Chi-square is on {drawn} {result.settings['unit']} drawn from each side, seed {seed}",
        f"Хи-квадрат по случайным выборкам объёмом {drawn} из каждой стороны, зерно {seed}",
    )
    title = say_in(language, "Chi-square at equal sizes", "Хи-квадрат при равных объёмах")
    return _Panel(title, height + np.sin(np.radians(turn)) * room + 0.1, paint, sentence)


def _curves(result: Comparison, language: str) -> _Panel:
    curves, palette, height = result.curves, _palette(result), 2.2
    are_few = len(curves) <= len(COLOURS)
    common = (n for curve in curves.values() for n, share in curve.items() if share >= _SHOWN_SHARE)
    lengths = range(1, max(common, default=1) + 2)
    key = palette.names(wording_in(language)) if len(curves) <= _MOST_IN_KEY else []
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
        ax.yaxis.set_major_formatter(lambda it, _: tick_text(it, language))
        ax.set_xlabel(say_in(language, "Letters in a word", "Букв в слове"))
        ax.set_ylabel(say_in(language, "% of words", "% слов"))
        if key:
            palette.legend(ax, wording_in(language), rows=_KEY_ROWS)

    title = say_in(language, "Mendenhall curves", "Кривые Менденхолла")
    if len(result.pairs) == 1:
        distance = number(result.pairs[0].mendenhall_distance, language, 3)
        title += say_in(language, f": distance {distance}", f": расстояние {distance}")
    return _Panel(title, height + _LOWER_AXIS, paint)


def _profiles(result: Comparison, language: str) -> _Panel:
    profiles, palette = result.function_words, _palette(result)
    names = short_names(list(profiles), _LONGEST_NAME)
    colours = list(map(palette.colour, profiles)) if len(result.sides) <= len(COLOURS) else GREY
    height, left = _ROW * len(names) + 0.15, room_for(names)
    step = (PAGE_WIDTH - left - 0.05) / len(FUNCTION_UD_POS)

    def paint(sheet: Sheet, top: float) -> None:
        for column, (tag, words) in enumerate(zip(FUNCTION_UD_POS, _TAGS, strict=True)):
            ax = sheet.panel(left + column * step, top + 0.25, step - 0.12, height)
            shares = [100 * profile[tag] for profile in profiles.values()]
            ax.barh(range(len(names)), shares, 0.7, color=colours)
            label_rows(ax, names if column == 0 else [""] * len(names))
            ax.set_xlim(0, 1.05 * max(shares) or 1)
            ax.locator_params(axis="x", nbins=2)
            ax.xaxis.set_major_formatter(lambda it, _: tick_text(it, language))
            ax.grid(axis="x", color=FAINT, linewidth=0.4)
            ax.set_axisbelow(True)
            ax.set_title(say_in(language, *words), size=SMALL_SIZE, pad=3)

    title = say_in(language, "Function words, % of all words", "Служебные слова, % всех слов")
    return _Panel(title, height + 0.55, paint)
