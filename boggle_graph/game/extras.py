"""The optional packages that the game needs."""

from importlib.util import find_spec


def require(extra: str, purpose: str, *packages: str) -> None:
    """Say in one line how to install `packages`, if any is missing."""
    if missing := [name for name in packages if find_spec(name) is None]:
        raise ImportError(
            f"{purpose} needs {', '.join(missing)}; "
            f'in the boggle-graph source folder, run: pip install ".[{extra}]"'
        )
