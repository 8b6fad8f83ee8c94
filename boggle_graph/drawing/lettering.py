"""Showing users' text as it was typed, in fonts that have its letters."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path

from ..errors import warn

_LONGEST_LABEL = 24
# Newer matplotlib ships this font, which has a placeholder for every character.
_PLACEHOLDERS = "Last Resort"
# The others are mathematical fonts that put symbols at the codes of letters.
_NOT_FOR_TEXT = (_PLACEHOLDERS, "LastResort", ".", "cm", "STIXNonUnicode", "STIXSize")


class Lettering:
    """The fonts for all the text of one figure. Warns, once, of letters that no font has."""

    def __init__(self, texts: Iterable[str]) -> None:
        characters = frozenset("".join(set(texts))) - {"\n"}
        self.families = list(FontProperties().get_family())
        # Fonts of other scripts seldom have a bold face to match.
        self.weight = "normal" if _lacking(characters, self.families, "bold") else "bold"
        self._replacements: dict[int, str] = {}
        if missing := _lacking(characters, self.families, "normal"):
            fallbacks, missing = _fallbacks(missing)
            self.families += fallbacks
        if missing:
            self._stand_in_for(missing)

    def _stand_in_for(self, missing: frozenset[str]) -> None:
        """Warn here, and leave matplotlib no cause to warn again for each letter it draws."""
        examples = ", ".join(f"{c!r} (U+{ord(c):04X})" for c in sorted(missing)[:3])
        warn(
            f"no installed font has {examples}{' and others' * (len(missing) > 3)}, so "
            "placeholders are drawn; install a font for the script, such as one of the Noto "
            "family (on Debian: fonts-noto-core, fonts-noto-cjk), and restart Python"
        )
        if names := [name for name in fontManager.get_font_names() if _PLACEHOLDERS in name]:
            self.families.append(names[0])
        else:
            self.families.append("DejaVu Sans")
            self._replacements = dict.fromkeys(map(ord, missing), "\N{REPLACEMENT CHARACTER}")

    def style(self, *, bold: bool = False) -> dict[str, Any]:
        """Properties for a `Text`, under which `$` and `_` mean nothing special."""
        return {
            "fontfamily": self.families,
            "fontweight": self.weight if bold else "normal",
            "parse_math": False,
            "usetex": False,
        }

    def shown(self, text: str) -> str:
        """The text to hand to matplotlib."""
        return text.translate(self._replacements)

    def label(self, word: str) -> str:
        """The same, with the middle of a very long word cut out."""
        if len(word) > _LONGEST_LABEL:
            word = f"{word[: _LONGEST_LABEL - 8]}…{word[-7:]}"
        return self.shown(word)

    def width(self, text: str) -> float:
        """How wide bold text is, as a multiple of its font size."""
        return self._width(text, self.weight)

    def regular_width(self, text: str) -> float:
        """The same for text that is not bold."""
        return self._width(text, "normal")

    def _width(self, text: str, weight: str) -> float:
        font = FontProperties(family=self.families, weight=weight, size=100)
        line = self.shown(text).replace("\n", " ")
        return text_to_path.get_text_width_height_descent(line, font, ismath=False)[0] / 100


def _lacking(characters: frozenset[str], families: list[str], weight: str) -> frozenset[str]:
    for family in families:
        file = font_manager.findfont(FontProperties(family=[family], weight=weight))
        characters = _not_in_font(characters, file)
    return characters


def _not_in_font(characters: frozenset[str], file: str) -> frozenset[str]:
    font = font_manager.get_font(file)
    return frozenset(c for c in characters if not font.get_char_index(ord(c)))


@lru_cache(maxsize=64)
def _fallbacks(missing: frozenset[str]) -> tuple[tuple[str, ...], frozenset[str]]:
    """Installed families that have these characters, and the characters that none has."""
    families = []
    for family, file in _installed_fonts():
        try:
            if _not_in_font(missing, file) == missing:
                continue
            left = _lacking(missing, [family], "normal")
        except (OSError, RuntimeError, ValueError):
            continue  # A damaged or vanished font file is no reason to give up on the others.
        if left != missing:
            families.append(family)
            missing = left
        if not missing:
            break
    return tuple(families), missing


def _installed_fonts() -> Iterator[tuple[str, str]]:
    known = _text_fonts()
    yield from known
    # Matplotlib lists the fonts once, and misses those that were installed later.
    listed = {font.fname for font in fontManager.ttflist}
    for file in sorted(set(font_manager.findSystemFonts()) - listed):
        with suppress(OSError, RuntimeError, ValueError):
            fontManager.addfont(file)
    yield from (font for font in _text_fonts() if font not in known)


def _text_fonts() -> list[tuple[str, str]]:
    """The family and file of each regular face, plain sans-serif ones first."""
    fonts = {
        (font.name, font.fname)
        for font in fontManager.ttflist
        if font.weight in (400, "normal") and not font.name.startswith(_NOT_FOR_TEXT)
    }
    return sorted(fonts, key=lambda font: ("Sans" not in font[0], "Mono" in font[0], font))
