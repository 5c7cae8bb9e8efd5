import json
import shutil
from pathlib import Path

import pytest
from check.languages import UKRAINIAN
from click.testing import CliRunner
from spelling.respelling import respell

import pocherk
from pocherk.analyses.checking import FOR_AUTHORS, brief_warnings, warnings_from
from pocherk.cli.app import build
from pocherk.features.inspection import Inspection
from pocherk.present.wording import wording_in

KNOWN = Path(__file__).parents[2] / "examples" / "known"
FAULTS = [
    ("duplicate", ["Gossip_Copy", "Gossip_River"]),
    ("overlap", ["Dreamer_Part", "Dreamer_Winter"]),
    ("author-spelling", ["Lakonic_Winter", "Laconic_Market", "Laconic_River", "Laconic_Station"]),
    ("language", ["Stranger_Night"]),
    ("short", ["Stranger_Night"]),
    ("old-spelling", ["Chronicler_River"]),
    ("no-author", ["Market"]),
    ("single-work", ["Lakonic_Winter", "Stranger_Night"]),
]
EXPECTED = [(kind, sorted(texts)) for kind, texts in FAULTS]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(KNOWN, tmp_path_factory.mktemp("check") / "texts")
    river = (KNOWN / "Gossip_River.txt").read_text("utf-8")
    for name, text in {
        "Gossip_Copy": river.replace("ё", "е").replace("\n", "\n\n").upper(),
        "Dreamer_Part": (KNOWN / "Dreamer_Winter.txt").read_text("utf-8")[:-300],
        "Chronicler_River": respell((KNOWN / "Chronicler_River.txt").read_text("utf-8")),
        "Stranger_Night": UKRAINIAN,
    }.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    (folder / "Laconic_Winter.txt").rename(folder / "Lakonic_Winter.txt")
    (folder / "Gossip_Market.txt").rename(folder / "Market.txt")
    return folder


def kinds_and_texts(report):
    return [(finding.kind, sorted(finding.texts)) for finding in report.findings]


def test_a_clean_corpus():
    corpus = pocherk.load(KNOWN)
    assert repr(pocherk.check(corpus)).endswith("nothing found.")
    assert warnings_from(Inspection(corpus, quick=True), FOR_AUTHORS) == []


@pytest.mark.parametrize("units", [{}, {"chars": 3}, {"ngrams": 2}])
def test_every_fault_is_found_whatever_is_counted(folder, units):
    corpus = pocherk.load(folder, **units)
    assert kinds_and_texts(pocherk.check(corpus)) == EXPECTED
    assert kinds_and_texts(pocherk.check(pocherk.samples(corpus, 100))) == EXPECTED


def test_brief_warnings_leave_out_what_folding_mends(folder):
    headings = ["Duplicates", "Overlapping texts", "Another language", "Too short to judge"]
    assert [line.split(":")[0] for line in brief_warnings(pocherk.load(folder))] == headings
    (line,) = warnings_from(
        Inspection(pocherk.load(folder, fold=False), quick=True), ["old-spelling"]
    )
    assert "Chronicler_River" in line


def test_a_copy_is_not_a_second_work():
    report = pocherk.check({"A_x": ["да", "нет"], "A_y": ["да", "нет"]})
    assert ("single-work", ["A_x", "A_y"]) in kinds_and_texts(report)


def test_many_findings_fit_a_screen():
    report = pocherk.check({f"A_{n}": [f"w{n // 2}"] * 500 for n in range(400)})
    assert sum(finding.kind == "duplicate" for finding in report.findings) == 200
    assert len(repr(report).splitlines()) < 30


def test_the_command(folder, tmp_path):
    rows = "".join(f"{path.name},\n" for path in folder.iterdir())
    (tmp_path / "m.csv").write_text(f"file,work\n{rows}lost.txt,\n", "utf-8")
    options = ["--metadata", str(tmp_path / "m.csv"), "--json", "-o", str(tmp_path / "f.csv")]
    run = CliRunner().invoke(build(("check",)), ["check", str(folder), *options])
    *findings, note = json.loads(run.stdout)["findings"]
    assert [(finding["kind"], sorted(finding["texts"])) for finding in findings] == EXPECTED
    assert "lost.txt" in note["message"] and "lost.txt" not in run.stderr
    assert "Stranger_Night" in (tmp_path / "f.csv").read_text("utf-8")


def test_the_faults_of_the_russian_novels(shared):
    report = pocherk.check(pocherk.load(shared / "corpora/russian-novels", keep_text=False))
    found = {finding.kind: finding for finding in report.findings}
    kinds = ["duplicate", "overlap", "author-spelling", "foreign-passage", "old-spelling"]
    kinds += ["single-work", *["lone-kind"] * 3]
    assert found["foreign-passage"].texts[0].startswith("Tolstoi_VoynaIMir")
    assert [it.kind for it in report.findings if it.kind != "left-out"] == kinds + ["volumes"] * 4
    assert all(name.startswith("Vovchok_Zapiski") for name in found["duplicate"].texts)
    assert "Tolstoi_VoynaIMir_ver1 holds 59% of Tolstoi_VoynaIMir1" in found["overlap"].message
    assert found["author-spelling"].authors == ("Dostoyevski", "Dostoyevsky")
    assert len(found["old-spelling"].texts) == 7


def test_papers_on_one_subject_do_not_overlap(shared):
    findings = pocherk.check(pocherk.load(shared / "corpora/federalist/known")).findings
    # Four of Hamilton's 51 are one treatise on the courts: too few to flatter a verdict.
    assert not findings


def test_findings_and_warnings_can_be_worded_in_russian(folder):
    corpus, say = pocherk.load(folder), wording_in("ru")
    report = pocherk.check(corpus)
    sentences = [it for found in report.findings for it in (found.problem, found.remedy) if it]
    for sentence in [*sentences, *warnings_from(Inspection(corpus, quick=True), FOR_AUTHORS)]:
        assert say.text(sentence) != sentence
    assert "\nДубликаты\n  Совпадают слово в слово: " in report.to_text("ru")
