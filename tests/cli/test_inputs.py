import argparse
import json
from pathlib import Path

import pytest

from boggle_graph import WordListError
from boggle_graph.cli.inputs import entries_from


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


def entries(**given):
    flags = dict.fromkeys(["word", "words", "encoding", "no_proper_nouns", "no_offensive"])
    return entries_from(argparse.Namespace(**flags | given))


@pytest.mark.parametrize(
    "text",
    [
        "Sea lion\nwhale\neel\n",
        "Sea lion, whale\neel\n",
        "At sea:\n1. Sea lion\n2. whale\n3. eel\n",
        "word,count\nSea lion,3\nwhale,2\neel,1\n",
        '["Sea lion", "whale", "eel"]',
    ],
)
def test_entries_keep_their_order_and_their_spaces(text, tmp_path):
    Path(tmp_path, "list").write_text(text)
    assert entries(words=str(tmp_path / "list")) == ["Sea lion", "whale", "eel"]


def test_typed_entries_part_only_at_commas():
    assert entries(word=["sea lion, whale", "eel"]) == ["sea lion", "whale", "eel"]
    with pytest.raises(WordListError, match="--word"):
        entries()
