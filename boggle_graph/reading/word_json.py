"""Finding the words in parsed JSON. docs/input.md states the rules."""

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
    data = _as_array(data, column)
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
    if isinstance(item, dict):
        return value_of(item, WORD_HEADINGS if column is None else [str(column).lower()])
    if not isinstance(item, list):
        return item if column is None else None
    if column is not None:
        return _word_in({str(at): value for at, value in enumerate(item)}, column)
    # The item may be a word with its count, such as ["cat", 12].
    texts = [value for value in item if isinstance(value, str)]
    return texts[0] if len(texts) == 1 else None


def _as_array(data: Any, column: str | int | None = None) -> Any:
    """Turn an object whose keys are only ids into a list of its values. Leave other data as it is.

    Examples of such objects are {"0": "cat", "1": "dog"}, which pandas writes, and {"a1": {"word":
    "cat"}}.
    """
    if isinstance(data, dict) and all(
        isinstance(_word_in(value, column), str) and (key.isdigit() or isinstance(value, dict))
        for key, value in data.items()
    ):
        return list(data.values()) or data
    return data


def _words_in_object(
    data: dict[str, Any], left_out: list[str], column: str | int | None, is_glossary: bool
) -> list[str]:
    values = data.values()
    if column is not None:
        if isinstance(named := _as_array(_word_in(data, column)), list):
            return words_in_json(named, left_out)
        # The objects may be in a list, as in {"data": [{"entry": "tea"}]}.
        if len(lists := [value for value in values if isinstance(value, list)]) == 1:
            return words_in_json(lists[0], left_out, column)
        raise WordListError(f"it has no key {column!r}; its keys are {excerpt(list(data), 80)}")
    types = set(map(type, values))
    # If the values are only numbers, booleans or null, the keys are the words.
    if not (kinds := types & {str, list, dict}):
        return list(data)
    # pandas writes a column of words as {"word": {"0": "cat", "1": "dog"}}.
    if _as_array(named := _word_in(data, None)) is not named:
        return words_in_json(named, left_out)
    inner = value_of(data, LIST_NAMES)
    # Decide whether the object only wraps a list of words. If it has several values of one type and
    # no board, a key such as "words" is an ordinary entry.
    is_wrapper = len(types) > 1 or len(data) == 1 or value_of(data, BOARD_NAMES)
    if is_wrapper and isinstance(inner, list | dict):
        return words_in_json(inner, left_out, None, is_glossary)
    if not is_glossary:
        texts = [str(value) for value in values if value and isinstance(value, str | list)]
        # A list beside a string, as in {"description": "Birds", "birds": [...]}, is not a glossary.
        has_lists = len(kinds) > 1 or any(map(_could_be_words, map(_as_array, values)))
        if has_lists or (texts and not are_definitions(texts)):
            raise WordListError(
                "it is unclear whether the keys or the values are the words",
                hint="name their key with column=, or read the keys with form='glossary'",
            )
        left_out += texts
    return list(data)


def _could_be_words(value: Any) -> bool:
    """Whether a value of an object is a list of words or of records, and not of definitions."""
    return isinstance(value, list) and any(
        isinstance(item, list | dict) or (isinstance(item, str) and " " not in item)
        for item in value
    )
