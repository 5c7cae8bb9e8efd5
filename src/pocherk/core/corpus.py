"""The immutable corpus: what is known of each text, its units, and its running text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from typing import overload

import numpy as np

from pocherk.core.arrays import Bytes, Codes, Flags, Floats, Ids, Ints
from pocherk.core.errors import ParameterError, PocherkError, counted, listed
from pocherk.core.message import Message, presenter
from pocherk.core.settings import Settings
from pocherk.core.spans import PARTS, Span
from pocherk.core.stream import Rows, Stream
from pocherk.core.vocabulary import Kind, Vocabulary

RecurringLine = tuple[int, int, int]
"""The hash of a line's first tokens, the number of all its tokens, and their hash."""
PLACEHOLDER = "placeholder"
"""The column that keeps what stood in the place of an author, such as 'Anonymous'."""


@dataclass(frozen=True, eq=False)
class Originals:
    """The texts as decoded, before any folding."""

    utf8: Bytes
    bounds: Ints
    """Shape (texts, 2): where each text starts and stops in ``utf8``."""
    places: Codes
    """For each of the spelled ids, the character of its text at which the token starts."""
    spans: tuple[tuple[Span, ...], ...] = ()
    """Each text's parts, in the order of their starts; or nothing, if no text has any."""

    def spans_of(self, row: int) -> tuple[Span, ...]:
        return self.spans[row] if self.spans else ()

    def select(self, rows: Rows) -> "Originals":
        chosen = np.arange(len(self.bounds))[rows].tolist() if self.spans else []
        return replace(self, bounds=self.bounds[rows], spans=tuple(map(self.spans_of, chosen)))

    def text(self, row: int) -> str:
        start, stop = self.bounds[row]
        return str(self.utf8[start:stop].data, "utf-8", "surrogatepass")


@dataclass(frozen=True, eq=False)
class RunningText:
    spelled: Stream
    """Words, numbers and punctuation as printed, but with line breaks mended and old spelling
    made modern."""
    forms: Vocabulary
    """The folded, lower-cased tokens. ``forms.kinds`` tells words from numbers and punctuation."""
    form_of: Ids
    """The form of each spelled type."""
    originals: Originals | None = None
    lemmas: Stream | None = None
    """A lemma for each token of a text that came with them; the rows of the others are empty."""
    tags: Stream | None = None
    """Universal part-of-speech tags, likewise."""
    uncut: "RunningText | None" = field(default=None, kw_only=True)
    """The same texts before their recurring lines were cut, if any were."""

    @cached_property
    def is_word(self) -> Flags:
        """For each spelled type."""
        return self.forms.kinds[self.form_of] == Kind.WORD

    @cached_property
    def word_of(self) -> Ids:
        """The form of each spelled type that is a word, and -1 for the others."""
        return np.where(self.is_word, self.form_of, np.int32(-1))

    def select(self, rows: Rows) -> "RunningText":
        return replace(
            self,
            spelled=self.spelled.select(rows),
            originals=self.originals and self.originals.select(rows),
            lemmas=self.lemmas and self.lemmas.select(rows),
            tags=self.tags and self.tags.select(rows),
            uncut=self.uncut and self.uncut.select(rows),
        )


@dataclass(frozen=True)
class Entry:
    """What is known of a text besides its words."""

    name: str
    author: str | None
    work: str
    """The same for the volumes, or samples, of one work; never shared between authors."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The other columns of the metadata."""
    file: str | None = None
    sha256: str | None = None
    """Of the file's bytes, or of a string's UTF-8."""
    old_spelling: bool = False
    typed: bool = False
    """Whether the author typed it, as in mail and chats."""
    omitted: Mapping[str, int] = field(default_factory=dict)
    """The words that were left out as not the author's, by kind."""
    author_from: str | None = field(default=None, compare=False)
    """Where the name was found: 'file', 'folder', 'header', 'cell', 'metadata' or 'pattern'."""

    def label(self, column: str) -> str | None:
        """The value of 'author', 'work', 'file' or a metadata column, named in any letter case."""
        if (name := column.casefold()) in ("author", "work"):
            return self.author if name == "author" else self.work
        found = self.file if name == "file" else None
        for key, value in self.columns.items():
            if key.casefold() == name:
                found = value
        return found


def columns_of(entries: Sequence[Entry]) -> list[str]:
    """The columns that any of them has, in lower case."""
    keys = dict.fromkeys(key for entry in entries for key in entry.columns)
    return list(dict.fromkeys(["author", "work", *map(str.casefold, keys)]))


def labels_of(entries: Sequence[Entry], column: str) -> list[str | None]:
    """Each entry's value in a column that at least the metadata has."""
    if (name := column.casefold()) not in [*(columns := columns_of(entries)), "file"]:
        remedy = f" Cut the texts with --split {name} (split=) first." * (name in PARTS[:-1])
        raise ParameterError(
            f"There is no column {column!r}; there are {listed(columns, 20)}.{remedy}"
        )
    return [entry.label(column) for entry in entries]


def authors_found(entries: Sequence[Entry]) -> Message:
    """Whom the texts are by, most texts first, and from what that is known."""
    texts = Counter(entry.author for entry in entries if entry.author is not None)
    if not texts:
        return Message("authors.nobody", count=len(entries))
    sources = Counter(entry.author_from for entry in entries if entry.author is not None)
    ranked = sorted(texts, key=lambda author: (-texts[author], author))
    line = Message(
        "authors.found",
        count=len(texts),
        sources=[Message(f"authors.from.{it or 'stored'}") for it, _ in sources.most_common()],
        authors=[Message("authors.one", author=it, count=texts[it]) for it in ranked],
    )
    unsigned = len(entries) - texts.total()
    return Message("authors.and_unsigned", line=line, count=unsigned) if unsigned else line


@dataclass(frozen=True, eq=False, repr=False)
class Corpus(Mapping[str, "Text"]):
    """A mapping from a text's name to its units. ``pocherk.load`` makes one."""

    entries: tuple[Entry, ...]
    units: Stream
    settings: Settings | None = None
    """None for lists of units that the user made."""
    running_text: RunningText | None = None
    notes: tuple[str, ...] = ()
    """What the loader skipped or could not match."""
    sampled_from: "Corpus | None" = None
    recurring: frozenset[RecurringLine] = frozenset()
    """The signatures and footers that were cut from these texts."""

    def __getitem__(self, name: str) -> "Text":
        if name not in self._rows:
            close = get_close_matches(str(name), self._rows)
            raise KeyError(f"{name}; did you mean {listed(close)}?" if close else name)
        return Text(self, self._rows[name])

    def __contains__(self, name: object) -> bool:
        return name in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self.entries)

    def __repr__(self) -> str:
        unit = self.settings.unit if self.settings else "units"
        return (
            f"<Corpus of {counted(len(self), 'text')} by {counted(len(self.authors), 'author')}, "
            f"{self.units.lengths.sum():,} {unit}>"
        )

    @property
    def authors(self) -> list[str]:
        return sorted({entry.author for entry in self.entries if entry.author is not None})

    def about_authors(self, language: str = "en") -> str:
        """One line on who the authors are, and where their names were found."""
        return str(presenter("wording").wording_in(language).text(authors_found(self.entries)))

    @property
    def running(self) -> RunningText:
        """The texts with their punctuation and order, for analyses that need more than counts."""
        if self.running_text is None:
            raise PocherkError(
                "This analysis needs whole texts with their punctuation, not samples or lists of "
                "words. Read the texts with pocherk.load."
            )
        return self.running_text

    def select(self, names: Iterable[str]) -> "Corpus":
        """These texts, in this order, without copying them."""
        wanted = dict.fromkeys([names] if isinstance(names, str) else names)
        rows = np.array([self[name].row for name in wanted], np.intp)
        return replace(
            self,
            entries=tuple(self.entries[row] for row in rows),
            units=self.units.select(rows),
            running_text=self.running_text and self.running_text.select(rows),
        )

    def by(self, value: str | int, column: str = "author") -> "Corpus":
        """The texts of one author, or those with this value in another metadata column."""
        value, labels = str(value), labels_of(self.entries, column)
        if column == "author" and value not in labels:  # Texts that are filed under 'unknown'.
            labels = [it.author or it.columns.get(PLACEHOLDER) for it in self.entries]
        present = sorted({label for label in labels if label is not None})
        alike = [label for label in present if label.casefold() == value.casefold()]
        if value not in present and len(alike) != 1:
            raise ParameterError(
                f"No text has the {column} {value!r}; the corpus has "
                f"{listed(present, 40) or 'none'}."
            )
        wanted = value if value in present else alike[0]
        return self.select(
            name for name, label in zip(self, labels, strict=True) if label == wanted
        )

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {entry.name: row for row, entry in enumerate(self.entries)}


@dataclass(frozen=True, eq=False, repr=False)
class Text(Sequence[str]):
    """One text's units, as a read-only sequence of strings."""

    corpus: Corpus
    row: int

    @property
    def entry(self) -> Entry:
        return self.corpus.entries[self.row]

    @property
    def ids(self) -> Ids:
        return self.corpus.units.row(self.row)

    @cached_property
    def original(self) -> str:
        """The text as decoded, before any folding."""
        return self._originals.text(self.row)

    @property
    def places(self) -> Codes:
        """The character of ``original`` at which each token starts, punctuation included."""
        spelled = self.corpus.running.spelled
        return self._originals.places[spelled.starts[self.row] : spelled.stops[self.row]]

    @property
    def spans(self) -> tuple[Span, ...]:
        """Its speeches, acts, chapters and other parts, in characters of ``original``."""
        return self._originals.spans_of(self.row)

    @property
    def _originals(self) -> Originals:
        if self.corpus.running.originals is None:
            raise PocherkError("This needs the texts themselves: load them with keep_text=True.")
        return self.corpus.running.originals

    def __len__(self) -> int:
        return len(self.ids)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        units = self.corpus.units.vocabulary.take(np.atleast_1d(self.ids[index]))
        return units if isinstance(index, slice) else units[0]

    def __iter__(self) -> Iterator[str]:
        return iter(self[:])

    def __add__(self, other: Sequence[str]) -> list[str]:
        return [*self, *other] if isinstance(other, Text | list | tuple) else NotImplemented

    def __radd__(self, other: Sequence[str]) -> list[str]:
        return [*other, *self] if isinstance(other, list | tuple) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text | list | tuple) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<Text {self.entry.name!r} of {counted(len(self), 'unit')}: {self[:5]}...>"


@dataclass(frozen=True, eq=False)
class FrequencyTable:
    entries: tuple[Entry, ...]
    words: tuple[str, ...]
    """In rank order, which Eder's Delta relies on."""
    values: Floats
    """Shape (texts, words): shares of all the units of each text, from 0 to 1."""
    settings: Settings | None = None

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]


Countable = Corpus | FrequencyTable
"""What will do wherever counts suffice."""
