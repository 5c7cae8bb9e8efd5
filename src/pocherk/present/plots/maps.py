"""Clustered texts as named points: principal components, scaling, or a network."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from pocherk.analyses.clustering.groups import Clustering
from pocherk.analyses.clustering.maps import Components, Network, Scaling
from pocherk.core.arrays import Floats
from pocherk.core.errors import ParameterError, require_count
from pocherk.core.message import Message, Note
from pocherk.core.result import legible
from pocherk.present.plots.frame import POINTS, caption, fit
from pocherk.present.plots.labels import label_points
from pocherk.present.plots.style import GREY, Palette, coloured, short_names
from pocherk.present.views.clustering import axis_name, faithfulness
from pocherk.present.views.settings import describe
from pocherk.present.wording import Wording

MOST_NAMED = 120
"""Beyond this the names would hide the points, and the legend speaks for them."""
_CROWD = 30
_FIRST_TWO, _LOADINGS = (1, 2), 4


@dataclass(frozen=True)
class Shown:
    """How the texts of a map or a tree are named and coloured."""

    result: Clustering
    names: list[str]
    labels: list[str | None]
    palette: Palette
    column: str | None
    say: Wording

    @classmethod
    def of(cls, result: Clustering, colour_by: str | None, say: Wording) -> "Shown":
        """The groups that were found give the colours if asked to, or if no author is known."""
        names, groups = short_names(result.names), list((result.groups or {}).values())
        no_authors = colour_by == "author" and not any(it.author for it in result.entries)
        if groups:
            names = [f"{name} [{group}]" for name, group in zip(names, groups, strict=True)]
        if groups and (colour_by == "group" or no_authors):
            labels: list[str | None] = [f"[{group}]" for group in groups]
            title = say("clustering.columns.group")
            return cls(result, names, labels, Palette.of(labels), title, say)
        return cls(result, names, *coloured(result.entries, colour_by), colour_by, say)

    @property
    def inks(self) -> list[str]:
        return [self.palette.ink(label) for label in self.labels]

    @property
    def questioned(self) -> set[int]:
        """The texts without an author among texts with one: what a map is looked at for."""
        unsigned = {row for row, it in enumerate(self.result.entries) if it.author is None}
        return unsigned if len(unsigned) < len(self.names) else set()

    @property
    def titles(self) -> list[str]:
        """The names without the 'Author_' that the legend gives, where they stay unmistakable."""
        pairs = zip(self.names, self.labels, strict=True)
        titles = [
            name.removeprefix(f"{it}_") if it in self.palette.key else name for name, it in pairs
        ]
        times = Counter(titles)
        return [
            title if times[title] == 1 and title[:1].isalnum() else name
            for title, name in zip(titles, self.names, strict=True)
        ]

    def legend(self, ax: Axes, **place: Any) -> None:
        title = None if self.column == "author" else self.column
        self.palette.legend(ax, self.say, title, **place)

    def caption(self, ax: Axes, *sentences: Note) -> None:
        if self.result.groups:
            groups, ari = self.result.settings["groups"], self.result.ari
            key = "groups" if ari is None else "groups_and_ari"
            sentences += (Message(f"clustering.figure.{key}", groups=groups, ari=ari),)
        caption(ax, describe(self.result.settings, self.say, *sentences))


def draw(
    result: Components | Scaling | Network,
    ax: Axes,
    say: Wording,
    *,
    colour_by: str | None = "author",
    names: bool | None = None,
    components: tuple[int, int] = _FIRST_TWO,
    loadings: int = _LOADINGS,
) -> None:
    """``loadings`` words are drawn for each end of each of the two ``components``."""
    shown = Shown.of(result, colour_by, say)
    if isinstance(result, Components):
        _components(result, ax, shown, names, components, loadings)
    elif components is not _FIRST_TWO or loadings != _LOADINGS:
        raise ParameterError("components and loadings belong to the method pca. Leave them out.")
    elif isinstance(result, Network):
        _network(result, ax, shown, names)
    else:
        for number, axis in enumerate((ax.xaxis, ax.yaxis), 1):
            axis.set_label_text(say("clustering.figure.dimension", number=number))
        method = Message("clustering.figure.scaling")
        _draw_points(ax, result.coordinates, shown, names, method, *faithfulness(result))


def _components(
    result: Components,
    ax: Axes,
    shown: Shown,
    names: bool | None,
    components: tuple[int, int],
    loadings: int,
) -> None:
    require_count("loadings", loadings, least=0)
    if np.shape(components) != (2,):
        raise ParameterError(f"components must be two numbers, such as (1, 3); not {components!r}.")
    for component, axis in zip(components, (ax.xaxis, ax.yaxis), strict=True):
        require_count("components", component, most=len(result.explained))
        name, share = axis_name(result, component - 1), result.explained[component - 1]
        axis.set_label_text(shown.say("clustering.figure.component", axis=name, share=share))
    axes = [component - 1 for component in components]
    xy = result.coordinates[:, axes]
    ends = (result.pulling(axis, sign, loadings) for axis in axes for sign in (1, -1))
    words = list(dict.fromkeys(word for end in ends for word in end))
    tips = result.loadings[np.ix_(words, axes)]
    matrix = Message(f"clustering.{result.settings['matrix']}")
    sentences = [Message("clustering.figure.components", matrix=matrix)]
    if words:
        tips = tips * 0.85 * np.hypot(*xy.T).max() / np.hypot(*tips.T).max()
        rays = [[(0, 0), tip] for tip in tips]
        ax.add_collection(LineCollection(rays, colors="#E2E2E2", linewidths=0.5, zorder=1))
        ax.plot(*tips.T, "+", color=GREY, markersize=3.5, markeredgewidth=0.6)
        sentences.append(Message("clustering.figure.rays"))
    spelled = [legible(result.words[word]) for word in words]
    _draw_points(ax, xy, shown, names, *sentences, words=spelled, word_places=tips)


def _network(result: Network, ax: Axes, shown: Shown, names: bool | None) -> None:
    xy, edges = result.coordinates, np.array(sorted(result.edges, key=lambda edge: edge[2]))
    strength = edges[:, 2] / edges[:, 2].max()
    greys = np.repeat(0.9 - 0.3 * strength[:, None], 3, axis=1)
    widths = 0.3 + 1.5 * strength
    ax.add_collection(LineCollection(list(xy[edges[:, :2]]), colors=greys, linewidths=widths))
    ax.set_axis_off()
    _draw_points(ax, xy, shown, names, Message("clustering.figure.network"))


def _draw_points(
    ax: Axes,
    xy: Floats,
    shown: Shown,
    names: bool | None,
    *sentences: Note,
    words: Sequence[str] = (),
    word_places: Floats | None = None,
) -> None:
    """Call it last. ``names`` None names the texts unless they are many."""
    count = len(xy)
    named = _to_name(shown, names)
    side = float(np.interp(len(named), (12, 40, 90, 300, 1000), (5.2, 6, 7.4, 13, 24)))
    side = max(side, 6) if count > MOST_NAMED else side
    height, size = 0.85 * side, 7 if len(named) <= _CROWD else 6
    rows = int(height * POINTS / 10.5) - 4
    fit(ax, side + shown.palette.legend_width(rows) / POINTS, height)
    marker = float(np.interp(count, (40, 300, 3000), (5, 3.8, 1.8)))
    shown.palette.scatter(ax, xy, shown.labels, marker)
    ax.margins(0.08 if named else 0.04)
    ax.set_aspect("equal", adjustable="datalim")
    shown.legend(ax, rows=rows)
    everything = xy if word_places is None else np.vstack([xy, word_places])
    texts = [*(shown.titles if len(named) > _CROWD else shown.names), *words]
    inks = [*shown.inks, *["#555555"] * len(words)]
    styles = ["normal"] * count + ["italic"] * len(words)
    questioned = shown.questioned.intersection(named)
    chosen = sorted(_crowded_first(xy, named), key=lambda row: row not in questioned)
    chosen += range(count, len(texts))
    shown.caption(ax, *sentences)
    left_out = label_points(
        ax,
        everything[chosen],
        [texts[row] for row in chosen],
        [inks[row] for row in chosen],
        size,
        avoid=np.delete(everything, chosen, axis=0),
        style=[styles[row] for row in chosen],
        foremost=len(questioned),
    )
    if left_out:
        note = shown.say("clustering.figure.no_room", names=len(left_out))
        ax.text(1, 1.002, note, size=size, ha="right", va="bottom", transform=ax.transAxes)


def _to_name(shown: Shown, names: bool | None) -> list[int]:
    """Among many texts, the questioned and those that the legend omits are still worth naming."""
    rows = list(range(len(shown.names)))
    if names is not None:
        return rows if names else []
    if len(rows) <= MOST_NAMED:
        return rows
    questioned = shown.questioned
    unknown = [row for row in rows if shown.labels[row] is None or row in questioned]
    return next((it for it in (unknown, sorted(questioned)) if len(it) <= MOST_NAMED), [])


def _crowded_first(xy: Floats, rows: list[int]) -> list[int]:
    """Points in a crowd have the fewest places for a name, so they choose first."""
    reach = 0.08 * np.ptp(xy, axis=0).max()
    return sorted(rows, key=lambda row: -np.count_nonzero(np.hypot(*(xy - xy[row]).T) < reach))
