"""What is counted, as results: the words' frequencies or z-scores, and each text's units."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from pocherk.core.arrays import Floats
from pocherk.core.corpus import Corpus, Countable, FrequencyTable
from pocherk.core.errors import PocherkError, counted
from pocherk.core.result import Result, Table, legible
from pocherk.core.settings import recorded
from pocherk.features.frequencies import frequencies, z_scores
from pocherk.features.selection import Selection

_WORDS_ON_SCREEN, _TEXTS_ON_SCREEN = 8, 300
_PIECE = 1 << 18


@dataclass(frozen=True, eq=False, repr=False)
class WordTable(Result):
    table: FrequencyTable
    values: Floats
    """Shape (texts, words): the table's own values, or their z-scores."""
    settings: dict[str, Any]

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

    def screen(self) -> list[str | Table]:
        names, words = self.table.names[:_TEXTS_ON_SCREEN], self.table.words[:_WORDS_ON_SCREEN]
        shown = self.values[: len(names), : len(words)]
        title, digits = ("Z-scores", 2) if self.is_standardised else ("Relative frequencies", 4)
        table = Table.of_matrix(title, names, list(map(legible, words)), shown, digits)
        if shown.size == self.values.size:
            return [table]
        whole = f"{counted(len(self.table), 'text')} by {len(self.table.words):,}"
        return [table, f"The whole table has {whole} {self.settings['unit']}: save it with -o."]


def tabulate(source: Countable, selection: Selection, standardise: bool) -> WordTable:
    if standardise and len(source) < 2:
        raise PocherkError("z-scores need at least 2 texts, not 1. Add texts.")
    table = frequencies(source, selection)
    values = z_scores(table.values, table.values) if standardise else table.values
    settings = recorded(table.settings, **selection.to_dict(), z_scores=standardise)
    return WordTable(table, values, settings)


@dataclass(frozen=True, eq=False, repr=False)
class UnitList(Result):
    corpus: Corpus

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

    def screen(self) -> list[str | Table]:
        rows = [(name, len(text)) for name, text in self.corpus.items()]
        return [Table("", ("text", recorded(self.corpus.settings)["unit"]), rows)]
