"""Telling whether BOARD is a board or a file, so that a mistyped name is never solved."""

import difflib
import os
import re
import sys
from pathlib import Path

from ..errors import BoardError, warn
from ..reading.boards import FILE_NAME, MAX_BOARD_BYTES
from ..reading.files import UnreadableError, read_stream, read_text

_ROOTED = re.compile(r"[/~]|\./..|.*\\")
_EXTENSION_OR_JOINT = re.compile(r"[^.]\.[A-Za-z][A-Za-z0-9]{1,4}$|\w[_-]\w|^[A-Za-z]{4,}\d+$")


def board_text(argument: str, encoding: str | None) -> tuple[str | None, str]:
    """The name of the board's file, if it has one, and the board's text."""
    name = "standard input" if argument == "-" else argument
    try:
        if argument == "-":
            stdin = sys.stdin.buffer
            return name, read_stream(stdin, name, limit=MAX_BOARD_BYTES, encoding=encoding)
        if argument and os.path.exists(argument):  # noqa: PTH110 (Path raises on long text)
            return name, read_text(argument, limit=MAX_BOARD_BYTES, encoding=encoding)
    except UnreadableError as error:
        raise BoardError(f"{name}: {error}") from None
    if FILE_NAME.fullmatch(argument.rpartition(" ")[2]) or _is_shaped_like_a_path(argument):
        raise BoardError(f"there is no file {argument!r}; if it is a board, write holes as '#'")
    if similar := _similar_file(argument):
        raise BoardError(
            f"there is no file {argument!r}; did you mean {similar!r}? If it is a board, "
            "put '/' between its rows"
        )
    if could_be_a_path(argument) and re.search(r"^[^.]+\.[a-z]{2,4}$", argument):
        warn(f"there is no file {argument!r}, so it was read as a board with a hole")
    return None, argument


def could_be_a_path(text: str) -> bool:
    """Whether text that failed as a board may have been meant as a file's name."""
    return 0 < len(text) < 200 and not re.search(r"[\s\[{]", text)


def _is_shaped_like_a_path(text: str) -> bool:
    if not could_be_a_path(text):
        return False
    folder, _, last = text.rpartition("/")
    if _ROOTED.match(text) or (folder.strip("./") and Path(folder).is_dir()):
        return True
    # A dot is also a hole, so even rows such as `abcd/e.fg` are a board.
    has_even_rows = folder and len(set(map(len, text.split("/")))) == 1
    return not has_even_rows and _EXTENSION_OR_JOINT.search(last) is not None


def _similar_file(text: str) -> str | None:
    if "/" in text or not could_be_a_path(text):
        return None
    if Path(f"{text}.txt").exists():
        return f"{text}.txt"
    names = [path.name for path in Path().glob("*") if not path.suffix and path.is_file()]
    return next(iter(difflib.get_close_matches(text, names, cutoff=0.85)), None)
