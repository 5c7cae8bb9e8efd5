"""The terminal, a notebook, the files, the figures and the report say the same of a text."""

import csv
import re
from dataclasses import replace

import openpyxl
import pytest
from lxml import html
from matplotlib.figure import Figure
from matplotlib.text import Text
from report.reading import page_of, saved_table, words

import pocherk
from pocherk.present.views.attribution import sentence
from pocherk.present.views.evaluation import sentences
from pocherk.present.wording import LANGUAGES, wording_in

# Minutes is in another genre: the model gives it a probability, which means nothing.
IS_SHOWN = {"Minutes": False, "Journey": True, "Letter": True}


@pytest.fixture(scope="module")
def report(examples):
    return pocherk.report(examples / "known", examples / "questioned", closed_set=True)


@pytest.fixture(scope="module", params=LANGUAGES)
def say(request):
    return wording_in(request.param)


@pytest.fixture(scope="module")
def page(report, say):
    return page_of(replace(report, language=say.language))


def plain(text):
    return " ".join(text.split())


def drawn(result, language):
    ax = Figure().add_subplot()
    result.plot(ax, language=language)
    texts = [it.get_text() for it in ax.figure.findobj(Text)]
    return [it for it in texts if it]


@pytest.mark.parametrize("name", IS_SHOWN)
def test_a_probability_is_shown_everywhere_or_nowhere(report, say, page, name):
    result = report.attribution
    verdict, row = result[name], [it.text for it in result].index(name)
    alone = replace(result, results=(verdict,))
    assert verdict.candidates[0].probability > 0.5
    figure = say.show(verdict.candidates[0].probability, "p").lstrip(">")
    outputs = {
        "terminal": alone.to_text(say.language).split("\n\n")[1],
        "terminal's table": result.to_text(say.language).splitlines()[3 + row],
        "report's summary": report.to_text(say.language).splitlines()[5 + row],
        "notebook": " ".join(
            html.fromstring(alone.to_html(say.language)).xpath("//table[1]//text()")
        ),
        "figure": " ".join(drawn(alone, say.language)),
        "figure of all": [it for it in drawn(result, say.language) if it.endswith(")")][row],
        "page's table": " ".join(page.xpath("//*[@id='table-verdicts']//tbody/tr")[row].itertext()),
        "page's evidence": words(page.xpath(f"//details[summary/span='{name}']/ol")[0]),
    }
    shown = {key: bool(re.search(rf"{re.escape(figure)}(?!\d)", it)) for key, it in outputs.items()}
    assert shown == dict.fromkeys(outputs, IS_SHOWN[name])
    assert (
        bool(saved_table(page, "verdicts", say("report.separator"))[1 + row][4]) == IS_SHOWN[name]
    )


def test_files_withhold_the_same_probabilities(report, tmp_path):
    for file in ("a.csv", "a.xlsx"):
        report.attribution.save(tmp_path / file)
    tables = [list(csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))]
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    tables += [list(sheet.values) for sheet in book.worksheets[:2]]
    for header, *rows in tables:
        at = header.index("probability")
        assert {(it[0], bool(it[at])) for it in rows if it[0] in IS_SHOWN} == set(IS_SHOWN.items())


def test_the_sentences_are_the_same_everywhere(report, say, page):
    for result, messages in (
        (report.attribution, map(sentence, report.attribution)),
        (report.evaluation, sentences(report.evaluation)),
    ):
        notebook = words(html.fromstring(result.to_html(say.language)))
        outputs = plain(result.to_text(say.language)), notebook, words(page)
        for message in messages:
            assert all(plain(say.text(message)) in output for output in outputs)
