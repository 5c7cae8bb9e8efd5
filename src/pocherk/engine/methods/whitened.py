"""Cosine Delta in a space where the variation within authors has been divided out."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ids, Ints, bounds_of
from pocherk.core.corpus import RunningText
from pocherk.core.stream import Stream
from pocherk.engine.reference import Reference
from pocherk.features.style.chance import BLOCK_TOKENS, Vectors
from pocherk.features.style.counting import StyleCounter
from pocherk.features.style.selection import Style, choose_style
from pocherk.measures.distances import between

_SAMPLED_TOKENS, _COMMON_FEATURES = 2000, 500
# A feature of one work alone tells its subject.
_FEWEST_WORKS = 2
_SMALL_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class WhitenedScorer:
    authors: Ints
    centres: Vectors
    origin: Vectors
    scale: Vectors
    """One over each feature's standard deviation; 0 for a feature that is not used."""
    weights: Vectors
    """Shape (authors, features), to multiply a vector's z-scores."""
    offsets: Floats
    lengths: Floats
    """Each centre's distance from the origin, in the whitened space."""
    common: Ints

    def scores(self, vectors: Vectors) -> Floats:
        z = vectors - self.origin
        z *= self.scale
        scores: Floats = (z @ self.weights.T + self.offsets) / _norms(z)[:, None]
        return scores

    def remoteness(self, vectors: Vectors, scores: Floats) -> Floats:
        """Over common features only: the rare ones are mostly chance, which hides a shift."""
        origin, scale = self.origin[self.common], self.scale[self.common].astype(float)
        texts, centres = ((it[:, self.common] - origin) * scale for it in (vectors, self.centres))
        return np.asarray(between(texts, centres, "euclidean").min(axis=1))

    def margin_parts(self, vector: Vectors, first: int, second: int) -> Floats:
        midpoint = (self.centres[first] + self.centres[second]) / 2
        parts = (vector - midpoint) * self.scale * (self.weights[first] - self.weights[second])
        return np.asarray(parts / _norms((vector - self.origin)[None] * self.scale))


@dataclass(frozen=True, eq=False)
class Whitened:
    known: Reference
    style: Style

    @classmethod
    def of(cls, known: Reference) -> "Whitened":
        shares = known.bundle_weights / np.bincount(
            known.author_of_bundle, known.bundle_weights
        ).take(known.author_of_bundle)
        running = known.corpus.running
        return cls(known, choose_style(running, _samples(known), known.author_of_bundle, shares))

    @property
    def settings(self) -> dict[str, Any]:
        return {"method": "whitened", "features": len(self.style)}

    def counter(self, running: RunningText) -> StyleCounter:
        """The last one is kept: texts that were loaded together share one vocabulary."""
        if running.form_of is self.known.corpus.running.form_of:
            return self._counter
        for form_of, counter in self._last_counter:
            if running.form_of is form_of:
                return counter
        counter = StyleCounter(self.style, running)
        self._last_counter[:] = [(running.form_of, counter)]
        return counter

    def fit(self, bundles: Flags) -> WhitenedScorer:
        chunks, owners = self.known.chunks
        kept = bundles[owners]
        owners = owners[kept]
        authors, columns = np.unique(self.known.author_of_bundle[owners], return_inverse=True)
        shares = self.known.bundle_weights[owners] / np.bincount(owners)[owners]
        shares /= shares.sum()
        residuals = self._vectors[kept]
        centres, variance = _take_out_centres(residuals, columns, shares)
        by_chance = self._counter.chance.variance * (shares @ (BLOCK_TOKENS / chunks.lengths[kept]))
        is_used = self._presence[bundles].sum(axis=0) >= _FEWEST_WORKS
        scale = (is_used / np.sqrt(np.maximum(variance, by_chance))).astype(np.float32)
        residuals *= scale
        pulls = _pulls(np.bincount(columns, shares).astype(float))
        origin = (pulls @ centres).astype(np.float32)
        targets = (centres - origin) * scale
        weights, errors = whiten(targets, residuals, owners, columns, shares)
        lengths = np.sqrt(np.maximum(np.einsum("ij,ij->i", weights, targets), 1e-12), dtype=float)
        weights /= lengths[:, None].astype(np.float32)
        # A centre made of little text lies far from everything, its own author's new texts too.
        offsets = (pulls * errors - pulls**2 @ errors) / lengths
        common = np.argsort(-self.style.rates, kind="stable")[:_COMMON_FEATURES]
        return WhitenedScorer(authors, centres, origin, scale, weights, offsets, lengths, common)

    @cached_property
    def _counter(self) -> StyleCounter:
        return StyleCounter(self.style, self.known.corpus.running)

    @cached_property
    def _last_counter(self) -> list[tuple[Ids, StyleCounter]]:
        return []

    @cached_property
    def _vectors(self) -> Vectors:
        return self._counter.vectors(self.known.chunks[0])

    @cached_property
    def _presence(self) -> Flags:
        return np.array([self._counter.counts(it).any(axis=0) for it in _samples(self.known)])


def _samples(known: Reference) -> list[Stream]:
    """The beginnings of each bundle's chunks: enough to choose features by."""
    chunks, owners = known.chunks
    heads = replace(chunks, stops=np.minimum(chunks.stops, chunks.starts + _SAMPLED_TOKENS))
    return [heads.select(slice(first, last)) for first, last in zip(*_runs(owners), strict=True)]


def _runs(labels: Ints) -> tuple[Ints, Ints]:
    bounds = bounds_of(np.bincount(labels))
    return bounds[:-1], bounds[1:]


def _take_out_centres(vectors: Vectors, authors: Ints, shares: Floats) -> tuple[Vectors, Floats]:
    """Turn the vectors into weighted residuals. Return the centres, and the total variances."""
    masses = np.bincount(authors, shares)
    centres = np.empty((len(masses), vectors.shape[1]), np.float32)
    for author, (first, last) in enumerate(zip(*_runs(authors), strict=True)):
        own, weights = vectors[first:last], shares[first:last].astype(np.float32)
        centres[author] = weights @ own / masses[author]
        own -= centres[author]
        own *= np.sqrt(weights)[:, None]
    among = masses @ (centres - masses @ centres) ** 2
    return centres, np.einsum("ij,ij->j", vectors, vectors) + among


def _pulls(masses: Floats) -> Floats:
    """Each centre's share in the origin: equal, unless it is made of far less text than most."""
    pulls = np.minimum(masses / np.quantile(masses, 0.5, method="lower"), _SMALL_SHARE)
    return np.asarray(pulls / pulls.sum())


def _norms(z: Vectors) -> Floats:
    norms: Floats = np.sqrt(np.maximum(np.einsum("ij,ij->i", z, z), 1e-12), dtype=float)
    return norms


def whiten(
    targets: Vectors, residuals: Vectors, works: Ints, authors: Ints, shares: Floats
) -> tuple[Vectors, Floats]:
    """``targets @ inv(R.T @ R + I)``, and the squared error of each author's centre in that metric.

    ``R`` is the chunks' residuals in z-scores, each times the root of its share of the weight.
    Adding ``I`` takes the covariance half way to its diagonal. By Woodbury's identity, only a
    matrix of chunks by chunks is inverted.
    """
    gram = (residuals @ residuals.T).astype(float) + np.eye(len(residuals))
    has_works = np.bincount(authors[np.unique(works, return_index=True)[1]]) > 1
    contrasts, owners = _contrasts(works, authors, shares, has_works)
    solved = np.linalg.solve(gram, np.hstack([residuals @ targets.T, contrasts]))
    weights = targets - solved[:, : len(targets)].T.astype(np.float32) @ residuals
    # Each contrast's squared length, had it not been part of the covariance (Sherman-Morrison).
    spreads = 1 / np.einsum("ij,ij->j", contrasts, solved[:, len(targets) :]) - 1
    counts = np.bincount(owners, minlength=len(targets))
    spread = np.bincount(owners, spreads, len(targets)) / np.maximum(counts, 1)
    # The chunks of one work differ less than works do, so its author borrows from the others.
    lenders = has_works if has_works.any() else counts > 0
    borrows = ~has_works if has_works.any() else counts == 0
    if lenders.any():
        spread[borrows] = np.maximum(spread[borrows], spread[lenders].mean())
    return weights, spread / np.bincount(authors, shares)


def _contrasts(works: Ints, authors: Ints, shares: Floats, has_works: Flags) -> tuple[Floats, Ints]:
    """Unit vectors over the chunks, each setting a work against its author's others; its author.

    For an author of one work, each chunk is set against the rest of that work.
    """
    keys = np.where(has_works[authors], works, -1 - np.arange(len(works)))
    _, firsts, parts = np.unique(keys, return_index=True, return_inverse=True)
    fractions = np.bincount(parts, shares) / np.bincount(authors, shares)[authors[firsts]]
    chosen = np.flatnonzero(fractions < 1 - 1e-9)
    owners = authors[firsts[chosen]]
    contrasts = (parts[:, None] == chosen) - (authors[:, None] == owners) * fractions[chosen]
    contrasts *= np.sqrt(shares)[:, None]
    return contrasts / np.linalg.norm(contrasts, axis=0), owners
