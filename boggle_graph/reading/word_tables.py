"""Finding the column of words in a table."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..errors import WordListError
from ..letters import unquoted
from ..messages import excerpt, warn
from .literals import WORD_HEADINGS

# `12`, `1,200`, `1e-3`, `5%`
NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]+)*|\.[0-9]+)(?:e[-+]?[0-9]+)?[.%:)]?", re.I)
_NAMES = re.compile(r"\t*[^\d\t][^\t]*(?:\t+[^\d\t][^\t]*)+\t*")  # The cells `word`, `count`
_DEFINITION = r"(?i)(?:an?|the|to) |\S+ \S+ "  # `a pet`, `small furry pet`
_OTHER_HEADINGS = re.compile("|definition|meaning|translation|example|pos|count|type|category|tag")
_SAMPLE_ROWS, _TITLE_ROWS = 400, 6


def word_column(
    text: str, delimiter: str, column: str | int | None, is_sheet: bool, left_out: list[str]
) -> list[str] | None:
    """The `column` asked for, or else the column of words. None if the text is a plain list.

    A first row is a header if it has a name above a column of numbers, or if it holds `word` in a
    sheet or beside a name such as `definition`. A last row named `Total` is no entry.
    """
    sample = list(islice(_table_rows(text, delimiter), _SAMPLE_ROWS)) or [[]]
    wanted = {column.strip().lower()} if isinstance(column, str) else WORD_HEADINGS
    heads = [n for n, row in enumerate(sample[:_TITLE_ROWS]) if _NAMES.fullmatch("\t".join(row))]
    start = next((n for n in heads[:2] if wanted & set(map(str.lower, sample[n]))), 0)
    top, *below = sample[start:]
    names = [cell.lower() for cell in top]
    columns = [[row[i] for row in below or [top] if row[i:] and row[i]] for i in range(len(top))]
    counts = [i for i, cells in enumerate(columns) if cells and all(map(NUMBER.fullmatch, cells))]
    texts = [i for i, cells in enumerate(columns) if cells and i not in counts]
    named = next((i for i, name in enumerate(names) if name in wanted), None)
    heads_counts = any(top[i] and not NUMBER.fullmatch(top[i]) for i in counts)  # `count` over `3`
    if not heads_counts and not isinstance(column, str) and any(map(NUMBER.fullmatch, top)):
        named = None  # `word,3` is an entry.
    # Not `Word,Word`, which heads two lists, nor `word,world,work`, which may be three spellings.
    is_plain = names.count("word") + names.count("words") == 1 and (len(top) < 3 or top != names)
    is_known = any(_OTHER_HEADINGS.fullmatch(names[i]) for i in texts + counts)
    is_marked = named is not None and (heads_counts or is_known or (is_sheet and is_plain))
    has_header = is_marked or heads_counts or (named is not None and is_sheet)
    if named is not None and (isinstance(column, str) or (has_header and column is None)):
        at, has_header = named, True
    elif column is not None and not isinstance(column, str) and column < max(map(len, sample)):
        at = column
    elif column is not None:
        raise WordListError(f"it has no column {column!r}; its first row is {excerpt(top, 80)}")
    else:
        is_even = all(len(row) == len(top) for row in below) and len(texts) > 1
        is_pairs = is_sheet and is_even and len(top) == 2
        # Beside single words, definitions make a glossary: `cat,a pet`. In pairs, any phrase.
        defines = re.compile(r"\S+ " if delimiter == "\t" or is_pairs else _DEFINITION).match
        wordy = [2 * sum(map(bool, map(defines, columns[i]))) > len(columns[i]) for i in texts]
        is_glossary = any(wordy) and not wordy[0] and len(texts) < 4 and bool(below)
        if not (texts and (has_header or is_glossary or (is_even and counts and below))):
            if is_even and (is_sheet or delimiter == "\t") and below:
                warn("every column was read as words; choose one with column=, or form='fields'")
            return None
        at = texts[0]

    if has_header and below and not any(row[at:] and row[at] for row in below):
        raise WordListError("its column of words is empty")
    rows, words = _table_rows(text, delimiter), []
    left_out += map(" ".join, islice(rows, start))
    if has_header and (header := next(rows)) and not is_marked and not isinstance(column, str):
        left_out.append(" ".join(header))
    for row in rows:
        words.append(word := row.pop(at) if at < len(row) else "")
        # A header marks the other columns, but not those of a row that does not fit it.
        if column is None and not (is_marked and word and len(row) < len(top)):
            left_out += row
    if column is None and counts and words[-1:] in (["Total"], ["TOTAL"]) and words[0].islower():
        left_out.append(words.pop())
    return words


def _table_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = map(str.strip, io.StringIO(text)) if delimiter == " " else io.StringIO(text)
    # Strict, since a stray quote would otherwise swallow the rows after it.
    style: dict[str, Any] = {"quoting": csv.QUOTE_NONE} if delimiter in " \t" else {"strict": True}
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **style):
            if any(cells := [unquoted(cell.strip()) for cell in row]):
                yield cells
    except csv.Error as error:
        raise WordListError(f"cannot read it as a table ({error}); try form='fields'") from None
