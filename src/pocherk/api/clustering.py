"""``pocherk.cluster``: which texts belong together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any, Unpack

import numpy as np

from pocherk.analyses.clustering.cluster import Counted, Measured, require_feasible, run
from pocherk.analyses.clustering.groups import Clustering
from pocherk.analyses.clustering.plan import Plan
from pocherk.analyses.distances import Distances
from pocherk.api.arguments import TextsOrTable, as_countable, entries_named, is_frame, numbers_of
from pocherk.core.corpus import Countable
from pocherk.core.errors import ParameterError, require_choice, require_count
from pocherk.core.settings import STYLO_LANGUAGES, recorded
from pocherk.features.selection import HUNDRED, DefaultCount, Selection, WordOptions
from pocherk.measures.variants import VariantLike

STEPS, MOST_SIZES = 10, 1000
_THOUSAND = DefaultCount(1000)


def cluster(
    corpus: "TextsOrTable | Distances",
    method: str = "tree",
    *,
    n_mfw: int | Iterable[int] | None = _THOUSAND,
    variant: VariantLike | None = None,
    culling: float = 0.0,
    linkage: str | None = None,
    groups: int | None = None,
    strength: float | None = None,
    covariance: bool = False,
    seed: int = 0,
    like_stylo: str | None = None,
    **features: Unpack[WordOptions],
) -> Clustering:
    """A tree, map or network of the texts. Their authors play no part in making it.

    Args:
        corpus: Texts, a frequency table, or a square table of distances.
        method: 'tree', 'consensus', 'pca', 'mds' or 'network'.
        n_mfw: How many most frequent words, or None for all. A consensus or a network takes
            several sizes, such as ``range(100, 1001, 100)``; a consensus reads one number as ten
            steps up to it.
        variant: The distance. The default is 'whitened' for texts and 'cosine' for a table.
        culling: Keep the words found in at least this share of the texts.
        linkage: By R's name: 'ward.D' (the default), 'ward.D2', 'average', 'complete', 'single',
            'mcquitty', 'centroid' or 'median'.
        groups: Also divide the texts into this many groups.
        strength: The least share of trees that a branch of a consensus must be in.
        covariance: Take the principal components of percentages instead of z-scores.
        seed: Of the search for groups.
        like_stylo: Take stylo's defaults, Burrows's Delta and 100 words, for a table. Texts that
            were loaded with ``like_stylo`` get them anyway.

    >>> texts = {"a": list("xxxy"), "b": list("xxxxy"), "c": list("xyyy"), "d": list("xyyyy")}
    >>> cluster(texts, groups=2).groups
    {'a': 1, 'b': 1, 'c': 2, 'd': 2}
    """
    plan = Plan(method, variant, linkage, groups, strength, covariance, seed)
    if (stored := _as_distances(corpus)) is not None:
        if variant or culling or features or n_mfw is not _THOUSAND:
            raise ParameterError(
                "The distances are already measured, so no words or variant can be chosen. Leave "
                "out those options, or give the texts or a frequency table."
            )
        require_feasible(len(stored.rows), plan)
        return run(Measured.of(stored), plan)
    source = as_countable(corpus)  # type: ignore[arg-type]
    require_feasible(len(source), plan)
    if _follows_stylo(source, like_stylo):
        if plan.needs_distances:
            plan = replace(plan, variant=variant or "burrows")
        if n_mfw is _THOUSAND and method != "consensus":
            n_mfw = HUNDRED
    most, sizes = _sizes(n_mfw, plan)
    return run(Counted.of(source, Selection(most, culling, **features), sizes, plan), plan)


def _sizes(n_mfw: Any, plan: Plan) -> tuple[Any, list[int] | int]:
    """The longest word list, and either all the sizes or the number of steps up to it."""
    if isinstance(n_mfw, str) or not isinstance(n_mfw, Iterable):
        in_steps = plan.method == "consensus" or (plan.takes_many_sizes and n_mfw is _THOUSAND)
        return n_mfw, STEPS if in_steps else 1
    sizes = list(islice(n_mfw, MOST_SIZES + 1))
    if not 0 < len(sizes) <= MOST_SIZES:
        raise ParameterError(f"n_mfw must hold from 1 to {MOST_SIZES:,} sizes.")
    for size in sizes:
        require_count("n_mfw", size)
    if len(set(sizes)) > 1 and not plan.takes_many_sizes:
        raise ParameterError(
            f"The method {plan.method} takes one number of words. For several, use the method "
            "consensus or network."
        )
    return int(max(sizes)), [int(size) for size in sizes]


def _follows_stylo(source: Countable, asked: str | None) -> bool:
    loaded = source.settings.like_stylo if source.settings else None
    if asked is not None:
        require_choice("like_stylo", asked, STYLO_LANGUAGES)
        if source.settings and loaded != asked:
            raise ParameterError(
                f"The texts were read as {source.settings.reading}. Load them with "
                f"like_stylo={asked!r}."
            )
    return bool(asked or loaded)


def _as_distances(source: Any) -> Distances | None:
    if isinstance(source, Distances):
        if source.rows is not source.columns:
            raise ParameterError(
                "Clustering needs the distances between all the texts: measure without against."
            )
        return source
    if not is_frame(source) or Counter(source.index) != Counter(source.columns):
        return None
    in_order = source if source.index.equals(source.columns) else source[source.index]
    values = numbers_of(in_order, "corpus")
    if values.min() < 0 or values.diagonal().any() or not np.allclose(values, values.T):
        raise ParameterError("Distances must be symmetric, not negative, and 0 on the diagonal.")
    entries = entries_named([str(name) for name in source.index])
    return Distances(entries, entries, (values + values.T) / 2, recorded(None))
