"""Records and boards that several test files use."""

from dataclasses import replace

from boggle_graph.game.records import Contest, Score
from boggle_graph.game.solved_board import words_id

# T R E S
# A E N O
# Qu I D L
# M T A .
BOARD = "T R E S/A E N O/Qu I D L/M T A ."
WORDS = ["tree", "quit", "trend", "sneer", "inserted", "lodens", "ted", "zebra", "a"]

CONTEST = Contest("new", "english", "0123456789abcdef", "classic", 180)

AWKWARD_NAMES = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "'; DROP TABLE scores; --",
    '{"$ne": 1}',
    "$where",
    "=1+1",
    "@SUM(A1)",
    "007",
    'a,"b"',
    "Zoë 李 🎲",
]


def contest_with(words, **changes):
    return replace(CONTEST, words="test", words_id=words_id(words), **changes)


def score(game_id, points=1, *, contest=CONTEST, **changes):
    plain = Score(
        contest, game_id, game_id, points, 99, 1, BOARD, False, "2026-01-01T00:00:00.000Z"
    )
    return replace(plain, **changes)
