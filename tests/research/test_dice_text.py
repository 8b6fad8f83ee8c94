import warnings
from pathlib import Path

import pytest

import boggle_graph as bg
from boggle_graph.cli import main

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("die", "faces"),
    [
        ("AEßIOU", "A E ß I O U"),
        ("himnQuu", "h i m n Qu u"),
        ("HIMNQUU", "H I M N QU U"),
        ("aeThInou", "a e Th In o u"),
        ("Aeiouy", "A e i o u y"),
        ("AnErQu###", "An Er Qu #"),
    ],
)
def test_a_die_is_read_as_its_faces(die, faces):
    assert set(bg.roll_boards(1, [die]).faces) == set(faces.split())


@pytest.mark.parametrize("die", ["HIMNQU", "himnqu", list("HIMNQU")])
def test_a_lone_q_gets_a_warning(die):
    with pytest.warns(match="lone Q"):
        bg.roll_boards(1, [die])


def test_a_die_that_case_leaves_a_face_short_is_refused():
    with pytest.raises(ValueError, match="'AEiOUY' may have the faces A Ei O U Y"):
        bg.roll_boards(1, ["AEiOUY", "RSTLNE", "RSTLNE", "BCDFGH"])


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(text, *arguments):
        Path("dice.txt").write_text(text)
        return main([*arguments, "--dice", "dice.txt"]), *capsys.readouterr()

    return command


@pytest.mark.parametrize(
    "write", ["".join, " ".join, ",".join, lambda die: f'Die 1: "{"".join(die)}",', list]
)
def test_a_file_of_dice_rolls_as_the_named_set(run, write):
    text = "# From a box\nDice:\n" + "\n".join(str(write(die)) for die in bg.DICE["super-big"])
    expected = "".join(f"{board}\n" for board in bg.roll_boards(3, "super-big", seed=1).strings())
    assert run(text, "roll", "3", "--seed", "1") == (0, expected, "")


@pytest.mark.parametrize("joint", "-/")
def test_what_joins_the_faces_in_a_file_is_no_face(run, joint):
    code, out, err = run("1. " + joint.join("AEI"), "roll", "50", "--seed", "1")
    assert (code, set(out.replace("/", " ").split()), err) == (0, set("AEI"), "")


def test_optimize_takes_a_file_of_dice(run):
    _, out, _ = run("CX\nAX\nTX\nDO\n", "optimize", "--shape", "2x2", "--word", "cat", "dog")
    assert set("CAT") < set(out.splitlines()[0].upper())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AEIOUY\nBoggle dice\n", "dice.txt: line 2 ('Boggle dice') is not a die"),
        ("Old:\nAB\nCD\n\nNew:\nEF\nGH\nIJ\n", "line 6 may start a second set"),
        ("AEIOUY\nRSTLNE\nRSTLN\nBCDFGH\n", "line 3 ('RSTLN') has 5 faces"),
        ("Boggle\nAAEEGN\nABBJOO\n", "line 1 ('Boggle') is not a die"),
        ("AAEEGN,2\nABBJOO,1\n", "line 1 ('AAEEGN,2') is not a die"),
        ("A,A,E\nA,,B\nC,D,E\n", "line 2 ('A,,B') has 2 faces"),
        ("", "at least one die"),
    ],
)
def test_a_line_that_is_not_a_die_like_the_rest_is_refused(run, text, message):
    code, _, err = run(text, "roll")
    assert (code, message in err) == (2, True)


@pytest.mark.parametrize("header", ["", "die,f1,f2,f3,f4,f5,f6\n", ",0,1,2,3,4,5\n", "16\n"])
@pytest.mark.parametrize("label", ["", "{},", "Die {},", "D{}: ", "{}."])
def test_a_header_and_row_numbers_are_not_faces(run, header, label):
    lines = [label.format(n) + ",".join(die) for n, die in enumerate(bg.DICE["new"], 1)]
    expected = "".join(f"{board}\n" for board in bg.roll_boards(9, "new", seed=1).strings())
    assert run(header + "\n".join(lines), "roll", "9", "--seed", "1") == (0, expected, "")


def test_a_word_above_a_full_set_of_dice_is_not_one_more_die(run):
    dice = "AAEEGN\nABBJOO\nACHOPS\nAFFKPS\n"
    assert "line 1 ('BOGGLE') is not a die" in run("BOGGLE\n" + dice, "roll")[2]
    assert run("EHRTVW\n" + dice, "roll", "--shape", "1x5")[0] == 0


def test_a_mistyped_row_number_is_blamed_on_its_own_line(run):
    assert "line 3 " in run("1,AAEEGN\n2,ABBJOO\nNaN,ACHOPS\n4,AFFKPS\n", "roll")[2]


def test_a_title_above_the_dice_is_left_out_with_a_warning(run):
    warnings.simplefilter("always")
    _, out, err = run("Boggle dice (1987)\n\nAAAAAA\n", "roll")
    assert (out, "left out 2 words of the dice" in err) == ("A/\n", True)


def test_the_command_line_advises_a_flag_for_a_lone_q(run):
    warnings.simplefilter("always")
    assert run("HIMNQU", "roll")[2].endswith("or score with --qu\n")
