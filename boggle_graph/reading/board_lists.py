"""Finding the boards in a file that holds many.

The file may have one board on each line, a table with a column of boards, or several grids.
"""

import csv
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice

from ..board.graph import Shape
from ..board.grid import rows_to_text
from ..errors import BoardError
from ..messages import warn_left_out
from .board_text import MARKED, find_grid

_HEADINGS = ("board", "boards", "grid", "grids", "letters", "tiles", "text", "name", "data")
_LOOK_AHEAD = 1000
_SMALLEST_BOARD = 9  # A line with fewer tiles than a 3x3 board is more likely to be a row.


def boards_in(lines: Iterable[str], shape: Shape | None = None) -> Iterator[tuple[int, str]]:
    """Generate the number of each board's first line, and the board as one line of text."""
    stripped = enumerate(map(str.strip, lines), 1)
    numbered = ((n, line if line.strip(",;") else "") for n, line in stripped)
    # A comment, or a title that ends with a colon, counts as a blank line.
    head = [(n, "" if MARKED.match(line) else line) for n, line in islice(numbered, _LOOK_AHEAD)]
    filled = [(number, line) for number, line in head if line]
    if not filled:
        return
    number, first = filled[0]
    delimiter = next((char for char in "\t;," if char in first), "\t")
    names = [name.strip(' "').lower() for name in first.split(delimiter)]
    if heading := next((name for name in _HEADINGS if name in names), None):
        head, filled = head[number:], filled[1:]
        if any(len(line) == len(first) and line.isalpha() for _, line in filled[:1]):
            raise BoardError(
                f"line {number} ({first!r}) may be a header or a row",
                hint="end a header with ':', or write each board on one line",
            )
    has_gaps = bool(filled) and filled[-1][0] - filled[0][0] >= len(filled)
    left_out: list[str] = []
    for is_filled, block in groupby(chain(head, numbered), lambda pair: bool(pair[1])):
        if is_filled and heading and len(names) > 1:
            for number, line in block:
                cells = next(csv.reader([line], delimiter=delimiter))
                yield number, "".join(cells[names.index(heading) :][:1]).removeprefix("'")
        elif is_filled:
            yield from _boards_in_block(block, shape, has_gaps, left_out)
    warn_left_out(left_out, "the boards")


def _boards_in_block(
    block: Iterator[tuple[int, str]], shape: Shape | None, has_gaps: bool, left_out: list[str]
) -> Iterable[tuple[int, str]]:
    """The boards in a block of lines, each with its line number.

    A block lies between two blank lines. Either each of its lines is a board, or its lines are the
    rows of one board.
    """
    top = list(islice(block, _LOOK_AHEAD))
    text = "\n".join(line for _, line in top)
    width = min(len(re.sub(r'(?i)(?<=q)u|[\s,;|"]', "", line)) for _, line in top)
    is_grid = (has_gaps and width < _SMALLEST_BOARD) or len(top) == width
    if shape:
        is_grid = len(top) == shape[0] and width < 2 * shape[1]
    if not (is_grid and 1 < len(top) < _LOOK_AHEAD) or re.search(r"[/\[{]", text):
        return chain(top, block)
    try:
        if not shape and width >= _SMALLEST_BOARD and math.sqrt(width).is_integer():
            raise BoardError(f"these lines may be {width} boards or one grid", hint="give shape=")
        rows, above, below = find_grid(text, shape)
    except BoardError as error:
        raise error.at(f"line {top[0][0]}") from None
    left_out += above + below
    return [(top[0][0], rows_to_text(rows))] if rows else []
