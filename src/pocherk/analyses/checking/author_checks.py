"""Checks on who is said to have written what."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pocherk.analyses.checking.author_names import alike_names
from pocherk.analyses.checking.findings import Finding
from pocherk.analyses.checking.inspection import finding, names_of
from pocherk.core.errors import counted, listed
from pocherk.features.inspection import Inspection, linked_groups


def author_spellings(texts: Inspection) -> Iterator[Finding]:
    by_author = _rows_by(entry.author for entry in texts.corpus.entries)
    groups = defaultdict(list)
    for author, group in linked_groups(alike_names(by_author)).items():
        groups[group].append(author)
    for authors in groups.values():
        names = listed(f"{a} ({counted(len(by_author[a]), 'text')})" for a in sorted(authors))
        yield finding(
            texts,
            "author-spelling",
            sorted(row for author in authors for row in by_author[author]),
            f"These may be one author, but count as {len(authors)}: {names}.",
            "If they are one, rename the files or give one spelling in a --metadata table.",
        )


def texts_without_author(texts: Inspection) -> Iterator[Finding]:
    if rows := [row for row, entry in enumerate(texts.corpus.entries) if entry.author is None]:
        yield finding(
            texts,
            "no-author",
            rows,
            f"No author is given for {counted(len(rows), 'text')}: {names_of(texts, rows)}.",
            "To serve as a known text, a file needs a name like Author_Title, a subfolder named "
            "for its author, or a row in a --metadata table.",
        )


def single_works(texts: Inspection) -> Iterator[Finding]:
    entries = texts.corpus.entries
    same_work = linked_groups(
        (entries[rows[0]].work, entries[row].work) for rows in texts.duplicates for row in rows
    )
    lone = {
        author: rows
        for author, rows in _rows_by(entry.author for entry in entries).items()
        if len({same_work.get(entries[row].work, entries[row].work) for row in rows}) == 1
    }
    if lone:
        yield finding(
            texts,
            "single-work",
            [row for rows in lone.values() for row in rows],
            f"{counted(len(lone), 'author')} with a single work: {listed(lone)}.",
            "One work cannot tell an author's style from that work's subject. Add another, or "
            "distrust results that name such an author.",
        )


def volumes(texts: Inspection) -> Iterator[Finding]:
    for work, rows in _rows_by(entry.work for entry in texts.corpus.entries).items():
        if len(rows) > 1:
            yield finding(
                texts,
                "volumes",
                rows,
                f"One work, {work}: {names_of(texts, rows)}.",
                "If they are separate works, part them in the work column of a --metadata table.",
            )


def notes(texts: Inspection) -> Iterator[Finding]:
    return (finding(texts, "note", [], note, "") for note in texts.corpus.notes)


def _rows_by(labels: Iterable[str | None]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, label in enumerate(labels):
        if label is not None:
            rows[label].append(row)
    return rows
