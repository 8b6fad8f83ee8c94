import os
import signal
import threading
from itertools import pairwise, product

import pytest

import boggle_graph as bg
from boggle_graph.board.grid import rows_of

from ..known import BEST_BOARDS

WORDS = ["tea", "eat", "ate", "seat", "east", "tease", "state", "taste", "sees", "asset", "test"]


@pytest.mark.parametrize("options", [{}, {"moves": "orthogonal"}, {"moves": "hex"}])
def test_it_finds_what_trying_every_board_finds(options):
    every = ["".join(letters) for letters in product("aest", repeat=6)]
    best = bg.optimize_board((2, 3), WORDS, seed=0, **options)
    assert best.score == bg.score_boards(every, WORDS, shape=(2, 3), **options).max()
    assert best.score == bg.score_board(best.board, WORDS)


def test_the_history_rises_to_the_score():
    best = bg.optimize_board((3, 3), WORDS, seed=0, restarts=1)
    assert all(
        a.score < b.score and a.boards_scored < b.boards_scored for a, b in pairwise(best.history)
    )
    assert best.history[0].score < best.history[-1].score == best.score


def test_a_seed_fixes_the_result_whatever_the_workers():
    a, b = (bg.optimize_board((3, 3), WORDS, seed=3, restarts=1, workers=n) for n in (1, 2))
    assert (rows_of(a.board), a.history) == (rows_of(b.board), b.history)


def test_it_uses_the_word_lists_own_letters():
    best = bg.optimize_board((1, 3), ["жук", "quiz"], "count", seed=0, qu=True, restarts=3)
    assert best.score == bg.score_board(best.board, ["жук", "quiz"], "count") == 1


@pytest.mark.parametrize(("shape", "timeout"), [((5, 5), 0), ((5, 5), 0.5), ((9, 9), 0.5)])
def test_a_timeout_returns_the_best_so_far(shape, timeout):
    words = bg.load_words("common")
    best = bg.optimize_board(shape, words, seed=0, timeout=timeout)
    assert best.score == bg.score_board(best.board, words) > 0


def test_ctrl_c_keeps_the_best_so_far():
    words = bg.load_words("common")
    bg.optimize_board((6, 6), words, timeout=0)
    threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.warns(match="interrupted"):
        best = bg.optimize_board((6, 6), words, seed=0, timeout=60)
    assert best.score == bg.score_board(best.board, words) > 0


def test_an_empty_word_list_is_refused():
    with pytest.raises(ValueError, match="no letters"):
        bg.optimize_board((2, 2), [])


@pytest.mark.parametrize("which", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_it_reaches_the_proven_optimum(which, enable2k):
    board, points, _, _ = BEST_BOARDS[which]
    shape = board.count("/") + 1, board.index("/")
    assert bg.optimize_board(shape, enable2k, seed=0).score == points
