"""The features that make the first candidate's lead over the second, and where they stand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.corpus import Text
from pocherk.engine.model import Examination
from pocherk.engine.scoring import Features, Fit, mark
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
    figures: tuple[float, int, float, float, float]


class _Seen(NamedTuple):
    kind: str
    feature: str
    occurrences: float

    def repeats(self, other: "_Seen") -> bool:
        """Whether it says again what the other says: 'pon_' or 'upon ‹word›' after 'upon'."""
        a, b, as_often = self.feature, other.feature, self.occurrences == other.occurrences
        fewer, more = sorted([self.occurrences, other.occurrences])
        if self.kind in ("habit", "line"):
            habit = habit_of(a)
            return self.kind == other.kind and (a in b or b in a or (habit or a) == habit_of(b))
        if self.kind == "spelling":
            return other.kind in ("word", "spelling") and a.lower() == b.lower()
        if self.kind == "letters" and other.kind == "letters":
            ends = 2 if as_often else 3
            return a[:ends] in b or a[-ends:] in b
        if self.kind == "letters":
            return other.kind == "word" and a in f"_{b}_"
        if self.kind not in ("pair", "triple") or other.kind in _NOT_TOKENS or 2 * fewer < more:
            return False
        own, others = (set(it.split()).difference(PLACEHOLDERS) for it in (a, b))
        return bool(own and others) and (own <= others or others <= own)


class Explanation:
    """Of one text's ranking."""

    def __init__(self, examination: Examination, row: int) -> None:
        self._examination, self._row, self._model = examination, row, examination.model
        self._question, self._weights = examination.questions[row], examination.weights(row)
        self._pair = first, second = examination.order(row)[:2].tolist()
        self._vectors = [it.vectors(self._question.span)[0] for it in examination.counters]
        terms = [
            self._terms(method, first, second) for method in np.flatnonzero(self._weights).tolist()
        ]
        self._favouring, self._repeats = _strongest(
            [it for own, _ in terms for it in own], FAVOURING
        )
        self._against = _strongest([it for _, own in terms for it in own], AGAINST)[0]
        self._clues = list(self._found(self._favouring + self._against))

    def evidence(self, delta_author: str) -> Evidence:
        first, second = (self._model.authors[it] for it in self._pair)
        scores, shown = self._examination.scores(self._row), len(self._favouring)
        clues = tuple(clue for clue, _, _ in self._clues)
        lead = float(scores[self._pair[0]] - scores[self._pair[1]])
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

    def _terms(self, method: int, first: int, second: int) -> list[list[_Term]]:
        """Those for the first candidate, and those for the second."""
        question, model = self._question, self._model
        counts = self._examination.counters[method].counts(question.span)[0].astype(float)
        rates = 1000 * counts / max(question.words - question.passed_over, 1)
        own, other = (model.profile(method, author) for author in (first, second))
        scorer = question.fit.scorers[method]
        parts = self._weights[method] * scorer.margin_parts(self._vectors[method], first, second)
        # A weight may only offset its neighbours'. Show those that the plain rates bear out.
        leaning = np.sign((rates - (own.rates + other.rates) / 2) * (own.rates - other.rates))
        is_own = own.rates > other.rates
        due = np.maximum(own.rates, other.rates) * question.words / 1000
        often = np.where(rates > (own.rates + other.rates) / 2, counts, due)
        spread = np.where(is_own, own.spread, other.spread)
        recurs = (often >= _RECURS) & (spread > _WIDESPREAD)
        # Whole words and patterns can be looked up and argued about; letter runs hardly.
        is_letters = _is_letters(model.methods[method].features)
        spread = spread * np.where(is_letters, _LETTERS_MERIT, 1)
        sides = []
        for side in (1, -1):
            merit = side * parts * (leaning == side) * np.minimum(often / _RECURS, 1) * spread
            ranks = np.where(merit > 0, merit + recurs * merit.max(), 0)
            best = np.argpartition(-ranks, min(_CONSIDERED, len(ranks) - 1))[:_CONSIDERED]
            sides.append(
                [
                    _Term(
                        *((bool(recurs[at]), float(merit[at])), method, at),
                        _Seen(*model.methods[method].features.spell(at), counts[at]),
                        (
                            *(float(parts[at]), int(counts[at]), float(rates[at])),
                            *(float(own.rates[at]), float(other.rates[at])),
                        ),
                    )
                    for at in sorted(best[ranks[best] > 0].tolist())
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
        for term in terms:
            firsts, lasts = (question.in_text(it) for it in places[term.method, term.column])
            quoted = quotations(question.text, firsts, lasts)
            yield Clue(term.seen.kind, term.seen.feature, *term.figures, quoted), firsts, lasts

    def _survives(self) -> bool:
        fit, neutral = self._question.fit, [it.copy() for it in self._vectors]
        for term in self._favouring + self._repeats:
            centres = fit.scorers[term.method].centres
            neutral[term.method][term.column] = centres[self._pair, term.column].mean()
        scores = self._weights @ fit.scores([it[None] for it in neutral])[0]
        return bool(scores[: len(self._model.authors)].argmax() == self._pair[0])


def _is_letters(features: Features) -> Flags:
    flags = np.zeros(len(features.rates), bool)
    if isinstance(features, Style):
        flags[len(features.words) :][: len(features.grams)] = True
    return flags


def _strongest(terms: list[_Term], most: int) -> tuple[list[_Term], list[_Term]]:
    """Those to show, and those that only repeat one of them."""
    terms = [it for it in terms if it.seen.kind != "habit" or habit_of(it.seen.feature)]
    words = [it.seen for it in terms if it.seen.kind == "word"]
    shown: list[_Term] = []
    repeats = []
    for term in sorted(terms, key=lambda it: it.rank, reverse=True):
        if any(map(term.seen.repeats, [*words, *(it.seen for it in shown)])):
            repeats.append(term)
        elif len(shown) < most:
            shown.append(term)
    return shown, repeats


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


def quotations(text: Text, firsts: Ints, lasts: Ints) -> tuple[Quotation, ...]:
    """A few of the occurrences that run from these tokens to these, spread over the text."""
    count = min(len(firsts), QUOTATIONS)
    chosen = [len(firsts) * (2 * place + 1) // (2 * count) for place in range(count)]
    return tuple(_quote(text, int(firsts[at]), int(lasts[at]) + 1) for at in chosen)


def _quote(text: Text, first: int, stop: int) -> Quotation:
    running = text.corpus.running
    ids = running.spelled.row(text.row)
    edges = [max(first - _CONTEXT_TOKENS, 0), first, stop, min(stop + _CONTEXT_TOKENS, len(ids))]
    spell = running.spelled.vocabulary.take
    if running.originals is None:
        before, match, after = (" ".join(spell(ids[a:b])) for a, b in pairwise(edges))
        return Quotation(before and before + " ", match, after and " " + after, None)
    places, original = text.places, text.original
    # What follows the last token, such as a licence, is not part of the text.
    end = int(places[-1]) + int(running.spelled.vocabulary.lengths[ids[-1]])
    a, b, c, d = (int(places[edge]) if edge < len(ids) else end for edge in edges)
    c = b + len(original[b:c].rstrip())
    before, match, after = (_SPACES.sub(" ", original[x:y]) for x, y in ((a, b), (b, c), (c, d)))
    return Quotation(before, match, after.rstrip(), b)
