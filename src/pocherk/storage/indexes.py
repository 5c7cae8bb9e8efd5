"""A loaded corpus as one file."""

from dataclasses import asdict
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pocherk.core.corpus import Corpus, Entry, Originals, RunningText
from pocherk.core.settings import Settings
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.joining import compacted
from pocherk.storage.container import open_archive, write_archive

KIND, VERSION = "index", 1

Arrays = dict[str, NDArray[Any]]


def write_index(corpus: Corpus, path: str | PathLike[str]) -> None:
    corpus = compacted(corpus)
    arrays = _stream_arrays("units", corpus.units)
    if running := corpus.running_text:
        for name in ("spelled", "lemmas", "tags"):
            if stream := getattr(running, name):
                arrays |= _stream_arrays(name, stream)
        arrays["form_of"] = running.form_of
        if running.forms is not corpus.units.vocabulary:
            arrays |= {"forms.codes": running.forms.codes, "forms.bounds": running.forms.bounds}
        if running.originals:
            arrays |= {f"originals.{key}": value for key, value in vars(running.originals).items()}
    header = {
        "entries": [vars(entry) | {"columns": dict(entry.columns)} for entry in corpus.entries],
        "settings": corpus.settings and asdict(corpus.settings),
        "notes": corpus.notes,
    }
    write_archive(path, KIND, VERSION, header, arrays)


def read_index(path: str | PathLike[str]) -> Corpus:
    with open_archive(path, KIND, VERSION) as archive:
        header, arrays = archive.header, archive.arrays
        units = _stream("units", arrays)
        running = None
        if "form_of" in arrays:
            keys = ("originals.utf8", "originals.bounds", "originals.places")
            running = RunningText(
                _stream("spelled", arrays),
                _vocabulary("forms", arrays) if "forms.codes" in arrays else units.vocabulary,
                arrays["form_of"],
                Originals(*(arrays[key] for key in keys)) if keys[0] in arrays else None,
                *(
                    _stream(it, arrays) if f"{it}.ids" in arrays else None
                    for it in ("lemmas", "tags")
                ),
            )
        entries = tuple(Entry(**entry) for entry in header["entries"])
        if len(entries) != len(units):
            raise ValueError("texts and entries differ in number")
        settings = header["settings"] and Settings(**header["settings"])
        return Corpus(entries, units, settings, running, tuple(header["notes"]))


def _stream_arrays(name: str, stream: Stream) -> Arrays:
    return {
        f"{name}.ids": stream.ids,
        f"{name}.starts": stream.starts,
        f"{name}.stops": stream.stops,
        f"{name}.codes": stream.vocabulary.codes,
        f"{name}.bounds": stream.vocabulary.bounds,
    }


def _stream(name: str, arrays: Arrays) -> Stream:
    ids, starts, stops = (arrays[f"{name}.{part}"] for part in ("ids", "starts", "stops"))
    if ids.dtype != np.int32 or starts.min() < 0 or stops.max() > len(ids):
        raise ValueError("rows lie outside the ids")
    return Stream(ids, starts, stops, _vocabulary(name, arrays))


def _vocabulary(name: str, arrays: Arrays) -> Vocabulary:
    return Vocabulary(arrays[f"{name}.codes"], arrays[f"{name}.bounds"])
