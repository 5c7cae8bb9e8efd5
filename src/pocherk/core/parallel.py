"""Long loops: spread over cores or any executor, in order, and saying how far they are."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import Any, TypeVar

from pocherk.core.errors import require_count
from pocherk.core.message import Note

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_cap: ContextVar[int | None] = ContextVar("jobs", default=None)
_limiting = Lock()


Listener = Callable[[Iterable[Any], Note, int | None], Iterator[Any]]
listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def cores() -> int:
    """How many cores to use."""
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(usable, _cap.get() or usable)


@contextmanager
def limit_jobs(jobs: int | None) -> Iterator[None]:
    """Use at most this many cores inside the ``with`` block, in BLAS too."""
    if jobs is None:
        yield
        return
    require_count("jobs", jobs)
    # The limit reaches only the libraries that are loaded, and each of these brings a BLAS.
    import scipy.linalg  # noqa: F401
    from threadpoolctl import threadpool_limits

    token = _cap.set(jobs)
    try:
        with threadpool_limits(jobs):
            yield
    finally:
        _cap.reset(token)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For work that BLAS's threads would only slow. The limit is the whole process's, so only one
    thread at a time sets it: a second would take it for the usual one, and restore it for good."""
    from threadpoolctl import threadpool_limits

    with ExitStack() as stack:
        if _limiting.acquire(blocking=False):
            stack.callback(_limiting.release)
            stack.enter_context(threadpool_limits(1))
        yield


def parallel_map(work: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
    """Map over threads: worth it for kernels and NumPy, which let go of the interpreter."""
    if (isinstance(items, Sized) and len(items) < 2) or cores() == 1:
        yield from map(work, items)
        return
    # The items fill the cores, so work on one of them starts no threads of its own.
    with ThreadPoolExecutor(cores(), initializer=_cap.set, initargs=(1,)) as pool:
        yield from bounded_map(pool, work, items, ahead=cores() + 1)


@contextmanager
def meanwhile(
    work: Callable[[Item], Outcome], items: Iterable[Item]
) -> Iterator[Iterator[Outcome]]:
    """Map in order on one other thread, while this one runs the ``with`` block and reads them."""
    if cores() == 1:
        yield map(work, items)
        return
    pool = ThreadPoolExecutor(1, initializer=_cap.set, initargs=(cores(),))
    try:
        yield pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)


def in_background(work: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
    """Map in order on one other thread, while this one makes the next items."""
    if cores() == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(1) as pool:
        yield from bounded_map(pool, work, items, ahead=16)


def bounded_map(
    executor: Executor,
    work: Callable[[Item], Outcome],
    items: Iterable[Item],
    ahead: int,
    abandon: Callable[[Future[Outcome]], object] = lambda future: future.cancel(),
) -> Iterator[Outcome]:
    """Like ``Executor.map``, but at most ``ahead`` results wait in memory."""
    pending: deque[Future[Outcome]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(work, item))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            abandon(future)


def batched(items: Iterable[Item], size_of: Callable[[Item], int], most: int) -> list[list[Item]]:
    """Consecutive items, grouped so that only a lone item is ever larger than ``most``."""
    batches: list[list[Item]] = []
    filled = 0
    for item in items:
        filled += size_of(item)
        if not batches or filled > most:
            batches.append([])
            filled = size_of(item)
        batches[-1].append(item)
    return batches


def track(items: Iterable[Item], description: Note, total: int | None = None) -> Iterator[Item]:
    """Yield the items, moving a progress bar if one is shown."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    listen = listener.get()
    return listen(items, description, total) if listen else iter(items)
