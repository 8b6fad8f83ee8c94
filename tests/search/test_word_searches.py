"""Word searches with published answers."""

import pytest

import boggle_graph as bg

# Advent of Code 2024, day 4.
XMAS = [
    (
        "MMMSXXMASM/MSAMXMSMSA/AMXSXMAAMM/MSAMASMSMX/XMASAMXAMM/"
        "XXAMMXXAMA/SMSMSASXSS/SAXAMASAAA/MAMMMXMMMM/MXMXAXMASX",
        18,
    ),
    ("..X.../.SAMX./.A..A./XMAS.S/.X....", 4),
]

# exercism/problem-specifications, word-search (MIT). A word's first and last tile, or None.
TOP = "jefblpepre/camdcimgtc/oivokprjsm/pbwasqroua/rixilelhrs/wolcqlirpc/"
WHOLE = TOP + "screeaumgr/alxhpburyi/jalaycalmp/clojurermt"
LANGUAGES = {
    "clojure": ((9, 0), (9, 6)),
    "elixir": ((4, 5), (4, 0)),
    "ecmascript": ((0, 9), (9, 9)),
    "rust": ((4, 8), (1, 8)),
    "java": ((0, 0), (3, 3)),
    "lua": ((8, 7), (6, 5)),
    "lisp": ((5, 2), (2, 5)),
    "ruby": ((5, 7), (8, 4)),
    "haskell": None,
}
ENDS = [
    ("jefblpepre/", {"clojure": None}),
    ("clojurermt/", {"clojure": ((0, 0), (0, 6))}),
    ("mtclojurer/", {"clojure": ((0, 2), (0, 8))}),
    ("coffeelplx/", {"coffee": ((0, 0), (0, 5))}),
    ("xcoffeezlp/", {"coffee": ((0, 1), (0, 6))}),
    ("jefblpepre/tclojurerm", {"clojure": ((1, 1), (1, 7))}),
    ("camdcimgtc/jefblpepre/clojurermt", {"clojure": ((2, 0), (2, 6))}),
    (WHOLE, {"clojure": ((9, 0), (9, 6))}),
    (TOP + "screeaumgr/alxhpburyi/clojurermt/jalaycalmp", {"clojure": ((8, 0), (8, 6))}),
    (TOP + "fortranftw/alxhpburyi/clojurermt/jalaycalmp", {"fortran": ((6, 0), (6, 6))}),
    (
        TOP + "fortranftw/alxhpburyi/jalaycalmp/clojurermt",
        {"clojure": ((9, 0), (9, 6)), "fortran": ((6, 0), (6, 6))},
    ),
    ("rixilelhrs/", {"elixir": ((0, 5), (0, 0))}),
    *((WHOLE, dict(list(LANGUAGES.items())[:count])) for count in range(2, 10)),
    ("abc/def", {"aef": None, "ced": None, "abf": None, "cbd": None}),
    ("abceli/xirdfg", {"elixir": None}),
    ("silabcdefp/", {"lisp": None}),
    ("s/u/r/a/b/c/t", {"rust": None}),
]


@pytest.mark.parametrize(("board", "count"), XMAS)
def test_the_count_of_xmas(board, count, engine):
    G = bg.board_graph(board)
    assert bg.count_matches(G, ["XMAS"], mode="straight", engine=engine) == {"XMAS": count}


@pytest.mark.parametrize(("board", "ends"), ENDS)
def test_the_ends_of_each_word(board, ends, engine):
    matches = bg.find_matches(bg.board_graph(board), list(ends), mode="straight", engine=engine)
    found = sorted((word, (path[0], path[-1])) for word, path in matches)
    assert found == sorted(item for item in ends.items() if item[1])


def test_a_palindrome_has_two_matches_and_a_letter_one(engine):
    counts = bg.count_matches(
        bg.board_graph("xxx/pop"), ["pop", "o"], mode="straight", engine=engine
    )
    assert counts == {"o": 1, "pop": 2}
