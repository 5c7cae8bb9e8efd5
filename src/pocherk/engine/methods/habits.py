"""Typing habits, and the lengths of a poet's lines, whitened like the other features."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from pocherk.core.corpus import RunningText
from pocherk.engine.methods.whitened import WhitenedScorer, sample_of
from pocherk.engine.reference import Reference
from pocherk.engine.scoring import Stored
from pocherk.engine.tuning import TUNING
from pocherk.features.style.habits import HabitCounter, Habits, Kind, choose_habits


@dataclass(frozen=True, eq=False)
class Typing:
    features: Habits

    name: ClassVar[str] = "typing"
    is_cosine: ClassVar[bool] = True
    weight: ClassVar[float] = TUNING.typing_weight
    kind: ClassVar[Kind] = "habit"
    fit = staticmethod(WhitenedScorer.fit)

    @classmethod
    def of(cls, reference: Reference, **options: Any) -> Self:
        stopwords = reference.scope.stopwords
        return cls(choose_habits(cls.kind, reference.running, sample_of(reference), stopwords))

    @property
    def settings(self) -> dict[str, Any]:
        return {f"{self.name}_features": len(self.features)}

    def counter(self, running: RunningText) -> HabitCounter:
        return HabitCounter(self.features, running)

    def stored(self, scorer: WhitenedScorer) -> Stored:
        own = self.features
        listed = {"symbols": own.symbols, "runs": own.runs, "spellings": own.spellings}
        return {**listed, "rates": own.rates, **scorer.stored()}

    @classmethod
    def restored(cls, stored: Stored) -> tuple[Self, WhitenedScorer]:
        listed = stored["symbols"], stored["runs"], stored["spellings"], stored["rates"]
        return cls(Habits(cls.kind, *listed)), WhitenedScorer.restored(stored)


class Lines(Typing):
    name: ClassVar[str] = "lines"
    weight: ClassVar[float] = TUNING.lines_weight
    kind: ClassVar[Kind] = "line"
