"""How large a class may be before it is split."""

from typing import NamedTuple

from ...runtime import jit


class Limits(NamedTuple):
    """Limits that keep a worker's memory under 1 GB, and each kernel call under about a second."""

    terms: int
    paths: int
    steps: int
    """The steps that a search takes between two checks of the clock."""


COMPILED, IN_PYTHON = Limits(10_000_000, 2_000_000, 1_000_000), Limits(200_000, 300_000, 5_000)


def limits() -> Limits:
    return COMPILED if jit.has_numba() else IN_PYTHON
