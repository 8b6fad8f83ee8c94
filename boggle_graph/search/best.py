"""The points of a path, and each word's best path."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import fields
from string import ascii_letters
from typing import Any

import networkx as nx

from ..board.graph import Graph, node_bonuses, node_letters
from ..errors import BoardError, WordListError
from ..letters import Fold, fits_wildcard, split_letters
from ..messages import excerpt
from ..reading.boards import board_graph
from ..scoring import Rules, points_function, tile_points, tile_rules
from .api import is_word_path
from .driver import Search
from .matches import all_matches
from .query import Match, Query, Words

PathPoints = Callable[[str, Sequence[Hashable]], int]

_TEXT_OPTIONS = ["moves", "periodic", "qu", "shape"]
_TABLE_OPTIONS = ["workers", "is_one_of_many"]  # Only `match_table` sets these fields of a query.


def score_match(
    G: Graph,
    match: Any,
    rules: Rules = "classic",
    *,
    fold: Fold = "accents",
    letter_attr: str = "letter",
) -> int:
    """The points for one path.

    Parameters
    ----------
    G : networkx graph
    match : Match or (word, path)
        Spaces and punctuation need no tile, as in a puzzle's "ice cream", and then score nothing.
    rules : str, TileRules, dict, list or callable
        ``"ruzzle"`` or a `TileRules`, which see the tiles and their bonuses; or any rules that
        `score_word` takes, which see only the word.
    fold : str or callable
        Which spellings are equal when the path is checked against the word, as for `Trie`. The
        default is wider than that of `is_word_path`, so that it accepts the matches of a search
        that ignored accents: "café" scores on the tiles c, a, f, e, unless ``fold="case"``.
    letter_attr : str
        The node attribute that holds the tile.

    Returns
    -------
    int

    Raises
    ------
    ValueError
        If the path does not spell the word, or the rules have no points for one of its letters.
    networkx.NodeNotFound
        If a node of the path is not in `G`.

    See Also
    --------
    best_matches, score_word, TileRules

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> G = board_graph("ca/xt", bonuses={(0, 0): "TL", (1, 1): "DW"})
    >>> score_match(G, ("cat", [(0, 0), (0, 1), (1, 1)]), "ruzzle")
    28
    """
    [(word, path)] = all_matches(G, [match])
    if not isinstance(word, str):
        raise ValueError(f"only a string has points, not {excerpt(word)}")
    tiles = node_letters(G, letter_attr, path)
    letters_only = "".join(letter for letter in split_letters(word) if fits_wildcard(letter[0]))
    for spelling in word, letters_only:
        if spelling == "".join(tiles) or is_word_path(
            G, spelling, path, mode="walk", fold=fold, letter_attr=letter_attr
        ):
            return path_points(G, rules, letter_attr, path)(spelling, path)
    raise ValueError(
        f"the path {excerpt(path)} does not spell {excerpt(word)}, but {excerpt(''.join(tiles))}"
    )


def best_matches(
    G: Graph,
    words: Words,
    rules: Rules = "classic",
    *,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    targets: Iterable[Hashable] | None = None,
    mode: str = "simple",
    letter_attr: str = "letter",
    engine: str = "auto",
    timeout: float | None = None,
    progress: bool | None = None,
) -> list[Match]:
    """One best path for each word that scores, the highest first.

    Parameters
    ----------
    G : networkx graph
    words : Trie, iterable of str, or re.Pattern
    rules : str, TileRules, dict, list or callable
        As for `score_match`.
    min_length : int
        Keep only the words with at least this many letters.
    max_length : int, optional
        Keep only the words with at most this many.
    sources : iterable of nodes, optional
        The nodes at which a path may start.
    targets : iterable of nodes, optional
        The nodes at which a path may end.
    mode : {"simple", "straight", "uncrossed", "walk"}
        Which paths count, as for `find_matches`.
    letter_attr : str
        The node attribute that holds the tile.
    engine : {"auto", "python", "compiled"}
        As for `find_matches`. All give the same answer.
    timeout : float, optional
        Seconds after which to raise `SearchTimeout`.
    progress : bool or None
        Whether to show a bar. None shows one on a long run.

    Returns
    -------
    list of Match
        Words with equal points are sorted. Of a word's equal paths, the first found is kept.

    Raises
    ------
    SearchTimeout
        If the time runs out.
    ValueError
        If the rules have no points for a letter of a match.

    See Also
    --------
    score_match, score_board, find_matches

    Notes
    -----
    Where a word's paths can differ in points, every one of them is scored, walks included.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> best_matches(board_graph("ta/xt", bonuses={(1, 1): "TW"}), ["at"], "ruzzle")
    [Match(word='at', path=((0, 1), (1, 1)))]
    """
    query = Query(
        G,
        words,
        min_length=min_length,
        max_length=max_length,
        sources=sources,
        targets=targets,
        mode=mode,
        letter_attr=letter_attr,
        engine=engine,
        timeout=timeout,
        progress=progress,
    )
    best = best_paths(query, rules)
    best.sort(key=lambda entry: (-entry[0], entry[1].word))
    return [match for points, match in best if points]


def score_board(G: Graph | str, words: Words, rules: Rules = "classic", **options: Any) -> int:
    """The points for all the words on a board, each counted once.

    Parameters
    ----------
    G : networkx graph or str
        A board, or its text.
    words : Trie or iterable of str
    rules : str, TileRules, dict, list or callable
        As for `score_match`. Under tile rules each word scores by its best path.
    **options
        As for `find_words`. For text, also `moves`, `periodic`, `qu` and `shape`.

    Returns
    -------
    int

    Raises
    ------
    BoardError
        If `G` is not a board, or a node has no tile.
    SearchTimeout
        If a `timeout` is given, and runs out.

    See Also
    --------
    best_matches, score_boards

    Examples
    --------
    >>> score_board("ct/sa", ["at", "cat", "cats", "dog"])
    2
    """
    known = [field.name for field in fields(Query) if field.kw_only] + _TEXT_OPTIONS
    known = [name for name in known if name not in _TABLE_OPTIONS]
    if unknown := [name for name in options if name not in known]:
        raise TypeError(
            f"score_board() got an unexpected keyword argument {unknown[0]!r}; "
            f"its options are {', '.join(known)}"
        )
    reading = {name: options.pop(name) for name in _TEXT_OPTIONS if name in options}
    if not isinstance(G, nx.Graph):
        G = board_graph(G, **reading)
    elif reading:
        name = next(iter(reading))
        raise BoardError(f"the board is a graph already, so {name}= cannot apply; pass its text")
    return sum(points for points, _ in best_paths(Query(G, words, **options), rules))


def path_points(
    G: Graph, rules: Rules, letter_attr: str = "letter", nodes: Sequence[Hashable] | None = None
) -> PathPoints:
    """A function that gives the points for a word and its path.

    If `nodes` is given, the function works only for paths through those nodes.
    """
    by_tiles = tile_rules(rules)
    if by_tiles is None:
        by_word = points_function(rules)
        return lambda word, _: by_word(word)
    nodes = list(G) if nodes is None else nodes
    letters = zip(nodes, node_letters(G, letter_attr, nodes), strict=True)
    tiles = {node: (letter, *node_bonuses(G, node)) for node, letter in letters}
    return lambda word, path: tile_points(by_tiles, word, [tiles[node] for node in path])


def best_paths(query: Query, rules: Rules) -> list[tuple[int, Match]]:
    """A (points, match) pair for each word on the board, with its best path."""
    if query.kind == "tuples" and query.spellings:
        raise WordListError("only strings have points, not tuples of labels")
    query.one_per_word = tile_rules(rules) is None or _all_paths_score_alike(query)
    if query.one_per_word:
        points_for = path_points(query.G, rules, query.letter_attr)
        return [(points_for(*match), match) for match in Search(query).matches()]

    # Import numpy only here, so that a small search with simple rules does not load it.
    import numpy as np

    from .tables.collecting import tables_in_turn
    from .tables.points import RowPoints

    points_of, best = RowPoints(query.G, rules, query.letter_attr), dict[int, Match]()
    most = np.zeros(0, object)  # The points of each word's best path so far.
    for table in tables_in_turn(query, in_order=True):
        if len(most) < len(table.words):
            most = np.append(most, np.full(len(table.words), -np.inf, object))
        points = points_of(table)
        for row in np.flatnonzero(points > most[table.word]).tolist():
            if points[row] > most[word := table.word[row]]:
                most[word], best[word] = points[row], table[row]
    return [(int(most[word]), match) for word, match in best.items()]


def _all_paths_score_alike(query: Query) -> bool:
    """Whether there is no bonus, and each letter of a word can come from only one kind of tile."""
    tiles = node_letters(query.G, query.letter_attr)
    key_of = dict(zip(tiles, query.keys, strict=True))
    return (
        all(len(tile) == len(key) == 1 and tile in ascii_letters for tile, key in key_of.items())
        # A fold may treat two letters as equal although they have different points.
        and len({(key, tile.lower()) for tile, key in key_of.items()}) == len(set(query.keys))
        and all(node_bonuses(query.G, node) == (1, 1) for node in query.G)
    )
