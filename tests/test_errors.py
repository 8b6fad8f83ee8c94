"""Errors keep their reason and their hint apart."""

import pickle

import pytest

import boggle_graph as bg


def test_a_refused_file_keeps_its_reason_hint_and_row_through_pickling(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("abc\nde\nfgh")
    with pytest.raises(bg.BoardError) as caught:
        bg.read_board(path)
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert error.reason == f"{path}: row 2 ('d e') has 2 tiles, but row 1 has 3"
        assert "write a hole as '.'" in error.hint
        assert (str(error), error.row) == (f"{error.reason}; {error.hint}", 1)


def test_a_bad_board_in_a_batch_keeps_its_hint_apart():
    with pytest.raises(bg.BoardError, match=r"^boards\[1\]: row 2") as caught:
        bg.score_boards(["ab/cd", "ab/c"], ["cab"])
    assert ";" not in caught.value.reason
    assert str(caught.value).endswith(f"; {caught.value.hint}")
