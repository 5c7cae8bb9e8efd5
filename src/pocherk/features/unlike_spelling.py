"""Texts that are not spelled alike though read with the same options: telling it, and mending it.

An index or a model keeps the version of the rules that it was made with, and a text in Chinese or
Thai may come divided into words or not.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from pocherk.core.corpus import Corpus, Countable, FrequencyTable, RunningText, Text
from pocherk.core.errors import PocherkError, listed
from pocherk.core.message import Message
from pocherk.core.settings import Settings
from pocherk.core.stream import Stream
from pocherk.features.units import JOINER, derive_units
from pocherk.reading.document import Document
from pocherk.reading.loader import Instructions, read_sources
from pocherk.reading.orthography import Orthography, orthographies_of
from pocherk.reading.scanner import BREAK_SIGN, HYPHENS, IDEOGRAPH, OTHER_HYPHENS, classify

_COMMONEST = 100
_FIRST_UNSPACED_LETTER = 0xE00
# So many characters are never all words of one character.
_ENOUGH_CHARACTERS = 30
_BETWEEN_SPACES = re.compile(rf"(?:[{HYPHENS}{OTHER_HYPHENS}{BREAK_SIGN}\xad]\s+|\S)+")


def require_one_spelling(sources: Sequence[Countable]) -> None:
    """Versions of the rules may be mixed, unless a text is in a language that they spell apart."""
    versions = {it.settings.spelling for it in sources if it.settings and it.settings.fold}
    if len(versions) > 1 and (names := [name for it in sources for name in _with_rules(it)]):
        raise PocherkError(
            "Some of these texts were spelled by an earlier Pocherk's rules, as an index or a "
            f"model of its making is, and the rules have changed for {listed(names)}. Index the "
            "texts again, or give their files."
        )


def _with_rules(source: Countable) -> list[str]:
    """The texts in a language that has an orthography."""
    if isinstance(source, FrequencyTable):
        return source.names if table_orthographies(source) else []
    whole = source.sampled_from or source
    tokens = whole.running_text.spelled if whole.running_text else whole.units
    rows = [tokens.row(row) for row in range(len(tokens))]
    return list(compress(whole, orthographies_of(rows, tokens.vocabulary)))


def table_orthographies(table: FrequencyTable) -> tuple[Orthography, ...]:
    """Those of a text made of the table's commonest words."""
    words = Stream.of([JOINER.join(table.words[:_COMMONEST]).replace(JOINER, " ").split()])
    return orthographies_of([words.ids], words.vocabulary)[0]


def in_spelling_of(corpus: Corpus, wanted: Settings) -> Corpus:
    """The corpus under that version of the rules: read again from its texts, if that matters."""
    settings, running = corpus.settings, corpus.running_text
    if not (settings and running and settings.fold) or settings.spelling == wanted.spelling:
        return corpus
    settings = replace(settings, spelling=wanted.spelling)
    if not (names := _with_rules(corpus)):
        return replace(corpus, settings=settings)
    if running.originals is None or running.tags or settings.tokenizer:
        raise PocherkError(
            f"{listed(names)} must be spelled by the rules that the known texts were stored with. "
            f"Give their files, or load them with spelling={wanted.spelling}."
        )
    running = _read_again(corpus, settings)
    units = derive_units(running, settings, list(corpus))
    return replace(corpus, units=units, settings=settings, running_text=running)


def _read_again(corpus: Corpus, settings: Settings) -> RunningText:
    running = corpus.running
    documents = [Document(_counted_part(text), name=name) for name, text in corpus.items()]
    again = read_sources(documents, Instructions(settings), None).running
    kept, found = running.originals, again.originals
    return replace(
        running,
        spelled=again.spelled,
        forms=again.forms,
        form_of=again.form_of,
        originals=kept and found and replace(kept, places=found.places),
        uncut=running.uncut and _read_again(replace(corpus, running_text=running.uncut), settings),
    )


def _counted_part(text: Text) -> str:
    """The original, with spaces in the place of whatever gave no token."""
    places = text.places

    def kept(run: re.Match[str]) -> str:
        first, stop = places.searchsorted(np.array(run.span(), places.dtype))
        return run[0] if first < stop else " " * len(run[0])

    return _BETWEEN_SPACES.sub(kept, text.original)


def unlike_division(sources: Sequence[Countable]) -> list[Message]:
    """A warning if some texts are counted in words, being divided, and others in characters."""
    divided: list[str] = []
    undivided: list[str] = []
    for corpus in sources:
        settings = corpus.settings
        if not (isinstance(corpus, Corpus) and corpus.running_text and settings):
            continue
        tokens = corpus.running.spelled
        codes, starts = tokens.vocabulary.codes, tokens.vocabulary.bounds[:-1]
        rare = np.flatnonzero(codes[starts] >= _FIRST_UNSPACED_LETTER)
        first, second = (
            classify(codes[starts[rare] + at], fold=False)[:-2] == IDEOGRAPH for at in (0, 1)
        )
        if settings.tokenizer or settings.like_stylo or not first.any():
            continue
        letters = np.zeros(len(starts), np.uint8)
        letters[rare] = np.where(first, 1 + second, 0)
        for row, name in enumerate(corpus):
            other, single, longer = np.bincount(letters[tokens.row(row)], minlength=3)
            if longer:
                divided.append(name)
            elif single >= max(other, _ENOUGH_CHARACTERS):
                undivided.append(name)
    if divided and undivided:
        return [Message("spelling.unlike_division", divided=divided, undivided=undivided)]
    return []
