"""Changes of hand in sentences."""

from collections.abc import Mapping

from pocherk.analyses.segmentation.result import LEAST_P_VALUE, Boundary, Segment, Segmentation
from pocherk.present.html.wording import Wording


def hand_of(segment: Segment, say: Wording) -> str:
    return segment.author or say(f"hands.{segment.verdict}", nearest=segment.nearest)


def summary(found: Segmentation, say: Wording) -> str:
    order = [hand_of(segment, say) for segment in found.segments]
    return say("hands.changes", text=found.name, order=order)


def place(boundary: Boundary, say: Wording) -> str:
    sign = "≤" if boundary.p_value <= LEAST_P_VALUE else "="
    return say("hands.boundary", **vars(boundary), sign=sign)


def overview(searched: Mapping[str, Segmentation], say: Wording) -> list[str]:
    """Of the texts in which no change was found, and of the limits of the search."""
    results = list(searched.values())
    lines = []
    for key, one_hand in (("unchanged", True), ("too_short", None)):
        if names := [it.name for it in results if it.one_hand is one_hand]:
            lines.append(say(f"hands.{key}", texts=names))
    if shortest := max(it.shortest or 0 for it in results):
        about = round(shortest, 2 - len(str(shortest)))
        lines.append(say("hands.limits", shortest=about))
    if any(it.boundaries for it in results):
        lines.append(say("hands.false_changes", **results[0].settings))
    for caveat in dict.fromkeys(caveat for it in results for caveat in it.caveats):
        names = [it.name for it in results if caveat in it.caveats]
        lines.append(say(f"hands.{caveat}", texts=names))
    if foreign := sum(it.foreign_words for it in results):
        lines.append(say("hands.foreign", words=foreign))
    return lines
