"""Which candidate wrote each questioned text, if any did."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np

from pocherk.analyses.panel import Panel
from pocherk.core.errors import listed
from pocherk.core.message import Message, presenter
from pocherk.core.parallel import meanwhile, track
from pocherk.core.result import Cell, Result, Table
from pocherk.engine.calibration import Reliability, bounds_of_ratio
from pocherk.engine.decision import (
    INCOMPARABLE,
    Outcome,
    Policy,
    Reason,
    among_candidates,
    outcome_of,
    outsider_rates,
    own_rate,
)
from pocherk.engine.evidence import Clue, Evidence, Explanation
from pocherk.engine.model import Examination
from pocherk.engine.questions import Copy

_CLUE_COLUMNS = ("kind", "feature", "weight", "count", "rate", "first_rate", "second_rate")
# For any other reason, the probabilities were not measured on a text of this kind.
_WITH_PROBABILITY = ("match", "closed-set", "close-call", "weak-match", "unrivalled")
_WITH_RATIO = (*_WITH_PROBABILITY, "no-match")


@dataclass(frozen=True)
class Candidate:
    author: str
    probability: float | None
    """If one of the candidates wrote it. A ranking has None where that means nothing."""
    score: float
    """Higher is closer: a cosine, or a Delta with a minus sign."""
    likelihood_ratio: float | None = None
    """How many times likelier the text's style is from this author than from a stranger."""


@dataclass(frozen=True)
class Typing:
    """How much of a verdict rests on typing habits."""

    share: float
    """Of the first candidate's lead over the second."""
    verdict: Outcome
    """Without them."""
    first: str
    """Likewise."""
    stands: bool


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
    """The share of outsiders' texts that would match some candidate as strongly."""
    own_rate: float | None
    """The most of the candidates' own texts, as a share, that would match as weakly."""
    false_accept: float
    reliability: Reliability
    evidence: Evidence | None
    copy_of: Copy | None
    passed_over: int = 0
    """Words in another language, which were not judged."""
    typing: Typing | None = None

    @property
    def has_probability(self) -> bool:
        """Whether the candidates' probabilities mean something. Only JSON holds them if not."""
        return self.reason in _WITH_PROBABILITY

    @property
    def ranking(self) -> tuple[Candidate, ...]:
        """The candidates as every table and figure gives them, less whatever means nothing."""
        if self.reason in INCOMPARABLE:
            return ()
        if self.has_probability:
            return self.candidates
        return tuple(replace(it, probability=None) for it in self.candidates)

    @property
    def likelihood_ratio(self) -> float | None:
        """The first candidate's, against a stranger."""
        return self.candidates[0].likelihood_ratio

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


def verdicts(examination: Examination, policy: Policy, explain: bool = True) -> Iterator[Verdict]:
    explained = _explained(examination) if explain else {}
    model, weighed = examination.model, examination.weighed
    reasons, among = examination.reasons(policy), among_candidates(weighed.log_ratios).tolist()
    rates = outsider_rates(weighed).tolist()
    ratios = np.maximum(np.exp(weighed.log_ratios), bounds_of_ratio(model.cohort)[0])
    untyped = examination.reasons(policy, examination.untyped) if model.is_typed else []
    for row, (question, reason) in enumerate(zip(examination.questions, reasons, strict=True)):
        order, is_compared = examination.order(row), reason not in INCOMPARABLE
        is_measured = reason in _WITH_RATIO
        # Scores that mean nothing leave every candidate as likely as before.
        is_even = reason in ("other-language", "punctuation")
        chances = np.full(len(order), 1 / len(order)) if is_even else weighed.probabilities[row]
        columns = (it[order].tolist() for it in (chances, examination.scores(row), ratios[row]))
        candidates = tuple(
            Candidate(model.authors[author], chance, score, ratio if is_measured else None)
            for author, chance, score, ratio in zip(order.tolist(), *columns, strict=True)
        )
        yield Verdict(
            question.text.entry.name,
            question.words,
            outcome_of(reason),
            candidates[0].author if outcome_of(reason) == "attributed" else None,
            reason,
            candidates,
            rates[row] if is_measured else None,
            own_rate(among[row]) if is_measured else None,
            policy.false_accept,
            examination.level(row).reliability,
            explained.get(row),
            question.copy_of,
            question.passed_over,
            _typing(examination, row, reason, untyped[row]) if untyped and is_compared else None,
        )


def _explained(examination: Examination) -> dict[int, Evidence]:
    """Evidence is mostly Python, and calibration mostly matrix products, so they run together."""
    rows = examination.comparable
    _ = examination.marks  # Their last digits depend on BLAS's threads, which calibration changes.
    with meanwhile(lambda row: Explanation(examination, row).evidence(), rows) as found:
        for row in rows:
            examination.level(row)
        return dict(zip(rows, track(found, Message("working.attributing"), len(rows)), strict=True))


def _typing(examination: Examination, row: int, reason: Reason, without: Reason) -> Typing:
    first, second = examination.order(row)[:2]
    scores = examination.marks.scores[row]
    leads = examination.weights(row) * (scores[:, first] - scores[:, second])
    then = examination.untyped.log_ratios[row].argmax()
    return Typing(
        float(np.clip(leads[-1] / (leads.sum() or 1), 0, 1)),
        outcome_of(without),
        examination.model.authors[then],
        outcome_of(without) == outcome_of(reason) and bool(then == first or reason == "no-match"),
    )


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
    panel: Panel | None = None
    """The other methods, if they were asked."""

    view: ClassVar = "attribution:view"
    figure: ClassVar[str | None] = "attribution"

    def to_dict(self) -> dict[str, Any]:
        results = [_as_data(verdict) for verdict in self.results]
        return {
            "results": results,
            **({"panel": self.panel.to_dict()} if self.panel else {}),
            "notes": list(self.notes),
            "settings": dict(self.settings),
        }

    def tables(self) -> list[Table]:
        candidates = (
            (verdict.text, rank, it.author, it.probability, it.score, it.likelihood_ratio)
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
            (
                it.text,
                it.words,
                it.verdict,
                it.author,
                *it.top_two,
                it.outsider_rate,
                it.sentence,
                it.likelihood_ratio,
            )
            for it in self.results
        )
        return [
            Table("Verdicts", (*columns, "outsider_rate", "sentence", "likelihood_ratio"), rows),
            Table(
                "Candidates",
                ("text", "rank", "author", "probability", "score", "likelihood_ratio"),
                candidates,
            ),
            Table("Evidence", ("text", "first", "second", *_CLUE_COLUMNS, "quotation"), clues),
            *(self.panel.tables() if self.panel else ()),
        ]


def _as_data(verdict: Verdict) -> dict[str, Any]:
    evidence = verdict.evidence
    return vars(verdict) | {
        "candidates": [dict(vars(it)) for it in verdict.candidates],
        "reliability": dict(vars(verdict.reliability)),
        "copy_of": verdict.copy_of and dict(vars(verdict.copy_of)),
        "typing": verdict.typing and dict(vars(verdict.typing)),
        "likelihood_ratio": verdict.likelihood_ratio,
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
