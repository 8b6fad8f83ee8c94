"""The public search functions, which check their arguments and reshape one search."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise

import networkx as nx

from ..board.graph import Graph, as_node, check_graph, node_letters
from ..errors import BoardError, EmptyBoardError, excerpt
from ..letters import Fold
from ..reading.boards import board_graph
from ..trie import Trie, key_trie
from .driver import Search
from .query import Match, Query, tile_keys


def find_matches(
    G: Graph,
    words: Iterable[str],
    *,
    one_per_word: bool = False,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    letter_attr: str = "letter",
    engine: str = "auto",
    timeout: float | None = None,
    progress: bool | None = False,
) -> Iterator[Match]:
    """Generate every (word, path) match on a board.

    Parameters
    ----------
    G : networkx graph
        Any graph whose nodes have tiles. It is never changed, and later edits to it do not
        change the matches. Parallel edges count once, and self-loops not at all.
    words : Trie or iterable of str
    one_per_word : bool
        Give one path for each word on the board, and stop looking for that word.
    min_length, max_length : int
        Keep only the words with this many letters.
    sources : iterable of nodes, optional
        Keep only the paths that start at one of these.
    letter_attr : str
        The node attribute that holds the tile.
    engine : {"auto", "python", "compiled"}
        ``"compiled"`` needs numba. ``"auto"`` starts in Python, and moves to the compiled
        engine if numba works and the job proves large. All give the same answer.
    timeout : float, optional
        Seconds, counted from this call, after which to raise `SearchTimeout`.
    progress : bool or None
        Whether to show a bar. None shows one on a long run, on a terminal or in a notebook.

    Returns
    -------
    iterator of Match
        Lazily and depth-first, in the graph's own node and neighbour order. With
        `one_per_word`, words that stall that order come when they are settled.

    Raises
    ------
    SearchTimeout
        If the time runs out.
    networkx.NodeNotFound
        If a source is not in `G`.

    Notes
    -----
    The cost is one step for each simple path that spells a prefix of a word, which can be
    exponential in the words' length. Memory does not grow with the number of matches.

    Examples
    --------
    >>> G = board_graph(["MBC", "ARA", "NMO"])
    >>> next(find_matches(G, ["MAN", "ARM", "CAR"]))
    Match(word='MAN', path=((0, 0), (1, 0), (2, 0)))
    """
    return Search(Query.from_arguments(locals())).matches()


def find_words(
    G: Graph,
    words: Iterable[str],
    *,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    letter_attr: str = "letter",
    engine: str = "auto",
    timeout: float | None = None,
    progress: bool | None = False,
) -> list[str]:
    """The words on a board, once each, sorted.

    The options are those of `find_matches`. The search stops looking for a word once it has it.

    Examples
    --------
    >>> find_words(board_graph("bsh/tee/arh"), ["bst", "heap", "tree"])
    ['bst', 'tree']
    """
    query = Query.from_arguments(locals() | {"one_per_word": True})
    return sorted(match.word for match in Search(query).matches())


def count_matches(
    G: Graph,
    words: Iterable[str],
    *,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    letter_attr: str = "letter",
    engine: str = "auto",
    timeout: float | None = None,
    progress: bool | None = False,
) -> Counter[str]:
    """The number of paths for each word on a board, without building the paths.

    The options are those of `find_matches`. The compiled engine counts on all cores.

    Examples
    --------
    >>> count_matches(board_graph("MBC/ARA/NMO"), ["MAN", "ARM", "CAR", "BOX"])
    Counter({'ARM': 4, 'MAN': 2, 'CAR': 1})
    """
    return Search(Query.from_arguments(locals())).counts()


def is_word_path(
    G: Graph,
    word: str,
    path: Iterable[Hashable],
    *,
    fold: Fold = "case",
    letter_attr: str = "letter",
) -> bool:
    """Whether `path` is a simple path in `G` whose tiles spell `word`.

    `fold` says which spellings are equal, as for `Trie`. A node that is not in `G` raises
    `networkx.NodeNotFound`.

    Examples
    --------
    >>> G = board_graph("no/xx")
    >>> is_word_path(G, "no", [(0, 0), (0, 1)]), is_word_path(G, "non", [(0, 0), (0, 1), (0, 0)])
    (True, False)
    """
    check_graph(G)
    if not isinstance(word, str):
        raise ValueError(f"word must be a string, not {excerpt(word)}; the path comes after it")
    if not isinstance(path, Iterable):
        raise ValueError(f"path must be a sequence of nodes, not {excerpt(path)}")
    cells = [cell if cell in G else as_node(cell) for cell in path]
    for cell in cells:
        if cell not in G:
            raise nx.NodeNotFound(f"{excerpt(cell)} in the path is not a node of the board")
    if len(set(cells)) < len(cells) or not all(G.has_edge(*step) for step in pairwise(cells)):
        return False
    letters = node_letters(G, letter_attr, cells)
    trie, key_of = tile_keys(set(letters), key_trie(Trie([word], fold=fold)))
    spelled = "".join(key_of[letter] for letter in letters)
    return any(node.ends_word for node in trie.root.follow(spelled))


def boggle_solver(dictionary: Iterable[str], mat: Iterable[Iterable[str]]) -> list[str]:
    """The words of `dictionary` that are on the board `mat`, sorted.

    This is the classic problem's signature: `mat` is a list of rows, and moves are the king's.

    Examples
    --------
    >>> boggle_solver(["bst", "abs", "tab"], ["ast", "bxt"])
    ['abs', 'bst']
    """
    trie = key_trie(dictionary)
    try:
        G = board_graph(mat)
    except EmptyBoardError:
        return []
    except BoardError as error:
        raise BoardError(f"mat: {error} (the dictionary comes first, then mat)") from None
    return find_words(G, trie)
