"""A report in brief, and the sentences that only its page has."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from pocherk.analyses.attribution import Verdict
from pocherk.analyses.panel import Panel
from pocherk.analyses.report import Missing, Report
from pocherk.core.message import Message
from pocherk.engine.decision import INCOMPARABLE
from pocherk.present.views import View
from pocherk.present.views.attribution import OUTSIDER_POSSIBLE, facts, sentence, verdict_table
from pocherk.present.views.checking import Problem, problems
from pocherk.present.views.robustness import findings
from pocherk.present.views.settings import scope_of
from pocherk.present.wording import MOST_PROBABILITY

_HEADLINES: dict[str, str] = {
    **dict.fromkeys(("match", "closed-set"), "named"),
    **dict.fromkeys(OUTSIDER_POSSIBLE, "likeliest"),
    "tied": "tied",
    "close-call": "close",
    **dict.fromkeys(("few-works", "only-work", "among-known"), "nearest"),
    "untypical": "untypical",
    "no-match": "none",
    **dict.fromkeys(INCOMPARABLE, "incomparable"),
}
"""By reason, in the order in which they are told."""
_NAME_A_CANDIDATE = ("named", "likeliest", "tied", "close", "nearest")
_MOST_GROUPS = 8
# The first two are nearly tied if the first is less than this many times as probable.
_NEAR_TIE = 2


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


class Group(NamedTuple):
    """Texts of which the same is said."""

    verdicts: Sequence[Verdict]
    headline: Message
    grounds: Message


def groups(verdicts: Sequence[Verdict]) -> list[Group]:
    """By what is said and of which candidate or, if that makes too many, by the former alone."""
    for by_candidate in (True, False):
        found: dict[tuple[str, str], list[Verdict]] = {}
        for verdict in verdicts:
            kind = _HEADLINES["tied" if _is_tied(verdict) else verdict.reason]
            is_named = by_candidate and kind in _NAME_A_CANDIDATE
            found.setdefault((kind, verdict.candidates[0].author * is_named), []).append(verdict)
        if len(found) <= _MOST_GROUPS:
            break
    order = list(_HEADLINES.values())
    keys = sorted(found, key=lambda key: (order.index(key[0]), -len(found[key])))
    return [_group(key[0], found[key]) for key in keys]


def _is_tied(verdict: Verdict) -> bool:
    first, second = (it.probability or 0 for it in verdict.candidates[:2])
    return verdict.reason in OUTSIDER_POSSIBLE and first < _NEAR_TIE * second


def _group(kind: str, verdicts: list[Verdict]) -> Group:
    values = facts(verdicts[0]) | {"texts": len(verdicts)}
    if len(verdicts) == 1:
        headline = Message(f"report.headlines.{kind}.one", **values)
        return Group(verdicts, headline, sentence(verdicts[0]))
    firsts = Counter(it.candidates[0].author for it in verdicts)
    is_mixed = len(firsts) > 1 and kind in _NAME_A_CANDIDATE
    parts = []
    if is_mixed:
        tally = [Message("report.groups.count", author=a, texts=n) for a, n in firsts.most_common()]
        parts.append(Message("report.groups.tally", authors=tally))
    if all(it.has_probability for it in verdicts):
        parts.append(_chances(verdicts))
    reasons = Counter(it.reason for it in verdicts)
    for reason, texts in reasons.items():
        rates = [it.outsider_rate or 0 for it in verdicts if it.reason == reason]
        low, high = min(rates), max(rates)
        span = "share" if ceil(100 * low) == ceil(100 * high) else "shares"
        outsiders = Message(f"report.groups.{span}", low=low, high=high)
        why = Message(f"report.groups.{reason}", **values, outsiders=outsiders, most_outsiders=high)
        key = "all" if len(reasons) == 1 else "some"
        parts.append(Message(f"report.groups.{key}", why=why, texts=texts))
    headline = Message(f"report.headlines.{kind}.{'mixed' if is_mixed else 'many'}", **values)
    return Group(verdicts, headline, Message("paragraph", parts=parts))


def _chances(verdicts: list[Verdict]) -> Message:
    chances = [it.candidates[0].probability or 0 for it in verdicts]
    low, high = min(chances), max(chances)
    if high > MOST_PROBABILITY:
        key = "chance" if low > MOST_PROBABILITY else "at_least"
    else:
        key = "chance" if round(low, 2) == round(high, 2) else "chances"
    candidates, least = len(verdicts[0].candidates), floor(100 * low) / 100
    return Message(f"report.groups.{key}", candidates=candidates, low=low, high=high, least=least)
