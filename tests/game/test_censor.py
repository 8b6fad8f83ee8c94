import json
import re
from dataclasses import replace

import pytest

import boggle_graph as bg
from boggle_graph.game.censor import Censor
from boggle_graph.game.games import Game
from boggle_graph.game.solved_board import SolvedBoard
from boggle_graph.wordlists import hidden_words, offensive_words, screening

from .samples import CONTEST

# It spells several offensive words, and passes through others on the way to innocent ones.
G = bg.board_graph("SHIT/PICE/LOMD/ASSN")


def game_on(G, words, contest=CONTEST):
    return Game(SolvedBoard(G, words, "classic"), contest, False, lambda: 0)


def search_in(page):
    """The words that a player's page finds, and all that its steps spell."""
    data = re.search(r'<script id="data"[^>]*>(.*?)</script>', page)[1]
    [run] = json.loads(data)["runs"]
    assert run["complete"]
    tree, prefixes = run["prefixes"], [""]
    for parent, letter in zip(tree["parent"][1:], tree["letter"][1:], strict=True):
        prefixes.append(prefixes[parent] + run["alphabet"][letter].lower())
    spelled = {prefixes[number] for number in run["steps"]["prefix"]}
    return set(map(str.lower, run["spellings"].values())), spelled


@pytest.mark.parametrize("fold", ["case", "accents", "none"])
def test_the_player_spells_a_hidden_word_only_on_the_way_to_a_listed_one(fold):
    words = bg.Trie([word.upper() for word in bg.load_words("common")], fold=fold)
    found, spelled = search_in(Censor(words, False).player_page(game_on(G, words), "/", rare=False))
    assert found == set(map(str.lower, bg.find_words(G, words, min_length=3))) - hidden_words()
    assert {"shit", "spic", "ass"} <= search_in(bg.explore_search(G, words).html)[1]
    assert spelled & hidden_words() == {"spic"}  # For SPICE.


@pytest.mark.parametrize("board", ["ABOU/NIGT/HTLE/OSTI", "OFAY/COLO/SDER/XXXX"])
def test_the_player_finds_just_what_the_results_list(board):
    G, english, common = bg.board_graph(board), bg.load_words(), bg.load_words("common")
    on_board = set(bg.find_words(G, english, min_length=3, engine="python"))
    words = bg.Trie([*on_board, *(word for word in common if word[0].upper() in board[:4])])
    censor, game = Censor(words, False), game_on(G, words)
    clean = on_board - hidden_words()
    assert {answer["word"] for answer in censor.answers(game)} == clean
    assert search_in(censor.player_page(game, "/", rare=True))[0] == clean

    screened = {word for word in clean if word in common}
    game.contest = replace(CONTEST, class_code="bcd234")
    game.enter(entered := max(sorted(clean - screened), key=len))
    found, spelled = search_in(censor.player_page(game, "/", rare=True))
    assert found == screened | {entered}
    assert all(any(w.startswith(text) for w in [entered, *common]) for text in spelled & on_board)


def test_with_nothing_hidden_the_player_is_the_librarys():
    words = bg.Trie(["ship", "shit", "spice", "spode"])
    page = Censor(words, True).player_page(game_on(G, words), "/", rare=False)
    assert search_in(page) == search_in(bg.explore_search(G, words, min_length=3).html)


def test_screening_adds_to_the_offensive_list():
    assert {"ofay", "ofays", "coloreds", "gollywog"} <= hidden_words() - offensive_words()
    assert hidden_words().isdisjoint(["about", "night", "title", "host", "colored", "gay"])
    assert set(screening()["hidden"]["common"].split()) <= set(bg.load_words("common"))
