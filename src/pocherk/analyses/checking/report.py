"""Everything that the checks found in a corpus."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from pocherk.analyses.checking.findings import Finding
from pocherk.analyses.checking.kinds import CHECKS
from pocherk.core.corpus import Corpus
from pocherk.core.errors import counted
from pocherk.core.result import Result, Table
from pocherk.core.settings import Settings, recorded
from pocherk.features.inspection import Inspection

_MOST_SHOWN = 5


@dataclass(frozen=True, eq=False, repr=False)
class CheckReport(Result):
    """The findings, grouped by kind, the most harmful kind first."""

    findings: tuple[Finding, ...]
    texts: int
    authors: int
    works: int
    words: int
    settings: Settings | None

    def to_dict(self) -> dict[str, Any]:
        return {
            "findings": [finding.to_dict() for finding in self.findings],
            "corpus": {key: getattr(self, key) for key in ("texts", "authors", "works", "words")},
            "settings": recorded(self.settings),
        }

    def tables(self) -> list[Table]:
        findings = ((f.kind, "; ".join(f.texts), f.message) for f in self.findings)
        pairs = ((p.text, p.holder, p.share, p.words) for f in self.findings for p in f.pairs)
        return [
            Table("Findings", ("kind", "texts", "message"), findings),
            Table("Overlaps", ("text", "holder", "share", "words"), pairs),
        ]

    def screen(self) -> list[str | Table]:
        outcome = counted(len(self.findings), "finding") if self.findings else "nothing found"
        parts: list[str | Table] = [
            f"{counted(self.texts, 'text')}, {counted(self.works, 'work')}, "
            f"{counted(self.authors, 'author')}, {counted(self.words, 'word')}: {outcome}."
        ]
        for kind, group in groupby(self.findings, lambda finding: finding.kind):
            found = list(group)
            lines = [CHECKS[kind].heading, *(f"  {f.problem}" for f in found[:_MOST_SHOWN])]
            if len(found) > _MOST_SHOWN:
                lines.append(f"  And {len(found) - _MOST_SHOWN:,} more: --json or -o gives all.")
            if found[0].remedy:
                lines.append(f"  What to do: {found[0].remedy}")
            parts.append("\n".join(lines))
        return parts


def check_corpus(corpus: Corpus) -> CheckReport:
    """Run every check. Samples are judged by the texts they came from."""
    texts = Inspection(corpus := corpus.sampled_from or corpus)
    return CheckReport(
        tuple(finding for check in CHECKS.values() for finding in check.run(texts)),
        len(corpus),
        len(corpus.authors),
        len({entry.work for entry in corpus.entries}),
        int(texts.words.lengths.sum()),
        corpus.settings,
    )
