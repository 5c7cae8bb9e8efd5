"""Long work, done one piece at a time behind the pages, with its progress and a way to stop it."""

import logging
import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from contextvars import copy_context
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pocherk.app.speech import note_of
from pocherk.app.studies import new_id
from pocherk.core.errors import PocherkError, held_notes
from pocherk.core.message import Message, Note
from pocherk.core.parallel import listener

_WORTH_WAITING = 0.25
"""Seconds. What takes less is shown done, not in progress."""


class _Stop(BaseException):
    """Not an ``Exception``, which a reader would take for a damaged file."""


@dataclass(eq=False)
class Job:
    target: Path
    """The file that it makes."""
    work: Callable[[], None]
    id: str = field(default_factory=new_id)
    step: Note = field(default_factory=lambda: Message("app.jobs.waiting"))
    share: float | None = None
    failure: Note | None = None
    is_cancelled: bool = False
    ended: threading.Event = field(default_factory=threading.Event)
    _is_counting: bool = False

    def cancel(self) -> None:
        """The work stops at its next step, and the page need not wait for that."""
        if not self.ended.is_set():
            self.is_cancelled, self.failure = True, Message("app.jobs.cancelled")
            self.ended.set()

    def run(self) -> None:
        listener.set(self._follow)
        self.step = Message("app.jobs.working")
        try:
            self._stop_if_cancelled()
            with held_notes():
                self.work()
        except _Stop:
            pass
        except (PocherkError, OSError) as error:
            self.failure = self.failure or note_of(error)
        except MemoryError:
            self.failure = Message("app.jobs.memory")
        except Exception as error:
            logging.getLogger(__name__).exception("Making %s failed", self.target.name)
            self.failure = Message("app.jobs.fault", error=type(error).__name__)
        self.ended.set()

    def _follow(self, items: Iterable[Any], step: Note, total: int | None) -> Iterator[Any]:
        """The outermost loop shows the progress, and any loop can be stopped."""
        is_outermost, self._is_counting = not self._is_counting, True
        try:
            for done, item in enumerate(items):
                self._stop_if_cancelled()
                if is_outermost:
                    self.step, self.share = step, done / total if total and total > 1 else None
                yield item
            self._stop_if_cancelled()
        finally:
            if is_outermost:
                self._is_counting, self.step, self.share = False, Message("app.jobs.working"), None

    def _stop_if_cancelled(self) -> None:
        if self.is_cancelled:
            raise _Stop


class Jobs:
    """A job is known by the file that it makes, so after a restart a page asks for it again."""

    def __init__(self) -> None:
        self._jobs: dict[Path, Job] = {}
        self._lock = threading.Lock()
        self._queue: queue.SimpleQueue[Job] = queue.SimpleQueue()
        threading.Thread(target=copy_context().run, args=[self._serve], daemon=True).start()

    def start(self, target: Path, work: Callable[[], None]) -> Job:
        """Unless it is under way, or has failed and not been forgotten."""
        with self._lock:
            if target not in self._jobs:
                self._jobs[target] = Job(target, work)
                self._queue.put(self._jobs[target])
            return self._jobs[target]

    def pending(self, target: Path, work: Callable[[], None]) -> Job | None:
        """None once the file is there."""
        if not target.exists():
            job = self.start(target, work)
            if not job.ended.wait(_WORTH_WAITING) or job.failure:
                return job
        return None

    def find(self, job: str) -> Job | None:
        with self._lock:
            return next((it for it in self._jobs.values() if it.id == job), None)

    def forget(self, is_meant: Callable[[Path], bool]) -> None:
        with self._lock:
            for target in list(filter(is_meant, self._jobs)):
                self._jobs.pop(target).cancel()

    def _serve(self) -> None:
        while True:
            job = self._queue.get()
            job.run()
            with self._lock:
                if not job.failure and self._jobs.get(job.target) is job:
                    del self._jobs[job.target]
            del job  # It may hold the texts of a study that is deleted next.
