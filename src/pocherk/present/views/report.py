"""A report in brief, and the problems that its page lists."""

from pocherk.analyses.panel import Panel
from pocherk.analyses.report import Missing, Report
from pocherk.core.message import Message
from pocherk.present.views import View
from pocherk.present.views.attribution import verdict_table
from pocherk.present.views.checking import Problem, problems
from pocherk.present.views.robustness import findings
from pocherk.present.views.settings import scope_of


def view(report: Report) -> View:
    found = len(report.problems + report.questioned_problems)
    texts, authors = len(report.known), len(report.authors)
    parts: View = [Message("report.summary", texts=texts, authors=authors, findings=found)]
    if not isinstance(report.attribution, Missing):
        parts.append(verdict_table(report.attribution))
    parts += scope_of(report.settings)
    if isinstance(report.panel, Panel) and report.panel.texts:
        parts.append(Message("paragraph", parts=findings(report.panel)))
    if report.changed:
        parts.append(Message("report.changes", texts=list(report.changed)))
    return parts


def all_problems(report: Report) -> list[Problem]:
    """Those of the known texts, then those of the questioned ones."""
    questioned = (
        it._replace(heading=Message("report.problems.of_questioned", heading=it.heading))
        for it in problems(report.questioned_problems)
    )
    return [*problems(report.problems), *questioned]
