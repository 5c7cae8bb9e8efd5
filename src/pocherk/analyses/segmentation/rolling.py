"""Rolling Delta (Rybicki, Hoover and Kestemont 2014): distances from a window moved over a text."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from pocherk.analyses.distances import settings_of
from pocherk.analyses.segmentation.change_points import running_sums
from pocherk.core.arrays import Floats, Ids, Ints, bounds_of
from pocherk.core.corpus import Corpus, FrequencyTable
from pocherk.core.errors import PocherkError, listed, require_count
from pocherk.core.stream import Stream
from pocherk.features.counts import count_matrix
from pocherk.features.frequencies import select_units
from pocherk.features.selection import Selection
from pocherk.features.windows import windows
from pocherk.measures import distances
from pocherk.measures.variants import VariantLike, variant_of


class RollingDistances(NamedTuple):
    middles: Ints
    values: Floats
    """Shape (windows, reference texts)."""
    settings: dict[str, Any]


def measure_rolling(
    text: Corpus,
    reference: Corpus,
    statistics: Corpus,
    window: int,
    step: int,
    selection: Selection,
    variant: VariantLike,
) -> RollingDistances:
    require_count("window", window)
    require_count("step", step)
    measure = variant_of(variant)
    questioned, _ = _in_windows(text, window, step)
    known, sources = _in_windows(reference, window, step)
    basis = known if statistics is reference else _in_windows(statistics, window, step)[0]
    if len(basis) < 3:
        raise PocherkError(
            f"Rolling Delta takes its statistics from at least 3 windows, not {len(basis)}. Give "
            "more text, or a smaller window or step."
        )
    vocabulary = basis.units.vocabulary
    units = select_units(basis, selection, vocabulary)
    words = tuple(vocabulary.take(units))
    table = FrequencyTable(basis.entries, words, _shares(basis.units, units), basis.settings)

    def shares(cut: Corpus) -> Floats:
        own = cut.units.vocabulary
        return _shares(cut.units, units if own is vocabulary else own.ids_of(words))

    counts = np.bincount(sources)
    rows = table.values if basis is known else shares(known)
    centroids = np.add.reduceat(rows, bounds_of(counts)[:-1]) / counts[:, None]
    return RollingDistances(
        np.arange(len(questioned)) * step + window // 2,
        distances.delta_between(shares(questioned), centroids, measure, table.values),
        settings_of(table, selection, variant) | {"window": window, "step": step},
    )


def _in_windows(corpus: Corpus, window: int, step: int) -> tuple[Corpus, Ints]:
    lengths = zip(corpus, corpus.units.lengths.tolist(), strict=True)
    if short := [f"{name} ({length:,})" for name, length in lengths if length < window]:
        raise PocherkError(
            f"These are shorter than one window of {window:,} units: {listed(short)}. Choose a "
            "smaller window, or leave them out."
        )
    units, sources = windows(corpus.units, window, step)
    entries = tuple(corpus.entries[row] for row in sources.tolist())
    return Corpus(entries, units, corpus.settings), sources


def _shares(cut: Stream, units: Ints | Ids) -> Floats:
    """Windows overlap, so the pieces between their edges are counted, and each only once."""
    edges, places = np.unique([cut.starts, cut.stops], return_inverse=True)
    firsts, lasts = places.reshape(2, -1)
    opened, closed = (np.bincount(it, minlength=len(edges))[:-1] for it in (firsts, lasts))
    stops = np.where(np.cumsum(opened - closed) > 0, edges[1:], edges[:-1])
    sums = running_sums(count_matrix(replace(cut, starts=edges[:-1], stops=stops), units))
    return (sums[lasts] - sums[firsts]) / cut.lengths[:, None]
