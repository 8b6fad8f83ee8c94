"""Covering a board with words: an exact cover problem, solved by Knuth's Algorithm X.

Each match is an *option*, which claims some *items*: its word, its tiles, and each square of four
cells that it crosses diagonally. No item may be claimed twice. A set of options is an integer with
a bit for each option, so one operation removes all the options that conflict with a chosen one.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise, starmap

from ..board.graph import Graph
from ..board.grid import Grid, grid_of
from ..errors import SearchTimeout
from ..runtime.clock import Clock, OutOfTime
from ..search import Match, find_matches
from ..search.query import Words


def find_covers(
    G: Graph,
    words: Words,
    *,
    crossing: bool = False,
    timeout: float | None = None,
    min_length: int = 1,
    max_length: int | None = None,
    letter_attr: str = "letter",
    engine: str = "auto",
    progress: bool | None = None,
) -> Iterator[list[Match]]:
    """Generate each set of matches, of different words, that uses every tile exactly once.

    Parameters
    ----------
    G : networkx graph
    words : Trie, iterable of str, iterable of tuples, or re.Pattern
        The theme words, or a larger list, as for `find_matches`. A cover need not use them all.
    crossing : bool
        Whether two steps may be the two diagonals of one square. Only a square grid has such steps.
    timeout : float, optional
        Seconds, counted from this call, after which to raise `SearchTimeout`.
    min_length, max_length, letter_attr, engine, progress
        As for `find_matches`.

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
    grid = None if crossing else grid_of(G)
    matches = find_matches(
        G,
        words,
        min_length=min_length,
        max_length=max_length,
        mode="uncrossed" if grid else "simple",
        letter_attr=letter_attr,
        engine=engine,
        progress=False,
        timeout=timeout,
    )
    return _covers(list(G), matches, grid, clock)


def _covers(
    nodes: list[Hashable], found: Iterable[Match], grid: Grid | None, clock: Clock
) -> Iterator[list[Match]]:
    matches, items_of, options_with = list(found), [], defaultdict[Hashable, int](int)
    try:
        for option, (word, path) in enumerate(matches):
            clock.check()
            items: set[Hashable] = {("word", word), *(("tile", node) for node in path)}
            if grid:
                steps = pairwise(map(grid.cells.__getitem__, path))
                items.update(filter(None, starmap(grid.square_crossed, steps)))
            items_of.append(items)
            for item in items:
                options_with[item] |= 1 << option

        # Each entry of the stack holds four values: the options chosen so far, the tiles that are
        # not yet covered, the options that do not conflict with the chosen ones, and the options
        # that are still to be tried at this step. The last is None until the step begins. The
        # number -1 has every bit set, so it stands for all the options.
        stack: list[tuple[list[int], list[Hashable], int, int | None]]
        stack = [([], [("tile", node) for node in nodes], -1, None)]
        while stack:
            clock.check()
            chosen, left, fitting, to_try = stack.pop()
            if not left:
                yield [matches[option] for option in sorted(chosen)]
                continue
            if to_try is None:  # Branch at the tile that the fewest options can still cover.
                to_try = min((fitting & options_with[tile] for tile in left), key=int.bit_count)
            if to_try:
                option = to_try.bit_length() - 1
                stack.append((chosen, left, fitting, to_try ^ 1 << option))
                for item in items_of[option]:
                    fitting &= ~options_with[item]
                left = [tile for tile in left if tile not in items_of[option]]
                stack.append(([*chosen, option], left, fitting, None))
    except OutOfTime:
        message = "the time ran out before every cover had been found"
        raise SearchTimeout({match.word for match in matches}, message=message) from None
    finally:
        clock.close()
