"""Did this one author write it? A likelihood ratio, and the General Imposters score."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, cast

import numpy as np

from pocherk.analyses.attribution import ByText, Examiner
from pocherk.core.arrays import Flags, Floats
from pocherk.core.corpus import Corpus, Entry
from pocherk.core.errors import PocherkError
from pocherk.core.message import Message, presenter, sentences
from pocherk.core.parallel import track
from pocherk.core.result import Table
from pocherk.core.settings import Settings
from pocherk.engine.calibration import remoteness_limit
from pocherk.engine.methods.classic import Classic
from pocherk.engine.questions import Copy, Question
from pocherk.engine.ratios import FEWEST_WORKS, Basis, Scale, standing
from pocherk.engine.reference import Reference
from pocherk.engine.trials import Model, Trial
from pocherk.features.fingerprints import Fingerprints
from pocherk.features.joining import join_corpora
from pocherk.features.language import LanguageProfile
from pocherk.features.style.chance import Vectors
from pocherk.features.units import words_of

Reason = Literal[
    "measured", "untypical", "few-works", "too-short", "other-language", "punctuation", "only-work"
]
Support = Literal["author", "others", "neither"]
Strength = Literal["weak", "moderate", "moderately strong", "strong"]


_SCALE: list[tuple[int, Strength]] = [
    (2, "weak"),
    (10, "moderate"),
    (100, "moderately strong"),
    (1000, "strong"),
]

MOST_HANDS = 200
"""More unnamed impostors than this are pooled into so many."""
_LEAST_SHARE, _PRINTS = 0.1, 500_000

WORDS, ROUNDS, IMPOSTORS = 2000, 100, 30

_STEPS_IN_A_HALVING = 2

_COLUMNS = (
    *("text", "words", "author", "likelihood_ratio", "supports", "strength", "is_bounded"),
    *("imposters_score", "score", "rival", "reason", "sentence"),
)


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
    """Whether the ratio was cut off at one of ``basis.bounds``."""
    imposters_score: float | None = None
    """General Imposters: the share of rounds in which the author was nearest."""
    score: float | None = None
    """How far the author stands out from the others. The ratio rises with it."""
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


def lineup(own: Corpus, impostors: Corpus, settings: Settings) -> Corpus:
    """Its notes name the impostors that were left out. ``settings`` are those of words."""
    impostors, notes = _fit_to_stand(own, impostors)
    unnamed = list(dict.fromkeys(it.work for it in impostors.entries if it.author is None))
    hand_of = {
        work: unnamed[at - at % -(-len(unnamed) // MOST_HANDS)] for at, work in enumerate(unnamed)
    }

    def as_impostor(entry: Entry) -> Entry:
        name = f"{entry.name} (impostor)" if entry.name in own else entry.name
        return replace(
            entry, name=name, author=entry.author or f"the author of {hand_of[entry.work]}"
        )

    impostors = replace(impostors, entries=tuple(map(as_impostor, impostors.entries)))
    both = join_corpora([replace(own, settings=settings), impostors], ["known", "impostors"])
    return replace(both, notes=notes)


def _fit_to_stand(own: Corpus, impostors: Corpus) -> tuple[Corpus, tuple[str, ...]]:
    """The author's own texts would weaken the ratio, and foreign ones would inflate it."""
    author, known, words = own.authors[0], words_of(own), words_of(impostors)
    prints = Fingerprints.of(known, max(int(known.lengths.sum()) // _PRINTS, 1))
    is_signed = [(it.author or "").casefold() == author.casefold() for it in impostors.entries]
    unfit = {
        "own": np.array(is_signed) | (prints.find(words)[1] >= _LEAST_SHARE),
        "foreign": LanguageProfile.of(known).foreign(words),
    }
    names = np.array(list(impostors), object)
    notes = sentences(
        Message(f"verification.left_out.{why}", author=author, texts=names[flags].tolist())
        for why, flags in unfit.items()
        if flags.any()
    )
    kept = names[~np.any(list(unfit.values()), axis=0)]
    if not len(kept):
        raise PocherkError(
            f"No impostor is left. {' '.join(notes)} Give texts by other authors, in "
            "the same language and genre."
        )
    return impostors.select(kept), notes


class Imposters:
    """Each round takes half of the words, and half of the others' works, but at most 30.

    The draws are made once, so every text meets the same ones.
    """

    def __init__(self, known: Reference, seed: int) -> None:
        self.method = Classic.of(known, WORDS)
        self._owners = known.author_of_bundle
        random = np.random.default_rng(seed)
        size = len(self.method.style)
        self._words = (random.random((size, ROUNDS)).argsort(axis=0) < size / 2).astype(float)
        self._turns = random.random((len(self._owners), ROUNDS))

    def likeness(self, frequencies: Vectors) -> Floats:
        """Shape (known works, rounds): min-max similarity to a text."""
        works, scale = self._works
        text = frequencies * scale
        shared, either = (
            np.minimum(works, text) @ self._words,
            np.maximum(works, text) @ self._words,
        )
        likeness: Floats = shared / np.where(either > 0, either, 1)
        return likeness

    def score(self, likeness: Floats, author: int) -> float:
        """The share of rounds in which a work of the author's is nearer than every impostor.

        A work whose likeness is NaN takes no part.
        """
        present: Flags = ~np.isnan(likeness[:, 0])
        own, others = present & (self._owners == author), present & (self._owners != author)
        drawn = self._turns[others].argsort(axis=0)[: min(IMPOSTORS, (others.sum() + 1) // 2)]
        nearest = np.take_along_axis(likeness[others], drawn, axis=0).max(axis=0)
        return float(np.mean(likeness[own].max(axis=0) > nearest))

    @cached_property
    def _works(self) -> tuple[Floats, Floats]:
        """Relative frequencies over their standard deviations, and one over those."""
        known = self.method.known
        frequencies = self.method.counter(known.corpus.running).vectors(known.bundles).astype(float)
        spread = frequencies.std(axis=0)
        scale = 1 / np.where(spread > 0, spread, np.inf)
        return frequencies * scale, scale


class Measured(NamedTuple):
    """What is measured of a text, whichever author it is then set against."""

    asked: Question
    standing: Floats
    step: int
    """Of length, down from the longest."""
    remoteness: float
    likeness: Floats


@dataclass(frozen=True, eq=False)
class Verifier:
    examiner: Examiner
    imposters: Imposters
    closed_set: bool = False
    """Whether the writer is surely one of the known authors."""
    _trials: dict[int, tuple[Trial, Trial]] = field(default_factory=dict)
    _scales: dict[tuple[int, int], Scale | None] = field(default_factory=dict)

    @property
    def model(self) -> Model:
        return self.examiner.model

    def questions(self, corpus: Corpus) -> Iterator[Measured]:
        known, running = self.model.known, corpus.running
        counter, words = self.model.method.counter(running), self.imposters.method.counter(running)
        for asked in track(
            self.examiner.intake.questions(corpus), Message("working.verifying"), len(corpus)
        ):
            span, scorer = asked.span, asked.scorer
            scores, length, remoteness = self._scaled.on_measured_scale(
                self.model.score(counter, span, scorer)[0], counter, span, asked.words, scorer
            )
            halvings = max(np.log2(self._scaled.calibration.longest / max(length, 1)), 0)
            step = round(halvings * _STEPS_IN_A_HALVING)
            likeness = self.imposters.likeness(words.vectors(span)[0])
            if asked.source:
                likeness[known.bundle_of_work[asked.source.works]] = np.nan
            yield Measured(asked, standing(scores[None])[0], step, remoteness, likeness)

    def finding(self, question: Measured, author: int) -> Finding:
        asked, authors = question.asked, self.model.known.authors
        setting = authors[author], len(authors) - 1, self.closed_set
        found = Finding(asked.text.entry.name, asked.words, *setting, asked.copy_of, "few-works")
        if asked.obstacle:
            return replace(found, reason=cast(Reason, asked.obstacle))
        score = float(question.standing[author])
        found = replace(
            found,
            imposters_score=self.imposters.score(question.likeness, author),
            score=score,
            rival=next(authors[it] for it in np.argsort(-question.standing) if it != author),
        )
        if (scale := self.scale(author, question.step)) is None:
            return found
        ratio, found = scale.ratio(score), replace(found, basis=scale.basis)
        # A text in another genre is far from everyone, and may be least far from anyone.
        if ratio > 1 and question.remoteness > remoteness_limit(self._trials[question.step][0]):
            return replace(found, reason="untypical")
        is_bounded = ratio in scale.basis.bounds
        return replace(found, likelihood_ratio=ratio, reason="measured", is_bounded=is_bounded)

    def scale(self, author: int, step: int) -> Scale | None:
        known = self.model.known
        words = self._scaled.calibration.longest / 2 ** (step / _STEPS_IN_A_HALVING)
        if step not in self._trials:
            held, outside = self.model.trials(*known.passages(words))
            if self.closed_set:
                # An author of one work can be tried only as a stranger.
                outside = outside.select(np.flatnonzero(~np.isin(outside.authors, held.authors)))
            self._trials[step] = held, outside
        if (author, step) not in self._scales:
            self._scales[author, step] = Scale.of(known, author, words, *self._trials[step])
        return self._scales[author, step]

    @cached_property
    def _scaled(self) -> Examiner:
        """For no longer passages than the works that can be held out, if others' are longer."""
        known, calibration = self.model.known, self.examiner.calibration
        can_be_held = np.bincount(known.author_of_work)[known.author_of_work] > 1
        lengths = np.sort(known.work_words[can_be_held])
        longest = min([calibration.longest, *lengths[-FEWEST_WORKS:].tolist()])
        return Examiner(replace(calibration, longest=longest, measured={}))


def verify_texts(
    examiner: Examiner,
    questioned: Corpus,
    author: str,
    closed_set: bool,
    seed: int,
    settings: Mapping[str, Any],
    notes: tuple[str, ...],
) -> "Verification":
    known = examiner.model.known
    verifier, column = (
        Verifier(examiner, Imposters(known, seed), closed_set),
        known.authors.index(author),
    )
    findings, scales = [], {}
    for question in verifier.questions(questioned):
        findings.append(verifier.finding(question, column))
        if findings[-1].basis and (scale := verifier.scale(column, question.step)):
            scales[scale.basis.words] = scale
    own = {
        **examiner.model.method.settings,
        "author": author,
        "others": len(known.authors) - 1,
        "works": len(known.author_of_work),
        "imposters_words": len(verifier.imposters.method.style),
        "imposters_rounds": ROUNDS,
        "closed_set": closed_set,
        "seed": seed,
    }
    return Verification(author, tuple(findings), scales, {**settings, **own}, notes)


@dataclass(frozen=True, eq=False, repr=False)
class Verification(ByText[Finding]):
    """Iterate over it for the findings, or index it by a text's name or place."""

    author: str
    results: tuple[Finding, ...]
    scales: Mapping[int, Scale]
    """The trials behind the findings, by their ``basis.words``."""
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
