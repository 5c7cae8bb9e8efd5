import bz2
import gzip
import lzma

import pytest
from formats.helpers import PASSAGE, documents, problem_of, text_of
from formats.makers import fb2, zipped

import pocherk
from pocherk.core.errors import UnreadableFilesError
from pocherk.reading import files

TEXTS = {
    "Gogol/Nos.txt": "a nose",
    "Gogol/Viy.fb2": fb2("<p>a gnome</p>"),
    "Чехов/Степь.txt": PASSAGE.encode("cp1251"),
}


def summary(corpus):
    return [(entry.name, entry.author, list(corpus[entry.name])) for entry in corpus.entries]


@pytest.mark.parametrize(("extension", "module"), [("gz", gzip), ("BZ2", bz2), ("xz", lzma)])
def test_a_compressed_file_is_read_as_what_it_holds(extension, module):
    assert text_of(f"a.fb2.{extension}", module.compress(fb2("<p>text</p>").encode())) == "text"
    assert text_of(f"a.{extension}", module.compress(b"text")) == "text"
    (row,) = documents(f"a.csv.{extension}", module.compress(b"author,text\nA,one"))
    assert (row.name, row.text) == ("a:1", "one")
    assert "empty" in problem_of(f"a.txt.{extension}", module.compress(b""))
    assert "Unpack it" in problem_of(f"a.tar.{extension}", module.compress(b"text"))


@pytest.mark.parametrize("top", ["", "corpus/"])
def test_an_archive_is_read_as_its_folder(tmp_path, top):
    for name, content in TEXTS.items():
        (file := tmp_path / "folder" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    members = {top + name: content for name, content in TEXTS.items()}
    members |= {"__MACOSX/._Nos.txt": "x", f"{top}cover.jpg": "x"}
    (tmp_path / "all.zip").write_bytes(zipped(members))
    with pytest.warns(pocherk.PocherkWarning, match="cover.jpg"):
        corpus = pocherk.load(tmp_path / "all.zip")
    assert summary(corpus) == summary(pocherk.load(tmp_path / "folder"))
    assert corpus.authors == ["Gogol", "Чехов"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Чехов_Степь", "cp866"), ("Чехов_Степь", "utf-8"), ("Mérimée_Carmen", "cp437")],
)
def test_names_as_windows_and_macos_write_them(tmp_path, name, encoding):
    written = name.encode(encoding)
    data = zipped({"x" * len(written) + ".txt": "text"}).replace(b"x" * len(written), written)
    (tmp_path / "a.zip").write_bytes(data)
    assert list(pocherk.load(tmp_path / "a.zip")) == [name]


def test_archives_in_a_folder(tmp_path):
    (tmp_path / "Gogol.zip").write_bytes(zipped({"Nos.txt": "one", "Viy.txt": "two"}))
    (tmp_path / "Leskov.zip").write_bytes(zipped({"Levsha.txt": "one", "Zver.txt": "two"}))
    assert pocherk.load(tmp_path).authors == ["Gogol", "Leskov"]
    (tmp_path / "Bunin_Ida.txt").write_text("three")
    (tmp_path / "Kuprin_Yama.txt.zip").write_bytes(zipped({"17.txt": "four"}))
    with pytest.warns(pocherk.PocherkWarning, match="archive among texts"):
        assert list(pocherk.load(tmp_path)) == ["Bunin_Ida", "Kuprin_Yama"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped(TEXTS)[:-40], "a.zip: is cut short"),
        (zipped({"a.jpg": "x"}), "a.zip: holds no texts"),
        (zipped({"a.txt": "word", "b.txt": ""}), "b.txt: is empty"),
        (zipped({"a.txt": "word " * 150, "b.txt": "word " * 150}), "a.zip: unpacks to"),
    ],
    ids=range(4),
)
def test_bad_archives(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1_000)
    (tmp_path / "a.zip").write_bytes(content)
    with pytest.raises(UnreadableFilesError, match=cause):
        pocherk.load(tmp_path / "a.zip")
