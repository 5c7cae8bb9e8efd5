"""Measure rows of docs/speed.md and write them there: speed.py [TABLE or JOB...].

Run it on an idle machine. It needs ../shared, the 'benchmark' and 'test' extras, and Linux.
"""

import re
import sys
import warnings

import speed_of_commands as commands
import speed_of_functions as functions
import speed_of_pages as pages
from speed_of_robustness import robustness
from speed_of_verdicts import verdicts
from timing import HERE

WHOLE = (verdicts, functions.lists, functions.extractors, functions.kernels, robustness)
TABLES = commands.TABLES | {table.__name__: {table.__name__: table} for table in WHOLE}
"""The jobs of each table. A job yields rows."""
TABLES["verdicts"] |= pages.JOBS
TABLE_OF = {job: table for table, jobs in TABLES.items() for job in jobs}
HEADER = [
    "| Job | Pocherk | Rival | Rival's cost | Times faster |",
    "| --- | --- | --- | --- | --: |",
]
PAGE = HERE.parent / "docs/speed.md"


def write(table, rows, keeps_others):
    """A row takes the place of the one with its job and rival, or else goes last."""

    def rewritten(found):
        old = found[1].split("\n")[1 + len(HEADER) :] if keeps_others else []
        by_key = {tuple(row.split("|")[1:4:2]): row for row in (*old, *rows)}
        return "\n".join([f"<!-- {table} -->", *HEADER, *by_key.values()])

    page = re.sub(rf"<!-- {table} -->((?:\n\|.*)*)", rewritten, PAGE.read_text("utf-8"))
    PAGE.write_text(page, "utf-8")


def measure(name):
    table, rows = TABLE_OF.get(name, name), []
    for job in TABLES.get(name, [name]):
        for row in TABLES[table][job]():
            print(row, flush=True)
            rows.append(row)
    write(table, rows, keeps_others=name not in TABLES)


if not set(sys.argv[1:]) <= {*TABLES, *TABLE_OF}:
    listing = (f"{table}: {' '.join(jobs)}" for table, jobs in TABLES.items())
    sys.exit("\n".join(["Name any of these tables, or of their jobs:", *listing]))
warnings.simplefilter("ignore")
for name in sys.argv[1:] or TABLES:
    measure(name)
