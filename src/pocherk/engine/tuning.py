"""Every constant of the engine that was tuned rather than derived.

``python benchmarks/prior.py --write`` refits ``PRIOR`` and rewrites it here. A model file keeps
its own copy, so a saved model answers as it did whatever a later release fits.
"""

from typing import NamedTuple


class Tuning(NamedTuple):
    """Chosen by hand. Lengths are in tokens."""

    words: int = 10_000
    chunks: int = 1200
    """Fitting takes time as the square of this."""
    shortest_chunk: int = 1200
    shortest_bundle: int = 100
    sampled_tokens: int = 2000
    half_weight: int = 5000
    """At this length, chance moves a work's rates about as much as its subject does."""
    small_centre: float = 0.25
    """An author with less than this share of the usual text pulls less on the origin."""
    offset: float = 0.75
    """How much of a centre's estimated error is made up for."""
    folds: int = 6
    part_of_only_work: int = 1000
    passages: int = 1200
    passages_of_a_work: int = 30
    shortest_passage: int = 60
    longest_passage: int = 2400
    growth: float = 0.35
    """A score grows as this power of a passage's length."""
    most_clarity: float = 3.0
    common_features: int = 200
    kind_directions: int = 8
    usual_spread: float = 0.03
    """Of a cosine between passages; other methods' scores are scaled to it."""
    typing_weight: float = 0.4
    lines_weight: float = 0.2
    habits_units: int = 30
    """With this many held-out works, the case's own best weight counts as much as that one."""
    remote: float = 3.0
    """In standard deviations: farther than this from every author, nothing was measured."""
    strangers_enough: int = 6
    """With this many other authors, their measured scores count as much as the worst case."""
    unrivalled: tuple[float, float] = (3, 3000)
    """Where kin lower a ratio so many times, the other authors say little of a stranger: with
    none of them, and with very many."""
    borrowed_works: int = 100
    """What the prior counts for in the bounds of a ratio."""
    largest_ratio: int = 10_000


class Segmenting(NamedTuple):
    """For changes of hand with known texts. Lengths are in blocks, and costs in log odds."""

    block_tokens: tuple[int, int] = (60, 300)
    blocks_in_a_work: int = 12
    blocks_measured: int = 6000
    run: int = 100
    """The one-hand stretches that the cost of a switch is measured on."""
    persistence: float = 0.8
    """Neighbouring blocks share a scene, so the variance of a mean falls as this power."""
    own_wandering: float = 1.8
    """A work wanders this many times more, in variance, along its own author's axis."""
    own_spread: float = 0.45
    """Between an author's works. This and the next two are shares of the candidates' own mean."""
    least_outside_spread: float = 0.1
    spread_between_two: float = 0.42
    """Two authors cannot show an outsider's spread at all."""
    own_spread_works: int = 6
    new_to_same_work: float = 0.55
    """A new work is about this much as like its author as the rest of a known work is."""
    unknown_prior: float = 0.25
    episode: int = 12
    episode_cost: float = 5
    """An odd stretch shorter than an episode is more often a letter or a tale than a new hand."""
    noise_per_dimension: float = 2
    noise_margin: float = 10
    """A squared shift under so many for each dimension, and so many more, is plain noise."""
    reach: int = 40
    """A cut is placed by the blocks this near it: farther ones have drifted."""
    flank: int = 8
    tail: float = 0.15
    """The evidence for a false change has an exponential tail in this share of one-hand runs."""
    least_tail_start: float = 1
    tail_scale: tuple[float, float] = (3, 4)
    turn_cost: float = 1
    """Taken from the evidence for two hands as they take further turns."""
    block_weight: float = 0.7
    """What one block's evidence counts for beside its neighbours'."""
    switch_margin: float = 1
    smoothing: int = 5
    changes_at_marks: float = 2 / 3
    remote_window: int = 9
    remote: tuple[float, float] = (2.5, 4)
    """In standard deviations. One window in a hundred passes the first by chance, so a run of
    such windows is another kind of text only if one of them passes the second."""


SEGMENTING = Segmenting()


class Prior(NamedTuple):
    """Fitted on many corpora. A score is a cosine, at 2,000 tokens where length matters."""

    temperature: float
    """The usual factor of the scores in the softmax, at 1,000 tokens."""
    temperature_decline: float
    temperature_authors: float
    temperature_units: float
    """With this many held-out works, the case's own factor counts as much as the usual one."""
    temperature_one_book: float
    temperature_brevity: float
    temperature_passages: float
    temperature_remote: float
    own_score: float
    """What a new work scores for its own author."""
    own_shrinkage: float
    """The most by which a candidate's own mean of one work is drawn down to the others'."""
    one_book_gain: float
    """A book's own parts score higher than a new work, by half, but at most by this."""
    own_spread: float
    own_doubt: float
    """The error of a candidate's mean, from one held-out work."""
    one_book_doubt: float
    odd_share: float
    """Of an author's works, those that score well below the rest."""
    odd_growth: float
    far_cost: float
    stranger_spread: float
    stranger_share: float
    """Strangers spread wider along the axis of a more distinct candidate."""
    stranger_scale: float
    kin_share: float
    """Of strangers, those who share whatever sets this candidate apart from the known others."""
    kin_by_score: float
    kin_by_distance: float
    kin_by_candidates: float
    kin_gap: float
    kin_spread: float
    sharpness: float
    level: float
    rival_credit: float
    low_slope: float


TUNING = Tuning()
PRIOR = Prior(
    temperature=74.6,
    temperature_decline=0.225,
    temperature_authors=0.439,
    temperature_units=11.1,
    temperature_one_book=0.672,
    temperature_brevity=0.519,
    temperature_passages=1.6,
    temperature_remote=0.176,
    own_score=0.183,
    own_shrinkage=0.0361,
    one_book_gain=0.0935,
    own_spread=0.0497,
    own_doubt=0.0242,
    one_book_doubt=0.056,
    odd_share=0.0867,
    odd_growth=0.491,
    far_cost=0.643,
    stranger_spread=0.0584,
    stranger_share=0.204,
    stranger_scale=0.499,
    kin_share=0.0479,
    kin_by_score=2.33,
    kin_by_distance=0.963,
    kin_by_candidates=1.44,
    kin_gap=0.118,
    kin_spread=0.0346,
    sharpness=0.708,
    level=1.36,
    rival_credit=0.391,
    low_slope=0.47,
)
