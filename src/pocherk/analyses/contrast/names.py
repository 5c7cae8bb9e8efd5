"""Likely proper names: words that have a capital where no sentence starts."""

from typing import NamedTuple

import numpy as np

from pocherk.core.arrays import Flags, Ids, Ints
from pocherk.core.corpus import Corpus, RunningText
from pocherk.core.kernel import Kernel
from pocherk.core.stream import Stream
from pocherk.features.units import words_of

_MOSTLY = 2 / 3
# A play's speakers start every line they are in, and are never written small.
_NEVER_SMALL = 20
# More capitals than this share of the words inside sentences: German, or a text set in capitals.
_CAPITALS_SAY_LITTLE, _ENOUGH_TO_JUDGE = 0.18, 100
_ENGLISH_I = ("i", "i'm", "i'll", "i've", "i'd")


class Names(NamedTuple):
    capitalised: Flags
    """For each unit of the vocabulary."""
    is_telling: bool = True
    """False where common nouns have capitals too."""

    def likely(self, from_one_work: Flags) -> Flags:
        return self.capitalised if self.is_telling else self.capitalised & from_one_work


class NameFinder:
    """Holds what depends on the vocabulary alone, for any selection of one corpus's texts."""

    def __init__(self, corpus: Corpus) -> None:
        self._running = None if corpus.settings and corpus.settings.chars else corpus.running_text
        if running := self._running:
            spelled, forms = running.spelled.vocabulary, running.forms
            self._is_word = running.is_word
            initials = spelled.codes[spelled.bounds[:-1]]
            self._is_capital = np.strings.istitle(initials.view("U1"))
            self._continues = self._is_word | (initials == ord(","))
            self._pronouns = forms.ids_of(_ENGLISH_I)

    def find(self, texts: Corpus) -> Names:
        if self._running is None or texts.settings is None:
            return Names(np.zeros(len(texts.units.vocabulary), bool))
        forms = self._among_forms(texts.running)
        if texts.units.vocabulary is texts.running.forms:
            return forms
        units = _holding(texts.units, words_of(texts), forms.capitalised, texts.settings.ngrams)
        return Names(units, forms.is_telling)

    def _among_forms(self, running: RunningText) -> Names:
        spelled = running.spelled
        counts = np.zeros((len(spelled.vocabulary), 2), np.int32)
        _count_by_place(
            *(spelled.ids, spelled.starts, spelled.stops, self._continues.view(np.uint8)),
            counts=counts,
            steps=int(spelled.lengths.sum()),
        )
        used = np.flatnonzero((counts[:, 0] | counts[:, 1]).astype(bool) & self._is_word)
        forms, form = np.unique(running.form_of[used], return_inverse=True)
        inside, anywhere, capital = counts[used, 1], counts[used].sum(1), self._is_capital[used]
        every, big, within, big_within = (
            np.bincount(form, it) for it in (anywhere, anywhere * capital, inside, inside * capital)
        )
        named = np.zeros(len(running.forms), bool)
        named[forms] = (big_within >= np.maximum(_MOSTLY * within, 1)) | (
            (big == every) & (every >= _NEVER_SMALL)
        )
        named[self._pronouns[self._pronouns >= 0]] = False
        most = _CAPITALS_SAY_LITTLE * max(within.sum(), _ENOUGH_TO_JUDGE)
        return Names(named, bool(big_within.sum() <= most))


def _holding(units: Stream, words: Stream, is_name: Flags, span: int) -> Flags:
    """The lemmas or n-grams that mostly stand for a name. Unit ``i`` starts at word ``i``."""
    votes = np.zeros(len(units.vocabulary), np.int64)
    for row in range(len(units)):
        covered = np.convolve(is_name[words.row(row)], np.ones(span, bool), "valid")
        np.add.at(votes, units.row(row), np.where(covered, 1, -1))
    return votes > 0


@Kernel
def _count_by_place(ids: Ids, starts: Ints, stops: Ints, continues: Ids, counts: Ids) -> None:
    for row in range(len(starts)):
        inside = 0
        for at in range(starts[row], stops[row]):
            counts[ids[at], inside] += 1
            inside = continues[ids[at]]
