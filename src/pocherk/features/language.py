"""Whether a text is in the language of some others, whichever language that is.

A text is foreign if most of its words are in another script. In the same script it takes two
signs together, since a change of genre can give either: the text lacks the others' commonest
words, and it has short words or letters that they never use, or lacks a letter that they need.
"""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pocherk.core.arrays import Flags, Floats, Ids, Ints, bounds_of, span_positions
from pocherk.core.parallel import parallel_map
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Vocabulary
from pocherk.features.windows import spaced_windows

_STRETCH = 50
# A language in a text's own script is told from about this many words.
_WORDS_TO_TELL_LANGUAGE = 120
_STRETCHES, _STRETCHES_IN_PROFILE = 12, 600
_COMMON_WORDS, _PASSAGES_SEEN = 30, 6000
_TEXTS_AT_ONCE, _LEAST_TO_LEARN_FROM = 2000, 500
_SHORT_WORD = 3
_RAREST_WORD, _RAREST_LETTER, _RAREST_SCRIPT = 1 / 30_000, 1 / 10_000, 0.2
_NEEDED_LETTER, _SURE_TO_OCCUR = 0.05, 8
# Genre can make a common word this many times rarer.
_GENRE_FACTOR = 4
_MOST_MISSING, _MOST_STRANGE, _DOUBT = 0.37, 0.12, 2
# These scripts name the language, and their short or common tokens are not function words.
_ONE_LANGUAGE_SCRIPTS = {"HANGUL", "THAI", "LAO", "KHMER"}


@dataclass(frozen=True, eq=False)
class WordSample:
    """Evenly spaced stretches of every text, so that judging one costs the same at any length:
    each sampled token's id among ``types``, and where each text's tokens start and stop."""

    types: Vocabulary
    ids: Ints
    bounds: Ints

    @classmethod
    def of(cls, words: Stream, stretches: int) -> "WordSample":
        steps = words.lengths[:, None] * np.arange(stretches + 1) // stretches
        lengths = np.minimum(np.diff(steps), _STRETCH)
        starts = words.starts[:, None] + steps[:, :-1]
        tokens = np.concatenate(
            [
                words.ids[span_positions(starts[rows].ravel(), lengths[rows].ravel())]
                for rows, _ in words.blocks()
            ]
        )
        is_used = np.zeros(len(words.vocabulary), bool)
        is_used[tokens] = True
        used = np.flatnonzero(is_used)
        new_id = np.empty(len(is_used), np.int64)
        new_id[used] = np.arange(len(used))
        return cls(
            Vocabulary(words.vocabulary.spell(used)), new_id[tokens], bounds_of(lengths.sum(1))
        )

    @cached_property
    def scripts(self) -> tuple[NDArray[np.str_], Ints]:
        """The names of the scripts ('LATIN', 'CJK'; '' for no letter), and each type's."""
        initials, initial_of = np.unique(self.types.codes[self.types.bounds[:-1]], False, True)
        names = [
            unicodedata.name(initial, "").partition(" ")[0] if initial.isalpha() else ""
            for initial in map(chr, initials.tolist())
        ]
        scripts, script_of = np.unique(np.array(names, str), return_inverse=True)
        return scripts, script_of[initial_of]

    def in_scripts(self, names: list[str]) -> Flags:
        scripts, script_of = self.scripts
        return np.isin(scripts, names)[script_of]

    def spelled_with(self, letters: str) -> Flags:
        is_other = ~np.isin(self.types.codes, [0, *map(ord, letters)])
        return ~np.logical_or.reduceat(is_other, self.types.bounds[:-1])

    def has_letters(self, letters: Sequence[str]) -> Flags:
        """Shape (texts, letters), for at most 63 letters: whether the text has each."""
        bits = 1 << np.arange(len(letters))
        codes = [*map(ord, letters)]
        bit_of = np.zeros(max([*codes, self.types.codes.max(initial=0)]) + 1, np.int64)
        bit_of[codes] = bits
        in_types = np.bitwise_or.reduceat(bit_of[self.types.codes], self.types.bounds[:-1])
        return self._by_text(np.bitwise_or, in_types)[:, None] & bits > 0

    def positions_in(self, words: Collection[str]) -> Ids:
        """Where each type is among these words, or -1."""
        ids = self.types.ids_of(words)
        positions = np.full(len(self.types), -1, np.int32)
        positions[ids[ids >= 0]] = np.flatnonzero(ids >= 0)
        return positions

    def count(self, flagged: Flags) -> Ints:
        """How many tokens of the flagged types each text has."""
        return self._by_text(np.add, flagged)

    def table(self, words: Collection[str]) -> Ints:
        """Shape (texts, words): the counts."""
        texts, width = len(self.bounds) - 1, len(words) + 1
        cells = np.repeat(np.arange(texts) * width + 1, np.diff(self.bounds))
        cells += self.positions_in(words)[self.ids]
        return np.bincount(cells, minlength=texts * width).reshape(texts, width)[:, 1:]

    def _by_text(self, join: np.ufunc, of_types: Ints | Flags) -> Ints:
        """The values of each text's tokens, joined; 0 if it has none."""
        joined, filled = np.zeros(len(self.bounds) - 1, np.int64), np.diff(self.bounds) > 0
        joined[filled] = join.reduceat(of_types[self.ids], self.bounds[:-1][filled])
        return joined


@dataclass(frozen=True)
class LanguageProfile:
    """What the texts of one language have in common, as a few kilobytes of strings."""

    scripts: list[str]
    letters: dict[str, float]
    """With how often each occurs in a word, the commonest first."""
    short_words: list[str]
    common_words: dict[str, float]
    """With their relative frequencies."""
    novelty: float
    """The share of a new text's short words that the profile can be expected to lack."""

    @classmethod
    def of(cls, words: Stream) -> "LanguageProfile":
        """Learn the language of most of the rows. Numbers and punctuation are passed over."""
        return cls._of_all(words.select(np.flatnonzero(~stray_texts(words))))

    @classmethod
    def _of_all(cls, words: Stream) -> "LanguageProfile":
        words = _some(words)
        stretches = max(_STRETCHES, _STRETCHES_IN_PROFILE // max(len(words), 1))
        sample = WordSample.of(words, stretches)
        types, counts = sample.types, np.bincount(sample.ids) * ~sample.in_scripts([""])
        names, script_of = sample.scripts
        scripts = names[np.bincount(script_of, counts) > _RAREST_SCRIPT * counts.sum()].tolist()
        counts *= sample.in_scripts(scripts)
        total = max(counts.sum(), 1)
        letters = np.bincount(types.codes, np.repeat(counts, types.lengths + 1)) / total
        usual = _commonest(letters * (letters >= _RAREST_LETTER), len(letters))
        short = counts * (types.lengths <= _SHORT_WORD)
        kept = short >= _RAREST_WORD * total
        # Good-Turing: new words are as frequent as those seen once.
        unseen = short[~kept | (short == 1)].sum()
        common = _commonest(counts, _COMMON_WORDS)
        return cls(
            scripts,
            {chr(code): float(letters[code]) for code in usual.tolist() if code},
            sorted(types.take(np.flatnonzero(kept))),
            dict(zip(types.take(common), (counts[common] / total).tolist(), strict=True)),
            float(unseen / max(short.sum(), 1)),
        )

    def foreign(self, words: Stream) -> Flags:
        """Whether each row is in another language. Quotations in one do not make it so."""
        groups = [slice(at, at + _TEXTS_AT_ONCE) for at in range(0, len(words), _TEXTS_AT_ONCE)]
        found = parallel_map(self._foreign, list(map(words.select, groups)))
        return np.concatenate([np.zeros(0, bool), *found])

    def _foreign(self, words: Stream) -> Flags:
        sample = WordSample.of(words, _STRETCHES)
        is_own = sample.in_scripts(self.scripts)
        own = sample.count(is_own)
        foreign: Flags = 2 * own < sample.count(~sample.in_scripts([""]))
        if not _ONE_LANGUAGE_SCRIPTS.issuperset(self.scripts):
            is_short = sample.types.lengths <= _SHORT_WORD
            is_unlisted = sample.positions_in(self.short_words) < 0
            strange = self._too_many(is_unlisted, is_own & is_short, sample)
            is_unspellable = ~sample.spelled_with("".join(self.letters) + "-'")
            strange |= self._too_many(is_unspellable, is_own & ~is_short, sample)
            strange |= self._lacks_a_letter(sample, own)
            foreign |= strange & (self._missing_share(sample, own) > _MOST_MISSING)
        return foreign

    def _too_many(self, strange: Flags, among: Flags, sample: WordSample) -> Flags:
        """Whether the strange types are more of the tokens than chance and genre allow."""
        allowed = min(_MOST_STRANGE + self.novelty, 1)
        expected = allowed * sample.count(among)
        most: Floats = expected + 2 * np.sqrt(expected * (1 - allowed))
        return sample.count(among & strange) > most

    def _lacks_a_letter(self, sample: WordSample, lengths: Ints) -> Flags:
        """As Bulgarian lacks the Russian ы."""
        needed = [letter for letter, rate in self.letters.items() if rate >= _NEEDED_LETTER][:63]
        expected = np.outer(lengths, [self.letters[letter] for letter in needed])
        return np.any((expected > _SURE_TO_OCCUR) & ~sample.has_letters(needed), axis=1)

    def _missing_share(self, sample: WordSample, lengths: Ints) -> Floats:
        rates = np.array(list(self.common_words.values()))
        least = np.outer(np.maximum(lengths, 1), rates) / _GENRE_FACTOR
        missing = np.maximum(1 - sample.table(self.common_words) / least, 0)
        # A word's absence tells more, the surer it was to occur.
        weights = np.sqrt(rates) * -np.expm1(-least)
        share: Floats = (missing * weights).sum(1) / np.maximum(weights.sum(1), 1e-12)
        return share


def native_sentences(words: Stream, texts: Ints, language: LanguageProfile | None = None) -> Flags:
    """Whether each sentence is in this language, or in that of most of them.

    The rows of ``words`` are sentences that lie end to end, and ``texts`` numbers their texts.
    """
    bounds, firsts = bounds_of(words.lengths), np.searchsorted(texts, texts)
    places = (bounds[:-1] - bounds[firsts]) // _WORDS_TO_TELL_LANGUAGE
    opens = (np.diff(places, prepend=-1) != 0) | (firsts == np.arange(len(texts)))
    runs = Stream.end_to_end(
        words.ids, np.diff(bounds[:-1][opens], append=bounds[-1]), words.vocabulary
    )
    language = language or LanguageProfile.of(runs)
    sample = WordSample.of(words, 1)
    own = sample.count(sample.in_scripts(language.scripts))
    is_in_script = 2 * own >= sample.count(~sample.in_scripts([""]))
    return is_in_script & ~language.foreign(runs)[np.cumsum(opens) - 1]


def foreign_shares(words: Stream) -> Floats:
    """The share of each row's passages that are in another language than the rows mostly are.

    It is 0 for a single such passage, which may be chance, and for a wholly foreign row.
    """
    rows = np.flatnonzero((words.lengths >= 3 * _WORDS_TO_TELL_LANGUAGE) & ~stray_texts(words))
    if not len(rows):
        return np.zeros(len(words))
    texts, most = words.select(rows), max(_PASSAGES_SEEN // len(rows), _STRETCHES)
    counts = np.minimum(texts.lengths // _WORDS_TO_TELL_LANGUAGE, most)
    passages, owners = spaced_windows(texts, counts, _WORDS_TO_TELL_LANGUAGE)
    found = np.bincount(owners, LanguageProfile._of_all(texts).foreign(passages))
    return np.bincount(rows, found * (found > 1) / counts, len(words)).astype(float)


def stray_texts(words: Stream) -> Flags:
    """Whether each row is in another language than the most typical half of the rows."""
    if len(words) < 2:
        return np.zeros(len(words), bool)
    some = _some(words)
    sample = WordSample.of(some, _STRETCHES)
    common = _commonest(np.bincount(sample.ids) * ~sample.in_scripts([""]), 3 * _COMMON_WORDS)
    profiles = np.sqrt(sample.table(sample.types.take(common)))
    profiles /= np.maximum(np.linalg.norm(profiles, axis=1, keepdims=True), 1)
    most_typical = profiles[np.argmax(profiles @ profiles.sum(0))]
    order = np.argsort(-(profiles @ most_typical), kind="stable")
    # A few scraps, however alike, cannot say what language the books beside them are in.
    enough = min(_LEAST_TO_LEARN_FROM, some.lengths.sum() / 2)
    size = max((len(some) + 1) // 2, np.searchsorted(np.cumsum(some.lengths[order]), enough) + 1)
    typical = some.select(order[:size])
    profile = LanguageProfile._of_all(typical)
    # From a few hundred words, the rate of new words is itself a rough guess.
    doubt = _DOUBT / np.sqrt(max(typical.lengths.sum(), 1))
    return replace(profile, novelty=profile.novelty + float(doubt)).foreign(words)


def _some(words: Stream) -> Stream:
    return words.select(slice(None, None, len(words) // _TEXTS_AT_ONCE + 1))


def _commonest(counts: Ints | Floats, most: int) -> Ints:
    return np.argsort(-counts, kind="stable")[: min(most, np.count_nonzero(counts))]
