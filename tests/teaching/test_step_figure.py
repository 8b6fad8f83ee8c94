import re

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import boggle_graph as bg

from .boards import BOARD, WORDS


def pixels(figure):
    return np.frombuffer(FigureCanvasAgg(figure).print_to_buffer()[0], np.uint8)


def letters(ax):
    """Each letter of a panel, with its place in pixels and its size."""
    ax.figure.draw_without_rendering()
    return {
        (text.get_text(), *ax.transData.transform(text.get_position()).round(3), text.get_size())
        for text in ax.texts
        if text.get_visible()
    }


@pytest.mark.parametrize("words", [WORDS, None])
def test_a_step_is_that_frame_of_the_animation(words):
    animation = bg.animate_search(BOARD, words)
    for frame in (20, 6):  # A later frame leaves nothing behind.
        animation._func(frame)
    assert np.array_equal(pixels(bg.draw_step(BOARD, words, 7)), pixels(animation._fig))


@pytest.mark.parametrize(
    ("words", "strategy"), [(WORDS, "dfs"), (WORDS, "brute-force"), (None, "dfs"), (None, "bfs")]
)
def test_nothing_moves_between_two_steps(words, strategy):
    early, late = (bg.draw_step(BOARD, words, step, strategy=strategy) for step in (4, 45))
    assert np.array_equal(early.get_size_inches(), late.get_size_inches())
    for before, after in zip(early.axes, late.axes, strict=True):
        assert set() < letters(before) <= letters(after)


def nodes(figure, kind):
    """The letters on the panel's nodes of one kind."""
    ax = figure.axes[1]
    at = {text.get_position(): text.get_text() for text in ax.texts}
    parts = [part for part in ax.collections if part.get_gid() == kind]
    return "".join(at[tuple(centre)] for part in parts for centre in part.get_offsets())


def test_the_trie_shows_the_prefix_the_words_left_and_those_found():
    steps = list(bg.trace_search(BOARD, WORDS, strategy="dfs-remove"))
    step = 1 + steps.index(("enter", ((0, 2), (1, 2)), "ca"))
    figure = bg.draw_step(BOARD, WORDS, step, strategy="dfs-remove")
    shown = [nodes(figure, kind) for kind in ("nodes-enter", "nodes-match", "word-ends")]
    assert shown == ["CA", "N", "MR"]


def test_a_large_trie_gives_way_to_the_tree_so_far():
    G, words = bg.board_graph("CA/TS"), bg.load_words("common")
    figure = bg.draw_step(G, words, 2)
    assert "tree so far" in [text.get_text() for text in figure.texts]
    assert nodes(figure, "nodes-enter") == "CA"


def test_all_text_follows_the_font_size():
    def sizes(size):
        with plt.rc_context({"font.size": size}):
            figure = bg.draw_step(BOARD, None, 9, strategy="bfs")
            tree = bg.draw_search_tree(bg.board_graph("CT/SA"), ["CAT", "CATS"])
        texts = [*figure.texts, *figure.axes[0].texts, *figure.axes[1].texts, *tree.texts]
        return np.array([text.get_size() for text in texts])

    assert sizes(20) == pytest.approx(2 * sizes(10), rel=0.01)


@pytest.mark.parametrize(
    ("step", "options", "message"),
    [(104, {}, "ends at step 103$"), (9, {"max_steps": 5}, "raise max_steps"), (-1, {}, "0 or")],
)
def test_a_step_that_does_not_exist_is_refused_and_leaves_no_figure(step, options, message):
    with pytest.raises(ValueError, match=message):
        bg.draw_step(BOARD, WORDS, step, **options)
    assert plt.get_fignums() == []


def test_a_pdf_has_a_vector_page_for_each_step(tmp_path):
    bg.animate_search(nx.path_graph(2)).save(tmp_path / "slides.PDF")
    data = (tmp_path / "slides.PDF").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", data)) == 5
    assert b"/Subtype /Image" not in data
