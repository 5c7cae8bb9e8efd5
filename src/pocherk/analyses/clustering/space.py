"""The texts to be clustered, and their distances at each size of the word list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from pocherk.analyses.clustering.plan import WHITENED, WHITENED_TITLE, Plan
from pocherk.analyses.clustering.whitening import inner_shifts, whitened
from pocherk.analyses.distances import Distances, settings_of
from pocherk.core.arrays import Floats
from pocherk.core.corpus import Corpus, Countable, Entry, FrequencyTable
from pocherk.core.errors import ParameterError, PocherkError, counted, warn
from pocherk.core.parallel import track
from pocherk.features.frequencies import frequencies, require_variation
from pocherk.features.selection import Selection
from pocherk.measures.distances import all_pairs, delta_matrix
from pocherk.measures.variants import VariantLike, variant_of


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
        variant = plan.variant or (WHITENED if isinstance(source, Corpus) else "cosine")
        shifts = None
        settings = settings_of(table, selection, "cosine" if variant == WHITENED else variant)
        if not plan.needs_distances:
            del settings["variant"], settings["distance"]
        elif variant == WHITENED:
            if not isinstance(source, Corpus):
                raise ParameterError(
                    "The whitened distance looks inside the texts, which a frequency table cannot "
                    "show. Give the texts, or use the variant cosine."
                )
            shifts = inner_shifts(source.units, table)
            settings |= {"variant": WHITENED, "distance": WHITENED_TITLE}
        if plan.takes_many_sizes:
            settings["sizes"] = list(sizes)
        return cls(table.entries, settings, table, sizes, variant, shifts)

    @cached_property
    def distances(self) -> Floats:
        """By the longest word list."""
        return self._at(self.sizes[-1])

    def at_each_size(self) -> Iterator[Floats]:
        for size in track(self.sizes, "Comparing word lists", len(self.sizes)):
            yield self.distances if size == self.sizes[-1] else self._at(size)

    def _at(self, size: int) -> Floats:
        values = self.table.values[:, :size]
        if self.shifts is None:
            return delta_matrix(values, variant_of(self.variant))
        return all_pairs(whitened(values, self.shifts[:, :size]), "cosine")


Space = Measured | Counted
"""Its texts stand in the order of their names, whatever order they came in."""


def _possible(sizes: Sequence[int] | int, words: int, plan: Plan) -> list[int]:
    if isinstance(sizes, int):
        sizes = [-(-words * step // sizes) for step in range(1, sizes + 1)]
    elif max(sizes) > words:
        warn(f"There are only {counted(words, 'word')} to count, so the longer lists stop there.")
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
