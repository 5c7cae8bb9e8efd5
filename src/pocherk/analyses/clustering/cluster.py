"""From texts to their distances at each size of the word list, and on to the method's result."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from pocherk.analyses.clustering import maps
from pocherk.analyses.clustering.groups import Clustering, Grouping, k_medoids
from pocherk.analyses.clustering.maps import Network, ties
from pocherk.analyses.clustering.plan import DECORRELATED, DECORRELATED_TITLE, Plan
from pocherk.analyses.clustering.trees import (
    MAJORITY,
    Consensus,
    Dendrogram,
    agree,
    cut,
    link,
    tree_of,
)
from pocherk.analyses.distances import Distances, settings_of
from pocherk.core.arrays import Floats, Ints
from pocherk.core.corpus import Corpus, Countable, Entry, FrequencyTable
from pocherk.core.errors import ParameterError, PocherkError, warn
from pocherk.core.memory import require_memory
from pocherk.core.message import Message
from pocherk.core.parallel import track
from pocherk.core.stream import Stream
from pocherk.features.counts import count_matrix
from pocherk.features.frequencies import frequencies, require_variation, unit_length, z_scores
from pocherk.features.selection import Selection
from pocherk.features.windows import equal_parts
from pocherk.measures.distances import all_pairs, delta_matrix
from pocherk.measures.variants import VariantLike, variant_of

PARTS = 8
RIDGE = 2.0
MOST_TEXTS = 250
"""The shifts are learned from no more, so that time and memory stay linear in the corpus."""
# At the peak: the matrices of two word lists, and working copies.
_MATRICES_HELD = 4


@dataclass(frozen=True, eq=False)
class Measured:
    """Distances that came ready."""

    entries: tuple[Entry, ...]
    settings: dict[str, Any]
    distances: Floats

    @classmethod
    def of(cls, stored: Distances) -> "Measured":
        rows = _by_name(stored.rows)
        entries = tuple(stored.rows[row] for row in rows)
        if not stored.values.any():
            raise PocherkError("All the distances are zero, so there is nothing to cluster.")
        return cls(entries, stored.settings, stored.values[np.ix_(rows, rows)])

    def at_each_size(self) -> Iterator[Floats]:
        yield self.distances


@dataclass(frozen=True, eq=False)
class Counted:
    entries: tuple[Entry, ...]
    settings: dict[str, Any]
    table: FrequencyTable
    sizes: Sequence[int]
    variant: VariantLike
    shifts: Floats | None

    @classmethod
    def of(
        cls, source: Countable, selection: Selection, sizes: Sequence[int] | int, plan: Plan
    ) -> "Counted":
        """``sizes`` are those of the word lists, or a number of equal steps up to the selection."""
        source = _in_order_of_names(source)
        table = frequencies(source, selection)
        require_variation(table.values)
        sizes = _possible(sizes, len(table.words), plan)
        variant = plan.variant or (DECORRELATED if isinstance(source, Corpus) else "cosine")
        shifts = None
        settings = settings_of(table, selection, "cosine" if variant == DECORRELATED else variant)
        if not plan.needs_distances:
            del settings["variant"], settings["distance"]
        elif variant == DECORRELATED:
            if not isinstance(source, Corpus):
                raise ParameterError(
                    f"{DECORRELATED_TITLE} looks inside the texts, which a frequency table cannot "
                    "show. Give the texts, or use the variant cosine."
                )
            shifts = inner_shifts(source.units, table)
            settings |= {"variant": DECORRELATED, "distance": DECORRELATED_TITLE}
        if plan.takes_many_sizes:
            settings["sizes"] = list(sizes)
        return cls(table.entries, settings, table, sizes, variant, shifts)

    @cached_property
    def distances(self) -> Floats:
        """By the longest word list."""
        return self._at(self.sizes[-1])

    def at_each_size(self) -> Iterator[Floats]:
        for size in track(self.sizes, Message("clustering.comparing_lists"), len(self.sizes)):
            yield self.distances if size == self.sizes[-1] else self._at(size)

    def _at(self, size: int) -> Floats:
        values = self.table.values[:, :size]
        if self.shifts is None:
            return delta_matrix(values, variant_of(self.variant))
        return all_pairs(decorrelated(values, self.shifts[:, :size]), "cosine")


Space = Measured | Counted
"""Its texts stand in the order of their names, whatever order they came in."""


def _possible(sizes: Sequence[int] | int, words: int, plan: Plan) -> list[int]:
    if isinstance(sizes, int):
        sizes = [-(-words * step // sizes) for step in range(1, sizes + 1)]
    elif max(sizes) > words:
        warn(Message("clustering.few_words", words=words))
    # A list that was counted twice would pass for agreement.
    possible = sorted({min(size, words) for size in sizes})
    if plan.method == "consensus" and len(possible) < 2:
        raise PocherkError(
            f"A consensus needs word lists of several sizes, and has only one, of {words:,}. Give "
            "smaller sizes too, or use the method tree."
        )
    return possible


def _in_order_of_names(source: Countable) -> Countable:
    rows = _by_name(source.entries)
    entries = tuple(source.entries[row] for row in rows)
    if isinstance(source, Corpus):
        return Corpus(entries, source.units.select(rows), source.settings)
    return replace(source, entries=entries, values=source.values[rows])


def _by_name(entries: Sequence[Entry]) -> list[int]:
    return sorted(range(len(entries)), key=lambda row: entries[row].name)


def inner_shifts(units: Stream, table: FrequencyTable) -> Floats:
    """Shape (parts, words): how far each part of a text lies from the text's mean, in z-scores."""
    chosen = units.select(_drawn(units, table.values))
    parts, _ = equal_parts(chosen, np.full(len(chosen), PARTS))
    shares = count_matrix(parts, units.vocabulary.ids_of(table.words)) / parts.lengths[:, None]
    scores = z_scores(shares, table.values).reshape(len(chosen), PARTS, len(table.words))
    # Taken from the first part beforehand, so that parts which are all alike give exact zeros.
    scores -= scores[:, :1].copy()
    scores -= scores.mean(axis=1, keepdims=True)
    return scores.reshape(len(parts), len(table.words))


def decorrelated(values: Floats, shifts: Floats) -> Floats:
    """Each text's z-scores, less their ridge regression on the shifts.

    Dialogue, tense and point of view move many words at once, and make one author's books look
    unlike each other. The same shifts occur between the parts of any one book, so they can be
    learned without knowing an author.
    """
    scores, shifts = z_scores(values, values), unit_length(shifts)
    ridge = RIDGE * max(len(shifts) / values.shape[1], 1)
    # The regression has two equal forms. Take the one with the smaller matrix to invert.
    if len(shifts) > values.shape[1]:
        return ridge * _ridge_solve(shifts.T, ridge, scores.T).T
    return scores - _ridge_solve(shifts, ridge, shifts @ scores.T).T @ shifts


def _ridge_solve(rows: Floats, ridge: float, targets: Floats) -> Floats:
    overlaps = rows @ rows.T
    overlaps[np.diag_indices(len(rows))] += ridge
    return np.asarray(np.linalg.solve(overlaps, targets))


def _drawn(units: Stream, values: Floats) -> Ints:
    """By a hash of their frequencies, so that neither their names nor their order matter."""
    rows = np.argsort([zlib.crc32(row.tobytes()) for row in values])
    return rows[units.lengths[rows] >= PARTS][:MOST_TEXTS]


def require_room_for_clustering(count: int) -> None:
    require_memory(
        8 * count**2 * _MATRICES_HELD,
        f"Clustering {count:,} texts",
        "Take fewer texts or longer samples, map them with the method pca, or list each one's "
        "nearest with `pocherk delta --nearest K`.",
    )


def require_feasible(count: int, plan: Plan) -> None:
    if count < 3:
        raise PocherkError(
            f"Clustering needs at least 3 texts, not {count}. Add texts, cut them into samples, or "
            "set two side by side with zeta or compare."
        )
    if plan.groups is not None and plan.groups > count:
        raise ParameterError(f"groups must be at most the {count:,} texts, not {plan.groups:,}.")
    if plan.needs_distances:
        require_room_for_clustering(count)


def run(space: Space, plan: Plan) -> Clustering:
    grouping, flat = None, {}
    if (k := plan.groups) is not None:
        # Medoids do better with a few long texts to an author, and the tree with many short ones.
        grouping = Grouping.of(
            space.entries,
            space.distances,
            lambda distances: k_medoids(distances, k, plan.seed),
            lambda distances: cut(link(distances, "ward.D"), k),
        )
        flat = {"groups": plan.groups, "seed": plan.seed}

    def common(**more: Any) -> tuple[tuple[Entry, ...], dict[str, Any], Grouping | None]:
        return space.entries, space.settings | {"method": plan.method} | more | flat, grouping

    linkage = plan.linkage or "ward.D"
    if plan.method == "tree":
        return Dendrogram(*common(linkage=linkage), link(space.distances, linkage))
    if plan.method == "mds":
        points = maps.classical_scaling(space.distances)
        return maps.Scaling(*common(), points, maps.faithfulness(points, space.distances))
    if plan.method == "network":
        weights = sum(map(ties, space.at_each_size()), Counter[tuple[int, int]]())
        return Network(*common(), tuple((*pair, weights[pair]) for pair in sorted(weights)))
    if not isinstance(space, Counted):
        raise ParameterError(
            f"{plan.method} needs the words' frequencies, which a table of distances lacks. Give "
            "the texts or a frequency table, or use the method tree, mds or network."
        )
    if plan.method == "pca":
        found = maps.principal_components(space.table.values, plan.covariance)
        matrix = "covariance" if plan.covariance else "correlation"
        return maps.Components(*common(matrix=matrix), *found, space.table.words)
    trees = [tree_of(link(distances, linkage)) for distances in space.at_each_size()]
    strength = plan.strength or MAJORITY
    return Consensus(*common(linkage=linkage, strength=strength), *agree(trees, strength))
