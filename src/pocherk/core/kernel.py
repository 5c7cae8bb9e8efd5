"""Hot loops, written once: interpreted while that is cheaper than loading Numba, then compiled."""

import threading
import zlib
from collections.abc import Callable
from pickle import UnpicklingError
from typing import Any, ClassVar

import numpy as np

# Interpreted steps that take about as long as importing Numba, and as loading one more kernel.
_STEPS_TO_LOAD_NUMBA = 3_000_000
_STEPS_TO_LOAD_KERNEL = 30_000
# From Numba's cache: no writable folder, a full disk, a file cut short.
_CACHE_FAILURES = (RuntimeError, OSError, EOFError, UnpicklingError)


class Kernel:
    """A loop over flat or 2-D arrays and numbers that calls no function of ours.

    Pass what the loop reads by position and what it writes by keyword, and say how many
    ``steps`` its innermost body runs. The loop may only index its arrays and take their ``len``
    or ``shape``, must use constants by their bare names, and must keep its integers within 63
    bits, to mean the same in both modes.
    """

    on_compiling: ClassVar[Callable[[], object] | None] = None
    """Called, from any thread, whenever a loop is not in Numba's cache."""

    _lock = threading.Lock()
    _numba_loaded: ClassVar[bool] = False
    _steps_interpreted: ClassVar[int] = 0

    def __init__(self, loop: Callable[..., Any], *, reorder_sums: bool = False) -> None:
        self._loop = loop
        self._reorder_sums = reorder_sums
        self._compiled: Callable[..., Any] | None = None
        self._own_steps = 0

    def __call__(self, *inputs: Any, steps: int, **outputs: Any) -> Any:
        if self._stays_interpreted(steps):
            # A memoryview hands out Python numbers, many times faster than NumPy's scalars.
            views = {name: _as_view(value) for name, value in outputs.items()}
            return self._loop(*map(_as_view, inputs), **views)
        arrays = [*map(_read_only, inputs)]
        try:
            return self._compile()(*arrays, **outputs)
        except _CACHE_FAILURES:  # They come before the loop starts, so nothing is written yet.
            self._compiled = self._jit(cache=False)
            return self._compiled(*arrays, **outputs)

    def _stays_interpreted(self, steps: int) -> bool:
        if self._compiled:
            return False
        self._own_steps += steps
        Kernel._steps_interpreted += steps
        if Kernel._numba_loaded:
            return self._own_steps < _STEPS_TO_LOAD_KERNEL
        return Kernel._steps_interpreted < _STEPS_TO_LOAD_NUMBA

    def _compile(self) -> Callable[..., Any]:
        if self._compiled is None:
            with Kernel._lock:
                self._compiled = self._compiled or self._jit(cache=True)
        return self._compiled

    def _jit(self, cache: bool) -> Callable[..., Any]:
        import numba

        if not Kernel._numba_loaded:
            _listen_for_compiling()
        Kernel._numba_loaded = True
        fastmath = {"reassoc", "contract", "nsz"} if self._reorder_sums else False
        jit = numba.njit(cache=cache, nogil=True, fastmath=fastmath, error_model="numpy")
        return jit(_named_for_its_constants(self._loop))

    @classmethod
    def expect(cls, steps: int) -> None:
        """Announce work to come, so that a large job does not start out interpreted."""
        if steps >= _STEPS_TO_LOAD_NUMBA:
            cls._steps_interpreted += steps


def _listen_for_compiling() -> None:
    from numba.core import event

    class Compiling(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if Kernel.on_compiling:
                Kernel.on_compiling()

        def on_end(self, _: object) -> None:
            pass

    event.register("numba:compile", Compiling())


def _named_for_its_constants(loop: Callable[..., Any]) -> Callable[..., Any]:
    """Numba freezes globals into the machine code, yet watches only the loop's own file. It files
    that code under the function's name, so a name that follows the constants is never stale."""
    used = map(loop.__globals__.get, loop.__code__.co_names)
    constants = [it for it in used if isinstance(it, int | float | tuple | np.ndarray | np.generic)]
    digest = zlib.crc32(b" ".join(np.asarray(it).tobytes() for it in constants))
    loop.__qualname__ = f"{loop.__name__}_{digest:08x}"
    return loop


def _as_view(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.data
    return value.item() if isinstance(value, np.generic) else value


def _read_only(value: Any) -> Any:
    """Numba compiles anew for each layout and for read-only arrays, so all inputs get one."""
    if not isinstance(value, np.ndarray):
        return value
    view = np.ascontiguousarray(value).view()
    view.flags.writeable = False
    return view
