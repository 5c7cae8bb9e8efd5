"""`pocherk app` as a user has it: the real command, in headless Chromium."""

import http.client
import re
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest

MARKUP = "<img src=x onerror=alert(1)>"


class App:
    def __init__(self, folder):
        command = [sys.executable, "-m", "pocherk", "app", folder, "--no-browser"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with App(tmp_path_factory.mktemp("studies")) as running:
        yield running


@pytest.fixture
def page(browser):
    """A script's error, a blocked resource, a dialog or a request to elsewhere fails the test."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 800}), []
    page.set_default_timeout(90_000)
    for event in ("pageerror", "dialog"):
        page.on(event, faults.append)
    page.on("console", lambda it: "Content Security" in it.text and faults.append(it.text))
    page.on("request", lambda it: urlsplit(it.url).hostname == "127.0.0.1" or faults.append(it.url))
    yield page
    page.close()
    assert faults == []


def begin(page, app):
    page.goto(app.address)
    page.click("text=Try the example")
    page.wait_for_selector("#groups")


def test_from_a_folder_to_the_evidence_and_a_concordance(app, page, examples):
    page.goto(app.address)
    page.set_input_files("[webkitdirectory]", examples)
    page.locator("#groups").get_by_label("Author: Gossip").fill(MARKUP)
    page.check("[name=closed_set][value=yes]")
    page.click("#onward button")
    page.click(".verdict:has-text('Letter is attributed to <img') a")
    page.wait_for_selector(".prose .clue")
    assert MARKUP in page.inner_text(".candidates") and page.locator("img").count() == 0

    page.locator("[data-do=seek]").first.press("Enter")
    assert page.locator(".prose .current").count() == 1
    page.locator(".margin .term").first.press("Enter")
    page.wait_for_selector("#panel .rates .own:has-text('Letter')")
    page.keyboard.press("Escape")
    assert page.is_hidden("#panel") and page.evaluate("document.activeElement.matches('.term')")

    word, x, y = page.evaluate("""() => {
        const nodes = [...document.querySelectorAll(".run")].flatMap((it) => [...it.childNodes]);
        const node = nodes.findLast((it) => / [а-д]\\p{L}{5,} /u.test(it.data ?? ""));
        const found = / ([а-д]\\p{L}{5,}) /u.exec(node.data), range = new Range();
        node.parentElement.scrollIntoView({ block: "center" });
        range.setStart(node, found.index + 2);
        range.setEnd(node, found.index + 3);
        const box = range.getBoundingClientRect();
        return [found[1], box.x + 1, box.y + box.height / 2];
    }""")
    page.mouse.click(x, y)
    page.wait_for_selector(f"#panel [data-query='{word.replace('ё', 'е')}']")
    page.click("#panel .kwic a")
    assert page.inner_text(".prose .sought").lower() == word


def test_a_map_is_explored_and_saved_on_a_phone_in_russian(app, page):
    page.set_viewport_size({"width": 390, "height": 800})
    widths = []

    def measure(selector):
        page.wait_for_selector(selector)
        widths.append(page.evaluate("document.documentElement.scrollWidth"))

    begin(page, app)
    page.click("text=Русский")
    measure("text=Авторы и роли")
    page.click("nav >> text=Вопросы")
    measure("#ask-cluster")
    page.select_option("#ask-cluster [name=method]", "mds")
    page.click("#ask-cluster .primary")
    measure(".map")
    page.select_option("[name=figure]", label="произведение")
    page.wait_for_selector(".leaf[data-label=Gossip_River]")
    with page.expect_download() as started:
        page.click("#downloads >> text=CSV")
    assert len(started.value.path().read_text("utf-8").splitlines()) == 1 + 20
    page.fill("[data-find]", "lett")
    assert page.locator(".leaf:not(.dimmed)").all_inner_texts() == ["Letter"]
    page.press("[data-find]", "Enter")
    page.keyboard.press("Enter")
    measure("h1:text-is('Letter')")
    assert widths == [390] * 4


def test_dropped_files_are_read_and_a_refusal_is_shown(app, page):
    def drop(*files):
        page.evaluate(
            """(files) => {
                const dataTransfer = new DataTransfer();
                for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            }""",
            list(files),
        )

    page.goto(app.address)
    drop(["a.txt", "One."], ["a.txt", "Two."])
    page.wait_for_selector("#toast.error:has-text('Two of the files are called a.txt')")
    drop(["Ann_One.txt", f"Words and {MARKUP}."], ["Bob_Two.docx", "no archive"])
    page.wait_for_selector(".notice.warning:has-text('Bob_Two.docx')")
    assert "at least two authors" in page.inner_text("#onward")
    page.click("#rows >> text=Ann_One")
    assert page.locator(".prose").bounding_box()["x"] == page.locator("h1").bounding_box()["x"]
    assert page.inner_text(".prose") == f"Words and {MARKUP}."


def test_only_this_computer_with_the_key_is_answered(app, cli, tmp_path):
    _, host, path, *_ = address = urlsplit(app.address)

    def status(method, target, **headers):
        connection = http.client.HTTPConnection(host)
        connection.request(method, target, headers=headers)
        return connection.getresponse().status

    assert re.fullmatch(r"/[\w-]{32}/", path)
    assert status("GET", f"{path}en/") == 200
    assert status("POST", f"{path}en/example", Origin=f"http://{host}") == 303
    assert {status("GET", it) for it in ("/", "/en/", f"{path[:-2]}/en/", "/static/app.js")} == {
        403
    }
    assert status("GET", f"{path}en/", Host=f"example.test:{address.port}") == 403
    for origin in ("http://example.test", "null", f"http://127.0.0.1:{address.port + 1}"):
        assert status("POST", f"{path}en/example", Origin=origin) == 403
    sockets = psutil.Process(app.process.pid).net_connections()
    assert [tuple(it.laddr) for it in sockets if it.status == "LISTEN"] == [
        ("127.0.0.1", address.port)
    ]
    run = cli("app", tmp_path, "--port", address.port, "--no-browser")
    assert run.exit_code == 1 and "Choose another --port" in run.stderr


def test_a_study_is_there_after_a_kill_and_unfinished_work_goes_on(page, tmp_path):
    with App(tmp_path) as first:
        begin(page, first)
        page.click("#onward button")
        verdicts = page.inner_text(".verdict")
        page.click("nav >> text=Questions")
        page.click("#ask-cluster .primary")
        page.wait_for_url("**/results/*/", wait_until="commit")
    with App(tmp_path) as second:
        assert urlsplit(first.address).path != urlsplit(second.address).path
        page.goto(second.address)
        page.click(".entries >> text=The example")
        page.click(".answers >> text=Who wrote")
        assert page.inner_text(".verdict") == verdicts
        page.go_back()
        page.click(".answers >> text=belong together")
        page.wait_for_selector(".tree")
