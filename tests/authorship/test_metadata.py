from pathlib import Path

import pandas as pd
import pytest

from pocherk.core.errors import FileError, WrongTypeError
from pocherk.reading.authorship import identify
from pocherk.reading.labels import Label


def labels(*files):
    paths = [Path(file) for file in files]
    return [
        Label(str(path.with_suffix("")), path.stem, "/texts" / path, path.parent.name or None)
        for path in paths
    ]


TEXTS = labels("Нос.txt", "souls a.TXT", "souls b.fb2", "007.txt")
EXPECTED = [("Гоголь", "Нос"), ("Гоголь", "Души"), ("Гоголь", "Души"), ("NA", "007")]
ROWS = "7,NA,\nsouls b,Гоголь,Души\nНос,Гоголь,\nsouls a,Гоголь,Души\n"


@pytest.fixture
def read(tmp_path):
    def read(table, texts=TEXTS, encoding="utf-8"):
        (tmp_path / "meta.csv").write_text(table, encoding)
        return identify(texts, tmp_path / "meta.csv")

    return read


def pairs(found):
    return [(text.author, text.work) for text in found.identities]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1251", "utf-16"])
@pytest.mark.parametrize(
    "table",
    [
        "filename,author,work\n" + ROWS,
        "Мой корпус\n\n" + ("Имя файла,АВТОР ,Произведение\n" + ROWS).replace(",", ";"),
        "Corpus,2024,draft\ntext,Author,Work\n,,\n" + ROWS,
        "author,work,file\nГоголь,,C:\\texts\\нос.txt\nГоголь,Души,./SOULS A.txt\n"
        "Гоголь,души,texts/souls b.txt\nNA,,007.txt\n",
    ],
)
def test_tables_as_people_save_them(read, table, encoding):
    found = read(table, encoding=encoding)
    assert (pairs(found), found.notes) == (EXPECTED, [])


def test_data_frames_and_workbooks(tmp_path):
    frame = pd.DataFrame([row.split(",") for row in ROWS.splitlines()])
    frame = frame.set_axis(["file", "author", "work"], axis=1).assign(year=[None, 1842, 1836, 1842])
    frame.to_excel(tmp_path / "meta.xlsx", index=False, startrow=2, startcol=1)
    for table in (frame, frame.set_index("file"), tmp_path / "meta.xlsx"):
        found = identify(TEXTS, table)
        assert pairs(found) == EXPECTED
        assert [text.columns["year"] for text in found.identities] == ["1836", "1842", "1842", ""]


def test_rows_and_files_without_a_match_are_reported(read):
    texts = labels("Gogol_Nos.txt", "Gogol_Viy.txt", "Gan_Ideal.txt")
    found = read("file,author\nlost.txt,Пушкин\nGogol_Nos.txt,Гоголь\n", texts)
    assert [text.author for text in found.identities] == ["Гоголь", None, "Gan"]
    assert "1 row with no file: lost.txt" in found.notes[0]
    assert "no row for 2 files" in found.notes[1] and "Gogol_Viy, Gan_Ideal" in found.notes[1]


def test_a_row_does_not_cross_into_another_folder(read):
    found = read("file,author\nB/1.txt,Bob\nA/2.txt,Ann\n", labels("A/1.txt", "A/2.txt"))
    assert "Bob" not in [text.author for text in found.identities]


def test_volumes_are_grouped_without_a_work_column(read):
    texts = labels("War_1.txt", "War_2.txt", "Anna_1.txt")
    found = read("file,author\nWar_1,T\nWar_2,T\nAnna_1,T\n", texts)
    assert [text.work for text in found.identities] == ["T_War", "T_War", "Anna_1"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("x.txt,Ann\ny.txt,Bob\n", "has no header"),
        ("file,author\nother.txt,Ann\n", "no row names any of the texts"),
        ("file,author\nx,Ann\n\nx.txt,Bob\n", "rows 2 and 4 differ about x.txt"),
        ("file,author\n1.txt,Ann\n", "could be any of"),
        ("file,author,Автор\nx,Ann,Bob\n", "more than one column gives author"),
        ("a,b,author\nx,y,Ann\ny,x,Bob\n", "each could name the files"),
        ("file\nx\n", "only file names"),
        ("file,author,work\nx,Tolstoy, Leo,War\ny,Gan,Ideal\n", r"more cells than headings.*\(2\)"),
    ],
)
def test_ambiguity_is_an_error(read, table, cause):
    with pytest.raises(FileError, match=cause):
        read(table, labels("x.txt", "y.txt", "A/1.txt", "B/1.txt"))


def test_wrong_arguments(tmp_path):
    with pytest.raises(FileError, match="csv: cannot"):
        identify(TEXTS, tmp_path / "none.csv")
    with pytest.raises(WrongTypeError, match="not int"):
        identify(TEXTS, 3)


def test_typography_and_invisible_characters_do_not_make_a_second_author(read):
    texts = labels("it's a - b.txt", "y.txt", "z.txt")
    table = 'file,author\nit’s a – b,O\'Neil\n\u200ey,O’Neil\u200b\n"""C:\\z.txt""",O\'Neil\n'
    assert [text.author for text in read(table, texts).identities] == ["O'Neil"] * 3


def test_placeholders_name_no_author_and_tie_no_works(read):
    table = "file,author,work,year\nx,Ann,NA,1869.0\ny,Ann,NA,1.05\nz,?,-,\n"
    found = read(table, labels("x.txt", "y.txt", "z.txt"))
    assert pairs(found) == [("Ann", "x"), ("Ann", "y"), (None, "z")]
    assert [text.columns["year"] for text in found.identities] == ["1869", "1.05", ""]
    assert found.notes[0].endswith("gives no author for 1 file: z.")


def test_the_sheet_that_gives_authors_is_read(tmp_path):
    with pd.ExcelWriter(tmp_path / "meta.xlsx") as book:
        pd.DataFrame({"About": ["My corpus"]}).to_excel(book, sheet_name="cover")
        pd.DataFrame({"file": ["x"], "pages": [3]}).to_excel(book, sheet_name="sizes")
        pd.DataFrame({"file": ["x"], "author": ["Ann"]}).to_excel(book, sheet_name="who")
    found = identify(labels("x.txt"), tmp_path / "meta.xlsx")
    assert pairs(found) == [("Ann", "x")]
    (note,) = found.notes
    assert "(sheet sizes) names texts too" in note and "(sheet who) was read" in note
