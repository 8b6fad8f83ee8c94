"""Putting scores in their places."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from .records import Contest, Score

Place: TypeAlias = tuple[int | None, Score]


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
