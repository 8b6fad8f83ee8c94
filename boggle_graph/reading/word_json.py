"""Finding the words in parsed JSON. docs/input.md states the rules."""

from itertools import chain
from typing import Any

from ..errors import WordListError
from ..messages import excerpt
from .literals import BOARD_NAMES, value_of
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
    if column is None and set(map(type, data)) == {str}:
        return data
    words = [_word_in(item, column) for item in data]
    for at, word in enumerate(words):
        if not isinstance(word, str):
            hint = "give strings, or name the key of the words with column="
            raise WordListError(f"item {at} ({excerpt(data[at])}) has no word", at, hint=hint)
    return words


def _word_in(item: Any, column: str | int | None) -> Any:
    """The word of one item of an array, or something that is not a string if it has none."""
    if isinstance(item, list) and column is not None:
        item = {str(at): cell for at, cell in enumerate(item)}
    if isinstance(item, dict):
        return value_of(item, WORD_HEADINGS if column is None else [str(column).lower()])
    # The item may be a word, or a word with its count, such as ["cat", 12].
    texts = [cell for cell in item if isinstance(cell, str)] if isinstance(item, list) else [item]
    return texts[0] if len(texts) == 1 and column is None else None


def _words_in_object(
    data: dict[str, Any], left_out: list[str], column: str | int | None, is_glossary: bool
) -> list[str]:
    values = list(data.values())
    types = set(map(type, values))
    kinds = types & {str, list, dict}
    # If the values are only numbers, booleans or null, the keys are the words.
    if not kinds and column is None:
        return list(data)
    # The keys may be only ids, as in {"0": "cat", "1": "dog"} and {"a1": {"word": "cat"}}.
    are_records = kinds == {dict} and all(isinstance(_word_in(v, column), str) for v in values)
    if are_records or all(map(str.isdigit, data)):
        return words_in_json(values, left_out, column)
    # The object may only wrap the list of words. But if it has several values of one type and no
    # board, it is a dictionary, in which a key such as "words" is an ordinary entry.
    is_wrapper = len(types) > 1 or len(data) == 1 or value_of(data, BOARD_NAMES)
    # pandas writes a column of words as {"word": {"0": "cat", "1": "dog"}}.
    named = _word_in(data, column)
    if column is None and not (isinstance(named, dict) and "0" in named):
        named = is_wrapper and value_of(data, LIST_NAMES)
    if isinstance(named, list | dict):
        return words_in_json(named, left_out, None, is_glossary)
    lists = [value for value in values if isinstance(value, list)]
    if column is not None:
        if len(lists) == 1:  # The records may be in a list, as in {"data": [{"entry": "tea"}]}.
            return words_in_json(lists[0], left_out, column)
        raise WordListError(f"it has no key {column!r}; its keys are {excerpt(list(data), 80)}")
    if not is_glossary:
        # The keys are the words only if the values are all of one kind, and are definitions.
        texts = [str(value) for value in values if value and isinstance(value, str | list)]
        # A list that has a single word or a record in it may be the list of words.
        has_list = any(isinstance(item, dict) or " " not in str(item) for item in chain(*lists))
        if len(kinds) > 1 or has_list or (texts and not are_definitions(texts)):
            raise WordListError(
                "it is unclear whether the keys or the values are the words",
                hint="name their key with column=, or read the keys with form='glossary'",
            )
        left_out += texts
    return list(data)
