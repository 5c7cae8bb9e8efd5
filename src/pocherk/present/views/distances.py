"""Distances, nearest neighbours and tables of words, for a reader."""

from collections.abc import Mapping, Sequence
from typing import Any

from pocherk.analyses.clustering.plan import DECORRELATED
from pocherk.analyses.distances import Distances, Neighbours
from pocherk.analyses.word_tables import UnitList, WordTable
from pocherk.core.arrays import Floats
from pocherk.core.message import Message, Note
from pocherk.core.result import Cell, MatrixRows, Table, legible
from pocherk.core.settings import recorded
from pocherk.measures.variants import DELTA_VARIANTS
from pocherk.present.views import View
from pocherk.present.views.settings import unit_name

NEAREST_ON_SCREEN, COLUMNS_ON_SCREEN, MOST_ROWS = 3, 6, 300
_MOST_WORDS, _SCREEN_WIDTH = 8, 120
_TEXT = Message("distances.text")


def matrix(result: Distances) -> View:
    if len(result.columns) > COLUMNS_ON_SCREEN or len(result.rows) > MOST_ROWS:
        return neighbours(result.nearest(NEAREST_ON_SCREEN))
    rows, columns = ([entry.name for entry in side] for side in (result.rows, result.columns))
    return [matrix_table(title_of(result.settings), rows, columns, result.values)]


def neighbours(result: Neighbours) -> View:
    """A row for each text if its neighbours fit on one, and otherwise a row for each neighbour."""
    found = [(entry.name, result.of_row(row)) for row, entry in enumerate(result.rows[:MOST_ROWS])]
    k, longest = result.values.shape[1], max(len(entry.name) for entry in result.columns)
    rows: list[Sequence[Cell]]
    if k <= NEAREST_ON_SCREEN and (k + 1) * (longest + 6) <= _SCREEN_WIDTH:
        columns = ["nearest", "second", "third"][:k]
        rows = [
            (text, *(Message("distances.cell", text=name, value=value) for name, value in near))
            for text, near in found
        ]
    else:
        columns = ["neighbour", "distance"]
        rows = [("" if rank else text, *it) for text, near in found for rank, it in enumerate(near)]
    heads = [_TEXT, *(Message(f"distances.{name}") for name in columns)]
    table, rest = Table(title_of(result.settings), heads, rows), len(result.rows) - len(found)
    return [table, Message("distances.more", texts=rest)] if rest else [table]


def word_table(result: WordTable) -> View:
    names, words = result.table.names[:MOST_ROWS], result.table.words[:_MOST_WORDS]
    shown = result.values[: len(names), : len(words)]
    key, digits = ("z_scores", 2) if result.is_standardised else ("frequencies", 4)
    heads = list(map(legible, words))
    table = matrix_table(Message(f"distances.{key}"), names, heads, shown, digits)
    if shown.size == result.values.size:
        return [table]
    (texts, count), units = result.values.shape, unit_name(result.settings["unit"])
    return [table, Message("distances.whole_table", texts=texts, count=count, units=units)]


def unit_list(result: UnitList) -> View:
    units = unit_name(recorded(result.corpus.settings)["unit"])
    return [Table("", (_TEXT, units), [(name, len(text)) for name, text in result.corpus.items()])]


def title_of(settings: Mapping[str, Any]) -> Note:
    return basis_of(settings) or Message("distances.title")


def basis_of(settings: Mapping[str, Any]) -> Message | None:
    """'Cosine Delta, 100 to 1,000 words'. Distances that came ready have none."""
    if "features" not in settings:
        return None
    sizes = settings.get("sizes", [settings["features"]])
    key = "distances.size" if sizes[0] == sizes[-1] else "distances.sizes"
    counted = Message(key, least=sizes[0], most=sizes[-1], units=unit_name(settings["unit"]))
    if "distance" not in settings:
        return counted
    distance = settings["distance"]  # The user's own function keeps its name.
    if settings.get("variant") in (*DELTA_VARIANTS, DECORRELATED):
        distance = Message(f"caption.variants.{settings['variant']}")
    return Message("distances.basis", distance=distance, counted=counted)


def matrix_table(
    title: Note, texts: Sequence[str], columns: Sequence[Note], values: Floats, digits: int = 3
) -> Table:
    return Table(title, (_TEXT, *columns), MatrixRows(texts, values), digits)
