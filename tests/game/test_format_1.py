"""Every release opens the databases in `fixtures/`. They were written once: never remake them."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pymongo
import pytest
from playwright.sync_api import expect

import boggle_graph as bg
from boggle_graph.cli import main
from boggle_graph.game.host import Host
from boggle_graph.game.records import ClassBoard, Contest, FinishedGame
from boggle_graph.game.solved_board import words_id
from boggle_graph.game.stores import open_store

from .pages import enter, finish, save, started
from .processes import game_server
from .samples import contest_with

FIXTURES = Path(__file__).with_name("fixtures")
CONTENTS = json.loads((FIXTURES / "format-1-contents.json").read_text("utf-8"))
WORDS = bg.Trie(["tree", "Quit", "trend", "naïve"])


def copy_fixture(name, location):
    if location.startswith("mongodb"):
        dump = json.loads((FIXTURES / f"{name}-mongo.json").read_text("utf-8"))
        with pymongo.MongoClient(location) as client:
            for collection, documents in dump.items():
                client.get_database()[collection].insert_many(documents)
    else:
        shutil.copyfile(FIXTURES / f"{name}.sqlite3", location)


@pytest.fixture
def old_store(location):
    copy_fixture("format-1", location)
    with closing(open_store(location)) as store:
        yield store


def test_a_finished_game_of_release_2_0_is_read_whole(location):
    copy_fixture("release-2.0", location)
    contest = Contest("new", "common", "0123456789abcdef", "classic", 180, "k7mq3x")
    at = "2027-01-02T09:30:00.000Z"
    with closing(open_store(location)) as store:
        game = store.find(FinishedGame, "game-1")
    assert game == FinishedGame(contest, "game-1", "TREE/BCFG/HJKL/MPVW", "tree\nnaïve", True, at)


def test_every_record_is_read_whole(old_store):
    assert [score.to_row() for score in old_store.scores()] == CONTENTS["scores"]
    assert [old_store.find(ClassBoard, "k7mq3x").to_row()] == CONTENTS["classes"]


def test_an_old_class_link_still_plays_and_joins_its_leaderboard(old_store):
    host = Host(old_store, WORDS, contest_with(WORDS, dice="big", rules="big", seconds=5))
    game = host.start(host.contest_of("k7mq3x"))
    game.enter("trend")
    game.end()
    host.save(game, "newcomer")
    places = [(rank, score.name, score.points) for rank, score in host.leaderboard(game.contest)]
    assert places == [(1, "Zoë 李 🎲", 3), (2, "newcomer", 2), (None, "=1+1", 4)]


def test_the_fingerprint_of_a_word_list_never_changes():
    assert words_id(WORDS) == CONTENTS["classes"][0]["words_id"]


@pytest.fixture
def export_of_1_1(location):
    """Fill `location` as release 1.1's server did, and give the rows that its `scores` printed."""
    copy_fixture("release-1.1", location)
    exports = json.loads((FIXTURES / "release-1.1-exports.json").read_text("utf-8"))
    return exports["mongo" if location.startswith("mongodb") else "sqlite"]["scores"]


def test_a_leaderboard_of_1_1_is_exported_whole_and_corrected(export_of_1_1, location, capsys):
    scores = ["scores", "--db", location, "--format", "json"]
    assert main(scores) == 0
    assert json.loads(capsys.readouterr().out)["scores"] == export_of_1_1
    assert main([*scores, "--rename", "Sh1thead", "Polite"]) == 0
    renamed = json.dumps(export_of_1_1).replace("Sh1thead", "Polite")
    assert json.loads(capsys.readouterr().out)["scores"] == json.loads(renamed)
    assert main([*scores, "--remove", "Polite"]) == 0
    assert len(json.loads(capsys.readouterr().out)["scores"]) == len(export_of_1_1) - 1


def test_a_class_link_of_1_1_opens_whole_and_is_played(export_of_1_1, location, visit):
    rows = [row for row in export_of_1_1 if row["class_code"]]
    names, G = [row["name"] for row in rows], bg.board_graph(rows[0]["board"])
    with game_server(location, "--words", "common", "--no-offensive") as own:
        page = visit(server=own, path=f"/class/{rows[0]['class_code']}")
        expect(page.locator("#lobby bdi")).to_have_text(names)
        word = min(bg.find_words(G, bg.load_words("common", offensive=False)), key=len)
        enter(started(page), word, "+1 point")
        finish(page)
        save(page, "Newcomer")
        expect(page.locator("#outcome")).to_have_text(f"1 of {rows[0]['possible']} points")
        expect(page.locator("#results td bdi")).to_have_text([*names, "Newcomer"])
