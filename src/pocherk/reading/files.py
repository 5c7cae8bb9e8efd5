"""A file's bytes and what an archive or a compressed file holds, within the stated limits."""

import io
import re
import zipfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from pocherk.core.errors import FileError
from pocherk.core.message import Message, Note

# The limits lie far above any real book, so that only a stray huge file is refused.
MEGABYTE = 1_000_000
MAX_FILE_BYTES = 1_000 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
"""The parts of one archive that are read, together. Images are never unpacked."""
MAX_NESTING = 2_000
"""Elements within elements in XML. HTML is nested no deeper than in a browser."""
MAX_PDF_PAGES = 20_000

# Office wraps a password-protected file in the container of its older formats.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_IS_ENCRYPTED, _IS_NAMED_IN_UTF8 = 0x1, 0x800
_RUSSIAN_WORD = re.compile(rb"[\x80-\xaf\xe0-\xf1]{3}")

COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
"""The module of the standard library for each extension."""


class Archive:
    """The members of a ZIP file, by name."""

    def __init__(self, path: Path, data: bytes) -> None:
        if data.startswith(_OLD_OFFICE):
            raise FileError(path, Message("reading.files.old_office"))
        self._path = path
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._unpacked = 0
        self.names = [member.filename for member in self._zip.infolist() if not member.is_dir()]

    def shown(self, name: str) -> str:
        """A member's name as its owner saw it. macOS writes UTF-8 without saying so, and Windows
        its DOS code page, where only Cyrillic has runs of letters beyond ASCII."""
        if not self._zip.getinfo(name).flag_bits & _IS_NAMED_IN_UTF8:
            with suppress(UnicodeError):
                return name.encode("cp437").decode()
            with suppress(UnicodeError):
                written = name.encode("cp437")
                return written.decode("cp866" if _RUSSIAN_WORD.search(written) else "cp437")
        return name

    def reserve(self, name: str) -> int:
        """Count a member against the limit before it is unpacked, and give its size."""
        member = self._zip.getinfo(name)
        if member.flag_bits & _IS_ENCRYPTED:
            raise FileError(self._path, Message("reading.files.encrypted"))
        self._unpacked += member.file_size
        check_unpacked_size(self._path, self._unpacked)
        return member.file_size

    def read(self, name: str) -> bytes:
        """A member's bytes, and never more of them than the archive declares."""
        return self.read_all([name])[0]

    def read_all(self, names: list[str]) -> list[bytes]:
        """Nothing is unpacked if together they are over the limit."""
        contents = []
        for name, size in [(name, self.reserve(name)) for name in names]:
            with self._zip.open(name) as member:
                contents.append(member.read(size + 1))
        return contents


def read_bytes(path: Path) -> bytes:
    """A file's content. One that is too large is refused without being opened."""
    try:
        if (size := path.stat().st_size) <= MAX_FILE_BYTES:
            return path.read_bytes()
    except OSError as error:
        raise FileError(path, Message("reading.files.unopened", cause=error.strerror)) from error
    excess = _over(size, MAX_FILE_BYTES)
    raise FileError(path, Message("reading.files.too_large", excess=excess))


def decompressed(path: Path, data: bytes) -> bytes:
    """What a file holds whose extension is one of ``COMPRESSORS``."""
    extension = path.suffix.lower()
    try:
        with import_module(COMPRESSORS[extension]).open(io.BytesIO(data)) as file:
            content: bytes = file.read(MAX_UNPACKED_BYTES + 1)
    except Exception as error:  # Each module has errors of its own.
        raise damaged(path, extension, error) from error
    if len(content) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise FileError(path, Message("archives.too_large", limit=limit))
    return content


def check_unpacked_size(path: Path, size: int) -> None:
    """Refuse an archive whose text would take ``size`` bytes, if that is too many."""
    if size > MAX_UNPACKED_BYTES:
        over = _over(size, MAX_UNPACKED_BYTES)
        raise FileError(path, Message("reading.files.unpacks_too_large", excess=over))


def too_deep(path: Path) -> FileError:
    """The error for nesting past the limit."""
    return FileError(path, Message("reading.files.too_deep", limit=MAX_NESTING))


def _over(size: int, limit: int) -> Message:
    return Message("reading.files.excess", size=-(-size // MEGABYTE), limit=limit // MEGABYTE)


def damaged(path: Path, label: Note, cause: object) -> FileError:
    """The error for a file that is not the ``label`` it claims to be."""
    message = cause.msg if isinstance(cause, SyntaxError) else str(cause)
    detail = " ".join(message.split())[:160] or type(cause).__name__
    return FileError(path, Message("reading.files.damaged", format=label, cause=detail))
