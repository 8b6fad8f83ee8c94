"""The textbook's traversals, which a trace gives when it has no words."""

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg

from ..web import conftest as web
from .boards import BOARD, lettered
from .pages import right_answers

tab, show = web.tab, web.show

EDGES = {"dfs": nx.dfs_edges, "bfs": nx.bfs_edges}
each_traversal = pytest.mark.parametrize("strategy", EDGES)
# It has a cycle, a loop, a second component and a lone node.
PIECES = nx.Graph(["ab", "ac", "bc", "bd", "dd", "ef"])
PIECES.add_node("g")


def paths_of(kind, G, **options):
    return [step.path for step in bg.trace_search(G, **options) if step.kind == kind]


def forest(G, strategy, starts):
    """Each node that networkx reaches, in order, with its parent."""
    parents = {}
    for start in starts:
        if start not in parents:
            # A copy may list neighbours in another order, so use a view of the graph itself.
            left = nx.restricted_view(G, list(parents), [])
            parents |= {start: None} | {b: a for a, b in EDGES[strategy](left, start)}
    return list(parents.items())


@each_traversal
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@settings(max_examples=60, derandomize=True, deadline=None)
@given(data=st.data())
def test_nodes_are_entered_in_the_order_of_networkx(kind, strategy, data):
    keys = st.sampled_from([*range(6), "a", "bc", (0, 1), frozenset()])
    nodes = data.draw(st.lists(keys, min_size=1, unique=True))
    node = st.sampled_from(nodes)
    G = nx.empty_graph(nodes, kind)
    G.add_edges_from(data.draw(st.lists(st.tuples(node, node), max_size=25)))
    sources = data.draw(st.none() | st.lists(node, max_size=3))

    entered = paths_of("enter", G, strategy=strategy, sources=sources)
    found = [(path[-1], path[-2] if len(path) > 1 else None) for path in entered]
    assert found == forest(G, strategy, G if sources is None else sources)
    # Every edge out of an entered node is either followed or refused.
    refused = paths_of("refuse", G, strategy=strategy, sources=sources)
    tried = [path[-2:] for path in entered + refused if len(path) > 1]
    assert len(tried) == len(set(tried))
    assert set(tried) == {(path[-1], other) for path in entered for other in G[path[-1]]}
    if strategy == "dfs" and sources is None:
        assert [path[-1] for path in entered] == list(nx.dfs_preorder_nodes(G))
        assert [path[-1] for path in paths_of("backtrack", G)] == list(nx.dfs_postorder_nodes(G))


def test_a_deep_traversal_does_not_overflow_the_stack():
    assert len(paths_of("enter", nx.path_graph(1500))[-1]) == 1500


def test_sources_may_be_one_node_or_a_generator():
    assert paths_of("enter", PIECES, sources="e") == [("e",), ("e", "f")]
    assert paths_of("enter", PIECES, sources=iter("gf")) == [("g",), ("f",), ("f", "e")]


@pytest.mark.parametrize(
    "option",
    [{"strategy": "all-pairs"}, {"mode": "walk"}, {"targets": ["a"]}, {"max_length": 2}],
)
def test_an_option_that_needs_words_is_refused(option):
    with pytest.raises(ValueError, match="with no words"):
        bg.trace_search(PIECES, None, **option)


def texts(ax, gid):
    return [t.get_text() for t in ax.texts if t.get_gid().startswith(gid) and t.get_visible()]


@each_traversal
def test_the_tree_has_each_node_once_unless_refusals_are_asked_for(strategy):
    assert sorted(texts(bg.draw_search_tree(PIECES, strategy=strategy), "letter")) == list(PIECES)
    ax = bg.draw_search_tree(PIECES, strategy=strategy, pruned=True)
    refused = paths_of("refuse", PIECES, strategy=strategy)
    assert len(texts(ax, "letter")) == len(PIECES) + len(refused)


def test_nodes_are_named_by_their_letters_or_else_by_their_keys():
    G = lettered(nx.path_graph(2), "no")
    assert texts(bg.draw_search_tree(G), "letter") == ["n", "o"]
    assert texts(bg.draw_search_tree(G, letter_attr=None), "letter") == ["0", "1"]
    assert texts(bg.draw_search_tree(nx.path_graph(2)), "letter") == ["0", "1"]
    with pytest.raises(bg.BoardError, match="nmae"):
        bg.draw_search_tree(G, letter_attr="nmae")


@each_traversal
def test_a_figure_shows_the_order_of_entry_and_the_visited_set(strategy):
    kinds = [step.kind for step in bg.trace_search(PIECES, strategy=strategy)]
    step = 1 + [at for at, kind in enumerate(kinds) if kind == "enter"][2]
    figure = bg.draw_step(PIECES, None, step, strategy=strategy)
    lists = {text.get_gid(): text.get_text() for text in figure.texts}
    expected = {"dfs": ("c, b, a", "c, b, a"), "bfs": ("d", "d, c, b, a")}
    assert (lists["held"], lists["found"]) == expected[strategy]
    board, tree = figure.axes
    assert texts(board, "order") == texts(tree, "order") == ["1", "2", "3"]


@each_traversal
def test_the_player_shows_the_visited_set_and_the_order_at_every_step(show, strategy):
    page = show(bg.explore_search(PIECES, strategy=strategy).html)
    assert not page.is_visible(".trie-panel")
    visited, entered, queue = [], [], []
    for kind, path, _ in bg.trace_search(PIECES, strategy=strategy):
        page.keyboard.press("ArrowRight")
        visited += [path[-1]] * (path[-1] not in visited)
        entered += [path[-1]] * (kind == "enter")
        queue = [node for node in visited if node not in entered]
        stack = list(path if kind == "enter" else path[:-1])[::-1]
        assert page.locator("#words button").all_inner_texts() == visited[::-1]
        assert sorted(page.locator(".visited text").all_text_contents()) == sorted(visited)
        assert page.locator("#holder b").all_inner_texts() == (
            queue if strategy == "bfs" else stack
        )
        assert page.evaluate(NUMBERED) == entered


# The nearest node to each badge with a number, in the order of the numbers.
NUMBERED = """() => {
  const place = element => element.transform.baseVal[0].matrix;
  const apart = (a, b) => Math.hypot(place(a).e - place(b).e, place(a).f - place(b).f);
  const tiles = [...document.querySelectorAll("#board .tile")];
  return [...document.querySelectorAll(".order")]
    .filter(badge => Number(badge.textContent))
    .sort((a, b) => a.textContent - b.textContent)
    .map(badge => tiles.reduce((a, b) => apart(badge, b) < apart(badge, a) ? b : a).textContent);
}"""


@each_traversal
@pytest.mark.parametrize("G", [PIECES, BOARD], ids=["pieces", "grid"])
def test_the_quiz_offers_every_right_answer(show, G, strategy):
    page = show(bg.explore_search(G, strategy=strategy, quiz=True).html)
    answers = list(right_answers(G, None, strategy))
    page.evaluate("all => all.forEach(one => document.querySelector(one).click())", answers)
    assert page.inner_text("#score") == f"{len(answers)} of {len(answers)} right"


@pytest.mark.parametrize(
    ("strategy", "keys", "verdict"),
    [
        ("dfs", "b", "The stack is empty."),
        ("dfs", "12", "Another node comes before c."),
        ("dfs", "1r", "The next node has not been visited yet."),
        ("dfs", "111", "a is visited already."),
        ("dfs", "11b", "There is still a neighbour to try."),
        ("bfs", "12", "The queue comes before another start."),
        ("bfs", "1e12r", "No neighbour is left to try."),
    ],
)
def test_the_quiz_says_why_an_answer_is_wrong(show, strategy, keys, verdict):
    page = show(bg.explore_search(PIECES, strategy=strategy, quiz=True).html)
    page.keyboard.type(keys)
    assert page.inner_text("#verdict").strip() == f"No. {verdict}"
