"""Few candidates, short texts and lopsided corpora: an answer, and never a confident wrong one."""

import json

import numpy as np
import pytest
from attribution.hands import NAMES, Hand, as_a_play, chapters, library, questions, with_words
from check.languages import ENGLISH, UKRAINIAN

import pocherk
from pocherk.engine.decision import Policy
from pocherk.engine.judging import both_sides
from pocherk.present.wording import LANGUAGES

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning", "error::RuntimeWarning")


SUBJECT = [f"{stem}{end}" for stem in ("legion", "castr", "host", "milit") for end in "aeiou"]


def share(flags):
    return np.mean(list(flags))


def named_rightly(result):
    return share(it.author == it.text.split("-")[0] for it in result)


@pytest.mark.parametrize(("authors", "works"), [(2, 1), (2, 4), (5, 3)])
def test_probabilities_verdicts_and_verify_agree(authors, works):
    hands = [Hand(seed, habit=0.35) for seed in range(authors + 3)]
    model = pocherk.Attributor().fit(library(hands[:authors], [works] * authors, 1500))
    asked = pocherk.load(questions(hands, 4, 700))
    result = model.attribute(asked, evidence=False)
    findings = {author: pocherk.verify(model, asked, author) for author in model.authors}
    assert any(it.author for it in result) or works == 1
    for verdict in result:
        own = [findings[it.author][verdict.text] for it in verdict.candidates]
        if verdict.likelihood_ratio is None:
            assert verdict.verdict == "undecided" and {it.supports for it in own} == {None}
            continue
        ratios = [it.likelihood_ratio for it in verdict.candidates]
        chances = [it.probability for it in verdict.candidates]
        for values in ratios, chances, [it.likelihood_ratio for it in own]:
            assert values == sorted(values, reverse=True)
        if verdict.author:
            assert chances[0] >= 0.9 and ratios[0] > 1
            assert [it.supports == "author" for it in own] == [True] + [False] * (authors - 1)
        if verdict.verdict == "none":
            assert ratios[0] < 1 and "author" not in {it.supports for it in own}


def test_more_questioned_text_earns_more_certainty_from_short_known_texts():
    hands = [Hand(seed, habit=0.3) for seed in range(3)]
    model = pocherk.Attributor().fit(library(hands, [60] * 3, 90))
    results = [model.attribute(questions(hands, 10, it), evidence=False) for it in (90, 300, 1200)]
    ratios = [np.mean([np.log(it.likelihood_ratio or 1) for it in each]) for each in results]
    assert ratios[0] + 0.3 < ratios[1] < ratios[2] - 0.3
    assert named_rightly(results[0]) < named_rightly(results[2]) > 0.6


@pytest.mark.parametrize(
    "kind",
    [as_a_play, lambda text: with_words(text, SUBJECT, 25)],
    ids=["genre", "subject"],
)
def test_a_kind_of_text_that_one_candidate_alone_has_earns_an_outsider_no_name(kind):
    hands = [Hand(seed) for seed in range(15)]
    known = library(hands[:5], [4] * 5, 2000)
    known |= {name: kind(text) for name, text in known.items() if name.startswith(NAMES[0])}
    asked = {name: kind(text) for name, text in questions(hands[5:], 2, 2000).items()}
    result = pocherk.Attributor().fit(known).attribute(asked, evidence=False)
    assert share(it.candidates[0].author == NAMES[0] for it in result) > 0.5
    assert share(it.author is not None for it in result) <= 0.15


@pytest.mark.parametrize(("works", "words"), [([3, 3, 3], 35), ([1, 1], 300)])
def test_scraps_of_known_text_earn_no_name(works, words):
    hands = [Hand(seed, habit=0) for seed in range(len(works))]
    model = pocherk.Attributor(closed_set=True).fit(library(hands, works, words))
    asked = questions(hands, 5, 600)
    assert {it.reason for it in model.attribute(asked)} == {"few-works"}
    assert {it.likelihood_ratio for it in pocherk.verify(model, asked, NAMES[0])} == {None}


def test_a_rival_of_three_words_earns_the_other_candidate_no_name(texts):
    model = pocherk.Attributor().fit({"Ann_Trip": texts["Journey"], "Bob_Note": "Он ушёл домой."})
    assert model.attribute({"it": texts["Letter"]})[0].reason == "few-works"


def test_copies_do_not_make_their_own_language_look_foreign(texts):
    model = pocherk.Attributor().fit(dict.fromkeys(["Ann_A", "Ann_B", "Bob_A"], texts["Letter"]))
    verdict = model.attribute({"it": texts["Garden"]})[0]
    assert verdict.verdict == "undecided" and verdict.reason != "other-language"


def test_pieces_of_one_book_are_validated_as_one():
    hands = [Hand(seed, habit=0.35) for seed in range(3)]
    books = [chapters(hand, name, 6, 1000) for hand, name in zip(hands, NAMES, strict=False)]
    model = pocherk.Attributor().fit({name: it for book in books for name, it in book.items()})
    assert model.settings["works"] == 3
    assert pocherk.evaluate(model).main.gaps == ("no-held-out",)
    result = model.attribute(questions(hands, 6, 1000), evidence=False)
    assert result[0].reliability.accuracy is None
    assert share(it.verdict == "none" for it in result) <= 0.1


def test_a_foreign_passage_is_passed_over(model, texts):
    head, _, tail = texts["Letter"].partition("\n\n")
    quoting = f"{head}\n\n{ENGLISH}\n\n{ENGLISH}\n\n{tail}"
    plain, mixed = model.attribute({"plain": texts["Letter"], "quoting": quoting})
    assert (plain.passed_over, mixed.author) == (0, "Gossip")
    assert mixed.passed_over == pytest.approx(2 * len(ENGLISH.split()), rel=0.4)
    assert mixed.candidates[0].score == pytest.approx(plain.candidates[0].score, rel=0.1)
    assert "passed over" in mixed.sentence
    for it in (it for clue in mixed.evidence.favouring for it in clue.quotations):
        assert quoting[it.start :].startswith(it.match.split()[0])


def test_a_novel_that_quotes_another_language(shared):
    folder = shared / "inputs/misleading/foreign-passage"
    plain, quoting = pocherk.Attributor().fit(folder / "known").attribute(folder / "questioned")
    assert quoting.passed_over == pytest.approx(600, abs=120)
    assert quoting.candidates[0].author == plain.candidates[0].author == "stevenson"
    assert quoting.verdict != "none"
    assert quoting.candidates[0].score == pytest.approx(plain.candidates[0].score, rel=0.2)


def test_the_leading_clues_recur_in_the_text_and_in_the_authors_works(model, known, texts):
    evidence = model.attribute({"it": texts["Letter"]})[0].evidence
    for clue in evidence.favouring:
        expected = max(clue.first_rate, clue.second_rate) * len(texts["Letter"].split()) / 1000
        assert clue.count >= 3 or (clue.rate < clue.second_rate and expected >= 2.5)
    words = [it.feature for it in evidence.favouring if it.feature.isalpha() and it.kind == "word"]
    assert words
    for word in words:
        sides = (known.by(it).values() for it in (evidence.first, evidence.second))
        assert max(sum(word in list(text) for text in side) for side in sides) >= 3


@pytest.mark.parametrize("inner", ["", ENGLISH * 2], ids=["plain", "quoting"])
def test_a_reading_covers_the_text(model, texts, inner):
    text = f"\n  {texts['Letter']}\n\n{inner}\n\n{texts['Letter'][:900]} "
    passages, marks = model.read({"it": text})
    assert "".join(text[it.start : it.stop] for it in passages) == text
    assert {it.author for it in passages} - {None} == {"Gossip"}
    assert all(0 <= it.strength <= 1 and (it.author or not it.strength) for it in passages)
    if inner:
        middle = text.index(inner) + len(inner) // 2
        assert [it.author for it in passages if it.start <= middle < it.stop] == [None]
    words = [it for it in marks if it.clue.kind == "word" and it.clue.feature.isalpha()]
    assert words
    for it in words:
        assert text[it.start : it.stop].lower().replace("ё", "е") == it.clue.feature


@pytest.fixture(scope="module")
def sides(known_texts):
    """Two candidates, and a background under names that must not be seen."""
    own = {name: text for name, text in known_texts.items() if name[0] in "DG"}
    others = {
        name.replace("Chronicler", "Hiddenone").replace("Laconic", "Hiddentwo"): text
        for name, text in known_texts.items()
        if name not in own
    }
    return own, others


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_background_is_never_named(sides, texts, tmp_path, language):
    own, others = sides
    asked = {name: texts[name] for name in ("Letter", "Garden", "Journey")}
    asked["Copy"] = others["Hiddenone_River"]
    model = pocherk.Attributor().fit(own, others)
    verdicts = model.attribute(asked)
    assert [it.author for it in verdicts] == ["Gossip", None, None, None]
    alone = {name: text for name, text in own.items() if "Gossip" in name}
    for result in (
        *(verdicts, model.attribute({"Copy": asked["Copy"]}), pocherk.evaluate(model)),
        pocherk.verify(model, asked, "Gossip"),
        pocherk.verify(alone, asked, "Gossip", background=others),
        model.segment({"Journey": asked["Journey"]}),
    ):
        shown = result.to_text(language) + json.dumps(result.to_dict())
        assert "Hidden" not in shown and "by ;" not in shown
    model.save(tmp_path / "model")
    assert b"Hidden" not in (tmp_path / "model").read_bytes()


def test_the_background_is_not_named_in_a_report(sides, texts, tmp_path):
    report = pocherk.report(sides[0], {"Garden": texts["Garden"]}, background=sides[1])
    report.save(tmp_path / "report.html")
    assert "Hidden" not in (tmp_path / "report.html").read_text("utf-8")
    assert report.attribution[0].author is None


def test_a_background_may_be_unnamed_but_not_foreign_or_a_candidates(sides, texts):
    (own, others), letter = sides, {"it": texts["Letter"]}
    unnamed = dict(zip("abcdefgh", others.values(), strict=True))
    expected = pocherk.Attributor().fit(own, unnamed).attribute(letter)
    unfit = {"foreign": UKRAINIAN * 3, "again": own["Gossip_River"]}
    found = pocherk.Attributor().fit(own, unnamed | unfit).attribute(letter)
    assert found.results == expected.results and found[0].author == "Gossip"
    assert all(name in " ".join(found.notes) for name in unfit)
    with pytest.raises(pocherk.PocherkError, match="No background text is left"):
        pocherk.Attributor().fit(own, unfit)


def test_a_scrap_beside_whole_works_does_not_take_every_stranger(shared):
    papers = pocherk.load(shared / "corpora/federalist/known")
    texts = {name: papers[name].original for name in papers.by("Hamilton")}
    scrap = " ".join(papers[next(iter(papers.by("Jay")))].original.split()[200:260])
    model = pocherk.Attributor().fit(texts | {"Jay_scrap": scrap})
    verdicts = [it for it in model.attribute(papers.by("Madison")) if it.top_two[0] == "Jay"]
    assert verdicts and all(it.reason == "few-works" for it in verdicts)


def test_evaluate_names_no_candidate_whom_attribute_would_not(shared):
    papers = pocherk.load(shared / "corpora/federalist/known")
    texts = {name: papers[name].original for name in papers if not name.startswith("Jay")}
    scrap = " ".join(papers[next(iter(papers.by("Jay")))].original.split()[200:260])
    model = pocherk.Attributor().fit(texts | {"Jay_scrap": scrap}).model
    [(_, outsiders)] = both_sides(model, [1000], Policy(closed_set=True))
    taken_for_jay = outsiders.outcomes[outsiders.firsts == model.authors.index("Jay")]
    assert set(taken_for_jay) == {"undecided"}
