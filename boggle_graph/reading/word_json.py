"""Finding the words in parsed JSON."""

from typing import Any

from ..errors import WordListError, excerpt

WORD_HEADINGS = ("word", "words", "term", "lemma", "token", "entry", "wort", "mot", "palabra")
LIST_NAMES = ("dictionary", "words")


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
