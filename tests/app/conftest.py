import pytest
from app.visitor import Visitor


@pytest.fixture
def visitor(tmp_path):
    return Visitor(tmp_path / "studies")


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """A visitor, and the address of the example study, for tests that do not change it."""
    visitor = Visitor(tmp_path_factory.mktemp("studies"))
    return visitor, visitor.example()


@pytest.fixture
def files(examples):
    return {it.relative_to(examples).as_posix(): it.read_bytes() for it in examples.glob("*/*.txt")}
