"""Finding the grid in a text that may also hold a title, a size or the words of a word search.

A line that could be either a row or something else is refused. docs/input.md states the rules.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import ne
from statistics import median
from typing import NamedTuple

from ..board.graph import Rows, Shape
from ..errors import BoardError
from ..letters import count_letters
from ..messages import excerpt
from ..wordlists import bundled_words
from .board_rows import MAX_TILES, SEPARATORS, spaces_are_holes, split_grid, split_line
from .word_tables import most

# This matches lines that are clearly not rows of a board.
MARKED = re.compile(
    r"""(?x)
      sep=.$                            # Excel names its separator in a line such as `sep=;`.
    | (?=.*\w\w) .* : [|;,\s"]*+ $      # A title ends with a colon, as in `Monday:`.
    | \s* (\#++|//) [ ] .* [^\W\d_]{4}  # A comment has a word of four letters. `# a b` is a row.
    """
)
_BORDER = re.compile(
    r"""(?x)
      (?=.*[|+]) [\s|+:]*+ [-=] [-=\s|+:]*+  # A table has borders such as `+--+--+` and `|:-:|`.
    | \s*+ ([-=][ ]?){3,}+ \s*+              # A horizontal line is `-----` or `= = =`.
    | ```\w*                                 # Markdown puts code between lines of three backticks.
    """
)
# This matches a board of only letters, such as `ca/ts`, or lines such as `ca` or `c a`.
_ONLY_LETTERS = re.compile(
    r"(?ai)(?:[a-z]++/?)++\n?|(?:[a-z]++\n?)++|(?:[a-z](?: [a-z])++(?:\n|\Z))++"
)
_WORD = re.compile(r"""[^|;,\s"'/]+""")  # A word is any text between separators and quotes.
# This finds a letter, but not the `x` of a size such as `4x5`.
_TEXT = re.compile(r"(?<!\d)[^\W\d_]")
_DIGIT = re.compile(r"\d")
_TITLE_LIKE = re.compile(
    r"""(?x)
    (?! (?=.*/) (?:[^\W\d_]|[/?.\#|;,\s])*+ $ )  # A line such as `cat/dog` is not a title.
    .{0,90}? [^\W\d_]{2} (?:[^\W\d_]|[ ]\d)      # A title has three letters together, or is `No 1`.
    """
)
# This finds a sign that spaces are holes: a line such as `E  H`, whose only gap is a wide one, or a
# line with several gaps that lies between two lines without any.
_HOLED = re.compile(r"(?m)^\w++  ++\w++$|^\w++\n(?:\w++ ++){2,}\w++\n\w++$")
# This matches a title, names of columns as in `A B C`, or two-letter words as in `ME,MR`.
_HEADER_LIKE = re.compile(
    _TITLE_LIKE.pattern + r"| \W*A\W+B\b[^/]*$ | \W*(?:(?!qu)(?:[A-Z]{2}|[a-z]{2})\b[^\w/]*){2,}$"
)
# This matches the start of a text, up to the end of the grid's size.
_SIZE = re.compile(
    r"""(?x)
    (?: (?=.*[^\W\d_]{3}|.*\w\w[ ]|[^\w\n]*+\n) .*+\n ){0,999}?  # Titles and words may come first.
    (?! \d{3,}+ \n \D.{0,98} (?:\n|\Z) )            # `234` above `abc` is a row, not a size.
    [ \t]*+ ([1-9][0-9]{0,6})                       # The size is one number, for a square,
    (?: [\sxX×,;]++ ([1-9][0-9]{0,6}) )? [\s,;]*\n  # or two numbers, as in `4 5` and `4x5`.
    (?! \d[\s,;]*\d?\n | \Z )                       # `1 2` above `3 4` is a row, not a size.
    """
)
# This finds signs that a row is not made of tiles. It reads the row's cells, joined with spaces.
_NOT_TILES = re.compile(
    r"""(?x)
      [\[\]{}()"“”] | (?<!\S)'\w\w                # The row has brackets or quotes.
    | \w:                                         # It has a label such as `A:`.
    | ^\w ([ ]-[ ]\w){2,} $                       # It has dashes between letters, as in `c-a-t`.
    | ^(\S[ ]){2,} \w{5} | ^\w{5,} ([ ]\S){2,} $  # It has a word before or after single letters.
    """
)


class FoundGrid(NamedTuple):
    """A board's rows, and the lines of other text above and below them."""

    rows: Rows
    above: list[str]
    below: list[str]


class _Line(NamedTuple):
    number: int
    text: str
    paragraph: int  # The number of the paragraph. It increases at each blank line.
    # This is "word" for a single word, "tiles" for a line such as `Qu I T`, and otherwise "words".
    kind: str
    words: list[str]  # The pieces of text between separators, from the start of the line only.


def find_grid(text: str, shape: Shape | None) -> FoundGrid:
    """Split a text from `tidy_text` into its grid and the lines above and below the grid."""
    # Most boards have only letters, in a square or with `/` between the rows. Such a board can be
    # read at once, without the checks below.
    if len(text) < MAX_TILES and _ONLY_LETTERS.fullmatch(text):
        rows = list(map(list, re.findall("[^\n/]+", text.replace(" ", ""))))
        if set(map(len, rows)) == {len(rows[0] if "/" in text else rows)}:
            return FoundGrid(rows, [], [])
    size, start = None, 0
    head = _SIZE.match(text)
    # A single number that does not fit the given shape is not a size. It may be a count of words.
    if head and (head[2] or shape in (None, (int(head[1]),) * 2)):
        size, start = (int(head[1]), int(head[2] or head[1])), head[0].count("\n")
    lines = list(_lines_of(_with_holes_marked(text)))
    if not (body := [line for line in lines if line.words and line.number > start]):
        return FoundGrid([], [], [])
    grid = _grid_lines(body, size or shape)
    top, bottom = lines.index(grid[0]), lines.index(grid[-1]) + 1
    # A line of empty cells is a row of holes if it lies inside the grid.
    texts = [line.text for line in lines]
    rows = split_grid(texts[top:bottom], shape if grid[1:] else size or shape)
    found = len(rows), len(rows[0])
    if size and sorted(size) != sorted(found):
        raise BoardError("the size {}x{} stands above a {}x{} board".format(*size, *found))
    if not (size or shape) and grid[1:] and ne(*found):
        _check_oblong(grid, *found)
    _check_tiles(rows)
    above, below = (list(filter(_TEXT.search, side)) for side in (texts[:top], texts[bottom:]))
    return FoundGrid(rows, above, below)


def _with_holes_marked(text: str) -> str:
    """Put `.` for the spaces in a grid such as `ABCD`, `E  H`, `IJKL`, where they are holes.

    Otherwise its full rows would look like titles beside a grid of separated tiles.
    """
    marked = []
    for _, group in groupby(text.split("\n"), len):
        block = "\n".join(lines := list(group))
        is_one_case = block.isupper() or block.islower()
        is_holed = (
            is_one_case and len(lines) > 2 and spaces_are_holes(lines) and _HOLED.search(block)
        )
        marked.append(block.replace(" ", ".") if is_holed else block)
    return "\n".join(marked)


def _lines_of(text: str) -> Iterator[_Line]:
    """The lines of the text, without blank lines, borders, comments and titles that end in `:`."""
    if not text.isascii():  # Replace Unicode's box-drawing characters with `|` and `-`.
        text = re.sub("[─-╿]", "-", re.sub("[│┃║]", "|", text))
    paragraph = 0
    for number, line in enumerate(text.split("\n"), 1):
        if MARKED.match(line) or _BORDER.fullmatch(line) or not line.strip(" "):
            # A blank line, a title or a line of dashes ends a paragraph. A comment, or a border
            # inside a table, does not.
            paragraph += not re.search("[#/|+]", line)
        else:
            words = _WORD.findall(line[:100])
            paragraph += not words
            yield _Line(number, line, paragraph, _kind(words), words)


def _grid_lines(lines: list[_Line], shape: Shape | None) -> list[_Line]:
    """The lines that remain after the lists of words, the titles and the notes are removed."""
    heights = Counter(line.paragraph for line in lines)
    # First find lines that are rows for certain, because their tiles are separated or because the
    # shape says how many rows there are. A size may give the width or the height first.
    certain = [line for line in lines if line.kind == "tiles"]
    if len(certain) < 2:
        width = _width(lines[0])
        certain = lines[: sum(shape) - width] if shape and width in shape else lines
    start, stop = lines.index(certain[0]), lines.index(certain[-1]) + 1
    start = start if _is_word_list(lines[:start], certain) else 0
    lines = lines[start:stop] if _is_word_list(lines[stop:], certain) else lines[start:]
    row = certain[len(certain) // 2]
    rows = [at for at, line in enumerate(lines) if not _is_text(line, row, heights)]
    return lines[rows[0] : rows[-1] + 1]


def _is_word_list(lines: list[_Line], grid: list[_Line]) -> bool:
    """Whether the lines above or below a grid are clearly words, and not more rows of the grid."""
    words = [line for line in lines if min(map(len, line.words)) > 1]
    if not words or (len(words) > 1 and set(map(_width, words)) != {_width(grid[0])}):
        return bool(words)
    # A single line, or lines as long as the rows, could be more rows. They are words only if one of
    # them can be read along a row or a column, in either direction.
    rows = ["".join(line.words) for line in grid]
    spelled = "/".join([*rows, *map("".join, zip(*rows, strict=False))]).lower()
    spelled += "/" + spelled[::-1]
    return any("".join(line.words).lower() in spelled for line in words)


def _is_text(line: _Line, row: _Line, heights: Counter[int]) -> bool:
    """Whether a line is other text, such as a title, and not a row of the grid.

    The line must differ from `row` in at least two ways, because a typing mistake can cause one
    difference. `heights` has the number of lines in each paragraph.
    """
    if line is row or not _TITLE_LIKE.match(line.text) or line.kind == "tiles":
        return False
    if "/" in row.text:  # The board is on one line, so the width of its rows is not known.
        return len(line.words) > 1
    is_adjacent = line.paragraph == row.paragraph
    is_alone = heights[line.paragraph] == 1 < heights[row.paragraph]
    # A line in the same paragraph with the same number of tiles is a row, even if it is written in
    # another way. Examples are `pers` next to `L A T G`, and `sch a` next to `c o`.
    longest = max(map(len, split_line(row.text)))
    has_tiles = most(lambda word: len(word) <= longest and not word.isdigit(), line.words, 0.49)
    if is_adjacent and _width(line) == _width(row) and (has_tiles or line.text.strip().isalpha()):
        return False
    differences = is_alone + sum(map(ne, _style(line), _style(row)))
    differences += abs(len("".join(line.words)) - len("".join(row.words))) > 1
    # Most grids are square, so a square paragraph is probably the whole grid. A line that is alone
    # in another paragraph is then more likely to be text: add a difference. A line inside the
    # square is more likely to be a row: subtract one, if `row` has no separators between letters.
    if heights[row.paragraph] == _width(row):
        differences += is_alone - (is_adjacent and len(row.words) == 1)
    return differences >= 2


def _check_oblong(lines: list[_Line], height: int, width: int) -> None:
    """Refuse a grid that is not square if it may also be two grids, or a grid and a title."""
    first, last = lines[0], lines[-1]
    # A blank line may separate two grids, unless there is one between every two rows.
    after_gaps = [below for line, below in pairwise(lines) if line.paragraph != below.paragraph]
    if after_gaps and after_gaps != lines[1:]:
        hint = "keep one grid, remove the blank line, or write a row of holes with '.'"
        raise _line_error(after_gaps[0], "follows a blank line, and may start a second grid", hint)
    if width > 2 and all(list(map(len, line.words)) == [width] * width for line in lines):
        raise _line_error(first, "may be a row or a whole board", "keep one board, or give shape=")
    # Phones capitalise the first letter, so `Pers` above a single `latg` is a row.
    if height != len(lines) or (height == 2 and first.text.istitle() and last.text.isalpha()):
        return
    for line, others in (first, lines[1:]), (last, lines[:-1]):
        # Suspect a title if the line is written in a way that none of the other lines is, or if it
        # is a word such as GAME beside a square that is not mostly words.
        is_word = height - 1 == width > 3 and _is_word(line) and not most(_is_word, lines, 0.6)
        styles = zip(_style(line), *map(_style, others), strict=True)
        is_unusual = any(own not in usual for own, *usual in styles)
        if (is_word or is_unusual) and _HEADER_LIKE.match(line.text):
            hint = "end a title with ':' or a row with '/', or put the size above the grid"
            raise _line_error(line, "may be a title or a row", hint)


def _check_tiles(rows: Rows) -> None:
    """Refuse text that was split into tiles, but may be something else."""
    # To save time, skip the rows that have only single letters.
    texts = [
        "" if len(text := "".join(row)) == len(row) and text.isalpha() else " ".join(row)
        for row in rows
    ]
    # A 0 or a 1 in the only row that has digits is probably a mistyped O or I.
    has_one_row_of_digits = sum(map(bool, map(_DIGIT.search, texts))) == 1 < len(rows)
    for at, text in enumerate(texts):
        if _NOT_TILES.search(text) or (has_one_row_of_digits and {"0", "1"} & set(rows[at])):
            raise BoardError(
                f"row {at + 1} ({excerpt(text)}) holds a label, a stray digit, dashes, brackets or "
                "quotes",
                row=at,
                hint="remove them, or write the board as JSON if they are tiles",
            )


def _line_error(line: _Line, problem: str, hint: str) -> BoardError:
    return BoardError(f"line {line.number} ({excerpt(line.text)}) {problem}", hint=hint)


def _is_word(line: _Line) -> bool:
    return line.text.strip().lower() in bundled_words("common")


def _width(line: _Line) -> int:
    """The number of tiles that a line would have as a row."""
    return len(split_line(line.text.strip(SEPARATORS)))


def _kind(words: list[str]) -> str:
    """A line of several words holds tiles if one is a single letter and the others are short."""
    lengths = [count_letters(word) for word in words if not word.isdigit()]
    return (
        "word" if len(words) < 2 else "tiles" if 1 in lengths and median(lengths) <= 2 else "words"
    )


def _style(line: _Line) -> tuple[object, ...]:
    """How a line is written: its letter case, its kind, and whether it has a digit."""
    # Ignore Qu, because it is written this way on both upper-case and lower-case boards.
    text = line.text.replace("Qu", "")
    return (text.isupper(), text.islower()), line.kind, not _DIGIT.search(text)
