"""The explorer's saved picture, compared with the figure that its copied Python draws."""

import re

import networkx as nx
import numpy as np
import pytest

import boggle_graph as bg

from .test_figures import SVG, Chromium, run_copied_python, saved_svg

MISERABLES, KARATE = nx.les_miserables_graph(), nx.karate_club_graph()
FAMILIES, NETWORK = nx.florentine_families_graph(), nx.connected_watts_strogatz_graph(300, 4, 0, 1)
ROWS = ["abcdefghijklmnopqrst"] * 20
# Each has a graph, the ends of some paths, the explorer's options, and whether it is cropped.
CASES = {
    "names": (MISERABLES, ("Napoleon", "Cosette"), {}, True),
    "few names": (FAMILIES, ("Pazzi", "Peruzzi"), {}, False),
    "given positions": (
        FAMILIES,
        ("Pazzi", "Medici"),
        {"pos": nx.circular_layout(FAMILIES)},
        False,
    ),
    "repeated labels": (KARATE, (16, 26), {"labels": "club"}, False),
    "many nodes": (NETWORK, (0, 5), {"pos": {n: divmod(n, 20) for n in NETWORK}}, True),
    "directed": (nx.gn_graph(12, seed=1), (11, 0), {}, False),
    "small grid": (bg.board_graph("MBC/ARA/NMO"), ((0, 0), (2, 1)), {}, False),
    "grid": (bg.board_graph(ROWS), ((9, 9), (11, 12)), {"coords": True}, True),
    "hex": (bg.board_graph(ROWS, moves="hex"), ((8, 9), (11, 12)), {"coords": True}, True),
    "torus": (bg.board_graph(ROWS, periodic=True), ((9, 1), (10, 18)), {}, True),
}


def shortest_paths(G, ends):
    paths = nx.shortest_simple_paths(G, *ends)
    return [path for _, path in zip(range(3), paths, strict=False)]


def texts_of(ax, kind):
    return [text for text in ax.texts if str(text.get_gid()).startswith(f"{kind}-")]


def normalised(points):
    """The points without their offset and scale. Turning or stretching them changes the result."""
    centred = np.array(points) - np.mean(points, axis=0)
    return centred / abs(centred).max()


def check_board(picture, ax):
    """Both have the same nodes at the same places, with the same labels and numbers."""
    tiles, letters = picture.findall(".//*[@class='tile']"), texts_of(ax, "letter")
    keys = {
        key.get("data-cell"): f"\n{key[1].text}"
        for key in picture.iterfind(".//*[@class='node-key']")
    }
    places = [re.findall(r"-?[\d.]+", tile.get("transform")) for tile in tiles]
    points = normalised(np.array(places, float) * [1, -1])
    own = normalised([text.get_position() for text in letters])
    assert len(tiles) == len(letters)
    for tile, point in zip(tiles, points, strict=True):
        gaps = np.hypot(*(own - point).T)
        assert gaps.min() < 0.002
        label = tile.find(f"{SVG}text").text + keys.get(tile.get("data-cell"), "")
        assert letters[gaps.argmin()].get_text() == label
    for kind in ("row", "column"):
        numbers = [text.text for text in picture.iterfind(f".//*[@class='{kind}']")]
        assert [text.get_text() for text in texts_of(ax, kind)] == numbers
    is_cropped = "Part of the board." in picture.itertext()
    assert ("Part of the board." in ax.figure.get_supxlabel()) == is_cropped
    return is_cropped


def pattern_of(path):
    """The width and the dashes of the pale pattern in a line, as multiples of the line's width."""
    core, width = path.find("*[@class='core']"), path.find("*[@class='line']").get("stroke-width")
    if core is None:
        return []
    sizes = [core.get("stroke-width"), *re.findall(r"[\d.]+", core.get("stroke-dasharray", ""))]
    return [float(size) / float(width) for size in sizes]


def check_lines(picture, ax):
    paths = picture.findall(".//*[@data-cells]")
    assert paths
    for path, line in zip(paths, ax.lines, strict=True):
        assert path.find("*[@class='line']").get("stroke") == line.get_color()
        [casing] = line.get_path_effects()
        assert pattern_of(path) == pytest.approx(list(casing.core), abs=0.03)
    legend = picture.find("*[@class='legend']")
    names = ["".join(entry.itertext()) for entry in legend.iterfind(f"{SVG}g")]
    own = [text.get_text() for text in ax.get_legend().get_texts()]
    assert ["".join(name.split()) for name in own] == ["".join(name.split()) for name in names]


@pytest.mark.parametrize("is_pinned", [False, True])
@pytest.mark.parametrize("name", [pytest.param(name, marks=pytest.mark.slow) for name in CASES])
def test_positions_crop_patterns_and_legend_agree(show, name, is_pinned):
    G, ends, options, is_cropped = CASES[name]
    paths = shortest_paths(G, ends)
    long = ("drug", bg.Repeat(bg.OneOf("regulates", "inhibits"), "gene", most=4), "causes", "pain")
    matches = [(long, path) for path in paths] + [("back", paths[0][-2:])]
    page = Chromium(show(bg.explore_matches(G, matches, **options).html, 1280, 800))
    page.type("/back\np/drug\np" if is_pinned else "/drug\n")
    picture = saved_svg(page)
    _, copied, _, ax = run_copied_python(page)
    assert [path for _, path in copied] == [paths[0][-2:]] * is_pinned + paths
    assert check_board(picture, ax) == is_cropped
    check_lines(picture, ax)


@pytest.mark.slow
@pytest.mark.parametrize("zoom", ["Fit", "Whole"])
@pytest.mark.parametrize("name", ["names", "grid"])
def test_flows_agree(show, name, zoom):
    G, ends, _, _ = CASES[name]
    page = Chromium(show(bg.explore_matches(G, [("w", p) for p in shortest_paths(G, ends)]).html))
    page.fill("#search", "w")
    page.click(f"#zoom >> text={zoom}")
    picture = saved_svg(page)
    *_, ax = run_copied_python(page, "draw_flow")
    assert check_board(picture, ax) == (zoom == "Fit")
    assert "3 matches of 1 word with “w”" in ax.figure.get_supxlabel()
    limits = [text for text in picture.itertext() if text.startswith("at most")]
    own = [text.get_text().partition(" (")[0] for text in ax.get_legend().get_texts()]
    assert own[-2:] == limits == ["at most 3 starts", "at most 3 ends"]


def test_eight_pins_have_the_same_patterns(show):
    G = bg.board_graph(["abcdefghi"])
    page = Chromium(show(bg.explore_matches(G, {n: list(G)[n : n + 2] for n in range(8)}).html))
    page.type("".join(f"/{n}\np" for n in range(8)))
    check_lines(saved_svg(page), run_copied_python(page)[-1])
