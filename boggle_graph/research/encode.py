"""Turning boards of any form into arrays of numbers, one array for each kind of grid."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..board.graph import MOVES, Graph, Shape, node_letters
from ..board.grid import Neighbours, grid_neighbours
from ..errors import BoardError
from ..letters import HOLES, WILDCARD, is_mark, with_qu
from ..reading.boards import checked_shape, tile_rows
from ..validation import check_choice
from .dice import Boards, checked_codes

HOLE = ""
# Texts with more characters than this are not read in bulk. Such boards are too large for the
# kernel anyway.
_LONGEST_IN_BULK = 200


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

    def face(self, tile: str) -> str:
        """Return the tile to score. Every kind of hole becomes `HOLE`. With `qu`, Q becomes Qu."""
        if tile in HOLES:
            return HOLE
        return with_qu(tile) if self.qu else tile

    def topology(self, shape: Shape) -> "Topology":
        """The topology of a grid of this shape."""
        return _grid_topology(shape, self.moves, self.periodic)


class Topology(NamedTuple):
    """A board without its tiles: the node of each cell, and the numbers of its neighbours."""

    nodes: tuple[Hashable, ...]
    neighbours: Neighbours


class Group(NamedTuple):
    """Boards that have the same topology.

    Board `i` of the group is board `places[i]` of its chunk. Its tile in a cell is
    `faces[codes[i, cell]]`.
    """

    places: NDArray[np.intp]
    codes: NDArray[Any]
    faces: Sequence[str]
    topology: Topology

    def graph(self, i: int) -> Graph:
        """One board, with its cells' numbers as nodes."""
        G: Graph = nx.DiGraph()
        tiles = [self.faces[code] for code in self.codes[i].tolist()]
        G.add_nodes_from((cell, {"letter": t}) for cell, t in enumerate(tiles) if t != HOLE)
        near = self.topology.neighbours
        G.add_edges_from((a, b) for a in list(G) for b in near[a] if tiles[b] != HOLE)
        return G


def encode(boards: Sequence[Any], first_index: int, reading: Reading) -> Iterator[Group]:
    """Sort a chunk's boards into groups that have the same topology.

    `first_index` is the index of the chunk's first board. It is used to name a bad board.
    """
    if isinstance(boards, Boards):
        codes = checked_codes(boards.codes, boards.faces, first_index).reshape(len(boards), -1)
        faces = list(map(reading.face, boards.faces))
        grid = _grid_topology(boards.codes.shape[1:], boards.moves, boards.periodic)
        yield Group(np.arange(len(boards)), codes, faces, grid)
        return
    code_of: dict[str, int] = {}
    by_topology: dict[Topology, list[tuple[Any, Any]]] = defaultdict(list)
    is_read = np.zeros(len(boards), bool)
    for places, codes, shape in _read_in_bulk(boards, reading, code_of):
        by_topology[reading.topology(shape)].append((places, codes))
        is_read[places] = True
    for place in np.flatnonzero(~is_read).tolist():
        try:
            tiles, topology = _read_one(boards[place], reading)
        except BoardError as error:
            raise BoardError(error.reason, first_index + place, hint=error.hint) from None
        by_topology[topology].append(([place], [_numbered(tiles, code_of)]))
    for topology, parts in by_topology.items():
        places, codes = map(np.concatenate, zip(*parts, strict=True))
        yield Group(places, codes, list(code_of), topology)


@lru_cache(maxsize=32)
def _grid_topology(shape: Shape, moves: str, periodic: bool) -> Topology:
    """The topology of a grid, with cells numbered in reading order."""
    return Topology(tuple(np.ndindex(shape)), grid_neighbours(shape, moves, periodic))


def _graph_topology(G: Graph) -> Topology:
    number, near = {node: i for i, node in enumerate(G)}, dict(G.adjacency())
    return Topology(tuple(G), tuple(tuple(map(number.__getitem__, near[node])) for node in G))


def _numbered(faces: Iterable[str], code_of: dict[str, int]) -> NDArray[np.uint32]:
    """The codes of some faces. A new face is added to `code_of`."""
    return np.array([code_of.setdefault(face, len(code_of)) for face in faces], np.uint32)


def _read_one(board: Any, reading: Reading) -> tuple[list[str], Topology]:
    if isinstance(board, nx.Graph):
        letters = node_letters(board)
        return list(map(with_qu, letters)) if reading.qu else letters, _graph_topology(board)
    rows = tile_rows(board, reading.shape)
    tiles = [reading.face(tile) for row in rows for tile in row]
    return tiles, reading.topology((len(rows), len(rows[0])))


def _read_in_bulk(
    boards: Sequence[Any], reading: Reading, code_of: dict[str, int]
) -> Iterator[tuple[NDArray[Any], NDArray[Any], Shape]]:
    """Read together the strings that differ only in their letters.

    For each such set of strings, yield their positions in `boards`, their codes and their shape.

    Such strings share a *pattern*, as "aQui/tex" and "sQua/red" share "xQux/xxx". `tile_rows` reads
    the pattern once for them all. That keeps its rules in one place, and is ten times faster than
    reading each string. Any board that is not yielded here is left for `_read_one`.
    """
    try:
        text = "\0".join(boards)
    except TypeError:  # Not all are strings.
        return
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)
    starts = np.append(0, np.flatnonzero(points == 0) + 1)
    if len(starts) != len(boards):  # Some board contains the separator itself.
        return
    # Call the Python functions once for each distinct character, not for each character of the
    # text. For each character of the text, `ranks` gives its position in `chars`. So `take(ranks)`
    # turns the results for `chars` into results for the whole text.
    counts = np.bincount(points)
    chars = list(map(chr, np.flatnonzero(counts).tolist()))
    ranks = (np.cumsum(counts > 0) - 1).take(points)
    all_codes = _numbered(map(reading.face, chars), code_of).take(ranks)
    patterns = bytearray(np.array(list(map(_pattern_char, chars)), "S1").take(ranks).tobytes())
    # Keep each QU in the pattern, since the rest of the board decides whether it is one tile.
    for qu in re.finditer("[qQ][uU]", text):
        patterns[qu.start() : qu.end()] = qu[0].encode()

    alike = defaultdict(list)
    for place, pattern in enumerate(patterns.decode().split("\0")):
        alike[pattern].append(place)
    for pattern, members in alike.items():
        if len(pattern) <= _LONGEST_IN_BULK and (layout := _layout(pattern, reading.shape)):
            shape, offsets, qu_tiles = layout
            places = np.array(members)
            codes = all_codes.take(starts[places, None] + offsets)
            for cell, spelling in qu_tiles.items():
                codes[:, cell] = code_of.setdefault(spelling, len(code_of))
            # Leave out a board that has only holes, so that `_read_one` refuses it.
            has_tile = (codes != code_of[HOLE]).any(axis=1) if HOLE in code_of else slice(None)
            yield places[has_tile], codes[has_tile], shape


def _pattern_char(char: str) -> str:
    """Return "x" for a tile, or "!" for a character that only `_read_one` can handle.

    A separator is returned unchanged.
    """
    if char in (WILDCARD, "#") or (char.isalpha() and not is_mark(char)):
        return "x"
    return char if char in "/ \n\0" else "!"


@lru_cache(maxsize=1024)
def _layout(pattern: str, shape: Shape | None) -> tuple[Shape, Any, dict[int, str]] | None:
    """Return a pattern's shape, the offset of each tile in it, and its Qu tiles by cell.

    Return None if the pattern cannot be read in bulk. It must be a single line, and each tile must
    be one letter or Qu.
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
    if [tile[0] for tile in found] != tiles:
        return None
    return (len(rows), len(rows[0])), np.array([tile.start() for tile in found]), qu_tiles
