"""Zeta between two sides: the ranked words, and what speaks for or against each."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from pocherk.analyses.contrast.markers import (
    SEGMENT_SIZES,
    NameFinder,
    Spread,
    are_uneven,
    fair_size,
    mean_lengths,
)
from pocherk.analyses.contrast.placing import Placing, marker_chooser, place
from pocherk.analyses.contrast.sides import Group, Sides
from pocherk.analyses.contrast.significance import LEVEL, PERMUTATIONS, Significance, permute_works
from pocherk.core.arrays import Flags, Floats, Ints
from pocherk.core.corpus import Corpus
from pocherk.core.errors import PocherkError, require_choice, require_count, warn
from pocherk.core.message import Message
from pocherk.core.result import Result, Table
from pocherk.core.settings import recorded
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.counts import contenders, rank, tally
from pocherk.features.selection import Selection
from pocherk.features.windows import segments
from pocherk.measures.zeta import ZETA_VARIANTS, Presence, ZetaVariant, craig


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


@dataclass(frozen=True, eq=False)
class WordColumns:
    """By unit. Words are ranked, and a ``Marker`` made of each, only as they are asked for."""

    vocabulary: Vocabulary
    variant: ZetaVariant
    listed: Ints
    """The units that the result holds."""
    a: Presence
    b: Presence
    work_zeta: Floats
    p: Floats
    is_name: Flags
    one_work: np.ndarray

    def ranked(self, units: Ints) -> Ints:
        scores, ties = self._scores
        return rank(units, scores, self.vocabulary, None, ties)

    def end(self, sign: int, most: int | None) -> list[Marker]:
        """The first side's markers, strongest first; or with a minus, the second side's."""
        units = self.listed[sign * craig(self.a, self.b)[self.listed] > 0]
        return self.markers(
            self.ranked(contenders(units, sign * self._scores[0], most))[::sign][:most]
        )

    def markers(self, units: Ints) -> list[Marker]:
        a, b = self.a.of(units), self.b.of(units)
        scores = (variant.score(a, b) for variant in ZETA_VARIANTS.values())
        rest = (it[units] for it in (self.work_zeta, self.p, self.is_name, self.one_work))
        columns = (column.tolist() for column in (a.share, b.share, *scores, *rest))
        return list(map(Marker, self.vocabulary.take(units), *columns))

    @cached_property
    def _scores(self) -> tuple[Floats, Floats]:
        return self.variant.score(self.a, self.b), self.variant.tie_break(self.a, self.b)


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
        return self.columns.markers(self.columns.ranked(self.columns.listed))

    def preferred(self, n: int | None = None) -> list[Marker]:
        """The first side's markers, strongest first."""
        return self.columns.end(1, n)

    def avoided(self, n: int | None = None) -> list[Marker]:
        """The second side's markers, strongest first."""
        return self.columns.end(-1, n)

    def significant(self) -> list[Marker]:
        """The words of either side with p <= 0.05, smallest p first."""
        listed, p = self.columns.listed, self.columns.p
        units = self.columns.ranked(listed[p[listed] <= LEVEL])
        return self.columns.markers(units[np.argsort(p[units], kind="stable")])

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
    a, b = (_Side.of(it, works, own, vocabulary) for it, own in sides_and_works)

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
    if not len(listed := units[is_listed[units]]):
        raise PocherkError(
            f"{variant.title} has no word to rank here. Use another variant, or keep more words."
        )
    one_work = np.append(titles, [None])[np.where(lean >= 0, a.sole_work, b.sole_work)]
    words = WordColumns(
        vocabulary, variant, listed, a.total, b.total, work_zeta, p, is_name, one_work
    )

    unnamed = units[~(a.is_name | b.is_name)[units]]
    choose = marker_chooser(unnamed, variant, options.markers, vocabulary)
    placing = place(sides, size, (a.total, b.total), choose)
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
    sole_work: Ints
    """For each unit, the work that it comes from, or -1."""

    @classmethod
    def of(cls, group: Group, every: Spread, is_own: Flags, vocabulary: Vocabulary) -> "_Side":
        works = every.select(is_own)
        total = works.presence()
        sole = works.sole_groups(total)
        names, own = NameFinder(group.texts).find(group.texts), group.texts.units.vocabulary
        if own is not vocabulary:
            capitalised = Vocabulary(own.spell(np.flatnonzero(names.capitalised)))
            names = names._replace(capitalised=capitalised.places_of(vocabulary) >= 0)
        return cls(total, names.likely(sole >= 0), np.append(np.flatnonzero(is_own), -1)[sole])


def _segment_size(
    texts: Stream, first: Flags, asked: int | None
) -> tuple[int, tuple[Message, ...]]:
    size = asked or fair_size(texts, first)
    if are_uneven(lengths := mean_lengths(texts, first, size)):
        warn(Message("zeta.uneven", a=lengths[0], b=lengths[1]))
    if asked or size == SEGMENT_SIZES[0]:
        return size, ()
    return size, (Message("zeta.smaller_segments", size=size, usual=SEGMENT_SIZES[0]),)


def _warn_if_short(questioned: Corpus, length: float) -> None:
    sizes = zip(questioned, questioned.units.lengths, strict=True)
    if short := [name for name, size in sizes if size < length / 2]:
        warn(Message("zeta.short_questioned", texts=short))
