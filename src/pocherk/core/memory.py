"""Memory: refusing a job that cannot fit, and spooling arrays that outgrow it to disk."""

import gc
import mmap
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from pocherk.core.errors import PocherkError

_ALWAYS_FITS = 256 << 20
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")

MEMORY_BYTES = 64 << 20

Scalar = TypeVar("Scalar", bound=np.generic)


def require_memory(size: int, job: str, way_out: str) -> None:
    """``job`` starts the message, as in 'The distances between 30,000 texts'."""
    if size > _ALWAYS_FITS and size > (free := free_memory()):
        raise PocherkError(
            f"{job} would take {size / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free. "
            + way_out
        )


@contextmanager
def paused_collection() -> Iterator[None]:
    """For making many objects that hold no cycles."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def free_memory() -> int:
    """Bytes that the machine, the container and this process's own limit all allow."""
    import psutil

    process = psutil.Process()
    free = [psutil.virtual_memory().available]
    if sys.platform == "linux":
        if (address_space := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
            free.append(address_space - process.memory_info().vms)
        limits = [
            path.read_text().strip() for path in map(Path, _CONTAINER_LIMITS) if path.exists()
        ]
        free += [int(limit) - process.memory_info().rss for limit in limits if limit.isdigit()]
    return max(min(free), 0)


class Spool(Generic[Scalar]):
    """A flat array written once, piece by piece."""

    def __init__(self, dtype: type[Scalar]) -> None:
        self._dtype = np.dtype(dtype)
        self._held = bytearray()
        self._file: IO[bytes] | None = None

    def append(self, piece: NDArray[Scalar]) -> None:
        self._held += np.ascontiguousarray(piece, self._dtype).data
        if self._file or len(self._held) > MEMORY_BYTES:
            try:
                self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
                self._file.write(self._held)
                self._file.flush()
            except OSError as error:
                raise PocherkError(
                    f"Cannot write a temporary file in {tempfile.gettempdir()}: {error.strerror}. "
                    "Free some space there, or set TMPDIR to a folder that has it."
                ) from error
            self._held = bytearray()

    def finish(self) -> NDArray[Scalar]:
        """The whole array, read-only."""
        if self._file is None:
            return np.frombuffer(memoryview(self._held).toreadonly(), self._dtype)
        with self._file as file:
            return np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), self._dtype)


def release(array: NDArray[Any]) -> None:
    """Hand back the pages of a large mapped array. They are read again when next touched."""
    owner: Any = array
    while isinstance(owner, np.ndarray):
        owner = owner.base
    if isinstance(owner, memoryview):
        owner = owner.obj
    if isinstance(owner, mmap.mmap) and array.nbytes > MEMORY_BYTES and hasattr(owner, "madvise"):
        owner.madvise(mmap.MADV_DONTNEED)
