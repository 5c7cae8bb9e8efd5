"""Zeta: segments by their share of each side's markers, or the markers themselves."""

from collections import defaultdict
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from pocherk.analyses.contrast.markers import LEVEL
from pocherk.analyses.contrast.zeta import QUESTIONED, Contrast
from pocherk.core.errors import require_choice
from pocherk.core.result import legible
from pocherk.measures.zeta import ZETA_VARIANTS
from pocherk.present.plots import frame
from pocherk.present.plots.labels import label_points
from pocherk.present.plots.opposed_bars import opposed_bars, tick_text
from pocherk.present.plots.style import COLOURS, FAINT, INK, short_names
from pocherk.present.plots.wording import number
from pocherk.present.plots.wording import say as say_in
from pocherk.present.views.settings import describe
from pocherk.present.wording import Wording, wording_in

_IN_RUSSIAN = {"craig": "Зета Крейга", "log": "Логарифмическая зета", "eder": "Зета Эдера"}
_HELD_OUT = {
    "works": (
        "Each known segment is placed by markers chosen without its work",
        "Каждый известный отрывок размещён по маркерам, выбранным без его произведения",
    ),
    "passages": (
        "A side with one work is placed by markers chosen on the rest of it, which flatters it",
        "Сторона из одного произведения размещена по маркерам из остальных его частей, что "
        "завышает различие",
    ),
    "nothing": (
        "A side of one segment is placed by markers chosen on itself, so the gap proves nothing",
        "Сторона из одного отрывка размещена по своим же маркерам: разрыв ничего не доказывает",
    ),
}
_LONGEST_NAME, _MOST_LABELS = 28, 60


def draw(result: Contrast, ax: Axes, say: Wording, *, kind: str = "segments") -> None:
    language = say.language
    require_choice("kind", kind, ("segments", "words"))
    (_segments if kind == "segments" else _words)(result, ax, language)


def _segments(result: Contrast, ax: Axes, language: str) -> None:
    placing, names = result.placing, short_names(result.names, _LONGEST_NAME)
    frame.fit(ax, height=4.8)
    xy = 100 * np.array([(it.share_a, it.share_b) for it in placing.segments])
    sides = np.array([it.side for it in placing.segments])
    size = float(np.interp(len(xy), (50, 1000), (5, 2.8)))
    known = {"markersize": size, "alpha": 0.75, "markeredgewidth": 0}
    looks: list[dict[str, Any]] = [
        {"marker": "o", "color": COLOURS[0], **known},
        {"marker": "^", "color": COLOURS[1], **known, "markersize": 1.15 * size},
        {
            "marker": "D",
            "color": INK,
            "markerfacecolor": "white",
            "markersize": max(0.85 * size, 3.6),
        },
    ]
    shown = np.unique(sides).tolist()
    points: list[Line2D] = []
    for side in shown:
        points += ax.plot(*xy[sides == side].T, linestyle="none", zorder=3, **looks[side])
    is_divided = any(it.nearer is not None for it in placing.segments)
    if is_divided:
        ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
        middle, (dx, dy) = 100 * placing.centres.mean(axis=0), np.diff(placing.centres, axis=0)[0]
        ax.axline(middle, middle + np.array([-dy, dx]), color=FAINT, linestyle="--", linewidth=0.9)
    title = say_in(
        language, "Markers of {}, % of distinct words", "Маркеры: {}, % разных слов отрывка"
    )
    ax.set(xlabel=title.format(names[0]), ylabel=title.format(names[1]))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(lambda it, _: tick_text(it, language))
    asked = short_names(list({it.text for it in placing.segments if it.side == QUESTIONED}))
    last = asked[0] if len(asked) == 1 else say_in(language, "questioned", "спорные")
    key = [*names, last][: len(shown)]
    above: dict[str, Any] = {"loc": "lower left", "bbox_to_anchor": (0, 1), "borderaxespad": 0.2}
    ax.legend(points, key, ncols=3, handletextpad=0.1, **above)
    a, b = (number(count, language) for count in placing.markers)
    sentences = [
        _method(result, language),
        say_in(language, f"{a} and {b} markers, without names", f"Маркеров: {a} и {b}, без имён"),
        say_in(language, *_HELD_OUT[placing.held_out]),
        is_divided
        * say_in(
            language,
            "The line is midway between the sides' means",
            "Линия проходит посередине между средними сторон",
        ),
    ]
    frame.caption(ax, describe(_settings(result), wording_in(language), *sentences))
    _name_questioned(result, ax, xy)


def _name_questioned(result: Contrast, ax: Axes, xy: np.ndarray) -> None:
    """Of several texts, each is named at its mean, which thin lines join to its segments."""
    rows = defaultdict(list)
    for row, segment in enumerate(result.placing.segments):
        if segment.side == QUESTIONED:
            rows[segment.text].append(row)
    if not 1 < len(rows) <= _MOST_LABELS:
        return
    centres = np.array([xy[own].mean(axis=0) for own in rows.values()])
    for centre, own in zip(centres, rows.values(), strict=True):
        spokes = np.stack([xy[own], np.broadcast_to(centre, (len(own), 2))], axis=1)
        ax.plot(*spokes.reshape(-1, 2).T, color=INK, linewidth=0.3, alpha=0.6, zorder=2)
    label_points(ax, centres, list(rows), avoid=xy)


def _words(result: Contrast, ax: Axes, language: str) -> None:
    variant = result.settings["variant"]
    markers = [*result.preferred(result.top), *reversed(result.avoided(result.top))]
    frame.fit(ax, height=1.1 + 0.145 * len(markers))
    is_tested = result.significance.has_enough_works
    opposed_bars(
        ax,
        [legible(it.word) + " *" * (is_tested and it.p <= LEVEL) for it in markers],
        [getattr(it, ZETA_VARIANTS[variant].column) for it in markers],
        result.names,
        language,
        hollow=[it.likely_name or it.one_work is not None for it in markers],
    )
    ax.set_xlabel(say_in(language, ZETA_VARIANTS[variant].title, _IN_RUSSIAN[variant]))
    tested = (
        "* p ≤ 0.05 by permuting whole works, corrected for the number of words",
        "* p ≤ 0,05 при перестановке целых произведений, с поправкой на число слов",
    )
    untested = "Too few works to test significance", "Для оценки значимости мало произведений"
    sentences = [
        _method(result, language),
        say_in(language, *(tested if is_tested else untested)),
        say_in(
            language,
            "A hollow bar is a likely name, or a word from one work",
            "Пустой столбец: вероятное имя или слово из одного произведения",
        ),
    ]
    frame.caption(ax, describe(_settings(result), wording_in(language), *sentences))


def _method(result: Contrast, language: str) -> str:
    variant, size = result.settings["variant"], number(result.settings["segment_size"], language)
    return say_in(
        language,
        f"{ZETA_VARIANTS[variant].title}, segment size {size} {result.settings['unit']}",
        f"{_IN_RUSSIAN[variant]}, размер отрывка: {size}",
    )


def _settings(result: Contrast) -> dict[str, object]:
    return result.settings | {"features": result.settings["n_mfw"]}
