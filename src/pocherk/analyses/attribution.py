"""Which candidate wrote each questioned text, if any did."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np

from pocherk.core.arrays import Floats
from pocherk.core.corpus import Corpus
from pocherk.core.errors import listed
from pocherk.core.message import Message, presenter
from pocherk.core.parallel import track
from pocherk.core.result import Cell, Result, Table
from pocherk.core.stream import Stream
from pocherk.engine.calibration import (
    Calibration,
    Reliability,
    strengths,
)
from pocherk.engine.decision import INCOMPARABLE, Outcome, Policy, Reason, outcome_of
from pocherk.engine.evidence import Clue, ClueFinder, Evidence
from pocherk.engine.methods import Scorer
from pocherk.engine.methods.classic import Classic
from pocherk.engine.questions import Copy, Intake, Question
from pocherk.engine.trials import Model
from pocherk.features.style.counting import StyleCounter

_CLUE_COLUMNS = ("kind", "feature", "weight", "count", "rate", "first_rate", "second_rate")
# For any other reason, the probabilities were not measured on a text of this kind.
_WITH_PROBABILITY = (
    *("match", "closed-set", "close-call"),
    *("weak-match", "few-candidates", "few-passages"),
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
    def has_probability(self) -> bool:
        """Whether the candidates' probabilities mean something. Only JSON holds them if not."""
        return self.reason in _WITH_PROBABILITY and self.candidates[0].probability is not None

    @property
    def ranking(self) -> tuple[Candidate, ...]:
        """The candidates as every table and figure gives them, less whatever means nothing."""
        if self.reason in INCOMPARABLE:
            return ()
        if self.has_probability:
            return self.candidates
        return tuple(replace(it, probability=None) for it in self.candidates)

    @property
    def top_two(self) -> tuple[str | None, float | None, str | None]:
        """The first of the ranking, its probability, and the second."""
        if not (ranking := self.ranking):
            return None, None, None
        return ranking[0].author, ranking[0].probability, ranking[1].author

    @property
    def sentence(self) -> str:
        """The verdict and the measurement behind it, in English."""
        return str(presenter("views.attribution").sentence(self))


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
        questions = track(
            self.intake.questions(corpus), Message("working.attributing"), len(corpus)
        )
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

    view: ClassVar = "attribution:view"
    figure: ClassVar[str | None] = "attribution"

    def to_dict(self) -> dict[str, Any]:
        results = [_as_data(verdict) for verdict in self.results]
        return {
            "results": results,
            "notes": list(self.notes),
            "settings": dict(self.settings),
        }

    def tables(self) -> list[Table]:
        candidates = (
            (verdict.text, rank, it.author, it.probability, it.score)
            for verdict in self.results
            for rank, it in enumerate(verdict.ranking, 1)
        )
        clues = (
            (verdict.text, evidence.first, evidence.second, *_clue_cells(clue))
            for verdict in self.results
            if (evidence := verdict.evidence)
            for clue in evidence.favouring + evidence.against
        )
        columns = ("text", "words", "verdict", "author", "first", "probability", "second")
        rows = (
            (it.text, it.words, it.verdict, it.author, *it.top_two, it.outsider_rate, it.sentence)
            for it in self.results
        )
        return [
            Table("Verdicts", (*columns, "outsider_rate", "sentence"), rows),
            Table("Candidates", ("text", "rank", "author", "probability", "score"), candidates),
            Table("Evidence", ("text", "first", "second", *_CLUE_COLUMNS, "quotation"), clues),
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


def _clue_cells(clue: Clue) -> tuple[Cell, ...]:
    return *(getattr(clue, column) for column in _CLUE_COLUMNS), quoted(clue)


def quoted(clue: Clue) -> str:
    """Its first quotation, with the feature in brackets."""
    return "".join(f"{it.before}[{it.match}]{it.after}" for it in clue.quotations[:1])
