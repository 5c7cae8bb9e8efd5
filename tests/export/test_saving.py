import errno
import json
import os
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from importlib import import_module
from pkgutil import walk_packages

import pytest
from lxml import etree

import pocherk
from pocherk import analyses
from pocherk.core.result import Result, Table
from pocherk.present.export import OWN_FORMATS

NOT_UTF8 = b"\xd2\xee".decode(errors="surrogateescape")
WRITTEN_OUT = "\\udcd2\\udcee"


@dataclass(frozen=True, eq=False, repr=False)
class Named(Result):
    name: str

    def to_dict(self):
        return {self.name: [(self.name, 1)], "settings": {"a": self.name, "b": [self.name]}}

    def tables(self):
        return [Table(self.name, (self.name,), [(self.name,)])]


def test_a_name_that_is_not_utf8_is_written_out(tmp_path):
    for extension in ("json", "csv", "xlsx"):
        Named(NOT_UTF8).save(tmp_path / f"out.{extension}")
    assert json.loads((tmp_path / "out.json").read_bytes())[WRITTEN_OUT] == [[WRITTEN_OUT, 1]]
    assert (tmp_path / "out.csv").read_text("utf-8-sig").split() == [WRITTEN_OUT] * 2
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        sheet = etree.fromstring(book.read("xl/worksheets/sheet1.xml"))
    assert [cell.text for cell in sheet.iter("{*}t")] == [WRITTEN_OUT] * 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_commands_save_files_whose_names_are_not_utf8(cli, examples, tmp_path):
    (folder := tmp_path / NOT_UTF8).mkdir()
    for file in [*(examples / "known").glob("Gossip*"), *(examples / "known").glob("Laconic*")]:
        (folder / f"{file.stem}{NOT_UTF8}.txt").write_bytes(file.read_bytes())
    (folder / f"{NOT_UTF8}.jpg").write_bytes(b"\xff\xd8")
    outputs = [("report", "-o", "r.xlsx"), ("check", "-o", "c.json"), ("check", "-o", "c.csv")]
    for command, option, name in [*outputs, ("cluster", "--plot", "t.svg")]:
        assert cli(command, folder, option, tmp_path / name).exit_code == 0
        assert (tmp_path / name).stat().st_size
    assert "Gossip" in "".join(etree.parse(tmp_path / "t.svg").getroot().itertext())


def test_a_workbook_that_cannot_be_packed_leaves_the_old_file(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(zipfile.ZipFile, "write", full)
    (file := tmp_path / "out.xlsx").write_text("old")
    with pytest.raises(pocherk.PocherkError, match=r"out\.xlsx: cannot be written: .*No space"):
        Named("a").save(file)
    assert [it.read_text() for it in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_gives_no_traceback(examples, tmp_path):
    program = (
        "import resource, sys, pocherk\n"
        "result = pocherk.distances(pocherk.load(sys.argv[1]))\n"
        "for size in (100, 3000):\n"
        "    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))\n"
        "    try: result.save(sys.argv[2])\n"
        "    except pocherk.PocherkError as error: print(error)\n"
    )
    # Without -B, the limit would cut short the bytecode that Python caches.
    command = [sys.executable, "-B", "-c", program, examples / "known", tmp_path / "out.xlsx"]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert run.stdout.count("out.xlsx: cannot be written") == 2
    assert "Traceback" not in run.stderr
    assert not list(tmp_path.iterdir())


def test_the_results_own_formats_are_known_before_any_work():
    modules = walk_packages(analyses.__path__, "pocherk.analyses.")
    members = [it for module in modules for it in vars(import_module(module.name)).values()]
    kinds = [it for it in members if isinstance(it, type) and Result in it.__mro__]
    assert {extension for it in kinds for extension in it.formats} == set(OWN_FORMATS)
