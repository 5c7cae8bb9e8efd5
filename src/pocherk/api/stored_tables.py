"""Tables of frequencies or distances, and lists of words, as this and other programs save them."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from pocherk.analyses.distances import Distances
from pocherk.api.arguments import (
    Authors,
    Metadata,
    PathName,
    as_metadata,
    as_path,
    entries_named,
)
from pocherk.core.arrays import Floats
from pocherk.core.corpus import FrequencyTable
from pocherk.core.errors import (
    FileError,
    listed,
    warn,
)
from pocherk.core.message import Message
from pocherk.core.settings import recorded
from pocherk.reading.number_tables import NumberTable, read_number_table
from pocherk.reading.word_lists import read_word_list
from pocherk.storage.container import replacing

_ROUNDING = 1e-3
_LAYOUTS = (
    "stylo's .txt has words in rows and percentages; a CSV or xlsx file has texts in rows and "
    "shares from 0 to 1."
)


def read_table(
    path: PathName, metadata: Metadata = None, *, authors: Authors = None
) -> FrequencyTable:
    """A frequency table, which can stand for a corpus wherever counts suffice."""
    return _frequencies(read_number_table(file := as_path(path, "path")), file, metadata, authors)


def _frequencies(
    table: NumberTable, file: Path, metadata: Metadata, authors: Authors
) -> FrequencyTable:
    if table.is_square:
        raise FileError(file, "holds distances, not frequencies. `pocherk cluster` takes those.")
    names, words, values = table.rows, table.columns, table.values
    if table.is_stylo:
        names, words, values = words, names, values.T / 100
    else:  # stylo's table may have been through a spreadsheet.
        if _is_turned(values):
            warn(Message("warning.words_in_rows", file=file))
            names, words, values = words, names, values.T
        exceed_one = values.sum(axis=1).min() > 1 + _ROUNDING
        if exceed_one and (values % 1).any() and _falls(values.sum(axis=0)):
            warn(Message("warning.percentages", file=file))
            values = values / 100
    if values.min() < 0 or values.sum(axis=1).max() > 1 + _ROUNDING:
        raise FileError(
            file, f"does not hold relative frequencies (z-scores? counts? totals?). {_LAYOUTS}"
        )
    if _is_turned(values):
        raise FileError(file, f"seems to have its texts and words the other way round. {_LAYOUTS}")
    return FrequencyTable(
        entries_named(names, as_metadata(metadata), authors), tuple(words), values
    )


def read_distances(
    path: PathName, metadata: Metadata = None, *, authors: Authors = None
) -> Distances:
    """A square table of distances, which can be drawn or clustered."""
    return _distances(read_number_table(file := as_path(path, "path")), file, metadata, authors)


def _distances(table: NumberTable, file: Path, metadata: Metadata, authors: Authors) -> Distances:
    if odd := sorted(set(table.rows) ^ set(table.columns)):
        raise FileError(
            file,
            f"is not a square table of distances: {listed(map(repr, odd), 4)} must each have both "
            "a row and a column, under one name.",
        )
    column_of = {name: column for column, name in enumerate(table.columns)}
    values = table.values[:, [column_of[name] for name in table.rows]]  # Rows may have been sorted.
    if values.min() < -1e-9 or not np.allclose(values, values.T) or values.diagonal().max() > 1e-9:
        raise FileError(
            file, "is not a distance table: it must be symmetric, with zeros on the diagonal."
        )
    entries = entries_named(table.rows, as_metadata(metadata), authors)
    values = np.maximum((values + values.T) / 2, 0)
    np.fill_diagonal(values, 0)
    return Distances(entries, entries, values, recorded(None, distances_from=file.name))


def read_stored(path: Path, metadata: Path | None, authors: Authors) -> FrequencyTable | Distances:
    """Whichever of the two a table of numbers is."""
    table = read_number_table(file := as_path(path, "path"))
    return (_distances if table.is_square else _frequencies)(table, file, metadata, authors)


def read_words(path: PathName) -> list[str]:
    """A word list, as text or xlsx. Blank lines and comments after ``#`` are skipped."""
    return read_word_list(as_path(path, "path"))


def write_words(words: Iterable[str], path: PathName) -> None:
    with replacing(path) as file:
        file.writelines(f"{word}\n".encode() for word in words)


def _is_turned(values: Floats) -> bool:
    """Whether it is the rows that are words."""
    return _falls(values.sum(axis=1)) and not _falls(values.sum(axis=0))


def _falls(sums: Floats) -> bool:
    """As the words of a ranked list do, and texts hardly ever."""
    if len(sums) < 20 or sums[0] <= 2 * sums[-1]:
        return False
    # Ranks by pooled counts follow these sums only roughly, so distant ranks are compared.
    gap = len(sums) // 4
    return bool(np.mean(sums[:-gap] >= sums[gap:]) > 0.95)
