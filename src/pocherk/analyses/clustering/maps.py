"""Texts as points on a plane: principal components, and classical multidimensional scaling."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from pocherk.analyses.clustering.result import ROWS_ON_SCREEN, Clustering
from pocherk.core.arrays import Floats
from pocherk.core.result import MatrixRows, Table, legible
from pocherk.features.frequencies import z_scores

COMPONENTS = 10
_WORDS_ON_SCREEN = 10
_NOISE = 1e-9


def principal_components(values: Floats, covariance: bool) -> tuple[Floats, Floats, Floats]:
    """The texts' scores, the words' loadings and each component's share, as R's ``prcomp``.

    Of the z-scores, or with ``covariance`` of the percentages. There are always at least two
    components; one that the texts cannot fill is all zeros.
    """
    centred = 100 * (values - values.mean(axis=0)) if covariance else z_scores(values, values)
    _, spreads, axes = np.linalg.svd(centred, full_matrices=False)
    count = min(int(np.sum(spreads > _NOISE * spreads[0])), COMPONENTS)
    loadings = np.pad(_signed(axes[:count].T), ((0, 0), (0, max(2 - count, 0))))
    scores = centred @ loadings
    return scores, loadings, (scores**2).sum(axis=0) / (spreads**2).sum()


def classical_scaling(distances: Floats) -> Floats:
    """Shape (texts, 2): Torgerson's scaling, as R's ``cmdscale``."""
    from scipy.sparse.linalg import eigsh

    products = distances**2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    products *= -0.5
    start = np.random.default_rng(0).random(len(products))
    spreads, axes = eigsh(products, 2, which="LA", v0=start)
    spreads[spreads < _NOISE * spreads.max()] = 0
    return _signed(axes * np.sqrt(spreads))[:, ::-1]


def faithfulness(points: Floats, distances: Floats) -> float:
    """The correlation between distances on the map and the true ones; NaN if those are equal."""
    from scipy.spatial.distance import pdist, squareform

    true = squareform(distances, checks=False)
    return float(np.corrcoef(pdist(points), true)[0, 1]) if np.ptp(true) > 0 else np.nan


def _signed(columns: Floats) -> Floats:
    """An axis may point either way: here its farthest value is positive."""
    farthest = columns[np.abs(columns).argmax(axis=0), np.arange(columns.shape[1])]
    return columns * np.where(farthest < 0, -1, 1) + 0.0


@dataclass(frozen=True, eq=False, repr=False)
class Map(Clustering):
    coordinates: Floats
    """Shape (texts, axes)."""

    axis_prefix: ClassVar[str]

    @property
    def axes(self) -> list[str]:
        return [f"{self.axis_prefix}{at + 1}" for at in range(self.coordinates.shape[1])]

    def _data(self) -> dict[str, Any]:
        return {"coordinates": dict(zip(self.names, self.coordinates.tolist(), strict=True))}

    def _tables(self) -> list[Table]:
        return [Table.of_matrix("Coordinates", self.names, self.axes, self.coordinates)]

    def _places(self) -> str | Table:
        if len(self.entries) > ROWS_ON_SCREEN:
            return "Draw the map with --plot, or save its coordinates with -o."
        return Table.of_matrix("", self.names, self.axes[:2], self.coordinates[:, :2])


@dataclass(frozen=True, eq=False, repr=False)
class Scaling(Map):
    faithfulness: float

    figure: ClassVar = "scaling"
    axis_prefix: ClassVar = "MDS"

    def _data(self) -> dict[str, Any]:
        return super()._data() | {"faithfulness": self.faithfulness}

    def _screen(self) -> list[str | Table]:
        fit = f"Distances on the map correlate with the true ones at {self.faithfulness:.2f}."
        title = f"Multidimensional scaling of {self._basis}"
        return [title, self._places(), *([] if np.isnan(self.faithfulness) else [fit])]


@dataclass(frozen=True, eq=False, repr=False)
class Components(Map):
    loadings: Floats
    """Shape (words, components). Each column has length 1."""
    explained: Floats
    """Each component's share of the variance."""
    words: tuple[str, ...]

    figure: ClassVar = "components"
    axis_prefix: ClassVar = "PC"

    def spelled(self, word: int) -> str:
        """With dots for the spaces of an n-gram, which would be lost to the eye."""
        return legible(self.words[word])

    def pulling(self, component: int, sign: int, count: int) -> list[int]:
        """The words that pull hardest towards one end of a component, counted from 0."""
        pull = sign * self.loadings[:, component]
        return [
            word for word in np.argsort(-pull, kind="stable")[:count].tolist() if pull[word] > 0
        ]

    def _data(self) -> dict[str, Any]:
        loadings = dict(zip(self.words, self.loadings.tolist(), strict=True))
        return super()._data() | {"explained": self.explained.tolist(), "loadings": loadings}

    def _tables(self) -> list[Table]:
        shares = zip(self.axes, self.explained.tolist(), strict=True)
        return [
            *super()._tables(),
            Table("Loadings", ("word", *self.axes), MatrixRows(self.words, self.loadings)),
            Table("Variance", ("component", "share"), list(shares)),
        ]

    def _screen(self) -> list[str | Table]:
        ends = [
            (
                *(self.axes[at], f"{self.explained[at]:.1%}", end),
                ", ".join(map(self.spelled, self.pulling(at, sign, _WORDS_ON_SCREEN))),
            )
            for at in range(2)
            for sign, end in ((1, "high"), (-1, "low"))
        ]
        return [
            f"Principal components of {self._basis}; {self.settings['matrix']} matrix",
            self._places(),
            Table("Words with the largest loadings", ("axis", "variance", "end", "words"), ends),
        ]
