"""Indexes and models keep the version of the rules that they were made with."""

from pathlib import Path

import numpy as np
import pytest

import pocherk
from pocherk.corpus import delta_profiles

TESTS = Path(__file__).parents[1]
FRENCH = "le la de et un il ne pas que dans pour c'est l'homme qu'il d'abord n'est j'ai , ."


def french(author, seed):
    words = FRENCH.split()
    habits = np.random.default_rng(author).dirichlet([8] * len(words))
    return " ".join(np.random.default_rng(seed).choice(words, 1500, p=habits))


KNOWN = {
    f"{name}_{title}": french(at, [at, work])
    for at, name in enumerate(["Anon", "Bard", "Clerk"])
    for work, title in enumerate(["Nord", "Sud", "Est", "Ouest"])
}


@pytest.fixture
def letter(tmp_path):
    notice = "*** START OF THE PROJECT GUTENBERG EBOOK LETTRE ***"
    (file := tmp_path / "Lettre.txt").write_text(f"Not counted.\n{notice}\n{french(1, 99)}")
    return file


@pytest.fixture
def old_index(tmp_path):
    pocherk.index(pocherk.load(KNOWN, spelling=1), path := tmp_path / "old.pocherk")
    return path


@pytest.mark.parametrize("file", ["scale/version-1.pocherk", "attribution/model-1.pocherk"])
def test_a_file_that_does_not_say_has_the_first_rules(file):
    assert pocherk.load(TESTS / file).settings.spelling == 1


def test_files_beside_an_index_are_spelled_as_it_was(old_index, letter):
    assert "c'est" in pocherk.load([old_index, letter])["Lettre"]
    assert "c'est" not in pocherk.load(letter)["Lettre"]


def test_versions_are_not_compared_where_they_differ(old_index, letter):
    old, new = pocherk.load(old_index), pocherk.load(letter)
    for known in (old, pocherk.samples(old, 500)):
        with pytest.raises(pocherk.PocherkError, match="Index the texts again"):
            delta_profiles(known, new)


def test_versions_are_compared_where_they_agree(examples, known):
    questioned = pocherk.load(examples / "questioned")
    old = pocherk.load(examples / "known", spelling=1)
    assert delta_profiles(old, questioned).equals(delta_profiles(known, questioned))


def test_a_table_of_uncut_words_is_not_set_against_cut_ones(cli, old_index, letter, tmp_path):
    table = tmp_path / "table.csv"
    assert cli("table", old_index, "-o", table).exit_code == 0
    refusal = cli("delta", letter, "--against", table)
    assert refusal.exit_code and "cannot occur" in " ".join(refusal.output.split())


@pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")
def test_an_old_model_judges_files_and_loaded_texts_by_its_own_rules(letter, tmp_path):
    pocherk.Attributor().fit(pocherk.load(KNOWN, spelling=1)).save(tmp_path / "model.pocherk")
    model = pocherk.Attributor.load(tmp_path / "model.pocherk")
    expected = model.attribute(pocherk.load(letter, spelling=1)).to_dict()
    assert model.attribute(letter).to_dict() == expected
    assert model.attribute(pocherk.load(letter)).to_dict() == expected
    with pytest.raises(pocherk.PocherkError, match="spelling=1"):
        model.attribute(pocherk.load(letter, keep_text=False))
