"""From the paths that a user gives to the files to read, each with a name of its own."""

import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path

from pocherk.core.errors import FileError, PocherkError, counted
from pocherk.core.message import Message
from pocherk.reading.files import Archive, damaged, read_bytes
from pocherk.reading.formats import FORMATS, HTML, Format, split_name, why_unreadable
from pocherk.reading.labels import printable, unique_names

_LITTER = frozenset(
    {"thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "__pycache__", "@eadir"}
    | {"$recycle.bin", "system volume information", "lost+found"}
)
_NOT_A_TEXT = re.compile(
    r"(?:read[ _-]?me|licen[cs]e|copying)(?:[._-](?:en|ru))?|changelog|прочти ?меня"
    r"|stylo_config|word[ _-]?list|(?:stop[ _-]?(?:words|list)|стоп[ _-]?слова)(?:[._-](?:en|ru))?"
    r"|table_with_frequencies|distance_table_\w+",
    re.IGNORECASE,
)
_OWN_PAGE = re.compile(rb"""<meta name=["']generator["'] content=["']pocherk""", re.IGNORECASE)
_CORPUS_ROOT = re.compile(rb"<(?:\w+:)?(?:tei|dracor)Corpus\b")
_TEI_TEXT = re.compile(rb"</(?:\w+:)?text\s*>")
_OWN_FIGURE = b"/Creator (Pocherk)"
_TELEGRAM = re.compile(rb'"type":.*"messages":|"about": ?"[^"]*Telegram|"chats": ?{', re.DOTALL)
_HEAD_BYTES, _TAIL_BYTES = 1 << 10, 1 << 16


@dataclass(frozen=True)
class SourceFile:
    """A file to read."""

    path: Path
    name: str
    """The stem, or where files share one, enough of the path to tell them apart."""
    stem: str
    """The file's name without its extension, in Unicode's composed form."""
    folder: str | None
    """The subfolders of the given folder that lead to the file, with slashes between them."""
    size: int
    content: bytes | FileError | None = field(default=None, repr=False)
    """For a member of an archive, its bytes, or why the archive could not be read."""

    def read(self) -> bytes:
        if isinstance(self.content, FileError):
            raise self.content
        return read_bytes(self.path) if self.content is None else self.content


@dataclass(frozen=True)
class Listing:
    """The files to read, sorted by name, and those left out, each with the reason."""

    files: list[SourceFile] = field(default_factory=list)
    skipped: list[FileError] = field(default_factory=list)


def discover(sources: Sequence[Path], exclude: Sequence[Path] = ()) -> Listing:
    """List the texts in files and folders, subfolders included.

    A file given by its own path is always listed. In a folder, hidden files, system litter and
    the files in ``exclude`` are ignored, and anything else that is not a text goes to ``skipped``.
    """
    if not sources:
        raise PocherkError("No file or folder was given. Name at least one.")
    _require_existing(sources)
    excluded = {_identity(path.stat()) for path in exclude if path.exists()}
    files: dict[str, SourceFile] = {}
    skipped: dict[str, FileError] = {}
    barren = []
    for source in sources:
        found = _list_folder(source, excluded) if source.is_dir() else _list_file(source)
        if not found.files:
            barren += _nothing_to_read(source, found.skipped)
        # Keyed by absolute path, so that a file reached from two sources is read once.
        for file in found.files:
            files.setdefault(os.path.abspath(file.path), file)  # noqa: PTH100
        skipped.update((os.path.abspath(error.path), error) for error in found.skipped)  # noqa: PTH100
    if barren:
        extensions = ", ".join(extension for kind in FORMATS for extension in kind.extensions)
        raise PocherkError(
            "\n".join([*barren, f"Give a folder of files that end in {extensions}."])
        )
    names = unique_names({file.path: file.stem for file in files.values()})
    named = (replace(f, name=names[f.path]) if f.path in names else f for f in files.values())
    return Listing(
        sorted(named, key=lambda file: file.name),
        [error for path, error in sorted(skipped.items()) if path not in files],
    )


def _require_existing(sources: Sequence[Path]) -> None:
    problems = []
    for source in sources:
        try:
            source.stat()
        except (OSError, ValueError) as error:
            missing = isinstance(error, FileNotFoundError)
            cause = "no such file or folder" if missing else getattr(error, "strerror", error)
            problems.append(f"{printable(str(source))[:300]}: {cause}. Check the path.")
    if problems:
        raise PocherkError("\n".join(problems))


def _list_file(path: Path) -> Listing:
    if _is_archive(path.name):
        return _list_archive(path)
    stem = printable(split_name(path.name)[0])
    return Listing([SourceFile(path, stem, stem, None, path.stat().st_size)])


def _list_folder(root: Path, excluded: set[tuple[int, int]]) -> Listing:
    texts: list[SourceFile] = []
    tables: list[SourceFile] = []
    archives: list[tuple[Path, str | None]] = []
    skipped: list[FileError] = []
    for entry, parent, folder in _walk(root, skipped):
        path = parent / entry.name
        try:
            status = entry.stat()
        except OSError:
            status = None  # A broken link is listed, and fails with the other bad files.
        if excluded and status and _identity(path.stat()) in excluded:
            continue
        stem, kind = split_name(entry.name)
        if status and not entry.is_file():
            skipped.append(FileError(path, Message("reading.folders.irregular")))
        elif _is_archive(entry.name):
            archives.append((path, folder))
        elif reason := _why_skipped(path, stem, kind):
            skipped.append(FileError(path, reason))
        else:
            stem = printable(stem)
            file = SourceFile(path, stem, stem, folder, status.st_size if status else 0)
            (tables if kind and kind.is_table and not _is_telegram(path) else texts).append(file)
    # An archive beside texts is most often their copy, unless it is named as one: Nos.txt.zip.
    is_alone = not (texts or tables)
    for path, folder in archives:
        if is_alone or split_name(path.stem)[1]:
            found = _list_archive(path)
            texts += _placed(found.files, path, folder)
            skipped += found.skipped
        else:
            skipped.append(FileError(path, Message("archives.among_texts")))
    return _texts_or_tables(texts, tables, skipped)


def _texts_or_tables(
    texts: list[SourceFile], tables: list[SourceFile], skipped: list[FileError]
) -> Listing:
    if texts:
        reason = Message("reading.folders.table")
        skipped += [FileError(table.path, reason) for table in tables]
    return Listing(texts or tables, skipped)


def _is_archive(file_name: str) -> bool:
    return file_name.lower().endswith(".zip") and split_name(file_name)[1] is None


def _list_archive(path: Path) -> Listing:
    """As the folder that it unpacks to. One that cannot be read fails with the other bad files."""
    try:
        return _members(path, Archive(path, read_bytes(path)))
    except FileError as error:
        problem = error
    except Exception as error:  # On a damaged file, zipfile raises errors of every kind.
        problem = damaged(path, "ZIP", error)
    stem = printable(path.stem)
    return Listing([SourceFile(path, stem, stem, None, 0, problem)])


def _members(path: Path, archive: Archive) -> Listing:
    steps = {name: re.findall(r"[^/\\]+", archive.shown(name)) for name in sorted(archive.names)}
    steps = {name: [step for step in it if step.strip(".")] for name, it in steps.items()}
    steps = {name: it for name, it in steps.items() if it and not any(map(_is_litter, it))}
    levels = zip(*(it[:-1] for it in steps.values()), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    texts: list[SourceFile] = []
    tables: list[SourceFile] = []
    skipped, names = [], {}
    for name, (*folders, file_name) in steps.items():
        member, (stem, kind) = path.joinpath(*folders, file_name), split_name(file_name)
        if reason := _why_skipped(member, stem, kind):
            skipped.append(FileError(member, reason))
        else:
            stem, folder = printable(stem), printable("/".join(folders[shared:])) or None
            file = SourceFile(member, stem, stem, folder, 0)
            (tables if kind and kind.is_table else texts).append(file)
            names[member] = name
    found = _texts_or_tables(texts, tables, skipped)
    if not found.files:
        raise FileError(path, Message("archives.no_texts"))
    contents = archive.read_all([names[file.path] for file in found.files])
    files = zip(found.files, contents, strict=True)
    return Listing([replace(file, size=len(it), content=it) for file, it in files], found.skipped)


def _placed(members: list[SourceFile], archive: Path, folder: str | None) -> list[SourceFile]:
    """In a folder, an archive of one text stands for that file, and any other for a subfolder."""
    stem, kind = split_name(archive.stem)
    stem = printable(stem if kind else archive.stem)
    if len(members) == 1:
        return [replace(members[0], name=stem, stem=stem, folder=folder)]
    return [replace(it, folder="/".join(filter(None, [folder, stem, it.folder]))) for it in members]


def _walk(
    root: Path, skipped: list[FileError]
) -> Iterator[tuple[os.DirEntry[str], Path, str | None]]:
    """Each file under ``root``, with its parent and the subfolders that lead to it."""
    pending: deque[tuple[Path, str | None]] = deque([(root, None)])
    seen: set[tuple[int, int]] = set()
    while pending:
        parent, folder = pending.pop()
        try:
            if (identity := _identity(parent.stat())) in seen:
                skipped.append(FileError(parent, Message("reading.folders.link")))
                continue
            seen.add(identity)
            with os.scandir(parent) as scan:
                entries = {entry.name: entry for entry in scan if not _is_litter(entry.name)}
        except OSError as error:
            problem = Message("reading.folders.unopened", cause=error.strerror)
            raise FileError(parent, problem) from error
        if not entries and folder is not None:
            skipped.append(FileError(parent, Message("reading.folders.empty")))
        for name, entry in sorted(entries.items()):
            if not _is_folder(entry):
                yield entry, parent, folder
            elif name.endswith("_files") and any(name[:-6] + e in entries for e in HTML.extensions):
                skipped.append(FileError(parent / name, Message("reading.folders.web_page_parts")))
            elif name.lower().endswith(".epub"):  # As Apple Books keeps them.
                skipped.append(FileError(parent / name, Message("reading.folders.unpacked_epub")))
            else:
                # Links wait until last, so that a folder is known by its real name.
                add = pending.appendleft if entry.is_symlink() else pending.append
                add((parent / name, "/".join(filter(None, [folder, printable(name)]))))


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A link that points at itself.
        return False


def _is_litter(name: str) -> bool:
    # "...And Justice.txt" is a title, not a hidden file.
    hidden = name.startswith(".") and not name.startswith("...")
    return hidden or name.startswith("~$") or name.endswith("~") or name.lower() in _LITTER


def _why_skipped(path: Path, stem: str, kind: Format | None) -> Message | None:
    if _NOT_A_TEXT.fullmatch(stem):
        return Message("reading.folders.corpus_note")
    if kind is None and path.suffix.lower() == ".pocherk":
        return Message("reading.folders.stored")
    if kind is None:
        return why_unreadable(path.name)
    if ".tei" in kind.extensions and _is_corpus_header(path):
        return Message("reading.folders.corpus_note")
    if kind is HTML and _OWN_PAGE.search(_edge(path, at_end=False)):
        return Message("reading.folders.own_page")
    if ".pdf" in kind.extensions and _OWN_FIGURE in _edge(path, at_end=True):
        return Message("reading.folders.own_figure")
    if ".json" in kind.extensions and not _may_hold_texts(path):
        return Message("messages.json.no_records")
    return None


def _is_telegram(path: Path) -> bool:
    return path.suffix.lower() == ".json" and bool(_TELEGRAM.search(_edge(path, at_end=False)))


def _may_hold_texts(path: Path) -> bool:
    """Settings and saved results are JSON too, but objects."""
    return not _edge(path, at_end=False).lstrip().startswith(b"{") or _is_telegram(path)


def _is_corpus_header(path: Path) -> bool:
    """DraCor and ELTeC describe a collection in a file that has no text of its own."""
    if not _CORPUS_ROOT.search(_edge(path, at_end=False)):
        return False
    return _TEI_TEXT.search(_edge(path, at_end=True)) is None and path.stat().st_size < _TAIL_BYTES


def _edge(path: Path, at_end: bool) -> bytes:
    try:
        with path.open("rb") as file:
            file.seek(max(path.stat().st_size - _TAIL_BYTES, 0) if at_end else 0)
            return file.read(_TAIL_BYTES if at_end else _HEAD_BYTES)
    except OSError:
        return b""


def _nothing_to_read(root: Path, skipped: Sequence[FileError], most: int = 8) -> list[str]:
    found = f"it holds only {counted(len(skipped), 'other item')}" if skipped else "it is empty"
    lines = [f"{printable(str(root))}: no texts in this folder: {found}."]
    lines += [f"  {printable(str(error))}" for error in skipped[:most]]
    if len(skipped) > most:
        lines.append(f"  and {len(skipped) - most:,} more")
    return lines


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino
