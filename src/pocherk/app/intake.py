"""From dropped files to a study's table of texts."""

import os
import re
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import IO

from xxhash import xxh3_64_hexdigest

from pocherk.api.loading import index, load_uncut
from pocherk.app.options import Option, keywords
from pocherk.app.speech import RefusedError, Worded, note_of, worded
from pocherk.app.studies import Row, Shelf, Study, Upload, new_id
from pocherk.core.corpus import Corpus, Entry, authors_found
from pocherk.core.errors import FileError, PocherkError, UnreadableFilesError, by_cause, held_notes
from pocherk.core.message import Message, Note
from pocherk.features.joining import join_corpora
from pocherk.reading.discovery import discover
from pocherk.reading.files import MEGABYTE

MOST_BYTES, MOST_FILES = 500 * MEGABYTE, 20_000
"""In one upload."""

READING = (
    Option("metadata", "--metadata", "table"),
    Option("authors", "--authors", "line", "{author}_-_{title}"),
    Option("split", "--split", "line", "speaker"),
    Option("where", "--where", "line", "form=prose"),
    Option("join", "--join", "line", "work"),
    Option("text_column", "--text-column", "line"),
    Option("latin", "--latin", "flag"),
)
"""Keywords of ``pocherk.load`` that can be set for each upload."""

Dropped = Sequence[tuple[str, IO[bytes]]]
"""Each file with its path, from the folder that was dropped."""

_TABLES = (".csv", ".tsv", ".xlsx")
_ARCHIVE = re.compile(r"[^./]+\.zip", re.IGNORECASE)
_DEEPEST, _LONGEST_NAME = 24, 240
_NOT_IN_A_NAME = re.compile(r'[\0-\x1f:*?"<>|]' if os.name == "nt" else r"[\0-\x1f]")
_FOLDERS = {
    "known": re.compile(r"known|train(ing)?|primary|reference|известные|эталонные"),
    "questioned": re.compile(r"questioned|disputed|unknown|test|secondary|спорные|неизвестные"),
    "background": re.compile(r"background|impost[oe]rs|фон|фоновые"),
}
_FOLDER_ENDING = re.compile(r"[ _-]?(set|texts|тексты)?(\.zip)?$")


def example_files() -> list[tuple[str, Path]]:
    """A wheel has them in the package, and a checkout beside it."""
    here = Path(__file__).parent
    folder = here / "examples" if (here / "examples").is_dir() else here.parents[2] / "examples"
    return [(it.relative_to(folder).as_posix(), it) for it in sorted(folder.glob("*/*.txt"))]


def receive(study: Study, dropped: Dropped, role: str | None) -> None:
    """Store the files, all or none."""
    if not dropped:
        raise RefusedError(Message("app.refusals.no_files"))
    # In a folder, the library takes an archive for a copy. One that is dropped is meant to be read.
    archives = [it for it in dropped if _ARCHIVE.fullmatch(it[0])]
    others, earlier = [it for it in dropped if it not in archives], len(study.uploads)
    try:
        for together in filter(None, [*([it] for it in archives), others]):
            study.uploads.append(_stored(study, together, role))
    except RefusedError:
        for upload in study.uploads[earlier:]:
            shutil.rmtree(study.files(upload.id))
        raise
    study.revision += 1


def _stored(study: Study, dropped: Dropped, role: str | None) -> Upload:
    paths = [_safe(name) for name, _ in dropped]
    tops = list(dict.fromkeys(path.parts[0] for path in paths))
    if len(tops) == 1 and all(len(path.parts) > 1 for path in paths):
        role = role or _role_of_folders(tops)
        paths = [path.relative_to(tops[0]) for path in paths]
    tables = [str(path) for path in paths if path.suffix.lower() in _TABLES]
    # The library passes over a table among texts. People put one there to name the authors.
    options = {"metadata": tables[0]} if len(tables) == 1 and len(paths) > 2 else {}
    label = ", ".join(tops[:2]) + ", …" * (len(tops) > 2)
    upload = Upload(new_id(), label, len(paths), role, tables, options)
    folder = study.files(upload.id)
    try:
        for path, (_, source) in zip(paths, dropped, strict=True):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            with (folder / path).open("xb") as file:
                shutil.copyfileobj(source, file)
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        key = "same_name" if isinstance(error, FileExistsError) else "unsaved"
        refusal = Message(f"app.refusals.{key}", file=str(path), cause=error.strerror)
        raise RefusedError(refusal) from error
    return upload


def read(shelf: Shelf, study: Study) -> None:
    """Read every upload into one index, and make the table anew with the user's corrections."""
    found = {upload.id: _read_upload(study, upload) for upload in study.uploads}
    parts = {upload: corpus for upload, corpus in found.items() if corpus}
    rows = [row for it, corpus in parts.items() for row in _rows(study, study.upload(it), corpus)]
    if corpora := list(parts.values()):
        labels = [study.upload(it).label for it in parts]
        corpus = join_corpora(corpora, labels) if corpora[1:] else corpora[0]
        index(replace(corpus, notes=()), study.index(study.revision))
        for row, name in zip(rows, corpus, strict=True):
            row.name = name
    with shelf.changing(study.id) as latest:
        if latest.revision != study.revision:
            return
        earlier = {(it.upload, it.key): it for it in latest.texts if it.corrected}
        for row in rows:
            for column in (old := earlier.get((row.upload, row.key), row)).corrected:
                setattr(row, column, getattr(old, column))
            row.corrected = old.corrected
        latest.uploads, latest.texts, latest.revision_read = study.uploads, rows, study.revision
    for outdated in {*study.folder.glob("texts-*.pocherk")} - {study.index(study.revision)}:
        outdated.unlink()
    for removed in study.folder.glob(".texts-*.part"):  # Left by a kill.
        removed.unlink()


def _safe(name: str) -> PurePosixPath:
    parts = _NOT_IN_A_NAME.sub("_", name).replace("\\", "/").split("/")
    is_odd = any(not it.strip(". ") or len(it.encode()) > _LONGEST_NAME for it in parts)
    if is_odd or len(parts) > _DEEPEST:
        raise RefusedError(Message("app.refusals.file_name", file=name[:_LONGEST_NAME]))
    return PurePosixPath(*parts)


def _read_upload(study: Study, upload: Upload) -> Corpus | None:
    """The upload is told its problems and notes. Nothing in it can stop the others."""
    folder, options = study.files(upload.id), keywords(READING, upload.options)
    # Texts that are spelled in different ways could not be compared.
    options["latin"] = any("latin" in it.options for it in study.uploads)
    options["skip_bad"] = True
    if table := options.get("metadata"):
        options["metadata"] = folder / _safe(table)
    # Named by its path, a lone file is read whatever it is called, or refused for its own reason.
    source = next(it for it in folder.rglob("*") if it.is_file()) if upload.files == 1 else folder
    corpus, problems = None, list[Note]()
    with held_notes() as notes:
        try:
            try:
                corpus = load_uncut(source, **options)  # What recurs depends on the roles.
            except FileError as error:
                if not table or str(options.pop("metadata")) not in error.path:
                    raise
                problems.append(note_of(error))
                corpus = load_uncut(source, **options)
        except UnreadableFilesError as failure:
            problems += by_cause(failure.errors)
        except PocherkError as error:
            problems.append(note_of(error))
    if corpus and not (corpus.running_text and corpus.running_text.originals):
        corpus, problems = None, [Message("app.files.no_texts", label=upload.label)]
    notes = list({str(it): it for it in notes}.values())
    skipped, naming = (
        [it for it in notes if isinstance(it, Message) and it.key.startswith(keys)]
        for keys in ("reading.skipped", ("authors.", "reading.metadata."))
    )
    others = [it for it in notes if it not in skipped + naming]
    if corpus and corpus.authors:
        naming.insert(0, authors_found(corpus.entries))
    upload.problems = _as_dropped([*problems, *skipped], folder, upload)
    upload.naming, upload.notes = (_as_dropped(it, folder, upload) for it in (naming, others))
    return corpus


def _as_dropped(notes: Iterable[Note], folder: Path, upload: Upload) -> list[Worded]:
    """Files are named as the user knows them, not by where the study keeps them."""
    return [
        {
            language: text.replace(f"{folder}{os.sep}", "").replace(str(folder), upload.label)
            for language, text in worded(note).items()
        }
        for note in notes
    ]


def _rows(study: Study, upload: Upload, corpus: Corpus) -> list[Row]:
    roles = _roles(study.files(upload.id), upload, corpus.entries)
    rows, way = [], corpus.settings and corpus.settings.reading
    for it, words, role in zip(corpus.entries, corpus.units.lengths.tolist(), roles, strict=True):
        fingerprint = xxh3_64_hexdigest(f"{it.sha256} {words} {way}".encode())
        rows.append(
            Row(upload.id, it.name, it.name, fingerprint, words, it.author or "", it.work, role)
        )
    return rows


def _roles(folder: Path, upload: Upload, entries: Sequence[Entry]) -> list[str]:
    """A first guess: by the folders' names, and else a text is known if it has an author."""
    if upload.role:
        return [upload.role] * len(entries)
    try:
        files = discover([folder]).files
    except PocherkError:
        files = []
    by_file: dict[str, str | None] = {}
    for file in files:
        role = _role_of_folders(file.path.relative_to(folder).parts[:-1])
        by_file |= {file.path.name: role, file.name: role}
    named = [by_file.get(it.name) or by_file.get(it.file or "") for it in entries]
    # What lies outside a folder of known texts is not known, whatever its name begins with.
    has_known = "known" in named
    return [
        role or ("known" if it.author and not has_known else "questioned")
        for it, role in zip(entries, named, strict=True)
    ]


def _role_of_folders(folders: Sequence[str]) -> str | None:
    names = (_FOLDER_ENDING.sub("", it.casefold()) for it in reversed(folders))
    return next((role for it in names for role in _FOLDERS if _FOLDERS[role].fullmatch(it)), None)
