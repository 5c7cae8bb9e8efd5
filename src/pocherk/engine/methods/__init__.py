"""What a way of scoring must offer for calibration, verdicts and evidence to work on it."""

from typing import Any, Protocol

from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.corpus import RunningText
from pocherk.features.style.chance import Vectors
from pocherk.features.style.counting import StyleCounter
from pocherk.features.style.selection import Style

METHODS = ("whitened", "delta")


class Scorer(Protocol):
    """Fitted to some of the known works. Its columns are the authors who have one of them."""

    @property
    def authors(self) -> Ints: ...

    @property
    def centres(self) -> Vectors:
        """Shape (authors, features): each author's typical vector."""

    @property
    def lengths(self) -> Floats:
        """How far each centre lies from the middle of them all."""

    def scores(self, vectors: Vectors) -> Floats:
        """Shape (texts, authors). Higher is closer."""

    def remoteness(self, vectors: Vectors, scores: Floats) -> Floats:
        """How far each text is from the nearest candidate, not merely which is the nearest."""

    def margin_parts(self, vector: Vectors, first: int, second: int) -> Floats:
        """What each feature adds to the first column's lead over the second."""


class Method(Protocol):
    @property
    def style(self) -> Style: ...

    @property
    def settings(self) -> dict[str, Any]: ...

    def counter(self, running: RunningText) -> StyleCounter: ...

    def fit(self, bundles: Flags) -> Scorer:
        """Learn everything but the list of features from these bundles of known works alone."""
