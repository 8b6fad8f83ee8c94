"""Every picture, over a range of sizes and font sizes: no text on other text, and none tiny."""

import warnings
from functools import cache, partial
from itertools import combinations

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.text import Text

import boggle_graph as bg

from .reading import is_inside

BOARD = bg.board_graph("PERS/LATG/SINE/TERS", bonuses={(1, 1): "DW", (2, 2): "TL"})
WORDS = ["PLATE", "PLANET", "RAIN", "TRAINS", "LISTEN"]
MATCHES = list(bg.find_matches(BOARD, WORDS))
NOVEL, FAMILIES = nx.les_miserables_graph(), nx.florentine_families_graph()
ROUTES = list(nx.all_shortest_paths(NOVEL, "Napoleon", "Brujon"))
MILLIONS = np.linspace(0, 12_600_000, 16).reshape(4, 4)
ANIMALS = "badger beaver camel donkey elephant falcon giraffe horse lion lizard monkey otter panda"
ANIMALS += " parrot penguin rabbit tiger turtle walrus zebra"

ON_AXES = {
    "board": partial(bg.draw_board, BOARD, coords=True),
    "steps": partial(bg.draw_matches, BOARD, MATCHES, steps=True, coords=True),
    "arrows": partial(bg.draw_matches, BOARD, MATCHES[0], steps=True),
    "flow": partial(bg.draw_flow, BOARD, MATCHES, edges=True),
    "heatmap": partial(bg.draw_heatmap, BOARD, MATCHES, by="end", coords=True),
    "millions": partial(bg.draw_heatmap, BOARD, MILLIONS, label="paths"),
    "logarithms": partial(bg.draw_heatmap, BOARD, MILLIONS + 0.5, norm="log", label="paths"),
    "trie": partial(bg.draw_trie, [*WORDS, "PLAN", "RAINS"], highlight="PLAY"),
    "adjacency": partial(bg.draw_adjacency, BOARD),
    "tree": partial(bg.draw_search_tree, bg.board_graph("MBC/ARA/NMO"), ["MAN", "CAR"]),
    "unpruned": partial(bg.draw_search_tree, BOARD, WORDS, pruned=False),
    "strip": partial(bg.draw_paths, NOVEL, ROUTES, edge_attr="weight"),
    "network": partial(bg.draw_paths, FAMILIES, ["Pazzi", "Salviati", "Medici"], steps=True),
}
FIGURES = {
    "gallery": partial(bg.draw_gallery, BOARD, MATCHES, limit=5, style="ribbon"),
    "strips": partial(bg.draw_gallery, NOVEL, [("a route", p) for p in ROUTES[:3]], labels=True),
}
# None is the size that a picture takes by itself.
SIZES = [
    (None, 10),
    (None, 20),
    ((1.7, 1.7), 8),
    ((3.3, 3.3), 10),
    ((2.4, 5), 14),
    ((6.6, 7.5), 22),
]


@pytest.fixture
def check(monkeypatch):
    """Draws a figure, checks the text that was really drawn, and returns its least size."""
    drawn, draw = [], Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            drawn.append((text, text.get_window_extent(renderer).frozen()))

    def check(figure):
        drawn.clear()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            figure.draw_without_rendering()
        inks = [(text.get_text(), ink(text, box)) for text, box in drawn]
        assert [(a, b) for (a, one), (b, two) in combinations(inks, 2) if one.overlaps(two)] == []
        assert [text for text, box in inks if not is_inside(box, figure.bbox)] == []
        least = min(text.get_fontsize() for text, _ in drawn)
        assert any("too small to read" in str(each.message) for each in caught) == (least < 4.95)
        return least

    monkeypatch.setattr(Text, "draw", record)
    return check


def ink(text, box):
    """A text's box, without the blank space that a font keeps above and below its letters."""
    blank = 0.17 * text.get_fontsize() * text.figure.dpi / 72
    shift = np.array([blank, 0] if text.get_rotation() == 90 else [0, blank])
    return type(box)([box.min + shift, box.max - shift])


def picture(name, inches, font_size):
    with plt.rc_context({"font.size": font_size}):
        if name in ON_AXES and inches:
            return ON_AXES[name](ax=plt.subplots(figsize=inches, layout="constrained")[1]).figure
        figure = (ON_AXES | FIGURES)[name]().figure
    if inches:
        figure.set_size_inches(inches)
    return figure


@pytest.mark.slow
@pytest.mark.parametrize(("inches", "font_size"), SIZES)
@pytest.mark.parametrize("name", ON_AXES | FIGURES)
def test_no_text_overlaps_and_none_is_tiny_without_the_warning(check, name, inches, font_size):
    least = check(picture(name, inches, font_size))
    assert inches or least >= 5


def test_step_numbers_keep_up_with_a_large_font(check):
    with plt.rc_context({"font.size": 22}):
        _, ax = plt.subplots(figsize=(6.6, 7.5), layout="constrained")
        bg.draw_matches(bg.board_graph("PERS/LATG/SINE/TERS"), MATCHES[0], steps=True, ax=ax)
    assert check(ax.figure) >= 15


def test_a_short_colour_bar_has_fewer_ticks(check):
    figure = picture("millions", (3.3, 3.6), 10)
    check(figure)
    bar = figure.axes[0].collections[0].colorbar
    shown = [tick for tick in bar.get_ticks() if bar.vmin <= tick <= bar.vmax]
    assert (bar.orientation, shown) == ("horizontal", [0, 10_000_000])


@cache
def puzzle(shape, mode):
    return bg.make_board(ANIMALS.split(), shape, mode=mode, seed=0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "mode", "answers"),
    [
        (None, "simple", True),
        ((12, 12), "simple", True),
        ((14, 14), "straight", True),
        ((14, 14), "straight", False),
    ],
)
def test_a_page_of_twenty_words_can_be_read(check, shape, mode, answers):
    clues = {word: f"An animal that has {len(word)} letters, " * 2 for word in ANIMALS.split()}
    assert check(bg.draw_puzzle(puzzle(shape, mode), answers=answers, clues=clues)) >= 6
