"""What the browser is told, as JSON. Answers leave the server only through `_answers`."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, TypeAlias

from ..letters import count_letters
from ..reading.words import load_words
from .games import Game
from .puzzle import Puzzle, Verdict, min_length
from .records import Contest, Place, Score

Json: TypeAlias = dict[str, Any]


def contest_reply(contest: Contest) -> Json:
    return {**asdict(contest), "min_length": min_length(contest.rules)}


def game_reply(game: Game) -> Json:
    seconds_left, puzzle = game.seconds_left, game.puzzle
    found = [{"word": word, "points": puzzle.points[word]} for word in game.found]
    reply = {
        "id": game.id,
        "contest": contest_reply(game.contest),
        "board": puzzle.rows,
        "replay": game.replay,
        "seconds_left": seconds_left,
        "over": not seconds_left,
        "found": found,
        "score": game.points,
    }
    if reply["over"]:
        saved_as = game.saved and game.saved.name
        reply.update(possible=puzzle.possible, answers=_answers(puzzle), saved_as=saved_as)
    return reply


def word_reply(game: Game, verdict: Verdict, word: str) -> Json:
    return {
        "word": word,
        "verdict": verdict,
        "points": game.puzzle.points[word] if verdict == "found" else 0,
        "score": game.points,
    }


def score_reply(score: Score) -> Json:
    """A score without its game's id, which is the player's secret, and its board."""
    shown = ("name", "points", "possible", "words_found", "replay", "saved_at")
    return {name: getattr(score, name) for name in shown}


def leaderboard_reply(places: Iterable[Place], own: Score | None) -> Json:
    rows = [{"rank": rank, **score_reply(score), "you": score == own} for rank, score in places]
    return {"scores": rows}


def _answers(puzzle: Puzzle) -> list[Json]:
    """Common words first, and within each kind the longest."""
    common, paths = load_words("common"), puzzle.paths()
    order = sorted(paths, key=lambda word: (word not in common, -count_letters(word)))
    return [
        {
            "word": word,
            "points": puzzle.points[word],
            "common": word in common,
            "paths": paths[word],
        }
        for word in order
    ]
