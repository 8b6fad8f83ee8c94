"""Finding the words in a file's text. Every guess about a word list's form is made here.

The rules are listed in docs/input.md.
"""

import csv
import io
import re
import string
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath
from typing import Any

from ..errors import WordListError, excerpt, warn
from ..files import looks_like_json, parse_json, tidy_text

_PLAIN = (string.ascii_letters + "'\n").encode()
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]+)*|\.[0-9]+)(?:e[-+]?[0-9]+)?[.%:)]?", re.I)
_COMMENT = re.compile(r"^[ \t]*(?:#|//).*|[ \t]#(?:[ \t].*|[^\W\d_].*)?$", re.MULTILINE)
_FIELD = re.compile(r"[^\s,;|]+")
_TABLE_RULE = re.compile(r"^(?=.*--)[-|: ]+$", re.MULTILINE)
_WORD_HEADINGS = ("word", "words", "term", "lemma", "token", "entry", "wort", "mot", "palabra")
# Up to five lines, then names with "word" among them, then a row with a number.
_HEADER_UNDER_TITLES = re.compile(
    r"""(?:.*\n){1,5}?(?=[^\d\n]*[,;\t])((?:[^\d\n]*[,;\t])?"?word"?(?:[,;\t][^\d\n]*)?\n)"""
    r"""(?=.*[,;\t]).*\d""",
    re.IGNORECASE,
)
_OTHER_HEADINGS = {"", "definition", "meaning", "pos", "type", "category", "tag", "translation"}
_SAMPLE_ROWS = 200


def words_in_text(text: str, name: str) -> list[str]:
    """The words of a list in any accepted form; `name` is the file's name."""
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    is_sheet = suffix in (".csv", ".tsv")
    text = tidy_text(text)
    if not is_sheet and text.isascii() and not text.encode().translate(None, _PLAIN):
        return text.split()
    if looks_like_json(text):
        return words_in_json(parse_json(text))
    if "#" in text or "//" in text:
        text = _COMMENT.sub("", text)
    if count := re.match(r"\s*[0-9]+[ \t]*\n(?![0-9]+\s)", text):
        text = text[count.end() :]
        if suffix == ".dic" or "/" in text:
            return _hunspell_stems(text, name)
    text = _TABLE_RULE.sub("", text.removeprefix("sep=;\n").removeprefix("sep=,\n"))
    if header := _HEADER_UNDER_TITLES.match(text, 0, 4096):
        text = text[header.start(1) :]
    try:
        column = _word_column(text, name, is_sheet)
    except csv.Error as error:
        raise WordListError(f"cannot read it as a table ({error})") from None
    return _loose_words(text) if column is None else column


def words_in_json(data: Any) -> list[str]:
    """The words of a JSON array, or the keys of an object, or the list that an object wraps."""
    if isinstance(data, dict):
        for key in ("dictionary", "words"):
            inner = data.get(key)
            others = [value for name, value in data.items() if name != key]
            if isinstance(inner, list | dict) and (
                "mat" in data or not others or not all(type(v) is type(inner) for v in others)
            ):
                return words_in_json(inner)
        if not data or not any(_is_list_of_single_words(value) for value in data.values()):
            return list(data)
        raise WordListError(
            "it is unclear whether the keys of the JSON object are the words, or its lists; "
            'save an array of words, or put them under "words"'
        )
    words = []
    for at, item in enumerate(data):
        word = item
        if isinstance(item, dict):
            word = next((item[key] for key in item if key.lower() in _WORD_HEADINGS), None)
        elif isinstance(item, list) and item and not any(isinstance(v, str) for v in item[1:]):
            word = item[0]
        if not isinstance(word, str):
            raise WordListError(f"item {at} of the JSON array is {excerpt(item)}, not a word")
        words.append(word)
    return words


def _is_list_of_single_words(value: Any) -> bool:
    return (
        isinstance(value, list)
        and len(value) > 1
        and all(isinstance(item, str) and " " not in item for item in value)
    )


def _hunspell_stems(text: str, name: str) -> list[str]:
    warn(f"{name} is a hunspell dictionary: its stems were read, but affixes are not expanded")
    return re.findall(r"^[^\s/]+", text, re.MULTILINE)


def _word_column(text: str, name: str, is_sheet: bool) -> list[str] | None:
    """The column of words, if the text is a table with other columns or a header."""
    head = text[:65536].lstrip("\n").partition("\n")[0]
    delimiter = next((char for char in "\t;|," if char in head), " ")
    if len(head) > 4096:
        return None
    sample = list(islice(_table_rows(text, delimiter), _SAMPLE_ROWS))
    if len(sample) < 2:
        return None
    first, below = [cell.lower() for cell in sample[0]], sample[1:]
    columns = [[row[i] for row in below if row[i:] and row[i]] for i in range(len(first))]
    numeric = [bool(cells) and all(map(_NUMBER.fullmatch, cells)) for cells in columns]
    textual = [i for i, cells in enumerate(columns) if cells and not numeric[i]]
    if not textual:
        if any(numeric) and len(first) > 1 and not set(first).isdisjoint(_WORD_HEADINGS):
            raise WordListError("its column of words is empty")
        return None
    named = next((i for i in textual if first[i] in _WORD_HEADINGS), None)
    others = [cell for i, cell in enumerate(first) if i != named and columns[i]]

    has_header = any(
        is_numeric and cell and not _NUMBER.fullmatch(cell)
        for is_numeric, cell in zip(numeric, first, strict=True)
    )
    if named is not None and not has_header:
        has_header = is_sheet or not _OTHER_HEADINGS.isdisjoint(others)
        has_header &= not any(map(_NUMBER.fullmatch, others))
        if has_header and not others:
            warn(f"the first line of {name}, {sample[0][named]!r}, was read as a header")
    # A word, a tab and then phrases make a glossary.
    is_glossary = delimiter == "\t" and any(" " in c for i in textual[1:] for c in columns[i])
    is_counted = any(numeric) and all(len(row) == len(first) for row in below)
    if not (has_header or is_glossary or (is_counted and len(textual) > 1)):
        return None
    at = named if named is not None and has_header else textual[0]
    if at != named and len(textual) > 1 and not is_glossary:
        warn(f"{name} has several columns of text; only column {at + 1} was read as words")
    rows = islice(_table_rows(text, delimiter), int(has_header), None)
    return [row[at] for row in rows if row[at:]]


def _table_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    # Strict, since a stray quote would otherwise swallow the rows after it.
    lines = (line.strip(" \n") for line in io.StringIO(text)) if delimiter == " " else None
    for row in csv.reader(
        lines or io.StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if delimiter in " \t" else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    ):
        cells = [_unquoted(cell.strip()) for cell in row]
        if any(cells):
            yield cells


def _loose_words(text: str) -> list[str]:
    """Every field of every line, less the numbers that stand beside words."""
    if not re.search(r'[0-9"]', text):
        return _FIELD.findall(text)
    words = []
    for line in io.StringIO(text):
        fields = [field.strip('"') for field in _FIELD.findall(line)]
        words += [field for field in fields if not _NUMBER.fullmatch(field)] or fields
    return words


def _unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
