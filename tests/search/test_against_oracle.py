import random
from collections import Counter

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg
from boggle_graph.runtime import jit
from boggle_graph.search import driver

from ..oracle import BOARDS, WORDS, all_matches, in_order


@settings(max_examples=120)
@given(BOARDS, WORDS, st.data())
def test_both_engines_agree_with_the_oracle_and_in_order(G, words, data):
    sources = data.draw(st.none() | st.lists(st.sampled_from(list(G))))
    shortest, longest = data.draw(st.sampled_from([(1, None), (1, None), (2, 4), (3, None)]))
    options = {"sources": sources, "min_length": shortest, "max_length": longest}
    allowed = [word for word in words if shortest <= len(word) <= (longest or 99)]
    expected = all_matches(G, allowed, sources)
    matches = list(bg.find_matches(G, words, engine="python", **options))
    assert in_order(matches) == expected
    assert all(bg.is_word_path(G, *match) for match in matches)

    firsts = {}
    for match in matches:
        firsts.setdefault(match.word, match)
    counts = sorted(Counter(word for word, _ in expected).items())
    for engine in ("python", "compiled"):
        options["engine"] = engine
        assert list(bg.find_matches(G, words, **options)) == matches
        assert list(bg.find_matches(G, words, one_per_word=True, **options)) == [*firsts.values()]
        assert list(bg.count_matches(G, words, **options).items()) == counts
        assert bg.find_words(G, words, **options) == sorted(firsts)


@settings(max_examples=100)
@given(BOARDS, WORDS, st.integers(1, 40), st.booleans())
def test_changing_engine_in_mid_search_changes_nothing(G, words, after, one_per_word):
    expected = list(bg.find_matches(G, words, one_per_word=one_per_word, engine="python"))
    counts = bg.count_matches(G, words, engine="python")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(driver, "FIRST_SLICE_STEPS", after)
        patch.setattr(jit, "is_worth_it", lambda _, spent, __: spent > 0)
        assert list(bg.find_matches(G, words, one_per_word=one_per_word)) == expected
        assert bg.count_matches(G, words) == counts


@pytest.mark.parametrize("letters", [4, 60, 61, 62, 63, 64, 65, 300])
@pytest.mark.parametrize("cells", [63, 64, 65, 130])
def test_engines_agree_around_the_width_of_a_machine_word(letters, cells):
    rng = random.Random(letters * cells)
    alphabet = [chr(0x4E00 + n) for n in range(letters)]
    G = nx.gnm_random_graph(cells, 3 * cells, seed=rng)
    for node in G:
        G.nodes[node]["letter"] = "?" if node % 20 == 0 else rng.choice(alphabet)
    words = list(alphabet)
    for _ in range(200):  # Walks, some of which go over a node twice.
        walk = [rng.randrange(cells)]
        while len(walk) < 5 and G[walk[-1]]:
            walk.append(rng.choice(list(G[walk[-1]])))
        words.append("".join(G.nodes[n]["letter"] for n in walk).replace("?", alphabet[-1]))
    expected = list(bg.find_matches(G, words, engine="python"))
    assert len(expected) > cells
    assert list(bg.find_matches(G, words, engine="compiled")) == expected
    assert bg.count_matches(G, words, engine="compiled") == Counter(word for word, _ in expected)


def test_a_large_board_counts_the_same_on_all_cores_as_on_a_stream():
    words = bg.load_words("common")
    G = bg.random_board(shape=(70, 64), seed=0)
    streamed = Counter(word for word, _ in bg.find_matches(G, words, engine="compiled"))
    assert streamed.total() > 10_000
    assert bg.count_matches(G, words, engine="compiled") == streamed


def test_a_hub_with_many_neighbours(engine):
    G = nx.star_graph(3000)
    nx.set_node_attributes(G, "?", "letter")
    assert bg.count_matches(G, ["ab", "ac", "b"], engine=engine) == {
        "ab": 6000,
        "ac": 6000,
        "b": 3001,
    }
