"""Invariants of the measures, and the kernels against SciPy."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, jensenshannon

import pocherk
from pocherk import corpus as measures
from pocherk.core.kernel import Kernel
from pocherk.measures import distances

words = st.lists(st.sampled_from(["и", "в", "не", "the", "длинное", "字"]), min_size=1, max_size=30)
corpora = st.lists(words, min_size=3, max_size=6).map(
    lambda rows: dict(zip("abcdef", rows, strict=False))
)
variants = st.sampled_from(list(measures.DELTA_VARIANTS))


def varies(corpus):
    return np.ptp(measures.frequency_table(corpus, 4).to_numpy(), axis=0).max() > 1e-9


@given(corpora, variants, st.randoms())
def test_distances_are_symmetric_and_ignore_the_order_of_texts(corpus, variant, random):
    assume(varies(corpus))
    matrix = measures.delta(corpus, 4, variant)
    assert matrix.equals(matrix.T) and not np.diag(matrix).any() and (matrix >= 0).all(axis=None)
    shuffled = dict(random.sample(list(corpus.items()), len(corpus)))
    again = measures.delta(shuffled, 4, variant).loc[matrix.index, matrix.columns]
    np.testing.assert_allclose(again, matrix, atol=1e-9)


@given(corpora, corpora, variants)
def test_a_sample_does_not_depend_on_its_batch(reference, samples, variant):
    assume(varies(reference))
    together = measures.delta_profiles(reference, samples, 4, variant)
    alone = measures.delta_profiles(reference, {"b": samples["b"]}, 4, variant)
    np.testing.assert_allclose(alone.loc["b"], together.loc["b"], atol=1e-12)


@given(corpora)
def test_a_loaded_corpus_gives_what_its_lists_give(lists):
    corpus = pocherk.load({name: " ".join(row) for name, row in lists.items()})
    table = measures.frequency_table(lists)
    assert table.equals(measures.frequency_table(corpus))
    assert table.equals(measures.frequency_table(dict(corpus)))
    assert table.loc["a"].to_dict() == {w: lists["a"].count(w) / len(lists["a"]) for w in table}
    for measure in (measures.zeta, measures.kilgarriff_chi2, measures.mendenhall_distance):
        want = measure(lists["a"], lists["b"])
        assert measure(corpus["a"], corpus["b"]) == measure(corpus["a"], lists["b"]) == want


@given(words, words, st.integers(1, 7))
def test_zeta_is_antisymmetric_and_top_n_is_its_start(a, b, size):
    scores = measures.zeta(a, b, size)
    assert {s.word: -s.zeta for s in scores} == {s.word: s.zeta for s in measures.zeta(b, a, size)}
    assert measures.zeta(a, b, size, top_n=2) == scores[:2]


@given(words, words)
def test_mendenhall_distance_is_scipys(a, b):
    counts = [[Counter(map(len, row))[length] for length in range(9)] for row in (a, b)]
    want = np.nan_to_num(jensenshannon(*counts, base=2))
    assert measures.mendenhall_distance(a, b) == pytest.approx(want, abs=1e-7)


def minmax(x, y):
    return 1 - np.minimum(x, y).sum() / np.maximum(x, y).sum()


@pytest.mark.parametrize("shape", [(4, 3), (101, 67), (400, 20)])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("manhattan", "cityblock"),
        *((m, m) for m in ("euclidean", "cosine", "canberra")),
        ("minmax", minmax),
    ],
)
def test_metrics_match_scipy(shape, ours, theirs):
    values = np.random.default_rng(0).random(shape) + 0.01
    values[1] = values[0] * (1 + 1e-7 * values[2])
    want = cdist(values[:60], values, theirs)
    np.testing.assert_allclose(distances.all_pairs(values, ours)[:60], want, rtol=1e-9, atol=1e-12)
    np.testing.assert_allclose(distances.between(values[:60], values, ours), want, 1e-9, 1e-12)


@pytest.mark.parametrize("metric", ["manhattan", "cosine"])
@pytest.mark.parametrize(("rows", "k"), [(5, 9), (1100, 1), (450, 7)])
def test_nearest_is_the_start_of_each_sorted_row(metric, rows, k):
    values = np.random.default_rng(1).normal(size=(rows, 6))
    matrix = distances.all_pairs(values, metric) + np.diag(np.full(rows, np.inf))
    neighbours, found = distances.nearest(values, None, metric, k)
    assert np.array_equal(neighbours, np.argsort(matrix)[:, : min(k, rows - 1)])
    np.testing.assert_allclose(found, np.sort(matrix)[:, : min(k, rows - 1)], atol=1e-12)


@pytest.mark.parametrize("k", [1, 6, 40])
@pytest.mark.parametrize("is_square", [True, False])
def test_of_equally_near_texts_the_earlier_come_first(k, is_square):
    values = np.random.default_rng(2).integers(3, size=(130, 3)).astype(float)
    others = values if is_square else values[:70]
    matrix = cdist(values, others, "cityblock")
    expected = np.argsort(matrix + 99 * is_square * np.eye(*matrix.shape), kind="stable")[:, :k]
    found = distances.nearest(values, None if is_square else others, "manhattan", k)
    assert np.array_equal(found[0], expected)
    assert np.array_equal(distances.nearest_in(matrix, k, is_square=is_square)[0], expected)


@pytest.mark.parametrize("variant", measures.DELTA_VARIANTS)
def test_compiling_changes_no_digit(known, monkeypatch, variant):
    def distances_interpreted_below(limit):
        monkeypatch.setattr(Kernel, "_stays_interpreted", lambda _, steps: steps < limit)
        return measures.delta(known, variant=variant)

    assert distances_interpreted_below(10**9).equals(distances_interpreted_below(0))


def test_normalised_and_own_distances(known):
    z = measures.z_scores(measures.frequency_table(known)).to_numpy()
    unit = z / np.linalg.norm(z, axis=1, keepdims=True)
    want = cdist(unit, unit, "cityblock") / 100
    np.testing.assert_allclose(measures.delta(known, variant="normalised"), want, atol=1e-12)
    own = measures.delta(known, variant=lambda a, b: abs(a - b).max())
    np.testing.assert_allclose(own, cdist(z, z, "chebyshev"), atol=1e-12)
