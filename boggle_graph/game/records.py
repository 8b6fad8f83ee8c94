"""Scores and classes, their ranking, and what a store does. Field names are the stored format."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime, timedelta
from typing import Any, Self, TypeAlias

FORMAT_VERSION = 1


class StoreError(OSError):
    """The database cannot be used. The message never holds a password."""


@dataclass(frozen=True)
class Contest:
    """The terms of a game. Scores share a leaderboard only if their contests are equal."""

    dice: str
    words: str = field(compare=False)  # Only a label; `words_id` identifies the list.
    words_id: str
    rules: str
    seconds: int
    class_code: str = ""

    def key(self) -> dict[str, Any]:
        """The fields that are compared."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.compare}


@dataclass(frozen=True)
class Record:
    """Something that belongs to a contest, and is stored flat as one row or document."""

    contest: Contest

    def to_row(self) -> dict[str, Any]:
        row = asdict(self)
        return {**row.pop("contest"), **row}

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        contest = Contest(**{each.name: row[each.name] for each in fields(Contest)})
        own = {each.name: row[each.name] for each in fields(cls) if each.name != "contest"}
        if "replay" in own:  # SQLite has no booleans.
            own["replay"] = bool(own["replay"])
        return cls(contest, **own)


@dataclass(frozen=True)
class Score(Record):
    """A finished game, with its player's name."""

    game_id: str
    name: str
    points: int
    possible: int
    words_found: int
    board: str
    replay: bool
    saved_at: str


@dataclass(frozen=True)
class ClassBoard(Record):
    """The board behind a class link."""

    board: str
    created_at: str


@dataclass(frozen=True)
class FinishedGame(Record):
    """A game whose results were shown. It is stored so that it can be saved after a restart."""

    game_id: str
    board: str
    found: str  # A word on each line.
    replay: bool
    finished_at: str


class Store(ABC):
    """A database that threads may share. A write is on disk by the time it returns.

    Every method raises `StoreError` while the database is down, and works again once it is back.
    """

    def add_score(self, score: Score) -> Score:
        """Store a score unless its game has one, and return the one that is stored."""
        is_new = self._insert("scores", score.game_id, score.to_row())
        return score if is_new else Score.from_row(self._get("scores", score.game_id))

    def find_score(self, game_id: str) -> Score | None:
        row = self._get("scores", game_id)
        return Score.from_row(row) if row else None

    def add_class(self, board: ClassBoard) -> bool:
        """Store a class board, or return False if its code is taken."""
        return self._insert("classes", board.contest.class_code, board.to_row())

    def find_class(self, code: str) -> ClassBoard | None:
        row = self._get("classes", code)
        return ClassBoard.from_row(row) if row else None

    def add_finished(self, game: FinishedGame) -> None:
        self._insert("finished", game.game_id, game.to_row())

    def find_finished(self, game_id: str) -> FinishedGame | None:
        row = self._get("finished", game_id)
        return FinishedGame.from_row(row) if row else None

    def rename_score(self, game_id: str, name: str) -> None:
        self._update("scores", game_id, {"name": name})

    def remove_score(self, game_id: str) -> None:
        self._delete("finished", game_id)  # Or its player could save it again.
        self._delete("scores", game_id)

    @abstractmethod
    def scores(self, contest: Contest | None = None, limit: int | None = None) -> list[Score]:
        """One contest's scores or all: replays last, then highest first, then earliest first."""

    @abstractmethod
    def count_above(self, contest: Contest, points: int) -> int:
        """How many of a contest's scores are higher, leaving out replays."""

    @abstractmethod
    def expire_finished(self, before: str) -> None:
        """Delete the games that finished before this timestamp."""

    @abstractmethod
    def _insert(self, table: str, key: str, row: dict[str, Any]) -> bool:
        """Add a row, or return False if its key is taken."""

    @abstractmethod
    def _get(self, table: str, key: str) -> Any:
        """The row with this key, or None."""

    @abstractmethod
    def _update(self, table: str, key: str, changes: dict[str, Any]) -> None:
        """Change some fields of the row with this key."""

    @abstractmethod
    def _delete(self, table: str, key: str) -> None:
        """Delete the row with this key, if there is one."""

    def close(self) -> None:  # noqa: B027
        """Close any connection that stays open between operations."""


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
    """The time in UTC, as text that sorts."""
    time = datetime.now(UTC) - timedelta(seconds=seconds_ago)
    return time.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def ranked(scores: Iterable[Score]) -> Iterator[Place]:
    """Rank one contest's scores, given in a store's order. Ties share a rank; replays get none."""
    rank_of: dict[int, int] = {}
    for position, score in enumerate(scores, 1):
        yield None if score.replay else rank_of.setdefault(score.points, position), score


def leaderboards(scores: Iterable[Score]) -> dict[Contest, list[Place]]:
    """Split scores by contest and rank each: the open leaderboards first, then the classes."""
    by_contest: dict[Contest, list[Score]] = {}
    for score in scores:
        by_contest.setdefault(score.contest, []).append(score)
    order = sorted(by_contest, key=lambda contest: (contest.class_code, *contest.key().values()))
    return {contest: list(ranked(by_contest[contest])) for contest in order}
