"""What the commands share with each other, and with their Python forms."""

import json
import pickle
import re
import shutil
import warnings

import pytest

import pocherk
from pocherk.cli import running
from pocherk.corpus import frequency_table, kilgarriff_chi2


@pytest.fixture
def folder(examples, tmp_path):
    return shutil.copytree(examples / "known", tmp_path / "known")


@pytest.mark.parametrize(
    "line",
    [
        "attribute {known} {letter}",
        "verify {known} {letter} --author Gossip",
        "evaluate {known}",
        "segment {known} {letter}",
        "rolling {known} {letter} --window 300 --step 100",
        "check {known}",
        "cluster {known}",
        "delta {known}",
        "table {known}",
        "zeta Gossip Laconic --corpus {known}",
        "compare Gossip Laconic --corpus {known}",
        "report {known}",
    ],
    ids=lambda line: line.split()[0],
)
def test_language_words_the_screen_and_leaves_the_data_alone(cli, examples, folder, line):
    (folder / "readme.txt").write_text("About these texts.")
    paths = {"known": folder, "letter": examples / "questioned/Letter.txt"}
    arguments = [word.format(**paths) for word in line.split()]
    english, russian = (
        cli(*arguments, "-o", folder.parent / f"{it}.json", "--language", it) for it in ("en", "RU")
    )
    assert (english.exit_code, russian.exit_code) == (0, 0)
    assert russian.stdout != english.stdout
    assert "Wrote " in english.stderr and "Записан файл " in russian.stderr
    assert all(
        re.match("Внимание: [А-Я]|Записан|4 автора, по ", it) for it in russian.stderr.splitlines()
    )
    data = [json.loads((folder.parent / f"{it}.json").read_bytes()) for it in ("en", "RU")]
    assert data[0] | {"language": None} == data[1] | {"language": None}


def test_language_reaches_the_figure_and_must_have_a_catalogue(cli, folder, tmp_path):
    cli("cluster", folder, "--plot", tmp_path / "tree.svg", "--language", "ru")
    assert "слов" in (tmp_path / "tree.svg").read_text("utf-8")
    run = cli("words", folder, "--language", "xx")
    assert run.exit_code == 1 and "en, ru" in run.stderr


def test_a_note_is_an_english_string_that_keeps_its_message(folder):
    (folder / "readme.txt").write_text("About these texts.")
    with pytest.warns(pocherk.PocherkWarning, match="^Skipped") as caught:
        (note,) = pocherk.load(folder).notes
    assert json.loads(json.dumps(note)) == str(caught[0].message)
    assert pickle.loads(pickle.dumps(note)).note == caught[0].message.note != note


@pytest.mark.parametrize(
    "ask",
    [
        lambda known, asked: pocherk.report(known, asked).attribution.settings["candidates"] == 4,
        lambda known, asked: pocherk.verify(known, asked, "Gossip")[0].copy_of is None,
        lambda known, asked: pocherk.segment(known, asked).settings["candidates"] == 4,
    ],
    ids=["report", "verify", "segment"],
)
def test_python_keeps_a_questioned_folder_out_of_the_known(examples, folder, ask):
    (folder / "disputed").mkdir()
    shutil.copy(examples / "questioned/Letter.txt", folder / "disputed")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert ask(str(folder), folder / "disputed")
    assert any(str(it.message).startswith("Not taken as known") for it in caught)


def test_all_words_are_asked_for_in_one_way(known):
    every = frequency_table(known, None)
    assert frequency_table(known, "all").equals(every)
    assert kilgarriff_chi2(list("aab"), list("bc"), "all") == kilgarriff_chi2(
        list("aab"), list("bc")
    )
    assert (
        pocherk.cluster(known, n_mfw="all").to_dict()
        == pocherk.cluster(known, n_mfw=None).to_dict()
    )
    assert len(pocherk.FrequencyVectorizer("all").fit(known).words_) == every.shape[1]
    assert pocherk.Attributor("delta", n_mfw="all").fit(known).settings["n_mfw"] == every.shape[1]


def test_verify_checks_closed_set(known):
    with pytest.raises(pocherk.PocherkError, match="closed_set must be True or False"):
        pocherk.verify(known, known["Chronicler_River"], "Gossip", closed_set="no")


@pytest.mark.parametrize("command", ["zeta", "compare"])
@pytest.mark.parametrize("strays", [[], ["Lost.txt"]])
def test_one_sides_rows_are_not_unmatched_for_the_other(cli, folder, tmp_path, command, strays):
    names = list(strays)
    for author in ("Gossip", "Laconic"):
        (tmp_path / author).mkdir()
        for file in folder.glob(f"{author}*"):
            names.append(file.rename(tmp_path / author / file.name).name)
    table = tmp_path / "authors.csv"
    table.write_text("file,author\n" + "".join(f"{name},{name[:4]}\n" for name in names))
    run = cli(command, tmp_path / "Gossip", tmp_path / "Laconic", "--metadata", table)
    assert run.exit_code == 0
    assert re.findall("with no file: (.*)\\.", run.stderr) == strays


def test_a_text_that_a_folder_links_to_is_not_written_over(cli, folder, tmp_path):
    text = (link := folder / "Chronicler_River.txt").rename(tmp_path / "river.txt")
    link.symlink_to(text)
    before = text.read_bytes()
    run = cli("table", folder, "-o", text)
    assert run.exit_code == 1 and "inputs" in run.stderr and text.read_bytes() == before


@pytest.mark.parametrize(
    ("typed", "read"),
    [("A_[1].txt", ["A_[1]"]), ("A_?.txt", ["A_1"]), ("A_[*", ["A_[1]"]), ("*", ["A_1", "A_[1]"])],
)
def test_on_windows_brackets_are_part_of_a_name(cli, tmp_path, monkeypatch, typed, read):
    monkeypatch.setattr(running, "_ON_WINDOWS", True)
    for name in ("A_1", "A_[1]"):
        (tmp_path / f"{name}.txt").write_text("The cat sat.")
    assert cli("index", tmp_path / typed, "-o", tmp_path / "a.pocherk").exit_code == 0
    assert list(pocherk.load(tmp_path / "a.pocherk")) == read


def test_a_list_of_sizes_may_hold_all(cli, known, examples):
    run = cli("evaluate", examples / "known", "--mfw", "100,ALL", "--json")
    assert json.loads(run.stdout) == pocherk.evaluate(known, n_mfw=[100, "all"]).to_dict()


@pytest.mark.parametrize(
    ("line", "objection"),
    [
        ("delta", "Missing argument 'TEXTS...'"),
        ("verify a b", "Missing option '--author'"),
        ("delta a --nearest 0", "'--nearest': 0 is not in the range"),
        ("delta a --culling half", "'--culling': 'half' is not a valid"),
        ("app --port 70000", "'--port': 70000 is not in the range"),
    ],
)
def test_a_wrong_command_line_is_refused_with_its_usage(cli, line, objection):
    run = cli(*line.split())
    assert run.exit_code == 2 and "Usage: pocherk" in run.stderr and objection in run.stderr


def test_a_pair_of_flags_that_is_not_given_leaves_a_models_own_choice(
    cli, known, examples, tmp_path
):
    pocherk.Attributor(closed_set=True).fit(known).save(model := tmp_path / "model.pocherk")
    runs = (
        cli("attribute", model, examples / "questioned/Letter.txt", "--json", *flags)
        for flags in ([], ["--open-set"], ["--closed-set"])
    )
    assert [json.loads(it.stdout)["settings"]["closed_set"] for it in runs] == [True, False, True]


@pytest.mark.parametrize("command", ["attribute", "verify", "segment", "evaluate", "report"])
def test_help_offers_a_saved_model_only_where_one_will_do(cli, command):
    takes_one = command not in ("evaluate", "report")
    assert ("saved" in cli(command, "--help").stdout) == takes_one
    assert takes_one or "model file" not in getattr(pocherk, command).__doc__
