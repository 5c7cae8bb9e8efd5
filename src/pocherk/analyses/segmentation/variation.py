"""How far one hand wanders within a book, and so what a switch of hands must cost."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from pocherk.analyses.segmentation.change_points import Hands, Partition, centred, wandering
from pocherk.analyses.segmentation.result import LEAST_P_VALUE
from pocherk.analyses.segmentation.turns import alternation
from pocherk.core.arrays import Floats, Ints
from pocherk.core.errors import PocherkError
from pocherk.core.stream import Stream
from pocherk.engine.methods.habits import Lines
from pocherk.engine.model import Model, Uses
from pocherk.engine.reference import Passages, Reference
from pocherk.engine.scoring import Marks
from pocherk.engine.trials import Trial
from pocherk.engine.tuning import SEGMENTING
from pocherk.features.windows import spaced_windows, windows

_FEWEST_BLOCKS, _FEWEST_TOKENS = 8, 15


@dataclass(frozen=True, eq=False)
class HandVariation:
    """What the known works show, each held out in turn."""

    block: int
    """In tokens."""
    hands: Hands
    run: float
    """The mean length, in blocks, of the one-hand runs that the cost was measured on."""
    tail_start: float
    tail_scale: float

    def switch_cost(self, blocks: int, significance: float) -> float:
        """What the evidence exceeds in only this share of one-hand books of this length."""
        chances = max(blocks / self.run, 1) * SEGMENTING.tail / significance
        return max(self.tail_start + self.tail_scale * float(np.log(chances)), 0)

    def p_value(self, blocks: int, evidence: float) -> float:
        """The significance at which this evidence would just pay the cost."""
        tail = SEGMENTING.tail * np.exp(-max(evidence - self.tail_start, -1e2) / self.tail_scale)
        return float(np.clip(max(blocks / self.run, 1) * tail, LEAST_P_VALUE, 1))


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


def block_uses(model: Model) -> Uses:
    """A change of layout is no change of hand."""
    return tuple(method.name != Lines.name for method in model.methods)


def block_scores(model: Model, marks: Marks) -> Floats:
    """Centred, for every author; 0 for one whom the fit left out."""
    weights = model.weights * block_uses(model)
    return np.nan_to_num(centred(weights @ marks.scores / weights.sum()))


def _measure(model: Model) -> HandVariation | None:
    trials, known = model.trials, model.trials.reference
    typical = np.median(known.bundles.lengths[known.author_of_bundle < model.cohort.candidates])
    block = int(
        min(np.clip(typical / SEGMENTING.blocks_in_a_work, *SEGMENTING.block_tokens), typical)
    )
    if block < _FEWEST_TOKENS:
        return None
    runs, bundle_of_run = _runs(known, block)
    spans, run_of_block = windows(runs, block, block)
    if len(spans) < _FEWEST_BLOCKS:
        return None
    passages = Passages(spans, bundle_of_run[run_of_block])
    held = trials.held_out(passages)
    hands = _fit_hands(model, held, trials.as_outsiders(passages))
    points = hands.points(block_scores(model, held.marks))
    starts = np.flatnonzero(np.isin(held.spans.starts, runs.starts))
    costs = [
        max(Partition.rough(run).cost_to_unite(hands), alternation(hands, run)[0])
        for run in np.split(points, starts[1:])
    ]
    usual = float(np.quantile(costs, 1 - SEGMENTING.tail, method="lower"))
    start = max(usual, SEGMENTING.least_tail_start)
    excess = np.mean([cost - start for cost in costs if cost > start] or [0])
    scale = float(np.clip(excess, *SEGMENTING.tail_scale))
    return HandVariation(block, hands, len(points) / len(starts), start, scale)


def _runs(known: Reference, block: int) -> tuple[Stream, Ints]:
    """Evenly spaced runs of whole blocks from the candidates' bundles, and the bundle of each."""
    lengths = known.bundles.lengths * (known.author_of_bundle < known.cohort.candidates)
    share = max(SEGMENTING.blocks_measured // int(np.count_nonzero(lengths)), 2)
    run = min(share, SEGMENTING.run) * block
    counts = np.clip(lengths // run, lengths >= block, max(round(share / SEGMENTING.run), 1))
    return spaced_windows(known.bundles, counts, run)


def _fit_hands(model: Model, held: Trial, outside: Trial) -> Hands:
    scores = block_scores(model, held.marks)
    steps = np.diff(scores, axis=0)[np.diff(held.authors) == 0]
    size = steps.shape[1]
    noise = steps.T @ steps / (2 * len(steps))
    # With few blocks for so many candidates, the covariances are drawn towards none.
    even = (np.eye(size) - 1 / size) * np.trace(noise) / (size - 1)
    noise += (even - noise) * size / (size + len(steps))
    scale = np.sqrt(np.maximum(np.diag(noise), 1e-18))

    clarity = model.trials.clarity[held.folds, held.authors]
    clarity *= np.where(model.cohort.books[held.authors] > 1, 1, SEGMENTING.new_to_same_work)
    means, _, firsts = _by_work(scores / scale, held.bundles)
    own = means[np.arange(len(means)), held.authors[firsts]] * clarity[firsts]
    mean = max(float(np.median(own)), 0)
    spreads = np.array([1.48 * np.median(np.abs(own - mean)), SEGMENTING.own_spread * mean])
    own_variance = float(np.average(spreads**2, weights=[len(own), SEGMENTING.own_spread_works]))
    outside_variance = (SEGMENTING.spread_between_two * mean) ** 2
    if len(outside.works):
        means, blocks, firsts = _by_work(
            block_scores(model, outside.marks) / scale, outside.bundles
        )
        is_scored = np.isfinite(outside.marks.scores[firsts, 0])
        beyond_noise = float((means**2 - wandering(blocks)[:, None] / 2)[is_scored].mean())
        outside_variance = max(beyond_noise, (SEGMENTING.least_outside_spread * mean) ** 2)
    return Hands(noise, model.cohort.candidates, mean, own_variance, outside_variance)


def _by_work(values: Floats, works: Ints) -> tuple[Floats, Floats, Ints]:
    """Each work's mean row, its number of rows, and its first row."""
    _, firsts, counts = np.unique(works, return_index=True, return_counts=True)
    return np.add.reduceat(values, firsts) / counts[:, None], counts.astype(float), firsts
