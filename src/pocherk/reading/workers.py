"""Where batches are read when threads will not do: in worker processes, or on a Dask cluster.

Processes serve parsers that hold the interpreter's lock or their own. Dask schedules the batches
itself, and repeats those that are lost.
"""

import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from pocherk.core.errors import PocherkError, WrongTypeError
from pocherk.core.parallel import Item, Outcome, bounded_map, cores

# Workers do no linear algebra, and a crash is reported as an error, not as a dump of the stack.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "PYTHONFAULTHANDLER": ""}
# No more than loky's own queue holds: its shutdown stumbles over tasks that wait outside it.
_AHEAD_FOR_EACH_WORKER = 2
_SECONDS_BETWEEN_LOOKS = 0.5

CONNECT_SECONDS = 10
WAIT_FOR_WORKER_SECONDS = 60


def can_start_processes() -> bool:
    """A worker of someone's ``multiprocessing.Pool`` may have none of its own."""
    from multiprocessing import current_process

    return cores() > 1 and not current_process().daemon


def process_map(
    work: Callable[[Item], Outcome],
    items: Sequence[Item],
    name_of: Callable[[Item], object],
    meanwhile: Callable[[], object] = int,
) -> Generator[Outcome, None, None]:
    """Map in order over fresh processes, which end when the generator does or is closed.

    ``meanwhile`` is called here while they start.
    """
    # Unlike the standard pool, loky does not run the user's script again in each worker.
    from loky import ProcessPoolExecutor

    workers = min(cores(), len(items))
    pool = ProcessPoolExecutor(
        workers, initializer=_serve, initargs=(os.getpid(),), env=_ENVIRONMENT
    )
    done = 0
    try:
        with _interrupts_ignored():
            pool.submit(int)  # The first task starts the workers.
        meanwhile()
        ahead = _AHEAD_FOR_EACH_WORKER * workers
        for outcome in bounded_map(pool, work, items, ahead, _await_queueing):
            yield outcome
            done += 1
    except BrokenExecutor as error:
        raise PocherkError(
            f"A worker process died at {name_of(items[done])} or soon after it. If memory ran "
            "out, use fewer cores (--jobs). Otherwise something there crashes its parser: read "
            "the texts one at a time to find it."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _await_queueing(task: Future[Outcome]) -> None:
    """loky's shutdown fails on a task that is cancelled, or not yet handed to the workers."""
    deadline = time.monotonic() + 1
    while not (task.running() or task.done()) and time.monotonic() < deadline:
        time.sleep(0.005)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it even if it is killed."""
    import psutil

    def follow() -> None:
        with suppress(psutil.NoSuchProcess):
            while psutil.Process(parent).status() != psutil.STATUS_ZOMBIE:
                time.sleep(_SECONDS_BETWEEN_LOOKS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Processes started meanwhile inherit this, and so stay silent on Ctrl-C as they start up."""
    handler = signal.getsignal(signal.SIGINT)
    if handler is None or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def cluster_map(
    scheduler: Any, work: Callable[[Item], Outcome], items: Sequence[Item]
) -> Iterator[Outcome]:
    """Map in order over the cluster at an address, or behind a ``distributed.Client``."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise PocherkError("A scheduler needs Dask: install pocherk's 'dask' extra.") from error
    if not isinstance(scheduler, str | Client):
        raise WrongTypeError(f"scheduler must be an address or a Dask Client, not {scheduler!r}.")
    with ExitStack() as stack:
        client: Any = scheduler
        try:
            if isinstance(scheduler, str):
                client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
                stack.enter_context(client)
            client.wait_for_workers(1, timeout=WAIT_FOR_WORKER_SECONDS)
        except (OSError, ValueError) as error:
            raise PocherkError(
                f"No Dask scheduler with a worker answers at {scheduler}: {error}. Check the "
                "address, or leave it out to work on this machine."
            ) from error
        # Not pure: a file may have changed since the same batch was last read.
        executor = client.get_executor(pure=False)
        try:
            yield from bounded_map(executor, work, items, 2 * sum(client.nthreads().values()))
        except (KilledWorker, OSError) as error:
            raise PocherkError(
                f"The Dask cluster failed while reading: {error}. Each worker needs this version "
                "of pocherk, and the files under the same paths."
            ) from error
