"""Reading files and pipes as text, plain or gzipped."""

import codecs
import gzip
import math
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from ..errors import InputError
from ..messages import warn
from ..saving import FilePath

Source: TypeAlias = FilePath | BinaryIO

MEGABYTE = 1 << 20
# This matches control characters, line separators, the marks that change the direction of text, and
# lone surrogates.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BLOCK_BYTES = MEGABYTE
# The encodings that can be recognised for certain. The last three start with a byte-order mark.
_CERTAIN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
_ENCODINGS = (*_CERTAIN, "utf-16-le", "utf-16-be", "cp1252")
# The first bytes of zip archives (which include .xlsx and .docx), PDF and RTF.
_DOCUMENTS = (b"PK\x03\x04", b"%PDF-", b"{\\rtf")
# What to put in place of unusual line breaks, unusual spaces and invisible characters. The last
# of these is Ctrl-Z, which ends files written under DOS.
_PLAIN = (
    dict.fromkeys(["\r\n", *"\r\v\f\x85\u2028\u2029"], "\n")
    | dict.fromkeys([*"\xa0\u202f\u3000", *map(chr, range(0x2000, 0x200B))], " ")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\xad\x1a", "")
)


def name_of(source: Source) -> str:
    """What to call a file, or standard input, in a message."""
    return os.fspath(source) if isinstance(source, str | os.PathLike) else "standard input"


@contextmanager
def errors_in(source: Source, kind: type[InputError]) -> Iterator[None]:
    """Raise any InputError from the `with` block again, with the file's name before its message.

    A plain InputError is changed to the class `kind`.
    """
    try:
        yield
    except InputError as error:
        # The functions in this module do not know whether they read a board or a word list.
        known = kind(error.reason, hint=error.hint) if type(error) is InputError else error
        raise known.at(name_of(source)) from None


def read_text(source: Source, *, limit: int, encoding: str | None = None) -> str:
    """The whole text of a file or a pipe. It may have at most `limit` bytes once decompressed."""
    if isinstance(source, str | os.PathLike) and Path(source).expanduser().is_file():
        for _ in _blocks(source, limit):
            pass  # Check the size first, so that a small gzip file cannot fill the memory.
    return "".join(_decoded(iter([b"".join(_blocks(source, limit))]), source, encoding))


def read_lines(source: Source, encoding: str | None) -> Iterator[str]:
    """The tidied lines of a file or a pipe of any size, read a block at a time."""
    rest = ""
    for block in _decoded(_blocks(source), source, encoding):
        # The last line may continue in the next block.
        *lines, rest = (rest + block).splitlines(keepends=True)
        if len(rest) > 32 * MEGABYTE:
            raise InputError("it has a line of over 32 MB")
        yield from tidy_text("".join(lines)).splitlines()
    yield from tidy_text(rest).splitlines()


def _blocks(source: Source, limit: float = math.inf) -> Iterator[bytes]:
    """The bytes of a file or a pipe, unpacked if they are gzipped."""
    path = Path(source).expanduser() if isinstance(source, str | os.PathLike) else None
    opened: Any = path.open("rb") if path else nullcontext(source)
    with opened as file:
        stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        size = 0
        try:
            while block := stream.read(_BLOCK_BYTES):
                if (size := size + len(block)) > limit:
                    raise InputError(f"unpacked, it is over the {limit // MEGABYTE} MB limit")
                yield block
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"it is a damaged gzip file ({error})") from None


def _decoded(blocks: Iterator[bytes], source: Source, encoding: str | None) -> Iterator[str]:
    """Decode the blocks. If no encoding is given, detect it from the first block."""
    first = next(blocks, b"")
    if first.startswith(_DOCUMENTS):
        raise InputError("it is a zip archive, PDF or office document", hint="save it as text")
    if not (found := encoding):
        # Use chardet, although other detectors are faster. charset-normalizer misreads short UTF-8
        # text, and uchardet misreads UTF-16 that has no byte-order mark.
        import chardet  # Import chardet only here, because the homework page runs without it.

        found = chardet.detect(
            first, max_bytes=len(first) + 1, include_encodings=_ENCODINGS, compat_names=False
        )["encoding"]
        if found in (None, "ascii"):  # UTF-8 includes ASCII, and later blocks may need all of it.
            found = "utf-8"
        elif found not in _CERTAIN:
            warn(
                f"{name_of(source)} was read as {found}, which is a guess",
                hint="if it is wrong, give encoding=",
            )
    try:
        "".encode(found)  # This refuses codecs such as "hex", which do not give text.
        for text in codecs.iterdecode(chain([first], blocks), found):
            if "\0" in text:
                raise InputError("it holds a NUL byte, so it is a damaged or binary file")
            yield text
    except LookupError:
        raise InputError(f"{found!r} is not the name of a text encoding") from None
    except UnicodeError as error:
        raise InputError(f"it is binary or not {found} ({error})", hint="give encoding=") from None


def tidy_text(text: str) -> str:
    """Normalise line breaks and spaces, and drop invisible characters and a Markdown code fence."""
    for odd, plain in _PLAIN.items():  # On a long text this is much faster than `translate`.
        if odd[0] in text:
            text = text.replace(odd, plain)
    if fence := re.match(r"\s*```\w* *\n", text):  # Such as ```json
        return text[fence.end() :].rstrip().removesuffix("```")
    return text
