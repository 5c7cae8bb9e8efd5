"""Word lists and tables as people save them, and as they are mixed with texts."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

import pocherk
from pocherk.corpus import delta_profiles, frequency_table


@pytest.fixture(scope="module")
def table(known):
    return frequency_table(known, 40)


@pytest.mark.parametrize(
    "content",
    [
        "# Союзы\r\nи\r\n\r\nв \r\nне",
        '"и"\n"в"\n"не"\n',
        "и, в; не",
        "и,в\nне,\n",
        "['и', 'в',\n 'не']",
        'c("и", "в", "не")',
        " | A Snowball list\nи   | and\nв   | in\nне  # not\n",
        "1\tи\t3,5%\n2\tв\t300\n3\tне\t20\n",
    ],
)
def test_word_lists(tmp_path, content):
    (tmp_path / "w.txt").write_bytes(content.encode("utf-16"))
    assert pocherk.read_words(tmp_path / "w.txt") == ["и", "в", "не"]


def test_a_word_list_in_a_workbook(tmp_path):
    pd.Series(["и", "'tis"]).to_excel(tmp_path / "w.xlsx", header=False, index=False)
    assert pocherk.read_words(tmp_path / "w.xlsx") == ["и", "'tis"]


@pytest.mark.parametrize(
    "ngrams", [[" ", "о", "#", ",", "а", "е", "|"], [" и", "и ", "#а", ", ", "по", "  ", "на"]]
)
def test_character_ngrams_keep_their_spaces_and_marks(tmp_path, ngrams):
    (tmp_path / "w.txt").write_text("\n".join(["# A comment", *ngrams]), "utf-8")
    assert pocherk.read_words(tmp_path / "w.txt") == ngrams


def test_typed_words_are_found_in_a_table(table):
    assert {"и", "ее", "не"} == set(table) - set(frequency_table(table, stopwords=["И", "Её не"]))
    assert list(frequency_table(table, words=["Ещё", "и"])) == ["еще", "и"]
    pairs = frequency_table({"a": ["и_не", "не_он"]})
    assert list(frequency_table(pairs, stopwords=["И"])) == ["не_он"]


def test_contractions_are_typed_with_an_apostrophe():
    corpus = pocherk.load({"a": "I don't"}, like_stylo="English.all")
    for source in (corpus, frequency_table(corpus)):
        assert list(frequency_table(source, stopwords=["don't"])) == ["i"]


@pytest.mark.parametrize("options", [{"pronouns": "de"}, {"stopwords": ["the"]}])
def test_leaving_out_nothing_is_reported(known, options):
    with pytest.warns(pocherk.PocherkWarning, match="None of the"):
        frequency_table(known, **options)


def test_pronouns_are_not_character_ngrams():
    with pytest.raises(pocherk.PocherkError, match="Pronouns"):
        frequency_table(pocherk.load({"a": "корона"}, chars=3), pronouns="ru")


def test_a_table_that_is_too_short_is_reported(table):
    with pytest.warns(pocherk.PocherkWarning, match="40 words to count, not 500"):
        frequency_table(table, 500)


def _on_second_sheet(table, path):
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Notes": ["From the novels"]}).to_excel(book, sheet_name="About")
        table.to_excel(book, sheet_name="Table", startrow=2, startcol=2)


@pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")
@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("t.csv", lambda t, path: t.to_csv(path, lineterminator="\r")),
        ("t.csv", lambda t, path: t.rename(index="{} ".format, columns="{} ".format).to_csv(path)),
        ("t.csv", lambda t, path: (100 * t).to_csv(path)),
        ("t.csv", lambda t, path: (100 * t.T).to_csv(path, sep=";", decimal=",")),
        ("t.xlsx", _on_second_sheet),
    ],
)
def test_frequency_tables(cli, table, tmp_path, name, write):
    write(table, tmp_path / name)
    read = json.loads(cli("table", tmp_path / name, "--json").stdout)
    assert (read["texts"], read["words"]) == (list(table.index), list(table))
    np.testing.assert_allclose(read["frequencies"], table)


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda t, path: t.to_csv(path, index=False), "numbers in its first column"),
        (
            lambda t, path: t.reset_index(names="text").to_csv(path),
            "'Chronicler_Market' under 'text'",
        ),
        (lambda t, path: t.map("{:.2%}".format).to_csv(path), "%' under 'и'"),
        (lambda t, path: (1000 * t).round().to_csv(path), "counts?"),
        (lambda t, path: t.T.assign(Total=t.sum()).T.to_csv(path), "totals?"),
    ],
)
def test_tables_that_would_be_misread(cli, table, tmp_path, write, message):
    write(table, tmp_path / "t.csv")
    run = cli("table", tmp_path / "t.csv")
    assert run.exit_code == 1 and message in run.stderr


def test_texts_with_numbers_beside_them_are_texts(cli, tmp_path):
    (tmp_path / "t.csv").write_text(
        "text,year,score\nкот спит,1850,0.5\nкот ест,1851,0.7\n", "utf-8"
    )
    assert json.loads(cli("table", tmp_path / "t.csv", "--json").stdout)["words"][0] == "кот"


def test_distances_sorted_by_a_column(known, tmp_path):
    want = pocherk.corpus.delta(known)
    want.sort_values("Gossip_River").to_csv(tmp_path / "d.csv")
    read = pocherk.read_distances(tmp_path / "d.csv")
    names = [entry.name for entry in read.rows]
    np.testing.assert_allclose(read.values, want.loc[names, names])
    want.rename(index={"Gossip_River": "River"}).to_csv(tmp_path / "d.csv")
    with pytest.raises(pocherk.PocherkError, match="'Gossip_River', 'River'"):
        pocherk.read_distances(tmp_path / "d.csv")


@pytest.mark.parametrize("name", ["t.csv", "t.txt"])
def test_texts_against_a_table_of_other_units(cli, examples, tmp_path, name):
    cli("table", examples / "known", "--chars", 3, "-o", tmp_path / name)
    command = "delta", examples / "questioned", "--json", "--against"
    assert "counts other units" in cli(*command, tmp_path / name).stderr
    got, want = (
        json.loads(cli(*command, known, "--chars", 3).stdout)["distances"]
        for known in (tmp_path / name, examples / "known")
    )
    np.testing.assert_allclose(got, want)


def test_texts_against_a_table_in_another_spelling(examples, known):
    stylo = frequency_table(pocherk.load(examples / "known", like_stylo="Other"))
    with pytest.raises(pocherk.PocherkError, match=r"ё.*--like-stylo"):
        delta_profiles(stylo, known)


def test_a_table_is_not_read_as_a_text(cli, known, tmp_path):
    pocherk.word_table(known).save(tmp_path / "t.txt")
    assert "table of numbers" in cli("check", tmp_path / "t.txt").stderr


def test_questioned_texts_are_checked_too(cli, examples):
    run = cli("delta", examples / "known/Gossip_River.txt", "--against", examples / "known")
    assert "Duplicates: " in run.stderr and "questioned/Gossip_River" in run.stderr


def test_a_figure_saved_among_the_texts_is_not_one_of_them(cli, examples, known, tmp_path):
    folder = shutil.copytree(examples / "known", tmp_path / "texts")
    assert cli("cluster", folder, "--plot", folder / "tree.pdf").exit_code == 0
    with pytest.warns(pocherk.PocherkWarning, match="figure that Pocherk drew"):
        assert list(pocherk.load(folder)) == list(known)


@pytest.mark.parametrize(
    "options",
    [
        ("-o", "d.docx"),
        ("--mfw", "2,500", "--method", "consensus"),
        ("--json", "--mfw", 10**20),
        ("--sample-size", 100, "--random-samples", 10**12),
    ],
)
def test_a_refused_run_writes_nothing(cli, examples, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    run = cli("cluster", examples / "known", "--plot", "p.svg", *options)
    assert run.stderr.splitlines()[-1].startswith("Error: ") and not list(tmp_path.iterdir())


def test_a_stop_list_among_the_texts_is_not_one_of_them(tmp_path):
    for name in ("A_b.txt", "stop_words_ru.txt"):
        (tmp_path / name).write_text("и", "utf-8")
    with pytest.warns(pocherk.PocherkWarning, match="stop_words_ru"):
        assert list(pocherk.load(tmp_path)) == ["A_b"]


def test_numpy_numbers_are_saved_among_the_settings(known, tmp_path):
    pocherk.word_table(known, skip=np.int64(3)).save(tmp_path / "t.xlsx")
    assert pd.read_excel(tmp_path / "t.xlsx", 1, index_col=0).loc["skip", "value"] == "3"


def test_a_sorted_frame_of_distances_gives_the_same_tree(known):
    frame = pocherk.corpus.delta(known)
    assert pocherk.cluster(frame.iloc[::-1]).newick == pocherk.cluster(frame).newick


@pytest.mark.parametrize("command", ["table", "zeta", "compare"])
def test_spaces_show_in_character_ngrams(cli, tmp_path, command):
    (tmp_path / "a.txt").write_text("ab ab ab")
    (tmp_path / "b.txt").write_text("cd cd cd")
    assert "·a" in cli(command, tmp_path / "a.txt", tmp_path / "b.txt", "--chars", 2).stdout
