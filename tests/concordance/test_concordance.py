"""Concordances against plain searches of the files, and against the clues of verdicts."""

import csv
import json
import re

import pytest

import pocherk

TEXTS = {
    "Ann_One": "The cat sat. Then the  CAT\nran; a catfish, the end",
    "Ann_Two": "cat and dog",
    "Bob_One": "No pets here, only the zebra and the ant.",
    "Letter": "The cat?",
}


def matches(texts, query, **options):
    return [line.match for line in pocherk.concordance(texts, query, **options).lines()]


@pytest.mark.parametrize("word", ["как", "не", "река", "ещё"])
def test_every_occurrence_is_found_at_its_place(examples, known, word):
    pattern = re.compile(rf"(?<![\w-]){word.replace('ё', '[её]')}(?![\w-])", re.IGNORECASE)
    expected = {
        (file.stem, *match.span())
        for file in (examples / "known").iterdir()
        for match in pattern.finditer(file.read_text("utf-8"))
    }
    found = pocherk.concordance(known, word)
    assert expected and {(it.text, it.start, it.stop) for it in found.lines()} == expected
    assert len(found) == len(expected) == sum(it.count for it in found.rates)


def test_rates_are_by_author_and_then_by_unsigned_text():
    found = pocherk.concordance(TEXTS, "cat")
    assert [(it.name, it.count, it.words, it.texts_with, it.texts) for it in found.rates] == [
        ("Ann", 3, 14, 2, 2),
        ("Bob", 0, 9, 0, 1),
        ("Letter", 1, 2, 1, 1),
    ]
    assert [it.rate for it in found.rates] == pytest.approx([3000 / 14, 0, 500])


def test_a_phrase_keeps_its_marks_and_stays_within_a_text():
    assert matches(TEXTS, "the cat") == ["The cat", "the CAT", "The cat"]
    assert matches(TEXTS, "here,only") == ["here, only"]
    assert matches(TEXTS, "end cat") == matches(TEXTS, "here only") == []
    assert matches(TEXTS, ";") == [";"]


def test_a_wildcard_stands_for_letters_within_a_word():
    assert matches(TEXTS, "CAT*") == ["cat", "CAT", "catfish", "cat", "cat"]
    assert matches(TEXTS, "a *fish") == ["a catfish"]


def test_context_and_order():
    lines = pocherk.concordance(TEXTS, "the", sort="right", context=1).lines()
    assert [f"{it.before}|{it.match}|{it.after}" for it in lines if it.author == "Bob"] == [
        "and |the| ant",
        "only |the| zebra",
    ]
    lines = pocherk.concordance(TEXTS, "cat", sort="left", context=1).lines()
    assert [it.before for it in lines if it.author == "Ann"] == ["", "The ", "the "]


def test_the_old_spelling_is_found_by_either_spelling():
    texts = {"old": "Онъ сказалъ, что хлѣбъ и миръ нужны всѣмъ людямъ въ этомъ городѣ. " * 5}
    assert matches(texts, "хлѣбъ") == matches(texts, "хлеб") == ["хлѣбъ"] * 5


def test_a_clue_is_found_as_often_as_the_verdict_counted_it(examples, known):
    asked = pocherk.load(examples / "questioned")
    kinds, model = set(), pocherk.Attributor(as_typed=True).fit(known)
    both = pocherk.load([examples / "known", examples / "questioned"])
    for verdict in model.attribute(asked):
        for clue in verdict.evidence.favouring + verdict.evidence.against:
            found = pocherk.concordance(
                both, clue.feature, kind=clue.kind, common_words=model.common_words
            )
            (own,) = (it for it in found.rates if it.text == verdict.text)
            assert own.count == clue.count, clue
            kinds.add(clue.kind)
    assert {"word", "letters", "pair", "triple", "clause", "habit"} <= kinds


def test_the_spelling_of_a_clue_shows_its_kind_in_either_language(known):
    def sought(query):
        return tuple(pocherk.concordance(known, query).settings[it] for it in ("kind", "query"))

    assert sought("<имя> ЖЕ") == sought("‹Name› же") == ("pair", "‹Name› же")
    assert sought(", <7-9> .") == ("clause", ", ‹7–9› .")
    assert sought("Ёт_") == ("letters", "ет_")
    assert {it[-3:].lower() for it in matches(known, "ось_")} == {"ось"}
    assert matches(TEXTS, "tfish_") == matches(TEXTS, "sh", kind="letters") == ["catfish"]


@pytest.mark.parametrize(
    ("query", "options", "said"),
    [
        (" ", {}, "Give a word"),
        ("<verb> же", {}, "no placeholder"),
        ("‹word›", {}, "no clue"),
        (". <5> .", {}, "no clause"),
        ("a <3> b", {}, "no clause"),
        ("a " * 31, {}, "30 words"),
        ("a", {"sort": "up"}, "text, left, right"),
    ],
)
def test_a_query_that_means_nothing_is_refused(query, options, said):
    with pytest.raises(pocherk.PocherkError, match=said):
        pocherk.concordance(TEXTS, query, **options)


def test_the_command_shows_some_lines_and_saves_them_all(cli, examples, known, tmp_path):
    count = len(pocherk.concordance(known, "как"))
    run = cli("concordance", examples / "known", "как", "--top", 1, "-o", tmp_path / "lines.csv")
    assert f"{count} occurrences" in run.stdout and run.stdout.lower().count("[как]") == 4
    with (tmp_path / "lines.csv").open(encoding="utf-8-sig") as file:
        assert [it["match"].lower() for it in csv.DictReader(file)] == ["как"] * count
    assert (
        len(json.loads(cli("concordance", examples / "known", "как", "--json").stdout)["lines"])
        == count
    )
    assert (
        "не встречается" in cli("concordance", examples / "known", "ыыы", "--language", "ru").stdout
    )
