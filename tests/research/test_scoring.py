import pytest

import boggle_graph as bg

# Points for words of 1 to 11 letters.
TABLES = {
    "classic": [0, 0, 1, 1, 2, 3, 5, 11, 11, 11, 11],
    "big": [0, 0, 0, 1, 2, 3, 5, 11, 11, 11, 11],
    "super-big": [0, 0, 0, 1, 2, 3, 5, 11, 18, 20, 22],
    "word-hunt": [0, 0, 100, 400, 800, 1400, 1800, 2200, 2600, 3000, 3400],
    "count": [1] * 11,
}


@pytest.mark.parametrize("rules", TABLES)
@pytest.mark.parametrize("letter", ["a", "e\u0301", "ß"])
def test_named_rules_count_letters(rules, letter):
    assert [bg.score_word(letter * n, rules) for n in range(1, 12)] == TABLES[rules]


def test_words_of_any_length_score():
    assert bg.score_word("a" * 5000, "super-big") == 10_000


@pytest.mark.parametrize(
    "rules", [{2: 1, 4: 7}, [0, 0, 1, 1, 7], lambda w: (0, 1, 7)[min(len(w) // 2, 2)]]
)
def test_a_users_own_rules(rules):
    assert [bg.score_word("a" * n, rules) for n in (1, 2, 3, 4, 9)] == [0, 1, 1, 7, 7]


@pytest.mark.parametrize(
    ("rules", "message"),
    [("scrabble", "'classic', 'big'"), ({}, "at least one"), ({3: 0.5}, "whole"), (None, "one of")],
)
def test_bad_rules_are_refused(rules, message):
    with pytest.raises(ValueError, match=message):
        bg.score_word("cat", rules)


def test_a_word_scores_once_and_qu_is_two_letters():
    assert bg.score_board(bg.board_graph("Qu i t/e e e"), ["quite"]) == 2
