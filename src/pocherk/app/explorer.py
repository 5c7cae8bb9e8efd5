"""Where the texts of a tree or a map lie, for a page on which they can be found and opened.

Places are per cent of the picture's width and height.
"""

from typing import Any

import numpy as np

from pocherk.analyses.clustering.groups import Clustering
from pocherk.analyses.clustering.maps import Map, Network
from pocherk.analyses.clustering.trees import Consensus, Dendrogram
from pocherk.core.arrays import Floats
from pocherk.core.corpus import labels_of
from pocherk.core.result import Result
from pocherk.present.views.clustering import node_labels, node_places, support_percentages

_MOST_COLUMNS = 12


def layout_of(result: Result) -> dict[str, Any] | None:
    if isinstance(result, Dendrogram | Consensus):
        return _tree(result) | _labels(result)
    if isinstance(result, Map | Network):
        return _map(result) | _labels(result)
    return None


def _labels(result: Clustering) -> dict[str, Any]:
    own = dict.fromkeys(column for entry in result.entries for column in entry.columns)
    columns: dict[str, list[str | None]] = {
        column: labels_of(result.entries, column)
        for column in ["author", *list(own)[:_MOST_COLUMNS], "work"]
    }
    if result.groups:
        columns["group"] = [f"[{group}]" for group in result.groups.values()]
    return {"names": list(result.names), "columns": columns}


def _tree(result: Dendrogram | Consensus) -> dict[str, Any]:
    tree, places = result.tree, node_places(result)
    places[:, 1] = 100 * (places[:, 1] + 0.5) / tree.leaves
    places[:, 0] = 100 * (1 - places[:, 0] / (places[:, 0].max() or 1))
    support = support_percentages(result) if isinstance(result, Consensus) else {}
    return {
        "order": tree.leaves_of(tree.root),
        "forks": tree.forks,
        "places": _rounded(places),
        "support": [[node, share] for node, share in support.items() if node != tree.root],
    }


def _map(result: Map | Network) -> dict[str, Any]:
    """One scale for both axes, so that distances stay true."""
    xy = result.coordinates[:, :2] * (1, -1)
    low, high = xy.min(axis=0), xy.max(axis=0)
    side = (high - low).max() or 1
    box = np.array([side, max(high[1] - low[1], side / 2)])
    places = 50 + 100 * (xy - (low + high) / 2) / box
    edges = result.edges if isinstance(result, Network) else ()
    heaviest = max((weight for *_, weight in edges), default=1)
    return {
        "places": _rounded(places),
        "aspect": float(box[0] / box[1]),
        "edges": [[int(a), int(b), round(float(weight / heaviest), 2)] for a, b, weight in edges],
    }


def branches_of(layout: dict[str, Any], labels: list[str | None]) -> dict[str | None, str]:
    """An SVG path for each label: the branches that lead to texts of that label alone."""
    paths: dict[str | None, list[str]] = {}
    places, of_nodes = layout["places"], node_labels(layout["forks"], labels)
    for (x, y), branches in zip(places[len(labels) :], layout["forks"], strict=True):
        for it in branches:
            paths.setdefault(of_nodes[it], []).append(f"M{x} {y}V{places[it][1]}H{places[it][0]}")
    return {label: "".join(parts) for label, parts in paths.items()}


def _rounded(places: Floats) -> list[list[float]]:
    return places.round(3).tolist()
