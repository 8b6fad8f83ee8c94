"""A page to explore every match. Its markup, style and scripts are in `static/explorer/`."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Hashable, Mapping, Sequence
from operator import itemgetter
from typing import Any, TypeAlias

import networkx as nx

from ..board.graph import Graph, bonus_names, check_graph
from ..errors import BoardError
from ..layout.geometry import Geometry, Positions, geometry_of
from ..layout.texts import Labels
from ..letters import count_letters
from ..scoring import Rules
from ..search.best import path_points, score_match
from ..search.matches import first_matches, is_record, word_text
from ..search.query import Match
from .board import board_data
from .page import STATIC, Page, check_title
from .source import Source, board_source

_MAX_TILES = 10_000
# With more matches than this, a page is slow to open and to answer a choice.
_MOST_SOLVED = 500_000
# As in a puzzle's "ice cream". Only the slower `score_match` knows which signs earn no points.
_MAY_LACK_A_TILE = re.compile(r"[\s!-/:-@‐-‧]")
_SCRIPTS = (
    *("lanes.js", "paths.js", "flow.js", "tiles.js", "words.js", "list.js", "choices.js"),
    *("pins.js", "picture.js", "python.js", "link.js", "scene.js", "main.js"),
)
_FILES = [
    STATIC / "address.js",
    *(STATIC / "explorer" / name for name in ("explorer.html", "explorer.css", *_SCRIPTS)),
]


_Scored: TypeAlias = tuple[int | None, Sequence[Hashable]]
"""A path, after its points if there are rules."""
_Found: TypeAlias = dict[Any, list[_Scored]]
"""The paths of each word, the best first."""


class Explorer(Page):
    """A board and its matches, as a web page to browse. `explore_matches` makes one.

    It shows as the result of a notebook's cell, and ``save("x.html")`` writes it to a file.

    Attributes
    ----------
    html : str
        The whole page, which needs no other file, no network and no Python.
    complete : bool
        False if `limit` left matches out.
    """


def explore_matches(
    G: Graph,
    matches: Any,
    *,
    title: str | None = None,
    pos: Positions | None = None,
    letter_attr: str | None = "letter",
    labels: Labels = None,
    rules: Rules | None = None,
    coords: bool = False,
    limit: int | None = 100_000,
) -> Explorer:
    """Make a web page of the board beside a list of its words, to search and sort.

    Choose a word to see its paths, together or one at a time, or a tile to see the words through
    it. With nothing chosen, the board shows the flow of all matches: each directed step is drawn
    once, as wide as the number of matches that take it. Pin words to see them together, and save
    the picture as SVG or PNG, or copy the Python that draws it.

    Parameters
    ----------
    G : networkx graph
        Of at most 10,000 nodes.
    matches : Match, or iterable or DataFrame of them, or dict
        In any form that `draw_matches` takes, or a dict from a name to a path, as for `draw_paths`.
    title : str, optional
        A heading for the page, and the name of its browser tab. It is text, not HTML.
    pos : dict, optional
        An (x, y) for each node. By default, `board_layout`.
    letter_attr : str or None
        The node attribute to write on each tile, or None for blank tiles.
    labels : dict, str or True, optional
        The text on the nodes, if not their letters: a mapping from node to text, the name of a
        node attribute, or True for the nodes' keys. A graph with no letters shows its keys.
    rules : str, TileRules, dict, list or callable, optional
        As for `score_match`. The page then shows points, and sorts words and paths by them.
    coords : bool
        Whether a grid's rows and columns are numbered when the page opens.
    limit : int or None
        The most matches to put in the page, or None for all. The page says if there were more,
        and its list, counts and flow then cover only those that it holds.

    Returns
    -------
    Explorer
        It shows in a notebook, and ``.save("x.html")`` writes the page.

    Raises
    ------
    BoardError
        If the board has too many nodes.
    networkx.NodeNotFound
        If a path has a node that is not in `G`.
    ValueError
        If a path does not follow the edges of `G`. The word is only a label, and is not checked.
        Also if there are `rules`, and a word is a tuple of labels.

    See Also
    --------
    draw_matches : A few paths, as a figure.
    explore_search : The search that finds them, step by step.

    Examples
    --------
    >>> from boggle_graph import board_graph, find_matches
    >>> G = board_graph("MBC/ARA/NMO")
    >>> explore_matches(G, find_matches(G, ["MAN", "ARM", "CAR"]))
    <Explorer of 7 matches of 3 words>
    """
    check_title(title)
    check_graph(G)
    if isinstance(matches, Mapping) and not is_record(matches):
        matches = [(str(name), path) for name, path in matches.items()]
    if labels is None and letter_attr == "letter" and not nx.get_node_attributes(G, "letter"):
        labels = True
    board = _checked_board(G, pos, letter_attr, labels)
    if coords and board.grid is None:
        raise ValueError("coords needs a board with rows and columns, drawn without pos")
    selection = first_matches(G, matches, limit)
    cut = None
    if not selection.is_exact or selection.total > len(selection.matches):
        total = f"{selection.total:,}" if selection.is_exact else f"more than {selection.total:,}"
        cut = {
            "which": "first",
            "banner": f"This page holds the first {len(selection.matches):,} of {total} matches. "
            "Its words, counts and flow leave out the rest. Raise limit for more.",
        }
    found = _by_word(G, selection.matches, rules, letter_attr)
    source = board_source(board, letter_attr, labels, pos is not None)
    return _explorer(board, found, source, cut, title, coords)


def explore_solution(G: Graph, matches: Sequence[Match], rules: Rules) -> Explorer:
    """The page that the command line saves. Of too many matches, it keeps some for every word."""
    board, found, cut = _checked_board(G), _by_word(G, matches, rules), None

    def held(each: int) -> int:
        return sum(min(len(paths), each) for paths in found.values())

    each = max(bisect_right(range(1, len(matches)), _MOST_SOLVED, key=held), 1)
    if len(matches) > max(_MOST_SOLVED, len(found)):
        cut = {
            "which": "kept",
            "banner": f"This page holds every word, with at most {each:,} of its paths: "
            f"{held(each):,} of {len(matches):,} matches. Its counts of paths and its flow "
            "leave out the rest, which are in the command's own list.",
        }
        found = {word: paths[:each] for word, paths in found.items()}
    return _explorer(board, found, board_source(board, "letter", None, False), cut)


def _checked_board(G: Graph, *options: Any) -> Geometry:
    if len(G) > _MAX_TILES:
        raise BoardError(
            f"the explorer shows at most {_MAX_TILES:,} tiles, not {len(G):,}; "
            "search a part of the board, as G.subgraph(nodes), or use draw_gallery"
        )
    return geometry_of(G, *options)


def _by_word(
    G: Graph, matches: Sequence[Match], rules: Rules | None, letter_attr: str | None = "letter"
) -> _Found:
    paths: dict[Any, list[Sequence[Hashable]]] = {}
    for word, path in matches:
        paths.setdefault(word, []).append(path)
    if rules is None:
        return {word: [(None, path) for path in paths[word]] for word in paths}
    attr = letter_attr or "letter"
    points_for = path_points(G, rules, attr)

    def scored(word: Any, path: Sequence[Hashable]) -> _Scored:
        if isinstance(word, str) and not _MAY_LACK_A_TILE.search(word):
            return points_for(word, path), path
        return score_match(G, (word, path), rules, letter_attr=attr), path

    return {
        word: sorted((scored(word, path) for path in paths[word]), key=itemgetter(0), reverse=True)
        for word in paths
    }


def _explorer(
    board: Geometry,
    found: _Found,
    source: Source,
    cut: dict[str, str] | None,
    title: str | None = None,
    coords: bool = False,
) -> Explorer:
    data = {
        "title": title,
        "board": board_data(board),
        "cells": list(board.grid.cells.values()) if board.grid else None,
        "bonuses": {
            at: own for node, at in board.index.items() if (own := bonus_names(board.G, node))
        },
        "words": [_entry(board, word, paths) for word, paths in found.items()],
        "source": source,
        "coords": bool(coords),
        "cut": cut,
    }
    count, words = sum(map(len, found.values())), len(found)
    summary = f"{count:,} match{'es' * (count != 1)} of {words:,} word{'s' * (words != 1)}"
    summary += ", cut short" if cut else ""
    return Explorer(title or summary, data, _FILES, summary, not cut)


def _entry(board: Geometry, word: Any, paths: list[_Scored]) -> list[object]:
    """A word as `readWords` in words.js takes it."""
    is_tuple = not isinstance(word, str)
    tiles = [[board.index[node] for node in path] for _, path in paths]
    # A tuple may hold the labels of edges too, and its length counts nodes.
    length = len(tiles[0]) if is_tuple else count_letters(word)
    points = [points for points, _ in paths if points is not None]
    return [word_text(word), int(is_tuple), length, tiles, points]
