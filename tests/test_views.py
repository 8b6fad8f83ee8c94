"""Every public function that takes a graph treats a view of a graph as it treats a copy."""

import inspect
import io
import random

import matplotlib.pyplot as plt
import networkx as nx
import pytest

import boggle_graph as bg

pytestmark = pytest.mark.filterwarnings("ignore:.*a label that the graph lacks")

KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
WORDS = [a + b + c for a in "ab" for b in "ab" for c in ("", "a", "b", "ab")]
TUPLES = [("a", "x", "b"), ("b", "y", ..., "x", "a")]


def random_graph(kind, rng, on_grid):
    G = kind()
    for n in rng.sample(range(9), 9):
        G.add_node(n, letter=rng.choice("ab"), **{"row": n // 3, "col": n % 3} if on_grid else {})
    for _ in range(22):
        a, b = rng.randrange(9), rng.randrange(9)
        # An undirected view merges two opposite edges of one key, so give them the same label.
        key = G.number_of_edges(a, b) if G.is_multigraph() else 0
        G.add_edge(a, b, rel="xy"[(a + b + key) % 2])
    return G


def some_edges(G, rng, share):
    return [
        e for e in (G.edges(keys=True) if G.is_multigraph() else G.edges) if rng.random() < share
    ]


def filtered(G, rng):
    hidden = {frozenset(edge[:2]) for edge in some_edges(G, rng, 0.4)}
    return nx.subgraph_view(G, filter_edge=lambda a, b, *key: {a, b} not in hidden)


VIEWS = {
    "restricted": lambda G, rng: nx.restricted_view(G, [0], some_edges(G, rng, 0.4)),
    "edge subgraph": lambda G, rng: G.edge_subgraph(some_edges(G, rng, 0.6)),
    "filtered": filtered,
    "large subgraph": lambda G, rng: G.subgraph(rng.sample(list(G), 7)),
    "small subgraph": lambda G, rng: G.subgraph(rng.sample(list(G), 4)),
    "reversed": lambda G, rng: nx.reverse_view(filtered(G, rng).to_directed(as_view=True)),
    "undirected": lambda G, rng: filtered(G, rng).to_undirected(as_view=True),
    "view of a view": lambda G, rng: filtered(G, rng).subgraph(rng.sample(list(G), 7)),
}


def copy_of(view):
    """A copy with the view's order of neighbours, which `copy` changes in an undirected graph."""
    G = view.copy()
    for node, row in G.adjacency():
        for other in view.adj[node]:
            row[other] = row.pop(other)
    return G


def matches(G):
    return list(bg.find_matches(G, WORDS, engine="python"))


def outcome(function, *args):
    try:
        return function(*args)
    except ValueError as error:
        return type(error), str(error)


def pixels(drawn):
    figure = getattr(drawn, "figure", drawn)
    picture = io.BytesIO()
    figure.savefig(picture, format="rgba", dpi=40)
    plt.close(figure)
    return picture.getvalue()


def each_pair(G):
    """Every two nodes as a match, whether or not an edge joins them."""
    return [(G.nodes[a]["letter"] + G.nodes[b]["letter"], (a, b)) for a in G for b in G]


def survey(G):
    found = bg.survey_boards([G], WORDS, cells=True)
    return found.words, found.cells, found.boards["matches"].tolist()


ANSWERS = {
    "find_matches": lambda G: [
        list(bg.find_matches(G, words, engine=engine, **options))
        for engine in ("python", "compiled")
        for words, options in [
            (WORDS, {}),
            (WORDS, {"mode": "walk"}),
            (WORDS, {"sources": list(G)[:2], "targets": list(G)[1:]}),
            (TUPLES, {"edge_attr": "rel"}),
        ]
    ],
    "find_words": lambda G: bg.find_words(G, WORDS),
    "match_table": lambda G: sorted(map(repr, bg.match_table(G, WORDS))),
    "count_matches": lambda G: [
        bg.count_matches(G, WORDS, engine="compiled"),
        bg.count_matches(G, WORDS, mode="walk", by="ends"),
    ],
    "best_matches": lambda G: bg.best_matches(G, WORDS, "ruzzle"),
    "is_word_path": lambda G: [bg.is_word_path(G, *pair) for pair in each_pair(G)],
    "score_match": lambda G: [outcome(bg.score_match, G, bg.Match(*m)) for m in each_pair(G)],
    "count_paths": lambda G: [
        bg.count_paths(G),
        bg.count_paths(G, max_length=3),
        bg.count_paths(G, sources=list(G)[:1], targets=list(G)[2:]),
    ],
    "find_covers": lambda G: list(bg.find_covers(G, WORDS)),
    "score_board": lambda G: bg.score_board(G, WORDS),
    "score_boards": lambda G: bg.score_boards([G], WORDS).tolist(),
    "survey_boards": survey,
    "can_roll": lambda G: bg.can_roll(G, ["ab"] * 4 + ["a"] * 5),
    "board_string": bg.board_string,
    "canonical_board": bg.canonical_board,
    "board_layout": bg.board_layout,
    "trace_search": lambda G: list(bg.trace_search(G, WORDS, strategy="bfs")),
    "compare_strategies": lambda G: bg.compare_strategies(G, WORDS),
    "explore_search": lambda G: bg.explore_search(G, WORDS).html,
    "explore_matches": lambda G: bg.explore_matches(G, matches(G)).html,
}
PICTURES = {
    "draw_board": lambda G: bg.draw_board(G),
    "draw_adjacency": lambda G: bg.draw_adjacency(G),
    "draw_matches": lambda G: bg.draw_matches(G, matches(G)[:3], edge_attr="rel"),
    "draw_paths": lambda G: bg.draw_paths(G, [path for _, path in matches(G)[:3]]),
    "draw_gallery": lambda G: bg.draw_gallery(G, matches(G)[:2]),
    "draw_flow": lambda G: bg.draw_flow(G, matches(G)),
    "draw_heatmap": lambda G: bg.draw_heatmap(G, matches(G)),
    "draw_search_tree": lambda G: bg.draw_search_tree(G, WORDS, max_steps=40),
    "draw_step": lambda G: bg.draw_step(G, None, 2),
    "animate_search": lambda G: bg.animate_search(G, WORDS, max_steps=3)._fig,
}


def views(kind, name, count):
    for seed in range(count):
        rng = random.Random(f"{kind.__name__} {name} {seed}")
        yield VIEWS[name](random_graph(kind, rng, on_grid=seed % 2), rng)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", VIEWS)
def test_a_view_gives_the_answers_of_its_copy(kind, name):
    for view in views(kind, name, 2):
        for function, call in ANSWERS.items():
            assert outcome(call, view) == outcome(call, copy_of(view)), function


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", VIEWS)
def test_a_view_gives_the_pictures_of_its_copy(kind, name):
    for view in views(kind, name, 2):
        for function, draw in PICTURES.items():
            is_same = pixels(draw(view)) == pixels(draw(copy_of(view)))
            assert is_same, function


def test_every_function_that_takes_a_graph_is_tried():
    functions = filter(inspect.isfunction, (getattr(bg, name) for name in bg.__all__))
    takes_a_graph = {f.__name__ for f in functions if "G" in inspect.signature(f).parameters}
    assert takes_a_graph <= {*ANSWERS, *PICTURES}


def test_a_hidden_edge_of_a_multigraph_is_not_followed(engine):
    G = nx.MultiDiGraph([("a", "b"), ("b", "c")])
    nx.set_node_attributes(G, {node: node for node in G}, "letter")
    view = nx.restricted_view(G, [], [("a", "b", 0)])
    assert bg.find_words(view, ["ab", "ac", "bc"], engine=engine) == ["bc"]
