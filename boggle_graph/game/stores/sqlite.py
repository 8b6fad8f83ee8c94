"""Scores in one SQLite file."""

import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ..records import (
    FORMAT_VERSION,
    AnyRecord,
    Contest,
    FinishedGame,
    Record,
    Score,
    Store,
    StoreError,
    check_format,
)

APPLICATION_ID = int.from_bytes(b"BOGL")
WAIT_SECONDS = 5.0

_CONTEST_COLUMNS = """dice TEXT NOT NULL, words TEXT NOT NULL, words_id TEXT NOT NULL,
    rules TEXT NOT NULL, seconds INTEGER NOT NULL, class_code TEXT NOT NULL"""
# The schema only adds what is absent, so two servers may start on one new file. A file from release
# 1.0 or 1.1 lacks the table `finished`. Those releases ignore that table, so adding it does not
# change the format's version.
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS scores ({_CONTEST_COLUMNS},
        game_id TEXT NOT NULL PRIMARY KEY, name TEXT NOT NULL, points INTEGER NOT NULL,
        possible INTEGER NOT NULL, words_found INTEGER NOT NULL, board TEXT NOT NULL,
        replay INTEGER NOT NULL, saved_at TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS classes ({_CONTEST_COLUMNS},
        board TEXT NOT NULL, created_at TEXT NOT NULL, PRIMARY KEY (class_code));
    CREATE TABLE IF NOT EXISTS finished ({_CONTEST_COLUMNS},
        game_id TEXT NOT NULL PRIMARY KEY, board TEXT NOT NULL, found TEXT NOT NULL,
        replay INTEGER NOT NULL, finished_at TEXT NOT NULL);
    CREATE INDEX IF NOT EXISTS leaderboard ON scores
        (dice, words_id, rules, seconds, class_code, replay, points DESC, saved_at, game_id);
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
"""
_SAME_CONTEST = "(dice, words_id, rules, seconds, class_code) = (?, ?, ?, ?, ?)"


class SQLiteStore(Store):
    """A `Store` that opens its file for each operation, and so notices if the file goes away."""

    def __init__(self, path: Path, *, create: bool = True) -> None:
        if path.is_dir():
            raise StoreError(f"{path} is a folder; name a file in it")
        if not path.exists():
            if not create:
                raise StoreError(f"there is no database {path}; boggle-graph play makes one")
            if not path.parent.is_dir():
                raise StoreError(f"cannot make {path}: there is no folder {path.parent}")
            path.touch(mode=0o600)  # It will hold pupils' names, so only its owner may read it.
        self._path, self._lock = path.absolute(), threading.Lock()
        [(owner, version, tables)] = self._run(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        )
        if owner or version or tables or not create:
            check_format(version if owner == APPLICATION_ID else None, str(path))
        if create:
            with self._transaction() as db:
                db.executescript(_SCHEMA)

    def add(self, record: Record) -> bool:
        with self._transaction() as db:
            return _insert(db, record, "ON CONFLICT DO NOTHING")

    def find(self, kind: type[AnyRecord], key: str) -> AnyRecord | None:
        rows = self._run(f"SELECT * FROM {kind.table} WHERE {kind.key_field} = ?", key)
        return kind.from_row(rows[0]) if rows else None

    def put_finished(self, games: list[FinishedGame], expired_before: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM finished WHERE finished_at < ?", [expired_before])
            for game in games:
                _insert(db, game, "ON CONFLICT (game_id) DO UPDATE SET replay = excluded.replay")

    def scores(self, contest: Contest | None = None, limit: int | None = None) -> list[Score]:
        condition, values = (_SAME_CONTEST, contest.key().values()) if contest else ("1", ())
        order = "replay, points DESC, saved_at, game_id"
        query = f"SELECT * FROM scores WHERE {condition} ORDER BY {order} LIMIT ?"
        return list(map(Score.from_row, self._run(query, *values, limit or -1)))

    def count_above(self, contest: Contest, points: int) -> int:
        query = f"SELECT count(*) FROM scores WHERE {_SAME_CONTEST} AND replay = 0 AND points > ?"
        return int(self._run(query, *contest.key().values(), points)[0][0])

    def rename_score(self, game_id: str, name: str) -> None:
        self._run("UPDATE scores SET name = ? WHERE game_id = ?", name, game_id)

    def remove_score(self, game_id: str) -> None:
        with self._transaction() as db:
            db.executescript(_SCHEMA)
            for table in "finished", "scores":
                db.execute(f"DELETE FROM {table} WHERE game_id = ?", [game_id])

    def _run(self, query: str, *values: object) -> list[Any]:
        """The rows of one statement, which runs in a transaction of its own."""
        with self._transaction() as db:
            return db.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        """Open the file for one transaction. Commit at the end, or roll back after an error."""
        # SQLite does not accept a host name in a file URI. So for a Windows network share, make the
        # server's name part of the path.
        uri = re.sub("^file://(?!/)", "file:////", self._path.as_uri()) + "?mode=rw"
        # The threads take turns through our own lock. SQLite waits for its lock by polling, so with
        # that lock alone one thread might never get its turn.
        if not self._lock.acquire(timeout=WAIT_SECONDS):
            raise StoreError(f"cannot use {self._path}: database is busy")
        try:
            with closing(sqlite3.connect(uri, timeout=WAIT_SECONDS, uri=True)) as db, db:
                db.row_factory = sqlite3.Row
                # Make sure that a commit reaches the disk. On macOS this needs `fullfsync`, because
                # a plain fsync only sends the data to the drive's cache.
                db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
                yield db
        except sqlite3.Error as error:
            raise StoreError(f"cannot use {self._path}: {error}") from None
        finally:
            self._lock.release()


def _insert(db: sqlite3.Connection, record: Record, on_conflict: str) -> bool:
    row = record.to_row()
    query = f"INSERT INTO {record.table} ({', '.join(row)}) VALUES (:{', :'.join(row)})"
    return db.execute(f"{query} {on_conflict}", row).rowcount == 1
