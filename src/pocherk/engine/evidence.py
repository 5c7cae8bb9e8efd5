"""The features that make the first candidate's lead over the second, with quotations."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Floats, Ints
from pocherk.core.corpus import Text
from pocherk.engine.methods import Scorer
from pocherk.engine.trials import Model
from pocherk.features.style.chance import Vectors
from pocherk.features.style.counting import StyleCounter
from pocherk.features.style.patterns import PLACEHOLDERS

FAVOURING, AGAINST = 10, 5
_CONSIDERED = 60

QUOTATIONS = 2
_CONTEXT_TOKENS = 6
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
    """'word', 'letters' (with _ for a word's edge), 'pair', 'triple' or 'clause'."""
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


@dataclass(frozen=True)
class Clues:
    favouring: tuple[Clue, ...]
    against: tuple[Clue, ...]
    survives: bool


class _Seen(NamedTuple):
    kind: str
    feature: str
    occurrences: float

    def repeats(self, other: "_Seen") -> bool:
        """Whether it says again what the other says: 'pon_' or 'upon ‹word›' after 'upon'."""
        a, b, as_often = self.feature, other.feature, self.occurrences == other.occurrences
        if self.kind == "letters" and other.kind == "letters":
            ends = 2 if as_often else 3
            return a[:ends] in b or a[-ends:] in b
        if self.kind == "letters":
            return other.kind == "word" and a in f"_{b}_"
        if self.kind not in ("pair", "triple") or other.kind == "letters" or not as_often:
            return False
        own, others = (set(it.split()).difference(PLACEHOLDERS) for it in (a, b))
        return bool(own and others) and (own <= others or others <= own)


@dataclass(frozen=True, eq=False)
class ClueFinder:
    model: Model
    _rates: dict[int, Floats] = field(default_factory=dict)

    def find(
        self,
        text: Text,
        counter: StyleCounter,
        vector: Vectors,
        scorer: Scorer,
        pair: tuple[int, int],
    ) -> Clues:
        span = text.corpus.running.spelled.select([text.row])
        counts = counter.counts(span)[0].astype(float)
        rates = 1000 * counts / max(counter.words(span)[0], 1)
        first, second = (self._author_rates(author) for author in pair)
        parts = scorer.margin_parts(vector, *pair)
        # A weight may only offset its neighbours'. Show those that the plain rates bear out.
        leaning = np.sign((rates - (first + second) / 2) * (first - second))
        favouring, repeats = self._strongest(parts * (leaning > 0), counts, FAVOURING)
        against, _ = self._strongest(-parts * (leaning < 0), counts, AGAINST)
        shown = favouring + against
        clues = [
            Clue(
                *self.model.method.style.spell(column),
                float(parts[column]),
                int(counts[column]),
                float(rates[column]),
                float(first[column]),
                float(second[column]),
                quotations(text, *found),
            )
            for column, found in zip(shown, counter.occurrences(span, shown), strict=True)
        ]
        without, removed = vector.copy(), favouring + repeats
        without[removed] = scorer.centres[list(pair)][:, removed].mean(axis=0)
        survives = bool(scorer.scores(without[None])[0].argmax() == pair[0])
        return Clues(tuple(clues[: len(favouring)]), tuple(clues[len(favouring) :]), survives)

    def _strongest(self, parts: Floats, counts: Floats, most: int) -> tuple[list[int], list[int]]:
        """The columns to show, and those that only repeat one of them."""
        best = np.argpartition(-parts, min(_CONSIDERED, len(parts) - 1))[:_CONSIDERED]
        ranked = sorted(best[parts[best] > 0].tolist(), key=lambda column: (-parts[column], column))
        seen = {it: _Seen(*self.model.method.style.spell(it), counts[it]) for it in ranked}
        words = [it for it in seen.values() if it.kind == "word"]
        shown: list[int] = []
        repeats = []
        for column, feature in seen.items():
            if any(map(feature.repeats, [*words, *(seen[it] for it in shown)])):
                repeats.append(column)
            elif len(shown) < most:
                shown.append(column)
        return shown, repeats

    def _author_rates(self, author: int) -> Floats:
        if author not in self._rates:
            known = self.model.known
            bundles = known.bundles.select(np.flatnonzero(known.author_of_bundle == author))
            counts = self.model.method.counter(known.corpus.running).counts(bundles)
            words = known.work_words[known.author_of_work == author].sum()
            self._rates[author] = 1000 * counts.sum(axis=0, dtype=float) / words
        return self._rates[author]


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
