"""One suite for both stores, and what is particular to each."""

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pymongo
import pytest

from boggle_graph.game.records import ClassBoard, FinishedGame, Score, StoreError, ranked
from boggle_graph.game.stores import mongo, open_store, sqlite

from .samples import BOARD, CONTEST, score


def test_a_score_comes_back_whole_after_reopening(store, location):
    saved = score("a", 7, name="Player", replay=True)
    assert store.add(saved)
    with closing(open_store(location, create=False)) as reopened:
        [read] = reopened.scores()
    assert read.to_row() == saved.to_row()
    assert read.replay is True
    assert (store.find(Score, "a"), store.find(Score, "b")) == (saved, None)


def test_a_game_keeps_its_first_score_however_many_threads_send_one(store):
    attempts = [score("a", name=f"name {n}") for n in range(16)]
    with ThreadPoolExecutor(8) as pool:
        were_new = list(pool.map(store.add, attempts))
    assert were_new.count(True) == 1
    assert store.scores() == [attempts[were_new.index(True)]]


def test_scores_rank_by_points_then_time_with_replays_last(store):
    store.add(score("replay", 50, replay=True))
    store.add(score("later", 10, saved_at="2026-01-02T00:00:00.000Z"))
    store.add(score("low", 9))
    store.add(score("sooner", 10))
    places = [(rank, each.name) for rank, each in ranked(store.scores(CONTEST))]
    assert places == [(1, "sooner"), (1, "later"), (3, "low"), (None, "replay")]
    assert [each.name for each in store.scores(CONTEST, 2)] == ["sooner", "later"]
    assert [store.count_above(CONTEST, points) for points in (9, 10)] == [2, 0]


def test_a_leaderboard_holds_only_like_games(store):
    store.add(score("same"))
    store.add(score("same-words-renamed", contest=replace(CONTEST, words="copy.txt")))
    unlike = {"dice": "big", "words_id": "f", "rules": "big", "seconds": 60, "class_code": "b"}
    for field, value in unlike.items():
        store.add(score(field, 5, contest=replace(CONTEST, **{field: value})))
    assert [each.name for each in store.scores(CONTEST)] == ["same", "same-words-renamed"]
    assert store.count_above(CONTEST, 1) == 0
    assert len(store.scores()) == 7


def test_a_finished_game_is_updated_and_is_kept_until_it_expires(store):
    game = FinishedGame(CONTEST, "a", BOARD, "tree\nTrès", True, "2026-01-02T00:00:00.000Z")
    store.put_finished([replace(game, replay=False)], "2025")
    store.put_finished([game], "2025")
    store.put_finished([], game.finished_at)
    assert (store.find(FinishedGame, "a"), store.scores()) == (game, [])
    store.put_finished([], "2026-01-02T00:00:00.001Z")
    assert store.find(FinishedGame, "a") is None


def test_a_class_code_is_taken_once(store):
    board = ClassBoard(replace(CONTEST, class_code="bcd234"), BOARD, "2026-01-01T00:00:00.000Z")
    assert store.add(board)
    assert not store.add(replace(board, board="ab/cd"))
    assert store.find(ClassBoard, "bcd234") == board
    assert store.find(ClassBoard, "other") is None


def test_reading_does_not_make_a_database(location):
    for _ in range(2):
        with pytest.raises(StoreError, match=r"no database|not a boggle-graph leaderboard"):
            open_store(location, create=False)


@pytest.mark.parametrize("create", [True, False])
def test_a_newer_format_is_refused(store, location, create):
    if location.startswith("mongodb"):
        with pymongo.MongoClient(location) as client:
            client.get_database().boggle_format.update_one({}, {"$set": {"version": 2}})
    else:
        with closing(sqlite3.connect(location)) as db:
            db.execute("PRAGMA user_version = 2")
    with pytest.raises(StoreError, match=r"format version 2.*upgrade boggle-graph"):
        open_store(location, create=create)


def test_the_default_is_sqlite_in_the_data_folder(data_folder):
    open_store().add(score("a"))
    assert open_store(str(data_folder / "boggle-graph/scores.sqlite3")).scores() == [score("a")]


def test_other_files_are_refused_and_left_alone(tmp_path):
    (tmp_path / "notes").write_text("not a database\n" * 20)
    with closing(sqlite3.connect(tmp_path / "foreign")) as db:
        db.executescript("CREATE TABLE scores (x); PRAGMA user_version = 1")
    for path in (tmp_path / "notes", tmp_path / "foreign"):
        before = path.read_bytes()
        with pytest.raises(StoreError, match="is not a"):
            open_store(str(path))
        assert path.read_bytes() == before


def test_a_locked_file_fails_and_then_recovers(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "WAIT_SECONDS", 0.01)
    store = open_store(str(tmp_path / "db"))
    with closing(sqlite3.connect(tmp_path / "db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="locked"):
            store.add(score("a"))
    assert store.add(score("a"))


@pytest.fixture
def open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def test_only_its_owner_can_read_a_new_file(tmp_path, open_umask):
    open_store(str(tmp_path / "db")).add(score("a"))
    assert (tmp_path / "db").stat().st_mode & 0o777 == 0o600


def test_only_its_owner_can_reach_a_default_file_of_an_earlier_release(data_folder, open_umask):
    folder = data_folder / "boggle-graph"
    folder.mkdir(parents=True)
    (folder / "scores.sqlite3").touch()
    open_store()
    assert folder.stat().st_mode & 0o777 == 0o700


def test_sqlite_flushes_the_drives_cache(tmp_path):
    with open_store(str(tmp_path / "db"))._transaction() as db:
        assert db.execute("PRAGMA fullfsync").fetchone()[0] == 1


def test_mongo_waits_for_the_journal_whatever_the_url_says(mongo_url):
    with closing(open_store(f"{mongo_url}?w=0")) as store:
        assert store._db.write_concern.document == {"w": 1, "j": True}


def test_a_refused_password_is_not_repeated(mongod):
    with pytest.raises(StoreError, match="refused access") as caught:
        open_store(mongod.url.replace("//", "//someone:hunter2@"))
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    "url",
    [
        "mongodb://someone:hunter2@x@127.0.0.1",
        "mongodb://someone:hunter2/x@127.0.0.1",
        "mongodb://someone:hunter2?x@127.0.0.1",
        "mongodb://someone:1234/hunter2@127.0.0.1",
        "mongodb://someone:a@hunter2/x@127.0.0.1",
        "mongodb://someone:hunter2",
        "mongodb:/someone:hunter2@127.0.0.1",
        "someone:hunter2@127.0.0.1",
        "postgres://someone:hunter2@127.0.0.1",
    ],
)
def test_a_malformed_url_is_refused_without_showing_its_password(url, monkeypatch, recwarn):
    monkeypatch.setattr(mongo, "_operation", lambda: pytest.fail("it tried to connect"))
    with pytest.raises((StoreError, ValueError), match="mongodb://") as caught:
        open_store(url)
    assert "hunter2" not in f"{caught.value} {[str(each.message) for each in recwarn]}"


@pytest.mark.parametrize("option", ["tsl=true", "tls=ture", "ww=1", "w=1&w=0", "hunter2=1"])
def test_a_url_with_a_mistyped_option_is_refused(mongo_url, option):
    with pytest.raises(StoreError, match="an option in the MongoDB URL") as caught:
        open_store(f"{mongo_url}?{option}")
    assert "hunter2" not in str(caught.value)
