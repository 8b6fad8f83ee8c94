"""Running games for many players: their boards, class links and leaderboards."""

import logging
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from threading import Lock

from ..reading.boards import board_graph
from ..research.dice import random_board
from ..trie import Trie
from .games import Game, Refusal
from .records import (
    AnyRecord,
    ClassBoard,
    Contest,
    FinishedGame,
    Place,
    Score,
    Store,
    StoreError,
    ranked,
    timestamp,
)
from .solved_board import SolvedBoard

MAX_GAMES = 2_000
# How long a finished game stays in memory, and how long it stays in the database.
MEMORY_SECONDS, DATABASE_SECONDS = 3_600, 86_400
LEADERBOARD_ROWS, CLASS_LEADERBOARD_ROWS = 20, 500

# A class code is copied from a whiteboard, so no two of these characters look alike.
# There are no vowels, so that a code cannot spell a word.
_CODE_LETTERS, _CODE_LENGTH = "bcdfghjkmnpqrstvwxz23456789", 6
_CLASSES_IN_MEMORY = 64


class Host:
    """One server's word list, its games in memory, and its store."""

    def __init__(
        self,
        store: Store,
        words: Trie,
        contest: Contest,
        clock: Callable[[], float] = time.monotonic,
        *,
        min_words: int = 0,
    ) -> None:
        self.words, self.contest, self.min_words = words, contest, min_words
        self._store, self._clock = store, clock
        self.games: dict[str, Game] = {}
        self._is_down = False
        self._adding, self._storing, self._retrying = Lock(), Lock(), Lock()
        self._class = lru_cache(_CLASSES_IN_MEMORY)(self._load_class)

    def roll_board(self, max_rolls: int = 100_000) -> SolvedBoard:
        """A board with at least `min_words` scoring words, which nobody can guess in advance."""
        for _ in range(max_rolls):
            G = random_board(self.contest.dice, seed=secrets.randbits(128))
            board = SolvedBoard(G, self.words, self.contest.rules)
            if len(board.points) >= self.min_words:
                return board
        raise ValueError(
            f"boards with {self.min_words:,} words of {board.min_length} letters or more are too "
            "rare; lower --min-words"
        )

    def contest_of(self, class_code: str | None) -> Contest:
        """The contest of the class with this code. If the code is None, the server's contest."""
        return self.contest if class_code is None else self._class(class_code.lower())[0]

    def new_class(self) -> Contest:
        """Roll a board that nobody has seen, and store it under a new code."""
        board = self.roll_board().text
        while True:
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
            contest = replace(self.contest, class_code=code)
            with self._database() as store:
                if store.add(ClassBoard(contest, board, timestamp())):
                    return contest

    def start(self, contest: Contest, earlier_id: str = "", *, replay: bool = False) -> Game:
        """Start a game. In a class, resume the player's earlier game if it is still running."""
        if not contest.class_code:
            return self._add_game(Game(self.roll_board(), contest, False, self._clock))
        if contest.words_id != self.contest.words_id:
            raise Refusal(
                409,
                "other-words",
                f"This class uses a word list ({contest.words}) that differs from the server's. "
                "Restart the server with that list, or make a new class link.",
            )
        with suppress(Refusal):  # There may be no earlier game.
            earlier = self.game(earlier_id)
            if earlier.contest == contest:
                if earlier.seconds_left:
                    return earlier
                # A player may have only one ranked game in a class. The new game will be ranked, so
                # the earlier game becomes a replay.
                if not replay:
                    earlier.replay = True
        _, board = self._class(contest.class_code)
        return self._add_game(Game(board, contest, replay, self._clock))

    def was_played(self, game_id: str) -> bool:
        """Whether this game's answers were shown, as far as the server still knows."""
        try:
            return self.game(game_id).answers_shown
        # Do not pass the refusal on, because games must start even while the database is down. A
        # refusal with "saved_as" means that the game's score was saved, so the game was played.
        except Refusal as refusal:
            return "saved_as" in refusal.details

    def game(self, game_id: str) -> Game:
        """The game with this id, from memory or else from the database."""
        if game := self.games.get(game_id):
            return game
        if score := self.find(Score, game_id):
            message = "Your score is saved. The server no longer holds that game's words."
            raise Refusal(404, "unknown-game", message, saved_as=score.name)
        stored = self.find(FinishedGame, game_id)
        if (
            stored is None
            or stored.finished_at < timestamp(DATABASE_SECONDS)
            or stored.contest.words_id != self.contest.words_id
        ):
            raise Refusal(404, "unknown-game", "The game has expired, or the server was restarted.")
        game = Game(self._solved(stored), stored.contest, stored.replay, self._clock)
        game.id, game.stored = game_id, stored
        game.found = tuple(game.board.judge(word)[1] for word in stored.found.splitlines())
        game.end()
        return self._add_game(game)

    def show_answers(self, game: Game) -> None:
        """Record that the player has seen the answers, so later games on this board are unranked.

        The game is stored first, so that the player does not lose the score if the server restarts.
        If the database is down, the answers are shown anyway, and the game is stored when the
        database is back.
        """
        if game.seconds_left:
            raise Refusal(409, "game-running", "The game is still on. Finish it first.")
        game.answers_shown = True
        if game.was_saved:
            with suppress(Refusal):  # A teacher may have renamed or removed the score.
                game.saved = self.find(Score, game.id)
        elif not (game.is_stored or self._is_down):
            self.store_finished()

    def unstored(self) -> list[Game]:
        """The games that are over, and that the database does not have yet."""
        return [g for g in self.games.copy().values() if not (g.is_stored or g.seconds_left)]

    def store_finished(self) -> None:
        """Store every game that is over. The server also calls this twice a second.

        A whole class finishes at the same time, so all the games are stored in one write. A
        separate write for each game would occupy every thread of the server. Then the last words
        from players who are still playing would be handled too late to count.
        """
        # Do not wait long: the thread with the lock may be waiting for a database that is down.
        if not self._storing.acquire(timeout=2):
            return
        try:
            games = self.unstored()
            if records := list(map(Game.as_finished, games)):
                with suppress(Refusal), self._database() as store:
                    store.put_finished(records, timestamp(DATABASE_SECONDS))
                    for game, record in zip(games, records, strict=True):
                        game.stored = record
        finally:
            self._storing.release()

    def save(self, game: Game, name: str) -> Score:
        """Store a finished game's score. Repeating the request does not store a second score."""
        if not game.was_saved:
            score, game.name = game.score(name), name
            with self._database() as store:
                store.add(score)
            game.saved, game.was_saved = score, True
        # An earlier try may have stored another name, or a teacher may have changed the score.
        game.saved = self.find(Score, game.id)
        if not game.saved:
            raise Refusal(409, "score-removed", "This score was removed from the leaderboard.")
        return game.saved

    def leaderboard(self, contest: Contest, own: Score | None = None) -> list[Place]:
        """The top rows of a leaderboard, and also the player's `own` score if it ranks lower."""
        rows = CLASS_LEADERBOARD_ROWS if contest.class_code else LEADERBOARD_ROWS
        with self._database() as store:
            top = store.scores(contest, rows)
            places = list(ranked(top))
            if own and own.contest == contest and own not in top:
                rank = None if own.replay else store.count_above(contest, own.points) + 1
                places.append((rank, own))
        return places

    def find(self, kind: type[AnyRecord], key: str) -> AnyRecord | None:
        """The stored record with this key, which may be any text that a browser sent."""
        if not re.fullmatch("[a-z0-9]{1,32}", key):
            return None
        with self._database() as store:
            return store.find(kind, key)

    def _add_game(self, game: Game) -> Game:
        """Keep a game in memory. To make room, drop only games that are already in the database."""
        long_ago = self._clock() - MEMORY_SECONDS
        with self._adding:
            for old in list(self.games.values()):
                if old.is_stored and (old.deadline < long_ago or len(self.games) >= MAX_GAMES):
                    del self.games[old.id]
            if len(self.games) >= MAX_GAMES:
                raise Refusal(503, "server-full", "Too many games are open. Try again shortly.")
            # Two requests may restore the same game at once. Both then get the first copy.
            return self.games.setdefault(game.id, game)

    def _load_class(self, code: str) -> tuple[Contest, SolvedBoard]:
        if stored := self.find(ClassBoard, code):
            return stored.contest, self._solved(stored)
        raise Refusal(404, "unknown-class", "There is no such class. Check the link.")

    def _solved(self, stored: ClassBoard | FinishedGame) -> SolvedBoard:
        return SolvedBoard(board_graph(stored.board), self.words, stored.contest.rules)

    @contextmanager
    def _database(self) -> Iterator[Store]:
        """Give access to the store, and turn its errors into a `Refusal`.

        While the database is down, only one thread at a time tries to reach it. The other threads
        are refused at once, so that they stay free for the running games.
        """
        down = Refusal(503, "database-down", "The database is not answering.")
        is_retry = self._is_down
        if is_retry and not self._retrying.acquire(blocking=False):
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
            if is_retry:
                self._retrying.release()
