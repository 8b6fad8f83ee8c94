"""A board as one line of text, and one such line for all its turns and mirror images."""

import json
import re
from collections.abc import Iterator
from itertools import product
from typing import TypeAlias

from ..errors import BoardError
from ..letters import WILDCARD, is_mark, split_letters
from .graph import Cell, Graph, Rows, Shape, grid_edges
from .grid import Grid, grid_of, rows_of, rows_to_text

Turn: TypeAlias = tuple[Cell, Cell]
"""A rotation or a reflection, as a linear map: where a step down goes, and a step across.

On a hex board it acts on axial coordinates, in which the column is `col - row // 2`.
"""


def board_string(G: Graph) -> str:
    """The tiles of a board as one line of text, which `board_graph` reads back.

    The text holds tiles and holes only. Pass `moves`, `periodic` and any bonuses again to read it.

    Parameters
    ----------
    G : networkx graph
        A square or hex grid, as from `board_graph`.

    Returns
    -------
    str
        Rows parted by ``/``, or JSON if some tile would be misread in that form.

    Raises
    ------
    BoardError
        If the graph is not a grid, so that text would lose its edges.

    See Also
    --------
    canonical_board

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> board_string(board_graph([["Qu", "i"], ["t", "#"]]))
    'Qui/t.'
    """
    _checked_grid(G)
    return _text(rows_of(G))


def canonical_board(G: Graph) -> str:
    """One `board_string` for all turns and mirror images of a board, and shifts on a torus.

    Parameters
    ----------
    G : networkx graph
        A square or hex grid, as from `board_graph`. Tiles are compared as they are spelled.

    Returns
    -------
    str
        Of the images with the fewest cells and then rows, the first in alphabetical order. Read
        with the same `moves` and `periodic`, it has the same words as `G`.

    Raises
    ------
    BoardError
        If the graph is not a grid.

    See Also
    --------
    board_string

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> canonical_board(board_graph("fc/eb/da"))
    'abc/def'
    """
    grid, rows = _checked_grid(G), rows_of(G)
    images = _torus_images(rows, grid) if grid.periodic else _flat_images(rows, grid)
    return _text(min(images, key=lambda image: (len(image) * len(image[0]), len(image), image)))


def _checked_grid(G: Graph) -> Grid:
    grid = grid_of(G)
    if grid is None:
        raise BoardError("only a grid can be written as text; every node needs a row and a col")
    nodes = {cell: node for node, cell in grid.cells.items()}
    edges = set(grid_edges(nodes, grid.shape, grid.moves, grid.periodic))
    if {(a, b) for a, near in G.adjacency() for b in near} != edges | {e[::-1] for e in edges}:
        raise BoardError("the graph's edges are not those of its grid, and text would lose them")
    return grid


def _text(rows: Rows) -> str:
    """The rows as plain text, or as JSON if a tile could be taken for a separator or a label."""
    letters = {
        letter for row in rows for tile in row if tile != "." for letter in split_letters(tile)
    }
    if not all(c == WILDCARD or (c[0].isalpha() and not is_mark(c[0])) for c in letters):
        return json.dumps(rows, ensure_ascii=False)
    text = rows_to_text(rows)
    # A hole near the end could make the text look like a file's name.
    return text.replace(".", "#") if re.fullmatch(r"\S*\.\w{2,4}", text) else text


def _turns(is_hex: bool) -> Iterator[Turn]:
    """The 8 symmetries of the square lattice, or the 12 of the hexagonal one."""
    down, across = (1, 0), (0, 1)
    for _ in range(6 if is_hex else 4):
        yield down, across
        yield across, down
        down, across = ((col + is_hex * row, -row) for row, col in (down, across))


def _turned(turn: Turn, row: int, col: int, is_hex: bool) -> Cell:
    """The image of a cell, in axial coordinates on a hex board."""
    down, across = turn
    col -= is_hex * (row // 2)
    return row * down[0] + col * across[0], row * down[1] + col * across[1]


def _flat_images(rows: Rows, grid: Grid) -> Iterator[Rows]:
    """The board under each turn."""
    is_hex = grid.moves == "hex"
    # A turned hex board is no rectangle. Turn only its tiles, and pad them with holes afterwards.
    cells = list(grid.cells.values() if is_hex else product(*map(range, grid.shape)))
    for turn in _turns(is_hex):
        tiles = {_turned(turn, row, col, is_hex): rows[row][col] for row, col in cells}
        top = min(row for row, _ in tiles)
        tiles = {(r - top, c + is_hex * ((r - top) // 2)): t for (r, c), t in tiles.items()}
        downs, acrosses = zip(*tiles, strict=True)
        columns = range(min(acrosses), max(acrosses) + 1)
        yield [[tiles.get((row, col), ".") for col in columns] for row in range(max(downs) + 1)]


def _torus_images(rows: Rows, grid: Grid) -> Iterator[Rows]:
    """For each shape that the torus can take, its alphabetically first turn and shift.

    A *view* is a turn with the cell that it puts in the top left corner.
    """
    is_hex, (height, width) = grid.moves == "hex", grid.shape

    def source(turn: Turn, origin: Cell, cell: Cell) -> Cell:
        """The cell that an image shows at `cell`, if its corner is the cell `origin`."""
        down, across = _turned(turn, *cell, is_hex)
        laps, row = divmod(origin[0] + down, height)
        slant = row // 2 - origin[0] // 2 + laps * (height // 2)
        return row, (origin[1] + across + is_hex * slant) % width

    def tile(view: tuple[Turn, Cell], cell: Cell) -> str:
        row, col = source(*view, cell)
        return rows[row][col]

    def fits(turn: Turn, shape: Shape) -> bool:
        """Whether the turned torus repeats after this many rows, and this many columns."""
        return source(turn, (0, 0), (shape[0], 0)) == source(turn, (0, 0), (0, shape[1])) == (0, 0)

    for shape in {(height, width), (width, height)}:
        turns = [turn for turn in _turns(is_hex) if fits(turn, shape)]
        views = list(product(turns, product(range(height), range(width))))
        # Drop each view at the first cell where it loses, which is far quicker than building all.
        for cell in product(range(shape[0]), range(shape[1])):
            if len(views) > 1:
                least = min(tile(view, cell) for view in views)
                views = [view for view in views if tile(view, cell) == least]
        if views:
            yield [[tile(views[0], (r, c)) for c in range(shape[1])] for r in range(shape[0])]
