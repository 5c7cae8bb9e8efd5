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
    habits_weight: float = 0.4
    habits_units: int = 30
    """With this many held-out works, the case's own best weight counts as much as that one."""
    remote: float = 3.0
    """In standard deviations: farther than this from every author, nothing was measured."""
    borrowed_works: int = 100
    """What the prior counts for in the bounds of a ratio."""
    largest_ratio: int = 10_000


class Prior(NamedTuple):
    """Fitted on many corpora. A score is a cosine, at 2,000 tokens where length matters."""

    temperature: float
    """The usual factor of the scores in the softmax, at 1,000 tokens."""
    temperature_growth: float
    temperature_units: float
    """With this many held-out works, the case's own factor counts as much as the usual one."""
    temperature_one_book: float
    temperature_passages: float
    temperature_remote: float
    own_score: float
    """What a new work scores for its own author."""
    own_score_units: float
    own_shrinkage: float
    """The most by which a candidate's own mean of one work is drawn down to the others'."""
    one_book_share: float
    one_book_gain: float
    """A book's own parts score higher than a new work, by that share, but at most by this."""
    own_spread: float
    own_doubt: float
    """The error of a candidate's mean, from one held-out work."""
    one_book_doubt: float
    odd_share: float
    """Of an author's works, those that score well below the rest."""
    odd_growth: float
    odd_score: float
    far_cost: float
    remote_credit: float
    stranger_spread: float
    stranger_share: float
    """Strangers spread wider along the axis of a more distinct candidate."""
    stranger_scale: float
    stranger_tail: float
    stranger_remote: float
    kin_share: float
    """Of strangers, those who share whatever sets this candidate apart from the known others."""
    kin_by_score: float
    kin_by_distance: float
    kin_gap: float
    kin_spread: float
    sharpness: float
    level: float
    rival_credit: float
    low_slope: float


TUNING = Tuning()
PRIOR = Prior(
    temperature=60,
    temperature_growth=0.2,
    temperature_units=6,
    temperature_one_book=0.6,
    temperature_passages=1.4,
    temperature_remote=0.15,
    own_score=0.12,
    own_score_units=3,
    own_shrinkage=0.04,
    one_book_share=0.5,
    one_book_gain=0.09,
    own_spread=0.04,
    own_doubt=0.03,
    one_book_doubt=0.05,
    odd_share=0.1,
    odd_growth=0.5,
    odd_score=0.4,
    far_cost=0.4,
    remote_credit=0.3,
    stranger_spread=0.03,
    stranger_share=0.2,
    stranger_scale=0.7,
    stranger_tail=10,
    stranger_remote=0.1,
    kin_share=0.2,
    kin_by_score=2,
    kin_by_distance=0.5,
    kin_gap=0.1,
    kin_spread=0.03,
    sharpness=0.9,
    level=1,
    rival_credit=0.5,
    low_slope=0.5,
)
