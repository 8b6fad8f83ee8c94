"""An SQLite file that records a proof's finished classes, even if the process is killed.

The format's version is stored in `user_version`. Version 1 has two tables:

- `job(name, value)` has a row for each item of `_facts`, and a row named "plan". Values are JSON.
- `classes(number, threshold, boards, scores, seconds)` has a row for each finished class of that
  plan. `boards` has one byte for each tile, which is the tile's index in the "tiles" row of `job`.
  `scores` is a JSON list.
"""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import InputError
from ...letters import plain_forms
from ...messages import counted, warn
from ...saving import FilePath
from ..space import SearchSpace
from .classes import ClassPlan
from .finds import Finds

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"BgPf")
# Two runs may start on one new file at the same moment, so the tables may exist by now.
_CREATE = f"""
    PRAGMA journal_mode = WAL;
    BEGIN IMMEDIATE;
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE IF NOT EXISTS job (name TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE IF NOT EXISTS classes (
        number TEXT PRIMARY KEY, threshold, boards, scores, seconds
    );
"""
# These settings make a write wait at most 20 ms for a lock, and switch the file to WAL mode if
# necessary. They also move each row from the log to the main file as soon as possible, so that a
# copy of the main file alone is up to date.
_BEFORE_WRITING = """
    PRAGMA busy_timeout = 20;
    PRAGMA journal_mode = WAL;
    PRAGMA wal_autocheckpoint = 1;
"""


class Checkpoint:
    """An open checkpoint. Other programs may read the file meanwhile.

    It is written in SQLite's WAL mode, in which a reader does not block the writer.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.unsaved: list[tuple[Any, ...]] = []
        """The rows that are not written yet, because another program has locked the file."""

    def plan(self, make: Callable[[], ClassPlan]) -> ClassPlan:
        """Return the stored plan, to which the class numbers refer. The first run makes it."""
        query = "SELECT value FROM job WHERE name = 'plan'"
        if not self._database.execute(query).fetchone():
            plan = json.dumps(make())
            self._database.execute("INSERT OR IGNORE INTO job VALUES ('plan', ?)", [plan])
        [text] = self._database.execute(query).fetchone()
        return [list(map(tuple, parts)) for parts in json.loads(text)]

    def load(self, finds: Finds) -> set[int]:
        """Add what earlier runs found, and return the numbers of their classes."""
        done = set()
        for row in self._database.execute("SELECT * FROM classes"):
            number, threshold, tiles, scores, seconds = row
            boards = np.frombuffer(tiles, np.uint8).reshape(-1, finds.boards.shape[1])
            finds.add(boards, np.array(json.loads(scores), np.int64), threshold, seconds)
            done.add(int(number))
        return done

    def save(self, number: int, finds: Finds) -> None:
        """Record a finished class. If the file is locked, the row is written later."""
        boards, scores = finds.boards.tobytes(), json.dumps(finds.scores.tolist())
        self.unsaved.append((str(number), finds.threshold, boards, scores, finds.seconds))
        self.flush()

    def flush(self) -> None:
        """Write the unsaved rows, unless the file is locked."""
        try:
            while self.unsaved:
                self._database.executescript(_BEFORE_WRITING)
                insert = "INSERT OR IGNORE INTO classes VALUES (?, ?, ?, ?, ?)"
                self._database.execute(insert, self.unsaved[-1])
                self.unsaved.pop()
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise


@contextmanager
def opened(path: FilePath | None, space: SearchSpace, at_least: int | None) -> Iterator[Checkpoint]:
    """Open the checkpoint, and raise an error if it belongs to a different proof.

    If `path` is None, the checkpoint is kept in memory.
    """
    name = ":memory:" if path is None else Path(path).expanduser().absolute()
    try:
        with closing(sqlite3.connect(name, isolation_level=None)) as database:
            # Check that the file ends with a whole page. SQLite would read the missing part of a
            # page as zeros, without an error.
            [page_size] = database.execute("PRAGMA page_size").fetchone()
            if isinstance(name, Path) and name.stat().st_size % page_size:
                raise sqlite3.DatabaseError("the file is cut short")
            if reason := _refusal(database, _facts(space, at_least)):
                raise InputError(f"the checkpoint {path} {reason}", hint="name another file")
            record = Checkpoint(database)
            try:
                yield record
            finally:
                record.flush()
                if record.unsaved:
                    warn(
                        f"another program has locked the checkpoint {path}, so it lacks "
                        f"{counted(len(record.unsaved), 'finished class', 'finished classes')}"
                    )
    except sqlite3.OperationalError as error:
        raise OSError(f"cannot use the checkpoint {path}: {error}") from None
    except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
        raise InputError(
            f"{path} is not a checkpoint, or is damaged ({error})", hint="name another file"
        ) from None


def _refusal(database: sqlite3.Connection, facts: dict[str, str]) -> str | None:
    """Return the reason why this proof cannot use the file, or None if it can.

    An empty file is first set up for this proof.
    """
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        database.executescript(_CREATE)
        database.executemany("INSERT OR IGNORE INTO job VALUES (?, ?)", facts.items())
        database.commit()
    if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        return "is a database of something else"
    if (version := database.execute("PRAGMA user_version").fetchone()[0]) != FORMAT:
        return f"has format {version}, from a later release; this one reads format {FORMAT}"
    stored = dict(database.execute("SELECT name, value FROM job"))
    other = next((name for name, value in facts.items() if stored.get(name) != value), None)
    tiles = str(json.loads(stored.get("tiles", "[]")))
    if other == "word list or lengths" and plain_forms(tiles) != tiles:
        return (
            "is for a proof that counts final letters apart from their plain forms; to go on "
            'with it, give the word list fold="none"'
        )
    return other and f"is for a proof that differs in its {other}"


def _facts(space: SearchSpace, at_least: int | None) -> dict[str, str]:
    """Return all the inputs that the proof's result depends on, by name.

    The names are stored in the file, and they appear in error messages.
    """
    trie = space.scorer.trie
    facts = {
        "word list or lengths": _digest(list(map(trie.text_of, trie.keys))),
        "rules": _digest(space.scorer.points.tolist()),
        "shape, moves or wrapping": [space.shape, space.reading.moves, space.reading.periodic],
        "threshold": at_least,
        "held tiles": sorted(space.given.items()),
        "dice": space.dice and [[space.faces[code] for code in die] for die in space.dice.cubes],
        "tiles": list(zip(space.faces, map(trie.text_of, space.keys), strict=True)),
    }
    return {name: json.dumps(value) for name, value in facts.items()}


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
