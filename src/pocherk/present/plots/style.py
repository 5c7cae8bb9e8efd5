"""The look of every figure. It is in force only while a figure is drawn."""

from functools import cache
from typing import Any

from matplotlib import cycler  # type: ignore[attr-defined]
from matplotlib.font_manager import fontManager

COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#000000", "#E69F00", "#56B4E9", "#882255")
"""Okabe and Ito's, with Tol's wine for their yellow, which is lost on white paper."""
INK, GREY, FAINT = "#222222", "#777777", "#CCCCCC"
TEXT_SIZE, SMALL_SIZE = 8.0, 7.0

# DejaVu Sans comes with Matplotlib; the others, where installed, supply the scripts that it lacks.
_OTHER_SCRIPTS = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "WenQuanYi Zen Hei", "Noto Sans Devanagari"),
    *("Noto Sans Thai", "Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic", "Nirmala UI"),
)


@cache
def style() -> dict[Any, Any]:
    installed = {font.name for font in fontManager.ttflist}
    others = [name for name in _OTHER_SCRIPTS if name in installed]
    return {
        "font.family": ["DejaVu Sans", *others, "sans-serif"],
        "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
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
