"""Warnings for a search whose answer is right, but is probably not what the user hoped for."""

import argparse
from contextlib import suppress
from functools import partial

from ..board.graph import Graph, node_letters
from ..board.grid import rows_of
from ..errors import SearchTimeout
from ..letters import WILDCARD, fits_wildcard, fold_function
from ..messages import excerpt, warn
from ..reading.boards import board_graph
from ..search import find_words
from ..trie import Trie, key_trie

_LONG_LIST = 10_000
_LARGEST_DICE_BOARD = 100


def warn_if_hopeless(G: Graph, words: Trie) -> None:
    """Warn if no word can use the board or one of its tiles, or if a word can never be found."""
    fold = fold_function(key_trie(words).fold)
    tiles = {tile: fold(tile) for tile in dict.fromkeys(node_letters(G))}
    text = fold("\n".join(words))
    letters, is_long = set("".join(tiles.values())), len(words) >= _LONG_LIST
    # A short word list does not use every letter. So with a short list, check only the tiles that
    # are not letters.
    suspects = [tile for tile in tiles if (is_long or not tile.isalpha()) and WILDCARD not in tile]
    if not words:
        warn("the word list is empty, so nothing can be found")
    elif WILDCARD not in letters and not any(letter in text for letter in letters):
        warn("the board and the word list share no letter; check their language and encoding")
    elif unusable := [tile for tile in suspects if tiles[tile] not in text]:
        warn(f"no word can use the tile {excerpt(unusable[0])}; a wildcard is '?', a hole is '#'")
    elif not is_long:
        absent = {char for char in set(text) - letters if not fits_wildcard(char)}
        if lost := [word for word in words if absent & set(word)]:
            warn(f"{excerpt(lost[0])} cannot be found, as no tile has its punctuation or space")


def advise_on_qu(G: Graph, words: Trie, args: argparse.Namespace) -> None:
    """Warn if reading Q as Qu would give more words. Real dice show Qu, so the user may mean it."""
    if len(G) > _LARGEST_DICE_BOARD or args.mode != "simple" or not {"q", "Q"} & {*node_letters(G)}:
        return
    other = board_graph(rows_of(G), moves=args.moves, periodic=args.periodic, qu=True)
    with_q = Trie((word for word in words if "q" in word.lower()), fold=args.fold)
    find = partial(find_words, min_length=args.min_length, max_length=args.max_length, timeout=0.5)
    with suppress(SearchTimeout):
        if (gain := len(find(other, with_q)) - len(find(G, with_q))) > 0:
            warn(f"with --qu, which reads Q as Qu, the count of words would rise by {gain}")
