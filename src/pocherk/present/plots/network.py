"""The network of nearest neighbours."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from pocherk.analyses.clustering.maps import Network
from pocherk.present.plots.clustered import Shown
from pocherk.present.plots.points import draw_points
from pocherk.present.plots.wording import say as say_in
from pocherk.present.wording import Wording


def draw(
    result: Network,
    ax: Axes,
    say: Wording,
    *,
    colour_by: str | None = "author",
    names: bool | None = None,
) -> None:
    language = say.language
    xy, edges = result.coordinates, np.array(sorted(result.edges, key=lambda edge: edge[2]))
    strength = edges[:, 2] / edges[:, 2].max()
    greys = np.repeat(0.9 - 0.3 * strength[:, None], 3, axis=1)
    widths = 0.3 + 1.5 * strength
    ax.add_collection(LineCollection(list(xy[edges[:, :2]]), colors=greys, linewidths=widths))
    ax.set_axis_off()
    method = say_in(
        language,
        "Each text is tied to its three nearest; thicker lines are stronger ties. Only the ties "
        "have meaning, not the places",
        "Каждый текст связан с тремя ближайшими; чем толще линия, тем сильнее связь. Значимы "
        "только связи, а не положение точек",
    )
    draw_points(ax, xy, Shown.of(result, colour_by, language), names, method)
