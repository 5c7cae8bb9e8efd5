"""Both catalogues word every code that the analyses can give."""

import re
from dataclasses import replace
from typing import get_args

import pytest

import pocherk
from pocherk.analyses.checking import CHECKS, Finding, Overlap
from pocherk.analyses.evaluation import Gap
from pocherk.analyses.report import Cause, known_problems
from pocherk.analyses.segmentation.result import Caveat
from pocherk.engine.decision import Reason
from pocherk.present.html import hands, reliability, verdicts
from pocherk.present.html.problems import finding_line, problems
from pocherk.present.html.wording import Wording, catalogue


@pytest.fixture(params=["en", "ru"])
def say(request):
    return Wording(request.param)


def phrases(table, prefix=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from phrases(value, f"{prefix}{key}.")
        elif isinstance(value, str):
            yield prefix + key, value


def test_the_languages_state_the_same_facts():
    english, russian = (
        {key: set(re.findall(r"{([\w.\[\]]+)", text)) for key, text in phrases(catalogue(language))}
        for language in ("en", "ru")
    )
    assert english == russian


def test_every_style_is_known_and_every_noun_is_used(say):
    styles = {it for _, text in phrases(say.phrases) for it in re.findall(r":([^{}: ]+)}", text)}
    assert styles - set(say._styles) == set(say.phrases["nouns"])


def test_russian_plurals_and_numbers():
    say = Wording("ru")
    shown = [say.show(count, "word") for count in (0, 1, 2, 5, 11, 14, 21, 111, 1022)]
    assert ", ".join(shown).replace("\u00a0", " ") == (
        "0 слов, 1 слово, 2 слова, 5 слов, 11 слов, 14 слов, 21 слово, 111 слов, 1 022 слова"
    )
    assert [say.show(it, "probability") for it in (0.9999, 0.5, 0)] == [
        "более 0,99",
        "0,50",
        "менее 0,01",
    ]
    assert say.show(0.9999, "%") == "99,9%"


@pytest.mark.parametrize("reason", get_args(Reason))
def test_every_reason_alone_and_in_groups(example, say, reason):
    letter, garden = (
        replace(example.attribution[it], reason=reason) for it in ("Letter", "Garden")
    )
    (alone,) = verdicts.groups([letter], say)
    assert "Letter" in alone.headline and alone.grounds.endswith(".") and "–" not in alone.grounds
    assert "21" in verdicts.groups([letter] * 21, say)[0].headline
    first, *rest = garden.candidates
    many = [
        replace(garden, candidates=(replace(first, author=f"A{at}"), *rest)) for at in range(30)
    ]
    (mixed,) = verdicts.groups(many, say)
    assert "30" in mixed.headline and "A0" not in mixed.headline


def test_every_other_code(example, say):
    assert all(say(f"missing.{cause}", limit=3).endswith(".") for cause in get_args(Cause))
    journey = replace(example.hands["Journey"], caveats=get_args(Caveat))
    assert len(hands.overview({"Journey": journey}, say)) >= len(get_args(Caveat))
    main = replace(example.evaluation.main, gaps=get_args(Gap))
    lines = reliability.unmeasured(replace(example.evaluation, main=main, untested=("Ann",)), say)
    assert len(lines) > len(get_args(Gap)) and "Ann" in " ".join(lines)


@pytest.mark.parametrize("kind", CHECKS)
def test_every_kind_of_finding(say, kind):
    pairs = (Overlap("Ann_A", "Bob_B", 0.5, 100),) * 6
    numbers = {"share": 0.5, "limit": 500}
    finding = Finding(kind, ("Ann_A", "Bob_B"), "Ann", "", ("Ann", "Bob"), numbers, pairs)
    (problem,) = problems([finding], say, of_questioned=False)
    assert problem.heading and "Ann" in problem.lines[0]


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
    lines = [finding_line(it, Wording("ru")) for it in findings if it.kind == "note"]
    assert len(lines) >= 8
    assert re.findall(r"(?<![.\w])[a-z]{2,}", " ".join(lines)) == []
