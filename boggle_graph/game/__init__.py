"""The browser game. Its interface is the `play` and `scores` commands, and its routes.

From the bottom up: `records` and `stores` keep scores; `puzzle` is a solved board; `games` has
one player's clock and words; `host` joins them; `censor` and `names` keep offensive words off the
screen; `app` and `server` put that on the web, with `explore`, the form for a student's own board.
"""

from importlib.util import find_spec


def require(extra: str, purpose: str, *packages: str) -> None:
    """Say in one line how to install `packages`, if any is missing."""
    if missing := [name for name in packages if find_spec(name) is None]:
        raise ImportError(
            f"{purpose} needs {', '.join(missing)}; "
            f'in the boggle-graph source folder, run: pip install ".[{extra}]"'
        )
