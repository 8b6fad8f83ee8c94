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


def test_a_die_that_case_leaves_a_face_short_gets_a_warning():
    with pytest.warns(match="'AEiOUY' was read as A Ei O U Y"):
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
        ("Boggle dice\nAEIOUY\n", "dice.txt: line 1 ('Boggle dice') is no die"),
        ("AEIOUY\nRSTLNE\nRSTLN\nBCDFGH\n", "line 3 ('RSTLN') was read as a die of 5 faces"),
        ("", "at least one die"),
    ],
)
def test_a_line_that_is_no_die_like_the_rest_is_named(run, text, message):
    warnings.simplefilter("always")
    assert message in run(text, "roll")[2]
