"""Lines that recur word for word across texts: signatures, disclaimers and sites' footers.

They are found as whole lines or paragraphs near the ends of texts, and then cut wherever their
tokens stand, so that it does not matter how another text wraps them.
"""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pocherk.core.arrays import Codes, Flags, Ids, Ints, batches_of, bounds_of, span_positions
from pocherk.core.corpus import Entry, RecurringLine, RunningText
from pocherk.core.memory import Spool, release
from pocherk.core.message import Message, Sentence
from pocherk.core.parallel import parallel_map
from pocherk.core.stream import Stream

Hashes = NDArray[np.uint64]
Lines = frozenset[RecurringLine]
LineStarts: TypeAlias = "array[int]"
"""By turns, the first token of a line and what it starts: cheaper to make than NumPy's arrays."""

KIND = "recurring"
"""Their key in ``Entry.omitted``."""

# The characters examined at each end: room for more words than _MOST_SHARED.
_EDGE = 4_000
# A shorter line is anyone's; up to _SURE_WORDS it may be chance, or a turn of the writer's own.
_LEAST_WORDS, _SURE_WORDS = 4, 8
_LEAST_WORKS, _MANY_WORKS = 3, 8
_HABITUAL_SHARE = 1 / 3
# Texts that have more words than this in common overlap; so do just two that have _FEW_SHARED.
_MOST_SHARED, _FEW_SHARED = 400, 30
_SIGNATURE_LINES = 8

_LINE, _PARAGRAPH, _UNEXAMINED = 0, 1, 2
_LINE_END = re.compile(r"\n(\s*\n)?")
_LONE_RETURN = re.compile(r"\r(?!\n)")
_NO_LINES = array("i")

_EVERY_ROW = -1
_TOKENS_AT_ONCE, _SIEVE_BITS = 1 << 18, 18
_BASE = 0x9E3779B97F4A7C15


def lines_of(text: str, places: Ints | Codes) -> LineStarts:
    """The lines near a text's ends. ``places`` has the character at which each token starts."""
    starts = places.data
    first = starts[0]
    text = text[first : starts[-1]].replace("\u2028", "\n")
    text = _LONE_RETURN.sub("\n", text) if "\r" in text else text
    lines, at = [0, _PARAGRAPH], 0
    while end := _LINE_END.search(text, at):
        at = end.end()
        lines += bisect_left(starts, first + at), _PARAGRAPH if end[1] else _LINE
        if at > _EDGE and (resumed := text.rfind("\n", at, -_EDGE)) > at:
            lines[-1], at = _UNEXAMINED, resumed
    return array("i", lines) if at else _NO_LINES


def find_recurring(
    running: RunningText, entries: Sequence[Entry], lines: Sequence[LineStarts]
) -> Lines:
    """The boilerplate of these texts. ``lines`` holds each one's ``lines_of``."""
    rows = np.flatnonzero([len(it) for it in lines])
    if len({entries[row].work for row in rows.tolist()}) < 2:
        return frozenset()
    work_of = _numbered([entry.work for entry in entries])
    hasher, sizes = _Hasher(running), np.minimum(running.spelled.lengths[rows], _EDGE)
    parts = parallel_map(
        partial(_candidates, hasher, lines), [rows[it] for it in batches_of(sizes, _TOKENS_AT_ONCE)]
    )
    found = _Candidates(*map(np.concatenate, zip(*parts, strict=True)))
    found = found.where(_works_with(found.hash, work_of[found.row]) > 1)
    found = found.where(_is_boilerplate(found, running, entries, work_of))
    columns = (found.opening, found.stop - found.start, found.hash)
    return frozenset(zip(*(column.tolist() for column in columns), strict=True))


def find_in_joined(running: RunningText, entries: Sequence[Entry]) -> dict[int, Lines]:
    """For each text that was joined from several, the lines that recur among those."""
    found, originals, spelled = {}, running.originals, running.spelled
    for row, spans in enumerate(originals.spans if originals else ()):
        members = [span for span in spans if span.kind == "text"]
        if originals is None or len(members) < 2:
            continue
        text, offset = originals.text(row), spelled.starts[row]
        places = originals.places[offset : spelled.stops[row]]
        edges = places.searchsorted(np.array([(it.start, it.stop) for it in members], np.uint32))
        lines = [lines_of(text, places[a:b]) if b > a else _NO_LINES for a, b in edges.tolist()]
        apart = replace(spelled, starts=edges[:, 0] + offset, stops=edges[:, 1] + offset)
        works = [Entry(it.label, None, it.label, typed=entries[row].typed) for it in members]
        if own := find_recurring(replace(running, spelled=apart), works, lines):
            found[row] = own
    return found


class _Candidates(NamedTuple):
    """Runs of whole lines. ``start`` and ``stop`` count the tokens of the text in ``row``."""

    row: Ints
    start: Ints
    stop: Ints
    words: Ints
    closes: Flags
    """Whether it stands in the last lines of its text."""
    hash: Hashes
    opening: Hashes

    def where(self, chosen: Flags) -> "_Candidates":
        return _Candidates(*(column[chosen] for column in self))  # type: ignore[arg-type]


def _candidates(hasher: "_Hasher", lines: Sequence[LineStarts], rows: Ints) -> _Candidates:
    """Each line, each paragraph, and each run of short lines that ends a text."""
    spelled, own = hasher.running.spelled, [lines[row] for row in rows.tolist()]
    counts = [len(it) // 2 for it in own]
    start, kind = np.frombuffer(b"".join(own), np.intc).astype(np.int64).reshape(-1, 2).T
    row, ends = np.repeat(rows, counts), bounds_of(counts)[1:]
    stop = np.roll(start, -1)
    stop[ends - 1] = spelled.lengths[rows]
    sizes = np.where(kind == _UNEXAMINED, 0, stop - start)
    runs = hasher.runs(spelled.ids[span_positions(spelled.starts[row] + start, sizes)])
    release(spelled.ids)
    line, text_end = np.arange(len(row)), np.repeat(ends, counts)
    opens = (kind != _LINE) | (np.roll(kind, 1) == _UNEXAMINED)
    paragraph_end = np.append(line[opens], len(line))[np.cumsum(opens)]
    closes = (paragraph_end == text_end) & (text_end - line <= _SIGNATURE_LINES)
    is_block = (opens | closes) & (paragraph_end > line + 1)
    first = np.concatenate([line, line[is_block]])
    after = np.concatenate([line + 1, paragraph_end[is_block]])
    low, high = bounds_of(sizes)[[first, after]]
    words = runs.words[high] - runs.words[low]
    first, low, high, words = (it[words >= _LEAST_WORDS] for it in (first, low, high, words))
    return _Candidates(
        *(row[first], start[first], start[first] + high - low, words, closes[first]),
        *(runs.hash(low, high), runs.hash(low, low + _LEAST_WORDS)),
    )


def _is_boilerplate(
    found: _Candidates, running: RunningText, entries: Sequence[Entry], work_of: Ints
) -> Flags:
    """Only a text that is otherwise its own bears witness: not a copy, an excerpt or a variant."""
    if not len(found.row):
        return np.zeros(0, bool)
    shared, stretches = (it[found.row] for it in _shared(found, len(entries)))
    tokens, work = running.spelled.lengths[found.row], work_of[found.row]
    shared_words = shared * found.words / (found.stop - found.start)
    has_own = (shared < tokens) & (shared_words <= _MOST_SHARED)
    is_mostly_own = has_own & (2 * shared <= tokens)
    # A short note may stand above a long disclaimer.
    is_typed = np.array([entry.typed for entry in entries])[found.row]
    is_framed = has_own & (stretches <= 2)
    is_witness = is_mostly_own | (is_framed & is_typed)

    def works(among: Flags) -> Ints:
        return _works_with(found.hash, work, among)

    is_long = found.words >= _SURE_WORDS
    recurs = (works(is_witness) >= _LEAST_WORKS) | (works(is_framed) >= _MANY_WORKS)
    signs_a_pair = works(is_mostly_own & found.closes & (shared_words < _FEW_SHARED)) > 1
    author_of = _numbered([entry.author or "" for entry in entries])
    written = np.bincount(author_of[np.unique(work_of, return_index=True)[1]])
    author = author_of[found.row]
    signed = _works_with(found.hash + author.astype(np.uint64), work, is_witness & found.closes)
    is_habitual = signed >= np.maximum(_HABITUAL_SHARE * written[author], _LEAST_WORKS)
    return (is_long & (recurs | signs_a_pair)) | is_habitual


def _shared(found: _Candidates, texts: int) -> tuple[Ints, Ints]:
    """For each text, how many of its tokens other works have too, and in how many stretches."""
    order = np.lexsort((found.start, found.row))
    row = found.row[order]
    start, stop = ((row << 32) + it[order] for it in (found.start, found.stop))
    reached = np.append(-1, np.maximum.accumulate(stop)[:-1])
    new = np.maximum(stop - np.maximum(start, reached), 0)
    # A signature's short lines, such as a name, leave small gaps.
    is_apart = start > reached + 2 * _SURE_WORDS
    return np.bincount(row, new, texts).astype(np.int64), np.bincount(row[is_apart], None, texts)


def _works_with(hashes: Hashes, works: Ints, among: Flags | slice = slice(None)) -> Ints:
    """For each hash, the number of different works that have it ``among`` these."""
    distinct, line = np.unique(hashes, return_inverse=True)
    pairs = np.sort((line[among] << 32) + works[among])
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]  # Many times quicker than np.unique.
    return np.bincount(pairs >> 32, minlength=len(distinct))[line]


def _numbered(names: Sequence[str]) -> Ints:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64)


def cut_recurring(
    running: RunningText,
    entries: tuple[Entry, ...],
    lines: Lines,
    by_row: Mapping[int, Lines] | None = None,
) -> tuple[RunningText, tuple[Entry, ...], list[Message]]:
    """The texts without these lines, their entries with the words lost, and a note if any were.

    Those in ``by_row`` are cut from one text each. A text that has no other words stays whole,
    and so does one whose file supplies its tokens.
    """
    rows = {_EVERY_ROW: lines, **(by_row or {})}
    table = sorted((*line, row) for row, own in rows.items() for line in own)
    if not table:
        return running, entries, []
    spelled, originals = running.spelled, running.originals
    lost, times = np.zeros(len(spelled), np.int64), Counter[int]()
    lengths = np.empty(len(spelled), np.int64)
    types: tuple[type, ...] = (np.uint64, np.int64, np.uint64, np.int64)
    sought = _Sought(*map(np.array, zip(*table, strict=True), types))
    ids, places = Spool(np.int32), Spool(np.uint32)
    examples: dict[int, Ids] = {}
    groups = batches_of(spelled.lengths, _TOKENS_AT_ONCE)
    cuts = parallel_map(partial(_cut, _Hasher(running), sought), groups)
    for group, part in zip(groups, cuts, strict=True):
        lost[group], lengths[group] = part.words, part.lengths
        ids.append(spelled.ids[part.kept])
        release(spelled.ids)
        if originals:
            places.append(originals.places[part.kept])
            release(originals.places)
        for key, tokens in part.stretches:
            examples.setdefault(key, tokens)
            times[key] += 1
    if not times:
        return running, entries, []
    cut = replace(
        running,
        spelled=Stream.end_to_end(ids.finish(), lengths, spelled.vocabulary),
        originals=originals and replace(originals, places=places.finish()),
        uncut=running,
    )
    entries = tuple(
        replace(it, omitted={**it.omitted, KIND: it.omitted.get(KIND, 0) + words}) if words else it
        for it, words in zip(entries, lost.tolist(), strict=True)
    )
    shown = [
        Message("recurring.line", line=_shown(spelled.vocabulary.take(examples[key])), times=count)
        for key, count in times.most_common()
    ]
    return cut, entries, [Message("recurring.cut", texts=np.count_nonzero(lost), lines=shown)]


def as_uncut(entry: Entry) -> Entry:
    kept = {kind: words for kind, words in entry.omitted.items() if kind != KIND}
    return entry if len(kept) == len(entry.omitted) else replace(entry, omitted=kept)


def is_note_of_cut(note: str) -> bool:
    said = note.note if isinstance(note, Sentence) else note
    return isinstance(said, Message) and said.key == "recurring.cut"


class _Sought(NamedTuple):
    """Lines, sorted by their openings, and the row that each is to be cut from."""

    openings: Hashes
    sizes: Ints
    hashes: Hashes
    rows: Ints


class _Cut(NamedTuple):
    """Of a run of texts: the words that each loses, and the tokens that it keeps."""

    words: Ints
    lengths: Ints
    kept: Ints
    """Positions in the spelled ids."""
    stretches: list[tuple[int, Ids]]
    """The hash and the tokens of each that is cut."""


def _cut(hasher: "_Hasher", sought: _Sought, group: slice) -> _Cut:
    running, spelled = hasher.running, hasher.running.spelled
    positions = span_positions(spelled.starts[group], spelled.lengths[group])
    tokens, bounds = spelled.ids[positions], bounds_of(spelled.lengths[group])
    runs = hasher.runs(tokens)
    is_cut = _matches(runs, bounds, group.start, sought)
    words = np.diff(bounds_of(is_cut & running.is_word[tokens])[bounds])
    words[words == np.diff(runs.words[bounds])] = 0
    if running.tags:
        words[running.tags.lengths[group] > 0] = 0
    is_cut &= np.repeat(words > 0, np.diff(bounds))
    starts, stops = _stretches(is_cut, bounds)
    keys = runs.hash(starts, stops).tolist()
    stretches = [(key, tokens[a:b].copy()) for key, a, b in zip(keys, starts, stops, strict=True)]
    return _Cut(words, np.diff(bounds_of(~is_cut)[bounds]), positions[~is_cut], stretches)


def _matches(runs: "_Runs", bounds: Ints, first_row: int, sought: _Sought) -> Flags:
    """For each token of the texts between these bounds, whether it is in one of the lines."""
    openings, sizes, hashes, rows = sought
    starts = np.arange(max(bounds[-1] - _LEAST_WORDS + 1, 0))
    here = runs.hash(starts, starts + _LEAST_WORDS)
    # A table of the hashes' top bits spares nearly every token the search.
    may_open = np.zeros(1 << _SIEVE_BITS, bool)
    may_open[openings >> (64 - _SIEVE_BITS)] = True
    starts = starts[may_open[here >> (64 - _SIEVE_BITS)]]
    first = np.searchsorted(openings, here[starts])
    counts = np.searchsorted(openings, here[starts], "right") - first
    line, starts = span_positions(first, counts), np.repeat(starts, counts)
    stops = starts + sizes[line]
    text = np.searchsorted(bounds, starts, "right") - 1
    fits = (rows[line] == _EVERY_ROW) | (rows[line] == first_row + text)
    fits &= stops <= bounds[text + 1]
    fits[fits] = runs.hash(starts[fits], stops[fits]) == hashes[line[fits]]
    opened, closed = (np.bincount(it[fits], minlength=bounds[-1] + 1) for it in (starts, stops))
    return np.cumsum(opened - closed)[:-1] > 0


def _stretches(is_cut: Flags, bounds: Ints) -> tuple[Ints, Ints]:
    edges = np.union1d(np.flatnonzero(np.diff(is_cut)) + 1, bounds)
    chosen = is_cut[edges[:-1]]
    return edges[:-1][chosen], edges[1:][chosen]


def _shown(tokens: list[str], most: int = 16) -> str:
    text = re.sub(r" (?=[.,;:!?)])|(?<=\() ", "", " ".join(tokens[:most]))
    return text + "…" * (len(tokens) > most)


@dataclass(frozen=True)
class _Runs:
    """Running sums over some tokens, from which any run's hash and length in words follow."""

    sums: Hashes
    inverse_powers: Hashes
    words: Ints

    def hash(self, starts: Ints, stops: Ints) -> Hashes:
        return (self.sums[stops] - self.sums[starts]) * self.inverse_powers[starts]


class _Hasher:
    """Polynomial hashes modulo 2**64 of the tokens' folded letters. Indexes and models store
    them, so they must never change. Threads may share one: they learn the same values."""

    def __init__(self, running: RunningText) -> None:
        self.running = running
        self._of_type = np.zeros(len(running.form_of), np.uint64)

    def runs(self, ids: Ids) -> _Runs:
        self._learn(np.flatnonzero(np.bincount(ids[self._of_type[ids] == 0])))
        sums = np.zeros(len(ids) + 1, np.uint64)
        np.cumsum(self._of_type[ids] * _powers(_BASE, len(ids)), out=sums[1:])
        inverse_powers = _powers(pow(_BASE, -1, 1 << 64), len(ids) + 1)
        return _Runs(sums, inverse_powers, bounds_of(self.running.is_word[ids]))

    def _learn(self, types: Ints) -> None:
        forms = self.running.form_of[types]
        codes, sizes = self.running.forms.spell(forms), self.running.forms.lengths[forms] + 1
        firsts = bounds_of(sizes)[:-1]
        offsets = np.arange(len(codes)) - np.repeat(firsts, sizes)
        mixed = ((offsets << 21) + codes + 1).astype(np.uint64)
        for _ in range(3):
            mixed *= np.uint64(_BASE)
            mixed ^= mixed >> np.uint64(29)
        self._of_type[types] = np.add.reduceat(mixed, firsts) | np.uint64(1)


def _powers(base: int, count: int) -> Hashes:
    """From the first power up."""
    return np.cumprod(np.full(count, base, np.uint64), dtype=np.uint64)
