"""A loaded corpus as one file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pocherk.core.arrays import bounds_of, from_codes, to_codes
from pocherk.core.corpus import Corpus, Entry, Originals, RecurringLine, RunningText
from pocherk.core.settings import Settings
from pocherk.core.spans import Span
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.joining import compacted
from pocherk.storage.container import open_archive, write_archive

KIND, VERSION = "index", 2

Arrays = dict[str, NDArray[Any]]


def write_index(corpus: Corpus, path: str | PathLike[str]) -> None:
    corpus = compacted(corpus)
    arrays = _stream_arrays("units", corpus.units)
    if running := corpus.running_text:
        streams = {"spelled": running.spelled, "lemmas": running.lemmas, "tags": running.tags}
        for name, stream in streams.items():
            arrays |= _stream_arrays(name, stream) if stream else {}
        arrays["form_of"] = running.form_of
        if running.forms is not corpus.units.vocabulary:
            arrays |= _vocabulary_arrays("forms", running.forms)
        if originals := running.originals:
            arrays["originals.utf8"] = originals.utf8
            arrays["originals.bounds"] = originals.bounds
            arrays["originals.places"] = originals.places
            if any(originals.spans):
                arrays |= _span_arrays(originals.spans)
        if running.uncut:
            arrays |= _uncut_arrays(running.uncut)
    header = {
        "entries": list(map(stored_entry, corpus.entries)),
        "settings": corpus.settings and stored_settings(corpus.settings),
        "notes": corpus.notes,
        "recurring": sorted(corpus.recurring),
    }
    write_archive(path, KIND, VERSION, header, arrays)


def read_index(path: str | PathLike[str]) -> Corpus:
    with open_archive(path, KIND, VERSION) as archive:
        header, arrays = archive.header, archive.arrays
        units = _stream("units", arrays)
        running = _running(arrays, units) if "form_of" in arrays else None
        entries = tuple(map(read_entry, header["entries"]))
        if len(entries) != len(units):
            raise ValueError("texts and entries differ in number")
        settings = header["settings"] and read_settings(header["settings"])
        notes, recurring = tuple(header["notes"]), read_recurring(header)
        return Corpus(entries, units, settings, running, notes, recurring=recurring)


def _running(arrays: Arrays, units: Stream) -> RunningText:
    running = RunningText(
        _stream("spelled", arrays),
        _vocabulary("forms", arrays) if "forms.codes" in arrays else units.vocabulary,
        arrays["form_of"],
        _originals(arrays) if "originals.utf8" in arrays else None,
        *(_stream(it, arrays) if f"{it}.ids" in arrays else None for it in ("lemmas", "tags")),
    )
    return replace(running, uncut=_uncut(running, arrays)) if "uncut.ids" in arrays else running


def read_recurring(header: Mapping[str, Any]) -> frozenset[RecurringLine]:
    return frozenset((opening, size, whole) for opening, size, whole in header.get("recurring", ()))


def stored_entry(entry: Entry) -> dict[str, Any]:
    return {
        "name": entry.name,
        "author": entry.author,
        "work": entry.work,
        "columns": dict(entry.columns),
        "file": entry.file,
        "sha256": entry.sha256,
        "old_spelling": entry.old_spelling,
        "typed": entry.typed,
        "omitted": dict(entry.omitted),
        "author_from": entry.author_from,
    }


def read_entry(stored: Mapping[str, Any]) -> Entry:
    return Entry(
        name=stored["name"],
        author=stored["author"],
        work=stored["work"],
        columns=stored["columns"],
        file=stored["file"],
        sha256=stored["sha256"],
        old_spelling=stored["old_spelling"],
        typed=stored.get("typed", False),
        omitted=stored.get("omitted", {}),
        author_from=stored.get("author_from"),
    )


def stored_settings(settings: Settings) -> dict[str, Any]:
    return {
        "shaping": settings.shaping,
        "lemmas": settings.lemmas,
        "ngrams": settings.ngrams,
        "chars": settings.chars,
        "fold": settings.fold,
        "like_stylo": settings.like_stylo,
        "tokenizer": settings.tokenizer,
        "sample_size": settings.sample_size,
        "random_samples": settings.random_samples,
        "sample_seed": settings.sample_seed,
        "tags": settings.tags,
        "latin": settings.latin,
        "spelling": settings.spelling,
    }


def read_settings(stored: Mapping[str, Any]) -> Settings:
    return Settings(
        shaping=stored.get("shaping"),
        lemmas=stored["lemmas"],
        ngrams=stored["ngrams"],
        chars=stored["chars"],
        fold=stored["fold"],
        like_stylo=stored["like_stylo"],
        tokenizer=stored["tokenizer"],
        sample_size=stored["sample_size"],
        random_samples=stored["random_samples"],
        sample_seed=stored["sample_seed"],
        tags=stored.get("tags", False),
        latin=stored.get("latin", False),
        spelling=stored.get("spelling", 1),
    )


def _uncut_arrays(uncut: RunningText) -> Arrays:
    """The tokens with the recurring lines, for when these texts are the questioned ones."""
    arrays = _stream_arrays("uncut", uncut.spelled) | {"uncut.form_of": uncut.form_of}
    arrays |= _vocabulary_arrays("uncut.forms", uncut.forms)
    if uncut.originals:
        arrays["uncut.places"] = uncut.originals.places
    return arrays


def _uncut(running: RunningText, arrays: Arrays) -> RunningText:
    return replace(
        running,
        spelled=_stream("uncut", arrays),
        forms=_vocabulary("uncut.forms", arrays),
        form_of=arrays["uncut.form_of"],
        originals=running.originals and replace(running.originals, places=arrays["uncut.places"]),
    )


def _span_arrays(spans: Sequence[Sequence[Span]]) -> Arrays:
    ids: dict[str, int] = {}
    rows = [
        (ids.setdefault(it.kind, len(ids)), ids.setdefault(it.label, len(ids)), it.start, it.stop)
        for own in spans
        for it in own
    ]
    return {
        "spans.table": np.array(rows, np.int64),
        "spans.firsts": bounds_of(list(map(len, spans))),
        "spans.codes": to_codes("".join(ids)),
        "spans.bounds": bounds_of(list(map(len, ids))),
    }


def _originals(arrays: Arrays) -> Originals:
    utf8, bounds, places = (arrays[f"originals.{it}"] for it in ("utf8", "bounds", "places"))
    if "spans.table" not in arrays:
        return Originals(utf8, bounds, places)
    joined = from_codes(arrays["spans.codes"])
    strings = [joined[start:stop] for start, stop in pairwise(arrays["spans.bounds"].tolist())]
    spans = tuple(
        Span(strings[kind], strings[label], start, stop)
        for kind, label, start, stop in arrays["spans.table"].tolist()
    )
    by_text = tuple(spans[first:last] for first, last in pairwise(arrays["spans.firsts"].tolist()))
    if len(by_text) != len(bounds):
        raise ValueError("texts and their spans differ in number")
    return Originals(utf8, bounds, places, by_text)


def _stream_arrays(name: str, stream: Stream) -> Arrays:
    return {
        f"{name}.ids": stream.ids,
        f"{name}.starts": stream.starts,
        f"{name}.stops": stream.stops,
        **_vocabulary_arrays(name, stream.vocabulary),
    }


def _vocabulary_arrays(name: str, vocabulary: Vocabulary) -> Arrays:
    return {f"{name}.codes": vocabulary.codes, f"{name}.bounds": vocabulary.bounds}


def _stream(name: str, arrays: Arrays) -> Stream:
    ids, starts, stops = (arrays[f"{name}.{part}"] for part in ("ids", "starts", "stops"))
    if ids.dtype != np.int32 or starts.min() < 0 or stops.max() > len(ids):
        raise ValueError("rows lie outside the ids")
    return Stream(ids, starts, stops, _vocabulary(name, arrays))


def _vocabulary(name: str, arrays: Arrays) -> Vocabulary:
    return Vocabulary(arrays[f"{name}.codes"], arrays[f"{name}.bounds"])
