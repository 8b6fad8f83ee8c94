"""An option that a fast route does not know sends the query to `depth_first`."""

from collections import Counter
from dataclasses import dataclass

import pytest

import boggle_graph as bg
from boggle_graph.search import shortcuts, walks
from boggle_graph.search.driver import Search
from boggle_graph.search.query import Query
from boggle_graph.search.single_word import handover

from ..oracle import all_paths, in_order


@dataclass(eq=False)
class Downhill(Query):
    """A trial option: no step may go up."""

    downhill: bool = False

    def next_cells(self, path, _=None):
        cells = super().next_cells(path)
        return [cell for cell in cells if not self.downhill or cell[0] >= path[-1][0]]


@pytest.mark.parametrize("mode", ["simple", "uncrossed", "walk"])
def test_an_unknown_option_is_heeded_on_every_route(mode, engine, monkeypatch):
    monkeypatch.setattr(handover, "FIRST_REVIEW_STEPS", 0)
    monkeypatch.setattr(walks, "WORTH_REMEMBERING", 0)
    G, words = bg.board_graph("aa/aa/ba"), ["aaa", "aab", "baaa"]
    spelled = [("".join(G.nodes[n]["letter"] for n in p), p) for p in all_paths(G, mode, 4)]
    matches = [(word, path) for word, path in spelled if word in words]
    expected = [(w, p) for w, p in matches if [r for r, _ in p] == sorted(r for r, _ in p)]
    assert 0 < len(expected) < len(matches)

    def search(**options):
        return Search(Downhill(G, words, downhill=True, mode=mode, engine=engine, **options))

    assert in_order(search().matches()) == in_order(expected)
    assert search().counts() == Counter(word for word, _ in expected)
    one_each = list(search(one_per_word=True).matches())
    assert set(one_each) <= set(expected)
    assert dict(one_each).keys() == dict(expected).keys()


def test_an_unknown_option_that_is_not_used_costs_no_route():
    query = Downhill(bg.board_graph("ab/cd"), ["ab"], sources=[(0, 0)], max_length=3, timeout=9)
    assert shortcuts.COMPILED_ENGINE.can_take(query)
    assert shortcuts.SINGLE_WORD_SOLVER.can_take(query)
