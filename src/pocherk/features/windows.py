"""Parts of texts: windows, segments and samples, as views of the stream where they can be."""

import zlib
from dataclasses import replace

import numpy as np

from pocherk.core.arrays import Ints, span_positions
from pocherk.core.corpus import Corpus
from pocherk.core.errors import PocherkError, counted, require_count, warn
from pocherk.core.memory import Spool, require_memory
from pocherk.core.message import Message
from pocherk.core.stream import Stream

_ENTRY_BYTES = 400


def windows(stream: Stream, size: int, step: int) -> tuple[Stream, Ints]:
    """Every full window of ``size`` units, ``step`` apart, and the row of each."""
    counts = np.maximum((stream.lengths - size) // step + 1, 0)
    source, number = numbered_parts(counts)
    starts = stream.starts[source] + number * step
    return replace(stream, starts=starts, stops=starts + size), source


def segments(stream: Stream, size: int) -> tuple[Stream, Ints]:
    """Each whole row in near-equal parts of about ``size``, longer ones first, and their rows.

    The number of parts is the row's length over ``size``, halves rounded up, and at least one.
    """
    counts = np.maximum((stream.lengths + size // 2) // size, 1)
    source, number = numbered_parts(counts)
    shortest, longer = (part[source] for part in np.divmod(stream.lengths, counts))
    starts = stream.starts[source] + number * shortest + np.minimum(number, longer)
    return replace(stream, starts=starts, stops=starts + shortest + (number < longer)), source


def equal_parts(stream: Stream, counts: Ints) -> tuple[Stream, Ints]:
    """Each row cut into so many parts, and the row of each part."""
    source, number = numbered_parts(counts)
    first, lengths, parts = stream.starts[source], stream.lengths[source], counts[source]
    starts, stops = (first + lengths * (number + end) // parts for end in (0, 1))
    return replace(stream, starts=starts, stops=stops), source


def spaced_windows(stream: Stream, counts: Ints, size: int) -> tuple[Stream, Ints]:
    """At most ``size`` units from the middle of each of the rows' equal parts, and their rows."""
    parts, source = equal_parts(stream, counts)
    starts = parts.starts + np.maximum(parts.lengths - size, 0) // 2
    return replace(parts, starts=starts, stops=np.minimum(starts + size, parts.stops)), source


def numbered_parts(counts: Ints) -> tuple[Ints, Ints]:
    """For so many parts of each row: each part's row, and its number there."""
    return np.repeat(np.arange(len(counts)), counts), span_positions(np.zeros_like(counts), counts)


def cut_into_samples(corpus: Corpus, size: int, random: int | None, seed: int) -> Corpus:
    require_count("size", size)
    require_count("seed", seed, least=0)
    if random is not None:
        require_count("random", random)
    lengths = corpus.units.lengths
    if lengths.max() < size:
        raise PocherkError(
            f"No text is as long as a sample of {size:,}: the longest has {lengths.max():,} units. "
            "Choose a smaller sample size."
        )
    if short := [name for name, length in zip(corpus, lengths, strict=True) if length < size]:
        warn(Message("warning.shorter_than_sample", count=len(short), texts=short))
    units, source = (
        windows(corpus.units, size, size) if random is None else _drawn(corpus, size, random, seed)
    )
    numbers = numbered_parts(np.bincount(source))[1] + 1
    entries = (
        replace(entry := corpus.entries[row], name=f"{entry.name}_{number}")
        for row, number in zip(source.tolist(), numbers.tolist(), strict=True)
    )
    sampling = {"sample_size": size, "random_samples": random, "sample_seed": random and seed}
    settings = corpus.settings and replace(corpus.settings, **sampling)  # type: ignore[arg-type]
    return Corpus(tuple(entries), units, settings, None, corpus.notes, corpus)


def own_generator(name: str, seed: int) -> "np.random.Generator":
    """Seeded by a name too, so that what is drawn for one text does not depend on the others."""
    return np.random.default_rng([seed, zlib.crc32(name.encode(errors="surrogatepass"))])


def _drawn(corpus: Corpus, size: int, count: int, seed: int) -> tuple[Stream, Ints]:
    rows = np.flatnonzero(corpus.units.lengths >= size)
    require_memory(
        len(rows) * count * (4 * size + _ENTRY_BYTES),
        f"{counted(count, 'sample')} from each of {counted(len(rows), 'text')}",
        "Draw fewer.",
    )
    ids = Spool(np.int32)
    for row in rows:
        generator = own_generator(corpus.entries[row].name, seed)
        for _ in range(count):
            ids.append(generator.choice(corpus.units.row(row), size, replace=False))
    lengths = np.full(len(rows) * count, size)
    return Stream.end_to_end(ids.finish(), lengths, corpus.units.vocabulary), np.repeat(rows, count)
