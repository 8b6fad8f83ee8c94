"""Finding the boards in a file that holds many.

The file may have one board on each line, a table with a column of boards, or several grids.
"""

import csv
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, count, dropwhile, groupby, islice

from ..board.graph import Shape
from ..board.grid import rows_to_text
from ..errors import BoardError
from ..messages import warn_left_out
from .board_text import MARKED, find_grid
from .literals import value_of

_HEADINGS = ("board", "boards", "grid", "grids", "letters", "tiles", "text", "name", "data")
_LOOK_AHEAD = 1000
_SMALLEST_BOARD = 9  # A line with fewer tiles than a 3x3 board is more likely to be a row.


def boards_in(lines: Iterable[str], shape: Shape | None = None) -> Iterator[tuple[int, str]]:
    """Generate the number of each board's first line, and the board as one line of text."""
    numbered = dropwhile(_is_blank, enumerate(map(str.strip, lines), 1))
    if not (head := list(islice(numbered, _LOOK_AHEAD))):
        return
    number, first = head[0]
    delimiter = next(filter(first.__contains__, "\t;,"), "\t")
    names = [name.strip(' "') for name in first.split(delimiter)]
    column = value_of(dict(zip(names, count())), _HEADINGS)
    if column is not None:
        del head[0]
        if head and len(head[0][1]) == len(first) and head[0][1].isalpha():
            raise BoardError(
                f"line {number} ({first!r}) may be a header or a row",
                hint="end a header with ':', or write each board on one line",
            )
    has_gaps = sum(not is_blank for is_blank, _ in groupby(head, _is_blank)) > 1
    left_out: list[str] = []
    for is_blank, block in groupby(chain(head, numbered), _is_blank):
        if is_blank:
            continue
        if column is None or len(names) == 1:
            yield from _boards_in_block(block, shape, has_gaps, left_out)
            continue
        for number, line in block:
            cells = next(csv.reader([line], delimiter=delimiter))
            # A spreadsheet puts `'` before a cell that starts like a formula.
            yield number, "".join(cells[column : column + 1]).removeprefix("'")
    warn_left_out(left_out, "the boards")


def _is_blank(numbered_line: tuple[int, str]) -> bool:
    """Whether a line is empty, a comment, or a title that ends with a colon."""
    _, line = numbered_line
    # To save time, do not try the pattern on a line such as `ab/cd`, which has none of its signs.
    may_be_marked = ":" in line or " " in line or "=" in line
    return not line.strip(",;") or (may_be_marked and bool(MARKED.match(line)))


def _boards_in_block(
    block: Iterator[tuple[int, str]], shape: Shape | None, has_gaps: bool, left_out: list[str]
) -> Iterable[tuple[int, str]]:
    """The boards in a block of lines, each with its line number.

    A block lies between two blank lines. Either each of its lines is a board, or its lines are the
    rows of one board.
    """
    top = dict(islice(block, _LOOK_AHEAD))
    text, height = "\n".join(top.values()), len(top)
    width = min(map(len, re.sub(r'(?i)(?<=q)u|[ \t,;|"]', "", text).split("\n")))
    if shape:
        is_grid = height == shape[0] and width < 2 * shape[1]
    else:
        is_grid = height == width or (has_gaps and width < _SMALLEST_BOARD)
    if not (is_grid and 1 < height < _LOOK_AHEAD) or re.search(r"[/\[{]", text):
        return chain(top.items(), block)
    try:
        if not shape and width >= _SMALLEST_BOARD and math.sqrt(width).is_integer():
            raise BoardError(f"these lines may be {width} boards or one grid", hint="give shape=")
        rows, above, below = find_grid(text, shape)
    except BoardError as error:
        raise error.at(f"line {min(top)}") from None
    left_out += above + below
    return [(min(top), rows_to_text(rows))] if rows else []
