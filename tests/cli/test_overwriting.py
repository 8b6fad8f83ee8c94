"""No command writes over a file that it reads."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

FILES = {"b": "ca/ts", "w": "cat\nact", "d": "CX\nAX\nTX\nSX", "w.html": "cat", "f.py": "pass"}


@pytest.mark.parametrize(
    "command",
    [
        "make --words w -o w",
        "make --words w -o ./sub/../w",
        "make --words w -o soft",
        "make --words hard -o w",
        "solve b -o b",
        "solve b --words w.html --draw w.html",
        "solve b -o new.html --draw new.html",
        "explain b --words w.html -o w.html",
        "score b -o b",
        "roll --dice d -o d",
        "optimize --prove --shape 2x2 --words w --checkpoint w",
        "check f.py -o f.py",
        "check f.py:solve -o f.py",
        "check . -o f.py",
        "check --run 'python f.py' -o f.py",
        "homework --starter f.py -o f.py",
        "scores --db w -o w",
    ],
)
def test_an_output_that_is_also_an_input_is_refused(cli, command):
    for name, text in FILES.items():
        Path(name).write_text(text)
    Path("sub").mkdir()
    Path("soft").symlink_to("w")
    Path("hard").hardlink_to("w")
    code, _, err = cli(*shlex.split(command))
    assert (code, "is also an input or another output" in err) == (2, True)
    assert {name: Path(name).read_text() for name in FILES} == FILES


def test_a_file_on_standard_input_is_an_input(tmp_path):
    (board := tmp_path / "b").write_text("ca/ts")
    with board.open() as stdin:
        command = [sys.executable, "-m", "boggle_graph", "solve", "-", "-o", board]
        assert subprocess.run(command, stdin=stdin, capture_output=True).returncode == 2
    assert board.read_text() == "ca/ts"


def test_any_other_file_may_be_replaced(cli):
    Path("out").write_text("old")
    assert cli("solve", "ca/ts", "--word", "cat", "-o", "out")[0] == 0
    assert "1 word" in Path("out").read_text()
