"""The explorer's lines, checked on the coordinates at which a browser draws them."""

import itertools
import random

import numpy as np
import pytest

import boggle_graph as bg

from .boards import NO_GRID, random_paths

BOARDS = {
    "square": bg.board_graph("WQgM/pWQj/MgWQ/QWMp"),
    "hex": bg.board_graph("abcd/efgh/ijkl/mnop", moves="hex"),
    "holes": bg.board_graph([["Qu", "i", "t"], ["e", ".", "s"], ["a", "r", "n"]]),
    "torus": bg.board_graph("abcd/efgh/ijkl/mnop", periodic=True),
    **NO_GRID,
}

# Chooses the next word, and reports its lines as points about 1 apart, and the tiles they stop at.
NEXT_WORD = """() => {
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true }));
  const all = (selector) => [...document.querySelectorAll(`#board ${selector}`)];
  const lines = all(".line").map((line) => ({
    width: Number(line.getAttribute("stroke-width")),
    // Measuring along a path is slow, and its curves are so short that their chords will do.
    runs: line.getAttribute("d").split("M").slice(1).map((run) =>
      run.replace(/Q\\S+ /g, "L").split("L").map((point) => point.split(",").map(Number))),
    tip: [...line.parentNode.querySelector(".end").points].map(({ x, y }) => [x, y])[0],
  }));
  const stops = all(".station").map((stop) => {
    const { e, f } = stop.transform.baseVal[0].matrix;
    const half = stop.querySelector(".label").getComputedTextLength() / 2;
    return [stop.dataset.cell, { centre: [e, f], half, isStart: !!stop.querySelector(".start") }];
  });
  return { lines, stops: Object.fromEntries(stops) };
}"""


def sampled(run):
    reached = np.concatenate([[0], np.hypot(*np.diff(run, axis=0).T).cumsum()])
    stops = np.arange(0, reached[-1])
    return np.column_stack([np.interp(stops, reached, axis) for axis in np.transpose(run)])


def points_of(line):
    return np.vstack([sampled(run) for run in line["runs"]])


def sides_of(line):
    """Points along both edges of a line."""
    sides = []
    for points in map(sampled, line["runs"]):
        dx, dy = np.gradient(points, axis=0).T
        aside = np.column_stack([-dy, dx]) * (line["width"] / 2 / np.hypot(dx, dy))[:, None]
        sides += [points + aside, points - aside]
    return np.vstack(sides)


def distances(points, stop):
    """The distance from each point to a label's middle line. For one letter, that is a point."""
    dx, dy = abs(points - stop["centre"]).T
    return np.hypot(np.maximum(dx - max(stop["half"] - 12, 0), 0), dy)


def gaps_between(a, b):
    """The distance from each point of one line to the nearest point of another."""
    return abs((a @ [1, 1j])[:, None] - b @ [1, 1j]).min(axis=1)


def runs_along(a, b, width):
    """For each point of one line, whether it overlaps another that is within 5 degrees of it."""
    a, b = a @ [1, 1j], b @ [1, 1j]
    nearest = abs(a[:, None] - b).argmin(axis=1)
    angles = np.angle(np.gradient(a) * np.gradient(b)[nearest].conj())
    return (abs(a - b[nearest]) < width) & (abs(np.sin(angles)) < np.sin(np.radians(5)))


def longest_streak(flags):
    return max((len(list(run)) for flag, run in itertools.groupby(flags) if flag), default=0)


def check_line(path, line, stops, wraps):
    assert wraps or len(line["runs"]) == 1
    assert stops[path[0]]["isStart"]
    points = points_of(line)
    reach = 46 + max(stop["half"] for stop in stops.values())
    assert np.hypot(*(points[0] - stops[path[0]]["centre"])) < reach
    assert np.hypot(*np.subtract(line["tip"], stops[path[-1]]["centre"])) < reach
    assert np.hypot(*(points[-1] - line["tip"])) < 2.5 * line["width"] + 3
    for cell in path[1:-1]:
        near = np.hypot(*(points - stops[cell]["centre"]).T) < reach
        assert near.any()
        points = points[near.argmax() :]


@pytest.mark.parametrize("name", BOARDS)
def test_lines_are_unbroken_keep_off_letters_and_never_run_on_top_of_each_other(show, name):
    G, rng = BOARDS[name], random.Random(1)
    words = {f"w{count}": random_paths(G, rng, count) for count in (1, 2, 3, 4, 8)}
    page = show(bg.explore_matches(G, [(w, path) for w in words for path in words[w]]).html)
    number = {node: str(i) for i, node in enumerate(G)}
    for paths in words.values():
        drawn = page.evaluate(NEXT_WORD)
        lines, stops = drawn["lines"], drawn["stops"]
        for path, line in zip(paths, lines, strict=True):
            check_line([number[node] for node in path], line, stops, G.graph.get("periodic"))
            sides = sides_of(line)
            assert min(distances(sides, stop).min() for stop in stops.values()) > 15
        for a, b in itertools.combinations(map(points_of, lines), 2):
            assert longest_streak(runs_along(a, b, lines[0]["width"])) < 12


def test_paths_from_one_tile_share_its_ring_each_on_its_own_side(show):
    G = bg.board_graph(["aba"])
    page = show(bg.explore_matches(G, bg.find_matches(G, ["ba"])).html)
    page.keyboard.press("ArrowDown")
    colours_from_the_left = """parts => parts
      .sort((a, b) => a.getBBox().x - b.getBBox().x)
      .map((part) => getComputedStyle(part).stroke)"""
    halves = page.eval_on_selector_all("#board .start", colours_from_the_left)
    assert halves == page.eval_on_selector_all("#board .line", colours_from_the_left)
    assert len(set(halves)) == 2


def test_paths_that_share_a_run_do_not_cross_on_it(show):
    G = bg.board_graph("abcde/fghij/klmno")
    run = [(1, 1), (1, 2), (1, 3)]
    paths = [[(row, 0), *run, (row, 4)] for row in (2, 0, 1)]
    paths[1].reverse()
    page = show(bg.explore_matches(G, [("w", path) for path in paths]).html)
    lines = page.evaluate(NEXT_WORD)["lines"]
    for a, b in itertools.combinations(map(points_of, lines), 2):
        assert gaps_between(a, b).min() > lines[0]["width"]


def test_a_step_across_a_seam_leaves_one_side_and_enters_the_other(show):
    page = show(bg.explore_matches(BOARDS["torus"], ("ad", [(0, 0), (0, 3)])).html)
    drawn = page.evaluate(NEXT_WORD)
    leaving, entering = drawn["lines"][0]["runs"]
    a, d = (drawn["stops"][cell]["centre"][0] for cell in "03")
    assert leaving[-1][0] < leaving[0][0] < a < d < entering[-1][0] < entering[0][0]


def test_a_walk_is_one_line_and_counts_once_on_a_step_that_it_repeats(show):
    G = bg.board_graph("ab/cd")
    a, b, _, d = G
    G.add_edge(b, b)
    page = show(bg.explore_matches(G, [(tuple("ababbd"), [a, b, a, b, b, d])]).html)
    for step in ("0,1", "1,1"):
        assert page.get_attribute(f'.band[data-step="{step}"]', "data-count") == "1"
    drawn = page.evaluate(NEXT_WORD)
    check_line(list("010113"), drawn["lines"][0], drawn["stops"], wraps=False)
    assert page.inner_text("#subject") == "a–b–a–b–b–d"


@pytest.mark.parametrize("seed", range(6))
def test_the_rings_of_many_pinned_walks_stay_inside_their_tiles(show, seed):
    G, rng = bg.board_graph("ban/nas/tes"), random.Random(seed)
    matches = list(bg.find_matches(G, ["assesses", "neatness"], mode="walk"))
    if seed:  # As many pins and paths as there may be, all among four tiles.
        matches = []
        for number in range(16):
            walk = [(1, 1)]
            for _ in range(4 * seed):
                walk.append(rng.choice([n for n in G[walk[-1]] if min(n) > 0]))
            matches.append((f"w{number % 8}", walk))
    page = show(bg.explore_matches(G, matches).html)
    for word in dict(matches):
        page.keyboard.type(f"/{word}\np")
    drawn = page.evaluate(NEXT_WORD)
    assert len(drawn["lines"]) == len(matches)
    widths = page.eval_on_selector_all("#board .disc", "all => all.map(e => e.getBBox().width)")
    assert max(widths) < 95  # The width of a tile.
    for points in map(points_of, drawn["lines"]):
        assert -47 < points.min() < points.max() < 247
        assert min(distances(points, stop).min() for stop in drawn["stops"].values()) > 15
