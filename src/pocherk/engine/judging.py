"""Verdicts on the trials' passages, each by a calibration that it did not help to set."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pocherk.core.arrays import Floats, Ints
from pocherk.core.errors import PocherkError
from pocherk.core.message import Message
from pocherk.core.parallel import track
from pocherk.engine.calibration import Calibration, Level, Weighed, can_be_tested
from pocherk.engine.decision import Policy, are_thin, outcome_of
from pocherk.engine.model import Model
from pocherk.engine.reference import Cohort
from pocherk.engine.scoring import mark
from pocherk.engine.trials import FEWEST_FOR_OUTSIDERS, Trial, Trials

# Among more authors, the others' trials change little when some are left out. Long texts make a
# new model dear, and the shortcut safer, so with those fewer authors are enough.
_MOST_REFITTED, _MOST_REFITTED_IF_LONG, _LONG_WORDS = 11, 6, 500_000


class Judged(NamedTuple):
    """One row for each passage."""

    authors: Ints
    works: Ints
    firsts: Ints
    probabilities: Floats
    """Of the first candidate."""
    outcomes: NDArray[np.str_]

    @classmethod
    def of(
        cls, authors: Ints, works: Ints, weighed: Weighed, cohort: Cohort, policy: Policy
    ) -> "Judged":
        firsts = weighed.logits[:, : cohort.candidates].argmax(axis=1)
        outcomes = np.array([outcome_of(reason) for reason in policy.decide(weighed)])
        outcomes = np.where(are_thin(cohort.words)[firsts], "undecided", outcomes)
        return cls(authors, works, firsts, weighed.probabilities.max(axis=1), outcomes)


_NOTHING = Judged(*np.zeros((3, 0), np.int64), np.zeros(0), np.zeros(0, str))  # type: ignore[call-arg]


def held_out(model: Model, tokens: int, policy: Policy) -> Judged:
    """The candidates' passages, wherever another book of theirs is left to know them by."""
    trial = model.trials.at(tokens)
    trial = trial.select(can_be_tested(trial, model.cohort))
    if not len(trial.authors):
        return _NOTHING
    return _judged(model, trial, _levels(model, tokens, as_outsiders=False), policy)


def both_sides(model: Model, lengths: Sequence[int], policy: Policy) -> list[tuple[Judged, Judged]]:
    """At each length in tokens: ``held_out``, and all passages with their author left out."""
    reference, own, levels = model.trials.reference, [], []
    is_long = reference.work_words.sum() > _LONG_WORDS
    are_many = len(reference.names) > (_MOST_REFITTED_IF_LONG if is_long else _MOST_REFITTED)
    # The fits without authors are made last, when the held-out marks no longer fill the memory.
    for tokens in track(lengths, Message("working.lengths")):
        own.append(held_out(model, tokens, policy))
        levels.append(_levels(model, tokens, as_outsiders=True) if are_many else [])
    others = [_NOTHING] * len(lengths)
    if are_many:
        others = [_left_out(model, *it, policy) for it in zip(lengths, levels, strict=True)]
    elif len(reference.names) >= FEWEST_FOR_OUTSIDERS:
        folds = track(np.unique(reference.author_fold_of_bundle), Message("working.leaving_out"))
        by_length = zip(*(_refitted(model, it, lengths, policy) for it in folds), strict=True)
        others = [Judged(*map(np.concatenate, zip(*it, strict=True))) for it in by_length]
    return list(zip(own, others, strict=True))


def _left_out(model: Model, tokens: int, levels: Sequence[Level], policy: Policy) -> Judged:
    reference, candidates = model.trials.reference, model.cohort.candidates
    trial = model.trials.as_outsiders(reference.thinned(reference.passages(tokens)))
    has_candidates = np.isfinite(trial.marks.scores[:, 0, :candidates]).any(axis=1)
    trial = trial.select(np.flatnonzero(has_candidates))
    return _judged(model, trial, levels, policy) if len(trial.authors) else _NOTHING


def _refitted(model: Model, fold: int, lengths: Sequence[int], policy: Policy) -> list[Judged]:
    """By a model that is made again, trials and all, without this fold's authors.

    A candidate stands out more once a like author is gone. By the old trials, that author's
    passages would pass for the candidate's own several times as often as they do in truth.
    """
    reference = model.trials.reference
    is_out = reference.author_fold_of_bundle == fold
    rest = np.unique(reference.author_of_bundle[~is_out])
    if rest[0] >= model.cohort.candidates:
        return [_NOTHING] * len(lengths)
    others = reference.without(reference.author_of_bundle[is_out])
    try:
        methods = [it.of(others, **it.settings) for it in model.methods]
    except PocherkError:  # Culling may leave the others no word; then no verdict could be given.
        return [_NOTHING] * len(lengths)
    trials, counters = Trials.of(others, methods), [it.counter(reference.running) for it in methods]
    calibration, judged = Calibration.of(trials, model.weights), []
    for tokens in lengths:
        spans, bundles = reference.passages(tokens)
        spans, bundles = spans.select(np.flatnonzero(is_out[bundles])), bundles[is_out[bundles]]
        if not len(bundles):
            judged.append(_NOTHING)
            continue
        jobs = [(trials.whole, np.arange(len(spans)))]
        weighed = calibration.weigh(mark(counters, spans, jobs, len(rest), trials.passage))
        owners = reference.author_of_bundle[bundles], reference.work_of_bundle[bundles]
        found = Judged.of(*owners, weighed, others.cohort, policy)
        judged.append(found._replace(firsts=rest[found.firsts]))
    return judged


def _levels(model: Model, tokens: int, as_outsiders: bool) -> list[Level]:
    """For each fold of works, or of authors, from the trials of the others."""
    trials, tokens = model.trials, min(tokens, model.trials.passage)
    own, reference = trials.at(tokens), trials.reference
    folds = reference.author_fold_of_bundle if as_outsiders else reference.fold_of_bundle
    return [
        Level.of(own.select(folds[own.bundles] != it), trials, tokens, model.weights, as_outsiders)
        for it in range(folds.max() + 1)
    ]


def _judged(model: Model, trial: Trial, levels: Sequence[Level], policy: Policy) -> Judged:
    def weigh(fold: int, rows: Ints) -> Weighed:
        return levels[fold].weigh(trial.marks.select(rows), model.cohort, model.calibration().prior)

    weighed = Weighed.in_groups(trial.folds, weigh)
    return Judged.of(trial.authors, trial.works, weighed, model.cohort, policy)
