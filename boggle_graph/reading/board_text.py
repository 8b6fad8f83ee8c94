"""Finding the grid in a text that may also hold a title, a size or the words of a word search.

A line that could be either a row or something else is refused. docs/input.md states the rules.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from operator import ne
from typing import NamedTuple

from ..board.graph import Rows, Shape
from ..errors import BoardError
from ..letters import count_letters
from ..messages import excerpt
from ..wordlists import bundled_words
from .board_rows import MAX_TILES, body_rows, check_tile_count, split_line
from .word_tables import most

# This matches lines that are clearly not rows of a board: Excel's `sep=` line, titles and comments.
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
# This matches a board of only letters, such as `ca/ts`, or lines such as `ca` or `c a`.
_ONLY_LETTERS = re.compile(
    r"(?ai)(?:[a-z]++/?)++\n?|(?:[a-z]++\n?)++|(?:[a-z](?: [a-z])++(?:\n|\Z))++"
)
_BLANK = '|;,\t "'  # A spreadsheet writes an empty line as `,,,`.
_WORD = re.compile(r"""[^|;,\s"'/]+""")  # A word is any text between separators and quotes.
# This many characters of a line are enough to tell whether it is a title or a row.
_LONGEST_TEXT = 100
_DIGIT = re.compile(r"\d")
_TITLE_LIKE = re.compile(
    r"""
    (?! (?=.*/) (?:[^\W\d_]|[/?.\#|;,\s])*+ $ )  # not rows such as `cat/dog`
    .{0,90}? [^\W\d_]{2} (?:[^\W\d_]|[ ]\d)      # `Day` or `No 1`
    """,
    re.VERBOSE,
)
# This matches names of columns, as in `A B C`, or two-letter words, as in `ME,MR`.
_HEADER_LIKE = re.compile(r"\W*A\W+B\b[^/]*|\W*(?:(?!qu)(?:[A-Z]{2}|[a-z]{2})\b[^\w/]*){2,}")
_SIZE_ON_TWO_LINES = re.compile(r"\A(\d+) *\n(\d+) *\n(?=\s*+\D)")
_SIZE = re.compile(r"\s*+([1-9][0-9]{0,6})(?:[\sxX×,;]++([1-9][0-9]{0,6}))?[\s,;]*+")  # `4 5`, `4`
# This matches text that shows that a row is not made of tiles. The pattern is applied to the row's
# tiles, joined with spaces.
_NOT_TILES = re.compile(
    r"""
      [\[\]{}()"“”] | (?<!\S)'\w\w               # brackets or quotes, as in a program
    | \w:                                        # a label such as `A:`
    | ^\w ([ ]-[ ]\w){2,} $                      # dashes between the letters, as in `c-a-t`
    | ^(\S[ ]){2,} \w{5} | ^\w{5,} ([ ]\S){2,} $  # a word before or after single letters
    """,
    re.VERBOSE,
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
    words: list[str]  # The pieces of text between separators, from the start of the line only.


def find_grid(text: str, shape: Shape | None) -> FoundGrid:
    """Split a text from `tidy_text` into its grid and the lines above and below the grid."""
    check_tile_count(text.count("\n") - 2)  # Nearly every line holds at least one tile.
    # Most boards have only letters, in a square or with `/` between the rows. Such a board can be
    # read at once, without the checks below.
    if len(text) < MAX_TILES and _ONLY_LETTERS.fullmatch(text):
        rows = list(map(list, re.findall("[^\n/]+", text.replace(" ", ""))))
        if set(map(len, rows)) == {len(rows[0]) if "/" in text else len(rows)}:
            return FoundGrid(rows, [], [])
    all_lines = list(_lines_of(text))
    if not (lines := [line for line in all_lines if line.words]):
        return FoundGrid([], [], [])
    size, start = _find_size(lines)
    grid = _grid_lines(lines[start:], size, shape)
    top, bottom = grid[0].number, grid[-1].number
    # A line of empty cells is a row of holes if it lies inside the grid.
    texts = [line.text for line in all_lines if top <= line.number <= bottom]
    rows = body_rows(texts, size if size and len(texts) == 1 else shape)
    found = len(rows), len(rows[0]) if rows else 0
    if size and found not in (size, size[::-1]):
        raise BoardError("the size {}x{} stands above a {}x{} board".format(*size, *found))
    if not (size or found == shape or found[0] == found[1] or len(grid) == 1):
        _check_oblong(grid, *found)
    _check_tiles(rows)
    above = [line.text for line in lines if line.number < top and not _SIZE.fullmatch(line.text)]
    return FoundGrid(rows, above, [line.text for line in lines if line.number > bottom])


def _lines_of(text: str) -> Iterator[_Line]:
    """The lines of the text, without blank lines, borders, comments and titles that end in `:`."""
    if not text.isascii():  # Replace Unicode's box-drawing characters with `|` and `-`.
        text = re.sub("[─-╿]", "-", re.sub("[│┃║]", "|", text))
    paragraph = 0
    for number, line in enumerate(_SIZE_ON_TWO_LINES.sub(r"\1 \2\n\n", text).split("\n"), 1):
        if MARKED.match(line) or _BORDER.fullmatch(line):
            # A title or a line of dashes starts a new paragraph, as a blank line does. A comment,
            # or a border inside a table, does not.
            paragraph += not re.search("[#/|+]", line)
            continue
        words = _WORD.findall(line, 0, _LONGEST_TEXT)
        paragraph += not words
        if line.strip(" "):
            yield _Line(number, line, paragraph, words)


def _find_size(lines: list[_Line]) -> tuple[Shape | None, int]:
    """The size that stands above the grid, if any, and the index of the line after it."""
    for at, (line, below) in enumerate(pairwise(lines), 1):
        if numbers := _SIZE.fullmatch(line.text):
            size = int(numbers[1]), int(numbers[2] or numbers[1])
            # If the next line has digits as tiles, this line may be a row too. Treat it as the size
            # only if it matches the grid below it exactly.
            if any(map(str.isdigit, below.words)):
                if (len(lines) - at, _width(below)) in (size, size[::-1]):
                    return size, at
            elif at == 1 or _width(below) in size:
                return size, at
        elif _has_separated_tiles(line) and _has_separated_tiles(below):
            break  # The grid has begun. A number further down may be the number of words.
    return None, 0


def _grid_lines(lines: list[_Line], size: Shape | None, shape: Shape | None) -> list[_Line]:
    """The lines that remain after the lists of words, the titles and the notes are removed."""
    separated = [at for at, line in enumerate(lines) if _has_separated_tiles(line)]
    start, stop = 0, len(lines)
    # `row` is a line that is taken to be a row of the grid. The other lines are compared with it.
    row, sides = lines[0 if size else stop // 2], size or shape or ()
    if len(separated) > 1:
        start, stop, row = separated[0], separated[-1] + 1, lines[separated[0]]
    elif (width := _width(lines[0])) in sides:
        stop, row = sum(sides) - width, lines[0]  # The size may give either side first.
    grid = lines[start:stop]
    above, below = (
        [] if _is_word_list(side, grid) else side for side in (lines[:start], lines[stop:])
    )
    heights = Counter(line.paragraph for line in lines)
    lines = above + grid + below
    may_be_rows = [at for at, line in enumerate(lines) if not _is_text(line, row, heights)]
    return lines[may_be_rows[0] : may_be_rows[-1] + 1]


def _is_word_list(lines: list[_Line], grid: list[_Line]) -> bool:
    """Whether the lines above or below a grid are clearly words, and not more rows of the grid."""
    words = ["".join(line.words) for line in lines if min(map(len, line.words)) > 1]
    if not words or (len(words) > 1 and set(map(len, words)) != {_width(grid[0])}):
        return bool(words)
    # The lines could be rows of the grid. Treat them as words only if one of them can be read along
    # a row or a column, in either direction.
    rows = [split_line(line.text.strip(_BLANK)) for line in grid]
    spelled = "/".join(map("".join, [*rows, *zip(*rows, strict=False)])).lower()
    return any(word.lower() in spelled + "/" + spelled[::-1] for word in words)


def _is_text(line: _Line, row: _Line, heights: Counter[int]) -> bool:
    """Whether a line is other text, such as a title, and not a row of the grid.

    The line must differ from `row` in at least two ways, because a typing mistake can cause one
    difference. `heights` has the number of lines in each paragraph.
    """
    if line is row or not _TITLE_LIKE.match(line.text) or _has_separated_tiles(line):
        return False
    is_adjacent = line.paragraph == row.paragraph
    is_alone = heights[line.paragraph] == 1 < heights[row.paragraph]
    if "/" in row.text:  # The board is on one line, so the width of its rows is not known.
        return len(line.words) > 1
    # A line in the same paragraph with the same number of tiles is a row, even if it is written in
    # another way. Examples are `pers` next to `L A T G`, and `sch a` next to `c o`.
    longest = max(map(len, row.words))
    has_tiles = most(lambda word: len(word) <= longest and not word.isdigit(), line.words, 0.49)
    is_run_together = line.text.strip().isalpha()
    if is_adjacent and _width(line) == _width(row) and (is_run_together or has_tiles):
        return False
    differences = is_alone + sum(map(ne, _style(line), _style(row)))
    differences += abs(len("".join(line.words)) - len("".join(row.words))) > 1
    # Most grids are square, so adjust the count if the paragraph of `row` is a square. A line that
    # is alone in another paragraph gets one more difference. A line inside the square gets one
    # fewer, if the square has no separators between its letters.
    if heights[row.paragraph] == _width(row):
        differences += is_alone - (is_adjacent and len(row.words) == 1)
    return differences >= 2


def _check_oblong(lines: list[_Line], height: int, width: int) -> None:
    """Refuse a grid that is not square if it may also be two grids, or a grid and a title."""
    first, last = lines[0], lines[-1]
    # A blank line may separate two grids, unless there is one between every two rows.
    if 1 < len({line.paragraph for line in lines}) < len(lines):
        line = next(line for line in lines if line.paragraph > first.paragraph)
        hint = "keep one grid, remove the blank line, or write a row of holes with '.'"
        raise _line_error(line, "follows a blank line, and may start a second grid", hint)
    if width > 2 and all(list(map(len, line.words)) == [width] * width for line in lines):
        raise _line_error(first, "may be a row or a whole board", "keep one board, or give shape=")
    # Phones capitalise the first letter, so `Pers` above a single `latg` is a row.
    if height != len(lines) or (height == 2 and first.text.istitle() and last.text.isalpha()):
        return
    for line, others in (first, lines[1:]), (last, lines[:-1]):
        if _TITLE_LIKE.match(line.text) or _HEADER_LIKE.fullmatch(line.text):
            styles = zip(_style(line), *map(_style, others), strict=True)
            # Suspect a title if the line is a word such as GAME, the other lines make a square, and
            # most of those lines are not words.
            is_word = height - 1 == width > 3 and _is_word(line) and not most(_is_word, others)
            if is_word or any(own not in usual for own, *usual in styles):
                hint = "end a title with ':' or a row with '/', or put the size above the grid"
                raise _line_error(line, "may be a title or a row", hint)


def _check_tiles(rows: Rows) -> None:
    """Refuse text that was split into tiles, but may be something else."""
    texts = {
        at: " ".join(row)
        for at, row in enumerate(rows)
        if not (letters := "".join(row)).isalpha() or len(letters) > len(row)
    }
    # A 0 or a 1 in the only row that has digits is probably a mistyped O or I.
    has_one_row_of_digits = sum(map(bool, map(_DIGIT.search, texts.values()))) == 1 < len(rows)
    for at, text in texts.items():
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
    return len(split_line(line.text.strip(_BLANK)))


def _has_separated_tiles(line: _Line) -> bool:
    """Whether a line is mostly short tiles with separators between them, as `Qu I T` is."""
    return _has_single_letter(line) and most(lambda word: count_letters(word) <= 2, line.words)


def _has_single_letter(line: _Line) -> bool:
    """Whether one of a line's several words is a single letter."""
    words = line.words
    return len(words) > 1 and any(count_letters(word) == 1 and not word.isdigit() for word in words)


def _style(line: _Line) -> tuple[object, ...]:
    """How a line is written: its letter case, its separators, and whether it has a digit."""
    # Ignore Qu, because it is written this way on both upper-case and lower-case boards.
    text = line.text.replace("Qu", "")
    separators = len(line.words) > 1, _has_single_letter(line)
    return (text.isupper(), text.islower()), separators, not _DIGIT.search(text)
