"""Words that are left out, kinds of feature, and names where no capital shows them."""

import json
import re
from itertools import product

import numpy as np
import pytest

import pocherk
from pocherk.features.style.function_words import are_function_words

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")
STOPS = ["Не", "на"]


def scores(model, text):
    return {it.author: it.score for it in model.attribute({"q": text})[0].candidates}


def features(model):
    style = model.model.methods[0].features
    return [style.spell(at) for at in range(len(style))]


@pytest.mark.parametrize("options", [{}, {"method": "delta"}, {"as_typed": True}], ids=str)
def test_one_stop_word_may_stand_for_another(known, letter, options):
    swapped = re.sub(r"\bне\b", "на", letter)
    model = pocherk.Attributor(stopwords=STOPS, **options).fit(known)
    assert scores(model, swapped) == scores(model, letter)
    plain = pocherk.Attributor(**options).fit(known)
    assert scores(plain, swapped) != scores(plain, letter)
    assert not [it for _, it in features(model) if {"не", "на"} & {*it.split()}]


@pytest.mark.parametrize(
    ("asked", "kinds"),
    [
        ("words", {"word"}),
        ("letters", {"letters"}),
        (["patterns"], {"pair", "triple", "clause"}),
        ("function words,letters", {"word", "letters"}),
    ],
)
def test_only_the_kinds_asked_for_count_and_as_they_do_by_default(known, letter, asked, kinds):
    model, plain = (pocherk.Attributor(features=it).fit(known) for it in (asked, None))
    assert {kind for kind, _ in features(model)} == kinds
    own, usual = (
        dict(zip(features(it), seen.counters[0].counts(seen.spans)[0], strict=True))
        for it in (model, plain)
        for seen in [it.examine({"q": letter})]
    )
    assert own.items() <= usual.items() and sum(own.values())


@pytest.mark.parametrize(
    ("ranked", "expected"),
    [
        ("the of state , upon government whilst", "the of upon whilst"),
        ("и в сказал не человек был , она", "и в не был она"),
    ],
)
def test_function_words(ranked, expected):
    assert np.array(ranked.split())[are_function_words(ranked.split())].tolist() == expected.split()


def test_in_another_language_the_commonest_words_stand_in():
    words = [",", *map("".join, product("bdgklmnprst", "aeiou", "klmnrs"))]
    assert np.flatnonzero(are_function_words(words)).tolist() == [*range(1, 101)]


def test_a_saved_model_keeps_its_scope_through_every_question(known, examples, tmp_path):
    model = pocherk.Attributor(features="patterns,letters", stopwords=iter(STOPS)).fit(known)
    model.save(path := tmp_path / "model.pocherk")
    asked = examples / "questioned"
    again = pocherk.Attributor.load(path).attribute(asked)
    assert again.to_dict() == model.attribute(asked).to_dict()
    assert "letter groups and patterns only" in again.to_text()
    for result in (
        pocherk.verify(path, asked, "Gossip", stopwords=STOPS),
        pocherk.verify(model, asked, "Gossip", impostors=known.by("Dreamer")),
        pocherk.segment(path, asked / "Journey.txt"),
        pocherk.evaluate(model),
        pocherk.report(model),
    ):
        assert result.settings["feature_kinds"] == ["letters", "patterns"]
        assert result.settings["stopwords"] == ["не", "на"]
    with pytest.raises(pocherk.PocherkError, match="needs the known texts"):
        pocherk.verify(path, asked, "Gossip", stopwords=["и"])


@pytest.mark.parametrize("command", ["attribute", "verify", "evaluate", "segment", "alone"])
def test_commands(cli, examples, tmp_path, command):
    (stops := tmp_path / "stops.txt").write_text("не\nНа\n", "utf-8")
    known, book = examples / "known", examples / "questioned/Journey.txt"
    arguments = {
        "verify": ["verify", known, book, "--author", "Gossip"],
        "evaluate": ["evaluate", known],
        "alone": ["segment", book],
    }.get(command, [command, known, book])
    run = cli(*arguments, "--stopwords", stops, "--features", "words", "--json")
    settings = json.loads(run.stdout)["settings"]
    assert (settings["stopwords"], settings["feature_kinds"]) == (["не", "на"], ["words"])


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"features": "nouns"}, "function-words, words"),
        ({"features": []}, "must name some"),
        ({"features": "tags,words"}, "syntax alone"),
        ({"features": "tags", "as_typed": True}, "syntax alone"),
        ({"features": "letters", "method": "delta"}, "Delta counts words"),
        ({"stopwords": "the"}, "list of strings"),
    ],
)
def test_refusals(known, options, error):
    with pytest.raises(pocherk.PocherkError, match=error):
        pocherk.Attributor(**options).fit(known)


@pytest.mark.parametrize("kind", ["function-words", "letters"])
def test_a_book_alone_is_divided_by_one_kind(texts, kind):
    hands = [
        " ".join(v for k, v in texts.items() if k.startswith(it)) for it in ("Gossip", "Dreamer")
    ]
    found = pocherk.segment({"book": " ".join(hands)}, features=kind)
    assert found.segments[0].words == pytest.approx(len(hands[0].split()), rel=0.1)


def test_tags_are_not_guessed_in_another_language(papers):
    with pytest.raises(pocherk.PocherkError, match="Russian only"):
        pocherk.Attributor(features="tags").fit(papers[0])


def test_stop_words_that_never_occur_are_warned_of(known):
    with pytest.warns(pocherk.PocherkWarning, match="zebra"):
        pocherk.Attributor(stopwords=["zebra"]).fit(known)


def treebank(seed, order, lemma="w"):
    """Sentences of random words, which only the order of their tags tells apart."""
    random, lines = np.random.default_rng(seed), []
    for _ in range(150):
        tags = order if random.random() < 0.7 else random.permutation(order)
        words = [lemma + "".join(random.choice([*"aeiou"], 2)) for _ in tags]
        rows = [*zip(words, tags, strict=True), (".", "PUNCT")]
        lines += [f"{at}\t{w}\t{w}\t{tag}" + "\t_" * 6 for at, (w, tag) in enumerate(rows, 1)]
        lines.append("")
    return "\n".join(lines) + "\n"


def test_syntax_alone_reads_each_tokens_own_tag(tmp_path):
    orders = {"Anna": ["ADJ", "NOUN", "VERB", "ADV"], "Boris": ["ADV", "VERB", "NOUN", "ADJ"]}
    (known := tmp_path / "known").mkdir()
    for seed, (author, title) in enumerate(product(orders, ("Sea", "Land", "Sky"))):
        (known / f"{author}_{title}.conllu").write_text(treebank(seed, orders[author]))
    pocherk.Attributor(features="tags", closed_set=True).fit(known).save(tmp_path / "m.pocherk")
    model = pocherk.Attributor.load(tmp_path / "m.pocherk")
    for author, order in orders.items():
        (path := tmp_path / "asked.conllu").write_text(treebank(99, order))
        verdict = model.attribute(path)[0]
        assert verdict.candidates[0].author == author
        assert set(verdict.evidence.favouring[0].feature.split()) <= {*order, "."}


def test_russian_syntax_is_blind_to_the_choice_of_a_noun():
    random = np.random.default_rng(0)
    nouns, verbs = ["дом", "город", "человек", "ветер"], ["стоит", "молчит", "ждет", "спит"]

    def write(form):
        pairs = ((random.choice(nouns), random.choice(verbs)) for _ in range(200))
        return " ".join(random.choice([form, form, "И {} не {}."]).format(*it) for it in pairs)

    forms = {"Anna": "Старый {} {} тихо.", "Boris": "Тихо {1}, но {0} {1}."}
    known = {f"{a}_{t}": write(forms[a]) for a, t in product(forms, ("Sea", "Land", "Sky"))}
    model, text = pocherk.Attributor(features="tags").fit(known), write(forms["Boris"])
    found = scores(model, text)
    assert found == scores(model, text.replace("дом", "город")) and found["Boris"] > found["Anna"]
    book = " ".join(write(form) for form in forms.values() for _ in range(3))
    halves = pocherk.segment({"book": book}, features="tags").segments
    assert [it.words for it in halves[:-1]] == pytest.approx([2400], abs=20)


def with_heroes(texts):
    """In lower case, with one hero throughout each author's works."""
    authors = sorted({name.split("_")[0] for name in texts})
    heroes = dict(zip(authors, ("фрумкин", "зюзя", "щукарь", "юджин"), strict=False))
    return heroes, {
        name: text.lower().replace(". ", f". {heroes[name.split('_')[0]]} ", 25)
        for name, text in texts.items()
    }


def test_names_do_not_count_without_capitals(texts, letter):
    heroes, known = with_heroes(texts)
    model = pocherk.Attributor().fit(known)
    found = [scores(model, letter.lower().replace(". ", f". {it} ")) for it in heroes.values()]
    assert found[1:] == found[:-1]
    assert ("word", "и") in features(model)


def test_a_habit_is_no_name_and_cased_texts_keep_their_bursts(papers):
    cased = pocherk.Attributor().fit(papers[0])
    lowered = pocherk.Attributor().fit(
        {name: it.original.lower() for name, it in papers[0].items()}
    )
    assert {("word", "upon"), ("word", "while")} <= set(features(lowered))
    assert cased.model.methods[0].features.spells_rare_words
    assert {it for it in features(cased) if it[0] == "word"} - set(features(lowered))
