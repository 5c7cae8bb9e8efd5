from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pocherk
from pocherk.analyses.contrast.markers import author_markers
from pocherk.corpus import zeta

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")


def drawn(seed, works, length=200, types=600):
    """Works of one source, each with favourite words of its own."""
    rng = np.random.default_rng(seed)
    weights = rng.gamma(2, size=(works, types)) / np.arange(5, types + 5)
    return [[f"w{it}" for it in rng.choice(types, length, p=row / row.sum())] for row in weights]


def by_word(result):
    return {marker.word: marker for marker in result.words}


def test_craigs_list_is_that_of_the_bare_measure(known):
    a, b = known.by("Gossip"), known.by("Laconic")
    result = pocherk.contrast(a, b, segment_size=300)
    assert [marker[:5] for marker in result.words] == [tuple(it) for it in zeta(a, b, 300)]
    assert result.names == ["Gossip", "Laconic"]


def test_variants_by_hand():
    a, b = list("xyxyxzxq"), list("xzwzwzyz")
    words = by_word(pocherk.contrast(a, b, segment_size=2))
    assert words["x"][1:6] == (1, 0.25, 0.75, 2, 0.6)
    assert words["w"][1:6] == (0, 0.5, -0.5, -2, -1)
    for variant, order in {"craig": "xqywz", "eder": "xyz"}.items():
        assert "".join(by_word(pocherk.contrast(a, b, segment_size=2, variant=variant))) == order


@pytest.mark.parametrize("variant", ["craig", "log", "eder"])
@pytest.mark.parametrize("n", [0, 1, 25, None])
def test_each_end_is_that_of_the_whole_list_though_words_tie(variant, n):
    texts = drawn(4, 10)
    for text in texts[:5]:
        text[::20] = ["tell", "told"] * 5
    result = pocherk.contrast(texts[:5], texts[5:], segment_size=50, variant=variant)
    assert result.preferred(n) == [it for it in result.words if it.zeta > 0][:n]
    assert result.avoided(n) == [it for it in reversed(result.words) if it.zeta < 0][:n]
    passed = [it for it in result.words if it.p <= 0.05]
    assert result.significant() == sorted(passed, key=lambda it: it.p)


def test_the_logarithm_favours_the_rarer_word():
    a, b = [*["often"] * 10, *["seldom"] * 3], [*["often"] * 5, *["other"] * 8]
    first = [pocherk.contrast(a, b, segment_size=1, variant=it).words[0] for it in ("craig", "log")]
    assert [marker.word for marker in first] == ["often", "seldom"]


@pytest.mark.parametrize(("seed", "first", "second"), [(0, 3, 4), (1, 4, 4), (2, 6, 2), (3, 6, 5)])
def test_p_is_that_of_trying_every_dealing(seed, first, second):
    texts = drawn(seed, first + second)
    texts[0] *= 2
    for text in texts[:first]:
        text[::25] = ["tell"] * len(text[::25])
    result = pocherk.contrast(texts[:first], texts[first:], segment_size=50)
    words = list(by_word(result))
    parts = [[set(text[at : at + 50]) for at in range(0, len(text), 50)] for text in texts]
    shares = np.array([[np.mean([w in it for it in own]) for w in words] for own in parts])

    def statistic(chosen):
        difference = shares[list(chosen)].mean(0) - np.delete(shares, chosen, 0).mean(0)
        return difference / (shares.std(0) + 0.1)

    largest = np.array([abs(statistic(it)).max() for it in combinations(range(len(texts)), first)])
    for marker, own in zip(result.words, statistic(range(first)), strict=True):
        expected = np.mean(largest >= abs(own) - 1e-9) if own * marker.zeta > 0 else 1
        assert marker.p == pytest.approx(expected)
    assert result.significance.exact
    assert by_word(result)["tell"].p == result.significance.least_p <= 0.05


def test_one_source_seldom_has_markers_and_does_not_look_separated():
    results = []
    for seed in range(40):
        texts = drawn(seed, 10)
        results.append(pocherk.contrast(texts[:5], texts[5:], segment_size=100, markers=50))
    assert sum(min(it.p for it in result.words) <= 0.05 for result in results) <= 5
    right = sum(result.placing.tally(side)[0] for result in results for side in (0, 1))
    assert right / (40 * 20) < 0.6


def test_random_permutations_follow_the_seed_and_approach_the_exact_p():
    texts = drawn(3, 13)

    def p(**options):
        result = pocherk.contrast(texts[:6], texts[6:], segment_size=50, **options)
        return [marker.p for marker in result.words]

    assert p(permutations=999) == p(permutations=999) != p(permutations=999, seed=1)
    assert p(permutations=999) == pytest.approx(p(), abs=0.06)


@pytest.mark.parametrize(
    ("first", "second", "enough"), [(1, 1, False), (3, 3, False), (2, 4, False), (2, 5, True)]
)
def test_too_few_works_are_said_to_be(first, second, enough):
    texts = drawn(0, first + second)
    result = pocherk.contrast(texts[:first], texts[first:])
    assert result.significance.has_enough_works == enough
    assert ("Too few works" not in repr(result)) == enough


def test_volumes_copies_and_versions_are_one_work():
    t = drawn(0, 5)
    a = {"A_War1": t[0], "A_War2": t[1], "A_Nose": t[2], "A_Copy": t[2], "A_Cut": t[2][20:]}
    result = pocherk.contrast(a, {"B_One": t[3], "B_Other": t[4]})
    assert [side.works for side in result.sides] == [2, 2]


texts = st.lists(
    st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=6), min_size=1, max_size=4
)


@given(texts, texts, st.sampled_from(["craig", "log"]))
def test_swapping_the_sides_mirrors_the_result(a, b, variant):
    a, b = [[*text, "A"] for text in a], [[*text, "B"] for text in b]
    options = {"segment_size": 3, "variant": variant}
    forth, back = pocherk.contrast(a, b, **options), pocherk.contrast(b[::-1], a[::-1], **options)
    assert {w: (-it.zeta, pytest.approx(it.p)) for w, it in by_word(back).items()} == {
        w: (it.zeta, it.p) for w, it in by_word(forth).items()
    }


def test_short_texts_on_one_side_do_not_hand_every_word_to_the_other():
    long, short = drawn(0, 2, length=2000), drawn(1, 20, length=200)
    result = pocherk.contrast(long, short)
    assert result.settings["segment_size"] == 200
    assert abs(np.mean([marker.zeta for marker in result.words])) < 0.01
    with pytest.warns(pocherk.PocherkWarning, match="2,000 words on one side and 200"):
        pocherk.contrast(long, short, segment_size=2000)


def test_a_known_work_is_placed_as_if_it_were_questioned(known):
    options = {"corpus": known, "segment_size": 300, "markers": 40}
    whole = pocherk.contrast("Gossip", "Dreamer", **options)
    others = known.select(["Gossip_Market", "Gossip_Station", "Gossip_Winter"])
    apart = pocherk.contrast(others, "Dreamer", questioned="Gossip_River", **options)
    a, b = (
        [it[4:6] for it in result.placing.segments if it.text == "Gossip_River"]
        for result in (whole, apart)
    )
    assert len(a) == 3
    assert np.array(a) == pytest.approx(np.array(b), abs=0.006)  # Names are found on all texts.


def test_questioned_texts_change_nothing_else(known, examples):
    def run(questioned):
        return pocherk.contrast("Gossip", "Chronicler", corpus=known, questioned=questioned)

    batch, alone = run(examples / "questioned"), run(examples / "questioned" / "Letter.txt")
    assert batch.words == run(None).words
    assert set(alone.placing.segments) < set(batch.placing.segments)
    nearer = {segment.text: segment.nearer for segment in batch.placing.segments}
    assert (nearer["Letter"], nearer["Garden"]) == (0, 1)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ах, вот и Пьер идёт. Ну, где Пьер? Ах да.", {"пьер"}),
        ("Well, I saw old Tom there and I'm glad of it. Well done.", {"tom"}),
        ("Ναι, είδα τον Νίκο χθες το βράδυ στο σπίτι.", {"νίκο"}),
        pytest.param("Der Hund sieht die Katze und das Haus. " * 15, set(), id="German"),
    ],
)
def test_names_are_told_by_capitals_inside_sentences(text, names):
    corpus = pocherk.load({"a": text, "b": "x y z"})
    result = pocherk.contrast(corpus["a"], corpus["b"])
    found = {marker.word for marker in result.words if marker.likely_name}
    assert found == set(pocherk.load({"n": " ".join(names)})["n"] if names else ())


@pytest.mark.parametrize(
    ("units", "name", "plain"),
    [
        ({}, "егоров", "потом"),
        ({"lemmas": True}, "егоров", "сказать"),
        ({"ngrams": 2}, "сказал_егоров", "он_не"),
    ],
)
def test_names_in_any_unit_and_in_sides_read_apart(examples, units, name, plain):
    a, b = (pocherk.load(examples.glob(f"known/{it}_*"), **units) for it in ("Gossip", "Laconic"))
    words = by_word(pocherk.contrast(a, b))
    assert (words[name].likely_name, words[plain].likely_name) == (True, False)
    assert name not in by_word(pocherk.contrast(a, b, names=False))


def test_a_word_of_one_book_is_flagged_but_not_every_word_of_a_long_book():
    a = {"A_Long": ["whale", "the"] * 30, "A_Short": ["sea", "the"] * 2}
    words = by_word(pocherk.contrast(a, {"B_Only": ["moor", "a"] * 9}, segment_size=2))
    assert "Long" in words["whale"].one_work
    assert words["the"].one_work is words["moor"].one_work is None


def test_feature_options(known):
    def words(**options):
        return set(by_word(pocherk.contrast("Gossip", "Dreamer", corpus=known, **options)))

    both = {name: known[name] for name in known if name.startswith(("Gossip", "Dreamer"))}
    for options in ({"n_mfw": 30, "skip": 5}, {"n_mfw": None, "culling": 0.5, "pronouns": "ru"}):
        assert words(**options) == set(pocherk.corpus.frequency_table(both, **options))
    assert words(words=["Её", "да", "и"], stopwords=["и"]) == {"ее", "да"}


def test_each_authors_markers_are_those_against_the_rest(known):
    for author, found in author_markers(known).items():
        result = pocherk.contrast(author, corpus=known, names=False)
        expected = [it[:4] for it in result.preferred() if not it.one_work][:12]
        assert [tuple(it) for it in found.preferred] == expected
        assert [it.zeta for it in found.avoided] == [it.zeta for it in result.avoided(12)]


def test_the_federalist(shared):
    folder = shared / "corpora" / "federalist"
    result = pocherk.contrast(
        "Hamilton", "Madison", corpus=folder / "known", questioned=folder / "disputed"
    )
    assert (result.preferred(1)[0].word, result.avoided(1)[0].word) == ("upon", "whilst")
    assert result.preferred(1)[0].p < 0.001
    assert {it.nearer for it in result.placing.segments if it.text.startswith("Disp")} == {1}
