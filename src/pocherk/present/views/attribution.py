"""Verdicts in words and tables, one by one and in groups."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import Any, NamedTuple

from pocherk.analyses.attribution import Attribution, Typing, Verdict, quoted
from pocherk.core.message import Message, Note
from pocherk.core.result import Table
from pocherk.engine.decision import FEWEST_OTHERS_WORDS, FEWEST_WORDS, INCOMPARABLE
from pocherk.engine.evidence import Clue, Evidence
from pocherk.engine.questions import Copy
from pocherk.features.style.habits import habit_of
from pocherk.features.style.patterns import PLACEHOLDERS
from pocherk.measures.variants import DELTA_VARIANTS
from pocherk.present.views import View
from pocherk.present.views.robustness import panel_view
from pocherk.present.views.settings import describe, kinds_of, reading_of, scope_of
from pocherk.present.wording import MOST_PROBABILITY, Wording

CANDIDATES_SHOWN = 5
OUTSIDER_POSSIBLE = ("weak-match", "unrivalled")
_TEXTS_IN_FULL, _MOST_REMARKED = 3, 20
_SHARED_CLAUSES = ("nearest", "likeliest", "only_work", "among_known")
# Within this factor of 1, a ratio tells nothing.
_EVEN = 1.5
_WHOLE_COPY = 0.9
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
_WITH_REMEDY = ("few-works", "only-work", "untypical", "punctuation", "unrivalled", "among-known")
_MOST_GROUPS = 8
# The first two are nearly tied if the first is less than this many times as probable.
_NEAR_TIE = 2


def view(result: Attribution) -> View:
    last = [*scope_of(result.settings), *hints(result)]
    panel = panel_view(result.panel) if result.panel else []
    if len(result) <= _TEXTS_IN_FULL:
        return [*(part for it in result for part in _in_full(it, result.settings)), *last, *panel]
    found = groups(result.results)
    grouped = [it for group in found if group.verdicts[1:] for it in group.verdicts]
    told = [*(group.paragraph for group in found), *_in_common(grouped), *_apart(grouped)]
    return [verdict_table(result), *told, *last, *panel, Message("attribution.more")]


def _in_common(verdicts: list[Verdict]) -> list[Message]:
    """What each one's sentence would repeat."""
    parts = [Message("attribution.ratio.key")] * any(it.likelihood_ratio for it in verdicts)
    trials = {it.reliability.words: it.reliability for it in verdicts if it.has_probability}
    tested = [trials[words] for words in sorted(trials) if trials[words].accuracy is not None]
    if tested:
        lengths = [Message("attribution.tested_at", reliability=it) for it in tested]
        parts.append(Message("attribution.tested_by_length", lengths=lengths))
    if untested := [
        it.text for it in verdicts if it.has_probability and it.reliability.accuracy is None
    ]:
        parts.append(_about(untested, Message("attribution.untested")))
    shares = {it.text: own.share for it in verdicts if (own := _typing(it)) and own.stands}
    if shares:
        stand = Message("attribution.typing.all_stand", share=max(shares.values()))
        parts.append(_about([*shares], stand))
    return [Message("paragraph", parts=parts)] if parts else []


def _apart(verdicts: list[Verdict]) -> list[Message]:
    """What each one's sentence would say of it alone."""
    said = [_about([it.text], *own) for it in verdicts if (own := _caveats(it))]
    rest = len(said) - _MOST_REMARKED
    return [*said[:_MOST_REMARKED], *[Message("attribution.more_caveats", rest=rest)] * (rest > 0)]


def _about(texts: list[str], *parts: Note) -> Message:
    return Message("attribution.about", texts=texts, parts=parts)


def _typing(verdict: Verdict) -> Typing | None:
    return verdict.typing if verdict.likelihood_ratio else None


def _caveats(verdict: Verdict) -> list[Note]:
    parts: list[Note] = []
    if (typing := _typing(verdict)) and not typing.stands:
        then = Message(f"attribution.outcomes.{typing.verdict}")
        parts.append(Message("attribution.typing.falls", typing=typing, then=then))
    if verdict.passed_over:
        parts.append(Message("attribution.passed_over", passed_over=verdict.passed_over))
    return [*parts, copy_sentence(verdict.copy_of)] if verdict.copy_of else parts


def sentence(verdict: Verdict) -> Message:
    """The verdict and the measurement behind it."""
    values = facts(verdict)
    clauses = {name: Message(f"attribution.{name}", **values) for name in _SHARED_CLAUSES}
    ratio = verdict.likelihood_ratio or 1
    side = "even" if 1 / _EVEN < ratio < _EVEN else "for" if ratio > 1 else "against"
    clauses["ratio"] = Message(f"attribution.ratio.{side}", **values)
    keys = [f"reasons.{verdict.reason}"]
    if verdict.has_probability:
        keys.append("untested" if verdict.reliability.accuracy is None else "tested")
    if (typing := _typing(verdict)) and typing.stands:
        keys.append("typing.stands")
    parts = [Message(f"attribution.{key}", **values, **clauses) for key in keys]
    return Message("paragraph", parts=[*parts, *_caveats(verdict)])


class Group(NamedTuple):
    """Texts of which the same is said."""

    verdicts: Sequence[Verdict]
    headline: Message
    grounds: Message

    @property
    def paragraph(self) -> Message:
        """A lone text's sentence has its headline in it."""
        parts = [self.headline] * (len(self.verdicts) > 1)
        return Message("paragraph", parts=[*parts, self.grounds])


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
        headline = Message(f"attribution.headlines.{kind}.one", **values)
        return Group(verdicts, headline, sentence(verdicts[0]))
    firsts = Counter(it.candidates[0].author for it in verdicts)
    is_mixed = len(firsts) > 1 and kind in _NAME_A_CANDIDATE
    parts = []
    if is_mixed:
        tally = [
            Message("attribution.groups.count", author=a, texts=n) for a, n in firsts.most_common()
        ]
        parts.append(Message("attribution.groups.tally", authors=tally))
    if all(it.has_probability for it in verdicts):
        parts.append(_chances(verdicts))
    reasons = Counter(it.reason for it in verdicts)
    for reason, texts in reasons.items():
        rates = [it.outsider_rate or 0 for it in verdicts if it.reason == reason]
        low, high = min(rates), max(rates)
        span = "share" if ceil(100 * low) == ceil(100 * high) else "shares"
        outsiders = Message(f"attribution.groups.{span}", low=low, high=high)
        why = Message(
            f"attribution.groups.{reason}", **values, outsiders=outsiders, most_outsiders=high
        )
        key = "all" if len(reasons) == 1 else "some"
        parts.append(Message(f"attribution.groups.{key}", why=why, texts=texts))
        parts += [Message(f"attribution.groups.remedies.{reason}")] * (reason in _WITH_REMEDY)
    headline = Message(f"attribution.headlines.{kind}.{'mixed' if is_mixed else 'many'}", **values)
    return Group(verdicts, headline, Message("paragraph", parts=parts))


def _chances(verdicts: list[Verdict]) -> Message:
    chances = [it.candidates[0].probability or 0 for it in verdicts]
    low, high = min(chances), max(chances)
    if high > MOST_PROBABILITY:
        key = "chance" if low > MOST_PROBABILITY else "at_least"
    else:
        key = "chance" if round(low, 2) == round(high, 2) else "chances"
    candidates, least = len(verdicts[0].candidates), floor(100 * low) / 100
    return Message(
        f"attribution.groups.{key}", candidates=candidates, low=low, high=high, least=least
    )


def facts(verdict: Verdict) -> dict[str, Any]:
    """What a phrase on a verdict may refer to."""
    return vars(verdict) | {
        "subject": Message("attribution.subject", text=verdict.text, words=verdict.words),
        "first": verdict.candidates[0],
        "second": verdict.candidates[1],
        "candidates": len(verdict.candidates),
        "fewest_words": FEWEST_WORDS,
        "fewest_others": FEWEST_OTHERS_WORDS,
    }


def copy_sentence(copy: Copy | None) -> Note:
    if copy is None:
        return ""
    extent = "whole" if copy.share > _WHOLE_COPY else "part"
    part = Message(f"attribution.copy.{extent}", share=copy.share)
    form = "background" if not copy.text else "many" if copy.works > 1 else "one"
    form += "_held_out" * copy.held_out
    return Message(f"attribution.copy.{form}", **vars(copy), part=part, others=copy.works - 1)


def known_as(copy: Copy) -> Message:
    return Message(f"attribution.{'known_as' if copy.text else 'in_background'}", text=copy.text)


def outcome(verdict: Verdict) -> Message:
    return Message(f"attribution.outcomes.{verdict.verdict}")


def brief(reason: str) -> Message:
    return Message(f"attribution.briefs.{reason}")


def hints(result: Attribution) -> list[Message]:
    is_open = any(it.reason in OUTSIDER_POSSIBLE for it in result)
    return [Message("attribution.hint")] if is_open else []


def shown_evidence(verdict: Verdict) -> Evidence | None:
    """What parts two candidates is beside the point if the text is by neither."""
    return None if verdict.verdict == "none" else verdict.evidence


def checks(evidence: Evidence, settings: Mapping[str, Any]) -> Message:
    """Whether the ranking stands without its strongest clues, and by another method."""
    parts = []
    if clues := len(evidence.favouring):
        key = "survives" if evidence.survives else "falls"
        parts.append(Message(f"attribution.{key}", clues=clues, first=evidence.first))
    if settings["method"] != "delta":
        key = "agrees" if evidence.delta_agrees else "disagrees"
        parts.append(Message(f"attribution.{key}", author=evidence.delta_author))
    return Message("paragraph", parts=parts)


def feature_name(clue: Clue) -> Message:
    if clue.kind == "habit" and (habit := habit_of(clue.feature)):
        code, mark = habit
        is_named = code.endswith(("-after", "-before")) and mark in tuple(",.!?;:")
        name = Message(f"attribution.habits.marks.{mark}") if is_named else mark
        return Message(f"attribution.habits.{code}", mark=name)
    if clue.kind == "line":
        lines = clue.feature.split(" ")
        return Message("attribution.line_lengths", sizes=list(map(_of_line, lines)))
    parts = [
        Message(f"attribution.placeholders.{it[1:-1]}") if it in PLACEHOLDERS else it
        for it in clue.feature.split(" ")
    ]
    return Message("paragraph", parts=parts)


def _of_line(symbol: str) -> Message:
    if symbol[0].isdigit():
        return Message(f"attribution.line.{symbol[-1]}", size=int(symbol[:-1]))
    return Message(f"attribution.line.{symbol if symbol in '¶↵' else 'mark'}", mark=symbol)


def kind_of(clue: Clue) -> Message | None:
    """Letters could be taken for a word, and a clause's length for a number in the text."""
    is_plain = clue.kind not in ("letters", "clause", "spelling", "line")
    return None if is_plain else Message(f"attribution.kinds.{clue.kind}")


def with_kind(clue: Clue, name: Note) -> Note:
    kind = kind_of(clue)
    return Message("attribution.of_kind", feature=name, kind=kind) if kind else name


def describe_model(settings: Mapping[str, Any], say: Wording, *first: Note) -> str:
    """A caption: the figure's own sentences, then the method."""
    if settings["method"] == "delta":
        title = DELTA_VARIANTS[settings["variant"]].title
        return describe({**settings, "distance": title, "features": settings["n_mfw"]}, say, *first)
    kinds = kinds_of(settings)
    key = "scope.whitened" if kinds else "attribution.whitened"
    method = Message(key, features=settings["features"], kinds=kinds)
    return describe(reading_of(settings), say, *first, method)


def verdict_table(result: Attribution) -> Table:
    columns = _columns(
        "text", "words", "verdict", "first", "probability", "second", "ratio", "note"
    )
    rows = [
        (it.text, it.words, outcome(it), *it.top_two, it.likelihood_ratio, _remarks(it))
        for it in result
    ]
    return Table(
        Message("attribution.verdicts", texts=len(result)),
        columns,
        rows,
        styles={4: "p", 6: "odds"},
    )


def _remarks(verdict: Verdict) -> Message:
    if not verdict.copy_of:
        return brief(verdict.reason)
    return Message("paragraph", parts=[brief(verdict.reason), known_as(verdict.copy_of)])


def _in_full(verdict: Verdict, settings: Mapping[str, Any]) -> View:
    parts: View = [sentence(verdict)]
    shown = verdict.ranking[:CANDIDATES_SHOWN]
    if verdict.has_probability:
        rows = [(it.author, it.probability, it.score, it.likelihood_ratio) for it in shown]
        columns = _columns("author", "probability", "score", "ratio")
        parts.append(
            Table(Message("attribution.candidates_if"), columns, rows, styles={1: "p", 3: "odds"})
        )
    elif shown:
        scores = [(it.author, it.score) for it in shown]
        parts.append(Table(Message("attribution.candidates"), _columns("author", "score"), scores))
    if evidence := shown_evidence(verdict):
        sides = (evidence.first, evidence.favouring), (evidence.second, evidence.against)
        parts += [_clue_table(author, clues, evidence) for author, clues in sides if clues]
        parts.append(checks(evidence, settings))
    return parts


def _clue_table(author: str, clues: Sequence[Clue], evidence: Evidence) -> Table:
    rows = [
        (with_kind(it, feature_name(it)), it.rate, it.first_rate, it.second_rate, quoted(it))
        for it in clues
    ]
    feature, text, quotation = _columns("feature", "text", "quotation")
    columns = feature, text, evidence.first, evidence.second, quotation
    return Table(Message("attribution.clues", author=author), columns, rows, digits=2)


def _columns(*names: str) -> list[Message]:
    return [Message(f"attribution.columns.{name}") for name in names]
