import pytest
from PIL import Image

import boggle_graph as bg
from boggle_graph.cli import main

from .boards import BOARD, WORDS

COMMAND = ["explain", "MBC/ARA/NMO", "--word", *WORDS]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ([], {}),
        (["--strategy", "dfs", "--strategy", "bfs"], {"strategy": ["dfs", "bfs"]}),
        (["--strategy", "dfs", "bfs"], {"strategy": ["dfs", "bfs"]}),
        (["--title", "Week 3"], {"title": "Week 3"}),
        (["--min-length", "4"], {"min_length": 4}),
        (["--max-length", "2"], {"max_length": 2}),
        (["--quiz", "--strategy", "visit-once"], {"quiz": True, "strategy": "visit-once"}),
        (["--mode", "walk"], {"mode": "walk"}),
        (["--from", "1,0", "--to", "2,1"], {"sources": [(1, 0)], "targets": [(2, 1)]}),
    ],
)
def test_the_page_is_that_of_explore_search(tmp_path, capsys, flags, options):
    assert main([*COMMAND, *flags, "-o", "out.html"]) == 0
    expected = bg.explore_search(BOARD, WORDS, **options).html
    assert (tmp_path / "out.html").read_text(encoding="utf-8") == expected
    assert capsys.readouterr() == ("", "")


def test_without_words_the_page_shows_a_traversal(tmp_path):
    assert main([*COMMAND[:2], "--no-words", "--strategy", "bfs", "-o", "out.html"]) == 0
    expected = bg.explore_search(BOARD, strategy="bfs").html
    assert (tmp_path / "out.html").read_text(encoding="utf-8") == expected


def test_slides_are_a_pdf(tmp_path):
    assert main(["explain", "a/b", "--no-words", "-o", "out.pdf"]) == 0
    assert b"/Count 5" in (tmp_path / "out.pdf").read_bytes()


def test_a_gif_has_the_frames_asked_for_and_a_warning(capsys):
    assert main([*COMMAND, "--strategy", "bfs", "--max-steps", "2", "-o", "out.GIF"]) == 0
    with Image.open("out.GIF") as gif:
        assert gif.n_frames == 2
    assert "cut short" in capsys.readouterr().err


def test_a_gif_takes_the_path_flags():
    flags = ["--word", "a", "ab", "--from", "0,0", "--to", "0,1", "-o", "out.gif"]
    assert main(["explain", "ab/..", *flags]) == 0
    with Image.open("out.gif") as gif:
        assert gif.n_frames == 5  # Enter A and AB, match AB alone, and backtrack twice.


def test_a_page_that_is_cut_short_comes_with_a_warning(capsys):
    assert main([*COMMAND, "--max-steps", "3", "-o", "out.html"]) == 0
    assert "--max-steps" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-o", "out.png"], "'.html'"),
        (["-o", "nowhere/out.html"], "no folder"),
        (["-o", "nowhere/out.gif"], "no folder"),
        (["-o", "out.html", "--max-steps", "0"], "--max-steps"),
        (["-o", "out.gif", "--strategy", "dfs", "--strategy", "bfs"], "one strategy"),
        (["-o", "out.gif", "--title", "Week 3"], "no title"),
        (["-o", "out.html", "--no-words"], "cannot go with --word"),
        (["-o", "out.gif", "--quiz"], "no title or quiz"),
        (["-o", "out.html", "--to", "3,0"], "--to: there is no tile at (3, 0)"),
        (["-o", "out.html", "--mode", "walk", "--strategy", "all-pairs"], "cannot take walks"),
    ],
)
def test_a_bad_request_writes_nothing(tmp_path, capsys, flags, message):
    assert main([*COMMAND, *flags]) == 2
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
