"""A checker's case in three forms: as a student types it, as a picture, and in the player."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any

from ...errors import InputError
from ...messages import excerpt, kept_warnings
from ...reading.boards import board_graph, typed_rows
from ...web.board import board_data
from ..checker.case import Case, Path, Rules, TooManyPathsError, free_neighbours, search
from ..player import build_player
from ..trace import TraceQuery

_MAX_TILES = 900
_MAX_STEPS = 20_000
# What the player says about the word that the solver got wrong, by the kind of fault.
_NOTES = {
    "missing": "Your solver missed {!r}. This is how a right search finds it.",
    "extra": "Your solver returned {!r}, but a right search does not. This step comes nearest.",
    "repeated": "Your solver returned {!r} more than once. A word is returned once, however many "
    "paths spell it.",
}


def typed_case(board: str, words: str, rules: Rules) -> Case:
    """The case that a student typed. Raises `InputError` if the task does not allow it.

    Each text may also be Python as the page prints it, such as ``dictionary = ['cat', 'at']``.
    """
    rows = _checked_rows(board.lower(), rules)
    listed = re.sub(r"^\s*\w+\s*=", "", words.lower())
    dictionary = dict.fromkeys(re.findall(r"""[^\s,;'"\[\]]+""", listed))
    if not dictionary:
        raise InputError("type at least one word in the dictionary")
    for word in dictionary:
        if not re.fullmatch("[a-z]+", word):
            raise InputError(f"a word may have only the letters a to z, unlike {excerpt(word)}")
    case = Case(rows, tuple(dictionary), rules).fitted
    try:
        search(case, free_neighbours)
    except TooManyPathsError:
        raise InputError("these words have too many paths here, so try a smaller board") from None
    return case


def _checked_rows(text: str, rules: Rules) -> tuple[str, ...]:
    # The reader warns when it has to guess. Hide those warnings, because the page draws the board
    # and the student can see how it was read.
    with kept_warnings():
        typed = typed_rows(text)
    rows = [["q" if rules.qu and tile == "qu" else tile for tile in row] for row in typed]
    for tile in chain(*rows):
        if not re.fullmatch("[a-z]", tile):
            raise InputError(f"a tile must be one letter from a to z, not {excerpt(tile)}")
    height, width, size = len(rows), len(rows[0]), rules.size
    if (size or rules.square) and not height == width == (size or width):
        shape = f"{size}x{size}" if size else "square"
        raise InputError(f"in this homework a board is {shape}, but this one is {height}x{width}")
    if height * width > _MAX_TILES:
        raise InputError(f"a board may have {_MAX_TILES} tiles, but this one is {height}x{width}")
    return tuple(map("".join, rows))


def picture(case: Case, fault: str, word: str, paths: Sequence[Path]) -> dict[str, Any]:
    """The case and a word's paths, as `static/report.js` draws them.

    `fault` is what the solver did wrong with the word: "missing", "extra", "repeated" or "".
    """
    G = board_graph(case.mat, qu=case.rules.qu)
    # A wrong path may leave the board at one edge and come back at the opposite one.
    if wraps := [(a, b) for path in paths for a, b in pairwise(path) if a != b and b not in G[a]]:
        G.graph["periodic"] = True
        G.add_edges_from(wraps)
    numbered = [[row * case.shape[1] + col for row, col in path] for path in paths]
    return {
        "board": board_data(G),
        "rows": case.mat,
        "words": case.dictionary,
        "fault": fault,
        "word": word,
        "paths": numbered,
    }


def player_page(case: Case, fault: str, word: str) -> str:
    """The player's page for a correct search, opened at the step that is closest to `word`."""
    G = board_graph(case.mat, qu=case.rules.qu)
    # Hide warnings. For example, the smallest case that a solver fails may have no word to find.
    with kept_warnings():
        query = TraceQuery(G, case.dictionary, min_length=case.rules.min_length)
        steps = list(query.trace("dfs", _MAX_STEPS))
    notes, first = [], 0
    if fault:
        # Open at the step that spells the longest prefix of the word. If several steps do, prefer a
        # match.
        nearness = []
        for kind, path, _ in steps:
            text = case.spell(path)
            nearness.append((word.startswith(text), len(text), kind == "match"))
        notes, first = [_NOTES[fault].format(word)], nearness.index(max(nearness)) + 1
    return build_player(query, {"dfs": steps}, notes=notes, first_step=first).html
