"""From the running text to the units that are counted: words, lemmas, tags, and n-grams."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, compress, filterfalse

import numpy as np

from pocherk.core.arrays import Codes, Flags, Ids, Ints, bounds_of, span_positions, to_codes
from pocherk.core.corpus import Corpus, RecurringLine, RunningText
from pocherk.core.errors import PocherkError, listed
from pocherk.core.memory import Spool, release
from pocherk.core.message import Message, sentences
from pocherk.core.parallel import track
from pocherk.core.settings import Settings
from pocherk.core.stream import Stream, StreamBuilder
from pocherk.core.vocabulary import Interner, Kind, Vocabulary
from pocherk.features.counts import totals
from pocherk.features.windows import numbered_parts
from pocherk.reading import morphology
from pocherk.reading.folding import forms_of, strip_marks
from pocherk.reading.leftovers import find_leftovers
from pocherk.reading.parts_of_speech import UNKNOWN, tag_of
from pocherk.reading.recurring import as_uncut, cut_recurring, find_in_joined, is_note_of_cut
from pocherk.reading.scanner import SPACE, classify
from pocherk.reading.workers import can_start_processes, process_map

JOINER = "_"
_PIECE = 1 << 17
WORTH_PROCESSES, _FORMS_AT_ONCE = 100_000, 5000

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
        words = lemma_stream(words, running, word_of >= 0, settings, names)
    elif settings.tags:
        words = _tags(running, word_of >= 0, names)
    return words if settings.ngrams == 1 else word_ngrams(words, settings.ngrams)


def recounted(corpus: Corpus, wanted: Settings) -> Corpus:
    """The same reading of the texts, in the unit of ``wanted``."""
    settings = (corpus.settings or wanted).in_unit_of(wanted)
    units = derive_units(corpus.running, settings, list(corpus))
    return replace(corpus, settings=settings, units=units)


def without_lines(corpus: Corpus, lines: frozenset[RecurringLine]) -> Corpus:
    """The texts less these recurring lines, and with any others that their loading cut put back.

    Given the known corpus's ``recurring``, each text so comes out the same in any batch. One that
    was joined from many also loses what recurs among those.
    """
    settings = corpus.settings
    if corpus.running_text is None or settings is None or settings.like_stylo:
        return corpus
    running, entries = corpus.running_text, corpus.entries
    if uncut := running.uncut:
        marked = running.originals  # Its parts may have been found since the cut.
        originals = marked and uncut.originals and replace(marked, places=uncut.originals.places)
        running, entries = replace(uncut, originals=originals), tuple(map(as_uncut, entries))
    own = find_in_joined(running, entries)
    running, entries, of_lines = cut_recurring(running, entries, lines, own)
    if running is corpus.running_text:
        return replace(corpus, recurring=lines)
    units = derive_units(running, settings, list(corpus))
    notes = sentences([*filterfalse(is_note_of_cut, corpus.notes), *of_lines])
    return replace(
        corpus, entries=entries, units=units, running_text=running, notes=notes, recurring=lines
    )


def words_of(corpus: Corpus) -> Stream:
    """Each text's word forms, also where the corpus counts lemmas, tags or n-grams.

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
        blank = _blanks(originals.text(row), places)
        gaps = gaps[np.logical_or.reduceat(blank, places)[:-1]]
        for array in (originals.places, originals.utf8):
            release(array)
    release(spelled.ids)
    codes[gaps] = ord(" ")
    return codes[codes != 0]


def _blanks(text: str, places: Codes) -> Flags:
    """Which characters read as white space: those of <br> do, and none of <a href=x>."""
    blank = classify(to_codes(text), fold=False) == SPACE
    for span in find_leftovers(text):
        first, last = places.searchsorted(np.array([span.start, span.stop], places.dtype))
        if first == last:  # It gave no token.
            blank[span.start : span.stop] = not span.label.strip()
    return blank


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


def _lemmas_of(forms: list[str]) -> list[str]:
    """pymorphy3 holds the interpreter's lock, so a large vocabulary is shared among processes."""
    batches = [forms[at : at + _FORMS_AT_ONCE] for at in range(0, len(forms), _FORMS_AT_ONCE)]
    is_large = len(forms) >= WORTH_PROCESSES and can_start_processes()
    spread = partial(process_map, name_of=lambda it: f"the word {it[0]!r}") if is_large else map
    found = track(spread(lemmatize, batches), Message("working.lemmas"), len(batches))
    return list(chain.from_iterable(found))


def lemma_stream(
    words: Stream, running: RunningText, is_word: Flags, settings: Settings, names: list[str]
) -> Stream:
    """A lemma for each of ``words``. ``is_word`` says which spelled types those are."""
    given = running.lemmas
    is_given = given.lengths > 0 if given else np.zeros(len(words), bool)
    plain = words.select(np.flatnonzero(~is_given))
    _require_russian(plain, list(compress(names, ~is_given)), "lemmas")
    used = np.flatnonzero(totals(plain))
    forms = words.vocabulary.take(used)
    vocabulary, ids = forms_of(Vocabulary.of(_lemmas_of(forms)), settings)
    lemma_of = np.zeros(len(words.vocabulary), np.int32)
    lemma_of[used] = ids
    found = plain.recode(lemma_of, vocabulary)
    if given:
        folded, form_of = forms_of(given.vocabulary, settings)
        return _with_given(found, given.recode(form_of, folded), is_given, running, is_word)
    return found


def token_tags(running: RunningText, names: list[str]) -> Stream:
    """The Universal Dependencies tag of each token of ``running.spelled``, punctuation included.

    A text that came with tags keeps them. Any other must be Russian, and is tagged by the
    dictionary; ``names`` are for the error that says which are not.
    """
    return _tags(running, np.ones(len(running.form_of), bool), names)


def _tags(running: RunningText, is_wanted: Flags, names: list[str]) -> Stream:
    """The tags of the tokens of the wanted spelled types."""
    given, is_given = running.tags, has_own_tags(running)
    plain = running.spelled.select(np.flatnonzero(~is_given))
    words = plain.recode(running.word_of, running.forms)
    _require_russian(words, list(compress(names, ~is_given)), "tags")
    used = np.flatnonzero(totals(words))
    tag_of_form = np.where(running.forms.kinds == Kind.NUMBER, "NUM", "PUNCT").astype(object)
    forms = track(running.forms.take(used), Message("working.tags"))
    tag_of_form[used] = [tag_of(strip_marks(form)) for form in forms]
    tags = tag_of_form[running.form_of]
    # Out of context, the dictionary takes вера and роман for names.
    types = plain.vocabulary
    is_capital = np.strings.isupper(types.codes[types.bounds[:-1]].view("U1"))
    tags[(tags == "PROPN") & ~is_capital] = "NOUN"
    vocabulary, ids = Vocabulary.of(tags.tolist()).distinct()
    found = plain.recode(np.where(is_wanted, ids, np.int32(-1)), vocabulary)
    return _with_given(found, given, is_given, running, is_wanted) if given else found


def has_own_tags(running: RunningText) -> Flags:
    """For each text. A CoNLL-U file may have lemmas alone, and then all its tags are unknown."""
    if (tags := running.tags) is None:
        return np.zeros(len(running.spelled), bool)
    unknown = tags.vocabulary.ids_of([UNKNOWN])[0]
    return np.array([(tags.row(row) != unknown).any() for row in range(len(tags))], bool)


def _with_given(
    found: Stream, given: Stream, is_given: Flags, running: RunningText, is_wanted: Flags
) -> Stream:
    """All the rows in order: the wanted tokens' own annotation, or else what was found."""
    annotated = np.flatnonzero(is_given)
    if not len(annotated):
        return found
    rows = [given.row(row)[is_wanted[running.spelled.row(row)]] for row in annotated]
    builder = StreamBuilder()
    builder.append(found)
    builder.append(Stream.end_to_end(np.concatenate(rows), list(map(len, rows)), given.vocabulary))
    return builder.finish().select(np.argsort(np.append(np.flatnonzero(~is_given), annotated)))


def _require_russian(words: Stream, names: list[str], unit: str) -> None:
    if foreign := foreign_rows(words):
        raise PocherkError(
            f"{unit.capitalize()} are found for Russian only, and these texts are not in it: "
            f"{listed(names[row] for row in foreign)}. Count words instead, or supply the texts "
            f"as CoNLL-U files with their {unit}."
        )


def is_russian(words: Sequence[str]) -> bool:
    """Whether a sample of running words is Russian. One with no letters is not objected to."""
    return not foreign_rows(Stream.of([words]))


def foreign_rows(words: Stream) -> list[int]:
    """The rows that are not in Russian, judged by evenly spaced words of each."""
    steps = np.maximum(words.lengths // _SAMPLE, 1)
    rows, numbers = numbered_parts(-(-words.lengths // steps))
    used, type_of = np.unique(words.ids[words.starts[rows] + numbers * steps[rows]], False, True)
    types = [word.lower() for word in words.vocabulary.take(used)]

    def count(wanted: Iterable[str]) -> Ints:
        flags = np.fromiter(map(set(wanted).__contains__, types), bool, len(types))
        return np.bincount(rows[flags[type_of]], minlength=len(words))

    lettered = {word for word in types if any(map(str.isalpha, word))}
    in_cyrillic = set(filter(_CYRILLIC.search, lettered))
    cyrillic = count(in_cyrillic)
    is_foreign = cyrillic < _LEAST_CYRILLIC * count(lettered)
    is_foreign |= count(filter(_NOT_RUSSIAN_LETTER.search, in_cyrillic)) > _MOST_FOREIGN * cyrillic
    if (is_judged := ~is_foreign & (cyrillic >= _ENOUGH_TO_JUDGE)).any():
        is_known = morphology.analyzer().word_is_known
        known = count(word for word in in_cyrillic if is_known(word.removesuffix("ъ")))
        is_foreign |= is_judged & (known < _LEAST_KNOWN * cyrillic)
    foreign: list[int] = np.flatnonzero(is_foreign).tolist()
    return foreign
