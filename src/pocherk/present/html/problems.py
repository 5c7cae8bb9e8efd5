"""The findings of the checks in sentences, kind by kind."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from pocherk.analyses.checking import Finding
from pocherk.present.html.wording import Wording

_HARMLESS = ("volumes", "note")
_PAIRS_NAMED = 4


class Problem(NamedTuple):
    heading: str
    lines: list[str]
    remedy: str
    may_mislead: bool


def problems(findings: Sequence[Finding], say: Wording, of_questioned: bool) -> list[Problem]:
    found = []
    for kind, group in groupby(findings, lambda finding: finding.kind):
        alike = list(group)
        is_folded = bool(alike[0].numbers.get("folded"))
        heading = say(f"findings.{kind}.heading")
        found.append(
            Problem(
                say("problems.of_questioned", heading=heading) if of_questioned else heading,
                [finding_line(finding, say) for finding in alike],
                say(f"findings.{kind}.{'folded' if is_folded else 'remedy'}"),
                kind not in _HARMLESS and not is_folded,
            )
        )
    return found


def finding_line(finding: Finding, say: Wording) -> str:
    if finding.kind == "note":
        return _translated(finding.problem, say)
    pairs = [say("findings.overlap.pair", **vars(it)) for it in finding.pairs[:_PAIRS_NAMED]]
    if rest := len(finding.pairs[_PAIRS_NAMED:]):
        pairs.append(say("findings.overlap.more", rest=rest))
    facts = {"texts": finding.texts, "authors": finding.authors, "count": len(finding.texts)}
    line = say(f"findings.{finding.kind}.line", **facts, **finding.numbers, pairs="; ".join(pairs))
    if finding.kind in ("duplicate", "overlap") and len(finding.authors) > 1:
        return f"{line} {say('problems.authors_differ', authors=finding.authors)}"
    return line


def _translated(note: str, say: Wording) -> str:
    """The loader's notes are English sentences. A rare one that has no pattern stays English."""
    for pattern, replacement in say.phrase("notes"):
        note = re.sub(pattern, replacement, note)
    return note
