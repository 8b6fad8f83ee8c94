import json
from pathlib import Path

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


def test_make_says_how_many_words_it_hid_and_what_it_left_out(cli):
    Path("w.txt").write_text("fox, oak tree\nsea, high tide\ntravel (–led)\n", encoding="utf-8")
    code, _, err = cli("make", "--words", "w.txt", "--mode", "straight")
    assert (code, "left out 1 word of w.txt" in err) == (0, True)
    assert err.endswith("placed 5 words\n")


@pytest.mark.parametrize(
    ("flags", "found"),
    [
        (["--column", "fr"], ["chat"]),
        (["--column", "1"], ["chat"]),
        (["--words-form", "glossary"], ["cat"]),
        (["--words-form", "fields"], ["cat", "chat"]),
    ],
)
def test_the_flags_say_how_to_read_the_words(cli, flags, found):
    Path("w.csv").write_text("en,fr\ncat,chat\n")
    _, out, err = cli("solve", "ch/at", "--words", "w.csv", "--format", "json", *flags)
    assert (sorted(match["word"] for match in json.loads(out)["matches"]), err) == (found, "")
    assert "name it with --words" in cli("solve", "ch/at", "--word", "cat", *flags)[2]


def test_a_column_may_be_named_by_digits(cli):
    Path("w.csv").write_text("2023,2024\ncat,chat\n")
    assert "\nchat " in cli("solve", "ch/at", "--words", "w.csv", "--column", "2024")[1]


def test_a_column_number_is_not_taken_for_a_header(cli):
    Path("w.csv").write_text("1,chat\n2,dog\n")
    assert "\nchat " in cli("solve", "ch/at", "--words", "w.csv", "--column", "1")[1]


def test_a_hint_names_flags(cli):
    Path("w.csv").write_text("English,French\ncat,chat\n")
    assert cli("solve", "ch/at", "--words", "w.csv")[2].endswith(
        "choose a column with --column, or read every cell with --words-form fields\n"
    )


GRID = "C A T\nD O G\nX Y Z"


@pytest.mark.parametrize(
    "text",
    [
        f"{GRID}\nCAT\nDOG",
        f"{GRID}\n\nCAT DOG",
        f"{GRID}\nWords: CAT, DOG",
        f"{GRID}\n\nCAT\nHORSE\nMOUSE\nEMU\nDOG",
        f"{GRID}\n\nCAT: a pet\nDOG: a loyal pet",
        f"Animals\n\n{GRID}\n\nWords:\n1. CAT\n2. DOG",
        f"CAT\nDOG\nHORSE\n\n{GRID}",
        "CAT,DOG\n" + GRID.replace(" ", ","),
        "3\nCAT\nDOG\nXYZ\nCAT\nDOG",
        "3 4\nCATX\nDOGX\nXYZX\nCAT\nDOG",
        "CAT\nDOG\n3x3\nCAT\nDOG\nXYZ",
    ],
)
def test_a_word_search_file_gives_both_the_grid_and_the_words(cli, text):
    Path("p.txt").write_text(text)
    result = json.loads(cli("solve", "p.txt", "--mode", "straight", "--format", "json")[1])
    assert [row[:3] for row in result["board"]] == [row.split() for row in GRID.split("\n")]
    assert [match["word"] for match in result["matches"]] == ["CAT", "DOG"]
    assert "1 word," in cli("solve", "p.txt", "--word", "cot")[1]


def test_a_phrase_of_a_word_search_is_found_without_its_space(cli):
    Path("p.txt").write_text("2 6\nSEACOW\nEMUXXX\nSEA COW\nEMU")
    out = cli("solve", "p.txt", "--mode", "straight")[1]
    assert ("\nSEACOW " in out, "2 words" in out) == (True, True)


def test_a_title_is_not_taken_for_the_words(cli):
    Path("p.txt").write_text(f"My board\n{GRID}")
    _, out, err = cli("solve", "p.txt", "--mode", "straight")
    assert ("\ngod " in out, "'My board'" in err) == (True, True)
