"""Did this one author write it? A likelihood ratio, and the General Imposters score."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, cast, get_args

import numpy as np

from pocherk.analyses.attribution import ByText
from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.message import Message, presenter
from pocherk.core.parallel import track
from pocherk.core.result import Table
from pocherk.engine.calibration import Level, Weighed, bounds_of_ratio
from pocherk.engine.decision import Policy, are_thin
from pocherk.engine.methods.classic import Classic
from pocherk.engine.model import Examination, Model
from pocherk.engine.questions import Copy
from pocherk.engine.reference import Reference, balanced
from pocherk.features.style.chance import Vectors

Reason = Literal[
    "measured",
    "untypical",
    "few-works",
    "too-short",
    "other-language",
    "punctuation",
    "only-work",
    "among-known",
]
Support = Literal["author", "others", "neither"]
Strength = Literal["weak", "moderate", "moderately strong", "strong"]


_SCALE: list[tuple[int, Strength]] = [
    (2, "weak"),
    (10, "moderate"),
    (100, "moderately strong"),
    (1000, "strong"),
]

WORDS, ROUNDS, IMPOSTORS = 2000, 100, 30


_COLUMNS = (
    *("text", "words", "author", "likelihood_ratio", "supports", "strength", "is_bounded"),
    *("imposters_score", "score", "rival", "reason", "sentence"),
)


@dataclass(frozen=True)
class Basis:
    """The case's own trials behind a ratio, on passages of about this many words."""

    words: int
    same_works: int
    """Held out and scored against their own author."""
    own_works: int
    """Those of them that are by the author in question."""
    other_works: int
    """By others, scored against the author in question."""


class Sample(NamedTuple):
    scores: Floats
    weights: Floats
    """They sum to 1."""


class Scale(NamedTuple):
    """The trials' scores, for the figure."""

    basis: Basis
    same: Sample
    """Held-out passages against their own author."""
    different: Sample
    """Passages by others against the author in question."""


@dataclass(frozen=True)
class Finding:
    text: str
    words: int
    author: str
    others: int
    closed_set: bool
    """Whether the alternative is one of those others, or anyone who is like them."""
    copy_of: Copy | None
    reason: Reason
    """'measured', or why there is no ratio."""
    likelihood_ratio: float | None = None
    """How many times likelier the text's score is if the author wrote it than if another did."""
    is_bounded: bool = False
    """Whether the ratio was cut off at the most that the trials and the prior can show."""
    imposters_score: float | None = None
    """General Imposters: the share of rounds in which the author was nearest."""
    score: float | None = None
    """The author's likeness to the text, on the scale of the trials' passages."""
    rival: str | None = None
    """The nearest of the others."""
    basis: Basis | None = None

    @property
    def supports(self) -> Support | None:
        if self.likelihood_ratio is None:
            return None
        if self.strength is None:
            return "neither"
        return "author" if self.likelihood_ratio > 1 else "others"

    @property
    def strength(self) -> Strength | None:
        """The ratio in words, whichever side it favours."""
        ratio = self.likelihood_ratio or 1
        reached = [word for least, word in _SCALE if max(ratio, 1 / ratio) >= least - 1e-9]
        return reached[-1] if reached else None

    @property
    def sentence(self) -> str:
        """The finding and the measurement behind it, in English."""

        return str(presenter("views.verification").sentence(self))


class Imposters:
    """Each round takes half of the words, and half of the others' works, but at most 30.

    The draws are made once, so every text meets the same ones.
    """

    def __init__(self, known: Reference, seed: int) -> None:
        self._known, self.method = known, Classic.of(known, n_mfw=WORDS)
        self._owners, self._seed = known.author_of_bundle, seed
        random = np.random.default_rng(seed)
        size = len(self.method.features)
        self._words = (random.random((size, ROUNDS)).argsort(axis=0) < size / 2).astype(float)
        self._queues = random.random((len(self._owners), ROUNDS)).argsort(axis=0)

    @classmethod
    def of(cls, model: Model, seed: int) -> "Imposters":
        """A model keeps the last that it was asked for."""
        last: Imposters | None = model.prepared.get("imposters")
        if last is None or last._seed != seed:
            last = model.prepared["imposters"] = cls(model.trials.reference, seed)
        return last

    def scores(
        self, frequencies: Vectors, authors: Iterable[int], hidden: Ints | None = None
    ) -> list[float]:
        """For each author, the share of rounds in which a work of theirs is nearer, by min-max,
        than every impostor. The ``hidden`` works take no part."""
        works, scale = self._works
        text = frequencies * scale
        used = np.flatnonzero(text)
        least = works[:, used]
        shared = np.minimum(least, text[used], out=least) @ self._words[used]
        either = self._totals + text @ self._words - shared
        likeness = shared / np.where(either > 0, either, 1)
        present: Flags = ~self._known.bundles_of(
            np.zeros(0, np.int64) if hidden is None else hidden
        )
        return [self._score(likeness, present, author) for author in authors]

    def _score(self, likeness: Floats, present: Flags, author: int) -> float:
        own, others = present & (self._owners == author), present & (self._owners != author)
        count = min(IMPOSTORS, (others.sum() + 1) // 2)
        # Of each round's queue, only the head need be looked at.
        queues = self._queues[: count + (~others).sum()]
        is_drawn = others[queues] & (np.cumsum(others[queues], axis=0) <= count)
        nearest = np.take_along_axis(likeness, queues, axis=0).max(0, where=is_drawn, initial=0)
        return float(np.mean(likeness[own].max(axis=0) > nearest))

    @cached_property
    def _totals(self) -> Floats:
        return self._works[0] @ self._words

    @cached_property
    def _works(self) -> tuple[Floats, Floats]:
        """Relative frequencies over their standard deviations, and one over those."""
        known = self._known
        frequencies = self.method.counter(known.running).vectors(known.bundles).astype(float)
        spread = frequencies.std(axis=0)
        scale = 1 / np.where(spread > 0, spread, np.inf)
        return np.asfortranarray(frequencies * scale), scale


def log_ratios_of(weighed: Weighed, author: int, closed_set: bool, impostors: bool) -> Floats:
    """For the author against the other candidates or, as likely unless ruled out, a stranger.

    Impostors stand for strangers; in a closed set, they are the only others.
    """
    logs = weighed.logits if impostors and closed_set else weighed.log_ratios
    rivals = np.delete(logs, author, axis=1)
    if not rivals.shape[1]:
        return logs[:, author]
    others = np.logaddexp.reduce(rivals, axis=1) - np.log(rivals.shape[1])
    return logs[:, author] - (others if closed_set else np.logaddexp(others, 0) - np.log(2))


def verify_texts(
    examination: Examination,
    author: str,
    closed_set: bool,
    seed: int,
    settings: Mapping[str, Any],
    notes: tuple[str, ...],
) -> "Verification":
    model, impostors = examination.model, settings["against"] == "impostors"
    names = model.trials.reference.names if impostors else model.authors
    column, bounds = model.authors.index(author), bounds_of_ratio(model.cohort)
    # Before the weighing: among many authors, only the last length's trials are kept.
    scales = _scales(examination, column) if model.has_texts else {}
    weighed = examination.weighed
    with np.errstate(over="ignore"):
        unbounded = np.exp(log_ratios_of(weighed, column, closed_set, impostors))
    imposters = Imposters.of(model, seed) if model.has_texts else None
    counter = imposters and imposters.method.counter(examination.running)
    reasons, findings = examination.reasons(Policy()), []
    for row, question in enumerate(track(examination.questions, Message("working.verifying"))):
        setting = author, len(names) - 1, closed_set, question.copy_of
        is_measured = reasons[row] not in get_args(Reason) or reasons[row] == "few-works"
        reason = "measured" if is_measured else cast(Reason, reasons[row])
        reason = "few-works" if is_measured and are_thin(model.cohort.words)[column] else reason
        found = Finding(question.text.entry.name, question.words, *setting, reason)
        if not question.obstacle:
            level = examination.level(row)
            logits, basis = weighed.logits[row, : len(names)].copy(), _basis(level, model, column)
            logits[column] = -np.inf
            found = replace(
                found,
                score=float(level.scores(examination.marks.select(np.array([row])))[0, column]),
                rival=names[logits.argmax()] if len(names) > 1 else None,
                basis=basis,
            )
            if imposters and counter:
                hidden = question.source and question.source.works
                (score,) = imposters.scores(counter.vectors(question.span)[0], [column], hidden)
                found = replace(found, imposters_score=score)
        if reason == "measured":
            ratio = float(np.clip(unbounded[row], *bounds))
            found = replace(found, likelihood_ratio=ratio, is_bounded=ratio in bounds)
        findings.append(found)
    own = {
        **model.settings,
        "author": author,
        "others": len(names) - 1,
        "works": int(model.cohort.books.sum()),
        "imposters_words": imposters and len(imposters.method.features),
        "imposters_rounds": ROUNDS,
        "closed_set": closed_set,
        "seed": seed,
    }
    return Verification(author, tuple(findings), scales, {**settings, **own}, notes)


def _basis(level: Level, model: Model, author: int) -> Basis:
    works = np.minimum(level.units, model.cohort.books).astype(int)
    same = works * (model.cohort.books > 1)
    others = int(works.sum() - works[author])
    return Basis(level.reliability.words, int(same.sum()), int(same[author]), others)


def _scales(examination: Examination, author: int) -> dict[int, Scale]:
    scales, rows = {}, (row for row, it in enumerate(examination.questions) if not it.obstacle)
    for level in map(examination.level, rows):
        if level.reliability.words not in scales:
            scales[level.reliability.words] = _scale(level, examination.model, author)
    return scales


def _scale(level: Level, model: Model, author: int) -> Scale:
    trial = model.trials.at(level.tokens)
    scores, is_other = level.scores(trial.marks), trial.authors != author
    own = Sample(
        scores[np.arange(len(scores)), trial.authors], balanced(trial.authors, trial.bundles)
    )
    weights = balanced(trial.authors[is_other], trial.bundles[is_other])
    return Scale(_basis(level, model, author), own, Sample(scores[is_other, author], weights))


@dataclass(frozen=True, eq=False, repr=False)
class Verification(ByText[Finding]):
    """Iterate over it for the findings, or index it by a text's name or place."""

    author: str
    results: tuple[Finding, ...]
    scales: Mapping[int, Scale]
    """The trials behind the findings, by their ``basis.words``. A model file has none."""
    settings: Mapping[str, Any]
    notes: tuple[str, ...] = ()
    """What in the known texts may mislead, and what was left out."""

    view: ClassVar = "verification:view"
    figure: ClassVar[str | None] = "verification"

    def to_dict(self) -> dict[str, Any]:
        results = [asdict(it) | {name: getattr(it, name) for name in _COLUMNS} for it in self]
        return {
            "author": self.author,
            "results": results,
            "notes": list(self.notes),
            "settings": dict(self.settings),
        }

    def tables(self) -> list[Table]:
        rows = ([getattr(it, name) for name in _COLUMNS] for it in self)
        return [Table("Verification", _COLUMNS, rows)]
