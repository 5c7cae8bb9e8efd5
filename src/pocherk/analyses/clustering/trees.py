"""Hierarchical clustering: a dendrogram, and the consensus of several (Eder 2017).

Nothing here recurses, since a tree may be thousands deep.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from pocherk.analyses.clustering.groups import Clustering
from pocherk.analyses.clustering.plan import LINKAGES
from pocherk.core.arrays import Floats, Ints
from pocherk.core.result import Table

_PLAIN_IN_NEWICK = re.compile(r"(?:[^\W_]|[.\-])+")
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
NEWICK_FORMATS = dict.fromkeys((".nwk", ".newick", ".tre"), "exchange_files:newick")
MAJORITY = 0.5


@dataclass(frozen=True)
class Tree:
    """Nodes are numbered as in SciPy: the texts, then each fork after all that it joins."""

    leaves: int
    forks: tuple[tuple[int, ...], ...]
    """Each fork's branches. The last fork is the root."""

    @classmethod
    def of(cls, leaves: int, forks: Iterable[Iterable[int]]) -> "Tree":
        """With each fork's branches in the order of their first texts."""
        first, ordered = list(range(leaves)), []
        for branches in forks:
            ordered.append(tuple(sorted(branches, key=first.__getitem__)))
            first.append(first[ordered[-1][0]])
        return cls(leaves, tuple(ordered))

    @property
    def root(self) -> int:
        return self.leaves + len(self.forks) - 1

    def branches(self, node: int) -> tuple[int, ...]:
        return self.forks[node - self.leaves] if node >= self.leaves else ()

    def leaves_of(self, node: int) -> list[int]:
        """From top to bottom, as drawn."""
        found, waiting = [], [node]
        while waiting:
            if branches := self.branches(node := waiting.pop()):
                waiting += reversed(branches)
            else:
                found.append(node)
        return found

    def masks(self) -> list[int]:
        """Each node's texts, as the bits of a number."""
        masks = [1 << leaf for leaf in range(self.leaves)]
        for branches in self.forks:
            masks.append(sum(masks[branch] for branch in branches))
        return masks

    def newick(self, names: Sequence[str], after: Callable[[int], str]) -> str:
        """``after`` gives what follows a node: its support, or the length of its branch."""
        pieces: list[str] = []
        waiting: list[int | str] = [self.root]
        while waiting:
            if isinstance(item := waiting.pop(), str):
                pieces.append(item)
            elif branches := self.branches(item):
                inside = [piece for branch in branches for piece in (",", branch)][1:]
                waiting += [f"){after(item)}", *reversed(inside), "("]
            else:
                pieces.append(_quoted(names[item]) + after(item))
        return "".join(pieces) + ";"


def _quoted(name: str) -> str:
    """Newick reads a bare underscore as a space, and allows only printing characters in a label."""
    if _PLAIN_IN_NEWICK.fullmatch(name):
        return name
    return "'" + _UNPRINTABLE.sub(lambda it: ascii(it[0])[1:-1], name).replace("'", "''") + "'"


def link(distances: Floats, linkage: str) -> Floats:
    """SciPy's table of merges, with the heights that R's ``hclust`` gives."""
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import squareform

    method, on_roots = LINKAGES[linkage]
    pairs = squareform(distances, checks=False)
    merges = hierarchy.linkage(np.sqrt(pairs, out=pairs) if on_roots else pairs, method)
    merges[:, 2] **= 2 if on_roots else 1
    return merges


def tree_of(merges: Floats) -> Tree:
    return Tree.of(len(merges) + 1, merges[:, :2].astype(int).tolist())


def cut(merges: Floats, k: int) -> Ints:
    """Each text's branch, from 0, when the last merges are undone to leave exactly ``k``."""
    count = len(merges) + 1
    tops = np.arange(2 * count - k)
    for step in reversed(range(count - k)):
        tops[merges[step, :2].astype(int)] = tops[count + step]
    return np.unique(tops[:count], return_inverse=True)[1]


@dataclass(frozen=True, eq=False, repr=False)
class Dendrogram(Clustering):
    merges: Floats
    """As ``scipy.cluster.hierarchy`` takes them: two nodes, the height, the number of texts."""

    view: ClassVar = "clustering:dendrogram"
    figure: ClassVar = "trees"
    formats: ClassVar = NEWICK_FORMATS

    @cached_property
    def tree(self) -> Tree:
        return tree_of(self.merges)

    @property
    def heights(self) -> Floats:
        return self.merges[:, 2]

    @property
    def newick(self) -> str:
        """The branches from a text up to a fork add up to the fork's height."""
        heights = [0.0] * len(self.entries) + self.heights.tolist()
        lengths = {
            branch: f":{heights[fork] - heights[branch]!r}"
            for fork, branches in enumerate(self.tree.forks, len(self.entries))
            for branch in branches
        }
        return self.tree.newick(self.names, lambda node: lengths.get(node, ""))

    def _data(self) -> dict[str, Any]:
        names, table = self.names, self._tables()[0]
        return {
            "order": [names[leaf] for leaf in self.tree.leaves_of(self.tree.root)],
            "merges": [dict(zip(table.columns, row, strict=True)) for row in table.rows],
            "newick": self.newick,
        }

    def _tables(self) -> list[Table]:
        """A side of a merge is a text's name, or the number of an earlier step."""
        sides: list[str | int] = [*self.names, *range(1, len(self.merges))]
        merges = enumerate(zip(self.tree.forks, self.merges.tolist(), strict=True), 1)
        rows = [
            (step, sides[left], sides[right], height, int(size))
            for step, ((left, right), (_, _, height, size)) in merges
        ]
        return [Table("Merges", ("step", "left", "right", "height", "size"), rows)]


def agree(trees: Sequence[Tree], strength: float) -> tuple[Tree, dict[int, float]]:
    """The splits found in more than half the trees and at least ``strength``, and their shares.

    A split has no root side. Each is named by its smaller side, which hangs the tree by its middle.
    """
    count = trees[0].leaves
    votes = Counter(split for tree in trees for split in _splits(tree))
    shares = {split: times / len(trees) for split, times in votes.items()}
    kept = [it for it, share in shares.items() if share > MAJORITY and share >= strength - 1e-9]
    kept.sort(key=lambda split: (split.bit_count(), split))
    # By its last text: the largest branch so far that ends with it, and that branch's texts.
    tops = {leaf: (leaf, 1 << leaf) for leaf in range(count)}
    forks: list[list[int]] = []
    for node, split in enumerate([*kept, (1 << count) - 1], count):
        forks.append([])
        rest = split
        while rest:
            branch, texts = tops.pop(rest.bit_length() - 1)
            forks[-1].append(branch)
            rest ^= texts
        tops[split.bit_length() - 1] = node, split
    return Tree.of(count, forks), {node: shares[it] for node, it in enumerate(kept, count)}


def _splits(tree: Tree) -> set[int]:
    *masks, everything = tree.masks()
    smaller = (min(it, everything ^ it, key=lambda side: (side.bit_count(), side)) for it in masks)
    return {side for side in smaller if side.bit_count() > 1}


@dataclass(frozen=True, eq=False, repr=False)
class Consensus(Clustering):
    tree: Tree
    support: dict[int, float]
    """For each fork but the root: the share of the trees that part its texts from the rest."""

    view: ClassVar = "clustering:consensus"
    figure: ClassVar = "trees"
    formats: ClassVar = NEWICK_FORMATS

    @property
    def splits(self) -> dict[frozenset[str], float]:
        """The smaller side of each split, with its support."""
        return {frozenset(texts): share for texts, share in self._branches()}

    @property
    def newick(self) -> str:
        """With the support, from 0 to 1, as the forks' labels."""
        labels = {node: f"{share:.12g}" for node, share in self.support.items()}
        return self.tree.newick(self.names, lambda node: labels.get(node, ""))

    def _branches(self) -> list[tuple[list[str], float]]:
        names = self.names
        return [
            ([names[leaf] for leaf in sorted(self.tree.leaves_of(node))], share)
            for node, share in self.support.items()
        ]

    def _data(self) -> dict[str, Any]:
        splits = [{"texts": texts, "support": share} for texts, share in self._branches()]
        return {"splits": splits, "newick": self.newick}

    def _tables(self) -> list[Table]:
        rows = [(share, len(texts), "; ".join(texts)) for texts, share in self._branches()]
        return [Table("Branches", ("support", "size", "texts"), rows)]
