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
_ASSIGNMENT = re.compile(
    r"""
    (?: \b (\w++ (?:\[\w*\])*+)         # a name such as `board` or `grid[4][4]`,
        (?: :[ ][\w\[\]<>]++ )? [ ]*+ =  # perhaps a type, and `=`;
      | export[ ]default )              # or JavaScript's export, which has no name
    \s*+ [\w .<>\[\](]{0,40}?           # perhaps a call, such as `new Set(`
    (?= [\[{(]                          # an opening bracket,
        (?: [\s\[{(] | //.* | \#.* | None, | null, )*+  # more brackets, comments or holes,
        ["'“‘] )                        # and the first string
    """,
    re.VERBOSE,
)
# This matches the pieces of a program that JSON writes in another way, or does not have.
_TOKEN = re.compile(
    r"""
      (?P<string> "(?:\\.|[^"\\\n])*+" )              # a string that is JSON already
    | “ (?P<curly> [^“”\n]*+ ) ”                      # a string from a word processor
    | ['‘] (?P<text> (?:\\'|[^'‘’\n])*+ ) ['’]        # a string in single quotes
    | (?P<gap> (?<=["'\]}]) \s++ (?=["'\[{]) )        # numpy prints a space for a comma
    | (?P<call> (?<=[\w>]) \( (?=\s*+[\[(]) )         # the bracket of a call such as `array([`
    | (?://|\#).*                                     # a comment
    | , (?= (?:\s|//.*|\#.*)*+ (?:[\]})]|\Z) )        # a comma after the last item
    | [{}();] | \bNone\b
    """,
    re.VERBOSE,
)


def parse_literal(text: str, error: type[InputError], name: str) -> Any:
    """The list or object that the text holds, or None if it is not JSON or a program.

    If the text has several assignments, the result is a dict with a key for each variable. `name`
    is the name of the text in warnings.
    """
    if not (_OPENING.match(text) or _ASSIGNMENT.search(text, 0, 4096)):
        return None
    try:
        if re.search(r"\[(?:\s*\[){20}", text):
            raise RecursionError
        with suppress(json.JSONDecodeError):
            return json.loads(text)
        code, values, left_out, end = _as_json(text), [], [], 0
        for match in (found := list(_ASSIGNMENT.finditer(code))):
            # A keyword such as `const` on the assignment's own line is not worth a warning.
            left_out.append(code[end : match.start()].rpartition("\n")[0])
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
        raise error("it assigns one name several times", hint="keep one of the lists")
    warn_left_out(left_out, name, hint="start a comment with '#'")
    several = dict(zip(names, values, strict=True)) if names else values
    return values[0] if len(values) == 1 else several


def _as_json(code: str) -> str:
    """Convert a literal in Python, JavaScript, Java or C to JSON.

    This rewrites its quotes, brackets and commas, and removes its comments.
    """
    # If the code has no keys, its braces enclose a list, as they do in Java and C.
    braces = "{}" if re.search(r"""["'”’]\s*:""", code) else "[]"
    marks = {"(": "[", ")": "]", "{": braces[0], "}": braces[1], "None": "null"}

    def rewrite(token: re.Match[str]) -> str:
        if token.lastgroup in ("text", "curly"):
            return json.dumps(token[token.lastgroup].replace("\\'", "'"))
        by_kind = {"string": token[0], "gap": ",", "call": ""}
        return by_kind.get(token.lastgroup or "", marks.get(token[0], ""))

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
