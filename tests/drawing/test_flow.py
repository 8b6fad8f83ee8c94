import weakref
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

import boggle_graph as bg

from .reading import legend_words, nearest, note, part, strings

SEES = bg.board_graph("SESE/ESES/SESE/ESES")


def area(outline):
    x, y = outline.vertices.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


@pytest.mark.parametrize("G", [SEES, bg.board_graph("SESE/ESES/SESE/ESES", moves="hex")])
def test_each_step_is_drawn_once_as_wide_as_its_matches_and_the_marks_count_ends(G):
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

    areas_of_one = []
    for gid, end in [("starts", 0), ("ends", -1)]:
        counts = Counter(path[end] for _, path in matches)
        marks = {nearest(pos, mark.vertices[0]): area(mark) for mark in part(ax, gid).get_paths()}
        assert set(marks) == set(counts)
        areas_of_one += [marks[node] / counts[node] for node in marks]
    assert max(areas_of_one) == pytest.approx(min(areas_of_one), rel=0.01)
    assert note(ax) == f"All {len(matches)} matches."


def test_the_two_directions_of_an_edge_lie_side_by_side():
    G = bg.board_graph(["no"])
    ax = bg.draw_flow(G, bg.find_matches(G, ["no", "on"]))
    east, west = part(ax, "flow").get_segments()
    assert east[0, 0] < east[-1, 0]
    assert east[0, 1] < 0 < west[0, 1]


def test_no_match_is_kept_once_it_is_counted():
    class Path(list):
        pass

    def matches():
        given = []
        for _ in range(50):
            path = Path([(0, 0), (0, 1)])
            given.append(weakref.ref(path))
            yield "SE", path
        assert sum(path() is not None for path in given) <= 2

    assert note(bg.draw_flow(SEES, matches())) == "All 50 matches."


def test_no_matches_a_torus_and_a_board_too_large_for_letters():
    assert note(bg.draw_flow(SEES, [])) == "No matches."
    torus = bg.board_graph(["txa"], periodic=True)
    assert sorted(strings(bg.draw_flow(torus, bg.find_matches(torus, ["at"])), "ghost")) == [
        "a",
        "t",
    ]
    long = bg.board_graph(["ab" * 50])
    ax = bg.draw_flow(long, bg.find_matches(long, ["ab"]))
    assert len(part(ax, "flow").get_segments()) == 99
    assert "too many" in note(ax)
