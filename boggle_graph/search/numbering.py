"""Numbering objects, so that arrays can refer to them."""

from typing import Any


class Numbering(dict[Any, int]):
    """A dict that gives the next free number to each new key that is looked up."""

    def __init__(self) -> None:
        self.in_order: list[Any] = []

    def __missing__(self, key: Any) -> int:
        self.in_order.append(key)
        return self.setdefault(key, len(self))
