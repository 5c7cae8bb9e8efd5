"""Checks on what the texts hold."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from pocherk.analyses.checking.findings import Finding, Overlap
from pocherk.analyses.checking.inspection import authors_of, finding, names_of
from pocherk.core.errors import counted, listed
from pocherk.features.inspection import Inspection, linked_groups, repeated_shares
from pocherk.features.language import stray_texts

SHORTEST_WORDS = 500
_PAIRS_NAMED = 4


def duplicates(texts: Inspection) -> Iterator[Finding]:
    for rows in texts.duplicates:
        yield finding(
            texts,
            "duplicate",
            rows,
            f"The same words: {names_of(texts, rows)}.{_under_names(texts, rows)}",
            "Keep one: a copy counts twice, and is always its twin's nearest neighbour.",
            words=int(texts.words.stops[rows[0]] - texts.words.starts[rows[0]]),
        )


def overlaps(texts: Inspection) -> Iterator[Finding]:
    lengths = texts.words.lengths
    parts = texts.shared
    group_of = linked_groups((part.row, part.holder) for part in parts)
    groups = defaultdict(list)
    for part in parts:
        groups[group_of[part.row]].append(part)
    for group in groups.values():
        rows = sorted({row for part in group for row in (part.row, part.holder)})
        pairs = tuple(
            Overlap(texts.names[row], texts.names[holder], share, round(share * lengths[row]))
            for row, holder, share in group
        )
        yield finding(
            texts,
            "overlap",
            rows,
            f"{_holdings(pairs)}.{_under_names(texts, rows)}",
            "Shared passages pass for shared style. Keep one version, or cut what is shared.",
            pairs,
            share=pairs[0].share,
            works=len({texts.corpus.entries[row].work for row in rows}),
        )


def repetitions(texts: Inspection) -> Iterator[Finding]:
    shares = repeated_shares(*texts.prints)
    for row in np.flatnonzero(shares).tolist():
        yield finding(
            texts,
            "repetition",
            [row],
            f"{shares[row]:.0%} of {texts.names[row]} repeats an earlier part of it.",
            "If the file holds two editions or a passage pasted twice, keep one.",
            share=float(shares[row]),
        )


def languages(texts: Inspection) -> Iterator[Finding]:
    if rows := np.flatnonzero(stray_texts(texts.words)).tolist():
        yield finding(
            texts,
            "language",
            rows,
            f"Not in the language of the other texts: {names_of(texts, rows)}.",
            "Distances to such a text measure language, not style. Remove it or, if "
            "`pocherk words FILE` shows it garbled, save it again as UTF-8.",
        )


def short_texts(texts: Inspection) -> Iterator[Finding]:
    lengths = texts.words.lengths
    order = np.argsort(lengths, kind="stable")
    if rows := order[lengths[order] < SHORTEST_WORDS].tolist():
        sizes = listed(f"{texts.names[row]} ({lengths[row]})" for row in rows)
        yield finding(
            texts,
            "short",
            rows,
            f"{counted(len(rows), 'text')} of under {SHORTEST_WORDS} words: {sizes}.",
            "Frequencies in so few words are mostly chance. Join an author's short texts into "
            "one file, or leave them out.",
            limit=SHORTEST_WORDS,
            shortest=int(lengths[rows[0]]),
        )


def old_spellings(texts: Inspection) -> Iterator[Finding]:
    settings = texts.corpus.settings
    folded = settings is not None and settings.fold
    if rows := [row for row, entry in enumerate(texts.corpus.entries) if entry.old_spelling]:
        yield finding(
            texts,
            "old-spelling",
            rows,
            f"{counted(len(rows), 'text')} in pre-1918 spelling: {names_of(texts, rows)}.",
            "The spelling is made modern in reading, but an old edition may differ in punctuation "
            "and wording too: prefer a modern one if there is one."
            if folded
            else "Folding is off, so spelling can outweigh style. Turn it on, or use new editions.",
            folded=folded,
        )


def _holdings(pairs: tuple[Overlap, ...]) -> str:
    held = defaultdict(list)
    for pair in pairs[:_PAIRS_NAMED]:
        held[pair.holder].append(f"{pair.share:.0%} of {pair.text}")
    parts = [f"{holder} holds {' and '.join(shares)}" for holder, shares in held.items()]
    if len(pairs) > _PAIRS_NAMED:
        parts.append(f"{counted(len(pairs) - _PAIRS_NAMED, 'more pair')} linked to these")
    return "; ".join(parts)


def _under_names(texts: Inspection, rows: list[int]) -> str:
    authors = authors_of(texts, rows)
    return f" Their authors differ: {listed(authors, 4)}." if len(authors) > 1 else ""
