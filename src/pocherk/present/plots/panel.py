"""Each method's held-out accuracy, and beside it the candidate whom it puts first for each text."""

from dataclasses import astuple

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from pocherk.analyses.panel import Panel
from pocherk.core.message import Note
from pocherk.present.plots import frame
from pocherk.present.plots.frame import Sheet, room_for
from pocherk.present.plots.style import FAINT, GREY, INK, SMALL_SIZE, Palette, short_names
from pocherk.present.views.robustness import basis
from pocherk.present.views.settings import describe, reading_of
from pocherk.present.wording import Wording

_MOST_TEXTS, _TEXTS_NAMED_IN_ROWS, _LONGEST_NAME, _LONGEST_METHOD = 20, 1, 20, 44
_BOLD = 1.16
# In inches.
_ROW, _TOP, _GAP, _WIDEST_COLUMN, _NARROWEST_SCALE = 0.22, 0.35, 0.25, 0.3, 1.2


def draw(panel: Panel, ax: Axes, say: Wording) -> None:
    names = short_names([say.text(it.name) for it in panel.members], _LONGEST_METHOD)
    pairs = zip(names, panel.members, strict=True)
    labels = [say("panel.figure.method", name=name, features=it.features) for name, it in pairs]
    dissent = panel.dissent
    by_dissent = sorted(
        range(len(panel.texts)), key=lambda at: -len(dissent.get(panel.texts[at], ()))
    )
    shown = sorted(by_dissent[:_MOST_TEXTS])
    texts = short_names([panel.texts[at] for at in shown], _LONGEST_NAME)
    firsts = sorted({it.firsts[at] for it in panel.members for at in shown})
    authors = dict(zip(firsts, short_names(firsts, _LONGEST_NAME), strict=True))
    left = max(room_for(labels), room_for(labels[:1], _BOLD * SMALL_SIZE))
    height, is_grid = _ROW * len(labels), len(shown) > _TEXTS_NAMED_IN_ROWS
    room = frame.PAGE_WIDTH - left - 0.25
    key = room_for([*authors.values()]) + 0.2
    grid = min(_WIDEST_COLUMN * len(shown), room - _NARROWEST_SCALE - _GAP) if is_grid else 0
    beside = grid + _GAP if is_grid else key + 0.6 if shown else 0
    in_a_row = max(int((frame.PAGE_WIDTH - 0.4) / key), 1)
    below = room_for(texts) + 0.1 + 0.16 * -(-len(firsts) // in_a_row) if is_grid else 0.3
    notes: list[Note] = [basis(panel), say("panel.figure.rings") if dissent and is_grid else ""]
    if len(shown) < len(panel.texts):
        notes.append(say("panel.figure.some", shown=len(shown), texts=len(panel.texts)))
    caption = describe(reading_of(panel.settings), say, *notes)
    sheet = Sheet.of(ax, _TOP + height + below, caption)
    scale = sheet.panel(left, _TOP, room - beside, height)
    _accuracies(panel, scale, say)
    frame.label_rows(scale, labels)
    scale.get_yticklabels()[0].set_fontweight("bold")
    if not shown:
        return
    palette, lead = Palette.of(panel.candidates), panel.members[0]
    cells = sheet.panel(left + room - beside + _GAP, _TOP, grid or 0.15, height)
    cells.set_title(say("panel.figure.first"))
    for row, member in enumerate(panel.members):
        for column, at in enumerate(shown):
            first, differs = member.firsts[at], member.firsts[at] != lead.firsts[at]
            cells.plot(column, row, color=palette.colour(first), marker=palette.marker(first), ms=5)
            if not is_grid:
                frame.write_beside(cells, row, authors[first], 0.03, weight=700 if differs else 400)
            elif differs:
                cells.plot(column, row, "o", ms=9.5, mfc="none", mec=INK, mew=0.7, clip_on=False)
    frame.label_rows(cells, [""] * len(labels))
    cells.set_xticks(
        range(len(shown)), texts, rotation=90 * is_grid, ha="center" if is_grid else "left"
    )
    cells.set_xlim(-0.5, len(shown) - 0.5)
    cells.tick_params(length=0)
    cells.spines[:].set_visible(False)
    if is_grid:
        marks = [
            Line2D([], [], color=palette.colour(it), marker=palette.marker(it), ms=5, ls="")
            for it in firsts
        ]
        ax.legend(
            marks,
            authors.values(),
            loc="lower right",
            ncols=in_a_row,
            borderaxespad=0,
            handletextpad=0.1,
            columnspacing=0.8,
        )


def _accuracies(panel: Panel, ax: Axes, say: Wording) -> None:
    ax.set_title(say("panel.figure.accuracy"))
    ax.set(xlim=(0, 1), xticks=[0, 0.5, 1])
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    for row, member in enumerate(panel.members):
        ax.axhline(row, color=FAINT, lw=0.3, zorder=0)
        if member.accuracy:
            value, low, high = astuple(member.accuracy)
            ax.hlines(row, low, high, color=GREY, lw=1)
            ax.plot(value, row, "o", color=INK, ms=3.5, clip_on=False)
            is_high = low > 0.3
            ax.annotate(
                *(say.show(value, "%"), (low if is_high else high, row), (-3 if is_high else 3, 0)),
                textcoords="offset points",
                size=SMALL_SIZE,
                ha="right" if is_high else "left",
                va="center",
                bbox={"fc": "white", "lw": 0, "pad": 0.5},
            )
