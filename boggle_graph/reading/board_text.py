"""Reading text as rows of tiles, by the rules in docs/input.md. A hole is "", "." or "#"."""

import math
import re
from collections.abc import Iterable
from itertools import dropwhile, islice
from statistics import mode

from ..board.graph import Rows, Shape
from ..errors import BoardError, excerpt, warn
from ..letters import count_letters, split_letters, unquoted
from ..wordlists import bundled_words

MAX_TILES = 2_000_000

_SEPARATORS = "|;,\t"
_WORD = re.compile(r'[^|;,\s"]+')
# Text that ends with a colon, or the only filled cell of three or more.
_LABEL = re.compile(r'(?:.*:|(?=(?:.*[|;,\t]){2})[|;,\s]*+[^|;,\t]++)[|;,\s"]*+')
_BLANK = re.compile(r'[|;,\t "]*+')
_SLASHED_ROWS = re.compile(r"(?=.*/)(?:[^\W\d_]|[/?.#|;,\s])*+")
# A table's rule or a code fence; then Excel's `sep=;` or a comment, which holes must not pass for.
_RULE = re.compile(r"(?=.*[|+])[\s|+:]*+[-=][-=\s|+:]*+|\s*+(?:---+|===+|```\w*)\s*+")
_REMARK = re.compile(r"sep=.$|\s*(?:#+|//) +[^\W\d_]{4}")
_CODE = re.compile(r"""[\[\]{}()"“”]|(?<!\S)'\w\w""")
_NOTE = re.compile(r"\w{6,}")
_LINE = re.compile(r"^ *+.+", re.MULTILINE)
_ROW_NUMBER = re.compile(r"^ *+[0-9]+[.):] +(?=\S)")
_SIZE = re.compile(r"\s*+([0-9]{1,7})(?:\s*+[x×,;]\s*+|\s++)([0-9]{1,7})[\s,;]*+")


def check_tile_count(count: int) -> None:
    """Refuse a board beyond the stated limit."""
    if count > MAX_TILES:
        raise BoardError(f"the board has more than the limit of {MAX_TILES:,} tiles")


def rows_from_text(text: str, shape: Shape | None) -> Rows:
    """The rows of a board that was typed or saved as one tidied string."""
    if len(text) > MAX_TILES:  # Each line is a tile at least, but for a title and a size.
        check_tile_count(sum(1 for _ in islice(_LINE.finditer(text), MAX_TILES + 3)) - 2)
    text = re.sub("[─-╿]", "-", re.sub("[│┃║]", "|", text))  # The lines of a drawn box.
    lines = [line for line in _LINE.findall(text) if not _RULE.fullmatch(line)]
    if len(lines) > 1 and all(map(_ROW_NUMBER.match, lines)):
        lines = [_ROW_NUMBER.sub("", line) for line in lines]
    while lines and _BLANK.fullmatch(lines[-1]):
        lines.pop()
    lines = list(dropwhile(lambda line: _BLANK.fullmatch(line) or _REMARK.match(line), lines))
    blocks = [block.count("\n") + 1 for block in re.split(r"\n *+\n\s*+", text.strip())]
    below = list(dropwhile(_BLANK.fullmatch, lines[1:]))
    if below and _is_title(lines[0], below, is_apart=blocks == [1, len(below)]):
        lines = below
    if 2 <= blocks[-1] <= len(lines) - 2:  # Perhaps a second grid, such as a map of bonuses.
        warn("a blank line parts the rows, but all were read as one board")
    rows = _rows_under_size(lines, shape)
    for at, line in enumerate(map(" ".join, rows)):
        if _CODE.search(line):
            cause = f"row {at + 1} ({excerpt(line)}) holds brackets or quotes"
            raise BoardError(f"{cause}; if they are tiles, write the board as JSON", row=at)
        if (note := _NOTE.search(line)) and sum(len(tile) > 2 for tile in rows[at]) == 1:
            warn(f"{excerpt(note[0])} in row {at + 1} looks like a note, but was read as a tile")
    return rows


def rows_from_lines(lines: list[str]) -> Rows:
    """One row for each line, all of one length."""
    rows = within_limit(map(_split, lines))
    if any(separator in line for line in lines for separator in _SEPARATORS):
        rows = _trim_margins(rows)
        if set(map(len, rows)) == {1}:  # The separators were only margins.
            rows = [_split(row[0] or ".") for row in rows]
    elif len({" " in line.strip() for line in lines}) == 2 and len(set(map(len, lines))) == 1:
        warn("the rows line up only if each space is a hole, and were read so; write one as '.'")
        return [split_letters(line.replace(" ", ".")) for line in lines]
    if len(set(map(len, rows))) > 1 and len({len(_join_qu(row)) for row in rows}) == 1:
        return list(map(_join_qu, rows))
    if rows and all(len(row) > 2 and len(row) % 2 and set(row[1::2]) == {"-"} for row in rows):
        warn("each '-' was read as a tile; put spaces or nothing between tiles")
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
            raise BoardError(f"{cause}; write a hole as '.', and end a title with ':'", row=at)
    return rows


def fill(tiles: list[str], shape: Shape | None) -> Rows:
    """Lay tiles out in `shape`, or else in a square."""
    for candidate in (tiles, _join_qu(tiles)):
        side = math.isqrt(len(candidate))
        height, width = shape or (side, side)
        if height * width == len(candidate):
            return [candidate[row * width : (row + 1) * width] for row in range(height)]
    if shape:
        raise BoardError(f"{len(tiles)} tiles do not fill the shape {shape[0]}x{shape[1]}")
    raise BoardError(f"{len(tiles)} tiles do not make a square; give the shape, or use '/'")


def _rows_under_size(lines: list[str], shape: Shape | None) -> Rows:
    """A first line of two integers is the size, unless it is a row of a board of digits."""
    if len(lines) < 2 or not (numbers := _SIZE.fullmatch(lines[0])):
        return _body_rows(lines, shape)
    size = int(numbers[1]), int(numbers[2])
    rows = _body_rows(lines[1:], size if len(lines) == 2 and min(size) > 0 else shape)
    found = (len(rows), len(rows[0]) if rows else 0)
    if found in (size, size[::-1]):
        return rows
    if found[1] == 2 and any(tile.isdigit() for row in rows for tile in row):
        return _body_rows(lines, shape)
    raise BoardError(f"the size {size[0]}x{size[1]} stands above a {found[0]}x{found[1]} board")


def _body_rows(lines: list[str], shape: Shape | None) -> Rows:
    if len(lines) != 1 or "/" in lines[0]:
        check_tile_count(sum(line.count("/") for line in lines) // 2)
        parts = [part for line in lines for part in line.split("/") if part.strip(" ")]
        return _drop_numbering(rows_from_lines(parts))
    groups = next(iter(_trim_margins([_split(lines[0])])), [])
    if shape and len(groups) == shape[0] * shape[1]:
        return fill(groups, shape)
    if len(groups) == 1 and groups != lines:
        return _body_rows(groups, shape)
    lengths = set(map(count_letters, groups))
    if len(groups) > 1 and min(lengths) > 1 and (len(lengths) == 1 or max(lengths) > 2):
        return rows_from_lines(groups)  # Ragged groups are a slip, not a board of long tiles.
    return fill(groups, shape)


def _is_title(line: str, below: list[str], is_apart: bool) -> bool:
    """Whether the first line cannot be a row of the board under it, not even a mistyped one."""
    if len(line) > 500 or not re.search(r"[^\W\d_]{3}", line) or _SLASHED_ROWS.fullmatch(line):
        return False
    words, body = _WORD.findall(line), "".join(below)
    lengths = [count_letters(unquoted(word)) for word in words]
    try:
        rows = _rows_under_size(below, None)
    except BoardError:
        if below[1:]:
            return line.rstrip().endswith(":")
        rows = [_split(below[0])]
    if _SIZE.fullmatch(below[0]) and below[1:]:
        return True
    if max(lengths) <= max((count_letters(tile) for row in rows for tile in row), default=0):
        return False
    has_own_digit = len(words) > 1 and re.search(r"\d", line) and not re.search(r"\d", body)
    if len(rows) > 1 and (has_own_digit or _LABEL.fullmatch(line)):
        return True
    if 2 * sum(len(word) == 1 and word.isalpha() for word in words) >= len(words):
        return False  # A spaced row with a long tile is still mostly single letters.
    extra = sum(lengths) - len(rows[0])
    misfit = 0 if extra == line.lower().count("qu") else abs(extra)
    if len(rows) < 2 or (len(words) == 1 and len(below) == 1 and "/" not in body):
        if is_apart or len(words) > 1 or len(_WORD.findall(body)) > 1:
            warn(f"{excerpt(line)} was read as a row; if it is one, end it with '/'")
        return False
    if len(words) > 1:
        return misfit > 0
    return _is_title_word(words[0], below, (len(rows), len(rows[0])), misfit, is_apart)


def _is_title_word(word: str, below: list[str], shape: Shape, misfit: int, is_apart: bool) -> bool:
    """The same for one word, which has `misfit` letters more or fewer than the rows below."""
    body, is_square, is_capitalised = "".join(below), shape[0] == shape[1], word.istitle()
    stands_out = is_capitalised and (is_apart or (body.isupper() and not word.startswith("Qu")))
    is_spaced = len(_WORD.findall(below[-1])) > 1
    if is_spaced and (is_square or stands_out or is_apart or misfit > 1):
        return True
    if misfit > 1 or (misfit and is_square) or (is_apart and (is_square or is_capitalised)):
        return stands_out or (is_square and (is_capitalised or is_apart))
    # It could be a row. A phone capitalises one too, and then the row completes a square.
    looks_odd = (is_capitalised or is_spaced) and shape[0] + 1 != shape[1]
    has_other_case = (word.isupper() and body.islower()) or (word.islower() and body.isupper())
    is_english = (is_square or is_spaced) and word.lower() in bundled_words("common")
    is_title = stands_out and looks_odd and (is_square or misfit > 0)
    if looks_odd or (not misfit and (is_apart or has_other_case or is_english)):
        kind = "title" if is_title else "row"
        warn(f"{excerpt(word)} was read as a {kind}; end a title with ':', or a row with '/'")
    return is_title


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


def _join_qu(tiles: list[str]) -> list[str]:
    joined: list[str] = []
    for tile in tiles:
        is_qu = tile in ("u", "U") and joined[-1:] in (["q"], ["Q"])
        joined.append(joined.pop() + tile if is_qu else tile)
    return joined
