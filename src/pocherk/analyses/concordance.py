"""A word, a phrase or a clue wherever it occurs, in its context, with each author's rate."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from fnmatch import translate
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar, NamedTuple

import numpy as np

from pocherk.core.arrays import Flags, Ints, bounds_of, span_positions
from pocherk.core.corpus import Corpus, RunningText, Text
from pocherk.core.result import Result, Table
from pocherk.features.style.search import occurrences
from pocherk.features.units import words_of

KINDS = ("word", "letters", "pair", "triple", "clause", "habit", "spelling", "line")
"""As clues are named. 'word' also takes a phrase."""
AS_TYPED = ("habit", "spelling", "line")
"""The kinds that are not folded, and are sought among those that recur in the texts."""
ORDERS = ("text", "left", "right")
WILDCARD = "*"

_SORTED_BY_TOKENS = 3
# Of a word that was mended or made modern.
_REST_OF_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f]|[-‐\xad¬'’]\s*(?=[^\W_]))*")
_SPACES = re.compile(r"\s+")


@dataclass(frozen=True)
class Line:
    text: str
    author: str | None
    before: str
    match: str
    after: str
    start: int
    stop: int
    """The match is ``original[start:stop]`` of its text."""


@dataclass(frozen=True)
class Rate:
    """Of an author, or of one text that has none."""

    author: str | None
    text: str | None
    count: int
    words: int
    rate: float
    """Per 1,000 words."""
    texts_with: int
    texts: int

    @property
    def name(self) -> str:
        return self.author or self.text or ""


class Matches(NamedTuple):
    """For each, in the order of the texts: its text, and its first and last token there."""

    rows: Ints
    firsts: Ints
    lasts: Ints


@dataclass(frozen=True, eq=False, repr=False)
class Concordance(Result):
    corpus: Corpus
    matches: Matches
    settings: dict[str, Any]
    shown: int
    """How many lines a screen shows of each author."""

    view: ClassVar = "concordance:view"

    def __len__(self) -> int:
        return len(self.matches.rows)

    @cached_property
    def rates(self) -> tuple[Rate, ...]:
        """The authors from the highest rate down, and then likewise the texts that have none."""
        counts = np.bincount(self.matches.rows, minlength=len(self.corpus))
        lengths, rates = words_of(self.corpus).lengths, []
        for (author, text), rows in self._rows.items():
            count, words = int(counts[rows].sum()), int(lengths[rows].sum())
            spread = int(np.count_nonzero(counts[rows])), len(rows)
            rates.append(Rate(author, text, count, words, 1000 * count / max(words, 1), *spread))
        return tuple(sorted(rates, key=lambda it: (it.author is None, -it.rate, it.name)))

    def lines(self, of: Rate | None = None, part: slice = slice(None)) -> Iterator[Line]:
        """Those of one of the ``rates``, or of each in turn."""
        return self._lines(self._chosen(of)[part])

    def sample(self, of: Rate, most: int) -> list[Line]:
        """At most so many lines, evenly spread."""
        chosen = self._chosen(of)
        count = min(len(chosen), most)
        middles = len(chosen) * (2 * np.arange(count) + 1) // (2 * count or 1)
        return list(self._lines(chosen[middles]))

    def to_dict(self) -> dict[str, Any]:
        return {
            "rates": list(map(asdict, self.rates)),
            "lines": list(map(vars, self.lines())),
            "settings": self.settings,
        }

    def tables(self) -> list[Table]:
        lines = (list(vars(it).values()) for it in self.lines())
        rates = (list(vars(it).values()) for it in self.rates)
        return [
            Table("Lines", list(Line.__annotations__), lines),
            Table("Rates per 1,000 words", list(Rate.__annotations__), rates),
        ]

    @cached_property
    def _rows(self) -> dict[tuple[str | None, str | None], list[int]]:
        rows: dict[tuple[str | None, str | None], list[int]] = {}
        for row, entry in enumerate(self.corpus.entries):
            rows.setdefault((entry.author, None if entry.author else entry.name), []).append(row)
        return rows

    def _chosen(self, of: Rate | None) -> Ints:
        if of is None:
            return np.concatenate([self._chosen(it) for it in self.rates])
        rows = np.array(self._rows[of.author, of.text])
        starts, stops = np.searchsorted(self.matches.rows, [rows, rows + 1])
        chosen = span_positions(starts, stops - starts)
        if self.settings["sort"] == "text" or not len(chosen):
            return chosen
        return chosen[np.lexsort(self._neighbours(chosen)[::-1])]

    def _neighbours(self, chosen: Ints) -> Ints:
        """Shape (tokens, matches): the alphabetical ranks of the tokens to one side, outwards."""
        running, (rows, firsts, lasts) = self.corpus.running, (it[chosen] for it in self.matches)
        spelled, steps = running.spelled, np.arange(1, _SORTED_BY_TOKENS + 1)[:, None]
        tokens = firsts - steps if self.settings["sort"] == "left" else lasts + steps
        inside = np.clip(tokens, 0, spelled.lengths[rows] - 1)
        ids = running.form_of[spelled.ids[spelled.starts[rows] + inside]]
        used, where = np.unique(ids, return_inverse=True)
        ranks = np.argsort(np.argsort(np.array(running.forms.take(used), object)))
        return np.where(tokens == inside, ranks[where], -1)

    def _lines(self, chosen: Ints) -> Iterator[Line]:
        # A text is decoded once, though sorted lines come back to it.
        text_at = lru_cache(256)(lambda row: Text(self.corpus, row))
        types = self.corpus.running.spelled.vocabulary
        spelling_of = cache(lambda token: types.take(np.array([token]))[0])
        for row, first, last in zip(*(it[chosen].tolist() for it in self.matches), strict=True):
            yield _line(text_at(row), first, last, self.settings["context"], spelling_of)


def find(
    running: RunningText, kind: str, tokens: Sequence[str], common: Sequence[str] | None
) -> Matches:
    """``tokens`` are spelled as the corpus's forms are. ``common`` are a model's words."""
    if kind == "word":
        return _phrase(running, [_types_of(running, token) for token in tokens])
    firsts, lasts = zip(*occurrences(running, kind, " ".join(tokens), common), strict=True)
    rows = np.repeat(np.arange(len(firsts)), list(map(len, firsts)))
    return Matches(rows, np.concatenate(firsts), np.concatenate(lasts))


def is_pattern(token: str) -> bool:
    """A lone asterisk is a mark like any other."""
    return WILDCARD in token and bool(token.strip(WILDCARD))


def _types_of(running: RunningText, token: str) -> Flags:
    if not is_pattern(token):
        return running.form_of == running.forms.ids_of([token])[0]
    fits = re.compile(translate(re.sub(r"[?\[]", r"[\g<0>]", token))).match
    return np.fromiter(map(bool, map(fits, running.forms.strings)), bool)[running.form_of]


def _phrase(running: RunningText, types: Sequence[Flags]) -> Matches:
    found = []
    for rows, block in running.spelled.blocks():
        ids = block.ids[span_positions(block.starts, block.lengths)]
        bounds = bounds_of(block.lengths)
        starts = np.flatnonzero(types[0][ids[: max(len(ids) - len(types) + 1, 0)]])
        for step, fits in enumerate(types[1:], 1):
            starts = starts[fits[ids[starts + step]]]
        owners = np.searchsorted(bounds, starts, "right") - 1
        is_within = starts + len(types) <= bounds[owners + 1]
        found.append(((owners + rows.start)[is_within], (starts - bounds[owners])[is_within]))
    owners, firsts = map(np.concatenate, zip(*found, strict=True))
    return Matches(owners, firsts, firsts + len(types) - 1)


def _line(
    text: Text, first: int, last: int, context: int, spelling_of: Callable[[int], str]
) -> Line:
    places, original = text.places.data, text.original
    ids = text.corpus.running.spelled.row(text.row).data

    def end_of(token: int) -> int:
        """What lies before the next token may be markup or a signature, and not only space."""
        start, spelling = places[token], spelling_of(ids[token])
        limit = places[token + 1] if token + 1 < len(places) else len(original)
        is_as_printed = original.startswith(spelling, start)
        if is_as_printed and not spelling[-1].isalpha():
            return start + len(spelling)
        rest = _REST_OF_WORD.match(original, start + len(spelling) * is_as_printed, limit)
        return max(rest.end() if rest else 0, start + 1)

    start, stop = places[first], end_of(last)
    left, right = places[max(first - context, 0)], end_of(min(last + context, len(places) - 1))
    parts = (original[a:b] for a, b in ((left, start), (start, stop), (stop, right)))
    before, match, after = (_SPACES.sub(" ", part) for part in parts)
    return Line(text.entry.name, text.entry.author, before, match, after, start, stop)
