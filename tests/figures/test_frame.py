import io
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import matplotlib
import numpy as np
import pytest
from clustering.made_up import texts_by
from lxml import etree
from matplotlib import pyplot
from matplotlib.figure import Figure
from matplotlib.text import Text

import pocherk
from pocherk.analyses.clustering.plan import METHODS
from pocherk.present import wording
from pocherk.present.drawing import write_figure
from pocherk.present.plots.style import Palette, short_names

FIGURES = (*METHODS, "heat map")
ODD_NAME = "Чехов_$\\frac{ <b>&_$"


@pytest.fixture(autouse=True)
def no_windows():
    pyplot.switch_backend("agg")
    yield
    pyplot.close("all")


@cache
def result_of(figure, authors=4, works=3):
    texts = texts_by(authors, works, length=400)
    texts[ODD_NAME] = texts.popitem()[1]
    if figure == "heat map":
        return pocherk.distances(texts)
    return pocherk.cluster(texts, figure, variant=None if figure == "pca" else "cosine")


def written(result, format, **options):
    file = io.BytesIO()
    write_figure(result, file, format, **options)
    return file.getvalue()


def svg_texts(result, **options):
    return [it.text for it in etree.fromstring(written(result, "svg", **options)).iter("{*}text")]


def assert_legible(ax, least):
    """No text covers another or leaves the figure."""
    figure = ax.get_figure(root=True)
    figure.draw_without_rendering()
    ticks = [*ax.get_xticklabels(), *ax.get_yticklabels()] if ax.images else []
    legend = ax.get_legend().texts if ax.get_legend() else []
    texts = [it for it in (*ax.texts, *figure.texts, *ticks, *legend) if it.get_visible()]
    # A text's box holds a little blank space above and below its letters.
    blank = 0.4 * figure.dpi / 72
    boxes = np.array([Text.get_window_extent(it).padded(-blank).extents for it in texts])
    assert len(boxes) >= least
    meet = (boxes[:, None, :2] < boxes[None, :, 2:]).all(axis=2)
    assert [(texts[a], texts[b]) for a, b in np.argwhere(np.triu(meet & meet.T, 1))] == []
    assert (boxes[:, :2] >= 0).all()
    assert (boxes[:, 2:] <= figure.bbox.p1).all()


@pytest.mark.parametrize("figure", FIGURES)
@pytest.mark.parametrize(("authors", "works"), [(4, 3), (22, 4), (25, 12)])
def test_labels_do_not_collide(figure, authors, works):
    count = authors * works
    is_named = count < 100 or figure in ("tree", "consensus")
    assert_legible(result_of(figure, authors, works).plot(), count if is_named else authors)


@pytest.mark.parametrize("figure", FIGURES)
def test_names_stay_text_and_the_caption_has_the_settings(figure):
    texts = svg_texts(result_of(figure))
    assert ODD_NAME in texts
    assert "most frequent units" in " ".join(texts)
    assert "самых частых единиц" in " ".join(svg_texts(result_of(figure), language="ru")).lower()


@pytest.mark.parametrize("figure", FIGURES)
def test_the_users_axes_and_settings_are_respected(figure):
    before = matplotlib.rcParams.copy()
    own = Figure(figsize=(9, 6))
    ax = own.add_subplot()
    assert result_of(figure).plot(ax) is ax
    own.savefig(io.BytesIO(), format="svg")
    assert tuple(own.get_size_inches()) == (9, 6)
    assert matplotlib.rcParams == before
    assert pyplot.get_fignums() == []


def test_labels_move_when_the_user_resizes_the_figure():
    ax = result_of("mds", 10, 3).plot(Figure(figsize=(14, 12), layout="constrained").add_subplot())
    ax.figure.set_size_inches(11, 6)
    assert_legible(ax, 30)


@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
def test_files_are_the_same_whatever_the_users_settings(format):
    first = written(result_of("heat map"), format, dpi=60)
    with matplotlib.rc_context({"axes.facecolor": "red", "font.size": 30, "savefig.bbox": "tight"}):
        assert written(result_of("heat map"), format, dpi=60) == first


def test_saving_does_not_import_pyplot(tmp_path):
    script = (
        "import sys, pocherk;"
        "pocherk.cluster({'a': [*'xxy'], 'b': [*'xyy'], 'c': [*'xyz']}).save(sys.argv[1]);"
        "assert not {'matplotlib.pyplot', 'pandas', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "tree.png"], check=True)


def test_the_figure_shows_the_support_of_the_newick():
    result = result_of("consensus")
    numbers = sorted(int(text) for text in svg_texts(result) if text.isdecimal())
    assert numbers == sorted(round(100 * share) for share in result.splits.values())
    assert len(set(numbers)) > 1


def test_a_heat_map_keeps_each_number_with_its_names():
    texts = dict(reversed(texts_by(3, 2).items()))
    result = pocherk.distances(dict(list(texts.items())[:2]), against=texts)
    ax, frame = result.plot(), result.to_frame().set_index("text")
    rows, columns = (
        [it.get_text() for it in axis.get_ticklabels()] for axis in (ax.yaxis, ax.xaxis)
    )
    assert columns == sorted(texts)
    np.testing.assert_array_equal(ax.images[0].get_array(), frame.loc[rows, columns])


def test_colours_by_a_metadata_column():
    result = result_of("tree")
    genres = [replace(it, columns={"Genre": f"g{at % 2}"}) for at, it in enumerate(result.entries)]
    ax = replace(result, entries=tuple(genres)).plot(colour_by="genre")
    assert [text.get_text() for text in ax.get_legend().texts] == ["g0", "g1"]


def test_88_groups_all_look_different():
    assert len(set(Palette.of(f"a{at}" for at in range(88)).looks.values())) == 88


def test_shortened_names_stay_apart():
    names = ["x" * 60 + middle + "y" * 60 for middle in "ab"]
    assert len(set(short_names(names))) == 2
    assert len(short_names(names[:1])[0]) == 48


@pytest.mark.parametrize(
    ("options", "message"),
    [({"language": "de"}, "en, ru"), ({"colour_by": "x"}, "no column"), ({"size": 1}, "not size")],
)
def test_bad_options_leave_no_figure_behind(options, message):
    with pytest.raises(pocherk.PocherkError, match=message):
        result_of("tree").plot(**options)
    assert pyplot.get_fignums() == []


def test_threads_write_the_same_figures_and_leave_the_settings():
    results = [result_of(figure) for figure in ("tree", "mds")]
    alone = [written(result, "svg") for result in results]
    with matplotlib.rc_context({"font.size": 21, "svg.fonttype": "path"}):
        before = dict(matplotlib.rcParams)
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(lambda it: written(it, "svg"), results * 3)) == alone * 3
        assert dict(matplotlib.rcParams) == before


def test_a_third_language_is_only_a_catalogue(tmp_path, monkeypatch, request):
    english = (wording.CATALOGUES / "en.toml").read_text("utf-8")
    (tmp_path / "en.toml").write_text(english, "utf-8")
    (tmp_path / "de.toml").write_text(english.replace("most frequent", "häufigste"), "utf-8")
    monkeypatch.setattr(wording, "CATALOGUES", tmp_path)
    monkeypatch.setattr(wording, "LANGUAGES", ("de", "en"))
    request.addfinalizer(wording.wording_in.cache_clear)
    texts = svg_texts(result_of("mds"), language="de")
    assert any("häufigste" in text for text in texts)
    assert {match[1] for it in texts if (match := re.fullmatch(r"−?\d+([.,])\d+", it))} == {","}
