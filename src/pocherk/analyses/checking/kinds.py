"""The kinds of finding, in the order of the report: what does the most harm comes first."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pocherk.analyses.checking import author_checks, text_checks
from pocherk.analyses.checking.findings import Finding
from pocherk.features.inspection import Inspection


class Check(NamedTuple):
    heading: str
    run: Callable[[Inspection], Iterator[Finding]]


CHECKS = {
    "duplicate": Check("Duplicates", text_checks.duplicates),
    "overlap": Check("Overlapping texts", text_checks.overlaps),
    "repetition": Check("Texts that repeat themselves", text_checks.repetitions),
    "author-spelling": Check("One author under two names", author_checks.author_spellings),
    "language": Check("Another language", text_checks.languages),
    "short": Check("Too short to judge", text_checks.short_texts),
    "old-spelling": Check("Pre-1918 spelling", text_checks.old_spellings),
    "no-author": Check("Texts with no author", author_checks.texts_without_author),
    "single-work": Check("Authors with a single work", author_checks.single_works),
    "volumes": Check("Files taken as one work", author_checks.volumes),
    "note": Check("Noted in reading", author_checks.notes),
}
