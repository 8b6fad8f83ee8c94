"""Figures at the width of a journal's column, and restyled afterwards."""

import re
import shutil
import subprocess
import warnings
from functools import cache
from pathlib import Path

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import same_color
from matplotlib.lines import Line2D
from matplotlib.text import Text

import boggle_graph as bg

from .reading import part, texts

BOARD = bg.board_graph("PERS/LATG/SINE/TERS")


@cache
def column(keys, font_size):
    """Paths beside a heat map. Tests share these figures, and so must not change them."""
    with plt.rc_context({"font.size": font_size}):
        figure, (left, right) = plt.subplots(1, 2, figsize=(3.4, 1.9), layout="constrained")
        matches = bg.find_matches(BOARD, ["plate", "rain"], one_per_word=True)
        bg.draw_matches(BOARD, matches, legend=keys, ax=left)
        bg.draw_heatmap(BOARD, np.full((4, 4), 368), colorbar=keys, ax=right)
    figure.canvas.draw()
    return left, right


def rows(ax):
    return ax.transData.transform([(0, -row) for row in range(4)])[:, 1]


@pytest.mark.parametrize(("keys", "font_size"), [(True, 7), (True, 8), (True, 10), (False, 10)])
def test_boards_line_up_and_all_text_can_be_read(keys, font_size):
    left, right = column(keys, font_size)
    assert rows(left) == pytest.approx(rows(right), abs=0.5)
    (size,) = {text.get_fontsize() for text in texts(right, "value")}
    assert size >= 6
    for ax in (left, right) if keys else ():
        sizes = [text.get_fontsize() for text in part(ax, "key").findobj(Text) if text.get_text()]
        assert min(sizes) >= 5


def test_without_keys_the_boards_take_their_room():
    left, right = column(False, 10)
    assert (left.get_legend(), part(right, "tiles").colorbar) == (None, None)
    assert np.ptp(rows(left)) > 1.1 * np.ptp(rows(column(True, 10)[0]))


def test_long_numbers_stay_on_their_tiles():
    ax = plt.figure(figsize=(1.7, 1.9)).add_subplot()
    bg.draw_heatmap(BOARD, np.full((4, 4), -1_234_567), colorbar=False, ax=ax)
    box = texts(ax, "value")[0].get_window_extent().transformed(ax.transData.inverted())
    assert box.width < 0.9


def test_legend_arrows_are_as_thick_as_the_paths():
    ax, _ = column(True, 8)
    assert ax.get_legend().get_lines()[0].get_linewidth() == ax.lines[0].get_linewidth()


@pytest.mark.parametrize(("number", "fill"), [(1, "blue"), (5, "white")])
def test_marker_arrowheads_and_legend_follow_their_line(G, seven, number, fill):
    ax = bg.draw_matches(G, [(str(n), path) for n, (_, path) in enumerate(seven)], style="arrows")
    line, tips = ax.lines[number], part(ax, f"arrowheads-{number}")
    line.set(color="blue", linestyle=":", linewidth=0.7, marker="*")
    ax.figure.canvas.draw()
    shaft, head = ax.get_legend().findobj(Line2D)[2 * number : 2 * number + 2]
    for each in (line, shaft, head):
        assert same_color(each.get_markeredgecolor(), "blue")
        assert same_color(each.get_markerfacecolor(), fill)
    assert same_color(tips.get_edgecolor()[0], "blue")
    assert same_color(tips.get_facecolor()[0], fill)
    assert (shaft.get_linestyle(), shaft.get_linewidth(), shaft.get_marker()) == (":", 0.7, "*")
    line.set_visible(False)
    ax.figure.canvas.draw()
    assert not tips.get_visible()


def test_tinted_tiles_follow_too_but_a_part_that_the_user_styled_is_kept(G, seven):
    ax = bg.draw_matches(G, seven[0])
    part(ax, "arrowheads-0").set_facecolor("gold")
    ax.lines[0].set_color("red")
    ax.figure.canvas.draw()
    assert same_color(part(ax, "tiles").get_edgecolor()[0], "red")
    assert same_color(part(ax, "tiles").get_facecolor()[0], "#ffcccc")
    assert same_color(part(ax, "arrowheads-0").get_facecolor()[0], "gold")


@pytest.mark.parametrize(("font_size", "height"), [(7, 2.4), (9, 2.2), (10, 3)])
def test_three_panels_have_level_titles_over_their_boards_and_three_font_sizes(
    font_size, height, tmp_path
):
    matches = list(bg.find_matches(BOARD, ["plates", "rain", "integer", "rat"], one_per_word=True))
    with plt.rc_context({"font.size": font_size, "svg.fonttype": "none"}):
        figure, axes = plt.subplots(1, 3, figsize=(7, height), layout="constrained")
        bg.draw_matches(BOARD, matches, ax=axes[0]).set_title("Paths")
        bg.draw_heatmap(BOARD, matches * 40, ax=axes[1]).set_title("Paths at a tile")
        bg.draw_trie(["plan", "plant", "rat"], ax=axes[2]).set_title("Prefixes")
        figure.savefig(tmp_path / "figure.svg")
    sizes = set(
        re.findall(r"font(?:-size)?: (?:\d+ )?([\d.]+)px", (tmp_path / "figure.svg").read_text())
    )
    assert 1 < len(sizes) <= 3
    titles = [ax.title.get_window_extent(figure.canvas.get_renderer()) for ax in axes]
    assert np.ptp([title.y0 for title in titles]) < 1
    for ax, title in zip(axes[:2], titles, strict=False):
        assert title.intervalx.mean() == pytest.approx(ax.transData.transform((1.5, 0))[0], abs=1)


def test_tiny_text_warns_once_with_a_hint(G, seven):
    figure, axes = plt.subplots(1, 2, figsize=(1.1, 0.7))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        for ax in axes:
            bg.draw_matches(G, seven[:3], ax=ax)
        figure.canvas.draw()
        figure.canvas.draw()
    (warning,) = [each for each in caught if issubclass(each.category, UserWarning)]
    assert re.search(r"[0-4]\.\d pt.*times as large", str(warning.message))


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{"backend": "pgf"}, {"usetex": True}])
def test_latex_sets_every_figure_and_users_text_stays_text(settings, tmp_path):
    if not all(map(shutil.which, ["latex", "xelatex", "dvipng", "pdftotext"])):
        pytest.skip("LaTeX and pdftotext are not on PATH")
    tiles = ["$x", "_y", "\\z", "%&", "#{", "^~"]
    G, word = bg.board_graph([tiles[:3], tiles[3:]]), "$x_y\\z"
    matches = [(word, [(0, 0), (0, 1), (0, 2)]), ("%&#{", [(1, 0), (1, 1), (0, 1)])]
    with plt.rc_context({"text.usetex": "usetex" in settings}):
        figure, axes = plt.subplots(2, 3, figsize=(12, 7), layout="constrained")
        bg.draw_matches(G, matches, steps=True, coords=True, ax=axes[0, 0]).set_title("$x^2$")
        bg.draw_matches(G, matches, style="ribbon", limit=1, ax=axes[0, 1])
        bg.draw_heatmap(G, [[-1, 2, 3], [4, 5, 6]], label="50% of $a_b", ax=axes[0, 2])
        bg.draw_flow(G, matches, ax=axes[1, 0])
        bg.draw_trie([word], highlight=word, ax=axes[1, 1])
        bg.draw_adjacency(G, ax=axes[1, 2])
        for name, each in {"a": figure, "b": bg.draw_gallery(G, matches)}.items():
            each.savefig(tmp_path / f"{name}.pdf", backend=settings.get("backend"))
    first, second = (
        subprocess.run(["pdftotext", file, "-"], capture_output=True, text=True).stdout
        for file in sorted(tmp_path.glob("*.pdf"))
    )
    assert [text for text in [*tiles, word, "50% of $a_b"] if text not in first] == []
    assert word in second


def test_the_rims_of_edge_labels_shrink_with_their_text():
    G = nx.Graph([("Lyon", "Milan", {"hours": 5})])
    _, ax = plt.subplots(figsize=(0.4, 0.4))
    bg.draw_paths(G, ["Lyon", "Milan"], edge_attr="hours", legend=False, ax=ax)
    with pytest.warns(match="too small to read"):
        ax.figure.canvas.draw()
    [label] = texts(ax, "edge")
    assert 0 < label.get_bbox_patch().get_linewidth() < label.get_fontsize() / 6


def test_the_manuals_figures_for_a_column_are_grey_and_legible(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (Path(__file__).parents[2] / "docs/gallery.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    board, network = (code for code in blocks if "figsize=(3.4," in code)
    names = {"bg": bg, "nx": nx, "plt": plt}
    for code in (board, network):
        exec(code, names)
        figure = names["fig"]
        figure.canvas.draw()
        assert min(text.get_fontsize() for text in figure.axes[0].texts) >= 6
        if code is board:
            assert not np.ptp(np.asarray(figure.canvas.buffer_rgba())[..., :3], axis=2).any()
            assert len({line.pattern() for line in figure.axes[0].lines}) == 3
