import numpy as np
import pytest

from boggle_graph.runtime import jit
from boggle_graph.runtime.bits import lowest_bit, popcount, prefetch, sixteen_hits
from boggle_graph.runtime.clock import Clock, OutOfTime

from ..processes import WITHOUT_NUMBA, run_python


@jit.helper
def doubled(number):
    return 2 * number


@jit.kernel
def describe(numbers, masks, out):
    for at in range(len(numbers)):
        prefetch(numbers, at + 100)
        out[at, 0], out[at, 1] = popcount(numbers[at]), doubled(lowest_bit(numbers[at]))
    return sixteen_hits(masks, 1, masks[0])


def test_bit_operations_and_helpers_work_on_both_engines(engine):
    numbers, out = np.array([1, 12, 2**63, 2**64 - 1], np.uint64), np.zeros((4, 2), np.int64)
    masks = np.array([4, *range(16)], np.uint32)
    assert describe(numbers, masks, out, engine=engine) == 0b1111000011110000
    assert out.tolist() == [[1, 0], [2, 4], [1, 126], [64, 0]]


def test_a_compile_for_new_types_keeps_to_the_timeout():
    arguments = np.ones(1, np.uint8), np.zeros(17, np.uint64), np.zeros((1, 2), np.int8)
    with jit._compiling, pytest.raises(OutOfTime):
        describe(*arguments, clock=Clock(0.01))


FILES = {
    "parts.py": """
from typing import NamedTuple
from boggle_graph.runtime.jit import helper
OFFSET, SCALE, UNUSED = 1, 10, 0
class Pair(NamedTuple):
    left: int; right: int
@helper
def inner(x):
    return x + OFFSET
@helper
def outer(x):
    return inner(x) * 2
""",
    "top.py": """
import parts
from parts import outer
from boggle_graph.runtime.jit import kernel
@kernel
def total(pair):
    return outer(pair.left) * parts.SCALE
""",
}
PROGRAM = """
    import parts, top
    print(top.total(parts.Pair(3, 4)))
"""


@pytest.fixture
def run(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    start = f"import sys; sys.path.insert(0, {str(tmp_path)!r}); sys.dont_write_bytecode = True\n"
    cache = str(tmp_path / "cache")
    return lambda prelude="": int(run_python(PROGRAM, start + prelude, NUMBA_CACHE_DIR=cache))


def test_without_numba_a_kernel_runs_as_python(run):
    assert run(WITHOUT_NUMBA) == 80


@pytest.mark.slow
def test_the_cache_notices_what_goes_into_a_kernel_and_nothing_else(run, tmp_path):
    def edit(old, new):
        path = tmp_path / "parts.py"
        path.write_text(path.read_text().replace(old, new))
        return run(), len(list(tmp_path.rglob("*.nbc")))

    assert run() == 80
    [compiled] = tmp_path.rglob("*.nbc")
    written = compiled.stat().st_mtime_ns
    assert edit("1, 10, 0", "1, 10, 7\n# A comment moves the helpers down.") == (80, 1)
    assert compiled.stat().st_mtime_ns == written
    assert edit("x + OFFSET", "x - OFFSET") == (40, 2)
    assert edit("= 1, 10", "= 2, 10") == (20, 3)
    assert edit("= 2, 10", "= 2, 100") == (200, 4)
    assert edit("left: int; right: int", "right: int; left: int") == (400, 5)
