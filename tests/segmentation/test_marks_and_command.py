import io
import json
import re

import pytest

import pocherk
from pocherk.present.drawing import write_figure
from pocherk.present.views.segmentation import caption
from pocherk.present.wording import wording_in

TURN = "И вот она начинает говорить"


@pytest.fixture(scope="module")
def text(examples):
    journey = (examples / "questioned/Journey.txt").read_text("utf-8")
    return ("Глава 1\n" + journey.replace(TURN, f"Глава 2 $x$ <b>\n{TURN}")).replace("\n", "\r\n")


@pytest.fixture(scope="module")
def book(text, tmp_path_factory):
    (file := tmp_path_factory.mktemp("book") / "Book.txt").write_bytes(text.encode())
    return file


@pytest.fixture(scope="module")
def result(book, known):
    return pocherk.segment(known, book)


def pairs(result):
    return [(mark.label, mark.position) for mark in result.marks]


def test_every_kind_of_marks(result, text, book, tmp_path):
    second = text.index("Глава 2")
    want = [("Глава 1", 0), ("Глава 2 $x$ <b>", second)]
    assert pairs(result.marked(r"^Глава \d.*$")) == want
    assert pairs(result.marked(re.compile(r"Глава \d.*"))) == want
    assert pairs(result.marked(dict(reversed(want)))) == want
    assert pairs(result.marked([second, 0])) == [("", 0), ("", second)]
    for lines in ("Глава 1\n\nГлава 2 $x$ <b>\n", f"0\tГлава 1\n{second},Глава 2 $x$ <b>"):
        (file := tmp_path / "marks.txt").write_bytes(lines.encode("utf-8-sig"))
        assert pairs(pocherk.segment(book, marks=file)) == want
    assert result.marked(dict(want)).mark_at(result.boundaries[0]).position == second


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        ("(", "no regular expression"),
        ("CHAPTER", "matches nothing"),
        ("", "over 5,000"),
        ([-1], "whole number"),
        ([10**6], "whole number"),
        (["Глава 1"], "whole number"),
        (3, "must be a pattern"),
    ],
)
def test_bad_marks(result, marks, message):
    with pytest.raises(pocherk.PocherkError, match=message):
        result.marked(marks)


@pytest.mark.parametrize(("language", "word"), [("en", "95% interval"), ("ru", "95%-й интервал")])
def test_figure(result, language, word):
    write_figure(result, file := io.BytesIO(), "svg", language=language, marks=r"^Глава \d.*")
    svg = file.getvalue().decode()
    assert all(it in svg for it in (word, "Laconic", "Dreamer", "Глава 2 $x$ &lt;b&gt;"))
    assert {"en": "evidence for two hands", "ru": "довод за двух авторов"}[language] in svg


def test_figure_of_what_cannot_be_judged():
    write_figure(pocherk.segment({"a": "Да."}), file := io.BytesIO(), "svg")
    assert b"too short" in file.getvalue()


def test_command(cli, examples, book, result, tmp_path):
    run = cli(
        "segment", examples / "known", book, "--seed", 1, "--json", "-o", tmp_path / "parts.csv"
    )
    segments = json.loads(run.stdout)["segments"]
    assert [(it["start"], it["end"], it["author"]) for it in segments] == [
        (it.start, it.end, it.author) for it in result.segments
    ]
    assert "Dreamer" in (tmp_path / "parts.csv").read_text("utf-8-sig")
    alone = cli("segment", book, "--marks", "^Глава 2", "--plot", tmp_path / "alone.svg")
    assert "1 change of style" in alone.stdout
    assert "at the mark Глава 2" in alone.stdout
    assert "style 2" in (tmp_path / "alone.svg").read_text("utf-8")


def test_mistakes_at_the_command_line(cli, examples, book, tmp_path):
    (marks := tmp_path / "marks.txt").write_text("Глава 9", "utf-8")
    for arguments, message in [
        ([examples / "known"], "must be one text"),
        ([book, book, book], "not 3 paths"),
        ([book, "--closed-set"], "need known texts"),
        ([book, "--marks-file", marks], "Глава 9"),
        ([book, "--marks-file", tmp_path / "absent.txt"], "absent.txt"),
        ([book, "--marks-file", marks, "--marks", "x"], "not both"),
    ]:
        run = cli("segment", *arguments)
        assert run.exit_code == 1
        assert message in run.stderr


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("heading", ["Глава {}", "## Глава {}. В поле", "  {}."])
def test_a_heading_goes_with_its_chapter(examples, known, heading, line_end):
    journey = (examples / "questioned/Journey.txt").read_text("utf-8")
    first, second = heading.format(1), heading.format(2)
    text = f"{first}\n\n" + journey.replace(TURN, f"\n\n{second}\n\n{TURN}")
    text = text.replace("\n", line_end)
    result = pocherk.segment(known, {"Book": text}, split="chapter")
    assert [it.position for it in result.marks] == [0, text.index(second)]
    assert result.text_of(result.segments[1]).strip().startswith(second.strip())


def test_parts_and_marks_exclude_each_other(book):
    with pytest.raises(pocherk.PocherkError, match="not both"):
        pocherk.segment(book, split="chapter", marks=[0])


@pytest.mark.parametrize("is_alone", [False, True])
def test_the_caption_names_what_was_counted(book, known, is_alone):
    options = {"features": "function-words", "stopwords": ["и"]}
    result = pocherk.segment(None if is_alone else known, book, **options)
    said = caption(result, wording_in("en")).lower()
    assert "function words" in said and "stop words" in said and "letter" not in said
