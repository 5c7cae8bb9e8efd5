"""The ratios of many texts, or one text's score among those of the trials."""

import numpy as np
from matplotlib.axes import Axes

from pocherk.analyses.verification import Finding, Scale, Verification
from pocherk.core.message import Note
from pocherk.present.plots import frame
from pocherk.present.plots.attribution import LONGEST_NAME, first_rows
from pocherk.present.plots.frame import Sheet, chosen_text, label_rows, room_for, write_beside
from pocherk.present.plots.style import COLOURS, FAINT, GREY, INK, SMALL_SIZE, short_names
from pocherk.present.views.attribution import brief, describe_model
from pocherk.present.views.verification import imposters, limit, odds
from pocherk.present.wording import Wording

_ROW, _MOST_BINS = 0.19, 36
_FOR, _AGAINST = COLOURS[:2]


def draw(result: Verification, ax: Axes, say: Wording, *, text: str | None = None) -> None:
    """``text`` names the one text to draw among the trials, as a result of one text is drawn."""
    first = result[chosen_text([it.text for it in result], text)]
    findings = result.results if text is None else (first,)
    if len(findings) == 1 and first.basis and result.scales:
        _among_trials(result, first, result.scales[first.basis.words], ax, say)
    else:
        _ratios(result, findings, ax, say)


def _ratios(result: Verification, chosen: tuple[Finding, ...], ax: Axes, say: Wording) -> None:
    findings, cut = first_rows(chosen)
    names = short_names([it.text for it in findings], 30)
    explanation = say("verification.figure.triangle")
    bounded = explanation * any(it.is_bounded for it in findings)
    height, left = _ROW * len(names), room_for(names)
    sheet = Sheet.of(ax, height + 0.9, _caption(result, say, bounded, cut))
    panel = sheet.panel(left, 0.4, sheet.width - left - 1.7, height)
    for row, finding in enumerate(findings):
        if finding.imposters_score is not None:
            write_beside(panel, row, say.number(finding.imposters_score, 2), 1.55, ha="right")
        if (ratio := finding.likelihood_ratio) is None:
            why = say.text(brief(finding.reason))
            panel.text(1.1, row, why, color=GREY, size=SMALL_SIZE, va="center_baseline")
            continue
        colour = {"author": _FOR, "others": _AGAINST}.get(finding.supports or "", GREY)
        marker = (">" if ratio > 1 else "<") if finding.is_bounded else "o"
        panel.plot((1, ratio), (row, row), color=colour, marker=marker, markevery=[1], ms=5)
        write_beside(panel, row, say.text(odds(ratio)), 0.75, ha="right")
    write_beside(panel, -1.1, say("verification.figure.ratio"), 0.75, ha="right", color=GREY)
    write_beside(panel, -1.1, say("verification.figure.imposters"), 1.55, ha="right", color=GREY)
    largest = max(abs(np.log10(it.likelihood_ratio or 1)) for it in findings)
    decades = max(int(np.ceil(largest)), 1)
    ticks = (10.0 ** np.arange(-decades, decades + 1)).tolist()
    panel.set_xscale("log")
    panel.set_xticks(ticks, [say.text(odds(tick)) for tick in ticks])
    panel.set_xlim(ticks[0] / 1.2, ticks[-1] * 1.2)
    panel.minorticks_off()
    panel.axvline(1, color=FAINT, lw=0.8, zorder=1)
    label_rows(panel, names)
    author = short_names([result.author], LONGEST_NAME)[0]
    panel.set_xlabel(f"← {say('verification.figure.someone_else')}          {author} →")
    panel.set_title(say("verification.figure.title"))


def _among_trials(
    result: Verification, finding: Finding, scale: Scale, ax: Axes, say: Wording
) -> None:
    frame.fit(ax, height=3.2)
    name, author = short_names([finding.text, result.author], LONGEST_NAME)
    scores = np.concatenate([scale.same.scores, scale.different.scores])
    edges = np.histogram_bin_edges(scores, int(np.clip(2 * len(scores) ** 0.5, 10, _MOST_BINS)))
    same = say("verification.figure.same")
    different = say("verification.figure.different", author=author)
    for sample, colour, label in ((scale.different, _AGAINST, different), (scale.same, _FOR, same)):
        shares = 100 * np.histogram(sample.scores, edges, weights=sample.weights)[0]
        ax.stairs(shares, edges, fill=True, color=colour, alpha=0.45, lw=0, label=label)
    ax.axvline(finding.score or 0, color=INK, label=name)
    ratio = finding.likelihood_ratio
    found = odds(ratio) if ratio else brief(finding.reason)
    question = {"text": name, "author": author, "answer": found, "limit": limit(finding)}
    ax.set_title(say("verification.figure.question", **question))
    ax.set_xlabel(say("verification.figure.standing"))
    ax.set_ylabel(say("verification.figure.share"))
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=3, handlelength=1)
    trials = say("verification.figure.trials", **vars(scale.basis))
    frame.caption(ax, _caption(result, say, trials, imposters(finding)))


def _caption(result: Verification, say: Wording, *first: Note) -> str:
    settings = result.settings
    key = "closed" if settings["closed_set"] else "open"
    return describe_model(settings, say, *first, say(f"verification.figure.{key}", **settings))
