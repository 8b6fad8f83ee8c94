"""Running a solver that is a Python function, in this process."""

import inspect
import linecache
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib.util import decode_source
from itertools import islice
from types import ModuleType
from typing import Any

from ...messages import excerpt
from .case import Case
from .imports import ImportBan
from .sandbox import Sandbox
from .trial import NoSolverError, Outcome, Runner, trie_seconds

Solver = Callable[[list[str], list[list[str]]], Any]

_MAX_WORDS = 20_000  # A generator may never end.
_TIMING_LIMIT = 60
# A student's file is run under this module name. The name is not "__main__", so the file does not
# run its own tests.
_MODULE = "submission"


class FunctionRunner(Runner):
    """Calls a function in a sandbox, and turns what it returns into a list of words."""

    def __init__(self, solver: Solver, sandbox: Sandbox | None = None) -> None:
        file = getattr(getattr(solver, "__code__", None), "co_filename", "")
        self.solver = solver
        self.sandbox = sandbox or Sandbox(file, getattr(solver, "__globals__", None))

    def run(self, case: Case, seconds: float, *, swapped: bool = False) -> Outcome:
        arguments: list[Any] = [case.dictionary, case.mat]

        def solve(outcome: Outcome) -> None:
            value = self.solver(*(reversed(arguments) if swapped else arguments))
            is_collection = isinstance(value, Iterable) and not isinstance(value, str)
            items = list(islice(value, _MAX_WORDS)) if is_collection else None
            if items is not None and all(isinstance(item, str) for item in items):
                outcome.answer = [str.__str__(item) for item in items]
                outcome.returned = "list" if isinstance(value, list) else type(value).__name__
            else:
                outcome.returned = excerpt(items if isinstance(value, Iterator) else value, 80)
            outcome.changed_arguments = _differ(arguments, [case.dictionary, case.mat])

        return self.sandbox.call(solve, seconds)

    def plain_seconds(self, case: Case) -> float:
        """Time the trie search inside the sandbox, to make the comparison fair.

        If threads are not available, the sandbox slows down all the code that it runs.
        """
        times = []
        self.sandbox.call(lambda _: times.append(trie_seconds(case)), _TIMING_LIMIT)
        return times[0]


def _differ(arguments: list[Any], originals: list[Any]) -> bool:
    try:
        return arguments != originals
    except ValueError:  # The solver has put numpy arrays in place of the rows.
        return True


def load(
    source: str | bytes,
    file: str,
    name: str,
    seconds: float,
    sandbox_type: type[Sandbox] = Sandbox,
    ban: ImportBan | None = None,
) -> FunctionRunner | Outcome:
    """Run a student's file, and find its solver. If the file fails, return how it failed.

    The solver is the function called `name`. If no name is given, it is the function called
    `solver`, or else the only function that needs two arguments. The import `ban` applies whenever
    the file's code runs. By default, only this package is banned.
    """
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = file
    sandbox = sandbox_type(file, vars(module))
    sandbox.imports = (ban or ImportBan()).in_force

    def run(_: Outcome) -> None:
        text = decode_source(source) if isinstance(source, bytes) else source
        linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
        exec(compile(text, file, "exec", dont_inherit=True), vars(module))

    outcome = sandbox.call(run, seconds)
    if outcome.error or outcome.stopped:
        return outcome
    return FunctionRunner(_solver_in(vars(module), name), sandbox)


def _solver_in(names: dict[str, Any], name: str) -> Solver:
    solver: Solver | None = names.get(name or "solver")
    if callable(solver):
        return solver
    if name:
        raise NoSolverError(f"has no function {name}")
    found = {value: key for key, value in names.items() if _is_candidate(value)}
    if len(found) == 1:
        return found.popitem()[0]  # type: ignore[no-any-return]
    if not found:
        raise NoSolverError("has no function solver(dictionary, mat)")
    raise NoSolverError(
        f"has no function solver, and several of two arguments ({', '.join(found.values())}): "
        "call one solver",
        hint="or name it as FILE.py:NAME",
    )


def _is_candidate(value: Any) -> bool:
    """Whether `value` is a function that is defined in the file and needs two arguments."""
    if not inspect.isfunction(value) or value.__module__ != _MODULE:
        return False
    parameters = inspect.signature(value).parameters.values()
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters) == 2
