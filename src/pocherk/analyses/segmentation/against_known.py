"""Dividing a book among the candidates and unknown hands."""

from dataclasses import asdict
from typing import Any, cast

import numpy as np

from pocherk.analyses.attribution import Examiner
from pocherk.analyses.segmentation.book import Book
from pocherk.analyses.segmentation.division import Division
from pocherk.analyses.segmentation.findings import POINTS_IN_A_CURVE, Caveat, Curves, Obstacle
from pocherk.analyses.segmentation.result import Segmentation
from pocherk.analyses.segmentation.scoring import ScoredBook
from pocherk.analyses.segmentation.sums import running_sums
from pocherk.analyses.segmentation.yardstick import required_yardstick
from pocherk.core.corpus import Text
from pocherk.engine.decision import INCOMPARABLE, Policy
from pocherk.engine.questions import Copy
from pocherk.engine.trials import FEWEST_FOR_OUTSIDERS

_LONGEST_TRIED = 100


def segment_against(
    text: Text, examiner: Examiner, policy: Policy, significance: float, settings: dict[str, Any]
) -> Segmentation:
    model = examiner.model
    whole = next(examiner.intake.questions(text.corpus.select([text.entry.name])))
    book, authors = Book.of(text), tuple(model.known.authors)
    settings = settings | asdict(policy) | {"significance": significance}
    if whole.obstacle in INCOMPARABLE:
        return Segmentation.obstructed(book, cast(Obstacle, whole.obstacle), authors, settings)
    book, yardstick = book.in_language(examiner.intake.language), required_yardstick(model)
    scored = ScoredBook(book, examiner, whole.scorer, yardstick)
    division = Division(scored, policy, yardstick.switch_cost(len(scored.points), significance))
    return Segmentation(
        *(book, *division.parts(), authors, _curves(division)),
        settings | {"block": yardstick.block, "switch_cost": division.cost},
        shortest=_shortest(division),
        caveats=_caveats(division, whole.copy_of),
        copy_of=whole.copy_of,
    )


def _curves(division: Division) -> Curves:
    scored, hands, count = division.scored, division.hands, len(division.scored.points)
    half = round(count**0.5 / 4)
    middles = np.arange(0, count, -(-count // POINTS_IN_A_CURVE))
    firsts, lasts = np.maximum(middles - half, 0), np.minimum(middles + half + 1, count)
    sums = running_sums(scored.points)
    values = hands.likeness((sums[lasts] - sums[firsts]) / (lasts - firsts)[:, None])
    words = scored.book.words_at((scored.bounds[middles] + scored.bounds[middles + 1]) // 2)
    if hands.is_closed:
        return Curves(words, values, None)
    steps = np.linspace(0, 2, 201)
    is_named = (
        hands.labels(steps[:, None] * hands.typical(0), np.full(len(steps), float(count))) == 0
    )
    least = max(steps[is_named.argmax()] * hands.own_mean, division.least_likeness(count))
    return Curves(words, values, float(least))


def _shortest(division: Division) -> int | None:
    """In words, the shortest stretch by a typical other hand that would pay for a switch."""
    hands, count = division.hands, len(division.scored.points)
    other = hands.unknown if division.tells_outsiders and not hands.is_closed else 1
    means = np.array([hands.typical(0), hands.typical(other)])
    for blocks in range(1, min(count // 2, _LONGEST_TRIED) + 1):
        if hands.evidence(means, np.array([count - blocks, blocks], float))[0] > division.cost:
            return round(blocks * division.scored.book.words / count)
    return None


def _caveats(division: Division, copy: Copy | None) -> tuple[Caveat, ...]:
    is_open, are_two = not division.hands.is_closed, division.hands.unknown < FEWEST_FOR_OUTSIDERS
    applies: dict[Caveat, bool] = {
        "closed-set": not is_open,
        "two-candidates": is_open and are_two,
        "like-outsiders": is_open and not are_two and not division.tells_outsiders,
        "few-works": division.scored.yardstick.doubt is None,
        "among-known": copy is not None and copy.held_out,
        "only-work": copy is not None and not copy.held_out,
    }
    return tuple(caveat for caveat, holds in applies.items() if holds)
