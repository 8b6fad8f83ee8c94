"""The checker of students' solvers."""

from .check import check_solver
from .report import SolverReport

__all__ = ["SolverReport", "check_solver"]
