"""Measure the tables of docs/speed.md and write them there: speed.py [TABLE...].

Run it on an idle machine. It needs ../shared, the 'benchmark' and 'test' extras, and Linux.
"""

import re
import sys
import warnings

import speed_of_commands as commands
import speed_of_functions as functions
from speed_of_robustness import robustness
from speed_of_verdicts import verdicts
from timing import HERE

TABLES = {
    table.__name__: table
    for table in (
        *(commands.folders, commands.commands, commands.formats, verdicts, commands.scale),
        *(functions.lists, functions.extractors, functions.kernels, functions.tiny, robustness),
    )
}
HEADER = [
    "| Job | Pocherk | Rival | Rival's cost | Times faster |",
    "| --- | --- | --- | --- | --: |",
]
PAGE = HERE.parent / "docs/speed.md"

warnings.simplefilter("ignore")
for name in sys.argv[1:] or TABLES:
    lines = [f"<!-- {name} -->", *HEADER]
    for line in TABLES[name]():
        print(line, flush=True)
        lines.append(line)
    page = re.sub(rf"<!-- {name} -->(\n\|.*)*", "\n".join(lines), PAGE.read_text("utf-8"))
    PAGE.write_text(page, "utf-8")
