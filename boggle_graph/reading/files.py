"""Reading text files within a size limit."""

import codecs
import gzip
import io
import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from ..errors import warn
from ..saving import FilePath

MEGABYTE = 1 << 20
_GZIP = b"\x1f\x8b"
_BLOCK_BYTES = MEGABYTE
_SAMPLE_BYTES = 1 << 16
_MAX_JSON_DEPTH = 20
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_CONTROLS = re.compile(r"[\x00-\x06\x0e-\x19]")


class UnreadableError(ValueError):
    """Bytes or text are not in the form that they claim; callers add which file it was."""


def read_text(path: FilePath, *, limit: int, encoding: str | None = None) -> str:
    """The text of a file, plain or gzipped, of at most `limit` bytes unpacked."""
    with Path(path).expanduser().open("rb") as file:
        return read_stream(file, os.fspath(path), limit=limit, encoding=encoding)


def read_stream(file: IO[bytes], name: str, *, limit: int, encoding: str | None = None) -> str:
    """The same as `read_text`, from an open file or a pipe."""
    if not file.seekable():
        file = io.BytesIO(file.read(limit + 1))
    too_large = UnreadableError(f"it is over the limit of {limit // MEGABYTE} MB, unpacked")
    start = file.tell()
    if file.seek(0, os.SEEK_END) - start > limit:
        raise too_large
    file.seek(start)
    packed = file.read(2) == _GZIP
    with _gzip_errors():
        # Measure first and keep nothing, so that a small file cannot fill the memory.
        file.seek(start)
        stream, size = gzip.GzipFile(fileobj=file) if packed else file, 0
        while chunk := stream.read(_BLOCK_BYTES):
            size += len(chunk)
            if size > limit:
                raise too_large
        file.seek(start)
        stream = gzip.GzipFile(fileobj=file) if packed else file
        return _decode(stream.read(size), name, encoding)[0]


def read_lines(source: FilePath | IO[bytes], name: str, encoding: str | None) -> Iterator[str]:
    """The tidied lines of a file of any size, plain or gzipped, read a block at a time."""
    with ExitStack() as stack, _gzip_errors():
        file: Any = source
        if isinstance(source, str | os.PathLike):
            file = stack.enter_context(Path(source).expanduser().open("rb"))
        if file.peek(2).startswith(_GZIP):
            file = gzip.GzipFile(fileobj=file)
        block = file.read(_BLOCK_BYTES)
        known = _decode(block, name, encoding, is_whole=len(block) < _BLOCK_BYTES)[1]
        decoder, rest = codecs.getincrementaldecoder(known)(), ""
        while block or rest:
            try:
                text = rest + decoder.decode(block, final=not block)
            except UnicodeDecodeError:
                raise UnreadableError(f"it is not {known} text; name its real encoding") from None
            cut = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1 if block else len(text)
            if len(text) - cut > 32 * MEGABYTE:
                raise UnreadableError("it has a line of over 32 MB")
            yield from tidy_text(text[:cut]).splitlines()
            block, rest = file.read(_BLOCK_BYTES), text[cut:]


@contextmanager
def _gzip_errors() -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UnreadableError(f"it is a damaged gzip file ({error})") from None


def _decode(data: bytes, name: str, encoding: str | None, is_whole: bool = True) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise UnreadableError(f"it is {kind}; save it as plain text or CSV")
    known = encoding or _unicode_encoding(data)
    guess = None
    try:
        "".encode(known or "utf-8")
        text = codecs.getincrementaldecoder(known or "utf-8")().decode(data, is_whole)
    except LookupError:
        raise UnreadableError(f"{encoding!r} is not the name of a text encoding") from None
    except UnicodeError as error:
        if known:
            raise UnreadableError(f"it is not {known} text ({error}); name its encoding") from None
        text, guess = _decode_legacy(data)
    if "\0" in text or _CONTROLS.search(text, 0, _SAMPLE_BYTES):
        raise UnreadableError("it is a binary file, not text")
    if guess:
        warn(f"{name} is not UTF-8, so it was read as {guess}; if that is wrong, name its encoding")
    return text, guess or known or "utf-8"


def _unicode_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark shows, or the zero bytes of UTF-16 without one."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if len(data) % 2 == 0 and max(even, odd) > 20 * min(even, odd) + len(sample) // 50:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_legacy(data: bytes) -> tuple[str, str]:
    try:
        return data.decode("cp1252"), "cp1252"
    except UnicodeDecodeError:
        return data.decode("latin-1"), "latin-1"


def tidy_text(text: str) -> str:
    """Make every line break a newline and every space a plain one.

    Invisible characters are dropped, and so is a Markdown code fence around the whole.
    """
    # Ctrl-Z ends files written under DOS.
    text = text.replace("\r\n", "\n").rstrip("\x1a")
    for chars, replacement in [
        ("\r\v\f\x85\u2028\u2029", "\n"),
        ("\xa0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000", " "),
        ("\ufeff\u200b\u200e\u200f\u2060\xad", ""),
    ]:
        for char in chars:
            text = text.replace(char, replacement)
    if fence := re.match(r"\s*```\w* *\n", text):
        return text[fence.end() :].rstrip().removesuffix("```")
    return text


def looks_like_json(text: str) -> bool:
    """Whether the text opens as a JSON array or object."""
    return re.match(r"\s*[\[{]", text) is not None


def parse_json(text: str) -> Any:
    """Parse JSON, or a list as Python prints it, in single quotes."""
    too_deep = UnreadableError("its JSON is nested too deeply")
    if re.search(rf"\[(?:\s*\[){{{_MAX_JSON_DEPTH}}}", text):
        raise too_deep
    try:
        return json.loads(text if '"' in text else text.replace("'", '"'))
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise UnreadableError(f"it starts like JSON but is not valid JSON ({error})") from None
