"""Drawing a result: on the user's axes, on a new figure, or straight into a file."""

import inspect
import re
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import IO, Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import ScalarFormatter

from pocherk.core.errors import (
    ParameterError,
    PocherkError,
    WrongTypeError,
    listed,
    require_choice,
    require_count,
    warn,
)
from pocherk.core.message import Message
from pocherk.core.result import Result
from pocherk.present.plots.fonts import supply_letters
from pocherk.present.plots.frame import OWN_FIGURE, own_figure
from pocherk.present.plots.style import style
from pocherk.present.wording import Wording, wording_in

# Without its date, a file is the same on every run.
_FORMATS: dict[str, dict[str, Any]] = {
    "png": {"pil_kwargs": {"compress_level": 3}},
    "svg": {"metadata": {"Date": None}},
    "pdf": {"metadata": {"CreationDate": None, "Creator": "Pocherk"}},
}
_EVERY_FIGURE_TAKES = ("language", "colour_by")
_MOST_PIXELS, _LONGEST_SIDE = 40e6, 60_000
_MISSING_GLYPH = re.compile(r"Glyph (\d+) .*missing from")
# Matplotlib's settings and Python's warning filters belong to the whole process.
_ONE_AT_A_TIME = threading.RLock()


def draw(result: Result, ax: Axes | None = None, **options: Any) -> Axes:
    """Without ``ax``, on a new pyplot figure of a fitting size, which ``plt.show()`` shows."""
    if ax is not None and not isinstance(ax, Axes):
        raise WrongTypeError(
            f"ax must be one Matplotlib Axes, not {type(ax).__name__}. To write a file, use save."
        )
    plot = _plot_of(result, options)
    with _ONE_AT_A_TIME, matplotlib.rc_context(style()):
        if ax is not None:
            return plot(ax)
        from matplotlib import pyplot

        figure = pyplot.figure()
        try:
            return plot(_own_axes(figure))
        except BaseException:
            pyplot.close(figure)
            raise


def write_figure(
    result: Result, file: IO[bytes], format: str, *, dpi: int = 300, **options: Any
) -> None:
    """The same bytes for the same result, whatever the user's Matplotlib settings are."""
    require_choice("format", format, _FORMATS)
    require_count("dpi", dpi, least=10)
    plot = _plot_of(result, options)
    with _ONE_AT_A_TIME, matplotlib.rc_context(), _one_warning_for_missing_letters(format):
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(style())
        figure = Figure()
        plot(_own_axes(figure))
        width, height = figure.get_size_inches()
        finest = min((_MOST_PIXELS / width / height) ** 0.5, _LONGEST_SIDE / max(width, height))
        figure.savefig(file, format=format, dpi=min(dpi, int(finest)), **_FORMATS[format])


def _own_axes(figure: Figure) -> Axes:
    figure.set_gid(OWN_FIGURE)
    figure.set_layout_engine("constrained")
    return figure.add_subplot()


def _plot_of(result: Result, options: dict[str, Any]) -> Callable[[Axes], Axes]:
    if result.figure is None:
        raise PocherkError(f"{type(result).__name__} has no figure. Save it as a table.")
    function = import_module(f"pocherk.present.plots.{result.figure}").draw
    say = wording_in(options.get("language", "en"))
    options = {name.replace("color_by", "colour_by"): value for name, value in options.items()}
    parameters = list(inspect.signature(function).parameters.values())[3:]
    names = [parameter.name for parameter in parameters]
    if unknown := [name for name in options if name not in (*names, *_EVERY_FIGURE_TAKES)]:
        raise ParameterError(
            f"This figure takes {listed(['language', *names])}; not {listed(unknown)}."
        )
    options = {name: value for name, value in options.items() if name in names}

    def plot(ax: Axes) -> Axes:
        # The user's axes made their first ticks before the style was in force.
        ax.xaxis.reset_ticks()
        ax.yaxis.reset_ticks()
        for text in ax.findobj(Text):
            if not text.get_text():
                text.set(parse_math=False, usetex=False)
        with warnings.catch_warnings():
            # Which letters are missing is known only once the further fonts are found.
            warnings.filterwarnings("ignore", f"{_MISSING_GLYPH.pattern}|Matplotlib currently")
            function(result, ax, say, **options)
        supply_letters(own_figure(ax) or ax)
        for axis in ax.findobj(Axis):
            if type(axis.get_major_formatter()) is ScalarFormatter:
                axis.set_major_formatter(_LocalDecimals(say))
        return ax

    return plot


class _LocalDecimals(ScalarFormatter):
    def __init__(self, say: Wording) -> None:
        super().__init__()
        self._mark = say.number(0, 1).strip("0")

    def __call__(self, x: float, pos: int | None = None) -> str:
        return super().__call__(x, pos).replace(".", self._mark)


@contextmanager
def _one_warning_for_missing_letters(format: str) -> Iterator[None]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield
    missing = set()
    for warning in caught:
        if match := _MISSING_GLYPH.match(str(warning.message)):
            missing.add(chr(int(match[1])))
        else:
            warnings.warn(warning.message, stacklevel=1)
    if missing and format != "svg":
        warn(Message("warning.no_font", letters=sorted(missing)))
