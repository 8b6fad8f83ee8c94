"""OneOf, Where, Repeat, trails and shortest matches, against listing every path and filtering."""

import pickle
import random
import re
from collections import Counter
from itertools import islice, pairwise

import networkx as nx
import pytest

import boggle_graph as bg
from boggle_graph import OneOf, Repeat, Where
from boggle_graph.search.flat import product
from boggle_graph.search.patterns import automaton

from ..oracle import MODES, all_paths, in_order, shortest_only
from .ways import WAYS, keys_of, patched

KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
ANY_PATH = [(Repeat(...),)]
LONGEST = 5


def is_heavy(data):
    return data["weight"] > 1


def places_after(items, things, at):
    """The places in `things` at which the items can end, if they begin at place `at`."""
    places = {at}
    for item in items:
        if isinstance(item, Repeat):
            reached, ends = places, set()
            for times in range(item.least + len(things) + 1):
                if times >= item.least and (item.most is None or times <= item.most):
                    ends |= reached
                reached = {end for at in reached for end in places_after(item.items, things, at)}
            places = ends
        else:
            places = {at + 1 for at in places if at < len(things) and fits(item, things[at])}
    return places


def fits(item, parallel):
    if isinstance(item, Where):
        return any(map(item.test, parallel))
    labels = item.labels if isinstance(item, OneOf) else [item]
    return item is ... or any(data["label"] in labels for data in parallel)


def things_on(G, path, letter_attr, edge_attr):
    """For each node and edge that a tuple reads, the attribute dicts that may stand there."""
    things = [[G.nodes[path[0]]]] if letter_attr else []
    for u, v in pairwise(path):
        if edge_attr:
            things.append(list(G[u][v].values()) if G.is_multigraph() else [G[u][v]])
        if letter_attr:
            things.append([G.nodes[v]])
    return things


def random_items(rng, count, step, depth=0):
    plain = ["a", "a", "b", ..., ..., ..., ..., OneOf("b", 1), OneOf("a", "b"), Where(is_heavy)]
    items = rng.choices(plain, k=count)
    for _ in range(rng.choice([0, 1, 1, 2][: 4 - depth * depth])):
        least, more = rng.choice([0, 0, 1, 2]), rng.choice([0, 1, 2, None, None])
        inner = (
            random_items(rng, step, step, depth + 1) if depth < 1 else rng.choices(plain, k=step)
        )
        item = Repeat(*inner, least=least, most=None if more is None else least + more)
        items.insert(rng.randint(0, len(items)), item)
    return tuple(items)


def random_graph(rng, mode):
    if mode in ("straight", "uncrossed"):
        G = bg.board_graph("xxx/xxx", moves=rng.choice(["king", "hex"]))
    else:
        G = nx.empty_graph([3, "x", (0, 1), 2.5, 0], rng.choice(KINDS))
        for _ in range(rng.randint(7, 12)):
            edge = rng.choices(list(G), k=2)
            if mode != "trail" or not G.has_edge(*edge):
                G.add_edge(*edge)
    for *_, data in [*G.nodes(data=True), *G.edges(data=True)]:
        data.update(label=rng.choice(["a", "a", "b", 1]), weight=rng.randint(1, 3))
    if mode in ("straight", "uncrossed"):
        return G
    hidden = rng.choice(list(G.edges))
    views = [G, G, nx.restricted_view(G, [], [hidden]), G.subgraph(list(G)[1:])]
    return rng.choice(views + [G.reverse(copy=False)] * 2 if G.is_directed() else views)


@pytest.mark.filterwarnings("ignore:.*that the graph lacks")
@pytest.mark.parametrize("shortest", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_patterns_agree_with_the_oracle(mode, shortest):
    rng, total = random.Random(f"{mode} {shortest}"), 0
    for _ in range(14):
        G = random_graph(rng, mode)
        letter_attr, edge_attr = rng.choice([("label", None), ("label", "label"), (None, "label")])
        step = 2 if letter_attr and edge_attr else 1
        words = [random_items(rng, rng.choice([1, 1, 1 + step]), step) for _ in range(3)]
        sources, targets = (
            rng.choice([None, None, rng.sample(list(G), k)]) for k in rng.choices([1, 2], k=2)
        )
        least = rng.choice([1, 1, 2, 3])
        expected = [
            (word, path)
            for path in all_paths(G.copy(), mode, LONGEST)
            if path[0] in (sources or G) and path[-1] in (targets or G) and len(path) >= least
            for things in [things_on(G, path, letter_attr, edge_attr)]
            for word in set(words)
            if len(things) in places_after(word, things, 0)
        ]
        expected = in_order(shortest_only(expected) if shortest else expected)
        total += len(expected)
        reading = {"mode": mode, "letter_attr": letter_attr, "edge_attr": edge_attr}
        options = reading | {"sources": sources, "targets": targets, "shortest": shortest}
        options |= {"min_length": least, "max_length": LONGEST}
        matches = list(bg.find_matches(G, words, engine="python", **options))
        assert in_order(matches) == expected
        firsts = {}
        for match in matches:
            firsts.setdefault(match.word, match)
        assert all(bg.is_word_path(G, *match, **reading) for match in matches[:20])
        for way, (options["engine"], settings) in WAYS.items():
            with patched(settings):
                assert list(bg.find_matches(G, words, **options)) == matches, way
                assert in_order(bg.match_table(G, words, **options)) == expected, way
                one_each = bg.find_matches(G, words, one_per_word=True, **options)
                assert list(one_each) == list(firsts.values()), way
                for by in rng.sample(["word", "ends", "start", "end", "node", "edge"], 2):
                    counts = Counter(key for match in matches for key in keys_of(match, by))
                    assert dict(bg.count_matches(G, words, by=by, **options)) == counts, (way, by)
    assert total > 50


def test_is_word_path_refuses_the_paths_that_the_oracle_does():
    rng, verdicts = random.Random(0), Counter()
    for _ in range(40):
        G, word = random_graph(rng, "walk"), random_items(rng, 1, 2)
        for path in rng.choices(all_paths(G.copy(), "walk", 4), k=5):
            things = things_on(G, path, "label", "label")
            verdict = bg.is_word_path(
                G, word, path, mode="walk", letter_attr="label", edge_attr="label"
            )
            assert verdict == (len(things) in places_after(word, things, 0))
            verdicts[verdict] += 1
    assert min(verdicts[True], verdicts[False]) > 20


def test_bare_paths_are_those_of_networkx_in_its_order(engine):
    G = nx.les_miserables_graph()
    ends = {"sources": ["Myriel"], "targets": ["Gavroche"], "engine": engine}
    paths = [list(path) for _, path in bg.find_matches(G, ANY_PATH, max_length=6, **ends)]
    assert paths == list(nx.all_simple_paths(G, "Myriel", "Gavroche", cutoff=5))


@pytest.mark.parametrize("mode", ["simple", "trail", "walk"])
def test_shortest_bare_paths_are_those_of_networkx(mode, engine):
    G = nx.karate_club_graph()
    table = bg.match_table(G, ANY_PATH, mode=mode, shortest=True, sources=[0, 16], engine=engine)
    expected = [tuple(p) for s in (0, 16) for t in G for p in nx.all_shortest_paths(G, s, t)]
    assert sorted(path for _, path in table) == sorted(expected)


@pytest.mark.parametrize("mode", ["simple", "trail", "walk"])
@pytest.mark.parametrize("least", [1, 2, 4])
def test_shortest_paths_to_a_few_targets_are_those_from_each_source(mode, least, engine):
    G, words = nx.florentine_families_graph(), [(Repeat(..., least=least),)]
    options = {"mode": mode, "shortest": True, "targets": ["Pazzi", "Strozzi"], "engine": engine}
    each = [match for node in G for match in bg.find_matches(G, words, sources=[node], **options)]
    assert in_order(bg.find_matches(G, words, **options)) == in_order(each)
    assert len(each) > 25


@pytest.mark.parametrize(("mode", "least"), [("trail", 2), ("trail", 3), ("simple", 3)])
def test_ends_that_only_a_walk_can_join_do_not_stall_shortest_paths(mode, least, engine):
    """Napoleon knows only Myriel, so no trail returns to him, and no longer path reaches her."""
    options = {"mode": mode, "shortest": True, "sources": ["Napoleon"], "timeout": 60}
    G, words = nx.les_miserables_graph(), [(Repeat(..., least=least),)]
    ends = bg.count_matches(G, words, by="end", engine=engine, **options)
    assert set(G) - set(ends) == ({"Napoleon", "Myriel"} if mode == "simple" else {"Napoleon"})


def test_shortest_walks_are_counted_and_streamed_without_listing_them(engine):
    G = nx.grid_2d_graph(41, 41)
    options = {"sources": [(0, 0)], "targets": [(40, 40)], "shortest": True, "engine": engine}
    # The central binomial coefficient for 80 steps.
    assert bg.count_matches(G, ANY_PATH, mode="walk", **options).total() == 107507208733336176461620
    assert len(next(bg.find_matches(G, ANY_PATH, **options)).path) == 81


def test_the_eulerian_circuits_of_the_complete_graph_on_five_nodes(engine):
    """OEIS A007082 gives 22, which is 264 circuits, and each passes a given node twice."""
    options = {"mode": "trail", "sources": [0], "min_length": 11, "engine": engine}
    assert bg.count_matches(nx.complete_graph(5), ANY_PATH, **options).total() == 2 * 264


def test_a_target_that_cannot_be_reached_ends_the_search(engine):
    G = nx.complete_graph(30)
    G.add_node("alone")
    G.add_edge(0, "leaf")
    options = {"sources": [0], "engine": engine, "timeout": 300}
    assert list(bg.find_matches(G, ANY_PATH, targets=["alone"], **options)) == []
    assert bg.count_matches(G, ANY_PATH, targets=["leaf"], **options).total() == 1


def test_a_path_of_thousands_of_nodes(engine):
    G = nx.path_graph(3000)
    [match] = bg.match_table(G, ANY_PATH, sources=[0], targets=[2999], engine=engine)
    assert match.path == tuple(G)


def test_starts_are_split_when_one_product_would_be_too_large(monkeypatch, engine):
    G = bg.board_graph(["abab", "baba"] * 3)
    words, options = [(Repeat("a", "b"),), ("b", Repeat(..., most=2))], {"max_length": 4}
    expected = list(bg.find_matches(G, words, mode="walk", engine="python", **options))
    monkeypatch.setattr(product, "MAX_VERTICES", 70)
    assert list(bg.find_matches(G, words, mode="walk", engine="compiled", **options)) == expected
    counts = bg.count_matches(G, words, mode="walk", engine=engine, **options)
    assert counts == Counter(word for word, _ in expected)
    monkeypatch.setattr(product, "MAX_VERTICES", 25)  # Only the first starts fit.
    assert list(bg.find_matches(G, words, mode="walk", engine="compiled", **options)) == expected
    with pytest.raises(MemoryError, match="over 1 GB"):
        bg.count_matches(G, words, mode="walk", engine=engine, **options)


def test_an_automaton_is_built_only_as_far_as_the_search_goes(monkeypatch, engine):
    """The whole automaton has 2**30 states."""
    monkeypatch.setattr(product, "MAX_STATES_TO_PRUNE", 200)
    rng = random.Random(0)
    G = bg.board_graph(["".join(rng.choices("ab", k=8)) for _ in range(8)])
    pattern = re.compile("[ab]*a[ab]{29}")
    matches = list(islice(bg.find_matches(G, pattern, engine=engine), 50))
    assert len(matches) == 50
    assert all(pattern.fullmatch(word) for word, _ in matches)
    monkeypatch.setattr(automaton, "MAX_BYTES", 2**20)
    with pytest.raises(MemoryError, match="automaton has outgrown its limit of 1 MB"):
        bg.count_matches(G, pattern, engine=engine)


def test_a_tuple_that_names_no_label_needs_none():
    G = nx.path_graph(3)
    nx.set_edge_attributes(G, {(0, 1): 1, (1, 2): 2}, "weight")
    assert bg.count_matches(G, [(..., ...)], letter_attr=None).total() == 4
    heavy = [(..., Where(is_heavy), ...)]
    assert [path for _, path in bg.find_matches(G, heavy, edge_attr="weight")] == [(1, 2), (2, 1)]


def test_a_match_keeps_its_tuple_and_can_be_pickled():
    word = ("c", Repeat(OneOf("a", "o"), least=0, most=2), "t")
    [match] = bg.find_matches(bg.board_graph("cat/"), [word])
    assert match.word is word
    assert pickle.loads(pickle.dumps(match)) == match
    assert repr(word) == "('c', Repeat(OneOf('a', 'o'), least=0, most=2), 't')"


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        ([("a", {"a", "b"})], {}, "OneOf"),
        ([("a", Repeat(["a", "b"]))], {}, "OneOf"),
        ([("a", is_heavy)], {}, "Where"),
        ([Repeat("a")], {}, r"put it in a tuple"),
        (Repeat("a"), {}, r"put it in a tuple"),
        ((Repeat("a"),), {}, r"put it in a tuple"),
        (ANY_PATH, {"mode": "walk"}, "max_length, or shortest=True"),
        ([("a", Repeat("r"))], {"edge_attr": "rel"}, "odd number of items"),
        ([(Repeat("a", "r"),)], {"edge_attr": "rel"}, "ends with a node"),
        (ANY_PATH, {"shortest": "weight"}, "True or False"),
        (ANY_PATH, {"mode": "trail"}, "parallel edges, such as those from 0 to 1"),
    ],
)
def test_a_bad_pattern_names_its_cause(words, options, cause):
    G = nx.MultiGraph([(0, 1, {"rel": "r"})] * 2)
    nx.set_node_attributes(G, "a", "letter")
    with pytest.raises(ValueError, match=cause):
        bg.find_matches(G, words, **options)


@pytest.mark.parametrize(
    "make",
    [
        OneOf,
        lambda: OneOf({"a", "b"}),
        lambda: OneOf("a", ...),
        lambda: OneOf(label for label in "ab"),
        lambda: Where("a"),
        Repeat,
        lambda: Repeat("a", least=-1),
        lambda: Repeat("a", least=3, most=2),
    ],
)
def test_a_bad_item_is_refused_when_it_is_made(make):
    with pytest.raises(ValueError, match=r"OneOf|Where|Repeat|least|most"):
        make()


def test_a_choice_that_no_label_fits_gets_a_warning():
    with pytest.warns(UserWarning, match=r"no tuple can match.*OneOf\(\*labels\)"):
        assert bg.find_words(bg.board_graph("ab/"), [(OneOf(("a", "b")),)]) == []


def test_a_where_that_misses_a_key_is_told_how_to_fix_it():
    with pytest.raises(KeyError) as caught:
        bg.find_matches(nx.path_graph(2), [(Where(is_heavy),)])
    assert "data.get" in caught.value.__notes__[0]


@pytest.mark.parametrize("words", [[(Repeat(..., most=60),)], re.compile("a{1,60}")])
def test_giving_up_on_the_reach_at_any_point_loses_no_match(words):
    for size in range(200, 600, 8):
        G = nx.path_graph(size)
        nx.set_node_attributes(G, "a", "letter")
        assert bg.count_matches(G, words, sources=[0], engine="python").total() == 60


def test_a_search_for_shortest_words_ends_once_they_are_found():
    G = nx.grid_2d_graph(140, 140)
    options = {"shortest": True, "timeout": 60}
    assert bg.find_words(G, ANY_PATH, targets=list(G)[:10_000], **options) == ANY_PATH
    assert bg.find_words(G, ANY_PATH, **options) == ANY_PATH


def test_counts_of_walks_that_would_fill_the_memory_are_refused():
    with pytest.raises(MemoryError, match="smaller max_length"):
        bg.count_matches(nx.complete_graph(8), ANY_PATH, by="start", mode="walk", max_length=40_000)


def test_a_stream_can_be_closed():
    matches = bg.find_matches(nx.complete_graph(20), ANY_PATH)
    next(matches)
    matches.close()
    assert list(matches) == []
