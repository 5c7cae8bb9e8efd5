import json
from dataclasses import replace

import numpy as np
import pytest

import pocherk
from pocherk.analyses import verification as imposters
from pocherk.core.errors import ParameterError, PocherkError
from pocherk.engine.calibration import bounds_of_ratio
from pocherk.engine.reference import Reference

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")

ENGLISH = "It was late in the year when we came to the river, and the boats were all gone. " * 8


@pytest.fixture(scope="module")
def model(known):
    return pocherk.Attributor().fit(known)


@pytest.fixture(scope="module")
def texts(examples):
    return {file.stem: file.read_text("utf-8") for file in sorted(examples.glob("*/*.txt"))}


@pytest.fixture(scope="module")
def asked(texts):
    return {name: texts[name] for name in ("Letter", "Garden", "Minutes")}


@pytest.fixture(scope="module")
def unnamed(texts):
    others = [text for name, text in texts.items() if "_" in name and "Gossip" not in name]
    return dict(zip("abcdefghijkl", others, strict=True))


def test_the_author_is_supported_and_others_are_not(model, asked):
    result = pocherk.verify(model, asked, "gossip")
    assert [it.supports for it in result] == ["author", "others", None]
    assert result["Letter"].imposters_score > 0.9 > 0.3 > result["Garden"].imposters_score
    assert "evidence for Gossip" in result["Letter"].sentence
    assert result["Minutes"].reason == "untypical"


def test_the_ratio_stops_at_what_the_works_can_show(model, asked):
    least, most = bounds_of_ratio(model.model.cohort)
    found = pocherk.verify(model, asked, "Gossip", closed_set=True)
    assert (found["Letter"].likelihood_ratio, found["Letter"].is_bounded) == (most, True)
    assert found["Garden"].likelihood_ratio == least > 1 / most > 1 / 1000


def test_false_labels_give_no_evidence(known, asked):
    entries = tuple(
        replace(it, author="ABCD"[(at + at // 4) % 4]) for at, it in enumerate(known.entries)
    )
    result = pocherk.verify(replace(known, entries=entries), asked, "A")
    assert {it.strength for it in result} <= {"weak", None}


def test_general_imposters_against_a_plain_loop(known, texts):
    method = imposters.Imposters(Reference.of(known), seed=3)
    listed = method.method.features.words
    mixed = pocherk.load({"q": texts["Minutes"]})

    def shares(text):
        units = list(text)
        return np.array([units.count(word) for word in listed[:200]]) / len(units)

    frequencies = method.method.counter(mixed.running).vectors(mixed.running.spelled)[0]
    assert frequencies[:200] == pytest.approx(shares(mixed["q"]))
    works = method.method.counter(known.running).vectors(known.running.spelled).astype(float)
    text, works = frequencies / works.std(axis=0), works / works.std(axis=0)
    random, rounds, wins = np.random.default_rng(1), 600, 0
    for _ in range(rounds):
        half = random.permutation(len(listed))[: len(listed) // 2]
        near = [np.minimum(w, text)[half].sum() / np.maximum(w, text)[half].sum() for w in works]
        wins += max(near[:4]) > max(random.permutation(near[4:])[:6])
    assert wins / rounds > 0.1
    assert method.scores(frequencies, [0])[0] == pytest.approx(wins / rounds, abs=0.12)


def test_alone_as_in_a_batch(model, asked):
    batch = asked | {"part": asked["Letter"][:600]}
    together = pocherk.verify(model, batch, "Gossip", seed=5)
    for name, text in batch.items():
        assert pocherk.verify(model, {name: text}, "Gossip", seed=5)[0] == together[name]


def test_incomparable_texts_get_no_ratio(model, asked):
    odd = {"a": ENGLISH, "b": "Ах, батюшки мои, вот уж новость!"}
    result = pocherk.verify(model, odd, "Gossip")
    assert [it.reason for it in result] == ["other-language", "too-short"]
    assert {(it.likelihood_ratio, it.imposters_score, it.supports) for it in result} == {
        (None,) * 3
    }


def test_a_known_text_is_held_out(known):
    entries = [
        replace(it, author="Gossip") if it.name == "Laconic_River" else it for it in known.entries
    ]
    found = pocherk.verify(
        replace(known, entries=tuple(entries)), known["Laconic_River"], "Gossip"
    )[0]
    assert found.copy_of.held_out and found.likelihood_ratio < 1 and found.imposters_score < 0.7


def test_one_author_with_unnamed_impostors(texts, asked, unnamed):
    own = {name.split("_")[1]: text for name, text in texts.items() if "Gossip" in name}
    result = pocherk.verify(own, asked, "Мария", impostors=unnamed)
    assert [it.supports for it in result] == ["author", "others", None]
    assert (result[0].others, result[0].basis.same_works) == (12, 4)


def test_unfit_impostors_are_left_out_by_name(known, texts, asked, unnamed):
    own = known.by("Gossip")
    unfit = {"copy": texts["Gossip_River"], "Gossip_New": asked["Letter"], "english": ENGLISH}
    result = pocherk.verify(own, asked, "Gossip", impostors=unnamed | unfit)
    assert result.results == pocherk.verify(own, asked, "Gossip", impostors=unnamed).results
    assert all(name in " ".join(result.notes) for name in unfit)
    with pytest.raises(PocherkError, match="No impostor is left"):
        pocherk.verify(own, asked, "Gossip", impostors=unfit)


def test_named_impostors_are_like_known_authors(known, model, asked):
    others = known.select(name for name in known if "Gossip" not in name)
    apart = pocherk.verify(known.by("Gossip"), asked, "Gossip", impostors=others)
    together = pocherk.verify(model, asked, "Gossip")
    assert [it.score for it in apart] == pytest.approx([it.score for it in together], abs=0.01)


def test_one_known_text_is_enough_for_a_ratio(known, asked, unnamed):
    letter, garden, _ = pocherk.verify(known["Gossip_River"], asked, "Gossip", impostors=unnamed)
    assert (letter.supports, letter.basis.own_works) == ("author", 0)
    assert letter.imposters_score > 0.5 and garden.supports != "author"


def test_short_works_against_long_impostors(known, texts, asked):
    long = {
        author: "\n".join(texts[name] for name in known.by(author))
        for author in ("Laconic", "Dreamer", "Chronicler")
    }
    twice = {"long": asked["Letter"] * 3}
    found = pocherk.verify(known.by("Gossip"), twice, "Gossip", impostors=long)[0]
    assert found.supports == "author" and found.basis.words < 1000


def test_bad_arguments(known, asked):
    with pytest.raises(PocherkError, match="--impostors"):
        pocherk.verify(known.by("Gossip"), asked, "Gossip")
    with pytest.raises(ParameterError, match="Chronicler, Dreamer"):
        pocherk.verify(known, asked, "Gosip")
    with pytest.raises(ParameterError, match="author must be"):
        pocherk.verify(known, asked, None)


def test_command_gives_the_same_from_a_model_or_an_index(cli, examples, known, model, tmp_path):
    model.save(tmp_path / "model")
    pocherk.index(known, tmp_path / "index")
    runs = [
        json.loads(
            cli("verify", it, examples / "questioned", "--author", "Gossip", "--json").stdout
        )
        for it in (examples / "known", tmp_path / "model", tmp_path / "index")
    ]
    assert runs[0] == runs[2]
    for of_texts, of_model in zip(runs[0]["results"], runs[1]["results"], strict=True):
        assert of_model["likelihood_ratio"] == of_texts["likelihood_ratio"]
        assert of_model["imposters_score"] is None  # It compares whole works.
    assert runs[0] == pocherk.verify(model, examples / "questioned", "Gossip").to_dict()


def test_federalist(shared):
    folder = shared / "corpora/federalist"
    model = pocherk.Attributor(closed_set=True).fit(folder / "known")
    madison, hamilton = (
        pocherk.verify(model, folder / "disputed", it) for it in ("Madison", "Hamilton")
    )
    assert all(it.supports == "author" for it in madison)
    assert all(it.likelihood_ratio < 1 for it in hamilton)
    open_set = pocherk.verify(model, folder / "disputed", "Madison", closed_set=False)
    assert all(it.supports != "others" for it in open_set)
    opened, closed = (np.log([it.likelihood_ratio for it in each]) for each in (open_set, madison))
    assert opened.mean() < closed.mean()


def test_a_table_says_when_strangers_were_not_tried(cli, examples, tmp_path):
    given = "verify", examples / "known", examples / "questioned", "--author", "Gossip"
    assert "no one else" not in cli(*given).stdout
    run = cli(*given, "--closed-set", "--plot", tmp_path / "it.svg", "--plot-text", "Letter")
    assert "against 3 others and no one else" in run.stdout
    assert "Garden" not in (tmp_path / "it.svg").read_text("utf-8")


def test_a_model_answers_alike_whatever_it_was_asked_before(known, model, asked):
    for author, seed in (("Dreamer", 1), ("Gossip", 1), ("Gossip", 2)):
        again, anew = (pocherk.verify(it, asked, author, seed=seed) for it in (model, known))
        assert again.results == anew.results
