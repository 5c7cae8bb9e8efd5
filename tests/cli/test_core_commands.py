import json
import os
import shutil
import signal
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest

import pocherk
from pocherk.cli import distances as commands
from pocherk.core import memory
from pocherk.corpus import delta, delta_profiles, frequency_table


@pytest.fixture
def folder(examples):
    return examples / "known"


def process(*arguments, **environment):
    command = [sys.executable, "-m", "pocherk", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=os.environ | environment, **pipes)


def test_delta_writes_the_square_matrix(cli, folder, known, tmp_path):
    run = cli("delta", folder, "--mfw", 50, "--variant", "cosine", "-o", tmp_path / "d.csv")
    saved = pd.read_csv(tmp_path / "d.csv", index_col=0)
    pd.testing.assert_frame_equal(saved, delta(known, 50, "cosine"), check_names=False, rtol=1e-12)
    assert "Cosine Delta, 50 words" in run.stdout and len(run.stdout.splitlines()) == 19


def test_nearest_and_against(cli, examples, folder, known, tmp_path):
    questioned = examples / "questioned"
    cli("delta", questioned, "--against", folder, "--nearest", 1, "-o", tmp_path / "n.csv")
    saved, want = pd.read_csv(tmp_path / "n.csv"), delta_profiles(known, pocherk.load(questioned))
    assert list(saved) == ["text", "neighbour", "distance"]
    assert saved["neighbour"].tolist() == want.idxmin(axis=1).tolist()
    np.testing.assert_allclose(saved["distance"], want.min(axis=1))


def test_json_holds_the_numbers_and_settings(cli, folder, known):
    result = json.loads(cli("table", folder, "--mfw", 5, "--json").stdout)
    assert result["frequencies"] == frequency_table(known, 5).to_numpy().tolist()
    assert (result["settings"]["n_mfw"], result["settings"]["fold"]) == (5, True)


@pytest.mark.parametrize("name", ["t.txt", "t.csv", "t.tsv", "t.xlsx", "t.pocherk"])
def test_what_was_saved_stands_for_the_texts(cli, folder, known, tmp_path, name):
    cli("index" if "pocherk" in name else "table", folder, "--chars", 3, "-o", tmp_path / name)
    result = json.loads(cli("delta", tmp_path / name, "--mfw", 60, "--json").stdout)
    np.testing.assert_allclose(result["distances"], delta(pocherk.load(folder, chars=3), 60))
    assert result["texts"] == list(known)


@pytest.mark.parametrize("unit", [(), ("--chars", 2)])
def test_a_saved_word_list_gives_the_same_table(cli, folder, tmp_path, unit):
    first = cli("table", folder, *unit, "--mfw", 120, "--json", "--save-words", tmp_path / "w.txt")
    again = cli("table", folder, *unit, "--json", "--words", tmp_path / "w.txt")
    assert json.loads(again.stdout)["frequencies"] == json.loads(first.stdout)["frequencies"]


@pytest.mark.parametrize("name", ["d.txt", "d.csv", "d.xlsx"])
def test_distance_tables_read_back(known, tmp_path, name):
    result = pocherk.distances(known)
    result.save(tmp_path / name)
    np.testing.assert_allclose(pocherk.read_distances(tmp_path / name).values, result.values)


def test_a_table_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "t.CSV"
    path.write_text("Частоты;;\n\nтекст;и;на\nА_1;0,5;0,25\nБ_1;0,1;0\n;;\n", "cp1251")
    table = pocherk.read_table(path)
    assert (table.words, table.values.tolist()) == (("и", "на"), [[0.5, 0.25], [0.1, 0]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('"a" "b"\n"x" 1 2\n"y" 1\n"z" 1 2\n', "row 3"),
        ('"a" "b"\n"x" 1 NA\n"y" 1 2\n', "no number"),
        ('"a" "b"\n"x" 1 -2\n"y" 1 2\n', "relative frequencies"),
        ('"a" "b"\n"a" 0 2\n"b" 2 0\n', "holds distances"),
    ],
)
def test_bad_tables(cli, tmp_path, content, message):
    (tmp_path / "t.txt").write_text(content)
    run = cli("delta", tmp_path / "t.txt")
    assert run.exit_code == 1 and message in run.stderr


def test_names_stay_text(tmp_path):
    names = ["=1+1", "[red]x\x1b[2J", "<b>"]
    result = pocherk.distances(dict(zip(names, (["a"], ["a", "b"], ["b"]), strict=True)))
    result.save(tmp_path / "d.csv")
    result.save(tmp_path / "d.xlsx")
    assert (tmp_path / "d.csv").read_bytes().startswith(b"\xef\xbb\xbftext,'=1+1,")
    cell = openpyxl.load_workbook(tmp_path / "d.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert "[red]x\\x1b[2J" in repr(result) and "<b>" not in result._repr_html_()
    assert [entry.name for entry in pocherk.read_distances(tmp_path / "d.csv").rows] == names


@pytest.mark.parametrize("target", ["Gossip_River.txt", "new.txt", "missing/d.csv", "d.docx"])
def test_a_bad_output_path_changes_nothing(cli, folder, tmp_path, target):
    copy = shutil.copytree(folder, tmp_path / "texts")
    before = {path: path.read_bytes() for path in copy.iterdir()}
    run = cli("delta", copy, "-o", copy / target)
    assert run.exit_code == 1 and target in run.stderr
    assert {path: path.read_bytes() for path in copy.iterdir()} == before


def test_one_run_names_the_bad_files_of_both_sources(cli, tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).touch()
    run = cli("delta", tmp_path / "a.txt", "--against", tmp_path / "b.txt")
    assert "a.txt" in run.stderr and "b.txt" in run.stderr and "--skip-bad" not in run.stderr


def test_a_matrix_that_cannot_fit_is_refused_with_the_way_out(cli, folder, monkeypatch):
    monkeypatch.setattr(memory, "_ALWAYS_FITS", 0)
    monkeypatch.setattr(memory, "free_memory", lambda: 2000)
    run = cli("delta", folder, "--json", "--mfw", 3)
    assert run.exit_code == 1 and "--nearest" in run.stderr
    assert cli("delta", folder, "--json", "--mfw", 3, "--nearest", 1, "--jobs", 1).exit_code == 0


@pytest.mark.parametrize("command", ["delta", "cluster"])
def test_too_many_files_are_refused_before_any_is_read(cli, tmp_path, monkeypatch, command):
    monkeypatch.setattr(commands, "_FILES_THAT_ALWAYS_FIT", 0)
    monkeypatch.setattr(memory, "_ALWAYS_FITS", 0)
    monkeypatch.setattr(memory, "free_memory", lambda: 10)
    for name in "abc":
        (tmp_path / f"{name}.txt").touch()
    assert "--nearest" in cli(command, tmp_path, "--json").stderr


def test_help_loads_nothing_heavy():
    script = "import sys, pocherk.cli.app as app; app.build(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_a_closed_pipe_and_a_latin_console_are_no_trouble(folder):
    with process("words", folder, PYTHONIOENCODING="cp1252") as run:
        first = run.stdout.readline().decode().strip()
        run.stdout.close()
        assert (run.stderr.read(), first) == (b"", pocherk.load(folder)["Chronicler_Market"][0])


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_leaves_no_traceback(folder):
    # A suite run in the background ignores the signal, and its children would inherit that.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    run = process("words", folder)
    signal.signal(signal.SIGINT, inherited)
    with run:
        run.stdout.readline()  # It now waits for the pipe to drain.
        run.send_signal(signal.SIGINT)
        assert (run.communicate()[1], run.returncode) == (b"Interrupted.\n", 130)
