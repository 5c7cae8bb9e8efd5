"""Every catalogue words every code that the verdicts and the report can give."""

import re
from dataclasses import replace
from typing import get_args

import pytest

import pocherk
from pocherk.analyses import verification
from pocherk.analyses.attribution import Typing
from pocherk.analyses.evaluation import LONGEST_PASSAGE, Gap
from pocherk.analyses.report import Cause, Missing, known_problems
from pocherk.engine.decision import Reason
from pocherk.present import views
from pocherk.present.views import attribution, evaluation
from pocherk.present.views.attribution import groups
from pocherk.present.wording import LANGUAGES, wording_in


@pytest.fixture(params=LANGUAGES)
def say(request):
    return wording_in(request.param)


@pytest.mark.parametrize("reason", get_args(Reason))
def test_every_reason_alone_and_in_groups(example, say, reason):
    letter, garden = (
        replace(example.attribution[it], reason=reason) for it in ("Letter", "Garden")
    )
    (alone,) = groups([letter])
    grounds = say.text(alone.grounds)
    assert "Letter" in say.text(alone.headline) and grounds.endswith(".") and "–" not in grounds
    assert (say.show(letter.candidates[0].probability, "probability") in grounds) == (
        letter.has_probability
    )
    assert say.text(attribution.brief(reason)) or reason in ("match", "closed-set", "no-match")
    assert "21" in say.text(groups([letter] * 21)[0].headline)
    first, *rest = garden.candidates
    many = [
        replace(garden, candidates=(replace(first, author=f"A{at}"), *rest)) for at in range(30)
    ]
    (mixed,) = groups(many)
    assert "30" in say.text(mixed.headline) and "A0" not in say.text(mixed.headline)
    assert say.text(mixed.grounds).endswith(".")


def test_many_verdicts_say_once_what_they_share_and_keep_what_is_their_own(example, say):
    letter = example.attribution["Letter"]
    alike = [replace(letter, text=f"T{at}") for at in range(5)]
    own = [
        replace(letter, text="Mixed", passed_over=77),
        replace(
            letter, text="Untried", reliability=replace(letter.reliability, words=50, accuracy=None)
        ),
        replace(letter, text="Typed", typing=Typing(0.6, "undecided", "Dreamer", False)),
        replace(letter, text="Steady", typing=Typing(0.3, "attributed", "Gossip", True)),
    ]
    short = [replace(letter, text=f"S{at}", reason="few-works") for at in range(2)]
    lone = replace(letter, text="Lone", reason="untypical")
    result = replace(example.attribution, results=(*alike, *own, *short, lone))
    told = [say.text(it) for it in views.view_of(result)[1:]]
    prose = "\n".join(told)
    assert "T0" not in prose and say.text(attribution.sentence(lone)) in told
    assert prose.count(say.show(letter.reliability.works, "count") + " ") == 1
    assert prose.count(say("attribution.groups.remedies.few-works")) == 1
    assert f"Mixed. {say('attribution.passed_over', passed_over=77)}" in told
    assert f"Untried. {say('attribution.untested')}" in prose
    assert re.search(r"^Typed\. .*60%.*Dreamer", prose, re.M) and re.search(
        r"Steady\. .*30%", prose
    )


@pytest.mark.parametrize("reason", get_args(verification.Reason))
@pytest.mark.parametrize("ratio", [0.001, 0.3, 1.1, 20, 200])
def test_every_finding_alone_and_in_a_table(say, reason, ratio):
    basis, ratio = verification.Basis(500, 9, 3, 6), ratio if reason == "measured" else None
    found = verification.Finding("Letter", 900, "Ann", 3, False, None, reason, ratio, basis=basis)
    for texts in (1, 4):
        result = verification.Verification("Ann", (found,) * texts, {}, {})
        assert result.to_text(say.language).count("Letter") == texts
    assert "–" not in say.text(views.view_of(replace(result, results=(found,)))[0])


def test_every_other_code(example, say):
    assert all(say.text(Missing(cause, 3).message).endswith(".") for cause in get_args(Cause))
    main = replace(example.evaluation.main, gaps=get_args(Gap))
    settings = example.evaluation.settings | {"length": None}
    tested = replace(example.evaluation, main=main, untested=("Ann",), settings=settings)
    lines = evaluation.unmeasured(tested)
    assert len(lines) == len(get_args(Gap)) + 1 and "Ann" in say.show(lines, "sentences")


@pytest.mark.parametrize("accuracy", [0.875, 0.875 - 1e-16, 0.9375, 0.996, 1 - 1e-16])
def test_one_trial_reads_the_same_in_a_verdict_and_in_an_evaluation(example, say, accuracy):
    letter, tested = example.attribution["Letter"], example.evaluation
    letter = replace(letter, reliability=replace(letter.reliability, accuracy=accuracy))
    estimate = replace(tested.main.accuracy, value=round(accuracy, 12))
    tested = replace(tested, main=replace(tested.main, accuracy=estimate))
    sentences = attribution.sentence(letter), evaluation.measured(tested)[0]
    first, second = (re.findall(r"[\d.,]+%", say.text(it)) for it in sentences)
    assert first[-1] == second[0]


def test_the_programs_own_cap_is_not_blamed_on_the_corpus(example):
    def last_sentence(words):
        tested = example.evaluation
        main, settings = replace(tested.main, words=words), tested.settings | {"length": 50_000}
        return replace(tested, main=main, settings=settings).sentences[-1]

    assert last_sentence(900).startswith("The known works allow no passages longer than 900")
    assert last_sentence(LONGEST_PASSAGE).startswith("Pocherk tries no passages longer than 8,000")


@pytest.mark.parametrize(
    ("note", "shown"),
    [
        (r"Skipped C:\Users\A B\x.png: is a and/or b.", "Skipped x.png: is a and/or b."),
        ("Skipped 2 files (/a b/c (2)/x.png, /a/y): no.", "Skipped 2 files (x.png, y): no."),
        (
            "/a/b.csv names texts too, but only ../c/d.csv.",
            "b.csv names texts too, but only d.csv.",
        ),
        ("Skipped texts/x.png: no.", "Skipped texts/x.png: no."),
    ],
)
def test_notes_lose_the_users_folders(known, note, shown):
    assert [it.problem for it in known_problems(replace(known, notes=(note,)))] == [shown]


@pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")
def test_the_loaders_notes_in_russian(tmp_path):
    folder = tmp_path / "тексты"
    (folder / "пусто").mkdir(parents=True)
    for name in ("Анна_Кот.txt", "АННА_Пёс.txt", "скан.png", "письмо.doc", "README.txt", "без"):
        (folder / name).write_text("Кот спит.", "utf-8")
    (folder / "Анна_Числа.txt").write_text("1 2 3")
    (table := tmp_path / "авторы.csv").write_text(
        "file,author\nАнна_Кот.txt,Анна\nНет.txt,Никто\n", "utf-8"
    )
    findings = known_problems(pocherk.load(folder, metadata=table, skip_bad=True))
    lines = [wording_in("ru").text(it.problem) for it in findings if it.kind == "note"]
    assert len(lines) >= 8
    assert re.findall(r"(?<![.\w])[a-z]{2,}", " ".join(lines)) == []
