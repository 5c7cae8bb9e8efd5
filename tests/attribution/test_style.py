from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import poisson

import pocherk
from pocherk.features.style.chance import BLOCK_TOKENS, Chance
from pocherk.features.style.counting import StyleCounter
from pocherk.features.style.selection import choose_style
from pocherk.features.windows import equal_parts


def counted(text):
    running = pocherk.load({"text": text}).running
    style = choose_style(running, [running.spelled], np.array([0]), np.ones(1))
    counts = StyleCounter(style, running).counts(running.spelled)[0]
    return {style.spell(column): count for column, count in enumerate(counts.tolist())}


def test_features_of_a_sentence():
    counts = counted("The cat, the hat; so the cat sat on it. Go")
    assert counts["word", "the"] == 3
    assert counts["word", ";"] == 1
    assert counts["letters", "at_"] == 4
    assert counts["letters", "_cat"] == 2
    assert counts["pair", "the cat"] == 2
    assert counts["triple", "cat , the"] == 1
    assert counts["clause", ", ‹2› ;"] == 1
    assert counts["clause", "; ‹5–6› ."] == 1


@given(st.lists(st.text("abя", min_size=1, max_size=5), min_size=3, max_size=15))
def test_counts_agree_with_plain_counting(words):
    words = [word.replace("a", "ж").replace("b", "д") for word in words]
    expected = Counter(("word", word) for word in words)
    expected += Counter(("pair", " ".join(words[at : at + 2])) for at in range(len(words) - 1))
    expected += Counter(("triple", " ".join(words[at : at + 3])) for at in range(len(words) - 2))
    for word in words:
        for size in (3, 4):
            starts = range(len(word) + 3 - size)
            expected += Counter(("letters", f"_{word}_"[at : at + size]) for at in starts)
    assert counted(" ".join(words)) == expected


@pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")
def test_a_name_of_one_author_is_no_feature(known_texts):
    named = {
        name: text.replace(",", ", Пафнутий,") if name.startswith("Gossip") else text
        for name, text in known_texts.items()
    }
    style = pocherk.Attributor().fit(named).model.methods[0].features
    assert "пафнутий" not in style.words
    assert "афну" not in style.grams


@pytest.mark.parametrize("tokens", [BLOCK_TOKENS, BLOCK_TOKENS / np.e**2])
def test_chance_is_the_mean_root_of_a_poisson_count(tokens):
    rates, counts = np.array([1e-5, 1e-3, 0.05]), np.arange(200)
    means = [poisson.pmf(counts, rate * tokens) @ np.sqrt(counts) for rate in rates]
    assert Chance(rates).of_block(tokens)[0] == pytest.approx(means, rel=1e-3)


def test_vectors_mean_the_same_at_every_length():
    random, vocabulary = np.random.default_rng(0), ["one", "two", "six", "ten"]
    usual, shifted = (
        pocherk.load({"text": " ".join(random.choice(vocabulary, 120_000, p=rates))}).running
        for rates in ([0.8, 0.17, 0.028, 0.002], [0.78, 0.187, 0.031, 0.002])
    )
    counter = StyleCounter(choose_style(usual, [usual.spelled], np.array([0]), np.ones(1)), shifted)
    short, long = (
        counter.vectors(equal_parts(shifted.spelled, np.array([parts]))[0]).mean(axis=0)[:3]
        for parts in (2000, 20)
    )
    assert short == pytest.approx(long, abs=0.04)
    assert long[1] == pytest.approx(np.sqrt(600 * 0.187) - np.sqrt(600 * 0.17), abs=0.08)


def test_a_span_is_counted_without_its_neighbours(model, known):
    counter, tokens = model.model.methods[0].counter(known.running), known.running.spelled
    spans = replace(tokens, starts=np.array([0, 50, 20]), stops=np.array([50, 900, 21]))
    alone = [counter.vectors(spans.select([row]))[0] for row in range(3)]
    assert np.array_equal(counter.vectors(spans), alone)


def test_texts_loaded_together_share_a_counter_and_others_do_not(model, examples):
    together, apart = (pocherk.load(examples / "questioned") for _ in range(2))
    first, second = (model.examine(together.select([it])).counters for it in ("Garden", "Letter"))
    assert first is second and model.examine(apart).counters is not first
