"""Every release opens the databases in `fixtures/`. They were written once: never remake them."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pymongo
import pytest

import boggle_graph as bg
from boggle_graph.game.host import Host
from boggle_graph.game.puzzle import words_id
from boggle_graph.game.stores import open_store

from .samples import contest_with

FIXTURES = Path(__file__).with_name("fixtures")
CONTENTS = json.loads((FIXTURES / "format-1-contents.json").read_text("utf-8"))
WORDS = bg.Trie(["tree", "Quit", "trend", "naïve"])


@pytest.fixture
def old_store(location):
    if location.startswith("mongodb"):
        dump = json.loads((FIXTURES / "format-1-mongo.json").read_text("utf-8"))
        with pymongo.MongoClient(location) as client:
            for collection, documents in dump.items():
                client.get_database()[collection].insert_many(documents)
    else:
        shutil.copyfile(FIXTURES / "format-1.sqlite3", location)
    with closing(open_store(location)) as store:
        yield store


def test_every_record_is_read_whole(old_store):
    assert [score.to_row() for score in old_store.scores()] == CONTENTS["scores"]
    assert [old_store.find_class("k7mq3x").to_row()] == CONTENTS["classes"]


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
