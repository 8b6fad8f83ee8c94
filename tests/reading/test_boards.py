import csv
import io
import json
import tracemalloc
import unicodedata
from contextlib import nullcontext
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg
from boggle_graph.board.grid import rows_of, rows_to_text
from boggle_graph.errors import BoardError

from ..known import BOARD_FILES, MBC

pytestmark = pytest.mark.filterwarnings("error")

HOLED = [["M", ".", "C"], [".", "R", "A"], ["N", "M", "."]]


def tiles(G):
    return [[unicodedata.normalize("NFC", tile) for tile in row] for row in rows_of(G)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *BOARD_FILES,
        ("MBC\rARA\rNMO", MBC),
        ("M\xa0B\xa0C\nA\xa0R\xa0A\nN\u202fM\u2009O", MBC),
        ("MBC / ARA / NMO", MBC),
        ("MBC,ARA,NMO", MBC),
        ("MBC, ARA, NMO\n", MBC),
        ("M,B,C,A,R,A,N,M,O,", MBC),
        ("\tMBC\n\tARA\t\n\tNMO", MBC),
        ('"MBC"\n"ARA"\n"NMO"', MBC),
        ("MBC,\nARA,\nNMO,", MBC),
        (",,,,\n,M,B,C,\n,A,R,A\n,N,M,O,,\n,,,,", MBC),
        ("sep=;\nM;B;C\nA;R;A\nN;M;O", MBC),
        ("| M | B | C |\n|---|:-:|--:|\n| A | R | A |\n| N | M | O |", MBC),
        ("|   |   |   |\n|---|---|---|\n| M | B | C |\n| A | R | A |\n| N | M | O |", MBC),
        ("+-+-+-+\n|M|B|C|\n+-+-+-+\n|A|R|A|\n+-+-+-+\n|N|M|O|\n+-+-+-+", MBC),
        (pd.DataFrame(MBC).to_csv(), MBC),
        (pd.DataFrame(MBC).to_csv(index=False), MBC),
        (json.dumps({"dictionary": ["man"], "mat": MBC}), MBC),
        (str(MBC), MBC),
        ("3x3\nMBCARANMO", MBC),
        ("# Board of 12/25\n\nMBC\nARA\nNMO", MBC),
        ("Today:\n3 3\nMBC\nARA\nNMO", MBC),
        ("Today:\nMBC/ARA/NMO", MBC),
        ("# Exported: today\n# Source: class\nM,B,C\nA,R,A\nN,M,O", MBC),
        ('```json\n["MBC", "ARA", "NMO"]\n```\n', MBC),
        ("| c1 | c2 | c3 |\n|--|--|--|\n| M | B | C |\n| A | R | A |\n| N | M | O |", MBC),
        ("3\n\nM B C\nA R A\nN M O\n", MBC),
        ("3\n3\nMBC\nARA\nNMO", MBC),
        ("Today:\n2\n3\n\nMBC\nARA", MBC[:2]),
        ("3 3\n1. MBC\n2. ARA\n3. NMO", MBC),
        ("2 3\n1 2 3\n4 5 6", [list("123"), list("456")]),
        ("1,M,B,C\n2,A,R,A\n3,N,M,O", MBC),
        ("  A B C\n1 M B C\n2 A R A\n3 N M O", MBC),
        (",1,2,3\nA,M,B,C\nB,A,R,A\nC,N,M,O", MBC),
        ("MBC\n\nARA\n\nNMO", MBC),
        ("CAT\nDOG\nSUN\nQu I T", [list("CAT"), list("DOG"), list("SUN"), ["Qu", "I", "T"]]),
        ("abcd\nefgh\n\nijkl\nmnop", [list("abcd"), list("efgh"), list("ijkl"), list("mnop")]),
        ("1. MBC\n2. ARA\n3. NMO", MBC),
        ("'M','B','C'\n'A','R','A'\n'N','M','O'", MBC),
        ("MBC\nA R A\nN M O", MBC),
        ("mbc\nA R A\nN M O", [list("mbc"), *MBC[1:]]),
        ("Week 3:\nMonday:,,\nM,B,C\nA,R,A\nN,M,O", MBC),
        ("Tea\nRSN\nEIT\n", [list("Tea"), list("RSN"), list("EIT")]),
        ("┌─┬─┬─┐\n│M│B│C│\n├─┼─┼─┤\n│A│R│A│\n│N│M│O│\n└─┴─┴─┘", MBC),
        ('board = [["M","B","C"],["A","R","A"],["N","M","O"]]\n', MBC),
        (f'Input: board = {json.dumps(MBC)}, words = ["man","car"]', MBC),
        ("[“MBC”, “ARA”, “NMO”]", MBC),
        ('// my board\n{"mat": ["ca", "ts"]}', [list("ca"), list("ts")]),
        ('{"theme":"pets","grid":[["C","A"],["T","S"]]}', [list("CA"), list("TS")]),
        (json.dumps({"size": [3, 3], "cells": MBC}), MBC),
        ("b = [['M', '#', 'C'], [None, 'R', 'A'], ['N', 'M', '.']]", HOLED),
        ("b = [[None, 'a'], ['b', 'c']]", [[".", "a"], ["b", "c"]]),
        ("M,,C\n,R,A\nN,M,", HOLED),
        ("M\t\tC\n\tR\tA\nN\tM\t", HOLED),
        ("| M |   | C |\n|   | R | A |\n| N | M |   |", HOLED),
        ('[["M", "", "C"], [null, "R", "A"], ["N", "M", "#"]]', HOLED),
        ("a,b\n,\nc,d", [["a", "b"], [".", "."], ["c", "d"]]),
        ("#ab\nc#d", [[".", "a", "b"], ["c", ".", "d"]]),
        ("Pers\nlatg", [list("Pers"), list("latg")]),
        ("mbc\nara\nnmo\nxyz", [list("mbc"), list("ara"), list("nmo"), list("xyz")]),
        ("cat/\nara/\nnmo/\nxyz/", [list("cat"), list("ara"), list("nmo"), list("xyz")]),
        ('"M","","C"\n"","R","A"\n"N","M",""', HOLED),
        ("quit/abcd", [list("quit"), list("abcd")]),
        ("quite", [["qu", "i"], ["t", "e"]]),
        ("Qu I T E", [["Qu", "I"], ["T", "E"]]),
        ("l·l a\nc o", [["l·l", "a"], ["c", "o"]]),
        ("sch a\nc o\nd e", [["sch", "a"], ["c", "o"], ["d", "e"]]),
        ("1 2\n3 4\n5 6", [["1", "2"], ["3", "4"], ["5", "6"]]),
        ("abc\n234\ndef\n", [list("abc"), list("234"), list("def")]),
        ("cats/", [list("cats")]),
        ("a,b,c\n,\nd,e,f", [list("abc"), list("..."), list("def")]),
        ("\u1112\u1161\u11ab글/가나", [["한", "글"], ["가", "나"]]),
    ],
)
def test_text_is_read_as_its_tiles(text, expected, tmp_path):
    assert tiles(bg.board_graph(text)) == expected
    (tmp_path / "board").write_bytes(text.encode())
    assert tiles(bg.read_board(tmp_path / "board")) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Puzzle 12\nMBC\nARA\nNMO", MBC),
        ("Board\nMBC\nARA\nNMO", MBC),
        ("BOARD\nM B C\nA R A\nN M O", MBC),
        ("My first board\nM B C\nA R A\nN M O", MBC),
        ("Monday, week 3,\nM,B,C\nA,R,A\nN,M,O", MBC),
        ("My board,,\nM,B,C\nA,R,A\nN,M,O", MBC),
        ("Today's board\n=============\n\nMBC\nARA\nNMO", MBC),
        ("My board,,\n,,\nM,B,C\nA,R,A\nN,M,O", MBC),
        ("Day,,\nm,b,c\na,r,a\nn,m,o", [list("mbc"), list("ara"), list("nmo")]),
        ("No 1\nMBC\nARA\nNMO", MBC),
        ("Day 1\nabcd\nefgh", [list("abcd"), list("efgh")]),
        ("Day\n\nMBC\nARA\nNMO", MBC),
        ("import numpy as np\nb = np.array([\n 'MBC',  # top\n 'ARA',\n 'NMO',\n])", MBC),
        ("GAME\n\nP,E,R,S\nL,A,T,G", [list("PERS"), list("LATG")]),
        ("MAN\nM,B,C\nA,R,A\nN,M,O", MBC),
        ("Board A\nMBC\nARA\nNMO", MBC),
        ("My new toy\nM B C\nA R A\nN M O", MBC),
        ("Best of all\nmbc\nara\nnmo", [list("mbc"), list("ara"), list("nmo")]),
        ("My board\nMBC\nA A\nNMO", [list("MBC"), list("A.A"), list("NMO")]),
        ("STARS\nM B C\nA R A\nN M O", MBC),
        ("Day 1\nab\ncd", [list("ab"), list("cd")]),
        ("Game\nA  B\nC  D", [list("AB"), list("CD")]),
        ("Find a word\nM B C\nA R A", MBC[:2]),
        ("M B C\nA R A\nN M O\nFind a word", MBC),
        ("MAN,CAR\nM,B,C\nA,R,A", MBC[:2]),
        ("Stars\nMBC\nARA\nNMO", MBC),
        ("MBC\nARA\nNMO\nHave fun", MBC),
        ("Week 3\nMy board\nMBC\nARA\nNMO", MBC),
        ("MAN, CAR\nM,B,C\nA,R,A\nN,M,O", MBC),
        ("MAN\nCAR\n3 3\nMBC\nARA\nNMO", MBC),
    ],
)
def test_text_that_is_plainly_not_a_row_is_left_out_with_one_warning(text, expected):
    with pytest.warns(match="left out") as caught:
        assert tiles(bg.board_graph(text)) == expected
    [warning] = caught
    assert any(repr(line) in str(warning.message) for line in text.split("\n"))
    assert warning.filename == __file__


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        (["cats"], [list("cats")]),
        (["MBC\r\n", "ARA\n", "NMO", ""], MBC),
        (["M B C", "A R A", "N M O"], MBC),
        (iter(map(tuple, MBC)), MBC),
        (np.array(MBC), MBC),
        (np.array(MBC, "S1"), MBC),
        (np.array(["MBC", "ARA", "NMO"]), MBC),
        (pd.DataFrame(MBC, columns=["left", "middle", "right"]), MBC),
        (pd.read_csv(io.StringIO("M,,C\n,R,A\nN,M,"), header=None), HOLED),
        (pd.read_csv(io.StringIO("M,,C\n,R,A\nN,M,"), header=None, dtype="string"), HOLED),
    ],
)
def test_python_objects_are_read_as_their_tiles(board, expected):
    assert tiles(bg.board_graph(board)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Quiz\nPERS\nLATG\nSINE\nTERS",
        "GAME\nPERS\nLATG\nSINE\nTERS",
        "Day\nmbc\nara\nnmo",
        "DAY\nM B C\nA R A\nN M O",
        "pers\nL A T G\nS I N E",
        "BOARD\nabcde\nfghij",
    ],
)
def test_a_first_line_that_may_be_a_title_or_a_row_is_refused_until_it_is_marked(text):
    first, rest = text.split("\n", 1)
    with pytest.raises(BoardError, match=f"line 1 .'{first}'. may be a title or a row"):
        bg.board_graph(text)
    rows = tiles(bg.board_graph(rest))
    assert tiles(bg.board_graph(f"{first}:\n{rest}")) == rows
    assert tiles(bg.board_graph(f"{first}/\n{rest}"))[1:] == rows


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("perss\nlatg\nsine\nters\nabcd", "row 1 .* has 5 tiles"),
        ("Persss\nlatg\nsine\nters", "row 1 .* has 6 tiles"),
        ("perss\nlatg/sine/ters", "row 1"),
        ("per s\nlatg\nsine\nters", "row 1"),
        ("P E R S\nL AT G\nS I N E", "row 2"),
        ("PERS\nLATG\nSINE\nTERS\nDone", "line 5 .* may be a title"),
        ("A,B,C\nm,b,c\na,r,a\nn,m,o", "line 1 .* may be a title"),
        ("ca\nts\n\ndo\ngs", "line 4 .* second grid"),
        ("ca\nts\n---\ndo\ngs", "line 4 .* second grid"),
        ("One:\nca\nts\nTwo:\ndo\ngs", "line 5 .* second grid"),
        ("ca/ts\ndo/gs", "each hold a board"),
        ("mbc ara nmo\nabc def ghi", "a row or a whole board"),
        ("M,B,C\n,,\nA,R,A\nN,M,O", "row of holes"),
        ("GAME\n\nPERS\nLATG", "line 3 .* follows a blank line"),
        ("B O A\nR 0 S\nL I N", "row 2 .* a stray digit"),
        ("ME,MR\nM,E\nX,R", "line 1 .* may be a title or a row"),
        ("m e\nx r\nme mr", "line 3 .* may be a title or a row"),
        ("3\nab\ncd", "size 3x3"),
        ("2 3\nabc\ndef\nghi", "size 2x3"),
        ("a,b,Remarks\nc,d,\ne,f,", "row 1 .* label"),
        ("A: c a\nB: t s", "row 1 .* label"),
        ("c-a-t\nx-x-x", "row 1 .* dashes"),
        (list("mbcaranmo"), "a column or a square"),
        ("\n".join("mbcaranmo"), "a column or a square"),
    ],
)
def test_a_board_with_two_readings_is_refused(board, message):
    with pytest.raises(BoardError, match=message):
        bg.board_graph(board)


def test_the_shape_settles_a_doubt():
    assert len(bg.board_graph("ca\nts\n\ndo\ngs", shape=(4, 2))) == 8
    assert tiles(bg.board_graph("\n".join("MBCARANMO"), shape=(3, 3))) == MBC
    assert len(tiles(bg.board_graph(list("MBCARANMO"), shape=(9, 1)))) == 9


@pytest.mark.parametrize("text", ["M,B,C\nA,R,A", "A,A,Qu\nM,B,C", ",B,C\nA,R,A", "PERS\nLATG"])
def test_a_frame_that_took_the_first_row_as_its_header_is_refused(text):
    with pytest.raises(BoardError, match=r"first row.*header=None"):
        bg.board_graph(pd.read_csv(io.StringIO(text)))


@pytest.mark.parametrize("board", ['{"board":["ca ","t s"," og"]}', "ca \nt s\n og"])
def test_spaces_that_line_the_rows_up_are_holes(board):
    assert tiles(bg.board_graph(board)) == [list("ca."), list("t.s"), list(".og")]


@pytest.mark.parametrize(
    "board", ["Today:\nab\ncd\ne", '["ab", "cd", 3]', '[["a"], ["b"], [1]]', "ab\ncd\ne)"]
)
def test_an_error_carries_its_row(board, tmp_path):
    (tmp_path / "board").write_text(board)
    with pytest.raises(BoardError, match="row 3") as caught:
        bg.read_board(tmp_path / "board")
    assert caught.value.row == 2


@pytest.mark.parametrize("board", ["abcdef", "a b c d e f", list("abcdef"), "abc def", "abc/def"])
def test_shape_lays_tiles_out(board):
    assert tiles(bg.board_graph(board, shape=(2, 3))) == [list("abc"), list("def")]


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("MBC\nAR\nNMO", "row 2 .* has 2 tiles, but row 1 has 3"),
        ("MBCX\nARA\nNMO", "row 1 .* has 4 tiles, but row 2 has 3"),
        ("Perss\nlatg\nsine\nters", "row 1"),
        ("Perss\nLATG\nSINE\nTERS", "row 1"),
        ("(c) (a)\n(t) (s)", "brackets or quotes"),
        ('board = "abcd efgh"', "brackets or quotes"),
        ('b = ["ab", "cd"]\nb = ["ef", "gh"]', "several times"),
        ('b[0] = ["a", "b"]\nb[1] = ["c", "d"]', '"board"'),
        ("board = [['a', 'b'], [c, d]]", "not valid JSON"),
        ("PER\nL A T G\nS I N E\nT E R S", "row 1"),
        ("CATS\nD O G\nS U N", "row 1"),
        ("pers latg sin ters", "row 3"),
        ("M,B,C\nA,R\nN,M,O", "row 2"),
        ("abcdefghijkl", "give the shape"),
        ("4 4\nMBC\nARA\nNMO", "size 4x4"),
        (" \n", "empty"),
        ("##/##", "empty"),
        ([], "empty"),
        ([["a", "b"], ["c"]], "row 2"),
        ([["a", 1]], "row 1, column 2"),
        (np.zeros((2, 2, 2)), "row 1, column 1"),
        (["ab\ncd"], "line break"),
        ("board.txt", "read_board"),
        (Path("board"), "read_board"),
        (nx.Graph(), "graph already"),
        ({"ab", "cd"}, "not set"),
        (None, "not NoneType"),
        ('["ab", "cd"', "not valid JSON"),
        ('{"rows": []}', '"mat"'),
        pytest.param("[" * 100_000, "nested too deeply", id="deep arrays"),
        pytest.param('{"a":' * 100_000, "nested too deeply", id="deep objects"),
    ],
)
def test_a_bad_board_names_its_fault(board, message):
    with pytest.raises(BoardError, match=message):
        bg.board_graph(board)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"moves": "queen"}, "'king', 'orthogonal', 'hex'"),
        ({"shape": (1, 4)}, "is 2x2, but the shape is 1x4"),
        ({"shape": 2}, r"\(rows, columns\)"),
        ({"shape": (0, 4)}, r"\(rows, columns\)"),
    ],
)
def test_a_bad_option_names_the_choices(options, message):
    with pytest.raises(ValueError, match=message):
        bg.board_graph("ab/cd", **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda: "a" * 1500**2,
        lambda: ("a" * 1500 + "\n") * 1500,
        lambda: ("a," * 1500 + "\n") * 1500,
        lambda: "a\n" * 2_100_000,
        lambda: json.dumps(["a"] * 2_100_000),
        lambda: ["a" * 1500] * 1500,
        lambda: np.broadcast_to(np.array("a"), (10**5, 10**5)),
        lambda: iter(lambda: "a" * 1000, None),
    ],
)
def test_a_board_beyond_the_limit_is_refused_in_little_memory(make):
    board = make()
    tracemalloc.start()
    try:
        with pytest.raises(BoardError, match="2,000,000 tiles"):
            bg.board_graph(board)
        assert tracemalloc.get_traced_memory()[1] < 60e6
    finally:
        tracemalloc.stop()


def as_csv(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", **dialect).writerows(rows)
    return out.getvalue()


def as_markdown(rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


FORMS = [
    rows_to_text,
    json.dumps,
    as_csv,
    as_markdown,
    lambda rows: as_csv(rows, delimiter=";", quoting=csv.QUOTE_ALL) + ";;\n",
    lambda rows: as_csv(rows, delimiter="\t"),
    lambda rows: "\n".join(" ".join(row) for row in rows),
    lambda rows: "Puzzle of the day:\n" + as_csv(rows),
    lambda rows: f"board = {rows!r}",
    lambda rows: f"// today\nconst grid: string[][] = {json.dumps(rows, indent=1)};",
    lambda rows: "char[][] b = " + repr(rows).replace("[", "{").replace("]", ",}") + ";",
    lambda rows: repr(tuple(map(tuple, rows))),
    lambda rows: "\n".join(map(repr, rows)),
    lambda rows: str(np.array(rows)),
    lambda rows: f"{len(rows)} {len(rows[0])}\n" + "\n".join("  ".join(row) for row in rows),
]
TILE = st.sampled_from([*"abquQUéßЖね?.", "Qu", "qu", "Th", "l·l", "g\u0303"])


def rectangles(least):
    sides = st.tuples(st.integers(least, 4), st.integers(least, 4))
    rows = sides.flatmap(
        lambda s: st.lists(
            st.lists(TILE, min_size=s[1], max_size=s[1]), min_size=s[0], max_size=s[0]
        )
    )
    return rows.filter(lambda rows: any(tile != "." for row in rows for tile in row))


@settings(max_examples=250)
@given(
    rows=rectangles(2),
    form=st.sampled_from(FORMS),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_any_board_in_any_form_reads_back(rows, form, ending, encoding, tmp_path):
    (tmp_path / "board").write_bytes(form(rows).replace("\n", ending).encode(encoding))
    assert rows_of(bg.read_board(tmp_path / "board")) == rows


@settings(max_examples=150)
@given(rectangles(1))
def test_the_one_line_form_reads_back_for_any_shape(rows):
    assert rows_of(bg.board_graph(rows_to_text(rows))) == rows


SQUARES = st.integers(3, 6).flatmap(
    lambda n: st.lists(st.text("ABEQSTÉ", min_size=n, max_size=n), min_size=n, max_size=n)
)
BETWEEN = st.sampled_from(["", " ", ",", "\t"])
TITLES = ["Board:", "Puzzle 12", "My board for today", "Wednesday", "# Monday", "Game\n"]


@given(lines=SQUARES, between=BETWEEN, title=st.sampled_from(TITLES))
def test_a_title_changes_nothing(lines, between, title):
    text = "\n".join([title, *map(between.join, lines)])
    with nullcontext() if title in ("Board:", "# Monday") else pytest.warns(match="left out"):
        assert tiles(bg.board_graph(text)) == list(map(list, lines))


@given(lines=SQUARES, between=BETWEEN, case=st.sampled_from([str.upper, str.lower]))
def test_a_capitalised_first_row_is_a_row(lines, between, case):
    lines = [lines[0].capitalize(), *map(case, lines[1:])]
    assert tiles(bg.board_graph("\n".join(map(between.join, lines)))) == list(map(list, lines))


@pytest.mark.parametrize(
    "text",
    [
        "ABCD\n....\nIJKL",
        "abcd\n?##?\nijkl",
        "cat\nd g\nemu\nfox",
        "ABCD\nE  H\nIJKL",
        "A  D\nE  H\nIJKL",
        "ABCDE\nF   J\nK   O\nPQRST\nUV XY",
        "ABCD\nE  H\nI  L\nMNOP",
        "ABCDE\nF G H\nIJKLM\nN O P\nQRSTU",
    ],
)
def test_a_row_next_to_holes_is_not_taken_for_a_title(text):
    expected = [["." if tile in " #" else tile for tile in row] for row in text.split("\n")]
    assert tiles(bg.board_graph(text)) == expected


def test_a_shape_of_one_column_takes_long_tiles_from_one_line():
    assert tiles(bg.board_graph("th qu", shape=(2, 1))) == [["th"], ["qu"]]


def test_a_size_below_many_titles_may_repeat_the_shape():
    G = bg.board_graph("Week 3:\nMonday:\n\n2\nca\nts", shape=(2, 2))
    assert tiles(G) == [list("ca"), list("ts")]


def test_a_count_below_a_grid_of_known_shape_is_not_its_size():
    with pytest.warns(UserWarning, match="left out 3 words"):
        G = bg.board_graph("GOATS\nXHENQ\nPIGZU\n3\nGOAT\nHEN\nPIG", shape=(3, 5))
    assert tiles(G) == [list("GOATS"), list("XHENQ"), list("PIGZU")]
