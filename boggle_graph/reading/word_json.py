"""Finding the words in parsed JSON. docs/input.md states the rules."""

from typing import Any

from ..errors import WordListError
from ..messages import excerpt
from .literals import BOARD_NAMES
from .word_tables import WORD_HEADINGS, are_definitions

LIST_NAMES = ("dictionary", "words")


def words_in_json(
    data: Any, left_out: list[str], column: str | int | None = None, is_glossary: bool = False
) -> list[str]:
    """The words of an array, the keys of an object, or the words of a list inside an object."""
    if isinstance(data, dict):
        return _words_in_object(data, left_out, column, is_glossary)
    if not isinstance(data, list):
        raise WordListError(f"the words must be a JSON array, not {excerpt(data)}")
    words = [_word_in(item, column) for item in data]
    for at, word in enumerate(words):
        if not isinstance(word, str):
            wanted = "a word" if column is None else f"an entry with a word under {column!r}"
            hint = "name the key of the words with column=" if isinstance(data[at], dict) else ""
            raise WordListError(f"item {at} is {excerpt(data[at])}, not {wanted}", at, hint=hint)
    return words


def _word_in(item: Any, column: str | int | None) -> Any:
    """The word of one item of an array, or something that is not a string if it has none."""
    if isinstance(item, dict):
        return value_of(item, WORD_HEADINGS if column is None else [str(column)])
    if isinstance(item, list) and column is not None:
        return _word_in({str(at): value for at, value in enumerate(item)}, column)
    if isinstance(item, list):  # A word with its count
        texts = [value for value in item if isinstance(value, str)]
        return texts[0] if len(texts) == 1 else None
    return item if column is None else None


def value_of(data: dict[str, Any], names: Any) -> Any:
    """The value under the first of these names that is a key, in any letter case."""
    return next((data[key] for name in names for key in data if key.lower() == name.lower()), None)


def _words_in_object(
    data: dict[str, Any], left_out: list[str], column: str | int | None, is_glossary: bool
) -> list[str]:
    values = list(data.values())
    are_entries = all(isinstance(v, dict) and isinstance(_word_in(v, column), str) for v in values)
    if _is_numbered(data) or are_entries:
        return words_in_json(values, left_out, column)
    named = value_of(data, WORD_HEADINGS if column is None else [str(column)])
    if _is_numbered(named) or (column is not None and isinstance(named, list)):
        return words_in_json(named, left_out)
    if column is not None:  # The objects may be in a list, as in {"data": [{"entry": "tea"}]}.
        lists = [value for value in values if isinstance(value, list)]
        if len(lists) == 1:
            return words_in_json(lists[0], left_out, column)
        raise WordListError(f"it has no key {column!r}; its keys are {excerpt(list(data), 80)}")
    # If all the values are of one type, "words" is an entry like any other key.
    is_uniform = len(data) > 1 and len(set(map(type, values))) == 1
    inner = value_of(data, LIST_NAMES)
    if isinstance(inner, list | dict) and (not is_uniform or value_of(data, BOARD_NAMES)):
        return words_in_json(inner, left_out, None, is_glossary)
    if not is_glossary:
        texts = [str(value) for value in values if value and isinstance(value, str | list)]
        # A list beside a string, as in {"description": "Birds", "birds": [...]}, is not a glossary.
        is_mixed = (
            len({type(value) for value in values if isinstance(value, str | list | dict)}) > 1
        )
        if is_mixed or any(map(_could_be_words, values)) or (texts and not are_definitions(texts)):
            raise WordListError(
                "it is unclear whether the keys or the values are the words",
                hint="name their key with column=, or read the keys with form='glossary'",
            )
        left_out += texts
    return list(data)


def _is_numbered(value: Any) -> bool:
    """Whether the value is a column as pandas writes one: {"0": "cat", "1": "dog"}."""
    cells = value.items() if isinstance(value, dict) else ()
    return bool(cells) and all(key.isdigit() and isinstance(cell, str) for key, cell in cells)


def _could_be_words(value: Any) -> bool:
    """Whether a value of an object is a list of words or of records, and not of definitions."""
    if not isinstance(value, list):
        return _is_numbered(value)
    return any(
        isinstance(item, list | dict) or (isinstance(item, str) and " " not in item)
        for item in value
    )
