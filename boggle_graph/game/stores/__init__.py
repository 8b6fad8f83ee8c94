"""Where scores are kept: an SQLite file, or MongoDB."""

import re
from pathlib import Path

from ..records import Store
from .sqlite import SQLiteStore

# A mistyped URL must not be taken for a file name, because messages would then print its password.
_URL_LIKE = re.compile(r"://|^\s*mongo[\w+]*:|^[^/\\]{2,}:.*@", re.IGNORECASE)


def default_path() -> Path:
    """The SQLite file in the user's data folder."""
    from platformdirs import user_data_path

    return user_data_path("boggle-graph", appauthor=False) / "scores.sqlite3"


def open_store(location: str | None = None, *, create: bool = True) -> Store:
    """Open a MongoDB URL, an SQLite file, or by default the file in the user's data folder.

    Without `create`, opening writes nothing, and a leaderboard that is absent is an error.
    """
    if location is None:
        path = default_path()
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
            # Make the folder private, because every user could read the file of an older release.
            path.parent.chmod(0o700)
        return SQLiteStore(path, create=create)
    if location.startswith(("mongodb://", "mongodb+srv://")):
        from .mongo import MongoStore

        return MongoStore(location, create=create)
    if not location or _URL_LIKE.search(location):
        raise ValueError("--db must be a file, or a URL that starts mongodb:// or mongodb+srv://")
    return SQLiteStore(Path(location).expanduser(), create=create)
