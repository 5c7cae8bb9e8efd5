"""The features that make the first candidate's lead over the second, and where they stand."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.corpus import Text
from pocherk.core.kernel import Kernel
from pocherk.engine.model import Examination
from pocherk.engine.scoring import Fit, mark
from pocherk.features.style.chance import Vectors
from pocherk.features.style.habits import habit_of
from pocherk.features.style.patterns import PLACEHOLDERS
from pocherk.features.style.selection import Style

FAVOURING, AGAINST, QUOTATIONS = 10, 5, 2
_CONSIDERED, _CONTEXT_TOKENS = 60, 6
# A clue that a scholar can defend occurs, or was due, this often, and in this share of the works.
_RECURS, _WIDESPREAD = 3, 0.5
_LETTERS_MERIT, _SHADED_TOKENS = 0.5, 200
_NOT_TOKENS = ("letters", "habit", "spelling", "line")
_SPACES = re.compile(r"\s+")


@dataclass(frozen=True)
class Quotation:
    before: str
    match: str
    after: str
    start: int | None
    """The character of the text at which the match starts, if the text itself was kept."""


@dataclass(frozen=True)
class Clue:
    """A feature that tells the first candidate from the second. Rates are per 1,000 words."""

    kind: str
    """'word', 'letters' (with _ for a word's edge), 'pair', 'triple' or 'clause'; of typing,
    'habit' or 'spelling'; of verse, 'line'."""
    feature: str
    weight: float
    """What it adds to the first candidate's lead; negative if it favours the second."""
    count: int
    rate: float
    first_rate: float
    second_rate: float
    quotations: tuple[Quotation, ...]


@dataclass(frozen=True)
class Evidence:
    first: str
    second: str
    lead: float
    """The first candidate's score less the second's."""
    favouring: tuple[Clue, ...]
    against: tuple[Clue, ...]
    survives: bool
    """Whether the first candidate is still first without the favouring clues."""
    delta_author: str
    """The nearest profile by classic Delta."""

    @property
    def delta_agrees(self) -> bool:
        return self.delta_author == self.first


class Passage(NamedTuple):
    """Characters of the text, and whom they favour if they are read alone."""

    start: int
    stop: int
    author: str | None
    """None if a stranger is as likely, or the passage is in another language."""
    strength: float
    """From 0, where the author is as likely as a stranger, to 1."""


class Mark(NamedTuple):
    """One occurrence of a clue, in characters of the text."""

    start: int
    stop: int
    clue: Clue


class Reading(NamedTuple):
    passages: tuple[Passage, ...]
    """They cover the text."""
    marks: tuple[Mark, ...]


class _Term(NamedTuple):
    """One feature's part in a lead."""

    rank: tuple[bool, float]
    method: int
    column: int
    seen: "_Seen"


class _Seen(NamedTuple):
    kind: str
    feature: str
    occurrences: float

    def repeats(self, others: Iterable["_Seen"]) -> bool:
        """Whether it says again what another says: 'pon_' or 'upon ‹word›' after 'upon'."""
        kind, own, times = self
        if kind in ("habit", "line"):
            habit = habit_of(own) or own
            alike = (it.feature for it in others if it.kind == kind)
            return any(own in it or it in own or habit == habit_of(it) for it in alike)
        if kind == "spelling":
            words = (it.feature.lower() for it in others if it.kind in ("word", "spelling"))
            return own.lower() in words
        if kind == "letters":
            for other_kind, other, other_times in others:
                if other_kind == "word" and own in f"_{other}_":
                    return True
                ends = 2 if times == other_times else 3
                if other_kind == "letters" and (own[:ends] in other or own[-ends:] in other):
                    return True
        elif kind in ("pair", "triple") and (spelled := _spelled_in(own)):
            for other_kind, other, other_times in others:
                if other_kind not in _NOT_TOKENS and times / 2 <= other_times <= 2 * times:
                    theirs = _spelled_in(other)
                    if theirs and (spelled <= theirs or theirs <= spelled):
                        return True
        return False


@lru_cache(1 << 14)
def _spelled_in(pattern: str) -> frozenset[str]:
    return frozenset(pattern.split()).difference(PLACEHOLDERS)


class Explanation:
    """Of one text's ranking."""

    def __init__(self, examination: Examination, row: int) -> None:
        self._examination, self._row, self._model = examination, row, examination.model
        self._question, self._weights = examination.questions[row], examination.weights(row)
        self._pair = first, second = examination.order(row)[:2].tolist()
        self._vectors = [it.vectors(self._question.span)[0] for it in examination.counters]
        self._counts = [it.counts(self._question.span)[0] for it in examination.counters]
        scorers = zip(self._weights, self._question.fit.scorers, self._vectors, strict=True)
        self._parts = [weight * it.margin_parts(own, first, second) for weight, it, own in scorers]
        terms = [self._terms(method) for method in np.flatnonzero(self._weights).tolist()]
        favouring = list(_by_strength([it for own, _ in terms for it in own], FAVOURING))
        against = _by_strength([it for _, own in terms for it in own], AGAINST)
        self._favouring = [term for term, is_shown in favouring if is_shown]
        self._repeats = [term for term, is_shown in favouring if not is_shown]
        self._against = list(islice((term for term, is_shown in against if is_shown), AGAINST))
        self._clues = list(self._found(self._favouring + self._against))

    def evidence(self) -> Evidence:
        first, second = (self._model.authors[it] for it in self._pair)
        scores, shown = self._examination.scores(self._row), len(self._favouring)
        clues = tuple(clue for clue, _, _ in self._clues)
        lead = float(scores[self._pair[0]] - scores[self._pair[1]])
        delta_author = self._examination.nearest_by_delta[self._row]
        return Evidence(
            first, second, lead, clues[:shown], clues[shown:], self._survives(), delta_author
        )

    def reading(self) -> Reading:
        text = self._question.text
        ends = _token_ends(text)
        marks = (
            Mark(int(text.places[first]), int(ends[last]), clue)
            for clue, firsts, lasts in self._clues
            for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)
        )
        in_order = sorted(marks, key=lambda it: it[:2])
        return Reading(tuple(passages(self._examination, self._row)), tuple(in_order))

    @property
    def _words(self) -> int:
        return max(self._question.words - self._question.passed_over, 1)

    def _terms(self, method: int) -> list[list[_Term]]:
        """Those for the first candidate, and those for the second."""
        own, other = (self._model.profile(method, author) for author in self._pair)
        counts, features = self._counts[method], self._model.methods[method].features
        merits, recurs = np.empty(len(counts)), np.empty(len(counts), bool)
        _merits(
            *(self._parts[method], counts, *own, *other, self._words, self._question.words),
            merits=merits,
            recurs=recurs,
            steps=4 * len(counts),
        )
        if isinstance(features, Style):
            # Whole words and patterns can be looked up and argued about; letter runs hardly.
            merits[len(features.words) :][: len(features.grams)] *= _LETTERS_MERIT
        sides = []
        for side in (merits, -merits):
            columns = np.flatnonzero(side > 0)
            if len(columns) > _CONSIDERED:
                ranks = side[columns] + recurs[columns] * side.max()
                columns = np.sort(columns[np.argpartition(-ranks, _CONSIDERED)[:_CONSIDERED]])
            rows = (
                it.tolist() for it in (columns, recurs[columns], side[columns], counts[columns])
            )
            sides.append(
                [
                    _Term((often, merit), method, at, _Seen(*features.spell(at), count))
                    for at, often, merit, count in zip(*rows, strict=True)
                ]
            )
        return sides

    def _found(self, terms: Sequence[_Term]) -> Iterator[tuple[Clue, Ints, Ints]]:
        """Each clue, with the first and last token of its every occurrence in the whole text."""
        question = self._question
        places: dict[tuple[int, int], tuple[Ints, Ints]] = {}
        for method, counter in enumerate(self._examination.counters):
            if columns := [it.column for it in terms if it.method == method]:
                found = zip(columns, counter.occurrences(question.span, columns), strict=True)
                places |= {(method, column): it for column, it in found}
        quote = _Quoter(question.text)
        for _, method, column, (kind, feature, count) in terms:
            firsts, lasts = map(question.in_text, places[method, column])
            weight, rate = float(self._parts[method][column]), 1000 * count / self._words
            usual = (float(self._model.profile(method, it).rates[column]) for it in self._pair)
            figures = weight, int(count), rate, next(usual), next(usual)
            yield Clue(kind, feature, *figures, quote.some(firsts, lasts)), firsts, lasts

    def _survives(self) -> bool:
        fit, neutral = self._question.fit, [it.copy() for it in self._vectors]
        for method, (vector, scorer) in enumerate(zip(neutral, fit.scorers, strict=True)):
            if columns := [
                it.column for it in self._favouring + self._repeats if it.method == method
            ]:
                vector[columns] = scorer.centres[np.ix_(self._pair, columns)].mean(axis=0)
        scores = self._weights @ fit.scores([it[None] for it in neutral])[0]
        return bool(scores[: len(self._model.authors)].argmax() == self._pair[0])


@Kernel
def _merits(
    parts: Floats,
    counts: Vectors,
    own_rates: Vectors,
    own_spread: Vectors,
    other_rates: Vectors,
    other_spread: Vectors,
    judged_words: int,
    words: int,
    merits: Floats,
    recurs: Flags,
) -> None:
    """How good a clue each feature makes, with a minus sign if it favours the other author."""
    for at in range(len(parts)):
        own, other = float(own_rates[at]), float(other_rates[at])
        spread = own_spread[at] if own > other else other_spread[at]
        excess = 1000 * float(counts[at]) / judged_words - (own + other) / 2
        often = counts[at] if excess > 0 else max(own, other) * words / 1000
        recurs[at] = (often >= _RECURS) & (spread > _WIDESPREAD)
        # A weight may only offset its neighbours'. Show those that the plain rates bear out.
        is_borne_out = parts[at] * excess * (own - other) > 0
        merits[at] = is_borne_out * parts[at] * min(often / _RECURS, 1) * spread


def _by_strength(terms: list[_Term], most: int) -> Iterator[tuple[_Term, bool]]:
    """So many to show, and those that only repeat one of them; and whether each is to be shown."""
    terms = [it for it in terms if it.seen.kind != "habit" or habit_of(it.seen.feature)]
    words = [it.seen for it in terms if it.seen.kind == "word"]
    shown: list[_Seen] = []
    for term in sorted(terms, key=lambda it: it.rank, reverse=True):
        if term.seen.repeats(chain(shown, words)):
            yield term, False
        elif len(shown) < most:
            shown.append(term.seen)
            yield term, True


def passages(examination: Examination, row: int) -> Iterator[Passage]:
    """Runs of whole sentences, each weighed as a text of its own."""
    question, model = examination.questions[row], examination.model
    text, spans = question.text, question.in_runs(_SHADED_TOKENS)
    calibration = model.calibration(tuple(examination.uses[row].tolist()))
    jobs: list[tuple[Fit, Ints]] = [(question.fit, np.arange(len(spans)))]
    marks = mark(examination.counters, spans, jobs, len(model.cohort.books), calibration.passage)
    ratios = np.exp(calibration.weigh(marks).log_ratios)
    chances: Floats = (ratios.max(axis=1) - 1) / (ratios.sum(axis=1) + ratios.shape[1])
    firsts, lasts = (
        question.in_text(it - spans.starts[0]) for it in (spans.starts, spans.stops - 1)
    )
    places, done = np.append(text.places, len(text.original)), 0
    for first, last, best, chance in zip(
        firsts, lasts, ratios.argmax(axis=1), chances, strict=True
    ):
        start, stop = int(places[first]) if first else 0, int(places[last + 1])
        if start > done:
            yield Passage(done, start, None, 0.0)
        author = model.authors[best] if chance > 0 else None
        yield Passage(start, done := stop, author, max(float(chance), 0.0))
    if done < len(text.original):
        yield Passage(done, len(text.original), None, 0.0)


def _token_ends(text: Text) -> Ints:
    spelled, places = text.corpus.running.spelled, text.places.astype(np.int64)
    ends = places + spelled.vocabulary.lengths[spelled.row(text.row)]
    return np.minimum(ends, np.append(places[1:], len(text.original)))


class _Quoter:
    def __init__(self, text: Text) -> None:
        running = text.corpus.running
        self._ids, self._types = running.spelled.row(text.row), running.spelled.vocabulary
        self._original = None if running.originals is None else text.original
        if self._original is not None:
            # What follows the last token, such as a licence, is not part of the text.
            self._places = np.append(text.places, _token_ends(text)[-1]).data

    def some(self, firsts: Ints, lasts: Ints) -> tuple[Quotation, ...]:
        """A few of the occurrences that run from these tokens to these, spread over the text."""
        count = min(len(firsts), QUOTATIONS)
        chosen = [len(firsts) * (2 * place + 1) // (2 * count) for place in range(count)]
        return tuple([self._quote(firsts.item(at), lasts.item(at) + 1) for at in chosen])

    def _quote(self, first: int, stop: int) -> Quotation:
        ids, original = self._ids, self._original
        edges = max(first - _CONTEXT_TOKENS, 0), first, stop, min(stop + _CONTEXT_TOKENS, len(ids))
        if original is None:
            before, match, after = (
                " ".join(self._types.take(ids[a:b])) for a, b in pairwise(edges)
            )
            return Quotation(before and before + " ", match, after and " " + after, None)
        a, b, c, d = [self._places[edge] for edge in edges]
        c = b + len(original[b:c].rstrip())
        parts = original[a:b], original[b:c], original[c:d].rstrip()
        before, match, after = [_SPACES.sub(" ", it) for it in parts]
        return Quotation(before, match, after, b)
