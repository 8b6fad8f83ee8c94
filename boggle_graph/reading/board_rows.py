"""Splitting lines into rows of tiles, once it is known that each line is part of the grid.

A hole is "", "." or "#". docs/input.md states the rules.
"""

import math
import re
from collections.abc import Iterable
from statistics import mode

from ..board.graph import Rows, Shape
from ..errors import BoardError
from ..letters import count_letters, join_qu, split_letters, unquoted
from ..messages import counted, excerpt

MAX_TILES = 2_000_000
_SEPARATORS = "|;,\t"
_ROW_NUMBER = re.compile(r"(?i)^ *+(?:row )?[0-9]+[.):] +(?=\S)")  # `1. MBC` or `Row 1: MBC`
# This matches a label such as `3`, `3.`, `c3`, `Row 3:` or `Column 3`, and captures its number.
_LABEL = re.compile(r"\D*([0-9]{1,7})[.):]?")


def check_tile_count(count: int) -> None:
    """Refuse a board that is larger than the limit."""
    if count > MAX_TILES:
        raise BoardError(f"the board has more than the limit of {MAX_TILES:,} tiles")


def body_rows(lines: list[str], shape: Shape | None) -> Rows:
    """The rows of a grid, which may be written on one line or with `/` between its rows."""
    if lines[1:] and all(map(_ROW_NUMBER.match, lines)):
        lines = [_ROW_NUMBER.sub("", line) for line in lines]
    if "/" in (text := "/".join(lines)):
        check_tile_count(text.count("/") // 2)
        if sum("/" in line.strip("/ ") for line in lines) > 1:
            raise BoardError("several lines each hold a board", hint="keep one of them")
        parts = [part for part in text.split("/") if part.strip(" ")]
        return stacked_rows(lines, shape) if parts == lines else rows_from_lines(parts)
    groups = next(iter(_trim_margins([split_line(lines[0])])), [])
    if shape and len(groups) == math.prod(shape):
        return _fill(groups, shape)
    if len(groups) == 1 and groups != lines:  # The line was in quotes, or between separators.
        return body_rows(groups, shape)
    lengths = set(map(count_letters, groups))
    # Read `mbc ara nmo` as three rows. Read `mbc ar nmo` as three rows too, so that it is refused
    # because the rows have different lengths.
    if len(groups) > 1 and min(lengths) > 1 and (len(lengths) == 1 or max(lengths) > 2):
        return rows_from_lines(groups)
    return _fill(groups, shape)


def stacked_rows(lines: list[str], shape: Shape | None) -> Rows:
    """Read each line as a row, or as one tile if `shape` has exactly one cell for each line."""
    if shape and shape[1] > 1 and len(lines) == math.prod(shape):
        return _fill(list(map(str.strip, lines)), shape)
    rows = rows_from_lines(lines)
    if not shape and len(rows) >= 9 and len(rows[0]) == 1 and math.sqrt(len(rows)).is_integer():
        raise BoardError(f"these {len(rows)} tiles may be a column or a square", hint="give shape=")
    return rows


def rows_from_lines(lines: list[str]) -> Rows:
    """One row for each line, all of the same length."""
    rows = within_limit(map(split_line, lines))
    if re.search(f"[{_SEPARATORS}]", "".join(lines)):
        rows = _trim_margins(rows)
    elif _spaces_are_holes(lines):
        return [split_letters(line.replace(" ", ".")) for line in lines]
    rows = _without_numbering(rows)
    if set(map(len, rows)) == {1}:  # Only margins or row numbers were separated, not the tiles.
        rows = [split_line(row[0] or ".") for row in rows]
    if len(set(map(len, rows))) > 1 and len(set(map(len, joined := [*map(join_qu, rows)]))) == 1:
        return joined
    return even_rows(rows)


def within_limit(rows: Iterable[list[str]]) -> Rows:
    """Collect rows, and stop as soon as they hold too many tiles."""
    kept, total = [], 0
    for row in rows:
        kept.append(row)
        check_tile_count(total := total + len(row) - row.count(""))
    return kept


def even_rows(rows: Rows) -> Rows:
    """Check that the rows are equally long. The error names the first row of an unusual length."""
    lengths = list(map(len, rows))
    usual = mode(lengths or [0])
    for at, row in enumerate(rows):
        if len(row) != usual:
            raise BoardError(
                f"row {at + 1} ({excerpt(' '.join(row[:40]))}) has {counted(len(row), 'tile')}, "
                f"but row {lengths.index(usual) + 1} has {usual}",
                row=at,
                hint="write a hole as '.', end a title with ':', and put the size, such as 4x4, "
                "above a grid that has words below it",
            )
    return rows


def split_line(line: str) -> list[str]:
    """The cells between a line's separators, or its letters if it has no separator."""
    if line.isalpha() and len(line) < 1000:  # The usual case needs none of the steps below.
        return split_letters(line)
    separator = next((char for char in _SEPARATORS if char in line), " ")
    # Check a low estimate first, because splitting a huge line takes much memory.
    check_tile_count(line.count(separator) // 2 or len(line) // (1 if line.isascii() else 4))
    if separator == " ":
        cells = [unquoted(cell) if cell[1:] else cell for cell in line.split()]
        return split_letters(cells[0]) if len(cells) == 1 else cells
    cells = re.findall(rf'[{separator}]((?:"[^"]*"|[^{separator}])*+)', separator + line)
    return [unquoted(cell.strip().replace('""', "")).strip() for cell in cells]


def _spaces_are_holes(lines: list[str]) -> bool:
    """Whether the spaces in the lines stand for holes, as in `cat`, `d g`, `emu`.

    This is so if the lines are equally long and only some of them have spaces.
    """
    is_mixed = len({" " in line.strip() for line in lines}) == 2 and len(set(map(len, lines))) == 1
    # In a line such as `p e r s`, the spaces separate the tiles and are not holes.
    return is_mixed and not any(re.fullmatch(r"\S( \S){3,}", line) for line in lines)


def _fill(tiles: list[str], shape: Shape | None) -> Rows:
    """Arrange the tiles in `shape`, or in a square if there is no shape.

    If the tiles do not fit, try again with each Q and the U after it joined into one tile.
    """
    for candidate in (tiles, join_qu(tiles)):
        side = math.isqrt(len(candidate))
        height, width = shape or (side, side)
        if height * width == len(candidate):
            return [candidate[row * width : (row + 1) * width] for row in range(height)]
    goal = "fill the shape {}x{}".format(*shape) if shape else "make a square"
    raise BoardError(
        f"{counted(len(tiles), 'tile')} cannot {goal}",
        hint="give the shape, or put '/' between the rows",
    )


def _without_numbering(rows: Rows) -> Rows:
    """Drop the numbers of the rows and of the columns, unless other tiles are digits too."""
    if len(rows) < 2 or not all(rows):
        return rows
    firsts = [row[0] for row in rows]
    if _counts_up(firsts):
        body = [row[1:] for row in rows]
    elif _counts_up(firsts[1:]):  # The first line is then a header, whatever it calls the columns.
        body = [row[1:] for row in rows[1:]]
    # The first row may number the columns. Skip its first cell if that cell is empty.
    elif _counts_up(numbers := rows[0][not rows[0][0] :]):
        # If a row has one cell more than there are column numbers, its first cell is a label, such
        # as a letter.
        body = [row[len(row) == len(numbers) + 1 :] for row in rows[1:]]
    else:
        return rows
    return rows if any(tile.isdigit() for row in body for tile in row) or not all(body) else body


def _counts_up(cells: list[str]) -> bool:
    """Whether the cells are two or more labels that count up from 0 or from 1."""
    if len(cells) < 2 or not all(map(_LABEL.fullmatch, cells)):
        return False
    return {int(_LABEL.sub(r"\1", cell)) - at for at, cell in enumerate(cells)} in ({0}, {1})


def _trim_margins(rows: Rows) -> Rows:
    """Drop the empty columns around a grid. Empty cells inside it stay, as holes."""
    used = [[i for i, cell in enumerate(row) if cell] for row in rows]
    if not any(used):
        return []
    left = min(columns[0] for columns in used if columns)
    right = max(columns[-1] for columns in used if columns) + 1
    check_tile_count((right - left) * used.count([]))
    return [row[left:right] if any(row) else [""] * (right - left) for row in rows]
