import json
import re

import pytest
from attribution.hands import NAMES, Hand, library

import pocherk

ENGLISH = "It was the best of the years that he had, and she would not go to the house with him. "


def fit(texts, match=None, **options):
    if match is None:
        return pocherk.Attributor(**options).fit(texts)
    with pytest.warns(pocherk.PocherkWarning, match=match):
        return pocherk.Attributor(**options).fit(texts)


def test_the_examples(model, examples):
    result = model.attribute(examples / "questioned")
    found = {verdict.text: (verdict.verdict, verdict.author) for verdict in result}
    assert found["Letter"] == ("attributed", "Gossip")
    assert found["Garden"] == ("attributed", "Chronicler")
    assert found["Minutes"] == ("undecided", None) and result["Minutes"].reason == "untypical"
    assert found["Journey"][1] is None
    for verdict in result:
        probabilities = [it.probability for it in verdict.candidates]
        assert probabilities == sorted(probabilities, reverse=True)
        assert sum(probabilities) == pytest.approx(1)
    assert "16 held-out works" in result["Letter"].sentence


@pytest.mark.parametrize("method", ["whitened", "delta"])
def test_a_text_gets_the_same_result_alone_as_in_a_batch(known, texts, method):
    batch = {"a": texts["Garden"][:900], "b": texts["Letter"], "c": texts["Journey"], "d": ENGLISH}
    together = fit(known, method=method).attribute(batch)
    for name, text in batch.items():
        assert fit(known, method=method).attribute({name: text})[0] == together[name]


def test_the_trials_are_the_same_on_one_core_as_on_all(model):
    trials = model.model.trials
    passages = trials.reference.passages(30)
    for tried in trials.held_out, trials.as_outsiders:
        with pocherk.limit_jobs(1):
            alone = tried(passages)
        assert len(alone.authors) == len(passages.bundles) > 400
        assert alone.marks.scores.tobytes() == tried(passages).marks.scores.tobytes()


def test_a_list_of_loaded_texts(model, known):
    names = ["Gossip_River", "Dreamer_Winter"]
    found = model.attribute([known[name] for name in names])
    assert found.results == model.attribute(known.select(names)).results


def test_the_order_of_the_known_texts_does_not_matter(model, known, texts):
    letter = {"it": texts["Letter"]}
    assert fit(known.select(list(known)[::-1])).attribute(letter)[0] == model.attribute(letter)[0]


def test_the_editions_dashes_and_quotation_marks_do_not_matter(model, texts):
    plain = "— " + texts["Letter"].replace("?", "? —")
    a, b = model.attribute({"a": plain, "b": re.sub("[—«»]", '"', plain).replace("ё", "е")})
    assert a.candidates == b.candidates


@pytest.mark.parametrize("closed_set", [False, True])
def test_texts_that_are_never_named(model, texts, closed_set):
    odd = {
        "too-short": " ".join(texts["Letter"].split()[:10]),
        "other-language": ENGLISH * 40,
        "punctuation": re.sub(r"[^\w\s-]", "", texts["Letter"]),
    }
    for verdict in model.attribute(odd, closed_set=closed_set, false_accept=0.5):
        assert (verdict.verdict, verdict.author) == ("undecided", None)
        assert verdict.reason == verdict.text
        assert sum(it.probability for it in verdict.candidates) == pytest.approx(1)


def test_length_beyond_what_was_measured_earns_no_certainty(model, texts):
    once, often = model.attribute({"once": texts["Letter"], "often": texts["Letter"] * 10})
    assert often.candidates[0].probability == pytest.approx(
        once.candidates[0].probability, abs=0.02
    )


@pytest.mark.parametrize("characters", [7000, 8000, 12000])
def test_any_longer_text_is_judged_by_the_longest_passages(model, texts, characters):
    verdict = model.attribute({"it": texts["Journey"][:characters]})[0]
    assert verdict.words > verdict.reliability.words > 850


def test_evidence_has_the_true_rates_and_places(model, known, texts):
    corpus = pocherk.load({"Letter": texts["Letter"]})
    evidence, words = model.attribute(corpus)[0].evidence, list(corpus["Letter"])
    assert (evidence.first, evidence.survives, evidence.delta_agrees) == ("Gossip", True, True)
    assert (
        min(clue.weight for clue in evidence.favouring)
        > 0
        > max(clue.weight for clue in evidence.against)
    )
    gossip = [word for text in known.by("Gossip").values() for word in text]
    plain = [it for it in evidence.favouring if it.kind == "word" and it.feature.isalpha()]
    assert plain
    for clue in plain:
        assert clue.rate == pytest.approx(1000 * words.count(clue.feature) / len(words))
        assert clue.first_rate == pytest.approx(1000 * gossip.count(clue.feature) / len(gossip))
        assert {it.match.lower().replace("ё", "е") for it in clue.quotations} <= {clue.feature}
    for clue in evidence.favouring + evidence.against:
        assert len(clue.quotations) == min(clue.count, 2)
        for it in clue.quotations:
            assert " ".join(texts["Letter"][it.start :].split()).startswith(it.match + it.after)


def test_a_lead_that_rests_on_one_word_does_not_survive():
    hands = [Hand(seed) for seed in range(2)]
    known = library(hands, [2, 2], 1000)
    known = {name: text + " upon" * 150 * name.startswith(NAMES[0]) for name, text in known.items()}
    model = fit(known, method="delta", variant="euclidean")
    evidence = model.attribute({"it": hands[1].write(1000) + " upon" * 150})[0].evidence
    assert (evidence.first, evidence.favouring[0].feature) == (NAMES[0], "upon")
    assert not evidence.survives


def test_quotations_without_the_original_text(model, texts):
    verdict = model.attribute(pocherk.load({"it": texts["Letter"]}, keep_text=False))[0]
    quotations = [it for clue in verdict.evidence.favouring for it in clue.quotations]
    assert quotations
    assert all(it.start is None and it.match.split()[0] in texts["Letter"] for it in quotations)


def test_a_known_text_is_noticed_and_held_out(model, known, texts):
    whole, part = model.attribute({"a": texts["Laconic_River"], "b": texts["Laconic_River"][:2000]})
    for verdict in whole, part:
        assert (verdict.copy_of.text, verdict.copy_of.held_out) == ("Laconic_River", True)
        assert "among the known texts, in Laconic_River" in verdict.sentence
    fitted, span = model.model, known.running.spelled.select([known["Laconic_River"].row])
    seen = fitted.whole.scores([fitted.methods[0].counter(known.running).vectors(span)])
    assert whole.candidates[0].score < 0.8 * seen.max()
    assert model.attribute({"c": texts["Letter"]})[0].copy_of is None


def test_every_known_work_in_a_collection_is_held_out(model, known, texts):
    names = ["Gossip_River", "Gossip_Market", "Gossip_Winter"]
    collection = {"it": "\n".join(texts[name] for name in names)}
    verdict = model.attribute(collection)[0]
    assert (verdict.copy_of.works, verdict.copy_of.held_out) == (3, True)
    assert "and 2 other works; those works were held out" in verdict.sentence
    rest = known.select(name for name in known if name not in names)
    unseen = fit(rest, "single work").attribute(collection)[0]
    assert verdict.candidates[0].score == pytest.approx(unseen.candidates[0].score, rel=0.2)
    everything = {"it": collection["it"] + texts["Gossip_Station"]}
    assert model.attribute(everything)[0].reason == "only-work"
    assert pocherk.verify(model, everything, "Gossip")[0].reason == "only-work"
    assert "only-work" in model.segment(everything).caveats


def test_a_formula_that_all_the_texts_have_holds_out_no_more(known_texts, texts):
    formula = texts["Minutes"][:1000] + "\n"
    headed = {name: formula + text for name, text in known_texts.items()}
    model = fit(pocherk.load(headed, keep_recurring=True), "Overl")
    assert model.attribute({"it": formula + texts["Letter"]})[0].copy_of.works == 1


def test_copies_among_the_known_texts_count_as_one_work(known_texts, texts):
    river = known_texts["Gossip_River"]
    model = fit(
        known_texts | {"Gossip_Again": river, "Gossip_Half": river[:3000]}, "Duplicates|Overl"
    )
    assert model.attribute({"it": texts["Letter"]})[0].reliability.works == 16


def test_one_work_each_gets_an_answer_that_says_what_it_rests_on(model, known_texts, texts):
    few = fit({k: text for k, text in known_texts.items() if "River" in k}, "single work")
    letter, own = few.attribute({"a": texts["Letter"], "b": texts["Gossip_River"]}, closed_set=True)
    assert (letter.author, letter.reliability.accuracy) == ("Gossip", None)
    assert 1 < letter.likelihood_ratio < model.attribute({"a": texts["Letter"]})[0].likelihood_ratio
    assert "what other corpora have shown" in letter.sentence
    assert (own.verdict, own.reason) == ("undecided", "only-work")


def test_two_candidates_get_a_ratio_and_a_third_author_no_name(known_texts, texts):
    model = fit({name: text for name, text in known_texts.items() if name[0] in "DG"})
    others = {name: text for name, text in known_texts.items() if name[0] in "CL"}
    letter, *outsiders = model.attribute({"it": texts["Letter"]} | others)
    assert (letter.candidates[0].author, letter.has_probability) == ("Gossip", True)
    assert letter.candidates[0].probability > 0.9 and letter.likelihood_ratio > 1
    assert [it.author for it in outsiders] == [None] * 8


def test_a_candidate_too_short_to_be_tried_at_this_length_still_comes_first(known_texts, texts):
    three = {
        k: text[: 700 if k[0] == "G" else None] for k, text in known_texts.items() if k[0] != "C"
    }
    verdict = fit(three).attribute({"it": texts["Letter"]})[0]
    assert (verdict.candidates[0].author, verdict.reliability.outsiders) == ("Gossip", 2)
    assert verdict.verdict != "none"


def test_delta_rejects_no_author_on_the_parts_of_one_book(known_texts, texts):
    one_each = {name: text for name, text in known_texts.items() if "River" in name}
    verdict = fit(one_each, "single work", method="delta").attribute({"it": texts["Letter"]})[0]
    assert verdict.candidates[0].author == "Gossip" and verdict.verdict != "none"


def test_a_rate_too_low_to_measure_is_not_claimed(model, texts):
    verdict = model.attribute({"it": texts["Letter"]}, false_accept=0.001)[0]
    assert verdict.verdict == "undecided" and 0.001 < verdict.outsider_rate < 0.05


def test_a_candidate_with_a_few_words_does_not_spoil_the_rest(known_texts, texts):
    model = fit(known_texts | {"Zed_Note": "Он ушёл домой.", "Zed_Card": "Она пришла, и всё."})
    assert model.attribute({"it": texts["Letter"]})[0].author == "Gossip"


@pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning", "error::RuntimeWarning")
@pytest.mark.parametrize("method", ["whitened", "delta"])
@pytest.mark.parametrize(
    "pair", [("cat", "dog"), ("a b, c.", "c b a"), (ENGLISH * 9, ENGLISH * 9 + "a")]
)
def test_next_to_no_known_text_gives_no_name(method, pair):
    model = fit({"Ann_Mat": pair[0], "Bob_Hat": pair[1]}, method=method)
    result = model.attribute({"long": ENGLISH * 5, "word": "cat"})
    assert [verdict.verdict for verdict in result] == ["undecided"] * 2
    json.dumps(result.to_dict(), allow_nan=False)


def test_errors_name_the_remedy(model, known, texts):
    for call, message in [
        (lambda: pocherk.Attributor().attribute(known), "not fitted"),
        (lambda: fit(known.by("Gossip")), "at least 2 authors"),
        (lambda: fit({"Letter": texts["Letter"], "Garden": texts["Garden"]}), "no author.*before"),
        (lambda: fit({"A_b": ["a", "b"], "C_d": ["c"]}), "whole texts"),
        (lambda: pocherk.Attributor(false_accept=5), "share from 0 to 1"),
        (lambda: pocherk.Attributor(false_accept=1), "closed-set"),
        (lambda: pocherk.Attributor(closed_set="no"), "True or False"),
        (lambda: pocherk.report(known, model), "questioned must be a path.*come first"),
        (lambda: model.attribute([known["Gossip_River"]] * 2), "share a name"),
        (lambda: pocherk.Attributor(n_mfw=100), "method delta"),
        (lambda: model.attribute(pocherk.load({"a": "да"}, fold=False)), "same options"),
    ]:
        with pytest.raises(pocherk.PocherkError, match=message):
            call()
