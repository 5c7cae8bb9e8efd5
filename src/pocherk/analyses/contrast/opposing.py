"""Zeta between two sides, with what a reader needs in order to trust a word."""

from dataclasses import dataclass

import numpy as np

from pocherk.analyses.contrast.contrast import Contrast, Opponent
from pocherk.analyses.contrast.markers import WordColumns
from pocherk.analyses.contrast.names import NameFinder
from pocherk.analyses.contrast.placing import Chooser, place
from pocherk.analyses.contrast.sides import Group, Sides
from pocherk.analyses.contrast.significance import PERMUTATIONS, permute_works
from pocherk.analyses.contrast.spread import (
    SEGMENT_SIZES,
    Spread,
    are_uneven,
    fair_size,
    mean_lengths,
)
from pocherk.core.arrays import Flags, Ints
from pocherk.core.corpus import Corpus
from pocherk.core.errors import PocherkError, listed, require_choice, require_count, warn
from pocherk.core.settings import recorded
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.counts import rank, tally
from pocherk.features.selection import Selection
from pocherk.features.windows import segments
from pocherk.measures.zeta import ZETA_VARIANTS, Presence, ZetaVariant, craig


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


def oppose(sides: Sides, selection: Selection, options: ZetaOptions, top: int) -> Contrast:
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
    placing = place(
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


def _segment_size(texts: Stream, first: Flags, asked: int | None) -> tuple[int, tuple[str, ...]]:
    size = asked or fair_size(texts, first)
    if are_uneven(lengths := mean_lengths(texts, first, size)):
        warn(
            f"Segments average {lengths[0]:,.0f} words on one side and {lengths[1]:,.0f} on the "
            "other, and longer ones hold every word more often. Choose a smaller segment size, or "
            "join short texts."
        )
    if asked or size == SEGMENT_SIZES[0]:
        return size, ()
    return size, (
        f"Segments are of {size:,}, not the usual {SEGMENT_SIZES[0]:,}, so that both sides' are "
        "of like length.",
    )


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
        warn(
            f"Under half as long as a known segment, so placed less surely: {listed(short)}. "
            "Choose a smaller segment size."
        )
