"""Running games for many players: boards, class links, and the leaderboard. No HTTP here."""

import logging
import re
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache

from ..reading.boards import board_graph
from ..research.dice import random_board
from ..research.sampling import roll_with_words
from ..trie import Trie
from .games import KEEP_UNSAVED_SECONDS, Clock, Game, Refusal
from .puzzle import Puzzle, min_length
from .records import ClassBoard, Contest, Place, Score, Store, StoreError, ranked, timestamp

MAX_GAMES = 2_000
LEADERBOARD_ROWS = 20
CLASS_LEADERBOARD_ROWS = 500

# Easy to copy from a whiteboard: no look-alikes, and no vowels to spell anything with.
_CODE_LETTERS, _CODE_LENGTH = "bcdfghjkmnpqrstvwxz23456789", 6
_CLASSES_IN_MEMORY = 64
_SWEEP_SECONDS = 60 * 60  # Between deletions of old finished games.
_GAME_ID = re.compile("[0-9a-f]{32}")


class Host:
    """One server's word list, games in memory, and store."""

    def __init__(
        self,
        store: Store,
        words: Trie,
        contest: Contest,
        clock: Clock = time.monotonic,
        *,
        min_words: int = 0,
    ) -> None:
        self.words, self.contest, self.min_words = words, contest, min_words
        self.games: dict[str, Game] = {}
        self._games_lock = threading.Lock()
        self._clock = clock
        self._store = store
        self._next_sweep = clock()
        self._is_down = False
        self._probe = threading.Lock()
        self._class = lru_cache(_CLASSES_IN_MEMORY)(self._load_class)

    def roll_puzzle(self, max_misses: int | None = None) -> Puzzle:
        """A board that cannot be guessed from earlier ones, with `min_words` scoring words.

        Raises `ValueError` if `max_misses` rolls in a row have too few.
        """
        dice, rules, seed = self.contest.dice, self.contest.rules, secrets.randbits(128)
        if not self.min_words:  # Nothing to count, so the board is solved only once.
            return Puzzle(random_board(dice, seed=seed), self.words, rules)
        [G] = roll_with_words(
            1,
            dice,
            self.words,
            self.min_words,
            min_length=min_length(rules),
            seed=seed,
            engine="python",
            max_misses=max_misses,
        )
        return Puzzle(G, self.words, rules)

    def contest_of(self, class_code: str | None) -> Contest:
        """The contest that a class was made with, or with no code the server's own."""
        return self.contest if class_code is None else self._class(class_code.lower())[0]

    def new_class(self) -> Contest:
        """Roll a board that nobody has seen, and store it under a new code."""
        board = self.roll_puzzle().text
        while True:
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
            contest = replace(self.contest, class_code=code)
            with self._database() as store:
                if store.add_class(ClassBoard(contest, board, timestamp())):
                    return contest

    def start(self, contest: Contest, earlier_id: str = "", *, replay: bool = False) -> Game:
        """Start a game, or in a class resume the player's earlier one if it is still running."""
        if not contest.class_code:
            return self._add_game(Game(self.roll_puzzle(), contest, False, self._clock))
        if contest.words_id != self.contest.words_id:
            raise Refusal(
                409,
                "other-words",
                f"This class uses a word list ({contest.words}) that differs from the server's. "
                "Restart the server with that list, or make a new class link.",
            )
        earlier = self.find_game(earlier_id)
        if earlier and earlier.contest == contest:
            if not earlier.is_over:
                return earlier
            if not replay:  # A player has one ranked game, and the new one takes that place.
                earlier.replay = True
        _, puzzle = self._class(contest.class_code)
        return self._add_game(Game(puzzle, contest, replay, self._clock))

    def was_played(self, game_id: str) -> bool:
        """Whether this game's answers were shown, as far as the server still knows."""
        if game := self.find_game(game_id):
            return game.answers_shown
        with suppress(Refusal):  # Games must start while the database is down.
            return bool(self.saved_score(game_id) or self._restore(game_id))
        return False

    def show_answers(self, game: Game) -> None:
        """Note that a player sees the answers, and so cannot play this board for a rank again.

        The game is stored first, so that a restart does not cost its score. If the database is
        down, the answers are shown all the same, and the next request tries again.
        """
        game.check_over()
        game.answers_shown = True
        with suppress(Refusal):
            if game.saved:
                game.saved = self.saved_score(game.id) or game.saved
            elif not game.is_stored:
                with self._database() as store:
                    store.add_finished(game.as_finished())
                    game.is_stored = True
                    if self._clock() >= self._next_sweep:
                        self._next_sweep = self._clock() + _SWEEP_SECONDS
                        store.expire_finished(timestamp(KEEP_UNSAVED_SECONDS))

    def find_game(self, game_id: str) -> Game | None:
        """The game, unless it has expired. Each lookup puts off its expiry."""
        with self._games_lock:
            game, now = self.games.get(game_id), self._clock()
            if game is None or game.expires_at <= now:
                return None
            game.last_seen = now
        return game

    def game(self, game_id: str) -> Game:
        if game := self.find_game(game_id):
            return game
        if score := self.saved_score(game_id):
            message = "Your score is saved. The server no longer holds that game's words."
            raise Refusal(404, "unknown-game", message, saved_as=score.name)
        if game := self._restore(game_id):
            return game
        raise Refusal(404, "unknown-game", "That game has expired, or the server was restarted.")

    def saved_score(self, game_id: str) -> Score | None:
        """A game's score as it is stored now: a teacher may have renamed or removed it."""
        game = self.find_game(game_id)
        if (game and not game.saved) or not _GAME_ID.fullmatch(game_id):
            return None
        with self._database() as store:
            return store.find_score(game_id)

    def save(self, game: Game, name: str) -> Score:
        """Store a game's score once, however often it is sent."""
        if game.saved is None:
            score = game.score(name)
            game.awaits_saving = True
            with self._database() as store:
                game.saved = store.add_score(score)
            game.awaits_saving = False
        return game.saved

    def leaderboard(self, contest: Contest, own: Score | None = None) -> list[Place]:
        """The top of a leaderboard, and the player's `own` score wherever it stands."""
        rows = CLASS_LEADERBOARD_ROWS if contest.class_code else LEADERBOARD_ROWS
        with self._database() as store:
            top = store.scores(contest, rows)
            places = list(ranked(top))
            if own and own.contest == contest and own not in top:
                rank = None if own.replay else store.count_above(contest, own.points) + 1
                places.append((rank, own))
        return places

    def _restore(self, game_id: str) -> Game | None:
        """Bring back a finished game, unless it is too old or was played with other words."""
        if not _GAME_ID.fullmatch(game_id):
            return None
        with self._database() as store:
            stored = store.find_finished(game_id)
        if (
            stored is None
            or stored.finished_at < timestamp(KEEP_UNSAVED_SECONDS)
            or stored.contest.words_id != self.contest.words_id
        ):
            return None
        puzzle = Puzzle(board_graph(stored.board), self.words, stored.contest.rules)
        return self._add_game(Game.restored(stored, puzzle, self._clock))

    def _add_game(self, game: Game) -> Game:
        now = self._clock()
        with self._games_lock:
            self.games = {key: old for key, old in self.games.items() if old.expires_at > now}
            if len(self.games) >= MAX_GAMES:
                self._evict_game()
            return self.games.setdefault(game.id, game)  # Two requests may restore one game.

    def _evict_game(self) -> None:
        """Drop a finished game that has no unsaved points."""
        for game in self.games.values():
            if game.is_over and (game.saved or not (game.found or game.awaits_saving)):
                del self.games[game.id]
                return
        raise Refusal(503, "server-full", "Too many games are open. Try again in a few minutes.")

    def _load_class(self, code: str) -> tuple[Contest, Puzzle]:
        stored = None
        if re.fullmatch("[a-z0-9]{1,32}", code):
            with self._database() as store:
                stored = store.find_class(code)
        if stored is None:
            raise Refusal(404, "unknown-class", "There is no such class. Check the link.")
        return stored.contest, Puzzle(board_graph(stored.board), self.words, stored.contest.rules)

    @contextmanager
    def _database(self) -> Iterator[Store]:
        """The store. While it is down only one request waits for it, so that games go on."""
        down = Refusal(503, "database-down", "The database is not answering.")
        is_probe = self._is_down
        if is_probe and not self._probe.acquire(blocking=False):
            raise down
        try:
            yield self._store
            self._is_down = False
        except StoreError as error:
            if not self._is_down:
                logging.getLogger(__name__).warning("%s", error)
            self._is_down = True
            raise down from None
        finally:
            if is_probe:
                self._probe.release()
