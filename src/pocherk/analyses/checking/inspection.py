"""Findings about an inspected corpus."""

from collections.abc import Iterable

from pocherk.analyses.checking.findings import Finding, Overlap
from pocherk.core.errors import listed
from pocherk.features.inspection import Inspection


def names_of(texts: Inspection, rows: Iterable[int]) -> str:
    return listed(texts.names[row] for row in rows)


def authors_of(texts: Inspection, rows: Iterable[int]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (texts.corpus.entries[r].author for r in rows))))


def finding(
    texts: Inspection,
    kind: str,
    rows: list[int],
    problem: str,
    remedy: str,
    pairs: tuple[Overlap, ...] = (),
    **numbers: float,
) -> Finding:
    names = tuple(texts.names[row] for row in rows)
    return Finding(kind, names, problem, remedy, authors_of(texts, rows), numbers, pairs)
