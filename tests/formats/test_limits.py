import pytest
from formats.helpers import problem_of, text_of
from formats.makers import MAKERS, epub_members, fb2, html, pdf, tei, zipped

from pocherk.core.errors import FileError
from pocherk.reading import files
from pocherk.reading.formats import pdf as pdf_reader


def test_file_size(tmp_path):
    path = tmp_path / "huge.txt"
    with path.open("wb") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    with pytest.raises(FileError, match="1,001 MB, over the limit of 1,000 MB"):
        files.read_bytes(path)
    path.unlink()


@pytest.mark.parametrize("extension", [".fb2.zip", ".epub", ".docx", ".odt", ".txt.gz"])
def test_unpacked_size(monkeypatch, extension):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1_000_000)
    assert text_of(f"a{extension}", MAKERS[extension](["word"])) == "word"
    assert "unpacks to" in problem_of(f"a{extension}", MAKERS[extension](["word " * 6_000] * 40))


def test_chapters_count_together_and_pictures_not_at_all(monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 10_000)
    assert text_of("a.epub", zipped(epub_members(["word"]) | {"a.png": bytes(10**6)})) == "word"
    assert "unpacks to" in problem_of("a.epub", zipped(epub_members(["word " * 500] * 5)))


def test_an_archive_that_understates_its_size():
    data = bytearray(zipped({"a.fb2": fb2("<p>word</p>" * 10_000)}))
    size_at = data.rindex(b"PK\x01\x02") + 24
    data[size_at : size_at + 4] = (500).to_bytes(4, "little")
    assert "damaged" in problem_of("a.fb2.zip", bytes(data))


def test_unpacked_size_of_a_workbook(monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 30_000)
    assert "unpacks to" in problem_of("a.xlsx", MAKERS[".xlsx"](["word " * 6_000]))


def test_html_is_nested_no_deeper_than_a_browser_would():
    assert text_of("a.html", html("<div>" * 5_000 + "word")) == "word"


@pytest.mark.parametrize(("name", "wrap"), [("a.xml", tei), ("a.fb2", fb2)])
def test_nesting(name, wrap):
    def nested(depth):
        return wrap("<div>" * depth + "word" + "</div>" * depth)

    assert text_of(name, nested(files.MAX_NESTING - 10)) == "word"
    for depth in (files.MAX_NESTING, 100_000):
        assert "limit of 2,000 levels" in problem_of(name, nested(depth))


def test_pdf_pages(monkeypatch):
    monkeypatch.setattr(pdf_reader, "MAX_PDF_PAGES", 2)
    assert "3 pages, over the limit of 2" in problem_of("a.pdf", pdf([["a"], ["b"], ["c"]]))
