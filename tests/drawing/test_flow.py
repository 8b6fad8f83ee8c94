import weakref
from collections import Counter
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

import boggle_graph as bg

from .reading import legend_words, nearest, note, part, strings

SEES = bg.board_graph("SESE/ESES/SESE/ESES")


@pytest.mark.parametrize("G", [SEES, bg.board_graph("SESE/ESES/SESE/ESES", moves="hex")])
def test_each_step_is_drawn_once_as_wide_as_its_matches_and_rings_count_ends(G):
    matches, pos = list(bg.find_matches(G, ["SEES", "SEE"])), bg.board_layout(G)
    ax = bg.draw_flow(G, iter(matches))
    flow = part(ax, "flow")
    steps = [(nearest(pos, line[0]), nearest(pos, line[-1])) for line in flow.get_segments()]
    counts = Counter(step for _, path in matches for step in pairwise(path))
    assert sorted(steps) == sorted(counts)
    assert np.ptp(np.divide(flow.get_linewidth(), [counts[step] for step in steps])) < 1e-9
    assert legend_words(ax)[0] == f"{max(counts.values())} matches"
    assert ax.get_legend().get_lines()[0].get_linewidth() == pytest.approx(
        max(flow.get_linewidth())
    )

    widths_of_one = []
    for gid, end, side in [("starts", 0, -1), ("ends", -1, 1)]:
        counts, halves = Counter(path[end] for _, path in matches), part(ax, gid)
        middles = [half.mean(axis=0) for half in halves.get_segments()]
        nodes = [nearest(pos, middle) for middle in middles]
        assert sorted(nodes) == sorted(counts)
        assert {np.sign(x - pos[node][0]) for (x, _), node in zip(middles, nodes, strict=True)} == {
            side
        }
        widths_of_one += list(np.divide(halves.get_linewidth(), [counts[node] for node in nodes]))
    assert np.ptp(widths_of_one) < 1e-9
    assert note(ax) == f"All {len(matches)} matches."


def test_the_legend_gives_the_most_starts_and_ends_of_one_tile(G, seven):
    assert legend_words(bg.draw_flow(G, seven))[-2:] == [
        "at most 2 starts (left)",
        "at most 2 ends (right)",
    ]


@pytest.mark.parametrize("convert", [list, iter, lambda paths: dict(enumerate(paths))])
def test_bare_paths_on_a_network_are_cropped_to_their_nodes(convert):
    G = nx.les_miserables_graph()
    paths = list(nx.all_simple_paths(G, "Myriel", "Gavroche", cutoff=4))
    ax = bg.draw_flow(G, convert(paths))
    assert sorted(strings(ax)) == sorted(set().union(*paths))
    steps = {step for path in paths for step in pairwise(path)}
    assert len(part(ax, "flow").get_segments()) == len(steps)
    assert note(ax).startswith("All 111 paths. Showing 35 of the 77 nodes")
    assert max(ax.figure.get_size_inches()) < 12


@pytest.mark.parametrize("path", [["a"], ["a", "b"], ("a", "b", "c")])
def test_one_bare_path_is_a_flow(path):
    assert note(bg.draw_flow(nx.path_graph("abc"), path)) == "One path."


def test_a_bare_path_must_follow_the_edges():
    with pytest.raises(ValueError, match="a path steps from 'a' to 'c'"):
        bg.draw_flow(nx.path_graph("abc"), [["a", "b"], ["a", "c"]])


def test_of_too_many_steps_the_busiest_are_drawn_with_the_keys_of_their_nodes():
    G = nx.star_graph(300)
    nx.set_node_attributes(G, "gene", "letter")
    ax = bg.draw_flow(G, [[0, n] for n in range(1, 301) for _ in range(n)])
    count = len(part(ax, "flow").get_segments())
    assert set(strings(ax)) == {f"gene\n{n}" for n in [0, *range(301 - count, 301)]}
    assert note(ax).startswith(f"The {count} busiest of the 300 steps of 45,150 paths.")


def test_the_two_directions_of_an_edge_lie_side_by_side():
    G = bg.board_graph(["no"])
    ax = bg.draw_flow(G, bg.find_matches(G, ["no", "on"]))
    east, west = sorted(part(ax, "flow").get_segments(), key=lambda line: line[0, 0])
    assert east[0, 0] < east[-1, 0]
    assert east[0, 1] < 0 < west[0, 1]


def test_matches_are_not_kept_once_they_are_counted():
    class Path(list):
        pass

    def matches():
        given = []
        for _ in range(20_000):
            path = Path([(0, 0), (0, 1)])
            given.append(weakref.ref(path))
            yield "SE", path
        assert sum(path() is not None for path in given) <= 5000

    assert note(bg.draw_flow(SEES, matches())) == "All 20,000 matches."


def test_a_walk_counts_once_on_a_step_that_it_repeats():
    ax = bg.draw_flow(SEES, ("SESE", [(0, 0), (0, 1), (0, 0), (0, 1)]))
    assert len(set(part(ax, "flow").get_linewidth())) == 1
    assert legend_words(ax)[0] == "1 match"


def test_no_matches_is_said():
    assert note(bg.draw_flow(SEES, [])) == "No matches."


@pytest.mark.parametrize("periodic", [False, True])
def test_a_board_too_large_for_letters_still_has_every_step(periodic):
    long = bg.board_graph(["ab" * 50], periodic=periodic)
    ax = bg.draw_flow(long, bg.find_matches(long, ["ab"]))
    lines = [path.vertices[:, 0] for path in part(ax, "flow").get_paths()]
    drawn = [step for line in lines for step in pairwise(line) if np.isfinite(step).all()]
    steps = [(a, b) for a in range(0, 100, 2) for b in (a - 1, a + 1) if periodic or b >= 0]
    assert sorted(drawn) == steps + [(100, 99)] * periodic
    assert "too many" in note(ax)


def test_edges_show_the_steps_that_no_match_takes(G, seven):
    ax = bg.draw_flow(G, seven, edges=True)
    assert len(part(ax, "edges").get_segments()) == G.number_of_edges()


def test_a_huge_flow_has_neither_a_line_for_each_step_nor_one_line_for_all():
    # The memory that drawing a line takes grows with its length, and each line takes time.
    G = nx.gnm_random_graph(3000, 6000, seed=1)
    ax = bg.draw_flow(G, list(map(list, G.edges)), pos=nx.random_layout(G, seed=1))
    steps = [np.isnan(line.vertices[:, 0]).sum() for line in part(ax, "flow").get_paths()]
    assert sum(steps) == 6000
    assert len(steps) < 100
    assert max(steps) < 1000
