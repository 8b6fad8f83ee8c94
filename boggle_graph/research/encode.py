"""Packing boards of any form into arrays, with those that share a grid together."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..board.graph import Graph, Shape, grid_edges, node_letters
from ..errors import BoardError
from ..letters import HOLES, WILDCARD, is_mark, with_qu
from ..reading.boards import tile_rows
from ..search.flat_graph import code_points
from ..search.query import Adjacency
from .dice import Boards

Neighbours: TypeAlias = tuple[tuple[int, ...], ...]

HOLE = ""
_LONGEST_IN_BULK = 200
# While many strings are read at once, one private character stands for each spelling of Qu.
_QU_STAND_INS = {"qu": "\ue000", "Qu": "\ue001", "QU": "\ue002", "qU": "\ue003"}


class Reading(NamedTuple):
    """How boards are read: the options of `board_graph`."""

    moves: str = "king"
    periodic: bool = False
    qu: bool = False
    shape: Shape | None = None


class Group(NamedTuple):
    """Boards on one grid. `codes[i, cell]` indexes `faces`, for the board at `places[i]`."""

    places: NDArray[np.intp]
    codes: NDArray[Any]
    faces: Sequence[str]
    neighbours: Neighbours

    def graph(self, i: int) -> Graph:
        G: Graph = nx.DiGraph()
        tiles = [self.faces[code] for code in self.codes[i].tolist()]
        G.add_nodes_from((cell, {"letter": t}) for cell, t in enumerate(tiles) if t != HOLE)
        G.add_edges_from((a, b) for a in list(G) for b in self.neighbours[a] if tiles[b] != HOLE)
        return G


def encode(boards: Sequence[Any], first_index: int, reading: Reading) -> Iterator[Group]:
    """Group a chunk of boards. `first_index` is its place in the whole run, for errors."""
    if isinstance(boards, Boards):
        _, height, width = boards.codes.shape
        yield Group(
            np.arange(len(boards)),
            boards.codes.reshape(-1, height * width),
            _grid_faces(boards.faces, reading.qu),
            grid_neighbours((height, width), boards.moves, boards.periodic),
        )
        return
    is_read = np.zeros(len(boards), bool)
    for group in _read_in_bulk(boards, is_read, reading):
        is_read[group.places] = True
        yield group

    code_of: dict[str, int] = {}
    by_grid: dict[Neighbours, dict[int, list[int]]] = {}
    for place in np.flatnonzero(~is_read).tolist():
        try:
            tiles, neighbours = _read_one(boards[place], reading)
        except BoardError as error:
            raise BoardError(str(error), first_index + place) from None
        codes = [code_of.setdefault(tile, len(code_of)) for tile in tiles]
        by_grid.setdefault(neighbours, {})[place] = codes
    for neighbours, rows in by_grid.items():
        table = np.array(list(rows.values()), np.uint32)
        yield Group(np.array(list(rows)), table, list(code_of), neighbours)


@lru_cache(maxsize=32)
def grid_neighbours(shape: Shape, moves: str, periodic: bool) -> Neighbours:
    """The neighbours of each cell of a grid, with cells numbered in reading order."""
    cells = {divmod(number, shape[1]): number for number in range(shape[0] * shape[1])}
    near: list[set[int]] = [set() for _ in cells]
    for a, b in grid_edges(cells, shape, moves, periodic):
        near[a].add(b)
        near[b].add(a)
    return tuple(tuple(sorted(others)) for others in near)


def _grid_faces(tiles: Sequence[str], qu: bool) -> list[str]:
    return [HOLE if tile in HOLES else with_qu(tile) if qu else tile for tile in tiles]


def _read_one(board: Any, reading: Reading) -> tuple[list[str], Neighbours]:
    if isinstance(board, nx.Graph):
        letters, adj = node_letters(board), Adjacency(board)
        numbers = tuple(adj.numbered_neighbours())
        neighbours = tuple(numbers[start:stop] for start, stop in pairwise(adj.offsets))
        return list(map(with_qu, letters)) if reading.qu else letters, neighbours
    rows = tile_rows(board, reading.shape)
    tiles = _grid_faces([tile for row in rows for tile in row], reading.qu)
    return tiles, grid_neighbours((len(rows), len(rows[0])), reading.moves, reading.periodic)


def _read_in_bulk(
    boards: Sequence[Any], is_read: NDArray[np.bool_], reading: Reading
) -> Iterator[Group]:
    """Read the strings that differ only in their letters, ten times faster than one by one.

    `tile_rows` reads one pattern, such as "xx/xx", for them all, so the rules stay in one place.
    """
    try:
        text = "".join(boards)
    except TypeError:
        return
    yield from _read_alike(text, boards, np.arange(len(boards)), reading, {})
    places = np.flatnonzero(~is_read)
    text = "\0".join(map(boards.__getitem__, places.tolist()))
    if text.count("\0") == len(places) - 1 and not any(c in text for c in _QU_STAND_INS.values()):
        for spelling, stand_in in _QU_STAND_INS.items():
            text = text.replace(spelling, stand_in)
        meanings = {stand_in: spelling for spelling, stand_in in _QU_STAND_INS.items()}
        yield from _read_alike(text.replace("\0", ""), text.split("\0"), places, reading, meanings)


def _read_alike(
    text: str,
    boards: Sequence[str],
    places: NDArray[np.intp],
    reading: Reading,
    stand_ins: dict[str, str],
) -> Iterator[Group]:
    if not text:
        return
    points = np.frombuffer(text.encode(), np.uint8) if text.isascii() else code_points(text)
    present = np.flatnonzero(np.bincount(points))
    chars = list(map(chr, present.tolist()))
    code_of = np.zeros(present[-1] + 1, np.min_scalar_type(len(chars)))
    code_of[present] = np.arange(len(chars))
    pattern_of = np.array([_pattern_char(char, stand_ins) for char in chars], "S1").view(np.uint8)
    faces = _grid_faces([stand_ins.get(char, char) for char in chars], reading.qu)
    all_codes = code_of.take(points)

    lengths = np.fromiter(map(len, boards), np.intp, len(boards))
    starts = np.cumsum(lengths) - lengths
    for length in np.flatnonzero(np.bincount(lengths[lengths <= _LONGEST_IN_BULK])).tolist():
        chosen = np.flatnonzero(lengths == length)
        codes = np.lib.stride_tricks.sliding_window_view(all_codes, length)[starts[chosen]]
        patterns = pattern_of.take(codes)
        pattern = patterns[0].tobytes().decode()
        if not (shape := _shape_of_pattern(pattern, reading.shape)):
            continue
        fits = patterns.view(f"S{length}")[:, 0] == pattern.encode()
        codes = codes[:, patterns[0] == ord("x")]
        if "#" in chars:
            fits &= (codes != chars.index("#")).any(axis=1)  # An empty board is an error.
        if stand_ins:
            is_qu = np.array([char in stand_ins for char in chars]).take(codes)
            fits &= _needs_qu_joined(is_qu.reshape(-1, *shape).sum(axis=2), shape, pattern)
        neighbours = grid_neighbours(shape, reading.moves, reading.periodic)
        yield Group(places[chosen[fits]], codes[fits], faces, neighbours)


def _pattern_char(char: str, stand_ins: dict[str, str]) -> str:
    if char in stand_ins or char in (WILDCARD, "#") or (char.isalpha() and not is_mark(char)):
        return "x"
    return char if char in "/ \n" else "!"


@lru_cache(maxsize=256)
def _shape_of_pattern(pattern: str, shape: Shape | None) -> Shape | None:
    if "!" in pattern or "\n" in pattern[:-1]:
        return None
    try:
        rows = tile_rows(pattern, shape)
    except BoardError:
        return None
    return (len(rows), len(rows[0])) if len(rows) * len(rows[0]) == pattern.count("x") else None


def _needs_qu_joined(per_row: NDArray[Any], shape: Shape, pattern: str) -> NDArray[np.bool_]:
    """Which boards have a regular shape only if Qu is one tile, given the Qu in each row."""
    if " " in pattern:
        return np.zeros(len(per_row), bool)
    if "/" in pattern:
        return np.asarray((per_row != per_row[:, :1]).any(axis=1))
    # On one line, the letters must be too few to make the next square.
    cells = shape[0] * shape[1]
    return np.asarray(per_row.sum(axis=1) < (math.isqrt(cells) + 1) ** 2 - cells)
