"""From sources to running text: batches are read anywhere, and joined here in order."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from pocherk.core.arrays import bounds_of
from pocherk.core.corpus import Originals, RunningText
from pocherk.core.errors import FileError
from pocherk.core.kernel import Kernel
from pocherk.core.memory import Spool
from pocherk.core.parallel import batched, parallel_map, track
from pocherk.core.stream import StreamBuilder
from pocherk.reading.batch import Batch, Instructions, Reading, encode_batch, read_batch
from pocherk.reading.cluster import cluster_map
from pocherk.reading.document import Document
from pocherk.reading.folding import forms_of
from pocherk.reading.formats.catalogue import parsing_cost
from pocherk.reading.opening import Source, open_sources
from pocherk.reading.processes import can_start_processes, process_map

BATCH_BYTES = 4 << 20
"""Work is measured in bytes of plain text that take as long to read."""
WORTH_PROCESSES = 40 << 20
"""The parsing that repays the start of worker processes."""
# Telling the encoding costs most at a file's start, and so weighs on a mass of small files.
_CLOSELY_EXAMINED = 32 << 10


@dataclass(frozen=True)
class Loaded:
    readings: list[Reading]
    running: RunningText
    errors: list[FileError]


def read_sources(sources: Sequence[Source], instructions: Instructions, scheduler: Any) -> Loaded:
    Kernel.expect(3 * sum(map(_size, sources)))
    batches = batched(sources, lambda source: _size(source) + _parsing(source), BATCH_BYTES)
    with closing(_read(batches, instructions, scheduler)) as read:
        return _joined(track(read, "Reading", len(batches)), instructions)


def _size(source: Source) -> int:
    return len(source.text) if isinstance(source, Document) else source.size


def _parsing(source: Source) -> int:
    if isinstance(source, Document):
        return 0
    return source.size * parsing_cost(source.path.name) + min(source.size, _CLOSELY_EXAMINED)


def _read(
    batches: list[list[Source]], instructions: Instructions, scheduler: Any
) -> Generator[Batch, None, None]:
    if scheduler is not None:
        yield from cluster_map(scheduler, partial(read_batch, instructions), batches)
    elif len(batches) > 1 and _is_mostly_parsing(batches) and can_start_processes():
        # Tokenizing stays here: workers need neither Numba nor a copy of the user's tokenizer.
        parse = partial(open_sources, instructions.text_column)
        with closing(process_map(parse, batches, _first_name)) as opened:
            yield from parallel_map(partial(encode_batch, instructions), opened)
    else:
        yield from parallel_map(partial(read_batch, instructions), batches)


def _is_mostly_parsing(batches: list[list[Source]]) -> bool:
    sources = [source for batch in batches for source in batch]
    return sum(map(_parsing, sources)) >= max(WORTH_PROCESSES, sum(map(_size, sources)) // 2)


def _first_name(batch: list[Source]) -> object:
    return batch[0].name if isinstance(batch[0], Document) else batch[0].path


def _joined(batches: Iterable[Batch], instructions: Instructions) -> Loaded:
    readings: list[Reading] = []
    errors: list[FileError] = []
    spelled, lemmas, tags = StreamBuilder(), StreamBuilder(), StreamBuilder()
    utf8, places = Spool(np.uint8), Spool(np.uint32)
    text_sizes = []
    for batch in batches:
        readings += batch.readings
        errors += batch.errors
        spelled.append(batch.spelled)
        lemmas.append(batch.lemmas)
        tags.append(batch.tags)
        for text, starts in zip(batch.utf8, batch.places, strict=True):
            utf8.append(np.frombuffer(text, np.uint8))
            places.append(starts)
            text_sizes.append(len(text))
    stream, lemma_stream, tag_stream = spelled.finish(), lemmas.finish(), tags.finish()
    bounds = bounds_of(text_sizes)
    originals = Originals(utf8.finish(), np.stack([bounds[:-1], bounds[1:]], 1), places.finish())
    annotated = len(tag_stream.ids) > 0
    running = RunningText(
        stream,
        *forms_of(stream.vocabulary, instructions.settings.fold),
        originals if instructions.keep_text else None,
        lemma_stream if annotated else None,
        tag_stream if annotated else None,
    )
    return Loaded(_with_unique_names(readings), running, errors)


def _with_unique_names(readings: list[Reading]) -> list[Reading]:
    """Files come with unique names, but a table's rows may repeat theirs, or a file's."""
    taken = {reading.label.name for reading in readings}
    if len(taken) == len(readings):
        return readings
    seen: Counter[str] = Counter()
    renamed = []
    for reading in readings:
        first = name = reading.label.name
        seen[first] += 1
        while seen[first] > 1 and (name := f"{first} ({seen[first]})") in taken:
            seen[first] += 1
        taken.add(name)
        renamed.append(replace(reading, label=replace(reading.label, name=name)))
    return renamed
