"""The findings of the checks, kind by kind."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from pocherk.analyses.checking import CheckReport, Finding
from pocherk.core.message import Message, Note
from pocherk.present.views import View

_MOST_SHOWN = 5


class Problem(NamedTuple):
    """The findings of one kind."""

    heading: Message
    lines: list[Note]
    remedy: Note
    """Empty if there is nothing to do."""
    may_mislead: bool


def problems(findings: Iterable[Finding]) -> Iterator[Problem]:
    for kind, group in groupby(findings, lambda finding: finding.kind):
        first, *others = group
        lines: list[Note] = [it.problem for it in (first, *others)]
        yield Problem(Message(f"findings.{kind}.heading"), lines, first.remedy, first.may_mislead)


def view(report: CheckReport) -> View:
    count = len(report.findings)
    totals = Message(
        "findings.totals",
        texts=report.texts,
        works=report.works,
        authors=report.authors,
        words=report.words,
        outcome=Message("findings.some" if count else "findings.nothing", count=count),
    )
    return [totals, *map(_paragraph, problems(report.findings))]


def _paragraph(problem: Problem) -> Message:
    lines = problem.lines[:_MOST_SHOWN]
    if rest := len(problem.lines) - len(lines):
        lines.append(Message("findings.more", rest=rest))
    if problem.remedy:
        lines.append(Message("findings.what_to_do", remedy=problem.remedy))
    indented = [Message("findings.indented", line=line) for line in lines]
    return Message("findings.paragraph", heading=problem.heading, lines=indented)
