"""From likelihood ratios to one of three verdicts."""

from dataclasses import dataclass
from math import exp
from typing import Literal

import numpy as np

from pocherk.core.arrays import Flags, Floats
from pocherk.core.errors import ParameterError, require_share
from pocherk.engine.calibration import LEAST_PROBABILITY, Weighed
from pocherk.engine.ratios import normal_tail
from pocherk.engine.tuning import TUNING

Outcome = Literal["attributed", "none", "undecided"]
Reason = Literal[
    "match",
    "closed-set",
    "no-match",
    "untypical",
    "unrivalled",
    "weak-match",
    "close-call",
    "too-short",
    "other-language",
    "punctuation",
    "only-work",
    "among-known",
    "few-works",
]
INCOMPARABLE = ("too-short", "other-language", "punctuation")
"""For these reasons, the order of the candidates means nothing and there is no evidence."""
FEWEST_WORDS = 50
FEWEST_OTHERS_WORDS = 500
"""Against less than this, chance alone makes a text look like its nearest author."""
FALSE_REJECT = 0.05
# Beside authors with many times more text, a scrap stands for whatever is unlike them.
_TIMES_FEWER = 10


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

    @property
    def settings(self) -> dict[str, float | bool]:
        return {"false_accept": self.false_accept, "closed_set": self.closed_set}

    @property
    def least_probability(self) -> float:
        return min(LEAST_PROBABILITY, 1 - self.false_accept)

    def decide(self, weighed: Weighed) -> list[Reason]:
        """For texts that can be judged."""
        among = among_candidates(weighed.log_ratios)
        columns = (
            weighed.is_remote,
            weighed.probabilities.max(axis=1) >= self.least_probability,
            among,
            weighed.log_ratios.max(axis=1),
            outsider_rates(weighed),
            (_worst_rate(among + weighed.without_kin) <= self.false_accept)
            & (weighed.without_kin * ~weighed.is_bounded > _TELLING_KIN),
        )
        return list(map(self._reason, *(it.tolist() for it in columns)))

    def _reason(
        self,
        is_remote: bool,
        is_probable: bool,
        among: float,
        first: float,
        outsider_rate: float,
        is_withheld: bool,
    ) -> Reason:
        if is_remote:
            return "untypical"
        if self.closed_set:
            return "closed-set" if is_probable else "close-call"
        if outsider_rate <= self.false_accept:
            return "match" if is_probable else "close-call"
        # Among many, the first may be likelier than a stranger though all together are not.
        if own_rate(among) <= FALSE_REJECT and exp(first) < 0.5:
            return "no-match"
        return "unrivalled" if is_withheld else "weak-match"


# In log odds: kin takes away a whole step of the verbal scale.
_TELLING_KIN = float(np.log(10))


def are_thin(words: Floats) -> Flags:
    """For each author's known words, whether they, or all the others', are too few to judge by."""
    usual = np.quantile(words, 0.5, method="higher")
    least = np.clip(usual / _TIMES_FEWER, FEWEST_WORDS, FEWEST_OTHERS_WORDS)
    return (words < least) | (words.sum() - words < FEWEST_OTHERS_WORDS)


def among_candidates(log_ratios: Floats) -> Floats:
    """The log ratio of one of the candidates, each as likely as the next, against a stranger."""
    top, count = log_ratios.max(axis=-1), np.isfinite(log_ratios).sum(axis=-1)
    return np.asarray(top + np.log(np.exp(log_ratios - top[..., None]).sum(axis=-1) / count))


def outsider_rates(weighed: Weighed) -> Floats:
    """For each text, the share of outsiders' texts that would match some candidate as strongly.

    The share that was measured is raised towards the worst case, the more so the fewer authors
    could stand for strangers. A ratio that favours a stranger gets no such credit. Nor does one
    whose likeliest stranger is kin, of whom nothing was measured: there only Markov's bound holds.
    """
    among = among_candidates(weighed.log_ratios)
    fewest, most = TUNING.unrivalled
    enough = fewest * (most / fewest) ** weighed.stranger_support
    cost = np.expm1(np.clip(weighed.without_kin, 0, 50))
    is_for, kin = among > 0, cost / (cost + enough)
    measured, support = weighed.stranger_rate, weighed.stranger_support * (1 - kin) * is_for
    worst = _worst_rate(among)
    worst += is_for * kin * (np.exp(-abs(among)) / 2 - worst)
    return np.maximum(measured, measured**support * worst ** (1 - support))


def _worst_rate(among: Floats) -> Floats:
    """The share of outsiders' texts that reach this log ratio, however hard the case is.

    A calibrated, normal log ratio has the mean -m and the variance 2m among outsiders. The share
    beyond L is greatest where m = L.
    """
    return normal_tail(np.sign(among) * np.sqrt(2 * abs(among)))


def own_rate(among: float) -> float:
    """The share of the candidates' own texts that fall to this log ratio.

    An author's odd works make a heavy tail, so this is Markov's bound: the ratio itself, times the
    half of the outsiders who may fall so low.
    """
    return exp(among) / 2 if among < 0 else 1 - exp(-among) / 2


def outcome_of(reason: Reason) -> Outcome:
    if reason in ("match", "closed-set"):
        return "attributed"
    return "none" if reason == "no-match" else "undecided"
