"""A solver that is checked in the caller's process cannot hang or end it."""

import itertools
import re
import subprocess
import sys
import threading
import time

import nbformat
import pytest
from nbclient import NotebookClient

from boggle_graph import check_solver
from boggle_graph.teaching.checker.case import Case
from boggle_graph.teaching.checker.functions import FunctionRunner
from boggle_graph.teaching.checker.trial import seconds_spent

from .solvers import MISTAKEN, RECURSIVE, solver_from

right = solver_from(RECURSIVE)


def spin(dictionary, mat):
    while mat:
        pass


def spin_and_catch_everything(dictionary, mat):
    while True:
        try:
            spin(dictionary, mat)
        except BaseException:
            continue


def print_and_catch_everything(dictionary, mat):
    while True:
        try:
            while mat:
                print(mat)
        except BaseException:
            continue


def test_an_endless_loop_is_reported_and_stopped():
    before = threading.active_count()
    report = check_solver(spin, timeout=0.2)
    assert (report.mistake, report.mat) == ("endless loop", [["a"]])
    assert "in spin" in report.diagnosis
    for thread in threading.enumerate()[before:]:
        thread.join(30)
    assert threading.active_count() == before


def test_a_loop_that_is_stopped_between_lines_is_given_a_line():
    def solver(dictionary, mat):
        for number in itertools.count():
            if number < 0:  # In Python 3.11, the jump back from here belongs to no line.
                mat.clear()

    first = solver.__code__.co_firstlineno
    place = FunctionRunner(solver).run(Case(("a",), ()), 0.05).place
    assert first < int(re.match(r"line (\d+), in solver: ", place)[1]) <= first + 3


def test_an_endless_loop_that_catches_everything_is_reported_and_leaves_tracing_working():
    assert check_solver(spin_and_catch_everything, timeout=0.2).mistake == "endless loop"

    def traced():
        sys.settrace(lambda *_: None)  # As a debugger does, and the count of a solver's lines.
        right(["a"], [["a"]])

    thread = threading.Thread(target=traced, daemon=True)
    thread.start()
    thread.join(30)
    assert not thread.is_alive()


@pytest.fixture
def no_threads(monkeypatch):
    """As in Pyodide."""

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)


@pytest.mark.usefixtures("no_threads")
def test_it_works_where_no_thread_can_start():
    tracer = sys.gettrace()
    assert FunctionRunner(right).run(Case(("at",), ("at", "a", "tt")), 60).answer == ["a", "at"]
    assert (
        check_solver(solver_from(*MISTAKEN["endless recursion"][0])).mistake == "endless recursion"
    )
    for solver in (spin, spin_and_catch_everything):
        report = check_solver(solver, timeout=0.05)
        assert report.mistake == "endless loop"
        assert "in spin" in report.diagnosis
    assert check_solver(print_and_catch_everything, timeout=0.05).mistake == "endless loop"
    assert sys.gettrace() is tracer


@pytest.mark.usefixtures("no_threads")
def test_without_a_thread_an_interrupt_ends_the_check():
    def interrupted(dictionary, mat):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check_solver(interrupted)


def test_a_solver_that_only_waits_is_stopped():
    assert check_solver(lambda words, mat: time.sleep(30), timeout=0.2).mistake == "endless loop"


def test_a_busy_machine_is_not_charged_to_the_solver():
    assert seconds_spent(cpu=0.5, wall=15) == 0.5
    assert seconds_spent(cpu=0.001, wall=0.3) == 0.001
    assert seconds_spent(cpu=0.001, wall=15) == 15


def test_a_recursion_limit_lasts_for_the_solver_and_not_for_the_caller():
    limits, before = [], sys.getrecursionlimit()

    def solver(dictionary, mat):
        limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(5000)

    check_solver(solver)
    assert (limits[-1], sys.getrecursionlimit()) == (5000, before)


def run_alone(code):
    """In another process, since the faults that these tests look for crash Python."""
    start = "import os, signal, sys, threading, time\nfrom boggle_graph import check_solver\n"
    done = subprocess.run([sys.executable, "-c", start + code], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode().splitlines()


@pytest.mark.slow
def test_endless_recursion_through_a_generator_is_no_segmentation_fault():
    code = """
from sys import setrecursionlimit
def deeper(n):
    return any(deeper(n + 1) for _ in "a")
def solver(words, mat):
    setrecursionlimit(10**7)
    return deeper(0)
print(check_solver(solver, timeout=60).mistake)
sys.setrecursionlimit(10**5)
print(check_solver(lambda words, mat: deeper(0), timeout=60).mistake, sys.getrecursionlimit())
"""
    assert run_alone(code) == ["endless recursion", "endless recursion 100000"]


@pytest.mark.slow
def test_ctrl_c_stops_a_solver_that_prints():
    code = """
def solver(words, mat):
    os.kill(os.getpid(), signal.SIGINT)
    while True:
        print(words, mat)
for _ in range(10):
    try:
        check_solver(solver, timeout=None)
    except KeyboardInterrupt:
        began = time.process_time()
        time.sleep(0.1)
        print(time.process_time() - began < 0.02, threading.active_count())
"""
    assert run_alone(code) == ["True 1"] * 10


@pytest.mark.slow
def test_a_notebook_survives_its_own_solvers():
    cells = [
        "from boggle_graph import check_solver",
        RECURSIVE + "assert check_solver(solver)",
        "assert check_solver(lambda words, mat: exit()).mistake == 'exit'",
        "def spin(words, mat):\n    while True: print(words)\ncheck_solver(spin, timeout=0.3)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=120).execute()
    [output] = notebook.cells[-1].outputs
    assert "line 2, in spin: while True" in output.data["text/html"]
