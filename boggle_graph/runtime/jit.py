"""Kernels: plain functions over arrays, which numba compiles if it is installed.

Importing this module imports neither numba nor numpy. Rules for writing a kernel:

- Stop after a budget of steps and keep the state in arrays, because Ctrl-C and timeouts have to
  wait until a kernel returns.
- Allocate nothing. Kernels are compiled without reference counts, which are slow.
- Use no recursion, which numba's cache cannot reload, and no `prange`, whose threads break forked
  processes. A kernel releases the GIL, so `parallel_map` can run it on several threads.
"""

import atexit
import dis
import hashlib
import inspect
import os
import pickle
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from threading import Lock
from types import CodeType, FunctionType, ModuleType
from typing import Any, Generic, TypeAlias, TypeVar

from ..messages import warn
from ..validation import check_choice
from .clock import Clock, OutOfTime

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
Array: TypeAlias = Any
"""A numpy array in a compiled kernel, and usually a `memoryview` when Python runs the kernel."""

ENGINES = ("auto", "python", "compiled")

# This maps each helper function to whether it has been registered with numba.
_helpers: dict[Callable[..., Any], bool] = {}
_loaded: set[str] = set()  # The names of the kernels that have machine code.
_failures: list[str] = []  # The errors that numba has raised in this process.
_compiling = Lock()
if hasattr(os, "register_at_fork"):
    # Make a fork wait until a compile ends. Otherwise the child process would inherit numba's
    # locks, without the thread that releases them.
    _free = _compiling.release
    os.register_at_fork(before=_compiling.acquire, after_in_parent=_free, after_in_child=_free)


def has_numba() -> bool:
    """Whether numba is installed, and has not failed in this process."""
    return not _failures and find_spec("numba") is not None


def check_engine(engine: str) -> None:
    """Raise an error if the engine is unknown, or if it is "compiled" and numba is missing."""
    check_choice("engine", engine, ENGINES)
    if engine == "compiled" and find_spec("numba") is None:
        raise ImportError(
            "the compiled engine needs numba: pip install numba, or install boggle-graph "
            'with its fast extra (pip install ".[fast]")'
        )


def is_loaded(name: str) -> bool:
    """Whether the kernel of this name has been compiled, or read from the cache, already."""
    return name in _loaded and not _failures


def is_worth_it(name: str, spent: float, to_come: float) -> bool:
    """Whether switching from Python to the named kernel is likely to save time.

    `spent` is the number of seconds spent in Python so far. `to_come` is the number of seconds that
    Python is expected to need for the rest.
    """
    if is_loaded(name):
        return spent > 0.05
    return spent > 0.3 and to_come > 1.0 and has_numba()


def helper(function: F) -> F:
    """Mark a function that kernels call. It stays an ordinary function, which Python can call."""
    _helpers[function] = False
    return function


class Kernel(Generic[T]):
    """A function whose arguments are numbers, arrays, and tuples or named tuples of those.

    Make one with the decorator `@kernel`. Its `function` is the undecorated function.
    """

    def __init__(self, function: Callable[..., T]) -> None:
        self.function = helper(function)
        self._compiled: dict[Hashable, Callable[..., T]] = {}

    def __call__(self, *arguments: Any, clock: Clock | None = None, engine: str = "auto") -> T:
        """Run the function: as machine code if `compile` gives it, and otherwise as Python."""
        if compiled := self.compile(*arguments, clock=clock, engine=engine):
            return compiled(*arguments)
        return self.function(*_as_views(arguments))

    def compile(
        self, *arguments: Any, clock: Clock | None = None, engine: str = "auto"
    ) -> Callable[..., T] | None:
        """The machine code for arguments of these types, or None if Python has to do the work.

        It raises `OutOfTime` if the clock runs out first. Compiling then continues in the
        background. If numba fails, the engine "compiled" raises numba's error, and the engine
        "auto" warns once in each process.
        """
        if engine == "python" or (engine == "auto" and not has_numba()):
            return None
        if (types := _types_of(arguments)) not in self._compiled:
            try:
                (clock or Clock()).wait_for(lambda: self._load(types, arguments))
            except Exception as error:  # A damaged cache or library can raise nearly anything.
                if engine == "compiled" or isinstance(error, OutOfTime | MemoryError):
                    raise
                _failures.append(cause := f"{type(error).__name__}: {error}")
                if _failures[0] is cause:  # Several threads may fail at once; only the first warns.
                    warn(
                        f"numba cannot work ({cause}), so the slower Python engine is used",
                        hint="if its cache is damaged or full, set NUMBA_CACHE_DIR to a new folder",
                    )
        return self._compiled.get(types)

    def _load(self, types: Hashable, arguments: tuple[Any, ...]) -> None:
        """Compile the function, or read it from numba's cache on disk."""
        with _compiling:
            # Another thread may have compiled the function while this thread waited for the lock.
            if types in self._compiled:
                return
            import numba.extending

            from . import intrinsics

            if numba.config.DISABLE_JIT:
                raise RuntimeError("NUMBA_DISABLE_JIT is set, so nothing can be compiled")
            for function, is_registered in list(_helpers.items()):
                if not is_registered:
                    numba.extending.register_jitable(forceinline=True)(function)
                    _helpers[function] = True

            # numba refreshes its cache only when the kernel's own file changes. It does not notice
            # changes to helpers or constants in other files. But it names its cache files after the
            # function, so add a hash of all those dependencies to the function's name.
            sources = map(inspect.getsource, [intrinsics, sys.modules[__name__]])
            contents = repr([types, *sources, *_ingredients(self.function)])
            name, digest = self.function.__name__, hashlib.sha256(contents.encode()).hexdigest()
            self.function.__qualname__ = f"{name}_{digest[:16]}"
            compiled = numba.njit(nogil=True, _nrt=False)(self.function)
            with suppress(RuntimeError):  # Raised if no folder for the cache can be written.
                compiled.enable_caching()
            compiled.compile(tuple(map(numba.typeof, arguments)))
            self._compiled[types] = compiled
            _loaded.add(name)


kernel = Kernel


def _types_of(value: Any) -> Any:
    """The types of some arguments, with the names of the fields of any named tuples."""
    if isinstance(value, tuple):
        return getattr(value, "_fields", None), *map(_types_of, value)
    return getattr(value, "dtype", value.__class__)


def _as_views(value: Any) -> Any:
    """Replace one-dimensional arrays by memoryviews, whose entries are Python's own integers.

    Python's integers are faster than numpy's, and they do not overflow when the array has a small
    integer type.
    """
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(_as_views, value))
    return value.data if getattr(value, "ndim", 0) == 1 else value


def _ingredients(value: Any, names: tuple[str, ...] = ()) -> Iterator[object]:
    """Yield everything about a value that can affect a kernel's machine code.

    For a kernel or a helper, this is its code and the global values that it uses.

    For a module, only the attributes listed in `names` are included.
    """
    if isinstance(value, FunctionType) and value in _helpers:
        codes = [value.__code__]
        # The list grows during the loop, because the code of an inner function is stored among the
        # constants of the outer function.
        for code in codes:
            codes += [item for item in code.co_consts if isinstance(item, CodeType)]
            yield code.co_code, code.co_names, value.__defaults__
            yield from (item for item in code.co_consts if not isinstance(item, CodeType))
            for step in dis.get_instructions(code):
                if step.opname == "LOAD_GLOBAL":
                    yield from _ingredients(value.__globals__.get(step.argval), code.co_names)
    elif isinstance(value, ModuleType):
        for name in names:
            yield from _ingredients(vars(value).get(name), tuple(n for n in names if n != name))
    else:
        yield pickle.dumps(value), getattr(value, "_fields", None)


@atexit.register
def _cancel_compiles() -> None:
    """Stop a compile that outlived its timeout, since exiting while LLVM runs could crash."""
    event = sys.modules.get("numba.core.event")
    if _compiling.locked() and event:
        # numba calls its listeners before each compiler pass. This listener ends the compiling
        # thread.
        stop = {"on_start": lambda *_: sys.exit(), "on_end": lambda *_: None}
        event.register("numba:run_pass", type("Cancel", (event.Listener,), stop)())
        _compiling.acquire()
