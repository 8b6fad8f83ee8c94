"""Reading JSON, and lists that were pasted from a program in Python, JavaScript, Java or C."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ..errors import BoardError, InputError
from ..messages import warn_left_out

BOARD_NAMES = ("mat", "board", "grid")

# This matches the start of a list or an object: any comments, and then `[`, `{` or `("`.
_OPENING = re.compile(r"""(?:\s*+(?://|# ).*+)*+\s*+(?:[\[{]|\([\s(]*+["'])""")
# This matches an assignment up to its opening bracket, and captures the name of the variable.
_ASSIGNMENT = re.compile(
    r"""(?x)
    (?: \b (?:[A-Za-z][\w\[\]<>:]*+[ ]++){0,5}?  # Words such as `const` or `char[][]` come first.
        (\w++ (?:\[\w*\])*+)                     # The name is like `board` or `grid[4][4]`.
        (?: :[ ][\w\[\]<>]++ )? [ ]*+ =          # A type may stand between the name and `=`.
      | export[ ]default )                       # JavaScript can export a list that has no name.
    \s*+ [\w .<>\[\](]{0,40}?                    # A call such as `new Set(` may follow.
    (?= [\[{(] (?: [\s\[{(] | //.* | \#.* | None, | null, )*+  # Skip brackets, comments and holes.
        ["'“‘] )                                 # The first item must be a string.
    """
)
# This matches the pieces of a program that JSON writes in another way, or does not have.
_TOKEN = re.compile(
    r"""(?x)
      (?P<string> "(?:\\.|[^"\\\n])*+" )        # A string in double quotes stays as it is.
    | ['‘“] (?P<text>                           # A string may also be in single or curly quotes.
        (?<=“) [^“”\n]*+ | (?:\\'|[^'‘’\n])*+
      ) ['’”]
    | (?P<gap> (?<=["'\]}]) \s++ (?=["'\[{]) )  # numpy prints a space where JSON has a comma.
    | [\w>] \( (?=\s*+[\[(])                    # The bracket of a call like `array(` is dropped.
    | (?://|\#).*                               # A comment is dropped.
    | , (?= (?:\s|//.*|\#.*)*+ (?:[\]})]|\Z) )  # So is a comma after the last item.
    | [{}();] | \bNone\b                        # These signs are replaced or dropped.
    """
)


def parse_literal(text: str, error: type[InputError], name: str) -> Any:
    """The list or object that JSON or a program holds. Any other text is returned as it is.

    If the text has several assignments, the result is a dict with a key for each variable. `name`
    is the name of the text in warnings.
    """
    if not (_OPENING.match(text) or _ASSIGNMENT.search(text, 0, 4096)):
        return text
    try:
        if re.search(r"\[(?:\s*\[){20}", text):
            raise RecursionError
        with suppress(json.JSONDecodeError):
            return json.loads(text)
        before, *parts = _ASSIGNMENT.split(_as_json(text))
        # Without an assignment, the text is one list, or rows that are printed one under another.
        values = [] if parts else json.loads(f"[{before}]")
        left_out = [before] if parts else []
        for code in parts[1::2]:
            value, end = json.JSONDecoder().raw_decode(code)
            values.append(value)
            left_out.append(code[end:])
    except RecursionError:
        raise error("its JSON is nested too deeply") from None
    except ValueError as cause:
        raise error(f"it starts like a list but is not valid JSON ({cause})") from None
    if len(set(names := parts[::2])) < len(names):
        raise error("it assigns one name several times", hint="keep one of the lists")
    warn_left_out(left_out, name, hint="start a comment with '#'")
    if len(values) == 1:
        return values[0]
    return dict(zip(map(str, names), values, strict=True)) if names else values


def _as_json(code: str) -> str:
    """Convert a literal in Python, JavaScript, Java or C to JSON.

    This rewrites its quotes, brackets and commas, and removes its comments.
    """
    # If the code has no keys, its braces enclose a list, as they do in Java and C.
    braces = "{}" if re.search(r"""["'”’]\s*:""", code) else "[]"
    marks = {"(": "[", ")": "]", "{": braces[0], "}": braces[1], "None": "null"}

    def rewrite(token: re.Match[str]) -> str:
        if (text := token["text"]) is not None:
            return json.dumps(text.replace("\\'", "'"))
        return token["string"] or ("," if token["gap"] else marks.get(token[0], ""))

    return _TOKEN.sub(rewrite, code)


def value_of(data: dict[str, Any], names: Iterable[str]) -> Any:
    """The value under the first of these names that is a key, in any letter case."""
    lowered = {key.lower(): key for key in data}
    for name in names:
        if name in lowered:
            return data[lowered[name]]
    return None


def board_in_json(data: dict[str, Any]) -> str | list[Any]:
    """The board that an object holds under a usual name, or as its only list of lists."""
    tables = [v for v in data.values() if isinstance(v, list) and v and isinstance(v[0], list)]
    if isinstance(board := value_of(data, BOARD_NAMES), str | list):
        return board
    if len(tables) != 1:
        raise BoardError('a JSON object must hold the board under "mat", "board" or "grid"')
    return tables[0]
