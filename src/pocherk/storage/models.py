"""A fitted model as one file, with the tokens of the texts that it was fitted to."""

from dataclasses import asdict, dataclass, fields, replace
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pocherk.analyses.segmentation.against_known import MEASURED, HandVariation, variation_of
from pocherk.core.corpus import Corpus, Entry, RunningText
from pocherk.core.parallel import track
from pocherk.core.settings import Settings
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary
from pocherk.engine.calibration import Calibration, Level, Reliability
from pocherk.engine.decision import Policy
from pocherk.engine.methods.classic import Classic, DeltaScorer
from pocherk.engine.methods.whitened import Whitened, WhitenedScorer
from pocherk.engine.reference import Reference, word_settings
from pocherk.engine.trials import Model
from pocherk.features.joining import own_text
from pocherk.features.style.selection import Style
from pocherk.features.units import derive_units
from pocherk.storage.container import open_archive, write_archive

KIND, VERSION = "model", 1

Arrays = dict[str, NDArray[Any]]
_METHODS: dict[str, tuple[Any, Any]] = {
    "whitened": (Whitened, WhitenedScorer),
    "delta": (Classic, DeltaScorer),
}


@dataclass(frozen=True)
class SavedModel:
    calibration: Calibration
    policy: Policy
    notes: tuple[str, ...]


def write_model(saved: SavedModel, path: str | PathLike[str]) -> None:
    calibration, model = saved.calibration, saved.calibration.model
    corpus, arrays = model.known.corpus, _text_arrays(model.known.corpus)
    levels = [
        calibration.level(halvings) for halvings in track(calibration.halvings, "Calibrating")
    ]
    header = {
        "entries": [vars(entry) | {"columns": dict(entry.columns)} for entry in corpus.entries],
        "settings": asdict(word_settings(corpus)),
        "policy": asdict(saved.policy),
        "notes": saved.notes,
        "name": model.method.settings["method"],
        "known": _pack(model.known, "known", arrays),
        "style": _pack(model.method.style, "style", arrays),
        "method": _pack(model.method, "method", arrays),
        "scorer": _pack(model.scorer, "scorer", arrays),
        "longest": calibration.longest,
        "levels": [
            _pack(level, f"level{at}", arrays) | {"reliability": asdict(level.reliability)}
            for at, level in enumerate(levels)
        ],
    }
    if yardstick := variation_of(model):
        header["yardstick"] = _pack(yardstick, "yardstick", arrays)
    write_archive(path, KIND, VERSION, header, arrays)


def read_model(path: str | PathLike[str]) -> SavedModel:
    with open_archive(path, KIND, VERSION) as archive:
        header, arrays = archive.header, archive.arrays

        def parts(name: str, values: dict[str, Any]) -> dict[str, Any]:
            own = (key for key in arrays if key.startswith(f"{name}."))
            return values | {key.partition(".")[2]: arrays[key] for key in own}

        known = Reference(_corpus(header, arrays), **parts("known", header["known"]))
        style = Style(**parts("style", header["style"]))
        method, scorer = _METHODS[header["name"]]
        model = Model(
            known,
            method(known, style, **header["method"]),
            scorer(**parts("scorer", header["scorer"])),
        )
        if model.scorer.centres.shape != (len(known.authors), len(style)):
            raise ValueError("the weights do not fit the authors and features")
        if "yardstick" in header:
            MEASURED[model] = HandVariation(**parts("yardstick", header["yardstick"]))
        levels = {
            at: Level(**parts(f"level{at}", it | {"reliability": Reliability(**it["reliability"])}))
            for at, it in enumerate(header["levels"])
        }
        calibration = Calibration(model, header["longest"], levels)
        return SavedModel(calibration, Policy(**header["policy"]), tuple(header["notes"]))


def _pack(record: Any, name: str, arrays: Arrays) -> dict[str, Any]:
    """Add a dataclass's arrays to the others, and return its plain values."""
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    arrays |= {f"{name}.{key}": it for key, it in values.items() if isinstance(it, np.ndarray)}
    return {
        key: it for key, it in values.items() if isinstance(it, str | float | int | list | None)
    }


def _text_arrays(corpus: Corpus) -> Arrays:
    """Only these texts' tokens and types, though the corpus be a selection from a larger one."""
    running = own_text(replace(corpus.running, originals=None))
    return {
        "text.ids": running.spelled.ids,
        "text.lengths": running.spelled.lengths,
        "text.types": running.spelled.vocabulary.codes,
        "text.forms": running.forms.codes,
        "text.form_of": running.form_of,
    }


def _corpus(header: dict[str, Any], arrays: Arrays) -> Corpus:
    ids, lengths, types, forms, form_of = (
        arrays[f"text.{part}"] for part in ("ids", "lengths", "types", "forms", "form_of")
    )
    entries = tuple(Entry(**entry) for entry in header["entries"])
    spelled = Stream.end_to_end(ids, lengths, Vocabulary(types))
    running = RunningText(spelled, Vocabulary(forms), form_of)
    fits = len(entries) == len(lengths) and lengths.min() > 0 and lengths.sum() == len(ids)
    if not (fits and 0 <= ids.min() <= ids.max() < len(form_of) == len(spelled.vocabulary)):
        raise ValueError("the tokens do not fit the texts and types")
    settings = Settings(**header["settings"])
    return Corpus(entries, derive_units(running, settings, []), settings, running)
