"""The ratios of many texts, or one text's score among those of the trials."""

import numpy as np
from matplotlib.axes import Axes

from pocherk.analyses.verification import Finding, Verification, times
from pocherk.engine.ratios import Scale
from pocherk.present.plots import frame
from pocherk.present.plots.frame import Sheet, chosen_text, label_rows, room_for, write_beside
from pocherk.present.plots.style import COLOURS, FAINT, GREY, INK, SMALL_SIZE, short_names
from pocherk.present.plots.verdict_wording import (
    LONGEST_NAME,
    OBSTACLES,
    describe_model,
    first_rows,
)
from pocherk.present.plots.wording import number
from pocherk.present.plots.wording import say as say_in
from pocherk.present.wording import Wording

_ROW, _MOST_BINS = 0.19, 36
_FOR, _AGAINST = COLOURS[:2]
_NO_RATIO = OBSTACLES | {
    "few-works": ("too few known works", "мало известных произведений"),
    "untypical": ("unlike any known text", "не похож на известные тексты"),
    "only-work": ("among the known texts", "есть среди известных текстов"),
}


def draw(result: Verification, ax: Axes, say: Wording, *, text: str | None = None) -> None:
    """``text`` names the one text to draw among the trials, as a result of one text is drawn."""
    language = say.language
    first = result[chosen_text([it.text for it in result], text)]
    findings = result.results if text is None else (first,)
    if len(findings) == 1 and first.basis:
        _among_trials(result, first, result.scales[first.basis.words], ax, language)
    else:
        _ratios(result, findings, ax, language)


def _ratios(result: Verification, chosen: tuple[Finding, ...], ax: Axes, language: str) -> None:
    findings, cut = first_rows(chosen, language)
    names = short_names([it.text for it in findings], 30)
    explanation = say_in(
        language,
        "A triangle marks the most that the trials can show",
        "Треугольник отмечает предел того, что могут показать испытания",
    )
    bounded = explanation * any(it.is_bounded for it in findings)
    height, left = _ROW * len(names), room_for(names)
    sheet = Sheet.of(ax, height + 0.9, _caption(result, language, bounded, cut))
    panel = sheet.panel(left, 0.4, sheet.width - left - 1.7, height)
    for row, finding in enumerate(findings):
        if finding.imposters_score is not None:
            write_beside(panel, row, number(finding.imposters_score, language, 2), 1.55, ha="right")
        if (ratio := finding.likelihood_ratio) is None:
            why = say_in(language, *_NO_RATIO[finding.reason])
            panel.text(1.1, row, why, color=GREY, size=SMALL_SIZE, va="center_baseline")
            continue
        colour = {"author": _FOR, "others": _AGAINST}.get(finding.supports or "", GREY)
        marker = (">" if ratio > 1 else "<") if finding.is_bounded else "o"
        panel.plot((1, ratio), (row, row), color=colour, marker=marker, markevery=[1], ms=5)
        write_beside(panel, row, _odds(ratio, language), 0.75, ha="right")
    write_beside(panel, -1.1, say_in(language, "Ratio", "Отношение"), 0.75, ha="right", color=GREY)
    write_beside(panel, -1.1, "Imposters", 1.55, ha="right", color=GREY)
    largest = max(abs(np.log10(it.likelihood_ratio or 1)) for it in findings)
    decades = max(int(np.ceil(largest)), 1)
    ticks = (10.0 ** np.arange(-decades, decades + 1)).tolist()
    panel.set_xscale("log")
    panel.set_xticks(ticks, [_odds(tick, language) for tick in ticks])
    panel.set_xlim(ticks[0] / 1.2, ticks[-1] * 1.2)
    panel.minorticks_off()
    panel.axvline(1, color=FAINT, lw=0.8, zorder=1)
    label_rows(panel, names)
    author = short_names([result.author], LONGEST_NAME)[0]
    panel.set_xlabel(f"← {say_in(language, 'someone else', 'кто-то другой')}          {author} →")
    panel.set_title(say_in(language, "Likelihood ratio", "Отношение правдоподобия"))


def _among_trials(
    result: Verification, finding: Finding, scale: Scale, ax: Axes, language: str
) -> None:
    frame.fit(ax, height=3.2)
    name, author = short_names([finding.text, result.author], LONGEST_NAME)
    scores = np.concatenate([scale.same.scores, scale.different.scores])
    edges = np.histogram_bin_edges(scores, int(np.clip(2 * len(scores) ** 0.5, 10, _MOST_BINS)))
    same = say_in(language, "passages, for their own author", "отрывки, для своего автора")
    different = say_in(
        language, f"others' passages, for {author}", f"чужие отрывки, для автора {author}"
    )
    for sample, colour, label in ((scale.different, _AGAINST, different), (scale.same, _FOR, same)):
        shares = 100 * np.histogram(sample.scores, edges, weights=sample.weights)[0]
        ax.stairs(shares, edges, fill=True, color=colour, alpha=0.45, lw=0, label=label)
    ax.axvline(finding.score or 0, color=INK, label=name)
    ratio = finding.likelihood_ratio
    found = _odds(ratio, language) if ratio else say_in(language, *_NO_RATIO[finding.reason])
    limit = say_in(language, " (the most the trials can show)", " (предел для этих испытаний)")
    heading = say_in(language, f"{name} by {author}?", f"{name}: автор {author}?")
    ax.set_title(f"{heading} {found}{limit * finding.is_bounded}")
    ax.set_xlabel(say_in(language, "How far the author stands out", "Насколько выделяется автор"))
    ax.set_ylabel(say_in(language, "% of passages", "% отрывков"))
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=3, handlelength=1)
    words, same_works = number(scale.basis.words, language), scale.basis.same_works
    other_works = scale.basis.other_works
    imposters = f"General Imposters: {number(finding.imposters_score or 0, language, 2)}"
    trials = say_in(
        language,
        f"Passages of {words} words from {same_works} and {other_works} held-out works",
        f"Слов в отрывке: {words}; отложенных произведений: {same_works} и {other_works}",
    )
    frame.caption(ax, _caption(result, language, trials, imposters))


def _odds(ratio: float, language: str) -> str:
    larger = times(ratio).translate(str.maketrans(",.", say_in(language, ",.", "\u00a0,")))
    return f"{larger} : 1" if ratio >= 1 else f"1 : {larger}"


def _caption(result: Verification, language: str, *first: str) -> str:
    settings = result.settings
    setting = say_in(
        language,
        f"Other authors: {settings['others']}; seed {settings['seed']}",
        f"Других авторов: {settings['others']}; зерно {settings['seed']}",
    )
    closed = say_in(language, ", closed set", ", закрытый список") * settings["closed_set"]
    return describe_model(settings, language, *first, setting + closed)
