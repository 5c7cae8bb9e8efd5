"""``pocherk.contrast`` and ``pocherk.compare``: what tells groups of texts apart."""

from collections.abc import Sequence
from typing import TypeAlias, Unpack

from pocherk.analyses.checking import FOR_CONTRAST, warnings_from
from pocherk.analyses.contrast.comparison import MOST_SIDES, Comparison, compare_sides
from pocherk.analyses.contrast.markers import PERMUTATIONS
from pocherk.analyses.contrast.sides import Group, Sides
from pocherk.analyses.contrast.zeta import Contrast, ZetaOptions, contrast_sides
from pocherk.api.arguments import PathName
from pocherk.api.inputs import Side, Texts, require_alike
from pocherk.api.sides import Finder
from pocherk.core.errors import ParameterError, PocherkError, WrongTypeError, require_count, warn
from pocherk.features.selection import DefaultCount, Selection, WordOptions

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
