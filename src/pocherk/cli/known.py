"""Reading KNOWN, and other texts in the same way."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pocherk.cli.options import ReadOptions
from pocherk.core.errors import all_read, counted, listed, warn

if TYPE_CHECKING:
    from pocherk.api.attribution import Attributor
    from pocherk.core.corpus import Corpus


def read_with_known(
    known: Path, reading: ReadOptions, *others: list[Path] | None
) -> tuple["Attributor | Corpus", list["Corpus | None"]]:
    """The bad files of all are named at once."""
    from pocherk.api.attribution import Attributor, texts_of
    from pocherk.engine.reference import word_settings
    from pocherk.storage.container import archive_kind

    sources: list[Attributor | Corpus] = []

    def read_known() -> None:
        if archive_kind(known) != "model":
            return sources.append(reading.load(known, keep_text=False))
        model = Attributor.load(known)
        is_other = reading.metadata or (word_settings(model.known).fold and not reading.fold)
        return sources.append(model.fit(reading.load(known)) if is_other else model)

    def read_alike(paths: list[Path] | None) -> "Corpus | None":
        own = texts_of(sources[0]).settings if sources else None
        way = {"fold": own.fold, "like_stylo": own.like_stylo} if own else {}
        return reading.load(paths, metadata=None, **way) if paths else None

    corpora = all_read(read_known, *(partial(read_alike, paths) for paths in others))[1:]
    source = sources[0]
    for paths, texts in zip(others, corpora, strict=True):
        if paths and texts and not isinstance(source, Attributor):
            source = _without_inner(source, known, texts, paths)
    return source, corpora


def _without_inner(known: "Corpus", folder: Path, texts: "Corpus", paths: list[Path]) -> "Corpus":
    """A folder of these texts within KNOWN is no candidate's, and nor is a file with no author."""
    from pocherk.reading.discovery import discover

    hashes = {entry.sha256 for entry in texts.entries}
    inner = [path for path in paths if folder.resolve() in path.resolve().parents]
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
        f"Not taken as known, since {listed(inner, 3)} was given apart from the rest of {folder}: "
        f"{counted(len(left_out), 'text')} ({listed(left_out, 3)})."
    )
    return known.select(name for name in known if name not in left_out)
