"""What in a corpus would mislead: the checks, their report, and brief warnings for analyses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, ClassVar

import numpy as np

from pocherk.analyses.author_names import alike_names
from pocherk.core.arrays import Flags
from pocherk.core.corpus import Corpus
from pocherk.core.message import Message, Sentence
from pocherk.core.result import Result, Table
from pocherk.core.settings import Settings, recorded
from pocherk.engine.reference import Reference
from pocherk.features.books import loners
from pocherk.features.inspection import Inspection, linked_groups, repeated_shares
from pocherk.features.language import foreign_shares, stray_texts

SHORTEST_WORDS = 500
FOR_CONTRAST = ("duplicate", "overlap", "language", "old-spelling")
FOR_DISTANCES = (*FOR_CONTRAST, "short")
FOR_AUTHORS = (*FOR_DISTANCES, "author-spelling", "single-work", "pieces", "lone-kind")
# So many short texts are messages, posts or poems, whose length is no fault.
_MANY_SHORT = 200
# Messages with fewer words are alike, or look foreign, by chance.
_TELLING_WORDS = 30
_MOST_NAMED, _FINDINGS_IN_A_WARNING = 4, 2
# Less of a text than this, in another language, is a quotation.
_LEAST_FOREIGN = 0.03


@dataclass(frozen=True)
class Overlap:
    """``holder`` has this share of ``text``, the shorter of the two: about so many words."""

    text: str
    holder: str
    share: float
    words: int


@dataclass(frozen=True)
class Finding:
    """The sentences read as English and can be worded anew; the other fields are their data."""

    kind: str
    texts: tuple[str, ...]
    problem: str
    remedy: str
    authors: tuple[str, ...] = ()
    """Those of the texts, each once."""
    numbers: Mapping[str, float] = field(default_factory=dict)
    pairs: tuple[Overlap, ...] = ()

    @property
    def message(self) -> str:
        return f"{self.problem} {self.remedy}".strip()

    @property
    def may_mislead(self) -> bool:
        return self.kind not in ("volumes", "left-out", "note") and not self.numbers.get("folded")

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "texts": list(self.texts),
            "message": self.message,
            "authors": list(self.authors),
            "numbers": dict(self.numbers),
            "pairs": [asdict(pair) for pair in self.pairs],
        }


@dataclass(frozen=True, eq=False, repr=False)
class CheckReport(Result):
    """The findings, grouped by kind, the most harmful kind first."""

    findings: tuple[Finding, ...]
    texts: int
    authors: int
    works: int
    words: int
    settings: Settings | None

    view: ClassVar = "checking:view"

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


def check_corpus(corpus: Corpus) -> CheckReport:
    """Run every check. Samples are judged by the texts they came from."""
    texts = Inspection(corpus := corpus.sampled_from or corpus)
    return CheckReport(
        tuple(finding for check in CHECKS.values() for finding in check(texts)),
        len(corpus),
        len(corpus.authors),
        len({entry.work for entry in corpus.entries}),
        int(texts.words.lengths.sum()),
        corpus.settings,
    )


def brief_warnings(corpus: Corpus) -> list[str]:
    """A line for each kind that would mislead distances. Samples are judged by their sources."""
    return warnings_from(Inspection(corpus.sampled_from or corpus, quick=True), FOR_DISTANCES)


def warnings_from(texts: Inspection, kinds: Iterable[str]) -> list[str]:
    """For an analysis that has inspected its texts already."""
    found = ([it for it in CHECKS[kind](texts) if it.may_mislead] for kind in kinds)
    return [Sentence(_warning(alike)) for alike in found if alike]


def _warning(found: list[Finding]) -> Message:
    kind, named = found[0].kind, found[:_FINDINGS_IN_A_WARNING]
    if kind in ("pieces", "lone-kind"):
        authors = tuple(dict.fromkeys(author for it in found for author in it.authors))
        found = named = [replace(found[0], authors=authors)]
    of_authors = kind in ("author-spelling", "single-work", "pieces", "lone-kind")
    groups = [
        Message("findings.names", names=it.authors if of_authors else it.texts) for it in named
    ]
    if rest := len(found) - len(named):
        groups.append(Message("findings.more_such", rest=rest))
    return Message("findings.warning", heading=Message(f"findings.{kind}.heading"), groups=groups)


def _are_messages(texts: Inspection) -> Flags:
    """For each text, whether it is short by its nature."""
    is_short = texts.words.lengths < SHORTEST_WORDS
    typed = np.array([entry.typed for entry in texts.corpus.entries])
    return is_short if is_short.sum() >= _MANY_SHORT else is_short & typed


def _are_telling(texts: Inspection) -> Flags:
    return ~_are_messages(texts) | (texts.words.lengths >= _TELLING_WORDS)


def _duplicates(texts: Inspection) -> Iterator[Finding]:
    is_message, is_telling = _are_messages(texts), _are_telling(texts)
    sent_again = []
    for rows in texts.duplicates:
        if not is_message[rows].all():
            yield _finding(texts, "duplicate", rows, {"words": int(texts.words.lengths[rows[0]])})
        elif is_telling[rows[0]]:
            sent_again.append(rows)
    if sent_again:
        groups = [" = ".join(texts.names[row] for row in rows[:2]) for rows in sent_again]
        rows = [row for rows in sent_again for row in rows]
        finding = _finding(texts, "duplicate", rows, {"words": int(texts.words.lengths[rows[0]])})
        line = Message("messages.duplicates", count=len(rows), groups=groups)
        yield replace(finding, problem=Sentence(line))


def _overlaps(texts: Inspection) -> Iterator[Finding]:
    lengths, is_telling = texts.words.lengths, _are_telling(texts)
    shared = [part for part in texts.shared if is_telling[part.row]]
    group_of = linked_groups((part.row, part.holder) for part in shared)
    groups = defaultdict(list)
    is_message = _are_messages(texts)
    for part in shared:  # Messages that copy from each other make one finding, however many.
        groups[-1 if is_message[part.row] else group_of[part.row]].append(part)
    for group in groups.values():
        rows = sorted({row for part in group for row in (part.row, part.holder)})
        pairs = tuple(
            Overlap(texts.names[row], texts.names[holder], share, round(share * lengths[row]))
            for row, holder, share in group
        )
        works = len({texts.corpus.entries[row].work for row in rows})
        numbers = {"share": pairs[0].share, "works": works}
        yield _finding(texts, "overlap", rows, numbers, pairs, holdings=_holdings(pairs))


def _holdings(pairs: tuple[Overlap, ...]) -> list[Message]:
    held: dict[str, Message] = {}
    for pair in pairs[:_MOST_NAMED]:
        part = Message("findings.overlap.part", share=pair.share, text=pair.text)
        earlier = held.get(pair.holder)
        held[pair.holder] = Message("and", head=earlier, last=part) if earlier else part
    holdings = [Message("findings.overlap.holds", holder=it, parts=held[it]) for it in held]
    if len(pairs) > _MOST_NAMED:
        holdings.append(Message("findings.overlap.more", rest=len(pairs) - _MOST_NAMED))
    return holdings


def _repetitions(texts: Inspection) -> Iterator[Finding]:
    shares = repeated_shares(*texts.prints)
    for row in np.flatnonzero(shares).tolist():
        yield _finding(texts, "repetition", [row], {"share": float(shares[row])})


def _author_spellings(texts: Inspection) -> Iterator[Finding]:
    by_author = _rows_by(entry.author for entry in texts.corpus.entries)
    groups = defaultdict(list)
    for author, group in linked_groups(alike_names(by_author)).items():
        groups[group].append(author)
    for authors in groups.values():
        rows = sorted(row for author in authors for row in by_author[author])
        spellings = [
            Message("findings.author-spelling.one", author=it, count=len(by_author[it]))
            for it in sorted(authors)
        ]
        yield _finding(texts, "author-spelling", rows, spellings=spellings)


def _languages(texts: Inspection) -> Iterator[Finding]:
    if rows := np.flatnonzero(stray_texts(texts.words) & _are_telling(texts)).tolist():
        yield _finding(texts, "language", rows)


def _foreign_passages(texts: Inspection) -> Iterator[Finding]:
    shares = foreign_shares(texts.words)
    for row in np.flatnonzero(shares >= _LEAST_FOREIGN).tolist():
        yield _finding(texts, "foreign-passage", [row], {"share": float(shares[row])})


def _short_texts(texts: Inspection) -> Iterator[Finding]:
    lengths = texts.words.lengths
    order, is_short = np.argsort(lengths, kind="stable"), lengths < SHORTEST_WORDS
    if not texts.quick:  # A distance between two messages does mislead, and is warned of.
        is_short &= ~_are_messages(texts)
    if rows := order[is_short[order]].tolist():
        numbers = {"limit": SHORTEST_WORDS, "shortest": int(lengths[rows[0]])}
        sizes = [f"{texts.names[row]} ({lengths[row]})" for row in rows]
        yield _finding(texts, "short", rows, numbers, sizes=sizes)


def _scant_authors(texts: Inspection) -> Iterator[Finding]:
    lengths, is_message = texts.words.lengths, _are_messages(texts)
    scant = {
        author: (words, rows)
        for author, rows in _rows_by(entry.author for entry in texts.corpus.entries).items()
        if is_message[rows].all() and (words := int(lengths[rows].sum())) < SHORTEST_WORDS
    }
    if rows := [row for _, own in scant.values() for row in own]:
        sizes = [f"{author} ({words})" for author, (words, _) in scant.items()]
        yield _finding(texts, "few-words", rows, {"limit": SHORTEST_WORDS}, sizes=sizes)


def _old_spellings(texts: Inspection) -> Iterator[Finding]:
    settings = texts.corpus.settings
    folded = settings is not None and settings.fold
    if rows := [row for row, entry in enumerate(texts.corpus.entries) if entry.old_spelling]:
        yield _finding(texts, "old-spelling", rows, {"folded": folded})


def _texts_without_author(texts: Inspection) -> Iterator[Finding]:
    if rows := [row for row, entry in enumerate(texts.corpus.entries) if entry.author is None]:
        yield _finding(texts, "no-author", rows)


def _single_works(texts: Inspection) -> Iterator[Finding]:
    entries = texts.corpus.entries
    same_work = linked_groups(
        (entries[rows[0]].work, entries[row].work) for rows in texts.duplicates for row in rows
    )
    if lone := [
        row
        for rows in _rows_by(entry.author for entry in entries).values()
        if len({same_work.get(entries[row].work, entries[row].work) for row in rows}) == 1
        for row in rows
    ]:
        yield _finding(texts, "single-work", lone)


def _as_known(texts: Inspection) -> Reference | None:
    """The works and books as a model would take them. Messages are no books."""
    if len(texts.corpus.authors) < 2 or texts.corpus.running_text is None:
        return None
    return None if _are_messages(texts).mean() > 0.5 else Reference.inspected(texts)


def _pieces(texts: Inspection) -> Iterator[Finding]:
    if known := _as_known(texts):
        books, pieces = known.book_of_work[known.work_of_text], np.bincount(known.book_of_work)
        for book in np.flatnonzero(pieces > 1):
            rows = np.flatnonzero(books == book).tolist()
            # A few works among others may share no more than a subject, and little hangs on them.
            others = known.cohort.books[known.author_of_text[rows[0]]] - 1
            matters = not others or pieces[book] > max(2, others / 4)
            if matters and texts.corpus.entries[rows[0]].author:
                yield _finding(texts, "pieces", rows)


def _lone_kinds(texts: Inspection) -> Iterator[Finding]:
    if known := _as_known(texts):
        # A text with no author is no rival, and may be the questioned one.
        signed = np.flatnonzero([entry.author is not None for entry in texts.corpus.entries])
        authors, books = (
            np.unique(it[signed], return_inverse=True)[1]
            for it in (known.author_of_text, known.book_of_work[known.work_of_text])
        )
        for it in loners(texts.corpus.running.select(signed), authors, books):
            numbers = {"farther": it.farther, "own_share": it.own_share}
            rows = signed[authors == it.author].tolist()
            tokens = [Message("quoted", text=token) for token in it.tokens]
            yield _finding(texts, "lone-kind", rows, numbers, tokens=tokens)


def _volumes(texts: Inspection) -> Iterator[Finding]:
    for work, rows in _rows_by(entry.work for entry in texts.corpus.entries).items():
        # The parts that --split made of one file need no confirming.
        if len(rows) > 1 and not all(texts.names[row].startswith(f"{work}: ") for row in rows):
            yield _finding(texts, "volumes", rows, work=work)


def _left_out(texts: Inspection) -> Iterator[Finding]:
    entries = texts.corpus.entries
    for kind in sorted({kind for entry in entries for kind in entry.omitted}):
        words = {row: it.omitted[kind] for row, it in enumerate(entries) if kind in it.omitted}
        rows, total = sorted(words, key=lambda row: -words[row]), sum(words.values())
        what = Message(f"left_out.{kind}")
        what = Message("left_out.sized", what=what, words=total) if total else what
        yield _finding(texts, "left-out", rows, {"words": total}, what=what)


def _notes(texts: Inspection) -> Iterator[Finding]:
    return (Finding("note", (), Sentence(note), "") for note in texts.corpus.notes)


CHECKS: dict[str, Callable[[Inspection], Iterator[Finding]]] = {
    "duplicate": _duplicates,
    "overlap": _overlaps,
    "repetition": _repetitions,
    "author-spelling": _author_spellings,
    "language": _languages,
    "foreign-passage": _foreign_passages,
    "short": _short_texts,
    "few-words": _scant_authors,
    "old-spelling": _old_spellings,
    "no-author": _texts_without_author,
    "single-work": _single_works,
    "pieces": _pieces,
    "lone-kind": _lone_kinds,
    "volumes": _volumes,
    "left-out": _left_out,
    "note": _notes,
}
"""In the order of the report: what does the most harm comes first."""


def _finding(
    texts: Inspection,
    kind: str,
    rows: list[int],
    numbers: Mapping[str, float] | None = None,
    pairs: tuple[Overlap, ...] = (),
    **details: object,
) -> Finding:
    """``details`` are for the kind's own line in the catalogues."""
    numbers, names = numbers or {}, tuple(texts.names[row] for row in rows)
    authors = tuple(dict.fromkeys(filter(None, (texts.corpus.entries[r].author for r in rows))))
    facts = {"texts": names, "count": len(names), "authors": authors, "author_count": len(authors)}
    line = Message(f"findings.{kind}.line", **facts, **numbers, **details)
    if kind in ("duplicate", "overlap") and len(authors) > 1:
        line = Message("findings.authors_differ", line=line, authors=authors)
    remedy = Message(f"findings.{kind}.{'folded' if numbers.get('folded') else 'remedy'}")
    return Finding(kind, names, Sentence(line), Sentence(remedy), authors, numbers, pairs)


def _rows_by(labels: Iterable[str | None]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, label in enumerate(labels):
        if label is not None:
            rows[label].append(row)
    return rows
