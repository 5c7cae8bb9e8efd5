"""The groups of texts that are set against each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pocherk.core.arrays import Ints
from pocherk.core.corpus import Corpus, Entry
from pocherk.core.errors import PocherkError, listed
from pocherk.core.stream import Stream, join_streams
from pocherk.features.inspection import Inspection, linked_groups
from pocherk.features.joining import entries_apart
from pocherk.features.units import words_of


class Group(NamedTuple):
    name: str
    texts: Corpus

    @property
    def size(self) -> int:
        return int(self.texts.units.lengths.sum())

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "texts": list(self.texts), "size": self.size}


@dataclass(frozen=True, eq=False)
class Sides:
    """Rows are the texts of the first group, then those of the second, and so on."""

    groups: Sequence[Group]

    @cached_property
    def side_of(self) -> Ints:
        return np.repeat(np.arange(len(self.groups)), [len(it.texts) for it in self.groups])

    @cached_property
    def units(self) -> Stream:
        return join_streams(group.texts.units for group in self.groups)

    @cached_property
    def words(self) -> Corpus:
        """The word forms of all the texts, whatever unit is counted."""
        parts = [words_of(group.texts) for group in self.groups]
        same = all(part is it.texts.units for part, it in zip(parts, self.groups, strict=True))
        words = self.units if same else join_streams(parts)
        return Corpus(self._entries, words, self.groups[0].texts.settings)

    @cached_property
    def work_of(self) -> Ints:
        """Each text's work, numbered by name. Copies and overlaps on one side are one work."""
        keys = list(zip((it.work for it in self._entries), self.side_of.tolist(), strict=True))
        links = ((keys[a], keys[b]) for a, b in self.inspection.links)
        root = linked_groups(sorted((min(it), max(it)) for it in links if it[0][1] == it[1][1]))
        works = [root.get(key, key) for key in keys]
        number = {work: at for at, work in enumerate(sorted(set(works)))}
        return np.array([number[work] for work in works])

    def require_distinct(self) -> None:
        copies = [rows for rows in self.inspection.duplicates if np.ptp(self.side_of[rows])]
        if copies:
            places = (" = ".join(map(self._place, rows)) for rows in copies)
            raise PocherkError(
                f"The same text is on more than one side: {listed(places, 3)}. Keep it on one only."
            )

    @cached_property
    def inspection(self) -> Inspection:
        return Inspection(self.words, quick=True)

    @cached_property
    def _entries(self) -> tuple[Entry, ...]:
        return entries_apart([it.texts for it in self.groups], [it.name for it in self.groups])

    def _place(self, row: int) -> str:
        name, side = self._entries[row].name, self.groups[self.side_of[row]].name
        return name if name.startswith(side) else f"{name} (in {side})"
