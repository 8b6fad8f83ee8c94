"""One player's game: its clock, the words found, and whether the database is up to date."""

import secrets
import threading
from collections.abc import Callable

from werkzeug.exceptions import HTTPException

from .records import Contest, FinishedGame, Score, timestamp
from .solved_board import SolvedBoard, Verdict


class Refusal(HTTPException):
    """A request that is not carried out.

    It has an HTTP status, a short name for programs, and a sentence for the player.
    """

    def __init__(self, status: int, error: str, message: str, **details: str) -> None:
        super().__init__(message)
        self.code, self.details = status, dict(details, error=error)


class Game:
    """One player's turn at a board. `clock` gives the time in seconds."""

    found: tuple[str, ...] = ()
    answers_shown = False
    stored: FinishedGame | None = None
    """The copy in the database, from which the game is restored after a restart."""
    name = ""
    """The name under which the player last tried to save the score."""
    was_saved = False
    """Whether the player has saved the score. It stays true if a teacher removes the score."""
    saved: Score | None = None
    """The saved score, as it was when the database was last asked."""

    def __init__(
        self, board: SolvedBoard, contest: Contest, replay: bool, clock: Callable[[], float]
    ) -> None:
        self.id = secrets.token_hex(16)  # It is secret, because whoever knows it can play the game.
        self.board, self.contest, self.replay = board, contest, replay
        self._clock, self.deadline = clock, clock() + contest.seconds
        self._lock = threading.RLock()

    @property
    def seconds_left(self) -> float:
        # The lock ensures that no word is added after anyone has seen that the game is over.
        with self._lock:
            return max(self.deadline - self._clock(), 0.0)

    @property
    def points(self) -> int:
        return sum(self.board.points[word] for word in self.found)

    @property
    def is_stored(self) -> bool:
        """Whether the database is up to date, so that a restart would lose nothing of this game.

        Once a game is over, only `replay` can still change. See `Host.start`.
        """
        return self.was_saved or (self.stored is not None and self.stored.replay == self.replay)

    def enter(self, word: str) -> tuple[Verdict, str]:
        """Judge a word, and count it if it is a new answer."""
        verdict, word = self.board.judge(word)
        with self._lock:
            if not self.seconds_left:
                raise Refusal(409, "game-over", "Time is up, so that word does not count.")
            if verdict == "found":
                if word in self.found:
                    return "already-found", word
                self.found += (word,)
        return verdict, word

    def end(self) -> None:
        with self._lock:
            self.deadline = min(self.deadline, self._clock())

    def as_finished(self) -> FinishedGame:
        found = "\n".join(self.found)
        return FinishedGame(self.contest, self.id, self.board.text, found, self.replay, timestamp())

    def score(self, name: str) -> Score:
        """The final score, under a name."""
        return Score(
            self.contest,
            game_id=self.id,
            name=name,
            points=self.points,
            possible=self.board.possible,
            words_found=len(self.found),
            board=self.board.text,
            replay=self.replay,
            saved_at=timestamp(),
        )
