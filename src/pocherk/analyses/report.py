"""Everything that Pocherk can say of some known texts and some questioned ones."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any, ClassVar, Literal, NamedTuple, cast

import numpy as np

from pocherk.analyses.attribution import Attribution
from pocherk.analyses.checking import Finding, check_corpus
from pocherk.analyses.clustering.cluster import Counted, run
from pocherk.analyses.clustering.maps import Scaling
from pocherk.analyses.clustering.plan import Plan
from pocherk.analyses.clustering.trees import Dendrogram
from pocherk.analyses.contrast.markers import AuthorMarkers, AuthorWord
from pocherk.analyses.distances import Distances, Neighbours
from pocherk.analyses.evaluation import Evaluation
from pocherk.analyses.panel import Panel
from pocherk.analyses.segmentation.result import Segmentation
from pocherk.core.corpus import Corpus, Entry
from pocherk.core.errors import PocherkError
from pocherk.core.message import Message, Sentence
from pocherk.core.result import Result, Table
from pocherk.core.stream import join_streams
from pocherk.features.selection import DefaultCount, Selection
from pocherk.features.units import words_of
from pocherk.reading.old_spelling import RUSSIAN_WORDS

Cause = Literal[
    "no-questioned",
    "no-authors",
    "one-author",
    "many-authors",
    "short-works",
    "few-texts",
    "many-texts",
    "same-texts",
    "no-long-texts",
    "no-originals",
    "uncalibrated",
    "no-held-out",
]

FEWEST_TEXTS, MOST_TEXTS = 3, 1000
_WORDS = DefaultCount(1000)
_SHARE_OF_RUSSIAN_WORDS = 0.25

# The others are about authors, or are said by the verdict itself.
_OF_QUESTIONED = ("duplicate", "overlap", "repetition", "foreign-passage", "old-spelling", "note")
# An earlier report or figure among the texts must not change the next report.
_OWN_OUTPUTS = ("reading.folders.own_page", "reading.folders.own_figure")
# The folders of a path. It may stand amid words, since stored files keep their notes as text.
_ROOT = r"(?:[A-Za-z]:|\.\.)?[\\/]"
_FOLDERS = re.compile(rf"(?<![^\s(]){_ROOT}(?:(?:(?!: |[\s(]{_ROOT})[^\\/])*[\\/])*")

_PARTS = ("attribution", "hands", "evaluation", "likeness", "markers")


@dataclass(frozen=True)
class Missing:
    """Stands for a part that this corpus cannot give. ``limit`` is the bound that was not met."""

    cause: Cause
    limit: int | None = None

    @property
    def message(self) -> Message:
        return Message(f"report.missing.{self.cause}", limit=self.limit)


class Listed(NamedTuple):
    entry: Entry
    words: int

    def to_dict(self) -> dict[str, Any]:
        fields = ("author", "work", "file", "sha256")
        own = {field: getattr(self.entry, field) for field in fields}
        return {"text": self.entry.name, "words": self.words, **own}


class AuthorTotal(NamedTuple):
    author: str
    texts: int
    works: int
    words: int


@dataclass(frozen=True)
class Likeness:
    """One table of distances, seen in four ways."""

    distances: Distances
    neighbours: Neighbours
    tree: Dendrogram
    map: Scaling
    questioned: int
    """How many of the questioned texts are among them."""

    @property
    def kept_together(self) -> tuple[int, int]:
        """How many texts have their own author's as the nearest known one, and how many could."""
        entries = self.distances.rows
        signed = [row for row, entry in enumerate(entries) if entry.author is not None]
        authors, works = (
            np.array([getattr(entries[row], it) for row in signed]) for it in ("author", "work")
        )
        is_other = works[:, None] != works
        is_own = is_other & (authors[:, None] == authors)
        values = np.where(is_other, self.distances.values[np.ix_(signed, signed)], np.inf)
        right = sum(own[row.argmin()] for own, row in zip(is_own, values, strict=True))
        return int(right), int(is_own.any(axis=1).sum())

    def to_dict(self) -> dict[str, Any]:
        return {name: it.to_dict() for name, it in vars(self).items() if name != "questioned"}


def listing(corpus: Corpus) -> tuple[Listed, ...]:
    return tuple(map(Listed, corpus.entries, words_of(corpus).lengths.tolist()))


def has_russian(corpus: Corpus) -> bool:
    """By words that the neighbouring languages lack. A quotation or two has too few of them."""
    found = words_of(corpus).vocabulary.ids_of(list(RUSSIAN_WORDS)) >= 0
    return bool(found.mean() >= _SHARE_OF_RUSSIAN_WORDS)


def likeness(known: Corpus, questioned: Corpus | None) -> Likeness | Missing:
    """Both count words. The questioned texts are left out if they would make too many."""
    texts = known
    if questioned and len(known) + len(questioned) <= MOST_TEXTS:
        entries = (*known.entries, *_unsigned(questioned, known))
        texts = Corpus(entries, join_streams([known.units, questioned.units]), known.settings)
    if len(texts) < FEWEST_TEXTS:
        return Missing("few-texts", FEWEST_TEXTS)
    if len(texts) > MOST_TEXTS:
        return Missing("many-texts", MOST_TEXTS)
    try:
        space = Counted.of(texts, Selection(_WORDS), 1, Plan())
    except PocherkError:
        return Missing("same-texts")
    distances = Distances(space.entries, space.entries, space.distances, space.settings)
    tree = cast(Dendrogram, run(space, Plan("tree")))
    scaling = cast(Scaling, run(space, Plan("mds")))
    return Likeness(
        distances, _nearest_known(distances, known), tree, scaling, len(texts) - len(known)
    )


def _nearest_known(distances: Distances, known: Corpus) -> Neighbours:
    """A lone known text has only questioned ones to be near."""
    entries, values = distances.rows, distances.values.copy()
    np.fill_diagonal(values, np.inf)
    columns = [at for at, entry in enumerate(entries) if entry.name in known or len(known) == 1]
    chosen = tuple(entries[at] for at in columns)
    return replace(distances, columns=chosen, values=values[:, columns]).nearest(1)


def _unsigned(questioned: Corpus, known: Corpus) -> Iterator[Entry]:
    """What a questioned text's name says of its author is the very thing in doubt."""
    for entry in questioned.entries:
        name = entry.name
        while name in known or (name != entry.name and name in questioned):
            name += " (?)"
        yield replace(entry, name=name, author=None)


def known_problems(known: Corpus) -> tuple[Finding, ...]:
    return _without_folders(check_corpus(known).findings)


def questioned_problems(questioned: Corpus) -> tuple[Finding, ...]:
    findings = check_corpus(questioned).findings
    return _without_folders(replace(it, authors=()) for it in findings if it.kind in _OF_QUESTIONED)


def _without_folders(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(
        replace(it, problem=_by_file_name(it.problem)) if it.kind == "note" else it
        for it in findings
        if not _is_about_own_output(it.problem)
    )


def _by_file_name(value: Any) -> Any:
    """The loader's notes name files by their paths, which tell of the user's machine."""
    match value:
        case Sentence():
            return Sentence(_by_file_name(value.note))
        case Message():
            return Message(
                value.key, **{key: _by_file_name(it) for key, it in value.values.items()}
            )
        case list() | tuple():
            return [_by_file_name(it) for it in value]
        case str() | PathLike():
            return _FOLDERS.sub("", str(value))
    return value


def _is_about_own_output(value: object) -> bool:
    note = value.note if isinstance(value, Sentence) else value
    return isinstance(note, Message) and (
        note.key in _OWN_OUTPUTS or any(map(_is_about_own_output, note.values.values()))
    )


@dataclass(frozen=True, eq=False, repr=False)
class Report(Result):
    """``save("report.html")`` writes the page. A part that cannot be computed is ``Missing``."""

    known: tuple[Listed, ...]
    questioned: tuple[Listed, ...]
    attribution: Attribution | Missing
    hands: Mapping[str, Segmentation] | Missing
    """By the name of each questioned text that is long enough."""
    evaluation: Evaluation | Missing
    problems: tuple[Finding, ...]
    questioned_problems: tuple[Finding, ...]
    likeness: Likeness | Missing
    markers: Mapping[str, AuthorMarkers] | Missing
    settings: Mapping[str, Any]
    language: str = "en"
    title: str | None = None
    has_russian: bool = False
    """Whether the rules for Russian spelling had anything to work on."""
    panel: Panel | Missing | None = None
    """The other methods, if they were asked."""

    view: ClassVar = "report:view"
    formats: ClassVar = dict.fromkeys((".html", ".htm"), "html.page:render")

    @cached_property
    def authors(self) -> list[AuthorTotal]:
        by_author: dict[str, list[Listed]] = {}
        for text in self.known:
            if text.entry.author is not None:
                by_author.setdefault(text.entry.author, []).append(text)
        return [
            AuthorTotal(
                name, len(own), len({it.entry.work for it in own}), sum(it.words for it in own)
            )
            for name, own in sorted(by_author.items())
        ]

    @property
    def marker_rows(self) -> list[tuple[Any, ...]]:
        """An author, and the fields of one of their words."""
        markers = {} if isinstance(self.markers, Missing) else self.markers
        return [(name, *word) for name, it in markers.items() for word in it.preferred + it.avoided]

    @cached_property
    def changed(self) -> dict[str, Segmentation]:
        """The questioned texts in which the hand changes."""
        searched = {} if isinstance(self.hands, Missing) else self.hands
        return {name: it for name, it in searched.items() if it.boundaries}

    def save(self, path: str | PathLike[str], **options: Any) -> None:
        """Write the page (.html), everything (.json) or the tables (.xlsx).

        ``language`` and ``title`` replace those that the report was made with.
        """
        Result.save(replace(self, **options), path)

    def to_dict(self) -> dict[str, Any]:
        """A missing part is null, and 'missing' gives its cause."""
        parts = {name: getattr(self, name) for name in _PARTS}
        parts |= {"panel": self.panel} if self.panel else {}
        return {
            "known": [text.to_dict() for text in self.known],
            "questioned": [text.to_dict() for text in self.questioned],
            **{name: _as_data(part) for name, part in parts.items()},
            "findings": [finding.to_dict() for finding in self.problems],
            "questioned_findings": [finding.to_dict() for finding in self.questioned_problems],
            "missing": {name: it.cause for name, it in parts.items() if isinstance(it, Missing)},
            "settings": dict(self.settings),
        }

    def tables(self) -> list[Table]:
        attribution, evaluation = (
            [] if isinstance(part, Missing) else part.tables()
            for part in (self.attribution, self.evaluation)
        )
        roles = (("known", self.known), ("questioned", self.questioned))
        files = [(role, *it.to_dict().values()) for role, texts in roles for it in texts]
        findings = [
            (it.kind, "; ".join(it.texts), it.message)
            for it in self.problems + self.questioned_problems
        ]
        return [
            *attribution,
            Table("Texts", ("role", *self.known[0].to_dict()), files),
            *evaluation,
            *(self.panel.tables() if isinstance(self.panel, Panel) else ()),
            Table("Findings", ("kind", "texts", "message"), findings),
            Table("Marker words", ("author", *AuthorWord._fields), self.marker_rows),
            *([] if isinstance(self.likeness, Missing) else self.likeness.distances.tables()),
        ]


def _as_data(part: Any) -> Any:
    if isinstance(part, Mapping):
        return {name: _as_data(value) for name, value in part.items()}
    if isinstance(part, AuthorMarkers | AuthorWord):
        return _as_data(part._asdict())
    if isinstance(part, list):
        return [_as_data(item) for item in part]
    if isinstance(part, Result | Likeness):
        return part.to_dict()
    return None if isinstance(part, Missing) else part
