"""The bundled word lists. `build` remakes them."""

import gzip
import tomllib
from functools import cache
from pathlib import Path


def bundled_words(name: str) -> list[str]:
    """The words of one of the lists in this folder."""
    return gzip.decompress(Path(__file__).with_name(f"{name}.txt.gz").read_bytes()).decode().split()


@cache
def offensive_words() -> frozenset[str]:
    """English slurs and obscenities, in lower case. No such list is complete."""
    return frozenset(bundled_words("offensive"))


@cache
def screening() -> dict[str, dict[str, str]]:
    """The tables of screening.toml. Each word list is one string, with spaces between words."""
    return tomllib.loads(Path(__file__).with_name("screening.toml").read_text("utf-8"))


@cache
def hidden_words() -> frozenset[str]:
    """The words that the game does not show: the offensive list, and more from screening.toml."""
    common, rare = (screening()["hidden"][kind].split() for kind in ("common", "rare"))
    return offensive_words().union(common, rare, (f"{word}s" for word in rare))
