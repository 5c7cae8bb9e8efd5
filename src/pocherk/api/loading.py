"""``pocherk.load`` and its kin: from texts and indexes to a corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pocherk.api.arguments import (
    Authors,
    Loadable,
    Metadata,
    PathName,
    Texts,
    as_corpus,
    as_metadata,
    as_pattern,
    is_frame,
    paths_in,
    require_alike,
)
from pocherk.api.shaping import Join, Request, Split, Where
from pocherk.core.corpus import PLACEHOLDER, Corpus, Entry
from pocherk.core.errors import (
    FileError,
    PocherkError,
    UnreadableFilesError,
    WrongTypeError,
    by_cause,
    listed,
    warn,
)
from pocherk.core.memory import paused_collection
from pocherk.core.message import Message, sentences
from pocherk.core.settings import SPELLING, Settings
from pocherk.features.joining import join_corpora
from pocherk.features.shaping import shaped
from pocherk.features.units import derive_units, recounted
from pocherk.features.unlike_spelling import unlike_division
from pocherk.features.windows import cut_into_samples
from pocherk.reading.authorship import Identification, identify
from pocherk.reading.discovery import discover
from pocherk.reading.document import Document
from pocherk.reading.formats import split_name
from pocherk.reading.labels import Label
from pocherk.reading.loader import Instructions, Loaded, read_sources
from pocherk.reading.number_tables import is_number_table
from pocherk.reading.opening import Source
from pocherk.reading.path_patterns import PathPattern
from pocherk.reading.recurring import cut_recurring, find_recurring
from pocherk.reading.tokenizing import Tokenizer, require_tokenizer, tokenizer_name
from pocherk.storage.container import archive_kind, refuse_outputs
from pocherk.storage.indexes import read_index, write_index


def load(
    source: "Loadable | Corpus",
    *,
    metadata: Metadata = None,
    authors: Authors = None,
    split: Split = None,
    where: Where = None,
    join: Join = None,
    lemmas: bool = False,
    tags: bool = False,
    ngrams: int = 1,
    chars: int | None = None,
    fold: bool = True,
    latin: bool = False,
    spelling: int = SPELLING,
    like_stylo: str | None = None,
    tokenizer: Tokenizer | None = None,
    text_column: str | None = None,
    skip_bad: bool = False,
    keep_text: bool = True,
    keep_recurring: bool = False,
    scheduler: Any = None,
) -> Corpus:
    """Read texts as lower-cased words without numbers, in one spelling.

    Args:
        source: A folder, a file, an index, a list of them, a mapping of names to strings,
            a DataFrame with one text in a row, or a corpus to split, choose from or join.
        metadata: A CSV or xlsx file, or a DataFrame, that gives each file's author and work.
        authors: How paths name authors, such as '{author}_-_{title}'; or 'header'.
        split: One text for each 'speaker', 'act', 'scene', 'chapter', 'poem' or 'form', or for
            each heading that this regular expression matches. A list crosses several.
        where: Keep the texts and parts with 'form=prose', 'year<1870' or ``{'act': [1, 2]}``.
        join: One text for each value of this column, such as 'work' or 'author'.
        lemmas: Count lemmas: a CoNLL-U file's own, or for Russian those of pymorphy3.
        tags: Count parts of speech, from the same sources.
        ngrams: Count runs of this many words, lemmas or tags.
        chars: Count runs of this many characters.
        fold: Remove what belongs to the edition: ё, stress marks, pre-1918 spelling and the like.
        latin: Read v as u and j as i, in which editions of Latin differ.
        spelling: The version of the rules for folding. An index keeps its own.
        like_stylo: 'Other', 'English.all' or 'Latin.corr': cut and rank words as stylo does.
        tokenizer: A function from a text to its tokens, or a pattern that matches separators.
        text_column: The column of a table that holds the texts.
        skip_bad: Leave out unreadable files with a warning, instead of stopping.
        keep_text: Keep the texts themselves, which quotations and boundaries need.
        keep_recurring: Count the lines that recur across texts, such as signatures and footers.
        scheduler: A Dask scheduler's address, or a ``distributed.Client``, to read the files on.

    >>> list(load({"a": "Кто-то ушёл в 1812 году."})["a"])
    ['кто-то', 'ушел', 'в', 'году']
    """
    require_tokenizer(tokenizer)
    named = tokenizer and tokenizer_name(tokenizer)
    settings = Settings(
        lemmas, ngrams, chars, fold, like_stylo, named, tags=tags, latin=latin, spelling=spelling
    )
    table, pattern = as_metadata(metadata), as_pattern(authors)
    shaping = Request.of(split, where, join).alone()
    paths = paths_in(source)

    def read(paths: list[Path] | None, settings: Settings, is_named: bool = True) -> Corpus:
        sources, skipped = _sources(source, paths, table, text_column)
        keep = keep_text or bool(settings.chars or shaping)
        naming = (table, pattern) if is_named else (None, None)
        # With a mass of messages, the collector would take a third of the time.
        with paused_collection():
            instructions = Instructions(settings, tokenizer, keep, text_column)
            loaded = read_sources(sources, instructions, scheduler)
            if loaded.errors and not (skip_bad and loaded.readings):
                raise UnreadableFilesError(loaded.errors, can_skip=bool(loaded.readings))
            found = identify([reading.label for reading in loaded.readings], *naming)
            return _corpus(loaded, found, skipped, settings, keep_recurring)

    seen = len(source.notes) if isinstance(source, Corpus) else 0
    if isinstance(source, Corpus):
        corpus = _as_wanted(source, "The corpus", settings, keep_recurring)
        corpus = shaped(_renamed(corpus, table, pattern), shaping)
    elif stored := {
        path: _as_wanted(_reopened(path), path, settings, keep_recurring)
        for path in filter(archive_kind, paths or ())
    }:
        parts, labels = list(stored.values()), [path.stem for path in stored]
        if files := [path for path in paths or () if path not in stored]:
            # Files beside an index are read as its texts were.
            alike = replace(parts[0].settings or settings, tokenizer=settings.tokenizer)
            parts.append(read(files, alike, is_named=False))
            labels.append("files")
        require_alike(*parts)
        corpus = parts[0] if len(parts) == 1 else join_corpora(parts, labels)
        corpus = shaped(_renamed(corpus, table, pattern), shaping)
    elif shaping and settings.unit != "words":
        # Lemmas and n-grams are worked out once, and only for what is left.
        in_words = settings.in_unit_of(Settings())
        corpus = recounted(shaped(read(paths, in_words), shaping), settings)
    else:
        corpus = shaped(read(paths, settings), shaping)
    for note in corpus.notes[seen:]:
        warn(note)
    return corpus


def load_uncut(source: "Loadable", **reading: Any) -> Corpus:
    """For ``without_lines`` to cut. It also puts back the lines that an index was made without."""
    reading["keep_recurring"] = not any(map(archive_kind, paths_in(source) or ()))
    return load(source, **reading)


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


def read_strings(strings: Mapping[str, Any], settings: Settings) -> Corpus:
    """As ``load`` reads them, without the time that it spends on authors and works."""
    instructions = Instructions(settings, keep_text=bool(settings.chars))
    loaded = read_sources(_documents(strings), instructions, None)
    if empty := listed(error.path for error in loaded.errors):
        raise PocherkError(f"There are no words in: {empty}. Leave those out.")
    units = derive_units(loaded.running, settings, list(strings))
    return Corpus(tuple(Entry(it, None, it) for it in strings), units, settings, loaded.running)


def _corpus(
    loaded: Loaded,
    found: Identification,
    skipped: list[FileError],
    settings: Settings,
    keep_recurring: bool,
) -> Corpus:
    entries = tuple(
        Entry(
            *(read.label.name, it.author, it.work, it.columns),
            read.label.path.name if read.label.path else None,
            *(read.sha256, read.old_spelling),
            typed=read.typed,
            omitted=read.omitted,
            author_from=it.source,
        )
        for read, it in zip(loaded.readings, found.identities, strict=True)
    )
    is_whole = keep_recurring or settings.like_stylo
    lines = [] if is_whole else [reading.lines for reading in loaded.readings]
    recurring = find_recurring(loaded.running, entries, lines)
    running, entries, of_lines = cut_recurring(loaded.running, entries, recurring)
    units = derive_units(running, settings, [entry.name for entry in entries])
    of_files = (note for reading in loaded.readings for note in reading.notes)
    notes = (
        *(Message("reading.skipped", line=line) for line in by_cause([*skipped, *loaded.errors])),
        *of_files,
        *loaded.notes,
        *found.notes,
        *of_lines,
    )
    corpus = Corpus(entries, units, settings, running, recurring=recurring)
    return replace(corpus, notes=sentences([*notes, *unlike_division([corpus])]))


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
        refuse_outputs([*paths, *(file.path for file in listing.files)])
        return listing.files, listing.skipped
    if is_frame(source):
        from pocherk.reading.formats.tables import documents_from_frame

        return documents_from_frame(source, text_column), []
    return _documents(source), []


def _documents(source: Mapping[Any, Any]) -> list[Document]:
    if not source:
        raise PocherkError("source has no texts.")
    if wrong := [name for name, text in source.items() if not isinstance(text, str)]:
        raise WrongTypeError(
            f"Each text must be one string, and these are not: {listed(wrong)}. Lists of words "
            "need no loading: pass them straight to the measures."
        )
    return [Document(text, str(name)) for name, text in source.items()]


def _reopened(path: Path) -> Corpus:
    """An index, or the texts of a model."""
    if archive_kind(path) == "model":
        from pocherk.storage.models import read_texts

        return read_texts(path)
    return read_index(path)


def _as_wanted(corpus: Corpus, path: object, wanted: Settings, keep_recurring: bool) -> Corpus:
    """As stored, unless other units are wanted."""
    if keep_recurring and corpus.recurring:
        raise FileError(
            path,
            "was made without the lines that recur across its texts. To count them, give the "
            "texts' files, or index them again with --keep-recurring (keep_recurring=True).",
        )
    stored = corpus.settings or wanted.in_unit_of(Settings())
    changed = wanted.like_stylo not in (None, stored.like_stylo) or asks_other_spelling(
        stored, wanted.fold, wanted.latin
    )
    if changed or wanted.tokenizer not in (None, stored.tokenizer):
        raise FileError(
            path, f"holds {stored.reading}. To read the texts another way, index them again."
        )
    if wanted.unit not in ("words", stored.unit):
        running = corpus.running_text
        if running is None or (wanted.chars and running.originals is None):
            raise FileError(
                path, f"lacks the texts themselves, which {wanted.unit} need. Give their files."
            )
        return recounted(corpus, wanted)
    return corpus


def asks_other_spelling(stored: Settings, fold: bool, latin: bool) -> bool:
    """Options that are left at their defaults ask for nothing."""
    return (stored.fold and not fold) or (latin and not stored.latin)


def _renamed(corpus: Corpus, metadata: Any, pattern: PathPattern | None) -> Corpus:
    """Texts that were read before, with their authors and works taken anew."""
    if metadata is None and pattern is None:
        return corpus
    found = identify([_stored_label(it, bool(pattern)) for it in corpus.entries], metadata, pattern)
    entries = tuple(
        replace(
            entry,
            author=it.author,
            work=it.work,
            columns=it.columns,
            author_from=entry.author_from if it.source == "cell" else it.source,
        )
        for entry, it in zip(corpus.entries, found.identities, strict=True)
    )
    return replace(corpus, entries=entries, notes=sentences([*corpus.notes, *found.notes]))


def _stored_label(entry: Entry, by_path: bool) -> Label:
    """A part of a file goes by the file's name, and so does any text if its path is to be read."""
    stem = split_name(entry.file or "")[0]
    is_files_own = entry.name.startswith(f"{stem}: ") or (by_path and f"/{stem}" in entry.name)
    cells = {key: cell for key, cell in entry.columns.items() if key != PLACEHOLDER}
    cells["author"] = entry.author or entry.columns.get(PLACEHOLDER, "")
    if not by_path:
        cells["work"] = entry.work
    return Label(
        entry.name,
        stem if stem and is_files_own else entry.name,
        Path(entry.file) if entry.file else None,
        entry.columns.get("folder") if by_path else None,
        cells,
    )
