"""Finding the words in a file's text, by the rules in docs/input.md."""

import csv
import io
import re
import string
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..errors import WordListError, excerpt, warn
from ..letters import unquoted
from .files import parse_literal, tidy_text

WORD_HEADINGS = {"word", "words", "term", "lemma", "token", "entry", "wort", "mot", "palabra"}
LIST_NAMES = ("dictionary", "words")

_OTHER_HEADINGS = {"", "definition", "meaning", "pos", "type", "category", "tag", "translation"}
_SAMPLE_LINES = 400
_PLAIN = (string.ascii_letters + "'\n").encode()
_FIELD = re.compile(r"[^\s,;|]+")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]+)*|\.[0-9]+)(?:e[-+]?[0-9]+)?[.%:)]?", re.I)
# A comment, a table's rule, or the line with which Excel names its separator.
_NO_WORDS = re.compile(r"^(?:[ \t]*+(?:#|//).*|(?=.*--)[-|: ]+|sep=.)$", re.MULTILINE)
_TRAILING_COMMENT = re.compile(r"[ \t](?:#|//)(?:[ \t].*|[^\W\d_].*)?$", re.MULTILINE)
_MARKUP = re.compile(r"(?=.*[^\W\d_]).*[\d:/=()<>*]")
# Up to five lines, then names with "word" among them, then a row with a number.
_ABOVE_HEADER = re.compile(
    r"""(?:.*\n){1,5}?(?=(?=.*[,;\t])(?:[^\d\n]*[,;\t])?"?word"?(?:[,;\t][^\d\n]*)?\n.*\d)""", re.I
)


def words_in_text(text: str, name: str) -> list[str]:
    """The words of a list in any accepted form; `name` is the file's name."""
    text, stem = tidy_text(text), name.lower().removesuffix(".gz")
    is_sheet = stem.endswith((".csv", ".tsv"))
    if not is_sheet and text.isascii() and not text.encode().translate(None, _PLAIN):
        return text.split()
    if (data := parse_literal(text, WordListError)) is not None:
        return words_in_json(data)
    text = _NO_WORDS.sub("", text if is_sheet else _TRAILING_COMMENT.sub("", text))
    text, has_count = re.subn(r"\A\s*+[0-9]+[ \t]*\n(?![0-9]+\s)", "", text, count=1)
    is_dic = stem.endswith(".dic")
    if (is_dic and (has_count or "/" in text)) or (has_count and re.search(r"\w/\w", text)):
        warn(f"{name} is a hunspell dictionary: its stems were read, but affixes are not expanded")
        return re.findall(r"^[^\s/]+", text, re.MULTILINE)
    if above := _ABOVE_HEADER.match(text, 0, 4096):
        text = text[above.end() :]
    head = text[:65536].lstrip("\n").partition("\n")[0]
    delimiter = next((char for char in "\t;|," if char in head), " ")
    try:
        column = _word_column(text, delimiter, name, is_sheet) if len(head) <= 4096 else None
    except csv.Error as error:
        raise WordListError(f"cannot read it as a table ({error})") from None
    words = _loose_words(text) if column is None else column
    odd = [word for word in words[-_SAMPLE_LINES:] if _MARKUP.match(word[:100])]
    if 2 * len(odd) > len(words[-_SAMPLE_LINES:]):
        warn(f"entries of {name} such as {excerpt(odd[0])} hold more than letters, and were kept")
    return words


def _word_column(text: str, delimiter: str, name: str, is_sheet: bool) -> list[str] | None:
    """The column of words, if the text is a table with other columns or a header."""
    top, *below = list(islice(_table_rows(text, delimiter), _SAMPLE_LINES)) or [[]]
    first = [cell.lower() for cell in top]
    columns = [[row[i] for row in below if row[i:] and row[i]] for i in range(len(first))]
    counts = [i for i, cells in enumerate(columns) if cells and all(map(_NUMBER.fullmatch, cells))]
    texts = [i for i, cells in enumerate(columns) if cells and i not in counts]
    if not texts:
        if counts and len(first) > 1 and not WORD_HEADINGS.isdisjoint(first):
            raise WordListError("its column of words is empty")
        return None
    named = next((i for i in texts if first[i] in WORD_HEADINGS), None)
    others = [cell for i, cell in enumerate(first) if i != named and columns[i]]
    has_header = any(first[i] and not _NUMBER.fullmatch(first[i]) for i in counts)
    if named is not None and not has_header and not any(map(_NUMBER.fullmatch, others)):
        is_confirmed = not _OTHER_HEADINGS.isdisjoint(others)
        has_header = is_sheet or is_confirmed
        if is_sheet and not (counts or is_confirmed):
            warn(f"the first line of {name}, with {top[named]!r}, was read as a header")
    # Single words, and beside them mostly phrases, make a glossary.
    phrases = [sum(" " in cell for cell in columns[i]) / len(columns[i]) for i in texts]
    is_glossary = phrases[0] < 0.5 <= max(phrases)
    is_table = len(texts) > 1 and all(len(row) == len(first) for row in below)
    if not (has_header or is_glossary or (is_table and counts)):
        if is_table and (is_sheet or delimiter == "\t"):
            warn(f"every column of {name} was read as words; head one with 'word' to read only it")
        return None
    at = named if named is not None and has_header else texts[0]
    if at != named and len(texts) > 1 and not is_glossary:
        warn(f"{name} has several columns of text; only column {at + 1} was read as words")
    return [row[at] for row in islice(_table_rows(text, delimiter), has_header, None) if row[at:]]


def _table_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = map(str.strip, io.StringIO(text)) if delimiter == " " else io.StringIO(text)
    # Strict, since a stray quote would otherwise swallow the rows after it.
    style: dict[str, Any] = {"quoting": csv.QUOTE_NONE} if delimiter in " \t" else {"strict": True}
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **style)
    return filter(any, ([unquoted(cell.strip()) for cell in row] for row in rows))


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
    items = _list_in(data) if isinstance(data, dict) else data
    words = list(map(_word_in, items))
    for at, word in enumerate(words):
        if not isinstance(word, str):
            raise WordListError(f"item {at} of the JSON array is {excerpt(items[at])}, not a word")
    return words


def _word_in(item: Any) -> Any:
    if isinstance(item, dict):
        return next((item[key] for key in item if key.lower() in WORD_HEADINGS), None)
    is_counted = isinstance(item, list) and item and not any(isinstance(v, str) for v in item[1:])
    return item[0] if is_counted else item


def _list_in(data: dict[str, Any]) -> list[Any]:
    if _is_numbered(data):
        return list(data.values())
    # In a glossary, "words" and "dictionary" are entries like all the others.
    is_glossary = len(data) > 1 and len(set(map(type, data.values()))) == 1
    for key, inner in data.items():
        is_named = key.lower() in LIST_NAMES and isinstance(inner, list | dict)
        if is_named and (not is_glossary or "mat" in data or "board" in data):
            return words_in_json(inner)
        if key.lower() in WORD_HEADINGS and _is_numbered(inner):
            return list(inner.values())
    if any(map(_could_be_words, data.values())):
        raise WordListError('it is unclear which are the words; put their array under "words"')
    return list(data)


def _is_numbered(value: Any) -> bool:
    """Whether it is a column as pandas writes one: {"0": "cat", "1": "dog"}."""
    cells = value.items() if isinstance(value, dict) else ()
    return bool(cells) and all(key.isdigit() and isinstance(cell, str) for key, cell in cells)


def _could_be_words(value: Any) -> bool:
    if not isinstance(value, list) or not value:
        return _is_numbered(value)
    if isinstance(value[0], dict):
        return _word_in(value[0]) is not None
    return len(value) > 1 and any(isinstance(item, str) and " " not in item for item in value)
