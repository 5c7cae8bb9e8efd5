"""Each author's marker words against all the other authors."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pocherk.analyses.contrast.names import NameFinder
from pocherk.analyses.contrast.spread import Spread, fair_size
from pocherk.core.corpus import Corpus
from pocherk.core.errors import PocherkError, require_count
from pocherk.features.counts import rank
from pocherk.features.windows import segments
from pocherk.measures.zeta import Presence, craig, logarithmic


class AuthorWord(NamedTuple):
    word: str
    share: float
    """Of the author's segments that hold the word."""
    others: float
    """Of the other authors' segments."""
    zeta: float


class AuthorMarkers(NamedTuple):
    preferred: list[AuthorWord]
    avoided: list[AuthorWord]
    works: int
    """With one, the words may mark the book and not its author."""
    segment_size: int


def author_markers(corpus: Corpus, top: int = 12) -> dict[str, AuthorMarkers]:
    """By Craig's Zeta, less likely names and words that come from one of the author's works."""
    require_count("top", top)
    authors = corpus.authors
    if len(authors) < 2:
        raise PocherkError("Marker words need texts by at least 2 authors.")
    corpus = corpus.select(entry.name for entry in corpus.entries if entry.author is not None)
    texts, vocabulary, finder = corpus.units, corpus.units.vocabulary, NameFinder(corpus)
    author_of = np.array([entry.author for entry in corpus.entries], object)
    _, text_of_work, work_of = np.unique([entry.work for entry in corpus.entries], True, True)
    everywhere = finder.find(corpus)

    @cache
    def counted_at(size: int) -> tuple[Spread, Presence]:
        parts, source = segments(texts, size)
        works = Spread.of(parts, work_of[source])
        return works, works.presence()

    def markers_of(author: str) -> AuthorMarkers:
        size = fair_size(texts, author_of == author)
        all_works, total = counted_at(size)
        works = all_works.select(author_of[text_of_work] == author)
        own = works.presence()
        rest, is_sole = total.without(own), works.sole_groups(own) >= 0
        zeta, ties = craig(own, rest), np.zeros(len(vocabulary))
        is_name = finder.find(corpus.by(author)).likely(is_sole)

        def end(sign: int, left_out: np.ndarray) -> list[AuthorWord]:
            scores = sign * zeta
            units = np.flatnonzero((scores > 0) & ~left_out)
            ties[units] = sign * logarithmic(own.of(units), rest.of(units))
            best = rank(units, scores, vocabulary, top, ties)
            numbers = (it.tolist() for it in (own.of(best).share, rest.of(best).share, zeta[best]))
            return list(map(AuthorWord, vocabulary.take(best), *numbers))

        avoided = end(-1, everywhere.capitalised & everywhere.is_telling)
        return AuthorMarkers(end(1, is_name | is_sole), avoided, len(works.segments), size)

    return {author: markers_of(author) for author in authors}
