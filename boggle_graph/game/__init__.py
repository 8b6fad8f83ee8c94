"""The browser game. Its interface is the `play` and `scores` commands, and its routes.

`records` and `stores` keep the scores. `solved_board` judges words, and `games` has one player's
clock and words. `host` runs the games of many players. `censor` and `names` keep offensive words
off the screen. `app` has the routes, `explore` has the form for a student's own board, and `server`
serves them.
"""

from importlib.util import find_spec


def require(extra: str, purpose: str, *packages: str) -> None:
    """Say in one line how to install `packages`, if any is missing."""
    if missing := [name for name in packages if find_spec(name) is None]:
        raise ImportError(
            f"{purpose} needs {', '.join(missing)}; "
            f'in the boggle-graph source folder, run: pip install ".[{extra}]"'
        )
