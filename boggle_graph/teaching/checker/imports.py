"""Keeping a submission from importing this package, or a classmate's solver.

This stops the plain `import` that would earn full marks for no work. It is not a security
barrier: a submission can still read any file that its user can.
"""

import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.machinery import PathFinder
from inspect import isfunction
from itertools import permutations
from os.path import realpath
from runpy import run_path
from typing import Any

from .case import Case

PACKAGE = "boggle_graph"
REFUSAL = "a submission must do its own search, so it may not import"
_OTHER = "classmate"  # The module name under which another graded file is examined.
_ONE_TILE = Case(("a",), ("a",))


@dataclass
class ImportBan:
    """An import finder for `sys.meta_path` that raises ImportError for a banned module.

    It leaves all other modules to the finders that come after it.
    """

    others: Collection[str] = ()
    """The real paths of the other files that are being graded."""
    probe: Case = _ONE_TILE
    """An easy case. A function that solves it is a solver, and not just a helper function."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        spec = PathFinder.find_spec(name, path)
        if name == PACKAGE or (spec and spec.origin and self._is_classmate(spec.origin)):
            raise ImportError(f"{REFUSAL} {name}")

    def _is_classmate(self, file: str) -> bool:
        """Whether the file is being graded and holds a solver. If not, it may be a helper module.

        A function counts as a solver if it is called `solver`, or if it gives the right answer to
        `probe`.
        """
        if realpath(file) not in self.others:
            return False
        names = run_path(file, run_name=_OTHER)
        for function in (f for f in names.values() if isfunction(f) and f.__module__ == _OTHER):
            for arguments in permutations([self.probe.dictionary, self.probe.mat]):
                with suppress(Exception):  # Most functions are not meant for these arguments.
                    if {word.lower() for word in function(*arguments)} == self.probe.expected:
                        return True
        return "solver" in names

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Apply the ban inside a `with` block.

        Python does not ask the finders about a module that is already imported. So this package is
        also removed from `sys.modules` until the block ends.
        """
        names = [name for name in sys.modules if name.partition(".")[0] == PACKAGE]
        hidden = {name: sys.modules.pop(name) for name in names}
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
            sys.modules.update(hidden)
