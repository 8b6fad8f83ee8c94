import subprocess
import sys

import nbclient
import nbformat
import networkx as nx
import pandas as pd
import pytest
from matplotlib.figure import Figure

import boggle_graph as bg
from boggle_graph.cli import main
from boggle_graph.drawing.summary import save_matches

from .reading import heads, is_inside, legend_words, nearest, note, strings


def test_each_match_gets_a_board_and_no_panel_is_empty(G, seven):
    four = seven[:4]
    figure = bg.draw_gallery(G, four, ncols=3)
    assert [ax.get_title() for ax in figure.axes] == [word for word, _ in four]
    assert figure.axes[-1].get_subplotspec().get_geometry() == (2, 3, 3, 3)
    for ax, (_, path) in zip(figure.axes, four, strict=True):
        assert tuple(nearest(bg.board_layout(G), head[0]) for head in heads(ax, 0)) == path[1:]
    figure.canvas.draw()
    assert all(is_inside(ax.title.get_window_extent(), figure.bbox) for ax in figure.axes)


def test_the_gallery_says_what_it_leaves_out(G, seven):
    figure = bg.draw_gallery(G, iter(seven), limit=2)
    assert len(figure.axes) == 2
    assert note(figure) == "Showing the first 2 of 7 matches."
    assert note(bg.draw_gallery(G, [])) == "No matches."


def test_a_gallery_stops_at_24_boards_unless_told_otherwise():
    G, matches = bg.board_graph(["a"]), [("a", [(0, 0)])] * 25
    assert note(bg.draw_gallery(G, matches)) == "Showing the first 24 of 25 matches."
    whole = bg.draw_gallery(G, iter(matches), limit=None)
    assert (note(whole), len(whole.axes)) == ("", 25)


def test_the_csv_of_solve_can_be_drawn(tmp_path):
    G, file = bg.board_graph("nu/ll"), str(tmp_path / "found.csv")
    assert main(["solve", "nu/ll", "--word", "null", "-o", file]) == 0
    figure = bg.draw_gallery(G, pd.read_csv(file, keep_default_na=False))
    assert [ax.get_title() for ax in figure.axes] == ["null", "null"]
    with pytest.raises(ValueError, match="keep_default_na=False"):
        bg.draw_gallery(G, pd.read_csv(file))
    with pytest.raises(ValueError, match="JSON"):
        bg.draw_gallery(G, ("nu", "[[0, 0], [0"))


@pytest.mark.slow
def test_a_notebook_shows_each_figure_once_even_if_a_puzzle_is_its_first():
    call = "bg.draw_gallery(G, ('a', [(0, 0)]))"
    sources = [
        "import boggle_graph as bg; G = bg.board_graph(['a']); bg.draw_puzzle((G, []))",
        "bg.draw_board(G)",
        call,
        f"{call};",
        f"figure = {call}",
        "figure",
        f"import matplotlib.pyplot as plt; figure = {call}; plt.show()",
    ]
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbclient.NotebookClient(book, timeout=120).execute()
    pictures = [sum("image/png" in out.get("data", ()) for out in c.outputs) for c in book.cells]
    assert pictures == [1] * len(sources)


def test_a_large_board_gives_close_ups_of_one_shape():
    G = bg.board_graph(["cat" + "x" * 17, *["x" * 20] * 18, "x" * 18 + "ox"])
    figure = bg.draw_gallery(G, [*bg.find_matches(G, ["cat"]), ("o", [(19, 18)])])
    assert [note(ax) for ax in figure.axes] == [
        "Showing rows 0–2, columns 0–4.",
        "Showing rows 17–19, columns 15–19.",
    ]
    assert "".join(strings(figure.axes[0])).startswith("catxx")


def test_a_close_up_has_room_for_a_step_across_the_seam():
    G = bg.board_graph(["t" + "x" * 11 + "a", *["x" * 13] * 12], periodic=True)
    (ax,) = bg.draw_gallery(G, bg.find_matches(G, ["at"])).axes
    assert ax.get_xlim()[0] < -1.5
    assert ax.get_xlim()[1] > 13.5


@pytest.fixture
def saved(monkeypatch, tmp_path):
    """The figure that `save_matches` would write."""
    figures = []
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))

    def save(G, matches):
        save_matches(G, matches, tmp_path / "picture.png")
        return figures.pop()

    return save


def test_a_few_saved_matches_share_one_board(G, seven, saved):
    (ax,) = saved(G, seven).axes
    assert (len(ax.lines), legend_words(ax)) == (7, ["MAN", "CAR", "ARM"])
    assert note(saved(G, [])) == "No matches."


def test_many_saved_matches_are_a_few_words_beside_the_flow_of_all(saved):
    G = bg.board_graph("pers/latg/sine/ters")
    matches = list(bg.find_matches(G, bg.load_words("common")))
    figure = saved(G, matches)
    *panels, flow = figure.axes
    words = list(dict.fromkeys(word for word, _ in matches))
    assert [ax.get_title() for ax in panels] == words[:6]
    assert note(flow) == f"All {len(matches)} matches."
    assert f"{len(words)} words, {len(matches)} matches. Paths are drawn for 6" in note(figure)


def test_saved_matches_far_apart_on_a_huge_board_are_shown_close_up(saved):
    G = bg.board_graph(["cat" + "x" * 200 + "dog"])
    figure = saved(G, list(bg.find_matches(G, ["cat", "dog"])))
    assert ["".join(strings(ax)) for ax in figure.axes] == ["catxx", "xxdog", ""]


@pytest.mark.slow
def test_the_commands_pdf_needs_no_pyplot_and_has_no_type_3_font(tmp_path):
    code = (
        "import sys; from boggle_graph.cli import main;"
        "assert main(['solve', 'aa/aa', '--word', 'aaa', '--draw', sys.argv[1]]) == 0;"
        "assert 'matplotlib.pyplot' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path / "out.pdf"], check=True)
    pdf = (tmp_path / "out.pdf").read_bytes()
    assert b"/CIDFontType2" in pdf
    assert b"/Type3" not in pdf


def test_a_gallery_takes_a_style(G, seven):
    (ax,) = bg.draw_gallery(G, seven[0], style="ribbon").axes
    assert ax.lines[0].is_band


def test_the_legend_of_long_categories_fits_over_one_small_board(G, seven):
    figure = bg.draw_gallery(G, seven[:1], node_color=dict.fromkeys(G, "W" * 24))
    figure.canvas.draw()
    assert is_inside(figure.legends[0].get_window_extent(), figure.bbox)


def test_no_matches_in_a_large_network_get_no_note_about_panels():
    assert note(bg.draw_gallery(nx.path_graph(300), [])) == "No matches."
