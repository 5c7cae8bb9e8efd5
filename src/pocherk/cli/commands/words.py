import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from pocherk.cli.options import UnitOptions
from pocherk.cli.output import OutputOptions


def words(
    file: Annotated[Path, Argument(metavar="FILE", help="A text in any format that is read.")],
    out: OutputOptions,
    reading: UnitOptions,
) -> None:
    """What is counted in this file? One unit on a line.

    -o also takes .txt.
    """
    from pocherk.analyses.word_tables import UnitList
    from pocherk.present.terminal import printable

    result = UnitList(reading.load(file, keep_text=False))
    if out.wants_everything:
        out.deliver(result)
    else:
        sys.stdout.writelines(map(printable, result.lines()))
