"""Reading text as rows of tiles. A hole is "", "." or "#". docs/input.md has the main rules."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import dropwhile, islice
from statistics import mode

from ..board.graph import Rows, Shape
from ..errors import BoardError
from ..letters import count_letters, join_qu, split_letters, unquoted
from ..messages import excerpt, kept_warnings, warn
from ..wordlists import bundled_words

MAX_TILES = 2_000_000
CURE = "end a title with ':', or a row with '/'"

_SEPARATORS = "|;,\t"
_WORD = re.compile(r'[^|;,\s"]+')  # Each of `"Qu", I | T`
_LONE_CELL = re.compile(r"(?=(?:.*[|;,\t]){2})[|;,\s]*+[^|;,\t]++[|;,\s]*+")  # `Monday,,`
_BLANK = re.compile(r'[|;,\t "]*+')  # `,,,`
_SLASHED_ROWS = re.compile(r"(?=.*/)(?:[^\W\d_]|[/?.#|;,\s])*+")  # `cat/dog`, but not `Dec 24/25`
# `+--+--+`, `|:-:|`, `=====`, a code fence
_RULE = re.compile(r"(?=.*[|+])[\s|+:]*+[-=][-=\s|+:]*+|\s*+(?:---+|===+|```\w*)\s*+")
# Excel's `sep=;`, `Monday:`, `# My board`; but `# a b` is a row with a hole.
_MARKED = re.compile(r'sep=.$|(?=.*\w\w).*:[|;,\s"]*+$|\s*(?:#+|//) +[^\W\d_]{4}')
_CODE = re.compile(r"""[\[\]{}()"“”]|(?<!\S)'\w\w""")  # `(c) (a)`, `'ab`
_ODD_TILE = re.compile(r"\w{6,}|\w+:|(?<=^\w )-(?=(?: \w -)* \w$)")  # `Remarks`, `A:`, `c - a - t`
_LINE = re.compile(r"^ *+.+", re.MULTILINE)  # Any but a line of spaces
_ROW_NUMBER = re.compile(r"(?i)^ *+(?:row )?[0-9]+[.):] +(?=\S)")  # `1. MBC`, `Row 1: MBC`
_SIZE = re.compile(r"\s*+([0-9]{1,7})(?:\s*+[x×,;]\s*+|\s++)([0-9]{1,7})[\s,;]*+")  # `4 4`, `4x4`


def check_tile_count(count: int) -> None:
    """Refuse a board beyond the stated limit."""
    if count > MAX_TILES:
        raise BoardError(f"the board has more than the limit of {MAX_TILES:,} tiles")


def rows_from_text(text: str, shape: Shape | None, left_out: list[str]) -> Rows:
    """The rows of a board that was typed or saved as one tidied string, less its title."""
    if len(text) > MAX_TILES:  # Each line is a tile at least, but for a title and a size.
        check_tile_count(sum(1 for _ in islice(_LINE.finditer(text), MAX_TILES + 3)) - 2)
    text = re.sub("[─-╿]", "-", re.sub("[│┃║]", "|", text))  # The lines of a drawn box.
    lines = [line for line in _LINE.findall(text) if not _RULE.fullmatch(line)]
    if len(lines) > 1 and all(map(_ROW_NUMBER.match, lines)):
        lines = [_ROW_NUMBER.sub("", line) for line in lines]
    while lines and _BLANK.fullmatch(lines[-1]):
        lines.pop()
    lines[:-1] = dropwhile(lambda line: _BLANK.fullmatch(line) or _MARKED.match(line), lines[:-1])
    blocks = [block.count("\n") + 1 for block in re.split(r"\n *+\n\s*+", text.strip())]
    below = list(dropwhile(_BLANK.fullmatch, lines[1:]))
    if below and _is_title(lines[0], below, is_apart=blocks == [1, len(below)]):
        left_out.append(lines[0])
        lines = below
    if 2 <= blocks[-1] <= len(lines) - 2:  # Perhaps a second grid, such as a map of bonuses.
        warn("a blank line parts the rows, but all were read as one board")
    rows = _rows_under_size(lines, shape)
    for at, line in enumerate(map(" ".join, rows)):
        if _CODE.search(line):
            cause = f"row {at + 1} ({excerpt(line)}) holds brackets or quotes"
            raise BoardError(cause, hint="if they are tiles, write the board as JSON", row=at)
        if (odd := _ODD_TILE.search(line)) and sum(len(tile) > 2 for tile in rows[at]) < 2:
            warn(
                f"{excerpt(odd[0])} in row {at + 1} was read as a tile",
                hint="if it is none, remove it",
            )
    return rows


def rows_from_lines(lines: list[str]) -> Rows:
    """One row for each line, all of one length."""
    rows = within_limit(map(_split, lines))
    if any(separator in line for line in lines for separator in _SEPARATORS):
        rows = _trim_margins(rows)
        if set(map(len, rows)) == {1}:  # The separators were only margins.
            rows = [_split(row[0] or ".") for row in rows]
    elif len({" " in line.strip() for line in lines}) == 2 and len(set(map(len, lines))) == 1:
        warn(
            "the rows line up only if each space is a hole, and were read so",
            hint="write one as '.'",
        )
        return [split_letters(line.replace(" ", ".")) for line in lines]
    if len(set(map(len, rows))) > 1:
        if len(set(map(len, joined := list(map(join_qu, rows))))) == 1:
            return joined
        usual = mode(map(len, rows))
        for at, row in enumerate(rows):  # `P E RS` among rows of four
            if len(row) < usual == len(letters := join_qu(split_letters("".join(row)))):
                warn(f"row {at + 1} ({excerpt(' '.join(row))}) was read as {usual} tiles")
                rows[at] = letters
    return even_rows(rows)


def within_limit(rows: Iterable[list[str]]) -> Rows:
    """Collect rows, and stop as soon as they hold too many tiles."""
    kept, total = [], 0
    for row in rows:
        kept.append(row)
        check_tile_count(total := total + len(row) - row.count(""))
    return kept


def even_rows(rows: Rows) -> Rows:
    """The rows, if they have one length. The error names the first that differs from most."""
    lengths = list(map(len, rows))
    usual = mode(lengths or [0])
    for at, row in enumerate(rows):
        if len(row) != usual:
            cause = f"row {at + 1} ({excerpt(' '.join(row[:40]))}) has {len(row)} tiles"
            cause += f", but row {lengths.index(usual) + 1} has {usual}"
            raise BoardError(cause, hint="write a hole as '.', and end a title with ':'", row=at)
    return rows


def fill(tiles: list[str], shape: Shape | None) -> Rows:
    """Lay tiles out in `shape`, or else in a square."""
    for candidate in (tiles, join_qu(tiles)):
        side = math.isqrt(len(candidate))
        height, width = shape or (side, side)
        if height * width == len(candidate):
            return [candidate[row * width : (row + 1) * width] for row in range(height)]
    if shape:
        raise BoardError(f"{len(tiles)} tiles do not fill the shape {shape[0]}x{shape[1]}")
    raise BoardError(f"{len(tiles)} tiles do not make a square", hint="give the shape, or use '/'")


def _rows_under_size(lines: list[str], shape: Shape | None) -> Rows:
    """A first line of two integers is the size, unless it is a row of a board of digits."""
    if len(lines) < 2 or not (numbers := _SIZE.fullmatch(lines[0])):
        return body_rows(lines, shape)
    size = int(numbers[1]), int(numbers[2])
    rows = body_rows(lines[1:], size if len(lines) == 2 and min(size) > 0 else shape)
    found = (len(rows), len(rows[0]) if rows else 0)
    if found in (size, size[::-1]):
        return rows
    if found[1] == 2 and any(tile.isdigit() for row in rows for tile in row):
        return body_rows(lines, shape)
    raise BoardError(f"the size {size[0]}x{size[1]} stands above a {found[0]}x{found[1]} board")


def body_rows(lines: list[str], shape: Shape | None) -> Rows:
    """The rows of lines that hold nothing else: no title and no size."""
    if len(lines) != 1 or "/" in lines[0]:
        check_tile_count(sum(line.count("/") for line in lines) // 2)
        parts = [part for line in lines for part in line.split("/") if part.strip(" ")]
        return _drop_numbering(rows_from_lines(parts))
    groups = next(iter(_trim_margins([_split(lines[0])])), [])
    if shape and len(groups) == shape[0] * shape[1]:
        return fill(groups, shape)
    if len(groups) == 1 and groups != lines:
        return body_rows(groups, shape)
    lengths = set(map(count_letters, groups))
    if len(groups) > 1 and min(lengths) > 1 and (len(lengths) == 1 or max(lengths) > 2):
        return rows_from_lines(groups)  # Ragged groups are a slip, not a board of long tiles.
    return fill(groups, shape)


def _is_title(line: str, below: list[str], is_apart: bool) -> bool:
    """Whether the first line is more like a title than a row of the board, even a mistyped one."""
    if len(line) > 500 or not re.search(r"[^\W\d_]{3}", line) or _SLASHED_ROWS.fullmatch(line):
        return False
    rows = [] if below[1:] else [_split(below[0])]
    with suppress(BoardError), kept_warnings():  # Only the reading that is chosen should warn.
        rows = _rows_under_size(below, None)
    words, body = _WORD.findall(line), "".join(below)
    lengths = [count_letters(unquoted(word)) for word in words]
    longest = max((count_letters(tile) for row in rows for tile in row), default=0)
    has_own_digit = len(words) > 1 and re.search(r"\d", line) and not re.search(r"\d", body)
    if (below[1:] and _SIZE.fullmatch(below[0])) or (has_own_digit and max(lengths) > longest):
        return True  # `Day 1`
    if not rows or max(lengths) <= longest or 2 * lengths.count(1) >= len(words):
        return False  # `sch a b`
    extra, is_square = sum(lengths) - len(rows[0]), len(rows) == len(rows[0])
    is_odd = len({(s.isupper(), s.islower(), s.strip().isalpha()) for s in (line, below[-1])}) > 1
    if rows[1:] and (below[1:] or words[1:] or "/" in body):  # A lone `latg` is a row, not 2x2.
        if _LONE_CELL.fullmatch(line) or (is_apart and (is_square or is_odd)):
            return True
        if extra not in (0, line.lower().count("qu")):  # One letter off may be a slip in a row.
            return is_square or is_apart or len(words) > 1 or abs(extra) > 1
    is_word = is_square and below[1:] and line.lower() in bundled_words("common")  # `GAME`
    is_odd &= bool(below[1:]) or not body.isalpha()  # A phone's `Pers` over `latg` is plain.
    if (is_apart or is_word or is_odd) and (words[1:] or len(rows) + 1 != len(rows[0])):
        warn(f"{excerpt(line)} was read as a row", hint=CURE)
    return False


def _drop_numbering(rows: Rows) -> Rows:
    """Drop a header of column numbers, and the row numbers under its empty corner."""

    def counts_up(cells: list[str]) -> bool:
        numbers = [re.sub(r"^\D*", "", cell) for cell in cells]  # As in "Column 1".
        return any(numbers == [str(n + start) for n in range(len(cells))] for start in (0, 1))

    if len(rows) < 2 or len(rows[0]) < 2 or not rows[0][1][-1:].isdigit():
        return rows
    corner = int(rows[0][0] == "" and counts_up([row[0] for row in rows[1:]]))
    body = [row[corner:] for row in rows[1:]]
    has_digits = any(tile.isdigit() for row in body for tile in row)
    return body if counts_up(rows[0][corner:]) and not has_digits else rows


def _split(line: str) -> list[str]:
    """The cells of one line, between its separators, or else its letters."""
    separator = next((char for char in _SEPARATORS if char in line), " ")
    # A low estimate, before splitting takes the memory.
    check_tile_count(line.count(separator) // 2 or len(line) // (1 if line.isascii() else 4))
    if separator == " ":
        cells = list(map(unquoted, line.split()))
        return split_letters(cells[0]) if len(cells) == 1 else cells
    cells = re.findall(rf'[{separator}]((?:"[^"]*"|[^{separator}])*+)', separator + line)
    return [unquoted(cell.strip().replace('""', "")).strip() for cell in cells]


def _trim_margins(rows: Rows) -> Rows:
    """Drop the empty columns around a grid. Empty cells inside it stay, as holes."""
    used = [[i for i, cell in enumerate(row) if cell] for row in rows]
    if not any(used):
        return []
    left = min(columns[0] for columns in used if columns)
    right = max(columns[-1] for columns in used if columns) + 1
    check_tile_count((right - left) * used.count([]))
    return [row[left:right] if any(row) else [""] * (right - left) for row in rows]
