import re

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.text import Text

import boggle_graph as bg

from .boards import BOARD, CASES, STRATEGIES, WORDS, lettered

pytestmark = pytest.mark.filterwarnings("ignore:no installed font", "error:some text")
SQUARE, CATS = bg.board_graph("CT/SA"), ["CAT", "CATS", "ACT"]


def centres(ax, *kinds):
    names = tuple(f"nodes-{kind}" for kind in kinds or [""])
    parts = [part for part in ax.collections if part.get_gid().startswith(names)]
    return [tuple(centre) for part in parts for centre in part.get_offsets()]


def texts(ax, gid):
    return [text for text in ax.texts if text.get_gid().startswith(gid)]


def letters_by_number(ax):
    def letter_at(number):
        x, y = number.get_position()
        below = [
            t for t in texts(ax, "letter") if t.get_position()[0] == x and t.get_position()[1] < y
        ]
        return max(below, key=lambda text: text.get_position()[1]).get_text()

    numbers = sorted(texts(ax, "order"), key=lambda text: int(text.get_text()))
    return "".join(map(letter_at, numbers))


@pytest.mark.parametrize(
    ("case", "strategy"),
    [("king", name) for name in STRATEGIES] + [(case, "dfs") for case in list(CASES)[1:]],
)
def test_there_is_a_node_for_each_path_tried(case, strategy):
    [work] = bg.compare_strategies(*CASES[case], strategies=[strategy])
    ax = bg.draw_search_tree(*CASES[case], strategy=strategy)
    assert len(centres(ax, "enter", "match")) == work.entered
    assert (len(centres(ax, "prune")), len(centres(ax, "match"))) == (work.pruned, work.matches)
    assert len(set(centres(ax))) == work.entered + work.pruned


@pytest.mark.parametrize(("strategy", "order"), [("dfs", "CATSACT"), ("bfs", "CAACTTS")])
def test_numbers_show_the_order(strategy, order):
    assert letters_by_number(bg.draw_search_tree(SQUARE, CATS, strategy=strategy)) == order


@pytest.mark.parametrize("layout", ["rows", "rings"])
def test_a_large_tree_is_cut_says_so_and_stays_readable(layout):
    G, words = bg.board_graph("PERS/LATG/SINE/TERS"), bg.load_words("common")
    ax = bg.draw_search_tree(G, words, layout=layout)
    ax.figure.canvas.draw()
    count = int(
        re.search(r"first ([\d,]+) steps", texts(ax, "note")[0].get_text())[1].replace(",", "")
    )
    steps = list(bg.trace_search(G, words, max_steps=count + 1))
    assert len(centres(ax)) == sum(step.kind in ("enter", "prune") for step in steps)
    assert min(text.get_fontsize() for text in ax.findobj(Text) if text.get_text()) >= 5


def test_a_cut_by_max_steps_is_noted_and_shows_the_queue():
    ax = bg.draw_search_tree(BOARD, WORDS, strategy="bfs", max_steps=10)
    assert "first 9 steps" in texts(ax, "note")[0].get_text()
    assert len(centres(ax, "enqueue")) == 5


def test_panels_of_an_ordinary_figure_have_no_tiny_text():
    figure, axes = plt.subplots(1, 2)
    for ax, strategy in zip(axes, ["brute-force", "dfs"], strict=True):
        assert bg.draw_search_tree(BOARD, WORDS, strategy=strategy, ax=ax) is ax
    figure.canvas.draw()
    assert min(text.get_fontsize() for ax in axes for text in ax.texts) >= 5


def test_visit_once_shows_the_refused_tile_and_the_rest_of_the_lost_word():
    ax = bg.draw_search_tree(SQUARE, ["CTA", "CATS"], strategy="visit-once")
    assert [len(centres(ax, kind)) for kind in ("match", "refuse", "lose")] == [1, 1, 2]


def test_tiles_that_are_words_keep_their_text():
    G = lettered(nx.path_graph(2), ["gene", "protein"])
    ax = bg.draw_search_tree(G, ["geneprotein"])
    assert sorted(text.get_text() for text in texts(ax, "letter")) == ["gene", "protein", "protein"]


def test_a_search_of_nothing_says_so():
    ax = bg.draw_search_tree(nx.Graph(), [])
    assert "no steps" in texts(ax, "note")[0].get_text()
    assert np.isfinite(ax.get_xlim()).all()


@pytest.mark.parametrize("option", ["strategy", "layout", "max_steps", "ax"])
def test_a_bad_option_is_refused_and_leaves_no_figure(option):
    with pytest.raises(ValueError, match=option):
        bg.draw_search_tree(BOARD, WORDS, **{option: "wrong"})
    assert plt.get_fignums() == []


def test_without_pruned_paths_a_narrow_tree_keeps_all_its_letters():
    G, words = bg.board_graph("PERS/LATG/SINE/TERS"), ["PLATE", "RAIN", "LISTEN"]
    kinds = [step.kind for step in bg.trace_search(G, words)]
    _, ax = plt.subplots(figsize=(3.4, 3.4), layout="constrained")
    bg.draw_search_tree(G, words, pruned=False, ax=ax)
    assert sum(text.get_gid().startswith("letter") for text in ax.texts) == kinds.count("enter")
    assert f"{kinds.count('prune')} pruned paths are not shown" in ax.texts[-1].get_text()
