"""From sources to running text: batches are opened and encoded anywhere, and joined in order."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from pocherk.core.arrays import Codes, bounds_of, to_codes
from pocherk.core.corpus import Originals, RunningText
from pocherk.core.errors import FileError
from pocherk.core.kernel import Kernel
from pocherk.core.memory import Spool
from pocherk.core.message import Message, Note
from pocherk.core.parallel import Item, batched, parallel_map, track
from pocherk.core.settings import Settings
from pocherk.core.spans import Span
from pocherk.core.stream import Stream, StreamBuilder, join_streams
from pocherk.core.vocabulary import Kind
from pocherk.reading.document import Document
from pocherk.reading.folding import forms_of
from pocherk.reading.formats.messages import one_name_for_each_account
from pocherk.reading.labels import Label
from pocherk.reading.old_spelling import is_old_russian, repair_characters
from pocherk.reading.omissions import Counted, counted
from pocherk.reading.opening import Opened, Source, cost_of_opening, open_sources, size_of
from pocherk.reading.recurring import LineStarts, lines_of
from pocherk.reading.scanner import Cutting, scan
from pocherk.reading.tokenizing import Encoder, Tokenizer
from pocherk.reading.workers import can_start_processes, cluster_map, process_map

BATCH_BYTES = 4 << 20
"""Work is measured in bytes of plain text that take as long to read."""
WORTH_PROCESSES = 40 << 20
"""The parsing that repays the start of worker processes."""


@dataclass(frozen=True)
class Instructions:
    settings: Settings
    tokenizer: Tokenizer | None = None
    keep_text: bool = True
    text_column: str | None = None


class Reading(NamedTuple):
    """What was learnt of one text, besides its tokens."""

    label: Label
    sha256: str
    old_spelling: bool
    notes: tuple[Note, ...]
    omitted: Mapping[str, int]
    typed: bool
    lines: LineStarts
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Batch:
    readings: list[Reading]
    errors: list[FileError]
    spelled: Stream
    lemmas: Stream
    tags: Stream
    utf8: list[bytes]
    places: Codes
    wordless: list[Opened]
    """Messages and rows, which are skipped where a whole file would be an error."""


@dataclass(frozen=True)
class Loaded:
    readings: list[Reading]
    running: RunningText
    errors: list[FileError]
    notes: list[Note]


def read_sources(sources: Sequence[Source], instructions: Instructions, scheduler: Any) -> Loaded:
    Kernel.expect(3 * sum(map(size_of, sources)))
    batches = batched(
        sources, lambda source: size_of(source) + cost_of_opening(source), BATCH_BYTES
    )
    with closing(_read(batches, instructions, scheduler)) as read:
        tracked = track(read, Message("working.reading"), len(batches))
        return _joined(chain.from_iterable(map(_drained, tracked)), instructions)


def _drained(items: list[Item]) -> Iterator[Item]:
    """Each item, which the list then no longer keeps in memory."""
    items.reverse()
    while items:
        yield items.pop()


def _read(
    batches: list[list[Source]], instructions: Instructions, scheduler: Any
) -> Generator[list[Batch], None, None]:
    parse = partial(open_sources, instructions.text_column)
    if scheduler is not None:
        yield from cluster_map(scheduler, partial(read_batch, instructions), batches)
    elif len(batches) == 1:
        parts = _parts(parse(batches[0]))
        yield from ([it] for it in parallel_map(partial(encode_batch, instructions), parts))
    elif _is_mostly_parsing(batches) and can_start_processes():
        # Tokenizing stays here: workers need neither Numba nor a copy of the user's tokenizer.
        load_kernels = partial(scan, to_codes(" "), Cutting())
        with closing(process_map(parse, batches, _first_name, load_kernels)) as opened:
            yield from parallel_map(partial(_encoded, instructions), opened)
    else:
        yield from parallel_map(partial(read_batch, instructions), batches)


def _is_mostly_parsing(batches: list[list[Source]]) -> bool:
    sources = [source for batch in batches for source in batch]
    return sum(map(cost_of_opening, sources)) >= max(
        WORTH_PROCESSES, sum(map(size_of, sources)) // 2
    )


def _first_name(batch: list[Source]) -> object:
    return batch[0].name if isinstance(batch[0], Document) else batch[0].path


def _joined(batches: Iterable[Batch], instructions: Instructions) -> Loaded:
    readings: list[Reading] = []
    errors: list[FileError] = []
    spelled, lemmas, tags = StreamBuilder(), StreamBuilder(), StreamBuilder()
    utf8, places = Spool(np.uint8), Spool(np.uint32)
    text_sizes: list[int] = []
    wordless: list[Opened] = []
    for batch in batches:
        readings += batch.readings
        errors += batch.errors
        wordless += batch.wordless
        spelled.append(batch.spelled)
        lemmas.append(batch.lemmas)
        tags.append(batch.tags)
        utf8.append(np.frombuffer(b"".join(batch.utf8), np.uint8))
        places.append(batch.places)
        text_sizes += map(len, batch.utf8)
    stream, lemma_stream, tag_stream = spelled.finish(), lemmas.finish(), tags.finish()
    bounds = bounds_of(text_sizes)
    edges, spans = np.stack([bounds[:-1], bounds[1:]], 1), tuple(it.spans for it in readings)
    originals = Originals(utf8.finish(), edges, places.finish(), spans)
    annotated = len(tag_stream.ids) > 0
    running = RunningText(
        stream,
        *forms_of(stream.vocabulary, instructions.settings),
        originals if instructions.keep_text else None,
        lemma_stream if annotated else None,
        tag_stream if annotated else None,
    )
    if not readings:
        paths = dict.fromkeys(text.label.path for text in wordless)
        errors += [FileError(path, Message("messages.no_words")) for path in paths]
    messages = [row for row, reading in enumerate(readings) if reading.typed]
    labels, of_senders = one_name_for_each_account([readings[row].label for row in messages])
    for row, label in zip(messages, labels, strict=True):
        if label is not readings[row].label:
            readings[row] = readings[row]._replace(label=label)
    return Loaded(_with_unique_names(readings), running, errors, [*_skipped(wordless), *of_senders])


def _skipped(wordless: list[Opened]) -> list[Note]:
    notes = [note for text in wordless for note in text.document.notes]
    for key, typed in (("messages.wordless", True), ("messages.wordless_rows", False)):
        if names := [text.label.name for text in wordless if text.document.typed == typed]:
            notes.append(Message(key, count=len(names), texts=names))
    return notes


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
        renamed.append(reading._replace(label=reading.label._replace(name=name)))
    return renamed


def read_batch(instructions: Instructions, sources: Sequence[Source]) -> list[Batch]:
    return _encoded(instructions, open_sources(instructions.text_column, sources))


def _encoded(instructions: Instructions, texts: list[Opened | FileError]) -> list[Batch]:
    return [encode_batch(instructions, part) for part in _drained(_parts(texts))]


def _parts(texts: list[Opened | FileError]) -> list[list[Opened | FileError]]:
    """One mailbox or table may hold many batches' worth, too much to work on at once."""
    parts = batched(
        texts, lambda it: len(it.document.text) if isinstance(it, Opened) else 0, BATCH_BYTES
    )
    texts.clear()
    return parts


def encode_batch(instructions: Instructions, texts: Sequence[Opened | FileError]) -> Batch:
    """Tokenize the texts. A bad one is reported in the batch, so that a run names them all."""
    settings = instructions.settings
    errors = [text for text in texts if isinstance(text, FileError)]
    opened = [text for text in texts if isinstance(text, Opened)]
    # stylo counts all that a file holds.
    is_whole = settings.like_stylo
    kept = [Counted(it.document.text) if is_whole else counted(it.document) for it in opened]
    is_old = [is_old_russian(own.text) for own in kept]
    given = [it.document.annotation for it in opened]
    bodies = [
        repair_characters(own.text) if old and settings.fold and not annotation else own.text
        for own, old, annotation in zip(kept, is_old, given, strict=True)
    ]
    encoder = Encoder(settings, instructions.tokenizer, sum(map(len, bodies)))
    encoded = encoder.encode(bodies, given)
    is_word = encoder.vocabulary.kinds == Kind.WORD
    readings, rows, annotations, utf8, all_places = [], [], [], [], []
    wordless = []
    for text, own, old, (ids, places) in zip(opened, kept, is_old, encoded, strict=True):
        label, document, sha256 = text
        if not (len(ids) and (is_word[ids[0]] or is_word[ids].any())):
            if document.typed or (label.path and document.name):
                wordless.append(text._replace(document=document._replace(text="")))
            else:
                errors.append(_wordless(label, document))
            continue
        lines = lines_of(own.text, places[:1] if document.annotation else places)
        learnt = (document.notes, own.words_left_out, document.typed, lines, document.spans)
        readings.append(Reading(label, sha256, old, *learnt))
        rows.append(ids)
        annotations.append(document.annotation)
        if instructions.keep_text:
            utf8.append(document.text.encode("utf-8", "surrogatepass"))
            all_places.append(own.in_document(places))
    old_rows = [ids for ids, reading in zip(rows, readings, strict=True) if reading.old_spelling]
    if old_rows and settings.fold:
        encoder.modernise(old_rows)
    ids = np.concatenate([np.zeros(0, np.int32), *rows])
    spelled = Stream.end_to_end(ids, [len(row) for row in rows], encoder.vocabulary)
    lemmas = _one_stream([given.lemmas if given else None for given in annotations])
    tags = _one_stream([given.tags if given else None for given in annotations])
    places = np.concatenate(
        [np.zeros(0, np.uint32), *all_places], dtype=np.uint32, casting="unsafe"
    )
    return Batch(readings, errors, spelled, lemmas, tags, utf8, places, wordless)


def _one_stream(rows: list[Stream | None]) -> Stream:
    """A row for each text, which is empty if its file supplies none."""
    given = join_streams([row for row in rows if row] or [Stream.of([])])
    lengths = [len(row.ids) if row else 0 for row in rows]
    return Stream.end_to_end(given.ids, lengths, given.vocabulary)


def _wordless(label: Label, document: Document) -> FileError:
    key = "reading.files.no_words" if document.text.strip() else "reading.files.empty_text"
    return FileError(label.path or label.name, Message(key))
