import json
import re
from itertools import pairwise

import numpy as np
import pytest

import pocherk
from pocherk import PocherkError, segment

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")

TURN = "И вот она начинает говорить"
FRENCH = (
    "Eh bien, mon cher ami, je vous écris de la campagne, où il ne se passe rien du tout. "
    "Nous avons eu de la pluie toute la semaine, et ma tante ne sort plus de sa chambre. "
)


@pytest.fixture(scope="module")
def model(known):
    return pocherk.Attributor().fit(known)


@pytest.fixture(scope="module")
def texts(examples):
    return {file.stem: file.read_text("utf-8") for file in (examples / "questioned").iterdir()}


def authors(result):
    return [part.author for part in result.segments]


def nearest(result):
    assert all(part.author in (part.nearest, None) for part in result.segments)
    return [part.nearest for part in result.segments]


def assert_tiles(result, text):
    parts = result.segments
    assert "".join(text[part.start : part.end] for part in parts) == text
    assert all(a.end == b.start for a, b in pairwise(parts))
    assert all(part.end > part.start for part in parts)
    assert sum(part.words for part in parts) == result.words
    assert [it.position for it in result.boundaries] == [it.start for it in parts[1:]]
    assert all(it.earliest <= it.position <= it.latest for it in result.boundaries)
    if result.candidates:
        assert len(result.curves.evidence) == len(result.boundaries)
        assert all(it > result.curves.threshold for it in result.curves.evidence)
    json.dumps(result.to_dict(), allow_nan=False)


@pytest.mark.parametrize("with_known", [True, False])
def test_finds_the_sentence(model, texts, with_known):
    text = texts["Journey"]
    result = segment(model if with_known else None, {"Journey": text})
    assert nearest(result) == (["Laconic", "Dreamer"] if with_known else [None, None])
    (boundary,) = result.boundaries
    assert boundary.position == text.index(TURN)
    assert boundary.sentence.startswith(TURN)
    assert text[: boundary.position].rstrip().endswith(boundary.preceding)
    assert boundary.latest_word - boundary.earliest_word < 200
    assert boundary.p_value < 0.05
    assert result.one_hand is False
    assert_tiles(result, text)


@pytest.mark.parametrize(
    ("name", "author"), [("Letter", "Gossip"), ("Garden", "Chronicler"), ("Minutes", None)]
)
def test_one_hand(model, texts, name, author):
    result = segment(model, {name: texts[name]})
    assert authors(result) == [author]
    assert "one hand throughout" in repr(result)
    assert not segment({name: texts[name]}).boundaries


def test_an_outsider_between_two_parts_by_one_hand(model, texts):
    half = texts["Garden"].index("\n", len(texts["Garden"]) // 2) + 1
    parts = [texts["Garden"][:half], texts["Minutes"], texts["Garden"][half:], texts["Letter"]]
    result = segment(model, {"book": "".join(parts)})
    assert authors(result) == ["Chronicler", None, "Chronicler", "Gossip"]
    assert [it.hand for it in result.segments] == [1, 2, 1, 3]
    for boundary, truth in zip(result.boundaries, np.cumsum([*map(len, parts[:-1])]), strict=True):
        assert boundary.earliest <= truth <= boundary.latest
    assert_tiles(result, "".join(parts))
    closed = segment(model, {"book": "".join(parts)}, closed_set=True)
    assert "none" not in [it.verdict for it in closed.segments]
    assert authors(closed)[-1] == "Gossip"
    assert closed.caveats == ("closed-set",)


def test_a_closed_set_names_no_text_that_is_unlike_all_the_known(model, texts):
    book = {"it": texts["Minutes"].replace(",", ";")}
    assert model.attribute(book, closed_set=True)[0].reason == "untypical"
    assert [it.verdict for it in model.segment(book, closed_set=True).segments] == ["undecided"]


def test_positions_count_characters_as_decoded(model, texts, tmp_path):
    text = (
        "😀 1812\n\n" + texts["Journey"].replace("о", "о\u0301", 40).replace("\n", "\r\n") + "\n\n"
    )
    (file := tmp_path / "book.txt").write_bytes(text.encode("utf-16"))
    result = segment(model, file)
    assert result.segments[1].start == text.index(TURN)
    assert_tiles(result, text)


@pytest.mark.parametrize("with_known", [True, False])
def test_french_is_no_change_of_hand(model, texts, with_known):
    half = texts["Garden"].index("\n", len(texts["Garden"]) // 2) + 1
    text = texts["Garden"][:half] + FRENCH * 10 + "\n" + texts["Garden"][half:]
    result = segment(model if with_known else None, {"book": text})
    assert authors(result) == ["Chronicler" if with_known else None]
    assert result.foreign_words >= 10 * len(FRENCH.split())
    assert_tiles(result, text)


@pytest.mark.parametrize(
    ("text", "obstacle"), [("Да.", "too-short"), (FRENCH * 30, "other-language")]
)
def test_what_cannot_be_judged_is_not_called_one_hand(model, text, obstacle):
    result = segment(model, {"book": text})
    assert (result.obstacle, result.one_hand, authors(result)) == (obstacle, None, [None])
    assert "one hand" not in repr(result)
    assert_tiles(result, text)


@pytest.mark.parametrize("length", [1, 60, 400, 700, 1500, 6000])
def test_any_length(model, texts, length):
    text = texts["Garden"][:length]
    for known in (model, None):
        result = segment(known, {"book": text})
        assert authors(result) in (["Chronicler"], [None])
        assert length > 700 or result.one_hand is None
        assert_tiles(result, text)


@pytest.mark.parametrize("seed", range(5))
def test_no_change_in_shuffled_sentences(texts, seed):
    sentences = re.split(r"(?<=\.)\s+", " ".join(texts.values()))
    assert not segment(
        {"b": " ".join(np.random.default_rng(seed).permutation(sentences))}
    ).boundaries


@pytest.mark.parametrize("filler", [". " * 900, "1 2 3 " * 400])
def test_a_stretch_without_words_is_no_ones(model, texts, filler):
    text = texts["Letter"] + filler
    result = segment(model, {"book": text})
    assert authors(result) == ["Gossip", None]
    assert_tiles(result, text)


def test_a_book_that_never_varies():
    assert segment({"book": "Он пришёл домой и лёг спать. " * 2000}).one_hand


def test_a_style_that_returns_keeps_its_number(known):
    def joined(author, *subjects):
        return "".join(known[f"{author}_{subject}"].original for subject in subjects)

    text = joined("Gossip", "River", "Market") + joined("Laconic", "River", "Market", "Winter")
    result = segment({"book": text + joined("Gossip", "Winter", "Station")})
    assert [it.hand for it in result.segments] == [1, 2, 1]


@pytest.mark.parametrize("subjects", ["River Market Winter", "River"])
@pytest.mark.parametrize("with_background", [False, True])
def test_two_candidates(known, texts, subjects, with_background):
    few = known.select(f"{a}_{b}" for a in ("Laconic", "Dreamer") for b in subjects.split())
    others = known.select(it for it in known if it.startswith(("Gossip", "Chronicler")))
    result = segment(few, {"it": texts["Journey"]}, background=others if with_background else None)
    assert [(it.nearest, it.hand) for it in result.segments] == [("Laconic", 1), ("Dreamer", 2)]
    assert subjects == "River" or authors(result)[0] == "Laconic"
    assert result.curves.values.shape[1] == 2


def test_a_part_by_the_background_is_cut_out_and_never_named(known, texts):
    few, others = (
        known.select(it for it in known if it.startswith(names))
        for names in (("Laconic", "Dreamer"), ("Gossip", "Chronicler"))
    )
    result = segment(few, {"it": texts["Journey"] + texts["Letter"]}, background=others)
    assert nearest(result)[:2] == ["Laconic", "Dreamer"]
    assert authors(result)[::2] == ["Laconic", None]


@pytest.mark.parametrize("options", [{}, {"closed_set": True}, {"false_accept": 0.001}])
def test_each_part_has_the_verdict_of_attribute(model, texts, options):
    book = texts["Journey"] + texts["Minutes"] + texts["Letter"]
    result = model.segment({"it": book}, **options)
    assert len({it.hand for it in result.segments}) >= 3
    for hand in {it.hand for it in result.segments}:
        parts = [it for it in result.segments if it.hand == hand]
        (verdict,) = model.attribute({"it": "".join(map(result.text_of, parts))}, **options)
        assert {(it.author, it.reason) for it in parts} == {(verdict.author, verdict.reason)}
        assert all((it.confidence is None) == (it.verdict == "undecided") for it in parts)


def test_marks_draw_a_change_but_do_not_make_one(model, texts):
    """Where nothing in the words tells the place, the mark does."""
    at, filler = texts["Journey"].index(TURN), "Да. " * 3
    text = texts["Journey"][:at] + filler + texts["Journey"][at:]
    for mark in (at, at + len(filler)):
        result = segment(model, {"it": text}, marks=[2000, mark, 11_000])
        assert [it.position for it in result.boundaries] == [mark]
    assert segment(model, {"it": texts["Letter"]}, marks=range(0, 4000, 500)).one_hand


def test_a_known_text_is_held_out(model, known):
    result = segment(model, known["Gossip_River"], closed_set=True)
    assert (authors(result), result.caveats) == (["Gossip"], ("closed-set", "among-known"))


def test_every_kind_of_known_gives_one_answer(model, known, examples, tmp_path):
    model.save(tmp_path / "model.pocherk")
    pocherk.index(known, tmp_path / "index.pocherk")
    book = examples / "questioned/Journey.txt"
    want = segment(model, book)
    for source in (examples / "known", tmp_path / "model.pocherk", tmp_path / "index.pocherk"):
        result = segment(source, book)
        assert result.boundaries == want.boundaries
        assert result.settings["switch_cost"] == pytest.approx(want.settings["switch_cost"], 1e-4)
    assert nearest(segment(pocherk.Attributor("delta").fit(known), book)) == ["Laconic", "Dreamer"]


def test_a_stricter_level_costs_more(model, texts):
    costs = [
        segment(model, {"a": texts["Letter"]}, significance=it).settings["switch_cost"]
        for it in (0.2, 0.01)
    ]
    assert costs[0] < costs[1]


@pytest.mark.parametrize(
    ("book", "options", "message"),
    [
        ({"a": "Да.", "b": "Нет."}, {}, "must be one text, not 2"),
        ({"a": ["да", "нет"]}, {}, "whole texts"),
        ({"a": "Да."}, {"significance": 5}, "significance must be"),
        ({"a": "Да."}, {"significance": 0}, "significance must be"),
        ({"a": "Да."}, {"closed_set": True}, "need known texts"),
        (
            {"a": "Да. " * 30 + "Нет " * 30},
            {"known": {"A_1": "Да. Нет.", "B_1": "Нет. Да, да."}},
            "too short to show",
        ),
    ],
)
def test_refusals(book, options, message):
    with pytest.raises(PocherkError, match=message):
        segment(book=book, **options)


def test_arguments_in_the_wrong_order(model, examples):
    book = examples / "questioned/Journey.txt"
    for arguments in (book, model), (book, examples / "known"), (model,), ():
        with pytest.raises(PocherkError, match="the known texts, if any, and then the book"):
            segment(*arguments)


def test_real_novels(shared):
    def words(name, first, count):
        text = (shared / f"corpora/russian-novels/{name}.txt").read_text("utf-8-sig")
        return " ".join(text.split()[first : first + count]) + " "

    names = "Turgenev_Rudin Turgenev_Dym Pushkin_Dubrovsky Pushkin_CapitanskaaDochka Gorky_Mat"
    names += " Gorky_FomaGordeev Tolstoi_SemeynoyeSchastiye Tolstoi_Voskreseniye"
    model = pocherk.Attributor().fit({name: words(name, 0, 20_000) for name in names.split()})
    parts = [
        words(it, 5000, 6000)
        for it in ("Turgenev_Nakanune", "Bulgakov_Master", "Tolstoi_AnnaKarenina")
    ]
    result = segment(model, {"book": "".join(parts)})
    assert authors(result) == ["Turgenev", None, "Tolstoi"]
    truths = np.cumsum([*map(len, parts[:-1])])
    for boundary, truth in zip(result.boundaries, truths, strict=True):
        assert boundary.earliest <= truth <= boundary.latest
        assert abs(boundary.position - truth) < 4000
    assert segment(model, {"book": words("Turgenev_OttsyIDeti", 0, 60_000)}).one_hand

    scenes = [
        words("Turgenev_Nakanune", 5000, 4000),
        words("Tolstoi_AnnaKarenina", 5000, 4000),
        words("Turgenev_Nakanune", 9000, 1400),
        words("Tolstoi_AnnaKarenina", 9000, 4000),
    ]
    starts = np.cumsum([0, *map(len, scenes[:-1])]).tolist()
    play = segment(model, {"play": "".join(scenes)}, marks=starts)
    assert [it.start for it in play.segments] == starts
    assert authors(play) == ["Turgenev", "Tolstoi"] * 2
