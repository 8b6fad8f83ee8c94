"""Whether and how to compile. Importing this module does not import numba."""

import os
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any

from ..errors import check_choice

ENGINES = ("auto", "python", "compiled")

_kernels: dict[str, Any] = {}


@cache
def has_numba() -> bool:
    """Whether numba is installed and imports; a release too old for numpy does not."""
    try:
        import numba  # noqa: F401
    except ImportError:
        return False
    return True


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


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first call, releasing the GIL, and cached on disk where that is possible."""
    import numba

    if function.__name__ not in _kernels:
        # Kernels allocate nothing, so they can do without reference counts, which are atomic.
        options = {"nogil": True, "_nrt": False}
        try:
            compiled = numba.njit(cache=True, **options)(function)
        except RuntimeError:  # No folder for the cache can be written.
            compiled = numba.njit(**options)(function)
        _kernels[function.__name__] = compiled
    return _kernels[function.__name__]


def is_loaded(name: str) -> bool:
    """Whether the kernel of this name can run without an import or a compile."""
    return bool(getattr(_kernels.get(name), "signatures", None))


def is_worth_it(name: str, spent: float, to_come: float) -> bool:
    """Whether to move to a kernel, given the seconds spent in Python and those still expected."""
    if is_loaded(name):
        return spent > 0.05
    return spent > 0.3 and to_come > 2.0 and has_numba()
