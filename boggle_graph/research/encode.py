"""Packing boards of any form into arrays, with those that share a grid together."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..board.graph import Graph, Shape, graph_of_rows, node_letters
from ..errors import BoardError
from ..letters import HOLES, WILDCARD, is_mark, with_qu
from ..reading.boards import tile_rows
from ..search.flat_graph import code_points
from .dice import Boards

HOLE = ""
_LONGEST_IN_BULK = 200


class Reading(NamedTuple):
    """How boards are read: the options of `board_graph`."""

    moves: str = "king"
    periodic: bool = False
    qu: bool = False
    shape: Shape | None = None


class Wiring(NamedTuple):
    """A board without its tiles: the node of each cell, and the numbers of its neighbours."""

    nodes: tuple[Hashable, ...]
    neighbours: tuple[tuple[int, ...], ...]


class Group(NamedTuple):
    """Boards with one wiring. `codes[i, cell]` indexes `faces`, for the board at `places[i]`."""

    places: NDArray[np.intp]
    codes: NDArray[Any]
    faces: Sequence[str]
    wiring: Wiring

    def graph(self, i: int) -> Graph:
        """One board, with its cells' numbers as nodes."""
        G: Graph = nx.DiGraph()
        tiles = [self.faces[code] for code in self.codes[i].tolist()]
        G.add_nodes_from((cell, {"letter": t}) for cell, t in enumerate(tiles) if t != HOLE)
        near = self.wiring.neighbours
        G.add_edges_from((a, b) for a in list(G) for b in near[a] if tiles[b] != HOLE)
        return G


def encode(boards: Sequence[Any], first_index: int, reading: Reading) -> Iterator[Group]:
    """Group a chunk of boards. `first_index` is its place in the whole run, for errors."""
    if isinstance(boards, Boards):
        codes, faces = boards.codes.reshape(len(boards), -1), _grid_faces(boards.faces, reading.qu)
        grid = grid_wiring(boards.codes.shape[1:], boards.moves, boards.periodic)
        yield Group(np.arange(len(boards)), codes, faces, grid)
        return
    code_of: dict[str, int] = {}
    by_wiring: dict[Wiring, list[tuple[Any, Any]]] = defaultdict(list)
    is_read = np.zeros(len(boards), bool)
    for places, codes, shape in _read_in_bulk(boards, reading, code_of):
        by_wiring[grid_wiring(shape, reading.moves, reading.periodic)].append((places, codes))
        is_read[places] = True
    for place in np.flatnonzero(~is_read).tolist():
        try:
            tiles, wiring = _read_one(boards[place], reading)
        except BoardError as error:
            raise BoardError(str(error), first_index + place) from None
        by_wiring[wiring].append(([place], [_numbered(tiles, code_of)]))
    for wiring, parts in by_wiring.items():
        places, codes = map(np.concatenate, zip(*parts, strict=True))
        yield Group(places, codes, list(code_of), wiring)


@lru_cache(maxsize=32)
def grid_wiring(shape: Shape, moves: str, periodic: bool) -> Wiring:
    """The wiring of a grid, with cells numbered in reading order."""
    return _wiring(graph_of_rows([[WILDCARD] * shape[1]] * shape[0], moves, periodic))


def _wiring(G: Graph) -> Wiring:
    number, near = {node: i for i, node in enumerate(G)}, dict(G.adjacency())
    return Wiring(tuple(G), tuple(tuple(map(number.__getitem__, near[node])) for node in G))


def _grid_faces(tiles: Sequence[str], qu: bool) -> list[str]:
    return [HOLE if tile in HOLES else with_qu(tile) if qu else tile for tile in tiles]


def _numbered(faces: Sequence[str], code_of: dict[str, int]) -> NDArray[np.uint32]:
    return np.array([code_of.setdefault(face, len(code_of)) for face in faces], np.uint32)


def _read_one(board: Any, reading: Reading) -> tuple[list[str], Wiring]:
    if isinstance(board, nx.Graph):
        letters = node_letters(board)
        return list(map(with_qu, letters)) if reading.qu else letters, _wiring(board)
    rows = tile_rows(board, reading.shape)
    tiles = _grid_faces([tile for row in rows for tile in row], reading.qu)
    return tiles, grid_wiring((len(rows), len(rows[0])), reading.moves, reading.periodic)


def _read_in_bulk(
    boards: Sequence[Any], reading: Reading, code_of: dict[str, int]
) -> Iterator[tuple[NDArray[Any], NDArray[Any], Shape]]:
    """The places, codes and shape of the strings that differ only in their letters.

    `tile_rows` reads one pattern, such as "xQux/xxx", for them all. That keeps the rules in one
    place, and is ten times faster than reading each string.
    """
    try:
        text = "\0".join(boards)
    except TypeError:
        return
    points = code_points(text)
    ends = np.append(np.flatnonzero(points == 0), len(text))
    if len(ends) != len(boards):
        return
    starts = np.append(0, ends[:-1] + 1)
    counts = np.bincount(points)
    chars = list(map(chr, np.flatnonzero(counts).tolist()))
    ranks = (np.cumsum(counts > 0) - 1).take(points)
    all_codes = _numbered(_grid_faces(chars, reading.qu), code_of).take(ranks)

    patterns = bytearray(np.array(list(map(_pattern_char, chars)), "S1").take(ranks).tobytes())
    for qu in re.finditer("[qQ][uU]", text):  # Only the whole board says if these are one tile.
        patterns[qu.start() : qu.end()] = qu[0].encode()
    alike = defaultdict(list)
    for place, pattern in enumerate(patterns.decode().split("\0")):
        alike[pattern].append(place)

    for pattern, members in alike.items():
        if len(pattern) <= _LONGEST_IN_BULK and (layout := _layout(pattern, reading.shape)):
            shape, offsets, joined = layout
            places = np.array(members)
            codes = all_codes.take(starts[places, None] + offsets)
            for cell, spelling in joined.items():
                codes[:, cell] = code_of.setdefault(spelling, len(code_of))
            # A board of holes alone is left for `_read_one` to refuse.
            has_tile = (codes != code_of[HOLE]).any(axis=1) if HOLE in code_of else slice(None)
            yield places[has_tile], codes[has_tile], shape


def _pattern_char(char: str) -> str:
    if char in (WILDCARD, "#") or (char.isalpha() and not is_mark(char)):
        return "x"
    return char if char in "/ \n\0" else "!"


@lru_cache(maxsize=1024)
def _layout(pattern: str, shape: Shape | None) -> tuple[Shape, Any, dict[int, str]] | None:
    """A pattern's shape, each tile's offset and the Qu tiles, or None for any other pattern."""
    if "!" not in pattern and "\n" not in pattern[:-1]:
        with suppress(BoardError):
            rows = tile_rows(pattern, shape)
            tiles = [tile for row in rows for tile in row]
            joined = {cell: tile for cell, tile in enumerate(tiles) if len(tile) > 1}
            found = list(re.finditer(r"[qQ][uU]|\w" if joined else r"\w", pattern))
            if [tile[0] for tile in found] == tiles:
                return (len(rows), len(rows[0])), np.array([t.start() for t in found]), joined
    return None
