"""Tables in the layout that R's stylo reads and writes."""

from collections.abc import Iterable, Iterator

from pocherk.analyses.distances import Distances
from pocherk.analyses.unit_list import UnitList
from pocherk.analyses.word_table import WordTable
from pocherk.core.arrays import Floats


def frequency_table(result: WordTable) -> Iterator[str]:
    """Words in rows and texts in columns; frequencies as percentages."""
    values = result.values.T if result.is_standardised else 100 * result.values.T
    return _quoted_table(result.table.words, result.table.names, values)


def distance_table(result: Distances) -> Iterator[str]:
    rows, columns = ([entry.name for entry in side] for side in (result.rows, result.columns))
    return _quoted_table(rows, columns, result.values)


def unit_lines(result: UnitList) -> Iterator[str]:
    return result.lines()


def _quoted_table(rows: Iterable[str], columns: Iterable[str], values: Floats) -> Iterator[str]:
    yield " ".join(map(_quoted, columns)) + "\n"
    for name, row in zip(rows, values, strict=True):
        yield " ".join([_quoted(name), *map(repr, row.tolist())]) + "\n"


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '\\"') + '"'
