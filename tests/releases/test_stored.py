"""What users stored with a release opens whole, and its seeds and orders stay the same."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

import boggle_graph as bg

from . import samples

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/results.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def stored(request):
    return lambda name: pickle.loads((request.param / f"{name}.pickle").read_bytes())


# For the results that earlier releases did not have.
since_1_1 = pytest.mark.parametrize("stored", RELEASES[1:], indirect=True, ids=lambda f: f.name)
since_1_2 = pytest.mark.parametrize("stored", RELEASES[2:], indirect=True, ids=lambda f: f.name)
since_2_0 = pytest.mark.parametrize("stored", RELEASES[3:], indirect=True, ids=lambda f: f.name)


def pinned(part, releases=RELEASES):
    return [json.loads((folder / "results.json").read_text())[part] for folder in releases]


def test_this_release_is_recorded():
    assert bg.__version__.rpartition(".")[0] in [folder.name for folder in RELEASES]


def test_the_same_seed_rolls_the_same_boards():
    assert pinned("rolls") == [samples.rolls()] * len(RELEASES)


def test_matches_come_in_the_same_order(engine):
    assert pinned("orders") == [samples.orders(engine)] * len(RELEASES)
    for digests in pinned("edge orders", RELEASES[2:]):
        assert digests == samples.edge_orders(engine)


@pytest.mark.parametrize(
    ("name", "board", "found"),
    [
        ("trie", "mbc/ara/nmo", ["ARM", "CAR", "MAN"]),
        ("trie_with_marks", [["कि", "ला", "e"], ["x", "e", "t"]], ["Été", "कि", "किला"]),
        ("trie_with_function", "ca/tx", ["Cat"]),
    ],
)
def test_a_stored_trie_keeps_its_words_and_its_fold(name, board, found, engine, stored):
    trie = stored(name)
    assert isinstance(trie, bg.Trie)
    assert bg.find_words(bg.board_graph(board), trie, engine=engine) == found
    assert pickle.loads(pickle.dumps(trie)) == trie


def test_a_stored_board_is_solved_and_laid_out(stored):
    G = stored("board")
    assert bg.find_words(G, ["quit", "cat"]) == ["quit"]
    assert bg.board_layout(G)[1, 1] == pytest.approx((1.5, -(0.75**0.5)))


def test_a_stored_match_and_step(stored):
    match, step = stored("match"), stored("step")
    assert (type(match), match) == (bg.Match, ("MAN", ((0, 0), (1, 0), (2, 0))))
    assert (type(step), step) == (bg.Step, ("enter", ((0, 0),), "m"))


def test_stored_boards_are_indexed_and_scored(stored):
    boards, fresh = stored("boards"), bg.roll_boards(3, "classic", seed=1, moves="hex")
    assert list(boards.strings()) == list(fresh.strings())
    assert boards[0].graph["moves"] == "hex"
    words = bg.load_words("common")
    assert bg.score_boards(boards, words).tolist() == [bg.score_board(G, words) for G in fresh]


def test_a_stored_best_board(stored):
    best = stored("best_board")
    assert (best.score, sorted(best.text)) == (3, sorted("ca/ts"))
    assert bg.score_board(best.board, ["cat", "act", "cats"]) == best.history[-1].score == 3
    assert best.history[0].boards_scored == 1


def test_a_stored_comparison_prints_with_its_note(stored):
    table = stored("comparison")
    assert [(row.strategy, row.complete) for row in table] == [("dfs", False), ("bfs", False)]
    assert "max_steps=50" in repr(table)


def test_a_stored_timeout(stored):
    error = stored("timeout")
    assert (type(error), error.found, error.undecided) == (
        bg.SearchTimeout,
        ["cat"],
        ["dog", "emu"],
    )


def test_a_stored_player_is_shown_and_saved(stored, tmp_path):
    player = stored("player")
    player.save(tmp_path / "player.html")
    assert (tmp_path / "player.html").read_text(encoding="utf-8") == player.html
    assert (repr(player), player.complete) == ("<Player of dfs (6 steps)>", True)
    assert "<iframe" in player._repr_html_()


@since_1_1
def test_a_stored_explorer_is_shown_and_saved(stored, tmp_path):
    explorer = stored("explorer")
    explorer.save(tmp_path / "paths.html")
    assert "ARM" in (tmp_path / "paths.html").read_text(encoding="utf-8")
    assert "<iframe" in explorer._repr_html_()


@since_1_1
def test_a_stored_puzzle_holds_its_words_and_is_drawn(stored):
    puzzle = stored("puzzle")
    assert sorted(word for word, _ in puzzle.matches) == sorted(samples.WORDS)
    assert all(bg.is_word_path(puzzle.board, *match) for match in puzzle.matches)
    assert bg.draw_puzzle(puzzle).axes


@since_1_1
def test_a_stored_report_prints_and_is_shown(stored):
    report = stored("report")
    assert (report.passed, list(report.extra)) == (False, [])
    assert list(report.missing) == bg.boggle_solver(report.dictionary, report.mat)
    assert report.missing[0] in str(report)
    assert "<img" in report._repr_html_()


@since_1_1
def test_a_stored_survey(stored):
    survey = stored("survey")
    assert survey.boards["matches"].tolist() == [7, 7]
    assert survey.words == dict.fromkeys(samples.WORDS, 2)
    assert sum(survey.cells.values()) == 2 * 7 * 3


@since_1_1
def test_stored_tile_rules_score(stored):
    assert bg.score_board(bg.board_graph(["man"]), ["man"], stored("tile_rules")) == 16


@since_1_1
def test_a_stored_error_keeps_its_place(stored):
    error = stored("board_error")
    assert (str(error), error.index, error.row) == ("boards[2]: it is ragged", 2, 1)


@since_1_2
def test_a_stored_word_list_error_keeps_its_place(stored):
    error = stored("word_list_error")
    assert (type(error), str(error), error.index) == (bg.WordListError, "it is no word", 4)


@since_1_2
def test_a_stored_proof(stored):
    proof = stored("proof")
    # Four tiles that all touch lie in 24 ways, in sets of 8 turns and mirror images.
    assert proof.boards == [("ac/st", 3), ("ac/ts", 3), ("as/tc", 3)]
    assert (type(proof), proof.at_least, proof.seconds >= 0) == (bg.Proof, 3, True)
    assert "3 boards score 3 or more" in repr(proof)


@pytest.mark.parametrize("folder", RELEASES[2:], ids=lambda folder: folder.name)
def test_a_finished_checkpoint_gives_its_boards_with_no_more_work(folder, tmp_path):
    original = folder / "checkpoint.sqlite3"
    copy = Path(shutil.copy(original, tmp_path))
    assert samples.prove(copy).boards == samples.prove(None).boards != []
    assert copy.read_bytes() == original.read_bytes()


@since_1_2
def test_a_stored_best_board_keeps_its_climbs(stored):
    climbs = stored("best_board_with_climbs").climbs
    assert [(sorted(text), score) for text, score in climbs] == [(sorted("ca/ts"), 2)] * 2


@since_1_2
def test_a_stored_report_keeps_its_skills(stored):
    report = stored("report_with_rules")
    assert not report
    assert set(report.groups.values()) == {True, False}
    assert all(skill in " ".join(str(report).split()) for skill in report.groups)
    assert "<img" in report._repr_html_()
    assert pickle.loads(pickle.dumps(report)) == report


@since_1_2
def test_a_stored_explorer_keeps_its_labels(stored):
    explorer = stored("explorer_with_options")
    assert '"Home"' in explorer.html
    assert (repr(explorer), explorer.complete) == ("<Explorer of 7 matches of 3 words>", True)
    assert "<img" in explorer._repr_html_()


@since_2_0
def test_stored_counts_keep_their_fold(stored):
    counts = stored("counts")
    assert (counts, counts["arm"]) == ({"ARM": 4, "MAN": 2, "CAR": 1}, 4)


@since_2_0
def test_a_stored_table_keeps_its_rows_and_its_grids(stored):
    table = stored("table")
    first = bg.find_matches(bg.board_graph("MBC/ARA/NMO"), samples.WORDS)
    assert sorted(table[table.board == 0]) == sorted(first)
    assert set(table[table.board == 1].directions().tolist()) == {0, 60, 180, 300}


@since_2_0
def test_a_stored_pattern_matches(stored):
    paths = [path for _, path in bg.find_matches(bg.board_graph(["MARS"]), [stored("pattern")])]
    assert [len(path) for path in paths] == [3, 4]
