"""The ways in which the game can fail."""

from importlib.util import find_spec


class Refusal(Exception):
    """A request that is not carried out, with its HTTP status and a sentence for the player."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


class StoreError(OSError):
    """The database cannot be used. The message never holds a password."""


def require(extra: str, purpose: str, *packages: str) -> None:
    """Say in one line how to install `packages`, if any is missing."""
    if missing := [name for name in packages if find_spec(name) is None]:
        raise ImportError(
            f"{purpose} needs {', '.join(missing)}; "
            f'in the boggle-graph source folder, run: pip install ".[{extra}]"'
        )
