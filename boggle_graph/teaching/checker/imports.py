"""Keeping a submission from importing this package, or a classmate's solver.

This stops the plain `import` that would earn full marks for no work. It is not a security
barrier: a submission can still read any file that its user can.

A copy of this file also runs at the start of a student's program that is written in Python. So it
imports only a few quick modules of the standard library, and must work in older Pythons too.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from filecmp import cmp
from importlib.machinery import PathFinder
from os import path

_PACKAGE = "boggle_graph"


class ImportBan:
    """An import finder that raises ImportError for a banned module, inside a `with` block.

    `others` are the other files that are being graded. One of them, or a copy of one, is banned if
    `has_solver` is true for it. Otherwise it is only a helper module.
    """

    def __init__(self, others: Sequence[str] = (), has_solver: Callable[[str], bool] = bool):
        self.others, self.has_solver = others, has_solver

    def find_spec(self, name: str, folders: Sequence[str] | None, target: object = None) -> None:
        """Refuse a banned module, and leave any other to the finders that come after this one."""
        file = getattr(PathFinder.find_spec(name, folders), "origin", None) or ""
        namesakes = (other for other in self.others if path.split(other)[1] == path.split(file)[1])
        if name == _PACKAGE or (any(cmp(file, f) for f in namesakes) and self.has_solver(file)):
            raise ImportError(f"a submission must do its own search, so it may not import {name}")

    def __enter__(self) -> None:
        # Python does not ask the finders about a module that is already imported. So this package
        # is also removed from `sys.modules` until the block ends.
        names = [name for name in sys.modules if name.partition(".")[0] == _PACKAGE]
        self.hidden = {name: sys.modules.pop(name) for name in names}
        sys.meta_path.insert(0, self)

    def __exit__(self, *_: object) -> None:
        sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
        sys.modules.update(self.hidden)
