"""The parts of plain text."""

import re

import pytest

import pocherk
from pocherk.reading.headings import find_parts, number_in

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")

BODY = (
    "It rained all day.\nChapter two was dull, he said.\nI\ncame to that\nconclusion.\nSo."
    + " And so on." * 20
)


def numbers(text, kind="chapter"):
    return [number_in(span.label, kind) for span in find_parts(text, kind)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "headings",
    [
        "CHAPTER I|CHAPTER II.|  Chapter III--_The Hill_",
        "Chapter One|Chapter the Second: Rain|## Chapter 3",
        "ГЛАВА ПЕРВАЯ |Глава вторая. Дождь|Глава 3-я",
        "Песнь первая|Песнь вторая|Песнь третия",
        "Erstes Kapitel|Zweites Kapitel|Drittes Kapitel",
        "Chapitre premier|CHAPITRE II|Chapitre III",
        "第一回  甄士隐|第二回 贾夫人|第3回",
        "1.|2.|3.",
    ],
)
def test_chapters(headings, line_end):
    text = "".join(f"{it}\n\n{BODY}\n\n" for it in headings.split("|")).replace("\n", line_end)
    assert numbers(text) == [1, 2, 3]
    assert {text[it.start : it.stop].split()[0] for it in find_parts(text, "chapter")} == {"It"}


def test_contents_years_and_an_unmarked_first_chapter():
    book = "".join(f"Chapter {number}\n{BODY}\n" for number in (1, 2, 3))
    assert numbers(f"Chapter 1\nChapter 2\nChapter 3\n{BODY}\n{book}") == [1, 2, 3]
    assert numbers("Words.\nII\nWords.\nIII\nWords.\nЭпилог\nWords.") == [1, 2, 3, None]
    assert numbers("I\nWords.\nII\nThe\nconclusion.\nWords.") == [1, 2]
    assert numbers("Words.\n17\nWords.\n240\nWords.\n1917\nWords.") == []


@pytest.mark.parametrize(
    ("heading", "number"),
    [
        ("Глава сорок третья", 43),
        ("Chapter Twenty-One", 21),
        ("ХIХ", 19),
        ("第一百零五回", 105),
        ("第一一零回", 110),
        ("Глава восемнадцатая", 18),
        ("Mild weather", None),
        ("I go home", None),
    ],
)
def test_numbers(heading, number):
    assert number_in(heading) == number


def test_scenes_know_their_acts():
    play = "Erster Aufzug\nErster Auftritt\nJa.\nZweiter Auftritt\nNein.\n"
    play += "Zweiter Aufzug\nErster Auftritt\nDoch."
    parts = pocherk.load({"p": play}, split="scene")
    assert {name: list(text) for name, text in parts.items()} == {
        "p: act 1, scene 1": ["ja"],
        "p: act 1, scene 2": ["nein"],
        "p: act 2, scene 1": ["doch"],
    }


@pytest.mark.parametrize(
    ("book", "titles"),
    [
        ("Rain\n\n{0}\n\n{0}\n\n1829\n\n* * *\n{0}\n\nSNOW\n{0}", ["Rain", "* * *", "SNOW"]),
        ("Rain\n\nI\n\n{0}\n\nII\n\n{0}\n\nSnow\n\n{0}", ["Rain", "Snow"]),
        ("1\n\n{0}\n\n{0}\n\n2\n\n{0}", ["1", "2"]),
        ("{0}\n\n{0}\n\n\n\n{0}", ["The wind is up,"] * 2),
    ],
)
def test_poems(book, titles):
    text = book.format("The wind is up,\nThe day is done.")
    assert [span.label for span in find_parts(text, "poem")] == titles


def test_the_users_own_headings():
    letters = {"A_Post": "Front.\nLetter to Ann\nDear me.\nLetter to Bob\nWell, well."}
    with pytest.warns(pocherk.PocherkWarning, match="in no part: 7 words"):
        parts = pocherk.load(letters, split="^Letter")
    assert dict(parts) == {
        "A_Post: Letter to Ann": ["dear", "me"],
        "A_Post: Letter to Bob": ["well"] * 2,
    }
    play = {"p": "ANN. Yes.\nBOB. No.\nANN. Do."}
    speakers = pocherk.load(play, split=re.compile(r"^(?P<speaker>[A-Z]+)\.", re.MULTILINE))
    assert dict(speakers) == {"p: ANN": ["yes", "do"], "p: BOB": ["no"]}


def test_real_books(shared):
    dream = pocherk.load(shared / "corpora/red-chamber.txt", split="chapter")
    assert [entry.columns["chapter"] for entry in dream.entries] == list(map(str, range(1, 121)))
    tess = pocherk.load(shared / "corpora/english-novels/hardy_tess.txt", split="chapter")
    assert len(tess) == 59
