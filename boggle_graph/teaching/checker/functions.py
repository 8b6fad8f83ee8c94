"""Running a solver that is a Python function, in this process."""

import inspect
import linecache
import sys
from collections.abc import Iterable, Iterator
from importlib.util import decode_source
from itertools import islice
from types import ModuleType
from typing import Any

from ...messages import excerpt
from .case import Case
from .sandbox import Sandbox
from .trial import NoSolverError, Outcome, Runner

LOAD_SECONDS = 10
_MAX_WORDS = 20_000  # A generator may never end.
_TIMING_LIMIT = 60
# A student's file is run under this module name. The name is not "__main__", so the file does not
# run its own tests.
_MODULE = "submission"


class FunctionRunner(Sandbox, Runner):
    """Calls a function in a sandbox. Give the function here, or `load` it from a file."""

    def __init__(self, solver: Any = None) -> None:
        file = getattr(getattr(solver, "__code__", None), "co_filename", "")
        super().__init__(file, getattr(solver, "__globals__", {}))
        self.solver = solver

    def load(self, source: bytes, file: str, name: str = "") -> Outcome:
        """Run a student's file and, unless that fails, find its solver.

        The solver is the function called `name`. If no name is given, it is the function called
        `solver`, or else the only function that needs two arguments.
        """
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        self.file = module.__file__ = file
        self.names = vars(module)

        def run_file(_: Outcome) -> None:
            text = decode_source(source)
            linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
            exec(compile(text, file, "exec", dont_inherit=True), self.names)

        outcome = self.call(run_file, LOAD_SECONDS)
        if not outcome.ending:
            self.solver = _solver_in(self.names, name)
        return outcome

    def run(self, case: Case, seconds: float) -> Outcome:
        return self.solve(case.arguments, seconds)

    def solve(self, arguments: list[Any], seconds: float) -> Outcome:
        """Call the solver, and turn what it returns into a list of words."""
        original = repr(arguments)

        def call_solver(outcome: Outcome) -> None:
            value = self.solver(*arguments)
            is_collection = isinstance(value, Iterable) and not isinstance(value, str)
            items = list(islice(value, _MAX_WORDS)) if is_collection else [None]
            if not all(isinstance(item, str) for item in items):
                outcome.returned = excerpt(items if isinstance(value, Iterator) else value, 80)
                return
            outcome.answer = [str.__str__(item) for item in items]
            if repr(arguments) != original:
                outcome.remarks.append(
                    "The solver changes its arguments, and does not change them back. It was given "
                    "copies, but another caller could lose their board or their words."
                )
            if not isinstance(value, list):
                outcome.remarks.append(
                    f"The solver returns a {type(value).__name__}. That is accepted, though "
                    "boggle_solver returns a sorted list."
                )

        outcome = self.call(call_solver, seconds)
        if outcome.printed:
            outcome.remarks.insert(0, "The solver prints, but only what it returns counts.")
        return outcome

    def plain_seconds(self, case: Case) -> float:
        """Time the trie search inside the sandbox, to make the comparison fair.

        If threads are not available, the sandbox slows down all the code that it runs.
        """
        times = []
        self.call(lambda _: times.append(Runner.plain_seconds(self, case)), _TIMING_LIMIT)
        return times[0]


def _solver_in(names: dict[str, Any], name: str) -> Any:
    if callable(solver := names.get(name or "solver")):
        return solver
    if name:
        raise NoSolverError(f"has no function {name}")
    found = {value: key for key, value in names.items() if _is_candidate(value)}
    if not found:
        raise NoSolverError("has no function solver(dictionary, mat)")
    if len(found) > 1:
        raise NoSolverError(
            f"has no function solver, and several of two arguments ({', '.join(found.values())}): "
            "call one solver",
            hint="or name it as FILE.py:NAME",
        )
    return next(iter(found))


def _is_candidate(value: Any) -> bool:
    """Whether `value` is a function that is defined in the file and needs two arguments."""
    if not inspect.isfunction(value) or value.__module__ != _MODULE:
        return False
    parameters = inspect.signature(value).parameters.values()
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters) == 2
