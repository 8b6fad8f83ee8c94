"""Word lists: the two bundled ones, and the user's files."""

import os
from functools import cache

from ..errors import InputError, WordListError
from ..letters import Fold
from ..messages import excerpt, warn, warn_left_out
from ..saving import FilePath
from ..trie import Trie
from ..validation import check_choice, check_count
from ..wordlists import bundled_words, offensive_words
from .files import MEGABYTE, errors_in, read_text, tidy_text
from .word_text import FORMS, words_in_text

BUNDLED = ("english", "common")
MAX_WORD_LIST_BYTES = 256 * MEGABYTE
_LEFT_OUT_HINT = (
    "that text is titles, notes or definitions; to keep it, say what to read with form= or column="
)


def load_words(
    source: FilePath = "english",
    *,
    fold: Fold = "case",
    proper_nouns: bool = True,
    offensive: bool = True,
    phrases: bool = False,
    encoding: str | None = None,
    form: str = "auto",
    column: str | int | None = None,
) -> Trie:
    """Load a bundled word list, or a file of words.

    Parameters
    ----------
    source : str or path, default "english"
        ``"english"`` (242,691 words), ``"common"`` (39,051), or a file: plain text, CSV, a
        frequency list, JSON or a hunspell ``.dic``, gzipped or not. To load a file that has the
        name of a bundled list, write ``./english``.
    fold : str or callable, default "case"
        Which spellings are equal, as for `Trie`.
    proper_nouns : bool, default True
        If false, entries that start with a capital are dropped, unless all do.
    offensive : bool, default True
        If false, English slurs and obscenities are dropped. No list of them is complete.
    phrases : bool, default False
        If true, a space does not separate two words, so "ice cream" is one entry for `make_board`.
    encoding : str, optional
        By default Unicode is recognised, and anything else is guessed with a warning.
    form : {"auto", "lines", "fields", "glossary"}, default "auto"
        ``"auto"`` recognises the usual forms, and refuses a file that can be read in two ways.
        The others read each whole line; every field between commas, semicolons, bars and tabs;
        or the word before each definition. A ``.json`` file is read as JSON under any form.
    column : str or int, optional
        Read one column of a table, by its header or by its number from 0, or one key of JSON
        objects. With a number, the first row is read too, unless it is plainly a header.

    Returns
    -------
    Trie
        The words, spelled as in the list.

    Raises
    ------
    WordListError
        If the file is not text, is too large, or can be read in two ways.
    OSError
        If the file cannot be opened.

    See Also
    --------
    Trie : The same, from words in memory.

    Examples
    --------
    >>> words = load_words("common")
    >>> len(words), "graph" in words
    (39051, True)
    """
    check_choice("form", form, FORMS)
    if column is not None and not isinstance(column, str):
        check_count("column", column)
    if column is not None and (form != "auto" or source in BUNDLED):
        raise InputError("a column is part of a file", hint="name the file, and leave out form=")
    if not (isinstance(source, str | os.PathLike) and source):
        raise WordListError(f"name a word list's file, not {excerpt(source)}; Trie takes a list")
    if source in BUNDLED:
        # A function is not cached, because a caller may make a new one for each call.
        load = _cached_bundled if isinstance(fold, str) else _bundled
        return load(source, fold, offensive)
    name = os.fspath(source)
    left_out: list[str] = []
    try:
        with errors_in(source, WordListError):
            text = tidy_text(read_text(source, limit=MAX_WORD_LIST_BYTES, encoding=encoding))
            words = words_in_text(text, name, phrases, form, column, left_out)
            warn_left_out(left_out, name, _LEFT_OUT_HINT)
            words = words if proper_nouns else _without_proper_nouns(words, name)
            return Trie(words if offensive else without_offensive(words), fold=fold)
    except FileNotFoundError:
        raise FileNotFoundError(
            f"there is no word list {name!r}; name a file, 'english' or 'common'"
        ) from None


def without_offensive(words: list[str]) -> list[str]:
    """The words that are not on the offensive list. Letter case and a final `'s` are ignored."""
    known = offensive_words()
    return [word for word in words if word.strip().lower().removesuffix("'s") not in known]


def _bundled(name: str, fold: Fold, offensive: bool) -> Trie:
    words = bundled_words(name)
    return Trie(words if offensive else without_offensive(words), fold=fold)


_cached_bundled = cache(_bundled)


def _without_proper_nouns(words: list[str], name: str) -> list[str]:
    """The words that do not start with a capital. If every word starts with one, all are kept."""
    kept = [word for word in words if not word[:1].istitle()]
    if words and not kept:
        warn(f"every entry of {name} starts with a capital, so none was dropped as a proper noun")
    return kept or words
