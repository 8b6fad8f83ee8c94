"""Scores in one SQLite file."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import StoreError
from ..records import FORMAT_VERSION, ClassBoard, Contest, Record, Score
from .base import check_format

APPLICATION_ID = int.from_bytes(b"BOGL")
WAIT_SECONDS = 5.0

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


class SQLiteStore:
    """A `Store` that opens its file for each operation, and so notices if the file goes away."""

    def __init__(self, path: Path, *, create: bool = True) -> None:
        if path.is_dir():
            raise StoreError(f"{path} is a folder; name a file in it")
        if not create and not path.exists():
            raise StoreError(f"there is no database {path}; boggle-graph play makes one")
        if not path.parent.is_dir():
            raise StoreError(f"cannot make {path}: there is no folder {path.parent}")
        self._path = path.absolute()
        self._turn = threading.Lock()
        with self._transaction("rwc" if create else "rw") as db:
            if create:
                db.execute("BEGIN IMMEDIATE")  # Two servers may start on one new file.
            [owner] = db.execute("PRAGMA application_id").fetchone()
            [version] = db.execute("PRAGMA user_version").fetchone()
            is_blank = not (
                owner or version or db.execute("SELECT 1 FROM sqlite_master").fetchall()
            )
            if create and is_blank:
                for statement in _SCHEMA:
                    db.execute(statement)
            else:
                check_format(version if owner == APPLICATION_ID else None, str(path))

    def add_score(self, score: Score) -> Score:
        with self._transaction() as db:
            _insert_if_new(db, "scores", score)
            stored = db.execute("SELECT * FROM scores WHERE game_id = ?", [score.game_id])
            return _score(stored.fetchone())

    def scores(self, contest: Contest | None = None, limit: int | None = None) -> list[Score]:
        where, values = _where(contest)
        with self._transaction() as db:
            rows = db.execute(
                f"SELECT * FROM scores WHERE {where} "
                "ORDER BY replay, points DESC, saved_at, game_id LIMIT ?",
                [*values, limit or -1],
            ).fetchall()
        return list(map(_score, rows))

    def count_above(self, contest: Contest, points: int) -> int:
        where, values = _where(contest)
        query = f"SELECT count(*) FROM scores WHERE {where} AND replay = 0 AND points > ?"
        with self._transaction() as db:
            return int(db.execute(query, [*values, points]).fetchone()[0])

    def add_class(self, board: ClassBoard) -> bool:
        with self._transaction() as db:
            return _insert_if_new(db, "classes", board)

    def find_class(self, code: str) -> ClassBoard | None:
        with self._transaction() as db:
            row = db.execute("SELECT * FROM classes WHERE class_code = ?", [code]).fetchone()
        return ClassBoard.from_row(row) if row else None

    def close(self) -> None:
        """Nothing stays open between operations."""

    @contextmanager
    def _transaction(self, mode: str = "rw") -> Iterator[sqlite3.Connection]:
        # Threads queue here, as SQLite's own waiting polls and can pass one over again and again.
        if not self._turn.acquire(timeout=WAIT_SECONDS):
            raise StoreError(f"cannot use {self._path}: database is busy")
        try:
            uri = f"{_file_uri(self._path)}?mode={mode}"
            with closing(sqlite3.connect(uri, timeout=WAIT_SECONDS, uri=True)) as db, db:
                db.row_factory = sqlite3.Row
                db.execute("PRAGMA synchronous = EXTRA")
                yield db
        except sqlite3.Error as error:
            raise StoreError(f"cannot use {self._path}: {error}") from None
        finally:
            self._turn.release()


def _file_uri(path: Path) -> str:
    # SQLite refuses a host in the URI, so the server of a Windows share moves into the path.
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("//", "////", 1)


def _insert_if_new(db: sqlite3.Connection, table: str, record: Record) -> bool:
    row = record.to_row()
    marks = ", ".join("?" * len(row))
    query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks}) ON CONFLICT DO NOTHING"
    return db.execute(query, list(row.values())).rowcount == 1


def _where(contest: Contest | None) -> tuple[str, list[object]]:
    key = contest.key() if contest else {}
    return " AND ".join(f"{column} = ?" for column in key) or "1", list(key.values())


def _score(row: sqlite3.Row) -> Score:
    return Score.from_row({**row, "replay": bool(row["replay"])})
