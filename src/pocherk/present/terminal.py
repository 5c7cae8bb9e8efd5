"""Results as aligned text. Users' words are never markup, and never control the terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterator

from rich.cells import cell_len

from pocherk.core.result import Result, Table
from pocherk.present.views import row_texts, view_of
from pocherk.present.wording import Wording, printable, wording_in

_GAP = "  "
_NARROWEST_PROSE = 24


def as_text(result: Result, language: str, width: int = 100, bold: bool = False) -> str:
    say = wording_in(language)
    parts = (
        _table_lines(it, say, width, bold)
        if isinstance(it, Table)
        else _wrapped(say.text(it), width)
        for it in view_of(result)
    )
    return "\n\n".join("\n".join(lines) for lines in parts)


def show(result: Result, language: str = "en") -> None:
    """To standard output. In a pipe, sentences stay on one line each."""
    is_terminal = sys.stdout.isatty()
    width = min(shutil.get_terminal_size().columns, 140) if is_terminal else 10_000
    print(as_text(result, language, width, bold=is_terminal and sys.platform != "win32"))


def _wrapped(text: str, width: int) -> Iterator[str]:
    for line in printable(text).split("\n"):
        indent = line[: len(line) - len(line.lstrip())]
        yield textwrap.fill(
            line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )


def _table_lines(table: Table, say: Wording, width: int, bold: bool) -> Iterator[str]:
    rows = list(table.rows)
    numeric = [
        any(isinstance(row[at], int | float) for row in rows) for at in range(len(table.columns))
    ]
    cells = [
        [printable(cell).replace("\n", " ") for cell in row]
        for row in [map(say.text, table.columns), *(row_texts(table, it, say) for it in rows)]
    ]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    # Names and numbers are never cut; only a last column of prose gives way, by wrapping.
    room = max(width - sum(widths[:-1]) - len(_GAP) * (len(widths) - 1), _NARROWEST_PROSE)
    widths[-1] = widths[-1] if numeric[-1] else min(widths[-1], room)

    def lines(row: list[str]) -> Iterator[str]:
        last = [row[-1]]
        if len(row[-1]) > widths[-1] and row[-1].count(" ") > 2:
            last = textwrap.wrap(row[-1], widths[-1], break_long_words=False)
        for number, piece in enumerate(last):
            texts = [*(row[:-1] if number == 0 else [""] * len(row[:-1])), piece]
            yield _GAP.join(map(_padded, texts, widths, numeric)).rstrip()

    if table.title:
        yield from (
            f"\x1b[1m{it}\x1b[0m" if bold else it for it in _wrapped(say.text(table.title), width)
        )
    yield from lines(cells[0])
    yield _GAP.join("-" * size for size in widths)
    for row in cells[1:]:
        yield from lines(row)


def _padded(text: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if to_the_right else text + padding
