"""Reading with the evidence: what is known of one text, and a page of it with that laid over."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from pocherk.analyses.attribution import Attribution, Verdict
from pocherk.analyses.report import Report
from pocherk.analyses.segmentation.result import Segmentation
from pocherk.api.attribution import Attributor
from pocherk.app.speech import worded
from pocherk.core.corpus import Text
from pocherk.core.errors import PocherkError
from pocherk.core.message import Message
from pocherk.core.result import Result
from pocherk.engine.decision import INCOMPARABLE
from pocherk.present.plots.style import COLOURS, Palette
from pocherk.present.views import attribution, segmentation
from pocherk.present.wording import CONTROL

PAGE = 40_000
"""Characters. A novel in one page would stall a phone."""
_BREAKS = (re.compile(r"\n\s*\n\s*"), re.compile(r"\n"), re.compile(r"\s"))
_MOST_IN_STRIP = 240
# Each replacement keeps the length, since the page's script counts characters.
_HARD_WRAP = re.compile(r"(?<=[^\n]{55})\n(?=[^\W\d_])")


def evidence_of(result: Result, text: Text, model_of: Callable[[], Attributor]) -> dict[str, Any]:
    """As a study stores it. A passage is [start, stop, author, strength], and a mark is [start,
    stop, the number of its clue]."""
    found: dict[str, Any] = {"passages": [], "marks": [], "clues": [], "changes": [], "authors": []}
    if isinstance(result, Segmentation) and not result.candidates:
        parts = [[it.start, it.end, str(it.hand), 0.5] for it in result.segments]
        hands = sorted({str(it.hand) for it in result.segments})
        return found | _of_hands(result) | {"passages": parts, "authors": hands}
    model = model_of()
    verdicts = result.attribution if isinstance(result, Report) else result
    verdict = (verdicts if isinstance(verdicts, Attribution) else model.attribute(text))[
        text.entry.name
    ]
    found |= _of_verdict(verdict, model.settings) | {"authors": model.authors}
    if verdict.reason in INCOMPARABLE:
        return found
    reading, clues = model.read(text), found["clues"]
    numbers = {(it["kind"], it["feature"]): at for at, it in enumerate(clues)}
    found["passages"] = [[it.start, it.stop, it.author, it.strength] for it in reading.passages]
    found["marks"] = sorted(
        [it.start, it.stop, numbers[key]]
        for it in reading.marks
        if (key := (it.clue.kind, it.clue.feature)) in numbers
    )
    return found | _of_hands(result) if isinstance(result, Segmentation) else found


def hands_of(text: Text, model: Attributor) -> dict[str, Any]:
    """What a verdict's evidence lacks. The search is most of the work, so no page waits for it."""
    try:
        return _of_hands(model.segment(text))
    except PocherkError as error:
        return {"hands": worded(str(error))}


def _of_verdict(verdict: Verdict, settings: Mapping[str, Any]) -> dict[str, Any]:
    evidence = attribution.shown_evidence(verdict)
    clues = [
        {
            "label": worded(attribution.with_kind(it, attribution.feature_name(it))),
            "author": evidence.first if it.weight > 0 else evidence.second,
            # A clue may favour one author by being scarce. Each occurrence is then the other's.
            "user": evidence.first if it.first_rate > it.second_rate else evidence.second,
            # Clauses and bare patterns would underline whole lines, so they show only when sought.
            "is_underlined": it.kind not in ("clause", "line") and it.feature.count("‹") < 2,
            **{key: getattr(it, key) for key in ("kind", "feature", "count")},
            "rates": [it.rate, it.first_rate, it.second_rate],
        }
        for it in (evidence.favouring + evidence.against if evidence else ())
        if evidence
    ]
    ranking = verdict.ranking[: attribution.CANDIDATES_SHOWN]
    return {
        "outcome": verdict.verdict,
        "headline": worded(attribution.groups([verdict])[0].headline),
        "sentence": worded(attribution.sentence(verdict)),
        "candidates": [[it.author, it.probability] for it in ranking if verdict.has_probability],
        "pair": evidence and [evidence.first, evidence.second],
        "checks": evidence and worded(attribution.checks(evidence, settings)),
        "clues": clues,
    }


def _of_hands(result: Segmentation) -> dict[str, Any]:
    changes = [
        {
            "at": boundary.position,
            "hand": worded(segmentation.hand_of(after) if result.candidates else str(after.hand)),
            "place": worded(segmentation.place(boundary)),
        }
        for boundary, after in zip(result.boundaries, result.segments[1:], strict=True)
    ]
    summary = Message("hands.heading", text=result.name, summary=segmentation.summary(result))
    if result.candidates and result.obstacle is None:  # The verdict says who wrote it.
        summary = segmentation.succession(result) if changes else segmentation.overview([result])[0]
    return {"changes": changes, "hands": worded(summary)}


class Piece(NamedTuple):
    text: str
    clues: tuple[int, ...]
    """Those that cover it."""
    begins: tuple[int, ...]
    is_sought: bool


class Run(NamedTuple):
    """A stretch of one shade."""

    start: int
    author: str | None
    strength: float
    pieces: list[Piece]
    is_turn: bool
    """Whether the run before it favours someone else."""
    change: dict[str, Any] | None


def page_bounds(original: str) -> list[int]:
    """Pages end with a paragraph where they can, and the last is not a scrap."""
    bounds = [0]
    while len(original) - bounds[-1] > 1.5 * PAGE:
        aim = bounds[-1] + PAGE
        breaks = (it.search(original, aim, aim + PAGE // 8) for it in _BREAKS)
        bounds.append(next((it.end() for it in breaks if it), aim))
    return [*bounds, len(original)]


def runs_of(
    original: str, start: int, stop: int, evidence: Mapping[str, Any], sought: range
) -> Iterator[Run]:
    shown = CONTROL.sub(" ", original[start:stop])
    shown = _HARD_WRAP.sub(lambda it: " " if shown[it.end()].islower() else "\n", shown)
    passages = evidence.get("passages") or [[0, len(original), None, 0]]
    starts, changes = (
        [it[0] for it in passages],
        {it["at"]: it for it in evidence.get("changes", ())},
    )
    opening, closing = defaultdict(list), defaultdict(list)
    for first, end, clue in evidence.get("marks", ()):
        if first < stop and end > max(start, first):
            opening[max(first, start)].append(clue)
            closing[end].append(clue)
    turns = {start, *starts, *changes}
    edges = {stop, sought.start, sought.stop, *turns, *opening, *closing}
    active: list[int] = []
    run = None
    for left, right in pairwise(sorted(it for it in edges if start <= it <= stop)):
        if run is None or left in turns:
            yield from [run] if run else []
            author, strength = passages[max(bisect_right(starts, left) - 1, 0)][2:]
            is_turn = run is None or run.author != author or left in changes
            run = Run(left, author, strength, [], is_turn, changes.get(left))
        for clue in closing[left]:
            active.remove(clue)
        active += opening[left]
        text = shown[left - start : right - start]
        run.pieces.append(Piece(text, (*dict.fromkeys(active),), (*opening[left],), left in sought))
    yield from [run] if run else []


def palette_of(evidence: Mapping[str, Any]) -> Palette:
    """A shade has no marker, so where colours repeat, the candidates who matter here get their
    own. Those for whom none is left are grey."""
    usual, shaded = Palette.of(evidence.get("authors", ())), Counter[str]()
    if len(usual.looks) <= len(COLOURS):
        return usual
    for start, stop, author, strength in evidence["passages"]:
        shaded[author] += (stop - start) * strength
    ranked = [
        *(evidence.get("pair") or ()),
        *(author for author, _ in shaded.most_common() if author),
        *(author for author, _ in evidence.get("candidates", ())),
    ]
    chosen, owners = list(dict.fromkeys(ranked))[: len(COLOURS)], dict[str, str]()
    for author in chosen:
        owners.setdefault(usual.colour(author), author)
    free = [it for it in COLOURS if it not in owners]
    owners |= zip(free, [it for it in chosen if it not in owners.values()], strict=False)
    return Palette({it: (colour, usual.marker(it)) for colour, it in owners.items()}, ())


def strip_of(passages: Sequence[Sequence[Any]]) -> list[tuple[int, int, str | None, float]]:
    """The whole text at a glance. Neighbours are pooled until a screen has room for them."""
    step, cells = -(-len(passages) // _MOST_IN_STRIP), []
    for pool in (passages[at : at + step] for at in range(0, len(passages), step or 1)):
        weights: defaultdict[str | None, float] = defaultdict(float)
        for _, _, author, strength in pool:
            weights[author] += strength / len(pool)
        leader = max(weights, key=weights.__getitem__)
        cells.append((pool[0][0], pool[-1][1], leader, weights[leader]))
    return cells
