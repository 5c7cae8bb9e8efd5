"""Files that once gave a wrong answer in silence."""

import json

import pytest
from formats.helpers import documents

import pocherk


def test_misread_files(shared):
    expected = json.loads((shared / "inputs/misread.json").read_text("utf-8"))
    for name, texts in expected.items():
        corpus = pocherk.load(shared / "inputs/misread" / name)
        assert [" ".join(text) for text in corpus.values()] == texts, name


def test_links_and_line_numbers_leave_no_trace(shared):
    folder = shared / "inputs/misleading"
    words = {word for text in pocherk.load(folder / "markdown/known").values() for word in text}
    assert words.isdisjoint({"https", "org", "html"})
    assert len(pocherk.segment(folder / "line-numbers.txt").segments) == 1


def test_quotation_marks_in_a_tsv_that_quotes_nothing():
    rows = documents("a.tsv", 'author\ttext\nA\t"Stop\nB\tno more"\nC\tthird\n')
    assert [row.text for row in rows] == ['"Stop', 'no more"', "third"]


@pytest.mark.parametrize(
    "rows",
    [
        "text,и,в,не,Remarks\nA_1,0.03,0.02,0.0,seen twice in all\n"
        "B_1,0.04,0.01,0.02,\nB_2,0.1,0,0.2,ok",
        "text;author;и;в;не\nA_1;A;0,03;0,02;0\nB_1;B;0,04;0,01;0,02",
    ],
)
def test_a_frequency_table_with_an_extra_column_is_not_texts(tmp_path, rows):
    (path := tmp_path / "table.csv").write_text(rows, "utf-8")
    with pytest.raises(pocherk.PocherkError, match="table of numbers"):
        pocherk.load(path)
    with pytest.raises(pocherk.PocherkError, match=r"under '(Remarks|author)'"):
        pocherk.read_table(path)


def test_texts_with_scores_are_texts(tmp_path):
    row = "it was a fine day,0.1,0.2,0.7\n"
    (path := tmp_path / "table.csv").write_text(
        "text,a,b,c,label\n" + row.replace("\n", ",x\n") * 3
    )
    assert len(pocherk.load(path)) == 3


@pytest.mark.parametrize("trimmed", [False, True])
def test_stylos_character_ngrams(tmp_path, trimmed):
    lines = ["# pairs", "т о", "о  ", "  н"]
    (path := tmp_path / "list.txt").write_text(
        "\n".join(map(str.rstrip if trimmed else str, lines)), "utf-8"
    )
    corpus = pocherk.load({"a": "то не то", "b": "кто на ком"}, chars=2)
    words = pocherk.read_words(path)
    for source in (corpus, pocherk.word_table(corpus).table):
        assert list(pocherk.word_table(source, words=words).table.words) == ["то", "о ", " н"]
