"""Zeta and compared sides, for a reader."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import isnan

from pocherk.analyses.contrast.comparison import Comparison, Pair
from pocherk.analyses.contrast.placing import QUESTIONED
from pocherk.analyses.contrast.significance import LEVEL
from pocherk.analyses.contrast.zeta import Contrast, Marker
from pocherk.core.message import Message, Note
from pocherk.core.result import Cell, Table, legible
from pocherk.measures.zeta import ZETA_VARIANTS
from pocherk.present.views import View
from pocherk.present.views.settings import unit_name
from pocherk.reading.parts_of_speech import FUNCTION_UD_POS

_FEW_SEGMENTS = 10
_SIDES_IN_FULL, _WORDS_IN_A_CELL, _LONGEST_WORD = 5, 5, 12
_UNEQUAL = 1.1


def zeta(result: Contrast) -> View:
    ends = result.preferred(result.top), result.avoided(result.top)
    return [
        _lines(*_heading(result)),
        *(_preferred(result, name, end) for name, end in zip(result.names, ends, strict=True)),
        _significance(result),
        _placing(result),
        *_questioned(result),
    ]


def variant_name(result: Contrast) -> Message:
    return Message(f"zeta.variants.{result.settings['variant']}")


def is_starred(result: Contrast, marker: Marker) -> bool:
    return result.significance.has_enough_works and marker.p <= LEVEL


def _heading(result: Contrast) -> Iterator[Message]:
    size, units = result.settings["segment_size"], unit_name(result.settings["unit"])
    yield Message("zeta.heading", variant=variant_name(result), size=size, units=units)
    for group, works, segments in result.sides:
        sizes = {"works": works, "segments": segments, "size": group.size}
        yield Message("zeta.side", side=group.name, units=units, **sizes)
    if ZETA_VARIANTS[result.settings["variant"]].needs_both:
        yield Message("zeta.needs_both")
    if min(side.segments for side in result.sides) < _FEW_SEGMENTS:
        yield Message("zeta.few_segments")
    yield from result.notes


def _preferred(result: Contrast, side: str, markers: list[Marker]) -> Note | Table:
    if not markers:
        return Message("zeta.no_word", side=side)
    score = ZETA_VARIANTS[result.settings["variant"]].column
    heads: list[Note] = [Message("zeta.word"), *result.names, Message(f"zeta.scores.{score}")]
    rows: list[list[Cell]] = [
        [legible(it.word), it.dp_target, it.dp_comparison, getattr(it, score)] for it in markers
    ]
    if result.significance.has_enough_works:
        heads.append("p")
        for row, it in zip(rows, markers, strict=True):
            row.append(Message("zeta.starred" if is_starred(result, it) else "zeta.p", p=it.p))
    if any(flags := list(map(_flags, markers))):
        heads.append(Message("zeta.note"))
        for row, flag in zip(rows, flags, strict=True):
            row.append(flag)
    return Table(Message("zeta.preferred", side=side), heads, rows)


def _flags(marker: Marker) -> Message | None:
    if marker.one_work:
        key = "zeta.name_in_one_work" if marker.likely_name else "zeta.one_work"
        return Message(key, work=marker.one_work)
    return Message("zeta.name") if marker.likely_name else None


def _significance(result: Contrast) -> Message:
    test, (a, b) = result.significance, result.sides
    if not test.has_enough_works:
        return Message("zeta.few_works", a=a.works, b=b.works, least=test.least_p)
    words = [legible(marker.word) for marker in result.significant()]
    found = Message("zeta.found" if words else "zeta.none_found", count=len(words), words=words)
    how = Message("zeta.exact" if test.exact else "zeta.random", count=test.permutations)
    return Message("zeta.significant", level=LEVEL, found=found, how=how)


def _placing(result: Contrast) -> Message:
    placing = result.placing
    if placing.held_out == "nothing":
        return Message("zeta.untested")
    if not placing.tells_apart:
        return Message("zeta.not_told")
    a, b = (
        Message("zeta.tally", right=right, segments=segments, side=name)
        for name, (right, segments) in zip(result.names, map(placing.tally, (0, 1)), strict=True)
    )
    return Message(f"zeta.placed.{placing.held_out}", a=a, b=b)


def _questioned(result: Contrast) -> View:
    votes: defaultdict[str, Counter[int | None]] = defaultdict(Counter)
    for segment in result.placing.segments:
        if segment.side == QUESTIONED:
            votes[segment.text][segment.nearer] += 1
    if not votes:
        return []
    rows = [(text, it.total(), it[0], it[1]) for text, it in votes.items()]
    nearer = (Message("zeta.nearer", side=name) for name in result.names)
    heads = [Message("zeta.text"), Message("zeta.segments"), *nearer]
    return [Table(Message("zeta.questioned"), heads, rows), Message("zeta.neither")]


def comparison(result: Comparison) -> View:
    units = unit_name(result.settings["unit"])
    sizes = [
        (side.name, len(side.texts), side.size, sum(n * share for n, share in curve.items()))
        for side, curve in zip(result.sides, result.curves.values(), strict=True)
    ]
    profiles = {name: list(shares.values()) for name, shares in result.function_words.items()}
    tags = [Message(f"compare.tag_columns.{tag}") for tag in FUNCTION_UD_POS]
    return [
        Table("", (*_columns("side", "texts"), units, *_columns("mean_length")), sizes, digits=2),
        *(_one_pair(result, units) if len(result.pairs) == 1 else _many_pairs(result, units)),
        *([_lengths(result)] if len(result.sides) <= _SIDES_IN_FULL else []),
        *([_per_cent("compare.function_words", tags, profiles)] if profiles else []),
        *result.notes,
    ]


def _one_pair(result: Comparison, units: Message) -> View:
    pair, (small, large) = result.pairs[0], sorted(side.size for side in result.sides)
    unequal = Message("compare.unequal", ratio=large / small) if large > _UNEQUAL * small else ""
    total = {"value": pair.chi_square, "count": pair.features, "units": units}
    rows = [
        (legible(it.word), *it[1:], 100 * it.chi_square / (pair.chi_square or 1))
        for it in pair.words[: result.top]
    ]
    heads: list[Note] = [*_columns("word"), pair.a, pair.b, *_columns("chi_square", "part")]
    return [
        _lines(
            Message("compare.chi_square", unequal=unequal, **total),
            Message("compare.mendenhall", value=pair.mendenhall_distance),
        ),
        Table(Message("compare.largest"), heads, rows, digits=2),
    ]


def _many_pairs(result: Comparison, units: Message) -> View:
    ordered = sorted(result.pairs, key=lambda it: (isnan(it.chi_square_equal), it.chi_square_equal))
    shown = [(pair.a, pair.b, pair) for pair in ordered]
    title, heads = "compare.pairs", ("a", "b")
    if len(result.sides) > _SIDES_IN_FULL:
        nearest: dict[str, tuple[str, str, Pair]] = {}
        for a, b, pair in shown:
            nearest.setdefault(a, (a, b, pair))
            nearest.setdefault(b, (b, a, pair))
        shown = [nearest[side.name] for side in result.sides]
        title, heads = "compare.nearest", ("side", "nearest")
    rows: list[tuple[Cell, ...]] = [
        (
            *(a, b),
            *(None if isnan(it) else round(it) for it in (pair.chi_square_equal, pair.chi_square)),
            pair.mendenhall_distance,
            ", ".join(legible(term.word) for term in pair.words[:_WORDS_IN_A_CELL]),
        )
        for a, b, pair in shown
    ]
    columns = _columns(*heads, "equal_size", "chi_square", "mendenhall", "most_from")
    advice = Message("compare.equal_size", size=result.settings["equal_size"], units=units)
    return [Table(Message(title), columns, rows), advice]


def _lengths(result: Comparison) -> Table:
    lengths = range(1, _LONGEST_WORD)
    shares = {
        name: [
            *(curve.get(length, 0.0) for length in lengths),
            sum(share for length, share in curve.items() if length >= _LONGEST_WORD),
        ]
        for name, curve in result.curves.items()
    }
    return _per_cent("compare.lengths", (*map(str, lengths), f"{_LONGEST_WORD}+"), shares)


def _per_cent(title: str, columns: Sequence[Note], shares: dict[str, list[float]]) -> Table:
    rows: list[list[Cell]] = [
        [name, *(100.0 * share for share in row)] for name, row in shares.items()
    ]
    return Table(Message(title), (*_columns("side"), *columns), rows, digits=1)


def _columns(*names: str) -> list[Message]:
    return [Message(f"compare.columns.{name}") for name in names]


def _lines(*parts: Note) -> Message:
    return Message("lines", parts=parts)
