import pytest

import pocherk


@pytest.fixture(scope="package")
def texts(examples):
    """The known examples as strings, by name."""
    return {it.stem: it.read_text("utf-8") for it in sorted((examples / "known").rglob("*.txt"))}


@pytest.fixture(scope="package")
def letter(examples):
    return (examples / "questioned/Letter.txt").read_text("utf-8")


@pytest.fixture(scope="package")
def papers(shared):

    return [pocherk.load(shared / "corpora/federalist" / it) for it in ("known", "disputed")]
