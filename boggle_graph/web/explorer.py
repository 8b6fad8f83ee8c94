"""A page to explore every match. Its markup, style and scripts are in `static/explorer/`."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeAlias

import networkx as nx

from ..board.graph import Graph, bonus_names, check_graph
from ..board.grid import grid_of
from ..layout.geometry import Positions
from ..layout.texts import Labels, node_texts
from ..letters import count_letters
from ..messages import counted
from ..scoring import Rules
from ..search.best import path_points, score_match
from ..search.matches import first_matches, is_record
from ..search.patterns.items import word_text
from ..search.query import Match
from .board import board_data
from .page import STATIC, Page, check_size, check_title
from .source import board_source

_MAX_TILES = 10_000
# With more matches than this, a page is slow to open and slow to respond.
_MOST_SOLVED = 500_000
# A space or a punctuation mark in a word may have no tile, as in "ice cream" in a puzzle. Such a
# word must be scored by `score_match`, which is slower.
_MAY_LACK_A_TILE = re.compile(r"[\s!-/:-@‐-‧]")
# The scripts are joined in this order, so each may use those before it.
_SCRIPTS = (
    *("lanes.js", "paths.js", "flow.js", "tiles.js", "words.js", "list.js", "choices.js"),
    *("pins.js", "picture.js", "python.js", "link.js", "scene.js", "main.js"),
)
_FILES = [
    STATIC / "address.js",
    *(STATIC / "explorer" / name for name in ("explorer.html", "explorer.css", *_SCRIPTS)),
]


_Found: TypeAlias = dict[Any, list[tuple[int | None, Sequence[Hashable]]]]
"""For each word, its (points, path) pairs with the best first. Without rules, points are None."""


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

    A pattern is listed as one word, which is as long as its longest path. On a network, a node of a
    path also shows its key if another node has the same label. A notebook that is not trusted shows
    a still picture in place of the page.

    Parameters
    ----------
    G : networkx graph
        Of at most 10,000 nodes.
    matches : Match, or iterable or DataFrame of them, or dict
        In any form that `draw_matches` takes, or a dict from a name to a path, as for `draw_paths`.
    title : str, optional
        A heading for the page, and the name of its browser tab. It is text, not HTML.
    pos, letter_attr, labels
        As for `draw_board`. A graph with no letters shows the keys of its nodes.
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
    check_size(G, "the explorer", _MAX_TILES, "draw_gallery")
    if isinstance(matches, Mapping) and not is_record(matches):
        matches = [(str(name), path) for name, path in matches.items()]
    if labels is None and letter_attr == "letter" and not nx.get_node_attributes(G, "letter"):
        labels = True
    texts = dict(zip(G, node_texts(G, letter_attr, labels), strict=True))
    if coords and (pos is not None or not grid_of(G)):
        raise ValueError("coords needs a board with rows and columns, drawn without pos")
    shown, total, is_exact, *_ = first_matches(G, matches, limit)
    cut = None
    if not is_exact or total > len(shown):
        cut = {
            "which": "first",
            "banner": f"This page holds the first {len(shown):,} of "
            f"{'' if is_exact else 'more than '}{total:,} matches. "
            "Its words, counts and flow leave out the rest.",
        }
    found = _by_word(G, shown, rules, letter_attr or "letter")
    return _explorer(G, found, cut, pos, texts, title, coords)


def explore_solution(G: Graph, matches: Sequence[Match], rules: Rules) -> Explorer:
    """Make the page that the `solve` command saves.

    If there are too many matches, only the best paths of each word are kept.
    """
    check_size(G, "the explorer", _MAX_TILES, "draw_gallery")
    found, cut = _by_word(G, matches, rules, "letter"), None

    def held(each: int) -> int:
        return sum(min(len(paths), each) for paths in found.values())

    if len(matches) > max(_MOST_SOLVED, len(found)):
        each = bisect_right(range(1, len(matches)), _MOST_SOLVED, key=held) or 1
        cut = {
            "which": "kept",
            "banner": f"This page holds every word, with at most {each:,} of its paths: "
            f"{held(each):,} of {len(matches):,} matches. Its counts of paths and its flow "
            "leave out the rest, which are in the command's own list.",
        }
        found = {word: paths[:each] for word, paths in found.items()}
    return _explorer(G, found, cut)


def _by_word(G: Graph, matches: Sequence[Match], rules: Rules | None, attr: str) -> _Found:
    found: _Found = {}
    points_for = None if rules is None else path_points(G, rules, attr)
    for word, path in matches:
        if rules is not None and (not isinstance(word, str) or _MAY_LACK_A_TILE.search(word)):
            points: int | None = score_match(G, (word, path), rules, letter_attr=attr)
        else:
            points = points_for(word, path) if points_for else None
        found.setdefault(word, []).append((points, path))
    for paths in found.values():
        paths.sort(key=lambda entry: -(entry[0] or 0))
    return found


def _explorer(
    G: Graph,
    found: _Found,
    cut: dict[str, str] | None,
    pos: Positions | None = None,
    labels: Labels = None,
    title: str | None = None,
    coords: bool = False,
) -> Explorer:
    """Make the page. `cut` says which matches it holds, or is None if it holds all of them."""
    board, grid = board_data(G, pos, labels), grid_of(G) if pos is None else None
    index = {node: at for at, node in enumerate(G)}
    # Each word becomes a list, in the form that `readWords` in words.js expects.
    words = []
    for word, paths in found.items():
        tiles = [[index[node] for node in path] for _, path in paths]
        points = [points for points, _ in paths if points is not None]
        letters = count_letters(word) if isinstance(word, str) else None
        words.append([word_text(word), letters, tiles, points])
    data = {
        "title": title,
        "board": board,
        "cells": grid and list(grid.cells.values()),
        "bonuses": {at: own for node, at in index.items() if (own := bonus_names(G, node))},
        "words": words,
        "source": board_source(G, grid, board["labels"]),
        "coords": bool(coords),
        "cut": cut,
    }
    summary = (
        f"{counted(sum(map(len, found.values())), 'match', 'matches')} of "
        f"{counted(len(found), 'word')}{', cut short' if cut else ''}"
    )
    return Explorer(title or summary, data, _FILES, summary, not cut)
