from itertools import combinations

import numpy as np
import pytest
from clustering import newick
from clustering.made_up import WORDS, partition, texts_by
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge
from sklearn.metrics import adjusted_rand_score

import pocherk
from pocherk.analyses.clustering import cluster, maps
from pocherk.analyses.clustering import groups as medoids
from pocherk.analyses.clustering.cluster import RIDGE, decorrelated
from pocherk.analyses.clustering.plan import LINKAGES, METHODS
from pocherk.analyses.clustering.trees import agree, cut, link, tree_of
from pocherk.corpus import frequency_table
from pocherk.present.views.clustering import sketch

seeds = st.integers(0, 10_000)

# Lance and Williams's updates, as R's hclust applies them to the distances that it is given.
UPDATES = {
    "ward.D": lambda a, b, ab, i, j, k: ((i + k) * a + (j + k) * b - k * ab) / (i + j + k),
    "ward.D2": lambda a, b, ab, i, j, k: UPDATES["ward.D"](a**2, b**2, ab**2, i, j, k) ** 0.5,
    "average": lambda a, b, ab, i, j, k: (i * a + j * b) / (i + j),
    "complete": lambda a, b, *_: max(a, b),
    "single": lambda a, b, *_: min(a, b),
    "mcquitty": lambda a, b, *_: (a + b) / 2,
    "centroid": lambda a, b, ab, i, j, k: (i * a + j * b - i * j * ab / (i + j)) / (i + j),
    "median": lambda a, b, ab, *_: (a + b) / 2 - ab / 4,
}


def random_distances(seed, count=9):
    return squareform(pdist(np.random.default_rng(seed).random((count, 4)), "cityblock"))


@pytest.mark.parametrize("linkage", LINKAGES)
def test_linkages_follow_lance_and_williams(linkage):
    distances = random_distances(1, 12)
    gaps = {frozenset([(a,), (b,)]): distances[a, b] for a, b in combinations(range(12), 2)}
    clusters, heights = {(a,) for a in range(12)}, []
    while gaps:
        a, b = pair = min(gaps, key=gaps.get)
        heights.append(gaps.pop(pair))
        clusters -= pair
        for c in clusters:
            to_a, to_b = gaps.pop(frozenset([a, c])), gaps.pop(frozenset([b, c]))
            sizes = len(a), len(b), len(c)
            gaps[frozenset([a + b, c])] = UPDATES[linkage](to_a, to_b, heights[-1], *sizes)
        clusters.add(a + b)
    np.testing.assert_allclose(link(distances, linkage)[:, 2], heights)


@given(seeds, st.integers(3, 12), st.sampled_from([0.5, 0.8, 1]))
def test_consensus_holds_exactly_the_splits_of_the_majority(seed, count, strength):
    base, names = random_distances(seed, count), [f"t{at}" for at in range(count)]
    trees = [
        tree_of(link(base + random_distances(seed + at, count) / 2, "ward.D")) for at in range(1, 7)
    ]
    each = [newick.unrooted(newick.read(it.newick(names, lambda _: ""))[0], names) for it in trees]
    shares = {split: np.mean([split in it for it in each]) for splits in each for split in splits}
    tree, support = agree(trees, strength)
    written = newick.read(tree.newick(names, lambda node: str(support.get(node, ""))))[0]
    wanted = {split: it for split, it in shares.items() if it > 0.5 and it >= strength}
    assert newick.unrooted(written, names) == wanted
    assert sorted(tree.leaves_of(tree.root)) == list(range(count))


@given(seeds, st.integers(2, 8))
def test_cutting_a_tree(seed, k):
    merges = link(random_distances(seed), "ward.D")
    assert adjusted_rand_score(cut(merges, k), fcluster(merges, k, "maxclust")) == 1


def test_a_tree_thousands_deep():
    places = np.arange(1500.0)[:, None] ** 2
    tree = tree_of(link(squareform(pdist(places)), "single"))
    names = [f"t{at}" for at in range(1500)]
    assert tree.newick(names, lambda _: "").startswith("(" * 1499 + "t0,t1)")
    assert sketch(tree, names, {}) is None


@given(seeds, st.integers(2, 5))
def test_medoids_are_the_best_that_there_are(seed, k):
    distances = random_distances(seed)
    least = min(distances[list(it)].min(axis=0).sum() for it in combinations(range(9), k))
    groups = medoids.k_medoids(distances, k, 0)
    cost = sum(distances[groups == it][:, groups == it].sum(axis=1).min() for it in range(k))
    assert cost == pytest.approx(least)
    better = medoids.refined(distances, groups)
    assert set(better) == set(range(k))


def test_silhouettes_of_a_pair_and_of_lone_texts():
    distances = squareform(pdist(np.array([[0.0], [1], [5]])))
    assert medoids.silhouettes(distances, np.array([0, 0, 1])) == pytest.approx([4 / 5, 3 / 4, 0])
    assert not medoids.silhouettes(distances, np.arange(3)).any()


def test_a_text_near_one_stranger_joins_the_group_that_is_nearer_on_average():
    distances = squareform(pdist(np.array([[0.0], [3], [4.2], [6], [6.5]])))
    assert medoids.refined(distances, np.array([0, 0, 0, 1, 1])).tolist()[2] == 1


@pytest.mark.parametrize("covariance", [False, True])
def test_components_match_scikit_learn(covariance):
    texts = texts_by()
    result = pocherk.cluster(texts, "pca", n_mfw=50, covariance=covariance)
    table = 100 * frequency_table(texts, 50)
    values = table if covariance else (table - table.mean()) / table.std()
    theirs = PCA(10).fit(values)
    np.testing.assert_allclose(result.explained, theirs.explained_variance_ratio_)
    np.testing.assert_allclose(result.loadings, theirs.components_.T, atol=1e-9)
    np.testing.assert_allclose(result.coordinates, theirs.transform(values), atol=1e-9)


@given(seeds, st.integers(3, 30), st.integers(1, 2))
def test_scaling_recovers_a_flat_map(seed, count, dimensions):
    pairs = pdist(np.random.default_rng(seed).random((count, dimensions)))
    points = maps.classical_scaling(squareform(pairs))
    np.testing.assert_allclose(pdist(points), pairs, atol=1e-6)
    assert points[:, 0].std() >= points[:, 1].std()


def test_decorrelation_sees_through_a_shift_that_occurs_inside_texts():
    """Each author has a book that is mostly dialogue and one that is mostly narration."""
    generator = np.random.default_rng(0)
    speech = np.exp(generator.normal(0, 0.5, len(WORDS)))
    texts = {}
    for author in "ABCD":
        habit = np.exp(generator.normal(0, 0.15, len(WORDS)))
        for title, talking in (("Talk", 7), ("Tale", 1)):
            parts = [habit * speech if part < talking else habit for part in range(8)]
            drawn = [generator.choice(WORDS, 4000, p=it / it.sum()) for it in parts]
            texts[f"{author}_{title}"] = np.concatenate(drawn).tolist()
    assert pocherk.cluster(texts, groups=4, variant="cosine").ari < 0.5
    assert pocherk.cluster(texts, groups=4).ari == 1


@pytest.mark.parametrize("method", METHODS)
def test_the_order_of_the_texts_does_not_matter(method):
    texts = texts_by(spread=0.1)
    backwards = dict(reversed(texts.items()))
    results = [pocherk.cluster(it, method, groups=4).to_dict() for it in (texts, backwards)]
    assert results[0] == results[1]


def test_names_and_authors_do_not_matter(monkeypatch):
    monkeypatch.setattr(cluster, "MOST_TEXTS", 10)
    monkeypatch.setattr(medoids, "STARTS", 1)
    texts = texts_by(10, 4, length=300, spread=0.1)
    alias = dict(zip(texts, map(str, np.random.default_rng(0).permutation(40)), strict=True))
    named = pocherk.cluster(texts, groups=10)
    blind = pocherk.cluster({alias[name]: texts[name] for name in texts}, groups=10)
    np.testing.assert_allclose(named.heights, blind.heights, atol=1e-9)
    assert partition({alias[k]: v for k, v in named.groups.items()}) == partition(blind.groups)
    assert named.ari < 1
    assert blind.ari is None


@pytest.mark.parametrize("count", [5, 40])
def test_decorrelation_is_ridge_regression_with_few_shifts_or_many(count):
    generator = np.random.default_rng(0)
    values, shifts = generator.random((6, 20)), generator.normal(size=(count, 20))
    scores = (values - values.mean(axis=0)) / values.std(axis=0, ddof=1)
    units = (shifts / np.linalg.norm(shifts, axis=1, keepdims=True)).T
    fitted = Ridge(RIDGE * max(count / 20, 1), fit_intercept=False).fit(units, scores.T)
    np.testing.assert_allclose(decorrelated(values, shifts), scores - fitted.predict(units).T)
