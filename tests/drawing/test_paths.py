"""Paths through networks: whole or in a strip, with names on the nodes and labels on the steps."""

import random
from itertools import combinations, islice, pairwise

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import boggle_graph as bg

from .reading import along, legend_words, lettered, note, part, strings, texts

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

NOVEL, FAMILIES = nx.les_miserables_graph(), nx.florentine_families_graph()
ROUTES = list(nx.all_shortest_paths(NOVEL, "Napoleon", "Brujon"))
BONDS = "N1-C2 C2-N3 N3-C4 C4=C5 C5-C6 C6-N1 C5-N7 N7-C8 C8=N9 N9-C4 C2=O2 C6=O6"
BONDS += " N1-C10 N3-C11 N7-C12"
CAFFEINE = nx.Graph((b[:2], b[3:], {"order": 1 + ("=" in b)}) for b in BONDS.split())


def tiles(ax):
    """The outline of each tile, by the text on it."""
    shapes = part(ax, "tiles")
    outlines = shapes.get_paths() * len(shapes.get_offsets())
    return {
        name: type(outline)(outline.vertices + centre, outline.codes)
        for name, outline, centre in zip(strings(ax), outlines, shapes.get_offsets(), strict=False)
    }


def visited(ax, line):
    """The tiles that a line passes over, from the one it starts at to the one it points at."""
    outlines, corners = tiles(ax), line.get_xydata()
    reached = np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])
    stops = np.linspace(0, reached[-1], int(20 * reached[-1]))
    points = np.column_stack([np.interp(stops, reached, axis) for axis in corners.T])
    inside = np.array([outline.contains_points(points) for outline in outlines.values()])
    passed = [list(outlines)[at] for at in inside.argmax(axis=0)[inside.any(axis=0)]]
    # Its ends stop just short of their tiles.
    first, last = (
        next(name for name, outline in outlines.items() if outline.contains_point(end, radius=0.5))
        for end in points[[0, -1]]
    )
    return [a for a, b in pairwise([first, *passed, last, None]) if a != b]


def written_on_steps(ax):
    """Each edge label, with the two tiles of the edge that is nearest to it."""
    centres = dict(zip(strings(ax), part(ax, "tiles").get_offsets(), strict=True))
    edges = list(map(along, part(ax, "edges").get_segments()))
    found = set()
    for text in texts(ax, "edge"):
        edge = min(edges, key=lambda points: np.hypot(*(points - text.get_position()).T).min())
        ends = (min(centres, key=lambda n: np.hypot(*(centres[n] - end))) for end in edge[[0, -1]])
        found.add((frozenset(ends), text.get_text()))
    return found


def fits_a_page(ax):
    ax.figure.draw_without_rendering()
    sizes = [text.get_fontsize() for text in (*ax.texts, *ax.get_legend().texts)]
    return ax.figure.get_figwidth() <= 7 and min(sizes) >= 7


def random_paths(seed):
    """Paths of different lengths, which may share edges in either direction."""
    pick = random.Random(seed)
    pairs = [pick.sample(list(NOVEL), 2) for _ in range(1 + seed % 3)]
    return [path for pair in pairs for path in islice(nx.shortest_simple_paths(NOVEL, *pair), 2)]


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 12))]
)
def test_every_path_passes_its_own_nodes_and_no_others(seed):
    paths = random_paths(seed)
    ax = bg.draw_paths(NOVEL, paths)
    assert [visited(ax, line) for line in ax.lines] == paths
    assert not any(a.intersects_path(b) for a, b in combinations(tiles(ax).values(), 2))


def test_of_a_large_graph_the_paths_read_in_one_direction_on_one_page():
    ax = bg.draw_paths(NOVEL, nx.all_shortest_paths(NOVEL, "Napoleon", "Brujon"))
    x = {text.get_text(): text.get_position()[0] for text in texts(ax)}
    assert all(x[a] < x[b] for path in ROUTES for a, b in pairwise(path))
    assert fits_a_page(ax)
    others = set(x) - {node for path in ROUTES for node in path}
    assert 0 < len(others) <= 8
    assert others <= nx.node_boundary(NOVEL, set(x) - others)
    assert f"Showing {len(x)} of the 77 nodes" in note(ax)
    assert legend_words(ax) == [f"via {path[3]}" for path in ROUTES]
    for text, outline in zip(texts(ax), tiles(ax).values(), strict=True):
        box = text.get_window_extent().transformed(ax.transData.inverted())
        assert outline.contains_points([(end, box.intervaly.mean()) for end in box.intervalx]).all()


def test_long_paths_turn_at_the_edge_of_the_page():
    G = nx.grid_2d_graph(20, 20)
    paths = list(islice(nx.all_shortest_paths(G, (0, 0), (6, 9)), 0, 4000, 2000))
    ax = bg.draw_paths(G, paths)
    assert [visited(ax, line) for line in ax.lines] == [list(map(str, path)) for path in paths]
    assert fits_a_page(ax)


def test_a_strip_runs_the_way_that_the_callers_axes_do():
    for inches, axis in [((9, 2), 0), ((2.5, 7), 1)]:
        ax = bg.draw_paths(NOVEL, ROUTES[0], ax=plt.figure(figsize=inches).add_subplot())
        assert np.ptp(part(ax, "tiles").get_offsets()[:5], axis=0).argmax() == axis


def test_a_graph_is_whole_if_it_fits_or_has_positions():
    path = ["Pazzi", "Salviati", "Medici"]
    ax = bg.draw_paths(FAMILIES, path)
    assert (strings(ax), note(ax), legend_words(ax)) == (list(FAMILIES), "", ["Pazzi → Medici"])
    assert fits_a_page(ax)
    G = nx.path_graph(201)
    ax = bg.draw_paths(G, [0, 1], pos={node: divmod(node, 15) for node in G})
    assert part(ax, "tiles").get_offsets().tolist() == [list(divmod(node, 15)) for node in G]


def test_a_huge_graph_is_not_laid_out_and_repeated_letters_get_their_keys(monkeypatch):
    monkeypatch.setattr("boggle_graph.layout.geometry.board_layout", None)
    G = lettered(nx.path_graph(3000), "ab" * 1500)
    ax = bg.draw_matches(G, [("aba", [10, 11, 12])] * 9, highlight=[500], limit=1)
    assert strings(ax)[:3] == ["a\n10", "b\n11", "a\n12"]
    assert "1 of the highlighted nodes is not shown" in note(ax)
    assert note(bg.draw_matches(G, [])) == "No matches. 3,000 nodes: too many to show."
    figure = bg.draw_gallery(G, [("ab", [0, 1]), ("b", [7])], labels=True)
    assert [strings(ax) for ax in figure.axes] == [["0", "1"], ["7"]]
    assert "only its path" in note(figure)


def test_every_bond_of_a_molecule_has_its_order():
    paths = [["O2", "C2", "N1", "C10"], ["O6", "C6", "N1", "C10"]]
    ax = bg.draw_paths(CAFFEINE, paths, edge_attr="order")
    assert [visited(ax, line) for line in ax.lines] == paths
    bonds = {(frozenset((a, b)), str(order)) for a, b, order in CAFFEINE.edges(data="order")}
    assert written_on_steps(ax) == bonds
    assert fits_a_page(ax)


@pytest.mark.parametrize(
    ("word", "labels"),
    [
        (("a", "blocks", "b", "causes", "c"), ["blocks", "causes"]),
        (("binds", "causes"), ["binds", "causes"]),
        ((..., "causes"), ["binds, blocks", "causes"]),
        ("any name", ["binds, blocks", "causes"]),
    ],
)
def test_of_parallel_edges_a_step_shows_the_label_that_its_word_names(word, labels):
    edges = [(0, 1, "binds"), (0, 1, "blocks"), (1, 2, "causes")]
    G = nx.MultiDiGraph([(a, b, {"rel": rel}) for a, b, rel in edges])
    ax = bg.draw_matches(G, [(word, [0, 1, 2])], letter_attr=None, edge_attr="rel")
    assert strings(ax, "edge") == labels


def test_paths_that_differ_on_one_edge_get_labels_in_their_colours():
    G = nx.DiGraph([(0, 1, {"rel": "feeds"}), (1, 0, {"rel": "eats"})])
    ax = bg.draw_paths(G, [[0, 1], [1, 0]], edge_attr="rel", colors=["red", "blue"])
    found = [(t.get_text(), t.get_bbox_patch().get_edgecolor()) for t in texts(ax, "edge")]
    assert found == [("feeds", (1, 0, 0, 1)), ("eats", (0, 0, 1, 1))]


def test_an_edge_off_the_paths_shows_the_labels_of_both_its_directions():
    edges = [(0, 1, "sees"), (1, 2, "feeds"), (2, 1, "eats")]
    G = nx.DiGraph([(a, b, {"rel": rel}) for a, b, rel in edges] + [(2, 3)])
    assert strings(bg.draw_paths(G, [0, 1], edge_attr="rel"), "edge") == ["sees", "feeds, eats"]


def test_a_search_by_edges_alone_is_drawn_with_the_nodes_keys():
    G = nx.Graph([("x", "y", {"rel": pd.NA})])
    ax = bg.draw_matches(G, [(("is",), ["x", "y"])], letter_attr=None, edge_attr="rel")
    assert (strings(ax), strings(ax, "edge")) == (["x", "y"], ["<NA>"])


@pytest.mark.parametrize(
    ("word", "name"),
    [
        (("C", 1, "N", 2, ...), "C –1→ N –2→ …"),
        (
            ("drug", "binds", "gene", "is associated with", "disease"),
            "drug –binds→ gene\n–is associated with→\ndisease",
        ),
        (("Compound", "Pharmacologic class", "Gene"), "Compound–\nPharmacologic class–Gene"),
    ],
)
def test_the_legend_tells_the_labels_of_edges_from_those_of_nodes(word, name):
    ax = bg.draw_matches(nx.path_graph(3), [(word, [0, 1, 2])], labels=True)
    assert legend_words(ax) == [name]


def test_the_legend_writes_patterns_with_their_edges_on_arrows_and_tells_tests_apart():
    G = nx.path_graph(3)
    nx.set_edge_attributes(G, "e", "rel")
    words = [
        ("a", bg.Repeat(bg.OneOf("e", "f"), "b", most=3)),
        (bg.Repeat("e"),),
        (bg.Where(lambda data: True), bg.Where(bool)),
        (bg.Where(lambda data: 1), bg.Where(bool)),
    ]
    ax = bg.draw_matches(G, [(word, [0, 1]) for word in words], edge_attr="rel")
    assert legend_words(ax) == ["a (–e|f→ b)×1..3", "(e)×1+", "[test]–[bool]", "[test]–[bool] (2)"]
    assert strings(ax) == ["0", "1", "2"]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("draw", [bg.draw_paths, bg.draw_flow])
@pytest.mark.parametrize("seed", range(4))
def test_in_a_crowded_layout_the_names_of_the_paths_stay_readable_and_apart(draw, seed):
    G = nx.les_miserables_graph()
    paths, pos = (
        list(nx.all_shortest_paths(G, "Perpetue", "Gavroche")),
        nx.spring_layout(G, seed=seed),
    )
    ax = draw(G, paths, pos=pos)
    ax.figure.draw_without_rendering()
    assert sorted(strings(ax)) == sorted(set().union(*paths))
    assert min(text.get_fontsize() for text in texts(ax)) > 8
    assert max(ax.figure.get_size_inches()) < 11
    boxes = [text.get_window_extent() for text in texts(ax)]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * len(boxes)
    for node, place in zip(G, part(ax, "other-nodes").get_offsets(), strict=True):
        assert abs(place - pos[node]).max() < (0.3 if node in strings(ax) else 1e-9)
    assert "moved apart" in note(ax)


def test_only_the_ends_of_paths_are_tinted_and_only_outer_lanes_have_darts():
    ax = bg.draw_paths(NOVEL, [*ROUTES[:3], ["Javert", "Fantine"]])
    names = {text.get_position(): text.get_text() for text in texts(ax)}
    stations = part(ax, "stations")
    faces = zip(stations.get_offsets(), stations.get_facecolor(), strict=True)
    assert {names[tuple(at)] for at, face in faces if min(face) < 1} == {"Brujon", "Fantine"}
    # Three paths share two of their four steps.
    assert sum(len(line.heads.get_paths()) for line in ax.lines[:3]) == 3 * 4 - 2


def test_the_note_is_under_the_picture_when_the_legend_is_beside_it():
    ax = bg.draw_paths(FAMILIES, nx.all_simple_paths(FAMILIES, "Pazzi", "Strozzi"), limit=1)
    assert part(ax, "note").get_position()[0] == ax.title.get_position()[0] < 0.5


def test_a_label_with_no_room_is_mentioned_in_the_note():
    G = bg.board_graph("abc/def/ghi")
    nx.set_edge_attributes(G, "a label as long as a row", "rel")
    ax = bg.draw_paths(G, [(1, 0), (1, 1), (1, 2), (0, 1), (1, 0)], edge_attr="rel")
    assert f"No room for {4 - len(strings(ax, 'edge'))} of" in note(ax)


@pytest.mark.parametrize(
    ("labels", "shown"),
    [
        (True, ["0", "1"]),
        ("name", ["Ann", "7"]),
        ({1: "one", 9: "nine"}, ["", "one"]),
        (pd.Series({1: "y", 0: "x"}), ["x", "y"]),
        (False, ["", ""]),
    ],
)
def test_labels_replace_the_letters(labels, shown):
    G = nx.path_graph(2)
    nx.set_node_attributes(G, {0: "Ann", 1: 7}, "name")
    assert strings(bg.draw_matches(G, ("w", [0, 1]), labels=labels)) == shown


@pytest.mark.parametrize(
    ("paths", "options", "names"),
    [
        ([(0, 0), (0, 1)], {}, ["(0, 0) → (0, 1)"]),
        (np.array([[(0, 0), (0, 1)], [(1, 1), (0, 1)]]), {"names": ["ab", "ab"]}, ["ab"]),
        ({"near": [(0, 0)], "far": [(0, 0), (0, 1)]}, {}, ["near", "far"]),
        (
            [[(0, 0), (0, 1)], [(0, 0), (1, 0), (1, 1), (0, 1)]],
            {},
            ["direct", "via (1, 0), (1, 1)"],
        ),
        (reversed([(0, 0), (0, 1)]), {}, ["(0, 1) → (0, 0)"]),
        ([(0, 0)], {}, ["(0, 0)"]),
        ([[(0, 0), (0, 1)]] * 2, {}, ["path 1", "path 2"]),
        (iter([[(0, 0)], [(0, 1)]]), {"names": ["first", "second"], "limit": 1}, ["first"]),
    ],
)
def test_paths_come_in_the_forms_that_networkx_gives_and_get_names(paths, options, names):
    assert legend_words(bg.draw_paths(nx.grid_2d_graph(2, 2), paths, **options)) == names


@pytest.mark.parametrize(
    ("paths", "options", "message"),
    [
        ("Valjean", {}, "a list of nodes"),
        ([{"Valjean", "Javert"}], {}, "a list of nodes"),
        ({"Valjean": "Myriel", "Myriel": "Napoleon"}, {}, "a list of nodes"),
        (["Valjean", "Nobody"], {}, "'Nobody' in the path"),
        (["Valjean", "Napoleon"], {}, "no such edge"),
        (ROUTES, {"names": ["one"]}, "not 1 for 6"),
        (ROUTES, {"edge_attr": "rel"}, "no 'rel' attribute"),
        (ROUTES, {"labels": "name"}, "no 'name' attribute"),
        (ROUTES, {"labels": {0: "zero"}}, "no key of labels is a node"),
        (ROUTES, {"labels": ["Napoleon"]}, "labels must be a mapping"),
    ],
)
def test_bad_input_is_refused_and_leaves_no_figure(paths, options, message):
    with pytest.raises((ValueError, nx.NodeNotFound), match=message):
        bg.draw_paths(NOVEL, paths, **options)
    assert not plt.get_fignums()


@pytest.mark.parametrize("missing", [None, "", float("nan")])
def test_an_edge_off_the_paths_with_a_missing_value_gets_no_label(missing):
    G = nx.cycle_graph("abcd")
    nx.set_edge_attributes(G, "x", "relation")
    G.edges["c", "d"]["relation"] = missing
    assert strings(bg.draw_paths(G, list("abc"), edge_attr="relation"), "edge") == ["x"] * 3


@pytest.mark.parametrize("inches", [3.8, 4.6, 5.4])
def test_a_long_name_stays_inside_its_tile_in_small_axes(inches):
    G = nx.path_graph(["Massachusetts Institute", "ETH", "Mademoiselle_Gillenormand_WM"])
    _, ax = plt.subplots(figsize=(inches, 1.5), layout="constrained", dpi=300)
    bg.draw_paths(G, list(G), legend=False, ax=ax).figure.canvas.draw()
    for name, tile in zip(texts(ax), part(ax, "tiles").get_paths(), strict=True):
        assert name.get_window_extent().width < tile.get_extents(ax.transData).width
