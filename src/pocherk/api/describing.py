"""``pocherk.check``, ``word_table`` and ``distances``: what a corpus holds, as results."""

from typing import Unpack

from pocherk.analyses.checking import CheckReport, check_corpus
from pocherk.analyses.distances import (
    Distances,
    Neighbours,
    measure_against,
    measure_all,
    measure_nearest,
)
from pocherk.analyses.word_tables import WordTable, tabulate
from pocherk.api.arguments import Texts, TextsOrTable, as_corpus, as_countable, require_alike
from pocherk.features.selection import DefaultCount, Selection, WordOptions
from pocherk.measures.variants import VariantLike

_HUNDRED = DefaultCount(100)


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
    n_mfw: int | None = _HUNDRED,
    culling: float = 0.0,
    *,
    z_scores: bool = False,
    **features: Unpack[WordOptions],
) -> WordTable:
    """The numbers of ``frequency_table``, or their z-scores. ``save('x.txt')`` is for stylo."""
    return tabulate(as_countable(corpus), Selection(n_mfw, culling, **features), z_scores)


def distances(
    corpus: TextsOrTable,
    n_mfw: int | None = _HUNDRED,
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
