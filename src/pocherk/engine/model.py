"""The fitted model: everything that a verdict needs, with or without the texts behind it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ids, Ints
from pocherk.core.corpus import Corpus, RunningText
from pocherk.core.errors import PocherkError
from pocherk.core.message import Message
from pocherk.core.parallel import parallel_map
from pocherk.core.stream import Stream
from pocherk.engine.calibration import Calibration, Level, Weighed, method_weights
from pocherk.engine.decision import INCOMPARABLE, Policy, Reason, are_thin
from pocherk.engine.methods import LEADING
from pocherk.engine.methods.classic import Classic, shared_words
from pocherk.engine.methods.habits import Lines, Typing
from pocherk.engine.questions import Copy, Intake, Question
from pocherk.engine.reference import Cohort, Reference
from pocherk.engine.scoring import Fit, Marks, Method, Scorer, Training, mark
from pocherk.engine.trials import Trials
from pocherk.features.style.chance import Vectors
from pocherk.features.style.counting import Counter
from pocherk.features.style.scope import EVERYTHING, Scope
from pocherk.features.style.spacing import are_verse, with_spacing
from pocherk.features.style.syntax import with_tags

Uses = tuple[bool, ...]
"""Whether each method of a model counts."""
_TEXTS_SEEN = 400


class Profile(NamedTuple):
    """How one author uses each feature."""

    rates: Vectors
    """Per 1,000 words."""
    spread: Vectors
    """The share of their bundles that have it."""


class Kept(NamedTuple):
    """What a model file holds in place of the texts."""

    intake: Intake
    profiles: Mapping[tuple[int, int], Profile]
    second_opinion: tuple[Method, Scorer]


@dataclass(frozen=True, eq=False)
class Model:
    authors: list[str]
    """The candidates. The background has columns after theirs, and no names."""
    cohort: Cohort
    methods: tuple[Method, ...]
    weights: Floats
    whole: Fit
    source: Trials | Kept
    scope: Scope = EVERYTHING
    calibrations: dict[Uses, Calibration] = field(default_factory=dict)
    prepared: dict[str, Any] = field(default_factory=dict)
    """What analyses have made of the known texts, kept for the next question."""
    _profiles: dict[tuple[int, int], Profile] = field(default_factory=dict)
    _last_counters: list[tuple[Ids, list[Counter]]] = field(default_factory=list)

    @classmethod
    def fit(
        cls, reference: Reference, method: str = "whitened", as_typed: bool = False, **options: Any
    ) -> "Model":
        joining: list[type[Typing]] = []
        if LEADING[method].is_cosine:
            joining += [Lines] if not reference.scope.features and _is_verse(reference) else []
            joining += [Typing] if as_typed else []
        reference = replace(reference, is_spaced=True) if joining else reference
        _ = reference.chunks  # The methods share them.
        kinds: list[type[Method]] = [LEADING[method], *joining]
        methods = tuple(parallel_map(lambda it: it.of(reference, **options), kinds))
        trials, cohort = Trials.of(reference, methods), reference.cohort
        authors = reference.names[: cohort.candidates]
        weights = method_weights(trials, [it.weight for it in joining])
        return cls(authors, cohort, methods, weights, trials.whole, trials, reference.scope)

    @property
    def trials(self) -> Trials:
        if isinstance(self.source, Kept):
            raise PocherkError(
                "This needs the known texts, and a model file does not hold them. Give their "
                "folder, or an index of them (pocherk index TEXTS -o FILE)."
            )
        return self.source

    @property
    def has_texts(self) -> bool:
        return isinstance(self.source, Trials)

    @property
    def settings(self) -> dict[str, Any]:
        own = {key: value for method in self.methods for key, value in method.settings.items()}
        own |= self.scope.settings
        joined = zip(self.methods[1:], self.weights[1:].tolist(), strict=True)
        weights = {f"{method.name}_weight": weight for method, weight in joined}
        background = len(self.cohort.books) - len(self.authors)
        return {**own, **weights, "as_typed": self.is_typed, "background": background}

    @property
    def is_typed(self) -> bool:
        return any(it.name == Typing.name for it in self.methods)

    @cached_property
    def intake(self) -> Intake:
        source = self.source
        return source.intake if isinstance(source, Kept) else Intake.of(source.reference)

    def calibration(self, uses: Uses | None = None) -> Calibration:
        uses = uses or (True,) * len(self.methods)
        if uses not in self.calibrations:
            self.calibrations[uses] = Calibration.of(self.trials, self.weights * uses)
        return self.calibrations[uses]

    def profile(self, method: int, author: int) -> Profile:
        if isinstance(self.source, Kept):
            return self.source.profiles[method, author]
        if (method, author) not in self._profiles:
            reference, counter = self.source.reference, self.source.trainings[method].counter
            own = reference.bundles.select(np.flatnonzero(reference.author_of_bundle == author))
            counts = counter.counts(own)
            rates = 1000 * counts.sum(axis=0) / np.float32(max(self.cohort.words[author], 1))
            self._profiles[method, author] = Profile(
                rates, (counts > 0).mean(axis=0, dtype=np.float32)
            )
        return self._profiles[method, author]

    def second_opinion(self, works: Ints | None = None) -> tuple[Method, Scorer]:
        """Classic Delta, fitted without these works if it can be."""
        if isinstance(self.source, Kept):
            return self.source.second_opinion
        training, scorer = self._delta
        if works is not None:
            scorer = training.fit(~training.reference.bundles_of(works))
        return training.method, scorer

    def examine(self, corpus: Corpus) -> "Examination":
        """Each text is marked by itself, so a batch changes nothing."""
        running, uses = corpus.running, np.ones((len(corpus), len(self.methods)), bool)
        for at, method in enumerate(self.methods):
            if method.name == Lines.name:
                uses[:, at] = are_verse(running)
        if len(self.methods) > 1 and (self.is_typed or running.originals):
            running = with_spacing(running)
        if self.scope.counts("tags"):
            running = with_tags(running, list(corpus))
        needs_marks = self.methods[0].is_cosine and self.scope.counts_marks
        spans, questions = self.intake.questions(corpus, running, self.whole, needs_marks)
        questions = [self._held_out(it) if it.source else it for it in questions]
        return Examination(self, running, spans, questions, self._counters(running), uses)

    def _counters(self, running: RunningText) -> list[Counter]:
        """The last are kept: texts that were loaded together share one vocabulary."""
        form_of, counters = self._last_counters[0] if self._last_counters else (None, [])
        if form_of is not running.form_of:
            counters = [method.counter(running) for method in self.methods]
            self._last_counters[:] = [(running.form_of, counters)]
        return counters

    def _held_out(self, question: Question) -> Question:
        assert question.source
        text, share, works = question.source
        fit = self.trials.without(works) if self.has_texts else None
        copy = Copy(*self.intake.texts[text], share, fit is not None, len(works))
        stuck: Reason = "only-work" if self.has_texts else "among-known"
        obstacle = question.obstacle or (None if fit else stuck)
        return replace(question, fit=fit or self.whole, copy_of=copy, obstacle=obstacle)

    @cached_property
    def _delta(self) -> tuple[Training, Scorer]:
        reference, training = self.trials.reference, self.trials.trainings[0]
        if isinstance(training.method, Classic):
            return training, self.whole.scorers[0]
        training = Training(reference, Classic.over(shared_words(reference)))
        return training, training.fit(np.ones(len(reference.bundles), bool))


@dataclass(frozen=True, eq=False)
class Examination:
    """Some questioned texts, marked and weighed. Every analysis of them reads this."""

    model: Model
    running: RunningText
    spans: Stream
    questions: Sequence[Question]
    counters: Sequence[Counter]
    uses: Flags
    """Shape (texts, methods): the lengths of lines count only for verse."""

    @cached_property
    def marks(self) -> Marks:
        model, rows = self.model, np.arange(len(self.questions))[:, None]
        jobs = list(zip((it.fit for it in self.questions), rows, strict=True))
        size, passage = len(model.cohort.books), model.calibration().passage
        return mark(self.counters, self.spans, jobs, size, passage, Message("working.attributing"))

    @cached_property
    def weighed(self) -> Weighed:
        return self._weigh(self.uses)

    @cached_property
    def untyped(self) -> Weighed:
        """As if typing were not counted."""
        return self._weigh(self.uses & [it.name != Typing.name for it in self.model.methods])

    @property
    def comparable(self) -> list[int]:
        """The rows for which the order of the candidates means something."""
        return [row for row, it in enumerate(self.questions) if it.obstacle not in INCOMPARABLE]

    def reasons(self, policy: Policy, weighed: Weighed | None = None) -> list[Reason]:
        weighed = weighed or self.weighed
        cohort, firsts = self.model.cohort, weighed.log_ratios.argmax(axis=1)
        is_thin = are_thin(cohort.words)[firsts]
        # The prior knows how far a book's own parts flatter a cosine, but not a Delta.
        can_reject = (cohort.books[firsts] > 1) | self.model.methods[0].is_cosine
        return [
            question.obstacle or ("few-works" if thin else _spared(reason, can))
            for question, thin, can, reason in zip(
                self.questions, is_thin, can_reject, policy.decide(weighed), strict=True
            )
        ]

    def weights(self, row: int) -> Floats:
        weights = self.model.weights * self.uses[row]
        return weights / weights.sum()

    def scores(self, row: int) -> Floats:
        """Of every author, the background too."""
        return self.weights(row) @ self.marks.scores[row]

    def order(self, row: int) -> Ints:
        """The candidates, best first."""
        scores = self.weights(row) @ self.marks.as_passage[row, :, : len(self.model.authors)]
        return np.argsort(-scores, kind="stable")

    def level(self, row: int) -> Level:
        calibration = self.model.calibration(tuple(self.uses[row].tolist()))
        return calibration.level(int(self._steps[row]))

    @cached_property
    def nearest_by_delta(self) -> list[str]:
        model, (method, scorer) = self.model, self.model.second_opinion()
        vectors, count = method.counter(self.running).vectors(self.spans), len(model.authors)
        scores = scorer.scores(vectors)[:, :count]
        for row, question in enumerate(self.questions):
            if question.hidden is not None:
                scorer = model.second_opinion(question.hidden)[1]
                scores[row] = scorer.scores(vectors[[row]])[0, :count]
        return [model.authors[it] for it in scores.argmax(axis=1)]

    @cached_property
    def _steps(self) -> Ints:
        return self.model.calibration().steps_for(self.spans.lengths)

    def _weigh(self, uses: Flags) -> Weighed:
        kinds, kind_of = np.unique(uses, axis=0, return_inverse=True)
        calibrations = [self.model.calibration(tuple(it)) for it in kinds.tolist()]
        return Weighed.in_groups(
            kind_of, lambda kind, rows: calibrations[kind].weigh(self.marks.select(rows))
        )


def _spared(reason: Reason, can_reject: bool) -> Reason:
    return "weak-match" if reason == "no-match" and not can_reject else reason


def _is_verse(reference: Reference) -> bool:
    """Whether most of the known texts are, with the authors weighing alike."""
    rows = np.arange(0, reference.known, reference.known // _TEXTS_SEEN + 1)
    authors = reference.author_of_text[rows]
    weights = 1 / np.bincount(authors)[authors]
    return bool(np.average(are_verse(reference.corpus.running.select(rows)), weights=weights) > 0.5)
