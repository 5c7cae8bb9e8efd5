"""Writers whose words are alike, and who differ only in how they type or break their lines."""

import mailbox
import textwrap
from email.message import EmailMessage

import numpy as np
import pytest
from attribution.hands import Hand

import pocherk
from pocherk.features.style.search import occurrences
from pocherk.present.views.attribution import feature_name
from pocherk.present.wording import wording_in

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning", "error::RuntimeWarning")

TYPISTS = {"Ann": (", ", ". "), "Bob": (",", ". "), "Cyd": (" , ", ".  ")}
POETS = {"Ann": 3, "Bob": 5, "Cyd": 8}


def typed(hand, author, words):
    text = hand.write(words).replace(" ,", ",").replace(" .", ".")
    comma, stop = TYPISTS[author]
    return text.replace(", ", comma).replace(". ", stop)


def verse(hand, author, words):
    tokens = [it for it in hand.write(words).split() if it.isalpha()]
    lines = np.array_split(tokens, len(tokens) // POETS[author])
    return "\n".join(
        " ".join(line).capitalize() + ",,"[at % 3 :][:1] for at, line in enumerate(lines)
    )


def case(write):
    hand = Hand(0)
    known = {f"{it}_{title}": write(hand, it, 400) for it in TYPISTS for title in "ABCDEFGH"}
    return known, {f"{it}-{at}": write(hand, it, 400) for it in TYPISTS for at in range(2)}


@pytest.fixture(scope="module")
def typists():
    return case(typed)


@pytest.fixture(scope="module")
def model(typists):
    return pocherk.Attributor(as_typed=True).fit(typists[0])


def test_habits_decide_what_words_cannot(model, typists):
    known, asked = typists
    assert {it.author for it in pocherk.Attributor().fit(known).attribute(asked)} == {None}
    for verdict in model.attribute(asked, closed_set=True):
        assert verdict.author == verdict.text[:3]
        assert verdict.typing.share > 0.5 and not verdict.typing.stands
        assert "Without them the verdict is" in verdict.sentence


def test_a_clue_reads_as_a_habit_and_quotes_it(model, typists):
    text = typists[1]["Bob-0"]
    clues = model.attribute({"it": text})[0].evidence.favouring
    clue = {str(feature_name(it)): it for it in clues}["no space after a comma"]
    assert "запят" in wording_in("ru").text(feature_name(clue))
    assert clue.first_rate > 0 == clue.second_rate and clue.quotations
    for it in clue.quotations:
        assert "," in it.match and ", " not in it.match and it.match in " ".join(text.split())


def test_it_is_on_for_mail_and_is_suggested_for_files_that_look_typed(typists, tmp_path):
    box = mailbox.mbox(tmp_path / "known.mbox")
    for name, text in typists[0].items():
        letter = EmailMessage()
        letter["From"] = f"{name[:3]} <{name[:3]}@example.org>"
        letter.set_content(text)
        box.add(letter)
    box.close()
    assert pocherk.Attributor().fit(tmp_path / "known.mbox").settings["as_typed"]
    assert not pocherk.Attributor(as_typed=False).fit(tmp_path / "known.mbox").settings["as_typed"]
    files = pocherk.Attributor().fit(typists[0])
    assert not files.settings["as_typed"] and "--as-typed" in " ".join(files.notes)


def test_it_is_on_for_chats(typists, tmp_path):
    lines = [
        f"13/02/2024, 10:{at:02} - {name[:3]}: {text}\n"
        for at, (name, text) in enumerate(typists[0].items())
    ]
    (tmp_path / "chat.txt").write_text("".join(lines), "utf-8")
    assert pocherk.Attributor().fit(tmp_path / "chat.txt").settings["as_typed"]


@pytest.mark.parametrize(
    ("width", "newline", "encoding"),
    [(72, "\n", "utf-8"), (72, "\r\n", "utf-8-sig"), (10_000, "\r\n", "utf-16")],
)
def test_what_a_device_adds_changes_nothing(model, typists, tmp_path, width, newline, encoding):
    paragraphs = [typists[1][name] for name in ("Bob-0", "Bob-1")]
    wrapped = "\n\n".join(textwrap.fill(it, width, break_long_words=False) for it in paragraphs)
    (tmp_path / "it.txt").write_text(wrapped + "\n", encoding, newline=newline)
    expected = model.attribute({"it": "\n\n".join(paragraphs)})[0]
    assert model.attribute(tmp_path / "it.txt")[0].candidates == expected.candidates


def test_it_needs_the_texts_as_they_were_typed(model, typists):
    with pytest.raises(pocherk.PocherkError, match="keep_text"):
        model.attribute(pocherk.load(typists[1], keep_text=False))


@pytest.mark.parametrize("as_typed", [False, True])
def test_verse_keeps_its_line_lengths(as_typed, tmp_path):
    known, asked = case(verse)
    model = pocherk.Attributor(as_typed=as_typed).fit(known)
    result = model.attribute(asked)
    assert [it.candidates[0].author for it in result] == [name[:3] for name in asked]
    assert "line" in {it.kind for it in result["Cyd-0"].evidence.favouring}
    model.save(tmp_path / "model")
    assert pocherk.Attributor.load(tmp_path / "model").attribute(asked).results == result.results
    prose = model.attribute({"it": " ".join(asked["Cyd-0"].split())})[0]
    assert "line" not in {it.kind for it in prose.evidence.favouring + prose.evidence.against}


@pytest.mark.parametrize(
    ("kind", "feature", "expected"),
    [
        ("letters", "at_", ["cat", "sat", "cat", "hat"]),
        ("pair", "the cat", ["The cat", "the cat"]),
        ("triple", "sat , the", ["sat , the"]),
        ("clause", ", ‹2› ;", [", the cat ;"]),
        ("habit", "a,a", ["sat , the"]),
        ("spelling", "The", ["The"]),
        ("line", "3w", ["."]),
        ("pair", "no such", []),
    ],
)
def test_every_kind_of_clue_is_found_by_its_spelling(kind, feature, expected):
    text = "The cat sat,the cat; so\nit is hat.\ngo on\n"
    running = pocherk.load({"a": text, "b": text, "c": "go on"}, keep_recurring=True).running
    tokens = running.spelled.vocabulary.take(running.spelled.row(0))
    first, _, none = occurrences(running, kind, feature)
    assert [" ".join(tokens[a : b + 1]) for a, b in zip(*first, strict=True)] == expected
    assert not len(none[0])
