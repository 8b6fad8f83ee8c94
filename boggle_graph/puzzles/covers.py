"""Covering a board with words: an exact cover problem, solved by Knuth's Algorithm X.

A set of matches is an integer with a bit for each, so that choosing one match rules out all those
that clash with it in a single operation.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import reduce
from itertools import pairwise
from operator import or_

from ..board.graph import Graph
from ..board.grid import Grid, grid_of
from ..errors import SearchTimeout
from ..search import Match, find_matches
from ..search.clock import Clock, OutOfTime


def find_covers(
    G: Graph,
    words: Iterable[str],
    *,
    crossing: bool = False,
    timeout: float | None = None,
    min_length: int = 1,
    max_length: int | None = None,
    letter_attr: str = "letter",
    engine: str = "auto",
    progress: bool | None = False,
) -> Iterator[list[Match]]:
    """Generate each set of matches, of different words, that uses every tile exactly once.

    Parameters
    ----------
    G : networkx graph
    words : Trie or iterable of str
        The theme words, or a larger list. A cover need not use them all.
    crossing : bool
        Whether two steps may be the two diagonals of one square. Only a square grid has such steps.
    timeout : float, optional
        Seconds, counted from this call, after which to raise `SearchTimeout`.
    min_length : int
        Use only words of at least this many letters.
    max_length : int, optional
        Use only words of at most this many letters.
    letter_attr : str
        The node attribute that holds the tile.
    engine : {"auto", "python", "compiled"}
        The engine that finds the matches, as for `find_matches`.
    progress : bool or None
        Whether to show a bar. None shows one on a long run, on a terminal or in a notebook.

    Returns
    -------
    iterator of list of Match
        Each cover once, lazily, with its matches in the order of `find_matches`.

    Raises
    ------
    SearchTimeout
        If the time runs out.

    See Also
    --------
    make_board : With ``cover=True``, makes a board that has a cover.

    Notes
    -----
    All the matches are found and held before the first cover is given. A whole dictionary usually
    covers a board in very many ways; `min_length` makes them fewer.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> covers = find_covers(board_graph("cat/god"), ["cat", "dog", "tag", "cod"])
    >>> [[match.word for match in cover] for cover in covers]
    [['cat', 'dog']]
    """
    clock = Clock(timeout, progress, lambda: (None, "looking for the next cover"), "covering")
    matches = find_matches(
        G,
        words,
        min_length=min_length,
        max_length=max_length,
        letter_attr=letter_attr,
        engine=engine,
        timeout=timeout,
    )
    return _covers(list(G), matches, None if crossing else grid_of(G), clock)


def _covers(
    nodes: list[Hashable], found: Iterable[Match], grid: Grid | None, clock: Clock
) -> Iterator[list[Match]]:
    matches: list[Match] = []
    try:
        # What no two matches may share: a tile, a word, or a square that they cross.
        claims: list[list[Hashable]] = []
        claimants: defaultdict[Hashable, list[int]] = defaultdict(list)
        for match in found:
            squares = _squares(grid, match) if grid else []
            if len(set(squares)) == len(squares):
                claims.append(
                    [*(("tile", node) for node in match.path), ("word", match.word), *squares]
                )
                for claim in claims[-1]:
                    claimants[claim].append(len(matches))
                matches.append(match)
        rivals = {claim: _as_bits(numbers) for claim, numbers in claimants.items()}

        # An entry: the matches chosen, the tiles left, the matches that fit, and those to try next.
        stack: list[tuple[tuple[int, ...], list[Hashable], int, int | None]]
        stack = [((), [("tile", node) for node in nodes], (1 << len(matches)) - 1, None)]
        while stack:
            clock.check()
            chosen, tiles, fitting, options = stack.pop()
            if not tiles:
                yield [matches[number] for number in sorted(chosen)]
                continue
            if options is None:  # Branch at the tile that the fewest matches can still cover.
                options = min((fitting & rivals.get(tile, 0) for tile in tiles), key=int.bit_count)
            if options:
                number = options.bit_length() - 1
                stack.append((chosen, tiles, fitting, options ^ 1 << number))
                clashing = reduce(or_, map(rivals.__getitem__, claims[number]))
                left = [tile for tile in tiles if tile not in claims[number]]
                stack.append(((*chosen, number), left, fitting & ~clashing, None))
    except OutOfTime:
        message = "the time ran out before every cover had been found"
        raise SearchTimeout({match.word for match in matches}, message=message) from None
    finally:
        clock.close()


def _squares(grid: Grid, match: Match) -> list[Hashable]:
    steps = pairwise(map(grid.cells.__getitem__, match.path))
    return [("square", square) for step in steps if (square := grid.square_crossed(*step))]


def _as_bits(numbers: list[int]) -> int:
    bits = bytearray(numbers[-1] // 8 + 1)
    for number in numbers:
        bits[number // 8] |= 1 << number % 8
    return int.from_bytes(bits, "little")
