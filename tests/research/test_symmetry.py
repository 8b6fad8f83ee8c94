import random
from itertools import product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg

TILES = [*"aqQuUmd#?é1-/ ,\"'[{|:*", "Qu", "QU", "th", "md", "txt", "a b", "कि", "a.", "word"]
TABLES = (
    st.integers(1, 4)
    .flatmap(
        lambda width: st.lists(
            st.lists(st.sampled_from(TILES[:9] * 4 + TILES), min_size=width, max_size=width),
            min_size=1,
            max_size=4,
        )
    )
    .filter(lambda rows: any(tile not in "# " for row in rows for tile in row))
)


def distinct_tiles(shape):
    tiles = [chr(0x4E00 + n) for n in range(shape[0] * shape[1])]
    return np.array(random.Random(0).sample(tiles, len(tiles))).reshape(shape)


def labelled_edges(G):
    return {frozenset(G.nodes[node]["letter"] for node in edge) for edge in G.edges}


@settings(max_examples=200)
@given(TABLES)
def test_board_graph_reads_a_board_string_back(rows):
    G = bg.board_graph(rows)
    assert nx.utils.graphs_equal(bg.board_graph(bg.board_string(G)), G)


@pytest.mark.parametrize("text", ["pers/latg/sine/ters", "Qui/te", "a.b/cde", "cat/", "abc/#md"])
def test_a_plain_board_is_written_as_it_is_typed(text):
    assert bg.board_string(bg.board_graph(text)) == text


@pytest.mark.parametrize("periodic", [False, True])
@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (3, 3), (4, 2), (3, 4)])
def test_the_canonical_board_is_the_first_of_the_images(shape, periodic):
    rng = np.random.default_rng(0)
    for _ in range(4):
        tiles = rng.choice(list("aab."), shape)
        tiles[0, 0] = "b"
        shifts = product(*map(range, shape)) if periodic else [(0, 0)]
        images = [
            np.rot90(side, turns).tolist()
            for shift in shifts
            for side in (np.roll(tiles, shift, (0, 1)), np.roll(tiles, shift, (0, 1)).T)
            for turns in range(4)
        ]
        first = bg.board_string(bg.board_graph(min(images, key=lambda rows: (len(rows), rows))))
        names = {bg.canonical_board(bg.board_graph(rows, periodic=periodic)) for rows in images}
        assert names == {first}


@pytest.mark.parametrize(
    ("shape", "periodic"),
    [((3, 3), False), ((4, 3), False), ((2, 5), False), *product([(4, 4), (5, 4), (6, 3)], [True])],
)
def test_a_hex_board_has_one_name_under_all_its_automorphisms(shape, periodic):
    tiles, options = distinct_tiles(shape), {"moves": "hex", "periodic": periodic}
    G = bg.board_graph(tiles, **options)
    name = bg.canonical_board(G)
    assert labelled_edges(bg.board_graph(name, **options)) == labelled_edges(G)
    images = list(nx.vf2pp_all_isomorphisms(G, G))
    assert len(images) > 1
    for image in images:
        moved = np.array([tiles[image[cell]] for cell in G]).reshape(shape)
        assert bg.canonical_board(bg.board_graph(moved, **options)) == name


def test_a_hexagon_turns_by_sixty_degrees():
    boards = [".ab/fxc/.ed", ".fa/exb/.dc", ".af/bxe/.cd", ".ab/fxc/.de"]
    names = [bg.canonical_board(bg.board_graph(text, moves="hex")) for text in boards]
    assert names[0] == names[1] == names[2] != names[3]


@pytest.mark.parametrize("function", ["board_string", "canonical_board"])
def test_a_graph_that_text_cannot_hold_is_refused(function):
    cut = bg.board_graph("ab/cd")
    cut.remove_edge((0, 0), (1, 1))
    for G, cause in (cut, "edges"), (nx.path_graph(2), "only a grid"), (7, "not int"):
        with pytest.raises(bg.BoardError, match=cause):
            getattr(bg, function)(G)


@pytest.mark.parametrize("moves", ["king", "hex"])
def test_a_large_torus_of_nearly_one_letter(moves):
    tiles = np.full((40, 40), "a")
    same = bg.canonical_board(tiles, moves=moves, periodic=True)
    assert same == "/".join(["a" * 40] * 40)
    tiles[7, 11] = "b"
    assert bg.canonical_board(tiles, moves=moves, periodic=True) == same[:-1] + "b"


def test_the_canonical_board_of_a_text():
    assert bg.canonical_board("fcebda", shape=(3, 2)) == "abc/def"
    assert bg.canonical_board("cab/", periodic=True) == "abc/" != bg.canonical_board("cab/")
    assert bg.canonical_board("tq/ie", qu=True) == "ei/qut"
    with pytest.raises(bg.BoardError, match="a graph already"):
        bg.canonical_board(bg.board_graph("cab/"), periodic=True)
