"""The manual names everything that a user can call."""

import re
from pathlib import Path

import pocherk
from pocherk.cli.app import build

DOCS = Path(__file__).parent.parent.parent / "docs"


def test_every_command_option_and_name_is_in_the_reference():
    pages = "".join((DOCS / name).read_text("utf-8") for name in ("reference.md", "python.md"))
    mentioned = set(re.findall(r"`([\w-]+)", pages))
    commands = build().commands
    options = {it.opts[0] for command in commands.values() for it in command.params}
    names = {*pocherk.__all__, *pocherk.corpus.__all__} - {"corpus", "__version__"}
    assert {*commands, *(it for it in options if it.startswith("-")), *names} <= mentioned


def test_the_table_of_distances_is_that_of_the_code():
    page = (DOCS / "measures.md").read_text("utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \|.*\| ([^|]+) \|(?: `(\w+)`)? \|$", page, re.MULTILINE)
    variants = pocherk.corpus.DELTA_VARIANTS.items()
    assert rows == [(name, it.citation, it.stylo or "") for name, it in variants]
