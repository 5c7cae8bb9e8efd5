"""A book as a band coloured by hand, above the curves that the division was made from."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, NullLocator
from matplotlib.typing import ColorType

from pocherk.analyses.segmentation.result import Marks, Segment, Segmentation
from pocherk.present.plots import frame
from pocherk.present.plots.frame import Sheet, room_for
from pocherk.present.plots.style import (
    COLOURS,
    FAINT,
    GREY,
    INK,
    SMALL_SIZE,
    TEXT_SIZE,
    Palette,
    fitted,
    short_names,
    text_width,
)
from pocherk.present.views.segmentation import caption, confidence_of, leaning_of
from pocherk.present.wording import Wording

# Inches.
_LEFT, _TITLE, _MARKS, _BAND, _GAP, _CURVES, _AXIS = 0.55, 0.3, 0.22, 0.4, 0.1, 2.1, 0.42
_EVIDENCE = 0.55
_FEWEST_NAMED, _MOST_NAMED, _LONGEST_MARK, _LONGEST_NAME = 4, 12, 18, 24
_INTERVAL: dict[str, Any] = {"color": INK, "alpha": 0.18, "linewidth": 0}
_THRESHOLD: dict[str, Any] = {"color": INK, "linewidth": 0.6, "linestyle": (0, (4, 3))}
_LONE: dict[str, Any] = _THRESHOLD | {"linestyle": (0, (1, 2))}
_PEAK: dict[str, Any] = {"color": INK, "marker": "o", "markersize": 3.5, "linestyle": ""}
_KEY_PLACE: dict[str, Any] = {
    "loc": "upper left",
    "bbox_to_anchor": (1.02, 1),
    "borderaxespad": 0,
    "handlelength": 1.6,
    "labelspacing": 0.35,
}
_NAMELESS = {"none": GREY, "undecided": "#EFE8D8"}
_TINT = 0.25

Key = list[tuple[Line2D | Patch, str]]


def draw(result: Segmentation, ax: Axes, say: Wording, *, marks: Marks | None = None) -> None:
    result = result if marks is None else result.marked(marks)
    palette, top = Palette.of(result.candidates), _TITLE + _MARKS * bool(result.marks)
    strip = (_EVIDENCE + _GAP) * bool(result.curves.evidence)
    sheet = Sheet.of(ax, top + _BAND + _GAP + strip + _CURVES + _AXIS, caption(result, say))
    sheet.heading(_LEFT, 0.08, short_names([result.name])[0], size=TEXT_SIZE + 1)
    key = _key(result, palette, say)
    width = sheet.width - _LEFT - room_for([label for _, label in key]) - 0.35
    band = sheet.panel(_LEFT, top, width, _BAND)
    curves = sheet.panel(_LEFT, top + _BAND + _GAP + strip, width, _CURVES)
    if strip:
        _draw_evidence(sheet.panel(_LEFT, top + _BAND + _GAP, width, _EVIDENCE), result, say)
    points_per_word = frame.size_of(ax)[0] * width / sheet.width / max(result.words, 1)

    band.set(xlim=(0, max(result.words, 1)), ylim=(0, 1), xticks=[], yticks=[])
    band.spines[:].set_visible(False)
    for segment in result.segments:
        _draw_segment(band, segment, result, palette, points_per_word, say)
    _draw_marks(band, curves, result, points_per_word)
    _draw_curves(curves, result, palette, say)
    for boundary in result.boundaries:
        band.axvline(boundary.word, color="white", linewidth=1)
        curves.axvline(boundary.word, color=INK, linewidth=0.5)
        curves.axvspan(boundary.earliest_word, boundary.latest_word, **_INTERVAL)
    if key:
        curves.legend(*zip(*key, strict=True), **_KEY_PLACE)


def _draw_segment(
    band: Axes,
    segment: Segment,
    result: Segmentation,
    palette: Palette,
    scale: float,
    say: Wording,
) -> None:
    colour: ColorType
    if segment.author is not None:
        colour, name = palette.colour(segment.author), segment.author
    elif nearest := leaning_of(segment):
        colour, name = _tinted(palette.colour(nearest)), nearest
    elif result.candidates or result.obstacle:
        colour, name = _NAMELESS[segment.verdict], say(f"hands.plot.{segment.verdict}")
    else:
        colour = COLOURS[(segment.hand - 1) % len(COLOURS)]
        name = say("hands.plot.style", number=segment.hand)
    band.axvspan(segment.first_word, segment.first_word + segment.words, color=colour, linewidth=0)
    room = segment.words * scale - 3
    doubt = "?" if leaning_of(segment) else ""
    name = fitted(name, room - text_width(doubt, SMALL_SIZE), SMALL_SIZE, result.candidates)
    lines = [name and name + doubt]
    confidence = confidence_of(segment)
    if confidence is not None and text_width(say.show(confidence, "p"), SMALL_SIZE) <= room:
        lines.append(say.show(confidence, "p"))
    if result.candidates and result.boundaries and segment.author is None:
        # The key tells what the colour means; only the number tells which parts go together.
        number = say("hands.plot.hand", number=segment.hand)
        number = number if text_width(number, SMALL_SIZE) <= room else str(segment.hand)
        lines[: 0 if doubt else 1] = [fitted(number, room, SMALL_SIZE, ())]
    if any(lines):
        is_light = np.dot(to_rgb(colour), (0.3, 0.59, 0.11)) > 0.55
        band.text(
            *(segment.first_word + segment.words / 2, 0.5, "\n".join(filter(None, lines))),
            {"color": INK if is_light else "white", "size": SMALL_SIZE},
            ha="center",
            va="center",
        )


def _tinted(colour: ColorType) -> ColorType:
    red, green, blue = (1 - _TINT * (1 - it) for it in to_rgb(colour))
    return red, green, blue


def _draw_evidence(strip: Axes, result: Segmentation, say: Wording) -> None:
    """It runs from a few to thousands, so the scale is logarithmic above 1."""
    words, evidence = [it.word for it in result.boundaries], result.curves.evidence
    strip.set_yscale("symlog", linthresh=1, linscale=0.2)
    strip.set(xlim=(0, result.words), ylim=(0, 2 * max(*evidence, 10)), xticks=[])
    strip.yaxis.set_minor_locator(NullLocator())
    ticks = 10 ** np.arange(int(np.log10(strip.get_ylim()[1])) + 1)[-3:]
    strip.set_yticks(ticks, [say.number(it) for it in ticks.tolist()])
    strip.set_ylabel(say("hands.plot.evidence"))
    strip.vlines(words, 0, evidence, INK, linewidth=0.5)
    strip.plot(words, evidence, **_PEAK)
    for level, look, _ in _levels(result):
        strip.axhline(level, **look)


def _draw_marks(band: Axes, curves: Axes, result: Segmentation, scale: float) -> None:
    """Every mark gets a tick, and as many as there is room for get their label."""
    words = [mark.word for mark in result.marks]
    ticks = {"color": INK, "linewidth": 0.5, "clip_on": False}
    band.vlines(words, 1, 1.12, transform=band.get_xaxis_transform(), **ticks)  # type: ignore[arg-type]
    if len(words) * 4 < result.words * scale:
        upright = curves.get_xaxis_transform()
        curves.vlines(words, 0, 1, FAINT, ":", linewidth=0.5, transform=upright, zorder=0)
    free = -np.inf
    labels = short_names([mark.label for mark in result.marks], _LONGEST_MARK)
    for word, label in zip(words, labels, strict=True):
        end = word * scale + text_width(label, SMALL_SIZE - 1)
        if label and word * scale >= free and end < result.words * scale + 60:
            band.text(word, 1.18, label, size=SMALL_SIZE - 1, va="bottom", color=INK)
            free = end + 6


def _draw_curves(curves: Axes, result: Segmentation, palette: Palette, say: Wording) -> None:
    words, values, named = result.curves.words, result.curves.values, _named(result)
    for at, name in enumerate(result.candidates):
        look = _look(name, named, palette)
        curves.plot(words, values[:, at], zorder=3 if name in named else 1, **look)
    if not result.candidates:
        curves.plot(words, values[:, 0], color=INK, linewidth=1)
        peaks = list(result.curves.peaks)
        curves.plot(words[peaks], values[peaks, 0], **_PEAK)
        for level, look, _ in _levels(result):
            curves.axhline(level, **look)
    if result.obstacle:
        text = say(f"hands.plot.{result.obstacle}")
        curves.text(0.5, 0.5, text, color=GREY, ha="center", transform=curves.transAxes)
        curves.set_yticks([])
    curves.set_xlim(0, max(result.words, 1))
    curves.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    curves.xaxis.set_major_formatter(lambda value, _: say.number(value))
    curves.set_xlabel(say("hands.plot.words"))
    curves.set_ylabel(say("hands.plot.likeness" if result.candidates else "hands.plot.contrast"))


def _levels(result: Segmentation) -> list[tuple[float, dict[str, Any], str]]:
    """The lines that decided, each with its look and the key of its phrase."""
    last, first = result.curves.threshold, result.curves.lone_threshold
    if last is None or (result.candidates and not result.boundaries):
        return []
    if first is None or last == first:
        return [(last, _THRESHOLD, "level")]
    return [(last, _THRESHOLD, "several"), (first, _LONE, "lone")]


def _named(result: Segmentation) -> list[str]:
    """The authors of segments, and the few others that come nearest."""
    if not len(result.curves.words) or not result.candidates:
        return []
    authors = {segment.author or leaning_of(segment) for segment in result.segments}
    peaks = dict(zip(result.candidates, result.curves.values.max(axis=0), strict=True))
    order = sorted(peaks, key=lambda name: (name not in authors, -peaks[name]))
    return sorted(order[: min(max(len(authors - {None}), _FEWEST_NAMED), _MOST_NAMED)])


def _look(name: str, named: list[str], palette: Palette) -> dict[str, Any]:
    """Colours repeat among many candidates, and then the lines differ."""
    if name not in named:
        return {"color": FAINT, "linewidth": 0.5}
    alike = [it for it in named if palette.colour(it) == palette.colour(name)]
    dashes = ("-", "--", ":", "-.")[alike.index(name) % 4]
    width = 0.9 if len(palette.looks) > _FEWEST_NAMED else 1.2
    return {"color": palette.colour(name), "linewidth": width, "linestyle": dashes}


def _key(result: Segmentation, palette: Palette, say: Wording) -> Key:
    named = _named(result)
    names = short_names(named, _LONGEST_NAME)
    key: Key = [
        (Line2D([], [], **_look(it, named, palette)), names[at]) for at, it in enumerate(named)
    ]
    if named and len(named) < len(result.candidates):
        key.append((Line2D([], [], color=FAINT), say("hands.plot.others")))
    for verdict, colour in _NAMELESS.items():
        if named and any(it.verdict == verdict and not leaning_of(it) for it in result.segments):
            key.append((Patch(color=colour), say(f"hands.plot.{verdict}")))
    if nearest := next(filter(None, map(leaning_of, result.segments)), None):
        key.append((Patch(color=_tinted(palette.colour(nearest))), say("hands.plot.nearest")))
    if result.curves.evidence:
        key.append((Line2D([], [], **_PEAK), say("hands.plot.two_hands")))
    for _, look, phrase in _levels(result):
        label = say(f"hands.plot.{phrase}", level=result.settings["significance"])
        key.append((Line2D([], [], **look), label))
    if result.curves.peaks:
        key.append((Line2D([], [], **_PEAK), say("hands.plot.peak")))
    if result.boundaries:
        key.append((Patch(**_INTERVAL), say("hands.plot.interval")))
    return key
