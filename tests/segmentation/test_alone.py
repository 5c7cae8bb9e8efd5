"""Without known texts: what must be found, what never, and that the figure shows why."""

import re
import textwrap
from itertools import product

import numpy as np
import pytest

from pocherk import segment
from pocherk.analyses.segmentation.alone import scan
from pocherk.analyses.segmentation.contrasts import Contrasts

pytestmark = pytest.mark.filterwarnings("ignore::pocherk.PocherkWarning")

TYPOGRAPHY = {
    "no punctuation": lambda text: re.sub(r"[.,;:!?—«»…]", " ", text),
    "other marks": lambda text: text.translate(str.maketrans(",.", ";!")),
    "wide marks": lambda text: text.translate(str.maketrans(",.!?", "，．！？")),
    "capitals": str.upper,
    "no capitals": str.lower,
    "narrow lines": lambda text: textwrap.fill(text, 30, break_on_hyphens=False),
    "quoted lines": lambda text: text.replace(". ", ".\n\n> * "),
}
WORDS = np.array(["".join(it) for it in product("bdklmnrst", "aeiou", "bdklmnrst", "ao")])


def made_up(*parts, seed=0):
    """From pairs of a length and how far every word's rate is off the first writer's."""
    random = np.random.default_rng(seed)
    rates = random.permutation(1 / np.arange(5, len(WORDS) + 5))
    texts = []
    for words, distance in parts:
        own = rates * np.exp(distance * random.standard_normal(len(rates)))
        sentences = random.choice(WORDS, (words // 10, 10), p=own / own.sum())
        texts.append("".join(" ".join(it) + ". " for it in sentences))
    return {"book": "".join(texts)}


@pytest.mark.parametrize("change", TYPOGRAPHY)
def test_typography_moves_no_contrast(known, change):
    parts = [known[f"Gossip_{it}"].original for it in ("River", "Market", "Winter", "Station")]
    plain = segment({"book": "\n".join(parts)})
    mixed = segment({"book": "\n".join([*parts[:2], *map(TYPOGRAPHY[change], parts[2:])])})
    assert not mixed.boundaries
    assert mixed.curves.values.max() == pytest.approx(plain.curves.values.max(), rel=0.1)
    # Letter case decides, for the whole book at once, which words are names.
    if "capitals" not in change:
        np.testing.assert_allclose(mixed.curves.values, plain.curves.values, rtol=1e-4)


def test_a_faint_change_is_found_if_it_lasts():
    result = segment(made_up((100_000, 0), (60_000, 0.25)))
    (boundary,) = result.boundaries
    assert boundary.earliest_word <= 100_000 <= boundary.latest_word
    contrasts = Contrasts(result.book)
    assert scan(contrasts, 0, contrasts.blocks)[1][0].max() < result.curves.threshold
    assert segment(made_up((150_000, 0), (10_000, 0.25))).one_hand


def test_new_names_are_no_new_hand():
    text = made_up((24_000, 0))["book"]
    sentences, random = text.split(". "), np.random.default_rng(0)
    casts = np.strings.capitalize(np.strings.add(WORDS[:40], "x")).reshape(2, -1)
    named = [f"{it} {random.choice(casts[int(at > 1200)])}" for at, it in enumerate(sentences)]
    assert segment({"book": ". ".join(named)}).one_hand


@pytest.mark.parametrize("seed", range(4))
def test_the_figure_shows_the_contrast_that_decided_each_change(seed):
    result = segment(made_up((9000, 0), (4000, 1.2), (3000, 1.2), (8000, 0.8), seed=seed))
    curves = result.curves
    assert len(curves.peaks) == len(result.boundaries) > 1
    heights = curves.values[list(curves.peaks), 0]
    assert heights.min() > curves.threshold
    assert curves.lone_threshold > curves.threshold
    for boundary, height in zip(result.boundaries, heights, strict=True):
        assert (boundary.p_value < 0.025) == (height > curves.lone_threshold)
        near = np.linspace(boundary.earliest_word, boundary.latest_word)
        assert np.interp(near, curves.words, curves.values[:, 0]).max() > curves.threshold
    lines = [line for panel in result.plot().child_axes for line in panel.lines]
    drawn = [np.asarray(line.get_ydata()).tolist() for line in lines]
    for wanted in heights.tolist(), [curves.threshold] * 2, [curves.lone_threshold] * 2:
        assert wanted in drawn


def test_an_unsplit_book_stays_under_its_one_line():
    curves = segment(made_up((24_000, 0))).curves
    assert curves.values.max() < curves.threshold == curves.lone_threshold
    assert curves.peaks == ()


def test_the_last_forty_chapters_of_the_red_chamber(shared):
    result = segment(shared / "corpora/red-chamber.txt").marked("^第.{1,5}回")
    starts = [mark.position for mark in result.marks]
    strongest = min(result.boundaries, key=lambda it: it.p_value)
    assert len(starts) == 120
    assert np.searchsorted(starts, strongest.position, "right") in (80, 81, 82)
    assert len(result.boundaries) <= 3
