"""A fitted model as one file, which holds none of the texts that it was fitted to.

Every key is written out, so that renaming a field cannot change the format.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from os import PathLike
from typing import Any

import numpy as np

from pocherk.analyses.segmentation.change_points import Hands
from pocherk.analyses.segmentation.variation import MEASURED, HandVariation, variation_of
from pocherk.core.corpus import Corpus, Entry, RunningText
from pocherk.core.errors import FileError
from pocherk.core.message import Message
from pocherk.core.parallel import track
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary
from pocherk.engine.calibration import Calibration, Level, Reliability
from pocherk.engine.decision import Policy
from pocherk.engine.methods import METHODS
from pocherk.engine.model import Kept, Model, Profile
from pocherk.engine.questions import Intake
from pocherk.engine.reference import Cohort, word_settings
from pocherk.engine.scoring import Fit, Kinds, Method, Scorer, Stored
from pocherk.engine.tuning import Prior
from pocherk.features.fingerprints import Fingerprints
from pocherk.features.language import LanguageProfile
from pocherk.features.style.scope import Scope
from pocherk.features.units import derive_units
from pocherk.storage.container import open_archive, write_archive
from pocherk.storage.indexes import (
    Arrays,
    read_entry,
    read_recurring,
    read_settings,
    stored_settings,
)

KIND, VERSION = "model", 3
# Enough fingerprints to know a known text again, and too few to piece one together.
_SPARSE_PRINTS = 16
_LEVEL_ARRAYS = (
    *("gains", "own_mean", "pooled_mean", "own_variance", "others_variance", "units"),
    *("own_distance", "middle_distance", "apart"),
)


@dataclass(frozen=True)
class SavedModel:
    known: Corpus
    """After format 1, only the texts' names and authors, and how they were read."""
    model: Model | None
    """None from format 1, whose texts are fitted anew."""
    options: Mapping[str, Any]
    """The method and its options."""
    policy: Policy
    notes: tuple[str, ...]


def write_model(saved: SavedModel, path: str | PathLike[str]) -> None:
    model, known = saved.model, saved.known
    assert model
    cohort, kinds, calibration = model.cohort, model.whole.kinds, model.calibration()
    header: dict[str, Any] = {
        "texts": [[it.name, it.author] for it in known.entries],
        "settings": stored_settings(word_settings(known)),
        "recurring": sorted(known.recurring),
        "options": dict(saved.options),
        "policy": {
            "false_accept": saved.policy.false_accept,
            "closed_set": saved.policy.closed_set,
        },
        "scope": {"features": model.scope.features, "stopwords": model.scope.stopwords},
        "notes": saved.notes,
        "authors": model.authors,
        "prior": calibration.prior._asdict(),
        "passage": calibration.passage,
    }
    arrays: Arrays = {
        "cohort.books": cohort.books,
        "cohort.words": cohort.words,
        "weights": model.weights,
        "kinds.columns": kinds.columns,
        "kinds.origin": kinds.origin,
        "kinds.scale": kinds.scale,
        "kinds.axes": kinds.axes,
    }

    def keep(name: str, stored: Stored) -> dict[str, Any]:
        """Set its arrays aside, and return the rest."""
        own = {key: it for key, it in stored.items() if isinstance(it, np.ndarray)}
        arrays.update({f"{name}.{key}": it for key, it in own.items()})
        return {key: it for key, it in stored.items() if key not in own}

    header["methods"] = []
    for at, (method, scorer) in enumerate(zip(model.methods, model.whole.scorers, strict=True)):
        rates, spread = zip(
            *(model.profile(at, it) for it in range(len(model.authors))), strict=True
        )
        profiles = {"author_rates": np.array(rates), "author_spread": np.array(spread)}
        stored = {"name": method.name, **method.stored(scorer), **profiles}
        header["methods"].append(keep(f"method{at}", stored))
    delta, scorer = model.second_opinion()
    header["second_opinion"] = keep("second_opinion", {"name": delta.name, **delta.stored(scorer)})
    intake = Intake.of(model.trials.reference, _SPARSE_PRINTS) if model.has_texts else model.intake
    header["intake"] = keep("intake", _stored_intake(intake))
    header["calibrations"] = [
        {"uses": (True, *uses), "levels": []}
        for uses in product((True, False), repeat=len(model.methods) - 1)
    ]
    for step in track(calibration.steps, Message("working.calibrating")):
        for at, kept in enumerate(header["calibrations"]):
            level = model.calibration(kept["uses"]).level(step)
            kept["levels"].append(keep(f"level{at}-{step}", _stored_level(level)))
    if len(model.authors) > 1 and (variation := variation_of(model)):
        header["variation"] = keep("variation", _stored_variation(variation))
    write_archive(path, KIND, VERSION, header, arrays)


def read_model(path: str | PathLike[str]) -> SavedModel:
    with open_archive(path, KIND, VERSION) as archive:
        header, arrays = archive.header, archive.arrays
        policy = Policy(header["policy"]["false_accept"], header["policy"]["closed_set"])
        if archive.version == 1:
            options = {"method": header["name"], **header["method"]}
            options |= {"n_mfw": len(header["style"]["words"])} if header["method"] else {}
            return SavedModel(
                _corpus(header, arrays), None, options, policy, tuple(header["notes"])
            )
        entries = tuple(Entry(name, author, name) for name, author in header["texts"])
        nothing = Stream.end_to_end(np.zeros(0, np.int32), [0] * len(entries), Vocabulary.of([]))
        settings = read_settings(header["settings"])
        known = Corpus(entries, nothing, settings, recurring=read_recurring(header))
        return SavedModel(
            known,
            _model(header, arrays, archive.version),
            header["options"],
            policy,
            tuple(header["notes"]),
        )


def read_texts(path: str | PathLike[str]) -> Corpus:
    saved = read_model(path)
    if saved.model:
        raise FileError(
            path,
            "is a model, and holds no texts. Give their folder, or an index of them "
            "(pocherk index TEXTS -o FILE).",
        )
    return saved.known


def _model(header: dict[str, Any], arrays: Arrays, version: int) -> Model:
    def kept(name: str, values: Stored) -> Stored:
        own = (key for key in arrays if key.startswith(f"{name}."))
        return {**values, **{key.partition(".")[2]: arrays[key] for key in own}}

    def restored(stored: Stored) -> tuple[Method, Scorer]:
        method, scorer = METHODS[stored["name"]].restored(stored)
        if scorer.centres.shape != (len(cohort.books), len(method.features.rates)):
            raise ValueError("the weights do not fit the authors and features")
        return method, scorer

    authors, weights = header["authors"], arrays["weights"]
    cohort = Cohort(len(authors), arrays["cohort.books"], arrays["cohort.words"])
    parts = [kept(f"method{at}", it) for at, it in enumerate(header["methods"])]
    methods, scorers = zip(*map(restored, parts), strict=True)
    profiles = {
        (at, author): Profile(part["author_rates"][author], part["author_spread"][author])
        for at, part in enumerate(parts)
        for author in range(len(authors))
    }
    second_opinion = restored(kept("second_opinion", header["second_opinion"]))
    source = Kept(_intake(kept("intake", header["intake"])), profiles, second_opinion)
    kinds = Kinds(*(arrays[f"kinds.{it}"] for it in ("columns", "origin", "scale", "axes")))
    scope = Scope(*(tuple(header["scope"][it]) for it in ("features", "stopwords")))
    model = Model(authors, cohort, methods, weights, Fit(scorers, kinds), source, scope)
    for at, stored in enumerate(header["calibrations"]):
        levels = {
            step: _level(kept(f"level{at}-{step}", it), version)
            for step, it in enumerate(stored["levels"])
        }
        model.calibrations[tuple(stored["uses"])] = Calibration(
            cohort,
            header["passage"],
            weights * stored["uses"],
            None,
            Prior(**header["prior"]),
            levels,
        )
    if "variation" in header:
        MEASURED[model] = _variation(kept("variation", header["variation"]), len(authors))
    return model


def _stored_intake(intake: Intake) -> Stored:
    language = intake.language
    return {
        "scripts": language.scripts,
        "letters": language.letters,
        "short_words": language.short_words,
        "common_words": language.common_words,
        "novelty": language.novelty,
        "tokens_per_word": intake.tokens_per_word,
        "one_in": intake.prints.one_in,
        "hashes": intake.prints.hashes,
        "holders": intake.prints.rows,
        "short_texts": np.array([*intake.short_texts.items()], np.int64).reshape(-1, 2),
        "work_of_text": intake.work_of_text,
        "texts": intake.texts,
    }


def _intake(stored: Stored) -> Intake:
    keys = ("scripts", "letters", "short_words", "common_words", "novelty")
    return Intake(
        LanguageProfile(*(stored[key] for key in keys)),
        stored["tokens_per_word"],
        Fingerprints(stored["hashes"], stored["holders"], stored["one_in"]),
        dict(stored["short_texts"].tolist()),
        stored["work_of_text"],
        [(name, author) for name, author in stored["texts"]],
    )


def _stored_level(level: Level) -> Stored:
    trials = level.reliability
    return {
        "tokens": level.tokens,
        "is_centred": level.is_centred,
        "temperature": level.temperature,
        "ceiling": level.ceiling,
        "distance_spread": level.distance_spread,
        "reliability": {
            "words": trials.words,
            "accuracy": trials.accuracy,
            "works": trials.works,
            "passages": trials.passages,
            "outsiders": trials.outsiders,
            "outsider_passages": trials.outsider_passages,
        },
        **{key: getattr(level, key) for key in _LEVEL_ARRAYS},
    }


def _level(stored: Stored, version: int) -> Level:
    if version == 2:  # It has each figure in two spaces, of which one counts.
        used = {"own_distance": 1, "middle_distance": 1, "distance_spread": 1, "apart": 0}
        stored = {**stored, **{key: stored[key][space] for key, space in used.items()}}
    keys = ("tokens", "is_centred", "temperature", "ceiling", "distance_spread", *_LEVEL_ARRAYS)
    return Level(
        reliability=Reliability(**stored["reliability"]), **{it: stored[it] for it in keys}
    )


def _stored_variation(variation: HandVariation) -> Stored:
    hands = variation.hands
    return {
        "block": variation.block,
        "noise": hands.noise,
        "own_mean": hands.own_mean,
        "own_variance": hands.own_variance,
        "outside_variance": hands.outside_variance,
        "run": variation.run,
        "tail_start": variation.tail_start,
        "tail_scale": variation.tail_scale,
    }


def _variation(stored: Stored, candidates: int) -> HandVariation:
    spreads = (stored[key] for key in ("own_mean", "own_variance", "outside_variance"))
    hands = Hands(stored["noise"], candidates, *spreads)
    return HandVariation(
        stored["block"], hands, stored["run"], stored["tail_start"], stored["tail_scale"]
    )


def _corpus(header: dict[str, Any], arrays: Arrays) -> Corpus:
    """The texts that format 1 holds."""
    ids, lengths, types, forms, form_of = (
        arrays[f"text.{part}"] for part in ("ids", "lengths", "types", "forms", "form_of")
    )
    entries = tuple(map(read_entry, header["entries"]))
    spelled = Stream.end_to_end(ids, lengths, Vocabulary(types))
    running = RunningText(spelled, Vocabulary(forms), form_of)
    fits = len(entries) == len(lengths) and lengths.min() > 0 and lengths.sum() == len(ids)
    if not (fits and 0 <= ids.min() <= ids.max() < len(form_of) == len(spelled.vocabulary)):
        raise ValueError("the tokens do not fit the texts and types")
    settings = read_settings(header["settings"])
    units = derive_units(running, settings, [])
    return Corpus(entries, units, settings, running, recurring=read_recurring(header))
