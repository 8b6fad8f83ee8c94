"""The public search functions. Each checks its arguments and runs the same search."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from typing import cast

import networkx as nx

from ..board.graph import Graph, adjacency_row, as_node, check_graph, node_letters
from ..errors import BoardError, EmptyBoardError, sorted_words
from ..letters import Fold
from ..messages import excerpt
from ..reading.boards import board_graph
from ..trie import Trie, key_trie
from ..validation import check_choice
from ..word_counter import WordCounter
from .counts import count
from .driver import Search
from .modes import REVISITING_MODES, refuse_parallel_edges, step_rule
from .patterns.labels import Labels
from .query import Match, Query, Word, Words, tile_keys


def find_matches(
    G: Graph,
    words: Words,
    *,
    one_per_word: bool = False,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    targets: Iterable[Hashable] | None = None,
    mode: str = "simple",
    shortest: bool = False,
    letter_attr: str | None = "letter",
    edge_attr: str | None = None,
    engine: str = "auto",
    timeout: float | None = None,
    progress: bool | None = None,
) -> Iterator[Match]:
    """Generate every (word, path) match on a board.

    Parameters
    ----------
    G : networkx graph
        Any graph whose nodes have tiles. It is never changed, and later edits to it do not
        change the matches. Parallel edges count once, and self-loops only in trails and walks.
    words : iterable of str, Trie, iterable of tuples, or re.Pattern
        Usually a plain list, such as ``["cat", "dog"]``; letter case is ignored. To search many
        boards for the same words, make a `Trie` of them once. `load_words` gives one too.

        Each item of a tuple equals one whole label, which may be any hashable, or is ``...`` for
        any label, a `OneOf`, a `Where` or a `Repeat`. A regular expression must match all of a
        path's tiles, joined as typed. Tuples and regular expressions have no folds or wildcard
        tiles.
    one_per_word : bool
        Give one path for each word on the board, and stop looking for that word.
    min_length : int
        Keep only the words with at least this many letters, or the tuples of so many nodes.
    max_length : int, optional
        Keep only those with at most this many. For a regular expression, both count letters.
    sources : iterable of nodes, optional
        Keep only the paths that start at one of these.
    targets : iterable of nodes, optional
        Keep only the paths that end at one of these. They may pass through others.
    mode : {"simple", "straight", "uncrossed", "trail", "walk"}
        ``"simple"`` uses no tile twice. On a grid, ``"straight"`` also keeps one direction, as in
        a word search, and ``"uncrossed"`` never takes both diagonals of a square. In a
        ``"trail"`` tiles may repeat but edges may not, and in a ``"walk"`` both may.
    shortest : bool
        For each word, tuple or regular expression, and each pair of ends, keep only the matches
        with the fewest nodes.
    letter_attr : str or None
        The node attribute that holds the tile. With `edge_attr`, None ignores the nodes' labels.
    edge_attr : str, optional
        The edge attribute that holds a label. Words are then tuples that go node, edge, node, or
        with ``letter_attr=None`` hold edge labels only. A step fits if any of the parallel edges
        has the label, and counts once. Paths are still nodes, and lengths count nodes.
    engine : {"auto", "python", "compiled"}
        ``"compiled"`` needs numba. ``"auto"`` starts in Python, and moves to the compiled
        engine if numba works and the job proves large. All give the same answer.
    timeout : float, optional
        Seconds after which to raise `SearchTimeout`, counted from when this call has copied `G`.
    progress : bool or None
        Whether to show a bar. None shows one on a long run, on a terminal or in a notebook.

    Returns
    -------
    iterator of Match
        Lazily and depth-first, in the graph's own node and neighbour order. Where a tile can be
        read in several ways, as a wildcard can, each reading is followed to its end in turn. With
        `one_per_word`, a hard word that is solved separately may come out of that order. With
        `shortest` the order is different. Both engines always give the same order.

    Raises
    ------
    SearchTimeout
        If the time runs out.
    networkx.NodeNotFound
        If a source or a target is not in `G`.
    BoardError
        If a node has no tile or an edge no label, if the mode needs a grid and `G` has none, or if
        a trail meets parallel edges.
    WordListError
        If `words` is none of the above, or is a regular expression with a backreference, a
        lookaround, a word boundary, or a conditional, atomic or possessive part. With `edge_attr`,
        if a word is not a tuple, or does not end with a node.
    ValueError
        If walks could match a pattern without end, and there is no `max_length` or `shortest`.
    MemoryError
        If a pattern's automaton outgrows 512 MB.

    See Also
    --------
    find_words, count_matches, best_matches, is_word_path

    Notes
    -----
    The cost is one step for each simple path that spells a prefix of a word, which can be
    exponential in the words' length. Straight words take time linear in the board, and each walk
    comes in polynomial time. Memory does not grow with the number of matches. With `sources`, only
    the part of a large graph that they can reach is copied and checked.

    Examples
    --------
    >>> G = board_graph(["MBC", "ARA", "NMO"])
    >>> next(find_matches(G, ["MAN", "ARM", "CAR"]))
    Match(word='MAN', path=((0, 0), (1, 0), (2, 0)))
    """
    query = Query(
        G,
        words,
        one_per_word=one_per_word,
        min_length=min_length,
        max_length=max_length,
        sources=sources,
        targets=targets,
        mode=mode,
        shortest=shortest,
        letter_attr=letter_attr,
        edge_attr=edge_attr,
        engine=engine,
        timeout=timeout,
        progress=progress,
        whole=False,
    )
    return Search(query).matches()


def find_words(
    G: Graph,
    words: Words,
    *,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    targets: Iterable[Hashable] | None = None,
    mode: str = "simple",
    shortest: bool = False,
    letter_attr: str | None = "letter",
    edge_attr: str | None = None,
    engine: str = "auto",
    timeout: float | None = None,
    progress: bool | None = None,
) -> list[Word]:
    """The words on a board, once each, sorted.

    Parameters
    ----------
    G : networkx graph
        Any graph whose nodes have tiles.
    words : Trie, iterable of str, iterable of tuples, or re.Pattern
        What to look for, as for `find_matches`.
    min_length, max_length, sources, targets, mode, shortest, letter_attr, edge_attr
        Which paths count, as for `find_matches`.
    engine, timeout, progress
        As for `find_matches`.

    Returns
    -------
    list of str, or of tuples
        Spelled as in `words`. Tuples that cannot be compared are sorted by their `repr`.

    Raises
    ------
    SearchTimeout
        If the time runs out. It lists the words found and those undecided.
    BoardError, WordListError, ValueError, networkx.NodeNotFound
        As for `find_matches`.

    See Also
    --------
    find_matches, count_matches, score_board

    Notes
    -----
    The search stops looking for a word once it has it.

    Examples
    --------
    >>> find_words(board_graph("bsh/tee/arh"), ["bst", "heap", "tree"])
    ['bst', 'tree']
    """
    query = Query(
        G,
        words,
        one_per_word=True,
        min_length=min_length,
        max_length=max_length,
        sources=sources,
        targets=targets,
        mode=mode,
        shortest=shortest,
        letter_attr=letter_attr,
        edge_attr=edge_attr,
        engine=engine,
        timeout=timeout,
        progress=progress,
        whole=False,
    )
    return sorted_words(match.word for match in Search(query).matches())


def count_matches(
    G: Graph,
    words: Words,
    *,
    by: str = "word",
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    targets: Iterable[Hashable] | None = None,
    mode: str = "simple",
    shortest: bool = False,
    letter_attr: str | None = "letter",
    edge_attr: str | None = None,
    engine: str = "auto",
    timeout: float | None = None,
    progress: bool | None = None,
) -> Counter[Word]:
    """The number of paths for each word on a board, without building the paths.

    Parameters
    ----------
    G : networkx graph
        Any graph whose nodes have tiles.
    words : Trie, iterable of str, iterable of tuples, or re.Pattern
        What to look for, as for `find_matches`.
    by : {"word", "ends", "start", "end", "node", "edge"}
        What the keys are: words; ``(word, start, end)``; first nodes; last nodes; all the nodes
        of the paths; or their steps ``(u, v)``, as they are travelled. A path that passes a node
        or a step twice counts twice there.
    min_length, max_length, sources, targets, mode, shortest, letter_attr, edge_attr
        Which paths count, as for `find_matches`.
    engine, timeout, progress
        As for `find_matches`.

    Returns
    -------
    collections.Counter
        The exact count for each key that has a path. A word is
        looked up under the list's fold, so ``counts["TEA"]`` finds "tea".

    Raises
    ------
    SearchTimeout
        If the time runs out. It lists the words found and those undecided.
    BoardError, WordListError, ValueError, networkx.NodeNotFound
        As for `find_matches`.

    See Also
    --------
    find_matches, find_words, count_paths

    Notes
    -----
    The compiled engine counts on all cores. Where there are many walks, they are not visited one by
    one. Their numbers are added up in polynomial time, however large they grow.

    Examples
    --------
    >>> count_matches(board_graph("MBC/ARA/NMO"), ["MAN", "ARM", "CAR", "BOX"])
    Counter({'ARM': 4, 'MAN': 2, 'CAR': 1})
    >>> count_matches(board_graph("MBC/ARA/NMO"), ["MAN"], by="ends")
    Counter({('MAN', (0, 0), (2, 0)): 1, ('MAN', (2, 1), (2, 0)): 1})
    """
    check_choice("by", by, ("word", "ends", "start", "end", "node", "edge"))
    query = Query(
        G,
        words,
        min_length=min_length,
        max_length=max_length,
        sources=sources,
        targets=targets,
        mode=mode,
        shortest=shortest,
        letter_attr=letter_attr,
        edge_attr=edge_attr,
        engine=engine,
        timeout=timeout,
        progress=progress,
        whole=False,
    )
    counts, has_words = count(Search(query), by), query.kind == "strings" and by in ("word", "ends")
    return WordCounter(counts, query.trie.fold) if has_words else counts


def is_word_path(
    G: Graph,
    word: Word,
    path: Iterable[Hashable],
    *,
    mode: str = "simple",
    fold: Fold = "case",
    letter_attr: str | None = "letter",
    edge_attr: str | None = None,
) -> bool:
    """Whether `path` is a path in `G` whose tiles spell `word`.

    Parameters
    ----------
    G : networkx graph
        Any graph whose nodes have tiles.
    word : str or tuple of labels
        What the whole path must spell. As in a search, a space or a hyphen needs a tile too. A
        puzzle gives them none, so check its "ice cream" as "icecream".
    path : iterable of nodes
        The nodes, in order.
    mode : {"simple", "straight", "uncrossed", "trail", "walk"}
        Which paths count, as for `find_matches`.
    fold : str or callable
        Which spellings are equal, as for `Trie`. The default is a search's, in which "café" is not
        on the tiles c, a, f, e. With ``"accents"``, the default of `score_match`, it is.
    letter_attr : str or None
        The node attribute that holds the tile. With `edge_attr`, None ignores the nodes' labels.
    edge_attr : str, optional
        The edge attribute that holds a label, as for `find_matches`.

    Returns
    -------
    bool

    Raises
    ------
    networkx.NodeNotFound
        If a node of the path is not in `G`.
    BoardError
        If a label on the path is missing, or the mode needs a grid and `G` has none.
    WordListError
        With `edge_attr`, if the word is not a tuple, or does not end with a node.

    See Also
    --------
    find_matches

    Examples
    --------
    >>> G = board_graph("no/xx")
    >>> is_word_path(G, "no", [(0, 0), (0, 1)])
    True
    >>> is_word_path(G, "non", [(0, 0), (0, 1), (0, 0)])
    False
    """
    check_graph(G)
    rule = step_rule(G, mode)
    if not isinstance(word, str | tuple):
        raise ValueError(
            f"word must be a string or a tuple, not {excerpt(word)}; the path comes after it"
        )
    is_tuple = isinstance(word, tuple) or edge_attr is not None
    labels = Labels(G, [word], letter_attr, edge_attr) if is_tuple else None
    if not isinstance(path, Iterable):
        raise ValueError(f"path must be a sequence of nodes, not {excerpt(path)}")
    cells = [cell if cell in G else as_node(cell) for cell in path]
    for cell in cells:
        if cell not in G:
            raise nx.NodeNotFound(f"{excerpt(cell)} in the path is not a node of the board")
    if mode == "trail":
        refuse_parallel_edges(G, {cell: adjacency_row(G, cell) for cell in cells})
    if mode not in REVISITING_MODES and len(set(cells)) < len(cells):
        return False
    if not all(G.number_of_edges(*step) for step in pairwise(cells)) or (
        rule and not rule.allows(cells)
    ):
        return False
    if labels:
        return bool(cells) and labels.spells(cells)
    letters = node_letters(G, cast(str, letter_attr), cells)
    trie, key_of = tile_keys(set(letters), key_trie(Trie([cast(str, word)], fold=fold)))
    spelled = "".join(key_of[letter] for letter in letters)
    return any(node.ends_word for node in trie.root.follow(spelled))


def boggle_solver(dictionary: Iterable[str], mat: Iterable[Iterable[str]]) -> list[str]:
    """The words of `dictionary` that are on the board `mat`, sorted.

    This is the classic problem's signature: `mat` is a list of rows, and moves are the king's.

    Parameters
    ----------
    dictionary : Trie or iterable of str
    mat : list of str, or list of lists of str
        The board, as for `board_graph`. An empty one has no words.

    Returns
    -------
    list of str

    Raises
    ------
    BoardError
        If `mat` is not a board.
    WordListError
        If `dictionary` is not a list of words.

    See Also
    --------
    find_words, find_matches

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
