"""A page to explore every match. Its markup, style and scripts are in `static/explorer/`."""

from collections.abc import Hashable
from typing import Any

from ..board.geometry import Positions, geometry_of
from ..board.graph import Graph, check_graph
from ..errors import BoardError
from ..letters import count_letters
from ..search.matches import first_matches, word_text
from .board import board_data
from .page import STATIC, Page, check_title

_MAX_TILES = 10_000
_SCRIPTS = ("lanes.js", "paths.js", "flow.js", "tiles.js", "list.js", "choices.js", "main.js")
_FILES = [STATIC / "explorer" / name for name in ("explorer.html", "explorer.css", *_SCRIPTS)]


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
    limit: int | None = 100_000,
) -> Explorer:
    """Make a web page of the board beside a list of its words, to search and sort.

    Choose a word to see its paths, together or one at a time, or a tile to see the words through
    it. With nothing chosen, the board shows the flow of all matches: each directed step is drawn
    once, as wide as the number of matches that take it.

    Parameters
    ----------
    G : networkx graph
        Of at most 10,000 nodes.
    matches : Match, or iterable or DataFrame of them
        In any form that `draw_matches` takes.
    title : str, optional
        A heading for the page, and the name of its browser tab. It is text, not HTML.
    pos : dict, optional
        An (x, y) for each node. By default, `board_layout`.
    letter_attr : str or None
        The node attribute to write on each tile, or None for blank tiles.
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
    if len(G) > _MAX_TILES:
        raise BoardError(
            f"the explorer shows at most {_MAX_TILES:,} tiles, not {len(G):,}; "
            "search a part of the board, as G.subgraph(nodes), or use draw_gallery"
        )
    board = geometry_of(G, pos, letter_attr)
    selection = first_matches(G, matches, limit)
    paths: dict[Any, list[list[int]]] = {}
    for word, path in selection.matches:
        paths.setdefault(word, []).append([board.index[node] for node in path])

    count = len(selection.matches)
    complete = selection.is_exact and selection.total == count
    total = f"{selection.total:,}" if selection.is_exact else f"more than {selection.total:,}"
    data = {
        "title": title,
        "board": board_data(board),
        "words": [(word_text(word), _length(word), paths[word]) for word in paths],
        "cut": None if complete else total,
    }
    summary = (
        f"{count:,} match{'es' * (count != 1)} of {len(paths):,} word{'s' * (len(paths) != 1)}"
    )
    summary += "" if complete else ", cut short"
    return Explorer(title or summary, data, _FILES, summary, complete)


def _length(word: str | tuple[Hashable, ...]) -> int:
    return count_letters(word) if isinstance(word, str) else len(word)
