import json
import shutil

import pytest


def test_json_has_the_promised_shape(cli, examples):
    run = cli("attribute", examples / "known", examples / "questioned", "--json")
    results = {it["text"]: it for it in json.loads(run.stdout)["results"]}
    assert (results["Letter"]["verdict"], results["Letter"]["author"]) == ("attributed", "Gossip")
    assert (results["Minutes"]["verdict"], results["Minutes"]["author"]) == ("undecided", None)
    assert sum(it["probability"] for it in results["Minutes"]["candidates"]) == pytest.approx(1)
    assert results["Letter"]["evidence"]["favouring"][0]["weight"] > 0


def test_one_text_is_shown_with_its_evidence(cli, examples):
    run = cli("attribute", examples / "known", examples / "questioned" / "Letter.txt")
    for part in ("is attributed to Gossip", "For Gossip (rates per 1,000 words)", "Delta agrees"):
        assert part in run.stdout


def test_a_model_or_an_index_stands_for_the_folder(cli, examples, tmp_path):
    model, index = tmp_path / "model.pocherk", tmp_path / "index.pocherk"
    assert cli("attribute", examples / "known", "--no-fold", "--save-model", model).exit_code == 0
    assert cli("index", examples / "known", "--no-fold", "-o", index).exit_code == 0
    expected = cli("attribute", examples / "known", examples / "questioned", "--no-fold", "--json")
    assert expected.exit_code == 0
    for known in model, index:
        assert cli("attribute", known, examples / "questioned", "--json").stdout == expected.stdout


def test_options_reach_the_model(cli, examples):
    options = "--method", "Delta", "--mfw", "60", "--false-accept", "0.2", "--closed-set", "--json"
    run = cli("attribute", examples / "known", examples / "questioned", *options)
    expected = {"method": "delta", "n_mfw": 60, "false_accept": 0.2, "closed_set": True}
    assert expected.items() <= json.loads(run.stdout)["settings"].items()


def test_the_table_has_a_row_for_each_text(cli, examples, tmp_path):
    cli("attribute", examples / "known", examples / "questioned", "-o", tmp_path / "out.csv")
    lines = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert lines[0].startswith("text,words,verdict,author")
    assert [line.split(",")[0] for line in lines[1:]] == ["Garden", "Journey", "Letter", "Minutes"]


def test_bad_files_on_both_sides_are_named_at_once(cli, tmp_path):
    for folder, name in ("known", "Ann_Empty.txt"), ("asked", "Blank.txt"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).touch()
    run = cli("attribute", tmp_path / "known", tmp_path / "asked")
    assert run.exit_code == 1
    assert "Ann_Empty.txt" in run.stderr
    assert "Blank.txt" in run.stderr


def test_questioned_texts_are_required(cli, examples):
    run = cli("attribute", examples / "known")
    assert run.exit_code == 1
    assert "QUESTIONED" in run.stderr


@pytest.mark.parametrize(
    ("inner", "given"),
    [
        ("disputed/Letter.txt", "disputed"),
        ("Anon/Letter.txt", "Anon"),
        ("Letter.txt", "Letter.txt"),
    ],
)
def test_questioned_texts_inside_the_known_folder_are_not_known(
    cli, examples, tmp_path, inner, given
):
    corpus = shutil.copytree(examples / "known", tmp_path / "corpus")
    (corpus / inner).parent.mkdir(exist_ok=True)
    letter = shutil.copy(examples / "questioned" / "Letter.txt", corpus / inner)
    run = cli("attribute", corpus, corpus / given, "--json")
    assert run.stdout == cli("attribute", examples / "known", letter, "--json").stdout
    assert "Not taken as known" in run.stderr


def test_a_signed_file_inside_the_known_folder_is_held_out(cli, examples):
    run = cli("attribute", examples / "known", examples / "known" / "Gossip_River.txt", "--json")
    assert json.loads(run.stdout)["results"][0]["copy_of"]["held_out"]


def test_a_model_keeps_its_options_and_its_spelling(cli, examples, tmp_path):
    model, letter = tmp_path / "model.pocherk", examples / "questioned" / "Letter.txt"
    cli("attribute", examples / "known", "--method", "delta", "--closed-set", "--save-model", model)
    expected = {"method": "delta", "closed_set": True, "works": 16}
    run = cli("attribute", model, letter, "--json")
    assert expected.items() <= json.loads(run.stdout)["settings"].items()
    (table := tmp_path / "works.csv").write_text("file,work\nGossip_River,A\nGossip_Market,A\n")
    for options in ["--no-fold"], ["--metadata", table]:
        run = cli("attribute", model, letter, *options)
        assert run.exit_code == 1 and "an index" in run.stderr
