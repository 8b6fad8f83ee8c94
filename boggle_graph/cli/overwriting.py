"""Keeping a command from writing over a file that it reads."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

# The arguments that name files, of all the commands. Add any new one here.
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
    """Refuse an output that is also an input, or another output, under any name or link."""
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
        # A file that does not exist yet is known by its full path.
        identity = _identity(name) or os.path.realpath(name)
        if name != "-" and identity in taken:
            raise ValueError(f"{name} is also an input or another output; choose another name")
        taken.add(identity)


def _identity(name: str | Path) -> tuple[int, int] | None:
    """What all the names of an ordinary file have in common. "-" is standard input."""
    with suppress(OSError, ValueError):
        file = sys.stdin.fileno() if name == "-" else os.path.expanduser(name)  # noqa: PTH111
        if os.path.isfile(file):  # noqa: PTH113 (Path does not take a file descriptor)
            status = os.stat(file)  # noqa: PTH116
            return status.st_dev, status.st_ino
    return None
