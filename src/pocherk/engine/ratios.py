"""From a score to a likelihood ratio against a stranger, with the trials shrunk to the prior.

A candidate's new text scores about what their held-out works did, or less if it is an odd one. A
stranger's scores about 0, unless the stranger is kin: of the same genre, subject or source as
whatever sets this candidate apart from the known others. The ratio is that of these two densities.
"""

from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Floats
from pocherk.engine.tuning import TUNING, Prior

# Works' worth of weight: of the pooled figures in a candidate's own, and of the prior in those.
_POOLED_MEAN, _POOLED_VARIANCE, _PRIOR_VARIANCE, _PRIOR_AUTHORS = 3, 8, 5, 3
_OWN_TAIL = 20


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
    """From the nearest author, likewise, over all the common features."""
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
    authors: Floats
    candidates: Floats
    far2: Floats
    remote2: Floats
    out2: Floats
    apart2: Floats


def temperature(facts: Facts, prior: Prior) -> Floats:
    """The factor of the scores in the softmax over the candidates."""
    units = facts.pooled_units * (1 - facts.one_book_authors / 3)
    own = facts.temperature * prior.temperature_one_book**facts.one_book_authors
    usual = prior.temperature * (facts.tokens / 1000) ** prior.temperature_growth
    share = units / (units + prior.temperature_units)
    longer = prior.temperature_passages ** (1 - 1 / facts.passages)
    remote = np.exp(-prior.temperature_remote * np.maximum(facts.out - 1, 0))
    return own**share * usual ** (1 - share) * longer * remote


def log_ratio(facts: Facts, lead: Floats, prior: Prior) -> tuple[Floats, Floats]:
    """Of the first candidate, who has the probability ``lead`` among the candidates; and what it
    would be if no stranger could be kin."""
    unit = (facts.tokens / 2000) ** TUNING.growth
    works = np.where(facts.one_book, 1, np.maximum(facts.own_units, 1))
    # Half of a passage's variance is its work's, which more passages do not average out.
    averaged = (1 + 1 / facts.passages) / 2
    mean = _own_mean(facts, works, unit, prior)
    doubt = prior.own_doubt**2 / works + prior.one_book_doubt**2 * facts.one_book
    own_variance = _own_variance(facts, unit, prior) * averaged + doubt * unit**2
    variance = _stranger_variance(facts, mean, averaged, unit, prior)
    # To be more like an author than their works usually are is no reason for doubt.
    score = np.clip(facts.score, -np.sqrt(variance), mean + 3 * np.sqrt(own_variance))
    odd = np.log(prior.odd_share) + prior.odd_growth * facts.remote
    usual = _log_t(np.minimum(score - mean, 0), own_variance, _OWN_TAIL)
    usual += prior.remote_credit * (facts.remote - facts.far) * 1 - prior.far_cost * facts.far
    lower = np.minimum(score - prior.odd_score * mean, 0)
    own = _mixture(usual, _log_t(lower, own_variance + variance, _OWN_TAIL), odd)
    distinct = prior.kin_by_score * np.log(mean / (prior.own_score * unit))
    distinct += prior.kin_by_distance * (facts.apart - facts.one_book / 2)
    kin = _log_t(
        score - np.maximum(mean - prior.kin_gap * unit, 0),
        own_variance + (prior.kin_spread * unit) ** 2,
        _OWN_TAIL,
    )
    unrelated = _log_t(score, variance, prior.stranger_tail)
    stranger = _mixture(unrelated, kin, np.log(prior.kin_share / facts.candidates) + distinct)
    rest = np.log(prior.level) + (1 - prior.rival_credit) * np.log(lead)
    rest += prior.low_slope * np.clip(facts.score / np.sqrt(variance), -4, 0)
    return prior.sharpness * (own - stranger) + rest, prior.sharpness * (own - unrelated) + rest


def _own_mean(facts: Facts, works: Floats, unit: Floats, prior: Prior) -> Floats:
    share = facts.pooled_units / (facts.pooled_units + prior.own_score_units)
    usual = prior.own_score * unit * (1 + facts.one_book)
    pooled = share * np.maximum(facts.pooled_mean, 0) + (1 - share) * usual
    pull = (pooled - facts.own_mean) * _POOLED_MEAN / (works + _POOLED_MEAN)
    # A candidate who truly stands far out must not be drawn down to the others.
    mean = facts.own_mean + np.maximum(pull, -prior.own_shrinkage * unit / np.sqrt(works))
    flattery = np.minimum(prior.one_book_share * np.maximum(mean, 0), prior.one_book_gain * unit)
    return np.maximum(mean - facts.one_book * flattery, unit / 100)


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
    variance = _shrunk(measured, 2 * np.maximum(facts.authors - 2, 0), usual, _PRIOR_AUTHORS)
    return variance * prior.stranger_scale * np.exp(prior.stranger_remote * facts.remote)


def _shrunk(value: Floats, weight: Floats, towards: Floats, its_weight: float) -> Floats:
    return (value * weight + towards * its_weight) / (weight + its_weight)


def _log_t(gap: Floats, variance: Floats, tail: float) -> Floats:
    """Student's density, less a constant."""
    return -(np.log(variance) + (tail + 1) * np.log1p(gap**2 / variance / tail)) / 2


def _mixture(main: Floats, other: Floats, log_odds: Floats) -> Floats:
    return np.logaddexp(main, other + log_odds) - np.logaddexp(0, log_odds)
