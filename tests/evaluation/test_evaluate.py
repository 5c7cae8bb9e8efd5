import json
from dataclasses import replace

import numpy as np
import pytest
from attribution.hands import Hand, library
from scipy.stats import beta
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score

import pocherk
from pocherk.analyses.evaluation import Resampler
from pocherk.core.errors import ParameterError, PocherkError
from pocherk.engine import judging
from pocherk.engine.calibration import Level
from pocherk.engine.decision import Policy
from pocherk.engine.judging import both_sides, held_out
from pocherk.engine.reference import balanced

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")


@pytest.fixture(scope="module")
def model(known):
    return pocherk.Attributor().fit(known)


@pytest.fixture(scope="module")
def shuffled(known):
    """Each 'author' has one text by each real one."""
    entries = tuple(replace(it, author=it.name.split("_")[1]) for it in known.entries)
    authors = sorted({it.author for it in entries})
    latin_square = [authors[(at + at // 4) % 4] for at in range(16)]
    entries = tuple(replace(it, author=a) for it, a in zip(entries, latin_square, strict=True))
    return pocherk.Attributor().fit(replace(known, entries=entries))


def test_figures_agree_with_scikit_learn(shuffled):
    result = pocherk.evaluate(shuffled, length=100)
    tokens = round(100 * shuffled.model.intake.tokens_per_word)
    truth, works, first, *_ = held_out(shuffled.model, tokens, Policy())
    weights = balanced(truth, works)
    assert result.main.accuracy.value == pytest.approx(
        accuracy_score(truth, first, sample_weight=weights)
    )
    f1 = f1_score(truth, first, average=None, sample_weight=weights)
    assert result.main.macro_f1.value == pytest.approx(f1.mean())
    assert [it.f1 for it in result.authors] == pytest.approx(f1)
    assert np.array_equal(result.confusion.passages, confusion_matrix(truth, first))
    gap = sum(it.share * abs(it.probability - it.accuracy) for it in result.main.bands)
    assert result.main.calibration_error.value == pytest.approx(gap)


def test_false_labels_are_not_learnt(shuffled):
    for found in pocherk.evaluate(shuffled).by_length:
        assert found.accuracy.value < 0.35
        assert found.named_rightly.value < 0.05


def test_accuracy_is_the_one_that_verdicts_quote(model):
    for halvings, found in enumerate(reversed(pocherk.evaluate(model).by_length)):
        quoted = model.model.calibration().level(2 * halvings).reliability
        assert found.words == pytest.approx(quoted.words, abs=1)
        assert (found.accuracy.value, found.works) == (pytest.approx(quoted.accuracy), quoted.works)
        shares = found.named_rightly, found.named_wrongly, found.rejected, found.undecided
        assert sum(it.value for it in shares) == pytest.approx(1)


def test_no_passage_is_judged_by_a_level_that_saw_its_work(model, monkeypatch):
    seen, judged, fit, weigh = {}, {}, Level.of, Level.weigh

    def fitting(trial, *arguments):
        seen[level := fit(trial, *arguments)] = set(trial.works)
        return level

    def weighing(level, marks, *arguments):
        judged.update((it.tobytes(), seen[level]) for it in marks.scores)
        return weigh(level, marks, *arguments)

    monkeypatch.setattr(Level, "of", fitting)
    monkeypatch.setattr(Level, "weigh", weighing)
    monkeypatch.setattr(judging, "_MOST_REFITTED", 0)
    both_sides(model.model, [200], Policy())
    trials = model.model.trials
    for side in trials.held_out, trials.as_outsiders:
        trial = side(trials.reference.passages(200))
        assert len(trial.works) > 50
        for work, scores in zip(trial.works, trial.marks.scores, strict=True):
            assert work not in judged[scores.tobytes()]


@pytest.mark.parametrize(("right", "works"), [(15, 20), (20, 20), (3, 8)])
@pytest.mark.parametrize("passages", [1, 50])
def test_interval_is_jeffreys_on_works_however_many_passages(right, works, passages):
    units = np.repeat(np.arange(works), passages)
    found = Resampler(units, np.full(len(units), 1 / len(units)), 0).share(units < right)
    expected = beta.ppf([0.025, 0.975], right + 0.5, works - right + 0.5)
    assert found.value == pytest.approx(right / works)
    assert [found.low, found.high] == pytest.approx(expected, abs=0.025)


def test_seed_moves_only_the_intervals(model):
    first, again, other = (pocherk.evaluate(model, seed=seed).main for seed in (1, 1, 2))
    assert first == again
    assert first.accuracy.value == other.accuracy.value
    assert first.accuracy.low != other.accuracy.low


def test_a_laxer_threshold_names_more_outsiders():
    hands = pocherk.Attributor().fit(library([Hand(seed) for seed in range(6)], [4] * 6, 600))
    lax, strict = (pocherk.evaluate(hands, false_accept=it).main for it in (0.5, 0.05))
    assert strict.false_accept.value < lax.false_accept.value


def test_one_work_each_measures_nothing(known):
    result = pocherk.evaluate(known.select(name for name in known if name.endswith("River")))
    assert (result.main.gaps, result.main.accuracy) == (("no-held-out",), None)
    assert result.untested == tuple(known.authors)
    assert "Nothing can be measured" in repr(result)


def test_two_authors_give_no_false_accept_rate(known):
    two = known.select([*known.by("Gossip"), *known.by("Laconic")])
    found = pocherk.evaluate(two).main
    assert found.gaps == ("few-candidates",)
    assert found.calibration_error and found.named_rightly and not found.false_accept
    assert pocherk.evaluate(two, closed_set=True).main.named_rightly.value > 0.5


def test_two_held_out_works_give_wide_intervals(known):
    names = ["Gossip_River", "Gossip_Winter", "Laconic_River", "Dreamer_River"]
    result = pocherk.evaluate(known.select(names))
    assert result.main.works == 2 and result.main.accuracy.low < 0.5
    assert result.untested == ("Dreamer", "Laconic")
    assert "Nothing was measured for Dreamer, Laconic" in repr(result)


def test_a_mislabelled_work_is_named(known):
    entries = [
        replace(it, author="Gossip") if it.name == "Laconic_River" else it for it in known.entries
    ]
    result = pocherk.evaluate(replace(known, entries=tuple(entries)))
    lost = [(it.work, it.taken_for) for it in result.works if it.accuracy < 0.5]
    assert lost == [("Laconic_River", "Laconic")]


def test_lengths(model):
    assert pocherk.evaluate(model, length=300).main.words == 300
    longest = pocherk.evaluate(model, length=5000)
    assert longest.main.words < 1000 and "no passages longer" in longest.sentences[-1]
    with pytest.raises(ParameterError, match="length"):
        pocherk.evaluate(model, length=10)
    with pytest.raises(PocherkError, match="at least 50"):
        pocherk.evaluate({f"{a}_{n}": f"раз {a} два {'и ' * n}" for a in "аб" for n in (1, 2, 3)})


def test_command_gives_the_same_from_an_index(cli, examples, model, tmp_path):
    pocherk.index(model.known, tmp_path / "index")
    texts = json.loads(cli("evaluate", examples / "known", "--json").stdout)
    assert texts == json.loads(cli("evaluate", tmp_path / "index", "--json").stdout)
    assert texts == pocherk.evaluate(model).to_dict()
    run = cli(
        "evaluate", tmp_path / "index", "--method", "delta", "--json", "-o", tmp_path / "e.xlsx"
    )
    delta = json.loads(run.stdout)
    assert delta["settings"]["method"] == "delta" and delta["accuracy"]["value"] > 0.9


def test_federalist(shared):
    found = pocherk.evaluate(shared / "corpora/federalist/known").main
    assert found.accuracy.value > 0.95 and found.calibration_error.value < 0.05
    assert found.false_accept.high > 0.3  # Three authors can show little about outsiders.


def test_few_authors_outsiders_are_named_as_often_as_attribute_names_them(shared):
    papers = pocherk.load(shared / "corpora/federalist/known")
    shares = []
    for author in papers.authors:
        own = papers.by(author)
        model = pocherk.Attributor().fit(papers.select(it for it in papers if it not in own))
        shares.append(np.mean([bool(it.author) for it in model.attribute(own, evidence=False)]))
    found = pocherk.evaluate(papers).main.false_accept
    assert found.value == pytest.approx(np.mean(shares), abs=0.05)


def test_a_lone_candidate_is_no_outsider_but_the_background_is(known):
    others = known.select([*known.by("Laconic"), *known.by("Dreamer")])
    assert pocherk.evaluate(known.by("Gossip"), background=others).main.outsiders == 2
