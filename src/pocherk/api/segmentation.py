"""``pocherk.segment``: where the hand changes in one book."""

from dataclasses import replace
from os import PathLike

from pocherk.analyses.segmentation.against_known import segment_against
from pocherk.analyses.segmentation.alone import segment_alone
from pocherk.analyses.segmentation.book import Book
from pocherk.analyses.segmentation.result import (
    LEAST_P_VALUE,
    Marks,
    Segmentation,
    marks_in,
    marks_listed,
)
from pocherk.api.arguments import as_path
from pocherk.api.attribution import Attributor, fitted, opened, texts_of
from pocherk.api.whole_texts import WholeTexts, as_whole_texts, read_like
from pocherk.core.corpus import Corpus, Text
from pocherk.core.errors import ParameterError, PocherkError, listed, require_share
from pocherk.core.settings import recorded
from pocherk.engine.reference import word_settings
from pocherk.reading.files import read_bytes
from pocherk.reading.formats.plain import decode

_ORDER = "Give the known texts, if any, and then the book."


def segment(
    known: "Attributor | WholeTexts | None" = None,
    book: "WholeTexts | None" = None,
    *,
    marks: "Marks | PathLike[str] | None" = None,
    significance: float = 0.05,
    closed_set: bool | None = None,
    false_accept: float | None = None,
) -> Segmentation:
    """``segment(known, book)`` divides a book among hands, and ``segment(book)`` by its style.

    Args:
        known: A folder, a corpus, an index, a model file or a fitted ``Attributor``.
        book: A file, a loaded text, or ``{"name": string}``.
        marks: Places to show, such as chapters: a regular expression, positions in characters,
            a mapping from labels to positions, or the ``Path`` of a file that lists them.
        significance: The share of one-hand books in which a change may be found.
        closed_set, false_accept: As for ``Attributor``, whose own they override.

    >>> result = segment("examples/known", "examples/questioned/Journey.txt")
    >>> [part.author for part in result.segments]
    ['Laconic', 'Dreamer']
    """
    require_share("significance", significance)
    if not LEAST_P_VALUE <= significance <= 0.5:
        raise ParameterError(f"significance must be from 0.001 to 0.5, not {significance!r}.")
    first, last = (None, known) if book is None else (known, book)
    if last is None or isinstance(last, Attributor):
        raise ParameterError(f"The book is missing or out of place. {_ORDER}")
    source = None if first is None else opened(first)
    if source is None and (closed_set is not None or false_accept is not None):
        raise ParameterError(
            "--closed-set and --false-accept (closed_set, false_accept) need known texts."
        )
    corpus = read_like(texts_of(source), last, "book") if source else as_whole_texts(last, "book")
    text = _only_text(corpus)
    if isinstance(marks, PathLike):
        path = as_path(marks, "marks")
        data = read_bytes(path)
        marks = marks_listed(text.original, decode(path, data).splitlines() if data else [], path)
    found = () if marks is None else marks_in(Book.of(text), marks)
    if source is None:
        result = segment_alone(text, significance, recorded(word_settings(corpus)))
    else:
        # Classic Delta is biased on blocks as short as these, so such a model is fitted anew.
        model = fitted(source, method="whitened", closed_set=closed_set, false_accept=false_accept)
        result = segment_against(text, model.examiner, model.policy, significance, model.settings)
    return replace(result, marks=found)


def _only_text(corpus: Corpus) -> Text:
    if len(corpus) > 1:
        raise PocherkError(
            f"The book must be one text, not {len(corpus):,} ({listed(corpus, 3)}). Name one file, "
            f"with any volumes joined. {_ORDER}"
        )
    return Text(corpus, 0)
