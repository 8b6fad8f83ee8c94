"""A new move rule is one entry in `MOVES`, and the rest of the package then works with it."""

from itertools import pairwise

import pytest

import boggle_graph as bg
from boggle_graph.board.graph import MOVES

from .oracle import all_matches, in_order

ROWS = ["cxxs", "xxax", "txxx", "xxsx"]


@pytest.fixture(autouse=True)
def _knight(monkeypatch):
    monkeypatch.setitem(MOVES, "knight", 2 * [[(1, -2), (1, 2), (2, -1), (2, 1)]])


@pytest.mark.parametrize("periodic", [False, True])
def test_boards_are_searched_scored_and_shown(periodic, engine):
    G, words = bg.board_graph(ROWS, moves="knight", periodic=periodic), ["cat", "cats", "xxc"]
    matches = list(bg.find_matches(G, words, engine=engine))
    assert ("cats", ((0, 0), (1, 2), (2, 0), (3, 2))) in matches
    assert in_order(matches) == all_matches(G, words)
    scores = bg.score_boards(["/".join(ROWS)], words, moves="knight", periodic=periodic)
    assert scores.tolist() == [3]
    assert bg.draw_matches(G, matches[:1]).has_data()
    assert bg.explore_search(G, words).complete
    assert r"moves=\"knight\"" in bg.explore_matches(G, matches).html


@pytest.mark.parametrize("mode", ["simple", "straight"])
def test_puzzles_are_made(mode):
    G, matches = bg.make_board(["cat", "dog"], (6, 6), mode=mode, moves="knight", seed=0)
    for word, path in matches:
        assert bg.is_word_path(G, word, path, mode=mode)
        assert {abs((a[0] - b[0]) * (a[1] - b[1])) for a, b in pairwise(path)} == {2}


def test_a_cover_is_refused_if_the_rule_cannot_step_to_the_next_tile():
    with pytest.raises(ValueError, match="knight moves"):
        bg.make_board(["cat", "dog"], cover=True, moves="knight")
