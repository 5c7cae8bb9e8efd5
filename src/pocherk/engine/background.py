"""Texts by people who cannot be the author, joined to the known ones to stand for strangers."""

from dataclasses import replace

import numpy as np

from pocherk.core.corpus import Corpus, Entry
from pocherk.core.errors import PocherkError
from pocherk.core.message import Message, sentences
from pocherk.core.stream import Stream
from pocherk.engine.questions import LEAST_SHARE
from pocherk.engine.reference import word_settings
from pocherk.features.fingerprints import Fingerprints
from pocherk.features.joining import join_corpora
from pocherk.features.language import LanguageProfile
from pocherk.features.units import words_of

MOST_HANDS = 200
"""More authors than this are pooled into so many. A text with no author is a hand of its own."""
_PRINTS, _FEW_WORDS = 500_000, 5000


def with_background(known: Corpus, background: Corpus, role: str = "background") -> Corpus:
    """The known texts come first. Its notes name those of the others that were left out."""
    background, notes = _fit_to_stand(known, background, role)
    hands = list(dict.fromkeys(it.author or it.work for it in background.entries))
    step = -(-len(hands) // MOST_HANDS)
    pooled = {hand: hands[at - at % step] for at, hand in enumerate(hands)}

    def signed(entry: Entry) -> Entry:
        name = f"{role}/{entry.name}" if entry.name in known else entry.name
        return replace(entry, name=name, author=pooled[entry.author or entry.work])

    background = replace(background, entries=tuple(map(signed, background.entries)))
    both = join_corpora([replace(known, settings=word_settings(known)), background], ["", role])
    return replace(both, notes=notes)


def _fit_to_stand(known: Corpus, others: Corpus, role: str) -> tuple[Corpus, tuple[str, ...]]:
    """A candidate's own texts would weaken the ratio, and foreign ones would inflate it."""
    own, words = words_of(known), words_of(others)
    prints = Fingerprints.of(own, max(int(own.lengths.sum()) // _PRINTS, 1))
    candidates = {author.casefold() for author in known.authors}
    is_signed = [(it.author or "").casefold() in candidates for it in others.entries]
    unfit = {
        "own": np.array(is_signed) | (prints.find(words)[1] >= LEAST_SHARE),
        "foreign": _language(own, words).foreign(words),
    }
    names = np.array(list(others), object)
    notes = sentences(
        Message(f"left_out.{role}.{why}", author=known.authors[0], texts=names[flags].tolist())
        for why, flags in unfit.items()
        if flags.any()
    )
    kept = names[~np.any(list(unfit.values()), axis=0)]
    if not len(kept):
        raise PocherkError(
            f"No {'impostor' if role == 'impostors' else 'background text'} is left. "
            f"{' '.join(notes)} Give texts by other authors, in the same language and genre."
        )
    return others.select(kept), notes


def _language(known: Stream, others: Stream) -> LanguageProfile:
    """A few known words show their language badly, so the others do, if they are in the same."""
    if known.lengths.sum() < min(_FEW_WORDS, others.lengths.sum()):
        language = LanguageProfile.of(others)
        if not language.foreign(known).all():
            return language
    return LanguageProfile.of(known)
