"""Users' names as labels: their width, and their shortening and wrapping."""

import unicodedata
from collections.abc import Sequence
from functools import cache

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

LONGEST_LABEL = 48
_MEASURED_AT = 100


def text_width(text: str, size: float) -> float:
    """In points, without laying the text out."""
    return sum(map(_advance, text)) * size


def printable(text: str) -> str:
    """On one line, and without the control characters that would break an SVG file."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(" " if unicodedata.category(it) in ("Cc", "Cs") else it for it in composed)


def short_names(names: Sequence[str], most: int = LONGEST_LABEL) -> list[str]:
    """Long names lose their middle, unless two different ones would then look alike."""
    whole = [printable(name) for name in names]
    while True:
        tail = most // 3
        short = [it if len(it) <= most else f"{it[: most - tail - 1]}…{it[-tail:]}" for it in whole]
        if len(set(short)) == len(set(whole)):
            return short
        most += 8


def wrapped(text: str, width: float, size: float) -> str:
    """Broken into lines of at most ``width`` points."""
    lines = [""]
    for word in printable(text).split(" "):
        if lines[-1] and text_width(f"{lines[-1]} {word}", size) > width:
            lines.append(word)
        else:
            lines[-1] = f"{lines[-1]} {word}".lstrip()
    return "\n".join(lines)


@cache
def _advance(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    font = FontProperties(family=["DejaVu Sans"], size=_MEASURED_AT)
    around, bars = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{character}|", "||")
    )
    return (around - bars) / _MEASURED_AT
