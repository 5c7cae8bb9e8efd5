import json
import lzma
import re
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

import pocherk
from pocherk.api.attribution import fitted
from pocherk.storage.container import open_archive
from pocherk.storage.models import KIND, VERSION

VERSION_1 = Path(__file__).with_name("model-1.pocherk")


def strings_in(path):
    with open_archive(path, KIND, VERSION) as archive:
        return json.dumps(archive.header, ensure_ascii=False)


@pytest.fixture(scope="module")
def saved(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "known.pocherk"
    model.save(path)
    return path


@pytest.mark.parametrize(
    "options",
    [{}, {"as_typed": True}, {"method": "delta", "variant": "cosine", "closed_set": True}],
)
def test_a_saved_model_gives_the_same_answers(known, texts, tmp_path, options):
    model = pocherk.Attributor(**options).fit(known)
    asked = {name: texts[name] for name in ("Letter", "Journey", "Minutes")}
    asked["short"] = texts["Garden"][:700]
    before = model.attribute(asked).to_dict()
    model.save(tmp_path / "model")
    loaded = pocherk.Attributor.load(tmp_path / "model")
    assert loaded.attribute(asked).to_dict() == before
    loaded.save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == (tmp_path / "model").read_bytes()


def test_a_file_knows_its_own_texts_but_cannot_hold_them_out(saved, texts):
    asked = {"it": texts["Gossip_River"]}
    verdict = pocherk.Attributor.load(saved).attribute(asked)[0]
    assert (verdict.verdict, verdict.reason) == ("undecided", "among-known")
    assert (verdict.copy_of.text, verdict.copy_of.held_out) == ("Gossip_River", False)
    assert pocherk.verify(saved, asked, "Gossip")[0].reason == "among-known"


def test_saving_is_repeatable(known, saved, tmp_path):
    pocherk.Attributor().fit(known).save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == saved.read_bytes()


def test_other_options_need_the_texts(saved, texts):
    letter = {"it": texts["Letter"]}
    known = pocherk.Attributor.load(VERSION_1).known
    expected = pocherk.Attributor("delta", n_mfw=80, false_accept=0.2).fit(known).attribute(letter)
    found = fitted(VERSION_1, method="delta", n_mfw=80, false_accept=0.2).attribute(letter)
    assert found.to_dict() == expected.to_dict()
    assert fitted(saved, false_accept=0.2).attribute(letter)[0].false_accept == 0.2
    with pytest.raises(pocherk.PocherkError, match="an index"):
        fitted(saved, method="delta")


@pytest.mark.parametrize("is_joined", [False, True])
def test_texts_left_out_of_a_selection_are_not_stored(known_texts, texts, tmp_path, is_joined):
    corpus = pocherk.load(known_texts | {"Secret_Diary": "Тайнопись моя."})
    chosen, more = corpus.select(known_texts), pocherk.load({"Gossip_Letter": texts["Letter"]})
    pocherk.Attributor().fit({**chosen, **more} if is_joined else chosen).save(tmp_path / "model")
    stored = strings_in(tmp_path / "model")
    assert "айнопись" not in stored and "Secret" not in stored and "Gossip_River" in stored


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:-999] + bytes([data[-999] ^ 1]) + data[-998:], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: data[:16] + b"\77" + data[17:], "newer version"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(saved, tmp_path, examples, cli, damage, message):
    path = tmp_path / "bad.pocherk"
    path.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(pocherk.PocherkError, match=message):
        pocherk.Attributor.load(path)
    run = cli("attribute", path, examples / "questioned")
    assert run.exit_code == 1
    assert "bad.pocherk" in run.stderr
    assert message in run.stderr


@pytest.mark.parametrize("version", [2, 3])
def test_a_file_without_texts_answers_as_it_did(texts, tmp_path, version):
    path = tmp_path / "model"
    packed = VERSION_1.with_name(f"model-{version}.pocherk.xz")
    path.write_bytes(lzma.decompress(packed.read_bytes()))
    verdict = pocherk.Attributor.load(path).attribute({"it": texts["Letter"][:600]})[0]
    first = verdict.candidates[0]
    assert first.author == "Gossip"
    figures = first.score, first.probability, first.likelihood_ratio
    assert figures == pytest.approx((0.23644, 0.97917, 0.80785), rel=1e-3)


def test_a_file_of_version_1_is_fitted_anew_from_its_texts(texts):
    model, asked = pocherk.Attributor.load(VERSION_1), {"it": texts["Letter"][:600]}
    verdict = model.attribute(asked)[0]
    assert (verdict.candidates[0].author, len(model.known)) == ("Gossip", 6)
    assert verdict == pocherk.Attributor().fit(model.known).attribute(asked)[0]


@pytest.mark.parametrize("as_typed", [False, True])
def test_a_file_is_safe_to_hand_over(known, tmp_path, as_typed):
    rows = [
        {"author": it.entry.author, "text": it.original, "ward": "Ward6"} for it in known.values()
    ]
    rows[0]["text"] += " Пафнутий занемог, и занемог Пафнутий надолго." * 20
    corpus = pocherk.load(pd.DataFrame(rows))
    assert corpus.entries[0].columns["ward"] == "Ward6"
    pocherk.Attributor(as_typed=as_typed).fit(corpus).save(path := tmp_path / "model")
    data, strings = path.read_bytes(), strings_in(path).lower()
    assert "ward" not in strings and b"Ward6" not in data
    holders = Counter(word for text in corpus.values() for word in set(text))
    # Runs of up to four letters are features, whatever word they come from.
    own = {word for word, texts in holders.items() if texts == 1 and len(word) > 4}
    assert {"пафнутий", "занемог"} < own
    assert own & set(re.findall(r"[\w-]+", strings)) == set()
    in_order = " ".join(re.findall(r"[\w-]+", strings))
    for text in corpus.values():
        words, ids = list(text), corpus.running.spelled.row(text.row)
        for at in range(0, len(words) - 6, 7):
            assert " ".join(words[at : at + 6]) not in in_order
        assert all(ids[50:58].astype(it).tobytes() not in data for it in ("<i2", "<i4", "<i8"))


@pytest.mark.parametrize(
    ("command", "needs_texts"),
    [
        ("attribute {model} {letter} --json", False),
        ("verify {model} {letter} --author Gossip", False),
        ("segment {model} {journey}", False),
        ("attribute {model} {letter} --as-typed", True),
        ("attribute {model} {letter} --background {journey}", True),
        ("evaluate {model}", True),
        ("report {model} {letter} --json", True),
        ("delta {model}", True),
        ("check {model}", True),
    ],
)
def test_every_command_takes_a_model_or_asks_for_an_index(
    cli, saved, examples, command, needs_texts
):
    texts = {it: examples / f"questioned/{it.title()}.txt" for it in ("letter", "journey")}
    new, old = (
        cli(*(it.format(model=model, **texts) for it in command.split()))
        for model in (saved, VERSION_1)
    )
    assert (new.exit_code, "pocherk index" in " ".join(new.stderr.split())) == (needs_texts,) * 2
    # Format 1 kept no spacing, and this file's texts are of sixty words.
    refusal = "as they were typed" if "typed" in command else "too short" * ("segment" in command)
    assert old.exit_code == bool(refusal) and refusal in " ".join(old.stderr.split())
