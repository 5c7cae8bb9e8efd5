import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

import pocherk
from pocherk import corpus as measures

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")


def test_every_author_gets_the_numbers_of_the_bare_measures(known):
    result = pocherk.compare(known)
    assert len(result.pairs) == 6
    for pair in result.pairs:
        a, b = known.by(pair.a), known.by(pair.b)
        assert pair.chi_square == pytest.approx(measures.kilgarriff_chi2(a, b))
        assert pair.mendenhall_distance == measures.mendenhall_distance(a, b)
        assert result.curves[pair.a] == measures.mendenhall_curve(a)
        assert result.function_words[pair.b] == measures.function_words_profile(b)


text = st.lists(st.sampled_from("aaaabbbccdefghi"), min_size=1, max_size=30)


@given(st.lists(text, min_size=3, max_size=3), st.integers(1, 6))
def test_each_pair_has_its_own_most_frequent_words(texts, n_mfw):
    texts = {name: [*words, name] for name, words in zip("XYZ", texts, strict=True)}
    for pair in pocherk.compare(*texts.values(), labels=list(texts), n_mfw=n_mfw).pairs:
        expected = measures.kilgarriff_chi2(texts[pair.a], texts[pair.b], n_mfw)
        assert pair.chi_square == pytest.approx(expected)


def test_the_words_parts_add_up_to_pearsons_statistic():
    pair = pocherk.compare(list("xxxxxxyyzz"), list("xyyyz")).pairs[0]
    assert pair.chi_square == pytest.approx(chi2_contingency([[6, 2, 2], [1, 3, 1]]).statistic)
    assert sum(term.chi_square for term in pair.words) == pytest.approx(pair.chi_square)
    assert pair.words[0][:3] == ("y", 200, 600)


def test_equal_sizes_undo_the_nearness_of_a_small_side():
    rng = np.random.default_rng(0)
    sources = ((0.5, 20_000), (0.55, 20_000), (0.7, 400))
    sides = [rng.choice(["x", "y"], size, p=(p, 1 - p)).tolist() for p, size in sources]
    result = pocherk.compare(*sides)
    alike, unlike = result.pair("A", "B"), result.pair("C", "A")
    assert alike.chi_square > unlike.chi_square
    assert alike.chi_square_equal < unlike.chi_square_equal
    assert result.pairs == pocherk.compare(*sides).pairs != pocherk.compare(*sides, seed=1).pairs


def test_the_order_of_texts_and_sides_does_not_matter(known):
    forth = pocherk.compare("Gossip", "Laconic", corpus=known).pairs[0]
    back = pocherk.compare("Laconic", "Gossip", corpus=known.select(list(known)[::-1])).pairs[0]
    assert forth[2:6] == pytest.approx(back[2:6])


def test_lengths_and_function_words_are_of_words_whatever_is_counted(known, examples):
    plain, other = (
        pocherk.compare(known),
        pocherk.compare(pocherk.load(examples / "known", chars=3)),
    )
    assert (other.curves, other.function_words) == (plain.curves, plain.function_words)
    assert len(other.pairs[0].words[0].word) == 3


def test_english_lacks_only_function_words(known):
    result = pocherk.compare(["the", "cat"], ["a", "dog"], known.by("Gossip"))
    assert list(result.function_words) == ["Gossip"]
    assert "No function-word profile for A, B" in str(result.notes[0])
    assert result.pairs[0].chi_square == 4


def test_a_pair_with_none_of_the_listed_words_has_no_chi_square():
    result = pocherk.compare(["a"], ["b"], ["c", "d"], words=["c"])
    assert np.isnan(result.pair("A", "B").chi_square)
    assert result.pair("A", "C").chi_square == pytest.approx(0.5)
    assert "nan" not in repr(result)
