"""Cosine Delta in a space where the variation within authors has been divided out."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self, cast

import numpy as np

from pocherk.core.arrays import Bytes, Flags, Floats, Ints, bounds_of
from pocherk.core.corpus import RunningText
from pocherk.core.stream import Stream
from pocherk.engine.reference import Reference
from pocherk.engine.scoring import Stored, Training
from pocherk.engine.tuning import TUNING
from pocherk.features.style.chance import BLOCK_TOKENS, Vectors
from pocherk.features.style.counting import StyleCounter
from pocherk.features.style.selection import Style, choose_style
from pocherk.features.style.syntax import Tagged

_FEATURES_AT_ONCE = 4096


@dataclass(frozen=True, eq=False)
class Samples:
    """Some rows of the vectors, in order of author. All the folds share the vectors themselves."""

    vectors: Vectors
    rows: Ints
    authors: Ints
    shares: Floats

    def means(self, columns: Ints | slice) -> Vectors:
        """Of each author."""
        values, masses = self.vectors[:, columns], np.bincount(self.authors, self.shares)
        weights = (self.shares / masses[self.authors]).astype(np.float32)[:, None]
        means = np.zeros((len(masses), values.shape[1]), np.float32)
        for row, author, weight in zip(self.rows, self.authors, weights, strict=True):
            means[author] += weight * values[row]
        return means

    def apart(self) -> tuple[Vectors, Vectors]:
        """Each author's mean, and the weighted residuals from it.

        An author's residuals sum to 0, so a Householder reflection gives them in one row fewer,
        with the same covariance.
        """
        masses, size = np.bincount(self.authors, self.shares), self.vectors.shape[1]
        means = np.empty((len(masses), size), np.float32)
        residuals = np.empty((len(self.rows) - len(masses), size), np.float32)
        shares, leans = self.shares.astype(np.float32), _leans(self.authors, self.shares).tolist()
        for author, (first, last) in enumerate(zip(*_runs(self.authors), strict=True)):
            own = self.vectors[self.rows[first:last]]
            mean = means[author] = shares[first:last] @ own / np.float32(masses[author])
            kept = residuals[first - author : last - author - 1]
            np.subtract(own[:-1], mean + leans[author] * (own[-1] - mean), out=kept)
            kept *= np.sqrt(shares[first : last - 1])[:, None]
        return means, residuals


@dataclass(frozen=True, eq=False)
class WhitenedScorer:
    authors: Ints
    samples: Samples
    """Only a fit that is explained or saved needs all of its centres again."""
    origin: Vectors
    scale: Vectors
    """One over each feature's standard deviation; 0 for a feature that is not used."""
    weights: Vectors
    """Shape (authors, features), to multiply a vector's z-scores."""
    offsets: Floats
    lengths: Floats
    """Each centre's distance from the origin, in the whitened space."""

    @classmethod
    def fit(cls, training: Training, bundles: Flags) -> "WhitenedScorer":
        reference, (vectors, presence) = training.reference, training.chunks
        chunks, owners = reference.chunks
        kept = bundles[owners]
        owners = owners[kept]
        authors, columns = np.unique(reference.author_of_bundle[owners], return_inverse=True)
        shares = reference.bundle_weights[owners] / np.bincount(owners)[owners]
        shares /= shares.sum()
        samples = Samples(vectors, np.flatnonzero(kept), columns, shares)
        (targets, residuals), works = samples.apart(), reference.work_of_bundle[owners]
        by_chance = training.counter.chance.variance * (
            shares @ (BLOCK_TOKENS / chunks.lengths[kept])
        )
        variance = np.maximum(np.einsum("ij,ij->j", residuals, residuals), by_chance)
        is_used = _in_two_books(presence[kept], reference.book_of_work[works])[: len(variance)]
        scale = (is_used / np.sqrt(variance)).astype(np.float32)
        residuals *= scale
        masses = np.bincount(columns, shares).astype(float)
        pulls = _pulls(masses)
        origin = np.einsum("i,ij->j", pulls, targets).astype(np.float32)
        targets -= origin
        targets *= scale
        weights, lengths, errors = whiten(targets, residuals, works, columns, shares)
        weights /= lengths[:, None].astype(np.float32)
        # A centre made of little text lies far from everything, its own author's new texts too.
        errors = _trusted(errors, masses, _has_works(works, columns))
        offsets = (pulls * errors - pulls**2 @ errors) / lengths
        return cls(authors, samples, origin, scale, weights, offsets * is_used.any(), lengths)

    @cached_property
    def centres(self) -> Vectors:
        return self.samples.means(slice(None))

    def centres_in(self, columns: Ints) -> Vectors:
        return self.samples.means(columns)

    def scores(self, vectors: Vectors) -> Floats:
        z = vectors - self.origin
        z *= self.scale
        scores: Floats = (z @ self.weights.T + self.offsets) / _norms(z)[:, None]
        return scores

    def margin_parts(self, vector: Vectors, first: int, second: int) -> Floats:
        midpoint = (self.centres[first] + self.centres[second]) / 2
        parts = (vector - midpoint) * self.scale * (self.weights[first] - self.weights[second])
        return np.asarray(parts / _norms((vector - self.origin)[None] * self.scale))

    def stored(self) -> Stored:
        return {
            "centres": self.centres,
            "origin": self.origin,
            "scale": self.scale,
            "weights": self.weights,
            "offsets": self.offsets,
            "lengths": self.lengths,
        }

    @classmethod
    def restored(cls, stored: Stored) -> "WhitenedScorer":
        rows, keys = np.arange(len(stored["centres"])), ("origin", "scale", "weights", "offsets")
        samples = Samples(stored["centres"], rows, rows, np.ones(len(rows)))
        return cls(rows, samples, *(stored[key] for key in (*keys, "lengths")))


@dataclass(frozen=True, eq=False)
class Whitened:
    features: Style
    counts_tags: bool = False

    name: ClassVar[str] = "whitened"
    is_cosine: ClassVar[bool] = True
    fit = staticmethod(WhitenedScorer.fit)

    @classmethod
    def of(cls, reference: Reference, **options: Any) -> Self:
        """The option ``scope`` replaces the reference's."""
        works, work_of = np.unique(reference.work_of_bundle, return_inverse=True)
        authors, weights = (
            reference.author_of_work[works],
            np.bincount(work_of, reference.bundle_weights),
        )
        sample, runs = sample_of(reference), _runs(work_of[reference.chunks[1]])
        samples = [sample.select(slice(*run)) for run in zip(*runs, strict=True)]
        shares = weights / np.bincount(authors, weights)[authors]
        scope = options.get("scope", reference.scope)
        running = _as_counted(reference.running, counts_tags := scope.counts("tags"))
        style = choose_style(running, samples, authors, shares, TUNING.words, scope)
        return cls(style, counts_tags)

    @property
    def settings(self) -> dict[str, Any]:
        return {"method": self.name, "features": len(self.features)}

    def counter(self, running: RunningText) -> StyleCounter:
        return StyleCounter(self.features, _as_counted(running, self.counts_tags))

    def stored(self, scorer: WhitenedScorer) -> Stored:
        own = self.features
        listed: dict[str, Any] = {"words": own.words, "grams": own.grams, "patterns": own.patterns}
        listed |= {"lexicon": own.lexicon, "stopwords": own.stopwords, "rates": own.rates}
        flags = {"spells_rare_words": own.spells_rare_words, "counts_tags": self.counts_tags}
        return {**listed, **flags, **scorer.stored()}

    @classmethod
    def restored(cls, stored: Stored) -> tuple[Self, WhitenedScorer]:
        keys = ("words", "grams", "patterns", "rates", "lexicon", "stopwords", "spells_rare_words")
        style = Style(*(stored[key] for key in keys))
        return cls(style, stored["counts_tags"]), WhitenedScorer.restored(stored)


def _as_counted(running: RunningText, counts_tags: bool) -> RunningText:
    return cast(Tagged, running).syntax if counts_tags else running


def sample_of(reference: Reference) -> Stream:
    """The beginnings of the chunks: enough to choose features by."""
    chunks = reference.chunks[0]
    return replace(chunks, stops=np.minimum(chunks.stops, chunks.starts + TUNING.sampled_tokens))


def _in_two_books(presence: Bytes, books: Ints) -> Flags:
    """A feature of one book alone tells its subject."""
    seen, again = np.zeros((2, presence.shape[1]), np.uint8)
    for own in np.split(presence, np.flatnonzero(np.diff(books)) + 1):
        here = np.bitwise_or.reduce(own)
        again |= seen & here
        seen |= here
    return np.unpackbits(again).astype(bool)


def _runs(labels: Ints) -> tuple[Ints, Ints]:
    bounds = bounds_of(np.bincount(labels))
    return bounds[:-1], bounds[1:]


def _leans(authors: Ints, shares: Floats) -> Floats:
    """For each author, how much of the last residual the reflection takes from the others."""
    roots = np.sqrt(shares[_runs(authors)[1] - 1] / np.bincount(authors, shares))
    return np.asarray(roots / (1 + roots))


def _pulls(masses: Floats) -> Floats:
    """Each centre's share in the origin: equal, unless it is made of far less text than most."""
    pulls = np.minimum(masses / np.quantile(masses, 0.5, method="lower"), TUNING.small_centre)
    return np.asarray(pulls / pulls.sum())


def _has_works(works: Ints, authors: Ints) -> Flags:
    return np.bincount(authors[np.unique(works, return_index=True)[1]]) > 1


def _trusted(errors: Floats, masses: Floats, has_works: Flags) -> Floats:
    """Each centre's error, drawn towards the usual one for its amount of text.

    That less text errs more is sure; how much one author varies, or an author of one work, is not.
    """
    if not has_works.any():
        return TUNING.offset * errors
    usual = np.median((errors * masses)[has_works]) / np.maximum(masses, masses[has_works].min())
    return np.asarray(TUNING.offset * errors + (1 - TUNING.offset) * usual)


def _norms(z: Vectors) -> Floats:
    norms: Floats = np.sqrt(np.maximum(np.einsum("ij,ij->i", z, z), 1e-12), dtype=float)
    return norms


def whiten(
    targets: Vectors, residuals: Vectors, works: Ints, authors: Ints, shares: Floats
) -> tuple[Vectors, Floats, Floats]:
    """``targets @ inv(R.T @ R + I)``, written over the targets; and in that metric, their lengths
    and the squared error of each author's centre.

    ``R`` is the chunks' residuals in z-scores, as ``Samples.apart`` gives them.
    Adding ``I`` takes the covariance half way to its diagonal. By Woodbury's identity, the
    matrix that is factored is only chunks by chunks.
    """
    from scipy.linalg import cho_solve, cholesky, solve_triangular

    products = residuals @ residuals.T
    products[np.diag_indices_from(products)] += 1
    factor = cholesky(products.T, lower=True, overwrite_a=True)
    solved = cho_solve((factor, True), (targets @ residuals.T).T, overwrite_b=True).T
    squares = np.zeros(len(targets))
    for first in range(0, targets.shape[1], _FEATURES_AT_ONCE):
        columns = slice(first, first + _FEATURES_AT_ONCE)
        weights = targets[:, columns] - solved @ residuals[:, columns]
        squares += np.einsum("ij,ij->i", weights, targets[:, columns])
        targets[:, columns] = weights
    has_works = _has_works(works, authors)
    contrasts, owners = _contrasts(works, authors, shares, has_works)
    contrasts = solve_triangular(factor, contrasts, lower=True, overwrite_b=True)
    # Each contrast's squared length, had it not been part of the covariance (Sherman-Morrison).
    spreads = 1 / np.einsum("ij,ij->j", contrasts, contrasts, dtype=float) - 1
    counts = np.bincount(owners, minlength=len(targets))
    spread = np.bincount(owners, spreads, len(targets)) / np.maximum(counts, 1)
    # The chunks of one work differ less than works do, so its author borrows from the others.
    lenders = has_works if has_works.any() else counts > 0
    borrows = ~has_works if has_works.any() else counts == 0
    if lenders.any():
        spread[borrows] = np.maximum(spread[borrows], spread[lenders].mean())
    return targets, np.sqrt(np.maximum(squares, 1e-12)), spread / np.bincount(authors, shares)


def _contrasts(
    works: Ints, authors: Ints, shares: Floats, has_works: Flags
) -> tuple[Vectors, Ints]:
    """Unit vectors over the residuals, each setting a work against its author's others; its author.

    For an author of one work, each chunk is set against the rest of that work.
    """
    keys = np.where(has_works[authors], works, -1 - np.arange(len(works)))
    _, firsts, parts = np.unique(keys, return_index=True, return_inverse=True)
    fractions = np.bincount(parts, shares) / np.bincount(authors, shares)[authors[firsts]]
    chosen = np.flatnonzero(fractions < 1 - 1e-9)
    owners = authors[firsts[chosen]]
    lasts = _runs(authors)[1] - 1
    rows, leans = np.delete(np.arange(len(works)), lasts), _leans(authors, shares)[owners]
    pivots = fractions[chosen] + leans * ((parts[lasts[owners]] == chosen) - fractions[chosen])
    contrasts = (owners[:, None] == authors[rows]) * -pivots[:, None].astype(np.float32)
    contrasts += chosen[:, None] == parts[rows]
    contrasts *= np.sqrt(shares[rows], dtype=np.float32)
    contrasts /= np.sqrt(np.einsum("ij,ij->i", contrasts, contrasts))[:, None]
    return contrasts.T, owners
