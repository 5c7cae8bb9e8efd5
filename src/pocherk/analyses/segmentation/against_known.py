"""Dividing a book among the candidates and unknown hands.

The known works show how much one hand varies. The book's blocks are then scored as ``attribute``
scores a text, and cut wherever the scores shift by more than one hand's would.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy as np

from pocherk.analyses.segmentation.book import Book, Locator, stretches
from pocherk.analyses.segmentation.change_points import (
    Hands,
    Partition,
    centred,
    running_sums,
    wandering,
)
from pocherk.analyses.segmentation.contrasts import Contrasts
from pocherk.analyses.segmentation.result import (
    LEAST_P_VALUE,
    POINTS_IN_A_CURVE,
    Boundary,
    Caveat,
    Curves,
    Obstacle,
    Segment,
    Segmentation,
    extent,
)
from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.corpus import Text
from pocherk.core.errors import PocherkError
from pocherk.core.stream import Stream
from pocherk.engine.calibration import FEWEST_AUTHORS, FEWEST_WORKS
from pocherk.engine.decision import INCOMPARABLE, Policy
from pocherk.engine.methods.habits import Lines
from pocherk.engine.model import Examination, Model
from pocherk.engine.questions import Copy
from pocherk.engine.reference import Passages, Reference
from pocherk.engine.scoring import Marks, mark
from pocherk.engine.trials import FEWEST_FOR_OUTSIDERS, Trial
from pocherk.features.windows import spaced_windows, windows

_SHORTEST_BLOCK, _LONGEST_BLOCK, _BLOCKS_IN_A_WORK = 60, 300, 12
_MOST_BLOCKS, _BLOCKS_IN_A_RUN, _FEWEST_BLOCKS = 6000, 100, 8
# As shares of the candidates' own mean. Few works cannot show how much works differ, so the usual
# spread counts for some more; and two candidates cannot show an outsider's at all.
_USUAL_OWN_SPREAD, _USUAL_WORKS = 0.45, 6
_LEAST_OUTSIDE_SPREAD, _SPREAD_BETWEEN_TWO = 0.1, 0.42
# A new work is about this much as like its author as the rest of a known work is.
_NEW_TO_SAME_WORK = 0.55
# The evidence for a false change has an exponential tail above this quantile.
_TAIL, _LEAST_TAIL_START, _LEAST_TAIL_SCALE, _MOST_TAIL_SCALE = 0.15, 1.0, 2.0, 4.0

# In blocks.
_WINDOW, _STEP = 9, 3
# One window in a hundred passes the limit by chance, so a run of them must pass it by far.
_REMOTE, _FAR_BEYOND = 2.5, 1.6
_SPANS_AT_ONCE = 128

_FLANK = 8
# A name needs less, since without one the part would read as someone else's.
_CONFIDENCE_TO_NAME, _CONFIDENCE_TO_REJECT = 0.5, 0.7

_LONGEST_TRIED = 100


@dataclass(frozen=True, eq=False)
class HandVariation:
    """What the known works, each held out in turn, show of how far one hand wanders in a book."""

    block: int
    """In tokens."""
    noise: Floats
    own_mean: float
    own_variance: float
    outside_variance: float
    run: float
    """The mean length, in blocks, of the one-hand runs that the cost was measured on."""
    tail_start: float
    tail_scale: float
    doubt: float | None
    """How often a whole held-out work gets a wrong label; None if none could be held out."""

    @cached_property
    def hands(self) -> Hands:
        return Hands(self.noise, self.own_mean, self.own_variance, self.outside_variance)

    def switch_cost(self, blocks: int, significance: float) -> float:
        """What the evidence exceeds in only this share of one-hand books of this length."""
        chances = max(blocks / self.run, 1) * _TAIL / significance
        return max(self.tail_start + self.tail_scale * float(np.log(chances)), 0)

    def p_value(self, blocks: int, evidence: float) -> float:
        """The significance at which this evidence would just pay the cost."""
        tail = np.exp(-max(evidence - self.tail_start, -1e2) / self.tail_scale)
        return float(np.clip(max(blocks / self.run, 1) * _TAIL * tail, LEAST_P_VALUE, 1))


MEASURED: WeakKeyDictionary[Model, HandVariation] = WeakKeyDictionary()


def variation_of(model: Model) -> HandVariation | None:
    """Measured once for a model. None if the known texts are too short to measure anything."""
    if model not in MEASURED and model.has_texts and (variation := _measure(model)):
        MEASURED[model] = variation
    return MEASURED.get(model)


def required_variation(model: Model) -> HandVariation:
    if variation := variation_of(model):
        return variation
    raise PocherkError(
        "The known texts are too short to show how one hand varies within a text. Give a few "
        "hundred words or more by each candidate, or leave out KNOWN to search the book alone."
    )


def _measure(model: Model) -> HandVariation | None:
    trials, count = model.trials, model.cohort.candidates
    known, books = trials.reference, model.cohort.books[:count]
    holds_out = books[books > 1].sum() >= FEWEST_WORKS and (books > 1).sum() >= FEWEST_AUTHORS
    typical = float(np.median(known.bundles.lengths[known.author_of_bundle < count]))
    block = int(min(np.clip(typical / _BLOCKS_IN_A_WORK, _SHORTEST_BLOCK, _LONGEST_BLOCK), typical))
    runs, bundle_of_run = _runs(known, max(block, 1))
    spans, run_of_block = windows(runs, max(block, 1), max(block, 1))
    if len(spans) < _FEWEST_BLOCKS or block < _SHORTEST_BLOCK / 4:
        return None
    passages = Passages(spans, bundle_of_run[run_of_block])
    held, outside = trials.held_out(passages), trials.as_outsiders(passages)
    clarity = trials.clarity[held.folds, held.authors]
    clarity *= np.where(books[held.authors] > 1, 1, _NEW_TO_SAME_WORK)
    hands = _fit_hands(model, held, outside, clarity)
    points = hands.points(_scores(model, held.marks))
    starts = np.flatnonzero(np.isin(held.spans.starts, runs.starts))
    costs = [Partition.rough(it).cost_to_unite(hands) for it in np.split(points, starts[1:])]
    start = max(float(np.quantile(costs, 1 - _TAIL, method="lower")), _LEAST_TAIL_START)
    excess = np.mean([cost - start for cost in costs if cost > start] or [0])

    means, blocks, firsts = _by_work(points, held.bundles)
    misses = (hands.labels(means, blocks) != held.authors[firsts]).sum()
    return HandVariation(
        *(block, hands.noise, hands.own_mean, hands.own_variance, hands.outside_variance),
        len(points) / len(starts),
        start,
        float(np.clip(excess, _LEAST_TAIL_SCALE, _MOST_TAIL_SCALE)),
        float((misses + 1) / (len(firsts) + 2)) if holds_out else None,
    )


def _uses(model: Model) -> tuple[bool, ...]:
    """A change of layout is no change of hand."""
    return tuple(method.name != Lines.name for method in model.methods)


def _scores(model: Model, marks: Marks) -> Floats:
    weights = model.weights * _uses(model)
    return weights @ marks.scores[:, :, : model.cohort.candidates] / weights.sum()


def _runs(known: Reference, block: int) -> tuple[Stream, Ints]:
    """Evenly spaced runs of whole blocks from the candidates' bundles, and the bundle of each."""
    lengths = known.bundles.lengths * (known.author_of_bundle < known.cohort.candidates)
    share = max(_MOST_BLOCKS // int(np.count_nonzero(lengths)), 2)
    run = min(share, _BLOCKS_IN_A_RUN) * block
    counts = np.clip(lengths // run, lengths >= block, max(round(share / _BLOCKS_IN_A_RUN), 1))
    return spaced_windows(known.bundles, counts, run)


def _fit_hands(model: Model, held: Trial, outside: Trial, clarity: Floats) -> Hands:
    scores = centred(_scores(model, held.marks))
    steps = np.diff(scores, axis=0)[np.diff(held.authors) == 0]
    size = steps.shape[1]
    noise = steps.T @ steps / (2 * len(steps))
    # With few blocks for so many candidates, the covariances are drawn towards none.
    even = (np.eye(size) - 1 / size) * np.trace(noise) / (size - 1)
    noise += (even - noise) * size / (size + len(steps))
    scale = np.sqrt(np.maximum(np.diag(noise), 1e-18))

    means, _, firsts = _by_work(scores / scale, held.bundles)
    own = means[np.arange(len(means)), held.authors[firsts]] * clarity[firsts]
    mean = max(float(np.median(own)), 0)
    spreads = np.array([1.48 * np.median(np.abs(own - mean)), _USUAL_OWN_SPREAD * mean])
    own_variance = float(np.average(spreads**2, weights=[len(own), _USUAL_WORKS]))
    outside_variance = (_SPREAD_BETWEEN_TWO * mean) ** 2
    if len(outside.works) and size >= FEWEST_FOR_OUTSIDERS:
        means, blocks, _ = _by_work(centred(_scores(model, outside.marks)) / scale, outside.bundles)
        beyond_noise = float(np.nanmean(means**2 - wandering(blocks)[:, None] / 2))
        outside_variance = max(beyond_noise, (_LEAST_OUTSIDE_SPREAD * mean) ** 2)
    return Hands(noise, mean, own_variance, outside_variance)


def _by_work(values: Floats, works: Ints) -> tuple[Floats, Floats, Ints]:
    """Each work's mean row, its number of rows, and its first row."""
    _, firsts, counts = np.unique(works, return_index=True, return_counts=True)
    return np.add.reduceat(values, firsts) / counts[:, None], counts.astype(float), firsts


@dataclass(frozen=True, eq=False)
class ScoredBook:
    """A book's blocks as the attribution model sees them."""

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
        points = self.variation.hands.points(_scores(self.examination.model, self._marks(spans)))
        return points * np.sqrt(self.variation.block / spans.lengths)[:, None]

    @cached_property
    def alien(self) -> Flags:
        """The blocks of another kind of text altogether, which may yet score high for someone."""
        count = len(self.points)
        if count <= _WINDOW:
            return np.zeros(count, bool)
        firsts = np.unique([*range(0, count - _WINDOW, _STEP), count - _WINDOW])
        windows = self.book.windows(self.bounds[firsts], self.bounds[firsts + _WINDOW])
        excess = np.interp(np.arange(count), firsts + _WINDOW // 2, self._remoteness(windows))
        runs = np.cumsum(excess <= 1)
        return (excess > 1) & np.isin(runs, runs[excess > _FAR_BEYOND])

    def is_remote(self, first: int, last: int) -> bool:
        """Whether these blocks as a whole are unlike any known text, as ``attribute`` would say."""
        span = self.book.spans(self.bounds[[first, last]])
        return not self.examination.counters[0].words(span)[0] or self._remoteness(span)[0] > 1

    def _remoteness(self, spans: Stream) -> Floats:
        """As a share of the limit."""
        model = self.examination.model
        calibration = model.calibration(_uses(model))
        return calibration.weigh(self._marks(spans, calibration.passage)).remoteness / _REMOTE

    def _marks(self, spans: Stream, passage: int = 1 << 40) -> Marks:
        examination, rows = self.examination, np.arange(len(spans))
        ids = examination.running.spelled.row(0)[self.book.kept]
        spans = replace(spans, ids=ids, vocabulary=examination.running.spelled.vocabulary)
        batches = np.array_split(rows, len(rows) // _SPANS_AT_ONCE + 1)
        jobs = [(examination.questions[0].fit, batch) for batch in batches]
        size = len(examination.model.cohort.books)
        return mark(examination.counters, spans, jobs, size, passage)


@dataclass(frozen=True, eq=False)
class Division:
    """The best labelling of a book's blocks, with how sure each label is."""

    scored: ScoredBook
    policy: Policy
    cost: float
    """Of a switch of hands, in log odds."""

    @cached_property
    def hands(self) -> Hands:
        return replace(self.scored.variation.hands, is_closed=self.policy.closed_set)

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
        book, variation, blocks = scored.book, scored.variation, list(pairwise(partition.cuts))
        is_alien = [self._alien[first:last].mean() > 0.5 for first, last in blocks]
        shifts, contrasts = np.diff(partition.means, axis=0), Contrasts(book)

        def leaning(change: int, sentences: Stream, sides: Ints) -> Floats:
            if any(is_alien[change : change + 2]):
                return contrasts.leaning(change, sentences, sides)
            return scored.points_of(sentences) @ shifts[change] * sentences.lengths

        places = Locator(book, variation.block, leaning, _FLANK).places(
            scored.bounds[partition.cuts]
        )
        evidence = self.hands.evidence(partition.means, partition.blocks)
        boundaries = (
            Boundary.at(book, place, variation.p_value(len(scored.points), value))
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
        hands, scored, variation = self.hands, self.scored, self.scored.variation
        authors, mean = scored.examination.model.authors, scored.points[first:last].mean(axis=0)
        blocks = (scored.bounds[last] - scored.bounds[first]) / variation.block
        likeness, chances = (
            hands.likeness(mean),
            hands.probabilities(mean[None], np.array([blocks]))[0],
        )
        # In an open set, only a stretch that is not remote has kept a candidate's label.
        may_be_remote = label == hands.unknown or hands.is_closed
        is_unlike_any = may_be_remote and (is_alien or scored.is_remote(first, last))
        if is_unlike_any and not hands.is_closed:
            chances = np.eye(len(chances))[label]
        chances = hands.doubted(chances, variation.doubt or 0)
        segment = replace(segment, nearest=authors[likeness.argmax()])
        if label == hands.unknown:
            can_tell = is_unlike_any or (self.tells_outsiders and variation.doubt is not None)
            if can_tell and chances[label] >= _CONFIDENCE_TO_REJECT:
                segment = replace(segment, verdict="none")
        elif chances[label] >= _CONFIDENCE_TO_NAME and (
            not is_unlike_any if hands.is_closed else likeness[label] >= self.least_likeness(blocks)
        ):
            segment = replace(segment, author=authors[label], verdict="attributed")
        confidence = float(chances[hands.unknown if segment.author is None else label])
        return replace(segment, confidence=None if variation.doubt is None else confidence)


def segment_against(
    text: Text, model: Model, policy: Policy, significance: float, settings: dict[str, Any]
) -> Segmentation:
    examination = model.examine(text.corpus.select([text.entry.name]))
    whole = examination.questions[0]
    book, authors = Book.of(text), tuple(model.authors)
    settings = settings | policy.settings | {"significance": significance}
    if whole.obstacle in INCOMPARABLE:
        return Segmentation.obstructed(book, cast(Obstacle, whole.obstacle), authors, settings)
    book, variation = book.in_language(model.intake.language), required_variation(model)
    scored = ScoredBook(book, examination, variation)
    division = Division(scored, policy, variation.switch_cost(len(scored.points), significance))
    return Segmentation(
        *(book, *division.parts(), authors, _curves(division)),
        settings | {"block": variation.block, "switch_cost": division.cost},
        shortest=_shortest(division),
        caveats=_caveats(division, whole.copy_of),
        copy_of=whole.copy_of,
    )


def _curves(division: Division) -> Curves:
    scored, hands, count = division.scored, division.hands, len(division.scored.points)
    half = round(count**0.5 / 4)
    middles = np.arange(0, count, -(-count // POINTS_IN_A_CURVE))
    firsts, lasts = np.maximum(middles - half, 0), np.minimum(middles + half + 1, count)
    sums = running_sums(scored.points)
    values = hands.likeness((sums[lasts] - sums[firsts]) / (lasts - firsts)[:, None])
    words = scored.book.words_at((scored.bounds[middles] + scored.bounds[middles + 1]) // 2)
    if hands.is_closed:
        return Curves(words, values, None)
    steps = np.linspace(0, 2, 201)
    is_named = (
        hands.labels(steps[:, None] * hands.typical(0), np.full(len(steps), float(count))) == 0
    )
    least = max(steps[is_named.argmax()] * hands.own_mean, division.least_likeness(count))
    return Curves(words, values, float(least))


def _shortest(division: Division) -> int | None:
    """In words, the shortest stretch by a typical other hand that would pay for a switch."""
    hands, count = division.hands, len(division.scored.points)
    other = hands.unknown if division.tells_outsiders and not hands.is_closed else 1
    means = np.array([hands.typical(0), hands.typical(other)])
    for blocks in range(1, min(count // 2, _LONGEST_TRIED) + 1):
        if hands.evidence(means, np.array([count - blocks, blocks], float))[0] > division.cost:
            return round(blocks * division.scored.book.words / count)
    return None


def _caveats(division: Division, copy: Copy | None) -> tuple[Caveat, ...]:
    is_open, are_two = not division.hands.is_closed, division.hands.unknown < FEWEST_FOR_OUTSIDERS
    applies: dict[Caveat, bool] = {
        "closed-set": not is_open,
        "two-candidates": is_open and are_two,
        "like-outsiders": is_open and not are_two and not division.tells_outsiders,
        "few-works": division.scored.variation.doubt is None,
        "among-known": copy is not None and copy.held_out,
        "only-work": copy is not None and not copy.held_out,
    }
    return tuple(caveat for caveat, holds in applies.items() if holds)
