"""Verdicts in sentences: a headline for each group of like texts, and the grounds of each."""

import re
from collections import Counter
from collections.abc import Sequence
from math import floor
from typing import Any, NamedTuple

from pocherk.analyses.attribution import Verdict
from pocherk.engine.calibration import FEWEST_AUTHORS
from pocherk.engine.decision import FEWEST_WORDS, Reason
from pocherk.engine.evidence import Clue
from pocherk.engine.trials import FEWEST_FOR_OUTSIDERS
from pocherk.present.html.wording import Wording

HEADLINES: dict[Reason, str] = {
    **dict.fromkeys(("match", "closed-set"), "named"),
    **dict.fromkeys(("weak-match", "few-candidates", "few-passages"), "likeliest"),
    "close-call": "close",
    **dict.fromkeys(("few-works", "only-work"), "nearest"),
    "untypical": "untypical",
    **dict.fromkeys(("no-match", "unlike-any"), "none"),
    **dict.fromkeys(("too-short", "other-language", "punctuation"), "incomparable"),
}
"""In the order in which they are told."""
_NAME_A_CANDIDATE = ("named", "likeliest", "close", "nearest")
_PROBABLE = ("named", "likeliest", "close")
_MOST_GROUPS = 8
_PLACEHOLDER = re.compile(r"‹(word|Name|sign)›")


class Group(NamedTuple):
    verdicts: Sequence[Verdict]
    headline: str
    grounds: str


def groups(verdicts: Sequence[Verdict], say: Wording) -> list[Group]:
    """By what is said and of which candidate or, if that makes too many, by the former alone."""
    for by_candidate in (True, False):
        found: dict[tuple[str, str], list[Verdict]] = {}
        for verdict in verdicts:
            kind = HEADLINES[verdict.reason]
            is_named = by_candidate and kind in _NAME_A_CANDIDATE
            found.setdefault((kind, verdict.candidates[0].author * is_named), []).append(verdict)
        if len(found) <= _MOST_GROUPS:
            break
    order = list(HEADLINES.values())
    keys = sorted(found, key=lambda key: (order.index(key[0]), -len(found[key])))
    return [_group(key[0], found[key], say) for key in keys]


def headline(verdict: Verdict, say: Wording) -> str:
    return say(f"headlines.{HEADLINES[verdict.reason]}.one", **_facts(verdict))


def grounds(verdict: Verdict, say: Wording) -> str:
    parts = [say(f"grounds.{verdict.reason}", **_facts(verdict))]
    if copy := verdict.copy_of:
        parts.append(say(f"grounds.{'copy' if copy.share > 0.9 else 'part_copy'}", **vars(copy)))
        parts += [say("grounds.more_copies", **vars(copy))] * (copy.works > 1)
        parts += [say(f"grounds.{'all_' * (copy.works > 1)}held_out")] * copy.held_out
    return " ".join(parts)


def has_probability(verdict: Verdict) -> bool:
    """One that means something: the text is of the kind that it was measured on."""
    return HEADLINES[verdict.reason] in _PROBABLE


def may_be_outsiders(verdicts: Sequence[Verdict]) -> bool:
    return any(HEADLINES[it.reason] == "likeliest" for it in verdicts)


def feature_name(clue: Clue, say: Wording) -> str:
    return _PLACEHOLDER.sub(lambda match: f"‹{say(f'placeholders.{match[1]}')}›", clue.feature)


def _group(kind: str, verdicts: list[Verdict], say: Wording) -> Group:
    if len(verdicts) == 1:
        return Group(verdicts, headline(verdicts[0], say), grounds(verdicts[0], say))
    firsts = Counter(it.candidates[0].author for it in verdicts)
    is_mixed = len(firsts) > 1 and kind in _NAME_A_CANDIDATE
    facts = _facts(verdicts[0]) | {"texts": len(verdicts)}
    parts = []
    if is_mixed:
        tally = [f"{author} ({say.show(texts, 'count')})" for author, texts in firsts.most_common()]
        parts.append(say("groups.tally", authors=tally))
    if kind in _PROBABLE:
        chances = [it.candidates[0].probability or 0 for it in verdicts]
        low, high = (say.show(end(chances), "probability") for end in (min, max))
        key = "chance" if low == high else "at_least" if max(chances) > 0.99 else "chances"
        least = floor(100 * min(chances)) / 100
        parts.append(say(f"groups.{key}", **facts, low=low, high=high, least=least))
    reasons = Counter(it.reason for it in verdicts)
    for reason, texts in reasons.items():
        why = say(f"groups.{reason}", **facts)
        parts.append(why if len(reasons) == 1 else say("groups.some", why=why[:-1], texts=texts))
    form = "mixed" if is_mixed else "many"
    return Group(verdicts, say(f"headlines.{kind}.{form}", **facts), " ".join(parts))


def _facts(verdict: Verdict) -> dict[str, Any]:
    first, second = verdict.candidates[:2]
    return {
        **vars(verdict),
        "first": first,
        "second": second,
        "candidates": len(verdict.candidates),
        "fewest_words": FEWEST_WORDS,
        "fewest_authors": FEWEST_AUTHORS,
        "fewest_for_outsiders": FEWEST_FOR_OUTSIDERS,
    }
