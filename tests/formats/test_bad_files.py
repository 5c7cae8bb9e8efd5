import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from formats.helpers import PASSAGE, problem_of, text_of
from formats.makers import MAKERS, fb2, pdf, write_as, zipped

import pocherk
from pocherk.core.errors import FileError, UnreadableFilesError

WITH_AN_END = [".fb2", ".fb2.zip", ".epub", ".xml", ".html", ".docx", ".pdf", ".xlsx", ".jsonl"]
WITH_AN_END += [".odt", ".rtf", ".txt.gz"]


def content(extension, text=PASSAGE):
    made = MAKERS[extension](text.splitlines())
    return made.encode() if isinstance(made, str) else made


def locked_zip():
    data = bytearray(zipped({"a.fb2": fb2("<p>text</p>")}))
    data[data.rindex(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def locked_pdf():
    key = "00" * 32
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/O<{key}>/U<{key}>/P -4>>/Root"
    head, _, tail = pdf([["text"]]).rpartition(b"/Root")
    return head + lock.encode() + tail


@pytest.fixture
def causes(tmp_path):
    """Fill the folder with one good file and many bad ones, and give the cause of each."""
    bad = {
        "blank.txt": (b" \r\n", "empty"),
        "damaged.txt": (PASSAGE.encode().replace(b"\xd0", b"\xff", 1), "damaged"),
        "noise.txt": (random.Random(0).randbytes(2000), "binary"),
        "scan.pdf": (pdf([None]), "OCR"),
        "locked.pdf": (locked_pdf(), "encrypted"),
        "locked.fb2.zip": (locked_zip(), "encrypted"),
        "locked.docx": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504), "encrypted"),
    }
    for extension in (".txt", ".conllu", *WITH_AN_END[:7]):
        whole = content(extension)
        bad[f"nothing{extension}"] = b"", "empty"
        bad[f"wordless{extension}"] = content(extension, "1812, 1813!"), "no words"
        if extension in WITH_AN_END:
            bad[f"cut{extension}"] = whole[: len(whole) * 2 // 3], "cut short"
    for name, (data, _) in bad.items():
        (tmp_path / name).write_bytes(data)
    write_as(tmp_path / "good.txt", PASSAGE)
    return {name: cause for name, (_, cause) in bad.items()}


def test_one_run_names_every_bad_file_and_its_cause(tmp_path, causes):
    with pytest.raises(UnreadableFilesError) as caught:
        pocherk.load(tmp_path)
    problems = {Path(error.path).name: error.problem for error in caught.value.errors}
    assert problems.keys() == causes.keys()
    for name, cause in causes.items():
        assert cause in problems[name], name
        assert name in str(caught.value)


def test_the_command_line_names_them_without_a_traceback(tmp_path, causes):
    command = [sys.executable, "-m", "pocherk", "check", tmp_path]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    assert (run.returncode, run.stdout) == (1, "")
    assert [name for name in causes if name not in run.stderr] == []
    assert "Traceback" not in run.stderr


def test_skipped_files_are_named(tmp_path, causes):
    with pytest.warns(pocherk.PocherkWarning) as caught:
        corpus = pocherk.load(tmp_path, skip_bad=True)
    assert list(corpus) == ["good"]
    said = " ".join(str(warning.message) for warning in caught)
    assert [name for name in causes if name not in said] == []


@pytest.mark.parametrize("extension", WITH_AN_END)
def test_a_cut_anywhere_is_seen(extension):
    whole = content(extension)
    for size in range(100, len(whole) - 10, len(whole) // 60):
        assert "cut short" in problem_of(f"a{extension}", whole[:size]), size


@pytest.mark.parametrize("extension", [".fb2.zip", ".epub", ".docx", ".odt", ".txt.gz"])
def test_a_changed_byte_in_an_archive_never_changes_the_text(extension):
    whole = content(extension)
    expected = text_of(f"a{extension}", whole)
    for at in range(0, len(whole), len(whole) // 200 or 1):
        with suppress(FileError):
            changed = whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :]
            assert text_of(f"a{extension}", changed) == expected
