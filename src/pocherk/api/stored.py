"""A corpus from an index or a model, with other units or metadata if they are asked for."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from pocherk.core.corpus import Corpus, Entry
from pocherk.core.errors import FileError
from pocherk.core.settings import Settings
from pocherk.features.units import derive_units
from pocherk.reading.authorship import identify
from pocherk.reading.labels import Label
from pocherk.storage.container import archive_kind
from pocherk.storage.indexes import read_index


def reopened(path: Path, wanted: Settings) -> Corpus:
    """An index, or the texts of a model, as stored unless other units are wanted."""
    if archive_kind(path) == "model":
        from pocherk.storage.models import read_model

        corpus = read_model(path).calibration.model.known.corpus
    else:
        corpus = read_index(path)
    stored = corpus.settings or replace(wanted, lemmas=False, ngrams=1, chars=None)
    changed = wanted.like_stylo not in (None, stored.like_stylo) or (
        stored.fold and not wanted.fold
    )
    if changed or wanted.tokenizer not in (None, stored.tokenizer):
        raise FileError(
            path, f"holds {stored.reading}. To read the texts another way, index them again."
        )
    if wanted.unit not in ("words", stored.unit):
        running = corpus.running_text
        if running is None or (wanted.chars and running.originals is None):
            raise FileError(
                path, f"lacks the texts themselves, which {wanted.unit} need. Give their files."
            )
        settings = replace(stored, lemmas=wanted.lemmas, ngrams=wanted.ngrams, chars=wanted.chars)
        units = derive_units(running, settings, list(corpus))
        corpus = replace(corpus, settings=settings, units=units)
    return corpus


def with_metadata(corpus: Corpus, metadata: Any) -> Corpus:
    labels = [
        Label(e.name, e.name, Path(e.file) if e.file else None, None, _own_cells(e))
        for e in corpus.entries
    ]
    found = identify(labels, metadata)
    entries = tuple(
        replace(entry, author=it.author, work=it.work, columns=it.columns)
        for entry, it in zip(corpus.entries, found.identities, strict=True)
    )
    return replace(corpus, entries=entries, notes=(*corpus.notes, *found.notes))


def _own_cells(entry: Entry) -> dict[str, str]:
    return {**entry.columns, "work": entry.work} | (
        {"author": entry.author} if entry.author else {}
    )
