import csv
import json
import re
import shutil
from xml.etree import ElementTree

import pytest

import pocherk
from pocherk.corpus import FUNCTION_UD_POS


@pytest.fixture(scope="module")
def folders(tmp_path_factory, examples):
    """Two folders whose files have the same names."""
    root = tmp_path_factory.mktemp("sides")
    for author in ("Gossip", "Laconic"):
        (root / author).mkdir()
        for file in examples.glob(f"known/{author}_*"):
            shutil.copy(file, root / author / file.name.partition("_")[2])
    return root / "Gossip", root / "Laconic"


@pytest.mark.parametrize(("command", "key"), [("zeta", "words"), ("compare", "pairs")])
def test_folders_indexes_authors_and_columns_agree(cli, examples, folders, tmp_path, command, key):
    known, index, table = examples / "known", tmp_path / "Laconic.pocherk", tmp_path / "m.csv"
    cli("index", folders[1], "-o", index)
    rows = [f"{file.name},Anon,{file.stem.split('_')[0]}" for file in known.iterdir()]
    table.write_text("\n".join(["file,author,voice", *rows]))
    ways = [
        folders,
        (folders[0], index),
        ("gossip", "Laconic", "--corpus", known),
        ("Gossip", folders[1], "--corpus", known),
        ("Gossip", "Laconic", "--corpus", known, "--metadata", table, "--by", "voice"),
    ]
    results = [json.loads(cli(command, *way, "--json").stdout) for way in ways]
    for result in results:
        assert [side["name"] for side in result["sides"]] == ["Gossip", "Laconic"]
        for row in result[key]:
            row.pop("one_work", None)
        assert result[key] == results[0][key]


def test_a_list_of_file_names_is_not_taken_for_words(folders):
    a, b = (sorted(map(str, folder.iterdir())) for folder in folders)
    assert pocherk.compare(a, b).pairs[0].words == pocherk.compare(*folders).pairs[0].words


def test_the_screen_has_both_ends_and_the_file_every_word(cli, folders, tmp_path):
    screen = cli("zeta", *folders, "--top", 3, "-o", tmp_path / "z.csv").stdout
    rows = list(csv.DictReader((tmp_path / "z.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == len({word for text in pocherk.load(folders).values() for word in text})
    for row in (*rows[:3], *rows[-3:]):
        assert f"\n{row['word']} " in screen


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("zeta known/Gossip_River.txt known", "same text is on more than one side"),
        ("compare Gossip Gossip --corpus known", "same text is on more than one side"),
        ("zeta Gossip Laconic --corpus known --questioned known", "same text"),
        ("zeta Gossip Laconic", "--corpus FOLDER"),
        ("zeta known Gossip Laconic", "two sides, not 3"),
        ("zeta Gossip Nobody --corpus known", "the corpus has Chronicler, Dreamer"),
        ("zeta Gossip Laconic --corpus known --by year", "no column 'year'"),
        ("zeta known questioned --variant cosine", "craig, log, eder"),
        ("zeta known questioned --skip 99999", "No word is left"),
        ("compare known/Gossip_River.txt", "nothing to compare"),
        ("compare", "Give the sides"),
    ],
)
def test_refusals(cli, examples, monkeypatch, arguments, message):
    monkeypatch.chdir(examples)
    result = cli(*arguments.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_russian_leaves_no_english_but_names(known, examples):
    asked = {"segment_size": 300, "questioned": examples / "questioned"}
    names = {*known, *known.authors, "Garden", "Journey", "Letter", "Minutes"}
    for result in (
        pocherk.contrast("Gossip", "Laconic", corpus=known, **asked),
        pocherk.compare("Gossip", "Laconic", corpus=known),
        pocherk.compare(known),
    ):
        latin = set(re.findall(r"[A-Za-z_]+", result.to_text("ru"))) - names
        assert latin <= {"p", "pocherk", "attribute", *FUNCTION_UD_POS}


def test_an_overlap_between_the_sides_is_warned_of(known):
    text = list(known["Gossip_River"])
    with pytest.warns(pocherk.PocherkWarning, match="Overlapping"):
        pocherk.compare(text, text[100:])


def test_the_bad_files_of_both_sides_are_named_at_once(cli, tmp_path):
    for name in ("a.docx", "b.docx"):
        (tmp_path / name).write_bytes(b"PK\3\4 cut short")
    stderr = cli("zeta", tmp_path / "a.docx", tmp_path / "b.docx").stderr
    assert "a.docx" in stderr and "b.docx" in stderr


@pytest.mark.parametrize(
    ("run", "options", "expected"),
    [
        (pocherk.contrast, {}, "chosen without its work"),
        (pocherk.contrast, {"kind": "words", "language": "ru"}, "Дзета Крейга"),
        (pocherk.compare, {}, "Mendenhall curves: distance"),
    ],
)
def test_figures_keep_names_as_text(known, tmp_path, run, options, expected):
    result = run("Gossip", "Dreamer", corpus=known, labels=["$a$ {0}", "_<b>"])
    result.save(tmp_path / "figure.svg", **options)
    text = " ".join(
        " ".join(ElementTree.parse(tmp_path / "figure.svg").getroot().itertext()).split()
    )
    assert expected in text and "$a$ {0}" in text and "_<b>" in text


def test_the_figure_of_many_sides_holds_their_numbers(known, tmp_path):
    result = pocherk.compare(known)
    result.save(tmp_path / "figure.svg", kind="chi-square")
    assert f"{result.pairs[0].chi_square_equal:,.0f}" in (tmp_path / "figure.svg").read_text(
        "utf-8"
    )
