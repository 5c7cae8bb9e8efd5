"""Two principal components: the texts, and the words that pull them apart."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from pocherk.analyses.clustering.maps import Components
from pocherk.core.errors import ParameterError, require_count
from pocherk.present.plots.clustered import Shown
from pocherk.present.plots.points import draw_points
from pocherk.present.plots.style import GREY
from pocherk.present.plots.wording import number
from pocherk.present.plots.wording import say as say_in
from pocherk.present.wording import Wording


def draw(
    result: Components,
    ax: Axes,
    say: Wording,
    *,
    colour_by: str | None = "author",
    names: bool | None = None,
    components: tuple[int, int] = (1, 2),
    loadings: int = 4,
) -> None:
    """``loadings`` words are drawn for each end of each axis."""
    language = say.language
    require_count("loadings", loadings, least=0)
    if np.shape(components) != (2,):
        raise ParameterError(f"components must be two numbers, such as (1, 3); not {components!r}.")
    for component, axis in zip(components, (ax.xaxis, ax.yaxis), strict=True):
        require_count("components", component, most=len(result.explained))
        share = number(100 * result.explained[component - 1], language, 1)
        english, russian = (
            f"PC{component} ({share}% of variance)",
            f"ГК{component} ({share}% дисперсии)",
        )
        axis.set_label_text(say_in(language, english, russian))
    axes = [component - 1 for component in components]
    xy = result.coordinates[:, axes]
    ends = (result.pulling(axis, sign, loadings) for axis in axes for sign in (1, -1))
    words = list(dict.fromkeys(word for end in ends for word in end))
    tips = result.loadings[np.ix_(words, axes)]
    if words:
        tips = tips * 0.85 * np.hypot(*xy.T).max() / np.hypot(*tips.T).max()
        rays = [[(0, 0), tip] for tip in tips]
        ax.add_collection(LineCollection(rays, colors="#E2E2E2", linewidths=0.5, zorder=1))
        ax.plot(*tips.T, "+", color=GREY, markersize=3.5, markeredgewidth=0.6)
    is_scaled = result.settings["matrix"] == "correlation"
    method = say_in(
        language,
        f"Principal components of the {result.settings['matrix']} matrix",
        f"Главные компоненты {'корреляционной' if is_scaled else 'ковариационной'} матрицы",
    )
    rays_mean = say_in(
        language,
        "Rays show the words with the largest loadings, on a scale of their own",
        "Лучи — слова с наибольшими нагрузками, в своём масштабе",
    )
    draw_points(
        *(ax, xy, Shown.of(result, colour_by, language), names, method, rays_mean if words else ""),
        words=[result.spelled(word) for word in words],
        word_places=tips,
    )
