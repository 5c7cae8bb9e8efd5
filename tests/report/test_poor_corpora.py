"""A part that cannot be computed says why, and the rest of the report is still made."""

from dataclasses import replace

import pytest
from report.reading import page_of, section

import pocherk
from pocherk.analyses import report as likeness

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")
NEED_AUTHORS = ("attribution", "hands", "evaluation", "markers")


def named(texts, *names):
    return {name: texts[name] for name in names}


def missing(report):
    return report.to_dict()["missing"]


def test_no_authors(texts):
    known = named(texts, "Garden", "Letter", "Minutes")
    with pytest.warns(pocherk.PocherkWarning, match="No verdicts"):
        report = pocherk.report(known, named(texts, "Journey"))
    assert missing(report) == dict.fromkeys(NEED_AUTHORS, "no-authors")
    page = page_of(report)
    assert "no text has one" in section(page, "verdicts")
    assert len(page.xpath("//svg")) == 3
    assert "Zeta" not in section(page, "methods") and "Ward" in section(page, "methods")


@pytest.mark.parametrize("names", [["Gossip_River"], ["Gossip_River", "Gossip_Market"]])
def test_one_author(texts, names):
    report = pocherk.report(named(texts, *names), language="ru")
    assert missing(report) == dict.fromkeys(NEED_AUTHORS, "one-author") | {"likeness": "few-texts"}
    page = page_of(report)
    assert "автор только один" in section(page, "markers")
    assert "не меньше 3 текстов" in section(page, "likeness")


def test_two_texts_of_one_work_each(texts):
    known = named(texts, "Gossip_River", "Laconic_River")
    page = page_of(pocherk.report(known, named(texts, "Letter", "Journey")))
    assert "cannot be measured on this corpus" in section(page, "verdicts")
    assert "Nothing can be measured" in section(page, "reliability")
    assert "One work only" in section(page, "markers")
    assert "Rubin" not in section(page, "methods")


def test_copies_of_a_few_words():
    known = dict.fromkeys(["Ann_One", "Ann_Two", "Bob_One", "Bob_Two"], "The cat sat down.")
    report = pocherk.report(known, {"note": "The dog sat."})
    assert missing(report) == {
        "hands": "no-long-texts",
        "evaluation": "short-works",
        "likeness": "same-texts",
    }
    page = page_of(report)
    assert "note cannot be compared" in section(page, "verdicts")
    assert "Their authors differ: Ann, Bob" in section(page, "problems")


def test_a_known_text_without_an_author_is_named_and_not_learned_from(texts):
    known = {name: text for name, text in texts.items() if "_" in name or name == "Minutes"}
    with pytest.warns(pocherk.PocherkWarning, match="no verdict rests on them: Minutes"):
        report = pocherk.report(known, named(texts, "Letter"))
    assert report.attribution["Letter"].author == "Gossip"
    assert [(it.kind, it.texts) for it in report.problems] == [("no-author", ("Minutes",))]


def test_questioned_texts_that_are_known_foreign_or_without_originals(model, texts):
    english = "It was the first of the days that he had in the house, and she was not there. " * 70
    asked = named(texts, "Gossip_River", "Journey") | {"Other": english}
    report = pocherk.report(model, pocherk.load(asked, keep_text=False))
    assert missing(report) == {"hands": "no-originals"}
    drawn = {entry.name: entry.author for entry in report.likeness.tree.entries}
    assert (drawn["Gossip_River"], drawn["Gossip_River (?)"]) == ("Gossip", None)
    assert "Other" not in drawn
    text = section(page_of(replace(report, language="ru")), "verdicts")
    assert "написан не на том языке" in text and "то произведение было отложено" in text


def test_too_many_texts_to_draw(known, examples, monkeypatch):
    questioned = pocherk.load(examples / "questioned")
    monkeypatch.setattr(likeness, "MOST_TEXTS", 18)
    assert likeness.likeness(known, questioned).tree.names == sorted(known)
    monkeypatch.setattr(likeness, "MOST_TEXTS", 10)
    assert likeness.likeness(known, questioned).cause == "many-texts"
