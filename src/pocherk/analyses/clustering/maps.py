"""Texts as points on a plane: principal components, classical scaling, and Eder's network."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from pocherk.analyses.clustering.groups import Clustering
from pocherk.core.arrays import Floats
from pocherk.core.errors import PocherkError
from pocherk.core.result import MatrixRows, Table
from pocherk.features.frequencies import z_scores
from pocherk.measures.distances import nearest_in

COMPONENTS = 10
_NOISE = 1e-9
POINTS = (3, 2, 1)
MOST_LAID_OUT = 1500
_LAYOUT_ROUNDS = 200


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


@dataclass(frozen=True, eq=False, repr=False)
class Scaling(Map):
    faithfulness: float

    view: ClassVar = "clustering:scaling"
    figure: ClassVar = "maps"
    axis_prefix: ClassVar = "MDS"

    def _data(self) -> dict[str, Any]:
        return super()._data() | {"faithfulness": self.faithfulness}


@dataclass(frozen=True, eq=False, repr=False)
class Components(Map):
    loadings: Floats
    """Shape (words, components). Each column has length 1."""
    explained: Floats
    """Each component's share of the variance."""
    words: tuple[str, ...]

    view: ClassVar = "clustering:components"
    figure: ClassVar = "maps"
    axis_prefix: ClassVar = "PC"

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


def ties(distances: Floats) -> Counter[tuple[int, int]]:
    """Each text gives points to its nearest, and an edge sums both directions."""
    weights: Counter[tuple[int, int]] = Counter()
    for text, nearest in enumerate(nearest_in(distances, len(POINTS), is_square=True)[0].tolist()):
        for other, points in zip(nearest, POINTS, strict=False):
            weights[min(text, other), max(text, other)] += points
    return weights


@dataclass(frozen=True, eq=False, repr=False)
class Network(Clustering):
    edges: tuple[tuple[int, int, int], ...]
    """Two texts and a weight. Each pair stands once."""

    view: ClassVar = "clustering:network"
    figure: ClassVar = "maps"
    formats: ClassVar = {".gexf": "exchange_files:gexf"}

    @cached_property
    def coordinates(self) -> Floats:
        """Places for a picture, where a strong tie is a short one (Kamada and Kawai's stress)."""
        from scipy.sparse.csgraph import shortest_path

        count = len(self.entries)
        if count > MOST_LAID_OUT:
            raise PocherkError(
                f"A network of {count:,} texts is too large to draw; the limit is "
                f"{MOST_LAID_OUT:,}. Save it as .gexf and open it in Gephi."
            )
        a, b, weights = np.array(self.edges).T
        lengths = np.zeros((count, count))
        lengths[a, b] = (weights.max() / weights) ** 0.3
        paths = shortest_path(lengths, directed=False)
        apart = np.isinf(paths)
        paths[apart] = 0.6 * paths[~apart].max() + 2
        return _least_stress(paths)

    def tables(self) -> list[Table]:
        """The edges come first even beside groups, since a CSV file of them is for Gephi."""
        *groups, edges = super().tables()
        return [edges, *groups]

    def named_edges(self) -> list[tuple[str, str, int]]:
        names = self.names
        return [(names[a], names[b], weight) for a, b, weight in self.edges]

    def _data(self) -> dict[str, Any]:
        keys = ("source", "target", "weight")
        return {"edges": [dict(zip(keys, row, strict=True)) for row in self.named_edges()]}

    def _tables(self) -> list[Table]:
        rows = [(*row, "undirected") for row in self.named_edges()]
        return [Table("Edges", ("Source", "Target", "Weight", "Type"), rows)]


def _least_stress(wanted: Floats) -> Floats:
    """By majorisation, from the classical scaling; near pairs count for most."""
    from scipy.spatial.distance import cdist

    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    # Texts with the same ties would start, and stay, on one spot.
    points = classical_scaling(wanted) + np.random.default_rng(0).normal(0, 0.1, (len(wanted), 2))
    inverse = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / len(wanted))
    for _ in range(_LAYOUT_ROUNDS):
        pulls = weights * wanted / np.maximum(cdist(points, points), 1e-9)
        points = inverse @ (pulls.sum(axis=1)[:, None] * points - pulls @ points)
    return points
