"""Dividing a book among the candidates and unknown hands.

The book's blocks are scored as ``attribute`` scores a text, and parted among as many hands as the
scores' shifts call for. Who each hand is, the engine says, as it would of any questioned text.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, cast

import numpy as np

from pocherk.analyses.segmentation.book import Book, Locator, Place, stretches
from pocherk.analyses.segmentation.change_points import Hands, running_sums
from pocherk.analyses.segmentation.contrasts import Contrasts
from pocherk.analyses.segmentation.result import (
    POINTS_IN_A_CURVE,
    Boundary,
    Caveat,
    Curves,
    Mark,
    Obstacle,
    Segment,
    Segmentation,
    extent,
)
from pocherk.analyses.segmentation.turns import Turns
from pocherk.analyses.segmentation.variation import (
    HandVariation,
    block_scores,
    block_uses,
    required_variation,
)
from pocherk.core.arrays import Flags, Floats, Ids, Ints, span_positions
from pocherk.core.corpus import Text
from pocherk.core.stream import Stream
from pocherk.engine.decision import (
    FEWEST_WORDS,
    INCOMPARABLE,
    Policy,
    Reason,
    among_candidates,
    outcome_of,
)
from pocherk.engine.model import Examination, Model
from pocherk.engine.questions import Copy
from pocherk.engine.scoring import Marks, mark
from pocherk.engine.trials import FEWEST_FOR_OUTSIDERS
from pocherk.engine.tuning import SEGMENTING

_SPANS_AT_ONCE = 128
_LONGEST_TRIED = 100
_NEAREST_SHARE = 0.1


class Judgement(NamedTuple):
    reason: Reason
    first: int
    """The candidate who ranks first."""
    confidence: float | None


@dataclass(frozen=True, eq=False)
class ScoredBook:
    """A book as the attribution model sees it."""

    book: Book
    examination: Examination
    variation: HandVariation

    @cached_property
    def bounds(self) -> Ints:
        return self.book.blocks(self.variation.block)

    @cached_property
    def points(self) -> Floats:
        return self.points_of(self.book.spans(self.bounds))

    def points_of(self, spans: Stream) -> Floats:
        """A score grows as the root of a short span's length, so it is scaled to a full block."""
        scores = block_scores(self.examination.model, self._marks(spans))
        return (
            self.variation.hands.points(scores)
            * np.sqrt(self.variation.block / spans.lengths)[:, None]
        )

    @cached_property
    def alien(self) -> Flags:
        """The blocks of another kind of text altogether, which may yet score high for someone."""
        count, window, model = len(self.points), SEGMENTING.remote_window, self.examination.model
        if count <= window:
            return np.zeros(count, bool)
        firsts = np.unique([*range(0, count - window, window // 3), count - window])
        spans = self.book.windows(self.bounds[firsts], self.bounds[firsts + window])
        calibration = model.calibration(block_uses(model))
        remoteness = calibration.weigh(self._marks(spans, calibration.passage)).remoteness
        remoteness = np.interp(np.arange(count), firsts + window // 2, remoteness)
        # If the whole book is of another kind, its scores are still all there is to go by.
        remoteness -= max(np.quantile(remoteness, _NEAREST_SHARE), 0)
        is_remote, is_far = (remoteness > limit for limit in SEGMENTING.remote)
        runs = np.cumsum(~is_remote)
        return is_remote & np.isin(runs, runs[is_far])

    def judged(self, tokens: Ints, groups: Ints, policy: Policy) -> list[Judgement]:
        """What ``attribute`` says of each group of these stretches, joined into one text."""
        book, order = self.examination, np.argsort(groups, kind="stable")
        starts, lengths = tokens[:, 0], tokens[:, 1] - tokens[:, 0]
        spans = Stream.end_to_end(
            self._ids[span_positions(starts[order], lengths[order])],
            np.bincount(groups, lengths).astype(np.int64),
            book.running.spelled.vocabulary,
        )
        whole = book.questions[0]
        questions = [
            replace(whole, obstacle="too-short") if words < FEWEST_WORDS else whole
            for words in book.counters[0].words(spans)
        ]
        parts = replace(book, spans=spans, questions=questions, uses=book.uses[[0] * len(spans)])
        weighed, prior = parts.weighed, SEGMENTING.unknown_prior * (not policy.closed_set)
        strangers = prior / (prior + (1 - prior) * np.exp(among_candidates(weighed.log_ratios)))
        firsts = (1 - strangers) * weighed.probabilities.max(axis=1)
        chances = {"attributed": firsts.tolist(), "none": strangers.tolist()}
        return [
            Judgement(reason, int(parts.order(row)[0]), None if own is None else own[row])
            for row, reason in enumerate(parts.reasons(policy))
            for own in [chances.get(outcome_of(reason))]
        ]

    @cached_property
    def _ids(self) -> Ids:
        return self.examination.running.spelled.row(0)[self.book.kept]

    def _marks(self, spans: Stream, passage: int = 1 << 40) -> Marks:
        examination, rows = self.examination, np.arange(len(spans))
        spans = replace(spans, ids=self._ids, vocabulary=examination.running.spelled.vocabulary)
        batches = np.array_split(rows, len(rows) // _SPANS_AT_ONCE + 1)
        jobs = [(examination.questions[0].fit, batch) for batch in batches]
        size = len(examination.model.cohort.books)
        return mark(examination.counters, spans, jobs, size, passage)


@dataclass(frozen=True, eq=False)
class Division:
    """A book's hands, where they change, and who they are."""

    scored: ScoredBook
    policy: Policy
    cost: float
    """Of a switch of hands, in log odds."""
    marks: Ints
    """In tokens."""

    @cached_property
    def hands(self) -> Hands:
        return replace(self.scored.variation.hands, is_closed=self.policy.closed_set)

    def parts(self) -> tuple[tuple[Segment, ...], tuple[Boundary, ...], Floats]:
        """With the evidence for each boundary."""
        scored, book, turns = self.scored, self.scored.book, self._turns()
        while True:
            places = self._places(turns)
            tokens = np.array(stretches(book, places))
            pooled = scored.judged(tokens, turns.order, self.policy)
            names = [it.first if outcome_of(it.reason) == "attributed" else None for it in pooled]
            fewer = turns.united(
                np.array([self.hands.unknown if it is None else it for it in names])
            )
            if len(fewer.blocks) == len(turns.blocks):
                break
            turns = fewer.merged(self.cost)
        singly = [pooled[hand] for hand in turns.order]
        if len(singly) > len(pooled):
            singly = scored.judged(tokens, np.arange(len(tokens)), self.policy)
        numbers = {hand: at for at, hand in enumerate(dict.fromkeys(turns.order.tolist()), 1)}
        segments = (
            self._named(Segment(*extent(book, *span), numbers[hand]), pooled[hand], own)
            for span, hand, own in zip(tokens.tolist(), turns.order, singly, strict=True)
        )
        evidence = turns.evidence(turns.order[:-1], turns.order[1:])
        boundaries = (
            Boundary.at(book, place, scored.variation.p_value(len(scored.points), value))
            for place, value in zip(places, evidence, strict=True)
        )
        return tuple(segments), tuple(boundaries), evidence

    @cached_property
    def _alien(self) -> Flags:
        """An alien block's scores mean nothing, so it is put where strangers are."""
        is_closed = self.policy.closed_set
        return np.zeros(len(self.scored.points), bool) if is_closed else self.scored.alien

    def _turns(self) -> Turns:
        points, bounds = self.scored.points * ~self._alien[:, None], self.scored.bounds
        nearest = np.searchsorted((bounds[:-1] + bounds[1:]) / 2, self.marks)
        return Turns.found(self.hands, points, self.cost, np.isin(range(len(points)), nearest))

    def _places(self, turns: Turns) -> list[Place]:
        scored = self.scored
        is_alien = [self._alien[first:last].mean() > 0.5 for first, last in pairwise(turns.cuts)]
        shifts, contrasts = np.diff(turns.means[turns.order], axis=0), Contrasts(scored.book)

        def leaning(change: int, sentences: Stream, sides: Ints) -> Floats:
            if any(is_alien[change : change + 2]):
                return contrasts.leaning(change, sentences, sides)
            return scored.points_of(sentences) @ shifts[change] * sentences.lengths

        locator = Locator(
            scored.book, scored.variation.block, leaning, SEGMENTING.flank, marks=self.marks
        )
        return locator.places(scored.bounds[turns.cuts])

    def _named(self, segment: Segment, hand: Judgement, own: Judgement) -> Segment:
        """A stretch has the verdict on all that its hand wrote, unless by itself it disagrees."""
        outcome, alone = outcome_of(hand.reason), outcome_of(own.reason)
        is_other = own.first != hand.first and "attributed" in (outcome, alone)
        if own.reason in ("untypical", "too-short"):
            hand = own
        elif outcome != "undecided" and (is_other or alone not in (outcome, "undecided")):
            hand = Judgement("close-call" if is_other else "weak-match", own.first, None)
        verdict, authors = outcome_of(hand.reason), self.scored.examination.model.authors
        return replace(
            segment,
            author=authors[hand.first] if verdict == "attributed" else None,
            verdict=verdict,
            confidence=hand.confidence,
            nearest=authors[hand.first],
            reason=hand.reason,
        )


def segment_against(
    text: Text,
    model: Model,
    policy: Policy,
    significance: float,
    marks: Sequence[Mark],
    settings: dict[str, Any],
) -> Segmentation:
    examination = model.examine(text.corpus.select([text.entry.name]))
    whole = examination.questions[0]
    book, authors = Book.of(text), tuple(model.authors)
    settings = settings | policy.settings | {"significance": significance}
    if whole.obstacle in INCOMPARABLE:
        return Segmentation.obstructed(book, cast(Obstacle, whole.obstacle), authors, settings)
    book, variation = book.in_language(model.intake.language), required_variation(model)
    scored = ScoredBook(book, examination, variation)
    starts = np.searchsorted(text.places[book.kept], [it.position for it in marks])
    cost = variation.switch_cost(len(scored.points), significance)
    division = Division(scored, policy, cost, starts[(starts > 0) & (starts < len(book))])
    segments, boundaries, evidence = division.parts()
    return Segmentation(
        *(book, segments, boundaries, authors),
        Curves(*_likeness(scored), threshold=cost, evidence=tuple(evidence.tolist())),
        settings | {"block": variation.block, "switch_cost": cost},
        shortest=_shortest(division),
        caveats=_caveats(policy, segments, whole.copy_of),
        copy_of=whole.copy_of,
    )


def _likeness(scored: ScoredBook) -> tuple[Ints, Floats]:
    """A moving average, and the word in the middle of each window."""
    hands, count = scored.variation.hands, len(scored.points)
    half = round(count**0.5 / 4)
    middles = np.arange(0, count, -(-count // POINTS_IN_A_CURVE))
    firsts, lasts = np.maximum(middles - half, 0), np.minimum(middles + half + 1, count)
    sums = running_sums(scored.points)
    values = hands.likeness((sums[lasts] - sums[firsts]) / (lasts - firsts)[:, None])
    words = scored.book.words_at((scored.bounds[middles] + scored.bounds[middles + 1]) // 2)
    return words, values


def _shortest(division: Division) -> int | None:
    """In words, the shortest stretch by a typical other hand that would pay for a switch."""
    hands, count = division.hands, len(division.scored.points)
    other = 1 if hands.is_closed or len(hands.noise) < FEWEST_FOR_OUTSIDERS else hands.unknown
    means = np.array([hands.typical(0), hands.typical(other)])
    for blocks in range(1, min(count // 2, _LONGEST_TRIED) + 1):
        if hands.evidence(means, np.array([count - blocks, blocks], float))[0] > division.cost:
            return round(blocks * division.scored.book.words / count)
    return None


def _caveats(policy: Policy, segments: Sequence[Segment], copy: Copy | None) -> tuple[Caveat, ...]:
    applies: dict[Caveat, bool] = {
        "closed-set": policy.closed_set,
        "unnamed": any(it.reason in ("weak-match", "unrivalled") for it in segments),
        "among-known": copy is not None and copy.held_out,
        "only-work": copy is not None and not copy.held_out,
    }
    return tuple(caveat for caveat, holds in applies.items() if holds)
