"""Reading JSON, and lists pasted from a program, and finding the board or the words in them."""

import json
import re
from contextlib import suppress
from typing import Any

from ..errors import BoardError, WordListError
from ..messages import excerpt

WORD_HEADINGS = {"word", "words", "term", "lemma", "token", "entry", "wort", "mot", "palabra"}
LIST_NAMES = ("dictionary", "words")
BOARD_NAMES = ("mat", "board", "grid")

_OPENING = re.compile(r"""(?:\s*+(?://|# ).*+)*+\s*+(?:[\[{]|\([\s(]*+["'])""")  # `[`, `{`, `("`
# As in `board = [[`, `char[][] grid = {{`, `words: string[] = new Set([` and `export default [`.
_ASSIGNMENT = re.compile(
    r"(?:\b(\w++(?:\[\w*\])*+)(?:: [\w\[\]<>]++)? *+=|export default)\s*+[\w .<>\[\](]{0,40}?"
    r"""(?=[\[{(](?:[\s\[{(]|//.*|#.*|None,|null,)*+["'“‘])"""
)
# `"a"`, `“a”`, `'a'`, the gap in `'a' 'b'`, the `(` of `array([`, `// a`, the `,` of `,]`, `None`.
_TOKEN = re.compile(
    r"""(?P<string>"(?:\\.|[^"\\\n])*+")|“(?P<curly>[^“”\n]*+)”"""
    r"""|['‘](?P<text>(?:\\'|[^'‘’\n])*+)['’]"""
    r"""|(?P<gap>(?<=["'\]}])\s++(?=["'\[{]))|(?P<call>(?<=[\w>])\((?=\s*+[\[(]))"""
    r"|(?://|#).*|,(?=(?:\s|//.*|#.*)*+(?:[\]})]|\Z))|[{}();]|\bNone\b"
)


def parse_literal(text: str, error: type[ValueError], left_out: list[str]) -> Any:
    """The list or object that the text is, or else None. Several assignments give an object."""
    if not (_OPENING.match(text) or _ASSIGNMENT.search(text, 0, 4096)):
        return None
    try:
        if re.search(r"\[(?:\s*\[){20}", text):
            raise RecursionError
        with suppress(json.JSONDecodeError):
            return json.loads(text)
        code, values, end = _as_json(text), [], 0
        for match in (found := list(_ASSIGNMENT.finditer(code))):
            left_out.append(code[end : match.start()].rpartition("\n")[0])  # Not `const` or `char`.
            value, end = json.JSONDecoder().raw_decode(code, match.end())
            values.append(value)
        left_out.append(code[end:] if found else "")
        values = values or json.loads(f"[{code}]")  # Rows may be printed one under another.
    except RecursionError:
        raise error("its JSON is nested too deeply") from None
    except ValueError as cause:
        raise error(f"it starts like a list but is not valid JSON ({cause})") from None
    names = [match[1] or "default" for match in found]
    if len(set(names)) < len(names):
        raise error("it assigns one name several times; keep one of the lists")
    several = dict(zip(names, values, strict=True)) if names else values
    return values[0] if len(values) == 1 else several


def _as_json(code: str) -> str:
    """Rewrite the quotes, brackets, commas and comments of Python, JavaScript, Java or C."""
    braces = "{}" if re.search(r"""["'”’]\s*:""", code) else "[]"  # Without keys, they hold a list.
    marks = {"(": "[", ")": "]", "{": braces[0], "}": braces[1], "None": "null"}

    def rewrite(token: re.Match[str]) -> str:
        if token.lastgroup in ("text", "curly"):
            return json.dumps(token[token.lastgroup].replace("\\'", "'"))
        by_kind = {"string": token[0], "gap": ",", "call": ""}
        return by_kind.get(token.lastgroup or "", marks.get(token[0], ""))

    return _TOKEN.sub(rewrite, code)


def board_in_json(data: dict[str, Any]) -> str | list[Any]:
    """The board that an object holds under a usual name, or as its only list of lists."""
    named = [data[key] for name in BOARD_NAMES for key in data if key.lower() == name]
    tables = [v for v in data.values() if isinstance(v, list) and v and isinstance(v[0], list)]
    for board in named or (tables if len(tables) == 1 else []):
        if isinstance(board, str | list):
            return board
    raise BoardError('a JSON object must hold the board under "mat", "board" or "grid"')


def words_in_json(data: Any, left_out: list[str]) -> list[str]:
    """The words of an array, or the keys of an object, or the list that an object wraps."""
    items: list[Any] = _list_in(data, left_out) if isinstance(data, dict) else data
    words = [item if isinstance(item, str) else _word_in(item) for item in items]
    for at, word in enumerate(words):
        if not isinstance(word, str):
            raise WordListError(f"item {at} of the array is {excerpt(items[at])}, not a word", at)
    return words


def _word_in(item: Any) -> Any:
    if isinstance(item, dict):
        return next((item[key] for key in item if key.lower() in WORD_HEADINGS), None)
    is_counted = isinstance(item, list) and item and not any(isinstance(v, str) for v in item[1:])
    return item[0] if is_counted else item


def _list_in(data: dict[str, Any], left_out: list[str]) -> list[Any]:
    if _is_numbered(data):
        return list(data.values())
    # In a glossary, "words" and "dictionary" are entries like all the others.
    is_glossary = len(data) > 1 and len(set(map(type, data.values()))) == 1
    may_wrap = not is_glossary or not data.keys().isdisjoint(BOARD_NAMES)
    for key, inner in data.items():
        is_list = may_wrap and key.lower() in LIST_NAMES and isinstance(inner, list | dict)
        if is_list or (key.lower() in WORD_HEADINGS and _is_numbered(inner)):
            return words_in_json(inner, left_out)
    if any(map(_could_be_words, data.values())):
        raise WordListError('it is unclear which are the words; put their array under "words"')
    left_out += (str(value) for value in data.values() if isinstance(value, str | list))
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
