"""Other methods and other settings, against the same numbers reached one at a time."""

import json

import pytest
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier

import pocherk

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")


def test_each_member_is_what_its_method_gives_alone(papers):
    known, disputed = papers
    model = pocherk.Attributor(stopwords=["upon"]).fit(known)
    result = model.attribute(disputed, panel=True)
    assert result.results == model.attribute(disputed).results
    panel, members = result.panel, {(it.kind, it.features): it for it in result.panel.members}
    alone = [
        (panel.members[0], {}),
        (panel.members[1], {"features": "function-words"}),
        (members["burrows", 100], {"method": "delta", "n_mfw": 100}),
        (members["cosine", 1000], {"method": "delta", "n_mfw": 1000, "variant": "cosine"}),
    ]
    for member, options in alone:
        own = pocherk.Attributor(stopwords=["upon"], **options).fit(known)
        assert member.accuracy == pocherk.evaluate(own, length=panel.words).main.accuracy
        assert member.firsts == tuple(it.candidates[0].author for it in own.attribute(disputed))


def test_a_sweep_is_evaluate_at_each_setting(papers):
    options = {"n_mfw": range(50, 451, 200), "culling": [0, 0.9], "variant": ["eder", "cosine"]}
    sweep = pocherk.evaluate(papers[0], length=400, **options)
    assert len({it.accuracy for it in sweep.points}) > 4
    assert max(it.n_mfw for it in sweep.points if it.culling) < 250
    for point in sweep.points[1::3]:
        own = {name: getattr(point, name) for name in options}
        assert (
            point.accuracy == pocherk.evaluate(papers[0], "delta", length=400, **own).main.accuracy
        )


def test_a_sweep_of_culling_alone(known, tmp_path):
    sweep = pocherk.evaluate(known, n_mfw=50, culling=[0, 0.2, 0.4, 0.6, 1])
    sweep.save(figure := tmp_path / "sweep.svg")
    assert "Up to 50 most" in figure.read_text("utf-8") and "culling 60%" in sweep.to_text()


def test_classifiers_join_and_their_dissent_changes_no_verdict(known, letter):
    model = pocherk.Attributor().fit(known)
    joining = {"Stubborn": DummyClassifier(strategy="constant", constant=0), "NB": MultinomialNB()}
    result = model.attribute({"Letter": letter}, panel=joining)
    stubborn, bayes = result.panel.members[-2:]
    assert stubborn.accuracy.value == pytest.approx(1 / len(model.authors))
    assert (result[0].author, bayes.firsts) == ("Gossip", ("Gossip",))
    assert result.panel.dissent == {"Letter": [stubborn]}
    assert f"put {model.authors[0]} first instead of Gossip" in " ".join(result.to_text().split())
    assert "Методы расходятся" in result.to_text("ru")
    assert result.to_dict()["panel"]["disagrees_on"] == ["Letter"]


def test_a_random_classifier_is_seeded(known):
    forest = RandomForestClassifier(1, max_depth=2)
    first, again = (pocherk.evaluate(known, panel=[forest], length=60) for _ in range(2))
    assert first.to_dict() == again.to_dict() and forest.random_state is None


def test_a_known_text_is_held_out_for_every_member(texts):
    name = next(iter(texts))
    model = pocherk.Attributor().fit(
        {f"Zed_{name}" if it == name else it: texts[it] for it in texts}
        | {"Zed_Other": texts[[*texts][-1]][::-1]}
    )
    panel = model.attribute({"q": texts[name]}, panel=True).panel
    assert {it.firsts[0] for it in panel.members} == {name.split("_")[0]}


@pytest.mark.parametrize(
    "options", [{"as_typed": True}, {"features": "tags"}, {"method": "delta"}], ids=str
)
def test_the_other_methods_do_not_depend_on_the_verdicts_own(known, letter, options):
    own, usual = (
        pocherk.Attributor(**it).fit(known).attribute({"q": letter}, panel=True).panel
        for it in (options, {})
    )
    assert own.members[1:] == usual.members[1:] and own.members[0] != usual.members[0]


def test_a_model_file_has_no_texts_for_a_panel(known, letter, tmp_path):
    pocherk.Attributor().fit(known).save(path := tmp_path / "model.pocherk")
    with pytest.raises(pocherk.PocherkError, match="needs the known texts"):
        pocherk.Attributor.load(path).attribute({"q": letter}, panel=True)


def test_poor_corpora(texts, letter):
    one_each = {name.split("_")[0] + "_Only": text for name, text in texts.items()}
    model = pocherk.Attributor().fit(dict([*one_each.items()][:2]))
    result = model.attribute({"Letter": letter, "Note": "Too short."}, panel=True)
    assert result.panel.texts == ("Letter",) and "Accuracy could" in result.to_text()
    with pytest.raises(pocherk.PocherkError, match="nothing to judge"):
        pocherk.evaluate(model, panel=True)
    assert pocherk.report(model, panel=True).to_dict()["missing"]["panel"] == "no-held-out"
    with pytest.raises(pocherk.PocherkError, match="second"):
        pocherk.evaluate(model, n_mfw=[50, 100])


def test_the_background_is_never_first(texts, letter):
    known, others = (
        {k: v for k, v in texts.items() if k.startswith("Gossip") == it} for it in (False, True)
    )
    panel = pocherk.Attributor().fit(known, others).attribute({"q": letter}, panel=True).panel
    assert "Gossip" not in {it.firsts[0] for it in panel.members}


@pytest.mark.parametrize("language", ["en", "ru"])
def test_commands(cli, examples, tmp_path, language):
    known, asked, figure = examples / "known", examples / "questioned", tmp_path / "figure.svg"
    svm = {"en": "Linear SVM", "ru": "Линейный SVM"}[language]
    for arguments in (["attribute", known, asked], ["evaluate", known]):
        run = cli(*arguments, "--panel", "--plot", figure, "--language", language)
        assert svm in run.stdout and svm in figure.read_text("utf-8")
    cli(
        "report", known, asked, "--panel", "--language", language, "-o", page := tmp_path / "a.html"
    )
    assert 'id="figure-panel"' in (html := page.read_text("utf-8")) and "scikit-learn" in html
    swept = ["--mfw", "20:60:20", "--culling", "0:0.5:0.25", "--variant", "Eder,cosine"]
    run = cli("evaluate", known, *swept, "--json", "--plot", figure, "--language", language)
    assert len(json.loads(run.stdout)["points"]) == 18


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ("--mfw 1:99999999999:1", "from 1 to 2,000"),
        ("--mfw 500:100", "must rise"),
        ("--mfw 10,20 --method whitened", "--method delta"),
        ("--mfw 10,20 --panel", "not both"),
        ("--culling 0,5", "from 0 to 1"),
        ("--variant eder,edar", "edar"),
    ],
)
def test_refusals(cli, examples, arguments, error):
    run = cli("evaluate", examples / "known", *arguments.split())
    assert run.exit_code == 1 and error in run.stderr


@pytest.mark.parametrize("panel", ["svm", [LinearRegression()], [MultinomialNB], 3])
def test_only_classifiers_join(known, panel):
    with pytest.raises(pocherk.PocherkError, match="scikit-learn classifiers"):
        pocherk.evaluate(known, panel=panel)


def test_a_sweep_keeps_a_models_other_settings(known):
    model = pocherk.Attributor("delta", n_mfw=40, variant="cosine", culling=0.5).fit(known)
    points = pocherk.evaluate(model, n_mfw=[20, 30]).points
    assert {(it.variant, it.culling) for it in points} == {("cosine", 0.5)}
    points = pocherk.evaluate(model, variant=["eder", "burrows"]).points
    assert [(it.variant, it.n_mfw) for it in points] == [("eder", 40), ("burrows", 40)]


def test_variants_alone_stand_side_by_side(known):
    figure = pocherk.evaluate(known, n_mfw=50, variant=["eder", "burrows", "cosine"]).plot()
    lines = [line for ax in figure.figure.axes for line in ax.lines]
    assert [line.get_xdata()[0] for line in lines] == [0, 1, 2]


def test_a_classifier_that_cannot_predict_is_named(known):
    with pytest.raises(pocherk.PocherkError, match=r"KNeighborsClassifier.*n_neighbors"):
        pocherk.evaluate(known, panel=[KNeighborsClassifier(5000)])


@pytest.mark.parametrize("closed_set", [False, True])
def test_agreement_does_not_rule_out_an_outsider(known, letter, closed_set):
    result = (
        pocherk.Attributor()
        .fit(known)
        .attribute({"Letter": letter}, panel=True, closed_set=closed_set)
    )
    text = " ".join(result.panel.to_text().split())
    assert "The panel agrees" in text and ("an outsider" in text) is not closed_set
