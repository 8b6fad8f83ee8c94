import json

import networkx as nx
import numpy as np
import pytest

import boggle_graph as bg

from .reading import along, lettered, nearest, note, part, strings, texts


def test_letters_lie_in_reading_order_with_row_0_on_top():
    ax = bg.draw_board(bg.board_graph("abc/def"))
    places = [(0, 0), (1, 0), (2, 0), (0, -1), (1, -1), (2, -1)]
    assert strings(ax) == list("abcdef")
    assert [text.get_position() for text in texts(ax)] == places
    assert np.array_equal(part(ax, "tiles").get_offsets(), places)
    assert not ax.yaxis_inverted()


def test_hex_tiles_are_regular_hexagons_that_do_not_overlap():
    ax = bg.draw_board(bg.board_graph("ab/cd", moves="hex"))
    corners = part(ax, "tiles").get_paths()[0].vertices[:-1]
    assert len(corners) == 6
    assert np.ptp(np.hypot(*corners.T)) < 1e-9
    assert np.ptp(corners[:, 0]) < 1
    assert part(ax, "tiles").get_offsets()[2].tolist() == pytest.approx([0.5, -(3**0.5) / 2])


def test_holes_get_a_dot_and_no_tile():
    ax = bg.draw_board(bg.board_graph("a./b#"))
    assert strings(ax) == ["a", "b"]
    assert part(ax, "holes").get_offsets().tolist() == [[1, 0], [1, -1]]
    assert ax.get_xlim()[1] > 1.5


def test_a_wildcard_looks_unlike_a_letter():
    faces = part(bg.draw_board(bg.board_graph(["a?b"])), "tiles").get_facecolor().tolist()
    assert faces[0] == faces[2] != faces[1]


def test_long_tiles_shrink_to_fit():
    ax = bg.draw_board(bg.board_graph([["Qu", "tion", "W"]]))
    ax.figure.canvas.draw()
    for text in texts(ax):
        assert text.get_window_extent().transformed(ax.transData.inverted()).width < 0.7


def test_edges_are_those_of_the_graph(G):
    pos = bg.board_layout(G)
    lines = part(bg.draw_board(G, edges=True), "edges").get_segments()
    drawn = [frozenset(nearest(pos, end) for end in line) for line in lines]
    assert len(drawn) == 20
    assert set(drawn) == set(map(frozenset, G.edges))


def test_directed_edges_point_at_their_targets_and_parallel_ones_show_once():
    G = lettered(nx.MultiDiGraph([(0, 1), (0, 1), (2, 1), (2, 2)]), "abc")
    pos = {0: (0, 0), 1: (1, 0), 2: (1, 1)}
    ax = bg.draw_board(G, edges=True, pos=pos)
    tips = [path.vertices[0] for path in part(ax, "edge-arrowheads").get_paths()]
    assert [nearest(pos, tip) for tip in tips] == [1, 1, 2]
    assert len(part(ax, "edges").get_segments()) == 3


@pytest.mark.parametrize("moves", ["king", "orthogonal", "hex"])
@pytest.mark.parametrize("board", ["abcd/efgh/ijkl", "abc/def/ghi/jkl", "abcd/efgh", "abcd/"])
def test_no_edge_of_a_torus_runs_across_the_board(board, moves):
    ax = bg.draw_board(bg.board_graph(board, moves=moves, periodic=True), edges=True)
    assert max(np.hypot(*(line[-1] - line[0])) for line in part(ax, "edges").get_segments()) < 1.5
    assert "wraps" in note(ax)


def test_an_edge_goes_round_a_node_in_its_way():
    G = lettered(nx.Graph([(0, 2)]), "ac")
    G.add_node(1, letter="b")
    ax = bg.draw_board(G, edges=True, pos={node: (node, 0) for node in G})
    (line,) = part(ax, "edges").get_segments()
    assert np.hypot(*(along(line) - [1, 0]).T).min() > 0.4


def test_a_graph_with_no_grid_lies_at_its_board_layout():
    G = nx.petersen_graph()
    nx.set_node_attributes(G, "x", "name")
    ax = bg.draw_board(G, letter_attr="name")
    assert np.allclose(part(ax, "tiles").get_offsets(), list(bg.board_layout(G).values()))


def test_a_large_graph_with_no_grid_gets_a_place_for_each_node():
    assert len(set(bg.board_layout(nx.cycle_graph(600)).values())) == 600


@pytest.mark.parametrize("form", ["graphml", "gexf", "json"])
def test_a_saved_board_draws_as_it_did(form, tmp_path):
    G = bg.board_graph("txc/sox/axd", moves="hex", periodic=True)
    if form == "json":
        data = json.loads(json.dumps(nx.adjacency_data(G)))
        for entry in [*data["nodes"], *(e for near in data["adjacency"] for e in near)]:
            entry["id"] = str(entry["id"])
        H = nx.adjacency_graph(data)
    else:
        getattr(nx, f"write_{form}")(G, tmp_path / "board")
        H = getattr(nx, f"read_{form}")(tmp_path / "board")
    before, after = (bg.draw_matches(X, bg.find_matches(X, ["cats"])) for X in (G, H))
    assert strings(after) == strings(before)
    assert np.array_equal(after.lines[0].get_xydata(), before.lines[0].get_xydata(), equal_nan=True)


def test_a_board_too_large_for_letters_says_so():
    ax = bg.draw_board(bg.board_graph(["a" * 1000]), edges=True)
    assert len(part(ax, "tiles").get_offsets()) == 1000
    assert not texts(ax)
    assert note(ax) == "1 × 1,000 tiles: too many to show their letters and edges."
    assert ax.bbox.height > 10


def test_an_empty_graph_says_so():
    assert note(bg.draw_board(nx.Graph())) == "The board has no tiles."
