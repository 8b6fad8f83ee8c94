"""Turning words into a trie's keys: folded, sorted, and with one character for each letter."""

import operator
import os
import re
from collections.abc import Iterable
from itertools import count, islice

import networkx as nx

from .errors import WordListError, excerpt
from .letters import Fold, fold_function, is_mark

MAX_WORD_LETTERS = 10_000
_PRIVATE_USE = 0xF0000


def clean_words(words: Iterable[str]) -> list[str]:
    """List the words without the space around them, refusing what is no collection of words."""
    if isinstance(words, str | bytes | os.PathLike):
        raise WordListError(
            f"words must be a list of words, not the single value {excerpt(words)}; write "
            "[word] for one word, or load_words(source) for a file or a bundled list"
        )
    if isinstance(words, nx.Graph):
        raise WordListError("words must be a list of words, not a graph; is the order swapped?")
    if getattr(words, "ndim", 1) != 1:
        raise WordListError("words must be a list of words, not a table; pass one column of it")
    if not isinstance(words, Iterable):
        raise WordListError(f"words must be a list of words or a Trie, not {excerpt(words)}")
    listed = words if isinstance(words, list) else list(words)
    try:
        stripped = list(map(str.strip, listed))
    except TypeError:
        at, value = next((i, w) for i, w in enumerate(listed) if not isinstance(w, str))
        cure = (
            "pandas reads the words 'nan' and 'null' so, unless keep_default_na=False"
            if isinstance(value, float)
            else "remove it or convert it"
        )
        raise WordListError(f"words[{at}] is {excerpt(value)}, not a string; {cure}") from None
    if stripped:
        stripped[0] = stripped[0].lstrip("\ufeff")
    return stripped if all(stripped) else list(filter(None, stripped))


def fold_all(words: list[str], fold: Fold) -> tuple[list[str], dict[str, str]]:
    """The words' keys, and the character that stands for each letter of several code points."""
    # One long string folds far faster than many short ones.
    text = "\n".join(words)
    if callable(fold):
        keys = [fold(word) for word in words]
        if not all(isinstance(key, str) for key in keys):
            raise ValueError("fold must be a function that returns a string")
        folded = "\n".join(keys)
    else:
        folded = fold_function(fold)(text)
    if folded.count("\n") > max(len(words) - 1, 0):
        culprit = next((word for word in words if "\n" in word), "")
        raise WordListError(f"the word {excerpt(culprit)} holds a line break; split it into words")

    codes: dict[str, str] = {}
    if not folded.isascii():
        marked, taken = marked_letters(folded), set(folded)
        spare = (chr(point) for point in count(_PRIVATE_USE) if chr(point) not in taken)
        codes = dict(zip(sorted(set(marked.findall(folded))), spare, strict=False))
        folded = marked.sub(lambda match: codes[match[0]], folded)
    keys = words if folded == text else folded.split("\n")
    # A word that is too long covers a whole block, so most lists need no measuring.
    block = MAX_WORD_LETTERS // 2
    is_suspect = any("\n" not in folded[at - block : at] for at in range(block, len(folded), block))
    if is_suspect and max(map(len, keys)) > MAX_WORD_LETTERS:
        raise WordListError(
            f"the word {excerpt(max(words, key=len))} is longer than the limit of "
            f"{MAX_WORD_LETTERS:,} letters; are the line breaks missing?"
        )
    return keys, codes


def marked_letters(text: str) -> re.Pattern[str]:
    """A pattern for the letters of `text` that carry combining marks."""
    marks = "".join(sorted(filter(is_mark, set(text))))
    return re.compile(f".[{marks}]+" if marks else "(?!)")


def sort_unique(keys: list[str], words: list[str]) -> tuple[list[str], list[str]]:
    """Sort both lists by key, keeping the first word of each key."""
    if keys[:1] != [""] and all(map(operator.lt, keys, islice(keys, 1, None))):
        return keys, words
    first_spelling = dict(zip(reversed(keys), reversed(words), strict=True))
    first_spelling.pop("", None)
    ordered = sorted(first_spelling)
    return ordered, list(map(first_spelling.__getitem__, ordered))
