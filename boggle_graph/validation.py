"""Checks of option values that every layer shares."""

from collections.abc import Collection
from numbers import Integral


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse an unknown option value, listing the valid ones."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def check_count(name: str, value: object, *, least: int = 0) -> None:
    """Refuse anything but a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}")
