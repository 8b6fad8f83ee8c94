"""Stored scores and classes, and their ranking. The field names are format version 1's."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from typing import Any, Self, TypeAlias

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Contest:
    """The terms of a game. Scores share a leaderboard only if their contests are equal."""

    dice: str
    words: str = field(compare=False)  # A label: it is `words_id` that tells lists apart.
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


Place: TypeAlias = tuple[int | None, Score]


def timestamp() -> str:
    """The time in UTC, as text that sorts."""
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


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
