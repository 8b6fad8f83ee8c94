"""Replacing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]


@contextmanager
def replacing(path: FilePath) -> Iterator[Path]:
    """Yield a draft beside `path`, with its extension, that replaces it if the block succeeds."""
    target = Path(path).expanduser()
    if target.is_dir():
        raise IsADirectoryError(f"cannot write {target}: it is a folder")
    if target.exists() and not target.is_file():
        yield target  # A device or a pipe must be written to, not replaced.
        return
    real = target.resolve()
    if not real.parent.is_dir():
        raise FileNotFoundError(f"cannot write {target}: there is no folder {target.parent}")
    draft = real.with_name(f".boggle-graph-{secrets.token_hex(8)}{target.suffix}")
    try:
        # The draft of a private file is private too.
        draft.touch(real.stat().st_mode | 0o600 if real.exists() else 0o666, exist_ok=False)
    except OSError as error:
        raise type(error)(f"cannot write {target}: {error.strerror}") from None
    try:
        yield draft
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    finally:
        draft.unlink(missing_ok=True)
