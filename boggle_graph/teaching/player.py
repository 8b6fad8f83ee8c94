"""A step-by-step player, as one web page. Its markup, style and scripts are in `page/`."""

import json
from collections.abc import Hashable, Iterable
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from ..board.graph import Graph, node_letters
from ..errors import check_choice, excerpt
from ..saving import FilePath, replacing
from ..search.query import prepare
from .lessons import LEGEND, LESSONS, letter_labeller
from .recording import record
from .stage import Positions, stage_of
from .trace import chosen_strategies, run_strategy

HTML_SUFFIXES = (".html", ".htm")
_PAGE = Path(__file__).with_name("page")
_SCRIPTS = ("dom.js", "replay.js", "board.js", "trie.js", "panels.js", "controls.js")


class Player:
    """A recorded search. It shows in a notebook, and `save` writes it to a file.

    Attributes
    ----------
    complete : bool
        False if a trace was cut short.
    """

    def __init__(self, html: str, summary: str, complete: bool) -> None:
        self._html, self._summary, self.complete = html, summary, complete

    @property
    def html(self) -> str:
        """The whole page, which needs no other file, no network and no Python."""
        return self._html

    def save(self, path: FilePath) -> None:
        """Write the page to an .html file."""
        check_choice("the player's extension", Path(path).suffix.lower(), HTML_SUFFIXES)
        with replacing(path) as draft:
            draft.write_bytes(self._html.encode())

    def __repr__(self) -> str:
        return f"<Player of {self._summary}>"

    def _repr_html_(self) -> str:
        # A frame of its own keeps styles, ids and keys from the notebook and from other players.
        page = escape(self._html, quote=False).replace("'", "&#39;")
        return (
            '<iframe title="Search player" style="width: 100%; height: 820px; border: 0" '
            f"srcdoc='{page}'></iframe>"
        )


def explore_search(
    G: Graph,
    words: Iterable[str],
    *,
    strategy: str | Iterable[str] = "dfs",
    title: str | None = None,
    max_steps: int | None = 50_000,
    pos: Positions | None = None,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    letter_attr: str = "letter",
) -> Player:
    """Record a search, to be stepped through in a notebook or a browser.

    The page shows the board, the trie, the stack or queue and the pseudocode side by side, and
    says why each step happens. It replays `trace_search`, and does no searching itself.

    Parameters
    ----------
    G : networkx graph
        Of at most 2,500 nodes.
    words : Trie or iterable of str
    strategy : str or list of str
        As for `trace_search`. Several, such as ``["dfs", "bfs"]``, get a tab each, and a table
        of their counted work.
    title : str, optional
        A heading for the page, and the name of its browser tab. It is text, not HTML.
    max_steps : int or None
        The cap on each trace, as for `trace_search`. The page says so if it is reached.
    pos : dict, optional
        An (x, y) for each node. By default, `board_layout`.
    min_length, max_length, sources, letter_attr
        As for `find_matches`.

    Returns
    -------
    Player
        It shows in a notebook. ``.save("x.html")`` writes the page, and ``.html`` is its text.
        ``.complete`` is false if a trace was cut short.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> player = explore_search(board_graph("MBC/ARA/NMO"), ["MAN", "ARM", "CAR"])
    >>> player
    <Player of dfs (103 steps)>
    >>> player.html[:15]
    '<!doctype html>'
    """
    if title is not None and not isinstance(title, str):
        raise ValueError(f"title must be a string, not {excerpt(title)}")
    query = prepare(
        G,
        words,
        min_length=min_length,
        max_length=max_length,
        sources=sources,
        letter_attr=letter_attr,
    )
    strategies = chosen_strategies("strategy", strategy)
    tiles = node_letters(G, letter_attr)
    board, label = stage_of(query, tiles, pos), letter_labeller(query, tiles)
    runs = [record(query, name, run_strategy(query, name, max_steps), label) for name in strategies]
    data = {
        "title": title,
        "legend": [{"kind": kind, **look._asdict()} for kind, look in LEGEND.items()],
        "board": board,
        "longest_word": max(map(len, query.trie.keys), default=0),
        "runs": runs,
    }
    title = title or " · ".join(LESSONS[name].title for name in strategies)
    complete = all(run["complete"] for run in runs)
    return Player(_page(title, data), ", ".join(map(_summary, runs)), complete)


def _summary(run: dict[str, Any]) -> str:
    length = len(run["steps"]["kind"])
    return f"{run['strategy']} ({length:,} steps{'' if run['complete'] else ', cut short'})"


def _page(title: str, data: dict[str, Any]) -> str:
    return Template(_source("player.html")).substitute(
        # A command line can hold bytes that are no text, and could not be saved.
        title=escape(title.encode(errors="replace").decode()),
        style=_source("player.css"),
        # Without "<", nothing in a user's text can end the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script="\n".join(map(_source, _SCRIPTS)),
    )


def _source(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")
