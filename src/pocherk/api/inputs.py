"""Whatever a function is given as texts becomes a corpus here, and then takes one path."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from pocherk.api.arguments import is_frame, numbers_of
from pocherk.api.word_lists import (
    Words,
    as_rows,
    as_words,
    require_units,
    require_word,
    strings_only,
)
from pocherk.core.corpus import Corpus, Countable, Entry, FrequencyTable, Text
from pocherk.core.errors import PocherkError, WrongTypeError, warn
from pocherk.core.stream import Stream, join_streams
from pocherk.features.joining import join_corpora, own_copy
from pocherk.reading.authorship import identify
from pocherk.reading.labels import Label

if TYPE_CHECKING:
    from pandas import DataFrame

Texts: TypeAlias = Mapping[Any, Words]
"""A ``Corpus``, or a mapping from names to lists of units."""
TextsOrTable: TypeAlias = "Texts | FrequencyTable | DataFrame"
Side: TypeAlias = Words | Iterable[Words] | Texts
"""One text or several, taken together."""


def as_corpus(texts: Texts, argument: str = "corpus", *, authors: bool = True) -> Corpus:
    """Without ``authors``, no time is spent on those, nor on anything else but the units."""
    if isinstance(texts, Corpus):
        require_units(texts.units.lengths, texts, argument)
        return texts
    if not isinstance(texts, Mapping):
        advice = " Read files with pocherk.load." if isinstance(texts, str | PathLike) else ""
        raise WrongTypeError(
            f"{argument} must be a Corpus, or a mapping from names to lists of words; not "
            f"{type(texts).__name__}.{advice}"
        )
    names = [str(name) for name in texts]
    rows = [as_words(words, f"{argument}[{name!r}]") for name, words in texts.items()]
    require_units([len(row) for row in rows], names, argument)
    loaded = [row for row in rows if isinstance(row, Text)]
    if len(loaded) < len(rows):
        entries = entries_named(names) if authors else tuple(Entry(it, None, it) for it in names)
        return Corpus(entries, _encoded(rows, argument))
    corpora = list({id(text.corpus): text.corpus for text in loaded}.values())
    require_alike(*corpora)
    entries = tuple(
        replace(text.entry, name=name) for text, name in zip(loaded, names, strict=True)
    )
    if authors and len(corpora) > 1:
        parts = [text.corpus.select([text.entry.name]) for text in loaded]
        return replace(own_copy(join_corpora(parts, names)), entries=entries)
    units = join_streams(text.corpus.units.select([text.row]) for text in loaded)
    running = corpora[0].running_text if len(corpora) == 1 else None
    chosen = running and running.select([text.row for text in loaded])
    return Corpus(entries, units, corpora[0].settings, chosen)


def as_countable(
    source: TextsOrTable, argument: str = "corpus", *, authors: bool = True
) -> Countable:
    """Texts, or a table of their relative frequencies with one row for each."""
    if isinstance(source, FrequencyTable):
        return source
    if not is_frame(source):
        return as_corpus(source, argument, authors=authors)  # type: ignore[arg-type]
    frame: Any = source
    values = numbers_of(frame, argument)
    if (values < 0).any() or values.sum(axis=1).max() > 1 + 1e-6 or not frame.columns.is_unique:
        raise PocherkError(
            f"{argument} must hold relative frequencies, as frequency_table gives: a row for each "
            "text, a column for each word, and no row that sums to more than 1."
        )
    names = [str(name) for name in frame.index]
    return FrequencyTable(entries_named(names), tuple(map(str, frame.columns)), values)


def as_side(side: Side, argument: str) -> Corpus:
    """One text, a list of texts or a corpus."""
    return _encoded_side(as_unencoded(side, argument), argument)


def as_sides(a: Side, b: Side, arguments: tuple[str, str]) -> tuple[Stream, Stream]:
    """Two sides in one vocabulary. Plain lists are encoded together, which saves joining them."""
    first, second = as_unencoded(a, arguments[0]), as_unencoded(b, arguments[1])
    if isinstance(first, list) and isinstance(second, list):
        both = _encoded(first + second, " or ".join(arguments))
        return both.select(slice(len(first))), both.select(slice(len(first), None))
    return in_one_vocabulary(*map(_encoded_side, (first, second), arguments))


def _encoded_side(side: Corpus | list[Sequence[str]], argument: str) -> Corpus:
    if isinstance(side, Corpus):
        return side
    names = [argument] if len(side) == 1 else [f"{argument}[{at}]" for at in range(len(side))]
    return Corpus(tuple(Entry(name, None, name) for name in names), _encoded(side, argument))


def as_unencoded(side: Side, argument: str) -> Corpus | list[Sequence[str]]:
    """A corpus if the side is loaded, and else its checked lists of words."""
    if isinstance(side, Mapping):
        return as_corpus(side, argument)
    if isinstance(side, Text):
        return as_corpus({side.entry.name: side}, argument)
    rows = as_rows(side, argument)
    is_loaded = any(isinstance(row, Text) for row in rows.values())
    return as_corpus(rows, argument) if is_loaded else list(rows.values())


def in_one_vocabulary(a: Corpus, b: Corpus) -> tuple[Stream, Stream]:
    require_alike(a, b)
    if a.units.vocabulary is b.units.vocabulary:
        return a.units, b.units
    both = join_streams([a.units, b.units])
    return both.select(slice(len(a))), both.select(slice(len(a), None))


def require_alike(*sources: Countable) -> None:
    """Counts of texts that were read in different ways cannot be compared."""
    ways = {source.settings.reading for source in sources if source.settings}
    if len(ways) > 1:
        raise PocherkError(
            f"The texts were read in different ways: {' and '.join(sorted(ways))}. Load them all "
            "with the same options."
        )


def entries_named(
    names: list[str], metadata: "Path | DataFrame | None" = None
) -> tuple[Entry, ...]:
    """Authors and works come from the names, as they would from file names."""
    found = identify([Label(name, name) for name in names], metadata)
    for note in found.notes if metadata is not None else ():
        warn(note)
    pairs = zip(names, found.identities, strict=True)
    return tuple(Entry(name, it.author, it.work, it.columns) for name, it in pairs)


def _encoded(rows: Sequence[Sequence[str]], argument: str) -> Stream:
    with strings_only(argument):
        stream = Stream.of(rows)
    vocabulary = stream.vocabulary
    require_word(vocabulary.take(vocabulary.lengths.argmax(axis=0, keepdims=True))[0], argument)
    return stream
