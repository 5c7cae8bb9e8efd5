import struct
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import pocherk
from pocherk import PocherkError
from pocherk.storage import container

VERSION_1 = Path(__file__).with_name("version-1.pocherk")
STORED = {"Первый_Кот": "Кошки ели, ещё ели.", "Второй_Лес": "Онъ былъ въ лѣсу, гдѣ снѣгъ."}


@pytest.mark.parametrize("options", [{}, {"lemmas": True}, {"chars": 3}, {"keep_text": False}])
def test_an_index_is_the_corpus(tmp_path, options):
    corpus = pocherk.load(STORED, **options)
    pocherk.index(corpus, tmp_path / "any.name")
    opened = pocherk.load(tmp_path / "any.name")
    assert (opened, opened.entries, opened.settings) == (corpus, corpus.entries, corpus.settings)


def test_version_1_opens_whole():
    corpus = pocherk.load(VERSION_1)
    assert list(corpus["Второй_Лес"]) == ["он", "был", "в", "лесу", "где", "снег"]
    assert {name: text.original for name, text in corpus.items()} == STORED
    assert corpus["Первый_Кот"].places.tolist() == [0, 6, 9, 11, 15, 18]
    assert [(e.author, e.old_spelling) for e in corpus.entries] == [
        ("Первый", False),
        ("Второй", True),
    ]


def test_other_units_come_from_an_index_but_not_other_spellings():
    assert pocherk.load(VERSION_1, chars=2) == pocherk.load(STORED, chars=2)
    for options in ({"fold": False}, {"like_stylo": "Other"}):
        with pytest.raises(PocherkError, match="index them again"):
            pocherk.load(VERSION_1, **options)


def test_metadata_renames_the_authors_of_an_index(tmp_path):
    (tmp_path / "m.csv").write_text("file,author\nПервый_Кот,A\nВторой_Лес,B\n", "utf-8")
    with pytest.warns(pocherk.PocherkWarning, match="another author"):
        assert pocherk.load(VERSION_1, metadata=tmp_path / "m.csv").authors == ["A", "B"]


def test_the_index_of_a_selection_holds_nothing_else(tmp_path):
    corpus = pocherk.load({"secret": "Confidential", **STORED}).select(reversed(STORED))
    pocherk.index(corpus, path := tmp_path / "part.pocherk")
    opened = pocherk.load(path, chars=2)
    assert opened == pocherk.load(STORED, chars=2) and pocherk.load(path) == corpus
    assert all("onfiden".encode(code) not in path.read_bytes() for code in ("utf-8", "utf-32-le"))


def test_nor_does_that_of_texts_picked_from_two_corpora(tmp_path):
    a, b = pocherk.load({"a": "Open", "secret": "Confidential"}), pocherk.load({"b": "Other"})
    pocherk.index({"a": a["a"], "b": b["b"]}, path := tmp_path / "picked.pocherk")
    assert pocherk.load(path)["b"].original == "Other"
    assert "onfiden".encode("utf-32-le") not in path.read_bytes()


def test_any_damage_is_an_error_that_names_the_file(tmp_path):
    whole, path = VERSION_1.read_bytes(), tmp_path / "hurt.pocherk"
    for at in [*range(40), *range(40, len(whole), 53)]:
        for data in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            path.write_bytes(data)
            with pytest.raises(PocherkError, match=r"hurt\.pocherk.*damaged"):
                pocherk.load(path)


def test_a_newer_index_asks_for_an_upgrade(tmp_path):
    whole = VERSION_1.read_bytes()
    (path := tmp_path / "new.pocherk").write_bytes(whole[:16] + struct.pack("<Q", 3) + whole[24:])
    with pytest.raises(PocherkError, match=r"format 3.*upgrade"):
        pocherk.load(path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and signals")
@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))", "cannot be written"),
        ("os.fsync = lambda _: os.kill(os.getpid(), 9)", ""),
    ],
)
def test_a_failed_write_leaves_the_previous_file(tmp_path, examples, trouble, message):
    (path := tmp_path / "kept.pocherk").write_bytes(VERSION_1.read_bytes())
    script = f"import os, resource; from pocherk.cli.app import main; {trouble}; main()"
    arguments = ["index", examples / "known/Gossip_River.txt", "-o", path]
    run = subprocess.run(
        [sys.executable, "-Bc", script, *arguments], capture_output=True, text=True
    )
    assert run.returncode and message in run.stderr and "Traceback" not in run.stderr
    assert path.read_bytes() == VERSION_1.read_bytes()


@pytest.fixture
def windows(monkeypatch):
    """As there, a file cannot be replaced while this process has it mapped."""
    if sys.platform != "linux":
        pytest.skip("lists the mapped files as Linux does")
    replace = Path.replace

    def unless_mapped(draft, target):
        if str(target) in {it.path for it in psutil.Process().memory_maps()}:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", unless_mapped)


def test_on_windows_an_open_index_is_saved_over_unless_it_is_mapped(tmp_path, windows, monkeypatch):
    pocherk.index(pocherk.load(STORED), path := tmp_path / "a.pocherk")
    opened = pocherk.load(path)
    pocherk.index(opened.by("Первый"), path)
    monkeypatch.setattr(container, "MEMORY_BYTES", 0)
    mapped = pocherk.load(path)
    with pytest.raises(PocherkError, match=r"loaded from it.*another name"):
        pocherk.index(opened, path)
    assert list(mapped) == list(pocherk.load(path)) == ["Первый_Кот"]
    assert list(tmp_path.iterdir()) == [path]
