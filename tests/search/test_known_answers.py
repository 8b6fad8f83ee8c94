from collections import Counter

import pytest

import boggle_graph as bg

from ..known import BEST_BOARDS, EXAMPLES, KING_PATHS, SEARCHES


@pytest.mark.parametrize(("board", "words", "matches"), EXAMPLES)
def test_examples_give_every_match(board, words, matches, engine):
    assert sorted(bg.find_matches(bg.board_graph(board), words, engine=engine)) == sorted(matches)
    assert bg.boggle_solver(words, board) == sorted({word for word, _ in matches})


@pytest.mark.parametrize(("board", "points", "words", "matches"), BEST_BOARDS)
def test_best_boards_have_their_published_totals(board, points, words, matches, enable2k, engine):
    G, options = bg.board_graph(board), {"min_length": 3, "engine": engine}
    assert len(bg.find_words(G, enable2k, **options)) == words
    assert len(list(bg.find_matches(G, enable2k, **options))) == matches
    assert bg.count_matches(G, enable2k, **options).total() == matches
    assert bg.score_board(G, enable2k, engine=engine) == points


@pytest.mark.parametrize(("side", "engine"), [(3, "python"), (3, "compiled"), (4, "auto")])
def test_one_letter_boards_count_king_paths(side, engine):
    words = ["a" * n for n in range(1, side * side + 2)]
    counts = bg.count_matches(bg.board_graph(["a" * side] * side), words, engine=engine)
    assert [counts[word] for word in words] == [*KING_PATHS[side], 0]


@pytest.mark.parametrize("case", SEARCHES, ids=lambda case: case[0])
def test_inputs_that_break_solvers(case, engine):
    _, board, words, counts, options = case
    G = bg.board_graph(board, moves=options.get("moves", "king"), periodic="periodic" in options)
    fold = options.get("fold", "case")
    trie = bg.Trie(words, fold=fold)
    options = {"min_length": options.get("min_length", 1), "engine": engine}
    matches = list(bg.find_matches(G, trie, **options))
    assert Counter(word for word, _ in matches) == counts
    assert bg.count_matches(G, trie, **options) == counts
    assert bg.find_words(G, trie, **options) == sorted(counts)
    assert all(bg.is_word_path(G, *match, fold=fold) for match in matches)
