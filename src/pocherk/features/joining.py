"""A corpus made of others: several that were read alike joined, or a selection copied out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from pocherk.core.arrays import Ids, Ints, bounds_of
from pocherk.core.corpus import Corpus, Entry, Originals, RunningText
from pocherk.core.memory import Spool
from pocherk.core.settings import Settings
from pocherk.core.stream import Stream, StreamBuilder
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.counts import totals
from pocherk.features.units import derive_units
from pocherk.reading.folding import forms_of


def join_corpora(parts: Sequence[Corpus], labels: Sequence[str]) -> Corpus:
    """``labels`` tell apart the texts that share a name."""
    if len(set(labels)) < len(labels):
        labels = [f"{label} ({number})" for number, label in enumerate(labels, 1)]
    entries, settings = entries_apart(parts, labels), parts[0].settings
    whole = [part.running_text for part in parts if part.running_text]
    running = _running(whole, settings) if settings and len(whole) == len(parts) else None
    if running and settings and settings.unit == "words":  # The units share the forms' ids.
        units = derive_units(running, settings, [entry.name for entry in entries])
    else:
        units = _end_to_end(part.units for part in parts)
    notes = dict.fromkeys(note for part in parts for note in part.notes)
    recurring = frozenset(line for part in parts for line in part.recurring)
    return Corpus(entries, units, settings, running, tuple(notes), recurring=recurring)


def entries_apart(parts: Sequence[Corpus], labels: Sequence[str]) -> tuple[Entry, ...]:
    """A name that several parts have gets the label of its part in front."""
    uses = Counter(name for part in parts for name in part)
    return tuple(
        replace(entry, name=f"{label}/{entry.name}") if uses[entry.name] > 1 else entry
        for part, label in zip(parts, labels, strict=True)
        for entry in part.entries
    )


def _running(parts: Sequence[RunningText], settings: Settings) -> RunningText:
    def annotation(streams: list[Stream | None]) -> Stream | None:
        pairs = zip(streams, parts, strict=True)
        return _end_to_end(it or _blank(part) for it, part in pairs) if any(streams) else None

    spelled = _end_to_end(part.spelled for part in parts)
    return RunningText(
        spelled,
        *forms_of(spelled.vocabulary, settings),
        joined_originals(parts),
        annotation([part.lemmas for part in parts]),
        annotation([part.tags for part in parts]),
        uncut=_running([part.uncut or part for part in parts], settings)
        if any(part.uncut for part in parts)
        else None,
    )


def joined_originals(parts: Sequence[RunningText]) -> Originals | None:
    utf8, places, sizes, spans = Spool(np.uint8), Spool(np.uint32), [], []
    for part in parts:
        if (originals := part.originals) is None:
            return None
        for row, (start, stop) in enumerate(originals.bounds.tolist()):
            utf8.append(originals.utf8[start:stop])
            places.append(originals.places[part.spelled.starts[row] : part.spelled.stops[row]])
            sizes.append(stop - start)
            spans.append(originals.spans_of(row))
    bounds = bounds_of(sizes)
    edges = np.column_stack([bounds[:-1], bounds[1:]])
    return Originals(utf8.finish(), edges, places.finish(), tuple(spans))


def _blank(part: RunningText) -> Stream:
    return Stream.end_to_end(np.zeros(0, np.int32), [0] * len(part.spelled), Vocabulary.of([]))


def _end_to_end(streams: Iterable[Stream]) -> Stream:
    builder = StreamBuilder()
    for stream in streams:
        builder.append(stream)
    return builder.finish()


def compacted(corpus: Corpus) -> Corpus:
    """A copy, unless the corpus is whole already."""
    running = corpus.running_text
    return corpus if running and running.spelled.is_whole else own_copy(corpus)


def own_copy(corpus: Corpus) -> Corpus:
    """With nothing of the texts that a selection left out, not even their words."""
    running = corpus.running_text
    units, _ = _own(corpus.units)
    return replace(corpus, units=units, running_text=running and own_text(running), notes=())


def _own(stream: Stream) -> tuple[Stream, Ints]:
    """The stream with only the units that it uses, and their former ids."""
    used = np.flatnonzero(totals(stream))
    new_id: Ids = np.zeros(len(stream.vocabulary), np.int32)
    new_id[used] = np.arange(len(used))
    return stream.recode(new_id, Vocabulary(stream.vocabulary.spell(used))), used


def own_text(running: RunningText) -> RunningText:
    spelled, used = _own(running.spelled)
    forms, form_of = np.unique(running.form_of[used], return_inverse=True)
    return RunningText(
        spelled,
        Vocabulary(running.forms.spell(forms)),
        form_of.astype(np.int32),
        joined_originals([running]),
        *(stream and _own(stream)[0] for stream in (running.lemmas, running.tags)),
        uncut=running.uncut and own_text(running.uncut),
    )
