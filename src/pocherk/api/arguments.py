"""The one reader of arguments: whatever is given as texts becomes a corpus here."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from pocherk.core.arrays import Floats
from pocherk.core.corpus import Corpus, Countable, Entry, FrequencyTable, Text
from pocherk.core.errors import PocherkError, WrongTypeError, listed, warn
from pocherk.core.stream import Stream, join_streams
from pocherk.features.joining import join_corpora, own_copy
from pocherk.features.unlike_spelling import require_one_spelling, unlike_division
from pocherk.reading.authorship import identify
from pocherk.reading.labels import Label
from pocherk.reading.path_patterns import PathPattern

if TYPE_CHECKING:
    from pandas import DataFrame

PathName: TypeAlias = str | PathLike[str]

Words: TypeAlias = Iterable[str]
Texts: TypeAlias = Mapping[Any, Words]
"""A ``Corpus``, or a mapping from names to lists of units."""
TextsOrTable: TypeAlias = "Texts | FrequencyTable | DataFrame"
Side: TypeAlias = Words | Iterable[Words] | Texts
"""One text or several, taken together."""
Loadable: TypeAlias = "PathName | Iterable[PathName] | Mapping[str, str] | DataFrame"
WholeTexts: TypeAlias = "Corpus | Text | list[Text] | Mapping[str, Text] | Loadable"
"""Texts with their punctuation and order: loaded ones, or whatever ``pocherk.load`` reads."""
Reader: TypeAlias = Callable[[Any], Corpus]
"""``pocherk.load``, with whatever options of reading are in force."""
Metadata: TypeAlias = "PathName | DataFrame | None"
Authors: TypeAlias = str | PathPattern | None
"""How paths name authors and works, as in ``{author}_-_{title}``."""

_HOW_TO_SPLIT = "Cut it into words with pocherk.WordsExtractor, or read it with pocherk.load."
_SAMPLE = 40
_LONGEST_CHARACTER_NGRAM, _MOST_WORDS_IN_A_UNIT = 6, 12


def as_path(value: object, argument: str) -> Path:
    if not isinstance(value, str | PathLike):
        raise WrongTypeError(f"{argument} must be a path, not {type(value).__name__}.")
    if not str(value).strip() or "\n" in str(value) or len(str(value)) > 4096:
        raise WrongTypeError(
            f"{argument} must be a path, not {str(value)[:40]!r}. To load a string as a text, "
            "name it: load({'name': text})."
        )
    return Path(value).expanduser()


def paths_in(source: object) -> list[Path] | None:
    """The paths of something to load, or None if it holds the texts themselves."""
    if isinstance(source, Mapping) or is_frame(source):
        return None
    several = isinstance(source, Iterable) and not isinstance(source, str | bytes)
    return [as_path(item, "source") for item in (source if several else [source])]  # type: ignore[attr-defined]


def is_path(value: Any) -> bool:
    """One path, or a list of them. Strings are a text's words, unless they all name files."""
    if isinstance(value, list | tuple) and value:
        return all(isinstance(item, PathLike) or _names_a_file(item) for item in value)
    return isinstance(value, str | PathLike)


def _names_a_file(item: object) -> bool:
    return isinstance(item, str) and bool(re.search(r"\w[./\\]\w", item)) and exists(item)


def exists(path: str | PathLike[str]) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (Path.exists raises on a name that is too long)


def given(**options: Any) -> dict[str, Any]:
    """Without the Nones, where those stand for 'not given': in what is fitted, and in commands.

    There, no limit on the words is ``n_mfw='all'``. Past this point a None is always no limit.
    """
    return {name: value for name, value in options.items() if value is not None}


def as_metadata(metadata: Any) -> "Path | DataFrame | None":
    return metadata if metadata is None or is_frame(metadata) else as_path(metadata, "metadata")


def as_pattern(authors: Authors) -> PathPattern | None:
    return authors if authors is None or isinstance(authors, PathPattern) else PathPattern(authors)


def unlabelled(reading: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords of ``load`` for texts that the metadata and the pattern are not meant for."""
    pattern = as_pattern(reading.get("authors"))
    return {**reading, "metadata": None, "authors": pattern and replace(pattern, required=False)}


def is_frame(value: object) -> bool:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def numbers_of(frame: "DataFrame", argument: str) -> Floats:
    try:
        values = frame.to_numpy(np.float64, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise WrongTypeError(
            f"{argument} must hold only numbers ({error}). Put the texts' names in its index; "
            "pocherk.load reads a table of whole texts."
        ) from error
    if not values.size:
        raise PocherkError(f"{argument} is empty.")
    if not np.isfinite(values).all():
        row, column = np.argwhere(~np.isfinite(values))[0]
        raise PocherkError(
            f"{argument} has NaN or infinity in row {frame.index[row]!r}, column "
            f"{frame.columns[column]!r}. A word that a text lacks has the frequency 0."
        )
    return values


def as_corpus(
    texts: Any, argument: str = "corpus", *, authors: bool = True, read: Reader | None = None
) -> Corpus:
    """Loaded texts or lists of words; with ``read``, also paths and strings, which go to it.

    Without ``authors``, no time is spent on those, nor on anything else but the units.
    """
    if isinstance(texts, Corpus):
        require_units(texts.units.lengths, texts, argument)
        return texts
    if read is not None:
        if isinstance(texts, Text):
            return texts.corpus.select([texts.entry.name])
        if not isinstance(texts, Iterable | PathLike):
            raise WrongTypeError(
                f"{argument} must be a path, loaded texts, or names mapped to strings; not "
                f"{type(texts).__name__}. The known texts, or their model, come first."
            )
        if isinstance(texts, list | tuple) and texts and all(isinstance(it, Text) for it in texts):
            if len(named := {it.entry.name: it for it in texts}) < len(texts):
                raise PocherkError(f"Some texts in {argument} share a name. Map new names to them.")
            texts = named
        elif not isinstance(texts, Mapping) or any(isinstance(it, str) for it in texts.values()):
            return read(texts)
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
    return Corpus(entries, units, corpora[0].settings, chosen, recurring=corpora[0].recurring)


def as_countable(
    source: TextsOrTable, argument: str = "corpus", *, authors: bool = True
) -> Countable:
    """Texts, or a table of their relative frequencies with one row for each."""
    if isinstance(source, FrequencyTable):
        return source
    if not is_frame(source):
        return as_corpus(source, argument, authors=authors)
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
    require_one_spelling(sources)
    for note in unlike_division(sources) if len(sources) > 1 else ():
        warn(note)


def entries_named(
    names: list[str], metadata: "Path | DataFrame | None" = None, authors: Authors = None
) -> tuple[Entry, ...]:
    """Authors and works come from the names, as they would from file names."""
    found = identify([Label(name, name) for name in names], metadata, as_pattern(authors))
    for note in found.notes if metadata is not None or authors else ():
        warn(note)
    pairs = zip(names, found.identities, strict=True)
    return tuple(
        Entry(name, it.author, it.work, it.columns, author_from=it.source) for name, it in pairs
    )


def _encoded(rows: Sequence[Sequence[str]], argument: str) -> Stream:
    with strings_only(argument):
        stream = Stream.of(rows)
    vocabulary = stream.vocabulary
    require_word(vocabulary.take(vocabulary.lengths.argmax(axis=0, keepdims=True))[0], argument)
    return stream


def as_rows(side: Iterable[Any], argument: str) -> dict[str, Sequence[str]]:
    """One list of words, or a list of such lists, each under a name to use in errors."""
    items = side if isinstance(side, list | tuple) else _as_list(side, argument)
    if not items or isinstance(items[0], str):
        rows = {argument: as_words(items, argument)}
    else:
        named = ((f"{argument}[{at}]", text) for at, text in enumerate(items))
        rows = {name: as_words(text, name) for name, text in named}
    require_units([len(row) for row in rows.values()], rows, argument)
    return rows


@contextmanager
def strings_only(argument: str) -> Iterator[None]:
    """Packing finds what is not a string faster than a check could."""
    try:
        yield
    except TypeError as error:
        raise WrongTypeError(f"{argument} must hold only words, as strings: {error}.") from error


def as_words(words: Words, argument: str) -> Sequence[str]:
    """A sequence of units, unless it is plainly a text or a list of texts."""
    if isinstance(words, Text):
        return words
    row = words if isinstance(words, list | tuple) else _as_list(words, argument)
    head = row[:_SAMPLE]
    with strings_only(argument):
        "".join(head)
    if _are_texts(head):
        raise WrongTypeError(
            f"{argument} holds whole texts or sentences, such as {max(head, key=len)[:50]!r}, "
            f"where words are expected. {_HOW_TO_SPLIT}"
        )
    return row


def require_word(longest: str, argument: str) -> None:
    """The longest unit gives away a text that hides among words."""
    if not isinstance(longest, str) or len(longest.split()) > _MOST_WORDS_IN_A_UNIT:
        as_words([longest], argument)


def require_units(lengths: Any, names: Iterable[str], argument: str) -> None:
    if not len(lengths):
        raise PocherkError(f"{argument} has no texts.")
    if 0 in lengths:
        empty = [name for name, length in zip(names, lengths, strict=True) if not length]
        raise PocherkError(f"There is nothing to count in: {listed(empty)}. Leave out empty texts.")


def _as_list(words: object, argument: str) -> list[Any]:
    if isinstance(words, str | bytes):
        raise WrongTypeError(f"{argument} is a raw string, not a list of words. {_HOW_TO_SPLIT}")
    if isinstance(words, Mapping | set | frozenset) or not isinstance(words, Iterable):
        raise WrongTypeError(
            f"{argument} must be a list of words in their order, not {type(words).__name__}."
        )
    if is_spacy(words):
        return [token.text for token in words if not token.is_space]
    return list(words)


def is_spacy(value: object) -> bool:
    return type(value).__module__.startswith("spacy.tokens.")


def _are_texts(units: Sequence[str]) -> bool:
    """Units may hold spaces too, but then they are n-grams: short, or overlapping each other."""
    if len("".join(units).split(maxsplit=1)) < 2:
        return False
    words = [unit.split() for unit in units]
    if any(len(unit) > _MOST_WORDS_IN_A_UNIT for unit in words):
        return True
    long = (len(unit) > _LONGEST_CHARACTER_NGRAM for unit in units)
    phrases = sum(is_long and len(unit) > 1 for is_long, unit in zip(long, words, strict=True))
    overlaps = sum(a[1:] == b[:-1] for run in (units, words) for a, b in pairwise(run) if a[1:])
    return phrases > len(units) / 2 and not overlaps
