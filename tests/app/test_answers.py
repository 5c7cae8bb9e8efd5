"""The app's answers against the command line's, and the texts as they are shown."""

import io
import json
import re
import shlex
import threading
import zipfile
from dataclasses import replace

import pytest
from app.visitor import Visitor

import pocherk
from pocherk.app import answers, evidence
from pocherk.app.intake import READING
from pocherk.app.questions import QUESTIONS
from pocherk.app.speech import speaker
from pocherk.cli.app import COMMANDS
from pocherk.core.parallel import track
from pocherk.engine.model import Model
from pocherk.present import LANGUAGES
from pocherk.present.plots.style import COLOURS, GREY
from pocherk.present.wording import wording_in

ASKED = {
    "attribute": {"false_accept": "0,1", "panel": "on", "stopwords": "и, не"},
    "verify": {"author": "Gossip", "features": "function-words"},
    "segment": {"text": "Journey", "significance": "0.1", "marks": "^И вот"},
    "segment_alone": {"text": "Journey"},
    "evaluate": {"length": "400"},
    "sweep": {"sizes": "20:60:20", "cullings": "0, 0.5", "variants": "eder,cosine"},
    "cluster": {"method": "pca", "groups": "3", "n_mfw": "50", "stopwords": "и, не"},
    "delta": {"variant": "cosine", "chars": "3"},
    "rolling": {"text": "Journey", "window": "500", "step": "250"},
    "zeta": {"a": "Gossip", "segment_size": "200", "ngrams": "2"},
    "compare": {"a": "Gossip", "b": "Laconic"},
    "table": {"z_scores": "on", "pronouns": "ru"},
    "words": {"text": "Letter", "lemmas": "on"},
}


@pytest.fixture(scope="module")
def corrected(tmp_path_factory):
    """The example with one voice in the background, another renamed, and yes said twice."""
    visitor = Visitor(tmp_path_factory.mktemp("studies"))
    study = visitor.example()
    changes = {"role:group:4": "background", "author:group:0": "The Chronicler"}
    visitor.post(f"{study}corrections", revision=1, **changes)
    visitor.post(f"{study}settings", closed_set="yes", as_typed="yes")
    return visitor, study


def test_every_command_can_be_asked_and_everything_has_its_phrases():
    commands = {it.command.split()[0] for it in QUESTIONS.values()}
    assert set(COMMANDS) - commands == {"app", "check", "concordance", "index"}  # Those are pages.
    options = [*READING, *(it for question in QUESTIONS.values() for it in question.options)]
    keys = [it.label.key for it in options]
    keys += [it.name_of(choice).key for it in options for choice in it.choices]
    keys += [f"app.questions.{it}.{part}" for it in QUESTIONS for part in ("title", "about")]
    for phrases in (wording_in(it).phrases for it in LANGUAGES):
        replaced = [it.removeprefix("app.instead.") for it in phrases if ".instead." in it]
        assert [it for it in keys + replaced if it not in phrases] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_phrase_sends_the_apps_user_to_the_command_line(language):
    typed = re.compile(r"(?<![\w-])(--\w|-o\b)|`pocherk|KNOWN")
    found = {key for key, it in speaker(language).phrases.items() if typed.search(str(it))}
    # The first is another program's option, and the second is said in a terminal alone.
    assert found == {"reading.xml.xinclude", "concordance.more_lines"}


@pytest.mark.parametrize("name", ["zeta", "compare"])
def test_the_rest_of_the_authors_are_named_in_the_pages_language(sample, name):
    visitor, study = sample
    result = visitor.post(f"{study}questions/{name}", a="Gossip").address
    for figure in (0, 1):
        page = visitor.get(f"{result.replace('/en/', '/ru/')}?figure={figure}")
        assert "the rest" not in page.text
        assert all(
            "остальные" in page.xpath(f"string(//*[@class='answer']//{it})")
            for it in ("table", "svg")
        )
    assert "the rest" in visitor.client.get(f"{result}files/result.json").text
    assert visitor.client.get(f"{result}files/result.xlsx").data.startswith(b"PK")


@pytest.mark.parametrize("name", sorted(set(QUESTIONS) - {"report"}))
def test_the_command_that_is_shown_gives_the_same_answer(
    corrected, name, cli, tmp_path, monkeypatch
):
    visitor, study = corrected
    page = visitor.post(f"{study}questions/{name}", **ASKED[name])
    assert page.status == 200 and not page.xpath("//*[@role='alert']"), page.text
    packed = visitor.client.get(f"{page.address}files/inputs.zip").data
    zipfile.ZipFile(io.BytesIO(packed)).extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    run = cli(*shlex.split(page.xpath("string(//*[@class='command']/code)"))[1:], "--json")
    assert run.exit_code == 0, run.stderr
    own = visitor.client.get(f"{page.address}files/result.json").json
    # The order of the vocabulary differs, and with it the last digits of single-precision sums.
    close = json.loads(run.stdout, parse_float=lambda it: pytest.approx(float(it), 1e-3, 1e-5))
    assert close == own
    assert not re.search(r" --\w| -o ", page.xpath("string(//*[@class='answer'])"))


@pytest.mark.parametrize(
    ("typed", "flags"),
    [
        ({"text": "Garden"}, "--window 400 --step 80"),
        ({"text": "Journey", "ngrams": "3"}, "--window 800 --step 160"),
        ({"text": "Journey", "window": "500"}, "--window 500 --step 100"),
    ],
)
def test_rolling_windows_fit_short_texts(sample, typed, flags):
    page = sample[0].post(f"{sample[1]}questions/rolling", **typed)
    assert flags in page.text and not page.xpath("//*[@role='alert']")


def test_a_list_that_is_cut_short_says_so(sample):
    assert "the first 300" in sample[0].post(f"{sample[1]}questions/words", text="Letter").text


def test_the_table_and_the_two_answers_reach_the_verdicts(corrected):
    visitor, study = corrected
    page = visitor.post(f"{study}questions/attribute")
    found = visitor.client.get(f"{page.address}files/result.json").json
    assert (found["settings"]["closed_set"], found["settings"]["as_typed"]) == (True, True)
    assert "Garden is attributed to The Chronicler" in page.text and "Dreamer" not in page.text


def test_an_answer_outlasts_changes_and_a_restart(visitor, monkeypatch):
    study = visitor.example()
    result = visitor.post(f"{study}questions/attribute").address
    assert visitor.post(f"{study}questions/attribute").address == result
    visitor.post(f"{study}corrections", revision=1, **{"author:group:8": "Renamed"})
    answers.forget_results()
    again = Visitor(visitor.folder)
    page = again.get(result.replace("/en/", "/ru/"))
    assert "Gossip" in page.text and "исследование изменилось" in page.text
    table = again.client.get(f"{result}files/result.csv").text
    assert "Gossip" in table and "Renamed" not in table
    monkeypatch.setattr(answers, "__version__", "99")
    assert "another version" in again.get(f"{result}files/result.xlsx").text
    assert again.client.get(f"{result}files/result.csv").text == table


def test_a_question_can_be_cancelled_and_taken_up_again(visitor, monkeypatch):
    study, go_on, question = visitor.example(), threading.Event(), QUESTIONS["delta"]

    def slowly(case):
        for _ in track([0], "Waiting for the test"):
            go_on.wait(30)
        return question.run(case)

    monkeypatch.setitem(QUESTIONS, "delta", replace(question, run=slowly))
    shown = visitor.client.post(f"{study}questions/delta", follow_redirects=True)
    result, job = shown.request.path, re.search('data-job="(.*?)"', shown.text)[1]
    assert visitor.client.get(job).json["step"] == "Waiting for the test"
    visitor.post(f"{job}/cancel")
    go_on.set()
    assert "Cancelled" in visitor.get(result).text
    assert "Not finished" in visitor.get(f"{study}questions").text
    visitor.post(f"{job}/retry")
    assert "Burrows's Delta, 100 words" in visitor.get(result).text


def test_downloads_are_what_they_are_called(sample):
    visitor, study = sample
    result = visitor.post(f"{study}questions/cluster", method="tree").address
    starts = {
        "figure.ru.0.png": b"\x89PNG",
        "figure.en.1.pdf": b"%PDF",
        "result.xlsx": b"PK",
        "result.nwk": b"(",
    }
    for name, start in starts.items():
        assert visitor.client.get(f"{result}files/{name}").data.startswith(start)
    assert '<html lang="ru">' in visitor.client.get(f"{result}files/report.ru.html").text
    for name in ("question.json", "figure.en.9.png", "..%2F..%2Fstudy.json"):
        assert visitor.get(f"{result}files/{name}").status == 404


@pytest.mark.parametrize(
    ("question", "fields", "said"),
    [
        ("cluster", {"n_mfw": "many"}, "must be a whole number"),
        ("cluster", {"groups": "500"}, "groups"),
        ("attribute", {"false_accept": "nan"}, "from 0 to 1"),
        ("zeta", {"a": "examples/known"}, "cannot be examples/known"),
        ("segment", {}, "must be given"),
        ("segment", {"text": "Nothing"}, "no text called Nothing"),
    ],
)
def test_a_bad_option_is_named(sample, question, fields, said):
    page = sample[0].post(f"{sample[1]}questions/{question}", **fields)
    assert said in page.xpath("string(//*[contains(@class, 'notice error')])")


def test_words_in_tables_and_figures_lead_to_their_concordance(sample):
    visitor, study = sample
    page = visitor.post(f"{study}questions/zeta", a="Gossip", b="Laconic", segment_size="200")
    page = visitor.get(f"{page.address}?figure=1")
    for place in ("table", "svg"):
        link = page.xpath(f"//{place}//a[@class='term']")[0]
        address = link.get("href").replace("../../", study)
        assert f"“{link.text_content().strip()}”: " in visitor.get(address).text


def test_a_heading_leads_to_a_concordance_only_if_it_is_a_word_of_the_texts(visitor, files):
    study = visitor.drop({name: b"p " + it for name, it in files.items()}).address
    zeta = visitor.post(f"{study}questions/zeta", a="Gossip", b="Laconic")
    assert zeta.xpath("//th[normalize-space()='p']") and not zeta.xpath("//th/a")
    assert "и" in visitor.post(f"{study}questions/table").xpath("//th/a/text()")


def test_the_text_is_shown_whole_with_every_clue_and_change(sample, examples, known, monkeypatch):
    visitor, study = sample
    result = visitor.post(f"{study}questions/attribute").address
    text = pocherk.load(examples / "questioned")["Journey"]
    reading = pocherk.Attributor().fit(known).read(text)
    monkeypatch.setattr(evidence, "PAGE", 3000)
    pages = range(1, len(evidence.page_bounds(text.original)))
    shown = [visitor.get(f"{result}text?name=Journey&page={it}") for it in pages]
    runs = [run for page in shown for run in page.xpath("//*[@class='run']")]
    assert len(shown) > 2 and "".join(it.text_content() for it in runs) == text.original
    assert {it.start for it in reading.passages} <= {int(it.get("id")[3:]) for it in runs}
    begun = [clue for run in runs for it in run.xpath("mark/@data-begins") for clue in it.split()]
    assert len(begun) >= len(reading.marks) > 0
    (change,) = (it for page in shown for it in page.xpath("//*[@class='change']"))
    assert "Dreamer" in change.text_content()
    assert "И вот она" in "".join(it.text_content() for it in change.itersiblings())[:400]
    assert visitor.get(f"{study}text?name=Journey").address == f"{result}text"


def test_a_text_can_be_read_while_changes_of_hand_are_sought(visitor, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(answers, "hands_of", lambda *it: go_on.wait(60) and evidence.hands_of(*it))
    address = visitor.post(f"{visitor.example()}questions/attribute").address + "text?name=Journey"
    while 'class="run"' not in (early := visitor.client.get(address).text):
        assert "data-job" in early
    go_on.set()
    assert "is not finished" in early and 'class="change"' not in early
    assert "The hand changes" in (late := visitor.get(address)).text
    assert "is not finished" not in late.text


def test_among_many_candidates_no_two_shade_a_text_alike():
    authors = [f"Author {it}" for it in range(20)]
    shading = [authors[at] for at in (0, 8, 16, 1, 9, 2, 3, 4, 5)]
    passages = [[at, at + 1, it, 1 - at / 10] for at, it in enumerate(shading)]
    palette = evidence.palette_of({"authors": authors, "passages": passages, "pair": shading[:2]})
    assert len(set(map(palette.colour, shading))) == len(shading)
    assert palette.colour(authors[0]) == COLOURS[0] and palette.colour(shading[-1]) == GREY


def test_the_concordance_of_a_clue_counts_it_as_the_verdict_did(sample):
    visitor, study = sample
    page = visitor.get(visitor.post(f"{study}questions/attribute").address + "text?name=Journey")
    clues = page.xpath("//*[@class='margin']//tbody/tr[td/button][contains(th, '‹')]")
    counted = [it.xpath("string(td/button)").split()[0] for it in clues]
    panels = [visitor.get(it.xpath("string(th/a/@href)") + "&panel") for it in clues]
    assert clues and [it.xpath("string(//tr[@class='own']/td[3])") for it in panels] == counted


def test_a_place_in_a_text_leads_to_the_word_that_was_counted_there(sample, known):
    visitor, study = sample
    at = known["Gossip_River"].original.index(" не ") + 2
    page = visitor.get(f"{study}concordance?name=Gossip_River&from={at}&to={at}&panel")
    assert page.xpath("//@data-query") == ["не"]
    line = visitor.get(page.xpath("//*[@class='kwic']//@href")[0])
    assert line.xpath("string(//mark[contains(@class, 'sought')])").lower() == "не"
    saved = visitor.client.get(f"{study}concordance.csv?q=не").text
    assert f"{len(saved.splitlines()) - 1:,} occurrences" in page.text


@pytest.fixture
def fits(monkeypatch):
    """The method of each model that is fitted."""
    methods, fit = [], Model.fit
    monkeypatch.setattr(Model, "fit", lambda *it, **more: methods.append(it[1]) or fit(*it, **more))
    return methods


def test_one_model_serves_every_question_and_policy(visitor, fits):
    study = visitor.example()

    def settings(question, **fields):
        page = visitor.post(f"{study}questions/{question}", **fields)
        return visitor.client.get(f"{page.address}files/result.json").json["settings"]

    assert settings("attribute", false_accept="0.2")["false_accept"] == 0.2
    assert settings("report")["false_accept"] == 0.05
    assert not settings("verify", author="Gossip")["closed_set"]
    visitor.post(f"{study}settings", closed_set="yes")
    assert settings("verify", author="Gossip")["closed_set"]
    assert settings("evaluate")["closed_set"] and fits == ["whitened"]
    verdicts = visitor.post(f"{study}questions/attribute", method="delta").address
    for name in ("Journey", "Letter"):
        assert not visitor.get(f"{verdicts}text?name={name}").xpath("//*[@role='alert']")
    assert fits == ["whitened", "delta"]
    assert settings("attribute", stopwords="и")["stopwords"] == ["и"] and len(fits) == 3


def test_a_models_warnings_do_not_depend_on_the_order_of_the_questions(visitor, files):
    files["known/Gossip_Copy.txt"] = files["known/Gossip_River.txt"]
    study = visitor.drop(files).address
    asked = {"attribute": {}, "segment": {"text": "Journey"}, "report": {}}
    pages = [visitor.post(f"{study}questions/{it}", **asked[it]) for it in asked]
    first, *later = (it.xpath("//*[@class='notice warning']//li/text()") for it in pages)
    assert "Gossip_Copy" in " ".join(first) and later == [first, first]


def test_verify_and_report_still_take_a_lone_author(visitor, files):
    own = {name: it for name, it in files.items() if "Gossip" in name or "Letter" in name}
    study = visitor.drop(own).address
    assert "are by Gossip" in visitor.post(f"{study}questions/verify", author="Gossip").text
    assert "No verdicts" in visitor.post(f"{study}questions/report").text
