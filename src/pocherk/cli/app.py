"""The ``pocherk`` command."""

import gc
import os
import sys
from collections.abc import Iterable
from importlib import import_module

import click

from pocherk.cli.output import prepare_streams
from pocherk.cli.running import as_command
from pocherk.core import __version__

# Each command is the function of its name in one of these modules. Heavy imports wait inside
# the functions, so that help is quick.
COMMANDS = {
    "app": "serving",
    **dict.fromkeys(("report", "attribute", "verify", "evaluate", "segment"), "verdicts"),
    "check": "texts",
    **dict.fromkeys(("cluster", "delta", "rolling", "table"), "distances"),
    **dict.fromkeys(("zeta", "compare"), "contrasts"),
    **dict.fromkeys(("concordance", "words", "index"), "texts"),
}


_ABOUT = """Stylometry and authorship attribution: who wrote this, and how sure is that?

Name files Author_Title.txt, or keep a subfolder for each author. Then start with
`pocherk report KNOWN QUESTIONED -o report.html`. Or point and click: `pocherk app`.
"""


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def build(names: Iterable[str] = COMMANDS) -> click.Group:
    functions = (getattr(import_module(f"pocherk.cli.{COMMANDS[it]}"), it) for it in names)
    app = _InOrder(
        "pocherk",
        list(map(as_command, functions)),
        help=_ABOUT,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    return click.version_option(__version__, message="pocherk %(version)s")(app)


def main() -> None:
    prepare_streams()
    asked = tuple(name for name in sys.argv[1:2] if name in COMMANDS)
    # Imports make many objects and little garbage; looking for it costs a tenth of a short run.
    gc.set_threshold(1_000_000)
    # After each product, OpenBLAS's idle threads spin for 2**28 cycles unless told otherwise.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")
    try:
        build(asked or COMMANDS)(prog_name="pocherk", windows_expand_args=False)
    finally:
        gc.freeze()
