"""One text's candidates, and the evidence between the first two."""

from collections.abc import Mapping
from typing import Any

from matplotlib.axes import Axes

from pocherk.analyses.attribution import Verdict, checks_sentence
from pocherk.engine.evidence import Clue, Evidence
from pocherk.present.plots.frame import Sheet, label_rows, room_for, write_beside
from pocherk.present.plots.style import FAINT, GREY, INK, TEXT_SIZE, Palette, printable, short_names
from pocherk.present.plots.verdict_wording import (
    LONGEST_NAME,
    OBSTACLES,
    describe_model,
    outcome,
    probability,
)
from pocherk.present.plots.wording import number
from pocherk.present.plots.wording import say as say_in

_ROW, _CANDIDATES, _RATE_COLUMN = 0.18, 6, 0.78
_RIGHT = 3 * _RATE_COLUMN + 0.15
_KINDS = {"letters": ("letters", "буквы"), "clause": ("clause", "отрезок")}
_PLACEHOLDERS = {"‹word›": "‹слово›", "‹Name›": "‹Имя›", "‹sign›": "‹знак›"}


def draw_verdict(
    verdict: Verdict, settings: Mapping[str, Any], palette: Palette, ax: Axes, language: str
) -> None:
    candidates = () if verdict.reason in OBSTACLES else verdict.candidates[:_CANDIDATES]
    evidence = verdict.evidence
    clues = evidence.favouring + evidence.against[::-1] if evidence else ()
    names = short_names([it.author for it in candidates], LONGEST_NAME)
    features = short_names([_feature(clue, language) for clue in clues], 32)
    left, second_top = room_for(names + features), 1.45 + _ROW * len(names)
    height = second_top + _ROW * len(clues) + 0.5 if clues else second_top - 0.4
    caption = describe_model(settings, language, *_explanation(verdict, language))
    sheet = Sheet.of(ax, height if candidates else 0.4, caption)
    title = f"{short_names([verdict.text], 36)[0]} — {outcome(verdict, language)}"
    sheet.heading(0.08, 0.1, title, size=TEXT_SIZE + 1, weight="bold")
    if not candidates:
        return
    width = sheet.width - left - _RIGHT
    panel = sheet.panel(left, 0.55, width, _ROW * len(names))
    for row, candidate in enumerate(candidates):
        panel.plot(candidate.score, row, **palette.point(candidate.author, 5.5))
        if candidate.probability is not None:
            write_beside(panel, row, probability(candidate.probability, language))
    if candidates[0].probability is not None:
        heading = say_in(language, "Probability, if one of them", "Вероятность, если один из них")
        write_beside(panel, -1, heading, color=GREY)
    label_rows(panel, names)
    panel.grid(axis="y", color="#EEEEEE", lw=0.6)
    label_scores(panel, settings, language)
    if evidence and clues:
        panel = sheet.panel(left, second_top, width, _ROW * len(clues))
        _draw_clues(panel, evidence, clues, palette, language)
        label_rows(panel, features)


def label_scores(ax: Axes, settings: Mapping[str, Any], language: str) -> None:
    delta = say_in(language, "Delta, with a minus sign", "Дельта со знаком минус")
    likeness = say_in(language, "Likeness of style", "Сходство стиля")
    ax.set_xlabel(delta if settings["method"] == "delta" else likeness)
    ax.locator_params("x", nbins=5)


def _draw_clues(
    ax: Axes, evidence: Evidence, clues: tuple[Clue, ...], palette: Palette, language: str
) -> None:
    colours = [palette.colour(evidence.first), palette.colour(evidence.second)]
    if colours[0] == colours[1]:
        colours[1] = FAINT
    weights = [clue.weight for clue in clues]
    ax.barh(range(len(clues)), weights, 0.65, color=[colours[it < 0] for it in weights])
    ax.axvline(0, color=INK, lw=0.6)
    first, second = short_names([evidence.first, evidence.second], LONGEST_NAME)
    ax.set_xlabel(f"← {second}     {say_in(language, 'Weight', 'Вес')}     {first} →")
    ax.locator_params("x", nbins=5)
    heads = [say_in(language, "text", "текст"), *short_names([evidence.first, evidence.second], 12)]
    rates = [(clue.rate, clue.first_rate, clue.second_rate) for clue in clues]
    cells = [heads, *([number(rate, language, 2) for rate in row] for row in rates)]
    for row, texts in enumerate(cells, -1):
        for column, text in enumerate(texts, 1):
            colour = GREY if row < 0 else INK
            write_beside(ax, row, text, column * _RATE_COLUMN, ha="right", color=colour)
    unit = say_in(language, "Per 1,000 words", "На 1000 слов")
    write_beside(ax, -1.8, unit, 3 * _RATE_COLUMN, ha="right", color=GREY)
    ax.set_title(say_in(language, "The strongest clues", "Самые сильные признаки"))


def _feature(clue: Clue, language: str) -> str:
    text = printable(clue.feature)
    for english, russian in _PLACEHOLDERS.items():
        text = text.replace(english, say_in(language, english, russian))
    text = f"“{text}”"
    return f"{say_in(language, *_KINDS[clue.kind])} {text}" if clue.kind in _KINDS else text


def _explanation(verdict: Verdict, language: str) -> list[str]:
    words, count = number(verdict.words, language), len(verdict.candidates)
    parts = [
        say_in(
            language, f"Words: {words}; candidates: {count}", f"Слов: {words}; кандидатов: {count}"
        )
    ]
    if copy := verdict.copy_of:
        known = say_in(
            language, "It is among the known texts, in", "Он есть среди известных текстов:"
        )
        parts.append(f"{known} {copy.text}")
    if evidence := verdict.evidence:
        stays = "остаётся первым" if evidence.survives else "теряет первое место"
        russian = (
            f"Без этих признаков первый кандидат {stays}. По классической дельте первый: "
            f"{evidence.delta_author}"
        )
        parts.append(say_in(language, checks_sentence(evidence), russian))
    return parts
