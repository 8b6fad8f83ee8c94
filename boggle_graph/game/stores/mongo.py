"""Scores in MongoDB.

A URL may contain a password, and pymongo's error messages quote parts of a malformed URL. So this
module never includes the URL or pymongo's messages in its own errors.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pymongo
from pymongo.database import Database
from pymongo.errors import OperationFailure, PyMongoError
from pymongo.read_concern import ReadConcern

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

DEFAULT_DATABASE = "boggle_graph"
WAIT_SECONDS = 5.0

_ORDER: list[Any] = ["replay", ("points", pymongo.DESCENDING), "saved_at", "game_id"]
_INDEX = ["dice", "words_id", "rules", "seconds", "class_code", *_ORDER]
_UNAUTHORIZED, _AUTHENTICATION_FAILED = 13, 18


class MongoStore(Store):
    """A `Store` in four collections named boggle_..., which can share a database with others."""

    def __init__(self, url: str, *, create: bool = True) -> None:
        self._db = _database(url)
        try:
            with _operation():
                self._db = db = _durable(self._db)
                if create:
                    version = {"$setOnInsert": {"version": FORMAT_VERSION}}
                    db.boggle_format.update_one({"_id": "format"}, version, upsert=True)
                marker = db.boggle_format.find_one("format") or {}
                check_format(marker.get("version"), "the MongoDB database")
                if create:
                    db.boggle_scores.create_index(_INDEX, name="leaderboard")
        except BaseException:
            self.close()
            raise

    def add(self, record: Record) -> bool:
        # An earlier attempt may have stored this key on one member of a cluster, but not yet on the
        # others. `insert_one` would then report a duplicate key without waiting. An upsert waits
        # until the record has reached most of the members.
        row, collection = record.to_row(), self._db[f"boggle_{record.table}"]
        with _operation():
            key = {"_id": row[record.key_field]}
            return not collection.update_one(key, {"$setOnInsert": row}, upsert=True).matched_count

    def find(self, kind: type[AnyRecord], key: str) -> AnyRecord | None:
        with _operation():
            row = self._db[f"boggle_{kind.table}"].find_one(key)
        return kind.from_row(row) if row else None

    def put_finished(self, games: list[FinishedGame], expired_before: str) -> None:
        writes = [pymongo.ReplaceOne({"_id": g.game_id}, g.to_row(), upsert=True) for g in games]
        expiry = pymongo.DeleteMany({"finished_at": {"$lt": expired_before}})
        with _operation():
            self._db.boggle_finished.bulk_write([expiry, *writes])

    def scores(self, contest: Contest | None = None, limit: int | None = None) -> list[Score]:
        # Only an export asks for scores without a limit. An export may be long, so it gets more
        # time.
        with _operation(patience=1 if limit else 20):
            rows = self._db.boggle_scores.find(contest and contest.key())
            return list(map(Score.from_row, rows.sort(_ORDER).limit(limit or 0)))

    def count_above(self, contest: Contest, points: int) -> int:
        with _operation():
            higher = {"replay": False, "points": {"$gt": points}}
            return self._db.boggle_scores.count_documents(contest.key() | higher)

    def rename_score(self, game_id: str, name: str) -> None:
        with _operation():
            self._db.boggle_scores.update_one({"_id": game_id}, {"$set": {"name": name}})

    def remove_score(self, game_id: str) -> None:
        with _operation():
            for collection in "boggle_finished", "boggle_scores":
                self._db[collection].delete_one({"_id": game_id})

    def close(self) -> None:
        self._db.client.close()


def _database(url: str) -> Database[Any]:
    unusable = StoreError(
        "cannot use the MongoDB URL; write mongodb://USER:PASSWORD@HOST:PORT/DATABASE, "
        "with any : / ? # @ % in the user or password percent-encoded, and check its options"
    )
    # If the password has a / that is not encoded, pymongo would take part of it for the host name.
    if "@" in url.partition("://")[2].partition("?")[0].partition("/")[2]:
        raise unusable
    try:
        with warnings.catch_warnings():
            # pymongo only warns about a mistyped option, and then ignores it. It could then connect
            # without TLS, for example. So treat the warning as an error.
            warnings.simplefilter("error", UserWarning)
            client: pymongo.MongoClient[Any] = pymongo.MongoClient(url, connect=False)
            return client.get_default_database(
                DEFAULT_DATABASE, read_preference=pymongo.ReadPreference.PRIMARY
            )
    except UserWarning:
        raise StoreError(
            "an option in the MongoDB URL is unknown, repeated or has a bad value; "
            "check what follows the ? in mongodb://HOST/DATABASE?OPTIONS"
        ) from None
    except (PyMongoError, ValueError, TypeError, OSError):
        raise unusable from None


def _durable(database: Database[Any]) -> Database[Any]:
    """Return the database with settings that never lose a confirmed score.

    These settings override any that the URL gives.

    A write waits until it is in the journal and, in a cluster, until most members have it. A read
    sees only such writes, so a player is never shown a score that a failover could undo.
    """
    server = database.command("hello")
    is_cluster = "setName" in server or server.get("msg") == "isdbgrid"
    # Use w=1 for a single server. With w="majority", a single mongod 8.3 confirms a write before
    # its journal is on disk.
    return database.with_options(
        write_concern=pymongo.WriteConcern(w="majority" if is_cluster else 1, j=True),
        read_concern=ReadConcern("majority"),
    )


@contextmanager
def _operation(patience: int = 1) -> Iterator[None]:
    """Limit the wait for the database, and turn its errors into ones that are safe to print."""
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
