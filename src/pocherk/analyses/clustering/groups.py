"""Flat groups of texts, which the result of any method may carry.

The search is Kaufman and Rousseeuw's k-medoids (PAM). Authors only score the groups afterwards.
"""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pocherk.core.arrays import Floats, Ints
from pocherk.core.corpus import Entry
from pocherk.core.message import Message
from pocherk.core.parallel import track
from pocherk.core.result import Result, Table

STARTS = 20
_MOST_ROUNDS = 20
_CANDIDATES_AT_ONCE = 64
_NO_GAIN = 1e-12
_WORKING_MEGABYTES = 64


@dataclass(frozen=True, eq=False)
class Grouping:
    entries: tuple[Entry, ...]
    numbers: Ints
    """Each text's group, counted from 1 in the order of their first texts."""
    medoids: Ints
    """Each group's most central text."""
    silhouettes: Floats

    @classmethod
    def of(
        cls, entries: tuple[Entry, ...], distances: Floats, *starts: Callable[[Floats], Ints]
    ) -> "Grouping":
        """Each start divides the texts into k groups. Once refined, the best silhouette wins."""
        # The search meets the texts in an order that their names, and so their authors, do not set.
        order = np.argsort(distances.sum(axis=1), kind="stable")
        arranged = distances[np.ix_(order, order)]
        candidates = [refined(arranged, start(arranged))[np.argsort(order)] for start in starts]
        found = max(candidates, key=lambda groups: silhouettes(distances, groups).mean())
        firsts = np.unique(found, return_index=True)[1]
        groups = np.argsort(np.argsort(firsts))[found]
        members = [np.flatnonzero(groups == group) for group in range(len(firsts))]
        medoids = [rows[distances[np.ix_(rows, rows)].sum(axis=1).argmin()] for rows in members]
        return cls(entries, groups + 1, np.array(medoids), silhouettes(distances, groups))

    @property
    def by_name(self) -> dict[str, int]:
        return dict(zip((it.name for it in self.entries), self.numbers.tolist(), strict=True))

    @property
    def ari(self) -> float | None:
        """Over the texts with an author; None unless two share an author and two do not."""
        from sklearn.metrics import adjusted_rand_score

        authors = [self.entries[row].author for row in self.with_author]
        if not 1 < len(set(authors)) < len(authors):
            return None
        return float(adjusted_rand_score(authors, self.numbers[self.with_author]))

    def to_dict(self) -> dict[str, Any]:
        return {
            "groups": self.by_name,
            "ari": self.ari,
            "medoids": [self.entries[row].name for row in self.medoids],
            "silhouettes": dict(zip(self.by_name, self.silhouettes.tolist(), strict=True)),
        }

    def table(self) -> Table:
        rows = zip(self.entries, self.numbers.tolist(), self.silhouettes.tolist(), strict=True)
        lines = [(entry.name, group, entry.author, fit) for entry, group, fit in rows]
        return Table("Groups", ("text", "group", "author", "silhouette"), lines)

    @property
    def with_author(self) -> list[int]:
        """The rows of the texts whose author is known."""
        return [row for row, entry in enumerate(self.entries) if entry.author is not None]


@dataclass(frozen=True, eq=False, repr=False)
class Clustering(Result):
    """What the results of all the methods have in common."""

    entries: tuple[Entry, ...]
    """In the order of their names. Every array and index of the result follows it."""
    settings: dict[str, Any]
    grouping: Grouping | None

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]

    @property
    def groups(self) -> dict[str, int] | None:
        """Each text's group, from 1, if groups were asked for."""
        return self.grouping.by_name if self.grouping else None

    @property
    def ari(self) -> float | None:
        """The adjusted Rand index between the groups and the authors, where both are known."""
        return self.grouping.ari if self.grouping else None

    def to_dict(self) -> dict[str, Any]:
        groups = self.grouping.to_dict() if self.grouping else {}
        return {"texts": self.names, **groups, **self._data(), "settings": self.settings}

    def tables(self) -> list[Table]:
        return [*([self.grouping.table()] if self.grouping else []), *self._tables()]

    @abstractmethod
    def _data(self) -> dict[str, Any]: ...

    @abstractmethod
    def _tables(self) -> list[Table]: ...


def k_medoids(distances: Floats, k: int, seed: int) -> Ints:
    """Each text's group, around the ``k`` texts that the rest are nearest to in sum.

    Swapping stops in a local optimum, so the best of several random starts is kept.
    """
    generator = np.random.default_rng(seed)
    starts = [generator.choice(len(distances), k, replace=False) for _ in range(STARTS)]
    found = [
        _swapped(distances, start)
        for start in track(starts, Message("clustering.finding_groups"), STARTS)
    ]
    best = np.sort(min(found, key=lambda medoids: distances[medoids].min(axis=0).sum()))
    groups = distances[best].argmin(axis=0)
    groups[best] = np.arange(k)  # A medoid's copy may be a medoid too.
    return groups


def refined(distances: Floats, groups: Ints) -> Ints:
    """Move each text to the group that it is nearest to on average, until none moves.

    A medoid is one book, with its own subject and genre; the whole group is a fairer witness.
    """
    groups = groups.copy()
    for _ in range(_MOST_ROUNDS):
        before = groups.copy()
        for text, own in enumerate(before):
            others = np.bincount(groups)
            others[own] -= 1
            if others[own]:
                means = np.bincount(groups, distances[text]) / others
                if means.min() < means[own] * (1 - _NO_GAIN):
                    groups[text] = means.argmin()
        if np.array_equal(groups, before):
            break
    return groups


def _swapped(distances: Floats, medoids: Ints) -> Ints:
    """Swap while it helps, pricing all medoids at once as Schubert and Rousseeuw (2021) do."""
    count, k = len(distances), len(medoids)
    blocks = range(0, count, _CANDIDATES_AT_ONCE)
    step = idle = 0
    while idle < len(blocks):
        if not idle:
            to_medoids = np.vstack([distances[medoids], np.full(count, np.inf)])
            nearest, second = np.partition(to_medoids, 1, axis=0)[:2]
            belongs = (to_medoids.argmin(axis=0)[:, None] == np.arange(k)).astype(np.float64)
        first = blocks[step % len(blocks)]
        candidates = distances[first : first + _CANDIDATES_AT_ONCE]
        if_kept = np.minimum(candidates, nearest)
        totals = if_kept.sum(axis=1)[:, None] + (np.minimum(candidates, second) - if_kept) @ belongs
        candidate, medoid = np.unravel_index(totals.argmin(), totals.shape)
        step, idle = step + 1, idle + 1
        if totals[candidate, medoid] < nearest.sum() * (1 - _NO_GAIN):
            medoids[medoid], idle = first + candidate, 0
    return medoids


def silhouettes(distances: Floats, groups: Ints) -> Floats:
    """From -1 to 1: how much nearer a text is to its group than to the next. Alone, it gets 0."""
    from sklearn import config_context, metrics

    if groups.max() + 1 == len(groups):
        return np.zeros(len(groups))
    with config_context(working_memory=_WORKING_MEGABYTES):
        return np.asarray(metrics.silhouette_samples(distances, groups, metric="precomputed"))
