"""What an editor would have evened out, and the lengths of lines, as runs of symbols.

For typing, a word is 'a', 'C' or 'A' by its case, a number is '0', and marks and white space stay
as typed. For verse, a line is its numbers of words and of syllables, and the mark that ends it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import sqrt
from typing import Literal

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ids, Ints, bounds_of, span_positions
from pocherk.core.corpus import RunningText
from pocherk.core.kernel import Kernel
from pocherk.core.stream import Stream
from pocherk.features.counts import tally
from pocherk.features.style.chance import Chance, Vectors
from pocherk.features.style.counting import Counter

Kind = Literal["habit", "line"]
_LONGEST_RUN, _SYMBOLS = 5, 250
_RUNS_OF_A_LENGTH = {"habit": 1000, "line": 300}
_COMMON_FORMS, _LONGEST_MARK = 300, 4
_MOST_WORDS, _MOST_SYLLABLES = 12, 20
_LINE_ENDS = ["↵", ",", ".", "...", "!", "?", ";", ":"]
_BLOCKS_AT_ONCE = 64
_SHOWN = str.maketrans({" ": "·", "\n": "↵"})
_WORD, _SIGN = "[aCA0]", r"[^aCA0ё+·↵]"
# The first that matches names the habit.
_HABITS = {
    "emoticon": r"([:;=]-?[()]+|<0)",
    "emoji": "([\u2600-\u27bf\U0001f000-\U0001faff])",
    "repeated": r"([!?()]{2,}|\.{2,}|…|,,|--)",
    "two-spaces": "··",
    "no-space-after": "[aCA]([,.!?;:])[aCA]",
    "space-before": f"{_WORD}·([,.!?;:)])",
    "small-after": "([.!?])·a",
    "small-opening": "↵a",
    "no-final-mark": f"{_WORD}↵",
    "indent": "↵·",
    "yo": "ё",
    "drawn-out": r"[aCA]\+",
    "apostrophe": "[aCA](['’`´ʼ])a",
    "spaced-dash": "·([-–—])·",
    "closed-dash": f"{_WORD}([–—]){_WORD}",
    "quotes": '(["“”„«»‘])',
    "capitals": "A",
    "paragraph-after": f"({_SIGN})↵↵",
    "line-after": f"({_SIGN})↵",
    "paragraph": "↵↵",
    "line": "↵",
    "numbers": "0",
}
_JOINT, _DRAWN_OUT = re.compile(r"[\W_]"), re.compile(r"([^\WIXx])\1\1")
_SYLLABLE = re.compile("[аеёиоуыэюяіїє]|[aeiouyàáâäåæèéêëìíîïòóôöøœùúûüαεηιουωάέήίόύώ]+")


@dataclass(frozen=True, eq=False)
class Habits:
    """The features, in the order of their columns: runs, and then spellings."""

    kind: Kind
    symbols: list[str]
    runs: Ids
    """Shape (runs, 2): the column of the run less its last symbol, or -1; and that symbol."""
    spellings: list[str]
    """Common words as typed, where there is more than one way: 'i' and 'I', 'ещё' and 'еще'."""
    rates: Floats

    def __len__(self) -> int:
        return len(self.rates)

    def spell(self, column: int) -> tuple[str, str]:
        """The kind of feature and its spelling: ('habit', 'a,a'), ('line', '5w 8s')."""
        if column >= len(self.runs):
            return "spelling", self.spellings[column - len(self.runs)]
        joint = " " * (self.kind == "line")
        return self.kind, joint.join(self.symbols[it].translate(_SHOWN) for it in self.run(column))

    def run(self, column: int) -> list[int]:
        shorter, symbol = self.runs[column].tolist()
        return [*(self.run(shorter) if shorter >= 0 else []), symbol]

    @cached_property
    def chance(self) -> Chance:
        return Chance(self.rates)

    @cached_property
    def longer(self) -> Ids:
        """By column and next symbol, the longer run. Row -2 is the empty run, and -1 is none."""
        table = np.full((len(self.runs) + 2, len(self.symbols) + 1), -1, np.int32)
        shorter, symbols = self.runs.T
        table[np.where(shorter < 0, -2, shorter), symbols] = np.arange(len(self.runs))
        return table


@lru_cache(1 << 13)
def habit_of(feature: str) -> tuple[str, str] | None:
    """What a run of symbols shows, if that is plain: a code, and the marks that it is about.

    >>> habit_of("a,a"), habit_of("a·a")
    (('no-space-after', ','), None)
    """
    for code, pattern in _HABITS.items():
        if found := re.search(pattern, feature):
            return code, found[1] if found.groups() else ""
    return None


def choose_habits(
    kind: Kind, spaced: RunningText, sample: Stream, stopwords: Sequence[str] = ()
) -> Habits:
    """From spans of a text that has been through ``with_spacing``."""
    writer = _Writer(kind, spaced)
    symbols, _, is_first = writer.write(sample)
    listed = _commonest(np.bincount(symbols, minlength=1), _SYMBOLS)
    place = np.full(len(writer.symbols), -1)
    place[listed] = np.arange(len(listed))
    symbols, shorter = place[symbols], np.full(len(symbols), -1)
    runs: list[Ints] = []
    counts, can_go_on = [], symbols >= 0
    for _ in range(_LONGEST_RUN):
        keys = np.where(can_go_on, (shorter + 1) * _SYMBOLS + symbols, -1)
        seen = np.bincount(keys[can_go_on], minlength=1)
        chosen = _commonest(seen, _RUNS_OF_A_LENGTH[kind])
        column_of = np.full(len(seen) + 1, -1)
        column_of[chosen] = sum(map(len, runs)) + np.arange(len(chosen))
        runs.append(np.column_stack([chosen // _SYMBOLS - 1, chosen % _SYMBOLS]))
        counts.append(seen[chosen])
        shorter = np.roll(column_of[keys], 1)
        can_go_on = (shorter >= 0) & (symbols >= 0) & ~is_first
    spellings = _spellings(spaced, sample, stopwords) if kind == "habit" else {}
    rates = np.concatenate([*counts, list(spellings.values())]) / sample.lengths.sum()
    names = [writer.symbols[it] for it in listed]
    return Habits(kind, names, np.vstack(runs).astype(np.int32), list(spellings), rates)


class HabitCounter(Counter):
    """For a text that has been through ``with_spacing``."""

    def __init__(self, habits: Habits, spaced: RunningText) -> None:
        super().__init__(habits.chance, spaced)
        self._habits, self._writer = habits, _Writer(habits.kind, spaced)
        self._symbol_of = _places(self._writer.symbols, habits.symbols)
        typed = [it.rstrip() for it in spaced.spelled.vocabulary.strings]
        self._spelling_of = _places(typed, habits.spellings, len(habits.runs))

    def occurrences(self, span: Stream, columns: list[int]) -> list[tuple[Ints, Ints]]:
        found = dict.fromkeys(columns, (np.zeros(0, np.int64),) * 2)
        for length, (seen, tokens) in enumerate(self._found(span)):
            for column in set(columns).intersection(seen.tolist()):
                lasts = np.flatnonzero(seen == column)
                found[column] = tokens[lasts - max(length - 1, 0)], tokens[lasts]
        return [found[column] for column in columns]

    def _add(self, blocks: Stream, owners: Ints, sums: Vectors, roots: bool) -> None:
        for first in range(0, len(blocks), _BLOCKS_AT_ONCE):
            batch = slice(first, first + _BLOCKS_AT_ONCE)
            part = blocks.select(batch)
            for columns, tokens in self._found(part):
                _add_columns(
                    *(columns, np.searchsorted(tokens, bounds_of(part.lengths))),
                    *(owners[batch], roots),
                    counts=np.zeros(self._size, np.int32),
                    sums=sums,
                    steps=4 * len(columns),
                )

    def _found(self, spans: Stream) -> Iterator[tuple[Ids, Ints]]:
        """Columns, or -1, and the tokens at which they end: spellings, then runs of each length."""
        ids = spans.ids[span_positions(spans.starts, spans.lengths)]
        yield self._spelling_of[ids], np.arange(len(ids))
        written, tokens, is_first = self._writer.write(spans)
        runs = np.empty((_LONGEST_RUN, len(written)), np.int32)
        symbols = self._symbol_of[written]
        _find_runs(symbols, is_first, self._habits.longer, runs=runs, steps=2 * runs.size)
        yield from ((columns, tokens) for columns in runs)


@Kernel
def _find_runs(symbols: Ids, is_first: Flags, longer: Ids, runs: Ids) -> None:
    for at in range(len(symbols)):
        runs[0, at] = longer[-2, symbols[at]]
        for length in range(1, _LONGEST_RUN):
            runs[length, at] = -1 if is_first[at] else longer[runs[length - 1, at - 1], symbols[at]]


@Kernel
def _add_columns(
    columns: Ids, bounds: Ints, owners: Ints, roots: bool, counts: Ids, sums: Vectors
) -> None:
    for block in range(len(owners)):
        for at in range(bounds[block], bounds[block + 1]):
            if columns[at] >= 0:
                counts[columns[at]] += 1
        for at in range(bounds[block], bounds[block + 1]):
            column = columns[at]
            if column >= 0 and counts[column]:
                sums[owners[block], column] += sqrt(counts[column]) if roots else counts[column]
                counts[column] = 0


class _Writer:
    """Writes spans of spaced tokens as symbols."""

    def __init__(self, kind: Kind, spaced: RunningText) -> None:
        self._kind, self._is_word = kind, spaced.is_word
        types = spaced.spelled.vocabulary.strings
        tokens = [it.rstrip() for it in types]
        gaps = [it[len(token) :] for it, token in zip(types, tokens, strict=True)]
        if kind == "habit":
            shape_of = {token: _shape(token) for token in set(tokens)}
            shapes = [shape_of[token] for token in tokens]
            self.symbols = sorted({*shapes, *gaps} - {""})
            self._of_type = np.column_stack([_places(it, self.symbols) for it in (shapes, gaps)])
        else:
            self.symbols = ["¶", *(f"{it}w" for it in range(_MOST_WORDS + 1))]
            self.symbols += [*(f"{it}s" for it in range(_MOST_SYLLABLES + 1)), *_LINE_ENDS]
            ends = _places(spaced.forms.take(spaced.form_of), _LINE_ENDS, self.symbols.index("↵"))
            syllables = [len(_SYLLABLE.findall(it.lower())) or len(it) // 2 for it in tokens]
            self._of_type = np.column_stack([[it.count("\n") for it in gaps], syllables, ends])

    def write(self, spans: Stream) -> tuple[Ids, Ints, Flags]:
        """The symbols, the token of each, and whether each is the first of its span."""
        ids = spans.ids[span_positions(spans.starts, spans.lengths)]
        bounds = bounds_of(spans.lengths)
        if self._kind == "habit":
            tokens, table = np.arange(len(ids), dtype=np.int64), self._of_type.take(ids, axis=0)
        else:
            tokens, table = self._lines(ids, bounds)
        cells = np.flatnonzero(table.ravel() >= 0)
        tokens, is_first = tokens[cells // table.shape[1]], np.zeros(len(cells) + 1, bool)
        is_first[np.searchsorted(tokens, bounds)] = True
        return table.ravel()[cells], tokens, is_first[:-1]

    def _lines(self, ids: Ids, bounds: Ints) -> tuple[Ints, Ids]:
        breaks, syllables, marks = self._of_type[ids].T
        ends, is_word = np.flatnonzero(breaks), self._is_word[ids]
        openings = bounds[np.searchsorted(bounds, ends, "right") - 1]
        firsts = np.maximum(np.append(0, ends + 1)[:-1], openings)
        words, sounds = (
            sums[ends + 1] - sums[firsts]
            for sums in (bounds_of(is_word.astype(np.int64)), bounds_of(syllables * is_word))
        )
        columns = (
            1 + np.minimum(words, _MOST_WORDS),
            2 + _MOST_WORDS + np.minimum(sounds, _MOST_SYLLABLES),
            np.where(marks[ends] < 0, self.symbols.index("↵"), marks[ends]),
            np.where(breaks[ends] > 1, 0, -1),
        )
        return ends, np.column_stack(columns).astype(np.int32)


def _shape(token: str) -> str:
    """A word keeps its kind of apostrophe or hyphen, its ё, and a letter drawn out as in 'sooo'."""
    if token[0].isdigit():
        return "0"
    if not any(map(str.isalpha, token)):
        return token[:_LONGEST_MARK]
    case = "A" if token.isupper() and len(token) > 1 else "C" if token[0].isupper() else "a"
    joint = None if token.isalpha() else _JOINT.search(token)
    drawn_out = "+" * bool(_DRAWN_OUT.search(token))
    return case + "ё" * ("ё" in token) + drawn_out + (f"{joint[0]}a" if joint else "")


def _spellings(spaced: RunningText, sample: Stream, stopwords: Sequence[str]) -> dict[str, int]:
    ids = sample.ids[span_positions(sample.starts, sample.lengths)]
    counts = np.bincount(ids, minlength=len(spaced.form_of)) * spaced.is_word
    counts[np.isin(spaced.form_of, spaced.forms.ids_of(stopwords))] = 0
    common = _commonest(np.bincount(spaced.form_of, counts).astype(np.int64), _COMMON_FORMS)
    types = np.flatnonzero(np.isin(spaced.form_of, common) & (counts > 0))
    # A word of one span tells its subject, and must not be given away with a model.
    spans = tally(sample.recode(spaced.form_of, spaced.forms)).spread
    types = types[spans[spaced.form_of[types]] >= min(2, len(sample))]
    ways: dict[int, dict[str, int]] = {}
    for at, typed in zip(types.tolist(), spaced.spelled.vocabulary.take(types), strict=True):
        own = ways.setdefault(int(spaced.form_of[at]), {})
        own[typed.rstrip()] = own.get(typed.rstrip(), 0) + int(counts[at])
    return {way: count for own in ways.values() if len(own) > 1 for way, count in own.items()}


def _commonest(counts: Ints, most: int) -> Ints:
    """Of those that recur."""
    return np.argsort(-counts, kind="stable")[: min(most, int((counts > 1).sum()))]


def _places(strings: list[str], among: list[str], first: int = 0) -> Ids:
    place = {string: at for at, string in enumerate(among, first)}
    return np.array([place.get(string, -1) for string in strings], np.int32)
