"""From the running text to the units that are counted: words, lemmas, and n-grams."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pocherk.core.arrays import Codes, Flags, Ids, Ints, bounds_of, span_positions, to_codes
from pocherk.core.corpus import Corpus, RecurringLine, RunningText
from pocherk.core.errors import PocherkError, listed
from pocherk.core.memory import Spool, release
from pocherk.core.message import Message, sentences
from pocherk.core.parallel import track
from pocherk.core.settings import Settings
from pocherk.core.stream import Stream, StreamBuilder
from pocherk.core.vocabulary import Interner, Vocabulary
from pocherk.features.counts import totals
from pocherk.reading import morphology
from pocherk.reading.folding import forms_of
from pocherk.reading.recurring import KIND, as_uncut, cut_recurring, is_note_of_cut
from pocherk.reading.scanner import SPACE, classify

JOINER = "_"
_PIECE = 1 << 17

Spans = tuple[Codes, Ints, Ints]

_SAMPLE = 200
_CYRILLIC = re.compile("[\u0400-\u052f]")
_NOT_RUSSIAN_LETTER = re.compile("[ђѓєѕїјљњћќўџґ\u0492-\u052f]|і(?![аеиоуыэюяйѣ])")
# Russian novels quote pages of French, so a third is enough.
_LEAST_CYRILLIC = 1 / 3
_MOST_FOREIGN = 0.04
_LEAST_KNOWN = 0.75
_ENOUGH_TO_JUDGE = 30


def derive_units(running: RunningText, settings: Settings, names: list[str]) -> Stream:
    if settings.chars:
        return character_ngrams(running, settings.chars, always_spaced=bool(settings.like_stylo))
    word_of = _word_of(running, settings)
    words = running.spelled.recode(word_of, running.forms)
    if settings.lemmas:
        words = lemma_stream(words, running, word_of >= 0, settings.fold, names)
    return words if settings.ngrams == 1 else word_ngrams(words, settings.ngrams)


def recounted(corpus: Corpus, wanted: Settings) -> Corpus:
    """The same reading of the texts, in the unit of ``wanted``."""
    unit: dict[str, Any] = {"lemmas": wanted.lemmas, "ngrams": wanted.ngrams, "chars": wanted.chars}
    settings = replace(corpus.settings or wanted, **unit)
    units = derive_units(corpus.running, settings, list(corpus))
    return replace(corpus, settings=settings, units=units)


def without_lines(corpus: Corpus, lines: frozenset[RecurringLine]) -> Corpus:
    """The texts less these recurring lines, and with any others that their loading cut put back.

    Given the known corpus's ``recurring``, each text so comes out the same in any batch.
    """
    running, settings, entries = corpus.running_text, corpus.settings, corpus.entries
    if running is None or settings is None or lines == corpus.recurring:
        return corpus
    notes = [note for note in corpus.notes if not is_note_of_cut(note)]
    if running.uncut:
        running, entries = running.uncut, tuple(map(as_uncut, entries))
    elif corpus.recurring - lines and any(KIND in entry.omitted for entry in entries):
        raise PocherkError(
            "These texts have lost lines that recur among them, so a verdict on one would depend "
            "on the others. Give their files, or load them with keep_recurring=True."
        )
    running, entries, of_lines = cut_recurring(running, entries, lines)
    is_same = running is corpus.running_text
    units = corpus.units if is_same else derive_units(running, settings, list(corpus))
    said = sentences([*notes, *of_lines])
    return replace(
        corpus, entries=entries, units=units, running_text=running, notes=said, recurring=lines
    )


def words_of(corpus: Corpus) -> Stream:
    """Each text's word forms, also where the corpus counts lemmas or n-grams.

    Samples and the user's own lists have only their units.
    """
    running, settings = corpus.running_text, corpus.settings
    if running is None or settings is None or settings.unit == "words":
        return corpus.units
    return running.spelled.recode(_word_of(running, settings), running.forms)


def _word_of(running: RunningText, settings: Settings) -> Ids:
    """To stylo, whatever its tokenizer keeps is a word, a lone hyphen too."""
    return running.form_of if settings.like_stylo else running.word_of


def word_ngrams(words: Stream, n: int) -> Stream:
    """Every run of ``n`` units of a row, joined by ``_``."""
    lengths = np.maximum(words.lengths - n + 1, 0)
    return _interned(_word_spans(words, n), lengths)


def character_ngrams(running: RunningText, n: int, always_spaced: bool) -> Stream:
    """Every ``n`` characters of the folded text, with one space wherever it had any."""
    lengths = np.zeros(len(running.spelled), np.int64)

    def spans() -> Iterator[Spans]:
        for row in range(len(lengths)):
            codes = _spelled_out(running, row, always_spaced)
            lengths[row] = max(len(codes) - n + 1, 0)
            for first in range(0, lengths[row], _PIECE):
                starts = np.arange(first, min(first + _PIECE, lengths[row]))
                yield codes, starts, starts + n

    return _interned(spans(), lengths)


def _word_spans(words: Stream, n: int) -> Iterator[Spans]:
    for _, block in words.blocks():
        ids = block.ids[span_positions(block.starts, block.lengths)]
        firsts = span_positions(bounds_of(block.lengths)[:-1], np.maximum(block.lengths - n + 1, 0))
        for at in range(0, len(firsts), _PIECE):
            piece = firsts[at : at + _PIECE]
            codes = words.vocabulary.spell(ids[piece[0] : piece[-1] + n])
            ends = np.flatnonzero(codes == 0)
            codes[ends] = ord(JOINER)
            yield codes, np.append(0, ends + 1)[piece - piece[0]], ends[piece - piece[0] + n - 1]


def _spelled_out(running: RunningText, row: int, always_spaced: bool) -> Codes:
    spelled, originals = running.spelled, running.originals
    codes = running.forms.spell(running.form_of[spelled.row(row)])[:-1]
    gaps = np.flatnonzero(codes == 0)
    if not always_spaced and originals:
        places = originals.places[spelled.starts[row] : spelled.stops[row]]
        blank = classify(to_codes(originals.text(row)), fold=False) == SPACE
        gaps = gaps[np.logical_or.reduceat(blank, places)[:-1]]
        for array in (originals.places, originals.utf8):
            release(array)
    release(spelled.ids)
    codes[gaps] = ord(" ")
    return codes[codes != 0]


def _interned(spans: Iterable[Spans], lengths: Ints) -> Stream:
    interner, ids = Interner(), Spool(np.int32)
    for piece in spans:
        ids.append(interner.add(*piece))
    return Stream.end_to_end(ids.finish(), lengths, Vocabulary(*interner.packed))


def lemmatize(words: Iterable[str]) -> list[str]:
    """The normal form of each word's first parse."""
    analyzer = morphology.analyzer()
    dictionary, substitutes = analyzer.dictionary, analyzer.char_substitutes
    lemmas = []
    for word in map(str.lower, words):
        # Ranking the parses is the slow part, and matters only if they differ in their lemma.
        found = {
            dictionary.build_normal_form(paradigm, index, form)
            for form, parses in dictionary.words.similar_items(word, substitutes)
            for paradigm, index in parses
        }
        lemmas.append(found.pop() if len(found) == 1 else analyzer.parse(word)[0].normal_form)
    return lemmas


def lemma_stream(
    words: Stream, running: RunningText, is_word: Flags, fold: bool, names: list[str]
) -> Stream:
    """A lemma for each of ``words``. ``is_word`` says which spelled types those are."""
    given = running.lemmas
    plain = np.flatnonzero(given.lengths == 0) if given else np.arange(len(words))
    parsed = _parsed(words.select(plain), fold, [names[row] for row in plain])
    if not given:
        return parsed
    forms, form_of = forms_of(given.vocabulary, fold)
    builder = StreamBuilder()
    builder.append(parsed)
    annotated = np.flatnonzero(given.lengths)
    rows = [form_of[given.row(row)[is_word[running.spelled.row(row)]]] for row in annotated]
    builder.append(Stream.end_to_end(np.concatenate(rows), list(map(len, rows)), forms))
    return builder.finish().select(np.argsort(np.concatenate([plain, annotated])))


def _parsed(words: Stream, fold: bool, names: list[str]) -> Stream:
    if not len(words):
        return replace(words, vocabulary=Vocabulary.of([]))
    if foreign := foreign_rows(words):
        raise PocherkError(
            f"Lemmas are found for Russian only, and these texts are not in it: "
            f"{listed(names[row] for row in foreign)}. Count words instead, or supply the texts "
            "as CoNLL-U files with their lemmas."
        )
    used = np.flatnonzero(totals(words))
    lemmas = lemmatize(track(words.vocabulary.take(used), Message("working.lemmas")))
    vocabulary, ids = forms_of(Vocabulary.of(lemmas), fold)
    lemma_of = np.zeros(len(words.vocabulary), np.int32)
    lemma_of[used] = ids
    return words.recode(lemma_of, vocabulary)


def is_russian(words: Sequence[str]) -> bool:
    """Whether a sample of running words is Russian. One with no letters is not objected to."""
    lettered = [word.lower() for word in words if any(map(str.isalpha, word))]
    cyrillic = list(filter(_CYRILLIC.search, lettered))
    if len(cyrillic) < _LEAST_CYRILLIC * len(lettered):
        return False
    if len(list(filter(_NOT_RUSSIAN_LETTER.search, cyrillic))) > _MOST_FOREIGN * len(cyrillic):
        return False
    if len(cyrillic) < _ENOUGH_TO_JUDGE:
        return True
    is_known = morphology.analyzer().word_is_known
    return bool(np.mean([is_known(word.removesuffix("ъ")) for word in cyrillic]) >= _LEAST_KNOWN)


def foreign_rows(words: Stream) -> list[int]:
    """The rows that are not in Russian, judged by evenly spaced words of each."""
    rows = (words.row(row) for row in range(len(words)))
    samples = (words.vocabulary.take(ids[:: max(len(ids) // _SAMPLE, 1)]) for ids in rows)
    return [row for row, sample in enumerate(samples) if not is_russian(sample)]
