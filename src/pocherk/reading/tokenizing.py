"""From documents to token ids: by the scanner, the user's own tokenizer, or stylo's rules."""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise

import numpy as np

from pocherk.core.arrays import Codes, Flags, Ids, Ints, bounds_of, to_codes
from pocherk.core.errors import WrongTypeError
from pocherk.core.kernel import Kernel
from pocherk.core.settings import Settings
from pocherk.core.vocabulary import END, Interner, Vocabulary
from pocherk.reading.document import Annotation
from pocherk.reading.folding import fold_all, mend
from pocherk.reading.old_spelling import modernise
from pocherk.reading.orthography import Orthography, orthographies_of
from pocherk.reading.scanner import Cutting, scan

Encoded = tuple[Ids, Ints | Codes]

_PIECE = 1 << 17
_STEPS_TO_A_CHARACTER = 6
_BETWEEN_TEXTS = "\n\n\n"  # No token runs over two blank lines.
_SAFE_CUT = re.compile(r"[^\W_][.,]?\s|。(?=\w)")

Tokenizer = Callable[[str], Iterable[str]] | re.Pattern[str]

_LOOK_AHEAD = 200

_LETTER = r"[^\W\d_]"
_CONTRACTION = re.compile(rf"'(?<={_LETTER}')(?=(?i:[tsdm]|ll|ve|em|im|re)\b)")
_JOINERS = {"Other": "", "Latin.corr": "", "English.all": "-^"}
_FIRST_PLANE = 0x10000


class Encoder:
    """Numbers the tokens of any number of texts in one growing vocabulary."""

    def __init__(self, settings: Settings, tokenizer: Tokenizer | None, characters: int) -> None:
        Kernel.expect(_STEPS_TO_A_CHARACTER * characters)
        self._settings = settings
        self._tokenizer = tokenizer
        self._interner = Interner(min(characters // 24, 1 << 17))

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(*self._interner.packed)

    def encode(self, texts: Sequence[str], given: Sequence[Annotation | None]) -> list[Encoded]:
        """The id of each token of each text, and the character at which it starts.

        ``given`` has the tokens of each text whose file supplies them.
        """
        cutting = Cutting(self._settings.fold, self._settings.folds_every_language)
        cut = self._cut([text for text, own in zip(texts, given, strict=True) if not own], cutting)
        encoded = [self._as_given(own) if own else next(cut) for own in given]
        if self._settings.folds_every_language and texts:
            for (languages, divided), rows in self._by_orthography(texts, encoded).items():
                # Only their tokens tell these texts, so they are cut a second time.
                classes = [rule for it in languages for rule in it.classes]
                if (classes or divided) and not self._tokenizer:
                    plain = [row for row in rows if not given[row]]
                    finer = cutting._replace(divided=divided, classes=classes)
                    again = self._cut([texts[row] for row in plain], finer)
                    for row, tokens in zip(plain, again, strict=True):
                        encoded[row] = tokens
                for language in (it for it in languages if it.respell):
                    ids = [encoded[row][0] for row in rows]
                    self._respell(ids, partial(map, language.respelled))
        return encoded

    def modernise(self, texts: Sequence[Ids]) -> None:
        """Respell these pre-1918 texts in place."""
        self._respell(texts, modernise)

    def _cut(self, texts: Sequence[str], cutting: Cutting) -> Iterator[Encoded]:
        if self._tokenizer:
            return map(partial(self._by_tokenizer, self._tokenizer), texts)
        if self._settings.like_stylo:
            return map(partial(self._like_stylo, self._settings.like_stylo), texts)
        return self._scan_together(texts, cutting)

    def _by_orthography(
        self, texts: Sequence[str], encoded: Sequence[Encoded]
    ) -> dict[tuple[tuple[Orthography, ...], bool], list[int]]:
        """The rows that have rules of their own, by those and by whether they are divided."""
        groups = defaultdict(list)
        found = orthographies_of([ids for ids, _ in encoded], self.vocabulary)
        for row, languages in enumerate(found):
            if languages:
                divided = any(it.is_divided(texts[row]) for it in languages)
                groups[languages, divided].append(row)
        return groups

    def _respell(self, texts: Sequence[Ids], change: Callable[[list[str]], Iterable[str]]) -> None:
        """In place, so that the other texts keep their spelling of the same words."""
        used = np.flatnonzero(np.bincount(np.concatenate(texts)))
        old = fold_all(Vocabulary(self.vocabulary.spell(used)), self._settings).split(END)[:-1]
        new_id = np.zeros(self._interner.size, np.int32)
        new_id[used] = self._ids_of(list(change(old)))
        for ids in texts:
            ids[:] = new_id[ids]

    def _scan_together(self, texts: Sequence[str], cutting: Cutting) -> Iterator[Encoded]:
        """As one text, so that thousands of tiny ones cost no more than their words."""
        pieces = self._scanned(_BETWEEN_TEXTS.join(texts), cutting)
        ids, places, is_broken = map(np.concatenate, zip(*pieces, strict=True))
        firsts = bounds_of([len(text) + len(_BETWEEN_TEXTS) for text in texts]).astype(np.uint32)
        bounds = np.searchsorted(places, firsts)
        places -= np.repeat(firsts[:-1], np.diff(bounds))
        to_mend = set((np.searchsorted(bounds, np.flatnonzero(is_broken), "right") - 1).tolist())
        for row, (start, stop) in enumerate(pairwise(bounds.tolist())):
            if row in to_mend:
                self._mend(ids[start:stop], is_broken[start:stop])
            yield ids[start:stop], places[start:stop]

    def _scanned(self, text: str, cutting: Cutting) -> Iterator[tuple[Ids, Codes, Flags]]:
        for start, piece in _pieces(text):
            codes = to_codes(piece)
            starts, stops, is_broken = scan(codes, cutting)
            places = (starts + start).astype(np.uint32)
            yield self._interner.add(codes, starts, stops), places, is_broken

    def _mend(self, ids: Ids, is_broken: Flags) -> None:
        words = self.vocabulary.take(ids[is_broken])
        ids[is_broken] = self._ids_of(mend(words, lambda sought: self._count(sought, ids)))

    def _as_given(self, annotation: Annotation) -> Encoded:
        forms = annotation.forms
        return self._interner.add(*forms.vocabulary.spans)[forms.ids], annotation.places

    def _by_tokenizer(self, tokenizer: Tokenizer, text: str) -> Encoded:
        tokens = run_tokenizer(tokenizer, text)
        return self._ids_of(tokens), _locate(tokens, text)

    def _like_stylo(self, language: str, text: str) -> Encoded:
        ids, places = [], []
        for start, piece in _pieces(text):
            codes, starts, stops = _stylo_spans(piece, language)
            ids.append(self._interner.add(codes, starts, stops))
            places.append(starts + start)
        return np.concatenate(ids), np.concatenate(places)

    def _ids_of(self, tokens: Sequence[str], insert: bool = True) -> Ids:
        return self._interner.add(*Vocabulary.of(tokens).spans, insert=insert)

    def _count(self, words: Sequence[str], text: Ids) -> list[int]:
        # An unseen word's id, -1, picks the spare zero at the end.
        counts = np.bincount(text, minlength=self._interner.size + 1)
        found: list[int] = counts[self._ids_of(words, insert=False)].tolist()
        return found


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Parts and their starts, so that the work stays in the cache and a huge text in memory."""
    start = 0
    while start == 0 or start < len(text):
        gap = _SAFE_CUT.search(text, start + _PIECE)
        piece = text[start : gap.end() if gap else None]
        yield start, piece
        start += len(piece) or 1


def run_tokenizer(tokenizer: Tokenizer, text: str) -> list[str]:
    """A function gives the tokens; a compiled pattern matches what lies between them."""
    split = tokenizer.split if isinstance(tokenizer, re.Pattern) else tokenizer
    tokens = split(text)
    if not isinstance(tokens, str) and isinstance(tokens, Iterable):
        tokens = [token for token in tokens if token is not None]
        if all(isinstance(token, str) for token in tokens):
            return [token for token in tokens if token.strip()]
    raise WrongTypeError("tokenizer must return the text's tokens as a list of strings.")


def require_tokenizer(tokenizer: object) -> None:
    if not (tokenizer is None or callable(tokenizer) or isinstance(tokenizer, re.Pattern)):
        raise WrongTypeError(
            "tokenizer must be a function from a text to its tokens, or a compiled pattern that "
            f"matches separators; not {tokenizer!r}."
        )


def tokenizer_name(tokenizer: Tokenizer) -> str:
    if isinstance(tokenizer, re.Pattern):
        return f"split at {tokenizer.pattern}"
    return getattr(tokenizer, "__qualname__", type(tokenizer).__qualname__)


def _locate(tokens: Sequence[str], text: str) -> Ints:
    """Where each token starts. One that its tokenizer rewrote is put where the last one ended."""
    places, at = [], 0
    for token in tokens:
        found = text.find(token, at, at + len(token) + _LOOK_AHEAD)
        places.append(at if found < 0 else found)
        at = min(places[-1] + len(token), len(text))
    return np.array(places, np.int64)


def _stylo_spans(text: str, language: str) -> tuple[Codes, Ints, Ints]:
    """The words as stylo 0.7.7 cuts them: code points, and where each word starts and stops."""
    if language == "English.all":
        text = re.sub("---{0,3}", lambda run: " " * len(run[0]), _CONTRACTION.sub("^", text))
    codes = to_codes(text)
    size = _FIRST_PLANE if codes.max(initial=0) < _FIRST_PLANE else sys.maxunicode + 1
    is_in_word = _word_characters(language, size).take(codes)
    edges = np.flatnonzero(np.diff(is_in_word, prepend=False, append=False))
    return codes, edges[::2], edges[1::2]


@cache
def _word_characters(language: str, size: int) -> Flags:
    """Which of the first ``size`` code points may stand in a word."""
    characters = np.arange(size, dtype=np.uint32).view("U1")
    is_in_word = np.strings.isalnum(characters) & ~np.strings.isdecimal(characters)
    is_in_word[to_codes(_JOINERS[language])] = True
    return is_in_word
