"""Cutting one string into words or character n-grams, as spelled."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from pocherk.core.arrays import to_codes
from pocherk.core.errors import ParameterError, PocherkError, WrongTypeError, require_count
from pocherk.core.stream import Stream
from pocherk.core.vocabulary import Interner, Kind, Vocabulary
from pocherk.features.selection import Selection
from pocherk.features.units import JOINER, foreign_rows, lemmatize
from pocherk.reading.folding import strip_marks
from pocherk.reading.scanner import Cutting, scan
from pocherk.reading.tokenizing import Tokenizer, require_tokenizer, run_tokenizer


@dataclass
class _Extractor:
    _last: tuple[str, ...] = field(default=(), init=False, repr=False, compare=False)

    def get_most_common(self, n: int = 10) -> list[tuple[str, int]]:
        """The most frequent units of the text last extracted, with their counts."""
        require_count("n", n)
        return Counter(self._last).most_common(n)


@dataclass
class WordsExtractor(_Extractor):
    """Words as spelled, less stress marks and soft hyphens.

    ``tokenizer`` is a function from a text to its tokens, or a compiled pattern that matches
    separators. ``use_lexemes`` gives Russian lemmas. Stop words match in any letter case. A
    ``min_len`` or ``max_len`` of 0 is no limit. N-grams are joined by ``_``, shorter ones first.

    >>> WordsExtractor(lowercase=True).extract("Кто-то ушёл, don't ask.")
    ('кто-то', 'ушёл', "don't", 'ask')
    """

    tokenizer: Tokenizer | None = None
    filter_punct: bool = True
    filter_nums: bool = False
    use_lexemes: bool = False
    stopwords: Iterable[str] | None = None
    lowercase: bool = False
    ngram_range: tuple[int, int] = (1, 1)
    min_len: int = 0
    max_len: int = 0

    def __post_init__(self) -> None:
        require_tokenizer(self.tokenizer)
        self.stopwords = Selection(stopwords=self.stopwords).stopwords
        if not isinstance(self.ngram_range, tuple | list) or len(self.ngram_range) != 2:
            raise ParameterError(
                f"ngram_range must be a pair like (1, 2), not {self.ngram_range!r}."
            )
        require_count("ngram_range[0]", self.ngram_range[0])
        require_count("ngram_range[1]", self.ngram_range[1], least=self.ngram_range[0])
        require_count("min_len", self.min_len, least=0)
        require_count("max_len", self.max_len, least=self.min_len if self.max_len else 0)

    @property
    def words(self) -> tuple[str, ...]:
        """Those of the text last extracted."""
        return self._last

    def extract(self, text: str) -> tuple[str, ...]:
        tokens = _tokens(text, self.tokenizer)
        types = np.array(self._written(tokens), object)
        words = tuple(types[tokens.ids[types.astype(bool)[tokens.ids]]].tolist())
        shortest, longest = self.ngram_range
        self._last = ()
        for n in range(shortest, min(longest, len(words)) + 1):
            runs = zip(*(words[shift:] for shift in range(n)), strict=False)
            self._last += words if n == 1 else tuple(map(JOINER.join, runs))
        return self._last

    def _written(self, tokens: Stream) -> list[str]:
        """What to give for each type: an empty string if it is filtered out."""
        words = _without_marks(tokens.vocabulary)
        if self.use_lexemes:
            if foreign_rows(tokens):
                raise PocherkError(
                    "use_lexemes finds Russian lemmas only, and this text is not in Russian. Pass "
                    "a tokenizer that gives its lemmas."
                )
            words = lemmatize(words)
        elif self.lowercase:
            words = list(map(str.lower, words))
        dropped = [Kind.PUNCTUATION] * self.filter_punct + [Kind.NUMBER] * self.filter_nums
        stops = {word.lower() for word in self.stopwords or ()}
        shortest, longest = self.min_len, self.max_len or float("inf")
        return [
            ""
            if kind in dropped or not shortest <= len(word) <= longest or word.lower() in stops
            else word
            for word, kind in zip(words, tokens.vocabulary.kinds.tolist(), strict=True)
        ]


@dataclass
class CharNgramsExtractor(_Extractor):
    """Runs of ``n`` characters. White space collapses to one space, and punctuation stays.

    ``within_words`` takes them from each word apart, as ``tokenizer`` cuts the words.

    >>> CharNgramsExtractor(3, lowercase=True).extract("Да,\\n он")
    ('да,', 'а, ', ', о', ' он')
    """

    n: int = 2
    lowercase: bool = False
    within_words: bool = False
    tokenizer: Tokenizer | None = None

    def __post_init__(self) -> None:
        require_count("n", self.n)
        require_tokenizer(self.tokenizer)

    @property
    def ngrams(self) -> tuple[str, ...]:
        """Those of the text last extracted."""
        return self._last

    def extract(self, text: str) -> tuple[str, ...]:
        if self.within_words:
            words = WordsExtractor(self.tokenizer, lowercase=self.lowercase).extract(text)
            joined = "\n".join(words)
        else:
            joined = " ".join(strip_marks(_checked(text).replace("\0", " ")).split())
            joined = joined.lower() if self.lowercase else joined
        codes = to_codes(joined)
        breaks = np.append(0, np.cumsum(codes == ord("\n")))
        starts = np.flatnonzero(breaks[self.n :] == breaks[: -self.n])
        interner = Interner()
        ids = interner.add(codes, starts, starts + self.n)
        self._last = tuple(Vocabulary(*interner.packed).take(ids))
        return self._last


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise WrongTypeError(f"text must be one string, not {type(text).__name__}.")
    return text


def _tokens(text: str, tokenizer: Tokenizer | None) -> Stream:
    if tokenizer is not None:
        return Stream.of([run_tokenizer(tokenizer, _checked(text))])
    codes = to_codes(_checked(text))
    starts, stops, _ = scan(codes, Cutting())
    interner = Interner(min(len(starts) // 3, 1 << 17))
    ids = interner.add(codes, starts, stops)
    return Stream.end_to_end(ids, [len(ids)], Vocabulary(*interner.packed))


def _without_marks(types: Vocabulary) -> list[str]:
    return [word if word.isalpha() else strip_marks(word) for word in types.strings]
