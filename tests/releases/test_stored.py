"""What users stored with a release opens whole, and its seeds and orders stay the same."""

import json
import pickle
from pathlib import Path

import pytest

import boggle_graph as bg

from . import samples

RELEASE = Path(__file__).with_name("1.0")
RESULTS = json.loads((RELEASE / "results.json").read_text())


def stored(name):
    return pickle.loads((RELEASE / f"{name}.pickle").read_bytes())


def test_the_same_seed_rolls_the_same_boards():
    assert samples.rolls() == RESULTS["rolls"]


def test_matches_come_in_the_same_order(engine):
    assert samples.orders(engine) == RESULTS["orders"]


@pytest.mark.parametrize(
    ("name", "board", "found"),
    [
        ("trie", "mbc/ara/nmo", ["ARM", "CAR", "MAN"]),
        ("trie_with_marks", [["कि", "ला", "e"], ["x", "e", "t"]], ["Été", "कि", "किला"]),
        ("trie_with_function", "ca/tx", ["Cat"]),
    ],
)
def test_a_stored_trie_keeps_its_words_and_its_fold(name, board, found, engine):
    trie = stored(name)
    assert isinstance(trie, bg.Trie)
    assert bg.find_words(bg.board_graph(board), trie, engine=engine) == found
    assert pickle.loads(pickle.dumps(trie)) == trie


def test_a_stored_board_is_solved_and_laid_out():
    G = stored("board")
    assert bg.find_words(G, ["quit", "cat"]) == ["quit"]
    assert bg.board_layout(G)[1, 1] == pytest.approx((1.5, -(0.75**0.5)))


def test_a_stored_match_and_step():
    match, step = stored("match"), stored("step")
    assert (type(match), match) == (bg.Match, ("MAN", ((0, 0), (1, 0), (2, 0))))
    assert (type(step), step) == (bg.Step, ("enter", ((0, 0),), "m"))


def test_stored_boards_are_indexed_and_scored():
    boards, fresh = stored("boards"), bg.roll_boards(3, "classic", seed=1, moves="hex")
    assert list(boards.strings()) == list(fresh.strings())
    assert boards[0].graph["moves"] == "hex"
    words = bg.load_words("common")
    assert bg.score_boards(boards, words).tolist() == [bg.score_board(G, words) for G in fresh]


def test_a_stored_best_board():
    best = stored("best_board")
    assert (best.score, sorted(best.text)) == (3, sorted("ca/ts"))
    assert bg.score_board(best.board, ["cat", "act", "cats"]) == best.history[-1].score == 3
    assert best.history[0].boards_scored == 1


def test_a_stored_comparison_prints_with_its_note():
    table = stored("comparison")
    assert [(row.strategy, row.complete) for row in table] == [("dfs", False), ("bfs", False)]
    assert "max_steps=50" in repr(table)


def test_a_stored_timeout():
    error = stored("timeout")
    assert (type(error), error.found, error.undecided) == (
        bg.SearchTimeout,
        ["cat"],
        ["dog", "emu"],
    )


def test_a_stored_player_is_shown_and_saved(tmp_path):
    player = stored("player")
    player.save(tmp_path / "player.html")
    assert (tmp_path / "player.html").read_text(encoding="utf-8") == player.html
    assert (repr(player), player.complete) == ("<Player of dfs (6 steps)>", True)
    assert "<iframe" in player._repr_html_()
