"""What is stored, how scores are ranked, and what a store must do.

The names of the tables and fields are the stored format, so they must not change.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import groupby
from typing import Any, ClassVar, Protocol, Self, TypeAlias, TypeVar

from ..messages import excerpt

FORMAT_VERSION = 1


class StoreError(OSError):
    """The database cannot be used. The message never holds a password."""


@dataclass(frozen=True, order=True)
class Contest:
    """The settings of a game. Scores share a leaderboard only if their contests are equal."""

    dice: str
    # This is only a label for the word list. `words_id` identifies the list.
    words: str = field(compare=False)
    words_id: str
    rules: str
    seconds: int
    class_code: str = ""

    @property
    def title(self) -> str:
        return f"Class {self.class_code}" if self.class_code else "Open play"

    def key(self) -> dict[str, Any]:
        """The fields that are compared."""
        return {name: value for name, value in vars(self).items() if name != "words"}


# Thousands of rows may have the same contest. They are read and sorted faster if they share it.
_shared_contest = lru_cache(Contest)


@dataclass(frozen=True)
class Record:
    """Something that is stored as one row or document, together with its contest's fields."""

    table: ClassVar[str]
    key_field: ClassVar[str] = "game_id"
    contest: Contest

    def to_row(self) -> dict[str, Any]:
        row = vars(self.contest) | vars(self)
        del row["contest"]
        return row

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        # `__match_args__` has the names of a dataclass's fields. A record's first field is its
        # contest. SQLite has no booleans, so `replay` comes as 0 or 1.
        contest = _shared_contest(*map(row.__getitem__, Contest.__match_args__))
        names: tuple[str, ...] = cls.__match_args__[1:]
        return cls(contest, *[bool(row[n]) if n == "replay" else row[n] for n in names])


AnyRecord = TypeVar("AnyRecord", bound=Record)


@dataclass(frozen=True)
class Score(Record):
    """A finished game, with its player's name."""

    table = "scores"
    game_id: str
    name: str
    points: int
    possible: int
    words_found: int
    board: str
    replay: bool
    saved_at: str

    @property
    def row_id(self) -> str:
        """The id by which a teacher refers to this score.

        It is only the start of the game's id, because the whole id must stay secret.
        """
        return self.game_id[:8]

    def __str__(self) -> str:
        return f"{self.name!r} ({self.contest.title}, points {self.points})"


@dataclass(frozen=True)
class ClassBoard(Record):
    """The board behind a class link."""

    table, key_field = "classes", "class_code"
    board: str
    created_at: str


@dataclass(frozen=True)
class FinishedGame(Record):
    """A game that is over. It is stored so that its score can still be saved after a restart."""

    table = "finished"
    game_id: str
    board: str
    found: str  # A word on each line.
    replay: bool
    finished_at: str


class Store(Protocol):
    """A database that threads may share. A write is on disk by the time it returns.

    Every method raises `StoreError` while the database is down, and works again once it is back.
    """

    def add(self, record: Record) -> bool:
        """Store a record. If its key is taken, keep the old record and return False."""

    def find(self, kind: type[AnyRecord], key: str) -> AnyRecord | None:
        """The record of this kind with this key, if there is one."""

    def put_finished(self, games: list[FinishedGame], expired_before: str) -> None:
        """Add or update these games, and delete those that finished before a timestamp."""

    def scores(self, contest: Contest | None = None, limit: int | None = None) -> list[Score]:
        """The scores of one contest, or of all contests.

        Replays come last. Otherwise higher scores come first, and equal scores are in the order in
        which they were saved.
        """

    def count_above(self, contest: Contest, points: int) -> int:
        """How many of a contest's scores are higher, leaving out replays."""

    def rename_score(self, game_id: str, name: str) -> None:
        """Change the player's name on a score."""

    def remove_score(self, game_id: str) -> None:
        """Delete a score.

        Its finished game must be deleted first. Otherwise the player could save the score again.
        """

    def close(self) -> None:
        """Close the connection, if the store keeps one open between operations."""
        return


def check_format(version: object, database: str) -> None:
    """Refuse a database that this release could misread or damage."""
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise StoreError(
            f"{database} has format version {version}, but this release reads only up to "
            f"version {FORMAT_VERSION}; upgrade boggle-graph, or name another database with --db"
        )
    if version != FORMAT_VERSION:
        raise StoreError(f"{database} is not a boggle-graph leaderboard; name another with --db")


Place: TypeAlias = tuple[int | None, Score]


def timestamp(seconds_ago: float = 0) -> str:
    """The time in UTC, written so that an earlier time sorts first."""
    time = datetime.now(UTC) - timedelta(seconds=seconds_ago)
    return time.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def ranked(scores: Iterable[Score]) -> Iterator[Place]:
    """Rank one contest's scores, which must be in the order that `Store.scores` returns.

    Equal scores share a rank. A replay has no rank.
    """
    rank_of: dict[int, int] = {}
    for position, score in enumerate(scores, 1):
        yield None if score.replay else rank_of.setdefault(score.points, position), score


def find_row(row: str, scores: list[Score]) -> Score:
    """The score whose `row_id` is `row`, or else the only score with that name."""
    # Ids are matched before names. Otherwise a player could stop a teacher from selecting a row, by
    # using that row's id as a name.
    matches = [s for s in scores if s.row_id == row] or [s for s in scores if s.name == row]
    if len(matches) == 1:
        return matches[0]
    count = f"{len(matches):,} rows have the name" if matches else "no row has the name or id"
    raise ValueError(f"{count} {excerpt(row)}; give a row's id, which --ids lists")


def leaderboards(scores: Iterable[Score]) -> dict[Contest, list[Place]]:
    """Split scores by contest and rank each: the open leaderboards first, then the classes."""
    ordered = sorted(scores, key=lambda score: (score.contest.class_code, score.contest))
    groups = groupby(ordered, lambda score: score.contest)
    return {contest: list(ranked(group)) for contest, group in groups}
