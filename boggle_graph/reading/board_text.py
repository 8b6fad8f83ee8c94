"""Finding the grid in a text that may also hold a title, a size or the words of a word search.

A line that could be either a row or something else is refused. docs/input.md states the rules.
"""

import re
from collections import Counter
from itertools import islice, pairwise
from string import ascii_uppercase
from typing import NamedTuple, NoReturn

from ..board.graph import Rows, Shape
from ..errors import BoardError
from ..letters import count_letters
from ..messages import excerpt
from ..wordlists import bundled_words
from .board_rows import MAX_TILES, body_rows, check_tile_count, split_line

# Text that marks itself as something other than a row.
MARKED = re.compile(
    r"""
      sep=.$                              # Excel's note of the separator
    | (?=.*\w\w) .* : [|;,\s"]*+ $        # a title such as `Monday:`
    | \s* (\#++|//) [ ] .* [^\W\d_]{4}    # a comment; `# a b` is a row that starts with a hole
    """,
    re.VERBOSE,
)
_BORDER = re.compile(
    r"""
      (?=.*[|+]) [\s|+:]*+ [-=] [-=\s|+:]*+    # `+--+--+` or `|:-:|`
    | \s*+ ([-=][ ]?){3,}+ \s*+                # `-----` or `= = =`
    | ```\w*                                   # a Markdown fence
    """,
    re.VERBOSE,
)
_BLANK = '|;,\t "'  # A spreadsheet writes an empty line as `,,,`.
_WORD = re.compile(r"""[^|;,\s"'/]+""")  # What lies between separators and quotes.
_LONGEST_TEXT = 500  # A longer line is surely a row.
_DIGIT = re.compile(r"\d")
_TITLE_LIKE = re.compile(r"[^\W\d_]{2}(?:[^\W\d_]| \d)")  # `Day` or `No 1`
_SLASHED_ROWS = re.compile(r"(?=.*/)(?:[^\W\d_]|[/?.#|;,\s])*+")  # `cat/dog`, but not `Dec 24/25`
_ONE_CELL_OF_MANY = re.compile(r"[^|;,\t]+[|;,\t]{2,}")  # `Monday,,`
_ROW_NUMBER = re.compile(r"(?i)^ *+(?:row )?[0-9]+[.):] +(?=\S)")  # `1. MBC` or `Row 1: MBC`
_SIZE = re.compile(r"\s*+([1-9][0-9]{0,6})(?:[\sxX×,;]++([1-9][0-9]{0,6}))?[\s,;]*+")  # `4 5`, `4`
# What a row cannot hold. These are looked for in its tiles, with a space between each two.
_NOT_TILES = re.compile(
    r"""
      [\[\]{}()"“”] | (?<!\S)'\w\w               # brackets or quotes, as in a program
    | \w:                                        # a label such as `A:`
    | ^\w ([ ]-[ ]\w){2,} $                      # dashes between the letters, as in `c-a-t`
    | ^(\S[ ]){2,} \w{5} | ^\w{5,} ([ ]\S){2,} $  # a word before or after single letters
    """,
    re.VERBOSE,
)


class Grid(NamedTuple):
    """A board's rows, and the lines of other text above and below them."""

    rows: Rows
    above: list[str]
    below: list[str]


class _Line(NamedTuple):
    number: int
    text: str
    paragraph: int  # This grows at each blank line.
    words: list[str]  # What lies between the separators, near the start of the line.


def find_grid(text: str, shape: Shape | None) -> Grid:
    """Split a tidied text into its grid and the text around that."""
    if len(text) > MAX_TILES:  # Nearly every line holds at least one tile.
        check_tile_count(sum(1 for _ in islice(re.finditer(r"\S.*", text), MAX_TILES + 3)) - 2)
    lines, empty_rows = _lines_of(text)
    if not lines:
        return Grid([], [], [])
    size, start = _find_size(lines)
    grid = _grid_lines(lines[start:], size or shape, has_size_line=bool(size))
    top, bottom = grid[0].number, grid[-1].number
    # A line of empty cells is a row of holes if it lies inside the grid.
    holes = [line for line in empty_rows if top < line.number < bottom]
    texts = [line.text for line in sorted(grid + holes)]
    if len(texts) > 1 and all(map(_ROW_NUMBER.match, texts)):
        texts = [_ROW_NUMBER.sub("", line) for line in texts]
    rows = body_rows(texts, size if size and len(texts) == 1 else shape)
    found = len(rows), len(rows[0]) if rows else 0
    if size and found not in (size, size[::-1]):
        raise BoardError("the size {}x{} stands above a {}x{} board".format(*size, *found))
    if not (size or found == shape or found[0] == found[1] or len(grid) == 1):
        _refuse_other_readings(grid, *found)
    # A single 0 or 1 among many letters is probably a mistyped O or I.
    digits = [line for line in grid if _DIGIT.search(line.text)]
    if len(digits) == 1 < len(grid) and {"0", "1"} & {tile for row in rows for tile in row}:
        _refuse(digits[0], "has a digit among letters", "write the board as JSON if it is a tile")
    for at, row in enumerate(map(" ".join, rows)):
        if _NOT_TILES.search(row):
            raise BoardError(
                f"row {at + 1} ({excerpt(row)}) holds a label, dashes, brackets or quotes",
                row=at,
                hint="remove them, or write the board as JSON if they are tiles",
            )
    above = [line.text for line in lines if line.number < top and not _SIZE.fullmatch(line.text)]
    return Grid(rows, above, [line.text for line in lines if line.number > bottom])


def _lines_of(text: str) -> tuple[list[_Line], list[_Line]]:
    """The lines that hold something unmarked, and the lines that hold only empty cells."""
    text = re.sub("[─-╿]", "-", re.sub("[│┃║]", "|", text))  # These characters draw boxes.
    text = re.sub(
        r"\A(\d+) *\n(\d+) *\n(?=\s*+\D)", r"\1 \2\n\n", text
    )  # Join a size on two lines.
    lines, empty_rows, paragraph = [], [], 0
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip(_BLANK):
            paragraph += 1
            if line.strip(" "):
                empty_rows.append(_Line(number, line, paragraph, []))
        elif MARKED.match(line) or _BORDER.fullmatch(line):
            # A title or a plain rule separates lines as a blank line does. A comment, or a border
            # inside a table, does not.
            paragraph += not re.search("[#/|+]", line)
        else:
            lines.append(_Line(number, line, paragraph, _WORD.findall(line, 0, _LONGEST_TEXT)))
    return lines, empty_rows


def _find_size(lines: list[_Line]) -> tuple[Shape | None, int]:
    """The size that stands above the grid, if any, and the index of the line after it."""
    for at, (line, below) in enumerate(pairwise(lines), 1):
        if numbers := _SIZE.fullmatch(line.text):
            size = int(numbers[1]), int(numbers[2] or numbers[1])
            # Above a row of digits, it is one more row unless it gives exactly the right size.
            if any(map(str.isdigit, below.words)):
                is_size = (len(lines) - at, _width(below)) in (size, size[::-1])
            else:
                is_size = at == 1 or _width(below) in size
            if is_size:
                return size, at
        elif _has_separated_tiles(line) and _has_separated_tiles(below):
            break  # A number further down may count the words.
    return None, 0


def _grid_lines(lines: list[_Line], size: Shape | None, has_size_line: bool) -> list[_Line]:
    """The lines that remain without the lists of words, the titles and the notes."""
    separated = [at for at, line in enumerate(lines) if _has_separated_tiles(line)]
    start, stop = 0, len(lines)
    # `row` is a line that is surely a row, for the others to be compared with.
    row = lines[0 if has_size_line else stop // 2]
    if len(separated) > 1:
        start, stop, row = separated[0], separated[-1] + 1, lines[separated[0]]
    elif size and (width := _width(lines[0])) in size:
        stop, row = sum(size) - width, lines[0]  # The size may give either side first.
    grid = lines[start:stop]
    if not _is_word_list(lines[:start], grid):
        start = 0
    if not _is_word_list(lines[stop:], grid):
        stop = len(lines)
    heights = Counter(line.paragraph for line in lines)
    may_be_rows = [
        at for at in range(start, len(lines[:stop])) if not _is_text(lines[at], row, heights)
    ]
    return lines[may_be_rows[0] : may_be_rows[-1] + 1]


def _is_word_list(lines: list[_Line], grid: list[_Line]) -> bool:
    """Whether the lines beside a grid are plainly words, and cannot be more of its rows."""
    words = ["".join(line.words) for line in lines if min(map(len, line.words), default=0) > 1]
    if not words or (len(words) > 1 and set(map(len, words)) != {_width(grid[0])}):
        return bool(words)
    # The lines are as long as rows. They are still words if a row or a column spells one of them.
    rows = [split_line(line.text.strip(_BLANK)) for line in grid]
    spelled = "/".join(map("".join, [*rows, *zip(*rows, strict=False)])).lower()
    return any(word.lower() in spelled + "/" + spelled[::-1] for word in words)


def _is_text(line: _Line, row: _Line, heights: Counter[int]) -> bool:
    """Whether a line is plainly text, and not a row like `row`, even one with a typing mistake.

    `heights` has the number of lines in each paragraph.
    """
    text, lengths = line.text, list(map(count_letters, line.words))
    if line is row or not _TITLE_LIKE.search(text) or _SLASHED_ROWS.fullmatch(text):
        return False
    if len(text) > _LONGEST_TEXT or _has_separated_tiles(line):
        return False
    width, height = _width(row), heights[row.paragraph]
    is_alone = heights[line.paragraph] == 1 < height
    if "/" in row.text:  # The board is on one line, so the width of its rows is not known.
        return len(lengths) > 1 or is_alone
    if len(lengths) > 1 and _DIGIT.search(text) and not _DIGIT.search(row.text):
        return True  # `Day 1`
    if 2 * lengths.count(1) >= len(lengths) or max(lengths) <= max(map(len, split_line(row.text))):
        return False  # `sch a`, or a row of a board whose tiles are all long
    differs, extra = _style(line) != _style(row), abs(sum(lengths) - width)
    if is_alone:
        return differs or height == width or extra > 1
    if height == width and len(row.words) == 1 and text[1:].islower() == row.text.islower():
        return False  # It has the letter case of the rows, and a square grid needs it as one.
    if _ONE_CELL_OF_MANY.fullmatch(text) or (len(lengths) > 1 and (differs or min(lengths) > 2)):
        return extra > 0 or not text.replace(" ", "").isalpha()
    return differs and extra > 1


def _refuse_other_readings(lines: list[_Line], height: int, width: int) -> None:
    """Refuse lines that make an oblong grid, but may also be two grids, or a grid and a title."""
    paragraphs = {line.paragraph for line in lines}
    if 1 < len(paragraphs) < len(lines):  # A blank line after every row does no harm.
        line = next(line for line in lines if line.paragraph > lines[0].paragraph)
        hint = "keep one grid, remove the blank line, or write a row of holes with '.'"
        _refuse(line, "follows a blank line, and may start a second grid", hint)
    if all(len(line.words) == width > 2 and {*map(len, line.words)} == {width} for line in lines):
        _refuse(lines[0], "may be a row or a whole board", "keep one board, or give shape=")
    # Phones capitalise the first letter, so `Pers` above a single `latg` is a row.
    if height != len(lines) or (
        height == 2 and lines[0].text.istitle() and lines[1].text.isalpha()
    ):
        return
    for line, others in (lines[0], lines[1:]), (lines[-1], lines[:-1]):
        is_alphabet = "".join(line.words) in ascii_uppercase  # A header such as `A B C`
        if "/" in line.text or not (is_alphabet or _TITLE_LIKE.search(line.text)):
            continue
        styles = set(map(_style, others))
        differs = len(styles) == 1 and _style(line) not in styles
        is_run_together = len(line.words) == 1 and sum(map(_has_separated_tiles, others)) > 1
        # A word such as GAME beside a square, most of whose own rows are not words.
        is_word = (
            height - 1 == width > 3 and _is_word(line) and 2 * sum(map(_is_word, others)) < width
        )
        if differs or is_run_together or is_word:
            _refuse(line, "may be a title or a row", "end a title with ':', or a row with '/'")


def _refuse(line: _Line, problem: str, hint: str) -> NoReturn:
    raise BoardError(f"line {line.number} ({excerpt(line.text)}) {problem}", hint=hint)


def _is_word(line: _Line) -> bool:
    return line.text.strip().lower() in bundled_words("common")


def _width(line: _Line) -> int:
    """The number of tiles that a line would have as a row."""
    return len(split_line(line.text.strip(_BLANK)))


def _has_separated_tiles(line: _Line) -> bool:
    """Whether a line is mostly single letters with separators between them, as `Qu I T` is."""
    short = [word for word in line.words if count_letters(word) <= 2]
    has_letter = any(count_letters(word) == 1 and not word.isdigit() for word in short)
    return has_letter and 2 * len(short) > len(line.words) > 1


def _style(line: _Line) -> tuple[bool, ...]:
    """How a line is written: its letter case, and whether it has separators."""
    text = line.text.replace("Qu", "")  # Qu is written so among capitals and among small letters.
    return text.isupper(), text.islower(), len(line.words) > 1
