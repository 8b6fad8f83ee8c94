"""Figures at the width of a journal's column, and restyled afterwards."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import same_color
from matplotlib.lines import Line2D
from matplotlib.text import Text

import boggle_graph as bg

from .reading import part, texts

BOARD = bg.board_graph("PERS/LATG/SINE/TERS")


def column(*, keys=True, font_size=8, number=368):
    with plt.rc_context({"font.size": font_size}):
        figure, (left, right) = plt.subplots(1, 2, figsize=(3.4, 1.9), layout="constrained")
        matches = bg.find_matches(BOARD, ["plate", "rain"], one_per_word=True)
        bg.draw_matches(BOARD, matches, legend=keys, ax=left)
        bg.draw_heatmap(BOARD, np.full((4, 4), number), colorbar=keys, ax=right)
    figure.canvas.draw()
    return left, right


def rows(ax):
    return ax.transData.transform([(0, -row) for row in range(4)])[:, 1]


@pytest.mark.parametrize("keys", [True, False])
@pytest.mark.parametrize("font_size", [7, 8, 10])
def test_boards_line_up_and_all_text_can_be_read(keys, font_size):
    left, right = column(keys=keys, font_size=font_size)
    assert rows(left) == pytest.approx(rows(right), abs=0.5)
    assert {text.get_fontsize() for text in texts(right, "value")} == {6}
    for ax in (left, right) if keys else ():
        sizes = [text.get_fontsize() for text in part(ax, "key").findobj(Text) if text.get_text()]
        assert min(sizes) >= 5


def test_without_keys_the_boards_take_their_room():
    left, right = column(keys=False)
    assert (left.get_legend(), part(right, "tiles").colorbar) == (None, None)
    assert np.ptp(rows(left)) > 1.1 * np.ptp(rows(column()[0]))


def test_long_numbers_stay_on_their_tiles():
    _, ax = column(number=-1_234_567)
    box = texts(ax, "value")[0].get_window_extent().transformed(ax.transData.inverted())
    assert box.width < 0.9


def test_legend_arrows_are_as_thick_as_the_paths():
    ax, _ = column()
    assert ax.get_legend().get_lines()[0].get_linewidth() == ax.lines[0].get_linewidth()


@pytest.mark.parametrize(("number", "fill"), [(1, "blue"), (5, "white")])
def test_marker_arrowheads_and_legend_follow_their_line(G, seven, number, fill):
    ax = bg.draw_matches(G, seven)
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
