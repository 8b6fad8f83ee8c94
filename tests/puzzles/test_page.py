import re

import matplotlib.pyplot as plt
import pytest
from matplotlib.text import Text

import boggle_graph as bg
from boggle_graph.cli import main

from .samples import PLANETS

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
WORDS = [*PLANETS[:5], "Milky Way"]


@pytest.mark.parametrize(
    "kind", [{"shape": (6, 6)}, {"mode": "straight"}, {"cover": True}], ids=str
)
@pytest.mark.parametrize("answers", [False, True])
def test_a_page_has_the_words_within_its_margins_and_only_the_key_has_paths(kind, answers):
    puzzle = bg.make_board(WORDS, seed=0, **kind)
    with plt.style.context("dark_background"):
        figure = bg.draw_puzzle(puzzle, answers=answers, title="$pace & $tars")
    figure.canvas.draw()
    assert figure.get_facecolor() == (1, 1, 1, 1)
    shown = [text for ax in figure.axes for text in [*ax.texts, ax.title] if text.get_text()]
    strings = [text.get_text().removeprefix("☐ ") for text in shown]
    assert set(WORDS) <= set(strings)
    assert strings[0].startswith("$pace & $tars")
    assert sum(len(ax.lines) for ax in figure.axes) == len(WORDS) * answers
    boxes = [Text.get_window_extent(text) for text in shown]
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
    page = figure.bbox.padded(-0.5 * figure.dpi)
    assert all(page.contains(*corner) for box in boxes for corner in box.corners())


def test_what_is_no_puzzle_is_refused():
    with pytest.raises(ValueError, match="make_board"):
        bg.draw_puzzle(bg.board_graph("ab/cd"))


@pytest.mark.parametrize(
    "flags",
    [
        ["--shape", "5x6"],
        ["--mode", "straight"],
        ["--cover", "--moves", "hex"],
        ["--shape", "1x30"],
    ],
    ids=str,
)
def test_solve_reads_what_make_prints(flags, tmp_path, capsys):
    board = str(tmp_path / "board.txt")
    assert (
        main(["make", "--word", "sea lion", "otter,seal", "--seed", "1", "-o", board, *flags]) == 0
    )
    moves = flags[1:] if "hex" in flags else []
    assert main(["solve", board, "--word", "sealion", "otter", "seal", *moves]) == 0
    assert "3 words" in capsys.readouterr().out


def test_make_writes_a_worksheet_and_its_key_from_a_file_of_phrases(tmp_path, capsys):
    (tmp_path / "week.txt").write_text("sea lion\nblue whale\notter\n")
    words, pdf = ["--words", str(tmp_path / "week.txt")], tmp_path / "week.pdf"
    assert main(["make", *words, "--mode", "straight", "--draw", str(pdf)]) == 0
    G = bg.board_graph(capsys.readouterr().out)
    assert len(bg.find_words(G, ["sealion", "bluewhale", "otter"], mode="straight")) == 3
    assert len(re.findall(rb"/Type /Page\b", pdf.read_bytes())) == 2
    assert b"/Type3" not in pdf.read_bytes()


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--title", "Week 3"], "add --draw"),
        (["-o", "week.PDF"], "use --draw"),
        (["--directions", "right", "down"], "add --mode straight"),
        (["--cover", "--mode", "straight"], "--cover or --mode straight"),
    ],
)
def test_flags_that_do_not_go_together_are_refused(flags, advice, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["make", "--word", "cat", *flags]) == 2
    assert advice in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_help_offers_no_default_words(capsys):
    with pytest.raises(SystemExit):
        main(["make", "--help"])
    assert "english" not in capsys.readouterr().out


def test_make_says_why_it_cannot(tmp_path, capsys):
    assert (
        main(["make", "--word", *PLANETS, "--shape", "3x3", "--draw", str(tmp_path / "x.pdf")]) == 2
    )
    assert "19 tiles" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
