"""A file's bytes and a ZIP archive's members (EPUB, DOCX, xlsx, FB2), within the stated limits."""

import io
import zipfile
from pathlib import Path

from pocherk.core.errors import FileError
from pocherk.core.message import Message, Note

# The limits lie far above any real book, so that only a stray huge file is refused.
MEGABYTE = 1_000_000
MAX_FILE_BYTES = 1_000 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
"""The parts of one archive that are read, together. Images are never unpacked."""
MAX_NESTING = 2_000
"""Elements within elements in XML and HTML."""
MAX_PDF_PAGES = 20_000

# Office wraps a password-protected file in the container of its older formats.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_IS_ENCRYPTED = 0x1


class Archive:
    """The members of a ZIP file, by name."""

    def __init__(self, path: Path, data: bytes) -> None:
        if data.startswith(_OLD_OFFICE):
            raise FileError(
                path,
                Message("reading.files.old_office"),
            )
        self._path = path
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._unpacked = 0
        self.names = [member.filename for member in self._zip.infolist() if not member.is_dir()]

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
        size = self.reserve(name)
        with self._zip.open(name) as member:
            return member.read(size + 1)


def read_bytes(path: Path) -> bytes:
    """A file's content. One that is too large is refused without being opened."""
    try:
        if (size := path.stat().st_size) <= MAX_FILE_BYTES:
            return path.read_bytes()
    except OSError as error:
        raise FileError(path, Message("reading.files.unopened", cause=error.strerror)) from error
    excess = _over(size, MAX_FILE_BYTES)
    raise FileError(path, Message("reading.files.too_large", excess=excess))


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
