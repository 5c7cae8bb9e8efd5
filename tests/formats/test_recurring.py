"""Lines that recur across texts go; refrains, chance and overlaps stay."""

import json
import lzma
import random
import textwrap

import pytest

import pocherk
from pocherk.api.attribution import read_known
from pocherk.features.units import without_lines

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")

SIGNATURE = "Typed on a small screen, so please forgive any slips."
DISCLAIMER = " ".join(f"This notice binds the {it} reader of the letter." for it in "abcdefghij")
WORDS = [a + b + c for a in "bdfgklmnprst" for b in "aeiou" for c in "lmnrst"]


def prose(seed, lines=12):
    choose = random.Random(seed).choices
    return "\n".join(" ".join(choose(WORDS, k=10)) + "." for _ in range(lines))


def letters(count, ending="", author="Analyst", lines=12):
    return {f"{author}_{WORDS[n]}": prose(f"{author}{n}", lines) + ending for n in range(count)}


def words(corpus):
    return {name: list(text) for name, text in corpus.items()}


def is_untouched(texts):
    return words(pocherk.load(texts)) == words(pocherk.load(texts, keep_recurring=True))


@pytest.mark.parametrize(
    ("count", "ending", "lines"),
    [
        (2, f"\n\n{SIGNATURE}", 12),
        (3, f"\r\n{SIGNATURE}\r\n", 12),
        (3, f"\r{SIGNATURE}", 12),
        (3, f"\n\n{SIGNATURE}", 2000),
        (3, "\n\n" + textwrap.fill(DISCLAIMER), 12),
        (8, f"\n\n{DISCLAIMER}", 2),
        (3, "\n\nSent from my tablet", 12),
        (3, "\nSenior Analyst\nTables Ltd\nRoom 12", 12),
    ],
    ids=range(8),
)
def test_a_signature_is_left_out_and_reported(count, ending, lines):
    corpus = pocherk.load(letters(count, ending, lines=lines))
    assert words(corpus) == words(pocherk.load(letters(count, lines=lines)))
    assert ending.split()[0] in corpus.notes[0] and f"({count})" in corpus.notes[0]
    lost = len(pocherk.load({"ending": ending})["ending"])
    assert [entry.omitted for entry in corpus.entries] == [{"recurring": lost}] * count


def test_places_still_point_into_the_untouched_text():
    texts = {name: f"{SIGNATURE}\n{text}" for name, text in letters(3).items()}
    for name, text in pocherk.load(texts).items():
        assert text.original == texts[name]
        assert text.places[0] == len(SIGNATURE) + 1 and text.places[-1] == len(texts[name]) - 1


def test_options_that_leave_everything_in():
    texts = letters(3, f"\n{SIGNATURE}")
    for options in ({"keep_recurring": True}, {"like_stylo": "Other"}):
        assert all("forgive" in text for text in pocherk.load(texts, **options).values())


POEM = prose("poem", 16)


@pytest.mark.parametrize(
    "texts",
    [
        letters(5) | {"Poet_Song": "".join(f"{prose(n, 3)}\n{SIGNATURE}\n\n" for n in range(5))},
        letters(9, "\nYes.\n\n— Да.\n\nok lol"),
        letters(20) | letters(4, "\nLet me know what you think."),
        {f"Analyst_{word}": SIGNATURE for word in WORDS[:9]},
        {f"Novelist_Saga vol {n}": f"{prose(n)}\n{SIGNATURE}" for n in range(1, 5)},
        {f"Poet_{word}": POEM for word in WORDS[:9]},
        {f"Poet_{word}": POEM.replace(POEM.split("\n")[7], word) for word in WORDS[:4]},
        {f"Novelist_{word}": f"{prose(0, 90)}\n{prose(word, 900)}" for word in WORDS[:9]},
        letters(2, f"\n{prose('passage', 5)}"),
    ],
    ids="refrain short phrase messages volumes copies variants openings overlap".split(),  # noqa: SIM905
)
def test_what_stays(texts):
    assert is_untouched(texts)


@pytest.fixture(scope="module")
def signed():
    return pocherk.load(letters(4, f"\n{SIGNATURE}"), keep_text=False)


def test_other_texts_lose_the_lines_however_they_wrap_them(signed):
    wrapped = textwrap.fill(SIGNATURE.upper(), 20)
    asked = pocherk.load({"a": f"Before {wrapped} after", "b": SIGNATURE}, keep_text=False)
    cut = without_lines(asked, signed.recurring)
    assert words(cut) == {"a": ["before", "after"], "b": list(asked["b"])}


@pytest.mark.parametrize("way", ["loaded", "indexed", "selected and indexed", "two indexes"])
def test_a_batch_gets_back_the_lines_that_only_it_has(signed, way, tmp_path):
    texts = letters(4, f"\n{SIGNATURE}\n\n{DISCLAIMER}", "Unknown")
    batch = pocherk.load(texts)
    if way != "loaded":
        pocherk.index(batch.select(reversed(texts)) if "selected" in way else batch, tmp_path / "a")
        pocherk.index(pocherk.load(letters(2)), tmp_path / "b")
        batch = pocherk.load([tmp_path / it for it in ("ba" if "two" in way else "a")])
    for name, text in texts.items():
        assert "notice" not in batch[name]
        alone = without_lines(pocherk.load({name: text}), signed.recurring)
        chosen = without_lines(batch.select(name), signed.recurring)
        assert words(chosen) == words(alone) and "notice" in alone[name]
        assert list(chosen[name].places) == list(alone[name].places)
        assert chosen.entries[0].omitted == alone.entries[0].omitted == {"recurring": 10}


def test_a_joined_account_loses_its_own_signature_and_no_others():
    texts = letters(4, f"\n{SIGNATURE}", "First") | letters(1, f"\n{SIGNATURE}", "Second")
    texts |= {"Second_more": prose("more")}
    for options in ({}, {"keep_recurring": True}):
        joined = without_lines(pocherk.load(texts, join="author", **options), frozenset())
        assert {name: text.count("forgive") for name, text in joined.items()} == {
            "First": 0,
            "Second": 1,
        }


def test_stored_hashes_never_change(signed):
    assert signed.recurring == {(9760059873899658366, 12, 4200300486302288978)}


def test_a_signature_changes_no_verdict(examples, tmp_path):
    known = {path.stem: path.read_text("utf-8") for path in (examples / "known").iterdir()}
    asked = {path.stem: path.read_text("utf-8") for path in (examples / "questioned").iterdir()}
    tail = f"\n\n{DISCLAIMER}"
    model = pocherk.Attributor().fit(
        {k: v + tail * k.startswith("Laconic") for k, v in known.items()}
    )
    model.save(tmp_path / "model")
    model = pocherk.Attributor.load(tmp_path / "model")
    clean = pocherk.Attributor().fit(known).attribute(asked, evidence=False)
    signed = {name: text + tail for name, text in asked.items()}
    for texts in (signed, pocherk.load(signed)):
        assert (
            model.attribute(texts, evidence=False).to_dict()["results"]
            == clean.to_dict()["results"]
        )


def test_the_tainted_trial(shared):
    with lzma.open(shared / "trials/tainted.jsonl.xz", "rt", encoding="utf-8") as file:
        rows = [row for row in map(json.loads, file) if row["problem"] == "signature"]
    known, asked = (
        pocherk.load(
            {f"{n} of them": it["text"] for n, it in enumerate(rows) if it["role"] == role}
        )
        for role in ("known", "questioned")
    )
    assert sum(bool(entry.omitted.get("recurring")) for entry in known.entries) == 40
    assert not any("typos" in text for text in without_lines(asked, known.recurring).values())


@pytest.mark.parametrize("name", ["federalist", "english-novels", "russian-novels"])
def test_the_reference_corpora_have_none(shared, name):
    assert not pocherk.load(shared / "corpora" / name, keep_text=False).recurring


def test_keeping_lines_that_an_index_or_a_model_lacks_is_refused(tmp_path):
    signed = letters(3, f"\n\n{SIGNATURE}", lines=60) | letters(3, author="Baker", lines=60)
    cut, whole = pocherk.load(signed), pocherk.load(signed, keep_recurring=True)
    for name, corpus in {"cut": cut, "whole": whole}.items():
        pocherk.index(corpus, tmp_path / f"{name}.pocherk")
        pocherk.Attributor().fit(corpus).save(tmp_path / f"{name}.model")
    for source in (cut, tmp_path / "cut.pocherk"):
        with pytest.raises(pocherk.PocherkError, match="index them again with --keep-recurring"):
            pocherk.load(source, keep_recurring=True)
    with pytest.raises(pocherk.PocherkError, match="holds no texts"):
        read_known(tmp_path / "cut.model", {}, keep_recurring=True)
    assert words(pocherk.load(tmp_path / "whole.pocherk", keep_recurring=True)) == words(whole)
    # Questioned texts lose only the lines that the known ones lost.
    asked = {"questioned": tmp_path / "cut.pocherk"}
    _, (questioned,) = read_known(tmp_path / "whole.model", asked, keep_recurring=True)
    assert words(questioned) == words(whole) != words(cut)
