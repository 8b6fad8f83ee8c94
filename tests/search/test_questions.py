"""Modes, targets, tuples and patterns, against listing all the paths and filtering them."""

import re
import warnings
from collections import Counter
from functools import cache

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg
from boggle_graph.errors import sorted_words

from ..oracle import BOARDS, MODES, all_paths, grids, in_order, shortest_only, tori
from .ways import WAYS, WITH_THE_SOLVER, keys_of, patched

LONGEST = 4
STRINGS = st.lists(st.text("aab", min_size=1, max_size=LONGEST), min_size=1, max_size=6)
TUPLES = st.lists(
    st.lists(st.sampled_from(["a", "a", "a", "b", "?", "ab", "A", 1, ...]), max_size=LONGEST).map(
        tuple
    ),
    min_size=1,
)
ATOMS = st.sampled_from(["a", "a", "b", ".", "[^a]", r"\?", r"\w", "(?i:A)", "z", "", "^", "$"])
PATTERNS = st.recursive(
    ATOMS,
    lambda inner: (
        st.builds("{}{}".format, inner, inner)
        | st.builds("({}|{})".format, inner, inner)
        | st.builds("(?:{}){}".format, inner, st.sampled_from(["*", "+", "?", "{2}", "{1,3}?"]))
    ),
    max_leaves=6,
).map(re.compile)


def draw_question(data, mode):
    G = data.draw(tori() | (BOARDS if mode in ("simple", "walk") else grids()))
    G = nx.Graph(G) if mode == "trail" else G
    nodes = st.none() | st.lists(st.sampled_from(list(G)), min_size=1)
    options = {"mode": mode, "sources": data.draw(nodes), "targets": data.draw(nodes)}
    return G, options | {"min_length": data.draw(st.sampled_from([1, 1, 2])), "max_length": LONGEST}


def expected_matches(G, words, *, mode, sources, targets, min_length, max_length):
    @cache
    def spelled_by(tiles):
        text = "".join(tiles)
        if isinstance(words, re.Pattern):
            return [text] if words.fullmatch(text) else []
        if isinstance(words[0], tuple):
            same_length = (word for word in set(words) if len(word) == len(tiles))
            return [
                w for w in same_length if all(a in (b, ...) for a, b in zip(w, tiles, strict=True))
            ]
        return [word for word in set(words) if re.fullmatch(text.replace("?", "."), word)]

    matches, tile_of = [], dict(G.nodes(data="letter"))
    for path in all_paths(G, mode, max_length):
        if path[0] in (sources or G) and path[-1] in (targets or G):
            spelled = spelled_by(tuple(map(tile_of.get, path)))
            matches += [(word, path) for word in spelled if min_length <= len(word) <= max_length]
    return in_order(matches)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.filterwarnings("ignore:.*that the graph lacks")
@pytest.mark.parametrize("kind", [STRINGS, TUPLES, PATTERNS], ids=["strings", "tuples", "patterns"])
@settings(max_examples=15)
@given(data=st.data())
def test_every_question_agrees_with_the_oracle(mode, kind, data):
    (G, options), words = draw_question(data, mode), data.draw(kind)
    expected = expected_matches(G, words, **options)
    if data.draw(st.sampled_from([False, False, True])):
        expected, options["shortest"] = shortest_only(expected, kind is PATTERNS), True
    counts = Counter(word for word, _ in expected)
    matches = list(bg.find_matches(G, words, engine="python", **options))
    assert in_order(matches) == expected
    by = data.draw(st.sampled_from(["ends", "ends", "start", "end", "node", "edge"]))
    by_key = Counter(key for match in expected for key in keys_of(match, by))
    firsts = {}
    for match in matches:
        firsts.setdefault(match.word, match)

    def check(**more):
        assert list(bg.find_matches(G, words, **options, **more)) == matches
        assert bg.count_matches(G, words, **options, **more) == counts
        assert dict(bg.count_matches(G, words, by=by, **options, **more)) == by_key
        assert in_order(bg.match_table(G, words, **options, **more)) == expected
        assert bg.find_words(G, words, **options, **more) == sorted_words(counts)
        return list(bg.find_matches(G, words, one_per_word=True, **options, **more))

    for way, (engine, changes) in WAYS.items():
        with patched(changes):
            assert check(engine=engine) == list(firsts.values()), way
    with patched(WITH_THE_SOLVER):
        one_each = check(engine="python")
        assert check(engine="compiled") == one_each
        assert set(one_each) <= set(matches)


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=15)
@given(data=st.data())
def test_is_word_path_knows_the_modes(mode, data):
    G = data.draw(tori())
    nx.set_node_attributes(G, "a", "letter")
    allowed = set(all_paths(G, mode, 4))
    for path in all_paths(G, "walk", 4)[::29]:
        assert bg.is_word_path(G, "a" * len(path), path, mode=mode) == (path in allowed)
        assert bg.is_word_path(G, ("a",) * len(path), path, mode=mode) == (path in allowed)


@pytest.mark.parametrize("mode", [mode for mode in MODES if mode != "trail"])
@settings(max_examples=12)
@given(data=st.data())
def test_every_strategy_that_takes_a_mode_finds_its_matches(mode, data):
    (G, options), words = draw_question(data, mode), data.draw(STRINGS)
    options["sources"] = (options["sources"] or list(G))[:2]
    expected = expected_matches(G, words, **options)
    table = bg.compare_strategies(G, words, **options)
    assert len(table) == (4 if mode == "walk" else 5)
    for work in table:
        steps = bg.trace_search(G, words, strategy=work.strategy, **options)
        found = in_order((step.prefix, step.path) for step in steps if step.kind == "match")
        assert work.matches == len(found)
        if work.strategy == "dfs-remove":
            assert set(found) <= set(expected)
            assert sorted(dict(found)) == sorted(dict(expected))
        else:
            assert found == expected


@pytest.mark.parametrize("periodic", [False, True])
@pytest.mark.parametrize("mode", ["straight", "uncrossed"])
def test_long_paths_on_a_board_of_one_letter(mode, periodic, engine):
    G = bg.board_graph(["aaa"] * 3, periodic=periodic)
    longest = 5 if periodic else 6
    expected = Counter("a" * len(path) for path in all_paths(G, mode, longest))
    words = ["a" * n for n in range(1, longest + 1)]
    assert bg.count_matches(G, words, mode=mode, engine=engine) == expected
    assert Counter(w for w, _ in bg.find_matches(G, words, mode=mode, engine=engine)) == expected


def test_the_solver_rules_out_hard_words_for_targets_and_uncrossed_paths(engine):
    G = bg.board_graph(["a" * 8] * 7 + ["aaaaaaab"])
    options = {"engine": engine, "timeout": 300}
    words = ["a" * 30, "a" * 30 + "b"]
    assert bg.find_words(G, words, targets=[(7, 7)], **options) == words[1:]
    assert bg.find_words(G, ["a" * 30 + "bb", "aa"], mode="uncrossed", **options) == ["aa"]


def test_walks_are_counted_exactly_beyond_64_bits(engine):
    G = bg.board_graph(["aaaa"] * 4, periodic=True)
    assert bg.count_matches(G, ["a" * 100], mode="walk", engine=engine) == {"a" * 100: 16 * 8**99}


@pytest.mark.parametrize("one_per_word", [False, True])
def test_walks_do_not_go_into_the_same_dead_end_twice(one_per_word, engine):
    G = bg.board_graph(["a" * 12] * 12 + ["#" * 12, "cd" + "#" * 10])
    words = ["a" * 60 + "c", "cd" * 30]
    options = {"mode": "walk", "engine": engine, "timeout": 300, "one_per_word": one_per_word}
    assert [word for word, _ in bg.find_matches(G, words, **options)] == words[1:]


def test_dead_ends_hide_no_walk(engine):
    G = bg.board_graph(["abaab", "aabab", "babaa", "abbac"])
    words = ["ababaaac", "aabbaac", "bababbac", "abababa"]
    found = Counter(word for word, _ in bg.find_matches(G, words, mode="walk", engine=engine))
    steps = nx.to_numpy_array(G, dtype=int)
    for word in words:
        holds = [[tile == letter for _, tile in G.nodes(data="letter")] for letter in word]
        ways = holds[0]
        for mask in holds[1:]:
            ways = steps @ ways * mask
        assert found[word] == ways.sum() > 0


def test_a_pattern_does_not_try_every_text_of_a_dead_end():
    G = bg.board_graph(["abab", "abba", "####", "cc##"])
    options = {"mode": "walk", "max_length": 60, "timeout": 300}
    assert bg.count_matches(G, re.compile("[ab]*c"), **options) == {"c": 2}
    assert bg.find_words(G, re.compile("a{60}|[ab]+c"), **options) == ["a" * 60]


def test_a_prefix_that_cannot_be_completed_is_pruned():
    G = bg.board_graph("a" * 64)
    assert bg.find_words(G, re.compile("a*b|aa"), timeout=300) == ["aa"]
    assert bg.find_words(G, re.compile("a{30,}|aa"), max_length=29, timeout=300) == ["aa"]


def test_a_walk_stays_on_a_tile_only_by_a_self_loop(engine):
    G = bg.board_graph(["ab"])
    G.add_edge((0, 1), (0, 1))
    assert bg.find_words(G, ["aa", "bb", "aba"], mode="walk", engine=engine) == ["aba", "bb"]


def test_labels_are_whole_and_may_be_any_hashable(engine):
    G = nx.path_graph(5)
    nx.set_node_attributes(G, dict(enumerate(["Co", "C", "O", 8, None])), "element")
    words = iter([("C", "O"), ("CO",), ("c", "o"), ("?",), ("O", 8, None), (8,), ("C", "O")])
    found = bg.find_words(G, words, letter_attr="element", engine=engine)
    assert found == [("C", "O"), ("O", 8, None), (8,)]
    assert bg.find_words(G, [], letter_attr="element") == []


def test_a_tuple_that_was_meant_as_one_word_is_refused():
    G = bg.board_graph(["OCO"])
    with pytest.raises(bg.WordListError, match=r"3 separate words.*put the tuple in a list"):
        bg.find_words(G, ("O", "C", "O"))
    with warnings.catch_warnings(action="error"):
        for words in ("O", "C"), ("OC", "OC"), ["O", "C", "O"], (("O", "C"), ("O", "C")):
            assert bg.find_words(G, words)


@pytest.mark.parametrize(
    "pattern", [("O", "C"), (..., ...), ("O", bg.Repeat("C")), re.compile("OC")], ids=repr
)
def test_a_dict_of_named_patterns_is_not_searched_for_its_names(pattern):
    G = bg.board_graph(["OCO"])
    for search, boards in (bg.find_words, G), (bg.match_table, G), (bg.match_table, [G, G]):
        with pytest.raises(bg.WordListError, match="either its keys or its values"):
            search(boards, {"bond": pattern})


def test_the_keys_of_any_other_dict_are_words():
    G = bg.board_graph(["OCO"])
    for value in 3, "a bond", (), ("noun", 3), ((0, 0), (0, 1)):
        assert bg.find_words(G, {"OC": value}) == ["OC"]
    assert bg.find_words(G, {}) == []


def test_no_targets_means_no_matches_and_one_node_is_a_target():
    G = bg.board_graph("ab/ba")
    assert bg.count_matches(G, ["ab"], targets=[]) == {}
    assert bg.count_matches(G, ["ab"], targets=(0, 1)) == {"ab": 2}


def test_a_lazy_search_keeps_the_grid_and_the_targets_of_its_call(engine):
    G, targets = bg.board_graph("cat/xax/xxt"), [(2, 2)]
    matches = bg.find_matches(G, ["cat"], mode="straight", targets=targets, engine=engine)
    G.clear()
    targets.clear()
    assert list(matches) == [("cat", ((0, 0), (1, 1), (2, 2)))]


def test_a_pattern_sees_tiles_as_typed():
    G = bg.board_graph([["Qu", "i", "T", "?"]])
    assert bg.find_words(G, re.compile("quit.?")) == []
    assert bg.find_words(G, re.compile("quit.?", re.IGNORECASE)) == ["QuiT", "QuiT?"]
    assert bg.find_words(G, re.compile("Q")) == []


def test_a_pattern_that_times_out_reports_its_finds():
    with pytest.raises(bg.SearchTimeout) as caught:
        bg.find_words(bg.board_graph("a" * 64), re.compile("aa|a{40}"), timeout=0.3)
    assert (caught.value.found, caught.value.undecided) == (["aa", "a" * 40], ["aa|a{40}"])


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        (re.compile(r"(a)\1"), {}, "backreference"),
        (re.compile("(?=a)."), {}, "lookahead"),
        (re.compile(".(?<!a)"), {}, "lookbehind"),
        (re.compile(r"a\b"), {}, "word boundary"),
        (re.compile("a*+"), {}, "possessive"),
        (re.compile("(?>a)"), {}, "atomic"),
        (re.compile("(a)?(?(1)a|b)"), {}, "conditional"),
        (re.compile(b"a"), {}, "bytes"),
        (re.compile("(ab)+"), {"mode": "walk"}, "max_length"),
        ([("a",), "a"], {}, r"words\[1\].*all tuples"),
        ([(["a"],)], {}, "hashable"),
        ([("a",)], {"letter_attr": "kind"}, "no 'kind' attribute"),
        (["a"], {"mode": "diagonal"}, "mode must be one of"),
        (["a"], {"mode": "straight"}, "needs a grid"),
        (["a"], {"mode": "uncrossed"}, "needs a grid"),
    ],
)
def test_a_bad_question_is_refused_at_the_call(words, options, cause):
    G = nx.path_graph(2)
    nx.set_node_attributes(G, "a", "letter")
    with pytest.raises(ValueError, match=cause):
        bg.find_matches(G, words, **options)


def test_an_unknown_target_and_what_traces_cannot_take_are_refused():
    G = bg.board_graph("ab/ba")
    with pytest.raises(nx.NodeNotFound, match=r"target \(5, 5\)"):
        bg.find_matches(G, ["ab"], targets=[(5, 5)])
    with pytest.raises(ValueError, match="cannot take walks"):
        bg.trace_search(G, ["ab"], strategy="all-pairs", mode="walk")
    for words in [("a", "b")], re.compile("ab"):
        with pytest.raises(ValueError, match="not tuples or a pattern"):
            bg.trace_search(G, words)


@pytest.mark.parametrize("mode", ["simple", "walk"])
@pytest.mark.parametrize("repeats", [70, 30_000])
def test_nested_repeats_keep_to_the_timeout(repeats, mode):
    """The larger pattern has 10^9 rests before the first step, so it must be interrupted."""
    pattern = re.compile(f"((.?){{{repeats}}}){{{repeats}}}")
    with pytest.raises(bg.SearchTimeout):
        bg.count_matches(bg.board_graph("abcd/efgh/ijkl/mnop"), pattern, mode=mode, timeout=0.05)


@pytest.mark.parametrize(
    "words",
    [
        [("cat",), ("dog",)],
        [("a",), ("cat",), ("dog",)],
        {"cat": 3, "a": 1}.items(),
        [bg.Match("cat", ((0, 0), (0, 1), (1, 0)))],
    ],
)
def test_tuples_that_were_not_meant_as_words_get_a_warning(words):
    with pytest.warns(UserWarning, match="graph lacks.*no node has the label 'cat'") as caught:
        bg.find_words(bg.board_graph("ca/ts"), words)
    assert [warning.filename for warning in caught] == [__file__]


def test_tuples_that_could_match_get_no_warning():
    G = bg.board_graph("cat/")
    with warnings.catch_warnings(action="error"):
        assert bg.find_words(G, [("c", "t"), ("d", "o"), ("o", "x")]) == []
        assert bg.find_words(G, [("c",), ("x",)]) == [("c",)]
        assert bg.find_words(G, [()]) == bg.find_words(nx.Graph(), [("c",)]) == []
