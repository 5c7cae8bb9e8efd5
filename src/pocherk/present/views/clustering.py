"""Trees, maps, networks and groups, for a reader."""

from collections.abc import Iterable, Mapping, Sequence
from math import isnan

import numpy as np

from pocherk.analyses.clustering.groups import Clustering, Grouping
from pocherk.analyses.clustering.maps import Components, Map, Network, Scaling
from pocherk.analyses.clustering.trees import Consensus, Dendrogram, Tree
from pocherk.core.arrays import Floats
from pocherk.core.message import Message, Note
from pocherk.core.result import Table, legible
from pocherk.present.views import View
from pocherk.present.views.distances import MOST_ROWS, basis_of, matrix_table

_WIDEST_SKETCH = 80
_MOST_WORDS, _MOST_EDGES, _MOST_NAMES, _MOST_GROUPS = 10, 30, 24, 100


def dendrogram(result: Dendrogram) -> View:
    title = _title("tree", result, linkage=result.settings["linkage"])
    drawn = sketch(result.tree, result.names, {})
    return [title, drawn or Message("clustering.no_sketch"), *_groups(result.grouping)]


def consensus(result: Consensus) -> View:
    settings = result.settings
    marks = {node: f"{it}-" for node, it in support_percentages(result).items() if it < 100}
    drawn = sketch(result.tree, result.names, marks)
    return [
        _title("consensus", result, trees=len(settings["sizes"]), linkage=settings["linkage"]),
        *([drawn, Message("clustering.support")] if drawn else [Message("clustering.no_sketch")]),
        *_groups(result.grouping),
    ]


def scaling(result: Scaling) -> View:
    return [
        _title("mds", result),
        _places(result),
        *faithfulness(result),
        *_groups(result.grouping),
    ]


def components(result: Components) -> View:
    ends = [
        (
            *(axis_name(result, axis), float(result.explained[axis]), Message(f"clustering.{end}")),
            ", ".join(legible(result.words[it]) for it in result.pulling(axis, sign, _MOST_WORDS)),
        )
        for axis in range(2)
        for sign, end in ((1, "high"), (-1, "low"))
    ]
    columns = _columns("axis", "variance", "end", "words")
    return [
        _title("pca", result, matrix=Message(f"clustering.{result.settings['matrix']}")),
        _places(result),
        Table(Message("clustering.loadings"), columns, ends, styles={1: "%1"}),
        *_groups(result.grouping),
    ]


def network(result: Network) -> View:
    rows = sorted(result.named_edges(), key=lambda row: -row[2])[:_MOST_EDGES]
    return [
        _title("network", result),
        Table(Message("clustering.strongest"), _columns("text", "text", "weight"), rows),
        Message("clustering.edges", edges=len(result.edges)),
        *_groups(result.grouping),
    ]


def support_percentages(result: Consensus) -> dict[int, int]:
    """By fork: 100 only if every tree agrees."""
    return {
        node: 100 if share == 1 else min(round(100 * share), 99)
        for node, share in result.support.items()
    }


def node_places(result: Dendrogram | Consensus) -> Floats:
    """Each node's height and row. In a consensus, a fork is one higher than its branches."""
    tree = result.tree
    places = np.zeros((tree.root + 1, 2))
    places[tree.leaves_of(tree.root), 1] = np.arange(tree.leaves)
    for at, branches in enumerate(tree.forks):
        ends = places[list(branches)]
        height = result.heights[at] if isinstance(result, Dendrogram) else ends[:, 0].max() + 1
        places[tree.leaves + at] = height, (ends[0, 1] + ends[-1, 1]) / 2
    return places


def node_labels(
    forks: Iterable[Iterable[int]], of_leaves: Iterable[str | None]
) -> list[str | None]:
    """A fork has the label that all its texts share, if there is one."""
    labels = list(of_leaves)
    for branches in forks:
        shared = {labels[it] for it in branches}
        labels.append(shared.pop() if len(shared) == 1 else None)
    return labels


def faithfulness(result: Scaling) -> list[Message]:
    """Nothing, if the true distances are all equal."""
    value = result.faithfulness
    return [] if isnan(value) else [Message("clustering.faithfulness", value=value)]


def axis_name(result: Map, axis: int) -> Message:
    return Message(f"clustering.axes.{result.axis_prefix}", number=axis + 1)


def sketch(tree: Tree, names: Sequence[str], marks: Mapping[int, str]) -> str | None:
    """The shape in plain characters, a text to a line, or None if it is too large for that."""
    if tree.leaves > MOST_ROWS:
        return None
    lines, waiting = [], [(tree.root, "", "")]
    while waiting:
        node, stem, below = waiting.pop()
        if len(stem) > _WIDEST_SKETCH:
            return None
        if not (branches := tree.branches(node)):
            lines.append(f"{stem} {names[node]}")
            continue
        mark = marks.get(node, "")
        stem, below = stem + mark, below + " " * len(mark)
        first, *middle, last = branches
        waiting.append((last, f"{below}`-", f"{below}  "))
        waiting += [(it, f"{below}|-", f"{below}| ") for it in reversed(middle)]
        waiting.append((first, f"{stem}+-", f"{below}| "))
    return "\n".join(lines)


def _title(method: str, result: Clustering, **values: object) -> Message:
    basis = basis_of(result.settings) or Message("clustering.given")
    return Message(f"clustering.titles.{method}", texts=len(result.entries), basis=basis, **values)


def _places(result: Map) -> Note | Table:
    if len(result.entries) > MOST_ROWS:
        return Message("clustering.no_places")
    axes = [axis_name(result, axis) for axis in range(2)]
    return matrix_table("", result.names, axes, result.coordinates[:, :2])


def _groups(grouping: Grouping | None) -> View:
    if grouping is None:
        return []
    count, entries, rows = len(grouping.medoids), grouping.entries, []
    for group in range(1, min(count, _MOST_GROUPS) + 1):
        members = np.flatnonzero(grouping.numbers == group)
        names: Note = ", ".join(entries[row].name for row in members[:_MOST_NAMES])
        if len(members) > _MOST_NAMES:
            names = Message("and_more", head=names, rest=len(members) - _MOST_NAMES)
        rows.append((group, float(grouping.silhouettes[members].mean()), names))
    key = "clustering.first_groups" if len(rows) < count else "clustering.groups"
    title = Message(key, groups=count, shown=len(rows))
    summary = [Message("clustering.silhouette", value=grouping.silhouettes.mean())]
    if (ari := grouping.ari) is not None:
        authors = [entries[row].author for row in grouping.with_author]
        summary.append(
            Message("clustering.ari", ari=ari, authors=len(set(authors)), texts=len(authors))
        )
    return [
        Table(title, _columns("group", "silhouette", "texts"), rows, digits=2),
        Message("paragraph", parts=summary),
    ]


def _columns(*names: str) -> list[Message]:
    return [Message(f"clustering.columns.{name}") for name in names]
