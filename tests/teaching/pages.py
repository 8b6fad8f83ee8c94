"""What the tests of the player's page share."""

import boggle_graph as bg

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# Given two selectors, the text of each element of the first that sticks out of the second.
STICKING_OUT = """([selector, frame]) => {
  const outer = document.querySelector(frame).getBoundingClientRect();
  return [...document.querySelectorAll(selector)].filter(element => {
    const {left, top, right, bottom} = element.getBoundingClientRect();
    const gaps = [left - outer.left, top - outer.top, outer.right - right, outer.bottom - bottom];
    return Math.min(...gaps) < -1;
  }).map(element => element.textContent);
}"""
# The size on the screen of the smallest of some SVG texts.
LEAST_TYPE = """selector => Math.min(...[...document.querySelectorAll(selector)].map(
  text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a
))"""


def right_answers(G, words, strategy="dfs", **options):
    """The selector of the quiz's button to press at each step."""
    tile_kind = {"bfs": "enqueue", "all-pairs": "pair"}.get(strategy, "enter")
    for kind, path, _ in bg.trace_search(G, words, strategy=strategy, **options):
        if kind == tile_kind:
            yield f'#quiz [data-cell="{list(G).index(path[-1])}"]'
        else:
            yield "#continue" if kind in ("lose", "stop") else f'#quiz [data-kind="{kind}"]'


def right_keys(G, words):
    """The key to press at each step of a "dfs" quiz on a board of up to nine tiles."""
    for kind, path, _ in bg.trace_search(G, words):
        offered = list(G[path[-2]] if len(path) > 1 else G)
        yield str(1 + offered.index(path[-1])) if kind == "enter" else kind[0]
