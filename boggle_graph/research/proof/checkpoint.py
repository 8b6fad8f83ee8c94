"""The record of a proof's finished classes: an SQLite file, which survives a kill at any moment.

Format version 1, in `user_version`:

- `job(name, value)`: in JSON, each fact of `_facts`, and the "plan".
- `classes(number, threshold, boards, scores, seconds)`: a row for each finished class of that plan.
  `boards` has a byte for each tile, its place in the "tiles"; `scores` is a JSON list.
"""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ...letters import plain_forms
from ...saving import FilePath
from .classes import Plan
from .finds import Finds
from .job import Job

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"BgPf")


class Checkpoint:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def plan(self, make: Callable[[], Plan]) -> Plan:
        """The plan that the classes' numbers refer to. The first run makes it."""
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
            finds.add(boards, np.array(json.loads(scores), np.int64), threshold)
            finds.seconds += seconds
            done.add(int(number))
        return done

    def save(self, number: int, finds: Finds) -> None:
        boards, scores = finds.boards.tobytes(), json.dumps(finds.scores.tolist())
        row = str(number), finds.threshold, boards, scores, finds.seconds
        self._database.execute("INSERT OR IGNORE INTO classes VALUES (?, ?, ?, ?, ?)", row)


@contextmanager
def opened(path: FilePath | None, job: Job, at_least: int | None) -> Iterator[Checkpoint]:
    """The checkpoint of this very proof. Without a path, it lasts only for the run."""
    name = ":memory:" if path is None else Path(path).expanduser().absolute()
    try:
        with closing(sqlite3.connect(name, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE")
            if reason := _refusal(database, _facts(job, at_least)):
                raise ValueError(f"the checkpoint {path} {reason}; name another file")
            database.execute("COMMIT")
            yield Checkpoint(database)
    except sqlite3.OperationalError as error:
        raise OSError(f"cannot use the checkpoint {path}: {error}") from None
    except sqlite3.DatabaseError as error:
        raise ValueError(f"{path} is no checkpoint, or is damaged: {error}") from None


def _refusal(database: sqlite3.Connection, facts: dict[str, str]) -> str | None:
    """Why the file is not for this proof. An empty file becomes so."""
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {FORMAT}")
        database.execute("CREATE TABLE job (name TEXT PRIMARY KEY, value TEXT)")
        database.execute(
            "CREATE TABLE classes (number TEXT PRIMARY KEY, threshold, boards, scores, seconds)"
        )
        database.executemany("INSERT INTO job VALUES (?, ?)", facts.items())
    if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        return "is a database of something else"
    if (version := database.execute("PRAGMA user_version").fetchone()[0]) != FORMAT:
        return f"has format {version}, from a later release; this one reads format {FORMAT}"
    stored = dict(database.execute("SELECT name, value FROM job"))
    other = next((name for name, value in facts.items() if stored.get(name) != value), None)
    tiles = str(json.loads(stored.get("tiles", "[]")))
    if other and plain_forms(tiles) != tiles:
        return (
            "is for a proof that counts final letters apart from their plain forms; to go on "
            'with it, give the word list fold="none"'
        )
    return other and f"is for a proof that differs in its {other}"


def _facts(job: Job, at_least: int | None) -> dict[str, str]:
    """All that decides the answer, under the names that a refusal gives."""
    trie, space = job.scorer.trie, job.space
    facts = {
        "word list or lengths": _digest(list(map(trie.text_of, trie.keys))),
        "rules": _digest(job.scorer.points.tolist()),
        "shape, moves or wrapping": [job.shape, job.reading.moves, job.reading.periodic],
        "threshold": at_least,
        "held tiles": sorted((cell, space.faces[code]) for cell, code in space.held.items()),
        "dice": space.dice and [[space.faces[code] for code in die] for die in space.dice.cubes],
        "tiles": list(zip(space.faces, map(trie.text_of, space.keys), strict=True)),
    }
    return {name: json.dumps(value) for name, value in facts.items()}


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
