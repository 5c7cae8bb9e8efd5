"""How far verdicts can be trusted on a corpus, measured on its own held-out works."""

from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass, fields, replace
from typing import Any, ClassVar, Literal

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.errors import PocherkError, counted
from pocherk.core.message import presenter
from pocherk.core.result import Cell, Result, Table
from pocherk.engine.decision import FEWEST_WORDS, Policy
from pocherk.engine.judging import Judged, both_sides
from pocherk.engine.model import Model
from pocherk.engine.reference import Reference, balanced

Gap = Literal["no-held-out", "few-candidates"]
"""Why figures are missing: all of them, or those on outsiders."""

LONGEST_PASSAGE = 8000
DRAWS = 2000
_TAILS = (0.025, 0.975)

BANDS = 10
_FEWEST_WORKS = 2

USUAL_LENGTH = 2000

_SIZES = ("words", "works", "passages", "outsiders")
_ESTIMATES = (
    *("accuracy", "macro_f1", "calibration_error", "named_rightly", "named_wrongly"),
    *("rejected", "undecided", "false_accept"),
)


@dataclass(frozen=True)
class Estimate:
    """With its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Band:
    """The passages whose first candidate's probability lay in one tenth of the scale."""

    probability: float
    accuracy: float
    share: float
    passages: int


@dataclass(frozen=True)
class Performance:
    """On passages of about this many words. Authors weigh alike, and so do an author's works."""

    words: int
    works: int
    passages: int
    outsiders: int
    """Authors who were left out in turn."""
    accuracy: Estimate | None = None
    """How often the first candidate was the author."""
    macro_f1: Estimate | None = None
    calibration_error: Estimate | None = None
    bands: tuple[Band, ...] = ()
    named_rightly: Estimate | None = None
    named_wrongly: Estimate | None = None
    rejected: Estimate | None = None
    """The share of the candidates' own passages that got the verdict 'none'."""
    undecided: Estimate | None = None
    false_accept: Estimate | None = None
    """The share of outsiders' passages that got a name."""
    gaps: tuple[Gap, ...] = ()


@dataclass(frozen=True)
class AuthorScore:
    author: str
    works: int
    passages: int
    recall: float
    precision: float | None
    """None if the author was never first."""
    f1: float
    taken_for: str | None
    """The other candidate who came first most often."""


@dataclass(frozen=True)
class WorkScore:
    work: str
    """The name of its first text."""
    author: str
    passages: int
    accuracy: float
    taken_for: str | None


@dataclass(frozen=True)
class Confusion:
    """A row for each tested author, and a column for each candidate who might come first."""

    authors: tuple[str, ...]
    candidates: tuple[str, ...]
    passages: tuple[tuple[int, ...], ...]
    shares: tuple[tuple[float, ...], ...]
    """Of each row, with the author's works weighing alike."""

    @property
    def rows(self) -> list[tuple[Cell, ...]]:
        """Each author's name and passages."""
        return [(name, *row) for name, row in zip(self.authors, self.passages, strict=True)]


class Resampler:
    """Passages have weights that sum to 1; those of one unit rise and fall together."""

    def __init__(self, units: Ints, weights: Floats, seed: int) -> None:
        self._units, self._weights = np.unique(units, return_inverse=True)[1], weights
        masses = np.bincount(self._units, weights)
        random = np.random.default_rng(seed)
        self._worst, self._best = random.standard_gamma(0.5, (2, DRAWS)) * (masses @ masses)
        # The first column leaves the weights as they are, and gives the estimate itself.
        self._factors = np.ones((len(masses), 1 + DRAWS))
        for drawn in np.array_split(self._factors.T[1:], 20):
            drawn[:] = random.standard_exponential(drawn.shape)
        self._totals = masses @ self._factors

    def sums(self, labels: Ints, size: int, values: Floats | Flags | float = 1) -> Floats:
        """Shape (1 + draws, size): the weighted sum of the values with each label."""
        sums, weights = np.zeros((size, 1 + DRAWS)), self._weights * values
        for label in np.unique(labels).tolist():
            own = np.flatnonzero(labels == label)
            sums[label] = weights[own] @ self._factors[self._units[own]]
        return np.asarray((sums / self._totals).T)

    def estimate(self, statistic: Floats) -> Estimate:
        """Of a statistic from 0 to 1, computed from each row of ``sums``."""
        values, totals = np.clip(statistic, 0, 1), self._totals[1:]
        draws = (values[1:] * totals + self._best) / (totals + self._best + self._worst)
        low, high = np.quantile(draws, _TAILS).tolist()
        value = round(float(values[0]), 12)
        return Estimate(value, min(low, value), max(high, value))

    def share(self, flags: Flags) -> Estimate:
        masses = np.bincount(self._units, self._weights * flags)
        return self.estimate(masses @ self._factors / self._totals)


class Accuracy:
    """Of any method's first candidates for the same passages, each of which has its bundle."""

    def __init__(self, known: Reference, bundles: Ints, seed: int) -> None:
        self._authors = authors = known.author_of_bundle[bundles]
        books = known.book_of_work[known.work_of_bundle[bundles]]
        self.works = len(np.unique(books))
        self.is_measurable = self.works >= _FEWEST_WORKS
        self._by_work = (
            Resampler(books, balanced(authors, books), seed) if self.is_measurable else None
        )

    def of(self, firsts: Ints) -> Estimate | None:
        return self._by_work.share(firsts == self._authors) if self._by_work else None


def performance(
    known: Reference, words: int, own: Judged, others: Judged, seed: int
) -> Performance:
    firsts = own.firsts
    books = known.book_of_work[own.works]
    works, outsiders = len(np.unique(books)), len(np.unique(others.authors))
    found = Performance(words, works, len(books), outsiders)
    if works < _FEWEST_WORKS:
        return replace(found, gaps=("no-held-out",))
    weights = balanced(own.authors, books)
    by_work, hits, size = Resampler(books, weights, seed), firsts == own.authors, len(known.names)
    right, true, said = (
        by_work.sums(labels, size, values)[:, np.unique(own.authors)]
        for labels, values in ((own.authors, hits), (own.authors, 1), (firsts, 1))
    )
    bands = np.minimum((own.probabilities * BANDS).astype(np.int64), BANDS - 1)
    gaps_in_bands = by_work.sums(bands, BANDS, own.probabilities - hits)
    named = own.outcomes == "attributed"
    found = replace(
        found,
        accuracy=by_work.share(hits),
        macro_f1=by_work.estimate((2 * right / (true + said)).mean(axis=1)),
        calibration_error=by_work.estimate(np.abs(gaps_in_bands).sum(axis=1)),
        bands=_bands(bands, own.probabilities, hits, weights),
        named_rightly=by_work.share(named & hits),
        named_wrongly=by_work.share(named & ~hits),
        rejected=by_work.share(own.outcomes == "none"),
        undecided=by_work.share(own.outcomes == "undecided"),
    )
    if outsiders < _FEWEST_WORKS:
        return replace(found, gaps=("few-candidates",))
    # An outsider's works all resemble the same candidates, so the author is what is independent.
    by_author = Resampler(others.authors, balanced(others.authors, others.works), seed)
    return replace(found, false_accept=by_author.share(others.outcomes == "attributed"))


def confusion(known: Reference, own: Judged) -> Confusion:
    candidates = known.names[: known.cohort.candidates]
    tested, rows = np.unique(own.authors, return_inverse=True)
    counts, masses = np.zeros((2, len(tested), len(candidates)))
    np.add.at(counts, (rows, own.firsts), 1)
    np.add.at(masses, (rows, own.firsts), balanced(own.authors, known.book_of_work[own.works]))
    return Confusion(
        tuple(candidates[author] for author in tested),
        tuple(candidates),
        tuple(map(tuple, counts.astype(int).tolist())),
        tuple(map(tuple, (masses / masses.sum(axis=1, keepdims=True)).tolist())),
    )


def author_scores(known: Reference, own: Judged, matrix: Confusion) -> tuple[AuthorScore, ...]:
    shares = np.reshape(matrix.shares, (-1, len(matrix.candidates)))
    said, scores = shares.sum(axis=0).tolist(), []
    for author, row in zip(np.unique(own.authors).tolist(), shares, strict=True):
        books, recall = known.book_of_work[own.works[own.authors == author]], float(row[author])
        scores.append(
            AuthorScore(
                *(known.names[author], len(np.unique(books)), len(books), recall),
                recall / said[author] if said[author] else None,
                2 * recall / (1 + said[author]),
                _taken_for(known, author, row),
            )
        )
    return tuple(scores)


def work_scores(known: Reference, own: Judged) -> tuple[WorkScore, ...]:
    works, scores = own.works, []
    first_text = np.unique(known.work_of_text, return_index=True)[1]
    for work in np.unique(works).tolist():
        counts = np.bincount(own.firsts[works == work], minlength=known.cohort.candidates)
        author, name = known.author_of_work[work], known.corpus.entries[first_text[work]].name
        scores.append(
            WorkScore(
                *(name, known.names[author], int(counts.sum())),
                float(counts[author] / counts.sum()),
                _taken_for(known, author, counts),
            )
        )
    return tuple(scores)


def _taken_for(known: Reference, author: int, firsts: Floats | Ints) -> str | None:
    others = firsts * (np.arange(len(firsts)) != author)
    return known.names[int(others.argmax())] if others.any() else None


def _bands(bands: Ints, probabilities: Floats, hits: Flags, weights: Floats) -> tuple[Band, ...]:
    return tuple(
        Band(
            float(np.average(probabilities[inside], weights=weights[inside])),
            float(np.average(hits[inside], weights=weights[inside])),
            float(weights[inside].sum()),
            int(inside.sum()),
        )
        for inside in np.unique(bands)[:, None] == bands
    )


def evaluate_model(
    model: Model,
    policy: Policy,
    length: int | None,
    seed: int,
    settings: Mapping[str, Any],
    notes: tuple[str, ...],
) -> "Evaluation":
    known = model.trials.reference
    lengths, main = lengths_tried(known, length)
    require_passages(main)
    sides = both_sides(model, [round(it * known.tokens_per_word) for it in lengths], policy)
    by_length = [
        performance(known, words, *it, seed) for words, it in zip(lengths, sides, strict=True)
    ]
    closely = sides[lengths.index(main)][0]
    matrix = confusion(known, closely)
    return Evaluation(
        by_length[lengths.index(main)],
        tuple(by_length),
        matrix,
        author_scores(known, closely, matrix),
        work_scores(known, closely),
        tuple(sorted(set(model.authors) - set(matrix.authors))),
        {**settings, "length": length, "seed": seed},
        notes,
    )


def require_passages(words: int) -> int:
    if words < FEWEST_WORDS:
        raise PocherkError(
            f"A typical candidate has {counted(words, 'word')} to hold out at a time, and a "
            f"verdict takes at least {FEWEST_WORDS}. Add known texts."
        )
    return words


def lengths_tried(known: Reference, wanted: int | None) -> tuple[list[int], int]:
    """Rising; and the one to look at closely, which replaces the step nearest to it."""
    longest = min(known.typical_share / known.tokens_per_word, LONGEST_PASSAGE)
    halvings = max(int(np.log2(max(longest, 1) / (FEWEST_WORDS - 0.5))), 0)
    steps = [round(longest / 2**it) for it in range(halvings, -1, -1)]
    nearest = int(np.abs(np.log(np.maximum(steps, 1) / (wanted or USUAL_LENGTH))).argmin())
    if wanted:
        steps[nearest] = min(wanted, steps[-1])
    return steps, steps[nearest]


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Result):
    main: Performance
    """At the length that ``confusion``, ``authors``, ``works`` and ``untested`` are for."""
    by_length: tuple[Performance, ...]
    """Shortest first."""
    confusion: Confusion
    authors: tuple[AuthorScore, ...]
    works: tuple[WorkScore, ...]
    untested: tuple[str, ...]
    """Candidates who have no work that could be held out."""
    settings: Mapping[str, Any]
    notes: tuple[str, ...] = ()
    """What in the known texts may mislead."""

    view: ClassVar = "evaluation:view"
    figure: ClassVar[str | None] = "evaluation"

    @property
    def lost_works(self) -> list[WorkScore]:
        """Those that are mostly taken for another's, the worst first."""
        return sorted((it for it in self.works if it.accuracy < 0.5), key=lambda it: it.accuracy)

    @property
    def sentences(self) -> list[str]:
        """What was found, then what could not be measured, in English."""
        return list(map(str, presenter("views.evaluation").sentences(self)))

    def to_dict(self) -> dict[str, Any]:
        return _plain(asdict(self.main)) | {
            "summary": " ".join(self.sentences),
            "by_length": [_plain(asdict(it)) for it in self.by_length],
            "confusion": _plain(vars(self.confusion)),
            "by_author": [asdict(it) for it in self.authors],
            "by_work": [asdict(it) for it in self.works],
            "untested": list(self.untested),
            "notes": list(self.notes),
            "settings": dict(self.settings),
        }

    def tables(self) -> list[Table]:
        columns = [f"{name}{end}" for name in _ESTIMATES for end in ("", "_low", "_high")]
        bands = ((it.words, *astuple(band)) for it in self.by_length for band in it.bands)
        return [
            Table("By length", (*_SIZES, *columns), map(_cells, self.by_length)),
            Table("Confusion", ("author", *self.confusion.candidates), self.confusion.rows),
            Table("By author", _names(AuthorScore), map(astuple, self.authors)),
            Table("By work", _names(WorkScore), map(astuple, self.works)),
            Table("Calibration", ("words", *_names(Band)), bands),
        ]


def _cells(found: Performance) -> list[Cell]:
    estimates = (getattr(found, name) for name in _ESTIMATES)
    figures = [cell for it in estimates for cell in (astuple(it) if it else [None] * 3)]
    return [getattr(found, name) for name in _SIZES] + figures


def _names(record: Any) -> list[str]:
    return [field.name for field in fields(record)]


def _plain(value: Any) -> Any:
    """With lists for tuples, as JSON would give back."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
