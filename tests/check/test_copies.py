import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pocherk
from pocherk.core.stream import Stream
from pocherk.features.fingerprints import Fingerprints, shingles


def prose(seed, length):
    return [f"w{rank}" for rank in np.random.default_rng(seed).zipf(1.1, length) % 5000]


def found(texts, kind):
    return [finding for finding in pocherk.check(texts).findings if finding.kind == kind]


def test_a_passage_is_found_through_another_vocabulary():
    known = [prose(seed, 5000) for seed in range(3)]
    prints = Fingerprints.of(Stream.of(known))
    asked = [prose(9, 3000), known[2][700:1200], prose(8, 2000) + known[1][:2000], ["w1"]]
    sources, shares = prints.find(Stream.of(asked))
    assert sources.tolist() == [-1, 2, 1, -1]
    assert shares == pytest.approx([0, 1, 0.5, 0], abs=0.08)


def test_hashes_never_change_because_saved_models_hold_them():
    hashes, _ = shingles(Stream.of([list("абвгдежз")]), 1)
    assert hashes.tolist() == [5097525151824174]


@given(st.lists(st.sampled_from(["а", "да", "no"]), max_size=40), st.sampled_from([5, 8]))
def test_equal_runs_and_only_they_have_equal_hashes(words, length):
    runs = [tuple(words[at : at + length]) for at in range(len(words) - length + 1)]
    hashes = shingles(Stream.of([words]), 1, length)[0].tolist()
    assert [runs.index(run) for run in runs] == [hashes.index(hash_) for hash_ in hashes]


def test_overlaps_are_measured_and_grouped():
    book, other = prose(0, 20_000), prose(1, 20_000)
    texts = {
        "A_book": book,
        "A_copy": book,
        "B_half": book[:4000] + prose(2, 4000),
        "A_excerpt": book[9000:9600],
        "C_other": other,
        "D_quoting": prose(3, 5000) + other[:100],
    }
    (duplicate,), (overlap,) = found(texts, "duplicate"), found(texts, "overlap")
    assert duplicate.texts == ("A_book", "A_copy")
    assert [(pair.text, pair.holder) for pair in overlap.pairs] == [
        ("A_excerpt", "A_book"),
        ("B_half", "A_book"),
    ]
    assert [pair.share for pair in overlap.pairs] == pytest.approx([1, 0.5], abs=0.03)
    assert "authors differ: A, B" in overlap.message


def test_boilerplate_in_many_texts_is_one_finding():
    texts = {f"A_{seed}": prose(0, 100) + prose(seed, 200) for seed in range(1, 201)}
    (overlap,) = found(texts, "overlap")
    assert len(overlap.texts) == 200 and len(overlap.pairs) < 400 and len(overlap.message) < 400


def test_a_text_pasted_twice():
    texts = {"A_twice": prose(0, 3000) * 2, "A_song": prose(1, 200) + prose(2, 30) * 4}
    (finding,) = found(texts, "repetition")
    assert finding.texts == ("A_twice",)
    assert finding.numbers["share"] == pytest.approx(0.5, abs=0.01)
