"""``pocherk.contrast`` and ``pocherk.compare``, and from what a user calls a side to its texts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Any, TypeAlias, Unpack

from pocherk.analyses.checking import FOR_CONTRAST, warnings_from
from pocherk.analyses.contrast.comparison import MOST_SIDES, Comparison, compare_sides
from pocherk.analyses.contrast.sides import Group, Sides
from pocherk.analyses.contrast.significance import PERMUTATIONS
from pocherk.analyses.contrast.zeta import Contrast, ZetaOptions, contrast_sides
from pocherk.api.arguments import (
    PathName,
    Reader,
    Side,
    Texts,
    as_corpus,
    as_path,
    as_side,
    exists,
    is_path,
    require_alike,
)
from pocherk.api.loading import load
from pocherk.core.corpus import Corpus, labels_of
from pocherk.core.errors import (
    FileError,
    ParameterError,
    PocherkError,
    WrongTypeError,
    all_read,
    require_count,
    warn,
)
from pocherk.core.message import Message, Sentence
from pocherk.features.selection import DefaultCount, Selection, WordOptions
from pocherk.reading.labels import printable

SideOrName: TypeAlias = Side | PathName | Group
"""Texts, a path, or with ``corpus`` the name of an author or a text."""

_FIVE_HUNDRED = DefaultCount(500)


def contrast(
    a: SideOrName,
    b: SideOrName | None = None,
    *,
    corpus: Texts | PathName | None = None,
    by: str = "author",
    questioned: SideOrName | None = None,
    variant: str = "craig",
    segment_size: int | None = None,
    names: bool = True,
    markers: int = 500,
    permutations: int = PERMUTATIONS,
    seed: int = 0,
    top: int = 15,
    labels: Sequence[str] | None = None,
    n_mfw: int | None = None,
    culling: float = 0.0,
    **features: Unpack[WordOptions],
) -> Contrast:
    """The words that tell two sides apart, by Zeta, with their significance.

    Args:
        a, b: Each a corpus, a text, lists of words or a path; or, with ``corpus``, a value of
            its column ``by`` or a text's name. Without ``b``, the rest of the corpus.
        questioned: Texts to place among the sides' segments. They affect nothing else.
        variant: What ranks the words: 'craig', 'log' or 'eder'.
        segment_size: By default 2,000, or less if one side's texts are too short for that.
        names: False leaves likely proper names out of the list.
        markers: How many words of each side place the segments.
        permutations: How many to draw, if there are more ways than this to deal the works.
        top: How many words of each end to show.
        labels: What to call the two sides.

    >>> result = contrast(["кот", "спит"], ["пес", "спит"])
    >>> [(marker.word, marker.zeta) for marker in result.words]
    [('кот', 1.0), ('спит', 0.0), ('пес', -1.0)]
    """
    options = ZetaOptions(variant, segment_size, markers, names, permutations, seed)
    selection = Selection(n_mfw, culling, **features)
    require_count("top", top)
    finder = Finder.within(corpus, by)
    groups = finder.groups([a] if b is None else [a, b])
    asked = [] if questioned is None else [finder.group(questioned, "questioned")]
    if b is None:
        groups.append(finder.rest(groups[0], *asked))
    return contrast_sides(_checked([*_labelled(groups, labels), *asked]), selection, options, top)


def compare(
    *sides: SideOrName,
    corpus: Texts | PathName | None = None,
    by: str = "author",
    seed: int = 0,
    top: int = 15,
    labels: Sequence[str] | None = None,
    n_mfw: int | None = _FIVE_HUNDRED,
    culling: float = 0.0,
    **features: Unpack[WordOptions],
) -> Comparison:
    """Chi-square, Mendenhall curves and function-word profiles of two sides or more.

    Sides are given as to ``contrast``. A corpus alone gives a side for each value of ``by``.
    ``seed`` is for the samples of equal size, by which pairs can be compared with each other.

    >>> compare(["x", "x"], ["y", "y"]).pairs[0].chi_square
    4.0
    """
    selection = Selection(n_mfw, culling, **features)
    require_count("seed", seed, least=0)
    require_count("top", top)
    finder = Finder.within(corpus, by)
    groups = finder.groups(sides)
    if len(groups) == 1 and corpus is None:
        groups = Finder(groups[0].texts, by).every()
    elif len(groups) == 1:
        groups.append(finder.rest(groups[0]))
    elif not groups:
        groups = finder.every()
    if len(groups) > MOST_SIDES:
        raise PocherkError(
            f"At most {MOST_SIDES} sides can be compared, not {len(groups):,}. Name fewer, or use "
            "`pocherk delta`, which takes any number of texts."
        )
    return compare_sides(_checked(_labelled(groups, labels)), selection, seed, top)


def _labelled(groups: list[Group], labels: Sequence[str] | None) -> list[Group]:
    if labels is None:
        return groups
    if isinstance(labels, str) or not all(isinstance(label, str) for label in labels):
        raise WrongTypeError(f"labels must be a list of strings, not {labels!r:.60}.")
    if len(labels) != len(groups) or len(set(labels)) != len(groups):
        raise ParameterError(f"labels must be {len(groups)} different names, not {labels!r:.60}.")
    return [Group(label, group.texts) for label, group in zip(labels, groups, strict=True)]


def _checked(groups: list[Group]) -> Sides:
    require_alike(*(group.texts for group in groups))
    sides = Sides(groups)
    sides.require_distinct()
    for message in warnings_from(sides.inspection, FOR_CONTRAST):
        warn(message)
    return sides


@dataclass(frozen=True)
class Finder:
    """Takes a side as a value of the column ``by`` or a text of ``corpus``, or else as a path."""

    corpus: Corpus | None = None
    by: str = "author"
    load: Reader = load

    @classmethod
    def within(cls, corpus: Any, by: str, read: Reader = load) -> "Finder":
        return cls(None if corpus is None else as_corpus(corpus, read=read), by, read)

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
        if is_path(side):
            return self._read(side, fallback)
        texts = as_side(side, fallback)
        return Group(self._shared_name(texts) or fallback, texts)

    def every(self) -> list[Group]:
        """A group for each value of the column."""
        if self.corpus is None:
            raise ParameterError("Give the sides to compare, or a corpus of several authors.")
        texts = defaultdict(list)
        for name, label in _labels(self.corpus, self.by).items():
            texts[label].append(name)
        if len(texts) < 2:
            raise PocherkError(
                f"There is nothing to compare: the texts have {len(texts)} {self.by}"
                f"{'' if texts else 's'}. Give two sides, or compare works with --by work."
            )
        return [Group(value, self.corpus.select(texts[value])) for value in sorted(texts)]

    def rest(self, group: Group, *apart: Group) -> Group:
        """The other texts of the corpus that have a value in the column."""
        if self.corpus is None:
            raise ParameterError("Give two sides, or one and the --corpus (corpus=) that it is in.")
        taken = {id(entry) for it in (group, *apart) for entry in it.texts.entries}
        labelled = _labels(self.corpus, self.by)
        others = [
            it.name for it in self.corpus.entries if it.name in labelled and id(it) not in taken
        ]
        if not others:
            raise PocherkError(f"The corpus has no other {self.by} to set against {group.name}.")
        return Group(Sentence(Message("zeta.rest")), self.corpus.select(others))

    def _named(self, corpus: Corpus, name: str) -> Group:
        try:
            texts = corpus.by(name, self.by)
        except ParameterError:
            labels_of(corpus.entries, self.by)  # A wrong column is an error whatever the name is.
            if name in corpus:
                return Group(name, corpus.select([name]))
            if not exists(name):
                raise
            return self._read(name, name)
        return Group(texts.entries[0].label(self.by) or name, texts)

    def _read(self, source: Any, fallback: str) -> Group:
        paths = [
            as_path(it, "A side")
            for it in (source if isinstance(source, list | tuple) else [source])
        ]
        if len(paths) == 1 and not exists(paths[0]):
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


def _labels(corpus: Corpus, column: str) -> dict[str, str]:
    """By name, for the texts that have a value in the column. The others are warned of."""
    pairs = zip(corpus, labels_of(corpus.entries, column), strict=True)
    labels = {name: label for name, label in pairs if label}
    if labels and (names := [name for name in corpus if name not in labels]):
        warn(Message("warning.unlabelled", column=column, texts=names))
    return labels


def _letter(position: int) -> str:
    return chr(ord("A") + position) if position < 26 else f"side {position + 1}"
