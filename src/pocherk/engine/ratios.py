"""From a score to a likelihood ratio against a stranger, with the trials shrunk to the prior.

A candidate's new text scores about what their held-out works did, or less if it is an odd one. A
stranger's scores about 0, unless the stranger is kin: of the same genre, subject or source as
whatever sets this candidate apart from the known others. The ratio is that of these two densities.
"""

from math import erfc
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Floats
from pocherk.engine.tuning import TUNING, Prior

# Works' worth of weight: of the pooled figures in a candidate's own, and of the prior in those.
_POOLED_MEAN, _POOLED_VARIANCE, _PRIOR_MEAN, _PRIOR_VARIANCE = 3, 8, 3, 5
_TAIL = 20
# The share of a passage's variance that is its work's, which more passages do not average out.
_WORK_VARIANCE = 0.4
_ODD_SCORE, _USUALLY_APART = 0.4, 0.7


class Facts(NamedTuple):
    """For each text, what is known of it and of its first candidate, as ``Level`` measures it."""

    score: Floats
    tokens: Floats
    """In one passage."""
    passages: Floats
    far: Floats
    """From the candidate, in standard deviations beyond their own passages."""
    remote: Floats
    """From the middle of all the authors, likewise."""
    out: Floats
    """From the nearest author, likewise."""
    rivals_variance: Floats
    """Of its scores for the other authors."""
    own_mean: Floats
    pooled_mean: Floats
    own_variance: Floats
    pooled_variance: Floats
    others_variance: Floats
    """Of the other authors' passages, scored for the candidate."""
    own_units: Floats
    pooled_units: Floats
    one_book: Floats
    one_book_authors: Floats
    """Their share of all."""
    apart: Floats
    """How much farther the candidate's passages lie from any other author than from their own."""
    temperature: Floats
    brevity: Floats
    """Held-out works to a passage: 1 for essays or messages, and near 0 for novels."""
    authors: Floats
    candidates: Floats

    @property
    def support(self) -> Floats:
        """From 0 to 1, by the authors of several works who can stand for strangers."""
        others = np.maximum(self.authors - 2, 0) * (1 - self.one_book_authors)
        return others / (others + TUNING.strangers_enough)


def temperature(facts: Facts, prior: Prior) -> Floats:
    """The factor of the scores in the softmax over the candidates."""
    units = facts.pooled_units * (1 - facts.one_book_authors / 3)
    own = facts.temperature * prior.temperature_one_book**facts.one_book_authors
    # Short works often share a source, which among many authors gives theirs away too easily.
    own *= prior.temperature_brevity ** (facts.brevity * facts.support)
    usual = prior.temperature * (facts.tokens / 1000) ** -prior.temperature_decline
    usual *= (facts.authors / 4) ** prior.temperature_authors
    share = units / (units + prior.temperature_units)
    longer = prior.temperature_passages ** (1 - 1 / facts.passages)
    remote = np.exp(-prior.temperature_remote * np.maximum(facts.out - 1, 0))
    return own**share * usual ** (1 - share) * longer * remote


def log_ratio(facts: Facts, lead: Floats, prior: Prior) -> tuple[Floats, Floats, Floats]:
    """Of the first candidate, who has the probability ``lead`` among the candidates; what it
    would be if no stranger could be kin; and the share of strangers who would score as high."""
    unit = (facts.tokens / 2000) ** TUNING.growth
    works = np.where(facts.one_book, 1, np.maximum(facts.own_units, 1))
    averaged = _WORK_VARIANCE + (1 - _WORK_VARIANCE) / facts.passages
    held_out = _own_mean(facts, works, unit, prior)
    flattery = np.minimum(np.maximum(held_out, 0) / 2, prior.one_book_gain * unit)
    mean = np.maximum(held_out - facts.one_book * flattery, unit / 100)
    doubt = prior.own_doubt**2 / works + prior.one_book_doubt**2 * facts.one_book
    own_variance = _own_variance(facts, unit, prior) * averaged + doubt * unit**2
    variance = _stranger_variance(facts, mean, averaged, unit, prior)
    # To be more like an author than their works usually are is no reason for doubt.
    score = np.clip(facts.score, -np.sqrt(variance), mean + 3 * np.sqrt(own_variance))
    usual = _log_t(np.minimum(score - mean, 0), own_variance) - prior.far_cost * facts.far
    odd = _log_t(np.minimum(score - _ODD_SCORE * mean, 0), own_variance + variance)
    own = _mixture(usual, odd, np.log(prior.odd_share) + prior.odd_growth * facts.remote)

    kin_gap = score - np.maximum(held_out - prior.kin_gap * unit, 0)
    kin_variance = own_variance + (prior.kin_spread * unit) ** 2
    kin_odds, unrelated = _kin_log_odds(facts, mean / unit, prior), _log_t(score, variance)
    stranger = _mixture(unrelated, _log_t(kin_gap, kin_variance), kin_odds)
    as_high = _chance_of(kin_odds) * _t_tail(kin_gap, kin_variance)
    as_high += _chance_of(-kin_odds) * (1 - _t_tail(-score, variance) ** facts.candidates)

    rest = np.log(prior.level) + (1 - prior.rival_credit) * np.log(lead)
    rest += prior.low_slope * np.clip(facts.score / np.sqrt(variance), -4, 0)
    ratio, without_kin = (prior.sharpness * (own - it) + rest for it in (stranger, unrelated))
    return ratio, without_kin, as_high


def _kin_log_odds(facts: Facts, mean: Floats, prior: Prior) -> Floats:
    """The more a candidate stands out, and the fewer stand beside them, the likelier it is that
    something other than their hand sets them apart."""
    return (
        np.log(prior.kin_share)
        + prior.kin_by_score * np.log(mean / prior.own_score)
        + prior.kin_by_distance * (facts.apart - facts.one_book / 2 - _USUALLY_APART)
        - prior.kin_by_candidates * np.log(facts.candidates / 4)
    )


def _own_mean(facts: Facts, works: Floats, unit: Floats, prior: Prior) -> Floats:
    share = facts.pooled_units / (facts.pooled_units + _PRIOR_MEAN)
    usual = prior.own_score * unit * (1 + facts.one_book)
    pooled = share * np.maximum(facts.pooled_mean, 0) + (1 - share) * usual
    pull = (pooled - facts.own_mean) * _POOLED_MEAN / (works + _POOLED_MEAN)
    # A candidate who truly stands far out must not be drawn down to the others.
    return facts.own_mean + np.maximum(pull, -prior.own_shrinkage * unit / np.sqrt(works))


def _own_variance(facts: Facts, unit: Floats, prior: Prior) -> Floats:
    usual = prior.own_spread**2 * unit
    pooled = _shrunk(facts.pooled_variance, facts.pooled_units, usual, _PRIOR_VARIANCE)
    return _shrunk(facts.own_variance, np.maximum(facts.own_units - 1, 0), pooled, _POOLED_VARIANCE)


def _stranger_variance(
    facts: Facts, mean: Floats, averaged: Floats, unit: Floats, prior: Prior
) -> Floats:
    """With two authors, one's score only mirrors the other's, and the prior stands alone."""
    usual = prior.stranger_spread**2 * unit * averaged + (prior.stranger_share * mean) ** 2
    measured = (facts.others_variance * averaged + facts.rivals_variance) / 2
    return _shrunk(measured, 2 * np.maximum(facts.authors - 2, 0), usual, 1) * prior.stranger_scale


def _shrunk(value: Floats, weight: Floats, towards: Floats, its_weight: float) -> Floats:
    return (value * weight + towards * its_weight) / (weight + its_weight)


def _log_t(gap: Floats, variance: Floats) -> Floats:
    """Student's density, less a constant."""
    return -(np.log(variance) + (_TAIL + 1) * np.log1p(gap**2 / variance / _TAIL)) / 2


def _t_tail(gap: Floats, variance: Floats) -> Floats:
    """By Wallace's normal approximation, since SciPy's takes a tenth of a second to import."""
    return normal_tail(np.sign(gap) * np.sqrt((_TAIL - 0.5) * np.log1p(gap**2 / variance / _TAIL)))


def normal_tail(deviations: Floats) -> Floats:
    return np.vectorize(erfc, [float])(deviations / np.sqrt(2)) / 2


def _chance_of(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -log_odds))


def _mixture(main: Floats, other: Floats, log_odds: Floats) -> Floats:
    return np.logaddexp(main, other + log_odds) - np.logaddexp(0, log_odds)
