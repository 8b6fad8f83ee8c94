"""The counts of words that the package returns are looked up under the word list's fold."""

import pickle
from collections import Counter

import pytest

import boggle_graph as bg

BOARD = bg.board_graph("te/ax")


@pytest.fixture(params=["count_matches", "walks", "survey"])
def count(request):
    return {
        "count_matches": lambda words: bg.count_matches(BOARD, words),
        "walks": lambda words: bg.count_matches(BOARD, words, mode="walk"),
        "survey": lambda words: bg.survey_boards([BOARD], words).words,
    }[request.param]


def test_a_word_is_found_in_any_case_and_listed_as_given(count):
    made = count(["tea", "Eat", "dog"])
    for counts in made, made.copy(), pickle.loads(pickle.dumps(made)):
        assert (counts["TEA"], counts.get("eat"), "Tea" in counts) == (1, 1, True)
        assert (counts["DOG"], counts.get("DOG"), "DOG" in counts, counts[7]) == (0, None, False, 0)
        assert isinstance(counts, Counter)
        assert counts == {"tea": 1, "Eat": 1}


def test_the_fold_is_that_of_the_list(count):
    assert count(bg.Trie(["téa"], fold="accents"))["TEA"] == 1
    assert count(["tea"])["téa"] == 0
    assert count(bg.Trie(["tea"], fold="none"))["TEA"] == 0


def test_counts_are_pickled_even_if_the_fold_cannot_be(count):
    counts = count(bg.Trie(["tea"], fold=lambda text: text.upper()))
    assert counts["TEA"] == 1
    assert pickle.loads(pickle.dumps(counts)) == {"tea": 1}


def test_arithmetic_and_edits_count_each_word_once(count):
    counts, other = count(["tea", "eat"]), Counter(TEA=5, dog=1)
    assert dict(counts + other) == dict(other + counts) == {"tea": 6, "eat": 1, "dog": 1}
    assert (dict(other - counts), dict(counts - other)) == ({"tea": 4, "dog": 1}, {"eat": 1})
    assert (dict(other & counts), (other | counts)["Tea"]) == ({"tea": 1}, 5)
    counts.update(["TEA", "New", "NEW"])
    assert counts.pop("EAT") == 1
    assert dict(counts) == {"tea": 2, "New": 2}


def test_counts_by_ends_and_sums_of_surveys():
    assert bg.count_matches(BOARD, ["tea"], by="ends")["TEA", (0, 0), (1, 0)] == 1
    assert sum(bg.survey_boards([BOARD], ["tea"]) for _ in range(3)).words["TEA"] == 3


def test_tuples_of_labels_have_no_fold():
    counts = bg.count_matches(BOARD, [("t", "e")])
    assert (counts["t", "e"], counts["T", "e"]) == (1, 0)
