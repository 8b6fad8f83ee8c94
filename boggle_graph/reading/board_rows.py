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
SEPARATORS = "|;,\t "  # A line is split at the first of these that it has.
# This matches the number at the start of a row, as in `1. MBC` and `Row 1: MBC`.
_ROW_NUMBER = re.compile(r"(?i)^ *+(?:row )?[0-9]+[.):] +(?=\S)")
# This matches a label such as `3`, `3.`, `c3`, `Row 3:` or `Column 3`, and captures its number.
_LABEL = re.compile(r"\D*([0-9]{1,7})[.):]?")


def check_tile_count(count: int) -> None:
    """Refuse a board that is larger than the limit."""
    if count > MAX_TILES:
        raise BoardError(f"the board has more than the limit of {MAX_TILES:,} tiles")


def split_grid(lines: list[str], shape: Shape | None) -> Rows:
    """The rows of a grid, which may be written on one line or with `/` between its rows."""
    if lines[1:] and all(map(_ROW_NUMBER.match, lines)):
        lines = [_ROW_NUMBER.sub("", line) for line in lines]
    if "/" in "".join(lines):
        if sum("/" in line.strip("/ ") for line in lines) > 1:
            raise BoardError("several lines each hold a board", hint="keep one of them")
        return split_rows([part for part in "/".join(lines).split("/") if part.strip(" ")])
    if len(lines) == 1:
        # A single line holds either tiles, as in `m b c a`, or rows, as in `mb ca`.
        lines = split_line(lines[0].strip(SEPARATORS))
        if shape == (len(lines), 1) or any(count_letters(cell) < 2 for cell in lines):
            return _fill(lines, shape)
    return rows_or_tiles(lines, shape)


def rows_or_tiles(lines: list[str], shape: Shape | None) -> Rows:
    """Read each line as a row, or as one tile if `shape` has exactly one cell for each line."""
    if shape and shape[1] > 1 and len(lines) == math.prod(shape):
        return _fill(list(map(str.strip, lines)), shape)
    rows = split_rows(lines)
    if not shape and len(rows) >= 9 and len(rows[0]) == 1 and math.sqrt(len(rows)).is_integer():
        raise BoardError(f"these {len(rows)} tiles may be a column or a square", hint="give shape=")
    return rows


def split_rows(lines: list[str]) -> Rows:
    """One row for each line, all of the same length."""
    rows = within_limit(map(split_line, lines))
    if not (text := "".join(lines)).isalpha():
        if re.search("[|;,\t]", text):
            rows = _without_margins(rows)
        elif spaces_are_holes(lines):
            return [split_letters(line.replace(" ", ".")) for line in lines]
        rows = _without_numbering(rows)
        if _widths(rows) == {1}:  # Only margins or row numbers were separated, not the tiles.
            rows = [split_line(cell or ".") for [cell] in rows]
    if len(_widths(rows)) > 1 and len(_widths(joined := list(map(join_qu, rows)))) == 1:
        return joined
    return even_rows(rows)


def split_line(line: str) -> list[str]:
    """The cells between a line's separators, or its letters if it has no separator."""
    if line.isalpha() and len(line) < 1000:  # The usual case needs none of the steps below.
        return split_letters(line)
    separator = next(filter(line.__contains__, SEPARATORS), " ")
    # Check a low estimate first, because splitting a huge line takes much memory.
    check_tile_count(line.count(separator) // 2 or len(line) // 4)
    if separator == " ":
        cells = [unquoted(cell) if cell[1:] else cell for cell in line.split()]
        return split_letters(cells[0]) if len(cells) == 1 else cells
    # A separator between double quotes is part of its cell, as in a CSV file.
    cells = re.findall(rf'[{separator}]((?:"[^"]*"|[^{separator}])*+)', separator + line)
    return [unquoted(cell.strip().replace('""', "")).strip() for cell in cells]


def within_limit(rows: Iterable[list[str]]) -> Rows:
    """Collect rows, and stop as soon as they hold too many tiles."""
    kept, total = [], 0
    for row in rows:
        kept.append(row)
        check_tile_count(total := total + len(row) - row.count(""))
    return kept


def even_rows(rows: Rows) -> Rows:
    """Check that the rows are equally long. The error names the first row of an unusual length."""
    if len(_widths(rows)) < 2:
        return rows
    lengths = list(map(len, rows))
    usual = mode(lengths)
    at = [length == usual for length in lengths].index(False)
    raise BoardError(
        f"row {at + 1} ({excerpt(' '.join(rows[at][:40]))}) has {counted(lengths[at], 'tile')}, "
        f"but row {lengths.index(usual) + 1} has {usual}",
        row=at,
        hint="write a hole as '.', end a title with ':', and put the size, such as 4x4, "
        "above a grid that has words below it",
    )


def _widths(rows: Rows) -> set[int]:
    return set(map(len, rows))


def _fill(tiles: list[str], shape: Shape | None) -> Rows:
    """Arrange the tiles in `shape`, or in a square if there is no shape.

    If the tiles do not fit, try again with each Q and the U after it joined into one tile.
    """
    height, width = shape or (math.isqrt(len(tiles)),) * 2
    for fitted in tiles, join_qu(tiles):
        if len(fitted) == height * width:
            return [fitted[at : at + width] for at in range(0, len(fitted), width)]
    goal = f"fill the shape {height}x{width}" if shape else "make a square"
    raise BoardError(
        f"{counted(len(tiles), 'tile')} cannot {goal}",
        hint="give the shape, or put '/' between the rows",
    )


def spaces_are_holes(lines: list[str]) -> bool:
    """Whether the spaces in the lines stand for holes, as in `cat`, `d g`, `emu`.

    This is so if the lines are equally long and only some of them have spaces.
    """
    is_mixed = len({" " in line.strip() for line in lines}) == 2 and len(set(map(len, lines))) == 1
    # In a line such as `p e r s`, the spaces separate the tiles and are not holes.
    return is_mixed and not re.search(r"(?m)^\S( \S){3,}$", "\n".join(lines))


def _without_margins(rows: Rows) -> Rows:
    """Drop the empty columns around a grid. Empty cells inside it stay, as holes."""
    used = {at for row in rows for at, cell in enumerate(row) if cell} or {0}
    start, stop = min(used), max(used) + 1
    return [row[start:stop] if any(row) else [""] * (stop - start) for row in rows]


def _without_numbering(rows: Rows) -> Rows:
    """Drop the numbers of the rows and of the columns, unless other tiles are digits too."""
    if len(rows) < 2 or not all(rows):
        return rows
    firsts, top = [row[0] for row in rows], list(filter(None, rows[0]))
    if _counts_up(firsts):
        body = [row[1:] for row in rows]
    elif _counts_up(firsts[1:]):  # The first line is then a header, whatever it calls the columns.
        body = [row[1:] for row in rows[1:]]
    elif _counts_up(top):
        # If a row has more cells than there are column numbers, it starts with a label.
        body = [row[1:] if len(row) > len(top) else row for row in rows[1:]]
    else:
        return rows
    return rows if any(tile.isdigit() for row in body for tile in row) or not all(body) else body


def _counts_up(cells: list[str]) -> bool:
    """Whether the cells are two or more labels that count up from 0 or from 1."""
    if len(cells) < 2 or not all(map(_LABEL.fullmatch, cells)):
        return False
    return {int(_LABEL.sub(r"\1", cell)) - at for at, cell in enumerate(cells)} in ({0}, {1})
