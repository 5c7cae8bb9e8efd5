"""The sides of a case: known texts that have authors, and others read alike and kept apart."""

from functools import partial
from pathlib import Path
from typing import Any

from pocherk.api.arguments import WholeTexts, as_corpus
from pocherk.api.loading import load, load_uncut
from pocherk.core.corpus import PLACEHOLDER, Corpus, RecurringLine
from pocherk.core.errors import PocherkError, warn
from pocherk.core.message import Message
from pocherk.engine.reference import word_settings
from pocherk.features.units import without_lines
from pocherk.features.unlike_spelling import in_spelling_of, unlike_division
from pocherk.reading.discovery import discover


def only_signed(known: Corpus) -> Corpus:
    """Without the texts that are filed under 'unknown' or the like, unless that is all of them."""
    nobody = {it.name: it for it in known.entries if not it.author and PLACEHOLDER in it.columns}
    if len(nobody) in (0, len(known)):
        return known
    warn(Message("warning.unsigned", texts=[*nobody]))
    return known.select(name for name in known if name not in nobody)


def read_like(known: Corpus, texts: WholeTexts, argument: str, **reading: Any) -> Corpus:
    own, is_questioned = word_settings(known), argument in ("questioned", "book")
    reading |= {key: getattr(own, key) for key in ("fold", "latin", "spelling", "like_stylo")}
    # What recurs only among questioned texts must not make one's verdict hang on another.
    read = partial(load_uncut if is_questioned else load, **reading)
    corpus = as_corpus(texts, argument, read=read)
    if corpus.settings and (way := word_settings(corpus).reading) != own.reading:
        raise PocherkError(
            f"The known texts were read as {own.reading}; and {argument} as {way}. Load them "
            "with the same options."
        )
    lines = known.recurring if is_questioned else known.recurring | corpus.recurring
    corpus = in_spelling_of(corpus, own)
    for mismatch in unlike_division([known, corpus]):
        warn(mismatch)
    return warned_of_cut(corpus, lines)


def warned_of_cut(corpus: Corpus, lines: frozenset[RecurringLine]) -> Corpus:
    cut = without_lines(corpus, lines)
    for note in cut.notes:
        if note not in corpus.notes:
            warn(note)
    return cut


def without_inner(known: Corpus, folders: list[Path], texts: Corpus, paths: list[Path]) -> Corpus:
    """A folder of these texts within KNOWN is no candidate's, and nor is a file with no author."""
    hashes, outer = {entry.sha256 for entry in texts.entries}, {it.resolve() for it in folders}
    inner = [path for path in paths if not outer.isdisjoint(path.resolve().parents)]
    in_folders = {it.path.name for path in inner if path.is_dir() for it in discover([path]).files}
    files = {path.name for path in inner}
    left_out = {
        it.name: it
        for it in known.entries
        if it.sha256 in hashes and (it.file in in_folders or (it.file in files and not it.author))
    }
    if len(left_out) in (0, len(known)):
        return known
    warn(
        Message(
            "warning.not_known", inner=inner, known=folders, count=len(left_out), texts=[*left_out]
        )
    )
    return known.select(name for name in known if name not in left_out)
