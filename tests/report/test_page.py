"""What the page says, against the examples' true answers and the other commands' results."""

import hashlib
import json
import re
import shutil
from dataclasses import replace

import pytest
from lxml import html
from report.reading import page_of, saved_table, section, words

import pocherk
from pocherk.engine.model import Model
from pocherk.present.html.methods import methods, references
from pocherk.present.wording import Wording

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")


@pytest.fixture(scope="module")
def english(pages):
    return html.fromstring(pages["en"].read_text("utf-8"))


@pytest.fixture(scope="module")
def russian(pages):
    return html.fromstring(pages["ru"].read_text("utf-8"))


def test_verdicts_come_first_in_sentences(english, russian):
    assert english.xpath("//section/@id")[0] == "verdicts"
    for sentence in (
        "Garden is attributed to Chronicler.",
        "Letter is attributed to Gossip.",
        "The hand changes in Journey: Laconic, then",
    ):
        assert sentence in section(english, "verdicts")
    assert "Автор текста «Letter» — Gossip." in section(russian, "verdicts")


def test_numbers_are_those_of_attribute(english, russian, model, examples):
    expected = model.attribute(examples / "questioned")["Letter"].candidates[0].probability
    row = next(row for row in saved_table(english, "verdicts") if row[0] == "Letter")
    assert float(row[4]) == pytest.approx(expected, abs=5e-5)
    assert row[4].replace(".", ",") in saved_table(russian, "verdicts", ";")[3]


def test_no_probability_is_shown_for_an_untypical_text(english):
    row = next(row for row in saved_table(english, "verdicts") if row[0] == "Minutes")
    assert (row[2], row[4]) == ("undecided", "")


def test_quotations_are_from_the_text(english, texts):
    quotations = english.xpath("//details[summary/span='Letter']//q")
    assert len(quotations) > 10
    assert all(words(it) in " ".join(texts["Letter"].split()) for it in quotations)
    assert "И вот она начинает говорить" in section(english, "hands")


def test_methods_give_version_seed_and_hashes(english, examples):
    text = section(english, "methods")
    assert f"Pocherk {pocherk.__version__}, with the random seed 0" in text
    for path in examples.glob("*/*.txt"):
        assert hashlib.sha256(path.read_bytes()).hexdigest() in text


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("variant", [None, *pocherk.corpus.DELTA_VARIANTS])
def test_what_is_cited_is_listed_and_nothing_else(example, variant, language):
    delta = {"method": "delta", "variant": variant, "n_mfw": 100, "culling": 0.5}
    report = replace(example, settings=example.settings | (delta if variant else {}))
    found = methods(report, Wording(language))
    cited = set(re.findall(r"(?:\(|; )([A-Z][\w ,.]+ \d{4})(?=[;)])", found.paragraph))
    assert found.references == [references()[key] for key in sorted(cited)]
    assert ("Argamon 2008" in cited) == (variant == "quadratic")


def test_the_russian_page_has_no_english(russian, texts):
    page = html.fromstring(html.tostring(russian.body))
    for element in page.xpath("//script | //*[@id='paper'] | //td[contains(@class, 'hash')]"):
        element.drop_tree()
    text = " ".join(page.itertext()).replace("_", " ")
    names = {part for name in texts for part in name.split("_")}
    terms = {"Pocherk", "CSV", "SVG", "SHA", "txt", "closed", "set", "True", "ward", "background"}
    assert set(re.findall("[A-Za-z]{2,}", text)) - names - terms == set()
    assert not re.search(r"\d\.\d", text.replace(pocherk.__version__, ""))


def test_ids_are_unique_and_every_link_has_its_target(english, pages):
    ids = english.xpath("//@id")
    assert len(ids) == len(set(ids))
    targets = re.findall(r'(?:href="|url\()#([\w-]+)', pages["en"].read_text("utf-8"))
    assert targets and set(targets) <= set(ids)


def test_the_same_bytes_again_and_none_of_the_users_folders(cli, examples, tmp_path):
    folder = shutil.copytree(examples / "known", tmp_path / "my secret folder" / "known")
    (folder / "scan.png").write_bytes(b"picture")
    (table := folder.parent / "authors.csv").write_text(
        "file,author\nGossip_River.txt,Gossip\nLost.txt,Nobody\n"
    )
    output, runs = folder / "report.html", []
    for _ in range(2):
        assert cli("report", folder, "--metadata", table, "-o", output).exit_code == 0
        runs.append(output.read_text("utf-8"))
        assert cli("delta", examples / "questioned", "--plot", folder / "heat.pdf").exit_code == 0
    assert runs[0] == runs[1]
    assert '<meta name="generator" content="Pocherk">' in runs[0][:1024]
    page = html.fromstring(runs[0])
    shown = section(page, "problems") + str(saved_table(page, "findings"))
    assert "Skipped scan.png" in shown and "authors.csv has 1 row" in shown
    assert "secret" not in runs[0] + shown and str(tmp_path) not in runs[0] + shown
    assert page.xpath("//section/@id")[:2] == ["corpus", "problems"]


def test_an_index_stands_for_the_texts(example, examples, tmp_path):
    pocherk.index(pocherk.load(examples / "known", ngrams=2), tmp_path / "index")
    report = pocherk.report(tmp_path / "index", examples / "questioned")
    assert [it.sentence for it in report.attribution] == [it.sentence for it in example.attribution]
    assert (report.known, report.markers) == (example.known, example.markers)
    assert report.likeness.tree.newick == example.likeness.tree.newick


def test_json_and_workbook(cli, examples, tmp_path):
    letter, book = examples / "questioned/Letter.txt", tmp_path / "report.xlsx"
    data = json.loads(cli("report", examples / "known", letter, "--json", "-o", book).stdout)
    assert data["attribution"]["results"][0]["author"] == "Gossip"
    assert data["markers"]["Gossip"]["preferred"][0]["zeta"] > 0
    assert (data["hands"], data["missing"]) == (None, {"hands": "no-long-texts"})
    assert book.read_bytes().startswith(b"PK")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "-o report.html"),
        (["-o", "report.pdf"], "a report is saved as .html"),
        (["--json", "--language", "de"], "language must be"),
    ],
)
def test_bad_options(cli, examples, options, message):
    run = cli("report", examples / "known", *options)
    assert run.exit_code == 1 and message in run.stderr


def test_federalist(shared):
    folder = shared / "corpora/federalist"
    report = pocherk.report(folder / "known", folder / "disputed", closed_set=True)
    page = page_of(report)
    assert "12 texts are attributed to Madison." in section(page, "verdicts")
    assert report.markers["Hamilton"].preferred[0].word == "upon"
    assert len(html.tostring(page, encoding="utf-8")) < 2_500_000


@pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")
@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_methods_speak_of_russian_spelling_only_for_russian_texts(pages, tmp_path, language):
    texts = {name: "It was " * at + "the best of times, c'est ça." for at, name in enumerate("abc")}
    pocherk.report(texts, language=language).save(tmp_path / "english.html")
    russian_rule = re.compile(r"such as ё|буква ё")
    assert russian_rule.search(pages[language].read_text("utf-8"))
    assert not russian_rule.search((tmp_path / "english.html").read_text("utf-8"))


def test_a_clue_is_told_its_kind_as_on_the_screen(example):
    verdict = example.attribution["Letter"]
    clue = replace(verdict.evidence.favouring[0], kind="clause", feature=", ‹3› ,")
    verdict = replace(verdict, evidence=replace(verdict.evidence, favouring=(clue,), against=()))
    alone = replace(example.attribution, results=(verdict,))
    (cell,) = page_of(replace(example, attribution=alone)).xpath("//*[@class='clues']//td[1]")
    assert words(cell) == ", ‹3› , clause" and ", ‹3› , (clause)" in alone.to_text()


def test_a_report_by_delta_fits_one_model_for_all_its_changes_of_hand(known, texts, monkeypatch):
    methods, fit = [], Model.fit
    monkeypatch.setattr(Model, "fit", lambda *it: methods.append(it[1]) or fit(*it))
    report = pocherk.report(known, dict.fromkeys("AB", texts["Journey"]), method="delta")
    assert list(report.changed) == ["A", "B"] and methods == ["delta", "whitened"]
