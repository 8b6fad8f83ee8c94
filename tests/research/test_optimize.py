import re
from itertools import pairwise, product

import numpy as np
import pytest

import boggle_graph as bg
from boggle_graph.board.grid import rows_of
from boggle_graph.research import kernel
from boggle_graph.runtime import jit

from ..known import BEST_BOARDS
from ..processes import press_ctrl_c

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
    a, b = (bg.optimize_board((2, 4), WORDS, seed=3, restarts=1, workers=n) for n in (1, 2))
    assert (rows_of(a.board), a.history) == (rows_of(b.board), b.history)


def test_it_uses_the_word_lists_own_letters():
    best = bg.optimize_board((1, 3), ["жук", "quiz"], "count", seed=0, qu=True, restarts=3)
    assert best.score == bg.score_board(best.board, ["жук", "quiz"], "count") == 1


@pytest.mark.filterwarnings("ignore:numba was not ready")
@pytest.mark.parametrize(("shape", "timeout"), [((5, 5), 0), ((5, 5), 0.2), ((9, 9), 0.2)])
def test_a_timeout_returns_the_best_so_far(shape, timeout, words):
    best = bg.optimize_board(shape, words, seed=0, timeout=timeout)
    assert best.score == bg.score_board(best.board, words) > 0


def test_ctrl_c_keeps_the_best_so_far(words):
    bg.optimize_board((6, 6), words, timeout=0)
    press_ctrl_c(after=0.5)
    with pytest.warns(match="interrupted"):
        best = bg.optimize_board((6, 6), words, seed=0, timeout=60)
    assert best.score == bg.score_board(best.board, words) > 0


def test_an_empty_word_list_is_refused():
    with pytest.raises(ValueError, match="no letters"):
        bg.optimize_board((2, 2), [])


@pytest.mark.parametrize(
    ("which", "options"),
    [
        (0, {"seed": 0, "restarts": 4}),
        pytest.param(0, {"seed": 0}, marks=pytest.mark.slow),
        pytest.param(1, {"seed": 0, "restarts": 4}, marks=pytest.mark.slow),
        pytest.param(2, {"seed": 0, "restarts": 4}, marks=pytest.mark.slow),
        pytest.param(2, {"seed": 1, "restarts": 3, "dice": "new"}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_it_reaches_the_proven_optimum(which, options, enable2k):
    """On 4x4 only some climbs do, so these seeds are quick ones. The benchmark tries five."""
    board, points, _, _ = BEST_BOARDS[which]
    shape = board.count("/") + 1, board.index("/")
    assert bg.optimize_board(shape, enable2k, **options).score == points


DICE = ["aet", "st", "sx", "ea", "tx", "ax"]


@pytest.mark.parametrize("dice", [None, DICE])
@pytest.mark.parametrize("fixed", [{}, {(0, 1): "x"}, {(0, 0): "s", (1, 1): "#"}])
def test_under_constraints_it_finds_what_trying_every_board_finds(dice, fixed):
    choices = [fixed.get(cell, "aestx") for cell in product(range(2), range(3))]
    every = ["".join(tiles) for tiles in product(*choices)]
    scores = bg.score_boards(every, WORDS, shape=(2, 3))
    ranked = ((scores[i], bg.board_graph(every[i], shape=(2, 3))) for i in np.argsort(-scores))
    most = next(score for score, G in ranked if not dice or bg.can_roll(G, dice))
    best = bg.optimize_board((2, 3), WORDS, dice=dice, fixed=fixed, seed=0)
    assert best.score == most == bg.score_board(best.board, WORDS)
    assert not dice or bg.can_roll(best.board, dice)
    assert {cell: best.board.nodes.get(cell, {"letter": "#"})["letter"] for cell in fixed} == fixed


def test_real_dice_give_a_board_that_they_can_roll():
    words = ["quiet", "quite", "fork", "baby", "jazz"]
    best = bg.optimize_board((2, 3), words, dice="new", seed=0, restarts=1)
    assert bg.can_roll(best.board, "new")
    assert bg.find_words(best.board, words) == ["quiet", "quite"]


@pytest.mark.parametrize("form", [str, bg.board_graph, lambda text: text.split("/")])
def test_it_climbs_from_the_start_and_keeps_its_holes_and_case(form):
    best = bg.optimize_board((2, 3), WORDS, start=form("TEA/XX."), seed=0, restarts=1)
    assert best.history[0] == (1, 1)
    assert best.score > 1
    assert re.fullmatch(r"[A-Z]{3}/[A-Z]{2}\.", best.text)
    assert bg.optimize_board((2, 3), WORDS, start=form("TEA/XX."), timeout=0).text == "TEA/XX."


def test_with_every_tile_held_there_is_one_board():
    best = bg.optimize_board((1, 2), ["quit"], fixed={(0, 0): "Q", (0, 1): "it"}, qu=True)
    assert (best.text, best.history) == ("Qu it/", [(1, 1)])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dice": ["ab", "cd", "ef"]}, "3 dice cannot fill 4 cells"),
        ({"dice": "old"}, "dice must be one of"),
        ({"dice": "new", "fixed": {(0, 0): "é"}}, "fixed: no die has 'é'"),
        ({"dice": "new", "start": "fo/rk"}, "start: too few dice have the tiles 'f', 'k'$"),
        ({"fixed": {(2, 0): "a"}}, r"\(2, 0\), which is not a \(row, col\) of a 2x2"),
        ({"fixed": {(0, 0): 1}}, "must be a tile"),
        ({"fixed": ["ab"]}, "must be a dict"),
        ({"fixed": dict.fromkeys(product((0, 1), (0, 1)), "#")}, "only holes"),
        ({"start": "abc/def"}, "start: the board is 2x3"),
        ({"start": "ab/cd", "fixed": {(0, 1): "x"}}, r"'b' at \(0, 1\), but fixed holds 'x'"),
        ({"start": bg.board_graph("ab/cd", moves="hex")}, "moves='hex'"),
    ],
)
def test_constraints_that_cannot_be_met_say_why(options, message):
    with pytest.raises(ValueError, match=message):
        bg.optimize_board((2, 2), WORDS, **options)


@pytest.mark.parametrize(
    ("word", "side", "options"),
    [
        ("congratulations", 4, {}),
        ("wonderful", 3, {"moves": "orthogonal"}),
        ("wonderful", 3, {"dice": "classic"}),
        ("wonderful", 3, {"fixed": {(1, 1): "n"}}),
    ],
)
def test_it_finds_room_for_one_long_word(word, side, options):
    assert bg.optimize_board((side, side), [word], seed=0, restarts=1, **options).score == 11


def test_a_score_of_nothing_comes_with_a_warning():
    with pytest.warns(match="scores any points"):
        assert bg.optimize_board((2, 2), ["congratulations"], seed=0).score == 0


def test_only_words_of_the_lengths_count():
    words = ["cat", "act", "cats", "dogs", "gods"]
    for lengths, letters in [({"min_length": 4}, "dogs"), ({"max_length": 3}, "cat")]:
        best = bg.optimize_board((2, 2), words, seed=0, restarts=2, **lengths)
        assert best.score == 2
        assert set(best.text) >= set(letters)
    with pytest.raises(ValueError, match="no words of these lengths"):
        bg.optimize_board((2, 2), words, min_length=5)


def test_if_the_compile_is_late_it_climbs_in_python_and_says_so(monkeypatch):
    monkeypatch.setattr("boggle_graph.research.climber.is_loaded", lambda _: False)
    monkeypatch.setattr(kernel.score, "_compiled", {})
    with jit._compiling, pytest.warns(match="numba was not ready"):
        best = bg.optimize_board((3, 3), WORDS, seed=0, timeout=1)
    assert best.history[-1].boards_scored > 1
    assert best.score == bg.score_board(best.board, WORDS)


def test_each_climb_is_reported(words):
    best = bg.optimize_board((2, 3), words, seed=0, restarts=3)
    assert [bg.score_board(text, words) for text, _ in best.climbs] == [n for _, n in best.climbs]
    assert (len(best.climbs), max(n for _, n in best.climbs)) == (3, best.score)
