import json
from itertools import combinations, count, pairwise, repeat

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

import boggle_graph as bg

from .reading import (
    along,
    heads,
    legend_words,
    lettered,
    nearest,
    note,
    part,
    shafts,
    solved,
    strings,
    texts,
)


def test_every_path_can_be_read_back_from_its_arrows(G, seven):
    ax, pos = bg.draw_matches(G, seven, style="arrows"), bg.board_layout(G)
    assert [line.get_label() for line in ax.lines] == [word for word, _ in seven]
    for number, (line, (_, path)) in enumerate(zip(ax.lines, seven, strict=True)):
        tails = [nearest(pos, shaft[0]) for shaft in shafts(line)]
        tips = [nearest(pos, head[0]) for head in heads(ax, number)]
        assert list(zip(tails, tips, strict=True)) == list(pairwise(path))
        assert line.get_markevery() == [0]


def test_a_path_that_crosses_itself_has_an_arrow_for_each_step():
    ax = solved("ct/sa", ["cats"])
    directions = [np.sign(shaft[-1] - shaft[0]).tolist() for shaft in shafts(ax.lines[0])]
    assert directions == [[1, -1], [0, 1], [-1, -1]]
    assert len(heads(ax, 0)) == 3


def test_opposite_paths_run_side_by_side():
    rat, tar = (np.vstack(shafts(line))[:, 1] for line in solved(["rat"], ["rat", "tar"]).lines)
    assert np.ptp(rat) == np.ptp(tar) == 0
    assert rat[0] == pytest.approx(-tar[0])
    assert abs(rat[0] - tar[0]) > 0.1


def test_no_two_of_the_seven_paths_touch(G, seven):
    ax = bg.draw_matches(G, seven, style="arrows", legend=False)
    courses = [np.vstack([along(shaft) for shaft in shafts(line)]) for line in ax.lines]
    for a, b in combinations(courses, 2):
        assert np.linalg.norm(a[:, None] - b[None], axis=2).min() > 0.08


@pytest.mark.parametrize("moves", ["king", "hex"])
def test_no_arrow_touches_a_letter_and_no_tile_covers_one(moves):
    ax = solved("QWM/MAW", ["QUWM", "MWQU", "WAM", "QUM"], qu=True, moves=moves)
    ax.figure.canvas.draw()
    marks = [along(shaft) for line in ax.lines for shaft in shafts(line)]
    marks += [head for number in range(len(ax.lines)) for head in heads(ax, number)]
    pixels = ax.transData.transform(np.vstack(marks))
    assert all(text.get_window_extent().count_contains(pixels) == 0 for text in texts(ax))
    layers = [part(ax, gid).get_zorder() for gid in ("tiles", "path-0", "arrowheads-0", "letter-0")]
    assert layers == sorted(set(layers))


def test_eight_paths_differ_in_colour_and_also_without_it(G, seven):
    lines = bg.draw_matches(G, [*seven, seven[0]], style="arrows", legend=False).lines
    assert len({line.get_color() for line in lines}) == 8
    cues = {(line.get_marker(), line.get_markerfacecolor() == line.get_color()) for line in lines}
    assert len(cues) == 8


def test_colors_are_used_in_turn(G, seven):
    ax = bg.draw_matches(G, seven[:3], colors=["red", "blue"])
    assert [line.get_color() for line in ax.lines] == ["red", "blue", "red"]
    assert to_hex(part(ax, "arrowheads-1").get_edgecolor()[0]) == "#0000ff"
    assert ax.get_legend().get_lines()[1].get_color() == "blue"


def test_words_of_one_tile_are_rings_around_it(G):
    ax = bg.draw_matches(G, [("R", [(1, 1)])] * 2, style="arrows")
    inner, outer = (np.hypot(*(line.get_xydata() - [1, -1]).T) for line in ax.lines)
    assert np.ptp(inner) < 1e-9
    assert 0.25 < inner[0] < outer[0] < 0.5


def test_a_step_across_the_seam_leaves_one_side_and_enters_the_other():
    ax = solved(["txa"], ["at"], periodic=True)
    (leaving, entering), tips = shafts(ax.lines[0]), [head[0, 0] for head in heads(ax, 0)]
    assert 2 < leaving[0, 0] < 2.5 < tips[0]
    assert entering[0, 0] < -0.5 < tips[1] < 0
    ghosts = {text.get_text(): text.get_position() for text in texts(ax, "ghost")}
    assert ghosts == {"t": (3, 0), "a": (-1, 0)}
    assert ax.get_xlim()[0] < -1.5


@pytest.mark.parametrize("board", ["abc/def/ghi", "abc/def/ghi/jkl"])
def test_every_step_on_a_hex_torus_is_one_tile_long_and_ends_at_its_letter(board):
    G = bg.board_graph(board, moves="hex", periodic=True)
    steps = list(G.edges)
    ax = bg.draw_matches(
        G, [("word", step) for step in steps], limit=None, style="arrows", legend=False
    )
    shown = {text.get_position(): text.get_text() for text in texts(ax) + texts(ax, "ghost")}
    places = {place: place for place in shown}
    for number, step in enumerate(steps):
        for shaft, head in zip(shafts(ax.lines[number]), heads(ax, number), strict=True):
            ends = nearest(places, shaft[0]), nearest(places, head[0])
            assert np.hypot(*np.subtract(*ends)) == pytest.approx(1, abs=1e-5)
            assert [shown[end] for end in ends] == [G.nodes[node]["letter"] for node in step]


def test_a_graph_with_no_grid_shows_its_edges_at_pos():
    G = lettered(nx.cycle_graph(4, nx.DiGraph), "cats")
    pos = {0: (0, 0), 1: (50, 0), 2: (50, 50), 3: (0, 50)}
    ax = bg.draw_matches(G, ("cat", [0, 1, 2]), pos=pos)
    assert len(part(ax, "edges").get_segments()) == 4
    assert [nearest(pos, head[0]) for head in heads(ax, 0)] == [1, 2]


def test_matches_come_in_many_forms(G, seven):
    two = seven[:2]
    plain = bg.draw_matches(G, two)
    for form in [
        iter(two),
        pd.DataFrame(two),
        json.loads(json.dumps(two)),
        [match._asdict() for match in two],
        [(word, np.array(path)) for word, path in two],
        tuple(two),
    ]:
        other = bg.draw_matches(G, form)
        assert legend_words(other) == ["MAN", "CAR"]
        for a, b in zip(plain.lines, other.lines, strict=True):
            assert np.array_equal(a.get_xydata(), b.get_xydata(), equal_nan=True)


@pytest.mark.parametrize("convert", [lambda m: m, list, lambda m: pd.DataFrame([m]).iloc[0]])
def test_one_match_needs_no_list(G, seven, convert):
    assert legend_words(bg.draw_matches(G, convert(seven[0]))) == ["MAN"]


@pytest.mark.parametrize("convert", [list, iter])
def test_what_is_left_out_is_counted(G, seven, convert):
    ax = bg.draw_matches(G, convert(seven * 3), legend=False)
    assert len(ax.lines) == 8
    assert note(ax) == "Showing the first 8 of 21 matches."
    assert note(bg.draw_matches(G, convert(seven[:2]), limit=2, legend=False)) == ""


def test_the_limit_can_be_chosen_or_lifted():
    G, matches = bg.board_graph(["a"]), [("a", [(0, 0)])] * 9
    ax = bg.draw_matches(G, matches, limit=8, legend=False)
    assert note(ax) == "Showing the first 8 of 9 matches."
    ax = bg.draw_matches(G, iter(matches), limit=None, legend=False)
    assert (note(ax), len(ax.lines)) == ("", 9)


def test_an_endless_generator_is_not_exhausted(G, seven):
    read = count()
    ax = bg.draw_matches(G, (seven[0] for _ in read), limit=1)
    assert "first 1 of more than 10,000 matches" in note(ax)
    assert next(read) == 10_001
    assert "of 10,000 matches" in note(bg.draw_matches(G, repeat(seven[0], 10_000), limit=1))


def test_no_matches_is_said(G):
    ax = bg.draw_matches(G, [])
    assert (note(ax), ax.get_legend(), len(texts(ax))) == ("No matches.", None, 9)


def test_a_huge_board_is_shown_close_up_if_the_paths_allow():
    rows = ["x" * 100] * 45
    rows[30] = "x" * 90 + "cat" + "x" * 7
    rows[44] = "dog" + "x" * 97
    ax = solved(rows, ["cat"])
    assert note(ax) == "Showing rows 27–33, columns 88–94."
    assert "cat" in "".join(strings(ax))
    ax = solved(rows, ["cat", "dog"])
    assert len(ax.lines) == 2
    assert note(ax) == "45 × 100 tiles: too many to show their letters."
