"""``pocherk.load``: from whatever the user has to a corpus."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from pocherk.api.arguments import PathName, as_metadata, as_path, is_frame
from pocherk.api.inputs import Texts, as_corpus, require_alike
from pocherk.api.stored import reopened, with_metadata
from pocherk.core.corpus import Corpus, Entry
from pocherk.core.errors import (
    FileError,
    PocherkError,
    UnreadableFilesError,
    WrongTypeError,
    by_cause,
    listed,
    warn,
)
from pocherk.core.message import Message, sentences
from pocherk.core.settings import Settings
from pocherk.features.joining import join_corpora
from pocherk.features.units import derive_units
from pocherk.features.windows import cut_into_samples
from pocherk.reading.authorship import identify
from pocherk.reading.discovery import discover
from pocherk.reading.document import Document
from pocherk.reading.formats.wrappers import find_body
from pocherk.reading.loader import Instructions, Source, read_sources
from pocherk.reading.number_tables import is_number_table
from pocherk.reading.tokenizing import Tokenizer, require_tokenizer, tokenizer_name
from pocherk.storage.container import archive_kind
from pocherk.storage.indexes import write_index

if TYPE_CHECKING:
    from pandas import DataFrame

Loadable: TypeAlias = "PathName | Iterable[PathName] | Mapping[str, str] | DataFrame"


def load(
    source: Loadable,
    *,
    metadata: "PathName | DataFrame | None" = None,
    lemmas: bool = False,
    ngrams: int = 1,
    chars: int | None = None,
    fold: bool = True,
    like_stylo: str | None = None,
    tokenizer: Tokenizer | None = None,
    text_column: str | None = None,
    skip_bad: bool = False,
    keep_text: bool = True,
    scheduler: Any = None,
) -> Corpus:
    """Read texts as lower-cased words without numbers, in one spelling.

    Args:
        source: A folder, a file, an index, a list of them, a mapping of names to strings,
            or a DataFrame with one text in a row.
        metadata: A CSV or xlsx file, or a DataFrame, that gives each file's author and work.
        lemmas: Count lemmas: a CoNLL-U file's own, or for Russian those of pymorphy3.
        ngrams: Count runs of this many words or lemmas.
        chars: Count runs of this many characters.
        fold: Remove what belongs to the edition: ё, stress marks, pre-1918 spelling and the like.
        like_stylo: 'Other' or 'English.all': cut and rank words as stylo does.
        tokenizer: A function from a text to its tokens, or a pattern that matches separators.
        text_column: The column of a table that holds the texts.
        skip_bad: Leave out unreadable files with a warning, instead of stopping.
        keep_text: Keep the texts themselves, which quotations and boundaries need.
        scheduler: A Dask scheduler's address, or a ``distributed.Client``, to read the files on.

    >>> list(load({"a": "Кто-то ушёл в 1812 году."})["a"])
    ['кто-то', 'ушел', 'в', 'году']
    """
    require_tokenizer(tokenizer)
    settings = Settings(
        lemmas, ngrams, chars, fold, like_stylo, tokenizer and tokenizer_name(tokenizer)
    )
    table = as_metadata(metadata)
    paths = _paths(source)

    def read(paths: list[Path] | None, settings: Settings, authors: Any) -> Corpus:
        sources, skipped = _sources(source, paths, table, text_column)
        keep = keep_text or bool(settings.chars)
        instructions = Instructions(settings, tokenizer, keep, text_column)
        return _read(sources, skipped, instructions, authors, skip_bad, scheduler)

    if stored := {path: reopened(path, settings) for path in paths or () if archive_kind(path)}:
        parts, labels = list(stored.values()), [path.stem for path in stored]
        if files := [path for path in paths or () if path not in stored]:
            # Files beside an index are read as its texts were.
            alike = replace(parts[0].settings or settings, tokenizer=settings.tokenizer)
            parts.append(read(files, alike, None))
            labels.append("files")
        require_alike(*parts)
        corpus = parts[0] if len(parts) == 1 else join_corpora(parts, labels)
        corpus = corpus if table is None else with_metadata(corpus, table)
    else:
        corpus = read(paths, settings, table)
    for note in corpus.notes:
        warn(note)
    return corpus


def index(corpus: Texts, path: PathName) -> None:
    """Store a corpus in one file, which ``load`` and every command open at once."""
    write_index(as_corpus(corpus), path)


def samples(corpus: Texts, size: int, *, random: int | None = None, seed: int = 0) -> Corpus:
    """Cut each text into consecutive samples of ``size`` units, leaving out the remainder.

    With ``random``, draw that many samples from each text instead, word by word and without
    replacement. Samples are named ``Text_1``, ``Text_2`` and keep their text's author and work.

    >>> list(samples({"a": list("abcde")}, 2))
    ['a_1', 'a_2']
    """
    return cut_into_samples(as_corpus(corpus), size, random, seed)


def _read(
    sources: Sequence[Source],
    skipped: list[FileError],
    instructions: Instructions,
    table: Any,
    skip_bad: bool,
    scheduler: Any,
) -> Corpus:
    loaded = read_sources(sources, instructions, scheduler)
    if loaded.errors and not (skip_bad and loaded.readings):
        raise UnreadableFilesError(loaded.errors, can_skip=bool(loaded.readings))
    found = identify([reading.label for reading in loaded.readings], table)
    entries = tuple(
        Entry(
            *(read.label.name, it.author, it.work, it.columns),
            read.label.path.name if read.label.path else None,
            *(read.sha256, read.old_spelling),
        )
        for read, it in zip(loaded.readings, found.identities, strict=True)
    )
    units = derive_units(loaded.running, instructions.settings, [entry.name for entry in entries])
    of_files = (note for reading in loaded.readings for note in reading.notes)
    notes = (
        *(Message("reading.skipped", line=line) for line in by_cause([*skipped, *loaded.errors])),
        *of_files,
        *found.notes,
    )
    return Corpus(entries, units, instructions.settings, loaded.running, sentences(notes))


def _paths(source: object) -> list[Path] | None:
    if isinstance(source, Mapping) or is_frame(source):
        return None
    several = isinstance(source, Iterable) and not isinstance(source, str | bytes)
    return [as_path(item, "source") for item in (source if several else [source])]  # type: ignore[attr-defined]


def _sources(
    source: Any, paths: list[Path] | None, metadata: object, text_column: str | None
) -> tuple[Sequence[Source], list[FileError]]:
    if paths is not None:
        if text_column is None and (tables := list(filter(is_number_table, paths))):
            raise FileError(
                tables[0],
                "is a table of numbers, not a text. Give the texts, or one table alone to table, "
                "delta or cluster (in Python, pocherk.read_table or read_distances).",
            )
        listing = discover(paths, [metadata] if isinstance(metadata, Path) else [])
        return listing.files, listing.skipped
    if is_frame(source):
        from pocherk.reading.formats.tables import documents_from_frame

        return documents_from_frame(source, text_column), []
    if not source:
        raise PocherkError("source has no texts.")
    if wrong := [name for name, text in source.items() if not isinstance(text, str)]:
        raise WrongTypeError(
            f"Each text must be one string, and these are not: {listed(wrong)}. Lists of words "
            "need no loading: pass them straight to the measures."
        )
    return [Document(text, find_body(text), str(name)) for name, text in source.items()], []
