"""Games in play. They live in memory, and are forgotten once their players have left."""

import secrets
import threading
import time
from collections.abc import Callable
from typing import TypeAlias

from .errors import Refusal
from .puzzle import Puzzle, Verdict
from .records import Contest, Score, timestamp

Clock: TypeAlias = Callable[[], float]

MAX_GAMES = 2_000
KEEP_SECONDS = 60 * 60
KEEP_UNSAVED_SECONDS = 24 * 60 * 60


class Game:
    """One player's turn at a puzzle: the clock, and the words found."""

    def __init__(self, puzzle: Puzzle, contest: Contest, replay: bool, clock: Clock) -> None:
        self.id = secrets.token_hex(16)  # Whoever knows it can play the game.
        self.puzzle, self.contest, self.replay = puzzle, contest, replay
        self.found: tuple[str, ...] = ()
        self.saved: Score | None = None
        self.awaits_saving = False
        self.last_seen = clock()
        self._clock, self._deadline = clock, self.last_seen + contest.seconds
        self._lock = threading.Lock()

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


class Games:
    """At most `capacity` games, by id."""

    def __init__(self, clock: Clock = time.monotonic, capacity: int = MAX_GAMES) -> None:
        self._clock, self._capacity = clock, capacity
        self._games: dict[str, Game] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._games)

    def start(self, puzzle: Puzzle, contest: Contest, *, replay: bool = False) -> Game:
        with self._lock:
            self._make_room()
            game = Game(puzzle, contest, replay, self._clock)
            self._games[game.id] = game
        return game

    def find(self, game_id: str) -> Game | None:
        """The game, which looking keeps alive."""
        with self._lock:
            game, now = self._games.get(game_id), self._clock()
            if game is None or game.expires_at <= now:
                return None
            game.last_seen = now
        return game

    def _make_room(self) -> None:
        now = self._clock()
        self._games = {key: game for key, game in self._games.items() if game.expires_at > now}
        if len(self._games) < self._capacity:
            return
        # A newcomer never costs another player a running game, or points not yet saved.
        for game in self._games.values():
            if game.is_over and (game.saved or not (game.found or game.awaits_saving)):
                del self._games[game.id]
                return
        raise Refusal(503, "server-full", "Too many games are open. Try again in a few minutes.")
