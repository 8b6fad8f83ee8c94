"""The player on a projector, a small screen and a phone."""

import random
from string import ascii_lowercase

import networkx as nx
import pytest
from playwright.sync_api import expect

import boggle_graph as bg

from ..web import conftest as web
from .boards import BOARD, FAMILIES, UPWARD, WORDS, lettered
from .pages import LEAST_TYPE, PHONE, STICKING_OUT, right_answers

tab, show = web.tab, web.show

PANELS = ["board", "trie", "holder", "code", "tree", "words"]

# At each step: how many tiles are lit, what is outside the panel, and the size of the numbers.
EVERY_STEP = f"""() => {{
  const scrub = document.getElementById("scrub");
  return Array.from({{length: scrub.max}}, (_, i) => {{
    scrub.value = i + 1;
    scrub.dispatchEvent(new Event("input"));
    return [
      document.querySelectorAll(".overlay .tile").length,
      ({STICKING_OUT})([".overlay .tile, .overlay .arrow, .order, .tag", ".viewport"]),
      ({LEAST_TYPE})(".order text"),
    ];
  }});
}}"""
SMALL_TARGETS = """least => [...document.querySelectorAll("button, select, input, a, #tree .node")]
  .filter(target => {
    const {width, height} = target.getBoundingClientRect();
    return width && Math.min(width, height) < least;
  }).map(target => target.outerHTML)"""
# For each row, whether its first and its last letter are in sight.
ENDS_IN_SIGHT = """rows => rows.map(row => {
  const [text, box] = [row.firstChild.firstChild, row.getBoundingClientRect()];
  return [0, text.length - 1].map(place => {
    const letter = new Range();
    letter.setStart(text, place);
    letter.setEnd(text, place + 1);
    const {left, right} = letter.getBoundingClientRect();
    return left >= box.left - 1 && right <= box.right + 1;
  });
})"""


def area(page, selector):
    """The page may redraw a list at any moment, so find and measure the element in one step."""
    measure = """selector => {
        const box = document.querySelector(selector)?.getBoundingClientRect();
        return box && box.width * box.height;
    }"""
    return page.wait_for_function(measure, arg=selector).json_value()


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
@pytest.mark.parametrize("quiz", [False, True])
def test_the_panels_fill_the_screen_and_all_are_in_sight(show, size, quiz):
    player = bg.explore_search(BOARD, WORDS, strategy=["dfs", "bfs"], title="Week 3", quiz=quiz)
    page = show(player.html, *size)
    for name in PANELS:
        expect(page.locator(f".{name}-panel")).to_be_in_viewport(ratio=0.99)
    assert area(page, ".panels") + area(page, ".deck") > 0.75 * size[0] * size[1]
    assert page.locator("#board").bounding_box()["height"] > 0.25 * size[1]


def test_any_panel_can_be_enlarged_with_its_contents(show):
    page = show(bg.explore_search(BOARD, WORDS).html, 1920, 1080)
    page.keyboard.press("n")
    parts = [".tile .face", ".face", "b", "li", ".face", "#words button"]
    for name, part in zip(PANELS, parts, strict=True):
        panel, part = f".{name}-panel", f".{name}-panel {part}"
        before = area(page, part)
        page.click(f"{panel} .enlarge")
        assert area(page, panel) == pytest.approx(area(page, ".panels"))
        assert area(page, part) > 1.8 * before
        expect(page.locator("#sentence")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Show all panels").click()
        assert area(page, part) == pytest.approx(before)
    for key, shown in [("z", ["board"]), ("z", ["trie"]), ("Escape", PANELS)]:
        page.keyboard.press(key)
        assert [name for name in PANELS if page.is_visible(f".{name}-panel")] == shown


@pytest.mark.parametrize(
    ("size", "strategy", "least_type"),
    [
        ((1920, 1080), "dfs", 18),
        ((1024, 768), "dfs", 10),
        ((390, 720), "dfs", 8.5),
        ((1920, 1080), "brute-force", 14),
        ((1024, 768), "brute-force", 9),
    ],
)
def test_the_examples_tree_is_whole_when_enlarged(show, size, strategy, least_type):
    steps = list(bg.trace_search(BOARD, WORDS, strategy=strategy))
    page = show(bg.explore_search(BOARD, WORDS, strategy=strategy).html, *size)
    page.get_by_role("button", name="Enlarge the search tree").click()
    page.keyboard.press("End")
    tried = sum(step.kind in ("enter", "prune") for step in steps)
    assert page.locator('#tree .node:not([data-time="0"])').count() == tried
    assert page.evaluate(STICKING_OUT, ["#tree .node", "#tree"]) == []
    assert page.evaluate(LEAST_TYPE, "#tree text") >= least_type
    expect(page.locator("#tree")).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("quiz", [False, True])
def test_on_a_phone_a_finger_can_hit_every_target(browser, quiz):
    with browser.new_page(**PHONE) as page:
        page.set_content(bg.explore_search(BOARD, WORDS, strategy=["dfs", "bfs"], quiz=quiz).html)
        assert page.evaluate(SMALL_TARGETS, 32) == []
        page.keyboard.type("1p2pp4m" if quiz else "n")
        assert page.evaluate(SMALL_TARGETS, 35) == []
        node = page.locator('#tree [data-time="2"]')
        node.tap(position={"x": 3, "y": 3})
        assert page.input_value("#scrub") == "2"


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (360, 640)])
@pytest.mark.parametrize("case", [UPWARD, FAMILIES], ids=["upward", "families"])
def test_at_every_step_the_whole_path_is_inside_the_panel(show, case, size):
    steps = list(bg.trace_search(*case))
    assert max(len(step.path) for step in steps) >= 7
    views = show(bg.explore_search(*case).html, *size).evaluate(EVERY_STEP)
    assert [view[:2] for view in views] == [[len(step.path), []] for step in steps]
    assert min(view[2] for view in views) >= 10


def generated_graph(seed):
    """A graph of up to 30 nodes, which are letters, words or long names, and its `pos` or None."""
    rng = random.Random(seed)
    size = rng.choice([8, 15, 22, 30, 30])
    G = [
        nx.path_graph(size),
        nx.star_graph(size - 1),
        nx.gnm_random_graph(size, rng.randrange(3 * size), seed, directed=True),
        nx.gn_graph(size, seed=seed),
        bg.board_graph(["x" * (size // 2)] * 2),
    ][seed % 5]
    if seed % 5 == 0:
        G.add_edges_from(rng.sample(list(G), 2) for _ in range(5))
    longest = [9, 1, 24][seed % 3]
    lettered(G, ["".join(rng.choices(ascii_lowercase, k=rng.randint(1, longest))) for _ in G])
    return G, {node: (9 * rng.random(), rng.random()) for node in G} if seed % 7 == 6 else None


# Clicks each button in turn, and lists the nodes that are then outside the panel or the screen.
HIDDEN_NODES = f"""async buttons => {{
  const isOff = tile => tile.getBoundingClientRect().bottom > innerHeight;
  const hidden = () => [
    ...({STICKING_OUT})(["#board .tile", ".viewport"]),
    ...[...document.querySelectorAll("#board .tile")].filter(isOff).map(tile => tile.textContent),
  ];
  for (const button of buttons) {{
    document.querySelector(button).click();
    // If the controls have grown, the panel takes a few frames to follow.
    for (let frame = 0; frame < 4 && hidden().length; frame++) {{
      await new Promise(requestAnimationFrame);
    }}
    if (hidden().length) return hidden();
  }}
  return [];
}}"""


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("quiz", [False, True])
def test_with_up_to_30_nodes_every_node_is_in_view(show, seed, quiz):
    G, pos = generated_graph(seed)
    path = [step.path for step in bg.trace_search(G, max_steps=12)][-2]
    word = "".join(G.nodes[node]["letter"] for node in path)
    for words in ([word], None):
        player = bg.explore_search(G, words, pos=pos, quiz=quiz)
        answers = list(right_answers(G, words))[:15]
        buttons = answers if quiz else ["#forward"] * len(answers)
        for width, height in [(1920, 1080), (1024, 768), (360, 640)]:
            page = show(player.html, width, height)
            assert page.evaluate(HIDDEN_NODES, ["#back", *buttons]) == [], width
            assert page.input_value("#scrub") == str(len(buttons))


@pytest.mark.parametrize("seed", range(4))
def test_a_chain_with_shortcuts_gets_larger_names_than_in_its_usual_layout(show, seed):
    words = "the quick brown foxes jumped over some sleeping dogs while their owners sat by idly"
    G, rng = lettered(nx.path_graph(15), words.split()), random.Random(seed)
    G.add_edges_from(rng.sample(list(G), 2) for _ in range(5))
    compact, usual = (
        show(bg.explore_search(G, ["thequick"], quiz=True, pos=pos).html, 1024, 768).evaluate(
            LEAST_TYPE, "#board .label"
        )
        for pos in (None, bg.board_layout(G))
    )
    assert compact > max(8, 1.15 * usual)


@pytest.mark.parametrize("strategy", ["dfs", "bfs"])
@pytest.mark.parametrize("name", ["Station", "תחנת־רכבת"])
def test_a_long_row_of_the_stack_or_queue_keeps_the_end_that_differs(show, strategy, name):
    tiles = [name + letter for letter in name[:4] + name[:4]]
    G, words = lettered(nx.path_graph(8), tiles), ["".join(tiles)]
    page = show(bg.explore_search(G, words, strategy=strategy, sources=[0]).html, 1024, 768)
    page.keyboard.press("n")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    rows = page.locator("#holder b").evaluate_all(ENDS_IN_SIGHT)
    assert rows[0] == [False, True]
    assert all(last for _, last in rows)


def test_in_a_notebook_the_frame_keeps_its_height(show):
    frame = show(bg.explore_search(BOARD, WORDS)._repr_html_(), 1000, 900).frames[-1]
    height = frame.evaluate("document.body.offsetHeight")
    frame.click(".tree-panel .enlarge")
    frame.wait_for_timeout(200)
    assert frame.evaluate("document.body.offsetHeight") == height < 900
