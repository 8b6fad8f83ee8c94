import pickle

import pandas as pd
import pytest

import boggle_graph as bg

from .boards import BOARD, STRATEGIES, WORDS


def test_counts_on_a_board_small_enough_to_check_by_eye():
    assert bg.compare_strategies(bg.board_graph(["aba"]), ["ab"]) == [
        ("brute-force", 7, 0, 2, 2, True),
        ("all-pairs", 7, 0, 2, 2, True),
        ("dfs", 4, 3, 2, 2, True),
        ("dfs-remove", 2, 3, 1, 2, True),
        ("bfs", 4, 3, 2, 2, True),
    ]


def test_the_queue_grows_with_the_width_and_the_stack_with_the_depth():
    dfs, bfs = bg.compare_strategies(bg.board_graph("aa/aa"), ["aaaa"], strategies=["dfs", "bfs"])
    assert (dfs.largest, bfs.largest) == (4, 24)


def test_a_capped_strategy_is_marked_and_the_cap_is_stated():
    table = bg.compare_strategies(BOARD, WORDS, max_steps=150)
    assert [work.complete for work in table] == [False, False, True, True, True]
    assert ["+" in line for line in str(table).splitlines()[1:6]] == [True] * 2 + [False] * 3
    assert "max_steps=150" in str(table)
    assert "max_steps=150" in table._repr_html_()
    assert str(pickle.loads(pickle.dumps(table))) == str(table)


def test_a_whole_table_has_no_mark():
    table = bg.compare_strategies(BOARD, WORDS)
    assert "+" not in str(table) + table._repr_html_()
    assert table._repr_html_().count("<tr>") == 6


def test_the_table_goes_into_pandas():
    frame = pd.DataFrame(bg.compare_strategies(BOARD, WORDS)).set_index("strategy")
    assert list(frame.index) == STRATEGIES
    assert list(frame) == ["entered", "pruned", "matches", "largest", "complete"]
    assert list(frame.matches) == [7, 7, 7, 3, 7]


def test_words_and_sources_may_be_read_only_once():
    table = bg.compare_strategies(BOARD, iter(WORDS), sources=iter([(0, 2)]))
    assert [work.matches for work in table] == [1] * 5


@pytest.mark.slow
def test_the_default_cap_ends_a_search_that_would_take_years():
    G, strategies = bg.random_board(shape=(6, 6), seed=0), ["brute-force", "dfs"]
    table = bg.compare_strategies(G, bg.load_words("common"), strategies=strategies)
    assert [work.complete for work in table] == [False, True]
