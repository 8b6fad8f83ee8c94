"""Showing users' text as it was typed, in fonts that have its letters."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache, partial

from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager, get_font
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from ..messages import warn
from ..saving import escape_controls

LONGEST_LABEL = 24
# A word of over 32 characters is split into pieces, if possible after one of - _ / or |.
_PIECES = re.compile(r".{1,32}\s*$|.{1,24}[-_/|]|.{1,24}")
# Hinting aligns letters with the pixels. It can make small text wider than its measured width, by
# up to this factor.
HINTING = 1.1
# Fonts whose names start like this are not used for text. They draw placeholders or mathematical
# symbols in place of letters.
_NOT_FOR_TEXT = ("Last Resort", "LastResort", ".", "cm", "STIXNonUnicode", "STIXSize")
_TEX_ESCAPES = str.maketrans(
    {char: f"\\{char}" for char in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)
_DAMAGED_FONT = (OSError, RuntimeError, ValueError)


class Fonts:
    """The fonts of one figure. Another font is added whenever a text has a missing character.

    Matplotlib tries the families in a list in turn, but it does not look for a font by itself.
    """

    def __init__(self) -> None:
        self._families = list(FontProperties().get_family())
        self._bold = "bold"
        self._seen = {"\n"}
        self._replacements: dict[int, str] = {}
        self._widths: dict[tuple[str, str], float] = {}

    def drawable(self, text: str) -> str:
        """Find fonts for a text, and return the text with any undrawable characters replaced."""
        text = escape_controls(text)
        if new := frozenset(text) - self._seen:
            self._seen |= new
            # Fonts for other scripts seldom have a bold face, so from now on nothing is bold.
            if _lacking(new, self._families, self._bold):
                self._bold = "normal"
            if missing := _lacking(new, self._families):
                fallbacks, missing = _fallbacks(missing)
                self._families += fallbacks
            if missing and not self._replacements:
                examples = ", ".join(f"{c!r} (U+{ord(c):04X})" for c in sorted(missing)[:3])
                warn(
                    f"no installed font has {examples}{' and others' * (len(missing) > 3)}, so "
                    "placeholders are drawn",
                    hint="install a font for the script, such as one of the Noto family (on "
                    "Debian: fonts-noto-core, fonts-noto-cjk), and restart Python",
                )
                self._families.append("DejaVu Sans")  # It has the placeholder.
            # Replacing the characters keeps matplotlib from warning again for each one.
            self._replacements |= dict.fromkeys(map(ord, missing), "\N{REPLACEMENT CHARACTER}")
        return text.translate(self._replacements)

    def write(self, artist: Text, text: str, *, bold: bool = False) -> Text:
        """Make an artist show a text as it is: `$` starts no formula, and LaTeX changes nothing."""
        text, weight = self.drawable(text), self._bold if bold else "normal"
        artist.set(
            text=text, family=[*self._families], weight=weight, parse_math=False, usetex=False
        )
        if text != text.translate(_TEX_ESCAPES):
            # Legends and axes create their own Text objects, so a subclass of Text cannot be used.
            # Replace the method on this object instead.
            artist.get_text = partial(_text_for_backend, artist)  # type: ignore[method-assign]
        return artist

    def width(self, text: str, *, bold: bool = False) -> float:
        """How wide a text is, as a multiple of its font size."""
        text, weight = self.drawable(text), self._bold if bold else "normal"
        if (text, weight) not in self._widths:
            font = FontProperties(family=self._families, weight=weight, size=100)
            measure = partial(text_to_path.get_text_width_height_descent, prop=font, ismath=False)
            self._widths[text, weight] = max(measure(line)[0] for line in text.split("\n")) / 100
        return self._widths[text, weight]

    def widest(self, texts: Iterable[str], *, bold: bool = False) -> float:
        """The `width` of the widest of these texts, but at least 1."""
        return max([1, *(self.width(text, bold=bold) for text in texts)])


def shortened(text: str) -> str:
    """The text with the middle cut out of each very long line."""
    return "\n".join(
        line if len(line) <= LONGEST_LABEL else f"{line[: LONGEST_LABEL - 8]}…{line[-7:]}"
        for line in text.split("\n")
    )


def wrapped(text: str, parts: str = r"\S+\s*", most_lines: int = 8) -> str:
    """Wrap the text into short lines, and keep the line breaks that it already has.

    If possible, lines are broken between matches of the regular expression `parts`. If there are
    too many lines, the middle ones are left out.
    """
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for part in re.findall(parts, paragraph):
            for piece in _PIECES.findall(part):
                if lines[-1] and len(lines[-1] + piece.rstrip()) > LONGEST_LABEL:
                    lines.append("")
                lines[-1] += piece
    if len(lines) > most_lines:
        lines[most_lines - 2 : -1] = ["…"]
    return "\n".join(map(str.rstrip, lines))


def _text_for_backend(artist: Text) -> str:
    """Escape the text for the PGF backend, which hands all text to LaTeX whatever `usetex` says."""
    text = Text.get_text(artist)
    canvas = getattr(artist.figure, "canvas", None)
    return text.translate(_TEX_ESCAPES) if type(canvas).__name__ == "FigureCanvasPgf" else text


def _lacking(
    characters: frozenset[str], families: Iterable[str], weight: str = "normal"
) -> frozenset[str]:
    """The characters that none of these families has."""
    for family in families:
        font = get_font(findfont(FontProperties(family=[family], weight=weight)))
        characters = frozenset(c for c in characters if not font.get_char_index(ord(c)))
    return characters


@lru_cache(maxsize=64)
def _fallbacks(missing: frozenset[str]) -> tuple[list[str], frozenset[str]]:
    """Find installed font families for these characters. Also return the characters not found."""
    # Matplotlib caches its list of fonts, so add any fonts that were installed since then.
    for file in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(*_DAMAGED_FONT):
            fontManager.addfont(file)
    names = {font.name for font in fontManager.ttflist if font.weight in (400, "normal")}
    families = []
    for name in sorted(names, key=lambda name: ("Sans" not in name, "Mono" in name, name)):
        with suppress(*_DAMAGED_FONT):
            if missing and not name.startswith(_NOT_FOR_TEXT):
                if (rest := _lacking(missing, [name])) != missing:
                    families.append(name)
                missing = rest
    return families, missing
