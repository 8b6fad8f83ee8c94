"""Keeping a submission from importing this package, or a classmate's solver.

This stops the plain `import` that would earn full marks for no work. It is not a security
barrier: a submission can still read any file that its user can.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.machinery import PathFinder
from typing import Any

PACKAGE = "boggle_graph"
REFUSAL = "a submission must do its own search, so it may not import"


@dataclass
class ImportBan:
    """A finder for `sys.meta_path` that finds nothing, and raises for a banned module."""

    is_classmate: Callable[[str], bool] = lambda file: False
    """Whether the module in this file is another student's submission."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        spec = PathFinder.find_spec(name, path)
        if name == PACKAGE or (spec and spec.origin and self.is_classmate(spec.origin)):
            raise ImportError(f"{REFUSAL} {name}")

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Apply the ban. Python asks no finder for a loaded module, so the package is hidden."""
        names = [name for name in sys.modules if name.partition(".")[0] == PACKAGE]
        hidden = {name: sys.modules.pop(name) for name in names}
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
            sys.modules.update(hidden)
