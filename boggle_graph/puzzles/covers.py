"""Covering a board with words: an exact cover problem, solved by Knuth's Algorithm X.

Each match is an *option*, which claims some *items*: its word, its tiles, and each square of four
cells that it crosses diagonally. No item may be claimed twice. A set of options is an integer with
a bit for each option, so one operation removes all the options that conflict with a chosen one.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import reduce
from itertools import pairwise
from operator import or_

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
    try:
        matches = list(found)
        claims = (_claims(match, grid) for match in matches)
        for chosen in _exact_covers([("tile", node) for node in nodes], claims, clock):
            yield [matches[number] for number in sorted(chosen)]
    except OutOfTime:
        message = "the time ran out before every cover had been found"
        raise SearchTimeout({match.word for match in matches}, message=message) from None
    finally:
        clock.close()


def _claims(match: Match, grid: Grid | None) -> list[Hashable]:
    """The items that a match claims."""
    claims: list[Hashable] = [("word", match.word), *(("tile", node) for node in match.path)]
    if grid:
        steps = pairwise(map(grid.cells.__getitem__, match.path))
        claims += [("square", square) for step in steps if (square := grid.square_crossed(*step))]
    return claims


def _exact_covers(
    required: list[Hashable], claims: Iterable[list[Hashable]], clock: Clock
) -> Iterator[tuple[int, ...]]:
    """Yield each set of option numbers that claims every required item, and no item twice."""
    items_of: list[list[Hashable]] = []
    claimants: defaultdict[Hashable, list[int]] = defaultdict(list)
    for number, items in enumerate(claims):
        clock.check()
        items_of.append(items)
        for item in items:
            claimants[item].append(number)
    options_with = {item: _as_bits(numbers) for item, numbers in claimants.items()}

    # Each entry of the stack holds four values: the options chosen so far, the items that are not
    # yet covered, the options that do not conflict with the chosen ones, and the options that are
    # still to be tried at this step. The last is None until the step begins.
    stack: list[tuple[tuple[int, ...], list[Hashable], int, int | None]]
    stack = [((), required, (1 << len(items_of)) - 1, None)]
    while stack:
        clock.check()
        chosen, left, fitting, to_try = stack.pop()
        if not left:
            yield chosen
            continue
        if to_try is None:  # Branch at the item that the fewest options can still cover.
            to_try = min((fitting & options_with.get(item, 0) for item in left), key=int.bit_count)
        if to_try:
            number = to_try.bit_length() - 1
            stack.append((chosen, left, fitting, to_try ^ 1 << number))
            clashing = reduce(or_, map(options_with.__getitem__, items_of[number]))
            still_left = [item for item in left if item not in items_of[number]]
            stack.append(((*chosen, number), still_left, fitting & ~clashing, None))


def _as_bits(numbers: list[int]) -> int:
    """Turn sorted numbers into an integer that has those bits set.

    The bits are set in a bytearray, because an integer would be copied for each new bit.
    """
    bits = bytearray(numbers[-1] // 8 + 1)
    for number in numbers:
        bits[number // 8] |= 1 << number % 8
    return int.from_bytes(bits, "little")
