import pytest

import boggle_graph as bg
from boggle_graph.board.grid import rows_of
from boggle_graph.game.solved_board import SolvedBoard, words_id

from .samples import BOARD


@pytest.mark.parametrize("dice", bg.DICE)
def test_answers_agree_with_the_library_and_the_stored_board_reads_back(dice):
    words = bg.load_words("common")
    for G in bg.roll_boards(5, dice, seed=0):
        board = SolvedBoard(G, words, "classic")
        matches = set(bg.find_matches(G, words, min_length=3, engine="python"))
        assert {
            (each["word"], path) for each in board.solution() for path in each["paths"]
        } == matches
        assert board.possible == sum(map(bg.score_word, {word for word, _ in matches}))
        assert rows_of(bg.board_graph(board.text)) == board.rows


def test_the_rules_set_the_shortest_word():
    board = SolvedBoard(bg.board_graph(BOARD), bg.Trie(["ten", "tend"]), "big")
    assert [board.judge(word)[0] for word in ("ten", "tend")] == ["too-short", "found"]


def test_the_fold_decides_which_spellings_count():
    board = SolvedBoard(bg.board_graph(BOARD), bg.Trie(["Très"], fold="accents"), "classic")
    assert board.judge("TRES") == ("found", "Très")
    assert board.judge("éra") == ("not-a-word", "éra")


def test_a_word_list_is_known_by_its_content_and_fold():
    lists = [["ab", "c"], ["a", "bc"], ["ab", "c", "d"], []]
    ids = {words_id(words, fold) for words in lists for fold in ("case", "accents")}
    assert len(ids) == 2 * len(lists)
