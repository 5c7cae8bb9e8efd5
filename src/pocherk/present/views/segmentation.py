"""Changes of hand in sentences: of one book, and of all the texts of a report."""

from collections.abc import Iterable, Iterator

from pocherk.analyses.segmentation.result import LEAST_P_VALUE, Boundary, Segment, Segmentation
from pocherk.core.message import Message, Note
from pocherk.core.result import Cell, Table
from pocherk.present.views import View
from pocherk.present.views.attribution import describe_model
from pocherk.present.views.settings import describe, reading_of, scope_of
from pocherk.present.wording import MOST_PROBABILITY, Wording


def view(result: Segmentation) -> View:
    parts: View = [Message("hands.heading", text=result.name, summary=summary(result))]
    if result.boundaries:
        parts += [_table(result), *(_change(result, it) for it in result.boundaries)]
    if result.obstacle is None and (lines := list(_limits(result))):
        parts.append(Message("hands.limits", lines=lines))
    return [*parts, *scope_of(result.settings)]


def hand_of(segment: Segment) -> Note:
    key = "untypical" if segment.reason == "untypical" else segment.verdict
    return segment.author or Message(f"hands.{key}", nearest=segment.nearest)


def leaning_of(segment: Segment) -> str | None:
    """The nearest candidate of an undecided part, unless that tells nothing."""
    is_telling = segment.verdict == "undecided" and segment.reason not in ("untypical", "too-short")
    return segment.nearest if is_telling else None


def confidence_of(segment: Segment) -> float | None:
    """The one that a reader is shown, if any."""
    if segment.confidence is None or segment.verdict == "undecided":
        return None
    return min(segment.confidence, MOST_PROBABILITY)


def succession(result: Segmentation) -> Message:
    """'The hand changes in Journey: Laconic, then Dreamer.'"""
    first, *others = map(hand_of, result.segments)
    later = [Message("hands.then", hand=hand) for hand in others]
    return Message("hands.succession", text=result.name, first=first, later=later)


def place(boundary: Boundary) -> Message:
    sign = "≤" if boundary.p_value <= LEAST_P_VALUE else "="
    return Message("hands.place", **vars(boundary), sign=sign)


def overview(searched: Iterable[Segmentation]) -> list[Message]:
    """Of several texts: those in which no change was found, and the limits of the search."""
    results, lines = list(searched), []
    for key, one_hand in (("unchanged", True), ("too_short", None)):
        if names := [it.name for it in results if it.one_hand is one_hand]:
            lines.append(Message(f"hands.{key}", texts=names))
    if shortest := max(it.shortest or 0 for it in results):
        lines.append(_may_be_missed(shortest))
    if any(it.boundaries for it in results):
        lines.append(Message("hands.false_changes", level=results[0].settings["significance"]))
    if foreign := sum(it.foreign_words for it in results):
        lines.append(Message("hands.foreign", words=foreign))
    return lines + list(dict.fromkeys(caveat for it in results for caveat in _caveats(it)))


def caption(result: Segmentation, say: Wording) -> str:
    if result.candidates:
        return describe_model(result.settings, say, Message("hands.plot.against_known"))
    reading = reading_of(result.settings, "feature_kinds")
    counted = Message(f"hands.plot.{'chosen' if reading['feature_kinds'] else 'usual'}_kinds")
    return describe(reading, say, Message("hands.plot.alone", counted=counted))


def summary(result: Segmentation) -> Message:
    if result.obstacle:
        return Message(f"hands.obstacles.{result.obstacle}")
    search = "against_known" if result.candidates else "alone"
    if result.boundaries:
        return Message(f"hands.{search}.changes", count=len(result.boundaries), words=result.words)
    who = hand_of(whole := result.segments[0])
    if (confidence := confidence_of(whole)) is not None:
        who = Message("hands.with_confidence", hand=who, confidence=confidence)
    return Message(f"hands.{search}.{'one_hand' if result.one_hand else 'too_short'}", who=who)


def _table(result: Segmentation) -> Table:
    rows: list[tuple[Cell, ...]] = [
        (
            *(it.first_word + 1, it.first_word + it.words),
            Message("hands.span", start=it.start, end=it.end),
            *((_numbered(it), confidence_of(it)) if result.candidates else (it.hand,)),
        )
        for it in result.segments
    ]
    last = ("hand", "confidence") if result.candidates else ("style",)
    columns = [Message(f"hands.columns.{it}") for it in ("first", "last", "characters", *last)]
    return Table("", columns, rows, styles={4: "p"})


def _numbered(segment: Segment) -> Note:
    """Without a name, only the number tells which parts are by one hand."""
    return segment.author or Message("hands.numbered", number=segment.hand, hand=hand_of(segment))


def _change(result: Segmentation, boundary: Boundary) -> Message:
    where = place(boundary)
    if mark := result.mark_label(boundary):
        where = Message("hands.at_mark", place=where, mark=mark)
    return Message("hands.change", place=where, before=boundary.preceding, after=boundary.sentence)


def _limits(result: Segmentation) -> Iterator[Message]:
    if result.shortest is not None:
        yield _may_be_missed(result.shortest)
    if not result.candidates:
        yield Message("hands.alone.limits", level=result.settings["significance"])
        if any(it.p_value > result.settings["significance"] for it in result.boundaries):
            yield Message("hands.alone.several", level=result.settings["significance_of_several"])
    if result.foreign_words:
        yield Message("hands.foreign", words=result.foreign_words)
    yield from _caveats(result)


def _may_be_missed(shortest: int) -> Message:
    return Message("hands.missed", words=round(shortest, 2 - len(str(shortest))))


def _caveats(result: Segmentation) -> Iterator[Message]:
    for caveat in result.caveats:
        names = {}
        if result.copy_of and caveat in ("among-known", "only-work"):
            text = result.copy_of.text or Message("attribution.background")
            names = {"book": result.name, "text": text}
        yield Message(f"hands.caveats.{caveat}", **names)
