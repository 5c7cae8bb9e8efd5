"""Files written whole or not at all, and the container of indexes and models.

That is a JSON header and raw arrays that can be mapped; docs/large-corpora.md gives the layout.
"""

import json
import mmap
import os
import shutil
import struct
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import product
from os import PathLike
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64

from pocherk.core.errors import FileError
from pocherk.core.memory import MEMORY_BYTES, release

outputs: ContextVar[tuple[Path, ...]] = ContextVar("outputs", default=())
"""The files that the running command will write."""

_MAGIC = b"\x89POCHERK"
_PREFIX = struct.Struct("<8s8sQQ")  # Magic, kind, version, the header's length.
_ALIGNMENT = 64
_CHECKSUM_BYTES = 8
_PIECE_BYTES = 32 << 20


@contextmanager
def replacing(path: str | PathLike[str]) -> Iterator[IO[bytes]]:
    """A file that takes the place of ``path`` once the block ends well."""
    target = Path(path).expanduser().resolve()
    if target.exists() and not target.is_file():
        raise FileError(path, "is a folder or a device. Name a file to write.")
    # Hidden, so that a draft left by a kill is never read as a text.
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            yield file
            if not file.closed:
                file.flush()
                os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        try:
            draft.replace(target)
        except PermissionError as error:  # Windows keeps a file that is open or mapped.
            raise FileError(
                path,
                "cannot be replaced: it is protected, or in use by another program or by a corpus "
                "that was loaded from it. Close that, or save under another name.",
            ) from error
    except OSError as error:
        raise FileError(
            path,
            f"cannot be written: {error.strerror or error}. Choose a folder that exists, can be "
            "written to and has room.",
        ) from error
    finally:
        if draft.exists():
            draft.unlink()


def refuse_outputs(inputs: Iterable[Path]) -> None:
    """Stop a command that would write over one of these files, which it is about to read."""
    if existing := [output for output in outputs.get() if output.exists()]:
        for path, output in product(filter(Path.exists, inputs), existing):
            if output.samefile(path):
                raise FileError(output, "is one of this command's inputs. Write to another place.")


@dataclass(frozen=True)
class Archive:
    version: int
    header: dict[str, Any]
    arrays: dict[str, NDArray[Any]]
    """Read-only."""


def archive_kind(path: str | PathLike[str]) -> str | None:
    """'index' or 'model', whatever the file is called; None for anything else."""
    try:
        if not Path(path).is_file():
            return None
        with Path(path).open("rb") as file:
            start = file.read(16)
    except OSError:
        return None
    if start.startswith(_MAGIC) or Path(path).suffix.lower() == ".pocherk":
        return start[8:].rstrip(b"\0").decode("ascii", "replace") or "damaged"
    return None


def write_archive(
    path: str | PathLike[str],
    kind: str,
    version: int,
    header: Mapping[str, Any],
    arrays: Mapping[str, NDArray[Any]],
) -> None:
    layout, offset = {}, 0
    for name, array in arrays.items():
        dtype = array.dtype.newbyteorder("<").str
        layout[name] = {"dtype": dtype, "shape": array.shape, "offset": offset}
        offset += array.nbytes + -array.nbytes % _ALIGNMENT
    text = json.dumps({"header": header, "arrays": layout}).encode()
    text += b" " * (-(_PREFIX.size + len(text)) % _ALIGNMENT)
    checksum = xxh3_64()
    with replacing(path) as file:

        def write(data: Any) -> None:
            checksum.update(data)
            file.write(data)

        write(_PREFIX.pack(_MAGIC, kind.encode(), version, len(text)) + text)
        for array in arrays.values():
            for piece in _pieces(np.ravel(array)):
                write(piece.astype(piece.dtype.newbyteorder("<"), copy=False).data)
            write(bytes(-array.nbytes % _ALIGNMENT))
        file.write(checksum.digest())


@contextmanager
def open_archive(path: str | PathLike[str], kind: str, newest: int) -> Iterator[Archive]:
    """Check the file and unpack it. If the block cannot make sense of it, it is called damaged."""
    try:
        with Path(path).expanduser().open("rb") as file:
            # Windows cannot replace a mapped file, so only what may not fit in memory is mapped.
            is_small = os.fstat(file.fileno()).st_size <= MEMORY_BYTES
            data = file.read() if is_small else mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        yield _unpacked(path, data, kind, newest)
    except FileError:
        raise
    except OSError as error:
        raise FileError(path, f"cannot be opened: {error.strerror}. Check the path.") from error
    except (ValueError, LookupError, TypeError, RecursionError, struct.error) as error:
        raise FileError(
            path, f"is damaged, cut short or not a Pocherk {kind}. Make it again from the texts."
        ) from error


def _unpacked(path: object, mapped: bytes | mmap.mmap, kind: str, newest: int) -> Archive:
    magic, found, version, length = _PREFIX.unpack_from(mapped)
    found = found.rstrip(b"\0").decode("ascii")
    if magic != _MAGIC or found not in ("index", "model") or version < 1:
        raise ValueError("not an archive")
    if found != kind:
        instead = "texts or their index" if kind == "index" else "a saved model"
        raise FileError(path, f"is a Pocherk {found}, which will not do here. Give {instead}.")
    if version > newest:
        raise FileError(
            path,
            f"is in {kind} format {version}, and this Pocherk reads up to format {newest}. It was "
            "written by a newer version (or is damaged): upgrade Pocherk.",
        )
    checksum = xxh3_64()
    for piece in _pieces(np.frombuffer(mapped, np.uint8)[:-_CHECKSUM_BYTES]):
        checksum.update(piece.data)
    if checksum.digest() != mapped[-_CHECKSUM_BYTES:]:
        raise ValueError("wrong checksum")
    start = _PREFIX.size + length
    contents = json.loads(mapped[_PREFIX.size : start])
    arrays = {
        name: np.frombuffer(
            mapped, np.dtype(it["dtype"]), int(np.prod(it["shape"])), start + it["offset"]
        ).reshape(it["shape"])
        for name, it in contents["arrays"].items()
    }
    return Archive(version, contents["header"], arrays)


def _pieces(array: NDArray[Any]) -> Iterator[NDArray[Any]]:
    step = _PIECE_BYTES // array.itemsize
    for first in range(0, len(array), step):
        yield array[first : first + step]
        release(array)
