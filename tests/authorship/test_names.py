from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pocherk.reading.authorship import identify
from pocherk.reading.labels import Label


def label(name):
    path = Path(name)
    folder = "/".join(path.parts[:-1]) or None
    return Label(name, path.name, Path("/home/me/texts") / f"{name}.txt", folder)


def identities(names):
    return identify([label(name) for name in names.split("|")]).identities


@pytest.mark.parametrize(
    ("names", "authors"),
    [
        ("Gogol_Nos|Толстой_Война_и_мир|letter|1869_draft", ["Gogol", "Толстой", None, None]),
        ("Gogol/Dead_Souls|Gogol/Taras_Bulba|Gan/Sud_Sveta", ["Gogol", "Gogol", "Gan"]),
        ("Gogol/letter_1|Gogol/letter_2|Gan/letter_1", ["Gogol", "Gogol", "Gan"]),
        ("Ann/The_Sea|Ann/The_Sky|Bob/The_Sun|Bob/The_End", ["Ann", "Ann", "Bob", "Bob"]),
        ("Ann/War_1|Ann/War_2|Bob/Sea_1|Bob/Sea_2", ["Ann", "Ann", "Bob", "Bob"]),
        ("Leo Tolstoy/Tolstoy_Anna|Gan/Gan_Ideal", ["Leo Tolstoy", "Gan"]),
        ("A._B._Moss_Market|C.D._Fern_River", ["A._B._Moss", "C.D._Fern"]),
        (
            "Мох А.Б. Река|Мох А.Б. Торг|Мох В.Г. Зима|Мох В.Г. Сад",
            ["Мох А.Б.", "Мох А.Б.", "Мох В.Г.", "Мох В.Г."],
        ),
        ("known/Jay_02|known/Madison_10|disputed/Disputed_49", ["Jay", "Madison", "Disputed"]),
        ("known/Gogol/Nos|known/Gan/Ideal|questioned/letter", ["Gogol", "Gan", None]),
        ("1830s/Gogol_Nos|1840s/Gan_Ideal", ["Gogol", "Gan"]),
        ("m/Gogol_Nos|m/Gogol_Viy|f/Gan_Ideal|f/Gan_Sud", ["Gogol", "Gogol", "Gan", "Gan"]),
        ("ru_gsd-ud-dev|Gogol_Nos|li_Essay-ud", [None, "Gogol", "li"]),
        ("ru_gsd-ud-dev|ru_gsd-ud-test:1|grc_proiel-ud-train-a|grc_proiel-ud-dev", [None] * 4),
        ("Gogol/Nos|Gan_Ideal", ["Gogol", "Gan"]),
        ("gogol_Nos|Gogol_Viy|Gogol'_Shinel", ["Gogol", "Gogol", "Gogol'"]),
        ("Толстой_А|Толстои\u0306_Б", ["Толстой", "Толстой"]),
    ],
)
def test_authors(names, authors):
    assert [text.author for text in identities(names)] == authors


def test_a_choice_between_folders_and_file_names_is_reported():
    (note,) = identify([label("Gogol/Dead_Souls"), label("Gan/Sud_Sveta")]).notes
    assert note.startswith("Authors were taken from the subfolders (Gogol, Gan)")
    assert not identify([label("Gogol/Gogol_Nos"), label("Gan/Ideal")]).notes


@pytest.mark.parametrize(
    ("names", "works"),
    [
        ("T_War1|T_War2|T_Anna", "aab"),
        ("T_War|T_war_2|T_War_ver1|T_War (3)|T_Anna", "aaaab"),
        ("T_WarI|T_WarII|T_War_iv|T_Anna", "aaab"),
        ("T_Война и мир. Том 1|T_Война и мир, т. II|T_Война и мир 3 том", "aaa"),
        ("T_Бесы часть первая|T_Бесы часть вторая|T_Идиот", "aab"),
        ("T_War_vol1_Spring|T_War_vol2_Summer|T_WarPartOne", "aaa"),
        ("T_War_1of2|T_War_2of2|T_Anna", "aab"),
        ("Hamilton_01|Hamilton_02|Hamilton_Letter", "abc"),
        ("Smith_essay1|Smith_essay2|Smith_essay3", "abc"),
        ("T_Diary1881|T_Diary1882|T_Anna", "abc"),
        ("T_Max|T_Ma|T_Mai|T_Cat1|T_Ca", "abcde"),
        ("T_I|T_II|T_Anna", "abc"),
        ("A_Poems1|A_Poems2|A_X|B_Poems1|B_Poems2|B_X", "aabccd"),
        ("V_Old notes|V_OldNotes", "aa"),
        ("T/War/1|T/War/2|T/Anna/1|T/Anna/2", "aabb"),
        ("T/War_1|T/War_2|T/Anna|G/1|G/2", "aabcd"),
        ("S_Richard II|S_Richard III|S_HenryV|S_Henry_VIII|S_Lear", "abcde"),
        ("S_Richard2|S_Richard3|S_Lear", "abc"),
        ("S_Henry VI 1|S_Henry VI Part 2|S_Henry IV Part 2|S_Lear", "aabc"),
        ("М_Александр I|М_Александр II|М_Пётр I|М_Пётр I том 2", "abcc"),
        ("T_Petr1|T_Petr2|T_Ivan Vol II|T_Ivan Vol III|T_Don II|T_Don III", "aabbcc"),
        ("T_1.12|T_11.2", "ab"),
    ],
)
def test_works(names, works):
    found = [text.work for text in identities(names)]
    assert [found.index(work) for work in found] == [works.index(work) for work in works]


def test_a_table_rows_own_cells_come_before_its_name():
    labels = [
        Label("A_1", "A_1", columns={"author": "Gogol", "work": "Tales", "year": "1835"}),
        Label("A_2", "A_2", columns={"author": "Gan", "work": "Tales"}),
        Label("A_3", "A_3", columns={"author": ""}),
    ]
    found = identify(labels).identities
    assert [(text.author, text.work) for text in found] == [
        ("Gogol", "Gogol_Tales"),
        ("Gan", "Gan_Tales"),
        (None, "A_3"),
    ]
    assert found[0].columns == {"year": "1835"}


@given(st.lists(st.text("AB_12v ", min_size=1, max_size=6), unique=True))
def test_a_work_has_one_author_and_order_does_not_matter(names):
    found = identify([Label(name, name) for name in names]).identities
    assert len({(text.work, text.author) for text in found}) == len({text.work for text in found})
    backwards = identify([Label(name, name) for name in reversed(names)]).identities[::-1]
    works = [[text.work for text in order] for order in (found, backwards)]
    assert [works[0].index(work) for work in works[0]] == [works[1].index(w) for w in works[1]]
    assert [text.author for text in found] == [text.author for text in backwards]
