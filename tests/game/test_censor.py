import json
import re

import pytest

import boggle_graph as bg
from boggle_graph.game.censor import Censor
from boggle_graph.game.puzzle import Puzzle
from boggle_graph.wordlists import offensive_words

# It spells several offensive words, and passes through others on the way to innocent ones.
G = bg.board_graph("SHIT/PICE/LOMD/ASSN")


def prefixes_in(page):
    """Every prefix that a player's page can show, in its steps or its trie."""
    data = re.search(r'<script id="data"[^>]*>(.*?)</script>', page)[1]
    [run] = json.loads(data)["runs"]
    tree, prefixes = run["prefixes"], [""]
    for parent, letter in zip(tree["parent"][1:], tree["letter"][1:], strict=True):
        prefixes.append(prefixes[parent] + run["alphabet"][letter].lower())
    return set(prefixes)


@pytest.mark.parametrize("fold", ["case", "accents", "none"])
def test_the_player_holds_no_offensive_prefix_and_every_other_match(fold):
    words = bg.Trie([word.upper() for word in bg.load_words("common")], fold=fold)
    puzzle = Puzzle(G, words, "classic")
    offensive = tuple(word for word in offensive_words() if len(word) > 2)
    shown = prefixes_in(Censor(words, offensive_words()).player_page(puzzle))
    assert {"shit", "spic", "ass"} <= prefixes_in(bg.explore_search(G, words).html)
    assert not [prefix for prefix in shown if prefix.startswith(offensive)]
    assert {w for w in map(str.lower, puzzle.answers) if not w.startswith(offensive)} <= shown


def test_with_nothing_hidden_the_player_is_the_librarys():
    words = bg.Trie(["ship", "shit", "spice"])
    page = Censor(words, frozenset()).player_page(Puzzle(G, words, "classic"))
    assert page == bg.explore_search(G, words, min_length=3).html
