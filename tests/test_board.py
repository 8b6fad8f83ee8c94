import json

import networkx as nx
import numpy as np
import pytest

import boggle_graph as bg
from boggle_graph.board.grid import grid_of


def test_a_board_is_a_plain_graph_in_reading_order():
    G = bg.board_graph(["aB", "cd", "ef"])
    assert type(G) is nx.Graph
    assert list(G) == [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1)]
    assert G.nodes[0, 1] == {"letter": "B", "row": 0, "col": 1}
    assert list(G[1, 0]) == [(0, 0), (0, 1), (1, 1), (2, 0), (2, 1)]


@pytest.mark.parametrize("periodic", [False, True])
@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (1, 5), (2, 2), (2, 3), (5, 1), (4, 5)])
def test_square_moves_are_products_of_paths_or_cycles(shape, periodic):
    lines = [nx.cycle_graph(n) if periodic and n > 2 else nx.path_graph(n) for n in shape]
    for moves, product in [("king", nx.strong_product), ("orthogonal", nx.cartesian_product)]:
        G = bg.board_graph(["a" * shape[1]] * shape[0], moves=moves, periodic=periodic)
        assert set(map(frozenset, G.edges)) == set(map(frozenset, product(*lines).edges))


def test_hex_tiles_touch_when_their_centres_are_one_apart():
    G = bg.board_graph(["a" * 4] * 5, moves="hex")
    pos = {node: complex(*xy) for node, xy in bg.board_layout(G).items()}
    for a in G:
        assert set(G[a]) == {b for b in G if abs(pos[a] - pos[b]) == pytest.approx(1)}


@pytest.mark.parametrize("rows", [4, 5])
def test_a_hex_torus_is_six_regular(rows):
    G = bg.board_graph(["a" * 4] * rows, moves="hex", periodic=True)
    assert {degree for _, degree in G.degree} == {6}


def test_holes_get_no_node():
    assert list(bg.board_graph(["a.", "#b"]).edges) == [((0, 0), (1, 1))]


def test_qu_is_read_only_on_request():
    assert bg.board_graph("Qi/tq").nodes[0, 0]["letter"] == "Q"
    letters = nx.get_node_attributes(bg.board_graph("Qi/tq", qu=True), "letter")
    assert list(letters.values()) == ["Qu", "i", "t", "qu"]


def test_row_zero_is_on_top():
    pos = bg.board_layout(bg.board_graph("ab/cd"))
    assert pos[0, 0][1] > pos[1, 0][1]
    assert pos[0, 0][0] < pos[0, 1][0]


@pytest.mark.parametrize("size", [5, 600])
def test_a_graph_without_a_grid_gets_a_repeatable_layout(size):
    G = nx.cycle_graph(size)
    assert bg.board_layout(G) == bg.board_layout(G)
    assert len(set(bg.board_layout(G).values())) == size


def through_graphml(G, path):
    nx.write_graphml(G, path)
    return nx.read_graphml(path)


def through_gexf(G, path):
    nx.write_gexf(G, path)
    return nx.read_gexf(path)


def through_json(G, path):
    return nx.node_link_graph(json.loads(json.dumps(nx.node_link_data(G))))


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("through", [through_graphml, through_gexf, through_json])
@pytest.mark.parametrize("options", [{}, {"moves": "hex"}, {"moves": "hex", "periodic": True}])
def test_boards_survive_export(through, options, tmp_path):
    G = bg.board_graph("Qu i t e/é ? # s/7 a r m/c a t s", **options)
    H = through(G, tmp_path / "board")
    words = bg.load_words("common")
    assert bg.count_matches(H, words) == bg.count_matches(G, words) != {}
    assert list(bg.board_layout(H).values()) == list(bg.board_layout(G).values())
    assert grid_of(H)[1:] == grid_of(G)[1:]


@pytest.mark.parametrize(
    "G", [nx.petersen_graph(), nx.complete_graph(6), nx.wheel_graph(7), nx.lollipop_graph(4, 3)]
)
def test_the_layout_does_not_depend_on_how_a_processor_rounds(G, monkeypatch):
    expected = list(bg.board_layout(G).values())
    errors = np.random.default_rng(1).normal(1, 1e-14, (len(G), len(G)))
    distances = nx.floyd_warshall_numpy(G) * errors
    monkeypatch.setattr(nx, "floyd_warshall_numpy", lambda *args, **options: distances)
    assert np.allclose(list(bg.board_layout(G).values()), expected, atol=1e-6)
