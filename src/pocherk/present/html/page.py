"""From a report to its page."""

import base64
import hashlib
import re
from functools import partial
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pocherk.analyses.report import Missing, Report
from pocherk.present.html import tables
from pocherk.present.html.figures import drawing
from pocherk.present.html.methods import methods
from pocherk.present.plots.style import Palette
from pocherk.present.views import attribution, evaluation, robustness, segmentation, settings
from pocherk.present.views.report import all_problems
from pocherk.present.wording import printable, wording_in

_MOST_CASES = 300
"""Questioned texts shown with their evidence, which takes about 12 KB each."""
_SHORT_NAME = 14
_INDENTS = re.compile(r"^[ \t]+", re.MULTILINE)


def render(report: Report) -> str:
    say = wording_in(report.language)
    environment = Environment(
        loader=PackageLoader("pocherk.present.html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=say.printed,
    )
    environment.tests["missing"] = lambda part: isinstance(part, Missing)
    environment.filters |= {"show": say.show, "sort_key": tables.sort_key, "breakable": _breakable}
    environment.globals |= {
        "report": report,
        "say": say,
        "tables": tables,
        "verdicts": attribution,
        "hands": segmentation,
        "reliability": evaluation,
        "robustness": robustness,
        "scope": settings.scope_of(report.settings),
        "draw": partial(drawing, language=report.language),
        "palette": Palette.of(it.author for it in report.authors),
        "place_of": {it.entry.name: at for at, it in enumerate(report.questioned[:_MOST_CASES], 1)},
        "methods": methods(report, say),
        "problems": all_problems(report),
    }
    script = asset("report.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = environment.get_template("page.html")
    return _INDENTS.sub("", page.render(style=asset("report.css"), script=script, digest=digest))


def asset(name: str) -> Markup:
    text = (files("pocherk.present.html") / "templates" / name).read_text("utf-8")
    return Markup(_INDENTS.sub("", text))


def _breakable(name: str) -> Markup:
    """A long name may be wrapped after its underscores."""
    return Markup("_<wbr>" if len(name) > _SHORT_NAME else "_").join(printable(name).split("_"))
