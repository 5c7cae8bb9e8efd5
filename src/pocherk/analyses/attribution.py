"""Which candidate wrote each questioned text, if any did."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, floor
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np

from pocherk.core.arrays import Floats
from pocherk.core.corpus import Corpus
from pocherk.core.errors import counted, listed
from pocherk.core.parallel import track
from pocherk.core.result import Cell, Result, Table
from pocherk.core.stream import Stream
from pocherk.engine.calibration import (
    EXTRAPOLATION,
    FEWEST_AUTHORS,
    Calibration,
    Reliability,
    strengths,
)
from pocherk.engine.decision import FEWEST_WORDS, INCOMPARABLE, Outcome, Policy, Reason, outcome_of
from pocherk.engine.evidence import Clue, ClueFinder, Evidence
from pocherk.engine.methods import Scorer
from pocherk.engine.methods.classic import Classic
from pocherk.engine.questions import Copy, Intake, Question
from pocherk.engine.trials import FEWEST_FOR_OUTSIDERS, Model
from pocherk.features.style.counting import StyleCounter

_TEXTS_IN_FULL, _SENTENCES, _CANDIDATES_SHOWN = 3, 20, 5
_CLUE_COLUMNS = ("kind", "feature", "weight", "count", "rate", "first_rate", "second_rate")
_OUTSIDER_POSSIBLE = ("weak-match", "few-candidates", "few-passages")
# The probabilities were not measured on anything like such a text.
_UNMEASURED = ("unlike-any", "untypical")
_CLOSED_SET_HINT = (
    "If the author is surely one of the candidates, say so with --closed-set (closed_set=True). "
    "If not, known texts by more authors of the same time and genre will help to rule out others."
)
_KINDS = {"letters": " (letters)", "clause": " (clause)"}

ONLY_WORK = (
    "it shares its words with every known work of one candidate, so they cannot be held out. If "
    "its author is in question, take it out of the known texts"
)


@dataclass(frozen=True)
class Candidate:
    author: str
    probability: float | None
    """If one of the candidates wrote it. None when the known texts cannot support one."""
    score: float
    """Higher is closer: a cosine, or a Delta with a minus sign."""


@dataclass(frozen=True)
class Verdict:
    text: str
    words: int
    verdict: Outcome
    author: str | None
    """None unless the verdict is 'attributed'."""
    reason: Reason
    candidates: tuple[Candidate, ...]
    """Best first."""
    outsider_rate: float | None
    """The share of outsiders' passages that match some candidate at least as strongly."""
    own_rate: float | None
    """The share of the candidates' own passages that match at least as weakly."""
    false_accept: float
    reliability: Reliability
    evidence: Evidence | None
    copy_of: Copy | None

    @property
    def sentence(self) -> str:
        """The verdict and the measurement behind it, in English."""

        return sentence(self)


@dataclass(frozen=True, eq=False)
class Examiner:
    calibration: Calibration

    @property
    def model(self) -> Model:
        return self.calibration.model

    @cached_property
    def intake(self) -> Intake:
        return Intake(self.model)

    def verdicts(self, corpus: Corpus, policy: Policy, explain: bool = True) -> list[Verdict]:
        counter = self.model.method.counter(corpus.running)
        delta_counter = self._delta.method.counter(corpus.running) if explain else None
        questions = track(self.intake.questions(corpus), "Attributing", len(corpus))
        return [self._verdict(it, policy, counter, delta_counter) for it in questions]

    def on_measured_scale(
        self, scores: Floats, counter: StyleCounter, span: Stream, words: int, scorer: Scorer
    ) -> tuple[Floats, float, float]:
        """One text's scores, the length at which to calibrate them, and its remoteness.

        Scores spread out as a text grows. Those of a text longer than any that could be measured
        are drawn in to the spread of its passages of that length, and earn no extra certainty.
        """
        length, start, tokens = (
            min(words, self.calibration.longest),
            span.starts[0],
            span.lengths[0],
        )
        size = int(np.ceil(tokens * (length / words)))
        starts = start + np.linspace(0, tokens - size, -(-tokens // size)).astype(np.int64)
        marks = self.model.assess(
            counter, replace(span, starts=starts, stops=starts + size), scorer
        )
        spread = marks.scores.mean(axis=0).std() / (scores.std() or 1)
        return scores * min(spread, 1), length, float(np.median(marks.remoteness))

    def _verdict(
        self, question: Question, policy: Policy, counter: StyleCounter, delta: StyleCounter | None
    ) -> Verdict:
        authors, scorer = self.model.known.authors, question.scorer
        vector = counter.vectors(question.span)[0]
        scores = scorer.scores(vector[None])[0]
        order = np.argsort(-scores, kind="stable").tolist()
        measured, length, remoteness = self.on_measured_scale(
            scores, counter, question.span, question.words, scorer
        )
        level, strength = self.calibration.at(length), float(strengths(measured))
        obstacle = question.obstacle
        # Scores that mean nothing leave every candidate as likely as before.
        probabilities = level.probabilities(
            measured * (obstacle not in ("other-language", "punctuation"))
        )
        candidates = tuple(
            Candidate(
                authors[author],
                None if probabilities is None else float(probabilities[author]),
                float(scores[author]),
            )
            for author in order
        )
        reason = obstacle or policy.decide(level, measured, remoteness)
        evidence = None
        if delta and reason not in INCOMPARABLE:
            clues = self._clues.find(question.text, counter, vector, scorer, (order[0], order[1]))
            first, second = candidates[:2]
            evidence = Evidence(
                *(first.author, second.author, first.score - second.score),
                *(clues.favouring, clues.against, clues.survives),
                authors[self._nearest_by_delta(question, delta)],
            )
        return Verdict(
            question.text.entry.name,
            question.words,
            outcome_of(reason),
            candidates[0].author if outcome_of(reason) == "attributed" else None,
            reason,
            candidates,
            None if obstacle else level.outsider_rate(strength),
            None if obstacle else level.own_rate(strength),
            policy.false_accept,
            level.reliability,
            evidence,
            question.copy_of,
        )

    def _nearest_by_delta(self, question: Question, counter: StyleCounter) -> int:
        scorer = self._delta.scorer_without(question.source.works) if question.source else None
        return int(self._delta.score(counter, question.span, scorer)[0].argmax())

    @cached_property
    def _clues(self) -> ClueFinder:
        return ClueFinder(self.model)

    @cached_property
    def _delta(self) -> Model:
        if isinstance(self.model.method, Classic):
            return self.model
        return Model.fit(self.model.known, Classic.of(self.model.known))


class _OnText(Protocol):
    @property
    def text(self) -> str: ...


Found = TypeVar("Found", bound=_OnText)


class ByText(Result, Generic[Found]):
    results: tuple[Found, ...]

    def __len__(self) -> int:
        return len(self.results)

    def __iter__(self) -> Iterator[Found]:
        return iter(self.results)

    def __getitem__(self, text: str | int) -> Found:
        if not isinstance(text, str):
            return self.results[text]
        for found in self.results:
            if found.text == text:
                return found
        raise KeyError(f"{text}; there are {listed(found.text for found in self.results)}")


@dataclass(frozen=True, eq=False, repr=False)
class Attribution(ByText[Verdict]):
    """Iterate over it for the verdicts, or index it by a text's name or place."""

    results: tuple[Verdict, ...]
    settings: Mapping[str, Any]
    notes: tuple[str, ...] = ()
    """What in the known texts may mislead."""

    figure: ClassVar[str | None] = "attribution"

    def to_dict(self) -> dict[str, Any]:
        results = [_as_data(verdict) for verdict in self.results]
        return {"results": results, "notes": list(self.notes), "settings": dict(self.settings)}

    def tables(self) -> list[Table]:
        candidates = (
            (verdict.text, rank, it.author, it.probability, it.score)
            for verdict in self.results
            for rank, it in enumerate(verdict.candidates, 1)
        )
        clues = (
            (verdict.text, evidence.first, evidence.second, *_clue_cells(clue))
            for verdict in self.results
            if (evidence := verdict.evidence)
            for clue in evidence.favouring + evidence.against
        )
        columns = ("text", "words", "verdict", "author", "first", "probability", "second")
        rows = (
            (it.text, it.words, it.verdict, it.author, *_top_two(it), it.outsider_rate, it.sentence)
            for it in self.results
        )
        return [
            Table("Verdicts", (*columns, "outsider_rate", "sentence"), rows),
            Table("Candidates", ("text", "rank", "author", "probability", "score"), candidates),
            Table("Evidence", ("text", "first", "second", *_CLUE_COLUMNS, "quotation"), clues),
        ]

    def screen(self) -> list[str | Table]:
        is_open = any(it.reason in _OUTSIDER_POSSIBLE for it in self.results)
        hints = [_CLOSED_SET_HINT] if is_open else []
        if len(self) <= _TEXTS_IN_FULL:
            return [*(part for verdict in self.results for part in _in_full(verdict)), *hints]
        columns = ("text", "words", "verdict", "first", "probability", "second", "note")
        rows = [(it.text, it.words, it.verdict, *_top_two(it), _note(it)) for it in self.results]
        sentences = [it.sentence for it in self.results] if len(self) <= _SENTENCES else []
        return [
            Table(f"Verdicts on {counted(len(self), 'text')}", columns, rows),
            *sentences,
            *hints,
            "For the evidence, ask about one text, or save everything as .xlsx or .json.",
        ]


def _as_data(verdict: Verdict) -> dict[str, Any]:
    evidence = verdict.evidence
    return vars(verdict) | {
        "candidates": [dict(vars(it)) for it in verdict.candidates],
        "reliability": dict(vars(verdict.reliability)),
        "copy_of": verdict.copy_of and dict(vars(verdict.copy_of)),
        "sentence": verdict.sentence,
        "evidence": evidence
        and vars(evidence)
        | {
            "favouring": _clue_data(evidence.favouring),
            "against": _clue_data(evidence.against),
            "delta_agrees": evidence.delta_agrees,
        },
    }


def _clue_data(clues: tuple[Clue, ...]) -> list[dict[str, Any]]:
    return [vars(it) | {"quotations": [dict(vars(q)) for q in it.quotations]} for it in clues]


def _top_two(verdict: Verdict) -> tuple[Cell, ...]:
    if verdict.reason in INCOMPARABLE:
        return None, None, None
    first, second = verdict.candidates[:2]
    return first.author, None if verdict.reason in _UNMEASURED else first.probability, second.author


def _note(verdict: Verdict) -> str:
    notes = (
        []
        if verdict.reason in ("match", "no-match", "closed-set")
        else [verdict.reason.replace("-", " ")]
    )
    return ", ".join(notes + ([f"known as {verdict.copy_of.text}"] if verdict.copy_of else []))


def _clue_cells(clue: Clue) -> tuple[Cell, ...]:
    return *(getattr(clue, column) for column in _CLUE_COLUMNS), _quoted(clue)


def _quoted(clue: Clue) -> str:
    return "".join(f"{it.before}[{it.match}]{it.after}" for it in clue.quotations[:1])


def _in_full(verdict: Verdict) -> list[str | Table]:
    parts: list[str | Table] = [verdict.sentence]
    if verdict.reason in INCOMPARABLE:
        return parts
    shown = verdict.candidates[:_CANDIDATES_SHOWN]
    if verdict.reason in _UNMEASURED or shown[0].probability is None:
        parts.append(
            Table("Candidates", ("author", "score"), [(it.author, it.score) for it in shown])
        )
    else:
        rows = [(it.author, it.probability, it.score) for it in shown]
        parts.append(
            Table("Candidates, if it is one of them", ("author", "probability", "score"), rows)
        )
    if (evidence := verdict.evidence) and verdict.verdict != "none":
        for author, clues in (
            (evidence.first, evidence.favouring),
            (evidence.second, evidence.against),
        ):
            parts += [_clue_table(author, clues, evidence)] if clues else []
        parts.append(checks_sentence(evidence))
    return parts


def _clue_table(author: str, clues: tuple[Clue, ...], evidence: Evidence) -> Table:
    rows = [
        (it.feature + _KINDS.get(it.kind, ""), it.rate, it.first_rate, it.second_rate, _quoted(it))
        for it in clues
    ]
    columns = ("feature", "text", evidence.first, evidence.second, "in the text")
    return Table(f"For {author} (rates per 1,000 words)", columns, rows, digits=2)


def sentence(verdict: Verdict) -> str:
    text = f"{verdict.text} ({counted(verdict.words, 'word')})"
    copy = f" {copy_sentence(verdict.copy_of)}" if verdict.copy_of else ""
    return f"{text} {_finding(verdict)}.{copy}"


def copy_sentence(copy: Copy) -> str:
    part = "It" if copy.share > 0.9 else f"About {copy.share:.0%} of it"
    more = f" and {counted(copy.works - 1, 'other work')}" * (copy.works > 1)
    held = f"; {'those works were' if more else 'that work was'} held out for this verdict"
    where = f"in {copy.text} by {copy.author}{more}"
    return f"{part} is among the known texts, {where}{held * copy.held_out}."


def checks_sentence(evidence: Evidence) -> str:
    clues = counted(len(evidence.favouring), "strongest clue")
    stays = "stays first" if evidence.survives else "is no longer first"
    delta = "agrees" if evidence.delta_agrees else f"prefers {evidence.delta_author}"
    return f"Without the {clues}, {evidence.first} {stays}. Classic Delta {delta}."


def probability_text(probability: float) -> str:
    """Never rounded up to certainty."""
    return "over 0.99" if probability > 0.99 else f"{probability:.2f}"


def _finding(verdict: Verdict) -> str:
    first, second = verdict.candidates[:2]
    count, measured = len(verdict.candidates), verdict.reliability
    nearest = f"is closest to {first.author} of the {count} candidates"
    match verdict.reason:
        case "other-language":
            return "is not in the language of the known texts, so it cannot be compared with them"
        case "too-short":
            return f"is too short to attribute: that takes at least {FEWEST_WORDS} words"
        case "punctuation":
            return (
                "cannot be compared with the known texts, since one side has lost its punctuation; "
                "the method 'delta' counts words alone"
            )
        case "only-work":
            return f"{nearest}, but that proves nothing: {ONLY_WORK}"
        case "few-works":
            return (
                f"{nearest}, then to {second.author}, but no probability can be measured: that "
                f"takes {FEWEST_AUTHORS} candidates with at least two works each, of about "
                f"{counted(measured.words, 'word')} or more"
            )
        case "unlike-any" | "untypical":
            claim = "matches none of" if verdict.reason == "unlike-any" else "is unlike all of"
            return (
                f"{claim} the {count} candidates: it is farther from every one of them than 99% of "
                f"their own held-out passages of {counted(measured.words, 'word')} are, as a text "
                "in another genre would also be"
            )
    chance = f"probability {probability_text(first.probability or 0)}"
    likeliest = f"is most like {first.author} ({chance} if one of the {count} candidates wrote it)"
    tested = (
        f"on passages of {counted(measured.words, 'word')} from "
        f"{counted(measured.works, 'held-out work')}, the first candidate was right "
        f"{floor(100 * (measured.accuracy or 0) + 1e-9)}% of the time"
    )
    outsiders = f"{ceil(100 * (verdict.outsider_rate or 0) - 1e-9)}% of passages by outsiders"
    match verdict.reason:
        case "match":
            return (
                f"is attributed to {first.author}, with {chance} among {count} candidates; "
                f"{tested}, and an estimated {outsiders} match anyone as strongly"
            )
        case "closed-set":
            return (
                f"is attributed to {first.author}, with {chance}, on the assumption that one of "
                f"the {count} candidates wrote it; {tested}"
            )
        case "no-match":
            return (
                f"matches none of the {count} candidates: the nearest is {first.author}, but at "
                f"most {ceil(100 * (verdict.own_rate or 0) - 1e-9)}% of the candidates' own "
                f"held-out passages of {counted(measured.words, 'word')} matched so weakly, and "
                f"an estimated {outsiders} match at least as well"
            )
        case "close-call":
            return (
                f"is undecided between {first.author} ({chance}) and {second.author} "
                f"({probability_text(second.probability or 0)}); {tested}"
            )
        case "few-candidates":
            return (
                f"{likeliest}, but an outsider cannot be ruled out: that takes at least "
                f"{FEWEST_FOR_OUTSIDERS} candidates with works of this length; {tested}"
            )
        case "few-passages":
            needed = ceil(1 / verdict.false_accept / EXTRAPOLATION) - 1
            return (
                f"{likeliest}, but an outsider cannot be ruled out: a false-accept rate of "
                f"{100 * verdict.false_accept:g}% takes {needed} known "
                f"passages of this length, and there are {measured.outsider_passages}; {tested}"
            )
    return (
        f"{likeliest}, but an outsider cannot be ruled out, since an estimated {outsiders} match "
        f"someone as strongly; {tested}"
    )
