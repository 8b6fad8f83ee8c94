import json

import pytest


@pytest.mark.parametrize("tile", ["a/u", "re-", "-ing", "ñ", "2"])
def test_a_tile_that_no_word_can_use_is_named(cli, tile):
    code, _, err = cli("solve", json.dumps([["c", "a"], ["t", tile]]), "--words", "common")
    assert (code, f"no word can use the tile {tile!r}" in err) == (0, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["c a/t ing", "--words", "common"],
        ["c a/t x?", "--words", "common"],
        ["c a/t qu", "--word", "cat"],
        ["re- d/o x", "--word", "re-do"],
        ["qi/te", "--qu", "--words", "common"],
        ["qa/tx", "--word", "qat"],
        ["qi/te", "--word", "quit", "--min-length", "5"],
    ],
)
def test_no_needless_warning(cli, arguments):
    assert cli("solve", *arguments)[::2] == (0, "")


def test_a_lone_q_that_costs_words_gets_a_hint(cli):
    err = cli("solve", "Qi/te", "--word", "quit", "quite", "tie")[2]
    assert "--qu" in err
    assert err.endswith("rise by 2\n")


def test_a_listed_word_whose_punctuation_is_on_no_tile_is_named(cli):
    assert '"don\'t" cannot be found' in cli("solve", "do/nt", "--word", "dot", "don't")[2]


def test_typed_entries_of_a_puzzle_part_only_at_commas(cli):
    code, out, _ = cli("make", "--word", "sea lion, eel", "--mode", "straight", "--shape", "1x10")
    row = "".join(filter(str.isalpha, out)).lower()
    assert (code, "sealion" in row + row[::-1]) == (0, True)
    assert "--word" in cli("make")[2]
