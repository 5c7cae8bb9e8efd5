"""A map of the distances, by multidimensional scaling."""

import math

from matplotlib.axes import Axes

from pocherk.analyses.clustering.maps import Scaling
from pocherk.present.plots.clustered import Shown
from pocherk.present.plots.points import draw_points
from pocherk.present.plots.wording import number, say


def draw(
    result: Scaling,
    ax: Axes,
    *,
    colour_by: str | None = "author",
    names: bool | None = None,
    language: str = "en",
) -> None:
    axis = say(language, "Dimension", "Измерение")
    ax.set(xlabel=f"{axis} 1", ylabel=f"{axis} 2")
    method = say(
        language, "Classical multidimensional scaling", "Метрическое многомерное шкалирование"
    )
    if not math.isnan(result.faithfulness):
        r = number(result.faithfulness, language, 2)
        method += say(
            language,
            f"; distances on the map correlate with the true ones at {r}",
            f"; корреляция расстояний на карте с истинными {r}",
        )
    draw_points(ax, result.coordinates, Shown.of(result, colour_by, language), names, method)
