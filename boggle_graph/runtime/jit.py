"""Whether and how to compile. Importing this module does not import numba."""

import atexit
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from threading import Lock
from typing import Any, TypeVar

from ..messages import warn
from ..validation import check_choice
from .clock import Clock, OutOfTime

T = TypeVar("T")

ENGINES = ("auto", "python", "compiled")

_kernels: dict[str, Any] = {}
_failures: list[str] = []
_compiling = Lock()
if hasattr(os, "register_at_fork"):
    # A fork waits for a compile. Its child would inherit numba's locks, with nobody to free them.
    _free = _compiling.release
    os.register_at_fork(before=_compiling.acquire, after_in_parent=_free, after_in_child=_free)


def has_numba() -> bool:
    """Whether numba is installed, and has not failed in this process."""
    return not _failures and find_spec("numba") is not None


def check_engine(engine: str) -> None:
    """Refuse an unknown engine, and the compiled one if numba is missing."""
    check_choice("engine", engine, ENGINES)
    if engine == "compiled" and find_spec("numba") is None:
        raise ImportError(
            "the compiled engine needs numba: pip install numba, or install boggle-graph "
            'with its fast extra (pip install ".[fast]")'
        )


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first call, releasing the GIL, and cached on disk where that is possible."""
    import numba

    if getattr(numba.config, "DISABLE_JIT", False):
        raise RuntimeError("NUMBA_DISABLE_JIT is set, so nothing can be compiled")
    # Kernels allocate nothing, so they can do without reference counts, which are atomic.
    compiled = numba.njit(nogil=True, _nrt=False)(function)
    with suppress(RuntimeError):  # No folder for the cache can be written.
        compiled.enable_caching()
    return _kernels.setdefault(function.__name__, compiled)


def is_loaded(name: str) -> bool:
    """Whether the kernel of this name can run without an import or a compile."""
    return not _failures and bool(getattr(_kernels.get(name), "signatures", None))


def is_worth_it(name: str, spent: float, to_come: float) -> bool:
    """Whether to move to a kernel, given the seconds spent in Python and those still expected."""
    if is_loaded(name):
        return spent > 0.05
    return spent > 0.3 and to_come > 2.0 and has_numba()


def try_compiled(first_call: Callable[[], T], engine: str, clock: Clock) -> T | None:
    """Import a kernel and call it for the first time, which compiles it, within the timeout.

    If numba fails, engine "auto" gets None and must go on in Python. That warns once a process.
    """

    def job() -> T:
        with _compiling:
            return first_call()

    if engine == "auto" and not has_numba():
        return None
    try:
        return clock.wait_for(job)
    except Exception as error:  # A damaged cache or library can raise nearly anything.
        if engine == "compiled" or isinstance(error, OutOfTime | MemoryError):
            raise
        _failures.append(cause := f"{type(error).__name__}: {error}")
        if _failures[0] is cause:  # Several threads may fail at once; only the first warns.
            warn(
                f"numba cannot work ({cause}), so the slower Python engine is used. If its cache "
                "is damaged or full, set NUMBA_CACHE_DIR to a new folder"
            )
        return None


@atexit.register
def _cancel_compiles() -> None:
    """Stop a compile that outlived its timeout. To exit in the middle of LLVM could crash."""
    event = sys.modules.get("numba.core.event")
    if _compiling.locked() and event:
        # numba announces each pass of a compile. This listener then ends the compiling thread.
        stop = {"on_start": lambda *_: sys.exit(), "on_end": lambda *_: None}
        event.register("numba:run_pass", type("Cancel", (event.Listener,), stop)())
        _compiling.acquire()
