"""Release 1.2 kept Hebrew's final letters apart from their plain forms. Its data still opens."""

import pickle
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import boggle_graph as bg

from ..game.processes import game_server

STORED = Path(__file__).parent / "1.2" / "hebrew"
# The stored data was made from these words. Two of them differ only in a final letter.
WORDS = ["מלך", "מלכה", "כלום", "לחם", "מלח", "חלום", "טיפ", "טיף", "בָּרוּךְ", "cat"]


@pytest.mark.parametrize("fold", ["case", "accents", "none"])
def test_a_stored_trie_is_as_good_as_a_new_one(fold, engine):
    trie = pickle.loads((STORED / "tries.pickle").read_bytes())[fold]
    assert all(word in trie for word in WORDS)
    found = bg.find_words(bg.board_graph([["מ", "ל"], ["כ", "ח"]]), trie, engine=engine)
    assert set(found) == ({"מלח"} if fold == "none" else {"מלח", "מלך", "לחם"})


def test_stored_tile_rules_keep_the_points_of_a_final_letter():
    rules = pickle.loads((STORED / "tile_rules.pickle").read_bytes())
    points = [bg.score_board(bg.board_graph([[tile]]), [tile], rules) for tile in "מםכך"]
    assert points == [2, 5, 3, 3]


def test_a_stored_checkpoint_is_never_mixed_with_a_proof_that_folds_final_letters(tmp_path):
    copy = Path(shutil.copy(STORED / "checkpoint.sqlite3", tmp_path))
    with pytest.raises(ValueError, match='fold="none"'):
        bg.prove_best_boards((2, 2), WORDS[:6], checkpoint=copy)
    proof = bg.prove_best_boards((2, 2), bg.Trie(WORDS[:6], fold="none"), checkpoint=copy)
    assert [score for _, score in proof.boards] == [2] * 9  # As release 1.2 proved.


@pytest.mark.parametrize(
    ("fold", "words_id"), [("case", "dc1b7d9805decd5e"), ("accents", "d7785f896143853d")]
)
def test_a_class_link_knows_its_word_list_by_the_same_fingerprint(fold, words_id, tmp_path):
    db = tmp_path / "scores.sqlite3"
    with game_server(db, "--fold", fold, "--word", *WORDS) as server:
        server.call("/api/classes", {})
    with closing(sqlite3.connect(db)) as stored:
        assert stored.execute("SELECT words_id FROM classes").fetchall() == [(words_id,)]
