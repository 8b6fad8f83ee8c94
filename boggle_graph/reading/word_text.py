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
from ..letters import unquoted
from .files import looks_like_json, parse_json, tidy_text

WORD_HEADINGS = ("word", "words", "term", "lemma", "token", "entry", "wort", "mot", "palabra")
LIST_NAMES = ("dictionary", "words")

_PLAIN = (string.ascii_letters + "'\n").encode()
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]+)*|\.[0-9]+)(?:e[-+]?[0-9]+)?[.%:)]?", re.I)
_COMMENT_LINE = re.compile(r"^[ \t]*+(?:#|//).*", re.MULTILINE)
_TRAILING_COMMENT = re.compile(r"[ \t](?:#|//)(?:[ \t].*|[^\W\d_].*)?$", re.MULTILINE)
_LETTERS_AND_MARKUP = re.compile(r"(?=.*[^\W\d_]).*[\d:/=()<>*]")
_FIELD = re.compile(r"[^\s,;|]+")
_TABLE_RULE = re.compile(r"^(?=.*--)[-|: ]+$", re.MULTILINE)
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
        text = _COMMENT_LINE.sub("", text)
        text = text if is_sheet else _TRAILING_COMMENT.sub("", text)
    count = re.match(r"\s*+[0-9]+[ \t]*\n", text)
    if (suffix == ".dic" and (count or "/" in text)) or (count and re.search(r"\w/\w", text)):
        return _hunspell_stems(text[count.end() if count else 0 :], name)
    if count and not re.match(r"[0-9]+\s", text[count.end() : count.end() + 30]):
        text = text[count.end() :]
    text = _TABLE_RULE.sub("", text.removeprefix("sep=;\n").removeprefix("sep=,\n"))
    if header := _HEADER_UNDER_TITLES.match(text, 0, 4096):
        text = text[header.start(1) :]
    try:
        column = _word_column(text, name, is_sheet)
    except csv.Error as error:
        raise WordListError(f"cannot read it as a table ({error})") from None
    words = _loose_words(text) if column is None else column
    odd = list(filter(_LETTERS_AND_MARKUP.match, (word[:100] for word in words[-_SAMPLE_ROWS:])))
    if 2 * len(odd) > len(words[-_SAMPLE_ROWS:]):
        warn(
            f"entries of {name} such as {excerpt(odd[0])} hold more than letters, and were kept so"
        )
    return words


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
        if any(numeric) and len(first) > 1 and not set(first).isdisjoint(WORD_HEADINGS):
            raise WordListError("its column of words is empty")
        return None
    named = next((i for i in textual if first[i] in WORD_HEADINGS), None)
    others = [cell for i, cell in enumerate(first) if i != named and columns[i]]

    has_header = any(
        is_numeric and cell and not _NUMBER.fullmatch(cell)
        for is_numeric, cell in zip(numeric, first, strict=True)
    )
    if named is not None and not has_header:
        has_header = is_sheet or not _OTHER_HEADINGS.isdisjoint(others)
        has_header &= not any(map(_NUMBER.fullmatch, others))
        if has_header and not any(numeric) and _OTHER_HEADINGS.isdisjoint(others):
            warn(f"the first line of {name}, with {sample[0][named]!r}, was read as a header")
    # Single words, and beside them mostly phrases, make a glossary.
    phrases = [sum(" " in cell for cell in columns[i]) / len(columns[i]) for i in textual]
    is_glossary = phrases[0] < 0.5 <= max(phrases)
    is_table = len(textual) > 1 and all(len(row) == len(first) for row in below)
    if not (has_header or is_glossary or (is_table and any(numeric))):
        if is_table and (is_sheet or delimiter == "\t"):
            warn(f"every column of {name} was read as words; head one with 'word' to read only it")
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
        cells = [unquoted(cell.strip()) for cell in row]
        if any(cells):
            yield cells


def _loose_words(text: str) -> list[str]:
    """Every field of every line, less the numbers that stand beside words."""
    if not re.search(r"""[0-9"“‘«„]|(?<!\w)'""", text):
        return _FIELD.findall(text)
    words = []
    for line in io.StringIO(text):
        fields = [unquoted(field).strip('"') for field in _FIELD.findall(line)]
        words += [field for field in fields if not _NUMBER.fullmatch(field)] or fields
    return words


def words_in_json(data: Any) -> list[str]:
    """The words of an array, or the keys of an object, or the list that an object wraps."""
    if isinstance(data, dict):
        return _words_in_object(data)
    words = []
    for at, item in enumerate(data):
        word = item
        if isinstance(item, dict):
            word = _word_of_record(item)
        elif isinstance(item, list) and item and not any(isinstance(v, str) for v in item[1:]):
            word = item[0]
        if not isinstance(word, str):
            raise WordListError(f"item {at} of the JSON array is {excerpt(item)}, not a word")
        words.append(word)
    return words


def _words_in_object(data: dict[str, Any]) -> list[str]:
    if _is_numbered(data):
        return words_in_json(list(data.values()))
    for key, inner in data.items():
        if key.lower() in LIST_NAMES and isinstance(inner, list | dict):
            # In a glossary, "words" and "dictionary" are entries like all the others.
            is_entry = all(type(value) is type(inner) for value in data.values())
            if len(data) == 1 or not is_entry or not data.keys().isdisjoint(("mat", "board")):
                return words_in_json(inner)
        if key.lower() in WORD_HEADINGS and _is_numbered(inner):
            return words_in_json(inner)
    if any(map(_could_be_words, data.values())):
        raise WordListError(
            "it is unclear whether the keys of the JSON object are the words, or its lists; "
            'save an array of words, or put them under "words"'
        )
    return list(data)


def _word_of_record(record: dict[str, Any]) -> Any:
    return next((record[key] for key in record if key.lower() in WORD_HEADINGS), None)


def _is_numbered(value: Any) -> bool:
    """Whether it is a column as pandas writes one: {"0": "cat", "1": "dog"}."""
    return (
        isinstance(value, dict)
        and bool(value)
        and all(key.isdigit() and isinstance(item, str) for key, item in value.items())
    )


def _could_be_words(value: Any) -> bool:
    if not isinstance(value, list) or not value:
        return _is_numbered(value)
    if isinstance(value[0], dict):
        return _word_of_record(value[0]) is not None
    return len(value) > 1 and any(isinstance(item, str) and " " not in item for item in value)
