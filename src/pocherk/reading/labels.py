"""What a text is called: its label, a name that no other has, and how names are compared."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pocherk.core.message import Message, Note

_TYPEWRITER = str.maketrans("ё‘’ʼ`“”„«»‐‑‒–—−", "е" + "'" * 4 + '"' * 5 + "-" * 6)


@dataclass(frozen=True)
class Label:
    """A text's unique `name`, and the `stem` that it had before being made unique.

    `folder` is the first-level subfolder, and `columns` are a table row's own cells.
    """

    name: str
    stem: str
    path: Path | None = None
    folder: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)

    @property
    def folders(self) -> tuple[str, ...]:
        """The subfolders that lead to the file, outermost first."""
        if self.folder is None:
            return ()
        above = self.path.parts[:-1] if self.path else ()
        if self.folder not in above:
            return (self.folder,)
        return above[len(above) - 1 - above[::-1].index(self.folder) :]


def tidy(name: str) -> str:
    """A name in composed Unicode, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def as_typed(name: str) -> str:
    """A name without what a word processor changes unasked: case, quotes, dashes, ё."""
    return name.casefold().translate(_TYPEWRITER)


def comparable(name: str) -> str:
    """A name without the differences that typing makes: case, spacing, punctuation, ё."""
    folded = as_typed(unicodedata.normalize("NFKC", name))
    # Between digits a separator has meaning: 1.12 is not 11.2.
    return re.sub(r"(?<!\d)[\s_\-.,:;'\"()]+|[\s_\-.,:;'\"()]+(?!\d)", "", folded)


def unique_names(stems: Mapping[Path, str]) -> dict[Path, str]:
    """New names for the files that share a stem, whatever order the files come in.

    >>> list(unique_names({Path("a/Nos.txt"): "Nos", Path("b/Nos.txt"): "Nos"}).values())
    ['a/Nos', 'b/Nos']
    """
    groups: defaultdict[str, list[Path]] = defaultdict(list)
    for path, stem in stems.items():
        groups[stem].append(path)
    taken = set(groups)
    renamed: dict[Path, str] = {}
    for stem in sorted(stem for stem, group in groups.items() if len(group) > 1):
        group = sorted(groups[stem])
        names = next(
            names
            for names in _longer_names(group, stem)
            if len(set(names)) == len(names) and taken.isdisjoint(names)
        )
        taken.update(names)
        renamed.update(zip(group, names, strict=True))
    return renamed


def listed_briefly(names: Sequence[str], most: int = 3) -> Note:
    """
    >>> str(listed_briefly(["a", "b", "c", "d", "e"]))
    'a, b, c and 2 more'
    """
    head = ", ".join(names[:most])
    return Message("and_more", head=head, rest=len(names) - most) if len(names) > most else head


def printable(name: str) -> str:
    """The name in composed form, with bytes that are not UTF-8 written as \\xNN."""
    if name.isascii():
        return name
    text = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return unicodedata.normalize("NFC", text)


def _longer_names(group: list[Path], stem: str) -> Iterator[list[str]]:
    """Ways to name files that share a stem, shortest first: with folders, extensions, numbers."""
    paths = [Path(os.path.abspath(path)).parts[1:] for path in group]  # noqa: PTH100
    for depth in range(1, max(map(len, paths)) + 1):
        yield [printable("/".join([*parts[-depth - 1 : -1], stem])) for parts in paths]
        yield [printable("/".join(parts[-depth:])) for parts in paths]
    # Left: names that differ only in Unicode form. No file is named with a slash.
    yield [f"{stem}/{number}" for number in range(1, len(group) + 1)]
