"""A book's blocks as the attribution model sees them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pocherk.analyses.attribution import Examiner
from pocherk.analyses.segmentation.book import Book
from pocherk.analyses.segmentation.yardstick import Yardstick
from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.stream import Stream
from pocherk.engine.methods import Scorer
from pocherk.features.style.counting import StyleCounter

# In blocks.
_WINDOW, _STEP = 9, 3
# One window in a hundred passes the limit by chance, so a run of them must pass it by far.
_FAR_BEYOND = 1.3


@dataclass(frozen=True, eq=False)
class ScoredBook:
    book: Book
    examiner: Examiner
    scorer: Scorer
    yardstick: Yardstick

    @cached_property
    def bounds(self) -> Ints:
        return self.book.blocks(self.yardstick.block)

    @cached_property
    def points(self) -> Floats:
        return self.points_of(self.book.spans(self.bounds))

    def points_of(self, spans: Stream) -> Floats:
        """A score grows as the root of a short span's length, so it is scaled to a full block."""
        points = self.yardstick.hands.points(
            self.examiner.model.score(self._counter, spans, self.scorer)
        )
        return points * np.sqrt(self.yardstick.block / spans.lengths)[:, None]

    @cached_property
    def alien(self) -> Flags:
        """The blocks of another kind of text altogether, which may yet score high for someone."""
        count = len(self.points)
        if count <= _WINDOW:
            return np.zeros(count, bool)
        firsts = np.unique([*range(0, count - _WINDOW, _STEP), count - _WINDOW])
        windows = self.book.windows(self.bounds[firsts], self.bounds[firsts + _WINDOW])
        remoteness = self.examiner.model.assess(self._counter, windows, self.scorer).remoteness
        words = _WINDOW * self.yardstick.block / self.examiner.model.known.tokens_per_word
        limit = self.examiner.calibration.at(words).remotest
        if limit is None or words > 2 * self.examiner.calibration.longest:
            return np.zeros(count, bool)
        excess = np.interp(np.arange(count), firsts + _WINDOW // 2, remoteness / limit)
        runs = np.cumsum(excess <= 1)
        return (excess > 1) & np.isin(runs, runs[excess > _FAR_BEYOND])

    def is_remote(self, first: int, last: int) -> bool:
        """Whether these blocks as a whole are unlike any known text, as ``attribute`` would say."""
        span = self.book.spans(self.bounds[[first, last]])
        if not (words := int(self._counter.words(span)[0])):
            return True
        _, length, remoteness = self.examiner.on_measured_scale(
            np.zeros(1), self._counter, span, words, self.scorer
        )
        limit = self.examiner.calibration.at(length).remotest
        return limit is not None and remoteness > limit

    @cached_property
    def _counter(self) -> StyleCounter:
        return self.examiner.model.method.counter(self.book.running)
