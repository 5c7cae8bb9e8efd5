from contextlib import ExitStack

import numpy as np
import pytest
from attribution.hands import Hand, is_right, library, questions
from threadpoolctl import threadpool_info, threadpool_limits

import pocherk
from pocherk.core.parallel import one_blas_thread
from pocherk.corpus import delta_profiles, frequency_table
from pocherk.engine import reference
from pocherk.engine.calibration import Level
from pocherk.engine.methods.whitened import Samples, whiten

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")


@pytest.mark.parametrize("features", [4, 30])
def test_whitening_agrees_with_the_plain_formulas(features, monkeypatch):
    monkeypatch.setattr("pocherk.engine.methods.whitened._FEATURES_AT_ONCE", 16)
    random = np.random.default_rng(0)
    works, authors = np.repeat(np.arange(4), 3), np.repeat([0, 1], 6)
    vectors, shares = random.normal(size=(12, features)), np.full(12, 1 / 12)

    def residuals(groups):
        means = np.array([vectors[groups == group].mean(axis=0) for group in groups])
        return (vectors - means) * np.sqrt(shares)[:, None]

    def inverse(groups):
        return np.linalg.inv(residuals(groups).T @ residuals(groups) + np.eye(features))

    targets = random.normal(size=(2, features))
    _, reflected = Samples(vectors, np.arange(len(vectors)), authors, shares).apart()
    weights, lengths, errors = whiten(targets.astype(np.float32), reflected, works, authors, shares)
    assert weights == pytest.approx(targets @ inverse(authors), abs=1e-5)
    assert lengths**2 == pytest.approx(np.diag(targets @ inverse(authors) @ targets.T), rel=1e-5)
    # The mean of two works errs by half their difference, in a metric that has not seen it.
    half = (vectors[:3].mean(axis=0) - vectors[3:6].mean(axis=0)) / 2
    assert errors[0] == pytest.approx(half @ inverse(np.minimum(works, 2)) @ half, rel=1e-5)


def test_the_lead_is_the_sum_of_the_features_parts(model, texts):
    fitted, letter = model.model, pocherk.load({"it": texts["Letter"]}).running
    scorer, vector = (
        fitted.whole.scorers[0],
        fitted.methods[0].counter(letter).vectors(letter.spelled)[0],
    )
    scores, parts = scorer.scores(vector[None])[0], scorer.margin_parts(vector, 2, 1)
    midpoint = scorer.centres[1:3].mean(axis=0)
    at_midpoint = np.diff(scorer.scores(midpoint[None])[0, 1:3])[0]
    norms = [np.linalg.norm((it - scorer.origin) * scorer.scale) for it in (midpoint, vector)]
    assert parts.sum() + at_midpoint * norms[0] / norms[1] == pytest.approx(
        scores[2] - scores[1], rel=1e-4
    )


@pytest.mark.parametrize("variant", ["burrows", "cosine", "eder"])
def test_method_delta_gives_the_classic_distances(known, texts, variant):
    one_each = known.select(name for name in known if name.endswith("River"))
    letter = pocherk.load({"Letter": texts["Letter"]})
    with pytest.warns(pocherk.PocherkWarning, match="single work"):
        model = pocherk.Attributor("delta", n_mfw=40, variant=variant).fit(one_each)
    expected = delta_profiles(one_each, letter, n_mfw=40, variant=variant).loc["Letter"]
    found = {f"{it.author}_River": -it.score for it in model.attribute(letter)[0].candidates}
    assert found == pytest.approx(expected.to_dict(), rel=1e-5)
    assert model.model.methods[0].features.words == list(frequency_table(one_each, 40))


def test_a_held_out_work_leaves_no_trace():
    """Hands with no habits cannot be told apart, however unlike their works are."""
    hands = [Hand(seed, habit=0) for seed in range(8)]
    model = pocherk.Attributor().fit(library(hands, [5] * 8, 2500))
    result = model.attribute(questions(hands, 5, 500), evidence=False)
    assert result[0].reliability.accuracy < 0.3
    assert not any(verdict.author for verdict in result)
    assert max(verdict.candidates[0].probability for verdict in result) < 0.5


def test_probabilities_and_the_false_accept_rate_hold_on_new_texts():
    hands = [Hand(seed) for seed in range(50)]
    model = pocherk.Attributor(false_accept=0.1).fit(library(hands[:10], [6] * 10, 800))
    short, long = (
        model.attribute(questions(hands[:10], 30, n), evidence=False) for n in (150, 600)
    )
    for result in short, long:
        claimed = np.mean([verdict.candidates[0].probability for verdict in result])
        assert claimed == pytest.approx(np.mean([is_right(it) for it in result]), abs=0.07)
    assert 0.3 < np.mean([is_right(it) for it in short]) < 0.8
    assert np.mean([it.author is not None and is_right(it) for it in long]) > 0.5
    outsiders = model.attribute(questions(hands[10:], 5, 600), evidence=False)
    assert np.mean([it.verdict == "attributed" for it in outsiders]) < 0.15


def test_the_author_with_few_texts_is_not_slighted():
    hands = [Hand(seed, habit=0.15) for seed in range(2)]
    model = pocherk.Attributor().fit(library(hands, [51, 5], 400))
    hits = [is_right(it) for it in model.attribute(questions(hands, 100, 600), evidence=False)]
    assert min(np.mean(hits[:100]), np.mean(hits[100:])) > 0.6


def test_two_hundred_candidates():
    hands = [Hand(seed, habit=0.6) for seed in range(200)]
    model = pocherk.Attributor().fit(library(hands, [2] * 200, 400))
    result = model.attribute(questions(hands, 1, 400), evidence=False)
    assert np.mean([is_right(verdict) for verdict in result]) > 0.9
    assert sum(it.probability for it in result[0].candidates) == pytest.approx(1)


def test_very_many_works_are_fitted_in_bundles(monkeypatch):
    monkeypatch.setattr(reference, "TUNING", reference.TUNING._replace(chunks=20))
    hands = [Hand(seed, habit=0.5) for seed in range(3)]
    model = pocherk.Attributor().fit(library(hands, [60, 30, 4], 200))
    assert np.bincount(model.model.trials.reference.author_of_bundle).tolist() == [6, 6, 4]
    assert np.mean([is_right(it) for it in model.attribute(questions(hands, 20, 200))]) > 0.9


def test_federalist(shared):
    folder = shared / "corpora" / "federalist"
    model = pocherk.Attributor(closed_set=True).fit(folder / "known")
    result = model.attribute(folder / "disputed")
    assert [verdict.author for verdict in result] == ["Madison"] * 12
    # The markers of Mosteller and Wallace (1964).
    assert {"upon", "whilst", "on"} <= {it.feature for v in result for it in v.evidence.favouring}


@pytest.mark.parametrize("are_twins", [False, True])
def test_no_probability_is_higher_than_the_trials_bear_out(model, are_twins):
    """Most passages are right by a small lead; the boldest are right only if not among twins."""
    fitted, trial = model.model, model.model.trials.at(50)
    place = np.arange(len(trial.works)) - np.searchsorted(trial.works, trial.works)
    firsts = np.where(are_twins & (place == 0), (trial.authors + 1) % 4, trial.authors)
    scores = (np.eye(4)[firsts] * np.where(place < 2, 0.3, 0.1)[:, None])[:, None]
    trial = trial._replace(marks=trial.marks._replace(scores=scores, as_passage=scores))
    level = Level.of(trial, fitted.trials, 50, fitted.weights)
    boldest = trial.marks.select(np.array([1]))
    chances = level.weigh(boldest, fitted.cohort, fitted.calibration().prior).probabilities[0]
    assert chances.sum() == pytest.approx(1)
    # 0.72 is the upper end of Wilson's interval for 8 of 16.
    assert level.ceiling == pytest.approx(0.72 if are_twins else 1, abs=0.001)
    assert (chances.max() < 0.72) == are_twins


def test_overlapping_limits_on_blas_leave_it_as_it_was():
    def threads():
        return [it["num_threads"] for it in threadpool_info()]

    with threadpool_limits(2):
        usual, first, second = threads(), ExitStack(), ExitStack()
        first.enter_context(one_blas_thread())
        second.enter_context(one_blas_thread())
        assert set(threads()) == {1}
        first.close()
        second.close()
        assert threads() == usual
