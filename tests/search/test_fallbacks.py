"""Where numba fails or no thread can start, the answers stay the same."""

import subprocess
import sys

import numpy as np
import pytest

import boggle_graph as bg

from ..processes import run_python

# Each job would use one kernel; search_starts is the single-word solver's.
# The prelude makes even these small jobs worth a compile.
JOBS = {
    "find": "len(list(bg.find_matches(G, ['a' * 5], engine=ENGINE)))",
    "sweep": "bg.count_matches(G, ['a' * 5], engine=ENGINE).total()",
    "score": "bg.score_boards(['ct/sa'] * 300, ['cat', 'cats'], engine=ENGINE).sum()",
    "optimize": "bg.optimize_board((2, 2), ['cat', 'act', 'cats'], seed=0, restarts=2).score",
    "search_starts": "len(bg.find_words(HARD, ['a' * 20 + 'b'], engine=ENGINE))",
}
ANSWERS = {"find": "6712", "sweep": "6712", "score": "600", "optimize": "3", "search_starts": "1"}
PRELUDE = """
import warnings
import boggle_graph as bg
from boggle_graph.runtime import jit
jit.is_worth_it = lambda name, *_: name in KERNELS and jit.has_numba()
G, HARD = bg.board_graph("a" * 16), bg.board_graph("ab" + "a" * 23)
"""
FAULTS = {
    "jit disabled": "import os; os.environ['NUMBA_DISABLE_JIT'] = '1'\n",
    "llvmlite broken": """
import pathlib, sys, tempfile
folder = tempfile.TemporaryDirectory()
pathlib.Path(folder.name, "llvmlite.py").write_text("raise OSError('no libllvmlite.so')")
sys.path.insert(0, folder.name)
""",
}
# With this limit a file can be created but not written, as on a full disk.
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))\n"
# No stack of this size can be had.
NO_THREADS = """
import threading
threading.stack_size(1 << 60)
try:
    threading.Thread().start()
except RuntimeError:
    pass
else:
    raise SystemExit("a thread started")
"""


def run(jobs, fault="", engine="auto", then="", **env):
    """Run the jobs twice and check their answers. Returns the warnings, and what `then` prints."""
    kernels = [job.replace("optimize", "score") for job in jobs]
    code = f"""
        ENGINE, KERNELS = {engine!r}, {kernels}
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            print({", ".join(JOBS[job] for job in 2 * jobs)})
        for warning in caught:
            print(repr(warning.message))
        {then}
    """
    answers, *warned = run_python(code, fault + PRELUDE, **env).split("\n")
    assert answers.split() == [ANSWERS[job] for job in 2 * jobs]
    return warned


@pytest.mark.slow
def test_with_a_broken_llvmlite_auto_warns_once_whichever_job_meets_it():
    # Forgetting the failure lets each job be the first, without a process for each.
    code = f"""
        ENGINE, KERNELS = "auto", {list(JOBS)}
        for job in {list(JOBS.values())}:
            jit._failures.clear()
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                answers = eval(job), eval(job)
            print(*answers, len(caught), "no libllvmlite.so" in str(caught[0].message))
    """
    lines = run_python(code, FAULTS["llvmlite broken"] + PRELUDE).split("\n")
    assert lines == [f"{answer} {answer} 1 True" for answer in ANSWERS.values()]


def test_with_the_jit_disabled_auto_warns_once_for_all_kernels():
    [warning] = run(list(JOBS), FAULTS["jit disabled"])
    assert "NUMBA_DISABLE_JIT" in warning


def test_the_compiled_engine_names_the_cause_and_does_not_fall_back():
    with pytest.raises(AssertionError, match="RuntimeError: NUMBA_DISABLE_JIT is set"):
        run(["find"], FAULTS["jit disabled"], "compiled")


@pytest.mark.slow
@pytest.mark.parametrize("job", ["find", "sweep", "score", "search_starts"])
def test_with_a_full_disk_or_a_damaged_cache_auto_warns_once(job, tmp_path):
    cache = {"NUMBA_CACHE_DIR": str(tmp_path)}
    [warning] = run([job], FULL_DISK, **cache)
    assert "OSError" in warning
    assert run([job], **cache) == []
    for file in tmp_path.rglob("*.nbc"):
        file.write_bytes(file.read_bytes()[:100])
    [warning] = run([job], **cache)
    assert "NUMBA_CACHE_DIR" in warning


@pytest.mark.slow
def test_where_no_thread_can_start_the_calling_thread_does_the_work(engine):
    fault = NO_THREADS + "import sys; sys.modules['numba'] = None\n" * (engine == "python")
    # The compiled engine would share a count as large as this among threads.
    length, total = (9, "436984") if engine == "compiled" else (3, "408")
    count = f"print(bg.count_matches(G, ['a' * {length}], engine=ENGINE).total())"
    assert run(list(JOBS), fault, engine, then=count) == [total]


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        "bg.find_words(G, ['aa'], engine='compiled', timeout=0.1)",
        "bg.optimize_board((4, 4), bg.load_words('common'), timeout=1)",
    ],
    ids=["search", "optimize"],
)
def test_neither_a_timeout_nor_the_exit_waits_for_a_compile(call, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    code = f"""if True:
        import contextlib, numba, boggle_graph as bg
        G = bg.board_graph("a" * 16)
        with contextlib.suppress(bg.SearchTimeout):
            {call}
    """
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.returncode == 0
    assert ("numba was not ready" in result.stderr) if "optimize" in call else not result.stderr
    assert "Traceback" not in result.stderr
    assert list(tmp_path.iterdir()), "the compile began"
    assert not list(tmp_path.rglob("*.nbc"))


def test_only_a_pattern_needs_the_private_parser_of_re():
    code = """
        import re, sys, networkx
        sys.modules["re._parser"] = None
        import boggle_graph as bg
        G = bg.board_graph("ca/ts")
        print(bg.count_matches(G, ["cat"], mode="walk").total(), bg.count_paths(G)[4])
        print("boggle_graph.search.patterns.regex" in sys.modules)
    """
    assert run_python(code).split() == ["1", "24", "False"]


def test_counts_and_repeats_are_cast_for_a_32_bit_numpy(monkeypatch):
    """There, as in Pyodide, these two refuse what is not safely an int32."""
    calls = []

    def strict(function, at):
        def call(*args, **options):
            calls.append(function.__name__)
            np.asarray(args[at]).astype(np.int32, casting="safe")
            return function(*args, **options)

        return call

    monkeypatch.setattr(np, "intp", np.int32)
    monkeypatch.setattr(np, "repeat", strict(np.repeat, 1))
    monkeypatch.setattr(np, "bincount", strict(np.bincount, 0))
    G = bg.board_graph(["a a a a"] * 3 + ["a a a ab"])
    words = ["aaaaaaaabc", "a" * 16 + "b", "a" * 17]
    assert bg.find_words(G, words, engine="python") == words[1:2]
    assert bg.score_boards(["ct/sa"] * 40, ["cat"], engine="compiled").sum() == 40
    assert set(calls) == {"repeat", "bincount"}
