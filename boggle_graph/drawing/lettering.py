"""The former name of `fonts`."""

from .fonts import Fonts as Lettering

__all__ = ["Lettering"]
