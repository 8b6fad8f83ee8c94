"""The bundled word lists. `build` remakes them."""

import gzip
from functools import cache
from pathlib import Path


def bundled_words(name: str) -> list[str]:
    """The words of one of the lists in this folder."""
    return gzip.decompress(Path(__file__).with_name(f"{name}.txt.gz").read_bytes()).decode().split()


@cache
def offensive_words() -> frozenset[str]:
    """English slurs and obscenities, in lower case. No such list is complete."""
    return frozenset(bundled_words("offensive"))
