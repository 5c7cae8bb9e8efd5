"""``pocherk.check``, ``word_table``, ``distances`` and ``rolling``: what texts hold, as results."""

from typing import Unpack

from pocherk.analyses.checking import CheckReport, check_corpus
from pocherk.analyses.distances import (
    Distances,
    Neighbours,
    measure_against,
    measure_all,
    measure_nearest,
)
from pocherk.analyses.segmentation.rolling import RollingDistances, measure_rolling
from pocherk.analyses.word_tables import WordTable, tabulate
from pocherk.api.arguments import (
    Side,
    Texts,
    TextsOrTable,
    as_corpus,
    as_countable,
    as_side,
    require_alike,
)
from pocherk.core.errors import PocherkError
from pocherk.features.selection import HUNDRED, Selection, WordOptions
from pocherk.measures.variants import VariantLike


def check(corpus: Texts) -> CheckReport:
    """Find duplicates, overlaps, doubtful names, old spelling, other languages and short texts.

    Nothing is changed or merged. Each of the result's ``findings`` has a ``kind``, the
    ``texts`` concerned and a ``message`` that says what to do.

    >>> words = "the cat sat on the mat".split()
    >>> finding = check({"Ann_Cat": words, "Bob_Mat": words}).findings[0]
    >>> finding.kind, finding.texts
    ('duplicate', ('Ann_Cat', 'Bob_Mat'))
    """
    return check_corpus(as_corpus(corpus))


def word_table(
    corpus: TextsOrTable,
    n_mfw: int | None = HUNDRED,
    culling: float = 0.0,
    *,
    z_scores: bool = False,
    **features: Unpack[WordOptions],
) -> WordTable:
    """The numbers of ``frequency_table``, or their z-scores. ``save('x.txt')`` is for stylo."""
    return tabulate(as_countable(corpus), Selection(n_mfw, culling, **features), z_scores)


def distances(
    corpus: TextsOrTable,
    n_mfw: int | None = HUNDRED,
    variant: VariantLike = "burrows",
    culling: float = 0.0,
    *,
    against: "TextsOrTable | None" = None,
    nearest: int | None = None,
    **features: Unpack[WordOptions],
) -> Distances | Neighbours:
    """The numbers of ``delta``, or with ``against`` those of ``delta_profiles``.

    With ``nearest``, only that many neighbours of each text are kept, and the square matrix is
    never held in memory.
    """
    selection = Selection(n_mfw, culling, **features)
    texts = as_countable(corpus)
    reference = None if against is None else as_countable(against, "against")
    require_alike(texts, reference or texts)
    if nearest is not None:
        return measure_nearest(texts, reference, selection, variant, nearest)
    if reference is None:
        return measure_all(texts, selection, variant)
    return measure_against(texts, reference, reference, selection, variant)


def rolling(
    reference: Texts,
    text: Side,
    window: int = 5000,
    step: int = 1000,
    n_mfw: int | None = HUNDRED,
    variant: VariantLike = "burrows",
    culling: float = 0.0,
    statistics: Texts | None = None,
    **features: Unpack[WordOptions],
) -> RollingDistances:
    """The numbers of ``rolling_delta``, with their figure and the ``runs`` of each nearest text.

    >>> curves = rolling({"a": list("xxxy"), "b": list("xyyy")}, list("xxxyyy"), 3, 1)
    >>> [(run.nearest, run.first, run.last) for run in curves.runs]
    [('a', 1, 2), ('b', 3, 4)]
    """
    selection = Selection(n_mfw, culling, **features)
    known, book = as_corpus(reference, "reference"), as_side(text, "text")
    if len(book) > 1:
        raise PocherkError(
            f"The text to roll over must be one text, not {len(book):,}. Give them one at a time."
        )
    basis = known if statistics is None else as_corpus(statistics, "statistics")
    require_alike(known, book, basis)
    return measure_rolling(book, known, basis, window, step, selection, variant)
