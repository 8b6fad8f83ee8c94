import base64
import io
import itertools
import re
import sys
import threading

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image

import boggle_graph as bg
from boggle_graph import check_solver

from .solvers import MISTAKEN, QUEUE, RECURSIVE, WORD_BY_WORD, solver_from

right = solver_from(RECURSIVE)
WAYS = [
    pytest.param(
        mistake, way, number, id=f"{mistake} {number}", marks=[pytest.mark.slow] * (number > 0)
    )
    for mistake, ways in MISTAKEN.items()
    for number, way in enumerate(ways)
]


@pytest.mark.parametrize(
    ("seed", "source"), [(0, RECURSIVE), (1, WORD_BY_WORD), (2, QUEUE)], ids=["dfs", "words", "bfs"]
)
def test_right_solvers_pass(seed, source):
    report = check_solver(solver_from(source), seed=seed, timeout=60)
    assert report
    assert (report.passed, report.mat, report.diagnosis, report.remarks) == (True, None, None, [])
    assert str(report).startswith("Passed")


@pytest.mark.parametrize("seed", [None, np.random.default_rng(0)])
def test_seed_and_timeout_take_what_they_take_elsewhere(seed):
    assert check_solver(lambda words, mat: None, seed=seed, timeout=None).mat == [["a"]]


def assert_is_named(mistake, way, seed):
    report = check_solver(solver_from(*way), seed=seed, timeout=60)
    assert (report.passed, report.mistake) == (False, mistake)
    assert sum(map(len, report.mat)) <= 9
    if (report.missing or report.extra) and mistake != "state kept":
        answer = solver_from(*way)(report.dictionary, [row[:] for row in report.mat])
        assert sorted(answer + report.missing) == sorted(
            right(report.dictionary, report.mat) + report.extra
        )


@pytest.mark.parametrize(("mistake", "way", "seed"), WAYS)
def test_each_mistake_is_named_on_a_tiny_board(mistake, way, seed):
    assert_is_named(mistake, way, seed)


@pytest.mark.slow
@pytest.mark.parametrize(("mistake", "way", "_"), WAYS)
def test_each_mistake_is_named_whatever_the_seed(mistake, way, _):
    for seed in range(10, 13):
        assert_is_named(mistake, way, seed)


def test_two_mistakes_are_both_named():
    way = (*MISTAKEN["diagonals missed"][0], *MISTAKEN["one-letter words"][0][1:])
    report = check_solver(solver_from(*way))
    assert re.match("One-letter words are missed.* Also: Diagonal steps", report.diagnosis)


def test_a_failure_prints_its_board_and_the_difference():
    text = str(check_solver(solver_from(*MISTAKEN["wrapping"][3])))
    assert "Failed on a 1x3 board.\n\n    a n t\n" in text
    assert "expected   = []\nreturned   = ['at']\nextra      = ['at']" in text


@pytest.mark.slow
def test_a_fault_that_needs_a_large_board_is_found():
    report = check_solver(
        lambda words, mat: right(words, mat) if len(mat) * len(mat[0]) < 16 else []
    )
    assert report.missing == report.dictionary
    assert sum(map(len, report.mat)) >= 16


def spin(dictionary, mat):
    while mat:
        pass


def spin_and_catch_everything(dictionary, mat):
    while True:
        try:
            spin(dictionary, mat)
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
    assert check_solver(right, timeout=60)
    assert_is_named("endless recursion", MISTAKEN["endless recursion"][0], seed=0)
    report = check_solver(spin, timeout=0.05)
    assert report.mistake == "endless loop"
    assert "in spin" in report.diagnosis
    assert sys.gettrace() is tracer


@pytest.mark.usefixtures("no_threads")
def test_without_a_thread_an_interrupt_ends_the_check():
    def interrupted(dictionary, mat):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check_solver(interrupted)


@pytest.mark.parametrize(
    ("solver", "phrase"),
    [
        (lambda words, mat: print(right(words, mat)), "returned None"),
        (lambda words, mat: " ".join(words), "a list of words"),
        (lambda words, mat: [(word, 1) for word in words], "a list of words"),
        (lambda words, mat: [], "No word is ever found"),
        (lambda words, mat: [word.upper() for word in words], "not in the dictionary"),
        (lambda words, mat: itertools.cycle(right(words, mat)), "duplicates"),
        (lambda words, mat: sys.exit(1), "calls exit()"),
        (lambda words, mat: exit(), "calls exit()"),
        (lambda words, mat: input(), "EOFError"),
        (lambda words, mat: (1 / 0 for _ in mat), "ZeroDivisionError"),
        (lambda mat: [], "takes 1 positional argument"),
    ],
)
def test_an_unusable_solver_gets_a_clear_message(solver, phrase):
    stdin = sys.stdin
    report = check_solver(solver)
    assert not report
    assert phrase in report.diagnosis
    assert len(str(report)) < 1000
    assert sys.stdin is stdin


def noisy(dictionary, mat):
    print(mat)
    return right(dictionary, mat)


@pytest.mark.parametrize(
    ("solver", "phrase"),
    [
        (noisy, "prints"),
        (lambda words, mat: [right(words, mat), words.clear(), mat.clear()][0], "its arguments"),
        (lambda words, mat: set(right(words, mat)), "returns a set"),
        (lambda words, mat: (word for word in right(words, mat)), "returns a generator"),
    ],
)
def test_a_right_solver_with_a_quirk_passes_with_a_remark(solver, phrase, capsys):
    report = check_solver(solver)
    [remark] = report.remarks
    assert report.passed
    assert phrase in remark
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("mistake", "title"),
    [
        ("diagonals missed", "missing: "),
        ("tile reused", "extra: "),
        ("wrapping", "extra: "),
        ("duplicates", "repeated: "),
    ],
)
def test_the_picture_has_the_path_of_the_wrong_word(mistake, title):
    report = check_solver(solver_from(*MISTAKEN[mistake][0]))
    ax = report.draw()
    assert ax.get_title() == title + (report.missing + report.extra)[0]
    assert ax.lines
    plt.close(ax.figure)


def test_a_notebook_gets_a_picture_and_escaped_text():
    def solver(dictionary, mat):
        raise ValueError("<script>")

    figures, html = plt.get_fignums(), check_solver(solver)._repr_html_()
    assert Image.open(io.BytesIO(base64.b64decode(re.search('base64,(.+?)"', html)[1]))).width > 99
    assert "&lt;script&gt;" in html
    assert "<script>" not in html
    assert plt.get_fignums() == figures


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


@pytest.mark.parametrize(
    ("solver", "options", "message"),
    [
        (["cat"], {}, "without calling it"),
        (bg.boggle_solver, {"seed": "1"}, "seed"),
        (bg.boggle_solver, {"timeout": 0}, "timeout"),
        (bg.boggle_solver, {"timeout": "3"}, "timeout"),
    ],
)
def test_bad_arguments_are_refused(solver, options, message):
    with pytest.raises(ValueError, match=message):
        check_solver(solver, **options)
