"""Numbers for objects that arrays cannot hold."""

from typing import Any


class Numbering(dict[Any, int]):
    """Gives each key that is looked up the next number, if it has none yet."""

    def __init__(self) -> None:
        self.in_order: list[Any] = []

    def __missing__(self, key: Any) -> int:
        self.in_order.append(key)
        return self.setdefault(key, len(self))
