"""Distances between texts, as results: the whole matrix, or each text's nearest neighbours."""

from dataclasses import dataclass
from typing import Any, ClassVar

from pocherk.core.arrays import Floats, Ints
from pocherk.core.corpus import Countable, Entry, FrequencyTable
from pocherk.core.errors import require_count
from pocherk.core.message import presenter
from pocherk.core.result import Result, Table
from pocherk.core.settings import recorded
from pocherk.features.frequencies import frequencies, frequencies_of, require_same_units
from pocherk.features.selection import Selection
from pocherk.measures import distances
from pocherk.measures.variants import VariantLike, variant_name, variant_of


@dataclass(frozen=True, eq=False, repr=False)
class Neighbours(Result):
    rows: tuple[Entry, ...]
    columns: tuple[Entry, ...]
    """The texts that the neighbours are chosen from."""
    neighbours: Ints
    """Shape (rows, k): positions in ``columns``, nearest first."""
    values: Floats
    settings: dict[str, Any]

    view: ClassVar = "distances:neighbours"

    def to_dict(self) -> dict[str, Any]:
        table = self.tables()[0]
        pairs = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
        return {"neighbours": pairs, "settings": self.settings}

    def tables(self) -> list[Table]:
        rows = (
            (entry.name, name, distance)
            for row, entry in enumerate(self.rows)
            for name, distance in self.of_row(row)
        )
        return [Table("Nearest neighbours", ("text", "neighbour", "distance"), rows)]

    def of_row(self, row: int) -> list[tuple[str, float]]:
        names = [self.columns[column].name for column in self.neighbours[row].tolist()]
        return list(zip(names, self.values[row].tolist(), strict=True))


@dataclass(frozen=True, eq=False, repr=False)
class Distances(Result):
    rows: tuple[Entry, ...]
    columns: tuple[Entry, ...]
    """The same object as ``rows`` in a square matrix."""
    values: Floats
    settings: dict[str, Any]

    view: ClassVar = "distances:matrix"
    figure: ClassVar = "heat_map"
    formats: ClassVar = {".txt": "exchange_files:distance_table"}

    def nearest(self, k: int) -> Neighbours:
        require_count("nearest", k)
        found = distances.nearest_in(self.values, k, is_square=self.rows is self.columns)
        return Neighbours(self.rows, self.columns, *found, self.settings)

    def to_dict(self) -> dict[str, Any]:
        return {
            "texts": [entry.name for entry in self.rows],
            "columns": [entry.name for entry in self.columns],
            "distances": self.values.tolist(),
            "settings": self.settings,
        }

    def tables(self) -> list[Table]:
        names = [[entry.name for entry in entries] for entries in (self.rows, self.columns)]
        title = presenter("views.distances").title_of(self.settings)
        return [Table.of_matrix(str(title), names[0], names[1], self.values)]


def measure_all(source: Countable, selection: Selection, variant: VariantLike) -> Distances:
    measure = variant_of(variant)
    distances.require_texts(len(source), measure)
    distances.require_room_for_matrix(len(source))
    table = frequencies(source, selection)
    values = distances.delta_matrix(table.values, measure)
    return Distances(table.entries, table.entries, values, settings_of(table, selection, variant))


def measure_against(
    samples: Countable,
    reference: Countable,
    statistics: Countable,
    selection: Selection,
    variant: VariantLike,
) -> Distances:
    a, b, settings = _coordinates(samples, reference, statistics, selection, variant)
    values = distances.between(a, b, variant_of(variant).metric)
    return Distances(samples.entries, (*reference.entries,), values, settings)


def measure_nearest(
    source: Countable, against: Countable | None, selection: Selection, variant: VariantLike, k: int
) -> Neighbours:
    require_count("nearest", k)
    reference = source if against is None else against
    a, b, settings = _coordinates(source, reference, reference, selection, variant)
    found = distances.nearest(a, None if against is None else b, variant_of(variant).metric, k)
    return Neighbours(source.entries, reference.entries, *found, settings)


def settings_of(
    table: FrequencyTable, selection: Selection, variant: VariantLike
) -> dict[str, Any]:
    return recorded(
        table.settings,
        **selection.to_dict(),
        features=len(table.words),
        variant=variant_name(variant),
        distance=variant_of(variant).title,
    )


def _coordinates(
    samples: Countable,
    reference: Countable,
    statistics: Countable,
    selection: Selection,
    variant: VariantLike,
) -> tuple[Floats, Floats, dict[str, Any]]:
    measure = variant_of(variant)
    distances.require_texts(len(statistics), measure, "texts to take its statistics from")
    basis = frequencies(statistics, selection)

    def scaled(source: Countable) -> Floats:
        table = basis if source is statistics else frequencies_of(source, basis.words)
        if isinstance(statistics, FrequencyTable) and not isinstance(source, FrequencyTable):
            require_same_units(basis, table)
        return distances.scaled(table.values, measure, basis.values)

    b = scaled(reference)
    return b if samples is reference else scaled(samples), b, settings_of(basis, selection, variant)
