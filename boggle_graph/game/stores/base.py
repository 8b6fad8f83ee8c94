"""What every store does."""

from typing import Protocol

from ..errors import StoreError
from ..records import FORMAT_VERSION, ClassBoard, Contest, Score


class Store(Protocol):
    """A database that threads may share. A write is on disk by the time it returns.

    Every method raises `StoreError` while the database is down, and works again once it is back.
    """

    def add_score(self, score: Score) -> Score:
        """Store a score unless its game has one, and return the one that is stored."""

    def scores(self, contest: Contest | None = None, limit: int | None = None) -> list[Score]:
        """One contest's scores or all: replays last, then highest first, then earliest first."""

    def count_above(self, contest: Contest, points: int) -> int:
        """How many of a contest's scores are higher, leaving out replays."""

    def add_class(self, board: ClassBoard) -> bool:
        """Store a class board, or return False if its code is taken."""

    def find_class(self, code: str) -> ClassBoard | None:
        """The class board with this code."""

    def close(self) -> None:
        """Let go of the database."""


def check_format(version: object, database: str) -> None:
    """Refuse a database that this release could misread or damage."""
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise StoreError(
            f"{database} has format version {version}, but this release reads only up to "
            f"version {FORMAT_VERSION}; upgrade boggle-graph, or name another database with --db"
        )
    if version != FORMAT_VERSION:
        raise StoreError(f"{database} is not a boggle-graph leaderboard; name another with --db")
