"""What the known works, each held out in turn, show of how far one hand wanders in a book."""

from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from pocherk.analyses.segmentation.findings import LEAST_P_VALUE
from pocherk.analyses.segmentation.hands import Hands, centred, wandering
from pocherk.analyses.segmentation.partition import Partition
from pocherk.core.arrays import Floats, Ints
from pocherk.core.errors import PocherkError
from pocherk.core.stream import Stream
from pocherk.engine.calibration import FEWEST_AUTHORS, FEWEST_WORKS
from pocherk.engine.reference import Reference
from pocherk.engine.trials import Model, Trial
from pocherk.features.windows import equal_parts, spaced_windows, windows

_SHORTEST_BLOCK, _LONGEST_BLOCK, _BLOCKS_IN_A_WORK = 60, 300, 12
_MOST_BLOCKS, _BLOCKS_IN_A_RUN, _FEWEST_BLOCKS = 6000, 100, 8
_PARTS_OF_AN_ONLY_WORK = 3
# As shares of the candidates' own mean. Few works cannot show how much works differ, so the usual
# spread counts for some more; and two candidates cannot show an outsider's at all.
_USUAL_OWN_SPREAD, _USUAL_WORKS = 0.45, 6
_LEAST_OUTSIDE_SPREAD, _SPREAD_BETWEEN_TWO = 0.1, 0.42
# A new work is about this much as like its author as the rest of a known work is.
_NEW_TO_SAME_WORK = 0.55
# The evidence for a false change has an exponential tail above this quantile.
_TAIL, _LEAST_TAIL_START, _LEAST_TAIL_SCALE, _MOST_TAIL_SCALE = 0.15, 1.0, 2.0, 4.0


@dataclass(frozen=True, eq=False)
class Yardstick:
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


MEASURED: WeakKeyDictionary[Model, Yardstick] = WeakKeyDictionary()


def yardstick_of(model: Model) -> Yardstick | None:
    """Measured once for a model. None if the known texts are too short to measure anything."""
    if model not in MEASURED and (yardstick := _measure(model)):
        MEASURED[model] = yardstick
    return MEASURED.get(model)


def required_yardstick(model: Model) -> Yardstick:
    if yardstick := yardstick_of(model):
        return yardstick
    raise PocherkError(
        "The known texts are too short to show how one hand varies within a text. Give a few "
        "hundred words or more by each candidate, or leave out KNOWN to search the book alone."
    )


def _measure(model: Model) -> Yardstick | None:
    works = np.bincount(model.known.author_of_work)
    holds_out = works[works > 1].sum() >= FEWEST_WORKS and (works > 1).sum() >= FEWEST_AUTHORS
    tried = model if holds_out else _with_works_in_parts(model)
    typical = float(np.median(tried.known.works.lengths))
    block = int(min(np.clip(typical / _BLOCKS_IN_A_WORK, _SHORTEST_BLOCK, _LONGEST_BLOCK), typical))
    runs, work_of_run = _runs(tried.known, max(block, 1))
    spans, run_of_block = windows(runs, max(block, 1), max(block, 1))
    if len(spans) < _FEWEST_BLOCKS or block < _SHORTEST_BLOCK / 4:
        return None
    held, outside = tried.trials(spans, work_of_run[run_of_block])
    if len(held.works) < _FEWEST_BLOCKS:
        return None
    hands = _fit_hands(held, outside, tried.clarity * (1 if holds_out else _NEW_TO_SAME_WORK))
    points = hands.points(held.scores)
    starts = np.flatnonzero(np.isin(held.spans.starts, runs.starts))
    costs = [Partition.rough(it).cost_to_unite(hands) for it in np.split(points, starts[1:])]
    start = max(float(np.quantile(costs, 1 - _TAIL, method="lower")), _LEAST_TAIL_START)
    excess = np.mean([cost - start for cost in costs if cost > start] or [0])

    means, blocks, firsts = _by_work(points, held.works)
    misses = (hands.labels(means, blocks) != held.authors[firsts]).sum()
    return Yardstick(
        *(block, hands.noise, hands.own_mean, hands.own_variance, hands.outside_variance),
        len(points) / len(starts),
        start,
        float(np.clip(excess, _LEAST_TAIL_SCALE, _MOST_TAIL_SCALE)),
        float((misses + 1) / (len(firsts) + 2)) if holds_out else None,
    )


def _runs(known: Reference, block: int) -> tuple[Stream, Ints]:
    """Evenly spaced runs of whole blocks from every work, and the work of each."""
    lengths = known.works.lengths
    share = max(_MOST_BLOCKS // len(lengths), 2)
    run = min(share, _BLOCKS_IN_A_RUN) * block
    counts = np.clip(lengths // run, lengths >= block, max(round(share / _BLOCKS_IN_A_RUN), 1))
    return spaced_windows(known.works, counts, run)


def _fit_hands(held: Trial, outside: Trial, clarity: Floats) -> Hands:
    steps = np.diff(centred(held.scores), axis=0)[np.diff(held.authors) == 0]
    size = steps.shape[1]
    noise = steps.T @ steps / (2 * len(steps))
    # With few blocks for so many candidates, the covariances are drawn towards none.
    even = (np.eye(size) - 1 / size) * np.trace(noise) / (size - 1)
    noise += (even - noise) * size / (size + len(steps))
    scale = np.sqrt(np.maximum(np.diag(noise), 1e-18))

    means, _, firsts = _by_work(centred(held.scores) / scale, held.works)
    own = means[np.arange(len(means)), held.authors[firsts]] * clarity[held.works[firsts]]
    mean = max(float(np.median(own)), 0)
    spreads = np.array([1.48 * np.median(np.abs(own - mean)), _USUAL_OWN_SPREAD * mean])
    own_variance = float(np.average(spreads**2, weights=[len(own), _USUAL_WORKS]))
    outside_variance = (_SPREAD_BETWEEN_TWO * mean) ** 2
    if len(outside.works):
        means, blocks, _ = _by_work(centred(outside.scores) / scale, outside.works)
        beyond_noise = float(np.nanmean(means**2 - wandering(blocks)[:, None] / 2))
        outside_variance = max(beyond_noise, (_LEAST_OUTSIDE_SPREAD * mean) ** 2)
    return Hands(noise, mean, own_variance, outside_variance)


def _by_work(values: Floats, works: Ints) -> tuple[Floats, Floats, Ints]:
    """Each work's mean row, its number of rows, and its first row."""
    _, firsts, counts = np.unique(works, return_index=True, return_counts=True)
    return np.add.reduceat(values, firsts) / counts[:, None], counts.astype(float), firsts


def _with_works_in_parts(model: Model) -> Model:
    """Where whole works cannot be held out, their parts still show how a hand wanders."""
    known = model.known
    parts, works = equal_parts(known.works, np.full(len(known.works), _PARTS_OF_AN_ONLY_WORK))
    texts = np.unique(known.work_of_text, return_index=True)[1][works]
    corpus = replace(
        known.corpus,
        entries=tuple(known.corpus.entries[text] for text in texts),
        units=parts,
        running_text=replace(known.corpus.running, spelled=parts, originals=None),
    )
    in_parts = Reference(corpus, np.arange(len(parts)), np.zeros(len(parts), bool))
    return Model.fit(in_parts, replace(model.method, known=in_parts))  # type: ignore[type-var]
