"""Lines and ribbons, read back from their coordinates and their pixels."""

import random
from collections import defaultdict
from itertools import combinations, pairwise

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import same_color, to_rgb

import boggle_graph as bg

from .reading import (
    along,
    heads,
    is_inside,
    legend_words,
    lettered,
    nearest,
    part,
    shafts,
    strings,
    texts,
)

STYLES = ["arrows", "lines", "ribbon"]
SQUARE = bg.board_graph("PERS/LATG/SINE/TERS")
BOARDS = {
    "square": SQUARE,
    "hex": bg.board_graph("HONS/BEEW/MYCA/BMOX", moves="hex"),
    "tree": lettered(nx.balanced_tree(2, 3), "CAOTRWDSEDTSLEA"),
    "network": lettered(nx.petersen_graph(), "GRAPHIESTN"),
}


def random_matches(G, count, seed):
    rng, matches = random.Random(seed), []
    while len(matches) < count:
        path = [rng.choice(list(G))]
        while len(path) < 7 and (free := [node for node in G[path[-1]] if node not in path]):
            path.append(rng.choice(free))
        matches.append(("".join(G.nodes[node]["letter"] for node in path), tuple(path)))
    return matches


def places(G, ax):
    return dict(zip(G, np.array(part(ax, "tiles").get_offsets()), strict=True))


def in_units(ax, points):
    """A length in points, as a length on the board."""
    pixels = np.diff(ax.transData.transform([(0, 0), (1, 0)])[:, 0])[0]
    return points * ax.figure.dpi / 72 / pixels


def pixels(ax):
    ax.figure.canvas.draw()
    return np.array(ax.figure.canvas.buffer_rgba())[::-1, :, :3] / np.float32(255)


def test_curved_steps_join_wherever_the_tiles_lie():
    G, rng = lettered(nx.complete_graph(12), "ABCDEFGHIJKL"), random.Random(0)
    # Tiles in rough rows make edges curve, and these coordinates make sums round.
    pos = {n: (n % 4 - 1.5 + rng.random() / 9, n // 4 - 1 + rng.random() / 9) for n in G}
    ax = bg.draw_matches(G, random_matches(G, 8, seed=0), style="ribbon", pos=pos, legend=False)
    assert [len(shafts(line)) for line in ax.lines] == [1] * 8


@pytest.mark.parametrize("style", ["lines", "ribbon"])
@pytest.mark.parametrize("name", BOARDS)
def test_a_path_is_one_unbroken_line_through_its_tiles_with_a_start_and_an_end(name, style):
    G = BOARDS[name]
    matches = random_matches(G, 4, seed=0)
    ax = bg.draw_matches(G, matches, style=style, legend=False)
    pos = places(G, ax)
    radius = part(ax, "stations").get_paths()[0].vertices.max()
    for number, (line, (_, path)) in enumerate(zip(ax.lines, matches, strict=True)):
        (course,) = shafts(line)
        gaps = np.linalg.norm(along(course)[:, None] - list(pos.values()), axis=2)
        passed = dict.fromkeys(list(G)[tile] for _, tile in np.argwhere(gaps < radius))
        assert tuple(node for node in passed if node not in (path[0], path[-1])) == path[1:-1]
        (ring,) = part(ax, f"start-{number}").get_segments()
        assert {nearest(pos, point) for point in ring} == {path[0]} == {nearest(pos, course[0])}
        for head, (a, b) in zip(heads(ax, number), pairwise(path), strict=True):
            assert (head[0] - head[1:].mean(axis=0)) @ (pos[b] - pos[a]) > 0
        assert nearest(pos, heads(ax, number)[-1][0]) == path[-1]


@pytest.mark.parametrize("seed", range(8))
def test_lanes_do_not_overlap_and_keep_their_order_along_a_shared_run(seed):
    G = bg.board_graph("abc/def/ghi", moves=["king", "hex"][seed % 2])
    matches = random_matches(G, 8, seed)
    ax = bg.draw_matches(G, matches, style="lines", legend=False)
    pos, width = places(G, ax), in_units(ax, ax.lines[0].get_linewidth())

    left_of = defaultdict(dict)  # For each directed step, how far left of it each line runs.
    for number, (line, (_, path)) in enumerate(zip(ax.lines, matches, strict=True)):
        long = [(p, q) for p, q in pairwise(line.get_xydata()) if np.hypot(*(q - p)) > 1e-9]
        for a, b in pairwise(path):
            forward = (pos[b] - pos[a]) / np.hypot(*(pos[b] - pos[a]))
            middle = (pos[a] + pos[b]) / 2
            parallel = [(p, q) for p, q in long if (q - p) @ forward > 0.999 * np.hypot(*(q - p))]
            p, _ = min(parallel, key=lambda ends: np.hypot(*(np.mean(ends, axis=0) - middle)))
            offset = (p - middle) @ [-forward[1], forward[0]]
            left_of[a, b][number], left_of[b, a][number] = offset, -offset
    assert max(map(len, left_of.values())) > 2
    for lanes in left_of.values():
        assert all(b - a > 1.2 * width for a, b in pairwise(sorted(lanes.values())))
    runs = 0
    for (one, (_, path)), (other, _) in combinations(enumerate(matches), 2):
        for before, after in pairwise(left_of[step] for step in pairwise(path)):
            if other in before and other in after:
                runs += 1
                assert (before[one] > before[other]) == (after[one] > after[other])
    assert runs


def test_lines_that_need_not_cross_do_not():
    G = bg.board_graph("a.b/cde/f.g", moves="orthogonal")
    upper, lower = ([(row, 0), (1, 0), (1, 1), (1, 2), (row, 2)] for row in (0, 2))
    for paths in ([upper, lower], [lower, upper[::-1]]):
        ax = bg.draw_matches(G, [("word", path) for path in paths], style="lines", legend=False)
        heights = [along(line.get_xydata()) for line in ax.lines]
        first, second = (points[abs(points[:, 0] - 0.5) < 0.1, 1].mean() for points in heights)
        assert (first > second) == (paths[0] is upper)


@pytest.mark.parametrize("style", ["arrows", "lines"])
@pytest.mark.parametrize("name", ["square", "hex", "network"])
def test_no_line_shows_behind_a_letter_or_a_step_number(name, style):
    G = BOARDS[name]
    matches = random_matches(G, 3, seed=1)
    ax = bg.draw_matches(G, matches, style=style, steps=True, colors="red", legend=False)
    for text in ax.texts:
        text.set_alpha(0)
    is_red = np.ptp(pixels(ax), axis=2) > 0.5
    boxes = [text.get_window_extent().shrunk(1, 0.75) for text in texts(ax) + texts(ax, "step")]
    boxes = [box.translated(0, 0.2 * box.height) for box in boxes]
    assert is_red.sum() > 500
    assert not any(is_red[int(b.y0) : int(b.y1), int(b.x0) : int(b.x1)].any() for b in boxes)


@pytest.mark.parametrize(
    "matches",
    [
        [("ad", [(0, 0), (1, 1)]), ("bc", [(0, 1), (1, 0)])],
        [("adbc", [(0, 0), (1, 1), (0, 1), (1, 0)])],
    ],
)
def test_a_crossing_has_a_casing_also_where_a_line_crosses_itself(matches):
    ax = bg.draw_matches(bg.board_graph("ab/cd"), matches, style="lines", colors="red")
    ax.figure.set_dpi(300)
    picture, width = pixels(ax), in_units(ax, ax.lines[0].get_linewidth())
    # Along the line that lies below, in widths from the middle of the one above.
    colors = []
    for distance in (0.3, 0.65, 1.3):
        x, y = ax.transData.transform(
            np.add((0.5, -0.5), distance * width * np.array([1, -1]) / 2**0.5)
        )
        colors.append(picture[int(y), int(x)].tolist())
    assert colors == [[1, 0, 0], [1, 1, 1], [1, 0, 0]]


def test_where_a_ribbon_crosses_itself_only_the_later_step_keeps_its_outline():
    match = "adbc", [(0, 0), (1, 1), (0, 1), (1, 0)]
    ax = bg.draw_matches(bg.board_graph("ab/cd"), match, style="ribbon", colors="black")
    ax.figure.set_dpi(300)
    picture, half_width = pixels(ax), in_units(ax, ax.lines[0].get_linewidth()) / 2
    darkest = []
    for along_step in ([1, -1], [1, 1]):
        points = np.outer(np.linspace(0, 1.3 * half_width / 2**0.5), along_step) - np.array(
            [-0.5, 0.5]
        )
        x, y = ax.transData.transform(points).astype(int).T
        darkest.append(picture[y, x].min())
    assert darkest[0] < 0.2 < 0.6 < darkest[1]


def test_a_new_figure_grows_so_that_crowded_walks_are_not_hairlines():
    G = bg.board_graph("ban/nas/tes")
    ax = bg.draw_matches(G, bg.find_matches(G, ["assesses", "neatness"], mode="walk"))
    ax.figure.draw_without_rendering()
    assert min(line.get_linewidth() for line in ax.lines) > 1.4
    assert ax.figure.get_figwidth() < 7


def test_lines_are_equally_wide_and_those_that_meet_differ_without_colour(G, seven):
    ax = bg.draw_matches(G, seven[:5], colors="black", legend=False)
    assert len({line.get_linewidth() for line in ax.lines}) == 1
    pictures = set()
    for line in ax.lines:
        for other in ax.lines:
            other.set(data=([2, 2], [-1.5, -2.4]), visible=other is line)
        (left, low), (right, high) = ax.transData.transform([(1.9, -2.3), (2.1, -1.6)]).astype(int)
        pictures.add(pixels(ax)[low:high, left:right].tobytes())
    assert len(pictures) >= 4  # MAN and CAR share no tile, so they may look alike.


def test_the_automatic_style_suits_the_paths(G, seven):
    man, car, arm = seven[:3]
    for matches, style in [([man], "arrows"), ([man, car], "ribbon"), ([man, arm], "lines")]:
        # Only "auto" may put maps in the legend, so the legend is left out.
        auto, named = (
            pixels(bg.draw_matches(G, matches, style=each, legend=False))
            for each in ("auto", style)
        )
        assert np.array_equal(auto, named)


def test_straight_words_get_bands_that_hold_their_letters(G):
    straight, bent = (("x", path) for path in ([(0, 0), (1, 1), (2, 2)], [(0, 0), (1, 1), (1, 2)]))
    axes = [bg.draw_matches(G, match, style="ribbon") for match in (straight, bent)]
    wide, narrow = (in_units(ax, ax.lines[0].get_linewidth()) for ax in axes)
    assert narrow < 0.3 < 0.6 < wide
    assert axes[0].lines[0].get_zorder() < texts(axes[0])[0].get_zorder()


@pytest.mark.parametrize("style", ["lines", "ribbon"])
def test_a_step_across_the_seam_is_the_only_break(style):
    G = bg.board_graph("txxa/sxxc", periodic=True)
    ax = bg.draw_matches(G, ("cats", [(1, 3), (0, 3), (0, 0), (1, 0)]), style=style)
    leaving, entering = shafts(ax.lines[0])
    assert 3.5 < leaving[-1, 0] < 3.8
    assert -0.8 < entering[0, 0] < -0.5
    assert sorted(strings(ax, "ghost")) == ["a", "t"]


@pytest.mark.parametrize("style", STYLES)
def test_recolouring_or_hiding_a_line_takes_all_its_parts_along(G, seven, style):
    ax = bg.draw_matches(G, seven[0], style=style, colors="#00ff00")
    assert (ax.lines[0].get_gid(), len(heads(ax, 0)) > 0) == ("path-0", True)

    def tinged(channel):
        picture = pixels(ax)
        return (
            picture[..., channel] - np.delete(picture, channel, axis=2).max(axis=2) > 0.15
        ).sum()

    assert tinged(1) > 500
    ax.lines[0].set_color("#ff0000")
    assert (tinged(1), tinged(0) > 500) == (0, True)
    ax.lines[0].set_visible(False)
    ax.get_legend().remove()
    assert tinged(0) == 0


def test_a_words_paths_can_share_a_colour_and_an_entry(G, seven):
    ax = bg.draw_matches(G, seven, color_by="word")
    assert legend_words(ax) == ["MAN", "CAR", "ARM"]
    pairs = {(word, line.get_color()) for (word, _), line in zip(seven, ax.lines, strict=True)}
    assert len(pairs) == len({color for _, color in pairs}) == 3


@pytest.mark.parametrize("style", ["lines", "arrows"])
def test_coloured_by_word_each_word_has_one_pattern_of_its_own(G, seven, style):
    ax = bg.draw_matches(G, seven, color_by="word", style=style, colors="black", legend=False)
    ax.figure.canvas.draw()
    patterns = set()
    for (word, _), line in zip(seven, ax.lines, strict=True):
        for other in ax.lines:
            other.set(data=([2, 2], [-1.5, -2.4]), visible=other is line)
        (left, low), (right, high) = ax.transData.transform([(1.9, -2.3), (2.1, -1.6)]).astype(int)
        patterns.add((word, pixels(ax)[low:high, left:right].tobytes()))
    assert len(patterns) == len({pattern for _, pattern in patterns}) == 3


def test_paths_with_one_word_share_an_entry_that_has_a_sample_of_each(G, seven):
    ax = bg.draw_matches(G, seven, style="arrows")
    ax.figure.draw_without_rendering()
    legend, found = ax.get_legend(), set()
    rows = {text.get_text(): text.get_window_extent().intervaly.mean() for text in legend.texts}
    for sample in legend.findobj(lambda part: hasattr(part, "get_marker")):
        if sample.get_marker() == ">":
            y = sample.get_window_extent().intervaly.mean()
            found.add((min(rows, key=lambda word: abs(rows[word] - y)), sample.get_color()))
    assert legend_words(ax) == ["MAN", "CAR", "ARM"]
    assert found == {(line.get_label(), line.get_color()) for line in ax.lines}


@pytest.mark.parametrize("color_by", ["path", "word"])
@pytest.mark.parametrize("name", ["square", "hex"])
def test_on_a_small_grid_the_legend_has_a_map_of_each_path(name, color_by):
    G = BOARDS[name]
    matches = [
        (word, path) for word, (_, path) in zip("aaabbcd", random_matches(G, 7, 0), strict=True)
    ]
    ax = bg.draw_matches(G, matches, color_by=color_by)
    ax.figure.draw_without_rendering()
    parts = ax.get_legend().findobj(lambda part: hasattr(part, "get_marker"))
    maps = [line.get_xydata() for line in parts if line.get_linestyle() == "None"]
    courses = [line for line in parts if line.get_marker() == "o"]
    for (_, path), line, tiles, course in zip(matches, ax.lines, maps, courses, strict=True):
        pos = dict(zip(G, tiles, strict=True))
        assert tuple(nearest(pos, point) for point in course.get_xydata()) == path
        assert course.get_color() == line.get_color()
    assert legend_words(ax) == list("abcd")
    assert is_inside(ax.get_legend().get_window_extent(), ax.figure.bbox)


@pytest.mark.parametrize("size", [(3, 3.1), (4.5, 4), (6.4, 4.8), (3.2, 6), (9, 2.5)])
def test_maps_never_squeeze_the_words_of_a_legend(G, seven, size):
    for board, matches in [(G, seven), (SQUARE, random_matches(SQUARE, 8, seed=0))]:
        ax = bg.draw_matches(board, matches, ax=plt.subplots(figsize=size)[1])
        ax.figure.draw_without_rendering()
        assert ax.get_legend().get_texts()[0].get_fontsize() > 6


def test_lines_are_plain_only_where_maps_and_colours_tell_them_apart(G, seven):
    def marks(**options):
        ax = bg.draw_matches(G, seven, **options)
        return len({line.get_path_effects()[0].core for line in ax.lines}), len(heads(ax, 0))

    assert marks() == (1, 1)
    assert marks(colors="black") == (7, 1)
    assert marks(legend=False) == marks(ax=plt.subplots(figsize=(3, 3))[1]) == (7, 2)


@pytest.mark.parametrize("size", [10, 16, 24])
def test_step_numbers_follow_the_font_size(size):
    with plt.rc_context({"font.size": size}):
        ax = bg.draw_matches(SQUARE, random_matches(SQUARE, 1, seed=0), steps=True)
        ax.figure.draw_without_rendering()
    assert min(text.get_fontsize() for text in texts(ax, "step")) > 0.83 * size


def test_steps_number_each_tile_in_each_of_its_paths(G, seven):
    ax = bg.draw_matches(G, [seven[0], seven[2]], steps=True)
    found = {(nearest(places(G, ax), t.get_position()), t.get_text()) for t in texts(ax, "step")}
    paths = seven[0].path, seven[2].path
    assert found == {(node, str(n)) for path in paths for n, node in enumerate(path, 1)}


@pytest.mark.parametrize("draw", [bg.draw_board, lambda G, **o: bg.draw_matches(G, [], **o)])
def test_coords_and_highlight(draw):
    G = bg.board_graph("abc/def")
    ax = draw(G, coords=True, highlight={(0, 1): "navy", (1, 2): "gold"})
    assert [(t.get_text(), t.get_position()[1]) for t in texts(ax, "row")] == [("0", 0), ("1", -1)]
    assert [t.get_position()[0] for t in texts(ax, "column")] == [0, 1, 2]
    faces = part(ax, "tiles").get_facecolor()
    assert same_color(faces[[1, 5]], ["navy", "gold"])
    assert same_color(texts(ax)[1].get_color(), "white")
    for nodes in [(0, 1), [(0, 1)], [[0, 1]]]:
        faces = part(draw(G, highlight=nodes), "tiles").get_facecolor()
        assert [same_color(face, faces[0]) for face in faces] == [True, False] + [True] * 4


@pytest.mark.parametrize("style", STYLES)
def test_a_path_shows_on_a_highlight_of_its_own_colour(style):
    G = bg.board_graph(["ab"])
    lit = dict.fromkeys(G, "red")
    ax = bg.draw_matches(G, ("ab", list(G)), style=style, colors="red", highlight=lit)
    picture = pixels(ax)
    (x, low), (_, high) = ax.transData.transform([(0.4, -0.2), (0.4, 0.2)]).astype(int)
    assert picture[low:high, x, 1].max() > 0.6
    assert np.allclose(picture[int(ax.transData.transform((0, 0.42))[1]), x - 10], to_rgb("red"))


@pytest.mark.parametrize("style", STYLES)
def test_a_walk_with_a_loop_and_a_tuple_of_labels_draws(style):
    G = lettered(nx.Graph([(0, 1), (1, 1)]), [6, 8])
    ax = bg.draw_matches(G, [((6, 8, 8, 6), [0, 1, 1, 0])], style=style, steps=True)
    assert (legend_words(ax), strings(ax)) == (["6–8–8–6"], ["6", "8"])
    assert len(heads(ax, 0)) == 3
    assert sorted(strings(ax, "step")) == ["1", "2", "3", "4"]


def test_bonuses_are_named_on_their_tiles(G):
    G.nodes[0, 1]["letter_bonus"], G.nodes[2, 2]["word_bonus"] = 2, 3
    ax = bg.draw_board(G)
    tags = {t.get_text(): nearest(places(G, ax), t.get_position()) for t in texts(ax, "bonus")}
    assert tags == {"DL": (0, 1), "TW": (2, 2)}


# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
COLOUR_BLINDNESS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("theme", ["default", "dark_background"])
def test_eight_colours_stay_apart_for_colour_blind_readers(G, seven, theme):
    with plt.style.context(theme):
        lines = bg.draw_matches(G, [*seven, seven[0]], legend=False).lines
    linear = np.array([to_rgb(line.get_color()) for line in lines]) ** 2.2
    for kind, matrix in COLOUR_BLINDNESS.items():
        seen = np.clip(linear @ np.transpose(matrix), 0, 1) ** (1 / 2.2)
        assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 0.1, kind


def test_the_arrowheads_of_opposite_steps_lie_apart():
    G = bg.board_graph(["tops"])
    ax = bg.draw_matches(G, bg.find_matches(G, ["tops", "spot"]), style="lines", legend=False)
    east, west = (part(ax, f"arrowheads-{n}").get_paths()[1].get_extents() for n in (0, 1))
    assert east.x0 > west.x1 or west.x0 > east.x1


@pytest.mark.parametrize("style", ["lines", "ribbon"])
def test_every_path_that_starts_at_a_tile_has_a_fair_part_of_its_ring(style):
    G = bg.board_graph(["abc"])
    ax = bg.draw_matches(G, [(str(n), [(0, 0), (0, 1)]) for n in range(6)], style=style)
    parts = [part(ax, f"start-{n}").get_segments()[0] @ [1, 1j] for n in range(6)]
    sweeps = [np.ptp(np.unwrap(np.angle(points))) for points in parts]
    assert 0.8 < min(sweeps) <= max(sweeps) < 2 * np.pi / 6
    assert min(abs(a.mean() - b.mean()) for a, b in combinations(parts, 2)) > 0.2


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_new_figure_grows_to_hold_a_long_legend_at_full_size():
    matches = [
        (f"word number {n}", path) for n, (_, path) in enumerate(random_matches(SQUARE, 40, 0))
    ]
    ax = bg.draw_matches(SQUARE, matches, limit=None)
    ax.figure.draw_without_rendering()
    assert min(text.get_fontsize() for text in ax.get_legend().get_texts()) > 8
    assert is_inside(ax.get_legend().get_window_extent(), ax.figure.bbox)
