"""Graphs that are no grid."""

import math
import warnings
from itertools import combinations, cycle, islice

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest

import boggle_graph as bg

from .reading import along, lettered, part, texts

DAG = nx.DiGraph(
    [(0, 1), (0, 2), (1, 3), (2, 3), (2, 4), (3, 5), (4, 6), (5, 7), (0, 7), (7, 8), (1, 9)]
)
PIECES = nx.disjoint_union_all([nx.cycle_graph(5), nx.path_graph(4), nx.complete_graph(4)])
GRAPHS = {
    "tree": nx.balanced_tree(2, 3, nx.DiGraph),
    "undirected tree": nx.balanced_tree(3, 2),
    "dag": DAG,
    "pieces": PIECES,
    "random": nx.gnp_random_graph(15, 0.2, seed=1, directed=True),
    "karate": nx.karate_club_graph(),
    "star": nx.star_graph(30),
    "chain": nx.path_graph(40, nx.DiGraph),
    "dust": nx.empty_graph(30),
    "loops": nx.MultiGraph([("a", "a"), ("a", 2), ("a", 2)]),
}
LABELS = {"letters": "etaoin", "words": ["Gene", "Protein", "Drug target", "Phenotype"]}


@pytest.mark.parametrize("name", GRAPHS)
def test_nodes_are_kept_apart(name):
    pos = bg.board_layout(GRAPHS[name])
    assert min(math.dist(*pair) for pair in combinations(pos.values(), 2)) > 0.999


@pytest.mark.parametrize("name", ["tree", "dag"])
def test_edges_of_an_acyclic_graph_point_down(name):
    pos = bg.board_layout(GRAPHS[name])
    assert all(pos[a][1] > pos[b][1] for a, b in GRAPHS[name].edges)


@pytest.mark.parametrize("seed", range(10))
def test_the_edges_of_a_tree_do_not_cross(seed):
    G = nx.gn_graph(14, seed=seed).to_undirected()
    pos = bg.board_layout(G)
    assert max(G, key=lambda node: pos[node][1]) in nx.center(G)
    edges = [sorted((pos[a], pos[b]), key=lambda point: point[1]) for a, b in G.edges]
    for (a, b), (c, d) in combinations(edges, 2):
        assert a[1] != c[1] or (a[0] - c[0]) * (b[0] - d[0]) >= 0


def test_components_lie_apart():
    pos = bg.board_layout(PIECES)
    boxes = [
        list(zip(*map(pos.get, nodes), strict=True)) for nodes in nx.connected_components(PIECES)
    ]
    for one, other in combinations(boxes, 2):
        assert any(max(a) < min(b) or max(b) < min(a) for a, b in zip(one, other, strict=True))


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_long_legend_leaves_words_on_tiles_their_size():
    G = lettered(nx.path_graph(4, nx.DiGraph), LABELS["words"])
    ax = bg.draw_matches(G, [(tuple(LABELS["words"]), range(4))] * 2)
    ax.figure.canvas.draw()
    assert min(text.get_fontsize() for text in texts(ax)) > 8


def drawn_edges(name):
    """The centres of the tiles, and points along each edge. Both are complex, in tile radii."""
    G = lettered(GRAPHS[name].copy(), "a" * len(GRAPHS[name]))
    ax = bg.draw_board(G, edges=True)
    radius = part(ax, "tiles").get_paths()[0].vertices.max()
    centres = np.array(part(ax, "tiles").get_offsets()) @ [1, 1j] / radius
    edges = {}
    for edge, line in zip(G.edges, part(ax, "edges").get_segments(), strict=True):
        shares = np.linspace(0, 1, len(line))
        points = np.interp(np.linspace(0, 1, 100), shares, line @ [1, 1j] / radius)
        edges[frozenset(edge)] = points
    return centres, edges


@pytest.mark.parametrize("name", ["karate", "random", "dag"])
def test_edges_miss_other_tiles_and_never_run_on_top_of_each_other(name):
    centres, edges = drawn_edges(name)
    for ends, points in edges.items():
        assert abs(points[:, None] - np.delete(centres, list(ends))).min() > 1.2
    shown = [points[abs(points[:, None] - centres).min(axis=1) > 1] for points in edges.values()]
    for one, other in combinations(shown, 2):
        is_close = abs(one[:, None] - other).min(axis=1) < 0.15
        assert abs(np.gradient(one))[is_close].sum() < 2


@pytest.mark.parametrize(
    ("name", "labels"),
    [("tree", "letters"), ("pieces", "words"), ("karate", "letters"), ("karate", "words")],
)
def test_letters_and_edges_can_be_seen_in_a_figure_and_in_a_gif(name, labels):
    G = GRAPHS[name].copy()
    lettered(G, islice(cycle(LABELS[labels]), len(G)))
    ax = bg.draw_matches(G, [])
    assert min(text.get_fontsize() for text in texts(ax)) >= 6
    assert part(ax, "edges").get_linewidth() >= 0.6

    animation = bg.animate_search(G, ["tea"], max_steps=1)
    ax = animation._fig.axes[0]
    assert min(text.get_fontsize() for text in texts(ax)) * ax.figure.dpi / 72 >= 8


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    "draw",
    [
        bg.draw_board,
        lambda G, **options: bg.draw_heatmap(G, dict(G.degree), **options),
        lambda G, **options: bg.draw_flow(G, ("w", ["Pazzi", "Salviati"]), **options),
    ],
)
def test_names_fit_their_tiles_at_the_boards_layout_on_one_page(draw):
    G = nx.florentine_families_graph()
    ax = draw(G, labels=True)
    ax.figure.draw_without_rendering()
    tiles = part(ax, "tiles")
    assert np.allclose(tiles.get_offsets(), list(bg.board_layout(G).values()))
    outlines = [
        type(outline)(outline.vertices + centre, outline.codes)
        for outline, centre in zip(tiles.get_paths(), tiles.get_offsets(), strict=True)
    ]
    assert not any(a.intersects_path(b) for a, b in combinations(outlines, 2))
    for text, outline in zip(texts(ax), outlines, strict=True):
        box = text.get_window_extent().transformed(ax.transData.inverted())
        assert outline.contains_points([(x, box.intervaly.mean()) for x in box.intervalx]).all()
        assert text.get_fontsize() >= 8
    assert ax.figure.get_figwidth() <= 7


@pytest.mark.parametrize("scale", [1e-6, 1e6])
@pytest.mark.parametrize("style", ["arrows", "lines", "ribbon"])
def test_the_scale_of_pos_changes_the_coordinates_but_not_the_picture(style, scale):
    G = lettered(nx.petersen_graph(), "GRAPHIESTN")
    pictures = []
    for factor in (1, scale):
        pos = {node: factor * np.array(xy) for node, xy in bg.board_layout(G).items()}
        matches = [("a", [0, 1, 2, 3]), ("b", [2, 1, 6])]
        ax = bg.draw_matches(G, matches, pos=pos, style=style, steps=True)
        assert np.allclose(part(ax, "tiles").get_offsets(), list(pos.values()), atol=1e-9 * factor)
        ax.figure.canvas.draw()
        pictures.append(np.array(ax.figure.canvas.buffer_rgba(), int))
    assert (abs(pictures[0] - pictures[1]) > 40).mean() < 0.002


def test_an_edge_goes_around_wide_names_and_its_arrowhead_is_not_hidden():
    G = lettered(DAG.copy(), islice(cycle(["fetch", "compile", "link", "unit tests"]), len(DAG)))
    ax = bg.draw_board(G)
    tiles = part(ax, "tiles")
    outlines = {
        node: type(outline)(outline.vertices + centre, outline.codes)
        for node, outline, centre in zip(G, tiles.get_paths(), tiles.get_offsets(), strict=True)
    }
    lines, tips = part(ax, "edges").get_segments(), part(ax, "edge-arrowheads").get_paths()
    for edge, line, tip in zip(G.edges, lines, tips, strict=True):
        passed = {node for node in G if outlines[node].contains_points(along(line)).any()}
        assert passed == set(edge)
        assert not outlines[edge[1]].contains_point(tip.vertices[0])


def test_a_wide_legend_goes_below_a_network_in_one_column():
    G = nx.florentine_families_graph()
    paths = list(nx.shortest_simple_paths(G, "Pazzi", "Peruzzi"))[:3]
    with plt.rc_context({"font.size": 8}):
        figure, ax = plt.subplots(figsize=(3.4, 3.4), layout="constrained")
        bg.draw_paths(G, paths, ax=ax)
        with warnings.catch_warnings(action="ignore"):
            figure.canvas.draw()
    [lowest] = [text for text in ax.texts if text.get_text() == "Peruzzi"]
    assert ax.get_legend().get_window_extent().y1 < lowest.get_window_extent().y0
