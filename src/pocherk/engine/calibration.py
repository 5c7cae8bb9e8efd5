"""What a score means at a given length of text, measured on the known texts."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from pocherk.core.arrays import Floats
from pocherk.engine.reference import Reference
from pocherk.engine.trials import FEWEST_FOR_OUTSIDERS, Model, Trial

FEWEST_WORKS, FEWEST_AUTHORS = 4, 2
"""That must be held out to give a probability."""
LONGEST_PASSAGE = 8000
"""In words. No longer ones are tried, however long the known works are."""
_USEFUL, _SHORTEST = 100, 6
EXTRAPOLATION = 4
"""The outsiders' tail is followed to a rate this many times lower than their passages can show."""
# A length within this much of a halving from a measured one takes its figures.
_NEAR = 0.12
_LEVELS = np.linspace(0, 1, 1001)
# How much of the second best's score counts against the best's.
_RIVAL_SHARE = 0.5
_UNSEEN_AUTHORS, _TAIL = 2, 0.05
# Few works cannot show how far a new one may lie, so the limit is at least this times the median.
_REMOTEST_QUANTILE, _REMOTEST_FACTOR = 0.99, 1.2

LEAST_PROBABILITY = 0.9
"""For a name."""
_Z = 1.96


@dataclass(frozen=True)
class Reliability:
    """The measurements behind a verdict, on known passages of about this many words."""

    words: int
    accuracy: float | None
    """How often the first candidate was right, with the work held out. Authors weigh alike."""
    works: int
    passages: int
    outsiders: int
    """Authors who were left out in turn, to see what an outsider scores."""
    outsider_passages: int


@dataclass(frozen=True, eq=False)
class Level:
    """The calibration at one length."""

    reliability: Reliability
    sharpness: float | None
    """The factor of the scores in the softmax; None if too few works could be held out."""
    own: Floats
    """Quantiles of the strength of held-out passages by the candidates; empty if unknown."""
    outside: Floats
    """The same, by authors who were left out."""
    remotest: float | None
    """Hardly any passage lies farther than this from its author. Beyond it nothing was measured."""
    ceiling: float = 1.0
    """The highest probability that the trials bear out."""

    @classmethod
    def of(
        cls, known: Reference, words: float, held: Trial, outside: Trial, clarity: Floats
    ) -> "Level":
        """From passages of this length. ``clarity`` makes up for the work that each author lost."""
        works, outsiders = len(np.unique(held.works)), len(np.unique(outside.authors))
        accuracy, sharpness, remotest, own, ceiling = None, None, None, np.zeros(0), 1.0
        if works >= FEWEST_WORKS and len(np.unique(held.authors)) >= FEWEST_AUTHORS:
            weights = known.balanced(held.works)
            accuracy = min(float(weights @ (held.scores.argmax(axis=1) == held.authors)), 1)
            sharpness = fit_sharpness(held, weights, doubt_of(works))
            ceiling = fit_ceiling(held, weights, sharpness)
            sharpness *= float(weights @ clarity[held.works])
            own = _with_one_weaker(strengths(held.scores), weights)
            remotest = remoteness_limit(held)
        reliability = Reliability(
            round(words), accuracy, works, len(held.works), outsiders, len(outside.works)
        )
        quantiles = _with_tail(strengths(outside.scores), known.balanced(outside.works))
        return cls(reliability, sharpness, own, quantiles, remotest, ceiling)

    def probabilities(self, scores: Floats) -> Floats | None:
        """That each candidate is the author, if one of them is and all are as likely beforehand."""
        if self.sharpness is None:
            return None
        doubt = doubt_of(self.reliability.works)
        chances = softmax_under(self.sharpness * scores, self.ceiling)
        return (1 - doubt) * chances + doubt / len(scores)

    @property
    def least_outsider_rate(self) -> float:
        return 1 / (EXTRAPOLATION * (self.reliability.outsider_passages + 1))

    def outsider_rate(self, strength: float) -> float | None:
        """The share of outsiders' passages that match some candidate at least so strongly."""
        if not len(self.outside):
            return None
        rate = 1 - float(np.interp(strength, self.outside, _LEVELS))
        # Few authors may not include a pair as alike as the next outsider and a candidate.
        rate = min(rate + _UNSEEN_AUTHORS / self.reliability.outsiders * min(rate, _TAIL), 1)
        return max(rate, self.least_outsider_rate)

    def own_rate(self, strength: float) -> float | None:
        """The share of the candidates' own passages that match at least so weakly."""
        if not len(self.own):
            return None
        return float(np.interp(strength, self.own, _LEVELS))


@dataclass(frozen=True, eq=False)
class Calibration:
    """Lengths are measured when first needed, in halvings down from the longest."""

    model: Model
    longest: float
    """In words."""
    measured: dict[int, Level] = field(default_factory=dict)

    @classmethod
    def of(cls, model: Model) -> "Calibration":
        """Up to the length of a typical work of a typical author."""
        known = model.known
        works = [
            np.sort(known.work_words[known.author_of_work == it])
            for it in range(len(known.authors))
        ]
        typical = float(np.quantile([np.median(own) for own in works], 0.5, method="lower"))
        # Shorter passages are worth it if only they bring in enough works, or enough outsiders.
        seconds = sorted(own[-2] for own in works if len(own) > 1)[::-1]
        firsts = sorted(own[-1] for own in works)[::-1]
        limits = [*seconds[FEWEST_AUTHORS - 1 :][:1], *firsts[FEWEST_FOR_OUTSIDERS - 1 :][:1]]
        return cls(
            model, min(typical, LONGEST_PASSAGE, *(float(it) for it in limits if it >= _USEFUL))
        )

    @property
    def halvings(self) -> range:
        return range(max(int(np.log2(self.longest / _SHORTEST)), 0) + 1)

    def at(self, words: float) -> Level:
        place = float(np.clip(np.log2(self.longest / max(words, 1)), 0, self.halvings[-1]))
        near = self.level(round(place))
        share = abs(place - round(place))
        if share <= _NEAR:
            return near
        far = self.level(round(place) + (1 if place > round(place) else -1))

        def blend(a: Floats, b: Floats) -> Floats:
            return (1 - share) * a + share * b if len(a) == len(b) else a

        def between(a: float | None, b: float | None) -> float | None:
            return a ** (1 - share) * b**share if a and b else a

        return Level(
            near.reliability,
            between(near.sharpness, far.sharpness),
            blend(near.own, far.own),
            blend(near.outside, far.outside),
            between(near.remotest, far.remotest),
            min(near.ceiling, far.ceiling),
        )

    def level(self, halvings: int) -> Level:
        if halvings not in self.measured:
            known, words = self.model.known, self.longest / 2**halvings
            trials = self.model.trials(*known.passages(words))
            self.measured[halvings] = Level.of(known, words, *trials, self.model.clarity)
        return self.measured[halvings]


def strengths(scores: Floats) -> Floats:
    """How far the best candidate stands out from the rest, and from the second best."""
    falling = -np.sort(-scores, axis=-1)
    falling -= np.nanmean(falling, axis=-1, keepdims=True)
    # The fewer the candidates, the more one's gain is another's loss. Dividing that out lets
    # trials with an author left out stand for the whole model.
    rivals = np.isfinite(scores).sum(axis=-1) - 1
    spread = np.sqrt(1 + _RIVAL_SHARE**2 + 2 * _RIVAL_SHARE / rivals)
    return np.asarray((falling[..., 0] - _RIVAL_SHARE * falling[..., 1]) / spread)


def remoteness_limit(held: Trial) -> float:
    usual, far = np.quantile(held.remoteness, [0.5, _REMOTEST_QUANTILE]).tolist()
    return float(max(far, _REMOTEST_FACTOR * usual))


def _with_one_weaker(values: Floats, weights: Floats) -> Floats:
    """Quantiles, given that the next passage may be the weakest yet."""
    return _quantiles(np.append(values, 0), np.append(weights, weights @ weights), _LEVELS)


def _with_tail(values: Floats, weights: Floats) -> Floats:
    """Quantiles, given that the next passage may be the strongest yet, with an exponential tail."""
    if not len(values):
        return values
    seen = len(values) / (len(values) + 1)
    quantiles = _quantiles(values, weights, np.minimum(_LEVELS / seen, 1))
    excess = 2 * weights @ np.maximum(values - _quantiles(values, weights, np.array([0.5])), 0)
    beyond = np.log((1 - seen) / np.maximum(1 - _LEVELS, _LEVELS[1] / 10))
    return np.asarray(quantiles + excess * np.maximum(beyond, 0))


def _quantiles(values: Floats, weights: Floats, levels: Floats) -> Floats:
    return np.asarray(np.quantile(values, levels, weights=weights, method="inverted_cdf"))


def doubt_of(works: int) -> float:
    """A chance of error that so few works cannot rule out, even if every one came out right."""
    return 0.25 / (works + 2)


def fit_sharpness(trial: Trial, weights: Floats, doubt: float) -> float:
    """The most likely factor, with Platt's softened targets, so that it stays finite."""
    scores = trial.scores
    own = scores[np.arange(len(scores)), trial.authors]
    is_own = np.arange(scores.shape[1]) == trial.authors[:, None]
    wanted = weights @ ((1 - doubt) * own + doubt * np.where(is_own, -np.inf, scores).max(axis=1))
    spread = max(float(scores.std(axis=1).mean()), 1e-12)
    return _largest(
        lambda factor: weights @ (softmax(factor * scores) * scores).sum(axis=1) < wanted,
        1e-3 / spread,
        1e3 / spread,
    )


def fit_ceiling(trial: Trial, weights: Floats, sharpness: float) -> float:
    """1, unless passages that were probable enough for a name were plainly right less often.

    One factor cannot suit both distinct candidates and some who write alike. The ceiling is then
    the upper end of Wilson's interval for how often they were right, counting each work once.
    """
    is_sure = softmax(sharpness * trial.scores).max(axis=1) >= LEAST_PROBABILITY
    if not (works := len(np.unique(trial.works[is_sure]))):
        return 1.0
    hits = trial.scores.argmax(axis=1) == trial.authors
    right, pull = np.average(hits[is_sure], weights=weights[is_sure]), _Z**2 / works
    upper = (right + pull / 2 + np.sqrt(pull * max(right * (1 - right), 0) + pull**2 / 4)) / (
        1 + pull
    )
    return max(float(upper), 0.5) if upper < LEAST_PROBABILITY else 1.0


def softmax_under(logits: Floats, ceiling: float) -> Floats:
    """For one text, blunted as far as it takes to keep the highest under the ceiling."""
    if (chances := softmax(logits)).max() <= ceiling:
        return chances
    return softmax(logits * _largest(lambda it: softmax(it * logits).max() < ceiling, 1e-6, 1))


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _largest(holds: Callable[[float], object], low: float, high: float) -> float:
    for _ in range(24):
        middle = np.sqrt(low * high)
        low, high = (middle, high) if holds(middle) else (low, middle)
    return float(low)
