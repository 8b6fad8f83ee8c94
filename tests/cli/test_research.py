import csv
import gzip
import io
from pathlib import Path

import pytest

import boggle_graph as bg


def test_rolled_boards_can_be_scored(cli):
    assert cli("roll", "20", "--dice", "super-big", "--seed", "1", "-o", "boards")[0] == 0
    code, out, _ = cli("score", "boards", "--words", "common", "--rules", "super-big")
    boards = bg.roll_boards(20, "super-big", seed=1)
    expected = bg.score_boards(boards, bg.load_words("common"), "super-big").tolist()
    rows = list(csv.DictReader(io.StringIO(out)))
    assert (code, [int(row["score"]) for row in rows]) == (0, expected)
    assert [row["board"] for row in rows] == list(boards.strings())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_score_reads_any_text_file_across_its_blocks(cli, encoding, ending, pack, monkeypatch):
    monkeypatch.setattr("boggle_graph.reading.files._BLOCK_BYTES", 20)
    Path("boards").write_bytes(pack(ending.join(["ét/éx", "", "ab/cd"] * 9).encode(encoding)))
    assert cli("score", "boards", "--word", "été")[1] == "board,score\n" + "ét/éx,1\nab/cd,0\n" * 9


def test_score_names_the_bad_line_and_keeps_the_old_output(cli):
    Path("boards").write_text("ab/cd\n\n\nab/cd\nab/c\n\n")
    Path("out.csv").write_text("precious")
    code, _, err = cli("score", "boards", "--word", "cab", "-o", "out.csv")
    assert (code, "boards: line 5: row 2" in err) == (2, True)
    assert Path("out.csv").read_text() == "precious"


def test_optimize_prints_a_board_that_solve_scores_the_same(cli):
    words = "--word", "cat", "cats", "cast", "dog"
    board, points = cli("optimize", "--shape", "2x2", *words, "--seed", "0")[1].splitlines()
    assert points == "3 points"
    assert cli("solve", board, *words)[1].endswith("3 points\n")


def test_score_adds_the_details_on_request(cli):
    Path("boards").write_text("ca/tt\nxx/xx\n")
    out = cli("score", "boards", "--details", "--word", "at", "cat", "tact")[1]
    assert out == "board,score,words,matches,longest\nca/tt,2,2,4,4\nxx/xx,0,0,0,0\n"


def test_roll_keeps_only_boards_with_enough_words(cli):
    command = "roll", "5", "--min-words", "30", "--min-length", "5", "--words", "common"
    boards = cli(*command, "--seed", "0")[1].splitlines()
    words = bg.load_words("common")
    counts = [len(bg.find_words(bg.board_graph(text), words, min_length=5)) for text in boards]
    assert (len(set(boards)), min(counts) >= 30) == (5, True)
    assert cli(*command, "--seed", "0")[1].splitlines() == boards


@pytest.mark.slow
@pytest.mark.parametrize(("least", "cause"), [("1", "too rare"), ("2", "the word list has 1")])
def test_roll_gives_up_on_boards_that_never_come(cli, least, cause):
    code, out, err = cli("roll", "--min-words", least, "--word", "jazz")
    assert (code, out, cause in err) == (2, "", True)


def test_optimize_takes_dice_held_tiles_and_a_start(cli):
    Path("start.txt").write_text("fo\nee\n")
    options = "--dice", "new", "--fixed", "0,0=f", "--word", "fork", "fort", "--seed", "0"
    for start in ("fo/ee", "start.txt"):
        board, points = cli("optimize", *options, "--start", start)[1].splitlines()
        assert (board[0], sorted(board), points) == ("f", sorted("fo/rt"), "1 point")


@pytest.mark.parametrize(
    ("held", "cause"), [(["0,0=a", "0,0=b"], "both 'a' and 'b'"), (["4,0=a"], "count from 0")]
)
def test_optimize_refuses_tiles_that_it_cannot_hold(cli, held, cause):
    code, _, err = cli("optimize", "--word", "cat", "--fixed", *held)
    assert (code, cause in err) == (2, True)


@pytest.mark.parametrize(
    "text",
    ["ca\ntt\n\nxx\nxx\n", "board\nca/tt\nxx/xx\n", "board,score,words\nca/tt,9,9\nxx/xx,9,9\n"],
)
def test_score_reads_grids_a_header_and_its_own_output(cli, text):
    Path("boards").write_text(text)
    assert cli("score", "boards", "--word", "cat")[1] == "board,score\nca/tt,1\nxx/xx,0\n"


def test_score_names_a_bad_line_far_down(cli):
    Path("boards").write_text("board\n" + "ab/cd\n" * 9000 + "ab/c\n")
    assert "line 9002: row 2" in cli("score", "boards", "--word", "cab")[2]


def test_score_and_optimize_take_lengths(cli, tmp_path):
    (tmp_path / "boards.txt").write_text("ct/sa\n")
    words = ["--word", "cat", "act", "cats"]
    assert cli("score", "boards.txt", *words, "--min-length", "4")[1].endswith("ct/sa,1\n")
    assert cli("optimize", "--shape", "2x2", *words, "--max-length", "3")[1].endswith("2 points\n")


def test_optimize_proves(cli):
    command = "optimize", "--shape", "1x4", "--word", "cat", "cats", "act", "--prove"
    code, out, err = cli(*command, "--checkpoint", "proof")
    assert (code, out, "no other board scores 2 or more" in err) == (0, "cats/ 2\ntact/ 2\n", True)
    assert (
        "differs in its threshold" in cli(*command, "--checkpoint", "proof", "--at-least", "1")[2]
    )
    assert cli(*command, "--at-least", "3")[:2] == (0, "")
    assert cli(*command, "--timeout", "0")[:2] == (3, "")
    assert "--seed is for climbs" in cli(*command, "--seed", "0")[2]
    assert "--at-least needs --prove" in cli(*command[:-1], "--at-least", "1")[2]


@pytest.mark.parametrize("prove", [[], ["--prove"]])
def test_a_lone_q_brings_advice_only_without_the_qu_flag(cli, prove):
    Path("dice").write_text("qa\nit\nit\n")
    command = "optimize", "--shape", "1x3", "--dice", "dice", "--word", "quit", "ait", *prove
    advice = cli(*command)[2]
    assert ("--qu" in advice, "qu=True" in advice) == (True, False)
    code, _, err = cli(*command, "--qu")
    assert (code, "lone Q" in err) == (0, False)
