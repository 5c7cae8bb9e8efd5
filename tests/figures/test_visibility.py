"""What a figure must not hide: a group under another, a questioned text's name, a letter."""

import io
import warnings
from dataclasses import replace

import numpy as np
import pytest
from clustering.made_up import texts_by
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import findSystemFonts, fontManager
from matplotlib.image import imread

import pocherk
from pocherk.present.drawing import write_figure
from pocherk.present.plots import fonts
from pocherk.present.plots.style import COLOURS, INK, Palette


def shares_of_colours(png, only_strip=False):
    """Of the pixels in the first three colours."""
    pixels = imread(io.BytesIO(png))[..., :3]
    if only_strip:
        below_key = pixels[len(pixels) // 10 :]
        pixels = below_key[:, np.flatnonzero(np.ptp(below_key, axis=2).max(axis=0) > 0.3)[-6:]]
    counts = np.array([(abs(pixels - to_rgb(it)).max(axis=2) < 0.03).sum() for it in COLOURS[:3]])
    return counts / counts.sum()


@pytest.fixture(scope="module")
def alike():
    """Three authors of equal size who write alike, so that their texts are shuffled."""
    texts = texts_by(1, 1200, length=60).values()
    return {f"{'ABC'[at % 3]}_{at}": text for at, text in enumerate(texts)}


@pytest.mark.parametrize("figure", ["tree", "pca", "heat map"])
def test_equal_groups_get_equal_ink_in_a_crowd(alike, figure):
    file = io.BytesIO()
    if figure == "heat map":
        write_figure(pocherk.distances(alike), file, "png", dpi=400, order="tree")
    else:
        write_figure(pocherk.cluster(alike, figure), file, "png")
    shares = shares_of_colours(file.getvalue(), only_strip=figure == "tree")
    np.testing.assert_allclose(shares, 1 / 3, atol=0.06)


def test_points_on_top_of_each_other_show_every_group():
    figure, file = Figure(), io.BytesIO()
    xy = np.random.default_rng(0).uniform(size=(30_000, 2))
    Palette.of("abc").scatter(figure.add_subplot(), xy, [*"abc"] * 10_000, 8)
    figure.savefig(file, format="png")
    np.testing.assert_allclose(shares_of_colours(file.getvalue()), 1 / 3, atol=0.1)


@pytest.mark.parametrize("labels", [[*"abcdefgh"], [str(1800 + at) for at in range(20)]])
def test_no_group_is_drawn_in_the_ink_of_mixed_branches(labels):
    colours = np.array([to_rgb(colour) for colour, _ in Palette.of(labels).looks.values()])
    assert np.linalg.norm(colours - to_rgb(INK), axis=1).min() > 0.35


@pytest.mark.parametrize(("works", "colour_by"), [(27, "author"), (27, None), (300, None)])
def test_a_crowded_map_names_every_questioned_text(works, colour_by):
    texts = texts_by(1, 4 * works, length=200).values()
    result = pocherk.cluster(
        {f"{'ABCD'[at % 4]}_Story {at}": it for at, it in enumerate(texts)}, "pca"
    )
    asked = np.argsort(np.hypot(*result.coordinates[:, :2].T))[:40:5]
    entries = (
        replace(it, author=None) if at in asked else it for at, it in enumerate(result.entries)
    )
    ax = Figure(figsize=(4, 3)).add_subplot()
    replace(result, entries=tuple(entries)).plot(ax, colour_by=colour_by)
    shown = {text.get_text() for text in ax.texts if text.get_visible()}
    assert {result.names[at] for at in asked} <= shown


@pytest.mark.parametrize("figure", ["tree", "mds", "heat map"])
@pytest.mark.parametrize("format", ["png", "pdf"])
def test_a_font_that_matplotlib_has_not_listed_is_found(monkeypatch, figure, format):
    if not any("CJK" in path for path in findSystemFonts()):
        pytest.skip("needs the Noto CJK fonts")
    unlisted = [font for font in fontManager.ttflist if "CJK" not in font.fname]
    monkeypatch.setattr(fontManager, "ttflist", unlisted)
    fonts._families_with.cache_clear()
    names = ("曹雪芹_红楼梦", "高鹗_续书", "김소월_진달래꽃", "夏目_こころ")
    texts = dict(zip(names, texts_by(4, 1).values(), strict=True))
    result = pocherk.distances(texts) if figure == "heat map" else pocherk.cluster(texts, figure)
    with warnings.catch_warnings(action="error"):
        write_figure(result, io.BytesIO(), format, dpi=50)
    fonts._families_with.cache_clear()


def test_a_letter_that_no_font_has_is_reported():
    texts = dict(zip(("a\U000f4321", "b", "c"), texts_by(3, 1).values(), strict=True))
    with pytest.warns(pocherk.PocherkWarning, match="No installed font"):
        write_figure(pocherk.cluster(texts), io.BytesIO(), "png", dpi=50)
