"""A map of the distances, by multidimensional scaling."""

import math

from matplotlib.axes import Axes

from pocherk.analyses.clustering.maps import Scaling
from pocherk.present.plots.clustered import Shown
from pocherk.present.plots.points import draw_points
from pocherk.present.plots.wording import number
from pocherk.present.plots.wording import say as say_in
from pocherk.present.wording import Wording


def draw(
    result: Scaling,
    ax: Axes,
    say: Wording,
    *,
    colour_by: str | None = "author",
    names: bool | None = None,
) -> None:
    language = say.language
    axis = say_in(language, "Dimension", "Измерение")
    ax.set(xlabel=f"{axis} 1", ylabel=f"{axis} 2")
    method = say_in(
        language, "Classical multidimensional scaling", "Метрическое многомерное шкалирование"
    )
    if not math.isnan(result.faithfulness):
        r = number(result.faithfulness, language, 2)
        method += say_in(
            language,
            f"; distances on the map correlate with the true ones at {r}",
            f"; корреляция расстояний на карте с истинными {r}",
        )
    draw_points(ax, result.coordinates, Shown.of(result, colour_by, language), names, method)
