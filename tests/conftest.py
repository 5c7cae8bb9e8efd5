import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import pocherk
from pocherk.cli.app import build

ROOT = Path(__file__).parent.parent
BROWSER_FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _no_word_of_compiling():
    """What a command says in this process must not depend on the state of Numba's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pocherk.cli.running._told_of_compiling", nullcontext)
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora and reference values that lies beside the checkout."""
    folder = ROOT.resolve().parent / "shared"
    if not (folder / "reference").is_dir():
        pytest.skip("needs the reference material in ../shared")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def known(examples):
    return pocherk.load(examples / "known")


@pytest.fixture(scope="session")
def cli():
    """Runs the command line in this process. An exception that escapes it fails the test."""
    app = build()
    return lambda *args: CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=BROWSER_FLAGS.split())
