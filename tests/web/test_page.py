"""What the player and the explorer do alike: themes, and the still picture."""

import base64
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

import boggle_graph as bg
from boggle_graph.layout.geometry import geometry_of
from boggle_graph.web.board import board_data

BOARD = bg.board_graph([["Qu", "<"], ["&", "t"]])
LIGHT, DARK = "rgb(245, 244, 240)", "rgb(20, 23, 28)"


@pytest.mark.parametrize("explore", [bg.explore_search, bg.explore_matches])
def test_a_page_follows_the_browsers_theme(show, explore):
    page = show(explore(BOARD, []).html)
    for scheme, colour in [("dark", DARK), ("light", LIGHT)]:
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_css("background-color", colour)


def test_in_a_notebook_it_follows_the_notebooks_theme(show):
    made = bg.explore_matches(BOARD, [])
    notebook = show("<style>.night { color: #eee }</style>" + made._repr_html_())
    for colour in (LIGHT, DARK, LIGHT):
        expect(notebook.frames[-1].locator("body")).to_have_css("background-color", colour)
        notebook.evaluate("document.body.classList.toggle('night')")


def test_only_an_output_stripped_of_its_iframe_shows_a_still_picture(show):
    made = bg.explore_search(BOARD, [])
    notebook = show(f"<div>{made._repr_html_()}</div>" * 2)
    notebook.eval_on_selector("iframe", "frame => frame.remove()")
    stripped, whole = notebook.locator("body > div").all()
    expect(stripped.get_by_text("not trusted")).to_be_visible()
    expect(whole.get_by_text("not trusted")).to_be_hidden()
    assert stripped.locator("img").evaluate("image => image.decode().then(() => image.width)") > 99


@pytest.mark.parametrize("moves", ["king", "orthogonal", "hex"])
@pytest.mark.parametrize("periodic", [False, True])
@pytest.mark.parametrize("added", [[], [((0, 0), (0, 0))], [((0, 0), (2, 2))]])
def test_a_grid_has_the_places_and_routes_of_its_figure(moves, periodic, added):
    G = bg.board_graph("a b c d/e . Qu f/g h ing i/j k l m", moves=moves, periodic=periodic)
    G.add_edges_from(added)
    data, board = board_data(G), geometry_of(G)

    def on_page(points):
        return (points - board.centres[0]).real * (100 + 2 * data["extra"]) - 100j * points.imag

    assert np.allclose(np.dot(data["centres"], [1, 1j]), on_page(board.centres), atol=0.1)
    for a, b in G.edges:
        i, j = board.index[a], board.index[b]
        lines = data["routes"].get(f"{i},{j}", [[data["centres"][i], data["centres"][j]]])
        assert np.allclose(np.dot(lines, [1, 1j]), list(map(on_page, board.route(a, b))), atol=0.1)


def test_a_control_character_does_not_break_the_still_picture():
    shown = bg.explore_matches(BOARD, [], labels={(0, 0): "a\a"})._repr_html_()
    picture = base64.b64decode(re.search(r'svg\+xml;base64,([^"]+)"', shown)[1])
    assert "".join(ElementTree.fromstring(picture).itertext()) == r"a\x07"
