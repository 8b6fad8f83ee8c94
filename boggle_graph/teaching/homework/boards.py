"""A checker's case as a student types it, as a picture, and in the player."""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import whitespace
from typing import Any

from ...board.graph import Graph, graph_of_rows
from ...errors import BoardError, WordListError
from ...messages import excerpt, kept_warnings
from ...reading.board_text import rows_from_lines
from ...web.board import graph_data
from ..checker.case import Case, Path, Rules, TooManyPathsError, free_neighbours, search

_MAX_TILES = 900
_MAX_STEPS = 20_000


def typed_case(board: str, words: str, rules: Rules) -> Case:
    """The case that a student typed, if it is one that the task allows."""
    rows = _typed_rows(board.lower(), rules)
    dictionary = dict.fromkeys(re.findall(r"""[^\s,;'"\[\]]+""", words.lower()))
    for word in dictionary:
        if not re.fullmatch("[a-z]+", word):
            raise WordListError(f"A word has only the letters a to z, unlike {excerpt(word)}.")
    case = Case(rows, tuple(dictionary), rules)
    try:
        search(case, free_neighbours)
    except TooManyPathsError:
        raise BoardError("These words have too many paths here. Try a smaller board.") from None
    return case


def _typed_rows(text: str, rules: Rules) -> tuple[str, ...]:
    lines = [line.strip() for line in re.split("[\n/]", text) if line.strip()]
    if not text.strip(whitespace + ",/"):
        raise BoardError("Type a board, with a row on each line.")
    if stray := re.search(r"[^a-z\s,/]", text):
        raise BoardError(f"A tile is a letter from a to z, not {stray[0]!r}.")
    try:
        with kept_warnings():  # Its guesses are about holes and spaces, and the board is drawn.
            rows = rows_from_lines(lines)
    except BoardError as error:  # Its hint is meant for files.
        raise BoardError(f"In the board, {error.reason}.") from None
    rows = [["q" if rules.qu and tile == "qu" else tile for tile in row] for row in rows]
    height, width = len(rows), len(rows[0])
    if any(not re.fullmatch("[a-z]", tile) for row in rows for tile in row):
        raise BoardError("Each tile is one letter. Type a row on each line, such as: c a t")
    if (size := rules.size) and (height, width) != (size, size):
        raise BoardError(
            f"In this homework a board is {size}x{size}, but this one is {height}x{width}."
        )
    if rules.square and height != width:
        raise BoardError(f"In this homework a board is square, but this one is {height}x{width}.")
    if height * width > _MAX_TILES:
        raise BoardError(f"A board may have {_MAX_TILES} tiles, but this has {height * width:,}.")
    return tuple(map("".join, rows))


def picture(case: Case, paths: Sequence[Path]) -> dict[str, Any]:
    """The board and some paths, as `static/report.js` draws them. A wrong path may wrap around."""
    G = _graph(case)
    if seams := [(a, b) for path in paths for a, b in pairwise(path) if a != b and b not in G[a]]:
        G.graph["periodic"] = True
        G.add_edges_from(seams)
    width = case.shape[1]
    numbered = [[row * width + col for row, col in path] for path in paths]
    return {"board": graph_data(G), "paths": numbered}


def player_page(case: Case) -> str:
    """The player of a right search. Its modules load only now, since most checks need none."""
    from ..player import explore_search

    with kept_warnings():  # Such as that a wrong solver's smallest case has no word to find.
        options: dict[str, Any] = dict(min_length=case.rules.min_length, max_steps=_MAX_STEPS)
        return explore_search(_graph(case), case.dictionary, **options).html


def _graph(case: Case) -> Graph:
    height, width = case.shape
    tiles = case.rules.as_given(case.tiles.values())
    return graph_of_rows([tiles[row * width : (row + 1) * width] for row in range(height)])
