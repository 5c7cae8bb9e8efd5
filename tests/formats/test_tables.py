import json

import openpyxl
import pandas as pd
import pytest
from formats.helpers import PASSAGE, documents, problem_of
from formats.makers import saved, separated, workbook
from hypothesis import given
from hypothesis import strategies as st

from pocherk.core.errors import ParameterError
from pocherk.reading.formats.tables import documents_from_frame

HEADER = ["Имя", "Автор", "Текст", "year"]
ROWS = [["007", "NA", PASSAGE, "1831"], ["b", "Гоголь", 'Он сказал: "да"; и, вздохнув, ушёл', ""]]
EXPECTED = [
    ("007", PASSAGE, {"author": "NA", "year": "1831"}),
    ("b", ROWS[1][2], {"author": "Гоголь"}),
]
TABLES = {
    "commas.csv": separated([HEADER, *ROWS]),
    "excel.csv": separated([HEADER, *ROWS], ";").encode("cp1251"),
    "declared.csv": "\ufeffsep=;\r\n" + separated([HEADER, *ROWS], ";"),
    "unicode.tsv": separated([HEADER, *ROWS], "\t").encode("utf-16"),
    "titled.csv": separated([["Тексты", "", "", ""], [], HEADER, ROWS[0], [""] * 4, ROWS[1]]),
    "joined.csv": separated([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "titled.xlsx": workbook([["Тексты"], [], HEADER, [*ROWS[0][:3], 1831.0], ROWS[1]]),
    "second sheet.xlsx": workbook([["Exported in May"]], [], [HEADER, *ROWS]),
    "lines.jsonl": "\r\n\r\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS),
}


def summary(found):
    return [(document.name, document.text, document.metadata) for document in found]


@pytest.mark.parametrize("name", TABLES)
def test_tables_as_people_save_them(name):
    assert summary(documents(name, TABLES[name])) == EXPECTED


def test_frame():
    frame = pd.DataFrame(ROWS, columns=HEADER).assign(year=[1831, None])
    assert summary(documents_from_frame(frame)) == EXPECTED
    assert summary(documents_from_frame(frame.set_index("Имя"))) == EXPECTED
    with pytest.raises(ParameterError, match="list, not a string, in row 0"):
        documents_from_frame(pd.DataFrame({"text": [["a", "b"]]}))


@given(
    st.lists(st.text('ab ,;|\t"\n', max_size=20).map("я{}".format), min_size=1, max_size=8),
    st.sampled_from(",;\t"),
    st.booleans(),
    st.sampled_from([1, 60]),
)
def test_any_text_survives_any_separator(texts, separator, alone, lines):
    texts = ["\n".join([text] * lines) for text in texts]
    rows = [[text] if alone else ["x", text] for text in ["text", *texts]]
    assert [found.text for found in documents("a.csv", separated(rows, separator))] == texts


def test_rows_without_a_name_or_with_the_same_one():
    found = documents("a.csv", "id,text\nx,one\nx,two\n,three\n")
    assert [document.name for document in found] == ["x (1)", "x (2)", "a:3"]


def test_a_novel_in_one_cell():
    assert documents("a.csv", separated([["text"], [PASSAGE * 1000]]))[0].text == PASSAGE * 1000


def test_line_ends_as_excel_escapes_them():
    assert documents("a.xlsx", workbook([["text"], ["a_x000D_\nb"]]))[0].text == "a\r\nb"


def test_an_author_merged_down_several_rows_wrote_them_all():
    book = openpyxl.Workbook()
    for row in [["Texts"], ["text", "author"], ["a", "Gogol"], ["b"], ["c"]]:
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("B3:B4")
    authors = [found.metadata.get("author") for found in documents("a.xlsx", saved(book))]
    assert authors == ["Gogol", "Gogol", None]


def test_named_text_column():
    assert documents("a.csv", "text,Post\nno,yes\n", "post")[0].text == "yes"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "who,post\na,b\n", "its columns are 'who', 'post'"),
        ("a.csv", "text,Текст\na,b\n", "several columns"),
        ("a.csv", "author,text\n", "no rows"),
        ("a.csv", "author,text\na,one\nb,two\nc,one, two\n", "row 4 has 3 cells"),
        ("a.csv", 'author,text\na,"one\nb,two\n', "row 2 has a quotation mark"),
        ("a.xlsx", workbook([["text"], ["a" * 32_767]]), "Excel cuts"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b', "line 2 is cut short"),
        ("a.xlsx", workbook([HEADER, *ROWS], [HEADER, *ROWS]), "several sheets (Sheet, Sheet1)"),
        ("a.jsonl", '["a"]', "line 1 is not an object"),
        ("a.jsonl", '{"text": ["a"]}', "not a string"),
        ("a.jsonl", "[" * 100_000, "nested"),
    ],
    ids=range(11),
)
def test_refusals(name, content, cause):
    assert cause in problem_of(name, content)
