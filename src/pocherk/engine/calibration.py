"""What the scores mean: the trials at each length, summed up, and texts weighed by them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ints, bounds_of
from pocherk.engine.ratios import Facts, log_ratio, temperature
from pocherk.engine.reference import Cohort, Reference, balanced
from pocherk.engine.scoring import Marks
from pocherk.engine.trials import Trial, Trials
from pocherk.engine.tuning import PRIOR, TUNING, Prior
from pocherk.features.style.chance import Vectors

LEAST_PROBABILITY = 0.9
"""For a name."""
FEWEST_WORKS, FEWEST_AUTHORS = 4, 2
"""That must be held out for their accuracy to be worth quoting."""
_STEPS_IN_A_HALVING, _SHORTEST = 2, 30
_WEIGHTS_TRIED = (0.1, 0.2, 0.3, 0.45, 0.6, 0.8)
# Few passages cannot show how far they lie from their author, so the variance is at least this.
_LEAST_VARIANCE = 0.01
_Z = 1.96
# Among very many authors, the rest have no part in a softmax.
_CONTENDERS = 30


@dataclass(frozen=True)
class Reliability:
    """The candidates' own trials behind a verdict, on passages of about this many words."""

    words: int
    accuracy: float | None
    """How often the first candidate was right, with the work held out. Authors weigh alike."""
    works: int
    passages: int
    outsiders: int
    """Other authors, of the candidates or the background, whose passages stood for strangers'."""
    outsider_passages: int


class Weighed(NamedTuple):
    """Texts by candidates. Every probability, verdict and verification derives from this."""

    log_ratios: Floats
    """Of each candidate against a stranger."""
    probabilities: Floats
    """If one of the candidates is the author, and all were as likely beforehand."""
    logits: Floats
    """Of every author, the background too, up to a constant."""
    remoteness: Floats
    """From the nearest author, in standard deviations beyond their own passages."""
    without_kin: Floats
    """How much higher the log ratios would be if another author were like the first."""
    is_bounded: Flags
    stranger_rate: Floats
    """The share of strangers' texts that would score as high for some candidate."""
    stranger_support: Floats
    """From 0 to 1: how far that share rests on other authors, and not on the prior."""

    @property
    def is_remote(self) -> Flags:
        """Whether the text is unlike all that was measured. Its ratios then average 1."""
        return self.remoteness > TUNING.remote

    @classmethod
    def in_groups(cls, labels: Ints, weigh: Callable[[int, Ints], "Weighed"]) -> "Weighed":
        """The rows with each label are weighed together, and all are put back in order."""
        groups = {label: np.flatnonzero(labels == label) for label in np.unique(labels).tolist()}
        parts, order = (
            map(weigh, groups, groups.values()),
            np.concatenate([*groups.values()]).argsort(),
        )
        return cls(*(np.concatenate(it)[order] for it in zip(*parts, strict=True)))


@dataclass(frozen=True, eq=False)
class Level:
    """One length of passage. Arrays are by author."""

    tokens: int
    reliability: Reliability
    gains: Floats
    """By which each method's scores are multiplied before they are added."""
    is_centred: bool
    own_mean: Floats
    pooled_mean: Floats
    own_variance: Floats
    others_variance: Floats
    units: Floats
    """Held-out works, or runs of short ones."""
    own_distance: Floats
    middle_distance: Floats
    distance_spread: float
    apart: Floats
    """In kind, how much farther their passages lie from any other author than from their own."""
    temperature: float
    ceiling: float
    """The highest probability that the trials bear out."""

    @classmethod
    def of(
        cls, trial: Trial, trials: Trials, tokens: int, weights: Floats, is_whole: bool = True
    ) -> "Level":
        """Unless ``is_whole``, it will weigh scores from folds, and allows for no missing work."""
        authors, size = trial.authors, len(trials.reference.names)
        rows, is_centred = np.arange(len(authors)), not trials.trainings[0].method.is_cosine
        shares = balanced(authors, trial.bundles)
        masses = np.maximum(np.bincount(authors, shares, size), 1e-300)
        units = np.bincount(authors[np.unique(trial.bundles, return_index=True)[1]], minlength=size)

        def by_author(values: Floats) -> Floats:
            return np.bincount(authors, shares * values, size) / masses

        def shrunk(values: Floats) -> Floats:
            return (units * by_author(values) + shares @ values) / (units + 1)

        gains = weights / weights.sum()
        scores = _filled(_combined(trial.marks, gains, tokens, is_centred))
        if is_centred and len(scores):
            spread = np.sqrt(shares @ _residuals(scores, authors, shares).var(axis=1)) or 1
            gains, scores = (it * TUNING.usual_spread / spread for it in (gains, scores))
        factor, ceiling = _fit_softmax(scores, trial, shares)
        reliability = _reliability(scores, trial, trials.reference, tokens)
        if is_whole:
            scores *= trials.clarity[trial.folds]
            factor *= float(shares @ trials.clarity[trial.folds, authors] or 1)
        own, lengths = scores[rows, authors], trials.whole.scorers[0].lengths
        own_mean = by_author(own)
        pooled_mean = lengths * own_mean.sum() / (lengths[units > 0].sum() or 1)
        scores[rows, authors] = 0
        others = np.maximum(shares.sum() - masses, 1e-9)
        others_variance = shares @ scores**2 / others - (shares @ scores / others) ** 2
        to_own = _filled(trial.marks.distances[rows, authors])
        variance = shares @ (to_own - by_author(to_own)[authors]) ** 2
        return cls(
            *(tokens, reliability, gains, is_centred),
            own_mean=np.where(units > 0, own_mean, pooled_mean),
            pooled_mean=pooled_mean,
            own_variance=by_author((own - own_mean[authors]) ** 2)
            * units
            / np.maximum(units - 1, 1),
            others_variance=np.maximum(others_variance, 0),
            units=units.astype(float),
            own_distance=shrunk(to_own),
            middle_distance=shrunk(_filled(trial.marks.distances[:, -1])),
            distance_spread=float(np.sqrt(variance + _LEAST_VARIANCE)),
            apart=_apart(_filled(trial.marks.kind_distances[:, :-1]), authors, shares),
            temperature=factor,
            ceiling=ceiling,
        )

    def scores(self, marks: Marks) -> Floats:
        """Shape (texts, authors), as for a passage of this length."""
        return _combined(marks, self.gains, self.tokens, self.is_centred)

    def facts(self, marks: Marks, cohort: Cohort) -> Facts:
        scores, rows = self.scores(marks), np.arange(len(marks.tokens))
        is_present, count = np.isfinite(scores), cohort.candidates
        first = np.where(is_present, scores, -np.inf)[:, :count].argmax(axis=1)
        is_rival = is_present & (first[:, None] != np.arange(scores.shape[1]))
        rivals, others = np.where(is_rival, scores, 0), is_rival.sum(axis=1)
        squares = (rivals**2).sum(axis=1) - rivals.sum(axis=1) ** 2 / np.maximum(others, 1)
        one_book, freedom = cohort.books == 1, np.maximum(self.units - 1, 0)
        distances, spread = marks.distances, self.distance_spread
        # A book's own parts lie nearer to it than a new work would.
        beyond = (distances[:, :-1] - self.own_distance) / spread - one_book
        far, remote, out = (
            np.clip(it * self.units.any(), -3, 6)
            for it in (
                beyond[rows, first],
                (distances[:, -1] - self.middle_distance[first]) / spread,
                np.nanmin(beyond, axis=1),
            )
        )

        def each(value: float | Floats) -> Floats:
            return np.full(len(rows), value, float)

        return Facts(
            score=scores[rows, first],
            tokens=each(self.tokens),
            passages=marks.passages.astype(float),
            far=far,
            remote=remote,
            out=out,
            rivals_variance=np.maximum(squares, 0) / np.maximum(others - 1, 1),
            own_mean=self.own_mean[first],
            pooled_mean=self.pooled_mean[first],
            own_variance=self.own_variance[first],
            pooled_variance=each(self.own_variance @ freedom / max(freedom.sum(), 1)),
            others_variance=self.others_variance[first],
            own_units=np.minimum(self.units, np.where(one_book, np.inf, cohort.books))[first],
            pooled_units=each(freedom.sum()),
            one_book=one_book[first].astype(float),
            one_book_authors=each(one_book.mean()),
            apart=self.apart[first],
            temperature=each(self.temperature),
            brevity=each(min(self.reliability.works / max(self.reliability.passages, 1), 1)),
            authors=others + 1.0,
            candidates=is_present[:, :count].sum(axis=1).astype(float),
        )

    def weigh(self, marks: Marks, cohort: Cohort, prior: Prior) -> Weighed:
        doubt = doubt_of(self.units.sum())
        found = weigh(
            self.scores(marks), self.facts(marks, cohort), cohort, doubt, self.ceiling, prior
        )
        if not self.is_centred:
            return found
        # Delta favours some authors for any text, so the others' scores understate a stranger's.
        bound = np.minimum(0.5 / np.exp(found.log_ratios).mean(axis=1), 1)
        return found._replace(stranger_rate=np.maximum(found.stranger_rate, bound))


def weigh(
    scores: Floats, facts: Facts, cohort: Cohort, doubt: float, ceiling: float, prior: Prior
) -> Weighed:
    """The first candidate's ratio comes from their score, and each other's from its lag."""
    logits = (scores - facts.score[:, None]) * temperature(facts, prior)[:, None]
    logits = np.where(np.isnan(logits), -np.inf, logits)
    lags = logits[:, : cohort.candidates]
    if ceiling < 1:
        lags = np.array([_blunted(row, ceiling) for row in lags])
    chances, count = softmax(lags), facts.candidates
    lead = chances.max(axis=1)
    first, unrivalled, rate = log_ratio(facts, lead, prior)
    is_remote, bounds = facts.out > TUNING.remote, np.log(bounds_of_ratio(cohort))
    bounded = np.where(is_remote, np.log(count * lead), np.clip(first, *bounds))
    probabilities = (1 - doubt) * chances + doubt * np.isfinite(lags) / count[:, None]
    is_bounded = (bounded != first) & ~is_remote
    log_ratios = bounded[:, None] + lags
    return Weighed(
        *(log_ratios, probabilities, logits, facts.out, unrivalled - first, is_bounded),
        *(rate, facts.support),
    )


def bounds_of_ratio(cohort: Cohort) -> tuple[float, float]:
    """So many trials, with the prior's, cannot show that a score is rarer than one in so many."""
    books, borrowed = int(cohort.books.sum()), TUNING.borrowed_works
    most = min(borrowed + books * (len(cohort.books) - 1), TUNING.largest_ratio)
    return 1 / min(borrowed + books, most), most


def doubt_of(units: float) -> float:
    """A chance of error that so few works cannot rule out, even if every one came out right."""
    return 0.25 / (units + 2)


@dataclass(frozen=True, eq=False)
class Calibration:
    """Lengths are measured when first needed, in steps down from the longest passage."""

    cohort: Cohort
    passage: int
    weights: Floats
    """Of the methods."""
    trials: Trials | None
    """None in a model from a file, which holds every level."""
    prior: Prior = PRIOR
    levels: dict[int, Level] = field(default_factory=dict)

    @classmethod
    def of(cls, trials: Trials, weights: Floats) -> "Calibration":
        return cls(trials.reference.cohort, trials.passage, weights, trials)

    @property
    def steps(self) -> range:
        return range(int(np.log2(self.passage / _SHORTEST) * _STEPS_IN_A_HALVING) + 1)

    def steps_for(self, tokens: Ints) -> Ints:
        steps = np.rint(np.log2(self.passage / np.maximum(tokens, 1)) * _STEPS_IN_A_HALVING)
        return np.clip(steps, 0, self.steps[-1]).astype(np.int64)

    def level(self, step: int) -> Level:
        if step not in self.levels and self.trials:
            tokens = round(self.passage / 2 ** (step / _STEPS_IN_A_HALVING))
            self.levels[step] = Level.of(self.trials.at(tokens), self.trials, tokens, self.weights)
        return self.levels[step]

    def weigh(self, marks: Marks) -> Weighed:
        return Weighed.in_groups(
            self.steps_for(marks.tokens),
            lambda step, rows: self.level(step).weigh(marks.select(rows), self.cohort, self.prior),
        )


def method_weights(trials: Trials, usual: Sequence[float]) -> Floats:
    """The first method weighs 1. Each other has its ``usual`` weight, drawn towards the one that
    sets held-out passages most clearly ahead of their best rival."""
    weights = np.zeros(len(trials.trainings))
    weights[0] = 1
    for method in range(1, len(weights)):
        trial = trials.at(trials.passage)
        shares, units = balanced(trial.authors, trial.bundles), len(np.unique(trial.bundles))
        clearness = []
        for weights[method] in _WEIGHTS_TRIED:
            own, rival = _own_and_rival(_combined(trial.marks, weights, None), trial.authors)
            lead = shares @ (own - rival)
            clearness.append(lead / (np.sqrt(shares @ (own - rival - lead) ** 2) or 1))
        best, share = _WEIGHTS_TRIED[np.argmax(clearness)], units / (units + TUNING.habits_units)
        weights[method] = share * best + (1 - share) * usual[method - 1]
    return weights


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def can_be_tested(trial: Trial, cohort: Cohort) -> Flags:
    """The candidates' passages whose author has another book to be known by."""
    return (trial.authors < cohort.candidates) & (cohort.books[trial.authors] > 1)


def _combined(marks: Marks, gains: Floats, tokens: int | None, is_centred: bool = False) -> Floats:
    """The methods' scores added up; and if ``tokens`` are given, as for a passage so long."""
    lengths = np.maximum(marks.tokens / marks.passages, 1)
    growth = (tokens / lengths) ** TUNING.growth if tokens else np.ones(len(lengths))
    total: Floats = np.einsum("imj,im->ij", marks.as_passage, np.outer(growth, gains))
    return total - np.nanmean(total, axis=1, keepdims=True) if is_centred else total


def _filled(values: Floats | Vectors) -> Floats:
    """With 0 for an author whom the fit left out."""
    return np.where(np.isnan(values), 0, values)


def _means_by_author(values: Floats, authors: Ints, shares: Floats) -> Floats:
    """Shape (authors, columns); the rows are in order of author."""
    means = np.zeros((values.shape[1], values.shape[1]))
    bounds = bounds_of(np.bincount(authors)).tolist()
    weights = shares / np.bincount(authors, shares)[authors]
    for mean, first, last in zip(means, bounds, bounds[1:], strict=False):
        np.matmul(weights[first:last], values[first:last], out=mean)
    return means


def _residuals(scores: Floats, authors: Ints, shares: Floats) -> Floats:
    return scores - _means_by_author(scores, authors, shares)[authors]


def _apart(distances: Floats, authors: Ints, shares: Floats) -> Floats:
    means = _means_by_author(distances, authors, shares)
    own = means.diagonal().copy()
    np.fill_diagonal(means, np.inf)
    return means.min(axis=1) - own


def _own_and_rival(scores: Floats, authors: Ints) -> tuple[Floats, Floats]:
    own, rivals = (np.arange(len(authors)), authors), scores.copy()
    rivals[own] = -np.inf
    return scores[own], np.fmax.reduce(rivals, axis=1)


def _reliability(scores: Floats, trial: Trial, reference: Reference, tokens: int) -> Reliability:
    cohort = reference.cohort
    is_tested = can_be_tested(trial, cohort)
    authors, works, accuracy = trial.authors[is_tested], trial.works[is_tested], None
    count = len(np.unique(reference.book_of_work[works]))
    if count >= FEWEST_WORKS and len(np.unique(authors)) >= FEWEST_AUTHORS:
        hits = scores[:, : cohort.candidates].argmax(axis=1)[is_tested] == authors
        accuracy = min(float(balanced(authors, works) @ hits), 1)
    words, tried = round(tokens / reference.tokens_per_word), len(np.unique(trial.authors))
    return Reliability(words, accuracy, count, len(works), tried, len(trial.authors))


def _fit_softmax(scores: Floats, trial: Trial, shares: Floats) -> tuple[float, float]:
    """The most likely factor, with Platt's softened targets so that it stays finite; and a ceiling.

    One factor cannot suit both distinct authors and some who write alike. If passages that were
    probable enough for a name were plainly right less often, the ceiling is the upper end of
    Wilson's interval for how often, counting each work once.
    """
    own, rival = _own_and_rival(scores, trial.authors)
    doubt = doubt_of(len(np.unique(trial.bundles)))
    first = max(scores.shape[1] - _CONTENDERS, 0)
    scores = np.partition(scores, first, axis=1)[:, first:].copy()
    wanted = shares @ ((1 - doubt) * own + doubt * rival)
    factor = _largest(
        lambda it: shares @ (softmax(it * scores) * scores).sum(axis=1) < wanted, 1, 1e3
    )
    is_sure = softmax(factor * scores).max(axis=1) >= LEAST_PROBABILITY
    if not (units := len(np.unique(trial.bundles[is_sure]))):
        return factor, 1.0
    right, pull = np.average((own > rival)[is_sure], weights=shares[is_sure]), _Z**2 / units
    reach = np.sqrt(pull * max(right * (1 - right), 0) + pull**2 / 4)
    upper = float((right + pull / 2 + reach) / (1 + pull))
    return factor, max(upper, 0.5) if upper < LEAST_PROBABILITY else 1.0


def _blunted(logits: Floats, ceiling: float) -> Floats:
    """For one text, as far as it takes to keep the highest probability under the ceiling."""
    if softmax(logits).max() <= ceiling:
        return logits
    return logits * _largest(lambda it: softmax(it * logits).max() < ceiling, 1e-6, 1)


def _largest(holds: Callable[[float], object], low: float, high: float) -> float:
    for _ in range(14):
        middle = np.sqrt(low * high)
        low, high = (middle, high) if holds(middle) else (low, middle)
    return float(low)
