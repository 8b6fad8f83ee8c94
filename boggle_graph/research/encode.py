"""Reading boards of any form: as arrays for the small-board kernel, or as graphs for the search."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..board.graph import MOVES, Graph, Shape, graph_of_rows, node_letters
from ..board.grid import Grid, grid_of
from ..errors import BoardError
from ..letters import HOLES, WILDCARD, is_mark, with_qu
from ..reading.boards import board_graph, checked_shape, tile_rows
from ..search.numbering import Numbering
from ..validation import check_choice
from .dice import Boards, checked_codes
from .kernel import MAX_VERTICES

HOLE = ""


@dataclass
class Reading:
    """How boards are read: the options of `board_graph`."""

    moves: str = "king"
    periodic: bool = False
    qu: bool = False
    shape: Shape | None = None

    def __post_init__(self) -> None:
        check_choice("moves", self.moves, MOVES)
        self.periodic = bool(self.periodic)
        if self.shape is not None:
            self.shape = checked_shape(self.shape)

    def contradicts(self, own: Mapping[str, Any]) -> bool:
        """Whether these options ask for moves or wrapping that a ready-made board does not have."""
        lacks_wrapping = self.periodic and not own.get("periodic")
        return lacks_wrapping or self.moves not in ("king", own.get("moves"))

    def face(self, tile: str) -> str:
        """Return the tile to score. Every kind of hole becomes `HOLE`. With `qu`, Q becomes Qu."""
        if tile in HOLES:
            return HOLE
        return with_qu(tile) if self.qu else tile

    def graph(self, board: Any, letter_attr: Any = "letter") -> Any:
        """Return a board as a graph. A graph is copied only if `qu` must change its tiles."""
        if not isinstance(board, nx.Graph):
            return board_graph(board, **vars(self))
        if self.qu:
            tiles = dict(zip(board, map(with_qu, node_letters(board, letter_attr)), strict=True))
            board = board.copy()
            nx.set_node_attributes(board, tiles, letter_attr)
        return board


class Group(NamedTuple):
    """Small boards that differ only in their tiles. All have the nodes and edges of the graph `G`.

    Board `i` of the group is board `places[i]` of its chunk, and `places` is sorted. Its tile on
    the n-th node of `G` is `faces[codes[i, n]]`, which may be `HOLE`.
    """

    places: NDArray[np.intp]
    codes: NDArray[Any]
    faces: Sequence[str]
    G: Graph


@lru_cache(maxsize=32)
def full_grid(shape: Shape, moves: str, periodic: bool) -> Graph:
    """The graph of a grid without holes. Its tiles mean nothing, and it must not be changed."""
    return graph_of_rows([[WILDCARD] * shape[1]] * shape[0], moves, periodic)


def grid_key(grid: Grid | None) -> Hashable:
    """A key for a dict, which is equal for equal grids."""
    return grid and (*grid.cells.items(), *grid[1:])


@contextmanager
def naming_board(index: int) -> Iterator[None]:
    """Add a board's index to an error about that board."""
    try:
        yield
    except BoardError as error:
        raise BoardError(error.reason, index, hint=error.hint) from None
    except nx.NodeNotFound as error:
        raise nx.NodeNotFound(f"boards[{index}]: {error}") from None


def small_groups(boards: Any, first_index: int, reading: Reading, by_grid: bool) -> Iterator[Group]:
    """Sort the boards of a chunk into groups. Boards too large for the kernel are left out.

    The chunk is `Boards` or a list. `first_index` is the index of its first board, for errors. With
    `by_grid`, graphs are in the same group only if their nodes also lie in the same cells.
    """
    if isinstance(boards, Boards):
        codes = checked_codes(boards.codes, boards.faces, first_index).reshape(len(boards), -1)
        if codes.shape[1] <= MAX_VERTICES:
            G = full_grid(boards.codes.shape[1:], boards.moves, boards.periodic)
            yield Group(np.arange(len(boards)), codes, list(map(reading.face, boards.faces)), G)
        return

    code_of, is_read = Numbering(), np.zeros(len(boards), bool)
    first_alike: dict[Hashable, Graph] = {}
    parts: dict[Graph, list[Any]] = defaultdict(list)
    for places, codes, shape in _read_in_bulk(boards, reading.shape, code_of):
        parts[full_grid(shape, reading.moves, reading.periodic)].append((places, codes))
        is_read[places] = True
    for place in np.flatnonzero(~is_read).tolist():
        with naming_board(first_index + place):
            if isinstance(G := boards[place], nx.Graph):
                tiles = node_letters(G)
                # On a graph, "#" is an ordinary tile. Only the search can tell it from a hole.
                if not 0 < len(tiles) <= MAX_VERTICES or HOLES.intersection(tiles):
                    continue
                edges = tuple((node, *near) for node, near in G.adjacency())
                G = first_alike.setdefault((edges, by_grid and grid_key(grid_of(G))), G)
            else:
                # Store the rows, because the board may be an iterator that can be read only once.
                boards[place] = rows = tile_rows(G, reading.shape)
                if len(tiles := [tile for row in rows for tile in row]) > MAX_VERTICES:
                    continue
                G = full_grid((len(rows), len(rows[0])), reading.moves, reading.periodic)
        parts[G].append(([place], [[code_of[tile] for tile in tiles]]))
    faces = list(map(reading.face, code_of))
    for G, pairs in parts.items():
        places, codes = map(np.concatenate, zip(*pairs, strict=True))
        order = places.argsort(kind="stable")
        yield Group(places[order], codes.take(order, axis=0), faces, G)


def _read_in_bulk(
    boards: list[Any], shape: Shape | None, code_of: Numbering
) -> Iterator[tuple[Any, Any, Shape]]:
    """Read together the strings that differ only in their letters.

    For each such set of strings, yield their positions in `boards`, their codes and their shape.

    Such strings share a *pattern*, as "aQui/tex" and "sQua/red" share "xQux/xxx". `tile_rows` reads
    the pattern once for them all. That keeps its rules in one place, and is ten times faster than
    reading each string. Any board that is not yielded here must be read by itself.
    """
    try:
        text = "\0".join(boards)
    except TypeError:  # Not all are strings.
        return
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)
    starts = np.append(0, np.flatnonzero(points == 0) + 1)
    if len(starts) != len(boards):  # Some board contains the separator itself.
        return
    # Make two tables that are indexed by code point. Fill in only the characters that occur.
    counts = np.bincount(points)
    code_at, pattern_at = np.zeros(len(counts), np.uint32), np.zeros(len(counts), "S1")
    for point in np.flatnonzero(counts).tolist():
        code_at[point], pattern_at[point] = code_of[chr(point)], _pattern_char(chr(point))
    all_codes, patterns = code_at.take(points), bytearray(pattern_at.take(points))
    # Keep each QU in the pattern, since the rest of the board decides whether it is one tile.
    for qu in re.finditer("[qQ][uU]", text):
        patterns[qu.start() : qu.end()] = qu[0].encode()

    alike = defaultdict(list)
    for place, pattern in enumerate(patterns.decode().split("\0")):
        alike[pattern].append(place)
    for pattern, members in alike.items():
        if len(pattern) < 3 * MAX_VERTICES and (layout := _layout(pattern, shape)):
            found_shape, offsets, qu_tiles = layout
            places = np.array(members)
            codes = all_codes.take(starts[places, None] + offsets)
            for cell, tile in qu_tiles.items():
                codes[:, cell] = code_of[tile]
            # Skip a board that has only holes. It is later read alone, which raises the error.
            has_tile = (codes != code_of["#"]).any(axis=1) if "#" in code_of else slice(None)
            yield places[has_tile], codes[has_tile], found_shape


def _pattern_char(char: str) -> str:
    """Return "x" for a tile, or "!" for a character that cannot be read in bulk.

    A separator is returned unchanged.
    """
    if char in (WILDCARD, "#") or (char.isalpha() and not is_mark(char)):
        return "x"
    return char if char in "/ \n\0" else "!"


@lru_cache(maxsize=1024)
def _layout(pattern: str, shape: Shape | None) -> tuple[Shape, Any, dict[int, str]] | None:
    """Return a pattern's shape, the offset of each tile in it, and its Qu tiles by cell.

    Return None if the pattern cannot be read in bulk. It must be a small board on a single line,
    and each tile must be one letter or Qu.
    """
    if "!" in pattern or "\n" in pattern[:-1]:
        return None
    try:
        rows = tile_rows(pattern, shape)
    except BoardError:
        return None
    tiles = [tile for row in rows for tile in row]
    qu_tiles = {cell: tile for cell, tile in enumerate(tiles) if len(tile) > 1}
    found = list(re.finditer(r"[qQ][uU]|\w" if qu_tiles else r"\w", pattern))
    if [tile[0] for tile in found] != tiles or len(tiles) > MAX_VERTICES:
        return None
    return (len(rows), len(rows[0])), np.array([tile.start() for tile in found]), qu_tiles
