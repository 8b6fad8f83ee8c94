"""A step-by-step player, as one web page. Its markup, style and scripts are in `page/`."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Hashable, Iterable, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from ..board.graph import Graph
from ..messages import counted
from ..web.board import board_data
from ..web.page import STATIC, Page, check_size, check_title, page_source
from .lessons import LEGEND
from .recording import record
from .step import Step
from .strategies import longest_word
from .trace import TraceQuery, chosen_strategies

if TYPE_CHECKING:
    from ..layout.geometry import Positions

_MAX_TILES = 2_500
# The scripts are joined in this order, so each script may use the scripts before it.
_PAGE = (
    *("player.html", "player.css", "layout.css", "kinds.js", "replay.js", "path.js", "trie.js"),
    *("tree.js", "tree_view.js", "panels.js", "words.js", "quiz.js", "quiz_view.js"),
    *("layout.js", "memory.js", "controls.js"),
)
_FILES = [STATIC / "address.js", *(Path(__file__).parent / "page" / name for name in _PAGE)]


class Player(Page):
    """A recorded search, as a web page that steps through it. `explore_search` makes one.

    It shows as the result of a notebook's cell, and ``save("x.html")`` writes it to a file.

    Attributes
    ----------
    html : str
        The whole page, which needs no other file, no network and no Python.
    complete : bool
        False if `max_steps` cut a trace short.
    """


def explore_search(
    G: Graph,
    words: Iterable[str] | None = None,
    *,
    strategy: str | Iterable[str] = "dfs",
    title: str | None = None,
    quiz: bool = False,
    max_steps: int | None = 50_000,
    pos: Positions | None = None,
    min_length: int = 1,
    max_length: int | None = None,
    sources: Iterable[Hashable] | None = None,
    targets: Iterable[Hashable] | None = None,
    mode: str = "simple",
    letter_attr: str = "letter",
) -> Player:
    """Record a search, to be stepped through in a notebook or a browser.

    The page shows the board, the pseudocode, the trie, the stack or queue and the search tree,
    and says why each step happens. It replays `trace_search`, and does no searching itself.

    Parameters
    ----------
    G : networkx graph
        Of at most 2,500 nodes.
    words : Trie or iterable of str, optional
        The words to look for. Without them, the search is a traversal: see `trace_search`.
    strategy : str or list of str
        As for `trace_search`. Several, such as ``["dfs", "bfs"]``, get a tab each, and a table
        of their counted work.
    title : str, optional
        A heading for the page, and the name of its browser tab. It is text, not HTML.
    quiz : bool
        Ask for each step before showing it, say why an answer is wrong, and keep a score.
    max_steps : int or None
        The cap on each trace, as for `trace_search`. The page says so if it is reached.
    pos : dict, optional
        An (x, y) for each node. By default `board_layout`, squeezed if that makes names larger.
    min_length, max_length, sources, targets, mode, letter_attr
        As for `trace_search`. The targets get a ring on the board.

    Returns
    -------
    Player
        It shows in a notebook, and ``.save("x.html")`` writes the page.

    Raises
    ------
    BoardError
        If the board has too many nodes.
    WordListError
        If the words are tuples or a pattern.
    ValueError
        If a strategy is unknown, or cannot take the mode.

    See Also
    --------
    trace_search : The steps themselves.
    animate_search : The steps as a GIF.

    Examples
    --------
    >>> from boggle_graph import board_graph
    >>> player = explore_search(board_graph("MBC/ARA/NMO"), ["MAN", "ARM", "CAR"])
    >>> player
    <Player of dfs (103 steps)>
    >>> player.html[:15]
    '<!doctype html>'
    """
    query = TraceQuery(
        G,
        words,
        min_length=min_length,
        max_length=max_length,
        sources=sources,
        targets=targets,
        mode=mode,
        letter_attr=letter_attr,
    )
    check_title(title)
    check_size(G, "the player", _MAX_TILES, "trace_search")
    strategies = chosen_strategies("strategy", strategy)
    traces = {name: query.trace(name, max_steps) for name in strategies}
    return build_player(query, traces, title, pos, quiz=quiz)


def build_player(
    query: TraceQuery,
    traces: Mapping[str, Iterable[Step]],
    title: str | None = None,
    pos: Positions | None = None,
    *,
    quiz: bool = False,
    link: tuple[str, str] | None = None,
    notes: Sequence[str] = (),
    first_step: int = 0,
) -> Player:
    """Make a player from `traces`, which has the steps of each strategy under its name.

    `link` is the text and the address of a link away from the page. `notes` are shown at its top.
    The page opens at `first_step`, unless its address names a step.
    """
    board = board_data(query.G, pos, query.names, squeeze=True)
    ends = [query.adj.number[cell] for cell in query.cells if cell in query.ends]
    runs = [record(query, name, steps) for name, steps in traces.items()]
    data = {
        "title": title,
        "quiz": bool(quiz),
        "link": link,
        "notes": notes,
        "first_step": first_step,
        "is_traversal": query.words is None,
        "mode": query.mode,
        "starts": [query.adj.number[cell] for cell in query.starts],
        "targets": None if query.targets is None else ends,
        "legend": [{"kind": kind, **look._asdict()} for kind, look in LEGEND.items()],
        "board": {**board, "lengths": list(map(len, query.keys))},
        "longest_word": longest_word(query),
        "runs": runs,
    }
    title = title or " · ".join(run["lesson"]["title"] for run in runs)
    summary = ", ".join(
        f"{run['strategy']} ({counted(len(run['steps']['kind']), 'step')}"
        f"{'' if run['complete'] else ', cut short'})"
        for run in runs
    )
    return Player(title, data, _FILES, summary, all(run["complete"] for run in runs))


def content_policy() -> str:
    """The Content-Security-Policy under which to serve a player.

    The page must keep its origin (`allow-same-origin`). Otherwise a reload would lose the history
    entry that holds the answers to a quiz. To make this safe, the policy lets only the player's own
    script run. That script is the same for every board, so its hash identifies it.
    """
    digest = b64encode(sha256(page_source(_FILES, ".js").encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
        "img-src data:; base-uri 'none'; sandbox allow-scripts allow-same-origin"
    )
