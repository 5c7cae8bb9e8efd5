"""The known and background texts as works, in folds, to learn from and to be tried on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from pocherk.core.arrays import Flags, Floats, Ints, bounds_of, span_positions
from pocherk.core.corpus import Corpus, RunningText
from pocherk.core.errors import PocherkError, listed
from pocherk.core.settings import Settings
from pocherk.core.stream import Stream
from pocherk.engine.tuning import TUNING
from pocherk.features.books import books_of
from pocherk.features.inspection import Inspection, linked_groups
from pocherk.features.style.scope import EVERYTHING, Scope
from pocherk.features.style.spacing import with_spacing
from pocherk.features.style.syntax import with_tags
from pocherk.features.windows import equal_parts, spaced_windows

MOST_CANDIDATES = 1000
# Each fold holds a row of weights for every author, so a large cohort has fewer folds.
_MANY_AUTHORS, _FOLDS_OF_MANY = 300, 3
# In words. Anyone may write a shorter text twice.
_STOCK_PHRASE = 30

_Works = tuple[Ints, Ints, Ints, Flags]
"""The fields of a ``Reference`` from ``author_of_text`` to ``is_copy``."""
_WORKS: WeakKeyDictionary[Inspection, dict[int, _Works]] = WeakKeyDictionary()


class Cohort(NamedTuple):
    """What calibration must know of each author. Candidates come first, then the background."""

    candidates: int
    books: Ints
    """An author of one book can be tried only on its own parts, which flatters."""
    words: Floats


class Passages(NamedTuple):
    spans: Stream
    """Of ``Reference.works``."""
    bundles: Ints
    """The bundle in which each one's stretch starts. Those of one stretch are not independent."""


@dataclass(frozen=True, eq=False)
class Reference:
    """Works are numbered in order of author and book, and lie end to end in that order.

    A bundle is what is learnt from or held out as one: a work, a run of very short works, or a
    part of an author's only work.
    """

    corpus: Corpus
    """The known texts, and then the background."""
    known: int
    """How many of them are known."""
    inspection: Inspection
    author_of_text: Ints
    work_of_text: Ints
    book_of_work: Ints
    is_copy: Flags
    """Whether the text is word for word an earlier one of its author's, and so is not counted."""
    is_spaced: bool = False
    """Whether the tokens carry the white space after them."""
    scope: Scope = EVERYTHING
    """What every method may count."""

    @classmethod
    def of(cls, corpus: Corpus, known: int | None = None) -> "Reference":
        return cls.inspected(Inspection(corpus, quick=True), known)

    @classmethod
    def inspected(cls, inspection: Inspection, known: int | None = None) -> "Reference":
        known = len(inspection.corpus) if known is None else known
        # The checks on the known texts need the same works as the model, and they take a while.
        found = _WORKS.setdefault(inspection, {})
        if known not in found:
            found[known] = _works_of(inspection, known)
        return cls(inspection.corpus, known, inspection, *found[known])

    def without(self, authors: Ints) -> "Reference":
        """As if these authors' texts had never been given. The others keep their order."""
        is_kept = ~np.isin(self.author_of_text, authors)
        corpus = self.corpus.select(compress(self.corpus, is_kept))
        rest = Reference.of(corpus, int(is_kept[: self.known].sum()))
        return replace(rest, is_spaced=self.is_spaced, scope=self.scope)

    @cached_property
    def names(self) -> list[str]:
        """Of all the authors."""
        firsts = np.unique(self.author_of_text, return_index=True)[1]
        return [self.corpus.entries[row].author or "" for row in firsts]

    @cached_property
    def cohort(self) -> Cohort:
        firsts = np.unique(self.book_of_work, return_index=True)[1]
        return Cohort(
            int(self.author_of_text[: self.known].max()) + 1,
            np.bincount(self.author_of_work[firsts]),
            np.bincount(self.author_of_work, self.work_words).astype(float),
        )

    @property
    def folds(self) -> int:
        return _FOLDS_OF_MANY if len(self.names) > _MANY_AUTHORS else TUNING.folds

    @cached_property
    def running(self) -> RunningText:
        if self.scope.counts("tags"):
            return with_tags(self.corpus.running, list(self.corpus))
        return with_spacing(self.corpus.running) if self.is_spaced else self.corpus.running

    @cached_property
    def author_of_work(self) -> Ints:
        return self.author_of_text[np.unique(self.work_of_text, return_index=True)[1]]

    @cached_property
    def works(self) -> Stream:
        """Each work's spelled tokens, with its volumes joined, and one work after another."""
        texts = self.running.spelled.select(self._texts)
        if not texts.is_whole:
            texts = texts.recode(np.arange(len(texts.vocabulary), dtype=np.int32), texts.vocabulary)
        lengths = np.bincount(self.work_of_text[self._texts], texts.lengths).astype(np.int64)
        return Stream.end_to_end(texts.ids, lengths, texts.vocabulary)

    @cached_property
    def work_words(self) -> Floats:
        words = self.inspection.words.lengths[self._texts]
        return np.bincount(self.work_of_text[self._texts], words).astype(float)

    @cached_property
    def tokens_per_word(self) -> float:
        return float(self.works.lengths.sum() / self.work_words.sum())

    @cached_property
    def shares(self) -> Stream:
        """Each author's tokens in as many runs as there can be folds, with no book divided.

        An author of one book is divided between its pieces, or else into equal parts.
        """
        works, authors = self.works, self.author_of_work
        is_whole = (self.cohort.books[authors] == 1) | (np.diff(self.book_of_work, prepend=-1) != 0)
        units = _runs(works, works.starts[is_whole])
        owners = authors[is_whole]
        parts = np.clip(units.lengths // TUNING.part_of_only_work, 2, 4).clip(max=units.lengths)
        units, source = equal_parts(units, np.where(np.bincount(owners)[owners] > 1, 1, parts))
        counts = np.bincount(owners[source])
        return _grouped(units, owners[source], np.minimum(counts, self.folds))

    @cached_property
    def bundles(self) -> Stream:
        pieces = _runs(self.works, np.union1d(self.works.starts, self.shares.starts))
        shares = _holders(self.shares, pieces)
        wanted = np.clip(self.shares.lengths // TUNING.shortest_bundle, 1, np.bincount(shares))
        return _grouped(pieces, shares, _capped(wanted, TUNING.chunks))

    @cached_property
    def work_of_bundle(self) -> Ints:
        """The first, if it has several."""
        return _holders(self.works, self.bundles)

    @cached_property
    def author_of_bundle(self) -> Ints:
        return self.author_of_work[self.work_of_bundle]

    @cached_property
    def fold_of_bundle(self) -> Ints:
        return _holders(self.shares, self.bundles) % self.folds

    @property
    def author_fold_of_bundle(self) -> Ints:
        """For leaving out whole authors."""
        return self.author_of_bundle % self.folds

    @cached_property
    def bundle_weights(self) -> Floats:
        """A long book weighs no more than a short one, but a fragment weighs less."""
        lengths = self.bundles.lengths
        whole = np.bincount(self.work_of_bundle, lengths)[self.work_of_bundle]
        return lengths / (whole + TUNING.half_weight)

    def bundles_of(self, works: Ints) -> Flags:
        """Whether each bundle holds any of these works."""
        starts, stops = self.works.starts[works], self.works.stops[works]
        bundles = self.bundles
        return np.any((bundles.starts[:, None] < stops) & (bundles.stops[:, None] > starts), axis=1)

    @cached_property
    def chunks(self) -> tuple[Stream, Ints]:
        """All the tokens in spans to learn from, and the bundle of each."""
        wanted = np.maximum(self.bundles.lengths // TUNING.shortest_chunk, 1)
        return equal_parts(self.bundles, _capped(wanted, TUNING.chunks))

    @cached_property
    def typical_share(self) -> int:
        """In tokens: about the longest passage that most candidates can be tried on."""
        owners = self.author_of_work[_holders(self.works, self.shares)]
        lengths = np.split(self.shares.lengths, bounds_of(np.bincount(owners))[1:-1])
        own = np.array([np.median(it) for it in lengths])
        of_candidates = np.quantile(own[: self.cohort.candidates], 0.5, method="lower")
        return int(min(of_candidates, np.median(own)))

    def passages(self, tokens: int) -> Passages:
        """Evenly spaced passages that do not overlap: long works are cut, and short ones pooled.

        A stretch a little shorter than asked is taken whole.
        """
        bundles, firsts, lasts, first = self.bundles, [], [], 0
        is_new = np.isin(bundles.starts, self.shares.starts)
        for at, stop in enumerate(bundles.stops.tolist()):
            first = at if is_new[at] else first
            if (stop - bundles.starts[first]) * np.sqrt(2) >= tokens:
                firsts.append(first)
                lasts.append(at)
                first = at + 1
        stretches = replace(bundles, starts=bundles.starts[firsts], stops=bundles.stops[lasts])
        counts = np.clip(stretches.lengths // tokens, 1, TUNING.passages_of_a_work)
        spans, source = spaced_windows(stretches, _capped(counts, TUNING.passages), tokens)
        return Passages(spans, np.array(firsts, np.int64)[source])

    def thinned(self, passages: Passages) -> Passages:
        """Among hundreds of authors, one passage of each stretch is already more than is needed."""
        counts = np.bincount(self.author_of_bundle[passages.bundles], minlength=1)
        rows = span_positions(bounds_of(counts)[:-1], _capped(counts, TUNING.passages))
        return Passages(passages.spans.select(rows), passages.bundles[rows])

    @cached_property
    def _texts(self) -> Ints:
        order = np.argsort(self.work_of_text, kind="stable")
        return order[~self.is_copy[order]]


def word_settings(corpus: Corpus) -> Settings:
    """Attribution takes its own features from the running text, whatever units were asked for."""
    return (corpus.settings or Settings()).in_unit_of(Settings())


def balanced(authors: Ints, units: Ints) -> Floats:
    """Weights, summing to 1, that are equal by author and then by that author's units."""
    weights = 1 / np.bincount(units)[units]
    weights /= np.bincount(authors, weights)[authors]
    return weights / max(weights.sum(), 1)


def _works_of(inspection: Inspection, known: int) -> _Works:
    """Texts of one author that share their words count as one work, whatever their names."""
    corpus = inspection.corpus
    hands = [(row >= known, entry.author or "") for row, entry in enumerate(corpus.entries)]
    keys = [(hand, entry.work) for hand, entry in zip(hands, corpus.entries, strict=True)]
    copies = list(_copies(inspection.duplicates, hands))
    # The same "Thanks!" in two threads does not make them one work.
    sizes, lengths = Counter(keys), inspection.words.lengths
    links = [
        (a, b)
        for a, b in (*copies, *((it.row, it.holder) for it in inspection.shared))
        if hands[a] == hands[b]
        and (min(lengths[a], lengths[b]) >= _STOCK_PHRASE or sizes[keys[a]] == sizes[keys[b]] == 1)
    ]
    merged = linked_groups((keys[a], keys[b]) for a, b in links)
    keys = [merged.get(key, key) for key in keys]
    authors, works = _numbered(hands), _numbered(keys)
    is_copy = np.zeros(len(keys), bool)
    is_copy[[copy for first, copy in copies if keys[first] == keys[copy]]] = True
    books = books_of(inspection.words, works, authors[np.unique(works, return_index=True)[1]])
    order = np.argsort(books, kind="stable")
    book_of_work = np.unique(books[order], return_inverse=True)[1]
    return authors, order.argsort()[works], book_of_work, is_copy


def _copies(
    duplicates: list[list[int]], hands: list[tuple[bool, str]]
) -> Iterator[tuple[int, int]]:
    """Each copy's row, after that of the same author's first text with its words."""
    for rows in duplicates:
        firsts: dict[tuple[bool, str], int] = {}
        for row in rows:
            if (first := firsts.setdefault(hands[row], row)) != row:
                yield first, row


def _numbered(keys: list[tuple[bool, str]] | list[tuple[tuple[bool, str], str]]) -> Ints:
    numbers = {key: number for number, key in enumerate(sorted(set(keys)))}
    return np.array([numbers[key] for key in keys], np.int64)


def _runs(stream: Stream, starts: Ints) -> Stream:
    return replace(stream, starts=starts, stops=np.append(starts[1:], len(stream.ids)))


def _holders(outer: Stream, inner: Stream) -> Ints:
    return np.searchsorted(outer.starts, inner.starts, "right") - 1


def _grouped(spans: Stream, owners: Ints, groups: Ints) -> Stream:
    """Each owner's spans, joined into so many runs."""
    counts = np.bincount(owners)
    places = np.arange(len(owners)) - bounds_of(counts)[owners]
    numbers = bounds_of(groups)[owners] + places * groups[owners] // counts[owners]
    return _runs(spans, spans.starts[np.diff(numbers, prepend=-1) != 0])


def _capped(counts: Ints, total: int) -> Ints:
    """The counts under the highest common cap that keeps their sum within the total."""
    rising = np.sort(counts)
    caps = (total - bounds_of(rising)[:-1]) // np.arange(len(counts), 0, -1)
    return np.minimum(counts, int(caps.max(initial=1)))


def require_authors(known: Corpus, at_least: int) -> None:
    entries, authors = known.entries, known.authors
    if unsigned := [entry.name for entry in entries if entry.author is None]:
        raise PocherkError(
            f"These known texts have no author: {listed(unsigned)}. Name the files Author_Title, "
            "put each author's in a folder, or give a table with --metadata."
            + " The known texts come before the questioned ones."
            * (not authors)
        )
    if len(authors) < at_least:
        raise PocherkError(
            f"Attribution needs known texts by at least 2 authors, and all of these are by "
            f"{entries[0].author}. Add texts by others of the same period and genre."
        )
    if len(authors) > MOST_CANDIDATES:
        raise PocherkError(
            f"The known texts have {len(authors):,} authors, and the limit is "
            f"{MOST_CANDIDATES:,}. Narrow the field first with `pocherk delta --nearest`."
        )
