"""Finding the column of words in a table. docs/input.md states the rules."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain, count, islice, takewhile, zip_longest
from typing import Any

from ..board.graph import Rows
from ..errors import WordListError
from ..letters import unquoted
from ..messages import excerpt
from ..wordlists import bundled_words
from .literals import value_of

# A pattern for any capital letter of the Latin, Greek and Cyrillic alphabets.
CAPITAL = f"[{''.join(filter(str.isupper, map(chr, range(0x530))))}]"
# The names of a column of words, in order of preference.
WORD_HEADINGS = ("word", "words", "term", "lemma", "token", "entry", "wort", "mot", "palabra")
# This matches numbers such as `12`, `#1`, `1,200`, `1 200`, `1e-3`, `5%`, `$5` and `2024-01-31`.
NUMBER = re.compile(r"[-+#$€£(]?\.?\d+(?:[-.,:/' ]\d+)*(?:[eE][-+]?\d+)?[.%:)]?")
# This matches cells that cannot be the name of a column of numbers. They are numbers, estimates
# such as `about 12`, signs of a missing value such as `n/a`, and spreadsheet errors such as
# `#DIV/0!`.
_NOT_A_NAME = re.compile(
    NUMBER.pattern + r"||[-?]|nan?|n/a|null|none|-?inf(?:inity)?|#\S+|(?:about |[~<>])\d.*"
)
_USUAL_NAME = re.compile(
    "#|id|words?|term|lemma|token|entry|definition|meaning|translation|example|sentence|clue|hint"
    "|notes?|pos|part of speech|type|category|tag|level|count|frequency|rank|score"
    "|topic|theme|group|class|kind|unit|lesson|week|source|language|difficulty|synonyms?|answer"
)
_CAPITALISED_NAME = re.compile(rf"|#|{CAPITAL}(?! ).*")  # This matches `Clue`, but not `A pet`.
_GLOSSARY_NAMES = {"definition", "meaning", "description"}
# This matches the name of a second list of words, such as `bonus words` or `word 2`.
_LIST_NAME = re.compile(r"(?i)(?:.*[ _])?words?(?:[ _]?\d+)?")
_PART_OF_SPEECH = re.compile(r"(?i)(?:n|v|adj|adv|noun|verb|adjective|adverb)\.?")
# This matches signs that a text is a definition. One sign is a short word such as the `a` of `a
# pet` or the `of` of `kind of bird`. The other is the end of a sentence.
_DEFINITION = re.compile(
    r"(?i)(?:^|[ (])(?:an?|the|to|of|or|in|for|with|that|not|une?|una|eine?) \w|\w \w+[.!?]$"
)
_SAMPLE_ROWS, _TITLE_ROWS = 400, 10


def most(test: Callable[[Any], object], items: list[Any], share: float = 0.5) -> bool:
    """Whether more than half of the items, or more than `share` of them, pass a test."""
    return sum(map(bool, map(test, items))) > share * len(items)


def first_lines(text: str) -> list[str]:
    """The lines near the start of a text that are not empty. They are enough to tell its format."""
    return re.findall(".+", text[:20_000])


def are_definitions(texts: list[str]) -> bool:
    """Whether at least a third of the texts look like definitions, and not like lists of words."""
    return most(_DEFINITION.search, texts[:_SAMPLE_ROWS], 0.33)


def word_column(
    text: str, is_sheet: bool, column: str | int | None, left_out: list[str]
) -> list[str] | None:
    """The cells of `column`, or of the column that holds the words if `column` is None.

    The result is None if no single column holds the words, so that every cell is an entry.
    `is_sheet` says that the file is known to be a table, as a .csv file is.
    """
    is_sheet |= text.lstrip().startswith("|")  # A Markdown table starts with a bar.
    # Use the first delimiter that at least half of the lines have. If there is none, use commas for
    # a file that is known to be a table, and spaces for any other file.
    common = (c for c in "\t;|," if most(re.compile(f"[{c}]").search, first_lines(text), 0.49))
    delimiter = next(common, "," if is_sheet else " ")
    rows = _rows(text, delimiter)
    if not (sample := list(islice(rows, _SAMPLE_ROWS))):
        return None
    start, at = _find_header(sample, column, is_sheet)
    top, *below = sample[start:]
    has_header = at is not None or _is_header(top, below)
    if isinstance(column, int):
        at = column if column < max(map(len, sample)) else None
    if at is None:
        if column is not None:
            raise WordListError(f"it has no column {column!r}; its first row is {excerpt(top, 80)}")
        if (at := _only_words_column(top, below, delimiter, is_sheet)) is None:
            return None
        left_out += [" ".join(top)] if has_header else []
    left_out += map(" ".join, sample[:start])
    words = []
    for row in chain(below if has_header else sample[start:], rows):
        if not (has_header and row == top and row[1:]):  # A long table may repeat its header.
            words.append(row.pop(at) if at < len(row) else "")
            # Report the other cells as left out, unless the caller chose the column or the header
            # names these cells. A row that is longer than the header is still reported.
            if column is None and not (has_header and len(row) < len(top)):
                left_out += row
    if words and not any(words):
        raise WordListError("its column of words is empty")
    if top[1:] and words[-1:] in (["Total"], ["TOTAL"]) and words[0].islower():
        left_out.append(words.pop())
    return words


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """The cells of each row that is not empty."""
    quoting: Any = csv.QUOTE_NONE if delimiter in " \t" else csv.QUOTE_MINIMAL
    # Drop the spaces at the ends of the lines, and the stars of Markdown's bold type.
    lines = io.StringIO(text[1:].replace(" \n", "\n").replace("**", ""))
    # Use strict mode, because otherwise an unclosed quote would put all the later rows in one cell.
    reader = csv.reader(
        lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True
    )
    try:
        for row in reader:
            if any(cells := [cell if cell.isalnum() else unquoted(cell.strip()) for cell in row]):
                yield cells
    except csv.Error as error:
        raise WordListError(
            f"line {reader.line_num} cannot be read as part of a table ({error})",
            hint="close the quote, or use form='fields'",
        ) from None


def _find_header(rows: Rows, column: str | int | None, is_sheet: bool) -> tuple[int, int | None]:
    """The index of the first row below any titles, and the index of the column that it names.

    The second value is None if no header names the wanted column.
    """
    wanted = [column.strip().lower()] if isinstance(column, str) else WORD_HEADINGS
    # A title is a capitalised cell that is alone in its row.
    titles = len(list(takewhile(lambda row: re.match("[A-Z#]", row[0]) and not any(row[1:]), rows)))
    for start, row in enumerate(rows[:_TITLE_ROWS]):
        if (at := value_of(dict(zip(row, count())), wanted)) is None:
            continue
        below = rows[start + 1 :]
        is_sure = isinstance(column, str) or _is_header(row, below)
        # In the first row of a spreadsheet, `word` is a header. The exception is a row with a
        # number, such as `word,3`, which is an entry and its count.
        is_first = is_sheet and start <= titles and below and not any(map(NUMBER.fullmatch, row))
        has_two_lists = any(map(_LIST_NAME.fullmatch, row[:at] + row[at + 1 :]))
        # A lone line such as `word, words` is not a header, but two entries.
        if (is_sure or is_first) and (below or not has_two_lists):
            if column is None and (has_two_lists or (not is_sure and _may_be_words(row, below))):
                raise _unclear(row)
            return start, at
    return titles if _is_wide(rows) else 0, None


def _may_be_words(row: list[str], below: Rows) -> bool:
    """Whether a table with this first row may be a grid of different English words."""
    cells = list(filter(None, chain(row, *below)))
    is_everyday = len(row) > 1 and set(row) <= set(bundled_words("common"))
    return is_everyday and len(set(cells) & set(bundled_words("english"))) > 0.89 * len(cells)


def _is_header(row: list[str], below: Rows) -> bool:
    """Whether a row has several cells and is clearly the header of the columns below it."""
    names = list(map(str.lower, row))
    is_above_numbers = any(
        most(NUMBER.fullmatch, cells) and not _NOT_A_NAME.fullmatch(name)
        for name, cells in zip(names, _columns(below), strict=False)
    )
    is_capitalised = all(map(_CAPITALISED_NAME.fullmatch, row)) and most(
        lambda other: any(map(str.islower, other)), below
    )
    has_usual_names = most(_USUAL_NAME.fullmatch, names) or (below and _GLOSSARY_NAMES & set(names))
    return bool(row[1:] and (is_above_numbers or is_capitalised or has_usual_names))


def _only_words_column(top: list[str], below: Rows, delimiter: str, is_sheet: bool) -> int | None:
    """The only column that does not hold numbers, definitions or parts of speech.

    The result is None if every cell is an entry.
    """
    columns = _columns(below)
    texts = [cells for cells in columns if cells and not most(NUMBER.fullmatch, cells)]
    if not texts:
        return None
    first, has_header = columns.index(texts[0]), _is_header(top, below)
    others = [cells for cells in texts[1:] if not most(_PART_OF_SPEECH.fullmatch, cells)]
    is_even = set(map(len, below)) == {len(top)}
    # Text with only spaces between its cells is a table in two cases: it has numbers under a
    # header, or it has a column of parts of speech.
    if delimiter == " ":
        return first if is_even and not others and (texts[1:] or has_header) else None
    if _is_wide(below) and all(map(are_definitions, others)):
        return first
    has_numbers = len(texts) < sum(map(bool, columns))
    if (has_header and len(top) >= len(columns)) or (is_even and has_numbers):
        raise _unclear(top)
    # Unless nearly all the cells are English words, some columns may be translations.
    if others and is_even and (is_sheet or delimiter == "\t"):
        cells = list(map(str.lower, filter(None, chain(top, *texts))))
        if not most(set(bundled_words("english")).__contains__, cells, 0.89):
            raise _unclear(top)
    return None


def _columns(rows: Rows) -> Rows:
    """The cells of each column that are not empty."""
    return [list(filter(None, cells)) for cells in zip_longest(*rows)]


def _is_wide(rows: Rows) -> bool:
    return most(lambda row: any(row[1:]), rows)


def _unclear(top: list[str]) -> WordListError:
    return WordListError(
        f"it is unclear which cells are the words in the table that starts with {excerpt(top, 80)}",
        hint="choose a column with column=, or read every cell with form='fields'",
    )
