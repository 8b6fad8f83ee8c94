"""Word lists: the two bundled ones, and the user's files."""

import os
from functools import cache
from pathlib import Path

from ..errors import WordListError, excerpt, warn
from ..letters import FOLDS, Fold, fold_function
from ..saving import FilePath
from ..trie import Trie
from .files import MEGABYTE, errors_in, read_text
from .word_text import words_in_text

BUNDLED = ("english", "common")
_FOLDER = Path(__file__).parents[1] / "wordlists"
MAX_WORD_LIST_BYTES = 256 * MEGABYTE


def load_words(
    source: FilePath = "english",
    *,
    fold: Fold = "case",
    proper_nouns: bool = True,
    encoding: str | None = None,
) -> Trie:
    """Load a bundled word list, or a file of words.

    Parameters
    ----------
    source : str or path
        ``"english"`` (242,691 words), ``"common"`` (39,051), or a file: plain text, CSV, a
        frequency list, JSON or a hunspell ``.dic``, gzipped or not.
    fold : str or callable
        Which spellings are equal, as for `Trie`.
    proper_nouns : bool
        If false, entries that start with a capital are dropped.
    encoding : str, optional
        By default Unicode is recognised, and anything else is guessed with a warning.

    Examples
    --------
    >>> words = load_words("common")
    >>> len(words), "graph" in words
    (39051, True)
    """
    fold_function(fold)
    if not (isinstance(source, str | os.PathLike) and source):
        raise WordListError(
            f"name a word list's file, not {excerpt(source)}; use Trie(words) for a list"
        )
    if source in BUNDLED:
        if isinstance(fold, str) and fold in FOLDS:
            return _bundled(source, fold)
        return Trie(_bundled(source, "case"), fold=fold)
    name = os.fspath(source)
    try:
        with errors_in(source, WordListError):
            text = read_text(source, limit=MAX_WORD_LIST_BYTES, encoding=encoding)
            words = words_in_text(text, name)
            return Trie(words if proper_nouns else _without_proper_nouns(words, name), fold=fold)
    except FileNotFoundError:
        raise FileNotFoundError(
            f"there is no word list {name!r}; name a file, {' or '.join(map(repr, BUNDLED))}"
        ) from None


@cache
def _bundled(name: str, fold: str) -> Trie:
    text = read_text(_FOLDER / f"{name}.txt.gz", limit=MAX_WORD_LIST_BYTES, encoding="ascii")
    return Trie(text.split(), fold=fold)


def _without_proper_nouns(words: list[str], name: str) -> list[str]:
    kept = [word for word in words if not word[:1].istitle()]
    if words and not kept:
        warn(f"every entry of {name} starts with a capital, so none was dropped as a proper noun")
        return words
    return kept
