import json
import re

import numpy as np
import pytest

import pocherk
from pocherk.corpus import delta_profiles, rolling_delta
from pocherk.present.views.rolling import named


def test_matches_ruts(shared):
    reference = json.loads((shared / "reference/ruts.json").read_text("utf-8"))
    want = next(it["result"] for it in reference["cases"] if it["call"].startswith("rolling"))

    def words(name):
        text = (shared / f"corpora/russian-novels/{name}.txt").read_text("utf-8-sig")
        return re.findall(r"[^\W\d_]+", text.lower())

    known = {name: words(name) for name in want["columns"]}
    curves = rolling_delta(known, words(reference["texts"][11]), n_mfw=200)
    assert (list(curves.index), list(curves.columns)) == (want["index"], want["columns"])
    np.testing.assert_allclose(curves.to_numpy(), want["data"], rtol=0, atol=1e-9)


@pytest.mark.parametrize("variant", ["burrows", "cosine", "eder", "minmax"])
@pytest.mark.parametrize(("window", "step"), [(200, 100), (201, 70), (150, 400)])
def test_equals_delta_on_windows_cut_by_hand(known, variant, window, step):
    def cut(name):
        words = list(known[name])
        starts = range(0, len(words) - window + 1, step)
        return {f"{name}{at}": words[at : at + window] for at in starts}

    names = ["Gossip_River", "Laconic_River"]
    basis = ["Dreamer_River", "Chronicler_River"]
    options = {"n_mfw": 30, "variant": variant, "culling": 0.4, "stopwords": ["и"]}
    curves = rolling_delta(
        known.select(names),
        known["Gossip_Winter"],
        window,
        step,
        statistics=known.select(basis),
        **options,
    )
    joined = {name: [word for part in cut(name).values() for word in part] for name in names}
    statistics = cut(basis[0]) | cut(basis[1])
    want = delta_profiles(joined, cut("Gossip_Winter"), statistics=statistics, **options)
    np.testing.assert_allclose(curves.to_numpy(), want.to_numpy(), atol=1e-12)
    assert list(curves.index) == [window // 2 + step * at for at in range(len(want))]


@pytest.mark.parametrize(
    ("reference", "text", "options", "message"),
    [
        ({"a": list("xxxy"), "b": list("xy")}, list("xxyy"), {}, r"window of 3 units: b \(2\)"),
        ({"a": list("xxxy"), "b": list("xyy")}, list("xy"), {}, r"window of 3 units: text \(2\)"),
        ({"a": list("xxy"), "b": list("xyy")}, list("xyy"), {}, "at least 3 windows"),
        ({"a": list("xxxyy")}, "xxyy", {}, "raw string"),
        ({"a": list("xxxyy")}, [list("xxy"), list("xyy")], {}, "one text, not 2"),
        ({"a": list("xxxyy")}, list("xxy"), {"step": 0}, "step must be"),
        ({"a": list("xxxyy")}, list("xxy"), {"window": 2.5}, "window must be"),
    ],
)
def test_refusals(reference, text, options, message):
    with pytest.raises(pocherk.PocherkError, match=message):
        rolling_delta(reference, text, **{"window": 3, "step": 1} | options)


@pytest.fixture(scope="module")
def journey(examples):
    return examples / "questioned/Journey.txt"


def test_the_command_gives_the_numbers_of_the_function(cli, examples, known, journey, tmp_path):
    options = "--window", 400, "--step", 150, "--mfw", 60, "--variant", "Cosine"
    files = "-o", tmp_path / "curves.csv", "--plot", tmp_path / "curves.svg"
    run = cli("rolling", examples / "known", journey, *options, *files, "--json")
    want = rolling_delta(known, pocherk.load(journey), 400, 150, 60, "cosine")
    data = json.loads(run.stdout)
    assert data["middles"] == list(want.index)
    assert data["distances"] == want.to_dict("list")
    runs = [it["nearest"] for it in data["runs"] for _ in range(it["windows"])]
    assert runs == list(want.idxmin(axis=1))
    assert (tmp_path / "curves.csv").read_text("utf-8-sig").startswith("middle,Chronicler_Market")
    svg = (tmp_path / "curves.svg").read_text("utf-8")
    assert all(it in svg for it in (*runs, "Cosine Delta", "the others"))


@pytest.mark.parametrize(("language", "word"), [("en", "1 window of"), ("ru", "1 окно длиной")])
def test_one_window_against_one_text(language, word, tmp_path):
    result = pocherk.rolling({"a": list("xxxyxyyy")}, list("xxy"), 3, 1)
    assert [(it.first, it.last, it.nearest, it.second) for it in result.runs] == [(1, 1, "a", None)]
    assert word in result.to_text(language)
    result.save(tmp_path / "one.svg", language=language)
    assert word in (tmp_path / "one.svg").read_text("utf-8")


def test_mistakes_at_the_command_line(cli, examples, journey):
    for book, message in [(journey, "smaller window"), (journey.parent, "must be one text")]:
        run = cli("rolling", examples / "known", book)
        assert run.exit_code == 1 and message in run.stderr


def test_a_few_texts_are_all_named(known, journey):
    few = known.select(list(known)[:9])
    assert named(pocherk.rolling(few, pocherk.load(journey), 400, 400)) == [*range(9)]
