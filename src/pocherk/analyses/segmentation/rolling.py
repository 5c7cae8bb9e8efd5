"""Rolling Delta (Rybicki, Hoover and Kestemont 2014): distances from a window moved over a text."""

from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from pocherk.analyses.distances import settings_of
from pocherk.analyses.segmentation.change_points import running_sums
from pocherk.core.arrays import Floats, Ids, Ints, bounds_of
from pocherk.core.corpus import Corpus, Entry, FrequencyTable
from pocherk.core.errors import PocherkError, listed, require_count
from pocherk.core.result import Result, Table
from pocherk.core.stream import Stream
from pocherk.features.counts import count_matrix
from pocherk.features.frequencies import select_units
from pocherk.features.selection import Selection
from pocherk.features.windows import windows
from pocherk.measures import distances
from pocherk.measures.variants import VariantLike, variant_of


@dataclass(frozen=True)
class Run:
    """Windows in a row that have the same nearest text."""

    first: int
    last: int
    """The middles of the first and of the last."""
    windows: int
    nearest: str
    distance: float
    """The mean over these windows."""
    second: str | None
    second_distance: float | None


@dataclass(frozen=True, eq=False, repr=False)
class RollingDistances(Result):
    name: str
    reference: tuple[Entry, ...]
    middles: Ints
    """How many units come before the middle of each window."""
    values: Floats
    """Shape (windows, reference texts)."""
    settings: dict[str, Any]

    view: ClassVar = "rolling:view"
    figure: ClassVar = "rolling"

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.reference]

    @property
    def runs(self) -> list[Run]:
        nearest, names = self.values.argmin(axis=1), self.names
        runs = []
        for first, stop in pairwise(np.flatnonzero(np.diff(nearest, prepend=-1, append=-1))):
            means, own = self.values[first:stop].mean(axis=0), nearest[first]
            second = next((it for it in np.argsort(means, kind="stable") if it != own), None)
            runs.append(
                Run(
                    *(int(self.middles[first]), int(self.middles[stop - 1]), int(stop - first)),
                    *(names[own], float(means[own])),
                    None if second is None else names[second],
                    None if second is None else float(means[second]),
                )
            )
        return runs

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.name,
            "middles": self.middles.tolist(),
            "distances": dict(zip(self.names, self.values.T.tolist(), strict=True)),
            "runs": [asdict(run) for run in self.runs],
            "settings": self.settings,
        }

    def tables(self) -> list[Table]:
        rows = zip(self.middles.tolist(), self.values.tolist(), strict=True)
        runs = [tuple(asdict(run).values()) for run in self.runs]
        return [
            Table("Distances", ("middle", *self.names), [(at, *row) for at, row in rows]),
            Table("Runs", tuple(Run.__dataclass_fields__), runs),
        ]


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
        text.entries[0].name,
        reference.entries,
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
