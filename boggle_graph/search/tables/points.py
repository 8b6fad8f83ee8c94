"""The points of every row of a table at once."""

import math
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...board.graph import Graph, node_bonuses, node_letters
from ...letters import WILDCARD, count_letters
from ...scoring import Rules, TileRules, points_function, tile_points, tile_rules
from .table import MatchTable, in_use


class RowPoints:
    """Scores the rows of tables whose nodes are those of `G`, in its order."""

    def __init__(self, G: Graph, rules: Rules, letter_attr: str = "letter") -> None:
        self._rules = by_tiles = tile_rules(rules)
        if by_tiles is None:
            self._word_points = cache(points_function(rules))
            return
        self._word_points = cache(lambda word: tile_points(by_tiles, word, []))
        letters = zip(G, node_letters(G, letter_attr), strict=True)
        self._tiles = [(letter, *node_bonuses(G, node)) for node, letter in letters]
        letters_only = TileRules(by_tiles.letter_points)

        @cache
        def value(tile: str, letter_bonus: int, _: int) -> float:
            """A tile's points, or NaN if they depend on the word or the rules have none."""
            with suppress(ValueError):
                if WILDCARD not in tile:
                    return tile_points(letters_only, tile, [(tile, letter_bonus, 1)])
            return math.nan

        self._values = np.array([value(*tile) for tile in self._tiles], float)
        self._factors = np.array([factor for *_, factor in self._tiles], float)

    def __call__(self, table: MatchTable) -> NDArray[Any]:
        codes, words = in_use(table.word, table.words)
        points = np.array(list(map(self._word_points, words)), object)[codes]
        if self._rules is None or not len(table):
            return points
        firsts, least = table.offsets[:-1], self._rules.min_length
        of_tiles = np.add.reduceat(self._values[table.path], firsts)
        of_tiles *= np.multiply.reduceat(self._factors[table.path], firsts)
        of_tiles[np.array([count_letters(word) < least for word in words])[codes]] = 0
        is_exact = abs(of_tiles) < 2**53  # This is also false for NaN.
        points[is_exact] += of_tiles[is_exact].astype(np.int64)
        for row in np.flatnonzero(~is_exact).tolist():
            path = table.path[table.offsets[row] : table.offsets[row + 1]].tolist()
            points[row] = tile_points(
                self._rules, words[codes[row]], [self._tiles[n] for n in path]
            )
        return points
