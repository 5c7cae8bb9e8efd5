"""Pieces of one book, an author alone of their kind, and foreign passages."""

import json
import lzma

import pytest
from attribution.hands import NAMES, Hand, as_a_play, chapters, library
from check.languages import ENGLISH, UKRAINIAN

import pocherk

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")


def found(texts, kind):
    return [it for it in pocherk.check(pocherk.load(texts)).findings if it.kind == kind]


@pytest.fixture(scope="module")
def plain():
    return library([Hand(seed) for seed in range(5)], [3] * 5, 1200)


def with_first(texts, change):
    return {name: change(it) if name.startswith(NAMES[0]) else it for name, it in texts.items()}


def test_ordinary_authors_raise_none_of_these(plain, known):
    for corpus in pocherk.load(plain), known:
        kinds = {it.kind for it in pocherk.check(corpus).findings}
        assert kinds.isdisjoint({"pieces", "lone-kind", "foreign-passage"})


def test_pieces_of_one_book(plain):
    pieces = chapters(Hand(9), "Zed", 4, 1200)
    (finding,) = found(plain | pieces, "pieces")
    assert (finding.texts, finding.authors) == (tuple(pieces), ("Zed",))
    assert "pieces of one book: Zed." in " ".join(pocherk.Attributor().fit(plain | pieces).notes)


def test_a_copy_is_a_duplicate_and_no_piece(plain):
    text = chapters(Hand(9), "Zed", 1, 1200).popitem()[1]
    assert found(plain | {"Zed_Book": text, "Zed_Again": text}, "pieces") == []


@pytest.mark.parametrize(
    ("change", "token"),
    [(as_a_play, "!"), (lambda text: text.replace(" bak ", " bdk "), "bdk")],
    ids=["genre", "scanner"],
)
def test_an_author_alone_of_their_kind(plain, change, token):
    texts = with_first(plain, change)
    (finding,) = found(texts, "lone-kind")
    assert finding.authors == (NAMES[0],) and f"“{token}”" in finding.problem
    assert f"of their own: {NAMES[0]}." in " ".join(pocherk.Attributor().fit(texts).notes)


def test_a_rival_of_that_kind_ends_it_and_a_text_with_no_author_does_not(plain):
    texts, hand = with_first(plain, as_a_play), Hand(7)
    plays = [as_a_play(hand.write(1200)) for _ in range(3)]
    assert (
        found(texts | dict(zip(("Zed_A", "Zed_B", "Zed_C"), plays, strict=True)), "lone-kind") == []
    )
    assert len(found(texts | dict(zip("abc", plays, strict=True)), "lone-kind")) == 1


@pytest.mark.parametrize("foreign", [ENGLISH, UKRAINIAN], ids=["script", "language"])
def test_a_foreign_passage(known, examples, foreign):
    texts = {name: known[name].original for name in known}
    letter = (examples / "questioned/Letter.txt").read_text("utf-8")
    words = foreign.split()
    passage = " ".join(word for step in (1, 2, 3, 5, 7) for word in (words * step)[::step])
    (finding,) = found(texts | {"Gossip_Letter": f"{letter}\n{passage}"}, "foreign-passage")
    assert finding.texts == ("Gossip_Letter",)
    assert finding.numbers["share"] == pytest.approx(1 / 3, abs=0.12)


def test_each_is_worded_in_russian(plain):
    texts = with_first(plain, as_a_play) | chapters(Hand(9), "Zed", 4, 1200)
    texts[f"{NAMES[1]}_{NAMES[0]}"] += UKRAINIAN * 5
    shown = pocherk.check(pocherk.load(texts)).to_text("ru")
    assert all(it in shown for it in ("части одной книги", "свой жанр", "Отрывки на другом языке"))


def test_the_lone_playwright(shared):
    with lzma.open(shared / "trials/lone-playwright.jsonl.xz") as lines:
        rows = [it for it in map(json.loads, lines) if it["role"] == "known"]
    texts = {f"{it['author']}_{title}": it["text"] for it, title in zip(rows, NAMES, strict=False)}
    assert [it.authors[0].lower() for it in found(texts, "lone-kind")] == ["ostrovsky"]
