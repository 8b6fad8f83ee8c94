"""Finding the grid in a text that may also hold a title, a size or the words of a word search.

A line that could be either a row or something else is refused. docs/input.md states the rules.
"""

import re
from collections import Counter
from itertools import dropwhile, islice, pairwise
from string import ascii_uppercase
from typing import NamedTuple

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
_THREE_LETTERS = re.compile(r"[^\W\d_]{3}")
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


def find_grid(text: str, shape: Shape | None) -> Grid:
    """Split a tidied text into its grid and the text around that."""
    if len(text) > MAX_TILES:  # Nearly every line holds at least one tile.
        check_tile_count(sum(1 for _ in islice(re.finditer(r"\S.*", text), MAX_TILES + 3)) - 2)
    plain = re.sub("[─-╿]", "-", re.sub("[│┃║]", "|", text))  # These characters draw boxes.
    plain = re.sub(r"\A([0-9]+) *\n([0-9]+) *\n(?=\s*+\D)", r"\1 \2\n\n", plain)  # A two-line size
    lines, hole_rows, paragraph = [], [], 0
    for number, line in enumerate(plain.split("\n"), 1):
        if not line.strip(_BLANK):
            paragraph += 1
            hole_rows += [_Line(number, line, paragraph)] if line.strip(" ") else []
        elif MARKED.match(line) or _BORDER.fullmatch(line):
            # A title or a plain rule separates lines as a blank line does. A comment does not.
            paragraph += not re.search("[#/|+]", line)
        else:
            lines.append(_Line(number, line, paragraph))
    if not lines:
        return Grid([], [], [])
    grid = _without_text(_without_word_lists(lines))
    first = grid[0]
    if size := _size_above(grid):
        grid = grid[1:]
    grid = _without_words_below(grid, size or shape)
    last = grid[-1]
    # A line of empty cells is a row of holes if it lies inside the grid.
    inside = [line for line in hole_rows if grid[0].number < line.number < last.number]
    texts = [line.text for line in sorted(grid + inside)]
    if len(texts) > 1 and all(map(_ROW_NUMBER.match, texts)):
        texts = [_ROW_NUMBER.sub("", line) for line in texts]
    rows = body_rows(texts, size if size and len(texts) == 1 else shape)
    found = len(rows), len(rows[0]) if rows else 0
    if size and found not in (size, size[::-1]):
        raise BoardError("the size {}x{} stands above a {}x{} board".format(*size, *found))
    if found != shape and not size:
        _refuse_doubtful_rows(grid, *found)
    for at, row in enumerate(map(" ".join, rows)):
        if _NOT_TILES.search(row):
            raise BoardError(
                f"row {at + 1} ({excerpt(row)}) holds a label, dashes, brackets or quotes",
                row=at,
                hint="remove them, or write the board as JSON if they are tiles",
            )
    above = [line.text for line in lines if line.number < first.number]
    return Grid(rows, above, [line.text for line in lines if line.number > last.number])


def _without_word_lists(lines: list[_Line]) -> list[_Line]:
    """Drop a list of words beside a grid whose tiles are separated, or above a grid's size."""
    separated = [at for at, line in enumerate(lines) if _has_separated_tiles(line.text)]
    if len(separated) < 2:
        for at, (line, row) in enumerate(pairwise(lines)):
            size = _SIZE.fullmatch(line.text)
            if size and str(_width(row.text)) in size.groups() and _THREE_LETTERS.search(row.text):
                return lines[at:]
        return lines
    start, stop = separated[0], separated[-1] + 1
    grid, above, below = lines[start:stop], lines[:start], lines[stop:]
    kept_above = [] if _is_word_list(above, grid) else above
    return kept_above + grid + ([] if _is_word_list(below, grid) else below)


def _without_words_below(lines: list[_Line], size: Shape | None) -> list[_Line]:
    """Drop a list of words below a grid whose size is given, with either side first."""
    width = _width(lines[0].text)
    if not size or width not in size:
        return lines
    height = size[0] if width == size[1] else size[1]
    return lines[:height] if _is_word_list(lines[height:], lines[:height]) else lines


def _is_word_list(lines: list[_Line], grid: list[_Line]) -> bool:
    """Whether the lines beside a grid are plainly words, and cannot be more of its rows."""
    split = [_words(line.text) for line in lines]
    words = ["".join(parts) for parts in split if min(map(len, parts), default=0) > 1]
    if len(words) > 1 and set(map(len, words)) != {_width(grid[0].text)}:
        return True
    # The lines are as long as rows. They are still words if the grid spells one of them.
    rows = [split_line(line.text.strip(_BLANK)) for line in grid]
    spelled = "/".join(map("".join, [*rows, *zip(*rows, strict=False)])).lower()
    return any(word.lower() in spelled + "/" + spelled[::-1] for word in words)


def _without_text(lines: list[_Line]) -> list[_Line]:
    """Drop the titles from the top and the notes from the bottom."""
    below_size = [line for above, line in pairwise(lines) if _SIZE.fullmatch(above.text)]
    separated = [line for line in lines if _has_separated_tiles(line.text)]
    # A line that is surely a row, for the others to be compared with.
    row = (separated if len(separated) > 1 else below_size or lines[len(lines) // 2 :])[0]
    sizes = Counter(line.paragraph for line in lines)

    def may_be_row(line: _Line) -> bool:
        is_alone = sizes[line.paragraph] == 1 and sizes[row.paragraph] > 1
        return line == row or not _is_text(line.text, row.text, is_alone, sizes[row.paragraph])

    start = next(at for at, line in enumerate(lines) if may_be_row(line))
    return list(dropwhile(lambda line: not may_be_row(line), reversed(lines[start:])))[::-1]


def _is_text(line: str, row: str, is_alone: bool, height: int) -> bool:
    """Whether a line is plainly text, and not a row like `row`, even one with a typing mistake.

    `is_alone` says that a blank line separates it from the rows, of which there are `height`.
    """
    if not _THREE_LETTERS.search(line) or _SLASHED_ROWS.fullmatch(line) or len(line) > 500:
        return False
    lengths = list(map(count_letters, _words(line)))
    if len(lengths) > 1 and re.search(r"\d", line) and not re.search(r"\d", row):
        return not _has_separated_tiles(line)  # `Day 1`, but not `Row 1: c a t`
    if "/" in row:
        return len(lengths) > 1 or is_alone
    if 2 * lengths.count(1) >= len(lengths) or max(lengths) <= max(map(len, split_line(row))):
        return False  # `sch a`, or a row of a board whose tiles are all long
    width = _width(row)
    if (
        height == width
        and not is_alone
        and line[1:].islower() == row.islower()
        and len(_words(row)) == 1
    ):
        return False  # It is written like the rows, and a square grid needs it as one.
    differs = _style(line) != _style(row)
    if is_alone:
        return differs or height == width or abs(sum(lengths) - width) > 1
    if _ONE_CELL_OF_MANY.fullmatch(line) or (len(lengths) > 1 and (differs or min(lengths) > 2)):
        return not line.replace(" ", "").isalpha() or sum(lengths) != width
    return differs and abs(sum(lengths) - width) > 1


def _size_above(lines: list[_Line]) -> Shape | None:
    """The size that the first line gives, unless it is a row of a board of digits."""
    if len(lines) < 2 or not (numbers := _SIZE.fullmatch(lines[0].text)):
        return None
    size = int(numbers[1]), int(numbers[2] or numbers[1])
    fits = (len(lines) - 1, _width(lines[1].text)) in (size, size[::-1])
    has_digits = any(word.isdigit() for line in lines[1:3] for word in _words(line.text))
    return None if has_digits and not fits else size


def _refuse_doubtful_rows(lines: list[_Line], height: int, width: int) -> None:
    """Refuse lines that make a grid, but could also be two grids, or a grid with a title."""
    if height == width:
        return
    if height > len(lines) == width > 2 and "/" not in lines[0].text:
        hint = "remove it, or write its holes as '.'"
        raise BoardError("a line of empty cells may be a row of holes, or a blank line", hint=hint)
    groups = [paragraph for paragraph, n in Counter(x.paragraph for x in lines).items() if n > 1]
    if len(groups) > 1:
        second = next(line for line in lines if line.paragraph == groups[1])
        raise BoardError(
            f"line {second.number} ({excerpt(second.text)}) may start a second grid",
            hint="keep one grid, or remove the blank line, or give shape=",
        )
    if height != len(lines) or height < 2:
        return
    if all(len(word) == width > 2 for line in lines for word in _words(line.text)[1:] or [""]):
        raise BoardError("each line may be a row or a whole board", hint="give shape=")
    # With two lines, only the first is checked against the other.
    for line, others in [(lines[0], lines[1:]), (lines[-1], lines[:-1])][: height - 1]:
        is_alphabet = "".join(_words(line.text)) in ascii_uppercase  # A header such as `A B C`
        if "/" in line.text or not (is_alphabet or _TITLE_LIKE.search(line.text)):
            continue
        # Phones capitalise the first letter, so `Pers` above a single `latg` is a row.
        text = line.text if others[1:] or not others[0].text.islower() else line.text.lower()
        styles = {_style(other.text) for other in others}
        is_run_together = (
            len(_words(text)) == 1 and sum(len(_words(other.text)) > 1 for other in others) > 1
        )
        differs = is_run_together or (len(styles) == 1 and _style(text) not in styles)
        is_alone = bool(groups) and line.paragraph not in groups
        is_only_word = (
            height - 1 == width > 3 and _is_word(line) and 2 * sum(map(_is_word, others)) < width
        )
        if differs or is_alone or is_only_word:
            raise BoardError(
                f"line {line.number} ({excerpt(line.text)}) may be a title or a row",
                hint="end a title with ':', or end a row with '/'",
            )


def _is_word(line: _Line) -> bool:
    return line.text.strip().lower() in bundled_words("common")


def _words(line: str) -> list[str]:
    return _WORD.findall(line, 0, 500)  # The start of a long line says enough about it.


def _width(line: str) -> int:
    """The number of tiles that a line would have as a row."""
    return len(split_line(line.strip(_BLANK)))


def _has_separated_tiles(line: str) -> bool:
    """Whether a line is mostly single letters with separators between them, as `Qu I T` is."""
    words = _words(line)
    short = [word for word in words if count_letters(word) <= 2]
    has_letter = any(count_letters(word) == 1 and not word.isdigit() for word in short)
    return has_letter and 2 * len(short) > len(words) > 1 and not _SIZE.fullmatch(line)


def _style(line: str) -> tuple[bool, ...]:
    """How a line is written: its letter case, and whether it has separators."""
    line = line.replace("Qu", "")  # Qu is written so among capitals and among small letters.
    return line.isupper(), line.islower(), len(_words(line)) > 1
