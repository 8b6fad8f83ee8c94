"""What is stored. The field names are those of format version 1, and must stay."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from typing import Any, Self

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


def timestamp() -> str:
    """The time in UTC, as text that sorts."""
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
