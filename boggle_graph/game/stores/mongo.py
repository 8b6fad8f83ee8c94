"""Scores in MongoDB.

A URL may hold a password, and pymongo's messages quote pieces of a malformed one. So neither
the URL nor those messages are ever passed on.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pymongo
from pymongo.database import Database
from pymongo.errors import DuplicateKeyError, OperationFailure, PyMongoError

from ...messages import warn
from ..records import FORMAT_VERSION, Contest, Score, Store, StoreError, check_format

DEFAULT_DATABASE = "boggle_graph"
WAIT_SECONDS = 5.0

_ORDER = [("replay", 1), ("points", -1), ("saved_at", 1), ("game_id", 1)]
_CONTEST_INDEX = [(name, 1) for name in ("dice", "words_id", "rules", "seconds", "class_code")]
_UNAUTHORIZED, _AUTHENTICATION_FAILED = 13, 18


class MongoStore(Store):
    """A `Store` in four collections, whose names let them share a database with others."""

    def __init__(self, url: str, *, create: bool = True) -> None:
        self._db = _database(url)
        try:
            with _operation():
                self._db = self._db.with_options(write_concern=_durable_writes(self._db))
                self._scores = self._db.boggle_scores
                if create:
                    self._insert("format", "format", {"version": FORMAT_VERSION})
                marker = self._get("format", "format") or {}
                check_format(marker.get("version"), "the MongoDB database")
                if create:
                    self._scores.create_index([*_CONTEST_INDEX, *_ORDER], name="leaderboard")
        except BaseException:
            self.close()
            raise

    def scores(self, contest: Contest | None = None, limit: int | None = None) -> list[Score]:
        # Only an export has no limit. It may be long, so it gets more time.
        with _operation(patience=1 if limit else 20):
            rows = self._scores.find(contest and contest.key(), sort=_ORDER, limit=limit or 0)
            return list(map(Score.from_row, rows))

    def count_above(self, contest: Contest, points: int) -> int:
        with _operation():
            higher = {"replay": False, "points": {"$gt": points}}
            return self._scores.count_documents(contest.key() | higher)

    def expire_finished(self, before: str) -> None:
        with _operation():
            self._db.boggle_finished.delete_many({"finished_at": {"$lt": before}})

    def _insert(self, table: str, key: str, row: dict[str, Any]) -> bool:
        with _operation(), suppress(DuplicateKeyError):
            self._db[f"boggle_{table}"].insert_one({"_id": key, **row})
            return True
        return False

    def _get(self, table: str, key: str) -> Any:
        with _operation():
            return self._db[f"boggle_{table}"].find_one({"_id": key})

    def _update(self, table: str, key: str, changes: dict[str, Any]) -> None:
        with _operation():
            self._db[f"boggle_{table}"].update_one({"_id": key}, {"$set": changes})

    def _delete(self, table: str, key: str) -> None:
        with _operation():
            self._db[f"boggle_{table}"].delete_one({"_id": key})

    def close(self) -> None:
        self._db.client.close()


def _database(url: str) -> Database[Any]:
    unusable = StoreError(
        "cannot use the MongoDB URL; write mongodb://USER:PASSWORD@HOST:PORT/DATABASE, "
        "with any : / ? # @ % in the user or password percent-encoded, and check its options"
    )
    # With a bare / in the password, a piece of the login would be looked up as the host.
    if "@" in url.partition("://")[2].partition("?")[0].partition("/")[2]:
        raise unusable
    try:
        with warnings.catch_warnings(record=True) as complaints:
            warnings.simplefilter("always", UserWarning)
            client: pymongo.MongoClient[Any] = pymongo.MongoClient(url, connect=False)
            database = client.get_default_database(
                DEFAULT_DATABASE, read_preference=pymongo.ReadPreference.PRIMARY
            )
    except (PyMongoError, ValueError, TypeError, OSError):
        raise unusable from None
    if any(complaint.category is UserWarning for complaint in complaints):
        warn("an option in the MongoDB URL is unknown, repeated or has a bad value")
    return database


def _durable_writes(database: Database[Any]) -> pymongo.WriteConcern:
    """Wait for the journal, and in a cluster for most members, whatever the URL says."""
    server = database.command("hello")
    is_cluster = "setName" in server or server.get("msg") == "isdbgrid"
    # Asked for a majority, a lone mongod 8.3 answers before its journal is on disk.
    return pymongo.WriteConcern(w="majority" if is_cluster else 1, j=True)


@contextmanager
def _operation(patience: int = 1) -> Iterator[None]:
    """Bound the wait for the database, and put its failures in words that are safe to print."""
    try:
        with pymongo.timeout(WAIT_SECONDS * patience):
            yield
    except OperationFailure as error:
        if error.code in (_UNAUTHORIZED, _AUTHENTICATION_FAILED):
            raise StoreError("MongoDB refused access; check the user and password") from None
        reason = (error.details or {}).get("codeName", type(error).__name__)
        raise StoreError(f"MongoDB failed with {reason} (code {error.code})") from None
    except PyMongoError as error:
        raise StoreError(
            f"cannot reach MongoDB ({type(error).__name__}); check that it runs where the URL says"
        ) from None
