"""Scores in one SQLite file."""

import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..records import FORMAT_VERSION, Contest, Score, Store, StoreError, check_format

APPLICATION_ID = int.from_bytes(b"BOGL")
WAIT_SECONDS = 5.0

_KEY_COLUMNS = {"scores": "game_id", "classes": "class_code", "finished": "game_id"}
_CONTEST_COLUMNS = """dice TEXT NOT NULL, words TEXT NOT NULL, words_id TEXT NOT NULL,
    rules TEXT NOT NULL, seconds INTEGER NOT NULL, class_code TEXT NOT NULL"""
_SCHEMA = (
    f"""CREATE TABLE scores ({_CONTEST_COLUMNS},
    game_id TEXT NOT NULL PRIMARY KEY, name TEXT NOT NULL, points INTEGER NOT NULL,
    possible INTEGER NOT NULL, words_found INTEGER NOT NULL, board TEXT NOT NULL,
    replay INTEGER NOT NULL, saved_at TEXT NOT NULL)""",
    f"""CREATE TABLE classes ({_CONTEST_COLUMNS},
    board TEXT NOT NULL, created_at TEXT NOT NULL, PRIMARY KEY (class_code))""",
    """CREATE INDEX leaderboard ON scores
    (dice, words_id, rules, seconds, class_code, replay, points DESC, saved_at, game_id)""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
# Releases up to 1.1 neither make this table nor mind it, so it needs no new format version.
_FINISHED_TABLE = f"""CREATE TABLE IF NOT EXISTS finished ({_CONTEST_COLUMNS},
    game_id TEXT NOT NULL PRIMARY KEY, board TEXT NOT NULL, found TEXT NOT NULL,
    replay INTEGER NOT NULL, finished_at TEXT NOT NULL)"""


@dataclass(eq=False)
class _Insert:
    query: str
    values: list[Any]
    is_new: bool | None = None  # None until it is on disk.


class SQLiteStore(Store):
    """A `Store` that opens its file for each operation, and so notices if the file goes away."""

    def __init__(self, path: Path, *, create: bool = True) -> None:
        if path.is_dir():
            raise StoreError(f"{path} is a folder; name a file in it")
        if not create and not path.exists():
            raise StoreError(f"there is no database {path}; boggle-graph play makes one")
        if not path.parent.is_dir():
            raise StoreError(f"cannot make {path}: there is no folder {path.parent}")
        self._path = path.absolute()
        # SQLite refuses a host in the URI, so the server of a Windows share moves into the path.
        self._uri = re.sub("^file://(?!/)", "file:////", self._path.as_uri())
        self._lock = threading.Lock()
        self._inserts: list[_Insert] = []
        with self._transaction("rwc" if create else "rw") as db:
            if create:
                db.execute("BEGIN IMMEDIATE")  # Two servers may start on one new file.
            [owner] = db.execute("PRAGMA application_id").fetchone()
            [version] = db.execute("PRAGMA user_version").fetchone()
            has_tables = db.execute("SELECT 1 FROM sqlite_master").fetchall()
            if create and not (owner or version or has_tables):
                for statement in _SCHEMA:
                    db.execute(statement)
            else:
                check_format(version if owner == APPLICATION_ID else None, str(path))
            if create:
                db.execute(_FINISHED_TABLE)

    def scores(self, contest: Contest | None = None, limit: int | None = None) -> list[Score]:
        key = contest.key() if contest else {}
        order = "replay, points DESC, saved_at, game_id"
        query = f"SELECT * FROM scores WHERE {_matching(key)} ORDER BY {order} LIMIT ?"
        with self._transaction() as db:
            return list(map(Score.from_row, db.execute(query, [*key.values(), limit or -1])))

    def count_above(self, contest: Contest, points: int) -> int:
        key = contest.key()
        query = f"SELECT count(*) FROM scores WHERE {_matching(key)} AND replay = 0 AND points > ?"
        with self._transaction() as db:
            return int(db.execute(query, [*key.values(), points]).fetchone()[0])

    def expire_finished(self, before: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM finished WHERE finished_at < ?", [before])

    def _insert(self, table: str, key: str, row: dict[str, Any]) -> bool:
        """Add a row, along with all that are waiting for their turn.

        A class finishes together. With a sync for each row it would hold every thread of the
        server, and the last words of those still playing would come too late.
        """
        marks = ", ".join("?" * len(row))
        query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks}) ON CONFLICT DO NOTHING"
        own = _Insert(query, list(row.values()))
        self._inserts.append(own)
        try:
            with self._turn():
                if own.is_new is None:
                    batch = [each for each in self._inserts.copy() if each.is_new is None]
                    with self._connection() as db:
                        counts = [db.execute(each.query, each.values).rowcount for each in batch]
                    for each, count in zip(batch, counts, strict=True):
                        each.is_new = count == 1
        finally:
            self._inserts.remove(own)
        return bool(own.is_new)

    def _get(self, table: str, key: str) -> Any:
        query = f"SELECT * FROM {table} WHERE {_KEY_COLUMNS[table]} = ?"
        with self._transaction() as db:
            return db.execute(query, [key]).fetchone()

    def _update(self, table: str, key: str, changes: dict[str, Any]) -> None:
        columns = ", ".join(f"{column} = ?" for column in changes)
        query = f"UPDATE {table} SET {columns} WHERE {_KEY_COLUMNS[table]} = ?"
        with self._transaction() as db:
            db.execute(query, [*changes.values(), key])

    def _delete(self, table: str, key: str) -> None:
        with self._transaction() as db:
            db.execute(_FINISHED_TABLE)  # No server of this release may have opened the file yet.
            db.execute(f"DELETE FROM {table} WHERE {_KEY_COLUMNS[table]} = ?", [key])

    @contextmanager
    def _transaction(self, mode: str = "rw") -> Iterator[sqlite3.Connection]:
        with self._turn(), self._connection(mode) as db:
            yield db

    @contextmanager
    def _turn(self) -> Iterator[None]:
        # Threads queue on a lock, because SQLite's own busy wait polls and can starve one.
        if not self._lock.acquire(timeout=WAIT_SECONDS):
            raise StoreError(f"cannot use {self._path}: database is busy")
        try:
            yield
        finally:
            self._lock.release()

    @contextmanager
    def _connection(self, mode: str = "rw") -> Iterator[sqlite3.Connection]:
        """The open file. What is written is committed at the end, or on an error not at all."""
        try:
            uri = f"{self._uri}?mode={mode}"
            with closing(sqlite3.connect(uri, timeout=WAIT_SECONDS, uri=True)) as db, db:
                db.row_factory = sqlite3.Row
                db.execute("PRAGMA synchronous = EXTRA")
                db.execute("PRAGMA fullfsync = ON")  # On macOS, fsync stops at the drive's cache.
                yield db
        except sqlite3.Error as error:
            raise StoreError(f"cannot use {self._path}: {error}") from None


def _matching(key: dict[str, Any]) -> str:
    return " AND ".join(f"{column} = ?" for column in key) or "1"
