"""Replacing a file whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]


@contextmanager
def replacing(path: FilePath) -> Iterator[Path]:
    """Yield a temporary path with the same name, which becomes `path` if the block succeeds."""
    target = Path(path).expanduser()
    if target.is_dir():
        raise IsADirectoryError(f"cannot write {target}: it is a folder")
    if target.exists() and not target.is_file():
        yield target  # A device or a pipe must be written to, not replaced.
        return
    real = target.resolve()
    if not real.parent.is_dir():
        raise FileNotFoundError(f"cannot write {target}: there is no folder {target.parent}")
    with tempfile.TemporaryDirectory(dir=real.parent, prefix=".boggle-graph-") as folder:
        draft = Path(folder, target.name)
        yield draft
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
