"""Finding the column of words in a table. docs/input.md states the rules."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, zip_longest
from typing import Any, NoReturn

from ..errors import WordListError
from ..letters import unquoted
from ..messages import excerpt
from ..wordlists import bundled_words

# The names of a column of words, in order of preference.
WORD_HEADINGS = ("word", "words", "term", "lemma", "token", "entry", "wort", "mot", "palabra")
# `12`, `#1`, `1,200`, `1 200`, `1e-3`, `5%`, `$5` or `2024-01-31`
NUMBER = re.compile(r"[-+#$€£(]?\.?\d+(?:[-.,:/' ]\d+)*(?:[eE][-+]?\d+)?[.%:)]?")
# A number, a rough one such as `about 12`, or what stands where one is missing, including a
# spreadsheet's error such as `#DIV/0!`.
_NOT_A_NAME = re.compile(
    NUMBER.pattern + r"||[-?]|nan?|n/a|null|none|-?inf(?:inity)?|#\S+|(?:about |[~<>])\d.*"
)
_OTHER_HEADING = re.compile(
    "|#|id|definition|meaning|translation|example|sentence|clue|hint|notes?"
    "|pos|part of speech|type|category|tag|level|count|frequency|rank|score"
)
_DEFINITION_HEADINGS = {"definition", "meaning", "description"}
_SECOND_LIST = re.compile(r"(?:.*[ _])?words?(?:[ _]?\d+)?")  # `bonus words` or `word 2`
_PART_OF_SPEECH = re.compile(r"(?i)(?:n|v|adj|adv|noun|verb|adjective|adverb)\.?")
# A small word that joins others, as in `a pet` and `kind of bird`, or the end of a sentence.
_DEFINITION = re.compile(
    r"(?i)(?:^|[ (])(?:an?|the|to|of|or|in|for|with|that|not|une?|una|eine?) \w|\w \w+[.!?]$"
)
_SAMPLE_ROWS, _TITLE_ROWS = 400, 10


def are_definitions(texts: list[str]) -> bool:
    """Whether at least a third of the texts read like definitions, and not like lists of words."""
    return _share(_DEFINITION.search, texts[:_SAMPLE_ROWS]) >= 1 / 3


def _delimiter_of(lines: list[str], is_sheet: bool) -> str:
    """The delimiter that most lines have. In a text file it is a space if most lines have none."""
    sample = list(islice(filter(None, lines), _SAMPLE_ROWS))
    counts = {char: sum(char in line for line in sample) for char in "\t;|,"}
    best = max(counts, key=counts.__getitem__)
    if 2 * counts[best] >= len(sample):
        return best
    return "," if is_sheet else " "


def _rows(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    """The cells of each row that is not empty."""
    # Be strict, because an unclosed quote would otherwise swallow all the rows after it.
    style: dict[str, Any] = {"quoting": csv.QUOTE_NONE} if delimiter in " \t" else {"strict": True}
    source = map(str.strip, lines) if delimiter == " " else (line + "\n" for line in lines)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, **style)
    try:
        for row in reader:
            if any(cells := [unquoted(cell.strip()) for cell in row]):
                yield cells
    except csv.Error as error:
        raise WordListError(
            f"line {reader.line_num} cannot be read as part of a table ({error})",
            hint="close the quote, or use form='fields'",
        ) from None


def word_column(
    lines: list[str], is_sheet: bool, column: str | int | None, left_out: list[str]
) -> list[str] | None:
    """The cells of `column`, or else of the column of words. None if the lines are a plain list.

    `is_sheet` says that the file is known to be a table, as a .csv file is.
    """
    delimiter = _delimiter_of(lines, is_sheet)
    sample = list(islice(_rows(lines, delimiter), _SAMPLE_ROWS))
    if not sample:
        return None
    start, at = _find_header(sample, column, is_sheet)
    if at is None and str(column).isdecimal():  # No column has this name, so it is a number.
        column = int(str(column))
        start, at = _find_header(sample, column, is_sheet)
    table, is_named = _Table(sample[start:]), at is not None
    if isinstance(column, int) and column < max(map(len, sample)):
        at = column
    elif column is not None and (at is None or isinstance(column, int)):
        raise WordListError(
            f"it has no column {column!r}; its first row is {excerpt(table.top, 80)}"
        )
    elif at is None:
        at = table.only_column_of_words(is_sheet, delimiter)
    elif column is None:
        table.check_one_list(at)
    if at is None:
        return None
    has_header = is_named or table.has_header or (table.is_capitalised and len(table.top) > 1)
    left_out += map(" ".join, sample[: start + (has_header and not is_named and column is None)])
    words = []
    for row in islice(_rows(lines, delimiter), start + has_header, None):
        if has_header and row == table.top and row[1:]:
            continue  # A long table may repeat its header.
        words.append(row.pop(at) if at < len(row) else "")
        # A header explains the other columns, but not those of a row that is longer than it.
        if column is None and not (has_header and len(row) < len(table.top)):
            left_out += row
    if words and not any(words):
        raise WordListError("its column of words is empty")
    if table.numbers and words[-1:] in (["Total"], ["TOTAL"]) and words[0].islower():
        left_out.append(words.pop())
    return words


def _find_header(
    rows: list[list[str]], column: str | int | None, is_sheet: bool
) -> tuple[int, int | None]:
    """The index of the first row below any titles, and of its cell that names the wanted column."""
    wanted = [column.strip().lower()] if isinstance(column, str) else WORD_HEADINGS
    for start, row in enumerate(rows[:_TITLE_ROWS]):
        if any(cell.lower() in wanted for cell in row):
            table = _Table(rows[start:])
            at = next(table.names.index(name) for name in wanted if name in table.names)
            if isinstance(column, str):
                is_header = not (column.isdecimal() and at in table.numbers)  # `1,cat` is data.
            else:
                # In a sheet, `word` is a header if it is at the top or below a title, unless it
                # has a count, as in `word,3`.
                above = rows[start - 1][0]
                is_at_top = start == 0 or (not above.islower() and (any(row[1:]) or " " in above))
                is_likely = is_sheet and is_at_top and not any(map(NUMBER.fullmatch, row))
                is_header = table.is_sure or (is_likely and bool(table.below))
            if is_header:
                return start, at
    # Without such a header, a title is a capitalised cell that is alone in its row.
    start = next(
        (n for n, row in enumerate(rows) if any(row[1:]) or not re.match("[A-Z#]", row[0])), 0
    )
    return start if _share(lambda row: any(row[1:]), rows) > 0.5 else 0, None


class _Table:
    """What the first rows of a table show about its header and its columns."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.top, *self.below = rows
        self.names = [cell.lower() for cell in self.top]
        columns = [list(filter(None, cells)) for cells in zip_longest(*self.below or rows)]
        self.numbers = [
            at for at, cells in enumerate(columns) if _share(NUMBER.fullmatch, cells) > 0.5
        ]
        self.texts = {
            at: cells for at, cells in enumerate(columns) if cells and at not in self.numbers
        }
        # A name above a column of numbers, such as `count`, is a sure sign of a header, and so is
        # the name `definition`.
        is_named = any(
            self.names[at:] and not _NOT_A_NAME.fullmatch(self.names[at]) for at in self.numbers
        )
        is_named = is_named or not _DEFINITION_HEADINGS.isdisjoint(self.names)
        self.has_header = is_named and len(self.top) > 1 and bool(self.below)
        # A row that has a name such as `word` is a header too if half of the others are known.
        known = sum(bool(_OTHER_HEADING.fullmatch(name)) for name in self.names)
        self.is_sure = self.has_header or 2 * known >= len(self.top) - 1 > 0
        # A capitalised row above words in small letters may be a header too.
        firsts = "".join(
            cell[0] for cells in self.texts.values() for cell in cells if " " not in cell
        )
        self.is_capitalised = (
            all(cell[0].isupper() for cell in self.top if cell) and firsts.islower()
        )

    def check_one_list(self, at: int) -> None:
        """Refuse a header that names two lists, or that could be a row of words."""
        others = self.names[:at] + self.names[at + 1 :]
        could_be_words = (
            self.top == self.names and self.top not in (["word"], ["words"]) and not self.is_sure
        )
        if any(map(_SECOND_LIST.fullmatch, others)) or (
            could_be_words and set(self.top) <= set(bundled_words("common"))
        ):
            self._refuse()

    def only_column_of_words(self, is_sheet: bool, delimiter: str) -> int | None:
        """The only column that does not hold numbers, definitions or parts of speech.

        The result is None if every cell is an entry.
        """
        if not (self.texts and self.below):
            return None
        first, *others = self.texts
        is_even = all(len(row) == len(self.top) for row in self.below)
        tags = [at for at in others if _share(_PART_OF_SPEECH.fullmatch, self.texts[at]) > 0.5]
        if delimiter == " ":  # Spaces only make a table with counts under a header, or with tags.
            return first if is_even and others == tags and (tags or self.has_header) else None
        could_be_words = [
            at for at in others if at not in tags and not are_definitions(self.texts[at])
        ]
        if not could_be_words and _share(lambda row: any(row[1:]), self.below) > 0.5:
            return first
        is_even = is_even and bool(others)
        # The first row or the numbers show that this is a table, but not which column to read.
        if (
            self.has_header
            or (self.is_capitalised and (is_sheet or is_even))
            or (is_even and self.numbers)
        ):
            self._refuse()
        if is_even and (is_sheet or delimiter == "\t"):
            # Unless nearly all the cells are English words, some columns may be translations.
            cells = [cell.lower() for cell in chain(self.top, *self.texts.values()) if cell]
            if _share(set(bundled_words("english")).__contains__, cells) < 0.9:
                self._refuse()
        return None

    def _refuse(self) -> NoReturn:
        raise WordListError(
            "it is unclear which cells are the words in the table that starts with the row "
            + excerpt(self.top, 80),
            hint="choose a column with column=, or read every cell with form='fields'",
        )


def _share(test: Callable[[Any], object], items: list[Any]) -> float:
    """The share of the items that pass a test."""
    return sum(bool(test(item)) for item in items) / max(len(items), 1)
