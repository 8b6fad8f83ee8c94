"""One game in play: its clock, the words found, and how long it is kept in memory."""

import secrets
import threading
from collections.abc import Callable
from typing import Self, TypeAlias

from .puzzle import Puzzle, Verdict
from .records import Contest, FinishedGame, Score, timestamp

Clock: TypeAlias = Callable[[], float]

KEEP_SECONDS = 60 * 60
KEEP_UNSAVED_SECONDS = 24 * 60 * 60


class Refusal(Exception):
    """A request that is not carried out, with its HTTP status and a sentence for the player."""

    def __init__(self, status: int, code: str, message: str, **details: str) -> None:
        super().__init__(message)
        self.status, self.code, self.details = status, code, details


class Game:
    """One player's turn at a puzzle: the clock, and the words found."""

    def __init__(self, puzzle: Puzzle, contest: Contest, replay: bool, clock: Clock) -> None:
        self.id = secrets.token_hex(16)  # Secret: whoever knows it can play the game.
        self.puzzle, self.contest, self.replay = puzzle, contest, replay
        self.found: tuple[str, ...] = ()
        self.saved: Score | None = None
        self.awaits_saving = False  # True after a save that the database did not confirm.
        self.answers_shown = False
        self.is_stored = False  # True once the database has it as a `FinishedGame`.
        self.last_seen = clock()
        self._clock, self._deadline = clock, self.last_seen + contest.seconds
        self._lock = threading.Lock()

    @classmethod
    def restored(cls, stored: FinishedGame, puzzle: Puzzle, clock: Clock) -> Self:
        """The game that `as_finished` stored."""
        game = cls(puzzle, stored.contest, stored.replay, clock)
        game.id, game.answers_shown, game.is_stored = stored.game_id, True, True
        game.found = tuple(puzzle.judge(word)[1] for word in stored.found.splitlines())
        game.end()
        return game

    @property
    def seconds_left(self) -> float:
        # Under the lock, so that no word can be added once anyone has seen the game over.
        with self._lock:
            return max(self._deadline - self._clock(), 0.0)

    @property
    def is_over(self) -> bool:
        return not self.seconds_left

    @property
    def points(self) -> int:
        return sum(self.puzzle.points[word] for word in self.found)

    @property
    def expires_at(self) -> float:
        keep = KEEP_UNSAVED_SECONDS if self.awaits_saving else KEEP_SECONDS
        return max(self._deadline, self.last_seen) + keep

    def enter(self, word: str) -> tuple[Verdict, str]:
        """Judge a word, and count it if it is a new answer."""
        verdict, word = self.puzzle.judge(word)
        with self._lock:
            if self._clock() >= self._deadline:
                raise Refusal(409, "game-over", "Time is up, so that word does not count.")
            if verdict == "found":
                if word in self.found:
                    return "already-found", word
                self.found += (word,)
        return verdict, word

    def end(self) -> None:
        with self._lock:
            self._deadline = min(self._deadline, self._clock())

    def check_over(self) -> None:
        if not self.is_over:
            raise Refusal(409, "game-running", "The game is still on. Finish it first.")

    def as_finished(self) -> FinishedGame:
        self.check_over()
        found = "\n".join(self.found)
        return FinishedGame(
            self.contest, self.id, self.puzzle.text, found, self.replay, timestamp()
        )

    def score(self, name: str) -> Score:
        """The final score, under a name."""
        self.check_over()
        return Score(
            self.contest,
            game_id=self.id,
            name=name,
            points=self.points,
            possible=self.puzzle.possible,
            words_found=len(self.found),
            board=self.puzzle.text,
            replay=self.replay,
            saved_at=timestamp(),
        )
