"""What is counted, as results: the words' frequencies or z-scores, and each text's units."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from pocherk.core.arrays import Floats
from pocherk.core.corpus import Corpus, Countable, FrequencyTable
from pocherk.core.result import Result, Table
from pocherk.core.settings import recorded
from pocherk.features.frequencies import frequencies, z_scores
from pocherk.features.selection import Selection

_PIECE = 1 << 18


@dataclass(frozen=True, eq=False, repr=False)
class WordTable(Result):
    table: FrequencyTable
    values: Floats
    """Shape (texts, words): the table's own values, or their z-scores."""
    settings: dict[str, Any]

    view: ClassVar = "distances:word_table"
    formats: ClassVar = {".txt": "exchange_files:frequency_table"}

    @property
    def is_standardised(self) -> bool:
        return self.values is not self.table.values

    def to_dict(self) -> dict[str, Any]:
        return {
            "texts": self.table.names,
            "words": list(self.table.words),
            "z_scores" if self.is_standardised else "frequencies": self.values.tolist(),
            "settings": self.settings,
        }

    def tables(self) -> list[Table]:
        title = "Z-scores" if self.is_standardised else "Relative frequencies"
        return [Table.of_matrix(title, self.table.names, self.table.words, self.values)]


def tabulate(source: Countable, selection: Selection, standardise: bool) -> WordTable:
    table = frequencies(source, selection)
    values = z_scores(table.values, table.values) if standardise else table.values
    settings = recorded(table.settings, **selection.to_dict(), z_scores=standardise)
    return WordTable(table, values, settings)


@dataclass(frozen=True, eq=False, repr=False)
class UnitList(Result):
    corpus: Corpus

    view: ClassVar = "distances:unit_list"
    formats: ClassVar = {".txt": "exchange_files:unit_lines"}

    def lines(self) -> Iterator[str]:
        """Many lines at a time, each with one unit."""
        for text in self.corpus.values():
            for first in range(0, len(text), _PIECE):
                yield "\n".join(text[first : first + _PIECE]) + "\n"

    def to_dict(self) -> dict[str, Any]:
        texts = {name: list(text) for name, text in self.corpus.items()}
        return {"texts": texts, "settings": recorded(self.corpus.settings)}

    def tables(self) -> list[Table]:
        rows = ((name, unit) for name, text in self.corpus.items() for unit in text)
        return [Table("Units", ("text", "unit"), rows)]
