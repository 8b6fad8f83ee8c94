"""Writing a board as one line of text, and choosing one text for all its symmetric images.

An *image* is a copy of the board that is rotated, reflected or, on a torus, shifted. A *turn* is a
rotation or a reflection.
"""

import json
import re
from collections.abc import Iterator
from itertools import product
from typing import Any, TypeAlias

import networkx as nx
import numpy as np

from ..board.graph import Cell, Graph, Rows, Shape, grid_edges
from ..board.grid import Grid, grid_of, rows_of, rows_to_text
from ..errors import BoardError
from ..letters import WILDCARD, is_mark, split_letters
from ..reading.boards import board_graph

Turn: TypeAlias = tuple[Cell, Cell]
"""A rotation or a reflection, given by what one step down and one step across become.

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
        Rows separated by ``/``, or JSON if some tile would be misread in that form.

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
    return rows_text(rows_of(G))


def canonical_board(
    G: Graph | str,
    *,
    moves: str = "king",
    periodic: bool = False,
    qu: bool = False,
    shape: Shape | None = None,
) -> str:
    """One `board_string` for all turns and mirror images of a board, and shifts on a torus.

    Parameters
    ----------
    G : networkx graph or str
        A square or hex grid, or its text. Tiles are compared as they are spelled.
    moves, periodic, qu, shape
        How to read a text, as for `board_graph`.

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
    >>> canonical_board("fc/eb/da")
    'abc/def'
    """
    if not isinstance(G, nx.Graph) or (moves, periodic, qu, shape) != ("king", False, False, None):
        G = board_graph(G, moves=moves, periodic=periodic, qu=qu, shape=shape)
    images = _images(_checked_grid(G), np.array(rows_of(G), object))
    return rows_text(min((image.size, len(image), image.tolist()) for image in images)[-1])


def symmetries(G: Graph) -> Any:
    """Return an array with a row for each symmetry of a grid: a permutation of its node numbers.

    Each tile is labelled with its number, and the numbers are read from the board's images. One
    image is a symmetry of another only if both have the same shape and the same holes.
    """
    grid = _checked_grid(G)
    labels = np.full(grid.shape, ".", object)
    for number, cell in enumerate(grid.cells.values()):
        labels[cell] = str(number)
    images = list(_images(grid, labels, every_shift=True))
    has_tile = images[0] != "."
    alike = [image[has_tile] for image in images if np.array_equal(image != ".", has_tile)]
    orders = np.array(alike, int)
    return np.unique(orders[:, orders[0].argsort()], axis=0)


def _checked_grid(G: Graph) -> Grid:
    grid = grid_of(G)
    if grid is None:
        raise BoardError("only a grid can be written as text; every node needs a row and a col")
    nodes = {cell: node for node, cell in grid.cells.items()}
    edges = set(grid_edges(nodes, grid.shape, grid.moves, grid.periodic))
    if {(a, b) for a, near in G.adjacency() for b in near} != edges | {e[::-1] for e in edges}:
        raise BoardError("the graph's edges are not those of its grid, and text would lose them")
    return grid


def rows_text(rows: Rows) -> str:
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


def _turned(turn: Turn, row: Any, col: Any, is_hex: bool) -> tuple[Any, Any]:
    """The image of a cell or of an array of cells, in axial coordinates on a hex board."""
    down, across = turn
    col = col - is_hex * (row // 2)
    return row * down[0] + col * across[0], row * down[1] + col * across[1]


def _images(grid: Grid, tiles: Any, every_shift: bool = False) -> Iterator[Any]:
    """Yield the images of an array of tiles, which has "." for a hole.

    Of the shifts of a torus, yield only the first in alphabetical order, unless `every_shift`.
    """
    is_hex = grid.moves == "hex"
    if grid.periodic:
        yield from _torus_images(tiles, is_hex, every_shift)
    elif is_hex:
        # A turned hex board is not a rectangle. So turn only the cells that have tiles, and then
        # add holes to make a rectangle.
        rows, cols = np.nonzero(tiles != ".")
        for turn in _turns(is_hex):
            down, across = _turned(turn, rows, cols, is_hex)
            down -= down.min()
            across += down // 2
            across -= across.min()
            image = np.full((down.max() + 1, across.max() + 1), ".", object)
            image[down, across] = tiles[rows, cols]
            yield image
    else:
        for _ in range(4):
            yield tiles.T
            yield (tiles := tiles.T[::-1])  # This is a quarter turn.


def _torus_images(tiles: Any, is_hex: bool, every_shift: bool) -> Iterator[Any]:
    """Yield the images of a torus for each turn, and for each shape that fits that turn.

    Cells are numbered in reading order.
    """
    (height, width), cells = tiles.shape, np.arange(tiles.size)
    tile_ranks = np.unique(tiles.ravel(), return_inverse=True)[1]

    def source(turn: Turn, corner: Any, cell: Any) -> Any:
        """Return the original cell that appears at `cell` in an image.

        The image has the original cell `corner` at its top left.
        """
        (top, left), (down, across) = divmod(corner, width), _turned(turn, cell[0], cell[1], is_hex)
        laps, row = divmod(top + down, height)
        slant = row // 2 - top // 2 + laps * (height // 2)
        return row * width + (left + across + is_hex * slant) % width

    def first_corner(turn: Turn, shape: Shape) -> Any:
        """Return the top left corner whose image comes first in alphabetical order.

        The corners are ranked by the first 1, 2, 4... tiles of their images, and then by the first
        2, 4... rows.

        The rank of a block of tiles is computed from the ranks of its two halves. This stays fast
        even if many tiles are equal.
        """
        halves = [(0, 2**n) for n in range((shape[1] - 1).bit_length())]
        halves += [(2**n, 0) for n in range((shape[0] - 1).bit_length())]
        ranks = tile_ranks
        for half in halves:
            if np.count_nonzero(ranks == 0) == 1:
                break
            pairs = ranks * tiles.size + ranks[source(turn, cells, half)]
            ranks = np.unique(pairs, return_inverse=True)[1]
        return ranks.argmin()

    for shape, turn in product({(height, width), (width, height)}, _turns(is_hex)):
        # The shape fits only if the turned torus repeats after `shape[0]` rows, and also after
        # `shape[1]` columns.
        if source(turn, 0, (shape[0], 0)) == source(turn, 0, (0, shape[1])) == 0:
            for corner in cells if every_shift else [first_corner(turn, shape)]:
                yield tiles.take(source(turn, corner, np.indices(shape)))
