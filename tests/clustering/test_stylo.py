"""From raw texts to the trees and edges that stylo 0.7.7 made, and Evert et al.'s clustering."""

import csv

import numpy as np
import pytest
from clustering import newick

import pocherk


@pytest.fixture(scope="module", params=[("russian", "Other"), ("english", "English.all")])
def case(request, shared):
    name, language = request.param
    folder = shared / f"reference/stylo-{name}"
    names = pocherk.read_table(folder / "table_with_frequencies.txt").names
    files = [shared / f"corpora/{name}-novels/{text}.txt" for text in names]
    return folder, names, pocherk.load(files, like_stylo=language, keep_text=False)


def test_merges(case):
    folder, names, corpus = case
    merges = np.loadtxt(folder / "hclust_wardD_delta_300mfw.csv", delimiter=",", skiprows=1)
    clusters = []
    for sides in merges[:, :2].astype(int):
        parts = [{names[-it - 1]} if it < 0 else clusters[it - 1] for it in sides]
        clusters.append(parts[0] | parts[1])
    table = pocherk.read_table(folder / "table_with_frequencies.txt")
    for result in (
        pocherk.cluster(corpus, n_mfw=300),
        pocherk.cluster(table, n_mfw=300, like_stylo="Other"),
        pocherk.cluster(pocherk.read_distances(folder / "delta_300mfw.txt")),
    ):
        np.testing.assert_allclose(result.heights, merges[:, 2], rtol=0, atol=1e-9)
        assert set(newick.read(result.newick)[0]) == set(map(frozenset, clusters))


def test_edges(case):
    folder, _, corpus = case
    with (folder / "edges_100mfw.csv").open() as file:
        theirs = {(a, b, int(weight)) for a, b, weight, _ in list(csv.reader(file))[1:] if a < b}
    ours = pocherk.cluster(corpus, "network").to_dict()["edges"]
    assert sorted(tuple(edge.values()) for edge in ours) == sorted(theirs)


def test_consensus(case):
    folder, names, corpus = case
    # stylo leaves the underscores of its names unquoted.
    theirs = newick.read((folder / "consensus_delta_100-1000mfw.nwk").read_text(), "_")[0]
    result = pocherk.cluster(corpus, "consensus")
    assert newick.unrooted(result.splits, names) == newick.unrooted(theirs, names)
    assert newick.unrooted(newick.read(result.newick)[0], names) == newick.unrooted(theirs, names)


def test_english_novels_fall_into_their_authors(shared):
    corpus = pocherk.load(shared / "corpora/english-novels", keep_text=False)
    assert min(pocherk.cluster(corpus, groups=25, seed=seed).ari for seed in range(3)) >= 0.96
    assert pocherk.cluster(corpus, groups=25, variant="cosine").ari >= 0.96
