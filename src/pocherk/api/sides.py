"""From what the user calls the sides of a contrast to groups of texts."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Any

from pocherk.analyses.contrast.sides import Group
from pocherk.api.arguments import as_path
from pocherk.api.inputs import as_corpus, as_side
from pocherk.api.loading import load
from pocherk.core.corpus import Corpus, labels_of
from pocherk.core.errors import FileError, ParameterError, PocherkError, all_read, listed, warn
from pocherk.reading.labels import printable

Loader = Callable[[Any], Corpus]


@dataclass(frozen=True)
class Finder:
    """Takes a side as a value of the column ``by`` or a text of ``corpus``, or else as a path."""

    corpus: Corpus | None = None
    by: str = "author"
    load: Loader = load

    @classmethod
    def within(cls, corpus: Any, by: str, read: Loader = load) -> "Finder":
        if corpus is None:
            return cls(None, by, read)
        return cls(as_corpus(read(corpus) if _is_path(corpus) else corpus), by, read)

    def groups(self, sides: Sequence[Any]) -> list[Group]:
        """Each under a name of its own."""
        found = all_read(*(partial(self.group, it, _letter(at)) for at, it in enumerate(sides)))
        uses = Counter(group.name for group in found)
        return [
            Group(f"{it.name} ({_letter(at)})", it.texts) if uses[it.name] > 1 else it
            for at, it in enumerate(found)
        ]

    def group(self, side: Any, fallback: str) -> Group:
        if isinstance(side, Group):
            return side
        if self.corpus is not None and isinstance(side, str | PathLike | int):
            return self._named(self.corpus, str(side))
        if _is_path(side):
            return self._read(side, fallback)
        texts = as_side(side, fallback)
        return Group(self._shared_name(texts) or fallback, texts)

    def every(self) -> list[Group]:
        """A group for each value of the column."""
        if self.corpus is None:
            raise ParameterError("Give the sides to compare, or a corpus of several authors.")
        labels = labels_of(self.corpus.entries, self.by)
        values = sorted({label for label in labels if label})
        if len(values) < 2:
            raise PocherkError(
                f"There is nothing to compare: the texts have {len(values)} {self.by}"
                f"{'' if values else 's'}. Give two sides, or compare works with --by work."
            )
        self._warn_of_unlabelled(self.corpus)
        return [Group(value, self.corpus.by(value, self.by)) for value in values]

    def rest(self, group: Group, *apart: Group) -> Group:
        """The other texts of the corpus that have a value in the column."""
        if self.corpus is None:
            raise ParameterError("Give two sides, or one and the --corpus (corpus=) that it is in.")
        taken = {id(entry) for it in (group, *apart) for entry in it.texts.entries}
        others = [
            it.name for it in self.corpus.entries if it.label(self.by) and id(it) not in taken
        ]
        if not others:
            raise PocherkError(f"The corpus has no other {self.by} to set against {group.name}.")
        self._warn_of_unlabelled(self.corpus)
        return Group("the rest", self.corpus.select(others))

    def _named(self, corpus: Corpus, name: str) -> Group:
        try:
            texts = corpus.by(name, self.by)
        except ParameterError:
            labels_of(corpus.entries, self.by)  # A wrong column is an error whatever the name is.
            if name in corpus:
                return Group(name, corpus.select([name]))
            if not _exists(name):
                raise
            return self._read(name, name)
        return Group(texts.entries[0].label(self.by) or name, texts)

    def _read(self, source: Any, fallback: str) -> Group:
        paths = [
            as_path(it, "A side")
            for it in (source if isinstance(source, list | tuple) else [source])
        ]
        if len(paths) == 1 and not _exists(paths[0]):
            raise FileError(
                paths[0],
                "no such file or folder. To name authors, say where their texts are with "
                "--corpus FOLDER (corpus=).",
            )
        texts, path = as_corpus(self.load(paths)), paths[0]
        name = printable(path.resolve().name if path.is_dir() else path.stem)
        return Group(name if len(paths) == 1 else self._shared_name(texts) or fallback, texts)

    def _shared_name(self, texts: Corpus) -> str | None:
        if len(texts) == 1:
            return texts.entries[0].name
        labels = {entry.label(self.by) for entry in texts.entries}
        return labels.pop() if len(labels) == 1 else None

    def _warn_of_unlabelled(self, corpus: Corpus) -> None:
        if names := [entry.name for entry in corpus.entries if not entry.label(self.by)]:
            warn(f"Left out for having no {self.by}: {listed(names)}.")


def _is_path(value: Any) -> bool:
    """One path, or a list of them. Strings are a text's words, unless they all name files."""
    if isinstance(value, list | tuple) and value:
        return all(isinstance(item, PathLike) or _names_a_file(item) for item in value)
    return isinstance(value, str | PathLike)


def _names_a_file(item: object) -> bool:
    return isinstance(item, str) and bool(re.search(r"\w[./\\]\w", item)) and _exists(item)


def _exists(path: str | PathLike[str]) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (Path.exists raises on a name that is too long)


def _letter(position: int) -> str:
    return chr(ord("A") + position) if position < 26 else f"side {position + 1}"
