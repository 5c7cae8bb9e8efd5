"""The front doors: inputs, files and refusals."""

import csv
import json
import re

import numpy as np
import pytest
from clustering import newick
from clustering.made_up import WORDS, texts_by
from lxml import etree

import pocherk
from pocherk import PocherkError, PocherkWarning
from pocherk.analyses.clustering.plan import METHODS
from pocherk.core import memory
from pocherk.corpus import delta, frequency_table

TEXTS = texts_by()
AWKWARD = ["O'Neill (1)", "a:b;c,d", "=Чехов [$x$]", "<b>&amp;", "Gogol_Nose"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    for name, words in TEXTS.items():
        (folder / f"{name}.txt").write_text(" ".join(words))
    return folder


@pytest.fixture
def printed(cli):
    def as_data(*arguments):
        outcome = cli("cluster", *arguments, "--json")
        assert outcome.exit_code == 0, outcome.output
        return json.loads(outcome.stdout)

    return as_data


@pytest.mark.parametrize("method", METHODS)
def test_every_method_shows_saves_and_groups(method, folder, tmp_path, cli, printed):
    data = printed(folder, "--method", method, "--groups", 4, "-o", tmp_path / "all.xlsx")
    assert data["groups"] == {name: 1 + at // 3 for at, name in enumerate(TEXTS)}
    assert data["ari"] == 1
    assert data["settings"]["variant"] == "whitened"
    screen = cli("cluster", folder, "--method", method).stdout
    assert all(name in screen for name in TEXTS)


def test_stored_tables_give_the_tree_of_their_texts(folder, tmp_path, cli, printed):
    options = "--variant", "eder", "--mfw", 60
    cli("table", folder, "--mfw", 80, "-o", tmp_path / "table.txt")
    cli("delta", folder, *options, "-o", tmp_path / "distances.csv")
    wanted = pocherk.cluster(TEXTS, variant="eder", n_mfw=60).heights
    for source in (
        (folder, *options),
        (tmp_path / "table.txt", *options),
        [tmp_path / "distances.csv"],
    ):
        np.testing.assert_allclose([it["height"] for it in printed(*source)["merges"]], wanted)
    from_table = pocherk.cluster(frequency_table(TEXTS), variant="eder", n_mfw=60)
    for result in from_table, pocherk.cluster(delta(TEXTS, 60, "eder")):
        np.testing.assert_allclose(result.heights, wanted)


@pytest.mark.parametrize(
    ("mfw", "sizes"),
    [("20:60:20", [20, 40, 60]), ("50,30", [30, 50]), ("50", list(range(5, 51, 5)))],
)
def test_sizes_of_a_consensus(folder, mfw, sizes, printed):
    assert printed(folder, "--method", "consensus", "--mfw", mfw)["settings"]["sizes"] == sizes


def test_lists_longer_than_the_vocabulary_vote_once():
    with pytest.warns(PocherkWarning, match="only 120 words"):
        result = pocherk.cluster(TEXTS, "consensus", n_mfw=range(100, 1001, 100))
    assert result.settings["sizes"] == [100, 120]


def test_samples_and_word_options(folder, printed):
    data = printed(folder, "--sample-size", 700, "--skip", 2, "--linkage", "WARD.d2")
    assert len(data["texts"]) == 24
    assert (data["settings"]["skip"], data["settings"]["linkage"]) == (2, "ward.D2")


def test_like_stylo_takes_its_defaults(folder, printed):
    settings = printed(folder, "--like-stylo", "Other")["settings"]
    assert (settings["variant"], settings["features"]) == ("burrows", 100)


def test_newick_writes_control_characters_out():
    names = ["a\nb", "a\tb", "a\x1bb", "a\u2028b"]
    written = pocherk.cluster(dict(zip(names, TEXTS.values(), strict=False))).newick
    assert written.isprintable()
    assert set(newick.read(written)[1]) == {r"a\nb", r"a\tb", r"a\x1bb", r"a\u2028b"}


@pytest.mark.parametrize("method", METHODS)
def test_russian_leaves_no_english_but_names(method):
    result = pocherk.cluster(TEXTS, method, groups=4)
    latin = set(re.findall(r"[A-Za-z_]+", result.to_text("ru"))) - {*TEXTS, *WORDS}
    assert latin <= {"ward", "D", "Gephi", "o", "FILE", "csv", "gexf"}


def test_options_of_another_figure_are_refused(tmp_path):
    with pytest.raises(PocherkError, match="belong to the method pca"):
        pocherk.cluster(TEXTS, "mds").save(tmp_path / "map.svg", components=(1, 3))


def test_awkward_names_survive_in_files(tmp_path):
    texts = dict(zip(AWKWARD, TEXTS.values(), strict=False))
    tree = pocherk.cluster(texts)
    tree.save(tmp_path / "tree.nwk")
    depths = newick.read((tmp_path / "tree.nwk").read_text("utf-8"))[1]
    assert depths == pytest.approx(dict.fromkeys(AWKWARD, tree.heights[-1]))
    network = pocherk.cluster(texts, "network", n_mfw=50, groups=2)
    network.save(tmp_path / "network.gexf")
    graph = etree.parse(tmp_path / "network.gexf")
    assert [node.get("label") for node in graph.iter("{*}node")] == sorted(AWKWARD)
    assert sum(int(edge.get("weight")) for edge in graph.iter("{*}edge")) == 5 * (3 + 2 + 1)
    network.save(tmp_path / "edges.csv")
    header, *rows = csv.reader((tmp_path / "edges.csv").read_text("utf-8-sig").splitlines())
    assert (header, len(rows)) == (["Source", "Target", "Weight", "Type"], len(network.edges))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "texts",
    [
        {"a": ["x", "y"], "b": ["y", "z"], "c": ["z", "x"]},
        {"a": ["x"] * 9, "b": ["x"] * 9, "c": ["y"] * 9},
    ],
    ids=["equidistant", "copies"],
)
def test_degenerate_corpora(method, texts, tmp_path):
    result = pocherk.cluster(texts, method, groups=3)
    assert result.groups == {"a": 1, "b": 2, "c": 3}
    assert "nan" not in repr(result)
    result.save(tmp_path / "figure.svg")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "bush"}, "one of tree, consensus"),
        ({"linkage": "ward"}, "ward.D, ward.D2"),
        ({"groups": 13}, "at most the 12 texts"),
        ({"n_mfw": [50, 100]}, "takes one number"),
        ({"n_mfw": "100"}, "whole number"),
        ({"method": "consensus", "n_mfw": [50]}, "several sizes"),
        ({"method": "consensus", "strength": 0.3}, "from 0.5 to 1"),
        ({"method": "mds", "linkage": "single"}, "belongs to the method tree"),
        ({"method": "pca", "variant": "eder"}, "takes no variant"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(PocherkError, match=message):
        pocherk.cluster(TEXTS, **options)


def test_sources_that_cannot_answer():
    distances = pocherk.distances(TEXTS)
    for source, options, message in [
        (dict(list(TEXTS.items())[:2]), {}, "at least 3 texts"),
        (distances, {"method": "consensus"}, "table of distances lacks"),
        (distances, {"n_mfw": 50}, "already measured"),
        (delta(TEXTS) + np.tri(12), {}, "symmetric"),
        (pocherk.distances(TEXTS, against=TEXTS), {}, "without against"),
        (frequency_table(TEXTS), {"variant": "whitened"}, "looks inside the texts"),
    ]:
        with pytest.raises(PocherkError, match=message):
            pocherk.cluster(source, **options)


def test_a_tree_that_cannot_fit_is_refused(monkeypatch):
    """There is room for the matrix alone, but not for the tree."""
    monkeypatch.setattr(memory, "free_memory", lambda: 400_000_000)
    with pytest.raises(PocherkError, match="--nearest"):
        pocherk.cluster({str(at): ["a", f"w{at % 7}"] for at in range(6000)})
