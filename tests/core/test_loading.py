import json

import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import pocherk
from pocherk.core import kernel, memory, stream
from pocherk.core.stream import Stream
from pocherk.reading import loader, tokenizing


def units(text, **options):
    return list(pocherk.load({"text": text}, **options)["text"])


def test_the_agreed_cases(shared):
    cases = json.loads((shared / "inputs/words.json").read_text("utf-8"))
    assert [units(case["text"]) for case in cases] == [case["words"] for case in cases]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("уби-\nрать кто-\r\nто", {}, ["убирать", "кто-то"]),
        ("a drawing-\nroom, a drawing-room", {}, ["a", "drawing-room", "a", "drawing-room"]),
        ("Ещё въ лѣсу", {"fold": False}, ["ещё", "въ", "лѣсу"]),
        (
            "Кошки ели, ещё 5 рыб",
            {"lemmas": True, "ngrams": 3},
            ["кошка_есть_еще", "есть_еще_рыба"],
        ),
        ("«Да»,\n\n  ёж", {"chars": 4}, ['"да"', 'да",', 'а", ', '", е', ", еж"]),
        ("补天 济时", {"tokenizer": str.split}, ["补天", "济时"]),
        ("Don't--x-ray 'tis", {"like_stylo": "English.all"}, ["don^t", "x-ray", "tis"]),
        ("Кто-то ещё", {"like_stylo": "Other"}, ["кто", "то", "ещё"]),
    ],
)
def test_units(text, options, expected):
    assert units(text, **options) == expected


@given(st.text("аб Ё-\n,'x1字"))
def test_each_token_knows_its_place(text):
    assume(any(letter in text for letter in "абЁx字") and "1" not in text)
    corpus = pocherk.load({"text": text})
    spelled = corpus.running.spelled
    firsts = [token[0] for token in spelled.vocabulary.take(spelled.row(0))]
    assert [text[place] for place in corpus["text"].places] == firsts


@given(st.lists(st.lists(st.text(st.characters(exclude_characters="\0"), max_size=8), max_size=30)))
def test_encoding_is_lossless(rows):
    encoded = Stream.of(rows)
    assert [encoded.vocabulary.take(encoded.row(at)) for at in range(len(rows))] == rows
    assert len(encoded.vocabulary) == len({word for row in rows for word in row})


@pytest.mark.parametrize("options", [{}, {"ngrams": 2}, {"chars": 3}])
def test_batches_spooling_and_compiling_change_nothing(examples, monkeypatch, options):
    files = sorted((examples / "known").iterdir())[:5]
    monkeypatch.setattr(kernel.Kernel, "_stays_interpreted", lambda *_: True)
    interpreted = pocherk.load(files, **options)
    monkeypatch.setattr(kernel.Kernel, "_stays_interpreted", lambda *_: False)
    monkeypatch.setattr(loader, "BATCH_BYTES", 25_000)
    monkeypatch.setattr(tokenizing, "_PIECE", 50)
    monkeypatch.setattr(memory, "MEMORY_BYTES", 1000)
    monkeypatch.setattr(stream, "BLOCK_IDS", 1000)
    pieced = pocherk.load(files, **options)
    assert pieced == interpreted
    assert all((pieced[name].places == interpreted[name].places).all() for name in pieced)


def test_scraps_do_not_make_a_book_foreign(known):
    texts = {"a": "Он не спал и всё слушал.", "b": "Он не ел и всё шёл."}
    corpus = pocherk.load(texts | {"book": " ".join(text.original for text in known.values())})
    assert "language" not in [finding.kind for finding in pocherk.check(corpus).findings]


def test_a_corpus_is_a_mapping_of_sequences(known):
    text = known["Gossip_River"]
    assert len(known) == 16 and text[-2:] == list(text)[-2:] and text[0] == next(iter(text))
    assert list(known.by("gossip")) == [name for name in known if name.startswith("Gossip")]
    with pytest.raises(KeyError, match="did you mean Gossip_River"):
        known["Gosip_River"]


def test_a_frame_has_one_text_in_a_row():
    corpus = pocherk.load(pd.DataFrame({"name": ["x"], "author": ["A"], "text": ["Кот спит"]}))
    assert (dict(corpus), corpus.authors) == ({"x": ["кот", "спит"]}, ["A"])


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ({"blank": " ", "digits": "12", "fine": "word"}, {}, "(?s)blank.*empty.*digits.*no words"),
        ({"a": ["word"]}, {}, "one string"),
        ("A line\nof text", {}, "must be a path"),
        ("no/such/folder", {}, "no such file"),
        ({"a": "English words"}, {"lemmas": True}, "Russian only"),
        ({"a": "word"}, {"chars": 2, "ngrams": 2}, "choose one"),
        ({"a": "word"}, {"like_stylo": "Polish"}, "Other, English.all"),
    ],
)
def test_bad_input(source, options, message):
    with pytest.raises(pocherk.PocherkError, match=message):
        pocherk.load(source, **options)


@given(st.lists(st.text("аб Б-\xad\r\n[1]_'"), min_size=2, max_size=4))
def test_a_text_is_read_the_same_beside_others(tails):
    texts = {str(number): f"{tail[::-1]} слово {tail}" for number, tail in enumerate(tails)}
    for name, together in pocherk.load(texts).items():
        alone = pocherk.load({name: texts[name]})[name]
        assert (together, together.places.tolist()) == (alone, alone.places.tolist())


def test_texts_are_chosen_by_a_number():
    import pandas as pd

    corpus = pocherk.load(pd.DataFrame({"text": ["a", "b"], "year": [1850, 1851]}, ["x", "y"]))
    assert list(corpus.by(1851, "year")) == ["y"]
