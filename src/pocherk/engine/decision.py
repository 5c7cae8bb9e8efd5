"""From calibrated figures to one of three verdicts."""

from dataclasses import dataclass
from typing import Literal

from pocherk.core.arrays import Floats
from pocherk.core.errors import ParameterError, require_share
from pocherk.engine.calibration import LEAST_PROBABILITY, Level, strengths
from pocherk.engine.trials import FEWEST_FOR_OUTSIDERS

Outcome = Literal["attributed", "none", "undecided"]
Reason = Literal[
    "match",
    "closed-set",
    "no-match",
    "unlike-any",
    "untypical",
    "weak-match",
    "close-call",
    "too-short",
    "other-language",
    "punctuation",
    "only-work",
    "few-works",
    "few-candidates",
    "few-passages",
]
INCOMPARABLE = ("too-short", "other-language", "punctuation")
"""For these reasons, the order of the candidates means nothing and there is no evidence."""

FEWEST_WORDS = 50
FALSE_REJECT = 0.05
# To say 'none', so weak a match must be this many times commoner among outsiders.
_TELLING_RATIO = 4


@dataclass(frozen=True)
class Policy:
    false_accept: float = 0.05
    closed_set: bool = False

    def __post_init__(self) -> None:
        if self.closed_set not in (True, False):
            raise ParameterError(f"closed_set must be True or False, not {self.closed_set!r}.")
        require_share("false_accept", self.false_accept)
        if not 0.001 <= self.false_accept <= 0.5:
            raise ParameterError(
                f"false_accept must be from 0.001 to 0.5, not {self.false_accept!r}. If the author "
                "is surely one of the candidates, say so with --closed-set (closed_set=True)."
            )

    def decide(self, level: Level, scores: Floats, remoteness: float) -> Reason:
        """For a text that can be judged, from its scores on the level's scale."""
        probabilities, strength = level.probabilities(scores), float(strengths(scores))
        if probabilities is None:
            return "few-works"
        is_probable = probabilities.max() >= min(LEAST_PROBABILITY, 1 - self.false_accept)
        if level.remotest is not None and remoteness > level.remotest:
            return "untypical" if self.closed_set else "unlike-any"
        if self.closed_set:
            return "closed-set" if is_probable else "close-call"
        outsider_rate, own_rate = level.outsider_rate(strength), level.own_rate(strength)
        if outsider_rate is None or level.reliability.outsiders < FEWEST_FOR_OUTSIDERS:
            return "few-candidates"
        if outsider_rate <= self.false_accept:
            return "match" if is_probable else "close-call"
        if own_rate is not None and own_rate <= min(
            FALSE_REJECT, (1 - outsider_rate) / _TELLING_RATIO
        ):
            return "no-match"
        if level.least_outsider_rate > self.false_accept:
            return "few-passages"
        return "weak-match"


def outcome_of(reason: Reason) -> Outcome:
    if reason in ("match", "closed-set"):
        return "attributed"
    return "none" if reason in ("no-match", "unlike-any") else "undecided"
