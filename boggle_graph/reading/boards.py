"""Turning whatever a caller passes as a board into a checked rectangle of tiles."""

import math
import operator
import os
import re
from collections.abc import Iterable, Mapping, Set
from itertools import count, islice
from typing import Any

import networkx as nx

from ..board.graph import MOVES, Cell, Graph, Rows, Shape, add_bonuses, graph_of_rows
from ..errors import BoardError, EmptyBoardError
from ..letters import HOLES, with_qu
from ..messages import excerpt, warn_left_out
from ..saving import FilePath
from ..validation import check_choice
from .board_rows import (
    MAX_TILES,
    check_tile_count,
    even_rows,
    rows_or_tiles,
    split_line,
    split_rows,
    within_limit,
)
from .board_text import FoundGrid, find_grid
from .files import MEGABYTE, errors_in, read_text, tidy_text
from .literals import board_in_json, parse_literal

MAX_BOARD_BYTES = 32 * MEGABYTE
FILE_NAME = re.compile(r"(?i)\S{0,4096}\.(txt|text|csv|tsv|json|md|gz|dat|xlsx)")
# This matches the column names that pandas makes if it reads a row of tiles as the header: `A`,
# `Qu`, `A.1` for a second A, and `Unnamed: 2` for a hole.
_TILE_NAME = re.compile(r" *\D{1,3}(\.\d+)?|Unnamed: \d+")


def board_graph(
    board: Any,
    *,
    moves: str = "king",
    periodic: bool = False,
    qu: bool = False,
    shape: Shape | None = None,
    bonuses: Mapping[Cell, str] | None = None,
) -> Graph:
    """Turn a board of letters into a graph.

    Parameters
    ----------
    board : str, list of str, list of lists of str, array or DataFrame
        The tiles. A tile is any non-empty string; ``?`` stands for any one letter, and
        ``.`` and ``#`` are holes. In one string, rows end at a line break or ``/``.
    moves : {"king", "orthogonal", "hex"}, default "king"
        Which tiles touch: eight around, four, or six, with odd rows shifted to the right.
    periodic : bool, default False
        Whether the edges wrap around, making a torus.
    qu : bool, default False
        Whether a Q tile is read as Qu.
    shape : (rows, columns), optional
        How to lay out tiles given on one line. Otherwise it is checked against the board.
    bonuses : dict, optional
        From ``(row, col)`` to ``"DL"``, ``"TL"``, ``"DW"`` or ``"TW"``: a double or triple letter
        or word, for `TileRules`. Every node then has a `letter_bonus` and a `word_bonus`.

    Returns
    -------
    networkx.Graph
        Nodes are ``(row, col)`` in reading order, with the attributes `letter`, `row` and
        `col`. The graph has the attributes `rows`, `cols`, `moves` and `periodic`.

    Raises
    ------
    BoardError
        If the board is empty, uneven or too large, does not fit `shape`, or can be read in two
        ways.
    ValueError
        If `moves` or a bonus is unknown.

    See Also
    --------
    read_board : The same, from a file.
    find_words : The words on a board.

    Examples
    --------
    >>> G = board_graph("MBC/ARA/NMO")
    >>> G.nodes[1, 0], G.degree[1, 1]
    ({'letter': 'A', 'row': 1, 'col': 0}, 8)
    """
    check_choice("moves", moves, MOVES)
    G = graph_of_rows(tile_rows(board, shape, qu=qu), moves, periodic)
    if bonuses is not None:
        add_bonuses(G, bonuses)
    return G


def read_board(path: FilePath, *, encoding: str | None = None, **options: Any) -> Graph:
    r"""Read a board from a text, CSV, Markdown or JSON file.

    Parameters
    ----------
    path : str or path
        The file, gzipped or not, with the board in any form that `board_graph` takes as text.
    encoding : str, optional
        By default Unicode is recognised, and anything else is guessed with a warning.
    **options
        `moves`, `periodic`, `qu`, `shape` and `bonuses`, as for `board_graph`.

    Returns
    -------
    networkx.Graph
        The board, as from `board_graph`.

    Raises
    ------
    BoardError
        If the file is not text, is too large, or holds no board. The message names the file.
    OSError
        If the file cannot be opened.

    See Also
    --------
    board_graph : The same, from a string, a list or an array.
    load_words : Read a word list.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "board.csv")
    ...     _ = path.write_text("c,a\nt,s")
    ...     G = read_board(path, moves="orthogonal")
    >>> G.nodes[1, 0]["letter"], G.number_of_edges()
    ('t', 4)
    """
    if not isinstance(path, str | os.PathLike):
        raise BoardError(f"name a board's file, not {excerpt(path)}", hint="board_graph takes rows")
    with errors_in(path, BoardError):
        return board_graph(read_text(path, limit=MAX_BOARD_BYTES, encoding=encoding), **options)


def typed_rows(text: str) -> Rows:
    """The tiles typed in a web page's field, which asks for a row on each line.

    Every line is therefore a row, and never a title or a size. The text may also be a list that was
    pasted from a program.
    """
    text = tidy_text(text)
    is_pasted = "[" in text or "{" in text
    return tile_rows(text if is_pasted else split_rows(re.findall(r"[^\n/]*[^\s/]", text)))


def tile_rows(board: Any, shape: Shape | None = None, *, qu: bool = False) -> Rows:
    """The board's tiles, row by row. A hole is one of `letters.HOLES`."""
    (rows, above, below), _ = parse_board(board, shape)
    warn_left_out(above + below, "the board")
    return [list(map(with_qu, row)) for row in rows] if qu else rows


def parse_board(board: Any, shape: Shape | None) -> tuple[FoundGrid, dict[str, Any]]:
    """Read and check a board.

    Return its rows with any text around them, and the JSON object that held the board. If there was
    no such object, the second value is an empty dict.
    """
    shape = None if shape is None else checked_shape(shape)
    fields = {}
    if isinstance(board, str):
        board = tidy_text(board)
        if FILE_NAME.fullmatch(board):
            hint = "use read_board, or write a hole as '#'"
            raise BoardError(f"{excerpt(board)} is a file name", hint=hint)
        # Check a low estimate of the number of tiles, before parsing uses much memory.
        check_tile_count(max(board.count("\n") - 2, board.count(",") // 2, board.count("/") // 2))
        board = parse_literal(board, BoardError, "the board")
        if isinstance(board, dict):
            fields, board = board, board_in_json(board)
    if isinstance(board, str):
        grid = find_grid(board, shape)
    else:
        grid = FoundGrid(_rows_of_table(board, shape), [], [])
    if all(tile in HOLES for row in grid.rows for tile in row):
        raise EmptyBoardError("the board is empty", hint="give at least one tile")
    found = len(grid.rows), len(grid.rows[0])
    check_tile_count(math.prod(found))
    if shape and shape != found:
        raise BoardError("the board is {}x{}, but the shape is {}x{}".format(*found, *shape))
    return grid, fields


def checked_shape(shape: Any) -> Shape:
    """Return `shape` as (rows, columns), or raise BoardError if it is not valid."""
    try:
        rows, cols = map(operator.index, shape)
    except (TypeError, ValueError):
        rows = cols = 0
    if min(rows, cols) < 1:
        raise BoardError(f"shape must be (rows, columns), both 1 or more, not {excerpt(shape)}")
    check_tile_count(rows * cols)
    return rows, cols


def _rows_of_table(board: Any, shape: Shape | None) -> Rows:
    if not _is_sequence(board):
        raise BoardError(
            f"a board is text, a list of rows or an array, not {type(board).__name__}",
            hint="read a file with read_board; a graph already made goes straight to the search",
        )
    check_tile_count(getattr(board, "size", 0))
    if hasattr(board, "to_numpy"):  # Iterating over a DataFrame would give its column names.
        names = [name for name in getattr(board, "columns", []) if isinstance(name, str)]
        board = board.to_numpy(dtype=object, na_value=None)
        # If the file had no separators between its tiles, pandas made a single column, and used the
        # first row as the name of that column.
        is_row = len(names) == 1 and {len(str(row[0])) for row in board} == {len(names[0])}
        if is_row or (names and all(map(_TILE_NAME.fullmatch, names))):
            raise BoardError(
                f"the column names {excerpt(names)} look like the board's first row",
                hint="give read_csv header=None, or pass frame.to_numpy() if they are only names",
            )
    rows = list(islice(board.tolist() if hasattr(board, "tolist") else board, MAX_TILES + 1))
    check_tile_count(len(rows))
    if not all(isinstance(row, str) for row in rows):
        return even_rows(within_limit(map(_row_of_tiles, rows, count())))
    lines = [tidy_text(row).strip("\n") for row in rows]
    while lines and not lines[-1].strip():
        lines.pop()
    if "\n" in "".join(lines):
        raise BoardError("a row holds a line break", hint="pass the whole board as one string")
    return rows_or_tiles(lines, shape)


def _row_of_tiles(row: Any, at: int) -> list[str]:
    if isinstance(row, str):
        return split_line(tidy_text(row).strip("\n"))
    if not _is_sequence(row):
        raise BoardError(f"row {at + 1} is {excerpt(row)}, not a string or a list of tiles", row=at)
    tiles = []
    for column, tile in enumerate(islice(row, MAX_TILES + 1), 1):
        if isinstance(tile, bytes) and tile.isascii():
            tile = tile.decode()
        elif tile is None or (isinstance(tile, float) and math.isnan(tile)):
            tile = ""
        elif not isinstance(tile, str):
            raise BoardError(f"row {at + 1}, column {column} is {excerpt(tile)}, not text", row=at)
        tiles.append(str.strip(tile if tile.isascii() else tidy_text(tile)))
    return tiles


def _is_sequence(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, bytes | Mapping | Set | nx.Graph)
