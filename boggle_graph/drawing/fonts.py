"""Showing users' text as it was typed, in fonts that have its letters."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager, get_font
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from ..messages import warn
from ..saving import escape_controls

LONGEST_LABEL = 24
# Newer matplotlib ships this font, which has a placeholder for every character.
_PLACEHOLDERS = "Last Resort"
# The others are mathematical fonts that put symbols at the codes of letters.
_NOT_FOR_TEXT = (_PLACEHOLDERS, "LastResort", ".", "cm", "STIXNonUnicode", "STIXSize")
_TEX_NAMES = {
    "\\": "backslash",
    "^": "asciicircum",
    "~": "asciitilde",
    "<": "less",
    ">": "greater",
    "|": "bar",
}
_TEX_ESCAPES = {ord(char): f"\\{char}" for char in "#$%&_{}"}
_TEX_ESCAPES |= {ord(char): f"\\text{name}{{}}" for char, name in _TEX_NAMES.items()}
_DAMAGED_FONT = (OSError, RuntimeError, ValueError)


class Fonts:
    """The fonts for all the text of one figure. Warns, once, of letters that no font has."""

    def __init__(self, texts: Iterable[str]) -> None:
        characters = frozenset(escape_controls("".join(set(texts)))) - {"\n"}
        self.families = list(FontProperties().get_family())
        # Fonts of other scripts seldom have a bold face to match.
        self.weight = "normal" if _lacking(characters, self.families, "bold") else "bold"
        self._replacements: dict[int, str] = {}
        self._widths: dict[tuple[str, str], float] = {}
        if missing := _lacking(characters, self.families, "normal"):
            fallbacks, missing = _fallbacks(missing)
            self.families += fallbacks
        if missing:
            self._use_placeholders(missing)

    def _use_placeholders(self, missing: frozenset[str]) -> None:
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

    def _drawable(self, text: str) -> str:
        """The text, with a replacement for each letter that would make matplotlib warn."""
        return escape_controls(text).translate(self._replacements)

    def set_text(self, artist: Text, text: str) -> None:
        """Make an artist show this text as it is, also under the PGF backend."""
        artist.set_text(text := self._drawable(text))
        if not _TEX_ESCAPES.keys().isdisjoint(map(ord, text)):
            # Legends and axes make their own Text objects, so a subclass would not reach them.
            artist.get_text = partial(_text_for_backend, artist)  # type: ignore[method-assign]

    def label(self, word: str) -> str:
        """A word for a legend or a title."""
        return self._drawable(shortened(word))

    def width(self, text: str, *, bold: bool = True) -> float:
        """How wide text is, as a multiple of its font size."""
        weight = self.weight if bold else "normal"
        if (text, weight) not in self._widths:
            font = FontProperties(family=self.families, weight=weight, size=100)
            measure = partial(text_to_path.get_text_width_height_descent, prop=font, ismath=False)
            lines = self._drawable(text).split("\n")
            self._widths[text, weight] = max(measure(line)[0] for line in lines) / 100
        return self._widths[text, weight]


def shortened(text: str) -> str:
    """The text with the middle cut out of each very long line."""
    return "\n".join(
        line if len(line) <= LONGEST_LABEL else f"{line[: LONGEST_LABEL - 8]}…{line[-7:]}"
        for line in text.split("\n")
    )


def _text_for_backend(artist: Text) -> str:
    """The PGF backend hands all text to LaTeX, whatever `usetex` says."""
    text = Text.get_text(artist)
    canvas = getattr(artist.figure, "canvas", None)
    return text.translate(_TEX_ESCAPES) if type(canvas).__name__ == "FigureCanvasPgf" else text


def _lacking(characters: frozenset[str], families: list[str], weight: str) -> frozenset[str]:
    """The characters that none of these families has."""
    for family in families:
        font = get_font(findfont(FontProperties(family=[family], weight=weight)))
        characters = frozenset(c for c in characters if not font.get_char_index(ord(c)))
    return characters


@lru_cache(maxsize=64)
def _fallbacks(missing: frozenset[str]) -> tuple[tuple[str, ...], frozenset[str]]:
    """Installed families that have these characters, and the characters that none has."""
    # Matplotlib lists the fonts once, and so misses those that were installed later.
    for file in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(*_DAMAGED_FONT):
            fontManager.addfont(file)
    names = {font.name for font in fontManager.ttflist if font.weight in (400, "normal")}
    families = []
    for name in sorted(names, key=lambda name: ("Sans" not in name, "Mono" in name, name)):
        with suppress(*_DAMAGED_FONT):
            if missing and not name.startswith(_NOT_FOR_TEXT):
                missing, before = _lacking(missing, [name], "normal"), missing
                families += [name] * (missing != before)
    return tuple(families), missing
