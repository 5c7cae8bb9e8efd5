"""A study as it stood when a question was asked: its corrected texts, in their roles."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from xxhash import xxh3_64_hexdigest

from pocherk.api.attribution import Attributor, fitted
from pocherk.app.speech import RefusedError
from pocherk.app.studies import Row, Study
from pocherk.core.corpus import Corpus, RecurringLine
from pocherk.core.errors import held_notes, warn
from pocherk.core.message import Message, Note
from pocherk.engine.reference import MOST_CANDIDATES
from pocherk.features.units import without_lines
from pocherk.reading.recurring import find_recurring, lines_of
from pocherk.storage.indexes import read_index

INPUTS = {
    "known": ("known",),
    "questioned": ("questioned",),
    "background": ("background",),
    "texts": ("known", "questioned", "background"),
}
"""What a command can be given, by the roles of its texts."""

whole_corpus = lru_cache(2)(read_index)
_latest: dict[tuple[Path, str], "Case"] = {}
_KEPT = 2
_REFERENCE = ("known", "background")


class _Fitted(NamedTuple):
    options: dict[str, Any]
    model: Attributor
    warnings: list[Note]


@dataclass(frozen=True)
class Case:
    """Equal to any other of the same texts and assumptions."""

    key: tuple[Path, str]
    texts: Corpus = field(compare=False)
    rows: Sequence[Row] = field(compare=False)
    closed_set: bool = False
    as_typed: bool | None = None
    _models: dict[str, _Fitted] = field(default_factory=dict, compare=False)
    """The last of each method."""

    @classmethod
    def of(
        cls, study: Study, rows: Sequence[Row], closed_set: bool, as_typed: bool | None
    ) -> "Case":
        """The last few tables' texts are kept, with their models."""
        key = study.index(study.revision_read), digest(rows)
        if (case := _latest.get(key)) is None:
            used = [it for it in rows if it.role != "unused"]
            case = _latest[key] = cls(key, _corrected(study, used), used)
            for oldest in list(_latest)[:-_KEPT]:
                _latest.pop(oldest, None)
        return replace(case, closed_set=closed_set, as_typed=as_typed)

    @classmethod
    def now(cls, study: Study) -> "Case":
        return cls.of(study, study.texts, study.closed_set, study.as_typed)

    def given(self, name: str) -> Corpus:
        """One of ``INPUTS``."""
        return self.texts.select(it.name for it in self.rows if it.role in INPUTS[name])

    @cached_property
    def known(self) -> Corpus:
        return self.given("known")

    @cached_property
    def questioned(self) -> Corpus | None:
        return self.given("questioned") or None

    @cached_property
    def background(self) -> Corpus | None:
        return self.given("background") or None

    def one(self, name: str) -> Corpus:
        if name not in self.texts:
            raise RefusedError(Message("app.refusals.no_text", text=name), 404)
        return self.texts.select([name])

    def model(self, **options: Any) -> Attributor:
        """Fitted once for every policy of verdicts. It warns each time, as if fitted anew."""
        wanted = Attributor(closed_set=self.closed_set, as_typed=self.as_typed, **options)
        fitting = wanted.scope.options | {"as_typed": self.as_typed}
        if wanted.method not in self._models or self._models[wanted.method].options != fitting:
            self._models.pop(wanted.method, None)
            with held_notes() as notes:
                wanted.fit(self.known, background=self.background)
            self._models[wanted.method] = _Fitted(fitting, wanted, notes)
        _, model, notes = self._models[wanted.method]
        for note in notes:
            warn(note)
        return fitted(model, None, **wanted.policy.settings)

    def fitting(self, **options: Any) -> dict[str, Any]:
        """Keywords for a function that has its own ways with too few authors or unsigned texts.

        Where it would fit the same model as the other questions, it is given theirs.
        """
        is_signed = all(it.author for it in self.known.entries)
        if is_signed and 1 < len(self.known.authors) <= MOST_CANDIDATES:
            return {"known": self.model(**options)}
        assumed = {"closed_set": self.closed_set, "as_typed": self.as_typed}
        return {"known": self.known, "background": self.background, **assumed, **options}


def digest(rows: Sequence[Row]) -> str:
    """The same for as long as answers would be."""
    cells = [
        (it.name, it.fingerprint, it.author, it.work, it.role) for it in rows if it.role != "unused"
    ]
    # Stored answers hold this digest, so its form stays.
    return xxh3_64_hexdigest(json.dumps([cells, []]).encode())


def forget_texts() -> None:
    _latest.clear()
    whole_corpus.cache_clear()


def _corrected(study: Study, rows: Sequence[Row]) -> Corpus:
    if not rows:
        raise RefusedError(Message("app.needs.text"), 409)
    present = {(it.upload, it.key, it.fingerprint): it.name for it in study.texts}
    names = [present.get((it.upload, it.key, it.fingerprint), "") for it in rows]
    if gone := [it.name for it, name in zip(rows, names, strict=True) if not name]:
        raise RefusedError(Message("app.refusals.texts_gone", texts=gone), 409)
    corpus = whole_corpus(study.index(study.revision_read)).select(names)
    authors = [None if it.role == "questioned" else it.author or None for it in rows]
    sharing = defaultdict(set)
    for row, author in zip(rows, authors, strict=True):
        sharing[row.work].add(author)
    entries = tuple(
        replace(
            entry, name=row.name, author=author, work=_work(row, author, len(sharing[row.work]))
        )
        for entry, row, author in zip(corpus.entries, rows, authors, strict=True)
    )
    return _without_signatures(replace(corpus, entries=entries), rows)


def _without_signatures(corpus: Corpus, rows: Sequence[Row]) -> Corpus:
    """Found as the commands find them: no verdict may hang on the other questioned texts."""
    parts = [corpus.select(it.name for it in rows if it.role == role) for role in _REFERENCE]
    lines = frozenset().union(*map(_recurring, [it for it in parts if it] or [corpus]))
    return without_lines(corpus, lines)


def _recurring(corpus: Corpus) -> frozenset[RecurringLine]:
    lines = [lines_of(text.original, text.places) for text in corpus.values()]
    return find_recurring(corpus.running, corpus.entries, lines)


def _work(row: Row, author: str | None, authors: int) -> str:
    """Two authors never share a work, though they may share a title."""
    if not row.work:
        return row.name
    return f"{author}: {row.work}" if author and authors > 1 else row.work
