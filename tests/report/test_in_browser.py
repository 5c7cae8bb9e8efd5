"""The page in headless Chromium."""

import csv
import io

import pytest
from lxml import etree

import pocherk

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def visit(browser):
    """Opens a file. Anything on the console, a dialog, or a request for more fails the test."""
    faults, opened = [], []

    def open_page(path, width=1200, **options):
        page = browser.new_page(viewport={"width": width, "height": 800}, **options)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, faults.append)
        own = (path.as_uri(), "data:", "blob:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request))
        page.goto(path.as_uri())
        opened.append(page)
        return page

    yield open_page
    for page in opened:
        page.close()
    assert faults == []


def download(page, selector):
    with page.expect_download() as started:
        page.click(selector)
    return started.value.suggested_filename, started.value.path().read_bytes()


def first_column(page, table):
    return page.locator(f"#table-{table} tbody td:first-child").all_text_contents()


@pytest.mark.parametrize("language", ["en", "ru"])
def test_sorting_by_mouse_and_keyboard(visit, pages, language):
    page = visit(pages[language])
    words, probability = (page.locator("#table-verdicts th button").nth(at) for at in (1, 4))
    words.click()
    assert first_column(page, "verdicts") == ["Minutes", "Letter", "Garden", "Journey"]
    words.press("Enter")
    assert first_column(page, "verdicts") == ["Journey", "Garden", "Letter", "Minutes"]
    assert page.locator("th[aria-sort=descending]").count() == 1
    for _ in range(2):
        probability.press("Space")
        assert first_column(page, "verdicts")[-1] == "Minutes"


def test_downloads(visit, pages):
    page = visit(pages["ru"])
    name, data = download(page, "#table-verdicts a[download]")
    assert name == "verdicts.csv" and data.decode().startswith("\ufeffТекст;Слов;Вывод")
    for figure in ("tree", "heat-map"):
        name, data = download(page, f"#figure-{figure} [data-action=save]")
        svg = etree.fromstring(data)
        assert (name, svg.tag) == (f"{figure}.svg", "{http://www.w3.org/2000/svg}svg")
        assert "Gossip_River" in "".join(svg.itertext())


def test_links_open_the_evidence_and_paper_gets_all_of_it(visit, pages):
    page = visit(pages["en"])
    page.click("#table-verdicts a:text('Letter')")
    assert page.locator("details[open] .name").all_text_contents() == ["Garden", "Letter"]
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("details[open]").count() == 4
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator("details[open]").count() == 2
    page.click("[data-action=copy]")
    assert page.text_content("[data-action=copy]") == "Copied"


def test_it_reads_without_scripts(visit, pages):
    page = visit(pages["en"], java_script_enabled=False)
    assert page.is_visible("#figure-tree svg") and page.is_visible("#table-files a[download]")
    assert not page.is_visible("#figure-tree [data-action=save]")


@pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")
def test_markup_formulas_and_long_names_stay_text_on_a_phone(visit, texts, tmp_path):
    author, name = "<i>Gossip&amp;{0}", f"={MARKUP}</script>{{{{7*7}}}}\u202e{'W' * 60}"
    known = {key.replace("Gossip", author): it for key, it in texts.items() if "_" in key}
    questioned = {f"Part {at}": texts["Garden"][at * 100 :][:900] for at in range(22)}
    questioned[name] = texts["Letter"].replace(". ", ". <u> ")
    report = pocherk.report(known, questioned, title=MARKUP, language="ru")
    report.save(tmp_path / "report.html")
    page = visit(tmp_path / "report.html", width=360)
    assert page.title() == page.text_content("h1") == MARKUP
    assert page.locator("img, i, u").count() == 0 and page.locator("script").count() == 1
    assert "<u>" in "".join(page.locator("q").all_text_contents())
    assert author in page.text_content("#figure-tree svg")
    assert f"'={MARKUP}" in download(page, "#table-verdicts a[download]")[1].decode()

    row = page.locator("#table-verdicts tr", has_text=f"={MARKUP}</script>{{{{7*7}}}}")
    assert not row.is_visible()
    page.click("#table-verdicts [data-action=unfold]")
    assert row.is_visible()
    page.click("[data-action=open]")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def records(page, selector, separator):
    text = download(page, f"{selector} a[download]")[1].decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("ru", ";")])
def test_a_saved_table_is_in_the_order_shown(visit, pages, language, separator):
    page = visit(pages[language])
    for table in ("verdicts", "neighbours"):
        before = records(page, f"#table-{table}", separator)
        for column in (1, 0, 0):
            page.locator(f"#table-{table} th button").nth(column).click()
            after = records(page, f"#table-{table}", separator)
            assert [row[0] for row in after[1:]] == first_column(page, table)
        assert after != before and after[0] == before[0] and sorted(after) == sorted(before)

    page.click("[data-action=open]")
    before = records(page, "#evidence", separator)
    page.locator("#text-2 .clues th button").first.click()
    after = records(page, "#evidence", separator)
    assert [row[4] for row in after[1:]] == page.locator(".clues code").all_text_contents()
    assert after != before and sorted(after) == sorted(before)


def test_back_returns_to_the_place_and_an_address_opens_its_text(visit, pages):
    page = visit(pages["en"])
    link = page.locator("#table-verdicts a:text('Letter')")
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    assert page.evaluate("scrollY") > place + 300
    page.go_back()
    assert page.evaluate("scrollY") == place
    page.evaluate("location.hash = '#text-4'")
    page.wait_for_selector("#text-4[open]")
    assert abs(page.locator("#text-4").bounding_box()["y"]) < 2


SMALLEST_TYPE = """texts => Math.min(...texts.map(it =>
    parseFloat(getComputedStyle(it).fontSize) * Math.hypot(it.getScreenCTM().a, it.getScreenCTM().b)
))"""


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_phone_reaches_every_column_and_can_read_every_figure(visit, pages, language):
    page = visit(pages[language], width=390)
    assert page.locator(".grid th:not(:visible)").count() == 0
    assert page.is_visible("#table-verdicts .sideways")
    assert not page.is_visible("#table-authors .sideways")
    first, last = (page.locator("#table-verdicts th").nth(at) for at in (0, -1))
    last.locator("button").focus()
    for box in (first.bounding_box(), last.bounding_box()):
        assert 0 <= box["x"] < 390 - box["width"]
    assert page.locator(".drawing svg text").evaluate_all(SMALLEST_TYPE) > 8.9
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.click("#figure-map [data-action=fit]")
    assert page.locator("#figure-map svg").bounding_box()["width"] < 390
    page.wait_for_selector("#figure-map .sideways", state="hidden")
