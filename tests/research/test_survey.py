import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boggle_graph as bg

from ..known import KING_PATHS
from ..oracle import BOARDS, WORDS

# From scheibo/boggle, data/new.txt: the new dice with ENABLE, a little shorter than ENABLE2K.
MEAN_SCORE = 140.44
CHANCES = {
    "toe": 0.19099,
    "tee": 0.18791,
    "tea": 0.17676,
    "lea": 0.09179,
    "note": 0.05975,
    "rate": 0.04287,
    "quit": 0.01802,
    "stone": 0.01527,
}


def by_a_plain_loop(graphs, words, rules):
    columns = {"score": [], "words": [], "matches": [], "longest": []}
    boards_with, cells = Counter(), {}
    for G in graphs:
        matches = bg.find_matches(G, words, engine="python")
        matches = [match for match in matches if bg.score_word(match.word, rules)]
        found = {match.word for match in matches}
        columns["score"].append(sum(bg.score_word(word, rules) for word in found))
        columns["words"].append(len(found))
        columns["matches"].append(len(matches))
        columns["longest"].append(
            max((bg.score_word(word, range(99)) for word in found), default=0)
        )
        boards_with.update(found)
        for node in G:
            cells[node] = cells.get(node, 0) + sum(node in match.path for match in matches)
    return columns, dict(boards_with), cells


def contents(survey):
    columns = {name: column.tolist() for name, column in survey.boards.items()}
    return columns, dict(survey.words), survey.cells


@pytest.mark.parametrize(
    ("dice", "options", "rules"),
    [
        ("new", {}, "classic"),
        ({"Qu": 2, "I": 2, "T": 2, "E": 2, "S": 1, "A": 1}, {"shape": (3, 3)}, "count"),
        ("big", {"moves": "hex"}, "big"),
        ("super-big", {}, "super-big"),
        ("new", {"periodic": True, "shape": (2, 5)}, lambda word: word.count("e") - 1),
        ("new", {"shape": (8, 8), "moves": "orthogonal"}, "classic"),
        ("new", {"shape": (5, 13), "moves": "orthogonal"}, "big"),
        ({"e": 9, "s": 7, "t": 7, "?": 1, "#": 4, "ing": 2, "é": 1}, {"shape": (2, 3)}, "classic"),
    ],
)
def test_a_survey_equals_a_plain_loop(dice, options, rules, words, engine):
    boards = bg.roll_boards(6, dice, seed=0, **options)
    expected = by_a_plain_loop(boards, words, rules)
    assert expected[1]
    for form in (boards, boards.strings(), iter(boards)):
        survey = bg.survey_boards(form, words, rules, cells=True, engine=engine, **options)
        assert contents(survey) == expected
    assert contents(bg.survey_boards(boards, words, rules, engine=engine)) == (*expected[:2], None)


@pytest.mark.filterwarnings("ignore:no word of the list earns")
@settings(max_examples=40)
@given(st.lists(BOARDS, max_size=4), WORDS)
def test_arbitrary_graphs(boards, words):
    survey = bg.survey_boards(boards, words, {2: 1}, cells=True, engine="compiled")
    assert contents(survey) == by_a_plain_loop(boards, words, {2: 1})


def test_like_graphs_keep_their_own_nodes(engine):
    G = bg.board_graph("cat/")
    named = nx.relabel_nodes(G, dict(zip(G, "xyz", strict=True)))
    survey = bg.survey_boards([G, named, named], ["Cat"], cells=True, engine=engine)
    assert survey.cells == dict.fromkeys(G, 1) | dict.fromkeys("xyz", 2)
    assert survey.words == {"Cat": 3}


def test_the_longest_word_is_measured_in_letters(engine):
    survey = bg.survey_boards(["ca/fé"], ["cafe\u0301"], engine=engine)
    assert survey.boards["longest"].tolist() == [4]


def test_a_board_that_overflows_the_queue_is_counted_once():
    survey = bg.survey_boards(["a" * 16, "aa/aa"], ["a" * 3, "a" * 10], engine="compiled")
    by_tiles = dict(enumerate(KING_PATHS[4], 1))
    assert survey.boards["matches"].tolist() == [by_tiles[3] + by_tiles[10], 24]
    assert survey.words == {"a" * 3: 2, "a" * 10: 1}


def test_results_do_not_depend_on_the_workers(words):
    boards = bg.roll_boards(10_000, seed=1)
    with ThreadPoolExecutor(2) as pool:
        ways = {"workers": 1}, {"workers": 3}, {"executor": pool}
        one, *others = (bg.survey_boards(boards, words, cells=True, **way) for way in ways)
    for other in others:
        assert contents(other) == contents(one)
        assert other.words.most_common() == one.words.most_common()
    assert one.boards["score"].tolist() == bg.score_boards(boards, words).tolist()
    assert one.words.total() == one.boards["words"].sum()


@pytest.mark.slow
def test_the_new_dice_give_the_published_chances_and_mean(enable2k):
    n = 100_000
    survey = bg.survey_boards(bg.roll_boards(n, "new", seed=0), enable2k)
    for word, chance in CHANCES.items():
        assert abs(survey.words[word] / n - chance) < 4 * np.sqrt(chance * (1 - chance) / n)
    scores = survey.boards["score"]
    assert abs(scores.mean() - MEAN_SCORE) < 4 * scores.std() / np.sqrt(n)


def test_a_survey_is_a_short_table_and_feeds_pandas_and_the_heat_map():
    survey = bg.survey_boards(["ct/sa", "<b/>x"], ["cat", "cats", "<b>"], cells=True)
    assert repr(survey).splitlines()[2].split() == ["score", "1.50", "1", "1.5", "2"]
    assert "&lt;b&gt; 50.0%" in survey._repr_html_()
    assert pd.DataFrame(survey.boards).shape == (2, 4)
    ax = bg.draw_heatmap(bg.board_graph("ct/sa"), survey.cells)
    assert ax.collections[0].get_array().tolist() == [3, 3, 2, 2]
    assert contents(pickle.loads(pickle.dumps(survey))) == contents(survey)


def test_the_length_of_a_survey_is_its_number_of_boards():
    assert len(bg.survey_boards(["ct/sa"] * 5, ["cat"])) == 5


def test_a_list_that_earns_no_points_brings_a_warning():
    with pytest.warns(match='rules="count"'):
        assert bg.survey_boards(["ct/sa"], ["at"]).words == {}
    assert bg.survey_boards(["ct/sa"], ["at"], "count").words == {"at": 1}


def test_no_boards_or_no_words(engine):
    assert repr(bg.survey_boards([], ["cat"], engine=engine)) == "Boards: 0. Different words: 0."
    survey = bg.survey_boards(["ct/"], [], cells=True, engine=engine)
    assert contents(survey) == by_a_plain_loop([bg.board_graph("ct/")], [], "classic")


@pytest.mark.parametrize("cells", [False, True])
def test_the_surveys_of_slices_add_up_to_that_of_the_whole(cells):
    boards, words = ["catx/sxxx", "xcat/xxxx", "dogx/xxxx", "xxxx/xxxx"], ["cat", "cats", "dog"]
    whole = bg.survey_boards(boards, words, cells=cells)
    parts = [bg.survey_boards(boards[a:b], words, cells=cells) for a, b in [(0, 1), (1, 1), (1, 4)]]
    for total in (parts[0] + parts[2], sum(parts)):
        assert (total.words, total.cells) == (whole.words, whole.cells)
        assert pd.DataFrame(total.boards).equals(pd.DataFrame(whole.boards))
    assert parts[0].words == {"cat": 1}
    with pytest.raises(ValueError, match="only one of these surveys has cells"):
        whole + bg.survey_boards(boards, words, cells=not cells)
    with pytest.raises(TypeError):
        whole + 1


@pytest.mark.parametrize("other", [{"rules": "count"}, {"words": ["cat"]}, {"max_length": 3}])
def test_adding_surveys_that_score_differently_is_refused(other):
    usual = {"boards": ["cats/xxxe"], "words": ["cat", "cats", "at"]}
    total = bg.survey_boards(**usual) + bg.survey_boards(**usual, min_length=3)
    with pytest.raises(ValueError, match="differ in their words, lengths or rules"):
        total + bg.survey_boards(**usual | other)
