"""Finding the boards in a file of many: one a line, a column of a table, or grids."""

import csv
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice

from ..board.graph import Shape
from ..board.grid import rows_to_text
from ..errors import BoardError
from ..messages import reporting, warn
from .board_text import CURE, rows_from_text

_HEADINGS = ("board", "boards", "grid", "grids", "letters", "tiles", "text", "name", "data")
_LOOK_AHEAD = 1000


def boards_in(lines: Iterable[str], shape: Shape | None = None) -> Iterator[tuple[int, str]]:
    """Lazily, the number of each board's first line, and the board as one line of text."""
    numbered: Iterator[tuple[int, str]] = enumerate(map(str.strip, lines), 1)
    head = list(islice(numbered, _LOOK_AHEAD))
    filled = [(number, line) for number, line in head if line.strip(",;")]
    if not filled:
        return
    delimiter = next((char for char in "\t;," if char in filled[0][1]), "\t")
    names = [name.strip(' "').lower() for name in filled[0][1].split(delimiter)]
    heading = next((name for name in _HEADINGS if name in names), None)
    with reporting("the boards", CURE) as left_out:
        if heading:
            head, filled = head[filled[0][0] :], filled[1:]
            left_out += [heading for _, row in filled[:1] if len(row) == len(heading)]  # A row?
        has_gaps = bool(filled) and filled[-1][0] - filled[0][0] >= len(filled)
        for is_filled, block in groupby(chain(head, numbered), lambda r: bool(r[1].strip(",;"))):
            if is_filled and heading and len(names) > 1:
                for number, line in block:
                    cells = next(csv.reader([line], delimiter=delimiter))
                    yield number, "".join(cells[names.index(heading) :][:1]).removeprefix("'")
            elif is_filled:
                yield from _boards_in_block(block, shape, has_gaps, left_out)


def _boards_in_block(
    block: Iterator[tuple[int, str]], shape: Shape | None, has_gaps: bool, left_out: list[str]
) -> Iterable[tuple[int, str]]:
    """The lines between two blank ones: a board each, or the rows of one."""
    top = list(islice(block, _LOOK_AHEAD))
    text = "\n".join(line for _, line in top)
    width = min(len(re.sub(r'(?i)(?<=q)u|[\s,;|"]', "", line)) for _, line in top)
    is_grid = (has_gaps and width < 9) or len(top) == width
    if shape:
        is_grid = len(top) == shape[0] and width < 2 * shape[1]
    if not (is_grid and 1 < len(top) < _LOOK_AHEAD) or re.search(r"[/\[{]", text):
        return chain(top, block)
    if not shape and width >= 9 and math.sqrt(width).is_integer():
        warn(f"each of {width} lines of {width} tiles was read as a board; if not, give the shape")
        return top
    try:
        return [(top[0][0], rows_to_text(rows_from_text(text, shape, left_out)))]
    except BoardError as error:
        raise error.at(f"line {top[0][0]}") from None
