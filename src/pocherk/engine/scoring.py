"""What a method of scoring must offer, and how spans of text are marked by several of them.

A method knows nothing of calibration, verdicts or evidence; they all work on any that offers this.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from pocherk.core.arrays import Bytes, Flags, Floats, Ints, bounds_of
from pocherk.core.corpus import RunningText
from pocherk.core.message import Message
from pocherk.core.parallel import parallel_map, track
from pocherk.core.stream import Stream
from pocherk.engine.reference import Reference
from pocherk.engine.tuning import TUNING
from pocherk.features.style.chance import Vectors
from pocherk.features.style.counting import Counter
from pocherk.features.windows import equal_parts

Stored = Mapping[str, Any]
"""Plain values and arrays, under the keys that a model file keeps them by."""
# In tokens. Marking a shorter text by itself is mostly Python, which threads only slow down.
_WORTH_A_THREAD = 20_000


class Features(Protocol):
    @property
    def rates(self) -> Floats:
        """Occurrences of each feature per token of the known texts."""

    def spell(self, column: int) -> tuple[str, str]:
        """Its kind and its spelling."""


class Scorer(Protocol):
    """Fitted to some bundles. Its columns are the authors who have one of them."""

    @property
    def authors(self) -> Ints: ...

    @property
    def centres(self) -> Vectors:
        """Shape (authors, features): each author's typical vector."""

    @property
    def lengths(self) -> Floats:
        """How far each centre lies from the middle of them all."""

    def centres_in(self, columns: Ints) -> Vectors: ...

    def scores(self, vectors: Vectors) -> Floats:
        """Shape (texts, authors). Higher is closer."""

    def margin_parts(self, vector: Vectors, first: int, second: int) -> Floats:
        """What each feature adds to the first column's lead over the second."""


class Method(Protocol):
    """Made for one reference, whose texts choose its features."""

    name: ClassVar[str]
    is_cosine: ClassVar[bool]
    """If not, its scores are put on a cosine's scale by their spread in the trials."""

    @classmethod
    def of(cls, reference: Reference, **options: Any) -> Self: ...

    @property
    def features(self) -> Features: ...

    @property
    def settings(self) -> dict[str, Any]:
        """As a result records them. Given to ``of`` as options, they make its like."""

    def counter(self, running: RunningText) -> Counter: ...

    def fit(self, training: "Training", bundles: Flags) -> Scorer:
        """Learn everything but the list of features from these bundles alone."""

    def stored(self, scorer: Any) -> Stored: ...

    @classmethod
    def restored(cls, stored: Stored) -> tuple[Self, Scorer]: ...


@dataclass(frozen=True, eq=False)
class Training:
    """The reference as one method counts it. Each count is made once, for all the folds."""

    reference: Reference
    method: Method

    @cached_property
    def counter(self) -> Counter:
        return self.method.counter(self.reference.running)

    @cached_property
    def chunks(self) -> tuple[Vectors, Bytes]:
        """The chunks' vectors, and packed bits for whether each chunk has each feature."""
        spans = self.reference.chunks[0]
        presence = np.zeros((len(spans), len(self.method.features.rates)), bool)
        return self.counter.vectors(spans, presence), np.packbits(presence, axis=1)

    @cached_property
    def bundles(self) -> Vectors:
        return self.counter.vectors(self.reference.bundles)

    def fit(self, bundles: Flags) -> Scorer:
        return self.method.fit(self, bundles)


@dataclass(frozen=True, eq=False)
class Kinds:
    """Where a text lies by its commonest features, which show its genre before its author."""

    columns: Ints
    origin: Vectors
    scale: Vectors
    axes: Vectors
    """Shape (columns, directions): the leading principal components."""

    @classmethod
    def of(cls, training: Training) -> "Kinds":
        rates = training.method.features.rates
        columns = np.argsort(-rates, kind="stable")[: TUNING.common_features]
        common = training.chunks[0][:, columns].astype(float)
        origin, spread = common.mean(axis=0), common.std(axis=0)
        spread = np.maximum(spread, max(float(np.median(spread)) / 4, 1e-12))
        # Half way to z-scores, so that the most frequent features still lead.
        points = (common - origin) / np.sqrt(spread)
        axes = np.linalg.eigh(points.T @ points)[1][:, ::-1][:, : TUNING.kind_directions]
        axes = axes * np.sqrt(spread)[:, None]
        return cls(columns, *(it.astype(np.float32) for it in (origin, 1 / spread, axes)))

    def points(self, common: Vectors) -> tuple[Floats, Floats]:
        """From the vectors' ``columns``: in all their directions, and along the axes alone."""
        z = ((common - self.origin) * self.scale).astype(float)
        return z, z @ self.axes


class Marks(NamedTuple):
    """NaN stands for an author whom the fit left out."""

    scores: Floats
    """Shape (spans, methods, authors)."""
    as_passage: Floats
    """The same, drawn in to the spread that the span's passages have."""
    distances: Vectors
    """Shape (spans, authors + 1): the mean log of its passages' squared distances from each
    author, and from the middle of them all."""
    kind_distances: Vectors
    """The same, in the few directions that tell kinds of text apart."""
    passages: Ints
    tokens: Ints

    def select(self, rows: NDArray[Any]) -> "Marks":
        scores = self.scores[rows]
        as_passage = scores if self.as_passage is self.scores else self.as_passage[rows]
        return Marks(scores, as_passage, *(it[rows] for it in self[2:]))


@dataclass(frozen=True, eq=False)
class Fit:
    """Every method, fitted to the same bundles."""

    scorers: tuple[Scorer, ...]
    kinds: Kinds

    @property
    def authors(self) -> Ints:
        return self.scorers[0].authors

    def scores(self, vectors: Sequence[Vectors]) -> Floats:
        pairs = zip(self.scorers, vectors, strict=True)
        return np.stack([scorer.scores(own) for scorer, own in pairs], axis=1)

    def distances(self, vectors: Vectors) -> Iterator[Floats]:
        """The logs of their squares, in each of the two spaces of ``Kinds.points``."""
        own = self.kinds.points(vectors[:, self.kinds.columns])
        for points, (centres, lengths) in zip(own, self._centres, strict=True):
            squares = (points**2).sum(axis=1)[:, None] + lengths - 2 * points @ centres.T
            yield np.log(np.maximum(squares, 1e-12))

    @cached_property
    def _centres(self) -> list[tuple[Floats, Floats]]:
        """And their middle; with their squared lengths."""
        points = self.kinds.points(self.scorers[0].centres_in(self.kinds.columns))
        centres = (np.vstack([it, it.mean(axis=0)]) for it in points)
        return [(it, (it**2).sum(axis=1)) for it in centres]


def mark(
    counters: Sequence[Counter],
    spans: Stream,
    jobs: Sequence[tuple[Fit, Ints]],
    authors: int,
    passage: int,
    doing: Message | None = None,
) -> Marks:
    """Each job is a fit and the rows that it marks together. ``passage`` is in tokens.

    Scores spread out as a text grows, so a longer span is measured by its passages.
    """
    passages = np.maximum(np.rint(spans.lengths / passage), 1).astype(np.int64)
    is_cut = passages.max(initial=1) > 1
    scores = np.full((len(spans), len(counters), authors), np.nan)
    as_passage = scores.copy() if is_cut else scores
    distances = np.full((2, len(spans), authors + 1), np.nan, np.float32)

    def work(job: tuple[Fit, Ints]) -> None:
        fit, rows = job
        own, counts = spans.select(rows), passages[rows]
        vectors = [counter.vectors(own) for counter in counters]
        whole = drawn_in = fit.scores(vectors)
        if counts.max() > 1:
            vectors = [counter.vectors(equal_parts(own, counts)[0]) for counter in counters]
            spreads = _means(fit.scores(vectors), counts).std(axis=2, keepdims=True)
            drawn_in = whole * spreads / np.maximum(whole.std(axis=2, keepdims=True), 1e-12)
        cells = np.ix_(rows, np.arange(len(counters)), fit.authors)
        scores[cells], as_passage[cells] = whole, drawn_in
        cells = np.ix_(rows, np.append(fit.authors, authors))
        for space, found in zip(distances, fit.distances(vectors[0]), strict=True):
            space[cells] = _means(found, counts)

    is_light = len(jobs) == len(spans) and spans.lengths.sum() < _WORTH_A_THREAD * len(spans)
    done = (map if is_light else parallel_map)(work, jobs)
    list(track(done, doing, len(jobs)) if doing else done)
    return Marks(scores, as_passage, distances[0], distances[1], passages, spans.lengths)


def _means(values: Floats, counts: Ints) -> Floats:
    """Of each span's passages."""
    if len(values) == len(counts):
        return values
    return np.asarray((np.add.reduceat(values, bounds_of(counts)[:-1]).T / counts).T)
