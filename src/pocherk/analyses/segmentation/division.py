"""The best labelling of a book's blocks, with how sure each label is."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from pocherk.analyses.segmentation.contrasts import Contrasts
from pocherk.analyses.segmentation.findings import Boundary, Segment, extent
from pocherk.analyses.segmentation.hands import Hands
from pocherk.analyses.segmentation.locating import Locator, stretches
from pocherk.analyses.segmentation.partition import Partition
from pocherk.analyses.segmentation.scoring import ScoredBook
from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.stream import Stream
from pocherk.engine.decision import Policy
from pocherk.engine.trials import FEWEST_FOR_OUTSIDERS

_FLANK = 8
# A name needs less, since without one the part would read as someone else's.
_CONFIDENCE_TO_NAME, _CONFIDENCE_TO_REJECT = 0.5, 0.7


@dataclass(frozen=True, eq=False)
class Division:
    scored: ScoredBook
    policy: Policy
    cost: float
    """Of a switch of hands, in log odds."""

    @cached_property
    def hands(self) -> Hands:
        return replace(self.scored.yardstick.hands, is_closed=self.policy.closed_set)

    @cached_property
    def tells_outsiders(self) -> bool:
        """Whether a candidate's usual work is clear of what outsiders were seen to score."""
        reach = self.hands.outsiders_reach(np.inf, Policy().false_accept)
        return self.hands.unknown >= FEWEST_FOR_OUTSIDERS and reach < self.hands.own_mean

    def least_likeness(self, blocks: float) -> float:
        """For a name. Where no one is clear of outsiders, there is none unless asked for."""
        is_bound = self.tells_outsiders or self.policy.false_accept < Policy().false_accept
        return self.hands.outsiders_reach(blocks, self.policy.false_accept) if is_bound else 0

    def parts(self) -> tuple[tuple[Segment, ...], tuple[Boundary, ...]]:
        scored, (partition, labels) = self.scored, self._labelled()
        book, yardstick, blocks = scored.book, scored.yardstick, list(pairwise(partition.cuts))
        is_alien = [self._alien[first:last].mean() > 0.5 for first, last in blocks]
        shifts, contrasts = np.diff(partition.means, axis=0), Contrasts(book)

        def leaning(change: int, sentences: Stream, sides: Ints) -> Floats:
            if any(is_alien[change : change + 2]):
                return contrasts.leaning(change, sentences, sides)
            return scored.points_of(sentences) @ shifts[change] * sentences.lengths

        places = Locator(book, yardstick.block, leaning, _FLANK).places(
            scored.bounds[partition.cuts]
        )
        evidence = self.hands.evidence(partition.means, partition.blocks)
        boundaries = (
            Boundary.at(book, place, yardstick.p_value(len(scored.points), value))
            for place, value in zip(places, evidence, strict=True)
        )
        numbers: dict[int, int] = {}
        segments = []
        for at, tokens in enumerate(stretches(book, places)):
            key = labels[at] if labels[at] < self.hands.unknown else -1 - at
            segment = Segment(*extent(book, *tokens), numbers.setdefault(key, len(numbers) + 1))
            segments.append(self._judged(segment, labels[at], *blocks[at], is_alien[at]))
        return tuple(segments), tuple(boundaries)

    @cached_property
    def _alien(self) -> Flags:
        """An alien block's scores mean nothing, so it is put where strangers are."""
        is_closed = self.policy.closed_set
        return np.zeros(len(self.scored.points), bool) if is_closed else self.scored.alien

    def _labelled(self) -> tuple[Partition, Ints]:
        hands, points = self.hands, self.scored.points * ~self._alien[:, None]
        partition = Partition.rough(points).joined(hands.evidence, self.cost)
        while True:
            labels = hands.labels(partition.means, partition.blocks)
            for at in np.flatnonzero((labels != hands.unknown) & (not hands.is_closed)):
                if self.scored.is_remote(*partition.cuts[at : at + 2]):
                    labels[at] = hands.unknown
            same = np.flatnonzero((np.diff(labels) == 0) & (labels[1:] != hands.unknown))
            fewer = partition.without(same).adjusted().joined(hands.evidence, self.cost)
            if len(fewer.cuts) == len(partition.cuts):
                return fewer, labels
            partition = fewer

    def _judged(
        self, segment: Segment, label: int, first: int, last: int, is_alien: bool
    ) -> Segment:
        hands, scored, yardstick = self.hands, self.scored, self.scored.yardstick
        authors, mean = scored.examiner.model.known.authors, scored.points[first:last].mean(axis=0)
        blocks = (scored.bounds[last] - scored.bounds[first]) / yardstick.block
        likeness, chances = (
            hands.likeness(mean),
            hands.probabilities(mean[None], np.array([blocks]))[0],
        )
        # In an open set, only a stretch that is not remote has kept a candidate's label.
        may_be_remote = label == hands.unknown or hands.is_closed
        is_unlike_any = may_be_remote and (is_alien or scored.is_remote(first, last))
        if is_unlike_any and not hands.is_closed:
            chances = np.eye(len(chances))[label]
        chances = hands.doubted(chances, yardstick.doubt or 0)
        segment = replace(segment, nearest=authors[likeness.argmax()])
        if label == hands.unknown:
            can_tell = is_unlike_any or (self.tells_outsiders and yardstick.doubt is not None)
            if can_tell and chances[label] >= _CONFIDENCE_TO_REJECT:
                segment = replace(segment, verdict="none")
        elif chances[label] >= _CONFIDENCE_TO_NAME and (
            not is_unlike_any if hands.is_closed else likeness[label] >= self.least_likeness(blocks)
        ):
            segment = replace(segment, author=authors[label], verdict="attributed")
        confidence = float(chances[hands.unknown if segment.author is None else label])
        return replace(segment, confidence=None if yardstick.doubt is None else confidence)
