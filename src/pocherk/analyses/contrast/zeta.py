"""Zeta between two sides: the ranked words, and segments placed by them (Craig and Kinney 2009)."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np

from pocherk.analyses.contrast.markers import (
    LEVEL,
    PERMUTATIONS,
    SEGMENT_SIZES,
    NameFinder,
    Significance,
    Spread,
    are_uneven,
    fair_size,
    mean_lengths,
    permute_works,
)
from pocherk.analyses.contrast.sides import Group, Sides
from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.corpus import Corpus
from pocherk.core.errors import PocherkError, require_choice, require_count, warn
from pocherk.core.message import Message
from pocherk.core.result import Result, Table
from pocherk.core.settings import recorded
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.counts import rank, tally
from pocherk.features.selection import Selection
from pocherk.features.windows import segments
from pocherk.measures.zeta import ZETA_VARIANTS, Presence, ZetaVariant, craig, logarithmic

QUESTIONED = 2
_MOST_FOLDS = 10

HeldOut = Literal["works", "passages", "nothing"]
Chooser = Callable[[Presence, Presence], tuple[Ints, Ints]]


class Marker(NamedTuple):
    word: str
    dp_target: float
    """The share of the first side's segments that hold the word."""
    dp_comparison: float
    zeta: float
    log_zeta: float
    eder_zeta: float
    work_zeta: float
    """Zeta with each work counting once, however long: what ``p`` tests."""
    p: float
    likely_name: bool
    one_work: str | None
    """The work that the word mostly comes from, on the side that prefers it."""


class WordColumns(NamedTuple):
    """In rank order. A ``Marker`` is made only for a word that is asked for."""

    strings: list[str]
    a: Presence
    b: Presence
    work_zeta: Floats
    p: Floats
    is_name: Flags
    one_work: np.ndarray

    def markers(self, rows: Ints) -> list[Marker]:
        a, b = self.a.of(rows), self.b.of(rows)
        scores = (variant.score(a, b) for variant in ZETA_VARIANTS.values())
        rest = (it[rows] for it in (self.work_zeta, self.p, self.is_name, self.one_work))
        columns = (column.tolist() for column in (a.share, b.share, *scores, *rest))
        return list(map(Marker, map(self.strings.__getitem__, rows.tolist()), *columns))


class Segment(NamedTuple):
    text: str
    side: int
    """0, 1, or ``QUESTIONED``."""
    number: int
    length: int
    share_a: float
    """The share of the segment's distinct words that are markers of the first side."""
    share_b: float
    nearer: int | None
    """The side whose mean segment is nearer."""


@dataclass(frozen=True, eq=False)
class Placing:
    """Segments, by how much of their vocabulary is each side's markers."""

    segments: tuple[Segment, ...]
    centres: Floats
    """Shape (2, 2): the mean of each side's segments."""
    markers: tuple[int, int]
    """How many each side has, when chosen on all the known texts."""
    held_out: HeldOut
    """What the markers that place a known segment were chosen without, on the worse side."""

    @property
    def tells_apart(self) -> bool:
        return any(segment.nearer is not None for segment in self.segments)

    def tally(self, side: int) -> tuple[int, int]:
        """How many of a side's segments are nearer their own side, and how many it has."""
        own = [segment.nearer == side for segment in self.segments if segment.side == side]
        return sum(own), len(own)


def _place(
    parts: Stream,
    names: list[str],
    source: Ints,
    side_of: Ints,
    work_of: Ints,
    totals: tuple[Presence, Presence],
    choose: Chooser,
) -> Placing:
    """Markers chosen on a segment would place it on its own side whoever wrote it. So each known
    segment is placed by markers chosen without its work, just as a questioned text is.

    ``source`` is each part's text; ``names``, ``side_of`` and ``work_of`` are of texts.
    """
    sides, xy = side_of[source], np.empty((len(parts), 2))
    markers = choose(*totals)
    unseen, ways = sides == QUESTIONED, set()
    for side in (0, 1):
        rows = np.flatnonzero(sides == side)
        folds, way = _folds(work_of[source[rows]])
        ways.add(way)
        unseen[rows] = way == "nothing"
        for held in (rows[fold] for fold in folds):
            rest, left_out = list(totals), parts.select(held)
            rest[side] = rest[side].without(Presence(tally(left_out).spread, len(held)))
            xy[held] = _shares(left_out, choose(*rest))
    if unseen.any():
        xy[unseen] = _shares(parts.select(np.flatnonzero(unseen)), markers)
    centres = np.array([xy[sides == side].mean(axis=0) for side in (0, 1)])
    lean = (xy - centres.mean(axis=0)) @ (centres[0] - centres[1])
    # Where each side has more of the other's markers, nearness would turn the answer round.
    is_told = (lean != 0) & ((centres[0] - centres[1]) @ (1, -1) > 0) & xy.any(axis=1)
    nearer = [int(it < 0) if told else None for it, told in zip(lean, is_told, strict=True)]
    numbers = np.arange(len(source)) - np.searchsorted(source, source) + 1
    columns = (it.tolist() for it in (sides, numbers, parts.lengths, *xy.T))
    segments = tuple(map(Segment, (names[row] for row in source), *columns, nearer))
    worst: HeldOut = (
        "nothing" if "nothing" in ways else "passages" if len(ways - {"works"}) else "works"
    )
    return Placing(segments, centres, (len(markers[0]), len(markers[1])), worst)


def _folds(work_of: Ints) -> tuple[list[Flags], HeldOut]:
    if len(work_of) == 1:
        return [], "nothing"
    works, fold_of = np.unique(work_of, return_inverse=True)
    if len(works) == 1:
        fold_of = np.arange(len(work_of)) * min(_MOST_FOLDS, len(work_of)) // len(work_of)
    fold_of %= _MOST_FOLDS
    folds = [fold_of == fold for fold in range(fold_of.max() + 1)]
    return folds, "works" if len(works) > 1 else "passages"


def _shares(parts: Stream, markers: tuple[Ints, Ints]) -> Floats:
    words = Spread.of(parts, np.arange(len(parts)))
    kind = np.full(words.vocabulary_size, 2)
    kind[markers[0]], kind[markers[1]] = 0, 1
    counts = np.bincount(3 * words.groups + kind[words.units], minlength=3 * len(parts))
    return counts.reshape(-1, 3)[:, :2] / words.distinct[:, None]


class Opponent(NamedTuple):
    group: Group
    works: int
    segments: int


@dataclass(frozen=True, eq=False, repr=False)
class Contrast(Result):
    sides: tuple[Opponent, Opponent]
    columns: WordColumns
    significance: Significance
    placing: Placing
    notes: tuple[Message, ...]
    settings: dict[str, Any]
    top: int
    """How many words of each end the screen and the figure of words show."""

    view: ClassVar = "contrast:zeta"
    figure: ClassVar = "zeta"

    @property
    def names(self) -> list[str]:
        return [side.group.name for side in self.sides]

    @cached_property
    def words(self) -> list[Marker]:
        """From those that the first side prefers to those that the second prefers."""
        return self.columns.markers(np.arange(len(self.columns.strings)))

    def preferred(self, n: int | None = None) -> list[Marker]:
        """The first side's markers, strongest first."""
        return self.columns.markers(np.flatnonzero(self._lean > 0)[:n])

    def avoided(self, n: int | None = None) -> list[Marker]:
        """The second side's markers, strongest first."""
        return self.columns.markers(np.flatnonzero(self._lean < 0)[::-1][:n])

    def significant(self) -> list[Marker]:
        """The words of either side with p <= 0.05, smallest p first."""
        order = np.argsort(self.columns.p, kind="stable")
        return self.columns.markers(order[self.columns.p[order] <= LEVEL])

    def to_dict(self) -> dict[str, Any]:
        table = self._segments()
        return {
            "sides": [
                side.group.to_dict() | {"works": side.works, "segments": side.segments}
                for side in self.sides
            ],
            "significance": asdict(self.significance) | {"level": LEVEL},
            "words": [marker._asdict() for marker in self.words],
            "placing": {
                "held_out": self.placing.held_out,
                "markers": list(self.placing.markers),
                "segments": [dict(zip(table.columns, row, strict=True)) for row in table.rows],
            },
            "notes": list(map(str, self.notes)),
            "settings": self.settings,
        }

    def tables(self) -> list[Table]:
        return [Table(" against ".join(self.names), Marker._fields, self.words), self._segments()]

    @property
    def _lean(self) -> Floats:
        return craig(self.columns.a, self.columns.b)

    def _segments(self) -> Table:
        name = dict(enumerate(self.names))
        columns = ("text", "side", "segment", "length", "share_a", "share_b", "nearer")
        rows = (
            (it.text, name.get(it.side), *it[2:6], None if it.nearer is None else name[it.nearer])
            for it in self.placing.segments
        )
        return Table("Segments", columns, rows)


@dataclass(frozen=True)
class ZetaOptions:
    variant: str = "craig"
    segment_size: int | None = None
    markers: int = 500
    names: bool = True
    permutations: int = PERMUTATIONS
    seed: int = 0

    def __post_init__(self) -> None:
        require_choice("variant", self.variant, ZETA_VARIANTS)
        if self.segment_size is not None:
            require_count("segment_size", self.segment_size)
        require_count("markers", self.markers)
        require_count("permutations", self.permutations, least=19, most=1_000_000)
        require_count("seed", self.seed, least=0)


def contrast_sides(sides: Sides, selection: Selection, options: ZetaOptions, top: int) -> Contrast:
    """The first two groups are the sides; a third holds questioned texts."""
    rows = np.flatnonzero(sides.side_of < 2)
    known, is_first = sides.units.select(rows), sides.side_of[rows] == 0
    settings, vocabulary = sides.groups[0].texts.settings, known.vocabulary
    size, notes = _segment_size(known, is_first, options.segment_size)
    counts = tally(known)
    units = selection.candidates(counts.spread, len(known), vocabulary, settings)
    if selection.skip or selection.n_mfw:  # Otherwise ranking the whole vocabulary is wasted.
        units = selection.within_ranks(units, counts.share, vocabulary)

    _, text_of_work, work_of = np.unique(sides.work_of[rows], True, True)
    parts, source = segments(known, size)
    works, first = Spread.of(parts, work_of[source]), is_first[text_of_work]
    titles = np.array([sides.words.entries[row].work for row in text_of_work], object)
    sides_and_works = zip(sides.groups, (first, ~first), strict=False)
    a, b = (_Side.of(it, works.select(own), titles[own], vocabulary) for it, own in sides_and_works)

    variant = ZETA_VARIANTS[options.variant]
    lean = craig(a.total, b.total)
    is_name = np.where(lean >= 0, a.is_name, b.is_name)
    work_zeta, p = np.zeros((2, len(vocabulary)))
    work_zeta[units], p[units], significance = permute_works(
        works, first, units, options.permutations, options.seed
    )
    # A word is not confirmed as one side's marker by being the other's in most works.
    p[work_zeta * lean <= 0] = 1
    is_listed = variant.ranks(a.total, b.total) & (options.names | ~is_name)
    if not len(listed_units := units[is_listed[units]]):
        raise PocherkError(
            f"{variant.title} has no word to rank here. Use another variant, or keep more words."
        )
    scores, ties = variant.score(a.total, b.total), variant.tie_break(a.total, b.total)
    order = rank(listed_units, scores, vocabulary, None, ties)
    words = WordColumns(
        *(vocabulary.take(order), a.total.of(order), b.total.of(order), work_zeta[order], p[order]),
        is_name[order],
        np.where(lean >= 0, a.one_work, b.one_work)[order],
    )

    all_parts, all_source = segments(sides.units, size)
    choose = _chooser(units[~(a.is_name | b.is_name)[units]], variant, options.markers, vocabulary)
    placing = _place(
        *(all_parts, list(sides.words), all_source, sides.side_of, sides.work_of),
        (a.total, b.total),
        choose,
    )
    if len(sides.groups) > 2:
        _warn_if_short(sides.groups[2].texts, float(parts.lengths.mean()))
    opponents = (
        Opponent(sides.groups[0], int(first.sum()), a.total.segments),
        Opponent(sides.groups[1], int((~first).sum()), b.total.segments),
    )
    chosen = vars(options) | selection.to_dict() | {"segment_size": size}
    return Contrast(
        opponents, words, significance, placing, notes, recorded(settings, **chosen), top
    )


@dataclass(frozen=True, eq=False)
class _Side:
    total: Presence
    is_name: Flags
    one_work: np.ndarray
    """For each unit, the title of the work that it comes from, or None."""

    @classmethod
    def of(cls, group: Group, works: Spread, titles: np.ndarray, vocabulary: Vocabulary) -> "_Side":
        total = works.presence()
        sole = works.sole_groups(total)
        names, own = NameFinder(group.texts).find(group.texts), group.texts.units.vocabulary
        if own is not vocabulary:
            ids = vocabulary.ids_of(own.take(np.flatnonzero(names.capitalised)))
            names = names._replace(capitalised=np.isin(np.arange(len(vocabulary)), ids))
        return cls(total, names.likely(sole >= 0), np.append(titles, [None])[sole])


def _segment_size(
    texts: Stream, first: Flags, asked: int | None
) -> tuple[int, tuple[Message, ...]]:
    size = asked or fair_size(texts, first)
    if are_uneven(lengths := mean_lengths(texts, first, size)):
        warn(Message("zeta.uneven", a=lengths[0], b=lengths[1]))
    if asked or size == SEGMENT_SIZES[0]:
        return size, ()
    return size, (Message("zeta.smaller_segments", size=size, usual=SEGMENT_SIZES[0]),)


def _chooser(units: Ints, variant: ZetaVariant, most: int, vocabulary: Vocabulary) -> Chooser:
    def choose(a: Presence, b: Presence) -> tuple[Ints, Ints]:
        a, b = a.of(units), b.of(units)
        scores, ties = np.zeros((2, len(vocabulary)))
        scores[units], ties[units] = variant.score(a, b), variant.tie_break(a, b)
        lean = np.sign(craig(a, b)) * variant.ranks(a, b)
        return (
            rank(units[lean > 0], scores, vocabulary, most, ties),
            rank(units[lean < 0], -scores, vocabulary, most, -ties),
        )

    return choose


def _warn_if_short(questioned: Corpus, length: float) -> None:
    sizes = zip(questioned, questioned.units.lengths, strict=True)
    if short := [name for name, size in sizes if size < length / 2]:
        warn(Message("zeta.short_questioned", texts=short))


class AuthorWord(NamedTuple):
    word: str
    share: float
    """Of the author's segments that hold the word."""
    others: float
    """Of the other authors' segments."""
    zeta: float


class AuthorMarkers(NamedTuple):
    preferred: list[AuthorWord]
    avoided: list[AuthorWord]
    works: int
    """With one, the words may mark the book and not its author."""
    segment_size: int


def author_markers(corpus: Corpus, top: int = 12) -> dict[str, AuthorMarkers]:
    """By Craig's Zeta, less likely names and words that come from one of the author's works."""
    require_count("top", top)
    authors = corpus.authors
    if len(authors) < 2:
        raise PocherkError("Marker words need texts by at least 2 authors.")
    corpus = corpus.select(entry.name for entry in corpus.entries if entry.author is not None)
    texts, vocabulary, finder = corpus.units, corpus.units.vocabulary, NameFinder(corpus)
    author_of = np.array([entry.author for entry in corpus.entries], object)
    _, text_of_work, work_of = np.unique([entry.work for entry in corpus.entries], True, True)
    everywhere = finder.find(corpus)

    @cache
    def counted_at(size: int) -> tuple[Spread, Presence]:
        parts, source = segments(texts, size)
        works = Spread.of(parts, work_of[source])
        return works, works.presence()

    def markers_of(author: str) -> AuthorMarkers:
        size = fair_size(texts, author_of == author)
        all_works, total = counted_at(size)
        works = all_works.select(author_of[text_of_work] == author)
        own = works.presence()
        rest, is_sole = total.without(own), works.sole_groups(own) >= 0
        zeta, ties = craig(own, rest), np.zeros(len(vocabulary))
        is_name = finder.find(corpus.by(author)).likely(is_sole)

        def end(sign: int, left_out: np.ndarray) -> list[AuthorWord]:
            scores = sign * zeta
            units = np.flatnonzero((scores > 0) & ~left_out)
            ties[units] = sign * logarithmic(own.of(units), rest.of(units))
            best = rank(units, scores, vocabulary, top, ties)
            numbers = (it.tolist() for it in (own.of(best).share, rest.of(best).share, zeta[best]))
            return list(map(AuthorWord, vocabulary.take(best), *numbers))

        avoided = end(-1, everywhere.capitalised & everywhere.is_telling)
        return AuthorMarkers(end(1, is_name | is_sole), avoided, len(works.segments), size)

    return {author: markers_of(author) for author in authors}
