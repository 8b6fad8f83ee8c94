"""Replacing a file only when its new content is complete, and escaping text for picture files."""

import errno
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]

_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
_WRITE_BITS = 0o222
_NOT_TEXT = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def escape_controls(text: str) -> str:
    r"""Write control characters as escapes such as \x07, because an SVG file cannot hold them."""
    return _NOT_TEXT.sub(lambda match: ascii(match[0])[1:-1], text)


@contextmanager
def replacing(path: FilePath) -> Iterator[Path]:
    """Yield the path of a draft file, which replaces `path` if the `with` block succeeds.

    The draft is in the same folder and has the same extension. Error messages name `path`, not the
    draft. If the draft is complete but cannot replace `path`, the draft is kept.
    """
    target = Path(path).expanduser()
    if target.is_dir():
        raise IsADirectoryError(f"cannot write {target}: it is a folder")
    if target.exists() and not target.is_file():
        with _named_in_errors(target, target):
            yield target  # A device or a pipe must be written to, not replaced.
        return
    real = target.resolve()
    if not real.parent.is_dir():
        raise FileNotFoundError(f"cannot write {target}: there is no folder {target.parent}")
    # Check this here, because a rename would replace even a read-only file.
    if real.exists() and not (os.access(real, os.W_OK) and real.stat().st_mode & _WRITE_BITS):
        raise PermissionError(f"cannot write {target}: it is read-only")
    draft = real.with_name(f".boggle-graph-{secrets.token_hex(8)}{target.suffix}")
    try:
        # Give the draft the old file's permissions, so that a private file stays private.
        draft.touch(real.stat().st_mode | 0o600 if real.exists() else 0o666, exist_ok=False)
    except OSError as error:
        raise type(error)(f"cannot write {target}: {error.strerror}") from None
    try:
        with _named_in_errors(target, draft):
            yield draft
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    # The old file may not exist, or the file system may not support permissions.
    with suppress(OSError):
        shutil.copymode(real, draft)
    try:
        draft.replace(real)
    except OSError as error:
        with suppress(OSError):
            draft = draft.rename(real.with_stem(f"{real.stem}-{secrets.token_hex(4)}"))
        raise type(error)(
            f"cannot replace {target}: {error.strerror}; is it open in another program? "
            f"The result is kept as {draft}"
        ) from None


@contextmanager
def _named_in_errors(target: Path, written: Path) -> Iterator[None]:
    """Put the user's file name in a write error that names the draft, or that names no file."""
    try:
        yield
    except OSError as error:
        if str(error.filename) == str(written) or (not error.filename and error.errno in _NO_ROOM):
            error.filename = str(target)
        raise
