"""Short warnings for the other analyses, of the findings that affect them."""

from collections.abc import Iterable

from pocherk.analyses.checking.findings import Finding
from pocherk.analyses.checking.kinds import CHECKS
from pocherk.core.corpus import Corpus
from pocherk.core.errors import listed
from pocherk.features.inspection import Inspection

FOR_CONTRAST = ("duplicate", "overlap", "language", "old-spelling")
FOR_DISTANCES = (*FOR_CONTRAST, "short")
FOR_AUTHORS = (*FOR_DISTANCES, "author-spelling", "single-work")


def brief_warnings(corpus: Corpus, kinds: Iterable[str] = FOR_DISTANCES) -> list[str]:
    """A line for each of these kinds that the corpus has. Samples are judged by their sources."""
    return warnings_from(Inspection(corpus.sampled_from or corpus, quick=True), kinds)


def warnings_from(texts: Inspection, kinds: Iterable[str]) -> list[str]:
    """For an analysis that has inspected its texts already."""
    lines = []
    for kind in kinds:
        heading, run = CHECKS[kind]
        if found := [finding for finding in run(texts) if not finding.numbers.get("folded")]:
            lines.append(f"{heading}: {_subjects(found)}. See `pocherk check`.")
    return lines


def _subjects(found: list[Finding]) -> str:
    of_authors = found[0].kind in ("author-spelling", "single-work")
    groups = [listed(finding.authors if of_authors else finding.texts, 4) for finding in found[:2]]
    rest = [f"{len(found) - 2:,} more such"] if len(found) > 2 else []
    return "; ".join(groups + rest)
