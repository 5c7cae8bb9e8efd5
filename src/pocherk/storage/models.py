"""A fitted model as one file, with the tokens of the texts that it was fitted to."""

from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

from pocherk.analyses.segmentation.against_known import MEASURED, HandVariation, variation_of
from pocherk.core.corpus import Corpus, RunningText
from pocherk.core.message import Message
from pocherk.core.parallel import track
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
from pocherk.storage.indexes import (
    Arrays,
    read_entry,
    read_recurring,
    read_settings,
    stored_entry,
    stored_settings,
)

KIND, VERSION = "model", 1


@dataclass(frozen=True)
class SavedModel:
    calibration: Calibration
    policy: Policy
    notes: tuple[str, ...]


def write_model(saved: SavedModel, path: str | PathLike[str]) -> None:
    """Every key is written out, so that renaming a field cannot change the format."""
    calibration, model, policy = saved.calibration, saved.calibration.model, saved.policy
    known, method, style = model.known, model.method, model.method.style
    header = {
        "entries": list(map(stored_entry, known.corpus.entries)),
        "settings": stored_settings(word_settings(known.corpus)),
        "policy": {"false_accept": policy.false_accept, "closed_set": policy.closed_set},
        "notes": saved.notes,
        "recurring": sorted(known.corpus.recurring),
        "name": method.settings["method"],
        "known": {},
        "style": {"words": style.words, "grams": style.grams},
        "method": {},
        "scorer": {},
        "longest": calibration.longest,
    }
    arrays = _text_arrays(known.corpus) | {
        "known.work_of_text": known.work_of_text,
        "known.is_copy": known.is_copy,
        "style.patterns": style.patterns,
        "style.rates": style.rates,
    }
    if isinstance(method, Classic):
        header["method"] = {"variant": method.variant, "culling": method.culling}
        header["scorer"] = {"variant": method.variant}
    arrays |= _scorer_arrays(model.scorer)
    halvings = track(calibration.halvings, Message("working.calibrating"))
    levels = list(map(calibration.level, halvings))
    header["levels"] = list(map(_stored_level, levels))
    for at, level in enumerate(levels):
        arrays |= {f"level{at}.own": level.own, f"level{at}.outside": level.outside}
    if variation := variation_of(model):
        header["yardstick"] = _stored_variation(variation)
        arrays["yardstick.noise"] = variation.noise
    write_archive(path, KIND, VERSION, header, arrays)


def read_model(path: str | PathLike[str]) -> SavedModel:
    with open_archive(path, KIND, VERSION) as archive:
        header, arrays = archive.header, archive.arrays
        policy = Policy(header["policy"]["false_accept"], header["policy"]["closed_set"])
        model = _model(_corpus(header, arrays), header, arrays)
        if "yardstick" in header:
            MEASURED[model] = _variation(header["yardstick"], arrays)
        levels = {at: _level(it, f"level{at}", arrays) for at, it in enumerate(header["levels"])}
        calibration = Calibration(model, header["longest"], levels)
        return SavedModel(calibration, policy, tuple(header["notes"]))


def _model(corpus: Corpus, header: dict[str, Any], arrays: Arrays) -> Model:
    known = Reference(corpus, arrays["known.work_of_text"], arrays["known.is_copy"])
    words, grams = header["style"]["words"], header["style"]["grams"]
    style = Style(words, grams, arrays["style.patterns"], arrays["style.rates"])
    authors, centres = arrays["scorer.authors"], arrays["scorer.centres"]
    if centres.shape != (len(known.authors), len(style)):
        raise ValueError("the weights do not fit the authors and features")
    if header["name"] == "delta":
        variant, culling = header["method"]["variant"], header["method"]["culling"]
        delta = DeltaScorer(authors, centres, arrays["scorer.statistics"], variant)
        return Model(known, Classic(known, style, variant, culling), delta)
    scorer = WhitenedScorer(
        authors,
        centres,
        origin=arrays["scorer.origin"],
        scale=arrays["scorer.scale"],
        weights=arrays["scorer.weights"],
        offsets=arrays["scorer.offsets"],
        lengths=arrays["scorer.lengths"],
        common=arrays["scorer.common"],
    )
    return Model(known, Whitened(known, style), scorer)


def _scorer_arrays(scorer: Any) -> Arrays:
    arrays = {"scorer.authors": scorer.authors, "scorer.centres": scorer.centres}
    if isinstance(scorer, DeltaScorer):
        return arrays | {"scorer.statistics": scorer.statistics}
    return arrays | {
        "scorer.origin": scorer.origin,
        "scorer.scale": scorer.scale,
        "scorer.weights": scorer.weights,
        "scorer.offsets": scorer.offsets,
        "scorer.lengths": scorer.lengths,
        "scorer.common": scorer.common,
    }


def _stored_level(level: Level) -> dict[str, Any]:
    trials = level.reliability
    return {
        "sharpness": level.sharpness,
        "remotest": level.remotest,
        "ceiling": level.ceiling,
        "reliability": {
            "words": trials.words,
            "accuracy": trials.accuracy,
            "works": trials.works,
            "passages": trials.passages,
            "outsiders": trials.outsiders,
            "outsider_passages": trials.outsider_passages,
        },
    }


def _level(stored: dict[str, Any], name: str, arrays: Arrays) -> Level:
    trials = stored["reliability"]
    reliability = Reliability(
        words=trials["words"],
        accuracy=trials["accuracy"],
        works=trials["works"],
        passages=trials["passages"],
        outsiders=trials["outsiders"],
        outsider_passages=trials["outsider_passages"],
    )
    own, outside = arrays[f"{name}.own"], arrays[f"{name}.outside"]
    ceiling = stored.get("ceiling", 1.0)
    return Level(reliability, stored["sharpness"], own, outside, stored["remotest"], ceiling)


def _stored_variation(variation: HandVariation) -> dict[str, Any]:
    return {
        "block": variation.block,
        "own_mean": variation.own_mean,
        "own_variance": variation.own_variance,
        "outside_variance": variation.outside_variance,
        "run": variation.run,
        "tail_start": variation.tail_start,
        "tail_scale": variation.tail_scale,
        "doubt": variation.doubt,
    }


def _variation(stored: dict[str, Any], arrays: Arrays) -> HandVariation:
    return HandVariation(
        noise=arrays["yardstick.noise"],
        block=stored["block"],
        own_mean=stored["own_mean"],
        own_variance=stored["own_variance"],
        outside_variance=stored["outside_variance"],
        run=stored["run"],
        tail_start=stored["tail_start"],
        tail_scale=stored["tail_scale"],
        doubt=stored["doubt"],
    )


def _text_arrays(corpus: Corpus) -> Arrays:
    """Only these texts' tokens and types, though the corpus be a selection from a larger one."""
    running = own_text(replace(corpus.running, originals=None, uncut=None))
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
    entries = tuple(map(read_entry, header["entries"]))
    spelled = Stream.end_to_end(ids, lengths, Vocabulary(types))
    running = RunningText(spelled, Vocabulary(forms), form_of)
    fits = len(entries) == len(lengths) and lengths.min() > 0 and lengths.sum() == len(ids)
    if not (fits and 0 <= ids.min() <= ids.max() < len(form_of) == len(spelled.vocabulary)):
        raise ValueError("the tokens do not fit the texts and types")
    settings = read_settings(header["settings"])
    units = derive_units(running, settings, [])
    return Corpus(entries, units, settings, running, recurring=read_recurring(header))
