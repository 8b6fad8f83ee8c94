"""Parts of a picture that take their style from another, as arrowheads do from their line."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from .scaling import Ruler


@dataclass
class _Link:
    read: Callable[[], Any]
    write: Callable[[Any], object]
    source: Callable[[], Any]
    last: Any
    wanted: Any = None


class Follower(Ruler):
    """Copies styles just before each drawing, once the rulers have set the sizes."""

    def __init__(self, ax: Axes) -> None:
        super().__init__(ax)
        self._links: list[_Link] = []

    def follow(self, artist: Artist, name: str, source: Callable[[], Any]) -> None:
        """Keep a property at what `source` returns. Figures are pickled, so it is no lambda."""
        read, write = getattr(artist, f"get_{name}"), getattr(artist, f"set_{name}")
        self._links.append(_Link(read, write, source, read()))

    def refresh(self) -> None:
        """Bring the styles up to date. One that the user has set is theirs from then on."""
        self._links = [link for link in self._links if _same(link.read(), link.last)]
        for link in self._links:
            if not _same(wanted := link.source(), link.wanted):
                link.write(wanted)
                link.wanted = wanted
        # Afterwards, because setting an alpha changes the colours too.
        for link in self._links:
            link.last = link.read()


def _same(a: Any, b: Any) -> bool:
    return a is b or np.array_equal(a, b)
