"""Running games for many players: boards, class links, and the leaderboard. No HTTP here."""

import logging
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

from ..reading.boards import board_graph
from ..trie import Trie
from .errors import Refusal, StoreError
from .games import Game, Games
from .puzzle import Puzzle, roll, words_id
from .records import ClassBoard, Contest, Place, Score, ranked, timestamp
from .stores import Store

LEADERBOARD_ROWS = 20
CLASS_LEADERBOARD_ROWS = 500

# Easy to copy from a whiteboard: no look-alikes, and no vowels to spell anything with.
_CODE_LETTERS, _CODE_LENGTH = "bcdfghjkmnpqrstvwxz23456789", 6
_CLASSES_IN_MEMORY = 64

log = logging.getLogger(__name__)


class Host:
    """Everything that one server knows."""

    def __init__(
        self,
        store: Store,
        words: Trie,
        *,
        words_name: str,
        dice: str,
        rules: str,
        seconds: int,
        games: Games | None = None,
    ) -> None:
        self.words = words
        self.contest = Contest(dice, words_name, words_id(words), rules, seconds)
        self.games = Games() if games is None else games
        self._store = store
        self._is_down = False
        self._probe = threading.Lock()
        self._class_board = lru_cache(_CLASSES_IN_MEMORY)(self._load_class)
        self._class_puzzle = lru_cache(_CLASSES_IN_MEMORY)(self._solve_class)

    def roll_puzzle(self) -> Puzzle:
        return Puzzle(roll(self.contest.dice), self.words, self.contest.rules)

    def contest_of(self, class_code: str | None) -> Contest:
        """A class's terms, which are those it was made with, or else the server's."""
        return self.contest if class_code is None else self._class_board(class_code.lower()).contest

    def new_class(self) -> Contest:
        """Roll a board that nobody has seen, and store it under a new code."""
        board = self.roll_puzzle().text
        while True:
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
            contest = replace(self.contest, class_code=code)
            with self._database() as store:
                if store.add_class(ClassBoard(contest, board, timestamp())):
                    return contest

    def start(self, contest: Contest, earlier_game_id: str | None = None) -> Game:
        """Start a game. A player who has had this class's board before resumes, or replays."""
        if not contest.class_code:
            return self.games.start(self.roll_puzzle(), contest)
        if contest.words_id != self.contest.words_id:
            raise Refusal(
                409,
                "other-words",
                f"This class uses a word list ({contest.words}) that differs from the server's. "
                "Restart the server with that list, or make a new class link.",
            )
        earlier = self.games.find(earlier_game_id or "")
        if earlier and earlier.contest == contest and not earlier.is_over:
            return earlier
        puzzle = self._class_puzzle(contest.class_code)
        return self.games.start(puzzle, contest, replay=earlier_game_id is not None)

    def game(self, game_id: str) -> Game:
        if game := self.games.find(game_id):
            return game
        raise Refusal(404, "unknown-game", "That game has expired, or the server was restarted.")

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

    def _load_class(self, code: str) -> ClassBoard:
        if re.fullmatch("[a-z0-9]{1,32}", code):
            with self._database() as store:
                if board := store.find_class(code):
                    return board
        raise Refusal(404, "unknown-class", "There is no such class. Check the link.")

    def _solve_class(self, code: str) -> Puzzle:
        stored = self._class_board(code)
        return Puzzle(board_graph(stored.board), self.words, stored.contest.rules)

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
                log.warning("%s", error)
            self._is_down = True
            raise down from None
        finally:
            if is_probe:
                self._probe.release()
