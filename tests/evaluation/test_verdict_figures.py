from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

import pocherk
from pocherk.core.errors import ParameterError
from pocherk.present.wording import wording_in

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")


@pytest.fixture(scope="module")
def model(known):
    return pocherk.Attributor().fit(known)


@pytest.fixture(scope="module")
def asked(examples):
    texts = {file.stem: file.read_text("utf-8") for file in (examples / "questioned").iterdir()}
    return texts | {"$a_1$ <b>": "Совсем немного слов."}


@pytest.fixture
def words(tmp_path):
    def drawn(result, **options):
        result.save(tmp_path / "figure.svg", **options)
        texts = ElementTree.parse(tmp_path / "figure.svg").findall(".//{*}text")
        return " | ".join(text.text or "" for text in texts)

    return drawn


def test_many_verdicts(model, asked, words):
    result = model.attribute(asked)
    shown = words(result)
    assert all(part in shown for part in [*asked, "too short", "Gossip (0.9"])
    assert "слишком короткий" in words(result, language="ru")


def test_one_verdict_shows_its_evidence(model, asked, words):
    result = model.attribute(asked)
    shown = words(result, text="Letter")
    assert "Garden" not in shown
    assert all(f"{clue.rate:,.2f}" in shown for clue in result["Letter"].evidence.favouring)
    assert "Gossip" not in words(result, text="$a_1$ <b>")
    with pytest.raises(ParameterError, match="Letter"):
        words(result, text="Lettre")


def test_delta_with_one_work_each(known, asked, words):
    few = known.select(name for name in known if name.endswith("River"))
    result = pocherk.Attributor("delta").fit(few).attribute({"Letter": asked["Letter"]})
    shown = words(result)
    assert "Burrows's Delta" in shown and "Probability" in shown
    assert "Too few works" in words(pocherk.evaluate(few))


def test_evaluation(model, words):
    result = pocherk.evaluate(model)
    assert all(part in words(result, language="ru") for part in ("Калибровка", "Laconic"))
    ax = result.plot(Figure().add_subplot(), panel="lengths")
    assert list(ax.lines[0].get_ydata()) == [it.accuracy.value for it in result.by_length]


def test_verification(model, asked, words):
    result = pocherk.verify(model, asked, "Gossip")
    odds = wording_in("en").show(result["Letter"].likelihood_ratio, "odds")
    assert odds.endswith(" : 1")
    assert all(part in words(result) for part in [*asked, "too short", odds])
    assert "Letter: автор — Gossip? " in words(result, text="Letter", language="ru")
    assert "too short" in words(result, text="$a_1$ <b>")
