from itertools import islice, repeat

import pytest

from boggle_graph import BoardError
from boggle_graph.reading.board_lists import boards_in

pytestmark = pytest.mark.filterwarnings("error")

A, B = "pers/latg/sine/ters", "abcd/efgh/ijkl/mnop"


def grid(board, between=""):
    return "\n".join(between.join(row) for row in board.split("/"))


def read(text, shape=None):
    return list(boards_in(text.split("\n"), shape))


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        (f"{A}\n\n {B} \n", [(1, A), (3, B)]),
        ("abcd\nefgh\nijkl", [(1, "abcd"), (2, "efgh"), (3, "ijkl")]),
        (f"{grid(A)}\n\n{grid(B)}\n", [(1, A), (6, B)]),
        (f"\n{grid(A, ' ')}\n\n\n{grid(B, ' ')}", [(2, A), (8, B)]),
        (f"{grid(A, ',')}\n,,,\n{grid(B, ',')}", [(1, A), (6, B)]),
        (f"Board 1:\n{grid(A)}\n\nBoard 2:\n{grid(B)}", [(2, A), (8, B)]),
        (f"# Rolled today\n{A}", [(2, A)]),
        (f"Board\n{grid(A)}\n\n{grid(B)}", [(2, A), (7, B)]),
        (grid(A), [(1, A)]),
        ("abcd\nefgh\n\nQuite\nijkl", [(1, "abcd/efgh"), (4, "Quite/ijkl")]),
        (f"name\n{A}\n{B}", [(2, A), (3, B)]),
        (f"board,score\n{A},3625\n{B},12", [(2, A), (3, B)]),
        (f"board,score,words,longest\n{A},3625,1045,11\n,,,\n", [(2, A)]),
        (f'name;Board\n"x;y";{A}', [(2, A)]),
        ('board,score\n"a,b/c,d",0\n\'-a/bc,0', [(2, "a,b/c,d"), (3, "-a/bc")]),
        ("", []),
    ],
)
def test_boards_come_with_their_lines(text, boards):
    assert read(text) == boards


def test_the_shape_tells_rows_from_boards():
    assert read(grid(A), (2, 2)) == list(enumerate(A.split("/"), 1))
    assert read(grid(A), (4, 4)) == [(1, A)]
    assert len(read("\n".join([A.replace("/", "")] * 4), (4, 4))) == 4


def test_lines_that_could_be_one_square_need_a_shape():
    with pytest.raises(BoardError, match="9 boards or one grid"):
        read("abcdefghi\n" * 9)
    assert read("abcdefghi\n" * 9, (3, 3)) == list(enumerate(["abcdefghi"] * 9, 1))


def test_one_warning_tells_of_all_the_titles():
    with pytest.warns(match="left out 3 words .* 'Board 1'") as caught:
        assert read(f"Board 1\n{grid(A)}\n\nAnother board\n{grid(B)}") == [(1, A), (7, B)]
    assert len(caught) == 1


def test_a_header_that_could_be_a_row_is_refused():
    with pytest.raises(BoardError, match="may be a header or a row"):
        read("name\nlatg\nsine\nters")


def test_a_ragged_grid_is_named_by_its_line():
    with pytest.raises(BoardError, match="line 6: row 2"):
        read(f"{grid(A)}\n\nabcd\nefg\nijkl\nmnop")


def test_an_endless_file_streams():
    assert list(islice(boards_in(repeat(A)), 5000))[-1] == (5000, A)


def test_a_comment_is_dropped_however_far_down_it_is():
    assert read(f"{A}\n" * 2000 + f"# Rolled today\n{B}")[-2:] == [(2000, A), (2002, B)]
