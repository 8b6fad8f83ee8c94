import matplotlib.pyplot as plt
import networkx as nx
import pandas as pd
import pytest
from matplotlib.colors import same_color, to_hex

import boggle_graph as bg

from .reading import legend_words, part, strings

CLUB = nx.karate_club_graph()
PATH = nx.shortest_path(CLUB, 16, 26)


def key_of(legend):
    colors = (to_hex(handle.get_color()) for handle in legend.legend_handles)
    return {text.get_text(): color for text, color in zip(legend.texts, colors, strict=True)}


def colors_of(ax):
    faces = map(to_hex, part(ax, "tiles").get_facecolor())
    return dict(zip(map(int, strings(ax)), faces, strict=True))


@pytest.mark.parametrize("form", [lambda clubs: "club", dict, pd.Series])
@pytest.mark.parametrize("draw", [bg.draw_matches, bg.draw_paths, bg.draw_flow, bg.draw_gallery])
def test_each_tile_has_the_colour_that_the_legend_gives_its_category(draw, form):
    clubs = dict(CLUB.nodes("club"))
    figure = draw(CLUB, [bg.Match("Officer", tuple(PATH))], node_color=form(clubs)).figure
    figure.draw_without_rendering()
    (ax,) = figure.axes
    key = key_of(ax.get_legend() or figure.legends[0])
    assert key["Mr. Hi"] != key["Officer"]
    assert colors_of(ax) == {node: key[club] for node, club in clubs.items()}


def test_the_discs_of_lines_keep_the_colours():
    ax = bg.draw_paths(CLUB, PATH, node_color="club", style="lines")
    ax.figure.draw_without_rendering()
    assert same_color(part(ax, "stations").get_facecolor(), [colors_of(ax)[node] for node in PATH])


def test_a_highlight_wins_and_a_node_without_a_category_is_plain():
    given = {0: "a", 1: "a", 2: None, 3: float("nan")}
    ax = bg.draw_paths(CLUB, [], node_color=given, highlight={1: "#ff0000"})
    colors = colors_of(ax)
    assert legend_words(ax) == ["a"]
    assert colors[0] != colors[1] == "#ff0000"
    assert colors[0] != colors[2] == colors[3] == colors[4]


def test_a_category_keeps_its_colour_in_another_part_of_the_graph():
    G = nx.path_graph(300)
    kinds = {node: f"part {node // 100}" for node in G}
    keys = [key_of(bg.draw_flow(G, [n, n + 1], node_color=kinds).get_legend()) for n in (99, 199)]
    assert keys[0]["part 1"] == keys[1]["part 1"] != keys[1]["part 2"] != keys[0]["part 0"]
    assert "part 2" not in keys[0]


def test_only_the_categories_in_the_picture_need_colours():
    G = nx.path_graph(300)
    ax = bg.draw_flow(G, [7, 8], node_color={node: node for node in G})
    assert legend_words(ax)[-2:] == ["7", "8"]


@pytest.mark.parametrize(
    ("node_color", "message"),
    [
        ("clubs", "gives no node a category"),
        (["a", "b"], "gives no node a category"),
        ({"0": "a"}, "gives no node a category"),
        ({node: node for node in CLUB}, "more than 9 categories"),
    ],
)
def test_bad_categories_are_refused_and_leave_no_figure(node_color, message):
    with pytest.raises(ValueError, match=message):
        bg.draw_paths(CLUB, PATH, node_color=node_color)
    assert not plt.get_fignums()
