"""Keeping a command from writing over a file that it reads."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

# These are the arguments, of all commands, that name files to read or write. Add new ones here.
_READ = (
    "board",
    "start",
    "words",
    "dice",
    "file",
    "files",
    "programs",
    "seed_file",
    "starter",
    "db",
)
_WRITTEN = ("output", "draw", "checkpoint")


def refuse_overwriting(args: argparse.Namespace) -> None:
    """Refuse an output file that is also an input or another output, even under another name."""
    taken = set()
    for value in filter(None, map(vars(args).get, _READ)):
        for text in value if isinstance(value, list) else [value]:
            # `check` also takes FILE.py:NAME, a folder of solvers, and a command that names files.
            names = [text, text.rpartition(":")[0], *(w.strip("\"'") for w in text.split())]
            with suppress(OSError, ValueError):  # Most of these names are not files.
                names += Path(text).expanduser().glob("*.py")
            taken |= set(map(_identity, names))
    taken.discard(None)
    for name in filter(None, map(vars(args).get, _WRITTEN)):
        # A file that does not exist yet is identified by its full path.
        identity = _identity(name) or os.path.realpath(name)
        if name != "-" and identity in taken:
            raise ValueError(f"{name} is also an input or another output; choose another name")
        taken.add(identity)


def _identity(name: str | Path) -> tuple[int, int] | None:
    """The device and inode numbers that identify a regular file, or None for anything else.

    The name "-" means standard input.
    """
    with suppress(OSError, ValueError):
        file = sys.stdin.fileno() if name == "-" else os.path.expanduser(name)  # noqa: PTH111
        if os.path.isfile(file):  # noqa: PTH113 (Path does not take a file descriptor)
            status = os.stat(file)  # noqa: PTH116
            return status.st_dev, status.st_ino
    return None
