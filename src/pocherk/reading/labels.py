"""What a text is called: its label, a name that no other has, and how names are compared."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

_TYPEWRITER = str.maketrans("ё‘’ʼ`“”„«»‐‑‒–—−", "е" + "'" * 4 + '"' * 5 + "-" * 6)


# What people and programs write when they do not know. NA may be an author's initials.
_NOBODY = re.compile(
    r"(?:(?:the)?author|автор|auteur|autor)?"
    r"(?:unknown|anon|anonym(?:ous|us|e|o)?|anónimo|anonimo|unattributed|unidentified|unsigned"
    r"|not(?:known|available|given|specified|stated)|unspecified|undefined|unbekannt|inconnu"
    r"|desconocido|ignoto|аноним(?:н(?:ый|о|ые))?|анон|неизв|неизвест(?:ен|н(?:ый|ая|о|ые|а))"
    r"|не(?:указан|установлен|определен)[оа]?|невідомий|анонім)"
    r"(?:authors?|writer|user|sender|автор|авторы|пользователь|отправитель)?"
    r"|no(?:author|name|ne)|n/a|n/d|nan|null|various(?:authors)?|tbd|нет(?:автора|данных)?"
    r"|без(?:автора|подписи|имени)|н/д|б/а|разныеавторы|коллективавторов|佚名|无名氏|無名氏"
    r"|(?P<gone>(?:deleted|removed|redacted)(?:account|user)?|удален[оа]?"
    r"|удаленный(?:аккаунт|пользователь)|(?:аккаунт|пользователь)удален)|"
)
_AROUND_NOBODY = re.compile(r"[\s_\-.,:;'\"()\[\]<>{}#?*…]+")


class Label(NamedTuple):
    """A text's unique `name`, and the `stem` that it had before being made unique."""

    name: str
    stem: str
    path: Path | None = None
    folder: str | None = None
    """The subfolders that lead to the file, with slashes between them."""
    columns: Mapping[str, str] = {}
    """A table row's own cells."""
    header: Mapping[str, str] = {}
    """The author, title and date that the file states of itself."""
    is_row: bool = False
    """Whether it is one of many texts in a file or a table, as a message is."""

    @property
    def folders(self) -> tuple[str, ...]:
        return tuple(self.folder.split("/")) if self.folder else ()


class Naming(NamedTuple):
    """The author, if the text's name or place gives one, and the title of its work."""

    author: str | None
    title: str
    source: str = "file"
    columns: Mapping[str, str] = {}


class Layout(NamedTuple):
    """One way to read a whole listing, and the pattern with which a user could ask for it."""

    source: str
    pattern: str
    namings: Sequence[Naming]


@lru_cache(4096)
def is_placeholder(name: str) -> bool:
    """Whether it stands for nobody.

    >>> [is_placeholder(name) for name in ("[deleted]", "Автор неизвестен", "?", "N/A", "Anna")]
    [True, True, True, True, False]
    """
    return _as_nobody(name) is not None and name != "Nan"  # A name, unlike pandas's nan.


def is_erased(placeholder: str) -> bool:
    """Whether it is what a site puts for every deleted account alike."""
    return bool((found := _as_nobody(placeholder)) and found["gone"])


def _as_nobody(name: str) -> re.Match[str] | None:
    return _NOBODY.fullmatch(_AROUND_NOBODY.sub("", as_typed(name)))


@lru_cache(4096)
def tidy(name: str) -> str:
    """A name in composed Unicode, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def as_typed(name: str) -> str:
    """A name without what a word processor changes unasked: case, quotes, dashes, ё."""
    return name.casefold().translate(_TYPEWRITER)


@lru_cache(4096)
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
