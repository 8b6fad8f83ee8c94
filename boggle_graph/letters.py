"""What a letter is, and which spellings are equal."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeAlias

from .validation import check_choice

WILDCARD = "?"
HOLES = frozenset({".", "#", ""})
PRIVATE_USE = 0xF0000
"""In a trie's keys, characters from this code point on stand for letters with combining marks."""
_QUOTES = frozenset({'""', "''", "“”", "‘’", "«»", "„“"})

Fold: TypeAlias = str | Callable[[str], str]


def is_mark(char: str) -> bool:
    """Whether `char` is a combining mark, or the vowel or last consonant of a Hangul syllable."""
    return unicodedata.category(char)[0] == "M" or "\u1160" <= char <= "\u11ff"


def fits_wildcard(char: str) -> bool:
    """Whether a wildcard may stand for `char`: anything but punctuation or a space."""
    category = unicodedata.category(char)
    return category[0] not in "PZ" and category != "Cc"


def script_of(char: str) -> str:
    """The first word of a character's name, such as "TAMIL". Japanese counts as one script."""
    return re.sub("HIRAGANA|KATAKANA", "CJK", unicodedata.name(char, "").partition(" ")[0])


def split_letters(text: str) -> list[str]:
    r"""Split text into letters, each with its combining marks.

    >>> len(split_letters("cafe\u0301"))
    4
    """
    return list(text) if text.isascii() else _join_marks(text)


def split_graphemes(text: str) -> list[str]:
    """Split text into what readers see as single characters.

    In Indic scripts, such a character may be a conjunct, which joins several letters.

    >>> split_graphemes("पत्ता")
    ['प', 'त्ता']
    """
    if text.isascii():
        return list(text)
    from wcwidth import iter_graphemes  # Imported late, because it is slow to load.

    # Unicode makes some Burmese vowel signs clusters of their own. Join them to their letter.
    return _join_marks(iter_graphemes(text))


def _join_marks(pieces: Iterable[str]) -> list[str]:
    """Join each piece that starts with a combining mark to the piece before it."""
    joined: list[str] = []
    for piece in pieces:
        joined.append(joined.pop() + piece if joined and is_mark(piece[0]) else piece)
    return joined


def count_letters(text: str) -> int:
    """The length of `text` in letters."""
    return len(text) if text.isascii() else len(split_letters(text))


def unquoted(text: str) -> str:
    """`text` without a pair of quotation marks around it."""
    return text[1:-1] if len(text) > 2 and text[0] + text[-1] in _QUOTES else text


def with_qu(tile: str) -> str:
    """Qu for a Q tile, and any other tile as it is."""
    return tile + "u" if tile in ("q", "Q") else tile


def join_qu(tiles: Iterable[str]) -> list[str]:
    """Make one tile of each Q and the U after it."""
    joined: list[str] = []
    for tile in tiles:
        is_qu = tile in ("u", "U") and joined[-1:] in (["q"], ["Q"])
        joined.append(joined.pop() + tile if is_qu else tile)
    return joined


def _fold_case(text: str) -> str:
    # casefold() would turn ß into two letters, so use lower() and fold the Greek final sigma here.
    lowered = unicodedata.normalize("NFC", text).lower().replace("ς", "σ")
    return unicodedata.normalize("NFC", lowered)


def _is_accent(char: str) -> bool:
    # Unicode's combining classes 10 to 36 are the vowel points of Hebrew, Arabic and Syriac. The
    # classes from 200 on are accents. Marks of other classes, such as kana voicing marks and Indic
    # and Thai signs, make a different letter, so they must be kept.
    kind = unicodedata.combining(char)
    return 10 <= kind <= 36 or kind >= 200


def _fold_accents(text: str) -> str:
    parts = unicodedata.normalize("NFD", _fold_case(text))
    accents = {ord(char): None for char in set(parts) if _is_accent(char)}
    return unicodedata.normalize("NFC", parts.translate(accents))


def _fold_spanish(text: str) -> str:
    return "ñ".join(map(_fold_accents, _fold_case(text).split("ñ")))


def _fold_turkish(text: str) -> str:
    return _fold_case(unicodedata.normalize("NFC", text).replace("I", "ı").replace("İ", "i"))


FOLDS: dict[str, Callable[[str], str]] = {
    "case": _fold_case,
    "accents": _fold_accents,
    "spanish": _fold_spanish,
    "turkish": _fold_turkish,
    "none": str,
}
"""The function with which each named fold handles letter case and accents.

`fold_function` also applies `plain_forms`. The game stores a fingerprint of its word list that is
made with these functions, so their results must not change.
"""

# This maps a letter's special shapes to the plain letter. Five Hebrew letters have a special shape
# at the end of a word. Text from a PDF may hold Arabic letters in their joined shapes.
_PLAIN_FORM = dict(zip("ךםןףץ", "כמנפצ", strict=True)) | {
    shape: letter
    for shape in map(chr, [*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEF5)])
    if len(letter := unicodedata.normalize("NFKC", shape)) == 1 and letter != shape
}
_SHAPED_LETTER = re.compile(f"[{''.join(_PLAIN_FORM)}]")


def plain_forms(text: str) -> str:
    """Replace each letter whose shape depends on its place in the word by the plain letter.

    >>> plain_forms("\u05dd") == "\u05de"  # The Hebrew letters final mem and mem.
    True
    """
    if text.isascii():
        return text
    return _SHAPED_LETTER.sub(lambda m: _PLAIN_FORM[m[0]], unicodedata.normalize("NFC", text))


def fold_function(fold: Fold) -> Callable[[str], str]:
    """The function that maps equal spellings to one string.

    >>> fold_function("accents")("Été"), fold_function("spanish")("AÑADIÓ")
    ('ete', 'añadio')
    """
    if callable(fold):
        return fold
    check_choice("fold", fold, FOLDS)
    return str if fold == "none" else lambda text: FOLDS[fold](plain_forms(text))
